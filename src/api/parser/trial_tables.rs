//! The tables and the plot of a set of experiments.

use std::collections::BTreeMap;

use crate::parser::Mark;
use crate::parser::trials::{Outcome, Score, Size};
use crate::report::plot::Line;
use crate::report::{Cell, Figure, Panel, Plot, Report, Signature, Table};

/// Which of the tables for people show a column.
#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Both,
    Learning,
    Generalising,
    DataOnly,
}

fn percent(part: usize, whole: usize) -> Cell {
    Cell::number(100.0 * part as f64 / whole as f64, 1)
}

/// One experiment's cells, each with its name for programs, its heading for people, and where it is shown.
fn columns(outcome: &Outcome) -> Vec<(&'static str, &'static str, Shown, Cell)> {
    use Shown::*;
    let Outcome { experiment, sample, test, trials, .. } = outcome;
    let learned: Vec<&Score> = trials.iter().filter(|trial| trial.learned).collect();
    let right_in = |trial: &Score| -> Vec<Size> {
        trial.test.iter().zip(test).filter(|(mark, _)| mark.is_flawless()).map(|(_, &size)| size).collect()
    };
    let right: Vec<Vec<Size>> = learned.iter().map(|trial| right_in(trial)).collect();
    let trials_with = |holds: &dyn Fn(&[Size]) -> bool| Cell::from(right.iter().filter(|sizes| holds(sizes)).count());
    let most = |sizes: &mut dyn Iterator<Item = usize>| sizes.max().map_or(Cell::Blank, Cell::from);
    let twice = experiment.max_length.saturating_mul(2);
    let if_tested = |beyond: usize, cell| if test.iter().any(|size| size.length > beyond) { cell } else { Cell::Blank };
    let best = learned.iter().map(|trial| Mark::total(&trial.test)).max();
    let steps: usize = trials.first().map_or(0, |trial| trial.test.iter().map(|mark| mark.steps).sum());
    let all_marks: Vec<Mark> = trials.iter().flat_map(|trial| &trial.test).copied().collect();
    let lengths = || test.iter().map(|size| size.length);
    let published = experiment.published;
    vec![
        ("table", "table", Learning, published.map_or(Cell::Blank, |(table, _)| table.into())),
        ("grammar", "grammar", Both, experiment.name.as_str().into()),
        ("max_length", "l <=", Both, experiment.max_length.into()),
        ("network", "network", Both, outcome.network.as_str().into()),
        ("sentences", "sentences", Learning, sample.len().into()),
        ("depth", "depth", Learning, most(&mut sample.iter().map(|size| size.depth))),
        ("trials", "trials", Learning, trials.len().into()),
        ("learned_percent", "learned %", Learning, percent(learned.len(), trials.len())),
        ("thesis_percent", "thesis %", Learning, Cell::number(published.map(|(_, share)| share), 1)),
        ("test_min_length", "", DataOnly, lengths().min().map_or(Cell::Blank, Cell::from)),
        ("test_max_length", "test l <=", Generalising, most(&mut lengths())),
        ("test_sentences", "tests", Generalising, test.len().into()),
        ("generalised", "some", Generalising, if_tested(0, trials_with(&|sizes| !sizes.is_empty()))),
        (
            "doubled",
            "twice",
            Generalising,
            if_tested(twice, trials_with(&|sizes| sizes.iter().any(|size| size.length > twice))),
        ),
        ("flawless", "all", Generalising, if_tested(0, trials_with(&|sizes| sizes.len() == test.len()))),
        ("mean_sentences_percent", "mean %", Generalising, percent(Mark::total(&all_marks).sentences, all_marks.len())),
        (
            "mean_exact_percent",
            "",
            DataOnly,
            percent(all_marks.iter().filter(|mark| mark.is_exact).count(), all_marks.len()),
        ),
        ("best_sentences", "best", Generalising, best.map_or(Cell::Blank, |best| best.sentences.into())),
        ("best_steps", "steps", Generalising, best.map_or(Cell::Blank, |best| best.steps.into())),
        ("test_steps", "of", Generalising, steps.into()),
        ("longest", "longest", Generalising, most(&mut right.iter().flatten().map(|size| size.length))),
        ("deepest", "deepest", Generalising, most(&mut right.iter().flatten().map(|size| size.depth))),
    ]
}

