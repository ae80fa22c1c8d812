//! EVALB, Sekine and Collins' scorer, byte for byte but without its size limits.
//!
//! Its ways are kept even where they mislead: each side deletes tokens by its own tags, and sentences in error leave
//! the totals. `eval` does neither.

mod line;
mod parameters;
mod report;
mod sentence;
mod spmrl;

use std::io::{self, BufRead, Write};

#[cfg(feature = "cli")]
pub use parameters::atoi;
pub use parameters::{BUILT_IN, Parameters};
pub use report::Totals;
use sentence::{Complaint, Said, SentenceScorer};
pub(crate) use spmrl::Spmrl;
#[cfg(feature = "cli")]
pub(crate) use spmrl::Summary;

use crate::parallel::{self, JOB_WEIGHT};
use crate::read::TREE_LIMIT;
use crate::text::without_byte_order_mark;

/// Why a run ended without a summary.
#[derive(Debug, thiserror::Error)]
pub enum EvalbError {
    /// There were more errors than the allowance. They have been printed.
    #[error("too many errors")]
    TooManyErrors,
    /// A file could not be read, or the output could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Lines of both files. One side has one line more if the other ran out.
#[derive(Default)]
struct Job {
    first_line: u64,
    texts: [Vec<u8>; 2],
    ends: [Vec<usize>; 2],
}

/// What a job prints, with each complaint's line and its place among the rows.
#[derive(Default)]
struct Printed {
    rows: Vec<u8>,
    complaints: Vec<(usize, u64, Complaint)>,
    totals: [Totals; 2],
}

impl Job {
    /// Reads lines up to a job's weight, and says whether both files may have more.
    fn fill(&mut self, readers: &mut [&mut (dyn BufRead + Send); 2], last_line: Option<u64>) -> io::Result<bool> {
        while self.texts[0].len() + self.texts[1].len() < 2 * JOB_WEIGHT {
            let mut more = true;
            for ((reader, text), ends) in readers.iter_mut().zip(&mut self.texts).zip(&mut self.ends) {
                match io::Read::take(&mut **reader, TREE_LIMIT as u64 + 1).read_until(b'\n', text)? {
                    0 => more = false,
                    1..=TREE_LIMIT => ends.push(text.len()),
                    _ => {
                        return Err(io::Error::other(format!(
                            "line {} is longer than the limit of 16 MiB",
                            self.first_line + ends.len() as u64
                        )));
                    }
                }
            }
            if !more || last_line == Some(self.first_line + self.ends[0].len() as u64 - 1) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn line(&self, side: usize, index: usize) -> Option<&[u8]> {
        let start = index.checked_sub(1).map_or(Some(&0), |before| self.ends[side].get(before))?;
        let line = &self.texts[side][*start..*self.ends[side].get(index)?];
        Some(without_byte_order_mark(line))
    }

    fn score(&self, scorer: &mut SentenceScorer, parameters: &Parameters) -> Printed {
        let (mut printed, mut said) = (Printed::default(), Vec::new());
        for index in 0..self.ends[0].len().max(self.ends[1].len()) {
            let number = self.first_line + index as u64;
            let (gold, test) = (self.line(0, index), self.line(1, index));
            scorer.score(gold, test, &mut said);
            for next in said.drain(..) {
                match next {
                    Said::Complaint(complaint) => printed.complaints.push((printed.rows.len(), number, complaint)),
                    Said::Row(row) => {
                        report::push_row(&mut printed.rows, number, &row);
                        printed.totals[0].add(&row);
                        if row.length as i64 <= parameters.cutoff.into() {
                            printed.totals[1].add(&row);
                        }
                    }
                }
            }
            if parameters.debug > 0 && gold.is_some() && test.is_some() {
                scorer.push_trace(&mut printed.rows);
            }
        }
        printed
    }
}

/// Scores `test` against `gold` line by line. EVALB's standard output goes to `out` and its complaints to `errors`.
pub fn run<'a>(
    parameters: &Parameters,
    gold: &'a mut (dyn BufRead + Send),
    test: &'a mut (dyn BufRead + Send),
    out: &mut (dyn Write + Send),
    errors: &mut (dyn Write + Send),
) -> Result<Totals, EvalbError> {
    out.write_all(report::heading().as_bytes())?;
    let last_line = parameters.spmrl.as_ref().and_then(|spmrl| spmrl.last_line);
    let (mut readers, mut next_line, mut more) = ([gold, test], 1, true);
    let jobs = std::iter::from_fn(|| {
        let mut job = more.then(|| Job {
            first_line: next_line,
            texts: [(); 2].map(|()| Vec::with_capacity(JOB_WEIGHT * 5 / 4)),
            ..Job::default()
        })?;
        let filled = job.fill(&mut readers, last_line);
        (next_line, more) = (next_line + job.ends[0].len() as u64, matches!(filled, Ok(true)));
        Some(filled.map(|_| job).map_err(EvalbError::from))
    });
    let (mut totals, mut complaints_so_far) = ([Totals::default(); 2], 0_i64);
    let print = |Printed { rows, complaints, totals: more }| {
        let mut done = 0;
        for (place, line, complaint) in complaints {
            out.write_all(&rows[std::mem::replace(&mut done, place)..place])?;
            // EVALB never gets past text that it cannot read, and says so until its allowance is spent.
            let times = if complaint == Complaint::Unreadable { u64::MAX } else { 1 };
            for _ in 0..times {
                errors.write_all(&complaint.message(line))?;
                complaints_so_far += 1;
                if complaints_so_far > i64::from(parameters.max_errors) + 1 {
                    return Err(EvalbError::TooManyErrors);
                }
            }
        }
        for (own, more) in totals.iter_mut().zip(more) {
            own.merge(&more);
        }
        Ok(out.write_all(&rows[done..])?)
    };
    let weight = |job: &Job| job.texts[0].len() + job.texts[1].len();
    parallel::in_order(
        jobs,
        weight,
        || SentenceScorer::new(parameters),
        |scorer, job| job.score(scorer, parameters),
        print,
    )?;
    out.write_all(report::summary(&totals, parameters).as_bytes())?;
    Ok(totals[0])
}
