//! One treebank as users name it: trees in files, saved profiles, built-in ones, or a mixture.

use std::io::Read;
use std::path::Path;

use super::profile::{BuiltIn, KIND};
use super::{Categories, CategoryProfile, Different, Profile, Selection, WHOLE_TREES};
use crate::parallel;
use crate::read::{self, Cleaning, Dialect, InputFile, ReadError, ReadOptions, Treebank};
use crate::saved::{self, SavedError};

/// Why a corpus cannot be measured.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CorpusError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("cannot use {file}")]
    Saved { file: String, source: SavedError },
    #[error("there is no built-in profile {0}; there are {names}", names = BuiltIn::names())]
    NotBuiltIn(String),
    #[error(
        "{folder} holds both trees ({trees}) and profiles ({profile}), so the same trees might count twice; \
         name the files that you mean, or keep the profiles elsewhere"
    )]
    MixedFolder { folder: String, trees: String, profile: String },
    #[error("{0} is a profile, which holds no names or keys of documents, so {1} needs its trees")]
    NeedsTrees(String, &'static str),
    #[error(transparent)]
    Different(#[from] Different),
}

/// Trees and profiles that count as one treebank.
#[derive(Clone)]
pub struct Corpus {
    /// The files that hold trees, if any.
    pub trees: Option<Treebank>,
    saved: Vec<InputFile>,
    pub built_in: Vec<&'static BuiltIn>,
    cleaning: Cleaning,
}

impl Corpus {
    /// The corpus in these paths and files. A path such as `@keyaki` that names no file is a built-in profile.
    pub fn open(
        paths: &[impl AsRef<Path>],
        in_memory: &[InputFile],
        options: ReadOptions,
    ) -> Result<Self, CorpusError> {
        let (mut on_disk, mut built_in) = (Vec::new(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let name = path.to_string_lossy();
            if !name.starts_with('@') || path.exists() {
                on_disk.push(path);
                continue;
            }
            let found = BuiltIn::named(&name);
            if found.is_empty() {
                return Err(CorpusError::NotBuiltIn(name.into_owned()));
            }
            built_in.extend(found);
        }
        let (saved, trees) = profiles_and_trees([&read::list_files(on_disk)?, in_memory].concat())?;
        let (cleaning, is_filtered) = (options.cleaning, options.documents.describe_filter().is_some());
        let trees = (!trees.is_empty()).then(|| Treebank::from_files(trees, options));
        let corpus = Self { trees, saved, built_in, cleaning };
        if is_filtered {
            corpus.require_trees("--only")?;
        }
        Ok(corpus)
    }

    /// The name of its first part that is known only by its distributions.
    fn first_profile(&self) -> Option<String> {
        let built_in = || self.built_in.first().map(|found| format!("@{}", found.name));
        self.saved.first().map(|file| file.name.clone()).or_else(built_in)
    }

    /// Whether a part of it is known only by its distributions.
    pub fn has_profiles(&self) -> bool {
        self.first_profile().is_some()
    }

    /// Fails if it has a profile, with which this flag cannot work.
    pub fn require_trees(&self, flag: &'static str) -> Result<(), CorpusError> {
        self.first_profile().map_or(Ok(()), |name| Err(CorpusError::NeedsTrees(name, flag)))
    }

    /// The categories of a selection that its profiles may lack, since they were saved with the default ones.
    pub fn beyond_profiles(selection: &Selection) -> Vec<String> {
        let is_default = |name: &str| {
            name == Selection::WORDS || Dialect::penn().categories().iter().any(|category| category.name == name)
        };
        let mut beyond: Vec<String> = selection.patterns.iter().map(|(name, _)| name.clone()).collect();
        if let Categories::Named(named) = &selection.categories {
            let custom = named.iter().filter(|(name, labels)| !labels.is_empty() || !is_default(name));
            beyond.extend(custom.map(|(name, _)| name.clone()));
        }
        beyond
    }

    /// Measures all of it. Each saved profile is shown to `loaded`, under its name, and `measure` is given the trees.
    pub fn profile(
        &self,
        selection: &Selection,
        mut loaded: impl FnMut(&str, &Profile),
        measure: impl FnOnce(&Treebank) -> Result<Profile, ReadError>,
    ) -> Result<Profile, CorpusError> {
        let asked = Profile::empty(self.cleaning, selection);
        let mut sum = self.trees.as_ref().map(|_| Sum { origin: THIS_COMMAND.to_owned(), profile: asked.clone() });
        let mut lacking = Vec::new();
        // The profiles come first, so that a difference is found before the long work.
        for part in self.load_profiles() {
            let (name, mut part) = part?;
            if can_be_narrowed(&part, selection) {
                lacking = Self::beyond_profiles(selection);
                narrow(&mut part, selection, &lacking);
            }
            part.keep_measures(&selection.measures);
            loaded(&name, &part);
            sum.get_or_insert_with(|| Sum::start(&asked, &name, &part)).add(name, part)?;
        }
        let Some(mut sum) = sum else { return Err(ReadError::NothingLeft("no file was given".to_owned()).into()) };
        if let Some(trees) = &self.trees {
            sum.origin = self.first_profile().unwrap_or(sum.origin);
            sum.add(THIS_COMMAND.to_owned(), measure(trees)?)?;
            sum.profile.categories.retain(|category| !lacking.contains(&category.name));
        }
        sum.profile.reading.require_one_scheme()?;
        Ok(sum.profile)
    }

    fn load_profiles(&self) -> impl Iterator<Item = Result<(String, Profile), CorpusError>> {
        let load = move |name: String, bytes: &[u8]| match Profile::load(bytes) {
            Ok(mut profile) => {
                profile.adopt_idle_flags(self.cleaning);
                Ok((name, profile))
            }
            Err(source) => Err(CorpusError::Saved { file: name, source }),
        };
        let saved = self.saved.iter().map(move |file| {
            let mut bytes = Vec::new();
            file.open().and_then(|mut reader| reader.read_to_end(&mut bytes)).map_err(ReadError::io(&file.name))?;
            load(file.name.clone(), &bytes)
        });
        let built_in =
            self.built_in.iter().map(move |found| load(format!("@{}", found.name), found.file(self.cleaning)));
        saved.chain(built_in)
    }
}

const THIS_COMMAND: &str = "this command";

/// The parts of a corpus so far.
struct Sum {
    /// What set the flags that all parts must have.
    origin: String,
    profile: Profile,
}

impl Sum {
    /// Without trees, the flags that were not given are taken from the first profile.
    fn start(asked: &Profile, name: &str, first: &Profile) -> Self {
        let mut sum = Self { origin: name.to_owned(), profile: first.settings() };
        if asked.cleaning != Cleaning::default() && asked.cleaning != first.cleaning {
            sum.profile.cleaning = asked.cleaning;
            THIS_COMMAND.clone_into(&mut sum.origin);
        }
        if !has_default_categories(asked) && asked.category_choice != first.category_choice {
            sum.profile.category_choice.clone_from(&asked.category_choice);
            THIS_COMMAND.clone_into(&mut sum.origin);
        }
        sum
    }

    fn add(&mut self, name: String, part: Profile) -> Result<(), Different> {
        self.profile.merge(part).map_err(|difference| Different { names: [self.origin.clone(), name], difference })
    }
}

/// Tells saved profiles from the other files.
fn profiles_and_trees(files: Vec<InputFile>) -> Result<(Vec<InputFile>, Vec<InputFile>), CorpusError> {
    let recognise = |mut file: InputFile| {
        let is_profile = saved::kind_named_in(&file.peek(64)?) == Some(KIND.name);
        Ok((file, is_profile))
    };
    let recognised: Vec<Result<_, ReadError>> = parallel::map(files, recognise);
    let (mut profiles, mut trees) = (Vec::new(), Vec::new());
    for outcome in recognised {
        match outcome? {
            (file, true) => profiles.push(file),
            (file, false) => trees.push(file),
        }
    }
    let mut folders_of_profiles: Vec<&InputFile> = profiles.iter().filter(|file| file.folder.is_some()).collect();
    folders_of_profiles.dedup_by_key(|file| &file.folder);
    for profile in folders_of_profiles {
        if let Some(file) = trees.iter().find(|file| file.folder == profile.folder && file.seems_to_hold_trees()) {
            let folder = profile.folder.as_deref().unwrap_or_default().to_owned();
            return Err(CorpusError::MixedFolder { folder, trees: file.name.clone(), profile: profile.name.clone() });
        }
        // What is left beside the profiles is a README or the like.
        trees.retain(|file| file.folder != profile.folder);
    }
    if !profiles.is_empty() && trees.iter().all(InputFile::is_notice) {
        trees.clear();
    }
    Ok((profiles, trees))
}

fn has_default_categories(profile: &Profile) -> bool {
    profile.category_choice == Categories::OfDialect.to_string()
}

fn can_be_narrowed(profile: &Profile, selection: &Selection) -> bool {
    has_default_categories(profile) && matches!(selection.categories, Categories::OfDialect | Categories::Named(_))
}

/// Keeps those of a profile's default categories that a selection asks for.
fn narrow(profile: &mut Profile, selection: &Selection, lacking: &[String]) {
    if let Categories::Named(named) = &selection.categories {
        let place = |category: &CategoryProfile| named.iter().position(|(name, _)| *name == category.name);
        profile.categories.retain(|category| category.name == WHOLE_TREES || place(category).is_some());
        for category in &mut profile.categories {
            category.rank = place(category).map_or(0, |place| place as u32 + 1);
        }
    }
    profile.categories.retain(|category| !lacking.contains(&category.name));
    profile.category_choice = selection.describe_categories();
}
