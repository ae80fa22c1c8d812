//! Rules that pick the head child of a phrase, as the `[heads]` table of a dialect file gives them.
//!
//! A rule is a list of searches that are tried in turn. It is stored as a rank for each label that it seeks, so
//! that one look at each child finds the head.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct HeadsTable {
    marked: bool,
    conjunctions: Vec<String>,
    marks: Vec<String>,
    rules: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug)]
struct Preference {
    /// A child of a lower rank wins.
    rank: usize,
    /// Of children of one rank, the one nearest to this side wins.
    side: Side,
}

#[derive(Clone, Debug)]
struct Rule {
    /// By the number of a child's label.
    preferences: Vec<Option<Preference>>,
    /// Where the head is if no child is sought.
    fallback: Side,
}

#[derive(Clone, Debug, Default)]
struct Label {
    rule: Option<Rule>,
    is_conjunction: bool,
    is_mark: bool,
}

/// A base label as the rules know it. All that they do not mention are the default.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HeadLabel(Option<u32>);

/// How a dialect finds heads.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeadRules {
    /// The trees mark their own heads, as dependency trees and `HD` edges do.
    marked: bool,
    numbers: HashMap<String, usize>,
    labels: Vec<Label>,
}

impl HeadRules {
    /// The rules in a dialect file's `[heads]`, or what is wrong with them.
    pub fn from_table(table: toml::Table) -> Result<Self, String> {
        let table: HeadsTable = table.try_into().map_err(|error: toml::de::Error| error.message().to_owned())?;
        let mut rules = Self { marked: table.marked, ..Self::default() };
        for (label, searches) in &table.rules {
            let rule = rules.parse_rule(searches).ok_or_else(|| {
                format!(
                    "the head rule of {label} must list searches that begin with left, right, left-any or right-any"
                )
            })?;
            rules.entry(label).rule = Some(rule);
        }
        for label in &table.conjunctions {
            rules.entry(label).is_conjunction = true;
        }
        for label in &table.marks {
            rules.entry(label).is_mark = true;
        }
        Ok(rules)
    }

    fn number(&mut self, label: &str) -> usize {
        let number = *self.numbers.entry(label.to_owned()).or_insert(self.labels.len());
        self.labels.resize_with(self.numbers.len(), Label::default);
        number
    }

    fn entry(&mut self, label: &str) -> &mut Label {
        let number = self.number(label);
        &mut self.labels[number]
    }

    fn parse_rule(&mut self, searches: &[String]) -> Option<Rule> {
        let mut preferences = Vec::new();
        let mut last_side = None;
        let mut rank = 0;
        for search in searches {
            let mut words = search.split_whitespace();
            let (side, in_turn) = match words.next()? {
                "left" => (Side::Left, true),
                "right" => (Side::Right, true),
                "left-any" => (Side::Left, false),
                "right-any" => (Side::Right, false),
                _ => return None,
            };
            for label in words {
                let number = self.number(label);
                preferences.resize(self.labels.len(), None);
                preferences[number].get_or_insert(Preference { rank, side });
                rank += usize::from(in_turn);
            }
            rank += 1;
            last_side = Some(side);
        }
        Some(Rule { preferences, fallback: last_side? })
    }

    /// Whether the dialect has no way to find heads.
    pub fn is_empty(&self) -> bool {
        !self.marked && self.labels.is_empty()
    }

    /// Looks up a base label.
    pub fn label(&self, base: &str) -> HeadLabel {
        HeadLabel(self.numbers.get(base).map(|&number| number as u32))
    }

    fn known(&self, label: HeadLabel) -> Option<&Label> {
        Some(&self.labels[label.0? as usize])
    }

    fn is_mark(&self, label: HeadLabel) -> bool {
        self.known(label).is_some_and(|label| label.is_mark)
    }

    /// The place of the head among the children of a phrase that does not mark its own.
    pub fn head(&self, phrase: HeadLabel, children: &[HeadLabel]) -> Option<usize> {
        let Some(rule) = self.known(phrase).and_then(|label| label.rule.as_ref()) else {
            let first_word = children.iter().position(|&child| !self.is_mark(child));
            // Where heads are marked, a phrase without the mark has none.
            return (!self.marked).then_some(first_word.unwrap_or(0));
        };
        Some(match (rule.preferred(children), rule.fallback) {
            (Some(head), _) => self.earlier_conjunct(children, head).unwrap_or(head),
            (None, Side::Left) => 0,
            (None, Side::Right) => children.len() - 1,
        })
    }

    /// In `cats and dogs` the head passes to `cats`. In `cats , and dogs` it stays, as it does in Tregex.
    fn earlier_conjunct(&self, children: &[HeadLabel], head: usize) -> Option<usize> {
        let &[.., conjunct, conjunction] = &children[..head] else { return None };
        (self.known(conjunction)?.is_conjunction && !self.is_mark(conjunct)).then_some(head - 2)
    }
}

impl Rule {
    fn preferred(&self, children: &[HeadLabel]) -> Option<usize> {
        let (mut head, mut best_rank) = (None, usize::MAX);
        for (place, child) in children.iter().enumerate() {
            let Some(number) = child.0 else { continue };
            if let Some(&Some(Preference { rank, side })) = self.preferences.get(number as usize)
                && (rank < best_rank || (rank == best_rank && side == Side::Right))
            {
                (head, best_rank) = (Some(place), rank);
            }
        }
        head
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(text: &str) -> Result<HeadRules, String> {
        HeadRules::from_table(text.parse().unwrap())
    }

    #[test]
    fn searches_are_tried_in_turn() {
        let text = "conjunctions = ['CC']\nmarks = [',']\nrules.X = ['left A B', 'right-any C D', 'right']";
        let rules = rules(text).unwrap();
        let head = |phrase, children: &str| {
            rules.head(rules.label(phrase), &children.split(' ').map(|child| rules.label(child)).collect::<Vec<_>>())
        };
        let cases =
            [("B A A", 1), ("C B B", 1), ("C D C E", 2), ("E F", 1), ("E CC A", 0), ("E , CC A", 3), ("E CC F", 2)];
        for (children, expected) in cases {
            assert_eq!(head("X", children), Some(expected), "{children}");
        }
        assert_eq!(head("Y", ", E A"), Some(1));
    }

    #[test]
    fn a_bad_table_is_refused() {
        assert!(rules("rules.X = ['up A']").unwrap_err().contains("head rule of X"));
        assert!(rules("NP = ['left']").unwrap_err().contains("unknown field"));
        assert!(rules("").unwrap().is_empty());
    }
}
