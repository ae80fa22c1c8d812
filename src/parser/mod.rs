//! The connectionist parsers.
