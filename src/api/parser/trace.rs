//! `parser trace`: a table of the tree after each word, and a plot of the hidden states like the thesis's Figure 4.1.

use super::projection::principal_components;
use crate::Tree;
use crate::api::{Error, Notes, Outcome, Result};
use crate::net::{Matrix, Vocabulary};
use crate::parser::Model;
use crate::parser::stream::words_of;
use crate::parser::trace::Trace;
use crate::report::plot::{Line, LineKind};
use crate::report::{Cell, Figure, Panel, Plot, Report, Signature, Table};
use crate::write::{Layout, push_subtree, with_escaped_brackets};

/// The longest sentence that can be traced, since the table grows with the square of its length.
const MOST_WORDS: usize = 1000;

/// With more distinct words than this, the plot has no legend of them.
const MOST_IN_LEGEND: usize = 8;

/// About how many numbers fit side by side across the plot.
const NUMBERS_ACROSS: f64 = 25.0;

/// What a model had after each word of a sentence.
#[derive(Clone, Debug)]
pub struct Traced {
    trace: Trace,
    signature: Signature,
    notes: Notes,
}

/// Parses one sentence, whose words have spaces between them, and notes what happens on the way.
pub fn trace(model: &Model, sentence: &str) -> Result<Traced> {
    let sentence = with_escaped_brackets(sentence);
    let words = words_of(&sentence);
    if !(1..=MOST_WORDS).contains(&words.len()) {
        return Err(Error::failed(format!("a sentence to trace must have between 1 and {MOST_WORDS} words")));
    }
    let trace = model.trace(&words).map_err(Error::failed)?;
    Ok(Traced { trace, signature: Signature::default().with("model", model.name()), notes: Notes::default() })
}

/// One coordinate of all states.
struct Axis {
    name: String,
    places: Vec<f64>,
}

fn axes(states: &Matrix) -> [Axis; 2] {
    let unit = |unit: usize| Axis {
        name: format!("unit {}", unit + 1),
        places: states.rows().map(|row| f64::from(row[unit])).collect(),
    };
    let component = |number: usize, (places, share): (Vec<f64>, f64)| Axis {
        name: format!("component {number} ({:.0}% of the variance)", 100.0 * share),
        places,
    };
    match states.width() {
        1 => {
            [Axis { name: "step".to_owned(), places: (1..=states.height()).map(|step| step as f64).collect() }, unit(0)]
        }
        2 => [unit(0), unit(1)],
        _ => {
            let [first, second] = principal_components(states);
            [component(1, first), component(2, second)]
        }
    }
}

impl Axis {
    /// The room that a number takes along it.
    fn room(&self) -> f64 {
        let places = || self.places.iter().copied();
        (places().fold(f64::MIN, f64::max) - places().fold(f64::MAX, f64::min)) / NUMBERS_ACROSS
    }
}

/// The path, and its points by word. A point is numbered unless it would hide an earlier number.
fn lines(words: &[String], points: &[(f64, f64)], [x_room, y_room]: [f64; 2]) -> Vec<Line> {
    let kinds: Vocabulary = words.iter().collect();
    let has_legend = kinds.len() <= MOST_IN_LEGEND;
    let series = |name: &str| Line { kind: LineKind::Points, ..Line::curve(name, Vec::new()) };
    let mut lines: Vec<_> =
        if has_legend { kinds.names().iter().map(|word| series(word)).collect() } else { vec![series("")] };
    let mut numbered: Vec<(f64, f64)> = Vec::new();
    for (step, (word, &(x, y))) in (1..).zip(words.iter().zip(points)) {
        let hides = |&(other_x, other_y): &(f64, f64)| (other_x - x).abs() <= x_room && (other_y - y).abs() <= y_room;
        let label = if numbered.iter().any(hides) {
            String::new()
        } else {
            numbered.push((x, y));
            if has_legend { format!("{step}") } else { format!("{step} {word}") }
        };
        let line = &mut lines[if has_legend { kinds.number(word).unwrap_or(0) } else { 0 }];
        line.points.push((x, y));
        line.labels.push(label);
    }
    lines.insert(0, Line { kind: LineKind::Trace, ..Line::curve("", points.to_vec()) });
    lines
}

fn as_sequence(tree: Option<&Tree>) -> String {
    let Some(tree) = tree else { return "(())".to_owned() };
    let mut text = Vec::new();
    push_subtree(&mut text, tree, tree.root(), Layout::Sequence);
    String::from_utf8_lossy(&text).into_owned()
}

impl Outcome for Traced {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        let Trace { words, trees, states } = &self.trace;
        let [x_axis, y_axis] = axes(states);
        let points: Vec<_> = x_axis.places.iter().copied().zip(y_axis.places.iter().copied()).collect();
        let mut table = Table::new("trace", "The tree after each word", ["step", "word", "tree", "x", "y"]);
        for (step, &(x, y)) in points.iter().enumerate() {
            let (word, tree) = (words[step].as_str(), as_sequence(trees[step].as_ref()));
            table.row([(step + 1).into(), word.into(), tree.into(), Cell::number(x, 3), Cell::number(y, 3)]);
        }
        table.note(format!(
            "x is the hidden state's {}, and y its {}. (()) is an output that cannot be decoded.",
            x_axis.name, y_axis.name
        ));
        let plot = Plot::Lines(lines(words, &points, [x_axis.room(), y_axis.room()]));
        let panel = Panel::new("", x_axis.name, y_axis.name, plot);
        let figure = Figure::new("states", "The hidden state after each word", vec![panel]);
        let figures = vec![figure.with_subtitle("Numbers are steps; crowded points have none.")];
        Report { figures, ..Report::of_table(table, self.signature.clone()) }
    }
}
