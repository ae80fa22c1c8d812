//! `parser parse`.

use std::io::Write;

use serde::Deserialize;

use crate::api::{Error, Input, Notes, ReadRequest, Result};
use crate::parser::stream::{Style, Summary, UnknownWord};
use crate::parser::{Content, Model, Sentences};
use crate::text::{counted, grouped};
use crate::write::Layout;

/// The most characters of an unknown word that are shown.
const SHOWN_OF_WORD: usize = 60;

/// `parser parse`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ParseRequest {
    /// What the files hold; by default that is told from their start.
    pub input: Option<Content>,
    /// How to write the trees.
    #[serde(skip)]
    pub to: Layout,
    /// Writes an SRN's tree even if it has other words than the sentence.
    pub keep_wrong_words: bool,
    /// How the files are read.
    #[serde(flatten)]
    pub read: ReadRequest,
}

impl ParseRequest {
    /// Writes a tree, or `(())`, for each sentence of the input.
    pub fn run(
        &self,
        model: &Model,
        input: &Input,
        out: &mut (dyn Write + Send),
        progress: impl Fn(String) + Sync,
    ) -> Result<Notes> {
        let mut options = self.read.options()?;
        if options.symbols.is_empty() {
            options.symbols = model.symbols();
        }
        let is_cleaned = !options.cleaning.flags().is_empty();
        let sentences = Sentences::of(&input.treebank(options)?, self.input)?;
        if sentences.content == Content::Words && is_cleaned {
            return Err(Error::usage("cleaning flags apply to trees, but the input is lines of words"));
        }
        let style = Style { layout: self.to, keep_wrong_words: self.keep_wrong_words };
        let summary =
            model.parse_all(&sentences, style, out, |done| progress(format!("{} sentences", grouped(done))))?;
        if summary.sentences == summary.wordless {
            return Err(Error::failed(format!("{} holds no sentence to parse", input.name())));
        }
        Ok(self.notes(&summary, model, sentences.content))
    }

    fn notes(&self, summary: &Summary, model: &Model, content: Content) -> Notes {
        let mut notes = Notes::default();
        let from = if content == Content::Words { "lines of words" } else { "the words of trees" };
        notes.say(format!("parsed {} from {from}", counted(summary.sentences, "sentence", "sentences")));
        let (failed, kept) = ("are written as (())", "got a tree all the same");
        let wrong_words_fate = if self.keep_wrong_words { kept } else { failed };
        let unknown_words_fate = if matches!(model, Model::Stack(_)) { kept } else { failed };
        for (count, what, fate) in [
            (summary.wordless, "have no words, or are malformed or left out", failed),
            (summary.undecodable, "could not be decoded", failed),
            (summary.other_words, "decode to a tree with other words", wrong_words_fate),
            (summary.with_unknown_words, "have unknown words", unknown_words_fate),
        ] {
            if count > 0 {
                notes.say(format!("{} of them {what}, and {fate}", grouped(count)));
            }
        }
        for UnknownWord { word, file, line } in &summary.unknown_words {
            let word: String = word.chars().take(SHOWN_OF_WORD).collect();
            notes.warn(format!(
                "{file}:{line}: unknown word `{}`; the model was not trained on it",
                word.escape_debug()
            ));
        }
        notes
    }
}
