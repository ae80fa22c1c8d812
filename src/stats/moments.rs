//! The sums behind a mean and a standard deviation.
//!
//! Float sums would depend on the order in which threads finish, so each value is rounded to fixed point first.

use wide::bytemuck::cast;
use wide::{f64x2, i64x2};

/// Fixed-point steps per unit. The size limit of a tree keeps values below 2^24, so that they fit an `i64`.
pub(crate) const FIXED_UNIT: f64 = (1_u64 << FIXED_BITS) as f64;

/// The bits after the point in a sum, in a rough sum, and in a sum of squares.
const FIXED_BITS: u32 = 39;
pub(super) const ROUGH_BITS: u32 = 20;
pub(super) const SQUARE_BITS: u32 = 44;

/// Just under half a step of a rough sum. Taking it off first rounds a value down, as the totals of saved profiles are.
const DOWNWARD: f64 = 0.5 / (1 << ROUGH_BITS) as f64 - 0.5 / FIXED_UNIT;

/// The sums and the ends of some ratios, in fixed point.
pub(super) struct Moments {
    pub rough_sum: i128,
    pub sum: i128,
    pub squares: i128,
    pub least: i64,
    pub most: i64,
}

impl Moments {
    /// So many values can be summed in 64 bits.
    pub const MOST_VALUES: usize = 1 << 14;

    /// For one value or more. Each sum is taken in a rough and a fine part, since one would overflow.
    pub fn of(values: &[f64]) -> Self {
        let (mut rough, mut fine) = (RoundedSum::<ROUGH_BITS>::default(), RoundedSum::<FIXED_BITS>::default());
        let (mut rough_squares, mut fine_squares) = (RoundedSum::<0>::default(), RoundedSum::<SQUARE_BITS>::default());
        let mut add = |pair: f64x2| {
            let rough_part = rough.add(pair - DOWNWARD);
            // Squaring the rounded values makes their errors cancel in the variance.
            let rounded = rough_part + fine.add(pair - rough_part);
            let square = rounded * rounded;
            fine_squares.add(square - rough_squares.add(square));
        };
        let last = values[values.len() - 1];
        let (mut least, mut most) = (f64x2::splat(last), f64x2::splat(last));
        let (pairs, odd_one) = values.as_chunks();
        for pair in pairs.iter().copied().map(f64x2::from_array) {
            add(pair);
            (least, most) = (least.fast_min(pair), most.fast_max(pair));
        }
        if !odd_one.is_empty() {
            add(f64x2::from_array([last, 0.0]));
        }
        let ([low, other_low], [high, other_high]) = (least.to_array(), most.to_array());
        Self {
            rough_sum: rough.total(),
            sum: (rough.total() << (FIXED_BITS - ROUGH_BITS)) + fine.total(),
            squares: (rough_squares.total() << SQUARE_BITS) + fine_squares.total(),
            least: (low.min(other_low) * FIXED_UNIT) as i64,
            most: (high.max(other_high) * FIXED_UNIT) as i64,
        }
    }
}

/// A sum of numbers that are each rounded to `BITS` bits after the point. It takes two at a time.
#[derive(Default)]
struct RoundedSum<const BITS: u32>(i64x2);

impl<const BITS: u32> RoundedSum<BITS> {
    /// Returns the rounded values.
    #[inline(always)]
    fn add(&mut self, values: f64x2) -> f64x2 {
        // Added to a number this large, a float keeps just the bits that we want, and has them at its low end.
        let large = f64x2::splat((3_u64 << (51 - BITS)) as f64);
        let shifted = values + large;
        self.0 += cast::<_, i64x2>(shifted) - cast::<_, i64x2>(large);
        shifted - large
    }

    fn total(&self) -> i128 {
        self.0.to_array().into_iter().map(i128::from).sum()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_sums_are_those_of_each_value_rounded_alone() {
        let mut random = crate::seed::stream(1, 0);
        let largest = f64::from(1 << 24);
        for (count, range) in [(1, -1.0..1.0), (7, -5.0..1.0), (Moments::MOST_VALUES, largest - 9.0..largest)] {
            let values: Vec<f64> = (0..count).map(|_| random.random_range(range.clone())).collect();
            let fixed = |value: f64, bits: u32| (value * (1_u64 << bits) as f64).round_ties_even() as i128;
            let found = Moments::of(&values);
            assert_eq!(found.sum, values.iter().map(|&value| fixed(value, FIXED_BITS)).sum());
            let square = |value: f64| (fixed(value, FIXED_BITS) as f64 / FIXED_UNIT).powi(2);
            assert_eq!(found.squares, values.iter().map(|&value| fixed(square(value), SQUARE_BITS)).sum());
            let ends = values.iter().map(|&value| (value * FIXED_UNIT) as i64);
            assert_eq!((Some(found.least), Some(found.most)), (ends.clone().min(), ends.max()));
        }
    }
}
