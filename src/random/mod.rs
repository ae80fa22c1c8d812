//! Random-tree models, fitted to a treebank.
//!
//! ```
//! use treeshape::random::{Kind, fit};
//! use treeshape::read::{self, ReadOptions, Treebank};
//!
//! let treebank = Treebank::open(["treebanks/english.mrg"], ReadOptions::default())?;
//! let model = fit(&treebank, &[Kind::Split], 1)?.models.remove(0);
//! let (trees, _) = read::collect(&model.sample(5, 1)?)?;
//! assert_eq!(trees.len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod binary;
mod choice;
mod pcfg;
mod slots;
mod split;
mod word_order;
mod yule;

use std::io;
use std::sync::Arc;

use choice::Frequencies;
use serde::{Deserialize, Serialize};

pub(crate) use word_order::{Reordered, WordOrder};

use crate::read::{self, Dialect, Generated, ReadError, Reading, TreeSource};
use crate::saved::{self, SavedError};
use crate::seed::{self, Random};
use crate::text::without_byte_order_mark;
use crate::tree::{Tree, TreeBuilder};

const FILE: saved::Kind = saved::Kind { name: "random-tree-model", version: 1 };

/// The label of phrases, the tag and the word, where a model has none of its own.
const LABEL: &str = "X";
const TAG: &str = "T";
const WORD: &str = "w";

/// The most leaves that a model may give a tree. A tree within the reader's limit cannot have more.
const MOST_LEAVES: u32 = (read::TREE_LIMIT / 2) as u32;

/// A sampler's list, with room for a usual tree. Threads that grow lists for every tree queue at the allocator's lock.
fn roomy<T: Clone>(start: &[T]) -> Vec<T> {
    let mut list = Vec::with_capacity(256);
    list.extend_from_slice(start);
    list
}

/// The models.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// Ishii and Miyao's Yule model: fitted positions, and one distribution of arities
    #[default]
    Yule,
    /// Yule with uniform positions
    YuleUniform,
    /// Yule with arities for each leaf count
    YuleArity,
    /// Yule with uniform positions, and arities for each leaf count
    YuleUniformArity,
    /// The textbook Yule model: a uniformly chosen leaf splits in two
    BinaryYule,
    /// Every binary tree of a length is as likely as any other
    UniformBinary,
    /// The treebank's rules, with their relative frequencies
    Pcfg,
    /// The treebank's rules, all equally likely
    UniformPcfg,
    /// Top-down and unlabelled: children's sizes and arities, given their parent's and its role
    Split,
}

impl Kind {
    /// Its name in flags and tables.
    pub fn name(self) -> String {
        <&str>::from(self).to_owned()
    }

    /// Whether its trees have labels, and so categories.
    pub fn has_labels(self) -> bool {
        matches!(self, Self::Pcfg | Self::UniformPcfg)
    }

    /// Whether its trees grow past the length that was drawn, unless told not to.
    pub fn overshoots(self) -> bool {
        matches!(self, Self::Yule | Self::YuleUniform | Self::YuleArity | Self::YuleUniformArity)
    }
}

/// What draws one tree.
trait Sampler: Send + Sync {
    fn grow(&self, random: &mut Random, builder: &mut TreeBuilder);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Parameters {
    Yule(yule::Yule),
    UniformBinary { lengths: Frequencies<u32> },
    Pcfg(pcfg::Pcfg),
    Split(split::Split),
}

/// A fitted model. All its parameters are counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// Which one it is.
    #[serde(rename = "model")]
    pub kind: Kind,
    /// A record of what it was fitted to, for people.
    pub fitted_on: String,
    /// The mean number of nodes in the trees that it was fitted to.
    pub usual_nodes: u32,
    parameters: Parameters,
}

/// The result of [`fit`].
pub struct Fitted {
    /// The models, in the order asked for.
    pub models: Vec<Model>,
    /// What was read.
    pub reading: Reading,
    /// The dialect of the first tree.
    pub dialect: Arc<Dialect>,
    /// Whether some tree is far deeper than any sentence.
    pub(crate) has_very_deep_tree: bool,
}

/// What one thread counts.
#[derive(Default)]
struct Evidence {
    lengths: choice::Counter<u32>,
    yule: yule::Evidence,
    pcfg: pcfg::Evidence,
    split: split::Evidence,
    first: Option<(u64, Arc<Dialect>)>,
    has_very_deep_tree: bool,
}

fn is_very_deep(tree: &Tree) -> bool {
    const DEEPEST_SENTENCE: usize = 500;
    if tree.phrase_count() <= DEEPEST_SENTENCE {
        return false;
    }
    let mut depths = vec![0; tree.node_bound()];
    for phrase in tree.phrases() {
        depths[phrase.index()] = tree.parent(phrase).map_or(1, |parent| depths[parent.index()] + 1);
    }
    depths.into_iter().any(|depth| depth > DEEPEST_SENTENCE)
}

