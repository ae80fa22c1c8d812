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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Matcher;

    #[test]
    fn the_pattern_of_a_rule_finds_its_phrases_and_no_others() {
        let text = "( (S (NP-SBJ (PRP$ my) (N owl)) (NP (PRP$ my) (N owl) (-LRB- -LRB-)) (X (A/B a) bare) (NP (PRP$ a) (N b))) (. .))";
        let tree: Tree = text.parse().unwrap();
        let rule_of = |phrase| {
            let mut rule = String::new();
            push_rule(&mut rule, &tree, phrase);
            rule
        };
        for rule in tree.phrases().map(rule_of) {
            let pattern = pattern_of_rule_text(&rule).parse().unwrap();
            let found: Vec<NodeId> = Matcher::default().phrases(&pattern, &tree).collect();
            assert_eq!(found, tree.phrases().filter(|&phrase| rule_of(phrase) == rule).collect::<Vec<_>>(), "{rule}");
        }
    }
}
