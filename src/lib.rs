//! The shape of syntax trees.

pub mod analysis;
pub mod attach;
pub mod grammar;
mod located;
pub mod measure;
pub mod net;
pub mod parallel;
pub mod parser;
pub mod random;
pub mod read;
pub mod report;
pub mod saved;
pub mod score;
pub mod search;
pub mod seed;
pub mod stats;
pub mod translate;
pub mod tree;
pub mod write;

pub use located::Located;
pub use tree::{Tree, TreeBuilder};
