//! Nulls, labels, words and notations, as treebanks other than Penn's write them.

use super::*;

#[test]
fn traces_are_null_under_any_tag_and_emphasis_is_a_word() {
    let nulls = "(N *T*-1) (Vv *ELLIPSIS*) (Cs *0*) (NONE *E*) (X *pro*) (NN *-2) (V *RNR*=3) (NP-SBJ *) (NP *speaker*) (WHNP 0) (-DFL- E_S)";
    let words = "(P *LRB*) (SYM *) (CD 0) (UH *sigh*) (RB *NOT*) (PRP *I*) (SYM ***) (NN *P)";
    for (open, close) in [("", ""), ("( ", " (ID 1))")] {
        reads_as(format!("{open}(S {nulls} {words}){close}"), "penn", &format!("(S {words})"));
    }
    reads_as(
        "(S (NP he) (VP got 0 (SBAR (WHNP-1 0) to go)))",
        "untagged",
        "(S (NP (X he)) (VP (X got) (X 0) (SBAR (X to) (X go))))",
    );
}

#[test]
fn a_penn_file_may_have_ids_and_none_tags() {
    reads_as("( (S (NP (-NONE- *)) (VP (VB add) (CD 0))) (ID 1))", "penn", "(S (VP (VB add) (CD 0)))");
    reads_as("( (FRAG (SYM *) (UH *sigh*)) (ID 1))", "penn", "(FRAG (SYM *) (UH *sigh*))");
    reads_as("(S (N a))\n".repeat(500) + "( (S (N a)) (ID 1))", "penn", &"(S (N a))\n".repeat(501));
}

#[test]
fn wrappers_within_wrappers_all_go() {
    for (open, close) in [("( (ROOT ", "))"), ("(TOP (S1 (ROOT ", ")))"), ("( ( ( ", ")))"), ("(ROOT[ran/VBD] ", ")")] {
        reads_as(format!("{open}(S (N a) (V b)){close}"), "penn", "(S (N a) (V b))");
    }
    let with_two_children = tree("( (TOP (S (N a)) (. .)) (ID x))");
    assert!(
        with_two_children.root_is_wrapper() && with_two_children.phrase_count() == 2 && with_two_children.id() == "x"
    );
    reads_as("( ( (NP (N a)) (VP (V b))) (. .))", "penn", "( ( (NP (N a)) (VP (V b))) (. .))");
}

#[test]
fn words_may_stand_in_brackets_of_their_own() {
    reads_as(
        "(S (NP (NN (ruang  tamu)) (CD (0)) (*U*)) (VP (VB (ada)) (SBAR (0) (S (NP-SBJ (*)) (VB (turun))))) (Z (.)))",
        "bracketed-words",
        "(S (NP (NN ruang tamu) (CD 0)) (VP (VB ada) (SBAR (S (VB turun)))) (Z .))",
    );
    reads_as("(S (NP (名詞 猫)) (V 寝る) (。) (--))", "penn", "(S (NP (名詞 猫)) (V 寝る) (。 。) (-- --))");
}

#[test]
fn lemmas_go_only_where_nearly_every_word_has_one() {
    let icelandic = "( (IP-MAT (N hesturinn-hestur) (NPR Vestur-Eyjar-vestur-eyja) (C 0) (, ---) (. .-.)) (ID 1))\n";
    let japanese = "( (IP-MAT (NUM 1467-1477) (N 乱) (P が) (VB ある)) (ID 2))\n";
    let [words, whole] = [
        "(IP-MAT (N hesturinn) (NPR Vestur-Eyjar) (, -) (. .))\n",
        "(IP-MAT (NUM 1467-1477) (N 乱) (P が) (VB ある))\n",
    ];
    reads_as(icelandic, "corpussearch", words);
    reads_as(japanese, "corpussearch", whole);
    reads_as(icelandic.repeat(200) + japanese, "corpussearch", &(words.repeat(200) + whole));
}

#[test]
fn foreign_words_and_marks_need_no_lemma() {
    let text = "( (IP-MAT (FW in) (FW nomine) (FW patris) (PUNC para) (N londe-land) (BED was-be) (, 0)) (ID 1))";
    reads_as(text, "corpussearch", "(IP-MAT (FW in) (FW nomine) (FW patris) (PUNC para) (N londe) (BED was) (, 0))");
}

