//! Translation by a simple recurrent network (SRN), after Sumii and Oka.
//!
//! The net echoes each word of the source sentence. Then its input falls silent, and it says the translation and an
//! end mark from memory.
//!
//! ```
//! use treeshape::translate::{Model, Translator, parse_pairs};
//!
//! let pairs = parse_pairs("pairs.tsv", "red wine\tvin rouge\nwhite wine\tvin blanc\n")?;
//! let translator = Translator::train(&pairs, Model::Improved, 500, 1, |_| ())?;
//! assert_eq!(translator.translate(&["white", "wine"])?.words, ["vin", "blanc"]);
//! # Ok::<(), treeshape::translate::TranslateError>(())
//! ```

mod experiments;
mod network;
mod pairs;
mod translator;

pub(crate) use experiments::{EXPERIMENTS, Outcome};
pub use network::Model;
pub(crate) use pairs::{MOST_WORDS, parse_sentences};
pub use pairs::{Pair, parse_pairs};
pub(crate) use translator::default_steps;
pub use translator::{Translation, Translator};

use crate::Located;

/// Why a translator cannot be trained or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TranslateError {
    /// A line is at fault.
    #[error(transparent)]
    Malformed(#[from] Box<Located>),
    /// There is nothing to learn from or to translate.
    #[error("{0} holds no sentences")]
    Empty(String),
    /// The net has no unit for a word.
    #[error("the translator has not learned the word `{0}`")]
    UnknownWord(String),
    /// The net would be too large to train.
    #[error("the pairs have {found} different words, and the {model} model takes at most {most}")]
    TooManyWords {
        /// The size of the joint vocabulary.
        found: usize,
        /// The model.
        model: Model,
        /// Its limit.
        most: usize,
    },
    /// The weights grew without bound.
    #[error("training diverged; try shorter sentences or another seed")]
    Diverged,
}
