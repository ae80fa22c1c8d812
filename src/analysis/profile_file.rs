//! Profiles as files: JSON in gzip, whose checksum shows any damage.

use std::collections::BTreeMap;
use std::io::{self, Read};

use serde::{Deserialize, Serialize};

use super::{CategoryProfile, Profile};
use crate::measure::MEASURES;
use crate::read::{Cleaning, Reading};
use crate::saved::{Kind, SavedError};
use crate::stats::Distribution;

pub(super) const KIND: Kind = Kind { name: "profile", version: 1 };

/// The most JSON that a profile may unpack to.
const LARGEST: u64 = 1 << 30;

macro_rules! shipped {
    ($($name:literal: $credit:literal,)*) => {
        [$(($name, $credit, include_bytes!(concat!("../../treebanks/profiles/", $name, ".profile")))),*]
    };
}

/// The profiles that are built in: each one's name, whom to credit, and its file.
pub const SHIPPED: [(&str, &str, &[u8]); 5] = shipped! {
    "keyaki": "the Keyaki Treebank (Japanese), by Butler, Yoshimoto, Hiyama, Horn, Nagasaki and Kubota; CC BY 4.0",
    "craft": "the CRAFT corpus (biomedical English), University of Colorado; CC BY 3.0",
    "icepahc": "IcePaHC (historical Icelandic), by Wallenberg, Ingason, Sigurðsson and Rögnvaldsson; CC BY 4.0",
    "greynir": "GreynirCorpus (modern Icelandic), by Miðeind; CC BY 4.0",
    "farpahc": "FarPaHC (Faroese), by Sigurðsson, Ingason, Wallenberg and Rögnvaldsson; LGPL 3",
};

#[derive(Serialize, Deserialize)]
struct SavedProfile {
    reading: Reading,
    cleaning: Cleaning,
    category_choice: String,
    categories: Vec<SavedCategory>,
}

#[derive(Serialize, Deserialize)]
struct SavedCategory {
    name: String,
    rank: u32,
    count: u64,
    measures: BTreeMap<String, Distribution>,
}

impl Profile {
    /// Writes it as a file.
    pub fn save(&self, out: impl io::Write) -> io::Result<()> {
        let category = |category: &CategoryProfile| SavedCategory {
            name: category.name.clone(),
            rank: category.rank,
            count: category.count,
            measures: category
                .distributions
                .iter()
                .map(|(measure, values)| (measure.name.to_owned(), values.clone()))
                .collect(),
        };
        let content = SavedProfile {
            reading: self.reading.clone(),
            cleaning: self.cleaning,
            category_choice: self.category_choice.clone(),
            categories: self.categories.iter().map(category).collect(),
        };
        // The comment stays unpacked, so a profile can be told from a compressed treebank by its first bytes.
        let header = flate2::GzBuilder::new().comment(format!(r#"{{"kind":"{}"}}"#, KIND.tag()));
        let mut packed = io::BufWriter::new(header.write(out, flate2::Compression::default()));
        KIND.write_json(&content, serde_json::ser::CompactFormatter, &mut packed)?;
        packed.into_inner()?.finish()?.flush()
    }

    /// Reads what [`Profile::save`] wrote.
    pub fn load(bytes: &[u8]) -> Result<Self, SavedError> {
        KIND.check(bytes)?;
        let mut json = Vec::new();
        flate2::read::MultiGzDecoder::new(bytes).take(LARGEST).read_to_end(&mut json).map_err(SavedError::damaged)?;
        let SavedProfile { reading, cleaning, category_choice, categories } = KIND.read_json(&json)?;
        let category = |SavedCategory { name, rank, count, mut measures }| {
            let distributions: Vec<_> =
                MEASURES.iter().filter_map(|measure| Some((measure, measures.remove(measure.name)?))).collect();
            let is_sound = count > 0
                && !distributions.is_empty()
                && distributions
                    .iter()
                    .all(|(measure, values)| values.scale() == measure.scale && values.cells().total() == count);
            is_sound.then_some(CategoryProfile { name, rank, count, distributions })
        };
        let categories: Option<Vec<_>> = categories.into_iter().map(category).collect();
        let categories =
            categories.filter(|all| !all.is_empty()).ok_or_else(|| SavedError::damaged("its counts do not add up"))?;
        Ok(Self { reading, cleaning, category_choice, categories })
    }
}
