//! The tests of the library and the command line, in one binary so that they link once.

mod attach;
mod command_line;
mod comparing;
mod corpora;
mod docs;
mod eval;
mod evalb;
mod files;
mod fuzz;
mod grammar;
mod measures;
mod page;
mod parser;
mod random_trees;
mod reading;
mod saved;
mod search;
mod support;
mod translate;
