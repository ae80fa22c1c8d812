//! The tables of `eval` for people.

mod accuracy;
mod details;
mod shape;

use super::{Scored, rows};
use crate::analysis::eval::{Evaluation, Score, SystemResult};
use crate::api::figures::glossary;
use crate::report::table::fixed;
use crate::report::{Cell, Report, Signature, Term};
use crate::score::Metric;
use crate::score::metric::{DISCONTINUOUS_F1, LABELLED_F1, LAS, SENTENCE_SPAN_F1, UAS};
use crate::stats::Estimate;

const GLOSSARY: &[(&str, &str)] = &[
    ("P", "Precision: the percentage of the parses' brackets that gold has."),
    ("R", "Recall: the percentage of gold's brackets that the parses have."),
    ("word F1", "F1 over the words themselves, which is 100 if the output has gold's tokens."),
    ("failed", "Sentences without a parse that can be used. They count as wholly missed."),
    ("runs", "How many outputs the system has, such as one for each seed."),
    ("mean", "The mean over the runs, with its 95% interval."),
    ("sd", "The standard deviation of the runs."),
    ("max", "The best run's score."),
    ("invalid", "Answers without a well-formed tree."),
    ("repaired", "Answers whose last brackets were mended."),
    ("unfaithful", "Answers that drop, add or change a word."),
    ("difference", "The first system's score less the second one's, with its 95% interval."),
    ("p", "How often chance alone would give a gap this wide."),
    ("verdict", "A system is called better where p is under 0.05."),
    ("errors", "By kind, how many phrases are wrong; in a parse, how many brackets are wrong or missing."),
    ("too high", "Phrases that stand outside one that should hold them."),
    ("too low", "Phrases that stand inside one that should not hold them."),
    ("brackets", "The wrong and missing brackets that those errors cost."),
    ("n", "How many sentences, words or brackets the row rests on."),
    ("mean difference", "The parse's value less gold's, with its 95% interval."),
    ("binarised gold", "The mean differences of gold's own left and right binarisation."),
    ("HI", "Histogram intersection: the share that the parses' values have in common with gold's, from 0 to 1."),
    ("ceiling", "The HI that gold would have with another sample of its size."),
    ("bias", "The way in which the parses clearly differ from gold, beyond what binarising explains."),
    ("labelled F1", "The harmonic mean of precision (P) and recall (R) over brackets, each a label and its words."),
    ("exact", "The percentage of sentences that are wholly right."),
    ("unlab. F1", "F1 over brackets, whatever their labels."),
    ("corpus span", "F1 over distinct spans of two or more words, the whole sentence aside, summed over the test set."),
    ("sent. span", "The same F1 for each sentence, and then the mean."),
    ("Kim's F1", "That mean by the script of Kim, Dyer and Rush (2019), for which a unary root is a span."),
    ("disc. F1", "Labelled F1 over the brackets that have a gap."),
    ("self F1", "The mean sentence span F1 between two runs of one system."),
    ("UAS", "F1 over words that have the right head."),
    ("LAS", "F1 over words that have the right head and relation."),
    ("CLAS", "LAS over content words."),
    ("adjusted p", "How often chance would give such a gap in any pair of these systems (Holm's correction)."),
];

pub(super) fn with_interval(estimate: Option<Estimate>, decimals: usize) -> Cell {
    match estimate {
        Some(Estimate { value, interval }) if interval.is_some() => {
            Cell::Figures(format!("{} {}", fixed(value, decimals), Cell::interval(interval, decimals).shown()))
        }
        other => Cell::number(other.map(|estimate| estimate.value), decimals),
    }
}

/// A count, or its mean over several runs.
fn count_cell(score: Option<Score>) -> Cell {
    match score.map(|score| score.estimate.value) {
        Some(value) if (value - value.round()).abs() < 1e-6 => Cell::Count(value.round() as u64),
        value => Cell::number(value, 1),
    }
}

/// A score's name in a sentence or on an axis.
pub(super) fn title(metric: &Metric) -> String {
    if metric == LAS || metric == UAS {
        metric.name.to_uppercase()
    } else {
        metric.name.replace('_', " ").replace("f1", "F1")
    }
}

