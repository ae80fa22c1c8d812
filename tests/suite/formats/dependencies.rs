//! CoNLL-U and its relatives.

use super::*;

fn heads(tree: &Tree) -> Vec<usize> {
    tree.head_places().map(|head| head.map_or(0, |place| place + 1)).collect()
}

#[test]
fn each_head_makes_one_flat_phrase_labelled_by_its_dependents() {
    let text = conllu(
        "1 very ADV 2 advmod | 2 old ADJ 3 amod | 3 owls NOUN 6 nsubj:pass | 4 are AUX 6 cop | 5 in ADP 6 case | \
         6 barns NOUN 0 root | 7 quite ADV 8 advmod | 8 often ADV 6 advmod | 9 by ADP 11 case | 10 about ADV 11 advmod | \
         11 10_000 NUM 6 obl | 12 oh INTJ 6 discourse | 13 dear INTJ 12 fixed",
    );
    let expected = "(S (NP (ADJP (ADV very) (ADJ old)) (NOUN owls)) (AUX are) (ADP in) (NOUN barns) \
        (ADVP (ADV quite) (ADV often)) (PP (ADP by) (ADV about) (NUM 10 000)) (XP (INTJ oh) (INTJ dear)))\n";
    assert_eq!(lines(&trees(text)), expected);
}

#[test]
fn ranges_and_empty_nodes_are_not_words() {
    let tree =
        &trees(conllu("1 ( PUNCT 3 punct | 2-3 au _ _ _ | 2 à ADP 3 case | 3 le PRON 0 root | 3.1 va VERB _ _"))[0];
    assert_eq!(tree.words().collect::<Vec<_>>(), ["à", "le"]);
    assert_eq!(tree.multiword_tokens().collect::<Vec<_>>(), [(0..2, "au")]);
}

#[test]
fn the_dependents_of_punctuation_pass_to_the_nearest_word() {
    let text = conllu("1 a NOUN 2 dep | 2 - PUNCT 3 punct | 3 - PUNCT 4 punct | 4 b VERB 0 root | 5 ' PART 4 case");
    assert_eq!(heads(&trees(&text)[0]), [2, 0, 2]);
    let mut options = ReadOptions::default();
    options.cleaning.keep_punct = true;
    assert_eq!(heads(&read_with(&text, options).unwrap().0[0]), [2, 3, 4, 0, 4]);

    let under_a_mark = &trees(conllu("1 a NOUN 2 dep | 2 : PUNCT 0 root | 3 b NOUN 2 dep"))[0];
    assert_eq!((heads(under_a_mark), under_a_mark.label(under_a_mark.root())), (vec![0, 0], ""));
}

#[test]
fn without_universal_tags_phrases_take_the_tag_of_their_head() {
    let text = "1\tThe\t_\t_\tDT\t_\t2\tNMOD\n2\towl\t_\t_\tNN\t_\t0\tROOT\n3\t!\t_\t_\tPU\t_\t2\tP\n";
    let (found, reading) = read_with(text, ReadOptions::default()).unwrap();
    assert_eq!(
        (lines(&found).as_str(), &reading.dialects[..]),
        ("(NN (DT The) (NN owl))\n", &["conllx".to_owned()][..])
    );

    let desk = Desk::with(&[("a.conll", text), ("mine.toml", "[categories]\nNP = [\"NN\"]\n")]);
    let table = desk.run(&["analyze", "a.conll", "--dialect", "mine.toml", "--format", "csv"]).ok();
    assert_eq!(number(&table, "NP,leaves_inside", "mean"), 2.0);
}

#[test]
fn other_orders_of_columns_give_the_same_tree() {
    let plus = "# global.columns = ID FORM HEAD UPOS DEPREL\n1\towls\t2\tNOUN\tnsubj\n2\thunt\t0\tVERB\troot\n";
    let of_2009 =
        "1\towls\t_\t_\tNOUN\t_\tpl\t_\t2\t_\tnsubj\t_\t_\t_\n2\thunt\t_\t_\tVERB\t_\t_\t_\t0\t_\troot\t_\t_\t_\n";
    let standard = trees(conllu("1 owls NOUN 2 nsubj | 2 hunt VERB 0 root"));
    assert_eq!([trees(plus), trees(of_2009)], [standard.clone(), standard]);
}

#[test]
fn faults_are_located() {
    let after_one = |rows: &str| conllu("1 a X 0 root") + &conllu(rows);
    assert_fault(&after_one("1 a X 0 root | 2 b X 3 dep | 3 c X 2 dep"), 4, "cycle");
    assert_fault(&after_one("1 a X 0 root | 2 . PUNCT 2 punct"), 4, "cycle");
    assert_fault(&after_one("1 a X 0 root | 2 b X 7 dep"), 4, "ends at word 2");
    assert_fault(&after_one("1 a X _ _"), 3, "no head");
    assert_fault(&after_one("1 a X 0 root | 1 b X 0 root"), 4, "word 2 was expected");
    assert_fault(&after_one("1-3 ab _ _ _ | 1 a X 0 root | 2 b X 1 dep"), 3, "past the last word");
    assert_fault(&conllu("1 a X 0 root").replace('\t', " "), 1, "separated by tabs");
}

#[test]
fn documents_and_their_keys_come_from_comments() {
    let word = conllu("1 a X 0 root");
    let text = format!(
        "# newdoc id = a\n# meta::genre = news\n{word}{word}# genre = wiki\n{word}# genre = blog\n# newdoc id = b\n{word}"
    );
    let table = Desk::with(&[]).pipe(text, &["measure", "-", "--format", "csv"]).ok();
    let found: Vec<String> = rows(&table).iter().map(|row| format!("{} {}", row["document"], row["genre"])).collect();
    assert_eq!(found, ["a news", "a news", "a wiki", "b blog"]);
}

#[test]
fn conllu_is_written_as_it_was_read() {
    let desk = Desk::with(&[("a.conllu", CONLLU)]);
    assert_eq!(desk.run(&["convert", "a.conllu", "--to", "conllu", "--keep-punct"]).ok(), CONLLU);
    desk.run(&["convert", "a.conllu", "--output", "b.conllu"]).ok();
    assert_eq!(trees(desk.get("b.conllu")), trees(CONLLU));
    assert!(
        desk.text("b.conllu").contains("# text = He didn't move\n1\tHe\t_\tPRON\t_\t_\t4\tnsubj\t_\t_\n2-3\tdidn't\t")
    );
    let mirrored = desk.run(&["convert", "a.conllu", "--to", "conllu", "--mirror"]).ok();
    assert_eq!(trees(desk.pipe(mirrored, &["convert", "-", "--to", "conllu", "--mirror"]).ok()), trees(CONLLU));
    desk.pipe("(S (N a) (V b))", &["convert", "-", "--to", "conllu"]).fails(1, "has no heads");
}

#[test]
fn a_tree_made_in_memory_is_written_as_conllu() {
    use treeshape::api::{Input, convert};
    let tree = Tree::from_dependencies([("owls", "NOUN", 2, "nsubj"), ("hunt", "VERB", 0, "root")]).unwrap();
    let (mut request, mut text) = (convert::Request::default(), Vec::new());
    request.to = treeshape::write::Layout::Conllu;
    request.run(&Input::trees("mine", [tree]), &mut text).unwrap();
    let expected = format!("# text = owls hunt\n{}", conllu("1 owls NOUN 2 nsubj | 2 hunt VERB 0 root"));
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}
