//! The answers of language models.

use super::*;

#[test]
fn every_record_is_one_answer_and_is_accounted_for() {
    let tree = OWLS.trim();
    let answers = [
        format!("Sure (here it is):\n```\n{tree}\n```\nAnything else?"),
        "I cannot parse that.".to_owned(),
        tree.strip_suffix(')').unwrap().to_owned(),
        tree.replace("hunt", "hunted"),
    ];
    let records: String = answers.iter().map(|text| format!("{}\n", serde_json::json!({ "response": text }))).collect();
    let desk = Desk::with(&[("gold.mrg", &OWLS.repeat(4)), ("t.jsonl", &records)]);
    let run = |flags: &[&str]| desk.run(&[&["eval", "gold.mrg", "t.jsonl", "--field", "response"], flags].concat());
    let csv = |flags: &[&str]| run(&[flags, &["--format", "csv"]].concat()).ok();
    run(&[]).fails(1, "pair 4 is not over the same words");
    let strict = [("invalid", 50.0), ("repaired", 0.0), ("unfaithful", 25.0), ("labelled_recall", 25.0)];
    assert_rows(&csv(&["--skip-mismatched"]), &strict);
    let lenient = [("invalid", 25.0), ("repaired", 25.0), ("unfaithful", 25.0), ("labelled_recall", 75.0)];
    assert_rows(&csv(&["--repair", "--align"]), &lenient);
    let shown = run(&["--repair", "--align"]).ok();
    assert!(shown.contains("invalid  repaired  unfaithful") && shown.contains("|align:yes|repair:yes"), "{shown}");
}

#[test]
fn a_line_that_stands_for_a_parse_is_not_prose() {
    let test = format!("{OWLS}parse failed\n{OWLS}");
    run(&OWLS.repeat(3), &test, &[]).fails(1, "t.mrg:2");
    assert_scores(&OWLS.repeat(3), &test, &["--skip-malformed"], &[("failed", 1.0), ("labelled_recall", 66.67)]);
}

#[test]
fn prose_is_counted_in_output_and_refused_in_gold() {
    let chatty = format!("Here is the tree:\n{OWLS}");
    let scored = run(OWLS, &chatty, &[]);
    assert!(scored.status == 0 && scored.err.contains("1 line of prose"), "{}", scored.err);
    run(&chatty, OWLS, &[]).fails(1, "gold.mrg");
}
