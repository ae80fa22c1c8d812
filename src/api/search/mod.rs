//! `search`: the nodes that match a pattern, or that meet a condition on their measures.
//!
//! ```
//! use treeshape::api::{Input, search};
//!
//! let mut request = search::Request::default();
//! request.pattern = Some("@SBAR >> (@SBAR > @NP)".to_owned());
//! request.condition = Some("leaves_inside < 5".to_owned());
//! let matches = request.run(&Input::paths(["treebanks/english.mrg"]))?;
//! assert_eq!(matches.table.columns, ["file", "line", "id", "label", "start", "end", "sentence"]);
//! assert_eq!(matches.table.rows.len(), 3);
//! # Ok::<(), treeshape::api::Error>(())
//! ```

mod format;
mod show;

use std::io::{self, BufWriter, Write};

use serde::Deserialize;

pub use self::format::HitFormat;
use self::show::Showing;
use super::selection::measures_or;
use super::{Error, Input, Notes, Outcome, ReadRequest, Result};
use crate::analysis::find::{FindError, Query, Ranking, Shown};
use crate::measure::Measure;
use crate::read::{Cleaning, TreeSource};
use crate::report::table::{Cell, Table, TableStream};
use crate::report::{Report, Signature};
use crate::search::{Pattern, read_nulls_for};
use crate::text::{counted, printable};
use crate::write::Layout;

/// What to look for.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// A Tregex pattern. Without one, whole trees are searched.
    pub pattern: Option<String>,
    /// Searches the trees with their null elements. A pattern that names one does so anyway.
    pub keep_nulls: bool,
    /// Gives each way in which the pattern matches, and not only each node.
    pub all_matches: bool,
    /// Matches labels and tags without their function tags, so that `NP` finds `NP-SBJ`.
    pub base_labels: bool,
    /// A condition on a match's measures, such as `leaves_inside < 20 and rogers_j > 0`.
    #[serde(rename = "where")]
    pub condition: Option<String>,
    /// Keeps this many matches, those with the highest value of `by`.
    pub top: Option<usize>,
    /// The measure by which `top` ranks.
    pub by: Option<String>,
    /// Ranks the lowest values first.
    pub lowest: bool,
    /// The measures that are shown for each match. None means `by`, if there is one.
    pub measures: Vec<String>,
    /// How the trees are read.
    #[serde(flatten)]
    pub read: ReadRequest,
}

/// What is known of a search once its matches have gone by.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The number of matches.
    pub count: u64,
    /// How the trees were read.
    pub signature: Signature,
    /// What was read and removed.
    pub notes: Notes,
    /// The notation of the matches, if any were written as trees. It follows that of the treebank.
    pub layout: Option<Layout>,
}

/// All matches, in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Matches {
    /// A row for each match.
    pub table: Table,
    /// Their number, with the signature and the notes.
    pub summary: Summary,
}

impl Request {
    /// All matches as a table.
    pub fn run(&self, input: &Input) -> Result<Matches> {
        let mut table = self.head()?;
        let summary = self.for_each_row(input, |row| {
            table.rows.push(row);
            Ok(())
        })?;
        Ok(Matches { table, summary })
    }

    /// Only counts the matches.
    pub fn count(&self, input: &Input) -> Result<Summary> {
        self.search(input, Shown::Nothing, |_| Ok(()))
    }

    /// The table of matches, without rows.
    pub fn head(&self) -> Result<Table> {
        Ok(show::head(&self.query()?))
    }

    /// Hands the rows under [`Request::head`] to `take`, one by one.
    pub fn for_each_row(
        &self,
        input: &Input,
        mut take: impl FnMut(Vec<Cell>) -> io::Result<()> + Send,
    ) -> Result<Summary> {
        self.search(input, Shown::Sentence, |hit| take(hit.cells()))
    }

