//! The files that a report makes in a folder: its tables, its figures and its page.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};

use rayon::prelude::*;

use super::{Format, PngError, Report, Signature, Table, table, to_png};

/// The name of the page.
pub const PAGE: &str = "report.html";

/// A name is cut to this many characters, which at four bytes each every file system takes.
const LONGEST_STEM: usize = 56;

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

/// File stems that are safe everywhere and differ even where case does not count.
#[derive(Default)]
struct Stems(HashSet<String>);

fn safe(name: &str) -> String {
    name.chars().take(LONGEST_STEM).map(|c| if c.is_alphanumeric() || "-_+".contains(c) { c } else { '_' }).collect()
}

impl Stems {
    fn unique(&mut self, name: &str) -> String {
        // Only a plain word names a subfolder. Any other slash is from a user's text, as in `joint-S/NP`.
        let is_folder = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase());
        let stem = match name.split_once('/') {
            Some((folder, rest)) if is_folder(folder) => format!("{folder}/{}", safe(rest)),
            _ => safe(name),
        };
        let (mut candidate, mut number) = (stem.clone(), 1);
        while !self.0.insert(candidate.to_lowercase()) {
            number += 1;
            candidate = format!("{stem}-{number}");
        }
        candidate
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
        tables.extend(self.more.iter().map(|table| (table, vec![Format::Csv])));
        tables
    }

    /// Draws the figures and the page, and names every file.
    pub(crate) fn files(&self) -> Result<Files<'_>, PngError> {
        let (mut files, mut stems) = (Vec::new(), Stems::default());
        for (table, formats) in self.saved_tables() {
            let stem = stems.unique(&table.name);
            files.extend(formats.into_iter().map(|format| File {
                name: format!("{stem}.{}", format.extension()),
                content: Content::Table(table, format, &self.signature),
            }));
        }
        let draw_figures = || -> Result<Vec<_>, PngError> {
            let each = self.figures.par_iter().with_max_len(1).map(|figure| {
                let svg = figure.to_svg(self.signature.as_str());
                let png = if cfg!(feature = "png") { Some(to_png(&svg)?) } else { None };
                Ok((&figure.name, svg, png))
            });
            each.collect()
        };
        let (page, drawn) = rayon::join(|| self.page(), draw_figures);
        files.push(File::of_bytes(PAGE.to_owned(), page));

        let (mut stems, mut missing) = (Stems::default(), BTreeSet::new());
        for (name, svg, png) in drawn? {
            let stem = stems.unique(name);
            files.push(File::of_bytes(format!("{stem}.svg"), svg));
            if let Some(png) = png {
                files.push(File::of_bytes(format!("{stem}.png"), png.bytes));
                missing.extend(png.missing);
            }
        }
        Ok(Files { files, missing })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stems_are_distinct_and_stay_in_the_folder() {
        let mut stems = Stems::default();
        let names = ["pairs/a+b", "pairs/A+b", "pairs/../x", "joint-S/NP", "../up", "/root"];
        let expected = ["pairs/a+b", "pairs/A+b-2", "pairs/___x", "joint-S_NP", "___up", "_root"];
        assert_eq!(names.map(|name| stems.unique(name)), expected);
    }
}
