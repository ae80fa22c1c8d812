//! Documents as the units of resampling, their keys, groups and trends.

mod calibration;
mod keys;
mod units;

use crate::support::*;

#[test]
fn a_bracketed_file_marks_its_documents() {
    // Each is longer than a chunk, so that some marks stand at the end of one.
    let trees = "(S (N a) (V b))\n".repeat(7000);
    let text = format!(
        "<DOC id=\"one\">\n{trees}</DOC>\n<DOC>\n<DOCID> two </DOCID>\n{trees}</DOC>\n# newdoc id = three\n{trees}# newdoc id = three\n{trees}"
    );
    let csv = Desk::with(&[("t.mrg", &text)]).run(&["measure", "t.mrg", "--per", "document"]).ok();
    let found: Vec<String> = rows(&csv).iter().map(|row| format!("{} {}", row["document"], row["trees"])).collect();
    assert_eq!(found, ["one 7000", "two 7000", "three 14000"]);
}

#[test]
fn a_key_that_changes_within_a_document_is_blank_in_its_row() {
    let text = format!("# newdoc id = d\n# genre = talk\n# speaker = A\n{ONE_WORD}# speaker = B\n{ONE_WORD}");
    let csv = Desk::with(&[("t.conllu", &text)]).run(&["measure", "t.conllu", "--per", "document"]).ok();
    let row = &rows(&csv)[0];
    assert_eq!([&row["trees"], &row["genre"], &row["speaker"]], ["2", "talk", ""]);
}

const ONE_WORD: &str = "1\tGo\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n";

#[test]
fn documents_with_one_id_are_groups_with_names_of_their_own() {
    let document = |id: &str| format!("# newdoc id = {id}\n{ONE_WORD}");
    let desk = Desk::with(&[("a.conllu", &document("x")), ("b.conllu", &["x", "y", "x"].map(document).concat())]);
    let flags = ["--by", "document", "--measures", "node_level", "--categories", "tree", "--format", "csv"];
    let csv = desk.run(&[&["analyze", "a.conllu", "b.conllu"], &flags[..]].concat()).ok();
    let groups: Vec<String> =
        rows(&csv).iter().map(|row| row["group"].clone()).filter(|name| !name.is_empty()).collect();
    assert_eq!(groups, ["x", "x (b.conllu)", "y", "x (b.conllu) 2"]);
}

#[test]
fn a_range_refuses_a_value_that_is_no_number() {
    let text = ["1250", "c. 1300"].map(|year| format!("# newdoc\n# year = {year}\n{ONE_WORD}")).concat();
    let only = |condition| Desk::with(&[("t.conllu", &text)]).run(&["convert", "t.conllu", "--only", condition]);
    only("year=1200..1400").fails(1, "`c. 1300`, which is not a number");
    assert_eq!(only("year=1250").ok().lines().count(), 1);
    assert_eq!(only("year=1200..1400,c. 1300").ok().lines().count(), 2);
}