impl Evaluation {
    /// The scores that apply to these trees.
    pub(super) fn metrics(&self) -> Vec<&'static Metric> {
        let has_gaps = self.systems.iter().any(|system| system.overall.get(DISCONTINUOUS_F1).is_some());
        self.all_metrics.iter().copied().filter(|&metric| has_gaps || metric != DISCONTINUOUS_F1).collect()
    }

    /// The score that leads among some systems: the labelled one if they all have labels.
    pub(super) fn lead_among<'a>(&self, systems: impl IntoIterator<Item = &'a SystemResult>) -> &'static Metric {
        match (self.is_of_arcs, systems.into_iter().all(|system| system.has_labels)) {
            (true, true) => LAS,
            (true, false) => UAS,
            (false, true) => LABELLED_F1,
            (false, false) => SENTENCE_SPAN_F1,
        }
    }

    pub(super) fn lead(&self) -> &'static Metric {
        self.lead_among(&self.systems)
    }

    /// The place of the first system with the highest leading score.
    fn best(&self) -> usize {
        let lead = self.lead();
        let value = |place: &usize| self.systems[*place].overall.get(lead).map_or(0.0, |estimate| estimate.value);
        (0..self.systems.len()).rev().max_by(|one, other| value(one).total_cmp(&value(other))).unwrap_or(0)
    }

    fn findings(&self) -> Vec<String> {
        let (best, lead) = (&self.systems[self.best()], self.lead());
        let (name, value) = (&best.name, with_interval(best.overall.get(lead), 2).shown());
        let mut findings = vec![match self.systems.len() {
            1 => format!("The {} of {name} is {value}.", title(lead)),
            count => format!("Of {count} systems, {name} has the highest {}: {value}.", title(lead)),
        }];
        let mut biases: Vec<&str> = Vec::new();
        for bias in best.shapes.iter().filter_map(|shape| shape.bias) {
            if !biases.contains(&bias) {
                biases.push(bias);
            }
        }
        if !biases.is_empty() {
            findings.push(format!("Against gold, its trees are: {}.", biases.join(", ")));
        }
        if let Some(errors) = best.errors.first().filter(|errors| errors.count.max > 0.0) {
            findings.push(format!("Its commonest errors are of the kind {}.", errors.kind));
        }
        findings
    }
}

impl Scored {
    fn signature(&self) -> Signature {
        let (pair, read) = (self.request.pair, &self.request.read);
        let punctuation = match (read.keep_punct, self.scores_punctuation) {
            (true, _) => "kept",
            (false, true) => "scored",
            (false, false) => "removed",
        };
        let mut signature =
            Signature::default().with_reading(&self.evaluation.gold, self.cleaning).with("punctuation", punctuation);
        let choices = [
            (pair.skip_mismatched, "mismatched", "failed"),
            (pair.align, "align", "yes"),
            (pair.repair, "repair", "yes"),
        ];
        for (is_chosen, key, value) in choices {
            if is_chosen {
                signature = signature.with(key, value);
            }
        }
        signature.with_bins(None).with("unit", self.units.signature()).with("seed", self.request.seed)
    }

    pub(super) fn tables(&self) -> Report {
        let evaluation = &self.evaluation;
        let mut report =
            Report::new(format!("Parsers against {}", self.gold), self.signature(), rows::table(&self.rows));
        report.preamble = self.notes.lines();
        report.findings = evaluation.findings();
        report.data.notes = self.caveats();
        report.data.note(self.units.note());

        report.display.push(accuracy::accuracy(self));
        report.display.extend(accuracy::runs(evaluation));
        report.display.extend(accuracy::answers(evaluation));
        report.display.extend(accuracy::tests(evaluation));
        if self.request.errors {
            for system in &evaluation.systems {
                report.data.notes.extend(details::unclassified(system));
                report.display.push(details::errors(system));
            }
        }
        report.display.push(shape::shapes(evaluation));
        let further = if self.request.details { &mut report.display } else { &mut report.appendix };
        further.push(details::details(evaluation));
        if self.request.worst > 0 {
            for (system, command) in evaluation.systems.iter().zip(&self.draw_commands) {
                let table = details::worst(system, command.as_deref());
                report.data.notes.extend_from_slice(&table.notes);
                report.display.push(table);
            }
        }
        let is_shown = |heading: &str| {
            report
                .display
                .iter()
                .chain(&report.appendix)
                .any(|table| table.columns.iter().any(|column| column == heading))
        };
        let terms = GLOSSARY.iter().filter(|(heading, _)| is_shown(heading));
        report.glossary =
            terms.map(|&(heading, meaning)| Term::new(heading, meaning)).chain(glossary::measures()).collect();
        report
    }
}
