//! Compute once, render many ways: every result becomes a [`Report`] of tables and figures.

pub mod draw;
mod files;
mod folder;
mod font;
mod names;
mod page;
pub(crate) mod plot;
mod png;
mod svg;
pub(crate) mod table;
pub(crate) mod view;

pub(crate) use files::PAGE;
pub use folder::{Folder, FolderError};
pub(crate) use plot::{Figure, Panel, Plot};
pub(crate) use png::to_png;
pub use png::{Png, PngError};
pub use table::{Cell, Format, Mark, Table};
pub(crate) use view::{Example, Term, View};

use crate::text::printable;

/// The one-line record of how a result was made, to be quoted with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature(String);

impl Default for Signature {
    fn default() -> Self {
        Self(concat!("treeshape:", env!("CARGO_PKG_VERSION")).to_owned())
    }
}

impl Signature {
    /// Adds a setting.
    #[must_use]
    pub fn with(self, key: &str, value: impl std::fmt::Display) -> Self {
        Self(format!("{}|{key}:{}", self.0, printable(&value.to_string())))
    }

    /// Adds the dialects that were met and the cleaning that was asked for.
    #[must_use]
    pub(crate) fn with_reading(self, reading: &crate::read::Reading, cleaning: crate::read::Cleaning) -> Self {
        let mut flags = cleaning.flags();
        if reading.tally.malformed > 0 {
            flags.push("skip-malformed".to_owned());
        }
        let flags = if flags.is_empty() { "default".to_owned() } else { flags.join(",") };
        let signature = self.with("dialect", reading.dialects.join(",")).with("cleaning", flags);
        match &reading.filter {
            Some(filter) => signature.with("only", filter),
            None => signature,
        }
    }

    /// Adds the choice of categories, unless it is the default.
    #[must_use]
    pub(crate) fn with_categories(self, choice: &str) -> Self {
        if choice == "default" { self } else { self.with("categories", choice) }
    }

    /// Adds the number of equal bins, or that they are the standard ones.
    #[must_use]
    pub(crate) fn with_bins(self, bins: Option<u32>) -> Self {
        self.with("bins", bins.map_or("standard".to_owned(), |count| count.to_string()))
    }

    /// The line itself.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Everything that a command has to show.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// What it is about.
    pub title: String,
    /// How it was made.
    pub signature: Signature,
    /// Lines on what was read, for the page.
    pub preamble: Vec<String>,
    /// What was found, in a few sentences that head the page.
    pub findings: Vec<String>,
    /// What the words in its tables mean.
    pub(crate) glossary: Vec<Term>,
    /// The tables that are printed for people.
    pub display: Vec<Table>,
    /// All numbers in one long table, for CSV and JSON.
    pub data: Table,
    /// Whether Markdown and LaTeX give `data` too, and not `display`.
    pub(crate) typeset_data: bool,
    /// Further tables, which only the page and a [`Folder`] have.
    pub appendix: Vec<Table>,
    /// The figures.
    pub(crate) figures: Vec<Figure>,
    /// What a reader of the page can pick from. Without views, the page shows all figures.
    pub(crate) views: Vec<View>,
    /// What leads a reader to the views.
    pub(crate) explorer: view::Explorer,
    /// Drawn trees for the page.
    pub(crate) examples: Vec<Example>,
}

impl Report {
    /// A report that has only its numbers so far.
    pub fn new(title: impl Into<String>, signature: Signature, data: Table) -> Self {
        Self { title: title.into(), signature, data, ..Self::default() }
    }

    /// A report of one table, which serves people and programs alike.
    pub fn of_table(table: Table, signature: Signature) -> Self {
        Self { title: table.title.clone(), signature, display: vec![table.clone()], data: table, ..Self::default() }
    }

    fn printed_tables(&self, format: Format) -> &[Table] {
        match format {
            Format::Csv | Format::Json => std::slice::from_ref(&self.data),
            Format::Markdown | Format::Latex if self.typeset_data => std::slice::from_ref(&self.data),
            _ => &self.display,
        }
    }

    /// The text that a command prints.
    pub fn render(&self, format: Format) -> String {
        table::render(self.printed_tables(format), &self.signature, format)
    }

    /// Writes the text that a command prints. CSV and JSON go out row by row.
    pub fn write(&self, format: Format, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        table::write(self.printed_tables(format), &self.signature, format, out)
    }

    /// The report as one HTML page that needs no network.
    pub fn page(&self) -> String {
        page::render(self)
    }

    /// Its findings, printed tables, main figure and signature, as a piece of HTML without scripts.
    pub fn notebook_html(&self) -> String {
        page::fragment(self)
    }
}
