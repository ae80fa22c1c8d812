//! The conjunctions that join equals, such as "and", as the common treebanks mark them.

use super::{NodeId, Tree};

/// Greynir has one tag for all conjunctions.
const ICELANDIC: [&str; 10] = ["og", "en", "eða", "né", "enda", "heldur", "ellegar", "bæði", "hvorki", "annaðhvort"];

impl Tree {
    /// Whether a node is a conjunction such as "and", and not one such as "if".
    pub(crate) fn is_coordinator(&self, node: NodeId) -> bool {
        if !self.is_leaf(node) {
            return match self.base_label(node) {
                "CONJP" | "COORD" => true,
                // Greynir has this phrase around each conjunction.
                "C" => self.children(node).all(|child| self.is_leaf(child) && self.is_coordinator(child)),
                _ => false,
            };
        }
        match self.base_label(node) {
            "CC" | "CCONJ" | "CONJ" | "Conj" | "Cp" | "JC" | "KON" | "VG[neven]" => true,
            "st" => ICELANDIC.contains(&self.word(node).to_lowercase().as_str()),
            // Alpino has one tag too. Discbracket lacks the edges that tell them apart, but has the phrase.
            "vg" if self.parent(node).is_some_and(|phrase| self.base_label(phrase) == "CONJ") => true,
            _ => self.relation(node) == "crd",
        }
    }
}
