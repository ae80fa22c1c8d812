//! The first two principal components, for plotting hidden states.

use crate::net::Matrix;

const ITERATIONS: usize = 500;

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

/// The direction of greatest variance, by power iteration, with its largest entry positive.
fn main_direction(rows: &[Vec<f64>], width: usize) -> Vec<f64> {
    // An uneven start, which no symmetry of the data leaves at right angles to the answer.
    let mut direction: Vec<f64> = (0..width).map(|unit| 1.0 / (unit as f64 + 1.7)).collect();
    for _ in 0..ITERATIONS {
        let mut next = vec![0.0; width];
        for row in rows {
            let along = dot(row, &direction);
            next.iter_mut().zip(row).for_each(|(sum, x)| *sum += along * x);
        }
        let largest = next.iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
        let length = dot(&next, &next).sqrt().max(f64::MIN_POSITIVE).copysign(largest);
        direction = next.into_iter().map(|x| x / length).collect();
    }
    direction
}

/// For each of two components: the rows' places along it, and its share of the variance.
pub fn principal_components(states: &Matrix) -> [(Vec<f64>, f64); 2] {
    let mean = |unit: usize| states.rows().map(|row| f64::from(row[unit])).sum::<f64>() / states.height() as f64;
    let means: Vec<f64> = (0..states.width()).map(mean).collect();
    let centred = |row: &[f32]| row.iter().zip(&means).map(|(&x, mean)| f64::from(x) - mean).collect();
    let mut rows: Vec<Vec<f64>> = states.rows().map(centred).collect();
    let total = rows.iter().map(|row| dot(row, row)).sum::<f64>().max(f64::MIN_POSITIVE);
    [(); 2].map(|()| {
        let direction = main_direction(&rows, states.width());
        let places: Vec<f64> = rows.iter().map(|row| dot(row, &direction)).collect();
        for (row, place) in rows.iter_mut().zip(&places) {
            row.iter_mut().zip(&direction).for_each(|(x, along)| *x -= place * along);
        }
        let share = dot(&places, &places) / total;
        (places, share)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axes_of_a_tilted_cross_are_found() {
        let cross = Matrix::from_rows(3, [[4.0, 5.0, 1.0], [-2.0, -3.0, 1.0], [1.0, 1.0, 2.0], [1.0, 1.0, 0.0]]);
        let [(long, long_share), (short, short_share)] = principal_components(&cross);
        let found = [long, short, vec![long_share, short_share]].concat();
        let expected = [5.0, -5.0, 0.0, 0.0, 0.0, 0.0, 1.0, -1.0, 50.0 / 52.0, 2.0 / 52.0];
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-9), "{found:?}");
    }
}
