//! From a paragraph's tokens to sentences. The hard part is whether a full stop ends a sentence or an abbreviation.

use std::ops::Range;

use foldhash::HashSet;
use unicode_segmentation::UnicodeSegmentation;

use super::habits::{Habits, is_capitalised};
use super::paragraphs::is_marker;

/// Abbreviations that stand before a name or number, and so end no sentence. A treebank of one field may lack them.
const TITLES: &[&str] = &[
    "Mr", "Mrs", "Ms", "Dr", "Drs", "Prof", "Rev", "Gen", "Col", "Capt", "Lt", "Sgt", "Gov", "Sen", "Rep", "St", "Mt",
    "v", "vs", "approx", "cf", "e.g", "i.e", "pp",
];

/// Abbreviations that may end a sentence.
const ABBREVIATIONS: &[&str] = &[
    "etc", "al", "Jr", "Sr", "Inc", "Ltd", "Co", "Corp", "Ph.D", "Jan", "Feb", "Aug", "Sept", "Oct", "Nov", "Dec",
    "vol",
];

/// The words with which sentences most often start are no longer than this, and names mostly are.
const SHORT_WORD: usize = 3;

/// An abbreviation that no list or model knows has at most this many letters.
const LONGEST_ABBREVIATION: usize = 5;

/// Longer words that often start a sentence of English, and are no names.
const OPENERS: &[&str] = &[
    "This", "These", "That", "They", "There", "Then", "Thus", "When", "While", "After", "Although", "However", "What",
    "Some", "Most", "Their",
];

/// What may stand between the end of a sentence and the next space.
const CLOSERS: &str = "\"'’”»)]}";

struct Paragraph<'a> {
    text: &'a str,
    tokens: &'a [Range<usize>],
    habits: &'a Habits,
    /// Where Unicode's rules start a sentence.
    unicode_starts: Vec<usize>,
    /// Its words as they are written.
    words: HashSet<&'a str>,
}

/// The tokens of each sentence.
pub fn sentences(text: &str, tokens: &[Range<usize>], habits: &Habits) -> Vec<Vec<Range<usize>>> {
    let paragraph = Paragraph {
        text,
        tokens,
        habits,
        unicode_starts: text.split_sentence_bound_indices().map(|(start, _)| start).collect(),
        words: tokens.iter().map(|token| &text[token.clone()]).collect(),
    };
    let (mut sentences, mut sentence) = (Vec::new(), Vec::<Range<usize>>::new());
    let mut place = 0;
    while place < tokens.len() {
        let mut next = if paragraph.is_final_mark(place) { paragraph.after_closers(place) } else { place + 1 };
        let is_end = paragraph.is_final_mark(place) && paragraph.ends_sentence(place, next);
        let is_own_stop = !is_end && paragraph.word(place) == "." && paragraph.follows_word(place);
        match sentence.last_mut() {
            Some(abbreviation) if is_own_stop && paragraph.is_shortened(place, next) => {
                abbreviation.end = tokens[place].end;
                next = place + 1;
            }
            _ => sentence.extend_from_slice(&tokens[place..next]),
        }
        if is_end || next == tokens.len() {
            sentences.push(std::mem::take(&mut sentence));
        }
        place = next;
    }
    sentences
}

impl Paragraph<'_> {
    /// A token, or the empty string past the last.
    fn word(&self, place: usize) -> &str {
        self.tokens.get(place).map_or("", |token| &self.text[token.clone()])
    }

    /// Whether a token follows another with no space between.
    fn clings(&self, place: usize) -> bool {
        place > 0 && self.tokens.get(place).is_some_and(|token| token.start == self.tokens[place - 1].end)
    }

    fn follows_word(&self, place: usize) -> bool {
        self.clings(place) && self.word(place - 1).ends_with(char::is_alphanumeric)
    }

    fn is_final_mark(&self, place: usize) -> bool {
        let word = self.word(place);
        !word.is_empty() && word.chars().all(|c| ".?!…؟।".contains(c))
    }

    /// The first token after a final mark and what closes the sentence with it: quotes, brackets, further marks,
    /// and the number of a footnote.
    fn after_closers(&self, mark: usize) -> usize {
        let closes = |place: usize| {
            let word = self.word(place);
            let is_footnote = word.chars().all(|c| c.is_numeric() || c == '[');
            self.is_final_mark(place) || word.chars().all(|c| CLOSERS.contains(c)) || is_footnote
        };
        let mut next = mark + 1;
        while self.clings(next) && closes(next) {
            next += 1;
        }
        next
    }

    /// Whether the word before a full stop is known as an abbreviation, or looks like an initial or like `U.S`.
    fn is_abbreviation(&self, word: &str) -> bool {
        let are_letters =
            word.split('.').all(|part| part.chars().count() == 1 && part.starts_with(char::is_alphabetic));
        are_letters || TITLES.contains(&word) || ABBREVIATIONS.contains(&word) || self.habits.knows(&format!("{word}."))
    }

    /// Whether a full stop within a sentence belongs to the word before it, and does not end a quotation or bracket.
    fn is_shortened(&self, stop: usize, next: usize) -> bool {
        next == stop + 1 || self.is_abbreviation(self.word(stop - 1))
    }

    /// Whether the mark at `mark` ends a sentence. `next` is the first token after it and its closers.
    fn ends_sentence(&self, mark: usize, next: usize) -> bool {
        if next == self.tokens.len() {
            return true;
        }
        if self.clings(next) {
            return mark > 0 && self.habits.lacks_space(self.word(mark - 1), self.word(next));
        }
        if self.word(next).starts_with([',', ';', ':']) {
            return false;
        }
        let unicode_ends = self.unicode_starts.binary_search(&self.tokens[next].start).is_ok();
        let is_quoted = self.word(next).starts_with(['"', '“', '‘', '«', '„']) && self.clings(next + 1);
        let next_word = if is_quoted { next + 1 } else { next };
        let following = self.word(next_word);
        let is_small_word = following.chars().all(char::is_lowercase);
        if self.word(mark) != "." {
            // As in: "Why?" she asked.
            let ends_quotation = next > mark + 1;
            let is_ellipsis = self.word(mark).starts_with(['.', '…']);
            return !(is_small_word && (ends_quotation || is_ellipsis));
        }
        if !self.follows_word(mark) {
            return unicode_ends || !is_small_word;
        }
        let before = self.word(mark - 1);
        let is_item_number = mark == 1 && is_marker(&format!("{before}."));
        if is_item_number || TITLES.contains(&before) {
            false
        } else if self.is_abbreviation(before) {
            // An initial has a name after it, but "etc." and "no." have none.
            self.opens_sentence(next_word) || (before.chars().all(char::is_lowercase) && is_capitalised(following))
        } else {
            // Unicode's rules go on if a small letter comes next, but a sentence can start with mRNA, or with "20 mice".
            let is_whole_word = self.habits.knows(before) || before.chars().count() > LONGEST_ABBREVIATION;
            unicode_ends || is_whole_word || following.contains(char::is_uppercase)
        }
    }

    /// Whether a word seems to have its capital only because it starts a sentence.
    fn opens_sentence(&self, place: usize) -> bool {
        let word = self.word(place);
        let is_common = self.words.contains(&*word.to_lowercase()) || word.chars().count() <= SHORT_WORD;
        let is_shortened = self.word(place + 1) == "." && self.is_abbreviation(word);
        is_capitalised(word) && !is_shortened && (is_common || OPENERS.contains(&word)) && self.habits.knows(word)
    }
}
