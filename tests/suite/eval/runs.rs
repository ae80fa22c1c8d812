//! Several runs of a system, and tests between systems.

use rand::RngExt;
use treeshape::analysis::eval::{EvalOptions, PairOptions, Pairing, evaluate};
use treeshape::measure::Measure;
use treeshape::score::metric::LABELLED_F1;

use super::*;

/// The trees with some of their NPs relabelled.
fn damaged(gold: &str, rate: f64, seed: u64) -> String {
    let mut random = treeshape::seed::stream(seed, 0);
    let damage = |piece: &str| if random.random_bool(rate) { piece.replace("(NP", "(QP") } else { piece.to_owned() };
    gold.split_inclusive("(NP").map(damage).collect()
}

/// The p of the difference between `a` and `b`, whose runs are damaged at these rates.
fn p(gold: &str, seed: u64, runs: &[(&str, f64)]) -> f64 {
    let run = |(place, &(name, rate)): (u64, &(&str, f64))| {
        (name.to_owned(), treebank(damaged(gold, rate, 10 * seed + place)))
    };
    let pairing = Pairing::new(treebank(gold), (0..).zip(runs).map(run).collect(), PairOptions::default()).unwrap();
    let mut options = EvalOptions::default();
    options.measures = vec![Measure::named("node_level").unwrap()];
    let differences = evaluate(&pairing, &options, None).unwrap().differences;
    differences.iter().find(|difference| difference.metric == LABELLED_F1).unwrap().p
}

#[test]
fn files_under_one_name_are_runs() {
    let desk = Desk::with(&[
        ("gold.txt", "((a b) (c d))"),
        ("m/1/test.txt", "((a b) (c d))"),
        ("m/2/test.txt", "(((a b) c) d)"),
        ("m/3/test.txt", "(a (b (c d)))"),
    ]);
    let expected = [
        ("sentence_span_f1", 66.67),
        ("sd:sentence_span_f1", 28.87),
        ("max:sentence_span_f1", 100.0),
        ("runs", 3.0),
        ("self_f1", 33.33),
    ];
    let csv = |tests: &[&str]| desk.run(&[&["eval", "gold.txt", "--format", "csv"], tests].concat()).ok();
    assert_rows(&csv(&["t=m/*/test.txt"]), &expected);
    assert_rows(&csv(&["t=m/1/test.txt", "other=m/1/test.txt", "t=m/[23]/test.txt"]), &expected);
    assert_rows(&csv(&["m/*/test.txt"]), &[("1/test,sentence_span_f1", 100.0), ("2/test,runs", 1.0)]);
    assert!(desk.run(&["eval", "gold.txt", "t=m/*/test.txt"]).ok().contains("66.67 ± 28.87"));
    desk.run(&["eval", "gold.txt", "t=m/*/dev.txt"]).fails(1, "no file matches m/*/dev.txt");
}

#[test]
fn runs_agree_on_the_tokens_that_they_share() {
    let gold = "(S (NP ($ $) (CD 5)) (VP (V buys) (NP (D a) (N bun))))";
    let desk =
        Desk::with(&[("gold.mrg", gold), ("t1", gold), ("t2", "(5 (buys (a bun)))"), ("u1", gold), ("u2", "(())")]);
    let csv = desk.run(&["eval", "gold.mrg", "t=t?", "u=u?", "--format", "csv"]).ok();
    assert_rows(&csv, &[("self_f1", 100.0), ("u,self_f1", 0.0), ("u,failed", 0.5)]);
}

#[test]
fn the_paired_test_is_calibrated_and_finds_a_real_difference() {
    let gold = english();
    let by_chance: Vec<f64> = (0..100).map(|seed| p(&gold, seed, &[("a", 0.3), ("b", 0.3)])).collect();
    let below = |level| by_chance.iter().filter(|&&p| p < level).count();
    assert!(below(0.05) <= 10 && (33..=62).contains(&below(0.5)), "{} {}", below(0.05), below(0.5));
    assert!(p(&gold, 0, &[("a", 0.2), ("b", 0.4)]) < 0.01);
}

#[test]
fn a_test_allows_for_the_spread_of_the_runs() {
    let (gold, steady) = (english(), [("b", 0.6); 3]);
    assert!(p(&gold, 0, &[[("a", 0.3); 3], steady].concat()) < 0.01);
    assert!(p(&gold, 0, &[[("a", 0.0), ("a", 0.1), ("a", 0.8)], steady].concat()) > 0.1);
}

#[test]
fn many_systems_get_few_tests_and_corrected_ones() {
    let (gold, desk) = (english(), Desk::with(&[]));
    desk.put("gold.mrg", &gold);
    for system in 0..6 {
        desk.put(&format!("s{system}.mrg"), damaged(&gold, 0.1 * f64::from(6 - system), 1));
    }
    let shown = desk.run(&["eval", "gold.mrg", "s?.mrg", "--measures", "rogers_j"]).ok();
    let tests: Vec<&str> = shown.lines().filter(|line| line.contains(" - ")).collect();
    assert!(tests.len() == 5 && tests.iter().all(|line| line.starts_with("s5 - ")), "{shown}");

    let all = rows(&desk.run(&["eval", "gold.mrg", "s?.mrg", "--format", "csv"]).ok());
    let values = |metric: &str| {
        all.iter().filter(|row| row["metric"] == metric).map(|row| row["value"].parse().unwrap()).collect()
    };
    let [plain, adjusted]: [Vec<f64>; 2] = ["p:labelled_f1", "adjusted_p:labelled_f1"].map(values);
    let least = |ps: &[f64]| ps.iter().copied().fold(1.0, f64::min);
    assert!(plain.len() == 15 && (least(&adjusted) / least(&plain) - 15.0).abs() < 1e-6);
}

#[test]
fn documents_are_the_units_unless_trees_are_asked_for() {
    let wrong = OWLS.replace("VP", "NP");
    let (gold, test) = (OWLS.repeat(40), [OWLS.repeat(80), wrong.repeat(80)].concat());
    let desk = Desk::with(&[("g/a", &gold), ("g/b", &gold), ("g/c", &gold), ("g/d", &gold), ("t.mrg", &test)]);
    let low = |unit| {
        number(&desk.run(&["eval", "g", "t.mrg", "--format", "csv", "--unit", unit]).ok(), "t,labelled_f1", "ci_low")
    };
    // Four documents at 100, 100, 66.67 and 66.67 have a standard error of 9.62, and t is 3.182.
    assert!((low("document") - 52.71).abs() < 0.01);
    assert!(low("tree") > 78.0);
}
