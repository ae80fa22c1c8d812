//! Dependencies, and brackets with gaps.

use super::*;

/// CoNLL-U from sentences of `ID FORM UPOS HEAD RELATION`, or `RANGE FORM`, with commas between the words.
fn conllu(sentences: &[&str]) -> String {
    let line = |word: &str| match word.split_whitespace().collect::<Vec<_>>()[..] {
        [id, form, tag, head, relation] => format!("{id}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"),
        [range, form] => format!("{range}\t{form}\t_\t_\t_\t_\t_\t_\t_\t_\n"),
        _ => panic!("{word}"),
    };
    sentences.iter().map(|words| words.split(',').map(line).collect::<String>() + "\n").collect()
}

#[test]
fn attachment_scores_count_punctuation_and_ignore_subtypes() {
    let gold =
        conllu(&["1 The DET 2 det, 2 owl NOUN 3 nsubj:pass, 3 sees VERB 0 root, 4 mice NOUN 3 obj, 5 . PUNCT 3 punct"]);
    let test =
        conllu(&["1 The DET 2 det, 2 owl NOUN 3 nsubj, 3 sees VERB 0 root, 4 mice NOUN 3 aux, 5 . PUNCT 4 punct"]);
    let expected = [
        ("uas", 80.0),
        ("las", 60.0),
        // Gold has three content words, the parse two, and both of those are right.
        ("clas", 80.0),
        ("las:relation=nsubj", 100.0),
        ("las:relation=obj", 0.0),
        ("head_recall:relation=obj", 100.0),
        ("uas:distance=1", 85.71),
        ("uas:distance=2", 0.0),
        ("difference:mean_dependency_distance", 0.0),
    ];
    assert_scores(&gold, &test, &[], &expected);
    assert_scores(&gold, &test, &["--keep-punct"], &[("uas", 80.0), ("difference:mean_dependency_distance", -0.25)]);
    assert_scores(&gold, &test, &["--no-punct"], &[("uas", 100.0), ("las", 75.0)]);
    run(&gold, &test, &["--errors"]).fails(1, "--details");
}

#[test]
fn words_are_aligned_through_other_tokens_and_sentences() {
    let gold =
        conllu(&["1 Va VERB 0 root, 2-3 au, 2 à ADP 4 case, 3 le DET 4 det, 4 lit NOUN 1 obl", "1 Oui INTJ 0 root"]);
    // Of gold's five words and the parse's four, Va, lit and Oui are shared, and the first two have the right head.
    let unsplit = conllu(&["1 Va VERB 0 root, 2 au ADP 3 case, 3 lit NOUN 1 obl, 4 Oui INTJ 1 discourse"]);
    assert_scores(&gold, &unsplit, &[], &[("word_f1", 66.67), ("uas", 44.44), ("clas", 66.67), ("sentences", 2.0)]);
    // Within a multiword token, words pair by their forms.
    let other_forms = gold.replace("\tà\t", "\ta\t").replace("\tle\t", "\tLE\t");
    assert_scores(&gold, &other_forms, &[], &[("word_f1", 80.0), ("las", 80.0), ("clas", 100.0)]);
    let changed = gold.replace("lit", "lac");
    run(&gold, &changed, &[]).fails(1, "[[lit]]");
    assert_scores(&gold, &changed, &["--align"], &[("las", 100.0), ("unfaithful", 50.0)]);
    assert_scores(&gold, &changed, &["--skip-mismatched"], &[("las", 33.33), ("failed", 1.0)]);
}

#[test]
fn brackets_can_be_scored_against_dependencies() {
    let gold = conllu(&["1 The DET 2 det, 2 owl NOUN 3 nsubj, 3 hunts VERB 0 root, 4 . PUNCT 3 punct"]);
    assert_scores(&gold, "((the owl) hunts)", &[], &[("sentence_span_f1", 100.0)]);
}

#[test]
fn a_bracket_is_a_set_of_words() {
    let gold = "(S (VP (P 0=up) (N 2=it) (V 4=picked)) (A 1=was) (N 3=then))\n";
    // This VP has the same first and last word, and as many words.
    let other = "(S (VP (P 0=up) (N 3=then) (V 4=picked)) (A 1=was) (N 2=it))\n";
    let expected =
        [("labelled_f1", 75.0), ("discontinuous_f1", 50.0), ("tag_accuracy", 100.0), ("corpus_span_f1", 50.0)];
    assert_scores(&gold.repeat(2), &[gold, other].concat(), &[], &expected);
    let continuous = "(S (VP (P up) (A was) (N it) (N then) (V picked)))";
    assert_scores(gold, continuous, &[], &[("labelled_f1", 50.0), ("discontinuous_f1", 0.0)]);
    let retokenised = gold.replace("(V 4=picked)", "(V 4=pick) (V 5=ed)");
    assert_scores(gold, &retokenised, &[], &[("labelled_f1", 100.0), ("discontinuous_f1", 100.0)]);
}

#[test]
fn no_word_is_paired_across_a_break_that_both_sides_have() {
    let gold = conllu(&["1 Vaut-le VERB 0 root", "1-2 Au, 1 à ADP 3 case, 2 le DET 3 det, 3 lit NOUN 0 root"]);
    let test =
        conllu(&["1 Vaut VERB 0 root, 2 - PUNCT 1 punct, 3 le PRON 1 obj", "1 Au ADP 2 case, 2 lit NOUN 0 root"]);
    // Of nine words, only the two `lit` are one.
    assert_scores(&gold, &test, &[], &[("word_f1", 22.22)]);
}
