//! The file formats of `measure`'s rows.

#[cfg(feature = "parquet")]
mod parquet;
mod text;

use std::io::Write;

use crate::analysis::rows::{RowError, Rows};
use crate::read::{Reading, TreeSource};

/// The formats of rows.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
pub enum RowFile {
    /// Comma-separated values
    #[default]
    Csv,
    /// JSON Lines: an object on each line
    #[strum(to_string = "jsonl", serialize = "json")]
    Jsonl,
    /// Apache Parquet
    Parquet,
}

/// The columns before the measures.
const COLUMNS: [&str; 7] = ["file", "line", "id", "label", "category", "start", "end"];
const WORDS: &str = "words";

/// Streams the rows of a source.
pub fn write_rows(
    source: &dyn TreeSource,
    rows: &Rows,
    file: RowFile,
    out: &mut (dyn Write + Send),
) -> Result<Reading, RowError> {
    let reading = match file {
        RowFile::Csv | RowFile::Jsonl => text::write(source, rows, file == RowFile::Jsonl, out)?,
        #[cfg(not(feature = "parquet"))]
        RowFile::Parquet => return Err(std::io::Error::other("this build lacks the feature `parquet`").into()),
        #[cfg(feature = "parquet")]
        RowFile::Parquet => parquet::write(source, rows, out)?,
    };
    out.flush()?;
    Ok(reading)
}
