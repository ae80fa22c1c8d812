//! Parser output against gold.

mod answers;
mod corpora;
mod dependencies;
mod runs;
mod shape;
mod tokens;

use treeshape::api::{Input, eval};

use crate::support::*;

const OWLS: &str = "(S (NP (N owls)) (VP (V hunt)))\n";

fn run(gold: &str, test: &str, flags: &[&str]) -> Run {
    Desk::with(&[("gold.mrg", gold), ("t.mrg", test)]).run(&[&["eval", "gold.mrg", "t.mrg"], flags].concat())
}

/// A metric without a system is of `t`.
#[track_caller]
fn assert_rows(csv: &str, expected: &[(&str, f64)]) {
    for (metric, value) in expected {
        let row = if metric.contains(',') { (*metric).to_owned() } else { format!("t,{metric}") };
        let found = number(csv, &row, "value");
        assert!((found - value).abs() < 0.005, "{metric} is {found}, not {value}");
    }
}

#[track_caller]
fn assert_scores(gold: &str, test: &str, flags: &[&str], expected: &[(&str, f64)]) {
    assert_rows(&run(gold, test, &[flags, &["--format", "csv"]].concat()).ok(), expected);
}

/// The English sample, a tree on each line and without nulls.
fn english() -> String {
    lines(&treeshape::read::collect(&treebank(std::fs::read(ENGLISH).unwrap())).unwrap().0)
}

#[test]
fn every_case_has_its_right_result() {
    let folder = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/eval"));
    for case in include_str!("../cases/eval.tsv").lines().skip(1) {
        let [gold, test, flags, right] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let test = format!("t={test}");
        let arguments: Vec<&str> =
            ["eval", gold, &test, "--format", "csv"].into_iter().chain(flags.split_whitespace()).collect();
        let run = run_program(PROGRAM.as_ref(), folder, &arguments, b"");
        if right == "error" {
            run.fails(1, "error:");
            continue;
        }
        let scores = right.split(' ').map(|score| score.rsplit_once('=').unwrap());
        assert_rows(&run.ok(), &scores.map(|(metric, value)| (metric, value.parse().unwrap())).collect::<Vec<_>>());
    }
}

#[test]
fn kims_script_counts_a_second_bracket_on_the_whole_sentence() {
    // Without its full stop, gold has two brackets on the whole sentence. So it has 2 spans for Kim, and 1 for us.
    let gold = "(S (VP (V feed) (NP (D the) (N owl))) (. .))";
    assert_scores(gold, "(feed (the owl))", &[], &[("sentence_span_f1", 100.0), ("kim_sentence_f1", 66.67)]);
    assert_scores(gold, gold, &[], &[("kim_sentence_f1", 100.0), ("best-binary,kim_sentence_f1", 66.67)]);
    assert_scores(OWLS, "(owls hunt)", &[], &[("kim_sentence_f1", 100.0)]);
    assert_scores(OWLS, "(())", &[], &[("kim_sentence_f1", 0.0), ("exact_match", 0.0)]);
}

#[test]
fn span_recall_needs_no_labels() {
    let gold = "(S (NP (D the) (N owl)) (VP (V fed) (NP (N it)) (PP (P in) (NP (D the) (N barn)))))";
    let expected = [("span_recall:label=NP", 50.0), ("span_recall:label=PP", 100.0), ("span_recall:label=VP", 0.0)];
    assert_scores(gold, "((the (owl fed)) (it (in (the barn))))", &[], &expected);
}

#[test]
fn a_particle_is_an_adverb_phrase_only_in_penn_style() {
    let [gold, test] = ["PRT", "ADVP"].map(|label| format!("(S (V give) ({label} (R up)))"));
    assert_scores(&gold, &test, &[], &[("labelled_f1", 100.0)]);
    assert_scores(&gold, &test, &["--dialect", "corpussearch"], &[("labelled_f1", 50.0)]);
    assert!(run(&gold, &test, &[]).ok().contains("treeshape evalb"));
}

#[test]
fn one_misplaced_phrase_is_one_error() {
    let gold = "(S (NP (N I)) (VP (V saw) (NP (D a) (N man)) (PP (P with) (NP (N binoculars)))))\n";
    let test = "(S (NP (N I)) (VP (V saw) (NP (NP (D a) (N man)) (PP (P with) (NP (N binoculars))))))\n";
    let (gold, test) = (format!("{gold}{OWLS}"), format!("{test}{}", OWLS.replace("VP", "NP")));
    let expected = [
        ("errors:attachment=PP", 1.0),
        ("too_low:attachment=PP", 1.0),
        ("cost:attachment=PP", 1.0),
        ("errors:label", 1.0),
        ("cost:label", 2.0),
        ("errors:coordination", 0.0),
    ];
    assert_scores(&gold, &test, &["--errors"], &expected);
    assert!(run(&gold, &test, &["--errors"]).ok().contains("1: saw a man [with binoculars]"));
    let unlabelled = "(I (saw (((a man) with) binoculars)))";
    let gold = "(S (N I) (VP (V saw) (NP (NP (D a) (N man)) (PP (P with) (N binoculars)))))";
    assert_scores(gold, "(I ((saw (a man)) (with binoculars)))", &["--errors"], &[("errors:attachment=PP", 1.0)]);
    assert_scores(gold, unlabelled, &["--errors"], &[("errors:label", 0.0)]);
}

#[test]
fn trees_in_memory_stand_on_either_side() {
    let gold = Input::trees("gold", [tree(OWLS), tree(OWLS)]);
    let scored = eval::Request::default().run(&gold, &[Input::trees("mine", [Some(tree(OWLS)), None])]).unwrap();
    assert_eq!(scored.systems(), ["mine"]);
    assert_eq!(scored.score("mine", "labelled_recall").unwrap().value, 50.0);
}

#[test]
fn documents_that_are_left_out_take_their_parses_with_them() {
    let wrong = OWLS.replace("VP", "NP");
    let desk = Desk::with(&[("gold/a.mrg", OWLS), ("gold/b.mrg", OWLS), ("t.mrg", &format!("{wrong}{OWLS}"))]);
    let flags = ["--names", "{part}.mrg", "--only", "part=b", "--format", "csv"];
    let csv = desk.run(&[&["eval", "gold", "t.mrg"][..], &flags].concat()).ok();
    assert_rows(&csv, &[("sentences", 1.0), ("labelled_f1", 100.0)]);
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
    let short = run(&gold, &first, &["--skip-mismatched"]).ok();
    assert!(short.contains("ends early and lacks the last 2 sentences") && !short.contains("other words"), "{short}");
    assert!(run(&first, &gold, &["--skip-mismatched"]).ok().contains("2 trees beyond the end of gold"));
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
fn bare_brackets_score_as_dummy_labelled_ones_do() {
    let gold = "(S (N we) (VP (V like) (N tea)))\n(N yes)\n(S (NP (D the) (N owl)) (V hunts))";
    for test in [
        "( we ( like tea ) )\nyes\n( ( the owl ) hunts )",
        "(X (T we) (X (T like) (T tea)))\n(T yes)\n(X (X (T the) (T owl)) (T hunts))",
    ] {
        assert_scores(gold, test, &[], &[("unlabelled_f1", 100.0), ("sentences", 3.0), ("failed", 0.0)]);
    }
}
