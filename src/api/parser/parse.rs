//! `parser parse`.

use std::io::Write;

use crate::api::{Error, Input, Notes, ReadRequest, Result};
use crate::parser::stream::{Style, Summary, UnknownWord};
use crate::parser::{Content, Model, Sentences};
use crate::text::{counted, grouped};
use crate::write::Layout;

/// The most characters of an unknown word that are shown.
const SHOWN_OF_WORD: usize = 60;

/// `parser parse`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ParseRequest {
    /// What the files hold; by default that is told from their start.
    pub input: Option<Content>,
    /// How to write the trees.
    pub to: Layout,
    /// Writes an SRN's tree even if it has other words than the sentence.
    pub keep_wrong_words: bool,
    /// How the files are read.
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
        if self.to == Layout::Conllu {
            return Err(Error::usage("the parsers make phrases without heads, which CoNLL-U cannot hold"));
        }
        let mut options = self.read.options()?;
        if options.symbols.is_empty() {
            options.symbols = model.symbols();
        }
        let is_cleaned = !options.cleaning.flags().is_empty();
        let sentences = Sentences::of(&input.treebank(options)?, self.input)?;
        if sentences.content != Some(Content::Trees) && is_cleaned {
            return Err(Error::usage("cleaning flags apply to trees, but the input is text"));
        }
        let style = Style { layout: self.to, keep_wrong_words: self.keep_wrong_words };
        let summary =
            model.parse_all(&sentences, style, out, |done| progress(format!("{} sentences", grouped(done))))?;
        if summary.sentences == summary.wordless {
            return Err(Error::failed(format!("{} holds no sentence to parse", input.name())));
        }
        Ok(self.notes(&summary, model, &sentences))
    }

    fn notes(&self, summary: &Summary, model: &Model, sentences: &Sentences) -> Notes {
        let mut notes = Notes::default();
        for (file, reason) in &sentences.skipped {
            notes.say(format!("skipped {file}: {reason}"));
        }
        let from = match summary.raw {
            _ if sentences.content == Some(Content::Trees) => "the words of trees",
            0 => "lines of words",
            raw if raw == summary.sentences => "raw text",
            _ => "raw text and lines of words",
        };
        notes.say(format!("parsed {} from {from}", counted(summary.sentences, "sentence", "sentences")));
        if summary.with_ids > 0 {
            notes.say(format!("left out the id and tab before {}", counted(summary.with_ids, "line", "lines")));
        }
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
        if let Some(advice) = Self::advice(summary) {
            notes.warn(format!("no sentence was parsed: {advice}"));
        }
        notes
    }

    /// What to try next, if every sentence failed. Only a RAAM and SRN can fail, or have to know every word.
    fn advice(summary: &Summary) -> Option<&'static str> {
        if summary.parsed > 0 {
            None
        } else if summary.undecodable + summary.other_words == 0 {
            Some(
                "this model knows only the words of its training trees, with spaces between them; \
                 for real text, train one with `--model stack` on a treebank",
            )
        } else {
            Some(
                "an SRN seldom parses sentences that are longer than those it was trained on; train with a larger \
                 --max-length, with --gated or with `--model stack`, or see where it goes wrong with `parser trace`",
            )
        }
    }
}
