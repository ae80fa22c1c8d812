//! Parser output against gold.

use rand::RngExt;
use treeshape::analysis::eval::{EvalOptions, PairOptions, Pairing, evaluate};
use treeshape::measure::Measure;
use treeshape::score::metric::LABELLED_F1;

use crate::support::*;

const OWLS: &str = "(S (NP (N owls)) (VP (V hunt)))\n";

fn run(gold: &str, test: &str, flags: &[&str]) -> Run {
    Desk::with(&[("gold.mrg", gold), ("t.mrg", test)]).run(&[&["eval", "gold.mrg", "t.mrg"], flags].concat())
}

#[track_caller]
fn assert_scores(gold: &str, test: &str, flags: &[&str], expected: &[(&str, f64)]) {
    let csv = run(gold, test, &[flags, &["--format", "csv"]].concat()).ok();
    for (metric, value) in expected {
        let found =
            number(&csv, &if metric.contains(',') { (*metric).to_owned() } else { format!("t,{metric}") }, "value");
        assert!((found - value).abs() < 0.005, "{metric} is {found}, not {value}");
    }
}

#[test]
fn a_failed_parse_stays_in_the_denominators() {
    let expected = [
        ("labelled_precision", 100.0),
        ("labelled_recall", 50.0),
        ("labelled_f1", 66.67),
        ("failed", 1.0),
        ("exact_match", 50.0),
    ];
    for test in [format!("{OWLS}(())\n"), format!("{OWLS}\n"), format!("\n{OWLS}"), format!("\r\n{OWLS}\n\n")] {
        assert_scores(&OWLS.repeat(2), &test, &[], &expected);
    }
    assert_scores(&OWLS.repeat(2), &format!("\n{OWLS}\n{OWLS}\n"), &[], &[("failed", 0.0)]);
}

#[test]
fn a_wrapper_is_never_a_bracket() {
    for wrapper in ["ROOT", "TOP", ""] {
        let [gold, test] = ["VP", "NP"].map(|label| format!("({wrapper} {})", OWLS.replace("VP", label)));
        assert_scores(&gold, &test, &[], &[("labelled_f1", 66.67), ("unlabelled_f1", 100.0)]);
    }
    assert_scores("( (NP (N a)) (VP (V b)))", "(TOP (NP (N a)) (NP (V b)))", &[], &[("labelled_f1", 50.0)]);
}

#[test]
fn files_out_of_step_show_the_first_bad_pair() {
    let [first, second, third] = ["owls", "bats", "cats"].map(|noun| OWLS.replace("owls", noun));
    let (gold, test) = ([&*first, &second, &third].concat(), [&*first, &third].concat());
    run(&gold, &test, &[]).fails(1, "pair 2 is not over the same words");
    run(&gold, &test, &[]).fails(1, "[[bats]] hunt");
    assert_scores(&gold, &test, &["--skip-mismatched"], &[("sentences", 3.0), ("failed", 2.0)]);
    run(&gold, &first, &[]).fails(1, "pair 2 has no test tree");
    run(&first, &gold, &[]).fails(1, "pair 2 has no gold tree");
}

#[test]
fn trees_of_any_size_match_themselves() {
    for text in huge_trees(220).into_iter().chain(huge_trees(100_000)) {
        assert_scores(&text, &text, &[], &[("labelled_f1", 100.0), ("crossing_brackets", 0.0)]);
    }
}

#[test]
fn span_scores_follow_their_conventions() {
    assert_scores(
        "((a b) c)\n(a (b (c (d e))))",
        "(a (b c))\n(a (b (c (d e))))",
        &[],
        &[("sentence_span_f1", 50.0), ("corpus_span_f1", 75.0), ("crossing_brackets", 0.5)],
    );
    let gold = "(S (N we) (VP (V like) (N tea)) (. .))";
    assert_scores(
        gold,
        "(we (like (tea .)))",
        &[],
        &[
            ("sentence_span_f1", 100.0),
            ("right-branching,corpus_span_f1", 100.0),
            ("left-branching,corpus_span_f1", 0.0),
        ],
    );
    assert_scores(
        gold,
        "(we (like (tea .)))",
        &["--keep-punct"],
        &[("sentence_span_f1", 0.0), ("right-branching,corpus_span_f1", 0.0), ("best-binary,corpus_span_f1", 66.67)],
    );
}

