//! A small sample of real sentences for each category, the same on any number of threads.

use std::ops::RangeInclusive;
use std::path::Path;

use super::Item;
use crate::api::figures::in_text;
use crate::measure::Measure;
use crate::read::Origin;
use crate::report::plot::MANY_ROWS;
use crate::report::view::{Sentence, ShownSentence};
use crate::seed;
use crate::stats::{Additive, Scale};
use crate::text::printable;
use crate::tree::{NodeId, Step, Tree};

/// The size of the sample, and how much of it the page draws on when there are very many groups.
const SAMPLE: usize = 48;
const SMALL_SAMPLE: usize = 6;

/// The lengths that make good examples. Other sentences are taken only where there are none of these.
const GOOD_LEAVES: RangeInclusive<usize> = 5..=18;
const MOST_LEAVES: usize = 60;
const MOST_PHRASES: usize = 150;

/// The members of a category that rank first in a fixed shuffle.
#[derive(Default)]
pub struct Pool(Vec<Specimen>);

struct Specimen {
    rank: Rank,
    sentence: Sentence,
    values: Vec<Option<f64>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_poor: bool,
    lot: u64,
}

/// A tree's file and line, without the folders, which are its author's own business.
pub fn place(origin: Origin) -> String {
    let name = Path::new(&origin.file.name)
        .file_name()
        .map_or(origin.file.name.as_str().into(), |name| name.to_string_lossy());
    format!("{}:{}", printable(&name), origin.line)
}

/// A phrase in labelled brackets, as in `[NP the owl]`, or a word.
fn bracketed(tree: &Tree, top: NodeId) -> String {
    let mut text = String::new();
    for step in tree.walk(top) {
        match step {
            Step::Open(phrase) => text.extend([" [", tree.base_label(phrase)]),
            Step::Leaf(leaf) => text.extend([" ", tree.word(leaf)]),
            Step::Close(_) => text.push(']'),
        }
    }
    text.trim_start().to_owned()
}

fn sentence(&Item { tree, origin, node, .. }: &Item) -> Sentence {
    let (start, words) = (tree.place(node), tree.words().collect::<Vec<_>>());
    let end = start + tree.span(node).len();
    let before: String = words[..start].iter().flat_map(|word| [word, " "]).collect();
    let after: String = words[end..].iter().flat_map(|word| [" ", word]).collect();
    let [before, phrase, after] = [before, bracketed(tree, node), after].map(|text| printable(&text));
    Sentence { before, phrase, after, place: place(origin) }
}

impl Pool {
    pub fn offer(&mut self, item: &Item) {
        let tree = item.tree;
        let lot = seed::hash(item.origin.number, item.node.index() as u64);
        let rank = Rank { is_poor: !GOOD_LEAVES.contains(&tree.leaf_count()), lot };
        if self.0.get(SAMPLE - 1).is_some_and(|last| last.rank <= rank) {
            return;
        }
        // Brackets cannot show a gap.
        let is_broken = tree.has_gaps() && !tree.is_leaf(item.node);
        if is_broken || tree.leaf_count() > MOST_LEAVES || tree.phrase_count() > MOST_PHRASES {
            return;
        }
        let at = self.0.partition_point(|known| known.rank < rank);
        self.0.insert(at, Specimen { rank, sentence: sentence(item), values: item.values.to_vec() });
        self.0.truncate(SAMPLE);
    }

    /// The sample's sentences with the lowest, the middle and the highest value in a column, where those differ.
    pub fn shown(&self, group: usize, groups: usize, column: usize, measure: &Measure) -> Vec<ShownSentence> {
        let size = if groups > MANY_ROWS { SMALL_SAMPLE } else { SAMPLE };
        let sample = self.0.iter().take(size);
        let mut valued: Vec<(f64, &Specimen)> = sample.filter_map(|one| Some((one.values[column]?, one))).collect();
        if valued.iter().any(|(_, one)| !one.rank.is_poor) {
            valued.retain(|(_, one)| !one.rank.is_poor);
        }
        valued.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        let mut chosen: Vec<_> =
            [valued.first(), valued.get(valued.len() / 2), valued.last()].into_iter().flatten().collect();
        chosen.dedup_by_key(|(value, _)| *value);
        let decimals = if measure.scale == Scale::Whole { 0 } else { 2 };
        let shown = |&(value, one): &(f64, &Specimen)| ShownSentence {
            group,
            value: in_text(value, decimals),
            sentence: one.sentence.clone(),
        };
        chosen.into_iter().map(shown).collect()
    }
}

impl Additive for Pool {
    fn absorb(&mut self, other: Self) {
        self.0.extend(other.0);
        self.0.sort_by_key(|specimen| specimen.rank);
        self.0.truncate(SAMPLE);
    }
}
