//! Rules such as `PP -> IN NP` as text, and the patterns that find a given rule, label or relation.

use super::pattern::is_plain_label;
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

/// The pattern of the phrases that have this one's rule.
pub(crate) fn pattern_of_rule(tree: &Tree, phrase: NodeId) -> String {
    let child = |child| match tree.base_label(child) {
        "" if tree.is_leaf(child) => "(__ !< __)".to_owned(),
        label => pattern_of_label(label),
    };
    let children: Vec<String> = tree.children(phrase).map(child).collect();
    format!("{} <... {{ {} }}", pattern_of_label(tree.base_label(phrase)), children.join(" ; "))
}

/// The pattern of the nodes with this base label.
pub(crate) fn pattern_of_label(base: &str) -> String {
    if is_plain_label(base) { format!("@{base}") } else { format!("@/^{}$/", escaped(base)) }
}

/// The pattern of the nodes that bear a dependency relation, with or without a subtype.
pub(crate) fn pattern_of_relation(relation: &str) -> String {
    format!("/-{}(:|$)/ < __", escaped(relation))
}

pub(super) fn escaped(text: &str) -> String {
    regex::escape(text).replace('/', r"\/").replace(r"\-", "-")
}
