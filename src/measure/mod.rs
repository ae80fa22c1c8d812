//! The measures of shape.
//!
//! [`Shapes`] makes one linear pass over a tree and leaves a few counts at every node. Each [`Measure`] is a
//! formula over those counts.
//!
//! ```
//! use treeshape::measure::{Measure, Shapes};
//!
//! let tree: treeshape::Tree = "(S (N owls) (VP (V hunt) (N mice)))".parse()?;
//! let mut shapes = Shapes::default();
//! shapes.compute(&tree);
//! let branching = Measure::named("corrected_colless")?;
//! assert_eq!(branching.of(&shapes[tree.root()]), 1.0); // wholly right-branching
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod embedding;
mod shape;
mod table;

pub use shape::{Shape, Shapes};
pub use table::MEASURES;

use crate::stats::Scale;

/// A name that is not that of a measure.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a measure; the measures are {names}", names = MEASURES.iter().map(|measure| measure.name).collect::<Vec<_>>().join(", "))]
pub struct UnknownMeasure(pub String);

/// One entry of [`MEASURES`].
#[derive(Debug)]
pub struct Measure {
    /// Its name in flags and columns.
    pub name: &'static str,
    /// Its name in figures.
    pub title: &'static str,
    /// A line on how to read it.
    pub description: &'static str,
    /// The values that it takes.
    pub scale: Scale,
    /// Whether it looks only inside a phrase, and so applies to whole trees too.
    pub inside: bool,
    /// What a lower value means, and what a higher one does.
    pub ends: [&'static str; 2],
    one: fn(&Shape) -> f64,
    many: fn(&[Shape], &mut Vec<f64>),
}

impl PartialEq for Measure {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Measure {
    /// How many of [`MEASURES`] are Ishii and Miyao's thirteen, and how many of those they use for whole trees' shape.
    const PAPER: usize = 13;
    const MAIN: usize = 6;

    /// The measure with this name. The paper's spelling "Colles" is understood too.
    pub fn named(name: &str) -> Result<&'static Self, UnknownMeasure> {
        let wanted = name.trim().to_lowercase().replace('-', "_");
        let is_it = |measure: &&Self| measure.name == wanted || measure.name.replace("colless", "colles") == wanted;
        MEASURES.iter().find(is_it).ok_or_else(|| UnknownMeasure(name.to_owned()))
    }

    /// All twenty.
    pub fn all() -> Vec<&'static Self> {
        MEASURES.iter().collect()
    }

    /// The default set: the thirteen of Ishii and Miyao's paper.
    pub fn paper() -> Vec<&'static Self> {
        MEASURES[..Self::PAPER].iter().collect()
    }

    /// The six of branching, center embedding, flatness and height.
    pub fn main() -> Vec<&'static Self> {
        MEASURES[..Self::MAIN].iter().collect()
    }

    /// Its value at one node.
    #[inline]
    pub fn of(&self, shape: &Shape) -> f64 {
        (self.one)(shape)
    }

    /// Replaces `values` with its value at each of many nodes, which is faster than one by one.
    pub fn of_each(&self, shapes: &[Shape], values: &mut Vec<f64>) {
        values.clear();
        (self.many)(shapes, values);
    }
}
