//! `explain`: the parts add up, and each is what its formula says.

use proptest::prelude::*;
use treeshape::api::{Input, Outcome, explain};
use treeshape::measure::Measure;
use treeshape::read::Dialect;
use treeshape::report::Format;

use crate::measures::dependencies::{HEARING, OWLS, conllu};
use crate::support::*;

const OF_PHRASES: [&str; 5] =
    ["corrected_colless", "equal_weights_colless", "rogers_j", "aspect_ratio", "max_center_embedding"];

fn sum(csv: &str, treebank: &str) -> f64 {
    let own = rows(csv).into_iter().filter(|row| row["treebank"] == treebank);
    own.map(|row| row["contribution"].parse::<f64>().unwrap()).sum()
}

fn explain(desk: &Desk, arguments: &[&str]) -> String {
    desk.run(&[&["explain", "--format", "csv"], arguments].concat()).ok()
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn the_parts_add_up_to_the_mean(trees in prop::collection::vec(any_tree(), 1..8)) {
        for name in OF_PHRASES {
            let measure = Measure::named(name).unwrap();
            let values = trees.iter().map(|tree| measure.of_tree(tree, &Dialect::penn()).unwrap());
            let mean = values.sum::<f64>() / trees.len() as f64;
            let mut request = explain::Request::default();
            request.measure = Some(name.to_owned());
            let csv = request.run(&[Input::trees("t", trees.clone())]).unwrap().report().render(Format::Csv);
            prop_assert!((sum(&csv, "t") - mean).abs() < 1e-8, "{name}");
        }
    }
}

#[test]
fn each_phrase_adds_what_its_formula_says() {
    // The leans are 3 for S, -2 for VP and -1 for NP; c is the first word that is embedded twice.
    let text = "(S (N a) (VP (NP (X (N b) (N c)) (N d)) (V e))) (S (N a))";
    let desk = Desk::with(&[("t.mrg", text)]);
    let expected = [
        ("corrected_colless", [0.5, -1.0 / 3.0, -1.0 / 6.0]),
        ("equal_weights_colless", [1.0 / 3.0, -1.0 / 3.0, -1.0 / 3.0]),
        ("rogers_j", [1.0 / 3.0, -1.0 / 3.0, -1.0 / 3.0]),
        ("aspect_ratio", [1.2, 0.2, 0.2]),
        ("max_center_embedding", [0.0, 1.0, 0.0]),
    ];
    for (measure, sums) in expected {
        let csv = explain(&desk, &["t.mrg", "--measure", measure, "--per", "label"]);
        for (label, sum) in ["S", "VP", "NP"].into_iter().zip(sums) {
            assert!((number(&csv, label, "contribution") - sum / 2.0).abs() < 1e-9, "{measure} {label}: {csv}");
        }
        assert_eq!(number(&csv, "S", "count"), 2.0);
    }
}

#[test]
fn relations_split_both_means_of_distance() {
    // The sentence of one word has no mean distance, and so does not count.
    let desk = Desk::with(&[("t.conllu", &conllu(&[HEARING, OWLS, "Yes/INTJ/0/root"]))]);
    let by_sentence = explain(&desk, &["t.conllu", "--per", "relation"]);
    assert!((number(&by_sentence, "nsubj", "contribution") - (2.0 / 6.0 + 1.0 / 2.0) / 2.0).abs() < 1e-9);
    assert!((sum(&by_sentence, "t") - 1.5).abs() < 1e-9);
    assert!((sum(&explain(&desk, &["t.conllu", "--measure", "dependency_distance"]), "t") - 1.75).abs() < 1e-9);
    assert!(desk.run(&["explain", "t.conllu", "--per", "relation"]).ok().contains("A [hearing] is {set} on it today"));
}

#[test]
fn two_groups_differ_as_two_treebanks_do() {
    let desk = Desk::with(&[]);
    desk.put("all/en/a.mrg", std::fs::read(ENGLISH).unwrap());
    desk.put("all/ja/a.psd", std::fs::read(JAPANESE).unwrap());
    let apart = explain(&desk, &["all/en", "all/ja"]);
    assert_eq!(apart, explain(&desk, &["all", "--by", "folder"]));
    assert!((sum(&apart, "en-ja") - (sum(&apart, "en") - sum(&apart, "ja"))).abs() < 1e-8);
    let [low, value, high] =
        ["ci_low", "contribution", "ci_high"].map(|column| number(&apart, "PP -> NP P,en-ja", column));
    assert!(0.0 < low && low < value && value < high);
}

#[test]
fn parses_are_paired_with_their_gold_trees_in_its_documents() {
    let (right, left) = ("(S (N a) (S (N b) (N c)))\n", "(S (S (N a) (N b)) (N c))\n");
    let text = |rights: usize| right.repeat(rights) + &left.repeat(10 - rights);
    let parses = text(0) + &text(3) + &text(7);
    let desk = Desk::with(&[("gold/a.mrg", &text(1)), ("gold/b.mrg", &text(5)), ("gold/c.mrg", &text(10))]);
    desk.put("parses.mrg", &parses);
    desk.put("others.mrg", parses.replace("(N a)", "(N z)"));
    // The texts' means fall by 0.2, 0.4 and 0.6, and t at 2 degrees of freedom is 4.3027.
    let reach = 4.3027 * 0.2 / 3_f64.sqrt();
    for ([first, second], difference) in [(["gold", "parses.mrg"], 0.4), (["parses.mrg", "gold"], -0.4)] {
        let csv = explain(&desk, &[&format!("a={first}"), &format!("b={second}"), "--per=label"]);
        assert!((number(&csv, "S,a-b", "ci_high") - difference - reach).abs() < 1e-4, "{csv}");
    }
    let piped = desk.pipe(parses.replacen(left, "(())\n", 1), &["explain", "-", "gold"]).ok();
    assert!(piped.contains("less that in gold, is -0.") && piped.contains("sentences:paired"), "{piped}");
    assert!(!desk.run(&["explain", "gold", "others.mrg"]).ok().contains("paired"));
}

