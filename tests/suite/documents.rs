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
    let word = "1\tGo\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n";
    let text = format!("# newdoc id = d\n# genre = talk\n# speaker = A\n{word}# speaker = B\n{word}");
    let csv = Desk::with(&[("t.conllu", &text)]).run(&["measure", "t.conllu", "--per", "document"]).ok();
    let row = &rows(&csv)[0];
    assert_eq!([&row["trees"], &row["genre"], &row["speaker"]], ["2", "talk", ""]);
}
