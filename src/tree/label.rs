//! What labels mean in every dialect.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// The labels of an outermost node that only wraps the tree. It may also have none.
const WRAPPER_LABELS: [&str; 4] = ["ROOT", "TOP", "S1", "VROOT"];

/// The labels of phrases that most treebanks share, commonest first.
const PHRASE_LABELS: [&str; 39] = [
    "NP", "VP", "S", "PP", "IP", "CP", "SBAR", "ADVP", "ADJP", "AP", "QP", "WHNP", "WHADVP", "WHADJP", "WHPP", "SINV",
    "SQ", "SBARQ", "FRAG", "PRN", "PRT", "UCP", "NML", "NX", "CONJP", "INTJ", "SENT", "Sint", "Srel", "Ssub", "VPinf",
    "VPpart", "AdP", "SMAIN", "SSUB", "SV1", "INF", "PPART", "AVP",
];

/// What parsers and treebanks put between a label and its decoration, as in `NP_SBJ`, `S+VP` and `NP^<S>`. Tags have
/// these characters too, as in `$.` and `N_pro`, so they end a base label only after a known label.
fn starts_decoration(byte: u8) -> bool {
    matches!(byte, b'_' | b'.' | b'^' | b'+' | b':' | b'[' | b'~')
}

/// Whether an outermost node with this label only wraps the tree.
#[inline]
pub fn is_wrapper_label(label: &[u8]) -> bool {
    let is_base_of_label = |wrapper: &&str| match label.strip_prefix(wrapper.as_bytes()) {
        Some(rest) => rest.first().is_none_or(|&byte| starts_decoration(byte)),
        None => false,
    };
    label.is_empty() || WRAPPER_LABELS.iter().any(is_base_of_label)
}

/// The first eight bytes of the label with which `text` starts, as one number, so that labels can be compared
/// without a branch on their length. Bytes past its `length` become 0xFF, which no text has.
#[inline(always)]
pub(crate) const fn label_code(text: &[u8; 8], length: usize) -> u64 {
    let past_the_end = if length < 8 { u64::MAX << (8 * length) } else { 0 };
    u64::from_le_bytes(*text) | past_the_end
}

/// What ends a base label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LabelSeparators {
    /// One bit for each ASCII character that always ends it.
    characters: u128,
    /// The labels of a dialect's categories, beyond the usual ones.
    own_labels: &'static [String],
}

impl LabelSeparators {
    /// The set of these characters; `None` if one is not ASCII.
    pub fn new(characters: &str) -> Option<Self> {
        characters.is_ascii().then(|| Self::from_ascii(characters.as_bytes()))
    }

    fn from_ascii(bytes: &[u8]) -> Self {
        Self { characters: bytes.iter().fold(0, |set, byte| set | 1 << byte), own_labels: &[] }
    }

    /// The same characters, for a dialect whose categories have these labels.
    pub(crate) fn knowing<'a>(self, labels: impl Iterator<Item = &'a String>) -> Self {
        // Every tree carries a copy of its separators, so each distinct list is stored once and for good.
        static LISTS: Mutex<BTreeSet<&'static [String]>> = Mutex::new(BTreeSet::new());
        let labels: Vec<String> = labels.filter(|label| !PHRASE_LABELS.contains(&label.as_str())).cloned().collect();
        let mut lists = LISTS.lock().unwrap_or_else(PoisonError::into_inner);
        let own_labels = lists.get(labels.as_slice()).copied().unwrap_or_else(|| labels.leak());
        lists.insert(own_labels);
        Self { own_labels, ..self }
    }

    /// Whether a base label is well known as that of phrases, or of a wrapper.
    pub(crate) fn is_phrase_label(&self, base: &str) -> bool {
        PHRASE_LABELS.contains(&base) || WRAPPER_LABELS.contains(&base) || self.own_labels.iter().any(|own| own == base)
    }

    /// A label or tag without its function tags, indices and decoration. One like `-LRB-` stays whole.
    #[inline]
    pub fn base<'a>(&self, label: &'a str) -> &'a str {
        let base = self.base_of_word(label);
        if base.bytes().any(starts_decoration) { self.undecorated(base) } else { base }
    }

    /// A word up to the first separator after its first character. Words have no decoration: `S.D.` stays whole.
    #[inline]
    pub fn base_of_word<'a>(&self, word: &'a str) -> &'a str {
        let separates = |&byte: &u8| byte.is_ascii() && self.characters >> byte & 1 == 1;
        match word.as_bytes() {
            [] | [b'-', ..] => word,
            [_, rest @ ..] => rest.iter().position(separates).map_or(word, |at| &word[..=at]),
        }
    }

    /// The longest known label with which this one starts, or else all of it.
    fn undecorated<'a>(&self, label: &'a str) -> &'a str {
        let ends = (1..label.len()).filter(|&at| starts_decoration(label.as_bytes()[at])).chain([label.len()]);
        ends.rev().map(|end| &label[..end]).find(|start| self.is_phrase_label(start)).unwrap_or(label)
    }
}

impl Default for LabelSeparators {
    fn default() -> Self {
        Self::from_ascii(b"-=;{|#*")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn base_labels_end_at_the_first_separator() {
        let separators = LabelSeparators::default();
        for label in ["NP", "NP-SBJ-1", "NP=2", "NP;*SBJ*", "NP*SBJ", "NP|PRT", "NP{x}", "NP#1"] {
            assert_eq!(separators.base(label), "NP");
        }
        for whole in ["-LRB-", "#", "", "名詞"] {
            assert_eq!(separators.base(whole), whole);
        }
    }

    #[test]
    fn decoration_goes_only_after_a_known_label_and_never_from_a_word() {
        let separators = LabelSeparators::default();
        for label in ["S_MOD", "S.F.C", "S^<VP-1>", "S+VP", "S:x", "S[ran/VBD]", "S~ran~1~1"] {
            assert_eq!(separators.base(label), "S");
        }
        for whole in ["$.", "N_pro", "grup.nom", ".", "VBD+PRO"] {
            assert_eq!(separators.base(whole), whole);
        }
        assert_eq!(separators.base_of_word("S.D."), "S.D.");
        let spanish = separators.knowing(["grup.nom".to_owned(), "S.F".to_owned()].iter());
        assert_eq!(["grup.nom.fs", "S.F.C", "S.NF"].map(|label| spanish.base(label)), ["grup.nom", "S.F", "S"]);
        assert!(is_wrapper_label(b"ROOT[ran/VBD]") && !is_wrapper_label(b"TOPIC"));
    }
}
