//! Grammars: their notation, and the trees that are listed and sampled.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::IndexedRandom;
use treeshape::Tree;
use treeshape::grammar::{Grammar, GrammarError};
use treeshape::read::collect;

fn listed(grammar: &Grammar, lengths: RangeInclusive<usize>) -> Vec<Tree> {
    collect(&grammar.list(lengths).unwrap()).unwrap().0
}

fn lines(text: &str, longest: usize) -> Vec<String> {
    listed(&Grammar::parse("test", text).unwrap(), 0..=longest).iter().map(Tree::to_string).collect()
}

/// A sentence's length, without its full stop.
fn length(tree: &Tree) -> usize {
    tree.words().filter(|&word| word != ".").count()
}

#[test]
fn the_built_in_grammars_have_the_known_numbers_of_sentences() {
    let lengths = [7, 8, 9, 10, 11, 12, 30];
    let known = [
        ("english", [14, 26, 38, 46, 78, 110, 20_738]),
        ("japanese", [21, 28, 36, 45, 55, 66, 435]),
        ("anbn", [3, 4, 4, 5, 5, 6, 15]),
    ];
    for (name, counts) in known {
        let trees = listed(&Grammar::built_in(name).unwrap(), 0..=30);
        assert_eq!(lengths.map(|most| trees.iter().filter(|tree| length(tree) <= most).count()), counts);
        assert_eq!(trees.iter().map(Tree::to_string).collect::<HashSet<_>>().len(), trees.len());
        assert!(trees.is_sorted_by_key(length));
    }
    assert_eq!(listed(&Grammar::built_in("english").unwrap(), 11..=12).len(), 64);
}

#[test]
fn brackets_and_binary_trees_follow_the_catalan_numbers() {
    let brackets = Grammar::load("treebanks/grammars/brackets.cfg").unwrap();
    assert_eq!([2, 4, 6, 8, 10].map(|length| listed(&brackets, length..=length).len()), [1, 2, 5, 14, 42]);
    assert_eq!(lines("S -> S S | a", 6).len(), 1 + 1 + 2 + 5 + 14 + 42);
}

#[test]
fn ways_of_writing_one_grammar_give_the_same_trees() {
    let expected = lines("S -> NP VP .\nNP -> N | N who VP\nVP -> Vi | Vt NP", 8);
    for text in [
        "S -> NP VP \".\"    NP -> N | N who VP    VP -> Vi | Vt NP",
        "# comment\r\n\r\nS->NP VP '.' # more\r\nNP->'N'|'N' 'who' VP\r\nVP → Vi\r\n  | Vt \\\r\n NP\r\nVP -> Vi",
        "%start S\nNP -> N\nNP -> N who VP\nVP -> Vi | Vt NP\nS -> NP VP .",
    ] {
        assert_eq!(lines(text, 8), expected, "{text}");
    }
    assert_eq!(
        lines("N' -> 'N' Stop | ( N )\nN -> \"o'clock\"\nStop -> .", usize::MAX),
        ["(N' (N N) (Stop (. .)))", "(N' (-LRB- -LRB-) (N (o'clock o'clock)) (-RRB- -RRB-))"]
    );
}

#[test]
fn faults_are_named_and_placed() {
    for (text, expected) in [
        ("", "1:1: the grammar has no rules"),
        ("S -> a\nNP N", "2:4: expected `->`"),
        ("-> a", "1:1: a rule begins"),
        ("S -> a | \n", "1:10: a rule cannot be empty"),
        ("S -> 'a b'", "1:6: a symbol cannot hold a space"),
        ("S -> \"a", "1:6: this quote is never closed"),
        ("S -> a [0.5] | b [0.5]", "1:8: rules cannot have probabilities"),
        ("S -> a | A\nA -> S", "1:10: the grammar is cyclic"),
        ("S -> a | S .", "1:10: the grammar is cyclic"),
        ("S -> a | A\nA -> a A", "2:6: `A` never ends"),
        ("%start T\nS -> a", "1:8: this label has no rule"),
    ] {
        let message = Grammar::parse("test", text).unwrap_err().to_string();
        assert!(message.starts_with(&format!("test:{expected}")), "{text}: {message}");
    }
    assert_eq!(Grammar::parse("test", "S -> Np\nNP -> N").unwrap().unused_labels(), ["NP"]);
}

