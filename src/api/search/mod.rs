//! `search`.

pub(crate) mod hits;
