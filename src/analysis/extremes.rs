//! The trees with the lowest and highest value of each main measure, as examples.

use std::ops::RangeInclusive;

use crate::measure::{Measure, Shapes};
use crate::read::{self, Origin, ReadError, TreeSource};
use crate::tree::Tree;

/// One example.
#[derive(Clone, Debug)]
pub struct Extreme {
    /// The measure.
    pub measure: &'static Measure,
    /// Whether its value is the highest or the lowest.
    pub highest: bool,
    /// The value.
    pub value: f64,
    /// The tree.
    pub tree: Tree,
    /// Its file and line.
    pub place: String,
    number: u64,
}

/// For each main measure, the first tree with the lowest value and the first with the highest.
#[derive(Clone, Debug)]
pub struct Extremes(Vec<(&'static Measure, bool, Option<Extreme>)>);

impl Default for Extremes {
    fn default() -> Self {
        Self(Measure::main().into_iter().flat_map(|measure| [(measure, false, None), (measure, true, None)]).collect())
    }
}

fn beats(highest: bool, value: f64, number: u64, best: Option<&Extreme>) -> bool {
    best.is_none_or(|best| if value == best.value { number < best.number } else { (value > best.value) == highest })
}

impl Extremes {
    /// The lengths that are considered: shorter trees are extreme by default, and longer ones fit no page.
    pub const LEAVES: RangeInclusive<usize> = 5..=25;
    const MOST_PHRASES: usize = 100;

    /// Those of a source.
    pub fn gather(source: &dyn TreeSource) -> Result<Self, ReadError> {
        let visit = |(found, shapes): &mut (Self, Shapes), tree: &Tree, origin: Origin| {
            shapes.compute(tree);
            found.offer(tree, shapes, origin);
        };
        let mut all = Self::default();
        for (found, _) in read::fold(source, Default::default, visit)?.0 {
            all.merge(found);
        }
        Ok(all)
    }

    fn offer(&mut self, tree: &Tree, shapes: &Shapes, origin: Origin) {
        if !Self::LEAVES.contains(&tree.leaf_count()) || tree.phrase_count() > Self::MOST_PHRASES {
            return;
        }
        for &mut (measure, highest, ref mut best) in &mut self.0 {
            let value = measure.of(&shapes[tree.root()]);
            if beats(highest, value, origin.number, best.as_ref()) {
                let place = origin.to_string();
                *best = Some(Extreme { measure, highest, value, tree: tree.clone(), place, number: origin.number });
            }
        }
    }

    fn merge(&mut self, other: Self) {
        for ((_, highest, best), (_, _, rival)) in self.0.iter_mut().zip(other.0) {
            if rival.as_ref().is_some_and(|rival| beats(*highest, rival.value, rival.number, best.as_ref())) {
                *best = rival;
            }
        }
    }

    /// The examples that were found.
    pub fn iter(&self) -> impl Iterator<Item = &Extreme> {
        self.0.iter().filter_map(|(_, _, best)| best.as_ref())
    }
}
