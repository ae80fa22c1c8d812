//! `baseline`.

pub(crate) mod report;
