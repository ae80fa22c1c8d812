//! The figures and the page.

mod figures;
