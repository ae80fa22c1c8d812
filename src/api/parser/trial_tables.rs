//! The tables and the plot of a set of experiments.

use std::collections::BTreeMap;

use crate::parser::Mark;
use crate::parser::trials::{Outcome, Score, Size};
use crate::report::plot::Line;
use crate::report::{Cell, Figure, Panel, Plot, Report, Signature, Table};

/// One cell of an experiment's row.
struct Column {
    /// Its name for programs.
    name: String,
    /// Its heading for people; empty if they are not shown it.
    heading: &'static str,
    cell: Cell,
}

fn column(name: &str, heading: &'static str, cell: impl Into<Cell>) -> Column {
    Column { name: name.to_owned(), heading, cell: cell.into() }
}

fn percent(part: usize, whole: usize) -> Cell {
    Cell::number(100.0 * part as f64 / whole as f64, 1)
}

fn or_blank(count: Option<usize>) -> Cell {
    count.map_or(Cell::Blank, Cell::from)
}

/// What tells one experiment from another.
fn names(outcome: &Outcome) -> Vec<Column> {
    vec![
        column("grammar", "grammar", outcome.experiment.name.as_str()),
        column("max_length", "l <=", outcome.experiment.max_length),
        column("network", "network", outcome.network.as_str()),
    ]
}

fn learning(outcome: &Outcome) -> Vec<Column> {
    let (trials, published) = (outcome.as_in_thesis(), outcome.experiment.published);
    let learned = trials.iter().filter(|trial| trial.learned).count();
    let mut columns = vec![column("table", "table", published.map_or(Cell::Blank, |(table, _)| table.into()))];
    columns.extend(names(outcome));
    columns.extend([
        column("sentences", "sentences", outcome.sample.len()),
        column("depth", "depth", or_blank(outcome.sample.iter().map(|size| size.depth).max())),
        column("trials", "trials", trials.len()),
        column("learned_percent", "learned %", percent(learned, trials.len())),
        column("thesis_percent", "thesis %", Cell::number(published.map(|(_, share)| share), 1)),
    ]);
    columns
}

fn test_sentences(outcome: &Outcome) -> Vec<Column> {
    let lengths = || outcome.test.iter().map(|size| size.length);
    vec![
        column("test_min_length", "", or_blank(lengths().min())),
        column("test_max_length", "test l <=", or_blank(lengths().max())),
        column("test_sentences", "tests", outcome.test.len()),
    ]
}

/// How these trials of an experiment did on its test sentences.
fn generalising(outcome: &Outcome, trials: &[Score]) -> Vec<Column> {
    let test = &outcome.test;
    let learned: Vec<&Score> = trials.iter().filter(|trial| trial.learned).collect();
    let right_in = |trial: &&Score| -> Vec<Size> {
        trial.test.iter().zip(test).filter(|(mark, _)| mark.is_flawless()).map(|(_, &size)| size).collect()
    };
    let right: Vec<Vec<Size>> = learned.iter().map(right_in).collect();
    let trials_beyond = |length: usize| {
        let has_longer = |sizes: &[Size]| sizes.iter().any(|size| size.length > length);
        or_blank(has_longer(test).then(|| right.iter().filter(|sizes| has_longer(sizes)).count()))
    };
    let flawless = right.iter().filter(|sizes| sizes.len() == test.len()).count();
    let best = learned.iter().map(|trial| Mark::total(&trial.test)).max();
    let steps: usize = trials.first().map_or(0, |trial| trial.test.iter().map(|mark| mark.steps).sum());
    let marks: Vec<Mark> = trials.iter().flat_map(|trial| &trial.test).copied().collect();
    vec![
        column("generalised", "some", trials_beyond(0)),
        column("doubled", "twice", trials_beyond(outcome.experiment.max_length.saturating_mul(2))),
        column("flawless", "all", or_blank((!test.is_empty()).then_some(flawless))),
        column("mean_sentences_percent", "mean %", percent(Mark::total(&marks).sentences, marks.len())),
        column("mean_exact_percent", "", percent(marks.iter().filter(|mark| mark.is_exact).count(), marks.len())),
        column("best_sentences", "best", or_blank(best.map(|best| best.sentences))),
        column("best_steps", "steps", or_blank(best.map(|best| best.steps))),
        column("test_steps", "of", steps),
        column("longest", "longest", or_blank(right.iter().flatten().map(|size| size.length).max())),
        column("deepest", "deepest", or_blank(right.iter().flatten().map(|size| size.depth).max())),
    ]
}

