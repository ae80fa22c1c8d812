//! `eval`.

pub(crate) mod figures;
pub(crate) mod report;
pub(crate) mod sentences;
