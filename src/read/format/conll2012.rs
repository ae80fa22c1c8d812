//! The columns of CoNLL-2012 and OntoNotes. The sixth has the brackets around each word, as in `(S(NP*` and `*))`.

use super::lines::{first_lines, next_block, number};
use super::outline::{self, Outline, Phrase, WRAPPER, Word};
use super::pieces::{self, Built, Cut, Parse, Piece, Problem, dialect_or, span_in};
use super::{Context, Format, Opened, Room, Text};
use crate::read::document::DocumentStart;
use crate::read::{InputFile, ReadError, ReadOptions, Tally};

const DOCUMENT_MARK: &str = "#begin document";

#[derive(Clone)]
pub struct Conll2012;

impl Format for Conll2012 {
    fn recognises(&self, head: &[u8], _options: &ReadOptions) -> bool {
        let Some(line) = first_lines(head).find(|line| !line.starts_with(b"#")) else { return false };
        let fields: Vec<_> = line.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty()).take(6).collect();
        let [name, part, place, _, _, brackets] = fields[..] else { return false };
        let is_numbered = name[0] != b'(' && number(part).is_some() && number(place).is_some();
        is_numbered && brackets.starts_with(b"(") && brackets.contains(&b'*')
    }

    fn open(&self, _input: &InputFile, text: Text, options: &ReadOptions) -> Result<Opened, ReadError> {
        let has_alpinos_labels = memchr::memmem::find(&text.head, b"(SMAIN").is_some();
        let dialect = dialect_or(if has_alpinos_labels { outline::DIALECT } else { "penn" }, options);
        Ok(pieces::open(text, dialect, Sentences::default(), Conll2012))
    }
}

#[derive(Default)]
struct Sentences {
    document: Option<DocumentStart>,
}

impl Cut for Sentences {
    fn next_piece(&mut self, text: &[u8], is_last: bool) -> Option<Piece> {
        let block = next_block(text, is_last, |line| line[0] == b'#')?;
        for comment in String::from_utf8_lossy(block.comments).lines() {
            if let Some(title) = comment.strip_prefix(DOCUMENT_MARK) {
                self.document = Some(DocumentStart { name: document_name(title), ..DocumentStart::default() });
            }
        }
        Some(block.piece)
    }

    fn take_document_start(&mut self) -> Option<DocumentStart> {
        self.document.take()
    }
}

/// `bc/cnn_0001` for `(bc/cnn_0001); part 000`, and `bc/cnn_0001 part 001` for the next part.
fn document_name(title: &str) -> Option<String> {
    let (name, part) = title.split_once(';').unwrap_or((title, ""));
    let (name, part) = (name.trim().trim_start_matches('(').trim_end_matches(')'), part.trim());
    let is_first_part = part.trim_start_matches("part").trim().bytes().all(|digit| digit == b'0');
    let name = if is_first_part { name.to_owned() } else { format!("{name} {part}") };
    (!name.is_empty()).then_some(name)
}

impl Parse for Conll2012 {
    fn parse(&self, record: &str, context: Context, room: &mut Room, tally: &mut Tally) -> Result<Built, Problem> {
        let Room { builder, outline, .. } = room;
        outline.start(record, context, builder);
        let (mut inside, mut last_place) = (WRAPPER, None);
        for line in record.lines().filter(|line| !line.starts_with('#')) {
            let at = span_in(record, line).start as usize;
            let Some([_, _, place, form, tag, brackets]) = first_fields(line) else {
                return Err(Problem::new(at, "this row lacks some of document, part, number, word, tag and brackets"));
            };
            let place = number(place.as_bytes());
            let follows = place.is_some_and(|place| last_place.is_none_or(|last| place == last + 1));
            if !follows || (inside == WRAPPER && last_place.is_some()) {
                return Err(Problem::new(at, "this word does not continue the sentence before it")
                    .with_help("a row or a blank line is missing, or the tree has a `)` too many"));
            }
            last_place = place;
            let word = Word { tag: span_in(record, tag), form: span_in(record, form), at, ..Word::default() };
            inside = add_word(record, brackets, word, inside, outline)?;
        }
        if inside != WRAPPER {
            let problem = Problem::new(outline.phrases[inside as usize].at, "this phrase is never closed");
            return Err(problem.with_help("a `)` is missing, or the file was cut short"));
        }
        // OntoNotes marks so the sentences that nobody parsed.
        if outline.phrases.iter().any(|phrase| builder.text(phrase.label) == "NOPARSE") {
            return Ok(Built::FailedParse);
        }
        Ok(outline.build_plain(context, builder, tally))
    }
}

/// Split at tabs where a row has them, so that a word may hold a space.
fn first_fields(line: &str) -> Option<[&str; 6]> {
    let separator = if line.contains('\t') { '\t' } else { ' ' };
    let mut fields = line.split(separator).map(str::trim_ascii).filter(|field| !field.is_empty());
    Some([fields.next()?, fields.next()?, fields.next()?, fields.next()?, fields.next()?, fields.next()?])
}

/// Opens and closes a word's brackets inside a phrase, and returns the phrase that is then open.
fn add_word(record: &str, brackets: &str, word: Word, mut inside: u32, outline: &mut Outline) -> Result<u32, Problem> {
    let at = span_in(record, brackets).start as usize;
    let is_sound = |(opening, closing): &(&str, &str)| {
        (opening.is_empty() || opening.starts_with('('))
            && !opening.contains(')')
            && closing.bytes().all(|byte| byte == b')')
    };
    let Some((opening, closing)) = brackets.rsplit_once('*').filter(is_sound) else {
        return Err(
            Problem::new(at, "these are not the brackets of a word").with_help("they look like (S(NP* or * or *))")
        );
    };
    for label in opening.split('(').skip(1) {
        inside = outline.add_phrase(Phrase { label: span_in(record, label), parent: inside, at, ..Phrase::default() });
    }
    outline.words.push(Word { parent: inside, ..word });
    for _ in closing.bytes() {
        if inside == WRAPPER {
            return Err(Problem::new(at, "a `)` here closes nothing"));
        }
        inside = outline.phrases[inside as usize].parent;
    }
    Ok(inside)
}