/// Fits some models in one pass. Undoing a tree for the Yule models takes random choices, hence the seed.
pub fn fit(source: &dyn TreeSource, kinds: &[Kind], seed: u64) -> Result<Fitted, ReadError> {
    let wanted = |test: fn(Kind) -> bool| kinds.iter().copied().any(test);
    let (yule, pcfg, split) = (wanted(Kind::overshoots), wanted(Kind::has_labels), wanted(|kind| kind == Kind::Split));
    let (parts, reading) = read::fold(source, Evidence::default, |evidence, tree, origin| {
        *evidence.lengths.entry(tree.leaf_count() as u32).or_default() += 1;
        evidence.has_very_deep_tree |= is_very_deep(tree);
        if yule {
            // Fitting and sampling must not share their streams.
            evidence.yule.add(tree, &mut seed::stream(!seed, origin.number));
        }
        if pcfg {
            evidence.pcfg.add(tree);
        }
        if split {
            evidence.split.add(tree);
        }
        if evidence.first.as_ref().is_none_or(|(first, _)| origin.number < *first) {
            evidence.first = Some((origin.number, origin.file.dialect.clone()));
        }
    })?;
    let lengths: Frequencies<u32> =
        parts.iter().flat_map(|part| &part.lengths).map(|(&length, &count)| (length, count)).collect();
    let parameters = |kind| match kind {
        Kind::UniformBinary => Parameters::UniformBinary { lengths: lengths.clone() },
        Kind::Pcfg | Kind::UniformPcfg => {
            let (evidence, least_leaves) =
                (parts.iter().map(|part| &part.pcfg), source.cleaning().min_leaves.unwrap_or(0));
            Parameters::Pcfg(pcfg::Pcfg::new(evidence, &lengths, least_leaves as u64, kind == Kind::UniformPcfg))
        }
        Kind::Split => Parameters::Split(split::Split::new(parts.iter().map(|part| &part.split))),
        _ => Parameters::Yule(yule::Yule::new(parts.iter().map(|part| &part.yule), lengths.clone(), kind)),
    };
    let tally = reading.tally;
    let (fitted_on, usual_nodes) = (tally.describe_kept(), (tally.leaves + tally.phrases).div_ceil(tally.trees) as u32);
    let models = kinds
        .iter()
        .map(|&kind| Model { kind, fitted_on: fitted_on.clone(), usual_nodes, parameters: parameters(kind) })
        .collect();
    let has_very_deep_tree = parts.iter().any(|part| part.has_very_deep_tree);
    let first = parts.into_iter().filter_map(|part| part.first).min_by_key(|(number, _)| *number);
    Ok(Fitted {
        models,
        reading,
        has_very_deep_tree,
        dialect: first.map_or_else(Dialect::penn, |(_, dialect)| dialect),
    })
}

impl Model {
    /// Makes a Yule model stop at exactly the length that was drawn. The other models always do.
    pub fn set_exact_length(&mut self) {
        if let Parameters::Yule(yule) = &mut self.parameters {
            yule.exact_length = true;
        }
    }

    /// A source of `count` trees. Each depends on the seed and its own number alone.
    /// The error is for a model whose counts make no sense.
    pub fn sample(
        &self,
        count: u64,
        seed: u64,
    ) -> Result<Generated<impl Fn(u64, &mut TreeBuilder) + Sync + use<>>, SavedError> {
        let sampler = self.sampler()?;
        let grow = move |number, builder: &mut TreeBuilder| sampler.grow(&mut seed::stream(seed, number), builder);
        Ok(Generated::new(&self.kind.name(), count, self.usual_nodes as usize / 2, grow))
    }

    fn sampler(&self) -> Result<Box<dyn Sampler>, SavedError> {
        let sampler: Option<Box<dyn Sampler>> = match &self.parameters {
            Parameters::Yule(yule) => yule.sampler().map(|sampler| Box::new(sampler) as _),
            Parameters::UniformBinary { lengths } => {
                binary::UniformBinary::new(lengths).map(|sampler| Box::new(sampler) as _)
            }
            Parameters::Pcfg(pcfg) => pcfg.sampler().map(|sampler| Box::new(sampler) as _),
            Parameters::Split(split) => split.sampler().map(|sampler| Box::new(sampler) as _),
        };
        sampler.ok_or_else(|| SavedError::damaged("its counts do not describe finite trees"))
    }

    /// Writes it as indented JSON.
    pub fn save(&self, out: impl io::Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        FILE.write_json(self, serde_json::ser::PrettyFormatter::new(), &mut out)?;
        io::Write::write_all(&mut out, b"\n").and_then(|()| io::Write::flush(&mut out))
    }

    /// Reads what [`Model::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Self, SavedError> {
        let model: Self = FILE.read_json(without_byte_order_mark(bytes))?;
        model.sampler()?;
        Ok(model)
    }
}
