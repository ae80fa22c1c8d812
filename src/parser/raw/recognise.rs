//! Whether a text is raw or already cut into tokens.

use unicode_segmentation::UnicodeSegmentation;

use super::Habits;

/// Tokens of Chinese, Japanese or Thai have fewer letters than this, on average.
const LONGEST_MEAN_TOKEN: usize = 6;

/// Raw text has a mark at least this often. Tokens without punctuation only have a last abbreviation now and then.
const MOST_WORDS_PER_MARK: usize = 100;

/// How many words a text has by its spaces, and how often Unicode's rules cut between two letters, as they do
/// only in scripts that are written without spaces.
fn words_and_cuts(text: &str) -> (usize, usize) {
    let is_cut = |&(at, piece): &(usize, &str)| {
        piece.starts_with(char::is_alphabetic) && text[..at].ends_with(char::is_alphabetic)
    };
    let cuts = if text.is_ascii() { 0 } else { text.split_word_bound_indices().filter(is_cut).count() };
    (text.split_whitespace().count(), cuts)
}

/// Whether a raw text is mostly in a script that has no spaces between its words.
pub fn lacks_spaces(text: &str) -> bool {
    let (words, cuts) = words_and_cuts(text);
    cuts > words
}

/// Whether a word with a full stop is unlike `Mr.` and `e.g.`, and the next has a capital.
fn parts_sentences(word: &str, next: &str) -> bool {
    let letters = word.trim_end_matches('.');
    letters.len() > 2 && letters.chars().all(char::is_lowercase) && next.starts_with(char::is_uppercase)
}

/// Whether punctuation clings to words more often than it stands alone, or there are next to no spaces.
pub fn looks_raw(text: &str, habits: &Habits) -> bool {
    let is_mark = |c: char| ",;:.?!。、，？！".contains(c);
    let (mut clinging, mut alone) = (0, 0);
    for line in text.lines() {
        let mut words = line.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let bare = word.trim_end_matches(['"', '”', '’', ')']);
            // Within a line, even a tokenised text has abbreviations.
            let may_be_abbreviation =
                bare.ends_with('.') && words.peek().is_some_and(|next| !parts_sentences(bare, next));
            if !bare.contains(char::is_alphanumeric) {
                alone += usize::from(bare.ends_with(is_mark));
            } else if bare.ends_with(is_mark) && !may_be_abbreviation && !habits.knows(word) {
                clinging += 1;
            }
        }
    }
    let (words, cuts) = words_and_cuts(text);
    (clinging > alone && clinging * MOST_WORDS_PER_MARK >= words) || cuts > LONGEST_MEAN_TOKEN * words
}
