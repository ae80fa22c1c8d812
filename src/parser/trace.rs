//! One sentence word by word: the tree after each word, and the path of the hidden states.

use super::Model;
use super::projection::principal_components;
use super::srn::Failure;
use crate::net::{Matrix, Vocabulary};
use crate::report::plot::{Line, LineKind};
use crate::report::{Cell, Figure, Panel, Plot, Report, Signature, Table};
use crate::tree::{NodeId, Step};
use crate::write::{Layout, push_subtree};
use crate::{Tree, TreeBuilder};

/// The longest sentence that can be traced, since the table grows with the square of its length.
pub const MOST_WORDS: usize = 1000;

/// With more distinct words than this, the plot has no legend of them.
const MOST_IN_LEGEND: usize = 8;

/// Why a sentence cannot be traced.
#[derive(Debug, thiserror::Error)]
pub enum TraceError {
    /// It is empty or too long.
    #[error("a sentence to trace must have between 1 and {MOST_WORDS} words")]
    Length,
    /// It has an unknown word.
    #[error(transparent)]
    Word(#[from] Failure),
}

/// What a model had after each word of a sentence.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The words.
    pub words: Vec<String>,
    /// The tree after each; `None` where decoding failed.
    pub trees: Vec<Option<Tree>>,
    /// An SRN's hidden units after each, or the code on top of a stack parser's stack.
    pub states: Matrix,
}

/// For each word, the largest subtree that ends with it.
pub(super) fn largest_subtrees(tree: &Tree) -> Vec<NodeId> {
    let mut largest = vec![tree.root(); tree.leaf_count()];
    tree.nodes().rev().for_each(|node| largest[tree.span(node).end - 1] = node);
    largest
}

/// A copy of what lies under one node.
pub(super) fn subtree(tree: &Tree, top: NodeId) -> Tree {
    let mut builder = TreeBuilder::new();
    for step in tree.walk(top) {
        match step {
            Step::Open(phrase) => builder.open(tree.label(phrase)),
            Step::Leaf(leaf) => builder.leaf(tree.label(leaf), tree.word(leaf)),
            Step::Close(_) => drop(builder.close()),
        }
    }
    builder.finish().expect("every node has a leaf").clone()
}

impl Model {
    /// Parses one sentence, and notes what happens on the way.
    pub fn trace(&self, words: &[&str]) -> Result<Trace, TraceError> {
        if !(1..=MOST_WORDS).contains(&words.len()) {
            return Err(TraceError::Length);
        }
        match (self, words.iter().find(|word| self.is_unknown(word))) {
            (_, Some(&word)) => Err(Failure::UnknownWord(word.to_owned()).into()),
            (Self::Srn(parser), _) => Ok(parser.trace(words)?),
            (Self::Stack(parser), _) => Ok(parser.trace(words)),
        }
    }
}

impl Trace {
    pub(super) fn new(words: &[&str], trees: Vec<Option<Tree>>, states: Matrix) -> Self {
        Self { words: words.iter().map(|&word| word.to_owned()).collect(), trees, states }
    }

    /// Two coordinates of the states, each with its name.
    fn axes(&self) -> [(Vec<f64>, String); 2] {
        let unit =
            |unit: usize| (self.states.rows().map(|row| f64::from(row[unit])).collect(), format!("unit {}", unit + 1));
        match self.states.width() {
            1 => [((1..=self.words.len()).map(|step| step as f64).collect(), "step".to_owned()), unit(0)],
            2 => [unit(0), unit(1)],
            _ => {
                let [first, second] = principal_components(&self.states);
                let name = |number, share: f64| format!("component {number} ({:.0}% of the variance)", 100.0 * share);
                [(first.0, name(1, first.1)), (second.0, name(2, second.1))]
            }
        }
    }

    /// The path, and its points by word. A point is numbered unless it would hide an earlier number.
    fn lines(&self, points: &[(f64, f64)]) -> Vec<Line> {
        let spread = |part: fn(&(f64, f64)) -> f64| {
            points.iter().map(part).fold(f64::MIN, f64::max) - points.iter().map(part).fold(f64::MAX, f64::min)
        };
        let room = (spread(|point| point.0) / 25.0, spread(|point| point.1) / 25.0);
        let kinds: Vocabulary = self.words.iter().collect();
        let has_legend = kinds.len() <= MOST_IN_LEGEND;
        let series = |name: &str| Line { kind: LineKind::Points, ..Line::curve(name, Vec::new()) };
        let mut lines: Vec<_> =
            if has_legend { kinds.names().iter().map(|word| series(word)).collect() } else { vec![series("")] };
        let mut numbered: Vec<(f64, f64)> = Vec::new();
        for (step, (word, &(x, y))) in self.words.iter().zip(points).enumerate() {
            let is_free = numbered.iter().all(|other| (other.0 - x).abs() > room.0 || (other.1 - y).abs() > room.1);
            numbered.extend(is_free.then_some((x, y)));
            let line = &mut lines[kinds.number(word).filter(|_| has_legend).unwrap_or(0)];
            line.points.push((x, y));
            line.labels.push(match (is_free, has_legend) {
                (false, _) => String::new(),
                (true, true) => (step + 1).to_string(),
                (true, false) => format!("{} {word}", step + 1),
            });
        }
        lines.insert(0, Line { kind: LineKind::Trace, ..Line::curve("", points.to_vec()) });
        lines
    }

    /// A table of the trees, and a plot of the states like the thesis's Figure 4.1.
    pub fn report(&self, signature: Signature) -> Report {
        let [(xs, x_name), (ys, y_name)] = self.axes();
        let points: Vec<_> = xs.into_iter().zip(ys).collect();
        let mut table = Table::new("trace", "The tree after each word", ["step", "word", "tree", "x", "y"]);
        for (step, ((word, tree), &(x, y))) in self.words.iter().zip(&self.trees).zip(&points).enumerate() {
            let mut text = Vec::new();
            tree.iter().for_each(|tree| push_subtree(&mut text, tree, tree.root(), Layout::Sequence));
            let tree = if tree.is_some() { String::from_utf8_lossy(&text).into_owned() } else { "(())".to_owned() };
            table.row([(step + 1).into(), word.as_str().into(), tree.into(), Cell::number(x, 3), Cell::number(y, 3)]);
        }
        table.note(format!(
            "x is the hidden state's {x_name}, and y its {y_name}. (()) is an output that cannot be decoded."
        ));
        let panel = Panel::new("", x_name, y_name, Plot::Lines(self.lines(&points)));
        let figure = Figure::new("states", "The hidden state after each word", vec![panel]);
        let figures = vec![figure.with_subtitle("Numbers are steps; crowded points have none.")];
        Report { figures, ..Report::of_table(table, signature) }
    }
}
