//! Rules such as `PP -> IN NP` as text, and the patterns that find a given rule, label or relation.

use super::grammar::is_plain_label;
use crate::tree::{NodeId, Tree};

/// What a rule shows for a node without a label.
const NO_LABEL: &str = "_";

/// Appends a phrase's rule, in base labels and base tags.
pub(crate) fn push_rule(out: &mut String, tree: &Tree, phrase: NodeId) {
    let shown = |node| match tree.base_label(node) {
        "" => NO_LABEL,
        label => label,
    };
    out.push_str(shown(phrase));
    out.push_str(" ->");
    for child in tree.children(phrase) {
        out.push(' ');
        out.push_str(shown(child));
    }
}

/// The pattern of the phrases that have a rule, as [`push_rule`] writes it.
pub(crate) fn pattern_of_rule_text(rule: &str) -> String {
    let (parent, children) = rule.split_once(" -> ").unwrap_or((rule, ""));
    // A node without a label is a phrase, or a word without a tag.
    let node = |label| if label == NO_LABEL { "(/^_?$/ | __ !< __)".to_owned() } else { pattern_of_label(label) };
    let children: Vec<String> = children.split(' ').map(node).collect();
    format!("{} <... {{ {} }}", node(parent), children.join(" ; "))
}

/// The pattern of the nodes with this base label.
pub(crate) fn pattern_of_label(base: &str) -> String {
    if is_plain_label(base) { format!("@{base}") } else { format!("@/^{}$/", escaped(base)) }
}

/// The pattern of the nodes that bear a dependency relation, with or without a subtype.
pub(crate) fn pattern_of_relation(relation: &str) -> String {
    format!("/-{}$/ < __", escaped(relation))
}

pub(super) fn escaped(text: &str) -> String {
    regex::escape(text).replace('/', r"\/").replace(r"\-", "-")
}
