//! What is compared in each category, and on which bins. All treebanks share these.

use super::CompareOptions;
use crate::analysis::Profile;
use crate::measure::Measure;
use crate::stats::Bins;

/// What a histogram is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    /// One measure.
    One(&'static Measure),
    /// Two measures together.
    Joint([&'static Measure; 2]),
}

impl Quantity {
    /// Its name in tables.
    pub fn name(self) -> String {
        match self {
            Self::One(measure) => measure.name.to_owned(),
            Self::Joint([x, y]) => format!("{}+{}", x.name, y.name),
        }
    }

    /// The measure, unless there are two.
    pub fn measure(self) -> Option<&'static Measure> {
        match self {
            Self::One(measure) => Some(measure),
            Self::Joint(_) => None,
        }
    }
}

pub struct Layout {
    pub options: CompareOptions,
    /// For each category and measure, the highest cell in use, where the bins depend on that.
    tops: Vec<(String, &'static Measure, u64)>,
}

impl Layout {
    pub fn new(options: &CompareOptions) -> Self {
        Self { options: options.clone(), tops: Vec::new() }
    }

    /// Takes note of the largest values of one treebank, which equal bins must reach.
    pub fn survey(&mut self, profile: &Profile) {
        for category in profile.categories.iter().filter(|category| category.count >= self.options.min_count) {
            for &(measure, ref distribution) in &category.distributions {
                match self.tops.iter_mut().find(|(name, known, _)| *name == category.name && *known == measure) {
                    Some((.., top)) => *top = distribution.top_cell().max(*top),
                    None => self.tops.push((category.name.clone(), measure, distribution.top_cell())),
                }
            }
        }
    }

    pub fn bins(&self, category: &str, measure: &Measure) -> Bins {
        let Some(count) = self.options.bins else { return Bins::standard(measure.scale) };
        let found = self.tops.iter().find(|(name, known, _)| name == category && *known == measure);
        Bins::equal(measure.scale, count, found.map_or(0, |&(.., top)| top))
    }

    /// A category's measures, and then their joint distribution if it applies.
    pub fn quantities(&self, category: &str) -> Vec<Quantity> {
        let applicable = self.options.with_joint_measures().measures_of(category);
        let joint = self.options.joint.filter(|pair| pair.iter().all(|measure| applicable.contains(measure)));
        let single = self.options.selection.measures_of(category).into_iter().map(Quantity::One);
        single.chain(joint.map(Quantity::Joint)).collect()
    }
}
