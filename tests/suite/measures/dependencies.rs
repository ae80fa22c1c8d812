//! The measures of dependency trees and of gaps, against a plain reading of their definitions.

use proptest::prelude::*;
use treeshape::Tree;
use treeshape::measure::Measure;
use treeshape::read::Dialect;

use crate::support::*;

/// Each word's head, counted from 1, with 0 for a root.
pub fn tree_of(heads: &[usize]) -> Tree {
    Tree::from_dependencies(heads.iter().map(|&head| ("w", "NOUN", head, "dep"))).unwrap()
}

/// Sentences as CoNLL-U, from words written `form/TAG/head/relation`.
pub fn conllu(sentences: &[&str]) -> String {
    let line = |(word, number): (&str, usize)| {
        let [form, tag, head, relation] = word.split('/').collect::<Vec<_>>()[..] else { panic!("{word}") };
        format!("{number}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n")
    };
    sentences.iter().map(|sentence| sentence.split(' ').zip(1..).map(line).collect::<String>() + "\n").collect()
}

pub const HEARING: &str = "A/DET/2/det hearing/NOUN/4/nsubj:pass is/AUX/4/aux:pass set/VERB/0/root on/ADP/6/case it/PRON/2/nmod \
                           today/NOUN/4/obl ./PUNCT/4/punct";
pub const OWLS: &str = "Owls/NOUN/2/nsubj hunt/VERB/0/root mice/NOUN/2/obj ./PUNCT/2/punct";

fn value(tree: &Tree, name: &str) -> Option<f64> {
    Measure::named(name).unwrap().of_tree(tree, &Dialect::penn())
}

/// Forests in any word order, mostly with one root.
pub fn any_heads(longest: usize) -> impl Strategy<Value = Vec<usize>> {
    let shuffled = |words: usize| Just((0..words).collect::<Vec<_>>()).prop_shuffle();
    (1..=longest).prop_flat_map(move |words| (shuffled(words), prop::collection::vec(0..1000_usize, words))).prop_map(
        |(places, picks)| {
            let mut heads = vec![0; places.len()];
            for word in (1..places.len()).filter(|&word| picks[word] > 20) {
                heads[places[word]] = places[picks[word] % word] + 1;
            }
            heads
        },
    )
}

/// The largest set of arcs that share no word. Some arc of a forest has a word to itself, and taking it loses nothing.
fn matching(mut arcs: Vec<(usize, usize)>) -> usize {
    let mut size = 0;
    let has = |arc: &(usize, usize), word| arc.0 == word || arc.1 == word;
    while !arcs.is_empty() {
        let is_lone = |word| arcs.iter().filter(|arc| has(arc, word)).count() == 1;
        let (a, b) = *arcs.iter().find(|&&(a, b)| is_lone(a) || is_lone(b)).unwrap();
        arcs.retain(|arc| !has(arc, a) && !has(arc, b));
        size += 1;
    }
    size
}

