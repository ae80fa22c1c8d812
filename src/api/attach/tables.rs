//! The results of attachment as tables.

use crate::attach::{Accuracy, Attacher, Neighbour, Outcome, Row};
use crate::report::{Cell, Table};

fn with_interval(accuracy: Accuracy) -> [Cell; 3] {
    let (low, high) = accuracy.interval();
    [accuracy.percent(), low, high].map(|percent| Cell::number(percent, 1))
}

/// The accuracy on each named set.
pub fn accuracy(splits: &[(&str, Accuracy)]) -> Table {
    let mut table = Table::new("accuracy", "PP attachment", ["split", "n", "accuracy", "ci_low", "ci_high"]);
    for &(name, accuracy) in splits {
        table.row([name.into(), accuracy.total.into()].into_iter().chain(with_interval(accuracy)));
    }
    table.note("Accuracy is a percentage, with Wilson's 95% interval.");
    table
}

/// The answer for each row, and the accuracy on those that have labels.
pub fn predictions(attacher: &Attacher, rows: &[Row]) -> Table {
    let columns = ["id", "verb", "noun1", "preposition", "noun2", "attachment", "probability", "label", "unknown"];
    let mut table = Table::new("predictions", "PP attachment", columns);
    let guesses = attacher.predict(rows);
    for (row, guess) in rows.iter().zip(&guesses) {
        let given = [&row.id].into_iter().chain(&row.words.0).map(|text| text.as_str().into());
        table.row(given.chain([
            guess.attachment().to_string().into(),
            Cell::number(guess.probability(), 3),
            row.label.map_or(Cell::Blank, |label| label.to_string().into()),
            attacher.unknown_words(&row.words).join(" ").into(),
        ]));
    }
    table.note("The probability is that of the attachment shown. Unknown words were not in training.");
    let accuracy = Accuracy::of(rows.iter().zip(guesses).filter_map(|(row, guess)| Some((guess, row.label?))));
    if accuracy.total > 0 {
        let (Accuracy { right, total }, [percent, low, high]) = (accuracy, with_interval(accuracy).map(|x| x.shown()));
        table.note(format!("{right} of {total} match their labels: {percent}% [{low}, {high}]."));
    }
    table
}

/// A word's neighbours.
pub fn neighbours(word: &str, neighbours: &[Neighbour]) -> Table {
    let mut table =
        Table::new("neighbours", format!("The vectors nearest to {word}"), ["part", "neighbour", "distance"]);
    for Neighbour { part, word, distance } in neighbours {
        table.row([part.to_string().into(), (*word).into(), Cell::number(f64::from(*distance), 3)]);
    }
    table
}

/// A row for each condition of the paper's experiments.
pub fn trials(outcomes: &[Outcome]) -> Table {
    let condition = ["experiment", "model", "start", "hidden", "trials"];
    let columns = condition.into_iter().chain(["mean", "dev", "test", "ci_low", "ci_high"]);
    let mut table = Table::new("trials", "Motoki and others' experiments", columns);
    for Outcome { condition, trials } in outcomes {
        let Some(&[dev, test]) = trials.iter().max_by_key(|[dev, _]| dev.right) else { continue };
        let mean = trials.iter().map(|[_, test]| test.percent()).sum::<f64>() / trials.len() as f64;
        let cells = [
            u64::from(condition.experiment).into(),
            condition.settings.name().into(),
            condition.settings.start.name().into(),
            condition.settings.hidden.into(),
            trials.len().into(),
            Cell::number(mean, 1),
            Cell::number(dev.percent(), 1),
        ];
        table.row(cells.into_iter().chain(with_interval(test)));
    }
    table.note("mean is the test accuracy over all trials; the rest is the trial that does best on the dev set.");
    table
}
