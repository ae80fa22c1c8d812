//! What the likeness of neighbouring stretches does to an error.
//!
//! A text that is longer than a stretch makes neighbours alike, so that 16 stretches hold less evidence than 16 texts.
//! They then count as fewer, by the usual formula for a series in which each value follows the one before.

/// A correlation is measured too roughly on so few stretches to make them worth less than this many.
const LEAST_WORTH: f64 = 5.0;

/// Whether units that follow each other may be alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Neighbours {
    /// Documents, trees and runs are independent.
    #[default]
    Unrelated,
    /// Stretches may be parts of one text.
    MayBeAlike,
}

/// Sums over the changes that leaving out each unit in turn makes to a result.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Changes {
    /// The number of units.
    pub units: f64,
    /// The sum of the squared changes.
    pub squares: f64,
    /// The sum of each change times the one before. The last comes before the first, so that two files give the same
    /// in either order.
    pub products: f64,
}

impl Changes {
    /// The sums over each unit's change, in the order of the units.
    pub fn of(changes: &[f64]) -> Self {
        let before = changes.last().into_iter().chain(changes);
        Self {
            units: changes.len() as f64,
            squares: changes.iter().map(|change| change * change).sum(),
            products: changes.iter().zip(before).map(|(change, before)| change * before).sum(),
        }
    }

    /// The degrees of freedom: one less than the independent units that these are worth.
    pub fn freedom(self, neighbours: Neighbours) -> f64 {
        if neighbours == Neighbours::Unrelated || self.squares <= 0.0 {
            return self.units - 1.0;
        }
        // Changes sum to 0, so even those of independent units have a correlation of -1 / (units - 1).
        let correlation = (self.products / self.squares + 1.0 / (self.units - 1.0)).max(0.0);
        let worth = self.units * (1.0 - correlation) / (1.0 + correlation);
        worth.max(LEAST_WORTH).min(self.units) - 1.0
    }

    /// How many times greater the variance is than that of unrelated units.
    pub fn inflation(self, neighbours: Neighbours) -> f64 {
        (self.units - 1.0) / self.freedom(neighbours)
    }

    /// The jackknife's variance.
    pub fn variance(self, neighbours: Neighbours) -> f64 {
        self.squares * (self.units - 1.0) / self.units * self.inflation(neighbours)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alike_stretches_count_as_fewer_but_never_as_more() {
        let freedom = |products, neighbours| Changes { units: 16.0, squares: 15.0, products }.freedom(neighbours);
        // Products of 2.75 are a correlation of a quarter, and 16 * 0.75 / 1.25 is 9.6.
        assert_eq!([-9.0, -1.0, 2.75, 13.0].map(|sum| freedom(sum, Neighbours::MayBeAlike)), [15.0, 15.0, 8.6, 4.0]);
        assert_eq!(freedom(13.0, Neighbours::Unrelated), 15.0);
    }
}
