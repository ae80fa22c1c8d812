//! CoNLL-2012 and JSON Lines, which hold plain brackets.

use super::*;

pub const ONE_IN_2012: &str =
    "d 0 0 Owls N(mv) (TOP(S(NP*) - *\nd 0 1 hunt V[pv] (VP* - (V*)\nd 0 2 mice N (NP*)))) - *\n\n";

#[test]
fn columns_give_the_tree_of_their_brackets() {
    let unparsed = "d 1 0 Amen XX (TOP(NOPARSE*)) -\n";
    let text = format!(
        "#begin document (d); part 000\n{ONE_IN_2012}#end document\n#begin document (d); part 001\n{unparsed}\n{ONE_IN_2012}"
    );
    let (found, reading) = read_with(&text, ReadOptions::default()).unwrap();
    assert_eq!(found[0].to_string(), "(S (NP (N-LRB-mv-RRB- Owls)) (VP (V[pv] hunt) (NP (N mice))))");
    assert_eq!((found.len(), reading.tally.failed, found[0].may_have_gaps()), (2, 1, false));
    let table = Desk::with(&[]).pipe(text, &["measure", "-", "--format", "csv"]).ok();
    assert_eq!(rows(&table).iter().map(|row| row["document"].as_str()).collect::<Vec<_>>(), ["d", "d part 001"]);
}

#[test]
fn punctuation_on_the_wrapper_moves_into_the_tree_as_in_discbracket() {
    let columns = "d 0 0 Uilen N[mv] (TOP(SMAIN*\nd 0 1 jagen WW[pv] *)\nd 0 2 . LET[] *)\n";
    for text in [columns, "(ROOT (SMAIN (N[mv] 0=Uilen) (WW[pv] 1=jagen)) (LET[] 2=.))\n"] {
        let (found, _) = read_with(text, ReadOptions::default()).unwrap();
        assert_eq!(found[0].to_string(), "(SMAIN (N[mv] Uilen) (WW[pv] jagen) (LET[] .))");
    }
}

#[test]
fn a_mark_that_only_its_tag_shows_is_one_in_discbracket_too() {
    for text in ["(S (N owls) (V hunt) (PU ～))", "(S (N 0=owls) (V 1=hunt) (PU 2=～))"] {
        assert_eq!(Desk::with(&[]).pipe(text, &["convert", "-", "--no-punct"]).ok(), "(S (N owls) (V hunt))\n");
    }
}

#[test]
fn faults_in_columns_are_located() {
    assert_fault(&ONE_IN_2012.replace("*))))", "*)))"), 1, "never closed");
    assert_fault(&ONE_IN_2012.replace("*))))", "*)))))"), 3, "closes nothing");
    assert_fault(&format!("{}\n{ONE_IN_2012}", ONE_IN_2012.trim_end()), 4, "does not continue");
}

const RECORDS: &str = r#"{"id": 7, "text": "a b", "gold": "(S (A a)\n (B b))", "out": [{"tree": "(S (B 1=b) (A 0=a))"}]}
{"id": "x", "gold": null}

{"gold": "I cannot parse that."}
{"gold": "(S (N café) (V c))"}
"#;

#[test]
fn each_json_record_is_one_tree_or_a_failed_parse() {
    let desk = Desk::with(&[("a.jsonl", RECORDS)]);
    let written = desk.run(&["convert", "a.jsonl", "--field", "gold", "--ids"]).ok();
    assert_eq!(written, "7\t(S (A a) (B b))\n(())\n(())\n(S (N café) (V c))\n");
    assert_eq!(desk.run(&["convert", "a.jsonl", "--field", "out.0.tree", "--to", "sentences"]).ok(), "a b\n\n\n\n");
}

#[test]
fn no_id_hides_its_tree_as_a_comment() {
    let desk = Desk::with(&[]);
    let records = [";1", "#a b", "%%", "/*", "<!--"].map(|id| format!(r#"{{"id": "{id}", "t": "(S (A a) (B b))"}}"#));
    let written = desk.pipe(records.join("\n"), &["convert", "-", "--field", "t", "--ids"]).ok();
    assert_eq!(desk.pipe(written, &["convert", "-"]).ok(), "(S (A a) (B b))\n".repeat(5));
}

#[test]
fn without_the_right_field_the_error_lists_those_with_trees() {
    let desk = Desk::with(&[("a.jsonl", RECORDS)]);
    desk.run(&["analyze", "a.jsonl"]).fails(1, "these hold trees: gold, out.0.tree");
    desk.run(&["analyze", "a.jsonl", "--field", "parse"]).fails(1, "these hold trees: gold, out.0.tree");
}

#[test]
fn a_broken_json_record_is_located_and_can_be_skipped() {
    let desk = Desk::with(&[]);
    for (record, saying) in [
        (r#"{"t": "(S (A a)"}"#, "never closed"),
        (r#"{"t": "(A a) (B b)"}"#, "2 trees"),
        (r#"{"t": "(A"#, "not a JSON object"),
    ] {
        let text = format!("{{\"t\": \"(S (A a) (B b))\"}}\n{record}\n");
        let run = desk.pipe(&text, &["convert", "-", "--field", "t"]);
        assert!(run.err.contains(":2:"), "{}", run.err);
        run.fails(1, saying);
        assert_eq!(desk.pipe(&text, &["convert", "-", "--field", "t", "--skip-malformed"]).ok(), "(S (A a) (B b))\n");
    }
}
