//! The losses. Each is summed over the rows, multiplied by a weight, and added to the tape's loss.

use super::product::add_scaled;
use super::{Tape, Value, softmax};

impl Tape<'_> {
    /// The negative log-probability of each row's right class, under a softmax of its scores.
    pub fn cross_entropy(&mut self, scores: Value, classes: &[usize], weight: f32) {
        let (mut slope, mut loss) = (self[scores].clone(), 0.0);
        assert_eq!(slope.height(), classes.len());
        for (index, &class) in classes.iter().enumerate() {
            let row = slope.row_mut(index);
            let right = row[class];
            loss += f64::from(softmax(row) - right);
            row[class] -= 1.0;
            row.iter_mut().for_each(|x| *x *= weight);
        }
        self.add_loss(f64::from(weight) * loss, [(scores, slope)]);
    }

    /// Half the squared distance between two values of one shape. The gradient goes into both.
    pub fn squared_error(&mut self, output: Value, target: Value, weight: f32) {
        let (mut slope, mut loss) = (self[output].zeros_like(), 0.0);
        assert_eq!((slope.height(), slope.width()), (self[target].height(), self[target].width()));
        for (index, (found, wanted)) in self[output].rows().zip(self[target].rows()).enumerate() {
            for (slope, (found, wanted)) in slope.row_mut(index).iter_mut().zip(found.iter().zip(wanted)) {
                *slope = weight * (found - wanted);
                loss += f64::from(0.5 * *slope * (found - wanted));
            }
        }
        let opposite = (!self.is_constant(target)).then(|| {
            let mut opposite = slope.zeros_like();
            add_scaled(opposite.flat_mut(), -1.0, slope.flat());
            (target, opposite)
        });
        self.add_loss(loss, opposite.into_iter().chain([(output, slope)]));
    }
}
