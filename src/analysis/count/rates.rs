//! The jackknife of very many rates that share their denominators.
//!
//! Most words occur in few units. What leaving out any other unit does to a rate is the same for all of them but for a
//! factor, so it is summed once, and each rate takes time only for the units that it occurs in.

use super::RATE_BASE;
use crate::stats::{Estimate, quantile_975};

pub(super) struct Rates {
    total: f64,
    /// For each unit, one over the words of all others.
    weights: Vec<f64>,
    /// The sum of the squared changes in the rate of a count of 1, if no unit that is left out holds it.
    squares_of_one: f64,
    /// What turns the root of a sum of squared changes into half an interval; `None` if there can be none.
    reach: Option<f64>,
}

/// One item's count, and what its units add to its error.
#[derive(Clone, Copy, Default)]
pub(super) struct Spread {
    pub count: u64,
    /// The sum of squared changes is `count² × squares_of_one + count × linear + constant`.
    linear: f64,
    constant: f64,
}

impl Rates {
    /// For units with this many words each.
    pub fn new(words: &[u64]) -> Self {
        let total = words.iter().sum::<u64>() as f64;
        let weights: Vec<f64> = words.iter().map(|&own| 1.0 / (total - own as f64)).collect();
        let squares_of_one = weights.iter().map(|weight| (weight - 1.0 / total).powi(2)).sum();
        let units = words.iter().filter(|&&own| own > 0).count() as f64;
        let reach = (units > 1.0).then(|| quantile_975(units - 1.0) * ((units - 1.0) / units).sqrt());
        Self { total, weights, squares_of_one, reach }
    }

    /// Adds an item's count in one unit.
    pub fn add(&self, spread: &mut Spread, unit: usize, count: u64) {
        let (weight, own) = (self.weights[unit], count as f64);
        spread.count += count;
        spread.linear -= 2.0 * (weight - 1.0 / self.total) * own * weight;
        spread.constant += (own * weight).powi(2);
    }

    /// An item's rate; `None` if there are no words.
    pub fn of(&self, spread: &Spread) -> Option<Estimate> {
        let count = spread.count as f64;
        let value = RATE_BASE * count / self.total;
        let squares = count * count * self.squares_of_one + count * spread.linear + spread.constant;
        let reach = self.reach.map(|reach| RATE_BASE * reach * squares.max(0.0).sqrt());
        let interval = reach.map(|reach| ((value - reach).max(0.0), value + reach));
        (self.total > 0.0).then_some(Estimate { value, interval })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Jackknife;

    #[test]
    fn it_is_the_usual_jackknife() {
        let (words, counts) = ([900, 40, 310, 0, 77, 1200], [30, 0, 11, 0, 2, 41]);
        let (rates, mut spread) = (Rates::new(&words), Spread::default());
        for (unit, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            rates.add(&mut spread, unit, count);
        }
        let pairs = counts.iter().zip(words).map(|(&count, words)| (RATE_BASE * count as f64, words as f64));
        let (found, usual) = (rates.of(&spread).unwrap(), Jackknife::ratio(pairs).unwrap().estimate());
        let ((low, high), (usual_low, usual_high)) = (found.interval.unwrap(), usual.interval.unwrap());
        assert_eq!(found.value, usual.value);
        assert!((low - usual_low).abs() < 1e-9 && (high - usual_high).abs() < 1e-9 && low < high);
    }
}
