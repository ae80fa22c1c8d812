//! `evalb`.
