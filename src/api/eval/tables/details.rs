//! The tables that are shown on request: further scores, kinds of error, and the worst parses.

use super::{count_cell, title, with_interval};
use crate::analysis::eval::{BadParse, Evaluation, Part, Scores, SystemResult};
use crate::report::{Cell, Table};
use crate::score::metric::{CROSSING_BRACKETS, SPAN_RECALL, TAG_ACCURACY};
use crate::score::{Metric, Sum};
use crate::text::counted;

/// How many words of a badly parsed sentence are shown.
const WORDS_SHOWN: usize = 8;

/// The count on which a score of a part rests.
fn size(part: &Part, metric: &Metric, scores: &Scores) -> u64 {
    scores.most(match part {
        _ if part.has_sentences() => Sum::Sentences,
        _ if metric == SPAN_RECALL => Sum::GoldSpans,
        _ => Sum::Gold,
    })
}

/// Tag accuracy, crossing brackets and the scores of each part, side by side for all systems.
pub fn details(evaluation: &Evaluation) -> Table {
    let (systems, lead) = (&evaluation.systems, evaluation.lead());
    let names = systems.iter().map(|system| system.name.as_str());
    let mut table =
        Table::new("details", "Further scores, with 95% intervals", ["score", "n"].into_iter().chain(names));
    let mut add_row = |metric: &Metric, part: Option<&Part>, count: u64| {
        let cell = |system: &SystemResult| {
            let scores = part.map_or(Some(&system.overall), |part| system.part(part));
            with_interval(scores.filter(|_| system.shows(metric)).and_then(|scores| scores.get(metric)), 2)
        };
        let cells: Vec<Cell> = systems.iter().map(cell).collect();
        let name = part.map_or(title(metric), |part| format!("{}, {part}", title(metric)));
        if cells.iter().any(|cell| *cell != Cell::Blank) {
            table.row([name.into(), count.into()].into_iter().chain(cells));
        }
    };
    add_row(TAG_ACCURACY, None, systems[0].overall.most(Sum::Tokens));
    add_row(CROSSING_BRACKETS, None, systems[0].overall.most(Sum::Sentences));
    let (named, others): (Vec<_>, Vec<_>) = systems[0].parts.iter().partition(|(part, _)| part.name().is_some());
    for (part, scores) in others {
        add_row(lead, Some(part), size(part, lead, scores));
    }
    for &metric in named.first().map_or(&[][..], |(part, _)| part.metrics(evaluation.is_of_arcs)) {
        for (part, scores) in &named {
            add_row(metric, Some(part), size(part, metric, scores));
        }
    }
    table
}

/// What `--errors` could not sort for a system.
pub fn unclassified(system: &SystemResult) -> Option<String> {
    let name = &system.name;
    let count = system.accounts.unclassified;
    let parses = counted(count, "parse", "parses");
    (count > 0)
        .then(|| format!("The errors of {name} in {parses} with other tokens, other breaks or gaps have no kind."))
}

pub fn errors(system: &SystemResult) -> Table {
    let headings = ["kind", "errors", "too high", "too low", "brackets", "example"];
    let mut table = Table::new(&file_name("errors", system), format!("The errors of {}", system.name), headings);
    for errors in &system.errors {
        let [too_high, too_low] = errors.directions.map_or([None; 2], |counts| counts.map(Some)).map(count_cell);
        let example =
            errors.example.as_ref().map_or(Cell::Blank, |(number, words)| format!("{number}: {words}").into());
        let (count, brackets) = (count_cell(Some(errors.count)), count_cell(Some(errors.brackets)));
        table.row([errors.kind.as_str().into(), count, too_high, too_low, brackets, example]);
    }
    table.note("One misplaced phrase is one error, however many wrong and missing brackets it costs.");
    table.note("An example has its sentence's number. Failed parses are left out.");
    table.notes.extend(unclassified(system));
    table
}

pub fn worst(system: &SystemResult, draw_command: Option<&str>) -> Table {
    let whose = if system.runs.len() > 1 { format!("the first run of {}", system.name) } else { system.name.clone() };
    let title = format!("The parses of {whose} that differ most from gold");
    let mut table = Table::new(&file_name("worst", system), title, ["number", "place", "id", "errors", "words"]);
    for BadParse { number, file, line, sums, gold, .. } in &system.worst {
        let mut words: Vec<&str> = gold.words().take(WORDS_SHOWN).collect();
        if gold.leaf_count() > WORDS_SHOWN {
            words.push("...");
        }
        table.row([
            Cell::Figures(number.to_string()),
            format!("{file}:{line}").into(),
            gold.id().into(),
            sums.errors(system.has_labels).into(),
            words.join(" ").into(),
        ]);
    }
    let numbers: Vec<String> = system.worst.iter().map(|bad| bad.number.to_string()).collect();
    if let Some(command) = draw_command.filter(|_| !numbers.is_empty()) {
        table.note(format!("To see them: {command} --number {}", numbers.join(",")));
    }
    table
}

/// A slash in a table's name would make a folder.
fn file_name(what: &str, system: &SystemResult) -> String {
    format!("{what}-{}", system.name.replace('/', "-"))
}
