//! The result of a comparison, and ways to look things up in it.

use std::ops::Range;

use super::topic::{Side, Topic, hi_of};
use super::{Cell, CompareOptions, Layout, Quantity, Sample};
use crate::analysis::mean;
use crate::measure::Measure;
use crate::parallel;
use crate::stats::Bins;

/// So many pairs without resampling are worth handing to a thread.
const PAIRS_IN_JOB: usize = 256;

/// The result of [`compare`](super::compare).
pub struct Comparison {
    /// What was gathered from each treebank or group, in the order given.
    pub samples: Vec<Sample>,
    /// The HIs by category, then by measure: that of all treebanks, and then that of each pair. Where there are
    /// [too many pairs](Self::has_resampled_pairs), only [`Comparison::try_for_each_cell`] gives them.
    pub cells: Vec<Cell>,
    /// The categories that any treebank has, in order.
    pub categories: Vec<String>,
    /// How it was made.
    pub options: CompareOptions,
    /// Whether the first treebank stands first on purpose, and not as one of some groups or of `@pud`.
    pub(crate) first_was_chosen: bool,
    pub(super) layout: Layout,
    /// Each with the places of its cells.
    pub(super) topics: Vec<(Topic, Range<usize>)>,
}

impl Comparison {
    /// The names of a cell's treebanks, joined with `+`.
    pub fn names(&self, members: &[usize]) -> String {
        members.iter().map(|&member| self.samples[member].name.as_str()).collect::<Vec<_>>().join("+")
    }

    /// The treebanks that have enough phrases of a category.
    pub fn members(&self, category: &str) -> Vec<usize> {
        (0..self.samples.len())
            .filter(|&member| self.samples[member].count(category) >= self.options.min_count.max(1))
            .collect()
    }

    /// The bins of a measure in a category.
    pub(crate) fn bins(&self, category: &str, measure: &Measure) -> Bins {
        self.layout.bins(category, measure)
    }

    fn find_topic(&self, category: &str, quantity: Quantity) -> Option<&(Topic, Range<usize>)> {
        self.topics.iter().find(|(topic, _)| *topic.category == *category && topic.quantity == quantity)
    }

    /// The cell of a pair or, with `None`, of all the treebanks that have values.
    pub fn cell(&self, category: &str, quantity: Quantity, pair: Option<&[usize]>) -> Option<&Cell> {
        let (_, places) = self.find_topic(category, quantity)?;
        let (first, rest) = self.cells[places.clone()].split_first()?;
        match pair {
            Some(pair) if first.members != pair => {
                rest.binary_search_by(|cell| cell.members[..].cmp(pair)).ok().map(|place| &rest[place])
            }
            _ => Some(first),
        }
    }

    /// The HI of two treebanks, however many there are.
    pub fn pair_hi(&self, category: &str, quantity: Quantity, first: usize, second: usize) -> Option<f64> {
        let (topic, _) = self.find_topic(category, quantity)?;
        hi_of(&[topic.side(first)?, topic.side(second)?])
    }

    /// For each other treebank, its mean HI with this one. `is_wanted` is asked about each measure of each category,
    /// with the number of treebanks that have it.
    pub(crate) fn mean_his(&self, member: usize, is_wanted: impl Fn(&Measure, usize) -> bool) -> Vec<(usize, f64)> {
        let counts =
            |topic: &&Topic| topic.quantity.measure().is_some_and(|measure| is_wanted(measure, topic.sides.len()));
        let topics: Vec<&Topic> = self.topics.iter().map(|(topic, _)| topic).filter(counts).collect();
        let mean_with = |other: usize| {
            let his = topics.iter().filter_map(|topic| hi_of(&[topic.side(member)?, topic.side(other)?]));
            Some((other, mean(his)?))
        };
        (0..self.samples.len()).filter(|&other| other != member).filter_map(mean_with).collect()
    }

    /// Shows `take` every cell in order, those of the pairs that are not stored included.
    pub fn try_for_each_cell<Error>(&self, mut take: impl FnMut(&Cell) -> Result<(), Error>) -> Result<(), Error> {
        for (topic, places) in &self.topics {
            self.cells[places.clone()].iter().try_for_each(&mut take)?;
            if !self.has_resampled_pairs() && topic.sides.len() > 2 {
                let pairs: Vec<_> = topic.pairs().collect();
                let cells_of = |pairs: &[[&Side; 2]]| pairs.iter().map(|pair| topic.bare_cell(pair)).collect();
                let cells: Vec<Vec<Cell>> = parallel::map(pairs.chunks(PAIRS_IN_JOB), cells_of);
                cells.iter().flatten().try_for_each(&mut take)?;
            }
        }
        Ok(())
    }

    /// Whether it sets dependency treebanks beside phrase-structure ones.
    pub fn mixes_schemes(&self) -> bool {
        self.samples.iter().any(Sample::has_dependencies) && !self.samples.iter().all(Sample::has_dependencies)
    }
}
