//! What is to be parsed: lines of words, or a treebank of which only the words are used.

use std::io::{BufRead, BufReader, Read};

use crate::Located;
use crate::parallel::JOB_WEIGHT;
use crate::read::{self, InputFile, ReadError, Treebank};

/// How much of a file is looked at to tell what it holds, and how many files.
const HEAD: u64 = 8 << 10;
const FILES_LOOKED_AT: usize = 16;

/// The longest line of words, in bytes. At most it is half a million words, which take a gigabyte to parse.
const LONGEST_LINE: usize = 1 << 20;

/// What files hold.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    serde::Deserialize,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[strum(serialize_all = "kebab-case")]
pub enum Content {
    /// One sentence on each line, with spaces between its words
    Words,
    /// Trees, in any dialect
    Trees,
}

/// The sentences to parse.
pub struct Sentences {
    /// The files, which hold trees only if `content` says so.
    pub treebank: Treebank,
    /// What they hold.
    pub content: Content,
}

/// In trees, brackets cling to labels and words all the time; in sentences they are rare, or stand alone.
fn looks_like_trees(head: &[u8]) -> bool {
    let is_comment = |line: &&str| line.starts_with(['#', ';', '<', '*', '/']);
    let text = String::from_utf8_lossy(head);
    let tokens: Vec<&str> = text
        .trim_start_matches('\u{FEFF}')
        .lines()
        .filter(|line| !is_comment(line))
        .flat_map(str::split_whitespace)
        .collect();
    let clinging = tokens.iter().filter(|token| token.len() > 1 && token.contains(['(', ')'])).count();
    2 * clinging >= tokens.len() && tokens.iter().any(|token| token.len() > 1 && token.contains('('))
}

impl Sentences {
    /// The sentences in these files and folders. Unless `content` or a dialect is given, it is told from their start.
    pub fn of(treebank: &Treebank, content: Option<Content>) -> Result<Self, ReadError> {
        let (mut files, options) = (treebank.files().to_vec(), treebank.options.clone());
        let mut content = content.or(options.dialect.as_ref().map(|_| Content::Trees));
        for file in files.iter_mut().take(FILES_LOOKED_AT) {
            if content.is_some() {
                break;
            }
            content = looks_like_trees(&file.peek_text(HEAD, options.encoding)?).then_some(Content::Trees);
        }
        Ok(Self { treebank: Treebank::from_files(files, options), content: content.unwrap_or(Content::Words) })
    }

    /// The text of files of words, in runs of whole lines.
    pub(super) fn chunks(&self) -> impl Iterator<Item = Result<Chunk, ReadError>> + Send {
        self.treebank.files().iter().flat_map(|file| {
            let opened = file.open_text(self.treebank.options.encoding).map_err(ReadError::io(&file.name));
            let (mut opened, mut line) = (Some(opened.map(|text| (BufReader::new(text.reader), text.transcoded))), 1);
            std::iter::from_fn(move || match opened.as_mut()? {
                Ok((reader, transcoded)) => next_chunk(file, reader, *transcoded, &mut line).transpose(),
                Err(_) => opened.take()?.err().map(Err),
            })
        })
    }
}

/// Some whole lines of a file.
pub(super) struct Chunk {
    pub file: String,
    pub first_line: u64,
    pub text: String,
}

fn next_chunk(
    file: &InputFile,
    reader: &mut impl BufRead,
    transcoded: bool,
    line: &mut u64,
) -> Result<Option<Chunk>, ReadError> {
    let mut bytes = Vec::new();
    reader.take(JOB_WEIGHT as u64 / 2).read_to_end(&mut bytes).map_err(ReadError::io(&file.name))?;
    let last_line = memchr::memrchr(b'\n', &bytes).map_or(0, |at| at + 1);
    let room = LONGEST_LINE + 1 - (bytes.len() - last_line);
    reader.take(room as u64).read_until(b'\n', &mut bytes).map_err(ReadError::io(&file.name))?;
    let first_line = *line;
    *line += memchr::memchr_iter(b'\n', &bytes).count() as u64;
    let fault = |at: usize, message: &str, help: &str| {
        let mut place = Located::new(&file.name, &bytes, at, message).with_help(help);
        place.line += first_line - 1;
        ReadError::Text(Box::new(place))
    };
    if bytes.len() - last_line > LONGEST_LINE && bytes.last() != Some(&b'\n') {
        return Err(fault(
            last_line,
            "this line is longer than the limit of 1 MiB",
            "put each sentence on a line of its own",
        ));
    }
    let help = "name the file's encoding with --encoding, such as latin1, shift_jis or utf-16le";
    let text = read::validate(&bytes, transcoded).and_then(|text| text.find('\0').map_or(Ok(text), Err));
    let text = text.map_err(|at| fault(at, "these bytes are not valid text", help))?;
    Ok((!text.is_empty()).then(|| Chunk { file: file.name.clone(), first_line, text: text.to_owned() }))
}
