//! The results table, and those on runs, on answers and on the differences between systems.

use super::{count_cell, title, with_interval};
use crate::analysis::eval::{Difference, Evaluation, Score, SystemResult};
use crate::api::eval::Scored;
use crate::api::eval::caveats::have_same_tokens;
use crate::report::table::fixed;
use crate::report::{Cell, Table};
use crate::score::metric::{self, ANSWER_METRICS};
use crate::score::{Metric, Sum};
use crate::stats::Estimate;
use crate::text::counted;

/// The columns of the first table, under short headings.
const HEADLINES: [(&Metric, &str); 13] = [
    (metric::LAS, "LAS"),
    (metric::UAS, "UAS"),
    (metric::CLAS, "CLAS"),
    (metric::WORD_F1, "word F1"),
    (metric::LABELLED_F1, "labelled F1"),
    (metric::LABELLED_PRECISION, "P"),
    (metric::LABELLED_RECALL, "R"),
    (metric::EXACT_MATCH, "exact"),
    (metric::DISCONTINUOUS_F1, "disc. F1"),
    (metric::UNLABELLED_F1, "unlab. F1"),
    (metric::CORPUS_SPAN_F1, "corpus span"),
    (metric::SENTENCE_SPAN_F1, "sent. span"),
    (metric::KIM_SENTENCE_F1, "Kim's F1"),
];

/// With more systems than this, only the tests against the best one are displayed.
const MOST_FULLY_TESTED: usize = 4;

fn score_cell(score: Option<Score>, is_lead: bool) -> Cell {
    match score {
        Some(Score { estimate, sd: Some(sd), .. }) => {
            Cell::Figures(format!("{} ± {}", fixed(estimate.value, 2), fixed(sd, 2)))
        }
        Some(score) if is_lead => with_interval(Some(score.estimate), 2),
        _ => Cell::number(score.map(|score| score.estimate.value), 2),
    }
}

pub fn accuracy(scored: &Scored) -> Table {
    let evaluation = &scored.evaluation;
    let (systems, metrics, lead) = (&evaluation.systems, evaluation.metrics(), evaluation.lead());
    let is_shown = |metric: &Metric| metrics.contains(&metric) && systems.iter().any(|system| system.shows(metric));
    let (columns, headings): (Vec<&Metric>, Vec<&str>) =
        HEADLINES.into_iter().filter(|(metric, _)| is_shown(metric)).unzip();
    let has_punctuation = scored.scores_punctuation;
    let title = format!(
        "Accuracy against {}: {}, {} punctuation",
        scored.gold,
        counted(systems[0].overall.most(Sum::Sentences), "sentence", "sentences"),
        if has_punctuation { "with" } else { "without" }
    );
    let mut table = Table::new("accuracy", title, ["system"].into_iter().chain(headings).chain(["failed"]));
    for system in systems {
        let mut row = vec![system.name.as_str().into()];
        for &metric in &columns {
            row.push(score_cell(system.overall.score(metric).filter(|_| system.shows(metric)), metric == lead));
        }
        row.push(count_cell(system.overall.count(Sum::Failed)));
        table.row(row);
    }
    for (baseline, scores) in &evaluation.baselines {
        let cells = columns.iter().map(|&metric| score_cell(scores.score(metric), metric == lead));
        table.row([format!("({})", baseline.name()).into()].into_iter().chain(cells));
    }
    table.notes = how_to_read(scored);
    if !has_punctuation && !evaluation.is_of_arcs && evaluation.gold.tally.punctuation == 0 {
        table.note("No gold token is punctuation by its dialect's rules; if gold has some, see --dialect.");
    }
    table.notes.extend(scored.caveats());
    table
}

fn how_to_read(scored: &Scored) -> Vec<String> {
    let systems = &scored.evaluation.systems;
    let mut notes = vec!["Percentages, with a 95% interval in square brackets.".to_owned(), scored.units.note()];
    if systems.iter().any(|system| system.runs.len() > 1) {
        notes.push("For a system with several runs: their mean ± their standard deviation.".to_owned());
    }
    if scored.evaluation.is_of_arcs {
        notes.push(
            "F1 over words, with relations cut to their main type. The CoNLL 2018 shared task counts punctuation."
                .to_owned(),
        );
        return notes;
    }
    let mut lines = vec![
        "Span F1 leaves out one-word and whole-sentence spans. Papers on unsupervised parsing give Kim's, which counts a unary root.",
        "The baselines have no unary phrases, so output with some can pass the best one.",
    ];
    if systems.iter().any(|system| system.has_labels) {
        lines.push("Unlike in EVALB, failed parses count, gold decides what is punctuation, and a wrapper is no bracket; see `treeshape evalb`.");
    }
    notes.extend(lines.into_iter().map(str::to_owned));
    notes
}

