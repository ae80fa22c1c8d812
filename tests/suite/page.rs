//! The figures and the page.

mod figures;
mod folder;
