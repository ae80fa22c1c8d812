//! `analyze`.

pub(crate) mod figures;
pub mod report;
