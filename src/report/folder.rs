//! Writes a report's tables, figures and page into a folder.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Format, PngError, Report, table, to_png};
use crate::write::{PendingFile, WriteError};

const PAGE: &str = "report.html";

/// A folder could not be filled.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    /// A file could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// A figure could not be drawn.
    #[error(transparent)]
    Png(#[from] PngError),
}

/// A folder that is known to be writable.
#[derive(Debug)]
pub struct Folder(PathBuf);

/// File stems that are safe everywhere and differ even where case does not count.
#[derive(Default)]
struct Stems(HashSet<String>);

impl Stems {
    fn unique(&mut self, name: &str) -> String {
        let safe = |c: char| if c.is_alphanumeric() || "-_+".contains(c) { c } else { '_' };
        let stem: String = name.chars().take(80).map(safe).collect();
        let mut candidates = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
        candidates.find(|candidate| self.0.insert(candidate.to_lowercase())).unwrap_or_default()
    }
}

impl Folder {
    /// Creates the folder if need be, and tries it, so that a bad place is found before the long work.
    pub fn prepare(path: &Path) -> Result<Self, WriteError> {
        std::fs::create_dir_all(path).map_err(WriteError::at(path))?;
        PendingFile::create(&path.join(PAGE))?;
        Ok(Self(path.to_owned()))
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes everything, and returns the characters that the PNG files lack a font for.
    pub fn write(&self, report: &Report) -> Result<BTreeSet<char>, FolderError> {
        let (mut files, mut stems) = (Vec::new(), Stems::default());
        let mut add = |table: &table::Table, formats: &[Format]| {
            let stem = stems.unique(&table.name);
            for &format in formats {
                let text = table::render(std::slice::from_ref(table), &report.signature, format);
                files.push((format!("{stem}.{}", format.extension()), text.into_bytes()));
            }
        };
        const FOR_PEOPLE: &[Format] = &[Format::Markdown, Format::Latex];
        let data_is_shown = report.typeset_data || report.display.contains(&report.data);
        add(
            &report.data,
            &[Format::Csv, Format::Json, Format::Markdown, Format::Latex][..if data_is_shown { 4 } else { 2 }],
        );
        report
            .display
            .iter()
            .chain(&report.appendix)
            .filter(|table| **table != report.data)
            .for_each(|table| add(table, FOR_PEOPLE));
        report.more.iter().for_each(|table| add(table, &[Format::Csv]));
        files.push((PAGE.to_owned(), report.page().into_bytes()));

        let mut stems = Stems::default();
        let figures: Vec<_> = report.figures.iter().map(|figure| (stems.unique(&figure.name), figure)).collect();
        let drawn = figures.par_iter().with_max_len(1).map(|(stem, figure)| {
            let svg = figure.to_svg(report.signature.as_str());
            Ok((stem, to_png(&svg)?, svg))
        });
        let mut missing = BTreeSet::new();
        for (stem, png, svg) in drawn.collect::<Result<Vec<_>, PngError>>()? {
            files.extend([(format!("{stem}.svg"), svg.into_bytes()), (format!("{stem}.png"), png.bytes)]);
            missing.extend(png.missing);
        }
        // Only now, or a run that is stopped while it draws would leave its tables beside an earlier run's figures.
        files.par_iter().try_for_each(|(name, bytes)| PendingFile::create(&self.0.join(name))?.commit_with(bytes))?;
        Ok(missing)
    }
}
