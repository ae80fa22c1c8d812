//! Distributions, histograms and resampling. Everything that threads gather is made of whole numbers,
//! so that it merges exactly and in any order.

mod bins;
mod blocks;
mod bootstrap;
mod counts;
mod distribution;
mod intersection;
mod resample;

pub use bins::Bins;
pub use blocks::{BlockCounts, block_of};
pub use bootstrap::{Bootstrap, Estimate};
pub use counts::Counts;
pub use distribution::{Distribution, Scale, Summary};
pub use intersection::{ceiling_from_counts, intersection};
pub use resample::{Resampled, Verdict, normal_quantile_975, student_quantile_975};
