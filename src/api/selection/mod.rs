//! `selection`.
