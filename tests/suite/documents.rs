//! Documents as the units of resampling, their keys, groups and trends.

mod calibration;
mod keys;
mod units;
