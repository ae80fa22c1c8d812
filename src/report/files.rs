//! The files that a report makes in a folder: its tables, its figures and its page.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::names::{DistinctNames, stem};
use super::table::latex;
use super::{Format, PngError, Report, Signature, Table, table, to_png};
use crate::parallel;

/// The name of the page.
pub const PAGE: &str = "report.html";

/// All that a report puts in a folder.
pub struct Files<'a> {
    pub files: Vec<File<'a>>,
    /// The characters that the PNG files lack a font for.
    pub missing: BTreeSet<char>,
}

/// One file.
pub struct File<'a> {
    /// Its path within the folder, with `/` after a subfolder. It is safe on every system, and no other file has it.
    pub name: String,
    content: Content<'a>,
}

enum Content<'a> {
    Bytes(Vec<u8>),
    /// It may have millions of rows, so it is rendered only as it is written.
    Table(&'a Table, Format, &'a Signature),
}

impl File<'_> {
    fn of_bytes(name: String, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name, content: Content::Bytes(bytes.into()) }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.content {
            Content::Bytes(ref bytes) => out.write_all(bytes),
            Content::Table(table, format, signature) => {
                table::write(std::slice::from_ref(table), signature, format, out)
            }
        }
    }
}

impl Report {
    /// Each table once, with the formats that it is saved in.
    fn saved_tables(&self) -> Vec<(&Table, Vec<Format>)> {
        const FOR_PEOPLE: [Format; 2] = [Format::Markdown, Format::Latex];
        let mut data_formats = vec![Format::Csv];
        // Millions of rows as JSON would fill a gigabyte, and few programs could load it.
        if self.data.streamed.is_none() {
            data_formats.push(Format::Json);
            if self.typeset_data || self.display.contains(&self.data) {
                data_formats.extend(FOR_PEOPLE);
            }
        }
        let mut tables = vec![(&self.data, data_formats)];
        for table in self.display.iter().chain(&self.appendix).filter(|table| **table != self.data) {
            tables.push((table, if table.is_for_programs { vec![Format::Csv] } else { FOR_PEOPLE.to_vec() }));
        }
        tables
    }

    fn table_files(&self) -> Vec<File<'_>> {
        let (mut files, mut stems, tables) = (Vec::new(), DistinctNames::default(), self.saved_tables());
        let labels = latex::distinct_labels(tables.iter().map(|(table, _)| *table));
        for ((table, formats), label) in tables.into_iter().zip(labels.chunks(1)) {
            let stem = stems.take(stem(&table.name));
            for format in formats {
                let content = if format == Format::Latex {
                    Content::Bytes(latex::render(std::slice::from_ref(table), label, self.signature.as_str()).into())
                } else {
                    Content::Table(table, format, &self.signature)
                };
                files.push(File { name: format!("{stem}.{}", format.extension()), content });
            }
        }
        files
    }

    /// Draws the figures and the page, and names every file.
    pub(crate) fn files(&self) -> Result<Files<'_>, PngError> {
        let mut files = self.table_files();
        let draw_figures = || -> Result<Vec<_>, PngError> {
            let each = parallel::map(&self.figures, |figure| {
                let svg = figure.to_svg(self.signature.as_str());
                let png = if cfg!(feature = "png") { Some(to_png(&svg)?) } else { None };
                Ok((&figure.name, svg, png))
            });
            each.into_iter().collect()
        };
        let (page, drawn) = parallel::join(|| self.page(), draw_figures);
        files.push(File::of_bytes(PAGE.to_owned(), page));

        let (mut stems, mut missing) = (DistinctNames::default(), BTreeSet::new());
        for (name, svg, png) in drawn? {
            let stem = stems.take(stem(name));
            files.push(File::of_bytes(format!("{stem}.svg"), svg));
            if let Some(png) = png {
                files.push(File::of_bytes(format!("{stem}.png"), png.bytes));
                missing.extend(png.missing);
            }
        }
        Ok(Files { files, missing })
    }
}
