//! From lines to paragraphs. A line break ends a paragraph or heading, unless the line was only wrapped there.

use super::Habits;

/// Text is wrapped at a width within these numbers of characters.
const NARROWEST_WRAP: usize = 30;
const WIDEST_WRAP: usize = 200;

/// A wrapped line, with the next word, fills at least this share of the widest. Letters differ in width on a page.
const FULL_SHARE: f64 = 0.8;

/// Characters that mean nothing to a parser: a soft hyphen, a space of no width, a word joiner and a byte-order mark.
const INVISIBLE: [char; 4] = ['\u{AD}', '\u{200B}', '\u{2060}', '\u{FEFF}'];

pub struct Paragraph {
    /// The line on which it starts, from 0.
    pub line: u64,
    pub text: String,
}

/// The paragraphs that have a letter or digit, each on one line.
pub fn paragraphs(text: &str, habits: &Habits) -> Vec<Paragraph> {
    let text = text.replace("\u{AD}\n", "-\n").replace(INVISIBLE, "").replace("\r\n", "\n");
    let lines: Vec<(u64, &str)> = (0..).zip(text.split(['\n', '\r', '\u{2028}', '\u{2029}'])).collect();
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    // A rule, such as `-----` under a heading, parts paragraphs as a blank line does.
    for block in lines.split(|(_, line)| !line.contains(|c: char| c.is_alphanumeric() || ".?!".contains(c))) {
        let widest = block.iter().map(|(_, line)| width(line)).max().unwrap_or(0);
        let mut last_line = None;
        for &(number, line) in block {
            match paragraphs.last_mut() {
                Some(paragraph) if last_line.is_some_and(|last| is_wrapped(last, line, widest)) => {
                    join(&mut paragraph.text, line.trim(), habits);
                }
                _ => paragraphs.push(Paragraph { line: number, text: line.trim().to_owned() }),
            }
            last_line = Some(line);
        }
    }
    paragraphs
}

fn width(line: &str) -> usize {
    line.trim_end().chars().count()
}

/// Whether a word marks an item of a list, or a heading in Markdown.
pub fn is_marker(word: &str) -> bool {
    let is_number =
        word.strip_suffix(['.', ')']).is_some_and(|number| number.len() < 3 && number.parse::<u8>().is_ok());
    is_number || ["-", "*", "•"].contains(&word) || word.chars().all(|c| c == '#')
}

/// Whether `next` goes on with `line`, in a block of lines that are at most `widest` wide.
fn is_wrapped(line: &str, next: &str, widest: usize) -> bool {
    let next_word = next.split_whitespace().next().unwrap_or_default();
    let starts_with_marker = line.split_whitespace().next().is_some_and(is_marker);
    if line.starts_with('#') || (starts_with_marker && is_marker(next_word)) {
        return false;
    }
    let needed = width(line) + 1 + width(next_word);
    let is_full = widest <= WIDEST_WRAP && needed as f64 > FULL_SHARE * widest.max(NARROWEST_WRAP) as f64;
    let ends_sentence = line.trim_end().ends_with(['.', '?', '!', ':']);
    if is_marker(next_word) {
        return is_full && !ends_sentence;
    }
    is_full || line.trim_end().ends_with([',', ';']) || (next_word.chars().all(is_small_or_mark) && !ends_sentence)
}

fn is_small_or_mark(c: char) -> bool {
    c.is_lowercase() || !c.is_alphanumeric()
}

/// Adds a wrapped line to its paragraph, and mends a word that was divided at the end of the line before.
fn join(paragraph: &mut String, line: &str, habits: &Habits) {
    let is_no_letter = |c: char| !c.is_alphabetic();
    let first_half = paragraph.strip_suffix('-').and_then(|before| before.rsplit(is_no_letter).next());
    let second_half = line.split(is_no_letter).next().unwrap_or_default();
    match first_half {
        Some(first_half) if !first_half.is_empty() => {
            let are_words = habits.knows(first_half) && habits.knows(second_half);
            let is_one_word = habits.knows(&format!("{first_half}{second_half}")) || !are_words;
            if is_one_word && second_half.starts_with(char::is_lowercase) {
                paragraph.pop();
            }
        }
        _ => paragraph.push(' '),
    }
    paragraph.push_str(line);
}
