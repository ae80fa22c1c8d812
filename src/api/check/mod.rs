//! `check`.

pub(crate) mod report;