#[test]
fn labels_may_be_in_lower_case_and_a_lemma_may_follow_its_word() {
    let text = "(S.F.C (sn.e-SUJ *0*) (grup.verb (vmip3s0 llueve llover)) (sadv (rg hoy hoy)) (Fp . .))";
    let mut options = ReadOptions::default();
    options.cleaning.no_punct = true;
    let tree = read_with(text, options).unwrap().0.remove(0);
    assert_eq!((tree.base_label(tree.root()), tree.leaf_count(), tree.phrase_count()), ("S", 2, 3));
}

#[test]
fn sejong_has_brackets_among_its_morphemes() {
    let text = "; 새(참새)가\n(S\t(NP_SBJ\t(NP 새/NNG)\n\t\t(NP_PRN\t(L (/SS)\n\t\t\t(NP 참새/NNG + )/SS + 가/JKS)))\n\t(R_PRN )/SS))\n";
    let (trees, reading) = read_with(text.repeat(2000), ReadOptions::default()).unwrap();
    assert_eq!((reading.dialects.join(""), trees.len()), ("sejong".to_owned(), 2000));
    assert_eq!(trees[1999].words().collect::<Vec<_>>(), ["새/NNG", "(/SS", "참새/NNG + )/SS + 가/JKS", ")/SS"]);
    reads_as("(NP (NP 1/SN + )/SS) (NP ABC/SL))", "sejong", "(NP (NP 1/SN + -RRB-/SS) (NP ABC/SL))");
    let mut options = ReadOptions::default();
    options.cleaning.no_punct = true;
    assert_eq!(read_with(text, options).unwrap().1.tally.leaves, 2);
}

#[test]
fn square_brackets_are_read_as_round_ones_are() {
    reads_as("# note\n[S [N f(x)] [V rises]]", "penn", "(S (N f-LRB-x-RRB-) (V rises))");
    reads_as("[.S [.NP the cat ] [.VP sat down ] ]", "untagged", "(S (NP (X the) (X cat)) (VP (X sat) (X down)))");
    reads_as("[S\n\t[N\ta]\n\t[V\tb]]", "penn", "(S (N a) (V b))");
    reads_as("[[a b] c]", "unlabelled", "( ( (X a) (X b)) (X c))");
    reads_as("[S [N a] [V b]]\n".repeat(20_000), "penn", &"(S (N a) (V b))\n".repeat(20_000));
    reads_as("[1]\t(S (N [a]) (V b))", "penn", "(S (N [a]) (V b))");
    let message = error("[S [N a] [V b]]\n[S [N c] [V d]");
    assert!(message.starts_with("t.mrg:2:1") && message.contains("[S [N c]") && message.contains("`]`"), "{message}");
}

#[test]
fn other_white_space_parts_a_label_from_what_follows() {
    for space in ["\u{A0}", "\u{3000}", "\u{2003}\u{2003}", " \u{A0}", "\u{A0} "] {
        let plain = "(S (NP (DT the) (NN owl)) (VP (V hunts) (NP (N mice))))";
        let found = tree(&plain.replace(' ', space));
        assert_eq!((found.leaf_count(), found.phrase_count()), (4, 4), "{space:?}");
        assert!(found.nodes().map(|node| found.label(node)).eq("S NP DT NN VP V NP N".split(' ')), "{space:?}");
    }
    reads_as(
        "(S (NP (NNP\u{A0}New York) (N a)) (V b) (V c) (V d))",
        "penn",
        "(S (NP (NNP New York) (N a)) (V b) (V c) (V d))",
    );
}

#[test]
fn labels_of_phrases_over_single_words_are_no_tags() {
    let phrases = |text: &str| tree(text).phrase_count();
    assert_eq!(["(S (NP he) (VP ran))", "(S (NP he) (VP ran) .)"].map(phrases), [3, 3]);
    assert_eq!(["(S (NP John) (VBD ran))", "(X (X he) (X ran))", "(S (S he) (S ran))"].map(phrases), [1, 1, 1]);
}
