//! Arcs and crossing branches.

use super::*;

fn draw(text: &str, flags: &[&str]) -> String {
    Desk::with(&[]).pipe(text, &[&["draw", "-"], flags].concat()).ok()
}

fn crossing_arcs() -> String {
    conllu("1 news NOUN 2 nsubj | 2 came VERB 0 root | 3 of ADP 4 case | 4 R&D NOUN 1 nmod")
}

#[test]
fn arcs_in_text_keep_the_order_of_words() {
    let expected = "\
┌►┬──── news  NOUN  nsubj
└─│──── came  VERB  root
  │ ┌─► of    ADP   case
  └►┴── R&D   NOUN  nmod
";
    assert_eq!(draw(&crossing_arcs(), &[]), expected);
}

#[test]
fn branches_cross_where_a_phrase_has_a_gap() {
    let drawn = draw("(S (VP (V 0=woke) (P 2=up)) (N 1=her))", &[]);
    assert_eq!(drawn, " S\n ├─────┐\n VP    │\n ├─────│───┐\n V     N   P\nwoke  her  up\n");
}

#[test]
fn words_stand_in_their_true_order_in_svg() {
    for (text, words) in [
        (crossing_arcs(), vec!["news", "came", "of", "R&amp;D"]),
        (ONE_IN_EXPORT.to_owned(), vec!["Suppe", "hat", "er", "heute"]),
    ] {
        let svg = draw(&text, &["--format", "svg"]);
        let x_of = |word: &&str| {
            let line = svg.lines().find(|line| line.contains(&format!(">{word}<"))).unwrap();
            line.split('"').nth(1).unwrap().parse::<f64>().unwrap()
        };
        assert!(words.iter().map(x_of).is_sorted(), "{svg}");
    }
}

#[test]
fn latex_has_an_edge_for_each_arc_and_keeps_ampersands_as_text() {
    let latex = draw(&crossing_arcs(), &["--format", "latex"]);
    for part in ["]{2}{1}{nsubj}", "]{1}{4}{nmod}", "]{4}{3}{case}", "]{2}{root}", "{R\\symbol{38}D}"] {
        assert!(latex.contains(part), "{part} in {latex}");
    }
}

#[test]
fn against_marks_the_arcs_that_differ() {
    let parse = crossing_arcs().replace("1\tnmod", "2\tnmod").replace("nsubj", "nsubj:pass");
    let desk = Desk::with(&[("gold.conllu", &crossing_arcs()), ("mine.conllu", &parse)]);
    let drawn = desk.run(&["draw", "gold.conllu", "--against", "mine.conllu"]).ok();
    assert_eq!((drawn.matches('«').count(), drawn.matches("«nmod»").count()), (2, 2), "{drawn}");
}

#[test]
fn a_measure_of_phrases_brings_out_the_phrases_of_a_dependency_tree() {
    assert!(draw(&crossing_arcs(), &["--measure", "leaves_inside"]).contains("NP=3"));
    assert!(draw(&crossing_arcs(), &["--measure", "crossings"]).starts_with("crossings=0\n┌"));
}
