//! Files of sentences: on each line a source and, after a tab, its translation. Spaces separate the words.

use nom::Offset;

use super::TranslateError;
use crate::Located;

/// The most words in a sentence. An SRN forgets far sooner, and the paper's training is quadratic in the length.
pub const MOST_WORDS: usize = 100;

/// The headings that mark a first row as a header.
const HEADINGS: [&[&str]; 2] =
    [&["source", "src", "input", "sentence", "original"], &["target", "tgt", "trg", "output", "translation"]];

/// A sentence and its translation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// The words to translate.
    pub source: Vec<String>,
    /// The words of the translation, without an end mark.
    pub target: Vec<String>,
}

/// A line to translate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// Its number in the file, from 1.
    pub line: usize,
    /// Its words; none if the line is blank.
    pub words: Vec<String>,
    /// The right translation, if the line gives one.
    pub expected: Option<Vec<String>>,
}

impl Sentence {
    fn all_words(&self) -> impl Iterator<Item = &String> {
        self.words.iter().chain(self.expected.iter().flatten())
    }
}

/// Reads pairs. Blank lines, a header and comments (lines with a `#` first and no tab) are passed over.
pub fn parse_pairs(file: &str, text: &str) -> Result<Vec<Pair>, TranslateError> {
    let sentences = parse(file, text, true, |_| true)?.into_iter();
    Ok(sentences.filter_map(|sentence| Some(Pair { target: sentence.expected?, source: sentence.words })).collect())
}

/// Reads sentences whose translations may be missing, and whose words must all be known. Blank lines are kept.
pub fn parse_sentences(
    file: &str,
    text: &str,
    is_known: impl Fn(&str) -> bool,
) -> Result<Vec<Sentence>, TranslateError> {
    parse(file, text, false, is_known)
}

fn parse(
    file: &str,
    text: &str,
    needs_targets: bool,
    is_known: impl Fn(&str) -> bool,
) -> Result<Vec<Sentence>, TranslateError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let fault = |at: &str, message: &str, help: &str| {
        TranslateError::from(Box::new(Located::new(file, &text, text.as_str().offset(at), message).with_help(help)))
    };
    let layout = "write the source, one tab and the translation, with spaces between the words";
    let words = |field: &str| match field.split_whitespace().nth(MOST_WORDS) {
        Some(word) => Err(fault(word, &format!("a sentence may have at most {MOST_WORDS} words"), "split it up")),
        None => Ok(field.split_whitespace().map(|word| word.replace("\"\"", "\"")).collect::<Vec<_>>()),
    };
    let (mut sentences, mut has_words, mut has_header) = (Vec::new(), false, false);
    for (index, line) in text.lines().map(str::trim_end).enumerate() {
        let fields: Vec<&str> = line.split('\t').map(unquoted).collect();
        let (source, target) = match fields[..] {
            [comment] if comment.starts_with('#') => continue,
            [_, _] if !has_words && is_header(&fields) => {
                has_header = true;
                continue;
            }
            [_, _, surplus, ..] => return Err(fault(surplus, "this line has more than two columns", layout)),
            ["", _] => return Err(fault(line, "the source sentence is missing", layout)),
            [source, target] if !target.is_empty() => (source, Some(target)),
            _ if needs_targets && !line.is_empty() => {
                return Err(fault(line, "this line has no translation after a tab", layout));
            }
            _ => (fields[0], None),
        };
        let sentence = Sentence { line: index + 1, words: words(source)?, expected: target.map(words).transpose()? };
        if let Some((at, word)) = source.split_whitespace().zip(&sentence.words).find(|(_, word)| !is_known(word)) {
            let help = "it knows only the words of its training pairs, spelt and spaced as they were there";
            return Err(fault(at, &TranslateError::UnknownWord(word.clone()).to_string(), help));
        }
        has_words |= !sentence.words.is_empty();
        sentences.push(sentence);
    }
    if !has_words {
        return Err(TranslateError::Empty(file.to_owned()));
    }
    if needs_targets
        && !has_header
        && let Some(first) = likely_header(&sentences)
    {
        let line = text.lines().nth(first.line - 1).unwrap_or(&text);
        let help = "if it is one, write `source`, a tab and `target` in its place; if it is a pair, above it";
        return Err(fault(line, "this row looks like a header", help));
    }
    Ok(sentences)
}

/// The first pair, if it stands out as `English` and `French` would: it has one word on each side, the others have
/// neither word, and most of them are longer.
fn likely_header(sentences: &[Sentence]) -> Option<&Sentence> {
    let mut pairs = sentences.iter().filter(|sentence| sentence.expected.is_some());
    let first = pairs.next()?;
    let [source, target] = first.all_words().collect::<Vec<_>>()[..] else { return None };
    let recurs = pairs.clone().flat_map(Sentence::all_words).any(|word| word == source || word == target);
    let longer = pairs.clone().filter(|pair| pair.all_words().count() > 2).count();
    (!recurs && 2 * longer > pairs.count()).then_some(first)
}

/// A field without the quotes that spreadsheets put around it. Quotes that stand alone are words.
fn unquoted(field: &str) -> &str {
    let field = field.trim();
    let inner = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| inner.trim() == *inner && !inner.replace("\"\"", "").contains('"')).unwrap_or(field)
}

fn is_header(fields: &[&str]) -> bool {
    fields.iter().zip(HEADINGS).all(|(field, names)| names.iter().any(|name| field.eq_ignore_ascii_case(name)))
}
