//! A learned controller over a stack of composed codes.
//!
//! The stack supplies the recursion, and the tree is read from the controller's actions, not decoded from a code.
//! For real text, a word encoder first gives each word a vector that knows its sentence.
//!
//! ```
//! use treeshape::grammar::Grammar;
//! use treeshape::parser::{TrainError, stack};
//!
//! let (trees, _) = treeshape::read::collect(&Grammar::built_in("anbn").unwrap().list(0..=6)?)?;
//! let settings = stack::Settings { epochs: Some(300), ..stack::Settings::GRAMMAR };
//! let parser = stack::train(&trees, &[], &settings, &mut treeshape::seed::stream(1, 0), |_| Ok::<_, TrainError>(()))?;
//! let deeper = [vec!["a"; 50], vec!["b"; 50]].concat();
//! assert_eq!(parser.parse(&[deeper])[0].as_ref().unwrap().phrase_count(), 50);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod encoder;
mod examples;
mod lexicon;
mod machine;
mod network;
mod noise;
mod parse;
mod scene;
mod settings;
mod train;

pub(crate) use examples::MOST_NODES;
use serde::{Deserialize, Serialize};
pub use settings::{Settings, Sizes};
pub(crate) use train::split_off_dev;
pub use train::{Event, train};

use self::actions::Action;
use self::lexicon::{Lexicon, UNKNOWN};
use self::network::Network;
use self::noise::Noise;
use self::parse::Parsing;
use super::trace::{Trace, largest_subtrees, subtree};
use crate::Tree;
use crate::net::{Matrix, Vocabulary, Weights, file};
use crate::saved::{Kind, SavedError};

pub(super) const KIND: Kind = Kind { name: "stack-parser", version: 1 };

/// All of a model but its weights.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Description {
    sizes: Sizes,
    lexicon: Lexicon,
    labels: Vocabulary,
    actions: Vec<Action>,
    /// Empty if every word is its own tag.
    tags: Vocabulary,
    /// The longest chain of phrases with one child that training saw, and that parsing may build.
    most_unaries: usize,
}

impl Description {
    /// What would make parsing fail or go on without end, as a file's description might.
    fn fault(&self) -> Option<String> {
        let is_sound = self.actions.starts_with(&Action::ALWAYS_KNOWN)
            && self.actions.iter().filter_map(|action| action.label).all(|label| label < self.labels.len())
            && self.most_unaries <= MOST_NODES;
        self.sizes.fault().or((!is_sound).then(|| "its actions cannot build a tree".to_owned()))
    }
}

/// A trained stack parser.
#[derive(Clone, Debug)]
pub struct StackParser {
    description: Description,
    network: Network,
    weights: Weights,
}

impl StackParser {
    fn parsing(&self) -> Parsing<'_> {
        Parsing { model: &self.description, network: &self.network, weights: &self.weights }
    }

    /// The tree of each sentence, with predicted tags; `None` only for a sentence with no word.
    ///
    /// Many sentences at once are quicker, and give the same trees as each alone.
    pub fn parse(&self, sentences: &[Vec<&str>]) -> Vec<Option<Tree>> {
        self.parsing().trees(sentences)
    }

    /// Whether a word means nothing to it. With a word encoder, every word means something.
    pub(crate) fn is_unknown(&self, word: &str) -> bool {
        self.description.sizes.lstm.is_none() && self.description.lexicon.form(word) == UNKNOWN
    }

    /// The words and labels of its grammar; none if it has a word encoder.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = &str> {
        let Description { sizes, lexicon, labels, .. } = &self.description;
        let names = lexicon.forms.names().iter().chain(labels.names()).map(String::as_str);
        names.filter(|name| sizes.lstm.is_none() && !name.is_empty() && !actions::is_hidden(name))
    }

    /// The words that it has a vector for. With a word encoder they are in lower case.
    pub(super) fn vocabulary(&self) -> impl Iterator<Item = &str> {
        self.description.lexicon.forms.names().iter().map(String::as_str)
    }

    /// Its layers, in words.
    pub fn name(&self) -> String {
        let Sizes { code, controller, lstm } = self.description.sizes;
        let encoder = lstm.map(|units| format!(", BiLSTM {units}")).unwrap_or_default();
        format!("stack parser with codes {code}, controller {controller}{encoder}")
    }

    pub(super) fn trace(&self, words: &[&str]) -> Trace {
        let (mut trees, mut states) = (Vec::new(), Matrix::zeros(0, self.description.sizes.code));
        self.parsing().run(&[words], |tree, codes| {
            trees = largest_subtrees(&tree).into_iter().map(|node| Some(subtree(&tree, node))).collect();
            codes.for_each(|code| states.push(code));
        });
        Trace::new(words, trees, states)
    }

    /// The model's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(KIND, &self.description, [&self.weights])
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, SavedError> {
        let (description, mut builder): (Description, _) = file::read(KIND, bytes)?;
        if let Some(fault) = description.fault() {
            return Err(SavedError::Damaged(fault));
        }
        let network = Network::new(&mut builder, &description);
        Ok(Self { description, network, weights: builder.finish()? })
    }
}
