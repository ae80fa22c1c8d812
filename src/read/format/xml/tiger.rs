//! TIGER-XML: each `<s>` lists its words as `<t>`, and then its phrases as `<nt>`, with an `<edge>` to each child.

use foldhash::{HashMap, HashMapExt};

use super::cut::Vocabulary;
use super::element::{Element, Tag, Tags};
use crate::read::format::outline::{Outline, Phrase, WRAPPER, Word};
use crate::read::format::pieces::{Built, Parse, Problem};
use crate::read::format::{Context, Format, Opened, Room, Text};
use crate::read::{InputFile, ReadError, ReadOptions, Tally};
use crate::tree::{Span, TreeBuilder};

const VOCABULARY: Vocabulary = Vocabulary { sentence: "s", parts: &["graph", "terminals", "t", "nonterminals", "nt"] };

#[derive(Clone)]
pub struct Tiger;

impl Format for Tiger {
    /// A header that lists all tags, or SALSA's frames, can be so long that no sentence is in sight.
    fn recognises(&self, head: &[u8], _options: &ReadOptions) -> bool {
        let has = |text| super::is_xml_with(head, text);
        has("<terminals") || (has("<corpus") && (has("<feature ") || has("<frames")))
    }

    fn open(&self, input: &InputFile, text: Text, options: &ReadOptions) -> Result<Opened, ReadError> {
        super::open(input, text, options, VOCABULARY, Tiger)
    }
}

#[derive(Clone, Copy)]
enum Node {
    Word(usize),
    Phrase(u32),
}

struct Edge {
    parent: u32,
    child_id: Span,
    label: Span,
    at: usize,
}

/// What ties the nodes of a sentence together.
struct Graph {
    /// Each node's id, and where the record has the node.
    nodes: Vec<(Span, Node, usize)>,
    edges: Vec<Edge>,
    /// The `<nt>` that is open.
    phrase: Option<u32>,
}

impl Parse for Tiger {
    fn parse(&self, record: &str, context: Context, room: &mut Room, tally: &mut Tally) -> Result<Built, Problem> {
        let Room { builder, outline, .. } = room;
        outline.start(record, context, builder);
        let mut graph = Graph { nodes: Vec::with_capacity(64), edges: Vec::with_capacity(64), phrase: None };
        let (mut tags, mut phrase_depth) = (Tags::new(record), 0);
        while let Some(tag) = tags.next()? {
            match tag {
                Tag::Open(element) => {
                    graph.add(&element, outline, builder)?;
                    if element.name() == "nt" {
                        phrase_depth = tags.depth;
                    }
                }
                Tag::Close if tags.depth < phrase_depth => graph.phrase = None,
                Tag::Close => {}
            }
        }
        graph.tie(outline, builder)?;
        outline.build_with_gaps(context, builder, tally)
    }
}

impl Graph {
    fn add(&mut self, element: &Element, outline: &mut Outline, builder: &mut TreeBuilder) -> Result<(), Problem> {
        let at = element.at;
        match element.name() {
            "t" => {
                let [id, word, pos, form, postag] =
                    element.attributes(["id", "word", "pos", "form", "postag"], builder)?;
                self.nodes.push((element.require("id", id)?, Node::Word(outline.words.len()), at));
                let (form, tag) = (element.require("word", word.or(form))?, pos.or(postag).unwrap_or_default());
                outline.words.push(Word { tag, form, place: outline.words.len() as u32, at, ..Word::default() });
            }
            "edge" => {
                let [child_id, label] = element.attributes(["idref", "label"], builder)?;
                let Some(parent) = self.phrase else {
                    let problem = element.problem("this edge does not start at a phrase");
                    return Err(problem.with_help("dependencies between words are read from CoNLL-U and CoNLL-X"));
                };
                let child_id = element.require("idref", child_id)?;
                self.edges.push(Edge { parent, child_id, label: label.unwrap_or_default(), at });
            }
            "nt" => {
                let [id, cat] = element.attributes(["id", "cat"], builder)?;
                let phrase = outline.add_phrase(Phrase { label: cat.unwrap_or_default(), at, ..Phrase::default() });
                self.nodes.push((element.require("id", id)?, Node::Phrase(phrase), at));
                self.phrase = (!element.is_empty).then_some(phrase);
            }
            "s" => {
                let [id] = element.attributes(["id"], builder)?;
                builder.set_id_span(id.unwrap_or_default());
            }
            "graph" if !self.nodes.is_empty() => return Err(element.problem("this sentence has a second graph")),
            _ => {}
        }
        Ok(())
    }

    /// Gives each node the parent whose edge names it.
    fn tie(&self, outline: &mut Outline, builder: &TreeBuilder) -> Result<(), Problem> {
        let mut nodes_by_id = HashMap::with_capacity(self.nodes.len());
        for &(id, node, at) in &self.nodes {
            if nodes_by_id.insert(builder.text(id), node).is_some() {
                return Err(Problem::new(at, format!("two nodes have the id {}", builder.text(id))));
            }
        }
        for edge in &self.edges {
            let id = builder.text(edge.child_id);
            let (parent, label) = match nodes_by_id.get(id) {
                Some(&Node::Word(word)) => {
                    let word = &mut outline.words[word];
                    (&mut word.parent, &mut word.edge)
                }
                Some(&Node::Phrase(phrase)) => {
                    let phrase = &mut outline.phrases[phrase as usize];
                    (&mut phrase.parent, &mut phrase.edge)
                }
                None => return Err(Problem::new(edge.at, format!("the child {id} is not in this sentence"))),
            };
            if *parent != WRAPPER {
                let problem = Problem::new(edge.at, format!("{id} has two parents"));
                return Err(problem.with_help("only one may be an <edge>; the other is written <secedge>"));
            }
            (*parent, *label) = (edge.parent, edge.label);
        }
        Ok(())
    }
}
