//! TIGER-XML, NEGRA export, Alpino XML and discbracket.

use super::*;

fn shown(text: &str) -> String {
    trees(text)[0].to_string()
}

#[test]
fn all_four_formats_give_one_tree() {
    for text in [ONE_IN_EXPORT, ONE_IN_TIGER, ONE_IN_ALPINO, ONE_IN_DISCBRACKET] {
        let tree = &trees(text)[0];
        let expected = "(ROOT (S (VP-OC (NN 0=Suppe) (ADV 4=heute) (VVPP 5=gekocht)) (VAFIN 1=hat) (PPER 2=er) ($, 3=,) ($. 6=.)))";
        assert_eq!((tree.id(), tree.to_string().as_str()), ("s1", expected));
        let head = tree.head_child(tree.root()).map(|head| tree.word(head));
        assert_eq!(head, (text != ONE_IN_DISCBRACKET).then_some("hat"));
    }
}

#[test]
fn punctuation_moves_to_the_lowest_phrase_over_both_neighbours() {
    assert_eq!(
        shown("(ROOT (S (NP (A 1=a) (B 4=b)) (C 6=c)) ($( 0=() ($, 2=,) (let 3=-) ($, 5=,) ($( 7=)))"),
        "(S ($-LRB- -LRB-) (NP (A a) ($, ,) (let -) (B b)) ($, ,) (C c) ($-LRB- -RRB-))"
    );
    // With two phrases, or only a word, under the wrapper, the wrapper is the top.
    assert_eq!(shown("(ROOT (S (A 0=a)) (S (B 2=b)) ($, 1=,) ($. 3=.))"), "(ROOT (S (A a)) ($, ,) (S (B b)) ($. .))");
    assert_eq!(shown("(ROOT (A 0=a) ($. 1=.))"), "(ROOT (A a) ($. .))");
    assert_eq!(shown("(S (NP (A 0=a) (B 2=b)) ($, 1=,))"), "(ROOT (S (NP (A 0=a) (B 2=b)) ($, 1=,)))");
}

#[test]
fn export_is_read_as_it_is_found_in_the_wild() {
    let wild = "%% a comment\r\n#BOT ORIGIN\r\n0\tsomewhere\r\n#EOT ORIGIN\r\n\r\n#BOS a/1 2 3 %% more\r\n\
        New York\t\tNew York\tNE\t--\t\tSB\t500\tOA\t500\t%% note\r\n%% inside\r\n#1\t\t#1\tXY\t--\tHD\t500\r\n\
        #500\t\t\t--\tS\t--\t--\t0\r\n#EOS a/1";
    assert_eq!((trees(wild)[0].id(), shown(wild).as_str()), ("a/1", "(S (NE New York) (XY #1))"));
}

#[test]
fn null_elements_go_and_leave_no_gap() {
    let tree = &trees("(S (VP (V 0=go) (ADV 2=home)) (NP (-NONE- 1=*T*-1)))")[0];
    assert_eq!(tree.to_string(), "(S (VP (V go) (ADV home)))");
}

#[test]
fn one_word_with_an_equals_sign_does_not_make_discbracket() {
    assert_eq!(shown("(S (SYM 0=1) (V is) (A false))"), "(S (SYM 0=1) (V is) (A false))");
}

#[test]
fn an_id_that_looks_like_a_comment_hides_no_tree() {
    let found = trees("# a comment\n#1\t(S (A 1=a) (B 0=b))\n");
    assert_eq!((found[0].id(), lines(&found).as_str()), ("#1", "(S (B b) (A a))\n"));
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let text = format!("<?xml version='1.0' encoding='ISO-8859-1'?><corpus>{ONE_IN_TIGER}</corpus>");
    let latin: Vec<u8> = text.replace("Suppe", "Müsli&amp;&#x41;").chars().map(|letter| letter as u8).collect();
    assert_eq!(trees(latin)[0].words().next(), Some("Müsli&A"));
}

#[test]
fn xml_loads_no_outside_entity() {
    let desk = Desk::with(&[("other.txt", "OUTSIDE")]);
    let text =
        format!("<!DOCTYPE c [<!ENTITY e SYSTEM \"other.txt\">]><c>{}</c>", ONE_IN_TIGER.replace("Suppe", "&e;"));
    desk.pipe(text, &["convert", "-"]).fails(1, "entity `e`");
}

#[test]
fn sentences_in_xml_comments_are_not_read() {
    let inner = ONE_IN_TIGER.replace("<terminals>", "<!-- </s> --><terminals>");
    assert_eq!(trees(format!("<corpus><!-- {ONE_IN_TIGER} -->{inner}</corpus>")).len(), 1);
}

#[test]
fn faults_are_located() {
    assert_fault(&ONE_IN_EXPORT.replace("MO 500", "MO 507"), 6, "#507 is not in this sentence");
    assert_fault(&ONE_IN_EXPORT.replace("S -- -- 0", "S -- -- 500"), 9, "cycle");
    assert_fault(&ONE_IN_EXPORT.replace("#EOS s1\n", ""), 1, "no #EOS");
    assert_fault(&ONE_IN_TIGER.replace(r#"idref="5""#, r#"idref="9""#), 7, "9 is not in this sentence");
    assert_fault(&ONE_IN_TIGER.replace(r#"idref="5""#, r#"idref="2""#), 7, "two parents");
    assert_fault(&format!("<corpus>{ONE_IN_TIGER}"), 10, "ends inside an element");
    assert_fault(&ONE_IN_TIGER.replace("<s id", "<x id"), 1, "outside any <s>");
    assert_fault(&ONE_IN_ALPINO.replace(r#"begin="4""#, r#"begin="0""#), 5, "two words have the place 0");
    assert_fault("(S (A 0=a) (B 1=b))\n(S (A 0=a) (B 0=b))\n", 2, "two words have the place 0");
    assert_fault("(S (A 0=a) (B 2=b))\n", 1, "no word has the place 1");
    assert_fault("(S (A 0=a) (B 1=b)\n(S (A 0=a))\n", 1, "never closed");
}

#[test]
fn convert_keeps_the_order_of_words_or_says_that_it_did_not() {
    let desk = Desk::with(&[("a.export", ONE_IN_EXPORT)]);
    assert_eq!(desk.run(&["convert", "a.export", "--to", "sentences"]).ok(), "Suppe hat er , heute gekocht .\n");
    assert_eq!(
        desk.run(&["convert", "a.export", "--to", "sentences", "--mirror", "--no-punct"]).ok(),
        "gekocht heute er hat Suppe\n"
    );
    let plain = desk.run(&["convert", "a.export"]);
    assert!(plain.err.contains("closed in 1 tree") && plain.out.contains("(NN Suppe) (ADV heute)"), "{}", plain.err);
    assert_eq!(trees(desk.pipe(EXPORT, &["convert", "-", "--to", "discbracket"]).ok()), trees(EXPORT));
}