fn generalising_row(outcome: &Outcome, trials: &[Score]) -> Vec<Column> {
    [names(outcome), test_sentences(outcome), generalising(outcome, trials)].into_iter().flatten().collect()
}

/// All of an experiment's numbers. Those of the thesis's way come last, and are blank for the other networks.
fn data_row(outcome: &Outcome) -> Vec<Column> {
    let by_test = generalising(outcome, outcome.as_in_thesis()).into_iter().map(|column| Column {
        name: format!("{}_chosen_by_test", column.name),
        cell: if outcome.chosen_by_test.is_some() { column.cell } else { Cell::Blank },
        ..column
    });
    let blind = [learning(outcome), test_sentences(outcome), generalising(outcome, &outcome.trials)];
    blind.into_iter().flatten().chain(by_test).collect()
}

/// A table without the columns that have no heading or are blank throughout.
fn table_for_people(name: &str, title: &str, rows: Vec<Vec<Column>>) -> Table {
    let is_shown =
        |&place: &usize| rows.iter().any(|row| !row[place].heading.is_empty() && row[place].cell != Cell::Blank);
    let shown: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).filter(is_shown).collect();
    let mut table = Table::new(name, title, shown.iter().map(|&place| rows[0][place].heading));
    for row in &rows {
        table.row(shown.iter().map(|&place| row[place].cell.clone()));
    }
    table
}

fn data_table(outcomes: &[Outcome]) -> Table {
    let rows: Vec<_> = outcomes.iter().map(data_row).collect();
    let mut table =
        Table::new("trials", "Trials", rows.first().into_iter().flatten().map(|column| column.name.as_str()));
    for row in rows {
        table.row(row.into_iter().map(|column| column.cell));
    }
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
    let mut learning =
        table_for_people("learning", "Trials that learn the sample", outcomes.iter().map(learning).collect());
    let blind_rows = outcomes.iter().map(|outcome| generalising_row(outcome, &outcome.trials)).collect();
    let mut generalising = table_for_people("generalisation", "Generalisation to longer sentences", blind_rows);
    learning.note("A sentence is right if its tree is right at every step. l counts words without the full stop.");
    for Outcome { experiment, network, teacher, .. } in outcomes.iter().filter(|outcome| !outcome.teacher.is_empty()) {
        learning.note(format!("{}, {network}: {teacher}.", experiment.name));
    }
    generalising.note(
        "some, twice, all: trials that learned and got a test sentence right; one over twice the training length; all.",
    );
    generalising
        .note("mean: sentences right, over all trials. best, steps: the sentences and steps right in the best trial.");
    generalising.note("No checkpoint or teacher was chosen by the test sentences.");
    let (mut display, mut data) = (vec![learning, generalising], data_table(outcomes));
    let by_test = |outcome: &Outcome| Some(generalising_row(outcome, outcome.chosen_by_test.as_ref()?));
    let by_test_rows: Vec<_> = outcomes.iter().filter_map(by_test).collect();
    if !by_test_rows.is_empty() {
        let mut table = table_for_people("chosen-by-test", "The same, as the thesis measures it", by_test_rows);
        table.note("Here checkpoints and teacher are those that do best on the test sentences, which flatters them.");
        display.push(table);
        data.note("The columns that end in chosen_by_test are measured as in the thesis, which flatters the networks.");
    }
    let (depth, figure) = depth_results(outcomes);
    let figures = if figure.panels.is_empty() { Vec::new() } else { vec![figure] };
    Report { display, appendix: vec![depth.for_programs()], figures, ..Report::new("Parser trials", signature, data) }
}
