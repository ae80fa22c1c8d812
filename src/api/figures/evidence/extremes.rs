//! The trees with the lowest and highest value of each main measure, as examples.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Item;
use super::sentences::place;
use crate::api::figures::{in_text, listed};
use crate::measure::Measure;
use crate::report::Example;
use crate::report::draw::{Drawing, to_svg};
use crate::stats::{Additive, Scale};
use crate::tree::Tree;

/// Shorter trees are extreme by default, and longer ones fit no page.
const LEAVES: RangeInclusive<usize> = 5..=25;
const MOST_PHRASES: usize = 100;
/// How many of the first measures have examples.
const MEASURES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    Lowest,
    Highest,
}

#[derive(Clone)]
struct Extreme {
    measure: &'static Measure,
    value: f64,
    /// The tree's number in its treebank. Of equal trees the first is kept.
    number: u64,
    tree: Tree,
    place: String,
}

impl Extreme {
    fn gives_way_to(&self, end: End, value: f64, number: u64) -> bool {
        if value == self.value { number < self.number } else { (value > self.value) == (end == End::Highest) }
    }
}

/// By the measure's place among the measures, and the end of its scale.
#[derive(Clone, Default)]
pub struct Extremes(BTreeMap<(usize, End), Extreme>);

impl Extremes {
    fn wants(&self, key: (usize, End), value: f64, number: u64) -> bool {
        self.0.get(&key).is_none_or(|best| best.gives_way_to(key.1, value, number))
    }

    pub fn offer(&mut self, &Item { tree, origin, values, .. }: &Item, measures: &[&'static Measure]) {
        if !LEAVES.contains(&tree.leaf_count()) || tree.phrase_count() > MOST_PHRASES {
            return;
        }
        for (column, (&measure, &value)) in measures.iter().zip(values).enumerate().take(MEASURES) {
            let Some(value) = value else { continue };
            for key in [(column, End::Lowest), (column, End::Highest)] {
                if self.wants(key, value, origin.number) {
                    let (number, tree, place) = (origin.number, tree.clone(), place(origin));
                    self.0.insert(key, Extreme { measure, value, number, tree, place });
                }
            }
        }
    }

    /// Each tree once, under all that it is an example of.
    pub fn drawn(&self) -> Vec<Example> {
        let mut trees: Vec<(&Extreme, Vec<String>, bool)> = Vec::new();
        for (&(_, end), extreme) in &self.0 {
            let Extreme { measure, value, number, .. } = *extreme;
            let value = in_text(value, if measure.scale == Scale::Whole { 0 } else { 2 });
            let claim =
                format!("{} {} ({value})", if end == End::Lowest { "lowest" } else { "highest" }, measure.title);
            let shows_path = end == End::Highest && measure.name.ends_with("embedding");
            match trees.iter_mut().find(|(known, ..)| known.number == number) {
                Some((_, claims, has_path)) => {
                    claims.push(claim);
                    *has_path |= shows_path;
                }
                None => trees.push((extreme, vec![claim], shows_path)),
            }
        }
        let example = |(Extreme { tree, place, .. }, claims, has_path): (&Extreme, Vec<String>, bool)| {
            let (claims, shortest, longest) = (listed(&claims), LEAVES.start(), LEAVES.end());
            let drawing = Drawing::of_phrases(tree);
            let drawing = if has_path { drawing.with_embedded_path(tree) } else { drawing };
            let caption = format!("The {claims} among trees of {shortest} to {longest} leaves, at {place}.");
            Example { caption, svg: to_svg(&[drawing]) }
        };
        trees.into_iter().map(example).collect()
    }
}

impl Additive for Extremes {
    fn absorb(&mut self, other: Self) {
        for (key, rival) in other.0 {
            if self.wants(key, rival.value, rival.number) {
                self.0.insert(key, rival);
            }
        }
    }
}
