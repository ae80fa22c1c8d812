//! Tables, and the formats in which they are printed. Each format has its own file.

mod cell;
pub(crate) mod csv;
mod json;
pub(crate) mod latex;
mod markdown;
mod stream;
mod text;

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use cell::significant;
pub use cell::{Cell, Mark};
pub(crate) use cell::{fixed, in_text};
pub(crate) use stream::{StreamedRows, TableStream};
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::Signature;
use crate::text::printable;

/// The formats of a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Aligned text for people
    #[default]
    Table,
    /// All numbers, one row each
    Csv,
    /// All numbers, with the signature
    Json,
    /// Markdown tables
    Markdown,
    /// LaTeX tables for the booktabs package
    Latex,
}

impl Format {
    /// The usual extension of its files.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Table => "txt",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Markdown => "md",
            Self::Latex => "tex",
        }
    }
}

/// Writes tables under one signature. CSV has no place for it, and CSV and JSON take only the first table.
pub(crate) fn write(tables: &[Table], signature: &Signature, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let each = |render: fn(&Table) -> String| {
        tables.iter().map(|table| render(&table.with_all_rows())).collect::<Vec<_>>().join("\n")
    };
    let (signature, mut out) = (signature.as_str(), BufWriter::with_capacity(1 << 16, out));
    match (format, tables.first()) {
        (Format::Table, _) => writeln!(out, "{}\n{signature}", each(text::render))?,
        (Format::Markdown, _) => writeln!(out, "{}\n{}", each(markdown::render), markdown::escape(signature))?,
        (Format::Latex, _) => {
            out.write_all(latex::render(tables, &latex::distinct_labels(tables), signature).as_bytes())?
        }
        (Format::Csv, Some(table)) => csv::write(table, &mut out)?,
        (Format::Json, Some(table)) => json::write(table, signature, &mut out)?,
        (Format::Csv | Format::Json, None) => {}
    }
    out.flush()
}

/// What [`write`] writes, as text.
pub(crate) fn render(tables: &[Table], signature: &Signature, format: Format) -> String {
    let mut bytes = Vec::new();
    write(tables, signature, format, &mut bytes).expect("writing to memory does not fail");
    String::from_utf8(bytes).expect("tables are written as UTF-8")
}

/// A table of results.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The stem of its files, perhaps after a subfolder and `/`.
    pub name: String,
    /// Its caption.
    pub title: String,
    /// The headings.
    pub columns: Vec<String>,
    /// The rows, each as long as `columns`.
    pub rows: Vec<Vec<Cell>>,
    /// Further rows, too many to hold.
    pub(crate) streamed: Option<StreamedRows>,
    /// Whether it is saved as CSV alone, and kept off the page.
    pub(crate) is_for_programs: bool,
    /// Lines on how to read it, shown below it.
    pub notes: Vec<String>,
    /// What low and high marks mean, if any cell may have one.
    pub(crate) marks: Option<[&'static str; 2]>,
}

impl Table {
    /// A table without rows.
    pub fn new(name: &str, title: impl Into<String>, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self { name: name.to_owned(), title: title.into(), columns, ..Self::default() }
    }

    /// Has it saved as CSV alone, and keeps it off the page.
    #[must_use]
    pub(crate) fn for_programs(self) -> Self {
        Self { is_for_programs: true, ..self }
    }

    /// Hands each row to `take`, the streamed ones too, until it fails.
    pub fn try_for_each_row(&self, take: &mut dyn FnMut(&[Cell]) -> io::Result<()>) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| take(row))?;
        self.streamed.as_ref().map_or(Ok(()), |streamed| streamed.try_for_each(take))
    }

    /// The table with its streamed rows among the others, for formats that must see all before they write one.
    pub(crate) fn with_all_rows(&self) -> Cow<'_, Self> {
        let Some(streamed) = &self.streamed else { return Cow::Borrowed(self) };
        let mut table = Self { streamed: None, ..self.clone() };
        let mut keep = |row: &[Cell]| {
            table.row(row.iter().cloned());
            Ok(())
        };
        streamed.try_for_each(&mut keep).expect("keeping a row does not fail");
        Cow::Owned(table)
    }

    /// Adds a row; a short one is filled with blanks.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().chain(std::iter::repeat(Cell::Blank)).take(self.columns.len()).collect());
    }

    /// Adds a line on how to read it.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Keeps the columns that pass a test of their place, and of whether all their cells are blank.
    pub(crate) fn keep_columns(&mut self, keep: impl Fn(usize, bool) -> bool) {
        for column in (0..self.columns.len()).rev() {
            if !keep(column, self.rows.iter().all(|row| row[column] == Cell::Blank)) {
                self.columns.remove(column);
                for row in &mut self.rows {
                    row.remove(column);
                }
            }
        }
    }

    /// Its subfolder and the rest of its name, if it has one.
    pub(super) fn subfolder(&self) -> Option<(&str, &str)> {
        super::names::split_subfolder(&self.name)
    }

    /// Whether a column has no text, and so is aligned to the right.
    pub(super) fn is_numeric(&self, column: usize) -> bool {
        !self.rows.iter().any(|row| matches!(row[column], Cell::Text(_)))
    }

    /// The notes, after a key to the marks in which they have these names.
    pub(super) fn notes_with_key(&self, [low, high]: [&str; 2]) -> Vec<String> {
        let key = self.marks.map(|[is_low, is_high]| format!("{low} {is_low}; {high} {is_high}."));
        key.into_iter().chain(self.notes.iter().map(|note| printable(note))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rendered(format: Format) -> String {
        let mut table = Table::new("t", "<b>", ["word", "value"]);
        table.row(["=1+1".into(), Cell::number(-1.0 / 3.0, 2)]);
        table.row(["[$_%|*]".into(), Cell::number(-0.001, 2)]);
        render(&[table], &Signature::default(), format)
    }

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        assert_eq!(rendered(Format::Csv), "word,value\n'=1+1,-0.3333333333\n[$_%|*],-0.001\n");
        assert!(rendered(Format::Latex).contains(r"{[}\$\_\%\textbar{}{*}{]} & 0.00 \\"));
        assert!(rendered(Format::Markdown).contains(r"| \[\$\_%\|\*\] | 0.00 |"));
        let json: serde_json::Value = serde_json::from_str(&rendered(Format::Json)).unwrap();
        assert_eq!(json["rows"][0], serde_json::json!({"word": "=1+1", "value": -0.3333333333}));
    }
}
