//! What readers must know of how the two sides were paired. Nothing is mended or dropped without a line here.

use super::Scored;
use crate::analysis::eval::{Accounts, SystemResult};
use crate::api::figures::listed;
use crate::score::Sum;
use crate::text::counted;

/// Systems with the same caveat are named up to this many.
const MOST_NAMED: usize = 4;

/// Some systems' names as the subject of a sentence.
pub(super) fn subject(names: &[&str]) -> String {
    match names {
        [first, others @ ..] if names.len() > MOST_NAMED => format!("{first} and {} other systems", others.len()),
        _ => listed(names),
    }
}

fn of_system(system: &SystemResult) -> Vec<String> {
    let Accounts { mismatched, missing, surplus, dropped, retokenised, other_breaks, aligned, .. } = system.accounts;
    let sentences = |count| counted(count, "sentence", "sentences");
    let caveats = [
        (dropped, format!("lacks {} of gold's, dropped from gold too", counted(dropped, "symbol", "symbols"))),
        (
            retokenised,
            format!("tokenises {} of gold differently, paired by characters", counted(retokenised, "word", "words")),
        ),
        (
            other_breaks,
            format!("has other sentence breaks in {} of gold, paired by characters", sentences(other_breaks)),
        ),
        (aligned, format!("drops, adds or changes words in {}, paired by --align", sentences(aligned))),
        (mismatched, format!("has other words in {}, counted as failed", counted(mismatched, "pair", "pairs"))),
        (missing, format!("ends early and lacks the last {}, counted as failed", sentences(missing))),
        (surplus, format!("has {} beyond the end of gold, not scored", counted(surplus, "tree", "trees"))),
    ];
    let name = match system.runs.len() {
        1 => system.name.clone(),
        runs => format!("In its {runs} runs together, {}", system.name),
    };
    caveats.into_iter().filter(|(count, _)| *count > 0).map(|(_, what)| format!("{name} {what}.")).collect()
}

impl Scored {
    pub(super) fn caveats(&self) -> Vec<String> {
        let (systems, mut notes) = (&self.evaluation.systems, Vec::new());
        let left_out = self.evaluation.gold.tally.trees.saturating_sub(systems[0].overall.most(Sum::Sentences));
        if left_out > 0 {
            let trees = counted(left_out, "gold tree is", "gold trees are");
            notes.push(format!("{trees} left out, having no token that counts or a length not asked for."));
        }
        if self.gold_has_heads && !self.evaluation.is_of_arcs {
            notes.push(
                "Gold is dependencies and not all output is, so each head with its dependents is scored as a phrase."
                    .into(),
            );
        }
        let unlabelled: Vec<&str> =
            systems.iter().filter(|system| !system.has_labels).map(|system| system.name.as_str()).collect();
        if !unlabelled.is_empty() {
            notes
                .push(format!("Labelled scores mean nothing for {}, with dummy labels or none.", subject(&unlabelled)));
        }
        notes.extend(systems.iter().flat_map(of_system));
        if !systems.iter().all(|system| have_same_tokens(system, &systems[0])) {
            let first = &systems[0].name;
            notes
                .push(format!("So the systems are scored on different tokens; the baselines are on those of {first}."));
        }
        notes
    }
}

/// Whether two systems lack as many of gold's symbols in each run.
pub(super) fn have_same_tokens(one: &SystemResult, other: &SystemResult) -> bool {
    one.accounts.dropped * other.runs.len() as u64 == other.accounts.dropped * one.runs.len() as u64
}