#[test]
fn impossible_listings_are_refused() {
    let english = Grammar::built_in("english").unwrap();
    assert!(matches!(english.list(0..=usize::MAX).err(), Some(GrammarError::TooMany { .. })));
    assert!(matches!(english.list(0..=1).err(), Some(GrammarError::NoTrees { .. })));
}

#[test]
fn samples_are_even_over_lengths_and_over_the_trees_of_a_length() {
    let english = Grammar::built_in("english").unwrap();
    let mut seen = HashMap::<String, f64>::new();
    for tree in collect(&english.sample(7..=8, 12_000, 1).unwrap()).unwrap().0 {
        *seen.entry(tree.to_string()).or_default() += 1.0;
    }
    assert_eq!(seen.len(), 3 + 12);
    for (length, expected) in [(7, 6000.0 / 3.0), (8, 6000.0 / 12.0)] {
        for tree in listed(&english, length..=length) {
            assert!((seen[&tree.to_string()] - expected).abs() < 4.0 * f64::sqrt(expected), "{tree}");
        }
    }
}

#[test]
fn very_deep_trees_are_no_trouble() {
    let trees = listed(&Grammar::built_in("anbn").unwrap(), 200_000..=200_000);
    assert_eq!(trees[0].phrase_count(), 100_000);
    let chain: String = (0..20_000).map(|link| format!("A{link} -> A{}\n", link + 1)).collect();
    assert_eq!(listed(&Grammar::parse("test", &chain).unwrap(), 0..=9)[0].phrase_count(), 20_000);
}

/// Set TREESHAPE_FUZZ_CASES for a longer run.
#[test]
fn mutated_grammars_are_refused_or_give_distinct_trees_of_the_right_lengths() {
    let pieces =
        ["->", "|", "\n", "\r", " ", " S ", " NP ", " VP ", " . ", "'", "\"", "#", "\\", "(", "é", "%start", "\0"];
    let cases = std::env::var("TREESHAPE_FUZZ_CASES").map_or(1000, |cases| cases.parse().unwrap());
    let mut accepted = 0;
    for case in 0..cases {
        let mut random = treeshape::seed::stream(1, case);
        let sound = "S -> NP VP \".\"\nNP -> N | N who VP | N 'who' NP Vt\nVP -> Vi | Vt NP\n";
        let mut text: Vec<String> = sound.chars().map(String::from).collect();
        for _ in 0..random.random_range(1..6) {
            let start = random.random_range(0..text.len());
            let end = text.len().min(start + random.random_range(0..5));
            text.splice(start..end, [pieces.choose(&mut random).unwrap().to_string()]);
        }
        let grammar = match Grammar::parse("test", &text.concat()) {
            Ok(grammar) => grammar,
            Err(error) => {
                assert!(error.to_string().starts_with("test:"));
                continue;
            }
        };
        let Ok(listing) = grammar.list(2..=5) else { continue };
        let trees = collect(&listing).unwrap().0;
        let distinct: HashSet<_> = trees.iter().map(Tree::to_string).collect();
        assert!(distinct.len() == trees.len() && trees.iter().all(|tree| (2..=5).contains(&length(tree))));
        let sample = collect(&grammar.sample(2..=5, 3, case).unwrap()).unwrap().0;
        assert!(sample.iter().all(|tree| distinct.contains(&tree.to_string())), "case {case}");
        accepted += 1;
    }
    assert!(accepted > cases / 10);
}
