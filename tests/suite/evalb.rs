//! The drop-in EVALB.

use proptest::prelude::*;
use treeshape::api::evalb::{Ending, Request};

use crate::support::*;

const GOLD: &str = "(S (NP (D the) (N owl)) (VP (V saw) (NP (N mice))))\n";

fn run(gold: &str, test: &str, flags: &[&str]) -> Run {
    Desk::with(&[
        ("g", gold),
        ("t", test),
        ("alike.prm", "EQ_LABEL A B\rEQ_LABEL B C\r\nODD 1\r\n"),
        ("bare.prm", "LABELED\n"),
    ])
    .run(&[&["evalb"], flags, &["g", "t"]].concat())
}

/// The fields of the first sentence's row.
fn row(gold: &str, test: &str, flags: &[&str]) -> String {
    run(gold, test, flags).ok().lines().nth(3).unwrap().split_whitespace().skip(1).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_report_has_evalbs_columns() {
    let test = format!("(S (D the) (X (N owl) (V saw)) (NP (N mice)))\n(())\n{}", GOLD.replace("owl", "cat"));
    let run = run(&GOLD.repeat(3), &test, &[]);
    assert!(run.err.starts_with("3 : Words unmatch (owl|cat)\nwarning: 2 of 3 sentences"));
    let rule = "=".repeat(76);
    let expected = format!(
        "{rule}
   1    4    0   50.00  66.67     2      4    3      1      4     4   100.00
   2    4    2    0.00   0.00     0      0    0      0      0     0     0.00
   3    4    1    0.00   0.00     0      0    0      0      0     0     0.00
{rule}
                 50.00  66.67      2     4     3      1      4     4   100.00
=== Summary ===

-- All --
Number of sentence        =      3
"
    );
    assert!(run.out.contains(&expected) && run.out.contains("Bracketing FMeasure       =  57.14\n"), "{}", run.out);
}

#[test]
fn matching_is_greedy_and_likeness_not_transitive() {
    assert_eq!(row("(B (C (N a)))", "(B (A (N a)))", &["-palike.prm"]), "1 0 50.00 50.00 1 2 2 0 1 1 100.00");
    assert_eq!(row("(B (C (N a)))", "(A (B (N a)))", &["-p", "alike.prm"]), "1 0 100.00 100.00 2 2 2 0 1 1 100.00");
}

#[test]
fn the_built_in_sets_delete_and_repair() {
    let (gold, test) =
        ("(TOP (S (NP-1 (N owls) (POS ')) (PRT (R up)) (. .)))", "(TOP (S (NP (N owls) ('' ')) (ADVP (R up)) (. .)))");
    assert_eq!(row(gold, test, &["-p", "collins"]), "4 1 0.00 0.00 0 0 0 0 0 0 0.00");
    assert_eq!(row(gold, test, &["-p", "new"]), "4 0 100.00 100.00 3 3 3 0 3 2 66.67");
}

#[test]
fn the_twelfth_error_is_fatal() {
    let wrong = GOLD.replace("owl", "cat");
    assert!(run(&GOLD.repeat(11), &wrong.repeat(11), &[]).ok().contains("  -nan\n"));
    let fatal = run(&GOLD.repeat(20), &wrong.repeat(20), &["-e", "99", "-p", "collins"]);
    assert_eq!((fatal.status, fatal.out.lines().count(), fatal.err.lines().count()), (1, 3 + 11, 12));
    assert_eq!(run(GOLD, "FAIL\n", &["-e0"]).err, "1 : Reading sentence\n".repeat(2));
    run(&GOLD.repeat(2), GOLD, &[]).fails(0, "2 : Number of lines unmatch (too many lines in gold file)");
}

#[test]
fn flags_and_statuses_are_evalbs() {
    run(GOLD, GOLD, &["-h"]).fails(1, "Usage");
    run(GOLD, GOLD, &["-x"]).fails(0, "Usage");
    run(GOLD, GOLD, &["-p", "missing.prm"]).fails(1, "Can't open parameter file (missing.prm)");
    run(GOLD, GOLD, &["-p", "alike.prm"]).fails(0, "Unknown keyword (ODD 1) in parameter file");
    run(GOLD, GOLD, &["-p", "bare.prm"]).fails(1, "bare.prm:1:1: this key has no value");
    assert!(
        run(GOLD, GOLD, &["-c3x", "--threads", "1"]).ok().contains("-- len<=3 --\nNumber of sentence        =      0")
    );
    Desk::with(&[("g", GOLD)]).run(&["evalb", "g"]).fails(1, "Can't open test file ((null))");
}

#[test]
fn there_is_no_size_limit_short_of_the_readers() {
    huge_trees(100_000).iter().for_each(|text| assert!(row(text, text, &[]).contains(" 0 100.00 100.00 ")));
}

#[cfg(unix)]
#[test]
fn it_answers_to_the_name_evalb_and_reads_a_pipe() {
    let desk = Desk::with(&[("g", GOLD)]);
    let link = desk.0.path().join("evalb");
    std::os::unix::fs::symlink(PROGRAM, &link).unwrap();
    assert_eq!(
        run_program(&link, desk.0.path(), &["g", "-"], format!("\u{FEFF}{GOLD}").as_bytes()).ok(),
        run(GOLD, GOLD, &[]).ok()
    );
    let link = desk.0.path().join("evalb_spmrl");
    std::os::unix::fs::symlink(PROGRAM, &link).unwrap();
    assert!(run_program(&link, desk.0.path(), &["-L", "g", "g"], b"").ok().contains("F1: 100.00 %"));
}

fn spmrl(gold: &str, test: &str, flags: &[&str]) -> String {
    Desk::with(&[("g", gold), ("t", test)]).run(&[&["evalb_spmrl", "-p", "spmrl"], flags, &["g", "t"]].concat()).ok()
}

#[test]
fn the_spmrl_variant_keeps_tokens_cuts_features_and_has_its_own_flags() {
    let gold = "( (S (NP##x (N##num=pl## owls) (-NONE- *)) (V hunt)))\n(TOP (S (N a) (V b)))\n(S (N a) (V b))\n";
    let test = "(ROOT (S (NP (N owls) (-NONE- *)) (VP (V hunt))))\n(())\n(S (N a))\n";
    let rows =
        |flags: &[&str]| spmrl(gold, test, flags).lines().skip(3).map(|row| row.to_owned() + "\n").collect::<String>();
    assert_eq!(
        rows(&["-L"]),
        "   1    2    0  100.00  66.67     2      2    3      0      3     3   100.00
   2    2    2    0.00   0.00     0      0    0      0      0     0     0.00
   3    2    0    0.00   0.00     0      0    0      0      0     0     0.00
F1:  80.00 %\tPrec: 100.00 %\tRec:  66.67 %\tPOS: 100.00 %\tEX:  50.00 %\tUnparsed:      1\tSent:      3\tfile: t
"
    );
    let counted = rows(&["-X", "-K", "2", "-V"]);
    assert!(
        counted.contains("   2    2    3    0.00   0.00     0     11    0      0      2     0     0.00\n====="),
        "{counted}"
    );
    assert!(counted.contains("=== Summary: g\tvs\tt ==="), "{counted}");
}

#[test]
fn trees_with_gaps_get_a_warning() {
    let gap = "(S (VP (V 0=pick) (P 2=up)) (N 1=it))\n";
    run(gap, gap, &[]).fails(0, "cannot score trees with gaps");
    assert_eq!(run(GOLD, GOLD, &[]).err, "");
}

/// A text with some of its characters replaced.
fn mutated(text: &'static str) -> impl Strategy<Value = String> {
    let pieces = vec!["", " ", "(", ")", "\n", "\r", "'", "#", "-", "木", "\0", "99999999999999999999"];
    prop::collection::vec((0..text.len(), prop::sample::select(pieces)), 0..5).prop_map(move |edits| {
        let mut parts: Vec<&str> = (0..text.len()).map(|at| &text[at..=at]).collect();
        for (at, piece) in edits {
            parts[at] = piece;
        }
        parts.concat()
    })
}

proptest! {
    #![proptest_config(seeded(std::env::var("TREESHAPE_FUZZ_CASES").map_or(500, |cases| cases.parse().unwrap())))]

    #[test]
    fn mutated_trees_and_parameters_end_in_a_summary_or_an_error(
        is_spmrl: bool,
        parameters in mutated("DEBUG 1\nCUTOFF_LEN 3\nDELETE_LABEL Q\nQUOTE_LABEL Q\nQUOTE_LABEL P\nEQ_LABEL A B\n"),
        gold in mutated("(S (A (N owls) (P ')) (Q ') (B (V hunt)))\n(S (N a))\n"),
        test in mutated("(S (B (N owls) (Q ')) (Q ') (V hunt))\n(S (N a))\n"),
    ) {
        let (mut request, mut out) = (if is_spmrl { Request::spmrl() } else { Request::default() }, Vec::new());
        if request.apply("p", parameters.as_bytes(), &mut std::io::sink()).is_ok() {
            let ending = request.run(&mut gold.as_bytes(), &mut test.as_bytes(), &mut out, &mut std::io::sink()).unwrap();
            let has_summary = String::from_utf8_lossy(&out).contains("\n=== Summary ===\n");
            prop_assert_eq!(matches!(ending, Ending::Finished(_)), has_summary);
        }
    }
}
