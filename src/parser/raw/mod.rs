//! Text as a person wrote it, cut into sentences and tokens as a model's treebank was.
//!
//! Unicode's rules (UAX #29) propose the cuts. The model's vocabulary corrects them, since it shows whether the treebank
//! parts words at hyphens, which abbreviations keep their full stop, and how it writes quotes.

mod habits;
mod paragraphs;
mod recognise;
mod sentences;
#[cfg(test)]
mod tests;
mod tokens;

pub use habits::Habits;
pub use recognise::{lacks_spaces, looks_raw};

/// One sentence of a text.
pub struct Sentence {
    /// The line on which its paragraph starts, from 0.
    pub line: u64,
    /// Its tokens, as they go into its tree.
    pub written: Vec<String>,
    /// The same as the model knows them best, such as `'s` for `’s`.
    pub known: Vec<String>,
}

/// The sentences of some whole paragraphs.
pub fn cut(text: &str, habits: &Habits) -> Vec<Sentence> {
    let mut found = Vec::new();
    for paragraph in paragraphs::paragraphs(text, habits) {
        let tokens = tokens::tokens(&paragraph.text, habits);
        for sentence in sentences::sentences(&paragraph.text, &tokens, habits) {
            let written: Vec<String> =
                sentence.into_iter().map(|token| habits.written(&paragraph.text, token)).collect();
            let known = written.iter().map(|word| habits.best_known(word)).collect();
            found.push(Sentence { line: paragraph.line, written, known });
        }
    }
    found
}

/// The sentences of a text in which no line is wrapped.
pub fn cut_lines(text: &str, habits: &Habits) -> Vec<Sentence> {
    let of_line = |(line, text)| cut(text, habits).into_iter().map(move |sentence| Sentence { line, ..sentence });
    (0..).zip(text.lines()).flat_map(of_line).collect()
}