    /// Writes the matches as they are found.
    pub fn write(&self, input: &Input, format: HitFormat, out: &mut (dyn Write + Send)) -> Result<Summary> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let summary = match format.of_table() {
            Some(format) => {
                let mut stream = TableStream::new(self.head()?, format);
                let summary = self.for_each_row(input, |row| stream.push(row, &mut out))?;
                stream.finish(&summary.signature, &mut out)?;
                summary
            }
            None if format == HitFormat::Lines => {
                self.search(input, Shown::Sentence, |hit| out.write_all(hit.line().as_bytes()))?
            }
            None => {
                let shown = if format == HitFormat::Trees { Shown::Subtree } else { Shown::WholeTree };
                let mut layout = None;
                let summary = self.search(input, shown, |hit| {
                    layout = Some(hit.layout(shown));
                    out.write_all(&hit.as_tree(shown))
                })?;
                Summary { layout, ..summary }
            }
        };
        out.flush()?;
        Ok(summary)
    }

    fn query(&self) -> Result<Query> {
        let by = self.by.as_deref().map(Measure::named).transpose().map_err(Error::usage)?;
        let ranking = match (self.top, by) {
            (Some(count), Some(by)) => Some(Ranking { by, count, lowest: self.lowest }),
            (None, None) if !self.lowest => None,
            _ => return Err(Error::usage("ranking needs both --top and --by")),
        };
        if self.pattern.is_none() && self.condition.is_none() && ranking.is_none() {
            return Err(Error::usage("name a pattern and then a path, or use --where or --top to search whole trees"));
        }
        let pattern: Option<Pattern> = self.pattern.as_deref().map(str::parse).transpose().map_err(Error::usage)?;
        Ok(Query {
            pattern: if self.base_labels { pattern.map(Pattern::on_base_labels) } else { pattern },
            keep_nulls: self.keep_nulls,
            all_matches: self.all_matches,
            condition: self.condition.as_deref().map(str::parse).transpose().map_err(Error::usage)?,
            ranking,
            measures: measures_or(&self.measures, by.into_iter().collect())?,
        })
    }

    fn search(
        &self,
        input: &Input,
        shown: Shown,
        mut show: impl FnMut(Showing) -> io::Result<()> + Send,
    ) -> Result<Summary> {
        let query = self.query()?;
        let mut options = self.read.options()?;
        read_nulls_for(query.pattern.as_slice(), self.keep_nulls, &mut options);
        let treebank = input.treebank(options)?;
        let mut findings =
            query.find(&treebank, shown, |file, site, hit| show(Showing { query: &query, file, site, hit }))?;
        if findings.saw_nulls {
            // The tally has them as removed.
            findings.reading.tally.nulls = 0;
        }
        let mut notes = Notes::of_reading(input.name(), &findings.reading);
        if findings.saw_nulls && !self.keep_nulls {
            notes.say("the pattern names a null element, so the trees were searched with theirs");
        }
        warn_of_never_found(&findings.never_found, &mut notes);
        if findings.undefined > 0 {
            let left_out = counted(findings.undefined, "match", "matches");
            notes.warn(format!("left out {left_out} for which a measure of --where or --by is undefined"));
        }
        if shown != Shown::Nothing {
            notes.say(counted(findings.count, "match", "matches"));
        }
        let cleaning = Cleaning { keep_nulls: findings.saw_nulls, ..treebank.cleaning() };
        let signature = Signature::default().with_reading(&findings.reading, cleaning);
        Ok(Summary { count: findings.count, signature, notes, layout: None })
    }
}

/// A description that fits no node at all is most often a slip, and makes a count wrong without any other sign.
pub(super) fn warn_of_never_found(descriptions: &[String], notes: &mut Notes) {
    for description in descriptions {
        let is_plain = !description.starts_with(['@', '/']);
        let advice = if is_plain { "; without @ or a /regex/, the whole label must be equal" } else { "" };
        notes.warn(format!("no label, tag or word in these trees fits {}{advice}", printable(description)));
    }
}

impl Outcome for Matches {
    fn notes(&self) -> &Notes {
        &self.summary.notes
    }

    fn report(&self) -> Report {
        Report::of_table(self.table.clone(), self.summary.signature.clone())
    }
}

impl From<FindError> for Error {
    fn from(error: FindError) -> Self {
        match error {
            FindError::Read(error) => error.into(),
            FindError::Output(error) => error.into(),
            other => Self::failed(other),
        }
    }
}
