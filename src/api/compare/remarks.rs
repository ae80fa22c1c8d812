//! What `compare` says under its table.

use crate::analysis::WHOLE_TREES;
use crate::analysis::compare::{Cell, Comparison, MOST_RESAMPLED, Sample};
use crate::measure::Measure;
use crate::report::table::fixed;
use crate::stats::{Scale, Units};
use crate::text::grouped;

/// A remark names this many cases at most, and only counts the rest.
const MOST_NAMED: usize = 12;

/// The ranking names this many treebanks at most.
const MOST_RANKED: usize = 5;

/// A difference of means this small is rounding.
const NO_DIFFERENCE: f64 = 1e-9;

/// The first few of some cases, and the number of the others.
fn some_of(cases: &[String], separator: &str) -> String {
    let (named, others) = cases.split_at(cases.len().min(MOST_NAMED));
    match others.len() {
        0 => named.join(separator),
        more => format!("{} and {} more", named.join(separator), grouped(more as u64)),
    }
}

/// The differences of means with and without punctuation, if their signs differ by more than chance explains.
fn reversal(cell: &Cell) -> Option<(f64, f64)> {
    let (with, without) = cell.mean_difference.zip(cell.mean_difference_no_punct)?;
    let is_reversed = with * without < 0.0 && with.abs().min(without.abs()) > NO_DIFFERENCE;
    let is_noise = cell.difference_interval.is_some_and(|(low, high)| (low..=high).contains(&without));
    (is_reversed && !is_noise).then_some((with, without))
}

impl Comparison {
    /// What a reader must know before trusting the numbers.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let units = self.samples.iter().map(|sample| (sample.name.as_str(), &sample.units));
        let mut notes = Vec::new();
        if self.mixes_schemes() {
            notes.push(
                "Dependency treebanks stand beside phrase-structure ones here, so this compares annotation schemes \
                 as much as languages."
                    .to_owned(),
            );
        }
        notes.extend(self.omissions());
        if self.cells.is_empty() {
            notes.push("There is no HI, since no category is left with two treebanks.".to_owned());
        }
        notes.extend(Units::note_on_several(units));
        if !self.has_resampled_pairs() {
            notes.push(format!(
                "With more than {MOST_RESAMPLED} treebanks, the pairs get their ceilings, p and intervals, and are \
                 checked for reversals by punctuation, only with --details."
            ));
        }
        notes.extend(self.on_profiles());
        notes.extend(self.on_ceilings());
        notes.extend(self.on_lengths());
        notes.extend(self.reversals());
        notes
    }

    fn omissions(&self) -> Option<String> {
        let mut omissions = Vec::new();
        for category in &self.categories {
            let is_short = |sample: &&Sample| sample.count(category) < self.options.min_count.max(1);
            let short = self.samples.iter().filter(is_short);
            omissions
                .extend(short.map(|sample| format!("{} from {category} ({})", sample.name, sample.count(category))));
        }
        let least = grouped(self.options.min_count);
        (!omissions.is_empty())
            .then(|| format!("Left out, with fewer than {least} phrases (--min-count): {}.", some_of(&omissions, ", ")))
    }

    fn on_profiles(&self) -> Option<String> {
        let profiles = self.samples.iter().filter(|sample| !sample.has_trees());
        let names: Vec<String> = profiles.map(|sample| sample.name.clone()).collect();
        let lacking = match (self.options.match_length, self.options.joint) {
            (true, _) => "lengths cannot be matched, so their HIs are blank",
            (false, Some(_)) => "joint HIs are blank, as are p and the intervals of HIs",
            (false, None) => "p and the intervals of HIs are blank",
        };
        (!names.is_empty()).then(|| format!("Profiles hold no trees ({}): {lacking}.", some_of(&names, ", ")))
    }

    fn on_ceilings(&self) -> Option<String> {
        let lacking = self.samples.iter().filter(|sample| !sample.gives_ceilings());
        let names: Vec<String> = lacking.map(|sample| sample.name.clone()).collect();
        (!names.is_empty()).then(|| {
            format!(
                "A profile of format 1, or one merged from --compact ones, gives no ceilings ({}); save it again from its trees.",
                some_of(&names, ", ")
            )
        })
    }

    fn on_lengths(&self) -> Vec<String> {
        let describe = |sample: &Sample| {
            let matched = sample.length_match.as_ref()?;
            let (used, worth) = (fixed(100.0 * matched.share_used, 1), grouped(matched.effective_trees.round() as u64));
            Some(format!("Lengths matched on {used}% of the trees of {}, worth {worth} unweighted trees.", sample.name))
        };
        let notes: Vec<String> = self.samples.iter().filter_map(describe).collect();
        // A lone treebank with trees was matched with nothing.
        if notes.len() > 1 { notes } else { Vec::new() }
    }

    fn reversals(&self) -> Option<String> {
        let mut found: Vec<(&Cell, (f64, f64))> =
            self.cells.iter().filter_map(|cell| Some((cell, reversal(cell)?))).collect();
        found.sort_by_key(|(cell, _)| cell.category != WHOLE_TREES);
        let describe = |(cell, (with, without)): &(&Cell, (f64, f64))| {
            let [first, second] = [0, 1].map(|side| &self.samples[cell.members[side]].name);
            let pair = if self.samples.len() > 2 { format!(", {first} less {second}") } else { String::new() };
            format!("{} of {}{pair}, {with:+.3} to {without:+.3}", cell.quantity.name(), cell.category)
        };
        let cases: Vec<String> = found.iter().map(describe).collect();
        let which = match &self.samples[..] {
            [first, second] => format!(" ({} less {})", first.name, second.name),
            _ => String::new(),
        };
        (!cases.is_empty()).then(|| {
            format!(
                "Without punctuation (--no-punct), these differences of means{which} reverse: {}.",
                some_of(&cases, "; ")
            )
        })
    }

    /// The other treebanks by their mean HI with the first.
    fn ranking(&self, is_wanted: impl Fn(&Measure) -> bool) -> Option<String> {
        let mut means = self.mean_his(0, |measure, count| count == self.samples.len() && is_wanted(measure));
        means.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let describe = |&(other, mean): &(usize, f64)| format!("{} {}", self.samples[other].name, fixed(mean, 2));
        (means.len() > 1).then(|| means.iter().take(MOST_RANKED).map(describe).collect::<Vec<_>>().join(", "))
    }

    /// Direction is ranked apart, since the many measures that follow sentence length would outvote it.
    pub(super) fn nearest(&self) -> Option<String> {
        let in_direction = self.ranking(|measure| measure.scale == Scale::Signed);
        let in_others = self.ranking(|measure| measure.scale != Scale::Signed);
        let mut rankings = Vec::from_iter(in_direction.map(|ranking| format!("in branching direction {ranking}")));
        rankings.extend(in_others.map(|ranking| format!("in the other measures {ranking}")));
        let first = &self.samples[0].name;
        (self.first_was_chosen && !rankings.is_empty()).then(|| {
            format!("Nearest to {first}, by mean HI in the categories that all have: {}.", rankings.join("; "))
        })
    }
}
