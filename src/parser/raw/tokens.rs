//! From a paragraph to tokens. Full stops are tokens here; [`super::sentences`] gives abbreviations theirs back.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Habits;

/// The most of Unicode's pieces that are looked up together as one word.
const MOST_PIECES: usize = 6;

/// The marks of which a run is one token.
const REPEATED: [char; 6] = ['.', '-', '`', '\'', '!', '?'];

/// Where in the text its tokens are.
pub fn tokens(text: &str, habits: &Habits) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    for with_space in text.split_inclusive(is_space) {
        let run = with_space.trim_end_matches(is_space);
        let found = join_pieces(run, &pieces(run, habits), habits);
        tokens.extend(found.into_iter().map(|token| start + token.start..start + token.end));
        start += with_space.len();
    }
    tokens
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// The place of an address on the web or of a mailbox in a run, without the punctuation around it.
fn address(run: &str) -> Option<Range<usize>> {
    let is_mailbox =
        run.split_once('@').is_some_and(|(name, host)| name.len() > 1 && host.trim_end_matches('.').contains('.'));
    if !is_mailbox && !run.contains("://") && !run.contains("www.") {
        return None;
    }
    let end = run.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '/').len();
    Some(run.find(char::is_alphanumeric)?..end)
}

/// Unicode's words and marks in a run without spaces, cut further where treebanks cut.
fn pieces(run: &str, habits: &Habits) -> Vec<Range<usize>> {
    let address = address(run).unwrap_or_default();
    let mut cuts = Vec::new();
    for (start, word) in run.split_word_bound_indices() {
        if address.start < start && start < address.end {
            continue;
        }
        cuts.push(start);
        if address.contains(&start) {
            continue;
        }
        cuts.extend(habits.clitic_boundary(word).map(|cut| start + cut));
        if let Some((before, after)) = word.split_once('.')
            && habits.lacks_space(before, after)
        {
            cuts.extend([start + before.len(), start + before.len() + 1]);
        }
        // Unicode keeps these inside numbers and words, but they also part citations, as in [3,14].
        if word.len() > 1 && !is_number(word, habits) {
            cuts.extend(word.match_indices([',', ';', ':']).flat_map(|(at, _)| [start + at, start + at + 1]));
        }
    }
    cuts.push(run.len());
    cuts.sort_unstable();
    cuts.dedup();
    cuts.windows(2).map(|edges| edges[0]..edges[1]).collect()
}

/// Whether the commas and colons of a word can be those of one number.
fn is_number(word: &str, habits: &Habits) -> bool {
    let digits = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count();
    let has_thousands = word.split(',').skip(1).all(|group| digits(group) == 3);
    let is_time = habits.has_times && digits(word) > 0;
    !word.contains(';') && (is_time || !word.contains(':')) && (has_thousands || habits.has_decimal_commas)
}

fn join_pieces(run: &str, pieces: &[Range<usize>], habits: &Habits) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    let mut rest = pieces;
    while !rest.is_empty() {
        let (token, after) = rest.split_at(known_length(run, rest, habits).max(joined_length(run, rest, habits)));
        tokens.push(token[0].start..token[token.len() - 1].end);
        rest = after;
    }
    tokens
}

/// How many of the first pieces make the longest word that the model knows; at least one.
fn known_length(run: &str, pieces: &[Range<usize>], habits: &Habits) -> usize {
    let is_known = |&count: &usize| {
        let word = &run[pieces[0].start..pieces[count - 1].end];
        // Lest a slip of the annotators cut up a list such as 1,1,2 or take the end of a sentence.
        !word.ends_with('.') && !word.contains(',') && habits.knows(word)
    };
    (2..=pieces.len().min(MOST_PIECES)).rev().find(is_known).unwrap_or(1)
}

/// How many of the first pieces belong together by the treebank's habits; at least one.
fn joined_length(run: &str, pieces: &[Range<usize>], habits: &Habits) -> usize {
    let text = |place: usize| pieces.get(place).map_or("", |piece| &run[piece.clone()]);
    let is_word = |place: usize| text(place).starts_with(char::is_alphanumeric);
    if text(0).len() == 1 && text(0).starts_with(REPEATED) {
        return (0..pieces.len()).take_while(|&place| text(place) == text(0)).count();
    }
    let mut count = 1;
    while is_word(0) && is_word(count + 1) && habits.joins_after(&run[pieces[count - 1].start..pieces[count].end]) {
        count += 2;
    }
    count
}
