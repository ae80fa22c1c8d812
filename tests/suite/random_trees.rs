//! The samplers, against known expectations and exact small cases.

use std::collections::HashMap;

use strum::VariantArray;
use treeshape::Tree;
use treeshape::random::{Kind, Model, fit};
use treeshape::read::{self, ReadOptions, Treebank};

use crate::measures::dependencies::{HEARING, OWLS, conllu};
use crate::support::*;

const DRAWS: u64 = 20_000;

fn model(text: &str, kind: Kind) -> Model {
    fit(&treebank(text), &[kind], 1).unwrap().models.remove(0)
}

fn draw(model: &Model, count: u64) -> Vec<Tree> {
    read::collect(&model.sample(count, 1).unwrap()).unwrap().0
}

/// Checks that a model draws just these trees, with these probabilities. Leaves are written as dots.
#[track_caller]
fn assert_draws(model: &Model, expected: &[(&str, f64)]) {
    let mut counts: HashMap<String, f64> = HashMap::new();
    draw(model, DRAWS).iter().for_each(|tree| {
        *counts.entry(tree.to_string().replace("(T w)", ".").replace("X ", "").replace(' ', "")).or_default() += 1.0
    });
    assert_eq!(counts.len(), expected.len(), "{counts:?}");
    for (shape, probability) in expected {
        assert!((counts[*shape] / DRAWS as f64 - probability).abs() < 0.012, "{shape}: {counts:?}");
    }
}

fn flat(leaves: usize) -> String {
    format!("(S {})", "(T a)".repeat(leaves))
}

#[test]
fn four_leaves_have_the_textbook_probabilities() {
    let shapes = ["(((..).).)", "((.(..)).)", "(.((..).))", "(.(.(..)))", "((..)(..))"];
    assert_draws(&model(&flat(4), Kind::UniformBinary), &shapes.map(|shape| (shape, 0.2)));
    assert_draws(
        &model(&flat(4), Kind::BinaryYule),
        &shapes.map(|shape| (shape, if shape == shapes[4] { 1.0 / 3.0 } else { 1.0 / 6.0 })),
    );
}

#[test]
fn sackin_colless_and_cherries_have_their_known_means() {
    let (n, harmonic) = (20_usize, |n: usize| (1..=n).map(|k| 1.0 / k as f64).sum::<f64>());
    let means = |kind| {
        let trees = draw(&model(&flat(n), kind), DRAWS);
        let mean = |term: &dyn Fn(usize, usize) -> usize| {
            let halves = |tree: &Tree| {
                tree.phrases()
                    .map(|phrase| tree.children(phrase).map(|child| tree.span(child).len()).collect::<Vec<_>>())
                    .map(|sizes| term(sizes[0], sizes[1]))
                    .sum::<usize>()
            };
            trees.iter().map(halves).sum::<usize>() as f64 / DRAWS as f64
        };
        [mean(&|left, right| left + right), mean(&|left, right| usize::from(left + right == 2)), mean(&usize::abs_diff)]
    };
    let size = n as f64;
    let yule = [2.0 * size * (harmonic(n) - 1.0), size / 3.0, size * (harmonic(n / 2) - 1.0)];
    let double_factorials: f64 = (1..n).map(|k| (2 * k) as f64 / (2 * k - 1) as f64).product();
    let uniform = [size * (double_factorials - 1.0), size * (size - 1.0) / (2.0 * (2.0 * size - 3.0))];
    for (found, known) in means(Kind::BinaryYule).iter().zip(yule).chain(means(Kind::UniformBinary).iter().zip(uniform))
    {
        assert!((found / known - 1.0).abs() < 0.01, "{found} is not {known}");
    }
}

#[test]
fn yule_follows_its_positions_and_arities() {
    // Undoing it gives: at one leaf, arity 2 at position 0; at two leaves, arity 3 at position 1.
    let text = "(S (T a) (S (T b) (T c) (T d)))";
    assert_draws(&model(text, Kind::YuleArity), &[("(.(...))", 1.0)]);
    assert_draws(&model(text, Kind::YuleUniformArity), &[("(.(...))", 0.5), ("((...).)", 0.5)]);
    let mut yule = model(text, Kind::Yule);
    let lengths = |model: &Model| draw(model, DRAWS).iter().map(Tree::leaf_count).sum::<usize>() as f64 / DRAWS as f64;
    // From three leaves, which are reached three times in four, half of the last steps overshoot.
    assert!((lengths(&yule) - 4.375).abs() < 0.02);
    yule.set_exact_length();
    assert_eq!(lengths(&yule), 4.0);
}

#[test]
fn a_pcfg_is_conditioned_on_the_longest_length() {
    let text = "(A (T a) (A (T a))) (A (T a)) (A (T a))";
    assert_draws(&model(text, Kind::Pcfg), &[("(A.)", 0.8), ("(A.(A.))", 0.2)]);
    assert_draws(&model(text, Kind::UniformPcfg), &[("(A.)", 2.0 / 3.0), ("(A.(A.))", 1.0 / 3.0)]);
}

