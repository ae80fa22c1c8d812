//! `evalb`: EVALB's report, byte for byte.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use super::input::dialect_of_head;
use super::{Error, Notes, Result};
use crate::read::{InputFile, Scheme};
use crate::score::evalb::{self, BUILT_IN, EvalbError, Parameters, Spmrl};

/// How many bytes of a file are looked at to tell its format.
const HEAD: u64 = 2048;

/// EVALB's settings. As its options do, they take effect in the order in which they are made.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub(crate) parameters: Parameters,
}

/// How a run ended.
#[derive(Clone, Debug)]
pub enum Ending {
    /// The report is whole.
    Finished(Notes),
    /// The errors passed their allowance, and the report has no summary.
    TooManyErrors(Notes),
}

/// A file or standard input, decompressed, unless it cannot be opened.
pub(crate) fn open(path: &Path) -> Option<impl BufRead + Send + use<>> {
    Some(BufReader::with_capacity(1 << 16, InputFile::named(path).open_decoded().ok()?))
}

fn read_head(file: &mut dyn BufRead) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    file.take(HEAD).read_to_end(&mut head).map_err(Error::failed)?;
    Ok(head)
}

/// Whether a file starts in one of the formats that give each word its place, as discbracket and CoNLL-U do.
fn may_have_gaps(head: &[u8]) -> bool {
    // Plain brackets skip the reader, whose start would take a good part of a short run.
    if head.starts_with(b"(") && memchr::memmem::find(head, b" 0=").is_none() {
        return false;
    }
    let Some(dialect) = dialect_of_head(head) else { return false };
    Scheme::of_dialect(dialect.name()) == Scheme::Dependencies || dialect.name() == "negra"
}

impl Request {
    /// The settings of a run of the SPMRL variant.
    pub fn spmrl() -> Self {
        let mut request = Self::default();
        request.parameters.spmrl = Some(Spmrl::default());
        request
    }

    /// Applies a parameter file or, failing that, the built-in set of that name, such as `collins`.
    /// EVALB's complaints about it go to `errors`. The result is `None` if there is neither.
    pub fn load(&mut self, path: &Path, errors: &mut dyn Write) -> Result<Option<Notes>> {
        let name = path.to_string_lossy();
        let (mut text, mut notes) = (Vec::new(), Notes::default());
        let is_read = open(path).is_some_and(|mut file| file.read_to_end(&mut text).is_ok());
        if !is_read {
            let wanted = name.strip_suffix(".prm").unwrap_or(&name);
            let Some((known, built_in)) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(wanted)) else {
                return Ok(None);
            };
            if wanted != name {
                notes.warn(format!("there is no file {name}, so the built-in set `{known}` is used"));
            }
            text = built_in.as_bytes().to_vec();
        }
        self.apply(&name, &text, errors)?;
        Ok(Some(notes))
    }

    /// Applies the text of a parameter file, such as `MAX_ERROR 99`. `name` is for messages.
    pub fn apply(&mut self, name: &str, text: &[u8], errors: &mut dyn Write) -> Result<()> {
        for complaint in self.parameters.apply(name, text).map_err(|fault| Error::Failed(fault))? {
            errors.write_all(&[&complaint[..], b"\n"].concat())?;
        }
        Ok(())
    }

    /// Scores `test` against `gold` line by line. EVALB's standard output goes to `out`, and its complaints to `errors`.
    pub fn run<'a>(
        &self,
        gold: &'a mut (dyn BufRead + Send),
        test: &'a mut (dyn BufRead + Send),
        out: &mut (dyn Write + Send),
        errors: &mut (dyn Write + Send),
    ) -> Result<Ending> {
        let mut notes = Notes::default();
        let (gold_head, test_head) = (read_head(gold)?, read_head(test)?);
        if may_have_gaps(&gold_head) || may_have_gaps(&test_head) {
            notes.warn("EVALB reads only plain brackets, and cannot score trees with gaps; use `treeshape eval` for these files");
        }
        let (mut gold, mut test) = (gold_head.chain(gold), test_head.chain(test));
        let totals = match evalb::run(&self.parameters, &mut gold, &mut test, out, errors) {
            Ok(totals) => totals,
            Err(EvalbError::TooManyErrors) => return Ok(Ending::TooManyErrors(notes)),
            Err(EvalbError::Io(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => return Err(error.into()),
            Err(EvalbError::Io(error)) => return Err(Error::failed(error)),
        };
        let (lost, all) = (totals.errors + totals.skipped + totals.unscored, totals.sentences);
        if lost > 0 {
            notes.warn(format!(
                "{lost} of {all} sentences are left out of these totals; `treeshape eval` counts every sentence"
            ));
        }
        Ok(Ending::Finished(notes))
    }
}
