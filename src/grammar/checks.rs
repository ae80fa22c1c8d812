//! Finds labels that never end and cycles that add no word.

use petgraph::algo::{kosaraju_scc, toposort};
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Flaw, Grammar, Rule, Symbol};

/// For each label, whether it has a tree that is made of the `allowed` rules alone.
fn has_tree(grammar: &Grammar, allowed: impl Fn(&Rule) -> bool) -> Vec<bool> {
    let rules: Vec<&Rule> = grammar.rules.iter().filter(|rule| allowed(rule)).collect();
    let mut users = vec![Vec::new(); grammar.labels.len()];
    for (number, rule) in rules.iter().enumerate() {
        rule.phrases().for_each(|child| users[child].push(number));
    }
    let mut lacking: Vec<usize> = rules.iter().map(|rule| rule.phrases().count()).collect();
    let mut complete: Vec<usize> = (0..rules.len()).filter(|&rule| lacking[rule] == 0).collect();
    let mut found = vec![false; grammar.labels.len()];
    while let Some(rule) = complete.pop() {
        found[rules[rule].label] = true;
        for user in std::mem::take(&mut users[rules[rule].label]) {
            lacking[user] -= 1;
            complete.extend((lacking[user] == 0).then_some(user));
        }
    }
    found
}

/// An edge, weighted with its rule, from each label to those whose whole length it can span.
fn spanning(grammar: &Grammar) -> DiGraph<(), usize> {
    let counts = |child: &Symbol| matches!(*child, Symbol::Word(word) if grammar.word_length(word) > 0);
    let can_vanish = has_tree(grammar, |rule| !rule.children.iter().any(counts));
    let mut graph = DiGraph::new();
    let nodes: Vec<NodeIndex> = grammar.labels.iter().map(|_| graph.add_node(())).collect();
    for (number, rule) in grammar.rules.iter().enumerate().filter(|(_, rule)| !rule.children.iter().any(counts)) {
        let lasting = rule.phrases().filter(|&child| !can_vanish[child]).count();
        for child in rule.phrases().filter(|&child| lasting == usize::from(!can_vanish[child])) {
            graph.add_edge(nodes[child], nodes[rule.label], number);
        }
    }
    graph
}

/// The grammar with its order of labels, unless it has a fault. `places` are the offsets of its rules.
pub fn checked(grammar: Grammar, places: &[usize]) -> Result<Grammar, Flaw> {
    let graph = spanning(&grammar);
    let Ok(order) = toposort(&graph, None) else {
        let mut component = vec![0; grammar.labels.len()];
        for (number, members) in kosaraju_scc(&graph).iter().enumerate() {
            members.iter().for_each(|label| component[label.index()] = number);
        }
        let edges = graph.raw_edges().iter();
        let mut cyclic = edges.filter(|edge| component[edge.source().index()] == component[edge.target().index()]);
        let rule = cyclic.next().map_or(0, |edge| edge.weight);
        let label = &grammar.labels[grammar.rules[rule].label];
        let message = format!("the grammar is cyclic: by this rule `{label}` can contain itself with no other word");
        return Err(Flaw::new(
            places[rule],
            message,
            "a sentence would have endless trees; full stops do not count as words",
        ));
    };
    let ends = has_tree(&grammar, |_| true);
    // Labels that use an endless one are endless too, and the cause tends to be written after them.
    if let Some(rule) = grammar.rules.iter().rposition(|rule| !ends[rule.label]) {
        let message = format!("`{}` never ends in words", grammar.labels[grammar.rules[rule].label]);
        return Err(Flaw::new(places[rule], message, "give it a rule that does not lead back to it"));
    }
    Ok(Grammar { order: order.into_iter().map(NodeIndex::index).collect(), ..grammar })
}
