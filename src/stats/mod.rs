//! Distributions, histograms and resampling. Everything that threads gather is made of whole numbers,
//! so that it merges exactly and in any order.

mod additive;
mod bins;
mod ceiling;
mod counts;
mod distribution;
mod halves;
mod intersection;
mod jackknife;
mod median;
mod moments;
mod neighbours;
mod observed;
mod scale;
mod units;
mod verdict;

pub(crate) use additive::Additive;
pub(crate) use bins::Bins;
pub(crate) use ceiling::{Ceiling, ceiling};
pub(crate) use counts::Counts;
pub(crate) use distribution::Total;
pub use distribution::{Distribution, Summary};
pub(crate) use intersection::{GridShares, intersection, intersection_of_shares};
pub use jackknife::Estimate;
#[cfg(feature = "models")]
pub(crate) use jackknife::NORMAL_975;
pub(crate) use jackknife::{Jackknife, q_values, quantile_975};
pub(crate) use moments::FIXED_UNIT;
pub(crate) use neighbours::{Changes, Neighbours};
pub(crate) use observed::{Columns, Multipliers, Observed, UnitHistogram};
pub use scale::Scale;
pub use units::Unit;
pub(crate) use units::{ByUnit, Numbered, Place, Units};
pub(crate) use verdict::{LOWEST_P, Verdict};
