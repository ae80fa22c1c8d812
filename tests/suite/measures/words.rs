//! The measures of words and clauses, and the rows of `measure`.

use proptest::prelude::*;
use treeshape::Tree;
use treeshape::api::{Input, measure};
use treeshape::measure::{Measure, Measurer, Shapes};
use treeshape::read::Dialect;
use treeshape::tree::NodeId;

use super::dependencies::{HEARING, OWLS, conllu};
use crate::support::*;

fn by_definition(tree: &Tree, leaf: NodeId) -> [(&'static str, f64); 7] {
    let place = tree.span(leaf).start;
    let starting = || tree.phrases().filter(|&phrase| tree.span(phrase).start == place);
    let ends_here = |node: NodeId| tree.span(node).end == place + 1;
    let path: Vec<NodeId> = std::iter::successors(Some(leaf), |&node| tree.parent(node)).collect();
    let siblings = |side: fn(&NodeId, &NodeId) -> bool| -> usize {
        path.windows(2).map(|step| tree.children(step[1]).filter(|other| side(other, &step[0])).count()).sum()
    };
    let first_child = |phrase| tree.children(phrase).next().unwrap();
    [
        ("opens", starting().count() as f64),
        ("closes", tree.phrases().filter(|&phrase| ends_here(phrase)).count() as f64),
        ("left_corner_nodes", tree.phrases().filter(|&phrase| ends_here(first_child(phrase))).count() as f64),
        ("open_nodes", 1.0 + siblings(NodeId::lt) as f64),
        ("yngve_depth", siblings(NodeId::gt) as f64),
        ("frazier_score", starting().map(|phrase| if tree.base_label(phrase) == "S" { 1.5 } else { 1.0 }).sum()),
        ("node_depth", path.len() as f64 - 1.0),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_measures_of_words_follow_their_definitions(tree in any_tree()) {
        let (mut measurer, dialect) = (Measurer::default(), Dialect::penn());
        let mut measured = measurer.start(&tree, &dialect);
        for leaf in tree.leaves() {
            for (name, expected) in by_definition(&tree, leaf) {
                prop_assert_eq!(measured.value(Measure::named(name).unwrap(), leaf), Some(expected), "{}", name);
            }
        }
    }
}

#[test]
fn shapes_know_where_leaves_stand() {
    let (tree, mut shapes) = (tree("(S (N a) (VP (V b) (N c)) (N d))"), Shapes::default());
    shapes.compute(&tree);
    let depths = tree.leaves().map(|leaf| Measure::named("node_depth").unwrap().of(&shapes[leaf]));
    assert_eq!(depths.collect::<Vec<_>>(), [1.0, 2.0, 2.0, 1.0]);
}

#[test]
fn only_a_clause_between_words_of_another_is_center_embedded() {
    let cases = [
        ("(S (NP (PRP I)) (VP (VBD saw) (NP (DT the) (JJ big) (NN dog)) (PP (IN in) (NP (NN town)))) (. .))", 0.0),
        (
            "(S (NP (NP (DT The) (NN rat)) (SBAR (S (NP (NP (DT the) (NN cat)) \
             (SBAR (S (NP (DT the) (NN dog)) (VP (VBD chased))))) (VP (VBD bit))))) (VP (VBD died)) (. .))",
            2.0,
        ),
        // The clause under SBAR is one with it, and the full stop is no word.
        ("(S (NP (PRP I)) (VP (VBD left) (SBAR (IN as) (S (NP (PRP it)) (VP (VBD rained))) (RB too))) (. .))", 0.0),
        ("(S (CC But) (S (NP (PRP I)) (VP (VBD ran))) (CC and) (S (NP (PRP she)) (VP (VBD hid))))", 0.0),
        // Words of a sister clause do not enclose.
        ("(S (S (N a)) (S (N b)) (S (N c)))", 0.0),
        ("(IP-MAT (N a) (CP-THT (IP-SUB (N b)) (P c)) (V d))", 1.0),
        ("(S (PPER er) (VVFIN sagt) (CS (S (PPER sie) (VVFIN kommt)) (KON und) (S (VVFIN bleibt))))", 0.0),
        ("(S (WW zeg) (CONJ (S (WW kom)) (VG[neven] en) (S (WW blijf))))", 0.0),
        ("(S (ww zeg) (CONJ (S (ww kom)) (vg of) (S (ww blijf))))", 0.0),
        ("(IP (so sagði) (VP (IP (so kom)) (C (st Og)) (IP (so fór))))", 0.0),
        ("(IP (so sagði) (VP (IP (so kom)) (C (st ef)) (IP (so fór))))", 1.0),
        ("(SMAIN (n man) (REL (vnw die) (SSUB (ww zingt))) (ww lacht))", 1.0),
        ("(S (WHREL (vnw wie) (S (vnw dat) (ww zegt))) (ww liegt))", 0.0),
    ];
    for (text, expected) in cases {
        let found = Measure::named("clause_center_embedding").unwrap().of_tree(&tree(text), &Dialect::penn());
        assert_eq!(found, Some(expected), "{text}");
    }
}

#[test]
fn of_alpinos_conjunctions_only_coordinators_enclose_nothing() {
    for (edge, expected) in [("crd", "0"), ("cmp", "1")] {
        let export = format!(
            "#BOS 1\nzeg ww -- hd 500\nkom ww -- hd 501\nof vg -- {edge} 500\n#500 SMAIN -- -- 0\n#501 SSUB -- vc 500\n#EOS 1\n"
        );
        let csv = Desk::with(&[]).pipe(&export, &["measure", "-", "--measures", "clause_center_embedding"]).ok();
        assert_eq!(column(&csv, "clause_center_embedding"), expected);
    }
}

fn column(csv: &str, name: &str) -> String {
    rows(csv).iter().map(|row| row[name].as_str()).collect::<Vec<_>>().join("|")
}

#[test]
fn rows_of_words_and_phrases_keep_the_order_of_the_sentence() {
    let desk = Desk::with(&[("a.conllu", &conllu(&[HEARING]))]);
    let words = desk.run(&["measure", "a.conllu", "--per", "word"]).ok();
    assert_eq!(column(&words, "word"), "A|hearing|is|set|on|it|today");
    assert_eq!(column(&words, "head"), "1|3|3||5|1|3");
    assert_eq!(column(&words, "relation"), "det|nsubj:pass|aux:pass|root|case|nmod|obl");
    assert_eq!(column(&words, "dependency_distance"), "1|2|1||1|4|3");
    assert_eq!(column(&words, "closes"), "0|0|0|0|0|2|1");
    let phrases = desk.run(&["measure", "a.conllu", "--per", "phrase", "--words"]).ok();
    assert_eq!(column(&phrases, "words"), "A hearing is set on it today|A hearing on it|on it");
    assert_eq!([column(&phrases, "start"), column(&phrases, "end")], ["0|0|4", "7|6|6"]);
    assert!(!desk.run(&["measure", ENGLISH, "--per", "word"]).ok().contains("relation"));
}

#[test]
fn rows_end_with_every_key_of_their_documents() {
    let first = format!("# newdoc id = one\n# genre = news\n{}", conllu(&[HEARING, OWLS]));
    // The second file is past the first batch, and its key has the name of another column.
    let second = format!("# newdoc id = two\n# meta::category = myth\n{}", conllu(&["Yes/INTJ/0/root"]));
    let desk = Desk::with(&[("c/a.conllu", &first), ("c/b.conllu", &second)]);
    let trees = desk.run(&["measure", "c", "--measures", "mean_dependency_distance"]).ok();
    assert!(trees.lines().next().unwrap().ends_with(",document,folder,genre,document_category"), "{trees}");
    assert_eq!([column(&trees, "genre"), column(&trees, "document_category")], ["news|news|", "||myth"]);

    let documents = desk.run(&["measure", "c", "--per", "document"]).ok();
    assert_eq!([column(&documents, "document"), column(&documents, "trees")], ["one|two", "2|1"]);
    assert_eq!(column(&documents, "mean_dependency_distance"), "1.5|");
    assert_eq!(column(&documents, "dependency_distance"), "1.75|");
}

#[test]
fn an_undefined_value_is_missing_in_every_format() {
    use parquet::file::reader::{FileReader, SerializedFileReader};

    let desk = Desk::with(&[("a.conllu", &conllu(&["Yes/INTJ/0/root", OWLS]))]);
    let run = |more: &[&str]| desk.run(&[&["measure", "a.conllu", "--measures", "omega"], more].concat()).ok();
    assert_eq!(column(&run(&[]), "omega"), "|1.0");
    assert!(run(&["--format", "jsonl"]).contains(r#""omega":null,"document":"#));
    run(&["--output", "a.parquet"]);
    let file = SerializedFileReader::new(std::fs::File::open(desk.0.path().join("a.parquet")).unwrap()).unwrap();
    let lines: Vec<String> = file.get_row_iter(None).unwrap().map(|row| row.unwrap().to_string()).collect();
    assert!(lines[0].contains("omega: null") && lines[1].contains("omega: 1.0"), "{lines:?}");

    let mut request = measure::Request::default();
    request.selection.measures = vec!["omega".to_owned()];
    let typed = request.run(&Input::paths([desk.0.path().join("a.conllu")])).unwrap();
    let omega = &typed.batches[0].columns[typed.columns.iter().position(|column| column.name == "omega").unwrap()];
    assert_eq!((&omega.values, &omega.missing[..]), (&measure::Values::Real(vec![0.0, 1.0]), &[0][..]));
}

#[test]
fn a_measure_that_such_rows_cannot_have_is_not_dropped_in_silence() {
    let desk = Desk::with(&[]);
    let run = |more: &[&str]| desk.run(&[&["measure", ENGLISH], more].concat());
    run(&["--measures", "opens"]).fails(2, "opens needs --per word");
    run(&["--measures", "crossings"]).fails(1, "crossings takes a dependency treebank");
    run(&["--measures", "rogers_j,node_depth"]).fails(0, "node_depth needs --per phrase");
}