#[test]
fn parses_that_fall_out_of_step_are_not_paired() {
    let tree = |at: usize| format!("(S (N {}) (V b))\n", "w".repeat(1 + at % 7));
    let trees = |lost: usize| (0..1000).filter(move |&at| at != lost).map(tree);
    let desk = Desk::with(&[("gold.mrg", &String::from_iter(trees(usize::MAX)))]);
    let is_paired =
        |lost| desk.pipe(String::from_iter(trees(lost)), &["explain", "gold.mrg", "-"]).ok().contains("paired");
    assert!(is_paired(usize::MAX) && !is_paired(300) && !is_paired(990));
    // A lost tree is made up for by a later one too many.
    let mut shifted: Vec<String> = trees(100).collect();
    shifted.insert(200, "(S (N more) (V b))\n".to_owned());
    assert!(!desk.pipe(shifted.concat(), &["explain", "gold.mrg", "-"]).ok().contains("paired"));
}

#[test]
fn an_interval_is_that_of_analyze() {
    // With one label, its contribution is the whole mean.
    let text = "(S (N a) (S (N b) (N c)))\n(S (S (N a) (N b)) (N c))\n(S (N a) (N b) (N c))\n";
    let desk = Desk::with(&[
        ("c/a.mrg", text),
        ("c/b.mrg", &text.replace("(S (S", "(S (N z) (S")),
        ("c/c.mrg", &text.repeat(2)),
    ]);
    let (parts, means) =
        (explain(&desk, &["c", "--per", "label"]), desk.run(&["analyze", "c", "--format", "csv"]).ok());
    for column in ["ci_low", "ci_high"] {
        assert!((number(&parts, "S", column) - number(&means, "tree,rogers_j", column)).abs() < 1e-5);
    }
}

#[test]
fn each_search_finds_what_was_counted() {
    let desk = Desk::with(&[("t.conllu", &conllu(&[HEARING, OWLS]))]);
    for (treebank, per) in [(ENGLISH, "rule"), (JAPANESE, "label"), ("t.conllu", "relation"), ("t.conllu", "rule")] {
        let (text, csv) =
            (desk.run(&["explain", treebank, "--per", per]).ok(), explain(&desk, &[treebank, "--per", per]));
        let searches = text.split("To see more of each").nth(1).unwrap().lines().filter(|line| line.ends_with('\''));
        let searches: Vec<_> = searches.map(|line| line.split_once(" '").unwrap()).collect();
        assert!(searches.len() >= 4);
        for (name, pattern) in searches {
            let found = desk.run(&["search", pattern.trim_end_matches('\''), treebank, "--count"]).ok();
            let row = rows(&csv).into_iter().find(|row| row["construction"] == name.trim()).unwrap();
            assert_eq!(found.trim(), row["count"], "{name}");
        }
    }
}

#[test]
fn threads_change_nothing_and_a_folder_gets_a_chart() {
    let desk = Desk::with(&[("t.mrg", &std::fs::read_to_string(ENGLISH).unwrap().repeat(40))]);
    let [one, three] = ["1", "3"].map(|threads| desk.run(&["explain", "t.mrg", JAPANESE, "--threads", threads]).ok());
    assert_eq!(one, three);
    desk.run(&["explain", ENGLISH, "--out", "plots"]).ok();
    assert!(desk.text("plots/contributions.svg").contains("IN NP"));
    assert!(!desk.text("plots/report.html").contains(env!("CARGO_MANIFEST_DIR")));
}

#[test]
fn what_cannot_be_split_is_refused() {
    let desk = Desk::with(&[]);
    let run = |more: &[&str]| desk.run(&[&["explain", ENGLISH], more].concat());
    run(&["--measure", "node_level"]).fails(2, "cannot split node_level");
    run(&["--measure", "rogers_j", "--per", "relation"]).fails(2, "--per rule");
    run(&["--per", "relation"]).fails(1, "dependency treebank");
    run(&[JAPANESE, ENGLISH]).fails(2, "one treebank or two");
}

#[test]
#[ignore = "needs the corpora"]
fn the_largest_parts_agree_with_an_independent_program() {
    let expected = rows(&std::fs::read_to_string(shared("expected/explain.csv")).unwrap());
    let same_run = |one: &Row, other: &Row| ["corpus", "per", "measure"].iter().all(|&key| one[key] == other[key]);
    assert!(expected.len() > 100);
    for run in expected.chunk_by(same_run) {
        let corpus = shared(&format!("corpora/{}", run[0]["corpus"]));
        let found =
            rows(&explain(&Desk::with(&[]), &[&corpus, "--per", &run[0]["per"], "--measure", &run[0]["measure"]]));
        for row in run {
            let own = found.iter().find(|own| own["construction"] == row["construction"]).unwrap();
            let [own_part, part] = [own, row].map(|row| row["contribution"].parse::<f64>().unwrap());
            assert!(own["count"] == row["count"] && (own_part - part).abs() < 1e-8, "{own:?} is not {row:?}");
        }
    }
}
