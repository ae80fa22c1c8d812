//! Finished trees, which are cut into records like any file.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use crate::parallel::JOB_WEIGHT;
use crate::read::format::{Context, Cutter, Opened, Parsed, Records, Room};
use crate::read::{Dialect, Tally};
use crate::tree::Tree;

/// About how many bytes of text a node stands for.
const NODE_WEIGHT: usize = 8;

/// Finished trees, with `None` for a failed parse, and the dialect that gives them categories and punctuation.
#[derive(Clone)]
pub struct TreeList {
    pub trees: Arc<[Option<Tree>]>,
    pub dialect: Arc<Dialect>,
}

impl TreeList {
    /// Starts a pass. A dialect that was asked for comes before the list's own.
    pub fn open(&self, asked: Option<&Arc<Dialect>>) -> Opened {
        if self.trees.is_empty() {
            return Opened::Blank("it is empty");
        }
        let cutter = Box::new(Run { trees: self.trees.clone(), places: 0..self.trees.len() });
        Opened::Trees { dialect: asked.unwrap_or(&self.dialect).clone(), cutter }
    }
}

/// Some of a list's trees: those yet to be cut, or those of one job.
struct Run {
    trees: Arc<[Option<Tree>]>,
    places: Range<usize>,
}

impl Cutter for Run {
    fn next_records(&mut self) -> io::Result<Option<Box<dyn Records>>> {
        let (start, mut weight) = (self.places.start, 0);
        while weight < JOB_WEIGHT
            && let Some(place) = self.places.next()
        {
            weight += NODE_WEIGHT * self.trees[place].as_ref().map_or(1, Tree::node_bound);
        }
        if weight == 0 {
            return Ok(None);
        }
        Ok(Some(Box::new(Run { trees: self.trees.clone(), places: start..self.places.start })))
    }
}

impl Records for Run {
    fn count(&self) -> usize {
        self.places.len()
    }

    fn weight(&self) -> usize {
        JOB_WEIGHT
    }

    fn line(&self, index: usize) -> u64 {
        (self.places.start + index + 1) as u64
    }

    fn parse<'a>(&'a self, index: usize, _: Context, _: &'a mut Room, _: &mut Tally) -> Parsed<'a> {
        self.trees[self.places.start + index].as_ref().map_or(Parsed::Failed, Parsed::Tree)
    }
}
