//! `draw`: some trees of a treebank as pictures.
//!
//! ```
//! use treeshape::api::{Input, draw};
//!
//! let tree: treeshape::Tree = "(S (N owls) (V hunt))".parse()?;
//! let drawn = draw::Request::default().run(&Input::trees("mine", [tree]))?;
//! assert_eq!(drawn.text(), "    S\n ┌──┴──┐\n N     V\nowls  hunt\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod marks;
mod pick;

use serde::Deserialize;

pub use pick::Numbers;
use pick::{Parse, Picked, Picker};

use super::eval::PairRequest;
use super::{Error, Input, Notes, ReadRequest, Result};
use crate::measure::{Measure, Unit};
use crate::report::draw::{self, Drawing, MOST_NODES};
use crate::tree::Tree;

/// Which trees to draw, and what to show in them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The trees with these numbers, counted from 1 through all the input. The first 20 if none is picked.
    pub number: Vec<Numbers>,
    /// The trees with these ids.
    pub id: Vec<String>,
    /// A measure whose values are written in the tree.
    pub measure: Option<String>,
    /// Marks the most center-embedded path.
    pub mark_embedding: bool,
    /// Draws a dependency tree as the phrases whose shape is measured, instead of as arcs.
    pub phrases: bool,
    /// How a parse is paired with gold, in [`Request::run_against`].
    #[serde(flatten)]
    pub pair: PairRequest,
    /// How the trees are read.
    #[serde(flatten)]
    pub read: ReadRequest,
}

impl Request {
    /// Draws the picked trees of an input.
    pub fn run(&self, input: &Input) -> Result<Drawn> {
        self.run_against(input, None)
    }

    /// The same. If there are parses, each is drawn below its gold tree, with the brackets marked that differ.
    pub fn run_against(&self, gold: &Input, parses: Option<&Input>) -> Result<Drawn> {
        if self.mark_embedding && parses.is_some() {
            return Err(Error::usage("--mark-embedding cannot be used with --against"));
        }
        let measure = self.measure.as_deref().map(Measure::named).transpose().map_err(Error::usage)?;
        let (picker, mut notes) = (Picker { numbers: &self.number, ids: &self.id }, Notes::default());
        let picked = match parses {
            Some(parses) => picker.pairs(
                &self.pair.open(Default::default(), &self.read, gold, std::slice::from_ref(parses))?,
                &mut notes,
            )?,
            None => picker.trees(&self.read.open(gold)?, &mut notes)?,
        };
        let mut drawings = Vec::new();
        for one in &picked {
            let mut own = self.drawings(one, parses.map_or("", Input::name), measure)?;
            if picked.len() > 1 {
                let name = if one.tree.id().is_empty() { &one.place } else { one.tree.id() };
                let caption = format!("{}. {name} {}", one.number, own[0].caption);
                own[0].set_caption(caption.trim_end());
            }
            drawings.extend(own);
        }
        Ok(Drawn { drawings, notes })
    }

    /// The drawing of a tree, and then those of the parser's.
    fn drawings(&self, picked: &Picked, parser: &str, measure: Option<&Measure>) -> Result<Vec<Drawing>> {
        let tree = &picked.tree;
        let trees = std::iter::once(tree).chain(picked.parse.trees());
        if trees.clone().any(|tree| tree.leaf_count() + tree.phrase_count() > MOST_NODES) {
            return Err(Error::failed(format!(
                "the tree at {} has more than the limit of {MOST_NODES} nodes for a drawing; \
                 `search --format trees` cuts out parts",
                picked.place
            )));
        }
        let needs_phrases = self.phrases || measure.is_some_and(|measure| measure.unit == Unit::Phrase);
        let draw = if needs_phrases { Drawing::of_phrases } else { Drawing::of };
        let mut drawings = match &picked.parse {
            Parse::Unasked if self.mark_embedding => vec![draw(tree).with_embedded_path(tree)],
            Parse::Unasked => vec![draw(tree)],
            Parse::Failed => Drawing::pair(draw, tree, None, parser, false),
            Parse::SameTokens(parse) => Drawing::pair(draw, tree, Some(parse), parser, shares_a_label(tree, parse)),
            Parse::OtherTokens(parses) => {
                let mut drawings = vec![draw(tree).with_caption("gold")];
                let caption = format!("{parser}: other tokens or sentence breaks, so nothing is marked");
                drawings.extend(parses.iter().map(|parse| draw(parse).with_caption(&caption)));
                if parses.is_empty() {
                    drawings.push(Drawing::default().with_caption(&format!("{parser}: part of the parse before")));
                }
                drawings
            }
        };
        if let Some(measure) = measure {
            for (drawing, tree) in drawings.iter_mut().zip(trees) {
                drawing.add_values(tree, &picked.dialect, measure);
            }
        }
        Ok(drawings)
    }
}

/// Without a label in common, the parse has dummy labels, and only its spans can be wrong.
fn shares_a_label(gold: &Tree, parse: &Tree) -> bool {
    let is_golds = |label: &str| !label.is_empty() && gold.phrases().any(|phrase| gold.base_label(phrase) == label);
    parse.phrases().any(|phrase| is_golds(parse.base_label(phrase)))
}

/// Drawings, one below the other.
#[derive(Clone, Debug)]
pub struct Drawn {
    drawings: Vec<Drawing>,
    notes: Notes,
}

impl Drawn {
    /// What users should know beside the pictures.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// In box-drawing characters.
    pub fn text(&self) -> String {
        draw::to_text(&self.drawings)
    }

    /// As one SVG picture.
    pub fn svg(&self) -> String {
        draw::to_svg(&self.drawings)
    }

    /// As environments for LaTeX.
    pub fn latex(&self) -> String {
        draw::to_latex(&self.drawings)
    }

    /// As one PNG picture.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Result<crate::report::Png> {
        crate::report::to_png(&self.svg()).map_err(Error::failed)
    }
}
