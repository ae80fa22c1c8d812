//! A median of which only bounds are known, given with no digit that could be wrong.

use serde::{Deserialize, Serialize};

/// The grid gives no more decimals than this.
const MOST_DECIMALS: usize = 3;

/// Bounds are drawn in by this much before rounding, since the upper one is not reached.
const INSIDE: f64 = 1e-9;

/// A value lies from `low` up to `high`.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub low: f64,
    pub high: f64,
}

impl Bounds {
    pub fn exactly(value: f64) -> Self {
        Self { low: value, high: value }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Median {
    pub value: f64,
    /// The decimals to which it is rounded, unless it is exact.
    pub decimals: Option<usize>,
}

impl Median {
    /// The mean of the two middle values.
    pub fn between(lower: Bounds, upper: Bounds) -> Self {
        let (low, high) = (f64::midpoint(lower.low, upper.low), f64::midpoint(lower.high, upper.high));
        if low == high {
            return Self { value: low, decimals: None };
        }
        let rounded = |value: f64, decimals: usize| {
            let steps = 10_f64.powi(decimals as i32);
            (value * steps).round() / steps
        };
        let is_right = |&decimals: &usize| rounded(low + INSIDE, decimals) == rounded(high - INSIDE, decimals);
        let decimals = (0..=MOST_DECIMALS).rev().find(is_right).unwrap_or(0);
        Self { value: rounded(f64::midpoint(low, high), decimals), decimals: Some(decimals) }
    }
}
