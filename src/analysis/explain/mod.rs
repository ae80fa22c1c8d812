//! Splits the mean of a measure among constructions, exactly.

mod example;
mod gather;
mod pair;

use std::sync::Arc;

use foldhash::HashMap;
use serde::Deserialize;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

pub use example::Examples;
pub use gather::Pass;

use crate::measure::Parts;
use crate::search::rule;
use crate::stats::{Jackknife, Units};
use crate::tree::{NodeId, Tree};

/// What a construction is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, EnumString, VariantArray, IntoStaticStr, EnumMessage)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Per {
    /// A phrase's label with those of its children, such as PP -> IN NP
    Rule,
    /// A phrase's base label
    Label,
    /// A dependency relation
    Relation,
}

impl Per {
    pub(crate) fn parts(self) -> Parts {
        if self == Self::Relation { Parts::Arcs } else { Parts::Phrases }
    }

    /// Replaces `name` with that of a node's construction.
    #[inline]
    fn name(self, name: &mut String, tree: &Tree, node: NodeId) {
        name.clear();
        match self {
            Self::Rule => rule::push_rule(name, tree, node),
            Self::Label => name.push_str(tree.base_label(node)),
            Self::Relation => name.push_str(tree.base_relation(node)),
        }
        if name.is_empty() {
            name.push_str(NO_NAME);
        }
    }

    /// The pattern of `search` that finds a construction.
    pub(crate) fn pattern(self, name: &str) -> String {
        match self {
            Self::Rule => rule::pattern_of_rule_text(name),
            // Without the condition, a tag that is spelt as the label would match too.
            Self::Label => format!("{} < (__ < __)", rule::pattern_of_label(if name == NO_NAME { "" } else { name })),
            Self::Relation => rule::pattern_of_relation(name),
        }
    }
}

/// What stands for an empty label or relation.
const NO_NAME: &str = "_";

/// One construction in one treebank.
#[derive(Clone, Debug)]
pub struct Construction {
    /// How often it occurs.
    pub count: u64,
    /// Its part of the mean.
    pub contribution: f64,
    /// A short sentence in which it pulls the way that it does overall.
    pub example: String,
    /// Its sum in each unit where that is not 0.
    sums: Vec<(usize, f64)>,
}

/// Some of the constructions.
#[derive(Clone, Copy)]
pub enum Chosen<'a> {
    One(&'a str),
    /// With no names, their part is the whole mean.
    AllBut(&'a [&'a str]),
}

/// The mean of one treebank or group, split among its constructions.
#[derive(Clone, Debug)]
pub struct Split {
    pub name: String,
    pub constructions: HashMap<Arc<str>, Construction>,
    pub units: Units,
    /// Whether it has dependency trees, and whether it has others.
    pub has_dependencies: bool,
    pub has_phrase_structure: bool,
    /// Whether it has the sentences and the units of the one other split, as parses and their gold trees do.
    pub is_paired: bool,
    /// For each unit, the sum of the measure's values, and their number.
    totals: Vec<(f64, f64)>,
}

impl Split {
    /// The number of trees, or arcs, that the mean is over.
    pub fn values(&self) -> u64 {
        self.totals.iter().map(|&(_, count)| count as u64).sum()
    }

    /// A construction's part of the mean, which is 0 if it does not occur.
    pub fn contribution(&self, name: &str) -> f64 {
        self.constructions.get(name).map_or(0.0, |construction| construction.contribution)
    }

    pub fn count(&self, name: &str) -> u64 {
        self.constructions.get(name).map_or(0, |construction| construction.count)
    }

    /// The part of some constructions in the mean, with its sampling error.
    pub fn part(&self, chosen: Chosen) -> Jackknife {
        let part = Jackknife::ratio(self.by_unit(chosen)).unwrap_or(Jackknife::bare(0.0));
        let part = part.allowing_for(self.units.neighbours());
        if let Chosen::One(name) = chosen { part.around(self.contribution(name)) } else { part }
    }

    /// That part less another treebank's. If the two are paired, each unit is left out of both at once.
    pub fn difference(&self, other: &Self, chosen: Chosen) -> Jackknife {
        let apart = self.part(chosen).minus(&other.part(chosen));
        if !self.is_paired {
            return apart;
        }
        let pairs = self.by_unit(chosen).into_iter().zip(other.by_unit(chosen));
        let units: Vec<[f64; 4]> = pairs.map(|((sum, n), (other_sum, other_n))| [sum, n, other_sum, other_n]).collect();
        let difference = |totals: &[f64]| {
            let &[sum, n, other_sum, other_n] = totals else { return None };
            (n > 0.0 && other_n > 0.0).then(|| sum / n - other_sum / other_n)
        };
        Jackknife::of(&units, difference)
            .map_or(apart, |paired| paired.allowing_for(self.units.neighbours()).around(apart.value))
    }

    /// For each unit, the sum of what these constructions add, and the number of the measure's values.
    fn by_unit(&self, chosen: Chosen) -> Vec<(f64, f64)> {
        let mut units = self.totals.clone();
        match chosen {
            Chosen::One(name) => {
                units.iter_mut().for_each(|(sum, _)| *sum = 0.0);
                self.sums(name).iter().for_each(|&(unit, sum)| units[unit].0 = sum);
            }
            Chosen::AllBut(names) => {
                names.iter().flat_map(|name| self.sums(name)).for_each(|&(unit, sum)| units[unit].0 -= sum);
            }
        }
        units
    }

    fn sums(&self, name: &str) -> &[(usize, f64)] {
        self.constructions.get(name).map_or(&[], |construction| &construction.sums)
    }
}
