//! Tables, and the formats in which they are printed. Each format has its own file.

pub mod csv;
mod json;
pub mod latex;
mod markdown;
mod text;

use serde::{Deserialize, Serialize};

use super::{Signature, printable};
use crate::text::grouped;

/// The formats of a table.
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

/// Prints tables under one signature. CSV has no place for it, and JSON takes only the first table.
pub fn render(tables: &[Table], signature: &Signature, format: Format) -> String {
    let each = |render: fn(&Table) -> String| tables.iter().map(render).collect::<Vec<_>>().join("\n");
    let signature = signature.as_str();
    match format {
        Format::Table => format!("{}\n{signature}\n", each(text::render)),
        Format::Csv => each(csv::render),
        Format::Json => tables.first().map(|table| json::render(table, signature)).unwrap_or_default(),
        Format::Markdown => format!("{}\n{}\n", each(markdown::render), markdown::escape(signature)),
        Format::Latex => format!("% {signature}\n{}", each(latex::render)),
    }
}

/// What sets a number apart from the others in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// It is notably low.
    Low,
    /// It is notably high.
    High,
}

impl Mark {
    /// The sign that plain text puts after the number.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Low => "▼",
            Self::High => "▲",
        }
    }
}

/// One cell of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    /// No value.
    Blank,
    /// Text, which stays text in every format.
    Text(String),
    /// A whole number.
    Count(u64),
    /// A number. CSV and JSON keep ten digits of it, whatever `decimals` says.
    Number {
        /// The number.
        value: f64,
        /// How many decimals people see.
        decimals: usize,
        /// What sets it apart.
        mark: Option<Mark>,
    },
    /// Numbers already put together for people, such as `81.9 [81.2, 82.5]`.
    Figures(String),
}

impl Cell {
    /// A number that people see with this many decimals. `None` and NaN are blank.
    pub fn number(value: impl Into<Option<f64>>, decimals: usize) -> Self {
        let value = value.into().filter(|value| value.is_finite());
        value.map_or(Self::Blank, |value| Self::Number { value, decimals, mark: None })
    }

    /// The text that people see, without the mark.
    pub fn shown(&self) -> String {
        match self {
            Self::Blank => String::new(),
            Self::Text(text) | Self::Figures(text) => printable(text),
            Self::Count(count) => grouped(*count),
            Self::Number { value, decimals, .. } => fixed(*value, *decimals),
        }
    }

    /// Its mark, if it is a number with one.
    pub fn mark(&self) -> Option<Mark> {
        if let Self::Number { mark, .. } = self { *mark } else { None }
    }
}

/// A number with this many decimals, and no minus sign before a zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    text.strip_prefix('-').filter(|digits| digits.bytes().all(|byte| b"0.".contains(&byte))).unwrap_or(&text).to_owned()
}

/// A number cut to ten significant digits, which hides the noise of float arithmetic.
fn significant(value: f64) -> f64 {
    if value.fract() == 0.0 {
        return value + 0.0;
    }
    format!("{value:.9e}").parse().unwrap_or(value) + 0.0
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

/// A table of results.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The stem of its files.
    pub name: String,
    /// Its caption.
    pub title: String,
    /// The headings.
    pub columns: Vec<String>,
    /// The rows, each as long as `columns`.
    pub rows: Vec<Vec<Cell>>,
    /// Lines on how to read it, shown below it.
    pub notes: Vec<String>,
    /// What low and high marks mean, if any cell may have one.
    pub marks: Option<[&'static str; 2]>,
}

impl Table {
    /// A table without rows.
    pub fn new(name: &str, title: impl Into<String>, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self { name: name.to_owned(), title: title.into(), columns, ..Self::default() }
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
    pub fn keep_columns(&mut self, keep: impl Fn(usize, bool) -> bool) {
        for column in (0..self.columns.len()).rev() {
            if !keep(column, self.rows.iter().all(|row| row[column] == Cell::Blank)) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|row| _ = row.remove(column));
            }
        }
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