/// The leading score of each system that has several runs.
pub fn runs(evaluation: &Evaluation) -> Option<Table> {
    let lead = evaluation.lead();
    let mut table =
        Table::new("runs", format!("The runs, by {}", title(lead)), ["system", "runs", "mean", "sd", "max", "self F1"]);
    for system in evaluation.systems.iter().filter(|system| system.runs.len() > 1) {
        let score = system.overall.score(lead);
        table.row([
            system.name.as_str().into(),
            system.runs.len().into(),
            with_interval(score.map(|score| score.estimate), 2),
            Cell::number(score.and_then(|score| score.sd), 2),
            Cell::number(score.map(|score| score.max), 2),
            Cell::number(system.self_f1.map(|score| score.estimate.value), 2),
        ]);
    }
    table
        .note("The interval allows for the spread of the runs. Self F1 is the mean sentence span F1 between two runs.");
    (!table.rows.is_empty()).then_some(table)
}

/// The shares of invalid, repaired and unfaithful answers, if there is any such.
pub fn answers(evaluation: &Evaluation) -> Option<Table> {
    let is_remarkable = |system: &SystemResult| {
        [Sum::Invalid, Sum::Repaired, Sum::Unfaithful].into_iter().any(|sum| system.overall.most(sum) > 0)
    };
    let headings = ["system"].into_iter().chain(ANSWER_METRICS.iter().map(|metric| metric.name));
    let mut table = Table::new("answers", "Answers, as percentages of the sentences", headings);
    for system in &evaluation.systems {
        let cells = ANSWER_METRICS.iter().map(|metric| score_cell(system.overall.score(metric), false));
        table.row([system.name.as_str().into()].into_iter().chain(cells));
    }
    table.note("Invalid: no well-formed tree. Repaired: its last brackets were mended. Unfaithful: a word was dropped, added or changed.");
    evaluation.systems.iter().any(is_remarkable).then_some(table)
}

/// A difference with this system first.
fn from_side(difference: &Difference, first: usize) -> ([usize; 2], Estimate) {
    let [one, other] = difference.systems;
    let Estimate { value, interval } = difference.estimate;
    if other == first {
        ([other, one], Estimate { value: -value, interval: interval.map(|(low, high)| (-high, -low)) })
    } else {
        ([one, other], difference.estimate)
    }
}

pub fn tests(evaluation: &Evaluation) -> Option<Table> {
    let count = evaluation.systems.len();
    let only_with = (count > MOST_FULLY_TESTED).then(|| evaluation.best());
    let headings = ["systems", "score", "difference", if count > 2 { "adjusted p" } else { "p" }, "verdict"];
    let mut table = Table::new("differences", "Is the difference real?", headings);
    for difference in &evaluation.differences {
        let (places, estimate) = from_side(difference, only_with.unwrap_or(0));
        let [one, other] = places.map(|place| &evaluation.systems[place]);
        if difference.metric != evaluation.lead_among([one, other]) || only_with.is_some_and(|best| places[0] != best) {
            continue;
        }
        let better = if estimate.value > 0.0 { one } else { other };
        let mut verdict = if difference.adjusted_p < 0.05 {
            format!("{} is better", better.name)
        } else {
            "may be chance".to_owned()
        };
        if !have_same_tokens(one, other) {
            verdict += ", but they have different tokens";
        }
        table.row([
            format!("{} - {}", one.name, other.name).into(),
            difference.metric.name.into(),
            with_interval(Some(estimate), 2),
            Cell::chance(Some(difference.adjusted_p), 4),
            verdict.into(),
        ]);
    }
    if count > 2 {
        table.note("Each p has Holm's correction for testing every pair of systems; the intervals have none.");
    }
    if only_with.is_some() {
        table.note("Only the tests against the highest score are shown; --format csv has every pair.");
    }
    let (several, single): (Vec<_>, Vec<_>) = evaluation.systems.iter().partition(|system| system.runs.len() > 1);
    if !several.is_empty() {
        let limit = if single.is_empty() { "" } else { " A system with one run is taken as that run alone." };
        table.note(format!("The tests allow for the spread of each system's runs.{limit}"));
    }
    (!table.rows.is_empty()).then_some(table)
}