#[test]
fn gold_decides_which_tokens_count() {
    let gold = "(S (NP (-NONE- *)) (NP (N Owls) (POS ') (CD 0)) (VP (V cost) (NP ($ US$) (CD 1,200) (-LRB- -LRB-) (N each) (-RRB- -RRB-))) (. .))";
    let outputs = [
        "(S (NP (N *) (N Owls) ('' ') (-NONE- 0)) (VP (V cost) (NP (N US$) (CD 1,200) (X -LRB-) (N each) (X -RRB-) (N .))))",
        "(S (NP (N owls) (POS ') (CD N)) (VP (V <unk>) (NP (CD N) (N <unk>))))",
        "(S (NP owls 0) (VP cost (NP 1,200 each)))",
    ];
    outputs.iter().for_each(|test| assert_scores(gold, test, &[], &[("labelled_f1", 100.0)]));
    assert_scores(
        "(S (NP (D the) (N owl)) (VP (V hunts)))",
        "(X (X the owl) (X hunts))",
        &[],
        &[("corpus_span_f1", 100.0)],
    );
    assert!(
        run(&OWLS.repeat(2), &OWLS.repeat(2).replace("NP", "S").replace("VP", "S"), &[]).ok().contains("dummy labels")
    );
}

#[test]
fn output_may_lack_the_trees_that_have_no_words() {
    let gold = format!("(S (-NONE- *))\n{OWLS}(X (. !))\n{OWLS}");
    for test in [OWLS.repeat(2), format!("{OWLS}(X (. !))\n{OWLS}"), format!("(())\n{OWLS}(())\n{OWLS}")] {
        assert_scores(&gold, &test, &[], &[("sentences", 2.0), ("failed", 0.0), ("labelled_f1", 100.0)]);
    }
}

#[test]
fn golds_own_binarisation_has_no_bias_and_its_sentences_can_be_drawn() {
    let desk = Desk::with(&[]);
    desk.put("left.mrg", desk.run(&["convert", ENGLISH, "--binarize", "left", "--no-punct"]).ok());
    let shown = desk.run(&["eval", ENGLISH, "left.mrg", "--worst", "1", "--out", "out"]).ok();
    assert!(!shown.contains("more left") && shown.contains("by construction"), "{shown}");
    assert_eq!(number(&desk.text("out/scores.csv"), "left,labelled_recall", "value"), 100.0);
    assert_eq!(rows(&desk.text("out/sentences.csv")).len(), 100);
    let number = shown.split("--number ").nth(1).unwrap().lines().next().unwrap();
    assert!(desk.run(&["draw", ENGLISH, "--against", "left.mrg", "--number", number]).ok().contains("«@"));
}

#[test]
fn the_paired_test_is_calibrated_and_finds_a_real_difference() {
    let gold = std::fs::read_to_string(ENGLISH).unwrap();
    let p = |seed, rates: [f64; 2]| {
        let mut random = treeshape::seed::stream(seed, 0);
        let systems = rates.map(|rate| {
            let damaged: String = gold
                .split_inclusive("(NP")
                .map(|piece| if random.random_bool(rate) { piece.replace("(NP", "(QP") } else { piece.to_owned() })
                .collect();
            treebank(damaged)
        });
        let pairing = Pairing::new(
            treebank(&gold),
            ["a", "b"].map(str::to_owned).into_iter().zip(systems).collect(),
            PairOptions::default(),
        )
        .unwrap();
        let mut options = EvalOptions::default();
        options.measures = vec![Measure::named("node_level").unwrap()];
        evaluate(&pairing, &options, None)
            .unwrap()
            .differences
            .iter()
            .find(|difference| difference.metric == LABELLED_F1)
            .unwrap()
            .p
    };
    let by_chance: Vec<f64> = (0..100).map(|seed| p(seed, [0.3, 0.3])).collect();
    let below = |level| by_chance.iter().filter(|&&p| p < level).count();
    assert!(below(0.05) <= 10 && (33..=62).contains(&below(0.5)), "{} {}", below(0.05), below(0.5));
    assert!(p(0, [0.2, 0.4]) < 0.01);
}

#[test]
fn bare_brackets_score_as_dummy_labelled_ones_do() {
    let gold = "(S (N we) (VP (V like) (N tea)))\n(N yes)\n(S (NP (D the) (N owl)) (V hunts))";
    for test in [
        "( we ( like tea ) )\nyes\n( ( the owl ) hunts )",
        "(X (T we) (X (T like) (T tea)))\n(T yes)\n(X (X (T the) (T owl)) (T hunts))",
    ] {
        assert_scores(gold, test, &[], &[("unlabelled_f1", 100.0), ("sentences", 3.0), ("failed", 0.0)]);
    }
}
