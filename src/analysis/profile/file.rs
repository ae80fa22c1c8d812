//! Profiles as files: JSON in gzip, whose checksum shows any damage.
//!
//! Format 2 added the fields that have a default here. A profile of format 1 opens without them.

use std::collections::BTreeMap;
use std::io::{self, Read};

use serde::{Deserialize, Serialize};

use super::category::slot;
use super::{CategoryProfile, Means, Profile, Spread};
use crate::measure::{MEASURES, Measure};
use crate::read::{Cleaning, Reading};
use crate::saved::{Kind, SavedError};
use crate::stats::{ByUnit, Distribution, Numbered, Total};

pub const KIND: Kind = Kind { name: "profile", version: 2 };

/// The most JSON that a profile may unpack to.
const LARGEST: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
struct SavedProfile {
    reading: Reading,
    cleaning: Cleaning,
    category_choice: String,
    categories: Vec<SavedCategory>,
    /// The measures that were taken. In format 1, all of them have values.
    #[serde(default)]
    measures: Vec<String>,
    #[serde(default)]
    pieces: ByUnit<()>,
    #[serde(default)]
    numbered: Numbered,
    #[serde(default)]
    unpunctuated: Option<Means>,
    #[serde(default)]
    spread: Option<Spread>,
    #[serde(default)]
    has_old_punctuation: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedCategory {
    name: String,
    rank: u32,
    count: u64,
    measures: BTreeMap<String, Distribution>,
    #[serde(default)]
    totals: BTreeMap<String, SavedTotals>,
}

/// One measure's totals, piece by piece. Most measures have the same counts, which then compress to nothing.
#[derive(Serialize, Deserialize)]
struct SavedTotals {
    counts: Vec<u64>,
    steps: Vec<i128>,
}

impl SavedCategory {
    fn of(category: &CategoryProfile) -> Self {
        let (mut measures, mut totals) = (BTreeMap::new(), BTreeMap::new());
        for (measure, distribution) in &category.distributions {
            let slot = slot(measure);
            let pieces = category.totals.values().map(|totals| totals.get(slot).copied().unwrap_or_default());
            let (counts, steps) = pieces.map(|Total { count, steps }| (count, steps)).unzip();
            measures.insert(measure.name.to_owned(), distribution.clone());
            totals.insert(measure.name.to_owned(), SavedTotals { counts, steps });
        }
        Self { name: category.name.clone(), rank: category.rank, count: category.count, measures, totals }
    }

    /// `None` if its counts do not add up.
    fn open(self, pieces: &ByUnit<()>) -> Option<CategoryProfile> {
        let Self { name, rank, count, mut measures, mut totals } = self;
        let mut distributions = Vec::new();
        let mut by_piece = vec![Vec::new(); pieces.values().count()];
        for (slot, measure) in MEASURES.iter().enumerate() {
            let Some(distribution) = measures.remove(measure.name) else { continue };
            let values = distribution.count();
            let fits = if measure.may_be_undefined() { (1..=count).contains(&values) } else { values == count };
            if !fits || distribution.scale() != measure.scale {
                return None;
            }
            distributions.push((measure, distribution));
            if by_piece.is_empty() {
                continue;
            }
            let SavedTotals { counts, steps } = totals.remove(measure.name)?;
            let counted: u128 = counts.iter().map(|&count| u128::from(count)).sum();
            if counted != values.into() || counts.len() != by_piece.len() || steps.len() != by_piece.len() {
                return None;
            }
            for (piece, (count, steps)) in by_piece.iter_mut().zip(counts.into_iter().zip(steps)) {
                piece.resize(slot, Total::default());
                piece.push(Total { count, steps });
            }
        }
        let totals = pieces.with_values(by_piece)?;
        (count > 0 && !distributions.is_empty()).then_some(CategoryProfile { name, rank, count, distributions, totals })
    }
}

impl Profile {
    /// Writes it as a file.
    pub fn save(&self, out: impl io::Write) -> io::Result<()> {
        let content = SavedProfile {
            reading: self.reading.clone(),
            cleaning: self.cleaning,
            category_choice: self.category_choice.clone(),
            categories: self.categories.iter().map(SavedCategory::of).collect(),
            measures: self.measures.iter().map(|measure| measure.name.to_owned()).collect(),
            pieces: self.pieces(),
            numbered: self.numbered,
            unpunctuated: self.unpunctuated.clone(),
            spread: self.spread.clone(),
            has_old_punctuation: self.has_old_punctuation,
        };
        // The comment stays unpacked, so a profile can be told from a compressed treebank by its first bytes.
        let header = flate2::GzBuilder::new().comment(format!(r#"{{"kind":"{}"}}"#, KIND.tag()));
        let mut packed = io::BufWriter::new(header.write(out, flate2::Compression::default()));
        KIND.write_json(&content, serde_json::ser::CompactFormatter, &mut packed)?;
        packed.into_inner()?.finish()?.flush()
    }

    /// Reads what [`Profile::save`] wrote, in this release or an earlier one.
    pub fn load(bytes: &[u8]) -> Result<Self, SavedError> {
        KIND.check(bytes)?;
        let mut json = Vec::new();
        flate2::read::MultiGzDecoder::new(bytes).take(LARGEST).read_to_end(&mut json).map_err(SavedError::damaged)?;
        let (saved, version): (SavedProfile, u32) = KIND.read_versioned_json(&json)?;
        let was_taken = |measure: &&Measure| {
            saved.measures.iter().any(|name| name == measure.name)
                || saved.categories.iter().any(|category| category.measures.contains_key(measure.name))
        };
        let measures = MEASURES.iter().filter(was_taken).collect();
        let categories: Option<Vec<_>> =
            saved.categories.into_iter().map(|category| category.open(&saved.pieces)).collect();
        let categories =
            categories.filter(|all| !all.is_empty()).ok_or_else(|| SavedError::damaged("its counts do not add up"))?;
        Ok(Self {
            reading: saved.reading,
            cleaning: saved.cleaning,
            category_choice: saved.category_choice,
            categories,
            measures,
            unpunctuated: saved.unpunctuated,
            spread: saved.spread,
            uncategorised: BTreeMap::new(),
            numbered: saved.numbered,
            has_old_punctuation: saved.has_old_punctuation || (version == 1 && saved.cleaning.no_punct),
        })
    }
}
