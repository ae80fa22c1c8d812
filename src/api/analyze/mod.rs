//! `analyze`: the shape of one treebank.
//!
//! ```
//! use treeshape::api::{Input, Outcome, analyze};
//!
//! let analysis = analyze::Request::default().run(&Input::paths(["treebanks/english.mrg"]))?;
//! assert_eq!(analysis.profile().category("tree").unwrap().count, 100);
//! assert_eq!(analysis.report().data.columns[..3], ["category", "measure", "n"]);
//! # Ok::<(), treeshape::api::Error>(())
//! ```

pub(crate) mod corpus;
pub(crate) mod figures;
mod overview;
mod report;

use std::io;

use serde::Deserialize;

pub(crate) use self::overview::HEADLINES;
use self::report::{ProfileReport, profile_report};
use super::figures::Evidence;
use super::selection::SelectionRequest;
use super::{Error, Input, Notes, Outcome, ReadRequest, Result};
use crate::analysis::group::{Group, Run};
use crate::analysis::trend::{Series, Trends};
use crate::analysis::{Corpus, GroupBy, PartSummary, Profile, Profiler, Selection};
use crate::measure::Measure;
use crate::read::{ReadError, Treebank};
use crate::report::Report;
use crate::seed::DEFAULT_SEED;
use crate::stats::{Summary, Unit};

/// Figures show the histograms of this many groups at most, and only the means of more.
const MOST_HISTOGRAMS: usize = 40;

/// Groups other than files and documents are all held until the end, and each takes up to a megabyte.
const MOST_OPEN_GROUPS: usize = 5000;

/// The most equal bins that may be asked for.
const MOST_BINS: u32 = 10_000;

/// What to measure.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Gives the statistics of each file.
    pub by_file: bool,
    /// Gives the statistics of each value of a key, such as `genre`, or of each bin of a number, such as `year:100`.
    pub by: Option<String>,
    /// Gives each measure's slope against this key, which must be a number.
    pub trend: Option<String>,
    /// What is taken to be independent.
    pub unit: Unit,
    /// Makes the profile to be saved [compact](Profile::compact).
    pub compact: bool,
    /// Takes all measures, so that [`Analysis::save`] writes a profile that is good for any later use.
    pub save: bool,
    /// Histograms have this many equal bins.
    pub bins: Option<u32>,
    /// Also gathers what only [`Outcome::illustrated_report`] needs, such as example trees.
    pub pictures: bool,
    /// The seed of anything random.
    pub seed: u64,
    /// The measures and categories.
    #[serde(flatten)]
    pub selection: SelectionRequest,
    /// How to read and clean.
    #[serde(flatten)]
    pub read: ReadRequest,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            by_file: false,
            by: None,
            trend: None,
            unit: Unit::default(),
            compact: false,
            save: false,
            bins: None,
            pictures: false,
            seed: DEFAULT_SEED,
            selection: SelectionRequest::default(),
            read: ReadRequest::default(),
        }
    }
}

/// Refuses a number of bins that no histogram can have.
pub(crate) fn check_bins(bins: Option<u32>) -> Result<()> {
    match bins {
        Some(count) if !(1..=MOST_BINS).contains(&count) => {
            Err(Error::usage(format!("--bins must be from 1 to {MOST_BINS}")))
        }
        _ => Ok(()),
    }
}

/// The groups that `--by` asks for.
pub(crate) fn group_by(by: Option<&str>) -> Result<Option<GroupBy>> {
    by.map(str::parse).transpose().map_err(Error::usage)
}

/// Refuses a unit that the slopes would not have.
pub(crate) fn check_trend(trend: Option<&str>, unit: Unit) -> Result<()> {
    if trend.is_some() && unit == Unit::Tree {
        return Err(Error::usage("a slope's interval rests on whole documents, so --trend cannot go with --unit tree"));
    }
    Ok(())
}

impl Request {
    /// Measures trees, profiles, or both together.
    pub fn run(&self, input: &Input) -> Result<Analysis> {
        check_bins(self.bins)?;
        check_trend(self.trend.as_deref(), self.unit)?;
        let (selection, by) = (self.selection.resolve()?, group_by(self.by.as_deref())?);
        let mut corpus = corpus::open(input, &self.read)?;
        self.check(&corpus, &selection)?;
        let is_split = self.by_file || by.is_some() || self.trend.is_some();
        if let Some(trees) = corpus.trees.as_mut().filter(|_| self.pictures || (self.save && is_split)) {
            trees.spool()?;
        }

        let measures = if self.save { Measure::all() } else { selection.measures.clone() };
        let taken = Selection { measures, ..selection.clone() };
        let profiler = Profiler { selection: &taken, unit: self.unit, stands_in_for_trees: self.save };
        let (mut of_profiles, mut parts) = (Vec::new(), Parts::default());
        let mut profile = corpus.profile(
            &taken,
            |name, profile| of_profiles.extend(self.by_file.then(|| PartSummary::of(name, profile))),
            |trees| self.measure(trees, profiler, by.as_ref(), &mut parts),
        )?;
        if corpus.trees.is_none() {
            corpus::check_flags(&input.name, &profile, &self.read, self.unit)?;
        }
        let mut to_save = self.save.then(|| profile.clone());
        if let Some(saved) = to_save.as_mut().filter(|_| self.compact) {
            saved.compact();
        }
        profile.keep_measures(&selection.measures);
        parts.groups.splice(0..0, of_profiles);
        parts.finish(&profile, &selection.measures);

        let mut notes = Notes::default();
        corpus::describe(&mut notes, &input.name, &corpus, &[&profile], &selection);
        let mut evidence = None;
        if let Some(trees) = corpus.trees.as_ref().filter(|_| self.pictures && Evidence::suits(parts.groups.len())) {
            let groups = if self.by_file { Some(GroupBy::file()) } else { by.clone().filter(|_| self.trend.is_none()) };
            evidence = Some(Evidence::gather(trees, &selection, &input.name, groups.as_ref())?);
        }
        let (name, measures) = (input.name.clone(), selection.measures);
        Ok(Analysis { name, profile, to_save, measures, by, parts, evidence, request: self.clone(), notes })
    }

