//! What a comparison found, in a few sentences.

use super::pairs::each_pair;
use crate::analysis::compare::{Comparison, Quantity};
use crate::analysis::mean;
use crate::api::figures::groups::{Groups, Topic};
use crate::api::figures::{category_in_text, in_text, listed};
use crate::measure::Needs;
use crate::report::Report;
use crate::report::view::Link;
use crate::stats::Scale;

/// A difference is clear if its q is under this.
const CLEAR: f64 = 0.05;
/// How many of a treebank's nearest are named.
const NEAREST: usize = 3;

/// How far a topic's treebanks are from being one population.
struct Difference<'t> {
    topic: &'t Topic<'t>,
    /// The HI that the grid shows.
    hi: f64,
    ceiling: Option<f64>,
    q: Option<f64>,
}

impl<'t> Difference<'t> {
    fn of(comparison: &Comparison, groups: &Groups, topic: &'t Topic<'t>) -> Option<Self> {
        let quantity = Quantity::One(topic.measure);
        let cell = comparison.cell(topic.category, quantity, None)?;
        if !comparison.is_judged_by_pairs() {
            return Some(Self { topic, hi: cell.hi?, ceiling: cell.ceiling, q: cell.q });
        }
        let his = each_pair(groups.names.len())
            .filter_map(|[one, other]| comparison.pair_hi(topic.category, quantity, one, other));
        Some(Self { topic, hi: mean(his)?, ceiling: None, q: cell.q })
    }

    /// Small samples have a low HI by chance alone, so it is read against its ceiling.
    fn size(&self) -> f64 {
        self.ceiling.unwrap_or(1.0) - self.hi
    }

    fn in_text(&self, comparison: &Comparison) -> String {
        let name = if comparison.is_judged_by_pairs() { "mean HI of pairs" } else { "HI" };
        let ceiling = self.ceiling.map(|ceiling| format!(", where one population would give {}", in_text(ceiling, 3)));
        format!("{} ({name} {}{})", self.topic.in_text(), in_text(self.hi, 3), ceiling.unwrap_or_default())
    }
}

/// Where they differ most. Without a ceiling the main measures stand alone, since a rare category would always win.
fn greatest_difference(report: &mut Report, comparison: &Comparison, groups: &Groups) -> Option<String> {
    let has_view = |topic: &&Topic| {
        report.views.iter().any(|view| view.measure == topic.measure.name && view.category == topic.category)
    };
    let topics = if comparison.is_judged_by_pairs() { groups.main_topics() } else { groups.topics.iter().collect() };
    let all: Vec<Difference> =
        topics.into_iter().filter(has_view).filter_map(|topic| Difference::of(comparison, groups, topic)).collect();
    let is_clear = |difference: &&Difference| difference.q.is_some_and(|q| q < CLEAR);
    let by_size = |one: &&Difference, other: &&Difference| one.size().total_cmp(&other.size());
    let clearest = all.iter().filter(is_clear).max_by(by_size);
    let greatest = clearest.or(all.iter().max_by(by_size))?;
    report.explorer.start = Some(Link::new(greatest.topic.measure.name, greatest.topic.category, &[]));

    let (what, subject) = (greatest.in_text(comparison), groups.subject());
    let subject = if groups.are_many() { format!("the {subject}") } else { subject };
    let range = groups.range_in_text(greatest.topic).map(|range| format!(" There {range}.")).unwrap_or_default();
    Some(match (clearest, greatest.q) {
        (Some(_), _) => format!("The greatest difference between {subject} is in {what}.{range}"),
        (None, Some(_)) => {
            format!("No difference between {subject} is clear at these sample sizes. The greatest is in {what}.")
        }
        (None, None) => {
            format!("The greatest difference between {subject}, untested against chance, is in {what}.{range}")
        }
    })
}

/// The treebanks that are nearest to one. Direction is ranked apart, as under the printed table.
fn nearest(comparison: &Comparison, groups: &Groups, one: usize) -> Option<String> {
    let is_of_direction =
        |topic: &&Topic| topic.measure.scale == Scale::Signed && topic.measure.needs == Needs::Phrases;
    let topics: Vec<&Topic> = groups.main_topics().into_iter().filter(is_of_direction).collect();
    let others = (0..groups.names.len()).filter(|&other| other != one);
    let mut ranked: Vec<(usize, f64)> =
        others.filter_map(|other| Some((other, comparison.likeness(&topics, one, other)?))).collect();
    ranked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let named = ranked.iter().take(NEAREST).map(|&(other, hi)| format!("{} ({})", groups.names[other], in_text(hi, 2)));
    let (name, named, category) =
        (&groups.names[one], listed(&named.collect::<Vec<_>>()), category_in_text(topics.first()?.category));
    (ranked.len() > 1)
        .then(|| format!("Nearest to {name} in the branching direction of {category}, by mean HI, are {named}."))
}

fn most_and_least_alike(comparison: &Comparison, groups: &Groups) -> Option<String> {
    let topics = groups.shared_topics();
    let scored = |[one, other]: [usize; 2]| Some(([one, other], comparison.likeness(&topics, one, other)?));
    let mut pairs: Vec<([usize; 2], f64)> = each_pair(groups.names.len()).filter_map(scored).collect();
    pairs.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    let [least, .., most] = pairs[..] else { return None };
    let [least, most] = [least, most]
        .map(|([one, other], hi)| format!("{} and {} ({})", groups.names[one], groups.names[other], in_text(hi, 2)));
    let category = category_in_text(topics.first()?.category);
    Some(format!(
        "By their mean HI over the main measures of {category}, the most alike are {most}, and the least {least}."
    ))
}

pub fn add(report: &mut Report, comparison: &Comparison, groups: &Groups) {
    let greatest = greatest_difference(report, comparison, groups);
    let findings = match groups.highlighted {
        Some(newcomer) => [nearest(comparison, groups, newcomer), greatest],
        None => [greatest, most_and_least_alike(comparison, groups)],
    };
    report.findings.extend(findings.into_iter().flatten());
    if comparison.mixes_schemes() {
        let warning = "Some of these are dependency trees and some are phrase structures, which differ in shape \
                       whatever their language.";
        report.findings.push(warning.to_owned());
    }
}