#[test]
fn split_mixes_phrases_of_one_state_and_keeps_roles_apart() {
    let (left, right) = ("(S (S (T a) (T a)) (T a))", "(S (T a) (S (T a) (T a)))");
    let text = format!("(S {left} (T a)) (S {right} (T a) (T a)) (S (T a) {left})");
    let expected =
        [("(((..).).)", 1.0), ("((.(..)).)", 1.0), ("(((..).)..)", 1.0), ("((.(..))..)", 1.0), ("(.((..).))", 2.0)];
    assert_draws(&model(&text, Kind::Split), &expected.map(|(shape, sixths)| (shape, sixths / 6.0)));
}

#[test]
fn odd_treebanks_fit_and_sample() {
    let [chain, flat, comb] = huge_trees(100_000);
    let explosive = "(S (S (T a)) (S (T a)))".to_owned()
        + &(3..40).map(|arity| format!("(S {})", "(S (T a))".repeat(arity))).collect::<String>();
    let cases = [
        "(N a) (N b)".to_owned(),
        "(S (NP (N a)))".to_owned(),
        chain.clone() + "(S (N a) (N b))",
        chain,
        flat,
        comb,
        explosive,
    ];
    for text in cases {
        let longest = read::collect(&treebank(&text)).unwrap().0.iter().map(Tree::leaf_count).max().unwrap();
        for model in fit(&treebank(&text), Kind::VARIANTS, 1).unwrap().models {
            let trees = draw(&model, 2);
            assert!(
                trees.len() == 2 && trees.iter().all(|tree| model.kind.overshoots() || tree.leaf_count() <= longest),
                "{:?}",
                model.kind
            );
        }
    }
}

#[test]
fn models_and_their_trees_survive_saving_and_any_number_of_threads() {
    let sample = Treebank::open([ENGLISH, JAPANESE], ReadOptions::default()).unwrap();
    let [one, three] = [1, 3].map(|threads| on_threads(threads, || fit(&sample, Kind::VARIANTS, 7).unwrap().models));
    for (model, again) in one.iter().zip(&three) {
        let mut file = Vec::new();
        again.save(&mut file).unwrap();
        assert_eq!(on_threads(1, || draw(model, 2000)), on_threads(3, || draw(&Model::load(&file).unwrap(), 2000)));
    }
}

#[test]
fn baseline_measures_what_generate_writes() {
    let desk = Desk::with(&[("one.mrg", "(S (N a) (VP (V b) (N c)))")]);
    desk.run(&["fit", ENGLISH, "--model", "pcfg", "--save", "m.json"]).ok();
    let drawn = desk.run(&["generate", "--from", "m.json", "--count", "3000"]).ok();
    let by_hand = desk.pipe(drawn, &["compare", ENGLISH, "pcfg=-", "--format", "csv"]).ok();
    let at_once = desk.run(&["baseline", ENGLISH, "--model", "yule,pcfg", "--count", "3000", "--format", "csv"]).ok();
    assert!(at_once.starts_with("model,category,measure,hi,ceiling"));
    assert_eq!(number(&at_once, "pcfg,NP,rogers_j", "hi"), number(&by_hand, "NP,rogers_j", "hi"));
    assert_eq!(
        number(
            &desk.run(&["baseline", "one.mrg", "--model", "split", "--count", "50", "--format", "csv"]).ok(),
            "split,tree,node_level",
            "hi"
        ),
        1.0
    );
    let remembered = |more: &[&str]| {
        number(
            &desk
                .run(&[&["baseline", ENGLISH, "--model", "split", "--count", "500", "--format", "csv"], more].concat())
                .ok(),
            "split,tree,rogers_j",
            "hi",
        )
    };
    assert!(remembered(&[]) > remembered(&["--holdout", "0.5"]) + 0.1);
}

/// The sum of distances and the crossings in every order of the words of [`HEARING`], without its full stop.
fn all_orders() -> Vec<(f64, usize)> {
    const ARCS: [(usize, usize); 6] = [(0, 1), (1, 3), (2, 3), (4, 5), (5, 1), (6, 3)];
    let mut orders = vec![Vec::new()];
    for word in 0..7 {
        let insert = |order: &Vec<usize>, at| [&order[..at], &[word], &order[at..]].concat();
        orders = orders.iter().flat_map(|order| (0..=word).map(move |at| insert(order, at))).collect();
    }
    let measure = |places: &Vec<usize>| {
        let spans = ARCS.map(|(word, head)| (places[word].min(places[head]), places[word].max(places[head])));
        // An arc over the root counts as a crossing.
        let all = || spans.into_iter().chain([(places[3], 7)]);
        let crossings = all().map(|(a, b)| all().filter(|&(c, d)| a < c && c < b && b < d).count()).sum();
        (spans.iter().map(|(a, b)| b - a).sum::<usize>() as f64 / 6.0, crossings)
    };
    orders.iter().map(measure).collect()
}

