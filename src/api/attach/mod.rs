//! `attach`.