/// The columns that are `shown`, or all of them under their names for programs.
fn table(name: &str, title: &str, outcomes: &[Outcome], shown: Option<Shown>) -> Table {
    let rows: Vec<_> = outcomes.iter().map(columns).collect();
    let is_kept = |&column: &usize| {
        shown.is_none_or(|shown| {
            [shown, Shown::Both].contains(&rows[0][column].2) && rows.iter().any(|row| row[column].3 != Cell::Blank)
        })
    };
    let kept: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).filter(is_kept).collect();
    let mut table = Table::new(
        name,
        title,
        kept.iter().map(|&column| if shown.is_some() { rows[0][column].1 } else { rows[0][column].0 }),
    );
    rows.iter().for_each(|row| table.row(kept.iter().map(|&column| row[column].3.clone())));
    table
}

/// For each depth: the test sentences, and the percentage whose last tree is right, over all trials.
fn by_depth(outcome: &Outcome) -> BTreeMap<usize, (usize, f64)> {
    let mut counts = BTreeMap::<usize, (usize, usize)>::new();
    for (sentence, size) in outcome.test.iter().enumerate() {
        let (sentences, exact) = counts.entry(size.depth).or_default();
        *sentences += 1;
        *exact += outcome.trials.iter().filter(|trial| trial.test[sentence].is_exact).count();
    }
    let share = |(sentences, exact): (usize, usize)| {
        (sentences, 100.0 * exact as f64 / (sentences * outcome.trials.len()) as f64)
    };
    counts.into_iter().map(|(depth, counts)| (depth, share(counts))).collect()
}

fn depth_results(outcomes: &[Outcome]) -> (Table, Figure) {
    let mut table = Table::new(
        "depth",
        "Exact match by depth",
        ["grammar", "max_length", "network", "depth", "sentences", "exact_percent"],
    );
    let mut panels = Vec::new();
    let task = |outcome: &Outcome| (outcome.experiment.name.clone(), outcome.experiment.max_length);
    for group in outcomes.chunk_by(|one, other| task(one) == task(other)).filter(|group| !group[0].test.is_empty()) {
        let ((name, length), mut lines) = (task(&group[0]), Vec::new());
        for outcome in group {
            let results = by_depth(outcome);
            for (&depth, &(sentences, share)) in &results {
                let network = outcome.network.as_str();
                table.row([
                    name.as_str().into(),
                    length.into(),
                    network.into(),
                    depth.into(),
                    sentences.into(),
                    Cell::number(share, 1),
                ]);
            }
            lines.push(Line::curve(
                &outcome.network,
                results.iter().map(|(&depth, &(_, share))| (depth as f64, share)).collect(),
            ));
        }
        let deepest = group[0].sample.iter().map(|size| size.depth).max().unwrap_or(0);
        let title = format!("{name}, trained to length {length} and depth {deepest}");
        panels.push(Panel::new(title, "embedding depth", "exact match (%)", Plot::Lines(lines)));
    }
    let figure = Figure::new("depth", "Exact match against embedding depth", panels);
    (table, figure.with_subtitle("On sentences longer than any in training; the mean of all trials."))
}

/// The tables of these experiments, and a plot of exact match against depth.
pub fn report(outcomes: &[Outcome], signature: Signature) -> Report {
    let mut learning = table("learning", "Trials that learn the sample", outcomes, Some(Shown::Learning));
    let mut generalising =
        table("generalisation", "Generalisation to longer sentences", outcomes, Some(Shown::Generalising));
    let mut data = table("trials", "Trials", outcomes, None);
    learning.note("A sentence is right if its tree is right at every step. l counts words without the full stop.");
    for Outcome { experiment, network, teacher, .. } in outcomes.iter().filter(|outcome| !outcome.teacher.is_empty()) {
        learning.note(format!("{}, {network}: {teacher}.", experiment.name));
    }
    generalising.note(
        "some, twice, all: trials that learned and got a test sentence right; one over twice the training length; all.",
    );
    generalising
        .note("mean: sentences right, over all trials. best, steps: the sentences and steps right in the best trial.");
    if outcomes.iter().any(|outcome| outcome.sees_test) {
        let caveat = "As in the thesis, the sigmoid RAAM and its SRN keep the checkpoint and the teacher that do best on the test sentences, which flatters them.";
        generalising.note(caveat);
        data.note(caveat);
    }
    let (depth, figure) = depth_results(outcomes);
    let figures = if figure.panels.is_empty() { Vec::new() } else { vec![figure] };
    Report {
        display: vec![learning, generalising],
        appendix: vec![depth.for_programs()],
        figures,
        ..Report::new("Parser trials", signature, data)
    }
}
