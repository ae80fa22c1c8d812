//! Output with other tokens, other sentence breaks or other words.

use regex::Regex;

use treeshape::api::Outcome;

use super::*;

const CAT: &str = "(S (NP (D The) (J old) (N cat)) (VP (V sat) (PP (P on) (NP (D the) (N mat)))) (. .))\n";
const DOGS: &str = "(S (NP (J Young) (N dogs)) (VP (V chase) (NP (J red) (N balls))) (. .))\n";

/// The trees with each longer word cut in two.
fn with_split_words(trees: &str) -> String {
    Regex::new(r"\(([A-Z]+) (\w\w)(\w+)\)").unwrap().replace_all(trees, "($1 $2) ($1 $3)").into_owned()
}

/// The trees joined under wrappers, so many at a time.
fn joined(trees: &[&str], count: usize) -> String {
    trees.chunks(count).map(|some| format!("(TOP {})\n", some.join(" "))).collect()
}

#[test]
fn tokens_and_breaks_do_not_change_the_score() {
    let gold = english();
    let test = gold.replace("(PP", "(ADVP");
    let metrics = ["labelled_f1", "unlabelled_f1", "exact_match", "sentence_span_f1", "kim_sentence_f1", "sentences"];
    let csv = run(&gold, &test, &["--format", "csv"]).ok();
    let expected = metrics.map(|metric| (metric, number(&csv, &format!("t,{metric}"), "value")));
    assert!(expected[0].1 < 99.0);
    let trees: Vec<&str> = test.lines().collect();
    for other in [with_split_words(&test), joined(&trees, 3), with_split_words(&joined(&trees, 100))] {
        assert_scores(&gold, &other, &[], &expected);
    }
    let split = run(&gold, &with_split_words(&gold), &["--format", "csv"]).ok();
    assert!(number(&split, "t,compared:node_level", "value") < 5.0);
    assert_scores(&with_split_words(&gold), &test, &[], &expected[..3]);
}

#[test]
fn breaks_that_never_meet_pair_on_any_number_of_threads() {
    let text = english().repeat(12);
    let trees: Vec<&str> = text.lines().collect();
    let (gold, test) = (joined(&trees, 2), joined(&trees[..1], 1) + &joined(&trees[1..], 2));
    let [one, three] = ["1", "3"].map(|threads| run(&gold, &test, &["--format", "csv", "--threads", threads]).ok());
    assert_eq!(one, three);
    assert_rows(&one, &[("labelled_f1", 100.0), ("sentences", 600.0)]);
}

#[test]
fn a_late_split_and_merge_are_found_in_files_of_equal_length() {
    // The first pass has written many rows when it meets the split.
    let start = english().repeat(12);
    let split = "(NP (D The) (J old) (N cat))\n(VP (V sat) (PP (P on) (NP (D the) (N mat))) (. .))\n";
    let (gold, test) = ([&start, CAT, DOGS, OWLS].concat(), format!("{start}{split}(TOP {DOGS} {OWLS})"));
    let desk = Desk::with(&[("gold.mrg", &gold), ("t.mrg", &test)]);
    let mut sentences = Vec::new();
    let [gold, test] = ["gold.mrg", "t.mrg"].map(|name| Input::paths([desk.0.path().join(name)]));
    let scored = eval::Request::default().run_with_sentences(&gold, &[test], Some(&mut sentences)).unwrap();
    let sentences = rows(std::str::from_utf8(&sentences).unwrap());
    assert!(sentences.iter().map(|row| row["number"].parse::<u32>().unwrap()).eq(1..=1203));
    assert_eq!((&*sentences[1200]["gold_brackets"], &*sentences[1200]["matched_brackets"]), ("5", "4"));
    assert!(scored.report().data.notes.iter().any(|note| note.contains("other sentence breaks in 3 sentences")));
}

#[test]
fn a_bracket_is_its_first_and_last_character_that_count() {
    let gold = "(S (NP (N Ann) (POS 's)) (VP (V is) (ADJP (J red))) (. .))";
    assert_scores(gold, "(S (NP (N Ann's)) (VP (V is) (ADJP (J red.))))", &[], &[("labelled_f1", 100.0)]);
    // The NP and the VP now part inside a word of gold.
    assert_scores(gold, "(S (NP (N Ann')) (VP (V s) (V is) (ADJP (J red))))", &[], &[("labelled_f1", 50.0)]);
    // One S over both sentences is wrong, and both of gold's are missed.
    let merged = "(S (NP (N owls)) (VP (V hunt)) (NP (N owls)) (VP (V hunt)))";
    assert_scores(&OWLS.repeat(2), merged, &[], &[("labelled_precision", 80.0), ("labelled_recall", 66.67)]);
    assert!(run(gold, "(S (N Ann's) (V is) (J red))", &[]).ok().contains("tokenises 2 words of gold differently"));
}

#[test]
fn a_quote_may_move_to_the_next_sentence_and_punctuation_may_be_missing() {
    let gold = format!("(S (NP (N Owls)) (VP (V hunt)) ('' ''))\n{DOGS}");
    let moved = format!("{OWLS}{}", DOGS.replace("(S ", "(S (`` \") "));
    assert_scores(&gold, &moved, &[], &[("labelled_f1", 100.0)]);
    assert_scores(&gold, &format!("(TOP {OWLS} {})", DOGS.replace("(. .)", "")), &[], &[("labelled_f1", 100.0)]);
}

#[test]
fn other_words_need_align() {
    let changes = [("(J old)", ""), ("(J old)", "(J old) (J grey)"), ("cat", "dog"), ("(V sat)", "(V has) (V been)")];
    for (old, new) in changes {
        let test = CAT.replace(old, new);
        run(CAT, &test, &[]).fails(1, "--align");
        assert_scores(CAT, &test, &["--align"], &[("labelled_f1", 100.0), ("unfaithful", 100.0), ("failed", 0.0)]);
        assert_scores(CAT, &test, &["--skip-mismatched"], &[("unfaithful", 100.0), ("failed", 1.0)]);
    }
    // All but the first NP end in the added word.
    assert_scores(CAT, &CAT.replace("(N mat)", "(N mat) (R there)"), &["--align"], &[("labelled_f1", 20.0)]);
}

#[test]
fn align_follows_other_breaks_but_not_files_out_of_step() {
    let gold = [CAT, DOGS, OWLS].concat();
    let merged = format!("(TOP {} {DOGS}){OWLS}", CAT.replace("old", "odd"));
    assert_scores(&gold, &merged, &["--align"], &[("labelled_f1", 100.0), ("unfaithful", 33.33)]);
    run(&gold, &[DOGS, CAT, OWLS].concat(), &["--align"]).fails(1, "pair 1 is not over the same words");
    run(&gold, &[DOGS, OWLS].concat(), &["--align"]).fails(1, "pair 1 is not over the same words");
    run(&gold, &[CAT, DOGS].concat(), &["--align"]).fails(1, "pair 3 has no test tree");
}
