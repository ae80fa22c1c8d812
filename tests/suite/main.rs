//! The tests of the library and the command line, in one binary so that they link once.

mod attach;
mod command_line;
mod comparing;
mod corpora;
mod count;
mod docs;
mod documents;
mod eval;
mod evalb;
mod explain;
mod files;
mod formats;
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
