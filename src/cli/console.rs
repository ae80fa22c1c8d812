//! Standard output and error. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use crate::text::harmless;

/// The one line of progress. indicatif draws it only on a terminal.
static PROGRESS: LazyLock<Mutex<Option<ProgressBar>>> = LazyLock::new(Mutex::default);

/// Shows how the work is going, in place of the last such line.
pub fn progress(message: impl Into<String>) {
    let mut slot = PROGRESS.lock().unwrap_or_else(PoisonError::into_inner);
    let bar = slot.get_or_insert_with(|| ProgressBar::new_spinner().with_style(ProgressStyle::default_spinner()));
    // Quick runs stay quiet.
    if bar.elapsed().as_millis() > 300 {
        bar.set_message(harmless(&message.into()));
    }
}

/// Takes the line of progress off the screen.
pub fn clear_progress() {
    if let Some(bar) = PROGRESS.lock().unwrap_or_else(PoisonError::into_inner).take() {
        bar.finish_and_clear();
    }
}

/// Writes a line to standard error.
pub fn note(line: impl Display) {
    clear_progress();
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", harmless(&line.to_string()));
}

/// Writes a result's notes to standard error.
pub fn tell(notes: &crate::api::Notes) {
    notes.iter().for_each(note);
}

/// Writes a warning to standard error.
pub fn warn(line: impl Display) {
    note(format_args!("warning: {line}"));
}

/// Standard output, for streams.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if io::IsTerminal::is_terminal(&io::stdout()) {
            clear_progress();
            for chunk in bytes.utf8_chunks() {
                io::stdout().write_all(harmless(chunk.valid()).as_bytes())?;
                io::stdout().write_all(chunk.invalid())?;
            }
            return Ok(bytes.len());
        }
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Writes to standard output.
pub fn print(text: impl AsRef<[u8]>) -> anyhow::Result<()> {
    clear_progress();
    Stdout.write_all(text.as_ref()).and_then(|()| Stdout.flush()).context("cannot write the output")
}
