//! The translator's results as tables.

use crate::report::{Cell, Table};
use crate::translate::{Outcome, Pair, Translator};

/// How many pairs of each named set are translated exactly.
pub fn scores(translator: &Translator, splits: &[(&str, &[Pair])]) -> Table {
    let mut table = Table::new("translation", "Sentences translated exactly", ["split", "n", "accuracy", "right"]);
    for &(name, pairs) in splits {
        let right = translator.count_right(pairs);
        let accuracy = Cell::number(100.0 * right as f64 / pairs.len() as f64, 1);
        table.row([name.into(), pairs.len().into(), accuracy, right.into()]);
        let unknown = pairs.iter().filter(|pair| !pair.source.iter().all(|word| translator.knows(word))).count();
        if unknown > 0 {
            table.note(format!("{name}: sources with a word that is not in training count as wrong ({unknown})."));
        }
    }
    table.note("Accuracy is a percentage.");
    table
}

/// The experiments' successes beside the paper's.
pub fn trials(outcomes: &[Outcome]) -> Table {
    let ours = ["experiment", "trials", "successful_trials", "checks", "successes", "both"];
    let columns = ours.into_iter().chain(["paper_checks", "paper_successes", "paper_both"]);
    let mut table = Table::new("trials", "Sumii and Oka's experiments", columns);
    for outcome in outcomes {
        let experiment = &outcome.experiment;
        table.row([
            experiment.name.into(),
            outcome.right.len().into(),
            outcome.successful_trials().into(),
            outcome.checks().into(),
            outcome.checks_with(1).into(),
            experiment.published_both.map_or(Cell::Blank, |_| outcome.checks_with(2).into()),
            experiment.published_checks().into(),
            experiment.published.into(),
            experiment.published_both.map_or(Cell::Blank, Cell::from),
        ]);
    }
    table.note("A success is a check at which a new sentence is translated exactly; experiment 3 has two sentences.");
    table.note("The checks of one trial mostly agree, so a count rests on as few nets as successful_trials says.");
    table
}