    fn check(&self, corpus: &Corpus, selection: &Selection) -> Result<()> {
        if self.trend.is_some() && self.by_file {
            return Err(Error::usage("a trend runs across files, so --trend cannot go with --by-file"));
        }
        if self.save && corpus.has_profiles() && !Corpus::beyond_profiles(selection).is_empty() {
            return Err(Error::usage("new categories need the trees, so they cannot be saved from a profile"));
        }
        if self.by.is_some() {
            corpus.require_trees("--by")?;
        }
        if self.trend.is_some() {
            corpus.require_trees("--trend")?;
        }
        Ok(())
    }

    /// The profile of all the trees. Their groups or trends go to `parts`.
    fn measure(
        &self,
        trees: &Treebank,
        profiler: Profiler,
        by: Option<&GroupBy>,
        parts: &mut Parts,
    ) -> std::result::Result<Profile, ReadError> {
        let whole = if let Some(key) = &self.trend {
            let trends = parts.trends.insert(Trends::new(key, by));
            profiler.by_group(trees, &trends.runs(), |run, profile| trends.add(&run, sums(profile)))?
        } else {
            let groups = match by {
                Some(by) if self.by_file => by.clone().within(Run::File),
                Some(by) if by.follows_the_source() => by.clone(),
                Some(by) => by.clone().at_most(MOST_OPEN_GROUPS),
                None if self.by_file => GroupBy::file(),
                None => return profiler.of(trees),
            };
            profiler.by_group(trees, &groups, |group, profile| {
                parts.groups.push(self.summary(group, profile, parts.groups.len()));
                Ok(())
            })?
        };
        if self.save { profiler.of(trees) } else { Ok(whole) }
    }

    fn summary(&self, group: Group, profile: &Profile, earlier: usize) -> PartSummary {
        let mut summary = PartSummary::of(&group.name, profile);
        if self.by_file && self.by.is_some() {
            group.document.key("file").unwrap_or_default().clone_into(&mut summary.name);
            summary.group = Some(group.name);
        }
        summary.profile = (self.pictures && earlier < MOST_HISTOGRAMS).then(|| profile.clone());
        summary
    }
}

/// What was found about parts of a treebank.
#[derive(Default)]
struct Parts {
    groups: Vec<PartSummary>,
    trends: Option<Trends>,
}

fn series(category: &str, measure: &Measure) -> Series {
    vec![category.to_owned(), measure.name.to_owned()]
}

/// The sum and the number of the values of each measure in each category.
fn sums(profile: &Profile) -> impl Iterator<Item = (Series, [f64; 2])> {
    profile.categories.iter().flat_map(|category| {
        category.distributions.iter().filter_map(|(measure, distribution)| {
            let Summary { n, mean, .. } = distribution.summary()?;
            Some((series(&category.name, measure), [mean * n as f64, n as f64]))
        })
    })
}

impl Parts {
    fn finish(&mut self, whole: &Profile, measures: &[&'static Measure]) {
        for group in &mut self.groups {
            group.keep_measures(measures);
        }
        if let Some(trends) = &mut self.trends {
            let mut followed = Vec::new();
            for category in &whole.categories {
                let measures = category.distributions.iter().map(|(measure, _)| measure);
                followed.extend(measures.map(|measure| (series(&category.name, measure), measure.scale.range())));
            }
            trends.fit(&followed);
        }
    }
}

/// The result of [`Request::run`].
pub struct Analysis {
    name: String,
    profile: Profile,
    /// The profile with all measures, if it was asked for.
    to_save: Option<Profile>,
    measures: Vec<&'static Measure>,
    by: Option<GroupBy>,
    parts: Parts,
    evidence: Option<Evidence>,
    request: Request,
    notes: Notes,
}

impl Analysis {
    /// The distributions of the measures that were asked for.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Writes the profile as a file, with all measures if [`Request::save`] was set.
    pub fn save(&self, out: impl io::Write) -> io::Result<()> {
        self.to_save.as_ref().unwrap_or(&self.profile).save(out)
    }

    fn showing(&self, with_pictures: bool) -> Report {
        let key = self.by.as_ref().map(GroupBy::to_string);
        let groups = &self.parts.groups;
        let found = ProfileReport {
            name: &self.name,
            profile: &self.profile,
            measures: &self.measures,
            parts: (!groups.is_empty()).then_some(groups),
            group_key: if self.request.by_file { "file" } else { key.as_deref().unwrap_or_default() },
            by: key.as_deref(),
            rows_are_files: self.request.by_file,
            trends: self.parts.trends.as_ref(),
            bins: self.request.bins,
        };
        let mut report = profile_report(&found);
        if with_pictures {
            figures::illustrate(&mut report, &found, self.evidence.as_ref());
        }
        Report { preamble: self.notes.lines(), signature: report.signature.with("seed", self.request.seed), ..report }
    }
}

impl Outcome for Analysis {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        self.showing(false)
    }

    fn illustrated_report(&self) -> Report {
        self.showing(true)
    }
}
