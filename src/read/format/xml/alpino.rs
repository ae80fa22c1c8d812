//! Alpino XML, also that of Lassy: nested `<node>`s, in which a word's `begin` is its place.

use super::cut::Vocabulary;
use super::element::{Element, Tag, Tags};
use crate::read::format::lines::number;
use crate::read::format::outline::{Outline, Phrase, WRAPPER, Word};
use crate::read::format::pieces::{Built, Parse, Problem};
use crate::read::format::{Context, Format, Opened, Room, Text};
use crate::read::{InputFile, ReadError, ReadOptions, Tally};
use crate::tree::TreeBuilder;

const VOCABULARY: Vocabulary = Vocabulary { sentence: "alpino_ds", parts: &["node"] };

#[derive(Clone)]
pub struct Alpino;

impl Format for Alpino {
    fn recognises(&self, head: &[u8], _options: &ReadOptions) -> bool {
        super::is_xml_with(head, "<alpino_ds")
    }

    fn open(&self, input: &InputFile, text: Text, options: &ReadOptions) -> Result<Opened, ReadError> {
        super::open(input, text, options, VOCABULARY, Alpino)
    }
}

impl Parse for Alpino {
    fn parse(&self, record: &str, context: Context, room: &mut Room, tally: &mut Tally) -> Result<Built, Problem> {
        let Room { builder, outline, .. } = room;
        outline.start(record, context, builder);
        // For each open element, the phrase to which the nodes in it belong.
        let (mut tags, mut parents) = (Tags::new(record), Vec::with_capacity(16));
        while let Some(tag) = tags.next()? {
            let Tag::Open(element) = tag else {
                parents.pop();
                continue;
            };
            let mut parent = parents.last().copied().unwrap_or(WRAPPER);
            match element.name() {
                "node" => parent = add_node(&element, parent, outline, builder)?,
                "alpino_ds" | "sentence" => {
                    let [id, sentence_id] = element.attributes(["id", "sentid"], builder)?;
                    if let Some(id) = id.or(sentence_id) {
                        builder.set_id_span(id);
                    }
                }
                _ => {}
            }
            if !element.is_empty {
                parents.push(parent);
            }
        }
        outline.build_with_gaps(context, builder, tally)
    }
}

/// Adds a word or a phrase, and returns the parent of the nodes inside it.
fn add_node(node: &Element, parent: u32, outline: &mut Outline, builder: &mut TreeBuilder) -> Result<u32, Problem> {
    let [begin, rel, word, pt, pos, cat, index] =
        node.attributes(["begin", "rel", "word", "pt", "pos", "cat", "index"], builder)?;
    let (edge, at) = (rel.unwrap_or_default(), node.at);
    if word.is_some() {
        let place = number(builder.text(node.require("begin", begin)?).as_bytes());
        let place = place.ok_or_else(|| node.problem("the `begin` of this word is not a number"))?;
        let (form, tag) = (node.require("word", word)?, pt.or(pos).unwrap_or_default());
        outline.words.push(Word { tag, form, edge, parent, place, at });
        return Ok(parent);
    }
    // A node with only an index repeats another, and has no words of its own.
    if cat.is_none() && (index.is_some() || (node.is_empty && pt.or(pos).is_none())) {
        return Ok(parent);
    }
    let label = builder.store_in_capitals(node.require(if node.is_empty { "word" } else { "cat" }, cat)?);
    Ok(outline.add_phrase(Phrase { label, edge, parent, at }))
}
