//! The flags that say where a report goes, and in which format.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::cli::choice::{Choice, choice, default_name};
use crate::report::{Folder, Format, Report};
use anyhow::Result;

use super::console;
use super::destination::{self, FileKind};
use crate::api::{self, Outcome};
use crate::read::unpacked_extension;

/// The command of this run, such as `parser trials`. It owns the files that it writes under `--out`.
pub static COMMAND: OnceLock<String> = OnceLock::new();

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The format of standard output
    #[arg(long, value_parser = choice::<Format>(), default_value = default_name::<Format>())]
    format: Format,
    /// Also write tables, plots (PNG and SVG) and report.html into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// Where a report is to go.
pub struct Output {
    format: Format,
    folder: Option<Folder>,
}

impl OutputArgs {
    /// Call this before the long work, since it finds out whether the folder can be written.
    pub fn prepare(&self) -> Result<Output> {
        let prepare = |path| Folder::prepare(path, COMMAND.get().map_or("", String::as_str));
        Ok(Output {
            format: self.format,
            folder: self.out.as_deref().map(prepare).transpose().map_err(api::Error::from)?,
        })
    }
}

impl Output {
    /// Standard output alone, for commands without `--out`.
    pub fn printed(format: Format) -> Self {
        Self { format, folder: None }
    }

    /// With `--out`, a file to stream into. It appears in the folder together with the report.
    pub fn scratch_file(&mut self, name: &str) -> Result<Option<std::fs::File>> {
        Ok(self.folder.as_mut().map(|folder| folder.stream(name)).transpose()?)
    }

    /// Whether figures, views and examples will be used, and so are worth making.
    pub fn wants_pictures(&self) -> bool {
        self.folder.is_some()
    }

    /// Tells a result's notes, and sends its report wherever it is to go.
    pub fn show(&self, outcome: &dyn Outcome) -> Result<()> {
        console::tell(outcome.notes());
        self.emit(&if self.wants_pictures() { outcome.illustrated_report() } else { outcome.report() })
    }

    /// Writes the files first, so that a closed pipe cannot cost them.
    pub fn emit(&self, report: &Report) -> Result<()> {
        if let Some(folder) = &self.folder {
            warn_of_missing_glyphs(&folder.write(report).map_err(api::Error::from)?);
            console::note(format_args!("wrote tables, plots and report.html to {}", folder.path().display()));
        }
        if self.format == Format::Csv {
            report.data.notes.iter().for_each(console::note);
            console::note(report.signature.as_str());
        }
        console::clear_progress();
        let mut out = std::io::BufWriter::new(console::Stdout);
        Ok(report.write(self.format, &mut out).and_then(|()| out.flush()).map_err(api::Error::from)?)
    }
}

pub fn warn_of_missing_glyphs(missing: &BTreeSet<char>) {
    if let Some(warning) = api::missing_glyphs(missing) {
        console::warn(warning);
    }
}

/// Where a stream of trees or rows goes.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct StreamArgs {
    /// Write to this file, which appears only once it is complete [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl StreamArgs {
    /// The format that was given, or else the one that the file's extension names, or else the default.
    pub fn format<Kind: Choice + Default>(&self, given: Option<Kind>) -> Kind {
        let extension = self.output.as_deref().and_then(unpacked_extension).unwrap_or_default();
        let name = match extension.as_str() {
            "md" => "markdown",
            "tex" => "latex",
            other if FileKind::Brackets.extensions().contains(&other) => "trees",
            other => other,
        };
        given.or(name.parse().ok()).unwrap_or_default()
    }

    /// Lets `produce` write this kind of file.
    pub fn write_as<T>(&self, kind: FileKind, produce: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>) -> Result<T> {
        destination::stream(self.output.as_deref(), kind, produce)
    }
}