#[test]
fn the_word_orders_have_the_distances_that_all_orders_give() {
    let desk = Desk::with(&[("t.conllu", &conllu(&[HEARING]))]);
    let csv = desk.run(&["baseline", "t.conllu", "--count", "4000", "--format", "csv"]).ok();
    let mean = |model: &str, measure: &str| number(&csv, &format!("{model},tree,{measure}"), "mean");
    let all = all_orders();
    let projective: Vec<f64> =
        all.iter().filter(|(_, crossings)| *crossings == 0).map(|(distance, _)| *distance).collect();
    let expected = [
        ("random-order", all.iter().map(|(distance, _)| distance).sum::<f64>() / all.len() as f64, 0.03),
        ("random-projective", projective.iter().sum::<f64>() / projective.len() as f64, 0.03),
        ("shortest-projective", projective.iter().copied().fold(f64::MAX, f64::min), 1e-6),
    ];
    for (model, distance, tolerance) in expected {
        assert!((mean(model, "mean_dependency_distance") - distance).abs() < tolerance, "{model}");
        assert!((mean(model, "head_initial_share") - 0.5).abs() < 0.02, "{model}");
        assert_eq!(mean(model, "gap_degree") > 0.0, model == "random-order");
    }
}

#[test]
fn word_orders_take_a_dependency_treebank_and_any_number_of_threads() {
    let desk = Desk::with(&[("t.conllu", &conllu(&[HEARING, OWLS]).repeat(20))]);
    let [one, three] =
        ["1", "3"].map(|threads| desk.run(&["baseline", "t.conllu", "--count", "400", "--threads", threads]).ok());
    assert_eq!(one, three);
    desk.run(&["baseline", ENGLISH, "--model", "random-order"]).fails(1, "no dependency tree");
}

#[test]
fn the_best_model_comes_first_and_is_named() {
    let text =
        Desk::with(&[]).run(&["baseline", ENGLISH, "--model", "all", "--count", "300", "--categories", "tree"]).ok();
    let headings: Vec<&str> = text.lines().filter(|line| line.starts_with("measure ")).collect();
    assert_eq!(headings[0].split_whitespace().nth(1), Some("split"));
    assert!(text.contains("The best model is split") && headings.iter().all(|line| line.len() <= 100));
}

#[test]
fn a_very_deep_tree_makes_the_models_draw_few() {
    let [chain, ..] = huge_trees(50_000);
    let text = Desk::with(&[]).pipe(chain, &["baseline", "-"]).ok();
    assert!(text.contains("each model drew 5, since the trees are huge"), "{text}");
}

#[test]
fn baseline_leaves_out_what_would_be_an_artefact_of_its_models() {
    let (desk, sample) = (Desk::with(&[]), concat!(env!("CARGO_MANIFEST_DIR"), "/treebanks/english.conllu"));
    let orders = desk.run(&["baseline", sample, "--count", "100", "--format", "csv"]).ok();
    assert!(orders.contains("mean_dependency_distance") && !orders.contains("rogers_j"));
    desk.run(&["baseline", ENGLISH, "--measures", "clause_center_embedding"]).fails(2, "no labels");
}

#[test]
fn each_group_has_its_own_models_and_the_means_that_analyze_gives_it() {
    let desk = Desk::with(&[("c/1.long.conllu", &conllu(&[HEARING; 5])), ("c/2.short.conllu", &conllu(&[OWLS; 5]))]);
    desk.put("c/3.long.conllu", conllu(&[HEARING, OWLS, HEARING, OWLS]));
    let flags = ["c", "--names=*.{kind}.conllu", "--by=kind", "--measures=leaves_inside,mean_dependency_distance"];
    let run = |command: &[&str]| desk.run(&[command, &flags].concat()).ok();
    let analyzed = rows(&run(&["analyze", "--categories=tree", "--format=csv"]));
    let found = rows(&run(&["baseline", "--model=random-order", "--count=100", "--format=csv"]));
    assert_eq!(found.len(), 4);
    for (row, expected) in found.iter().zip(&analyzed) {
        let [own, analyzes] = [["real_mean", "real_mean_low", "group"], ["mean", "ci_low", "group"]];
        assert_eq!(own.map(|column| &row[column]), analyzes.map(|column| &expected[column]));
    }
    // Another order keeps each sentence's length.
    assert!(
        [0, 2].iter().all(|&at| found[at]["mean"] == found[at]["real_mean"]) && found[0]["mean"] != found[2]["mean"]
    );
    let shown = run(&["baseline", "--count=100", "--format=markdown", "--out=o"]);
    assert!(shown.contains("| kind | real | random-order |") && shown.contains("| short | 1.000 ± 0.000 |"), "{shown}");
    assert!(desk.text("o/mean_dependency_distance.svg").contains("short") && shown.contains("min-count:30"));
}
