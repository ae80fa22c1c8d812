//! The shape of parses against gold's.

use treeshape::api::Outcome;

use super::*;

#[test]
fn failed_parses_lower_the_intersection() {
    let (right, left) = ("(a (b (c d)))\n", "(((a b) c) d)\n");
    let (gold, test) = ([right.repeat(3), left.repeat(7)].concat(), [right.repeat(3), "(())\n".repeat(7)].concat());
    assert_scores(&gold, &test, &[], &[("hi:rogers_j", 0.3), ("compared:rogers_j", 3.0), ("difference:rogers_j", 0.0)]);
}

#[test]
fn golds_own_binarisations_have_no_bias() {
    let desk = Desk::with(&[]);
    for (side, end) in [("left", "binary_low"), ("right", "binary_high")] {
        for cleaning in [&[][..], &["--no-punct"], &["--no-punct", "--collapse-unary"]] {
            desk.put("t.mrg", desk.run(&[&["convert", ENGLISH, "--binarize", side], cleaning].concat()).ok());
            let [gold, test] = [ENGLISH.into(), desk.0.path().join("t.mrg")].map(|path| Input::paths([path]));
            let scored = eval::Request::default().run(&gold, &[test]).unwrap();
            let report = scored.report();
            let shapes = report.display.iter().find(|table| table.name == "shape").unwrap();
            assert_eq!(shapes.columns.last().unwrap(), "bias");
            let has_bias = shapes.rows.iter().any(|row| row.last() != Some(&treeshape::report::Cell::Blank));
            assert!(scored.evaluation.systems[0].is_binary && !has_bias, "{side} {cleaning:?}");
            let [own, golds] =
                ["difference", end].map(|what| scored.score("t", &format!("{what}:rogers_j")).unwrap().value);
            assert!(own.abs() > 0.1 && (own - golds).abs() < 1e-6, "{own} {golds}");
        }
    }
}

#[test]
fn a_bias_beyond_binarising_is_found_and_its_sentences_can_be_drawn() {
    let gold = "(S (N we) (VP (V like) (NP (J hot) (J green) (N tea))))\n".repeat(5);
    let desk = Desk::with(&[("gold.mrg", &gold), ("t.mrg", &"((((we like) hot) green) tea)\n".repeat(5))]);
    let shown = desk.run(&["eval", "gold.mrg", "t.mrg", "--worst", "1", "--measures", "rogers_j", "--out", "out"]).ok();
    assert!(shown.contains("more left") && shown.contains("by construction"), "{shown}");
    assert_eq!(number(&desk.text("out/scores.csv"), "t,sentence_span_f1", "value"), 0.0);
    assert_eq!(rows(&desk.text("out/sentences.csv")).len(), 5);
    let command = shown.split("To see them: treeshape ").nth(1).unwrap().lines().next().unwrap();
    assert!(desk.run(&command.split(' ').collect::<Vec<_>>()).ok().contains("«VP"));
}