fn by_definition(heads: &[usize]) -> [(&'static str, Option<f64>); 7] {
    let words = 1..=heads.len();
    let upward =
        |word: usize| std::iter::successors(Some(word), |&word| Some(heads[word - 1]).filter(|&head| head > 0));
    let dominates = |head: usize, word: usize| upward(word).any(|above| above == head);
    let arcs: Vec<(usize, usize)> =
        words.clone().map(|word| (word, heads[word - 1])).filter(|&(_, head)| head > 0).collect();
    let spans: Vec<(usize, usize)> = arcs.iter().map(|&(word, head)| (word.min(head), word.max(head))).collect();
    let mean = |sum: usize| (!arcs.is_empty()).then(|| sum as f64 / arcs.len() as f64);
    let crossings = spans.iter().map(|&(a, b)| spans.iter().filter(|&&(c, d)| a < c && c < b && b < d).count());
    let strays = arcs.iter().zip(&spans).filter(|&(&(_, head), &(a, b))| (a..b).any(|word| !dominates(head, word)));
    let flux = |space| matching(spans.iter().copied().filter(|&(a, b)| a <= space && space < b).collect());
    let runs =
        |head| words.clone().filter(|&word| dominates(head, word) && (word == 1 || !dominates(head, word - 1))).count();
    [
        ("mean_dependency_distance", mean(spans.iter().map(|(a, b)| b - a).sum())),
        ("mean_hierarchical_distance", mean(words.clone().map(|word| upward(word).count() - 1).sum())),
        ("head_initial_share", mean(arcs.iter().filter(|(word, head)| head < word).count())),
        ("crossings", Some(crossings.sum::<usize>() as f64)),
        ("non_projective_arcs", Some(strays.count() as f64)),
        ("max_flux_weight", words.clone().map(flux).max().map(|most| most as f64)),
        ("gap_degree", words.clone().map(runs).max().map(|most| most as f64 - 1.0)),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_measures_follow_their_definitions(heads in prop_oneof![9 => any_heads(12), 1 => any_heads(140)]) {
        let tree = tree_of(&heads);
        for (name, expected) in by_definition(&heads) {
            prop_assert_eq!(value(&tree, name), expected, "{}", name);
        }
    }
}

#[test]
fn omega_is_one_in_the_best_order_and_undefined_without_a_choice() {
    assert_eq!(value(&tree_of(&[2, 0, 2]), "omega"), Some(1.0));
    assert_eq!(value(&tree_of(&[0, 1, 1]), "omega"), Some(-0.5));
    // E is 8, the sum is 10, and the best order has 6.
    assert_eq!(value(&tree_of(&[5, 5, 5, 5, 0]), "omega"), Some(-1.0));
    for heads in [&[0][..], &[0, 1], &[0, 1, 0, 3]] {
        assert_eq!(value(&tree_of(heads), "omega"), None);
    }
    let chain = |words: usize| tree_of(&(0..words).collect::<Vec<_>>());
    assert_eq!([value(&chain(500), "omega"), value(&chain(501), "omega")], [Some(1.0), None]);
}

#[test]
fn a_huge_tangled_sentence_has_only_the_quick_measures() {
    // Each word but the first two depends on the one before the last, so that all neighbouring arcs cross.
    let tangle =
        |words: usize| tree_of(&(0..words).map(|word| if word < 2 { word } else { word - 1 }).collect::<Vec<_>>());
    assert_eq!(value(&tangle(10_000), "crossings"), Some(9997.0));
    let huge = tangle(10_001);
    for name in ["crossings", "non_projective_arcs", "gap_degree", "max_flux_weight"] {
        assert_eq!(value(&huge, name), None);
    }
    assert_eq!(value(&huge, "head_initial_share"), Some(1.0));
}

#[test]
fn brackets_have_no_measures_of_arcs_or_gaps() {
    let tree = tree("(S (N a) (V b))");
    assert_eq!([value(&tree, "crossings"), value(&tree, "gap_degree")], [None, None]);
}

#[test]
fn punctuation_neither_makes_nor_fills_a_gap_among_phrases() {
    let text = "(S (VP (V 0=a) (N 2=b)) ($, 1=,) (N 3=c))\n(S (VP (V 0=a) (N 2=b) (N 4=c)) (N 1=d) (N 3=e))\n";
    let csv = Desk::with(&[]).pipe(text, &["measure", "-", "--measures", "gap_degree"]).ok();
    assert_eq!(rows(&csv).iter().map(|row| row["gap_degree"].as_str()).collect::<Vec<_>>(), ["0", "2"]);
}

#[test]
fn each_kind_of_treebank_has_its_own_default_measures() {
    let desk = Desk::with(&[
        ("a.conllu", &conllu(&[HEARING, OWLS, "Yes/INTJ/0/root"])),
        ("a.discbracket", "(S (VP (V 0=a) (N 2=b)) (N 1=c))\n"),
    ]);
    let analyze = |arguments: &[&str]| desk.run(&[&["analyze", "--format", "csv"], arguments].concat()).ok();
    let (dependencies, gaps, brackets) = (analyze(&["a.conllu"]), analyze(&["a.discbracket"]), analyze(&[ENGLISH]));
    // The sentence of one word has no distance, but it has no crossing either.
    assert_eq!(number(&dependencies, "tree,mean_dependency_distance", "n"), 2.0);
    assert_eq!(number(&dependencies, "tree,mean_dependency_distance", "mean"), (2.0 + 1.0) / 2.0);
    assert_eq!(number(&dependencies, "tree,crossings", "n"), 3.0);
    assert_eq!(number(&dependencies, "word,dependency_distance", "mean"), (12.0 + 2.0) / 8.0);
    assert!(!dependencies.contains("omega") && analyze(&["a.conllu", "--measures", "all"]).contains("omega"));
    assert!(gaps.contains("tree,gap_degree") && !gaps.contains("crossings"));
    assert!(!brackets.contains("gap_degree") && !brackets.contains("\nword,"));

    let relations = analyze(&["a.conllu", "--categories", "relations"]);
    assert_eq!(number(&relations, "nsubj,dependency_distance", "mean"), 1.5);
    assert_eq!(number(&relations, "nmod,head_initial", "mean"), 1.0);
}

#[test]
fn what_cannot_be_measured_is_explained() {
    let desk = Desk::with(&[("a.conllu", &conllu(&[OWLS]))]);
    let notes = |arguments: &[&str]| desk.run(&[&["analyze"], arguments].concat()).err;
    assert!(
        notes(&[ENGLISH, "--measures", "rogers_j,crossings"]).contains("crossings, which takes a dependency treebank")
    );
    assert!(notes(&[ENGLISH, "--categories", "NP-SBJ"]).contains("--select 'NP-SBJ=/^NP-SBJ/'"));
    assert!(notes(&[ENGLISH, "--categories", "relations"]).contains("dependency treebank"));
    assert!(notes(&["a.conllu", "--categories", "nsubj"]).contains("--categories relations"));
}
