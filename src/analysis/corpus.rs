//! One treebank as users name it: trees in files, saved profiles, shipped ones, or a mixture.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::profile::keep_in_order;
use super::profile_file::KIND;
use super::sorter::Sorter;
use super::{Categories, CategoryProfile, Different, Extremes, Profile, SHIPPED, Selection, WHOLE_TREES};
use crate::measure::Measure;
use crate::read::{self, Cleaning, Dialect, Entry, InputFile, ReadError, ReadOptions, Reading, SourceFile, Treebank};
use crate::saved::{self, SavedError};
use crate::stats::Summary;

/// Why a corpus cannot be measured.
#[derive(Debug, thiserror::Error)]
pub enum CorpusError {
    /// Its trees cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// One of its profiles cannot be read.
    #[error("cannot use {file}")]
    Saved {
        /// The profile's name.
        file: String,
        /// What is wrong with it.
        source: SavedError,
    },
    /// A name after `@` is not that of a shipped profile.
    #[error("there is no built-in profile {0}; there are @{names}", names = SHIPPED.map(|(name, ..)| name).join(", @"))]
    NotShipped(String),
    /// Two parts were cleaned or sorted into categories differently.
    #[error(transparent)]
    Different(#[from] Different),
}

/// One file's statistics.
#[derive(Clone, Debug)]
pub struct FileSummary {
    /// The file's name.
    pub file: String,
    /// Each category's name with its statistics.
    pub categories: Vec<(String, Vec<(&'static Measure, Summary)>)>,
}

impl FileSummary {
    /// Keeps these measures alone, in this order.
    pub fn keep_measures(&mut self, measures: &[&'static Measure]) {
        self.categories.iter_mut().for_each(|(_, summaries)| keep_in_order(summaries, measures));
    }

    /// The statistics of a profile, under a name.
    pub fn of(file: &str, profile: &Profile) -> Self {
        let categories =
            profile.categories.iter().map(|category| (category.name.clone(), category.summaries().collect()));
        Self { file: file.to_owned(), categories: categories.collect() }
    }
}

/// Trees and profiles that count as one treebank.
#[derive(Clone)]
pub struct Corpus {
    /// The files that hold trees, if any.
    pub trees: Option<Treebank>,
    profiles: Vec<InputFile>,
    cleaning: Cleaning,
    /// Whom to credit for the shipped profiles in it.
    pub credits: Vec<&'static str>,
}

impl Corpus {
    /// The corpus in these paths. One such as `@keyaki` that names no file is a shipped profile.
    pub fn open(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        in_memory: &[InputFile],
        options: ReadOptions,
    ) -> Result<Self, CorpusError> {
        let (mut on_disk, mut shipped, mut credits) = (Vec::new(), Vec::new(), Vec::new());
        for path in paths {
            let name = path.as_ref().to_string_lossy();
            match name.strip_prefix('@').filter(|_| !path.as_ref().exists()) {
                Some(wanted) => {
                    let found = SHIPPED.iter().find(|(known, ..)| known.eq_ignore_ascii_case(wanted));
                    let (_, credit, bytes) = found.ok_or_else(|| CorpusError::NotShipped(name.to_string()))?;
                    shipped.push(InputFile::in_memory(&name, bytes));
                    credits.push(*credit);
                }
                None => on_disk.push(path),
            }
        }
        let sort = |mut file: InputFile| {
            let is_profile = saved::kind_named_in(&file.peek(64)?) == Some(KIND.name);
            Ok((file, is_profile))
        };
        let sorted: Vec<_> = [&read::list_files(on_disk)?, in_memory].concat().into_par_iter().map(sort).collect();
        let (mut profiles, mut trees) = (Vec::new(), Vec::new());
        for (file, is_profile) in sorted.into_iter().collect::<Result<Vec<_>, ReadError>>()? {
            if is_profile { &mut profiles } else { &mut trees }.push(file);
        }
        // A folder of profiles may have a README.
        if !profiles.is_empty() && trees.iter().all(InputFile::is_notice) {
            trees.clear();
        }
        profiles.extend(shipped);
        let cleaning = options.cleaning;
        Ok(Self {
            trees: (!trees.is_empty()).then(|| Treebank::from_files(trees, options)),
            profiles,
            cleaning,
            credits,
        })
    }

    /// Whether a part of it is known only by its distributions.
    pub fn has_profiles(&self) -> bool {
        !self.profiles.is_empty()
    }

    /// The categories of a selection that its profiles may lack, since they were saved with the default ones.
    pub fn beyond_profiles(selection: &Selection) -> Vec<String> {
        let named = match &selection.categories {
            Categories::Named(named) => &named[..],
            Categories::OfDialect | Categories::Labels => &[],
        };
        let is_default = |name: &str| Dialect::penn().categories().iter().any(|category| category.name == name);
        let custom =
            named.iter().filter(|(name, labels)| !labels.is_empty() || !is_default(name)).map(|(name, _)| name);
        custom.chain(selection.patterns.iter().map(|(name, _)| name)).cloned().collect()
    }

    /// Measures all of it. Trees add to `extremes`, and each file adds to `by_file`.
    pub fn profile(
        &self,
        selection: &Selection,
        extremes: Option<&mut Extremes>,
        mut by_file: Option<&mut Vec<FileSummary>>,
    ) -> Result<Profile, CorpusError> {
        // The profiles come first, so that a difference is found before the long work.
        let asked =
            Profile { cleaning: self.cleaning, category_choice: selection.describe_categories(), ..Profile::default() };
        let mut whole: Option<(String, Profile)> =
            self.trees.as_ref().map(|_| ("this command".to_owned(), asked.clone()));
        let mut lacking = Vec::new();
        for file in &self.profiles {
            let mut part = load(file)?;
            if part.category_choice == Categories::OfDialect.to_string() && selection.categories != Categories::Labels {
                lacking = Self::beyond_profiles(selection);
                narrow(&mut part, selection, &lacking);
            }
            part.keep_measures(&selection.measures);
            by_file.iter_mut().for_each(|files| files.push(FileSummary::of(&file.name, &part)));
            // Flags that were not given are taken from the first profile.
            let (first, sum) = whole.get_or_insert_with(|| {
                let (cleaning, choice) =
                    (self.cleaning != Cleaning::default(), asked.category_choice != Categories::OfDialect.to_string());
                let start = Profile {
                    cleaning: if cleaning { self.cleaning } else { part.cleaning },
                    category_choice: if choice { &asked } else { &part }.category_choice.clone(),
                    ..Profile::default()
                };
                (if cleaning || choice { "this command" } else { &file.name }.to_owned(), start)
            });
            sum.merge(part)
                .map_err(|difference| Different { names: [first.clone(), file.name.clone()], difference })?;
        }
        let (_, mut sum) = whole.unwrap_or_default();
        if let Some(trees) = &self.trees {
            let part = match by_file {
                Some(files) => profile_by_file(trees, selection, files, extremes)?,
                None => Profile::gather(trees, selection, extremes)?,
            };
            let names = ["the profiles", "the trees"].map(str::to_owned);
            sum.merge(part).map_err(|difference| Different { names, difference })?;
            sum.categories.retain(|category| !lacking.contains(&category.name));
        }
        Ok(sum)
    }
}

fn load(file: &InputFile) -> Result<Profile, CorpusError> {
    let mut bytes = Vec::new();
    file.open().and_then(|mut reader| reader.read_to_end(&mut bytes)).map_err(ReadError::io(&file.name))?;
    Profile::load(&bytes).map_err(|source| CorpusError::Saved { file: file.name.clone(), source })
}

/// Keeps those of a profile's default categories that a selection asks for.
fn narrow(profile: &mut Profile, selection: &Selection, lacking: &[String]) {
    if let Categories::Named(named) = &selection.categories {
        let place = |category: &CategoryProfile| named.iter().position(|(name, _)| *name == category.name);
        profile.categories.retain(|category| category.name == WHOLE_TREES || place(category).is_some());
        profile
            .categories
            .iter_mut()
            .for_each(|category| category.rank = place(category).map_or(0, |place| place as u32 + 1));
    }
    profile.categories.retain(|category| !lacking.contains(&category.name));
    profile.category_choice = selection.describe_categories();
}

fn profile_by_file(
    trees: &Treebank,
    selection: &Selection,
    files: &mut Vec<FileSummary>,
    extremes: Option<&mut Extremes>,
) -> Result<Profile, ReadError> {
    let new = |name: &str| CategoryProfile::new(name, selection);
    let mut whole = Profile::from_parts([], Reading::default(), trees.options.cleaning, selection);
    let empty = whole.clone();
    let mut current: Option<(Arc<SourceFile>, Profile)> = None;
    let mut finish = |done: Option<(Arc<SourceFile>, Profile)>| {
        if let Some((file, profile)) = done {
            files.push(FileSummary::of(&file.name, &profile));
            whole.merge(profile).expect("all files have the same flags");
        }
    };
    let (found, reading) = read::scan(
        trees,
        Extremes::default,
        |extremes, sorter: &mut Option<Sorter<CategoryProfile>>, entry, origin| {
            if let Entry::Tree(tree) = entry {
                let sorter = sorter.get_or_insert_with(|| Sorter::new(selection, &new));
                sorter.add(tree, origin, ());
                extremes.offer(tree, &sorter.shapes, origin);
            }
        },
        |sorter, file| {
            if let Some(sorter) = sorter {
                finish(current.take_if(|(last, _)| !Arc::ptr_eq(last, file)));
                current.get_or_insert_with(|| (file.clone(), empty.clone())).1.absorb(sorter.finish());
            }
            Ok::<(), ReadError>(())
        },
    )?;
    finish(current);
    reading.require_trees()?;
    if let Some(extremes) = extremes {
        found.into_iter().for_each(|more| extremes.merge(more));
    }
    Ok(Profile { reading, ..whole })
}
