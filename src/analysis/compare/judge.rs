//! From samples to HIs, each with its ceiling, p and intervals.

use std::collections::HashSet;
use std::sync::Arc;

use super::topic::{Side, Topic};
use super::{Cell, Comparison, Layout, Quantity, Sample};
use crate::parallel;
use crate::seed::{self, Random};
use crate::stats::{Ceiling, Multipliers, Observed, Verdict, q_values};

/// With more treebanks than this, pairs are resampled only on request.
pub const MOST_RESAMPLED: usize = 12;

impl Comparison {
    pub(super) fn of(samples: Vec<Sample>, layout: Layout) -> Self {
        let (categories, options) = (categories_of(&samples), layout.options.clone());
        let first_was_chosen = samples.iter().filter(|sample| sample.subject == 0).count() == 1;
        let mut comparison =
            Self { samples, cells: Vec::new(), categories, options, first_was_chosen, layout, topics: Vec::new() };
        for category in comparison.categories.clone() {
            for (topic, cells) in comparison.judge_category(&category.as_str().into()) {
                let start = comparison.cells.len();
                comparison.cells.extend(cells);
                comparison.topics.push((topic, start..comparison.cells.len()));
            }
            for details in comparison.samples.iter_mut().filter_map(|sample| sample.details.get_mut(&category)) {
                details.drop_single_histograms();
            }
        }
        let ps: Vec<f64> = comparison.cells.iter().filter_map(|cell| cell.p).collect();
        for (cell, q) in comparison.cells.iter_mut().filter(|cell| cell.p.is_some()).zip(q_values(&ps)) {
            cell.q = Some(q);
        }
        comparison
    }

    /// Whether each pair is among the [`cells`](Self::cells), with all that is resampled.
    pub fn has_resampled_pairs(&self) -> bool {
        self.samples.len() <= MOST_RESAMPLED || self.options.resample_all_pairs || self.options.against_first
    }

    /// Each result has a stream of its own, so that it does not change with what else was asked for.
    fn random(&self, purpose: &str) -> Random {
        seed::stream(self.options.seed, purpose.bytes().fold(0, |hash, byte| seed::hash(hash, byte.into())))
    }

    /// Each topic of a category that two treebanks have, with its cells.
    fn judge_category(&self, category: &Arc<str>) -> Vec<(Topic, Vec<Cell>)> {
        let members = self.members(category);
        if members.len() < 2 {
            return Vec::new();
        }
        let draw = |(member, sample): (usize, &Sample)| {
            let units = if sample.has_trees() { sample.units.count() } else { 0 };
            Multipliers::new(units, &mut self.random(&format!("{category} {member}")))
        };
        let multipliers: Vec<Multipliers> = parallel::map(self.samples.iter().enumerate(), draw);
        let judge = |&quantity| {
            let mut topic = Topic::new(category, quantity, &members, &self.samples, &self.layout);
            (topic.sides.len() > 1).then(|| {
                let cells = self.judge_topic(&mut topic, &multipliers);
                (topic, cells)
            })
        };
        let quantities = self.layout.quantities(category);
        // The kept draws of many treebanks take much memory, so then one topic at a time has them.
        if members.len() > MOST_RESAMPLED && self.has_resampled_pairs() {
            quantities.iter().filter_map(judge).collect()
        } else {
            parallel::map(&quantities, judge).into_iter().flatten().collect()
        }
    }

    fn judge_topic(&self, topic: &mut Topic, multipliers: &[Multipliers]) -> Vec<Cell> {
        let Topic { category, quantity, columns, sides } = topic;
        parallel::map(sides, |side| {
            let (Some(histogram), sample) = (&mut side.histogram, &self.samples[side.member]) else { return };
            if let Some(units) = sample.details.get(&**category).and_then(|details| details.of_units(*quantity)) {
                histogram.allow_for_units(columns, units, sample.units.neighbours(), Some(&multipliers[side.member]));
                if self.has_resampled_pairs() {
                    histogram.keep_draws();
                }
            } else if let Quantity::One(measure) = *quantity
                && let Some((effects, values)) = sample.profile.design_effects(category, measure)
            {
                histogram.allow_for_design_effects(columns, &effects, values, self.layout.bins(category, measure));
            }
        });

        let mut groups: Vec<Vec<&Side>> = Vec::new();
        if !self.options.against_first && topic.sides.len() > 2 {
            groups.push(topic.sides.iter().collect());
        }
        if self.has_resampled_pairs() || topic.sides.len() == 2 {
            let is_wanted = |[first, _]: &[&Side; 2]| !self.options.against_first || first.member == 0;
            groups.extend(topic.pairs().filter(is_wanted).map(Vec::from));
        }
        let cells = parallel::map(&groups, |sides| self.judge_cell(topic, sides));
        for histogram in topic.sides.iter_mut().filter_map(|side| side.histogram.as_mut()) {
            histogram.drop_error();
        }
        cells
    }

    fn judge_cell(&self, topic: &Topic, sides: &[&Side]) -> Cell {
        let mut cell = topic.bare_cell(sides);
        if let [Side { values: Some(first), .. }, Side { values: Some(second), .. }] = sides
            && let Quantity::One(measure) = topic.quantity
        {
            let difference = first.mean.minus(&second.mean).estimate();
            cell.difference_interval = difference.within(measure.scale.range_of_differences()).interval;
        }
        let can_have_ceiling = sides.iter().all(|side| self.samples[side.member].gives_ceilings());
        let Some(hi) = cell.hi.filter(|_| can_have_ceiling) else { return cell };
        let histograms: Vec<&Observed> = sides.iter().filter_map(|side| side.histogram.as_ref()).collect();
        let mut random = self.random(&format!("{} {} {:?}", topic.category, topic.quantity.name(), cell.members));
        let ceiling = Ceiling::of(&histograms, &mut random);
        cell.ceiling = Some(ceiling.value);
        if let Some(verdict) = Verdict::of(&histograms, &topic.columns, hi, ceiling, &mut random) {
            cell.p = Some(verdict.p);
            cell.interval = Some(verdict.interval);
        }
        cell
    }
}

/// The categories that any sample has, in order.
fn categories_of(samples: &[Sample]) -> Vec<String> {
    let all = samples.iter().flat_map(|sample| &sample.profile.categories);
    let mut keys: Vec<(u32, &String)> = all.map(|category| (category.rank, &category.name)).collect();
    keys.sort();
    let mut seen = HashSet::new();
    keys.into_iter().filter(|(_, name)| seen.insert(*name)).map(|(_, name)| name.clone()).collect()
}
