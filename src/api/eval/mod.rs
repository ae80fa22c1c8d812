//! `eval`: parsers against gold, in accuracy and in shape.
//!
//! ```
//! use treeshape::Tree;
//! use treeshape::api::{Input, eval};
//!
//! let gold: Tree = "(S (NP (N owls)) (VP (V hunt)))".parse()?;
//! let parse: Tree = "(S (NP (N owls)) (NP (V hunt)))".parse()?;
//! let scored = eval::Request::default().run(&Input::trees("gold", [gold]), &[Input::trees("mine", [parse])])?;
//! assert_eq!(scored.score("mine", "unlabelled_f1").unwrap().value, 100.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod figures;
mod report;
mod sentences;

use std::io::Write;
use std::path::Path;

use serde::Deserialize;

use super::selection::measures_or;
use super::{Error, Input, Notes, Outcome, ReadRequest, Result};
use crate::analysis::eval::{
    EvalError, EvalOptions, Evaluation, Pair, PairError, PairOptions, Pairing, SentenceRows, evaluate,
};
use crate::measure::{Measure, Unit};
use crate::read::{Cleaning, ReadError};
use crate::report::Report;
use crate::score::Sums;
use crate::seed::DEFAULT_SEED;
use crate::stats::Estimate;

/// The flags that say how parses are paired with gold, which `draw --against` shares.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PairRequest {
    /// Counts a parse over other words as failed, instead of stopping.
    pub skip_mismatched: bool,
}

impl PairRequest {
    pub(crate) fn open(&self, read: &ReadRequest, gold: &Input, tests: &[Input]) -> Result<Pairing> {
        let paths = std::iter::once(gold).chain(tests).flat_map(|input| &input.paths);
        if paths.filter(|path| *path == Path::new("-")).count() > 1 {
            return Err(Error::usage(ReadError::StdinTwice));
        }
        let mut systems = Vec::new();
        for test in tests {
            systems.push((test.name.clone(), read.open(test)?));
        }
        let options = PairOptions { keep_punct: read.keep_punct, skip_mismatched: self.skip_mismatched };
        Ok(Pairing::new(read.open(gold)?, systems, options)?)
    }
}

/// What to evaluate.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// How parses are paired with gold.
    #[serde(flatten)]
    pub pair: PairRequest,
    /// How many of each system's worst parses to list.
    pub worst: usize,
    /// Displays the further scores too.
    pub details: bool,
    /// The measures in which shapes are compared; the main ones if there is none.
    pub measures: Vec<String>,
    /// The seed of the resampling and the random baseline.
    pub seed: u64,
    /// How both sides are read.
    #[serde(flatten)]
    pub read: ReadRequest,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            pair: PairRequest::default(),
            worst: 0,
            details: false,
            measures: Vec::new(),
            seed: DEFAULT_SEED,
            read: ReadRequest::default(),
        }
    }
}

impl Request {
    /// Scores each test input against gold.
    pub fn run(&self, gold: &Input, tests: &[Input]) -> Result<Scored> {
        self.run_with_sentences(gold, tests, None)
    }

    /// The same, and writes every sentence's scores as CSV if there is a writer.
    pub fn run_with_sentences(
        &self,
        gold: &Input,
        tests: &[Input],
        mut sentences: Option<&mut (dyn Write + Send)>,
    ) -> Result<Scored> {
        let mut measures = measures_or(&self.measures, Measure::main())?;
        measures.retain(|measure| measure.applies_to(Unit::Tree));
        if measures.is_empty() {
            return Err(Error::usage("shapes are compared on whole trees, and these measures look outside a phrase"));
        }
        let options = EvalOptions { measures, worst: self.worst, seed: self.seed };
        let mut notes = Notes::default();
        let tests = Input::distinct(tests, &mut notes)?;
        let pairing = self.pair.open(&self.read, gold, &tests)?;

        if let Some(out) = &mut sentences {
            out.write_all(sentences::heading().as_bytes())?;
        }
        let render = |out: &mut Vec<u8>, pair: &Pair, sums: &Sums, embedding| {
            sentences::push_row(out, &tests[pair.system].name, pair, sums, embedding);
        };
        let evaluation = evaluate(&pairing, &options, sentences.map(|out| SentenceRows { render: &render, out }))?;

        notes.read(&gold.name, &evaluation.gold);
        for system in &evaluation.systems {
            notes.read(&system.name, &system.reading);
        }
        let draw_commands = tests.iter().map(|test| self.draw_command(gold, test)).collect();
        let (gold, request, cleaning) = (gold.name.clone(), self.clone(), pairing.cleaning);
        Ok(Scored { evaluation, gold, request, options, cleaning, draw_commands, notes })
    }

    /// The command that draws a system's parses below gold; `None` for trees in memory.
    fn draw_command(&self, gold: &Input, test: &Input) -> Option<String> {
        let mut command =
            format!("treeshape draw {} --against {}", quoted(gold.paths.first()?), quoted(test.paths.first()?));
        if self.read.keep_punct {
            command += " --keep-punct";
        }
        if self.pair.skip_mismatched {
            command += " --skip-mismatched";
        }
        Some(command)
    }
}

/// A path as a shell must be given it.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    if text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// The result of `eval`.
pub struct Scored {
    /// All that was found.
    pub evaluation: Evaluation,
    gold: String,
    request: Request,
    options: EvalOptions,
    cleaning: Cleaning,
    draw_commands: Vec<Option<String>>,
    notes: Notes,
}

impl Scored {
    /// One number, by the system and the metric of its row in CSV, such as `labelled_f1` or `hi:rogers_j`.
    pub fn score(&self, system: &str, metric: &str) -> Option<Estimate> {
        self.rows().into_iter().find(|row| row.system == system && row.metric == metric)?.estimate
    }
}

impl Outcome for Scored {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        self.tables()
    }

    fn illustrated_report(&self) -> Report {
        let mut report = self.tables();
        figures::add_pictures(&mut report, &self.evaluation, &self.options);
        report
    }
}

impl From<PairError> for Error {
    fn from(error: PairError) -> Self {
        match error {
            PairError::Read(error) => Self::Read(error),
            other => Self::failed(other),
        }
    }
}

impl From<EvalError> for Error {
    fn from(error: EvalError) -> Self {
        match error {
            EvalError::Pair(error) => error.into(),
            other => Self::failed(other),
        }
    }
}
