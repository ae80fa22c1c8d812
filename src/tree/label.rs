//! What labels mean in every dialect.

/// Whether an outermost node with this label only wraps the tree.
#[inline]
pub fn is_wrapper_label(label: &[u8]) -> bool {
    matches!(label, b"" | b"ROOT" | b"TOP" | b"S1" | b"VROOT")
}

/// The first eight bytes of the label with which `text` starts, as one number, so that labels can be compared
/// without a branch on their length. Bytes past its `length` become 0xFF, which no text has.
#[inline(always)]
pub(crate) const fn label_code(text: &[u8; 8], length: usize) -> u64 {
    let past_the_end = if length < 8 { u64::MAX << (8 * length) } else { 0 };
    u64::from_le_bytes(*text) | past_the_end
}

/// The ASCII characters that end a base label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LabelSeparators([u64; 4]);

impl LabelSeparators {
    /// The set of these characters; `None` if one is not ASCII.
    pub fn new(characters: &str) -> Option<Self> {
        characters.is_ascii().then(|| Self::from_ascii(characters.as_bytes()))
    }

    fn from_ascii(bytes: &[u8]) -> Self {
        let mut set = [0; 4];
        for &byte in bytes {
            set[usize::from(byte >> 6)] |= 1 << (byte & 63);
        }
        Self(set)
    }

    /// A label up to the first separator after its first character. One like `-LRB-` stays whole.
    #[inline]
    pub fn base<'a>(&self, label: &'a str) -> &'a str {
        let separates = |&byte: &u8| self.0[usize::from(byte >> 6)] >> (byte & 63) & 1 == 1;
        match label.as_bytes() {
            [] | [b'-', ..] => label,
            [_, rest @ ..] => rest.iter().position(separates).map_or(label, |at| &label[..=at]),
        }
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
}
