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

mod caveats;
mod figures;
mod rows;
mod runs;
mod sentences;
mod tables;

use std::io::Write;
use std::path::Path;

#[cfg(feature = "cli")]
pub(crate) use runs::expand_patterns;
use serde::Deserialize;

use super::selection::measures_or;
use super::{Error, Input, Notes, Outcome, ReadRequest, Result};
use crate::analysis::eval::{
    EvalError, EvalOptions, Evaluation, Pair, PairError, PairOptions, Pairing, SentenceRows, evaluate,
};
use crate::measure::{self, Measure};
use crate::read::Cleaning;
use crate::report::Report;
use crate::score::Sums;
use crate::seed::DEFAULT_SEED;
use crate::stats::{Estimate, Unit, Units};

/// What the shapes of dependency trees are compared in, beside the main measures.
const OF_DEPENDENCIES: [&str; 4] =
    ["mean_dependency_distance", "mean_hierarchical_distance", "head_initial_share", "non_projective_arcs"];

/// The flags that say how parses are paired with gold, which `draw --against` shares.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PairRequest {
    /// Counts a parse over other words as failed, instead of stopping.
    pub skip_mismatched: bool,
    /// Pairs through dropped, added and changed words.
    pub align: bool,
    /// Mends the brackets at the end of a parse.
    pub repair: bool,
}

impl PairRequest {
    pub(crate) fn open(&self, unit: Unit, read: &ReadRequest, gold: &Input, tests: &[Input]) -> Result<Pairing> {
        Input::check_stdin_once(std::iter::once(gold).chain(tests))?;
        let mut systems = Vec::new();
        for test in tests {
            systems.push((test.name.clone(), read.open(test)?));
        }
        let Self { skip_mismatched, align, repair } = *self;
        let options = PairOptions { keep_punct: read.keep_punct, skip_mismatched, align, repair, unit };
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
    /// Sorts the errors into kinds.
    pub errors: bool,
    /// What is taken to be independent in intervals and tests.
    pub unit: Unit,
    /// The measures in which shapes are compared; the main ones if there is none.
    pub measures: Vec<String>,
    /// The seed of the ceilings and the random baseline.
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
            errors: false,
            unit: Unit::default(),
            measures: Vec::new(),
            seed: DEFAULT_SEED,
            read: ReadRequest::default(),
        }
    }
}

impl Request {
    /// Scores each test input against gold. Inputs that were given one name are runs of one system, and so are the
    /// matches of a named pattern such as `seed*/test.txt`.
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
        if tests.is_empty() {
            return Err(Error::usage("there is no output to score"));
        }
        let chosen_measures = self.chosen_measures()?;
        let mut notes = Notes::default();
        let runs = runs::name_runs(tests, &mut notes)?;
        let pairing = self.pair.open(self.unit, &self.read, gold, &runs)?;
        if self.errors && pairing.scores_arcs {
            return Err(Error::failed(
                "--errors sorts the errors of brackets; for dependencies, --details scores each relation",
            ));
        }
        let measures = chosen_measures.unwrap_or_else(|| usual_measures(&pairing));
        let options = EvalOptions { measures, worst: self.worst, errors: self.errors, seed: self.seed };

        if let Some(out) = &mut sentences {
            out.write_all(sentences::heading(&pairing).as_bytes())?;
        }
        let render = |out: &mut Vec<u8>, pair: &Pair, sums: &Sums, embedding| {
            sentences::push_row(out, &pairing, pair, sums, embedding);
        };
        let evaluation = evaluate(&pairing, &options, sentences.map(|out| SentenceRows { render: &render, out }))?;

        notes.read(&gold.name, &evaluation.gold);
        let mut draw_commands = Vec::new();
        for system in &evaluation.systems {
            notes.read(&system.name, &system.reading);
            let first_run = runs.iter().find(|run| run.name == system.name);
            draw_commands.push(first_run.and_then(|run| self.draw_command(gold, run, pairing.cleaning)));
        }
        Ok(Scored {
            rows: rows::rows(&evaluation),
            evaluation,
            gold: gold.name.clone(),
            gold_has_heads: pairing.gold_has_heads,
            scores_punctuation: pairing.scores_punctuation,
            request: self.clone(),
            cleaning: pairing.cleaning,
            units: pairing.units,
            draw_commands,
            notes,
        })
    }

    /// Those of the named measures that apply to whole trees; `None` if none is named.
    fn chosen_measures(&self) -> Result<Option<Vec<&'static Measure>>> {
        let mut measures = measures_or(&self.measures, Vec::new())?;
        if measures.is_empty() {
            return Ok(None);
        }
        measures.retain(|measure| measure.applies_to(measure::Unit::Tree));
        if measures.is_empty() {
            return Err(Error::usage("shapes are compared on whole trees, and these measures look outside a phrase"));
        }
        Ok(Some(measures))
    }

    /// The command that draws a system's parses below gold; `None` for trees in memory.
    fn draw_command(&self, gold: &Input, test: &Input, cleaning: Cleaning) -> Option<String> {
        let (gold, test) = (quoted(gold.paths.first()?), quoted(test.paths.first()?));
        // Lengths only choose the sentences, which `--number` does here.
        let mut flags = self.read.flags(Cleaning { min_leaves: None, max_leaves: None, ..cleaning });
        let PairRequest { skip_mismatched, align, repair } = self.pair;
        let switches = [(skip_mismatched, "skip-mismatched"), (align, "align"), (repair, "repair")];
        flags.extend(switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.to_owned()));
        let flags: String = flags.iter().map(|flag| format!(" --{flag}")).collect();
        Some(format!("treeshape draw {gold} --against {test}{flags}"))
    }
}

fn usual_measures(pairing: &Pairing) -> Vec<&'static Measure> {
    let mut measures = Measure::main();
    if pairing.scores_arcs {
        measures.extend(OF_DEPENDENCIES.map(|name| Measure::named(name).expect("it is one of the measures")));
    }
    measures
}

/// A path as a shell must be given it.
fn quoted(path: &Path) -> String {
    crate::text::quoted(&path.display().to_string())
}

/// The result of `eval`.
pub struct Scored {
    /// All that was found.
    pub evaluation: Evaluation,
    rows: Vec<rows::Row>,
    gold: String,
    gold_has_heads: bool,
    scores_punctuation: bool,
    request: Request,
    cleaning: Cleaning,
    units: Units,
    /// For each system.
    draw_commands: Vec<Option<String>>,
    notes: Notes,
}

impl Scored {
    /// The names of the systems, in the order given.
    pub fn systems(&self) -> Vec<&str> {
        self.evaluation.systems.iter().map(|system| system.name.as_str()).collect()
    }

    /// One number, by the system and the metric of its row in CSV, such as `labelled_f1` or `hi:rogers_j`.
    pub fn score(&self, system: &str, metric: &str) -> Option<Estimate> {
        self.rows.iter().find(|row| row.system == system && row.metric == metric)?.estimate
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
        figures::add_pictures(&mut report, &self.evaluation);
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
