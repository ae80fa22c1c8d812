//! The profiles that are built in. `treebanks/profiles/README.md` has their full credits.

use crate::read::Cleaning;

/// The name that stands for all the Parallel Universal Dependencies treebanks.
const ALL_PUD: &str = "pud";

/// One built-in treebank.
pub(crate) struct BuiltIn {
    /// Its name after `@`.
    pub name: &'static str,
    /// Whom to credit.
    pub credit: &'static str,
    /// Its profile as it is read by default.
    usual: &'static [u8],
    /// Its profile with `--no-punct` or, if it has dependencies, with `--keep-punct`.
    other: &'static [u8],
}

macro_rules! profile {
    ($($part:literal),*) => {
        include_bytes!(concat!("../../../treebanks/profiles/", $($part),*, ".profile"))
    };
}

macro_rules! built_in {
    ($($name:literal: $credit:literal,)* PUD: $($language:literal: $licence:literal,)*) => {
        &[
            $(BuiltIn { name: $name, credit: $credit, usual: profile!($name), other: profile!($name, ".no-punct") },)*
            $(BuiltIn {
                name: concat!("pud-", $language),
                credit: concat!(
                    "a Parallel Universal Dependencies treebank, whose contributors treebanks/profiles/README.md names; ",
                    $licence
                ),
                usual: profile!("pud-", $language),
                other: profile!("pud-", $language, ".keep-punct"),
            },)*
        ]
    };
}

static ALL: &[BuiltIn] = built_in! {
    "keyaki": "the Keyaki Treebank (Japanese), by Butler, Yoshimoto, Hiyama, Horn, Nagasaki and Kubota; CC BY 4.0",
    "craft": "the CRAFT corpus (biomedical English), University of Colorado; CC BY 3.0",
    "icepahc": "IcePaHC (historical Icelandic), by Wallenberg, Ingason, Sigurðsson and Rögnvaldsson; CC BY 4.0",
    "greynir": "GreynirCorpus (modern Icelandic), by Miðeind; CC BY 4.0",
    "farpahc": "FarPaHC (Faroese), by Sigurðsson, Ingason, Wallenberg and Rögnvaldsson; LGPL 3",
    PUD:
    "arabic": "CC BY-SA 3.0",
    "chinese": "CC BY-SA 3.0",
    "czech": "CC BY-SA 4.0",
    "english": "CC BY-SA 3.0",
    "finnish": "CC BY-SA 4.0",
    "french": "CC BY-SA 3.0",
    "galician": "CC BY-SA 4.0",
    "german": "CC BY-SA 3.0",
    "hindi": "CC BY-SA 3.0",
    "icelandic": "CC BY-SA 4.0",
    "indonesian": "CC BY-SA 3.0",
    "italian": "CC BY-SA 3.0",
    "japanese": "CC BY-SA 3.0",
    "korean": "CC BY-SA 3.0",
    "polish": "CC BY-SA 4.0",
    "portuguese": "CC BY-SA 3.0",
    "russian": "CC BY-SA 3.0",
    "spanish": "CC BY-SA 3.0",
    "swedish": "CC BY-SA 4.0",
    "thai": "CC BY-SA 3.0",
    "turkish": "CC BY-SA 3.0",
};

impl BuiltIn {
    /// Those that a name such as `@keyaki` or `@pud` stands for; none if it is not built in.
    pub fn named(name: &str) -> Vec<&'static Self> {
        let wanted = name.strip_prefix('@').unwrap_or_default().to_lowercase();
        ALL.iter().filter(|known| known.name == wanted || (wanted == ALL_PUD && known.is_pud())).collect()
    }

    /// All the names, for a message.
    pub fn names() -> String {
        let names: Vec<String> =
            ALL.iter().map(|known| known.name).chain([ALL_PUD]).map(|name| format!("@{name}")).collect();
        names.join(", ")
    }

    fn is_pud(&self) -> bool {
        self.name.starts_with(ALL_PUD)
    }

    /// Its profile with the punctuation that this cleaning leaves.
    pub fn file(&self, cleaning: Cleaning) -> &'static [u8] {
        let is_unusual =
            if self.is_pud() { !cleaning.removes_punctuation_of_dependencies() } else { cleaning.no_punct };
        if is_unusual { self.other } else { self.usual }
    }
}
