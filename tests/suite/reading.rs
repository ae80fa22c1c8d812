//! Every quirk of real treebanks, and every kind of bad input.

mod answers;
mod cases;
mod conventions;
mod guards;

use std::io::Write;

use proptest::prelude::*;
use treeshape::analysis::{Profile, Selection};
use treeshape::api::{Input, convert};
use treeshape::read::{self, Cleaning, Dialect, FaultKind, OnFault, ReadError, ReadOptions, Treebank};
use treeshape::write::Layout;

use crate::support::*;

const TWO: &str = "(S (NP (N owls)) (VP (V hunt)))\n(S (N é) (V 木))\n";

#[track_caller]
fn reads_as(text: impl AsRef<[u8]>, dialect: &str, expected: &str) {
    let (trees, reading) = read_with(text, ReadOptions::default()).unwrap();
    assert_eq!((reading.dialects.join(","), lines(&trees).trim_end()), (dialect.to_owned(), expected.trim_end()));
}

#[track_caller]
fn fault(text: impl AsRef<[u8]>) -> (FaultKind, u64, u64) {
    match read_with(text, ReadOptions::default()) {
        Err(ReadError::Malformed(fault)) => (fault.kind, fault.place.line, fault.place.column),
        other => panic!("{other:?}"),
    }
}

fn error(text: impl AsRef<[u8]>) -> String {
    read_with(text, ReadOptions::default()).unwrap_err().to_string()
}

/// The words of the trees that are left, and the number skipped.
fn skipping(text: impl AsRef<[u8]>) -> (String, u64) {
    let (trees, reading) = read_with(text, ReadOptions { on_fault: OnFault::Skip, ..ReadOptions::default() }).unwrap();
    (trees.iter().map(|tree| tree.words().collect::<String>()).collect::<Vec<_>>().join(" "), reading.tally.malformed)
}

fn cleaned(text: &str, cleaning: Cleaning) -> String {
    lines(&read_with(text, ReadOptions { cleaning, ..ReadOptions::default() }).unwrap().0)
}

#[test]
fn layout_means_nothing() {
    let layouts = [
        TWO.replace('\n', "\r\n"),
        TWO.replace('\n', "\r"),
        TWO.replace(' ', "\t"),
        TWO.replace(" (", "\n("),
        TWO.replace('\n', ""),
        TWO.replace(" (", "("),
        TWO.replace('(', "( ").replace(')', " ) "),
        TWO.replace(' ', &" ".repeat(40)),
        format!("\u{FEFF}{}", TWO.replacen('\n', "\n\u{FEFF}", 1)),
    ];
    layouts.iter().for_each(|text| reads_as(text, "penn", TWO));
}

#[test]
fn only_ascii_white_space_separates() {
    assert_eq!(
        tree("(S (N a\u{A0}b) (N \u{2009}) (N \u{3000}))").words().collect::<Vec<_>>(),
        ["a\u{A0}b", "\u{2009}", "\u{3000}"]
    );
}

#[test]
fn comments_and_markup_between_trees_are_skipped() {
    let fillers = [
        "# a ( comment\n",
        ";; :-)\n",
        "%% ((\n",
        "*x* Copyright (C *x*\n",
        "/* (S (N no))\n ( */\n",
        "/~*\nowls ( hunt\n*~/\n",
        "<S ID=1>\n",
        "</S><S ID=2>",
        "<HEADER>\n<DATE>1996 (Jan</DATE>\nloose (text\n</HEADER>\n",
        "<DOCID> news (1 </DOCID>\n",
    ];
    for filler in fillers {
        reads_as(format!("{filler}{}", TWO.replace('\n', &format!("\n{filler}"))), "penn", TWO);
    }
}

#[test]
fn ids_come_from_a_prefix_or_the_wrapper_and_are_not_words() {
    let ids = |text: &str| {
        read_with(text, ReadOptions::default())
            .unwrap()
            .0
            .iter()
            .map(|tree| format!("{}={}", tree.id(), tree.leaf_count()))
            .collect::<Vec<_>>()
    };
    assert_eq!(ids("s 1\t(S (N a))\n-12.5\t(S (N b))"), ["s 1=1", "-12.5=1"]);
    assert_eq!(ids("( (IP (N a) (ID b)) (ID text,.1))"), ["text,.1=2"]);
}

#[test]
fn wrappers_go_unless_they_hold_several_children() {
    for label in ["", "ROOT", "TOP", "S1", "VROOT"] {
        reads_as(format!("({label} (S (N a)))"), "penn", "(S (N a))");
    }
    reads_as("( (S (N a) (V b)) (. .))", "penn", "( (S (N a) (V b)) (. .))");
    reads_as("(TOP (CODE <p>) (S (N a)) (-NONE- *))", "penn", "(S (N a))");
}

#[test]
fn nulls_code_and_childless_nodes_go_and_are_counted() {
    let text = "(S (NP (NP (-NONE- *T*-1))) (VP (N well) (HYPH ) (X) (CODE (A {x(y)})) (A known) (SYM *) (CD 0)))";
    reads_as(text, "penn", "(S (VP (N well) (A known) (SYM *) (CD 0)))");
    let tally = read_with(text, ReadOptions::default()).unwrap().1.tally;
    assert_eq!([tally.nulls, tally.emptied_phrases, tally.childless_nodes, tally.ignored_nodes], [1, 2, 2, 1]);
}

#[test]
fn failed_parses_and_empty_trees_are_counted_and_not_measured() {
    let tally = read_with("(())\n()\n(TOP ())\n( (S (-NONE- *)))\n(CODE x)\n(S (N a))", ReadOptions::default())
        .unwrap()
        .1
        .tally;
    assert_eq!([tally.failed, tally.empty, tally.trees, tally.childless_nodes], [3, 2, 1, 0]);
    assert!(error("(())").contains("no tree is left"));
}

#[test]
fn several_tokens_under_a_tag_are_one_leaf_and_a_slip_is_a_leaf() {
    reads_as("(S (N New\n   York) (V was be))", "penn", "(S (N New York) (V was be))");
    reads_as("(E (E x) plus (E y))", "penn", "(E (E x) (X plus) (E y))");
}

#[test]
fn corpussearch_nulls_have_no_tag() {
    let nulls = ["*", "*-1", "*pro*", "*T*-1", "*con*-D", "*を*", "*speaker+pro*", "*ICH*=2", "0"]
        .map(|null| format!("(NP {null})"))
        .join(" ");
    let words = "(N *CLerICus) (N *AME*N) (NUM-N 0) (PU *) (META (N real)) (LINEBREAK \\)";
    reads_as(format!("( (IP {nulls} {words}) (ID 1))"), "corpussearch", &format!("(IP {words})"));
    reads_as("(IP-MAT (NP-SBJ *pro*) (VB go))", "corpussearch", "(IP-MAT (VB go))");
    let by_extension =
        read::collect(&Treebank::from_text("a.psd.gz", "(S (C 0) (V go))", ReadOptions::default())).unwrap();
    assert_eq!(lines(&by_extension.0), "(S (V go))\n");
}

#[test]
fn greynir_loses_its_metadata_and_has_escapes() {
    let text = r"( (META (ID-CORPUS a.1) (URL http://x/(y)) (COMMENT ))
        (S0 (S-MAIN (IP (ao m.a. (lemma m.a.) (exp_abbrev meðal annars)) (grm \( (lemma \()) (no a\)b (exp_seg a-b)) (grm \))))))";
    let expected = "(S0 (S-MAIN (IP (ao m.a.) (grm -LRB-) (no a-RRB-b) (grm -RRB-))))";
    reads_as(text, "greynir", expected);
    reads_as(expected, "greynir", expected);
    assert_eq!(tree(text).id(), "a.1");
}

#[test]
fn trees_without_tags_or_labels_are_recognised() {
    reads_as(
        "(S (NP he) (VP saw (NP the owl) (NP *T*-1)))",
        "untagged",
        "(S (NP (X he)) (VP (X saw) (NP (X the) (X owl))))",
    );
    reads_as("((a b) c)\n(a (b c))", "unlabelled", "( ( (X a) (X b)) (X c))\n( (X a) ( (X b) (X c)))");
    reads_as("( ( The cat ) sat )", "unlabelled", "( ( (X The) (X cat)) (X sat))");
    reads_as("((a b) (c d))", "unlabelled", "( ( (X a) (X b)) ( (X c) (X d)))");
    reads_as("(a (b (c d)))", "unlabelled", "( (X a) ( (X b) ( (X c) (X d))))");
}

#[test]
fn the_label_may_come_first() {
    let expected = "(S (NP (N N)) (VP (Vt Vt) (NP (N N))) (. .))";
    reads_as("S(NP(N) VP(Vt NP(N)) .)", "sequence", expected);
    reads_as("(())\nS(NP(N) VP(Vt NP(N)) .)", "sequence", expected);
    let unspaced = "e2,3,S(NP(N)VP(VtNP(N)).)";
    assert_eq!(fault(unspaced).0, FaultKind::Unspaced);
    let symbols = ["S", "NP", "VP", "N", "Vt", "."].map(str::to_owned).to_vec();
    let trees = read_with(unspaced, ReadOptions { symbols, ..ReadOptions::default() }).unwrap().0;
    assert_eq!((trees[0].to_string().as_str(), trees[0].id()), (expected, "e2"));
}

#[test]
fn evidence_for_two_dialects_is_an_error_unless_one_is_named() {
    let both = "( (S (NP (-NONE- *)) (C 0) (V go)) (ID 1))";
    assert!(error(both).contains("--dialect"));
    let named = ReadOptions { dialect: Dialect::built_in("penn"), ..ReadOptions::default() };
    assert_eq!(read_with(both, named).unwrap().0[0].leaf_count(), 2);
    assert_eq!(
        fault("(S (N a))\n".repeat(500) + "( (IP (NP *pro*) (V b)) (ID 1))"),
        (FaultKind::OtherDialect, 501, 25)
    );
}

#[test]
fn a_dialect_file_changes_what_it_names() {
    let file = "label_separators = '+'\nignored_nodes = ['GLOSS']\nnull_tags = ['EC']\nnull_words = [{ pattern = 'Ø\\d*' }]\n\
                punctuation_tags = ['Z']\n[categories]\nClause = ['CL']";
    let dialect = Dialect::from_toml("mine.toml", file).unwrap();
    let options = ReadOptions {
        dialect: Some(dialect.into()),
        cleaning: Cleaning { no_punct: true, ..Cleaning::default() },
        ..ReadOptions::default()
    };
    let clause = Treebank::from_text("t.mrg", "(CL (N a) (N b))", options.clone());
    assert_eq!(Profile::of(&clause, &Selection::default()).unwrap().category("Clause").unwrap().count, 1);
    let trees = read_with("(CL-A+x (N a (GLOSS b)) (EC e) (N Ø1) (N Øl) (Z !) (, ,))", options).unwrap().0;
    assert_eq!((lines(&trees).as_str(), trees[0].base_label(trees[0].root())), ("(CL-A+x (N a) (N Øl))\n", "CL-A"));
    for (bad, place) in [
        ("\nnulls = []", "m.toml:2:1"),
        ("null_words = [{ pattern = '(' }]", "m.toml:1:27"),
        ("[categories]\nS = 'S'", "m.toml:1:1"),
    ] {
        assert!(Dialect::from_toml("m.toml", bad).unwrap_err().to_string().starts_with(place), "{bad}");
    }
    assert!(Dialect::built_in_names().all(|name| Dialect::built_in(name).is_some()));
}

#[test]
fn punctuation_goes_by_tag_or_else_by_word() {
    let no_punct = Cleaning { no_punct: true, ..Cleaning::default() };
    assert_eq!(cleaned("( (S (`` ``) (N a) (-LRB- -LRB-) (N %) (: ;)) (. .))", no_punct), "(S (N a) (N %))\n");
    assert_eq!(cleaned("( (IP (N a) (PU 。) (-LRB- 「)) (ID 1))", no_punct), "(IP (N a))\n");
    assert_eq!(cleaned("(((a b) 、) (c ?!))", no_punct), "( ( ( (X a) (X b))) ( (X c)))\n");
    assert_eq!(cleaned("(S (X a) (X ,) (X $))", no_punct), "(S (X a) (X $))\n");
}

#[test]
fn lengths_are_those_after_cleaning() {
    let cleaning = Cleaning {
        no_punct: true,
        collapse_unary: true,
        min_leaves: Some(2),
        max_leaves: Some(2),
        ..Cleaning::default()
    };
    assert_eq!(
        cleaned("(S (N a) (. .)) (S (NP (N a)) (V b) (. .)) (S (N a) (V b) (N c))", cleaning),
        "(S (N a) (V b))\n"
    );
}

#[test]
fn compressed_streams_are_read_to_their_end() {
    let gzip = |text: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(text).and_then(|()| encoder.finish()).unwrap()
    };
    let bzip = |text: &[u8]| {
        let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
        encoder.write_all(text).and_then(|()| encoder.finish()).unwrap()
    };
    let packers: [fn(&[u8]) -> _; 4] =
        [gzip, bzip, |text| zstd::encode_all(text, 1).unwrap(), |text| liblzma::encode_all(text, 1).unwrap()];
    for pack in packers {
        let twice = pack(TWO.as_bytes()).repeat(2);
        reads_as(&twice, "penn", &TWO.repeat(2));
        assert!(error(&twice[..twice.len() - 9]).starts_with("cannot read"));
    }
}

#[test]
fn encodings_come_from_a_mark_or_a_flag_and_bad_bytes_are_never_replaced() {
    let units = || format!("\u{FEFF}{TWO}").encode_utf16().collect::<Vec<_>>().into_iter();
    reads_as(units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "penn", TWO);
    reads_as(units().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), "penn", TWO);
    let named = |name: &str| ReadOptions {
        encoding: Some(name.parse().unwrap()),
        on_fault: OnFault::Skip,
        ..ReadOptions::default()
    };
    let samples: [(&str, &[u8], &str); 4] = [
        ("latin-1", b"\xE9", "é"),
        ("euc-kr", b"\xC7\xD1", "한"),
        ("gb2312", b"\xCA\xF7", "树"),
        ("shift_jis", b"\x95\x5C", "表"),
    ];
    for (name, bytes, word) in samples {
        let text = [b"(S (N a))\n(S (N ", bytes, b"))"].concat();
        assert_eq!(read_with(&text, named(name)).unwrap().0[1].words().collect::<String>(), word);
        assert_eq!(fault(&text).1, 2, "{name}");
        assert!(error(&text).contains("--encoding"));
    }
    assert_eq!(fault(b"(S (N a))\nid\xE9\t(S (N b))"), (FaultKind::Encoding, 2, 3));
    assert!(read_with(b"(S (N \x81 ))", named("shift_jis")).unwrap_err().to_string().starts_with("t.mrg:1:7"));
}

#[test]
fn an_unclosed_tree_is_reported_where_it_opened_and_costs_no_other() {
    let text = "(S (N a) (V b))\n(S (NP (N c) (V d))\n(S (N e) (V f))";
    assert_eq!(fault(text), (FaultKind::Unclosed, 2, 1));
    assert_eq!(skipping(text), ("ab ef".to_owned(), 1));
    assert_eq!(fault("(S (NP (N owl"), (FaultKind::Unclosed, 1, 1));
    assert_eq!(skipping(text.replace(" (V", "\n   (V")), ("ab ef".to_owned(), 1));
    assert_eq!(skipping("( (S (N a))) ( (S (N b)) ( (S (N c)))"), ("a c".to_owned(), 1));
    assert_eq!(skipping("1\t(S (N a)\n2\t(S (N b))"), ("b".to_owned(), 1));
}

#[test]
fn a_missing_and_a_surplus_bracket_do_not_make_one_large_tree() {
    let line = |number: usize| {
        format!("( (S (N {number})){}\n", [")", "", "))"][usize::from(number == 2) + 2 * usize::from(number == 9)])
    };
    let text: String = (1..=10).map(line).collect();
    assert_eq!(fault(&text), (FaultKind::RunsOn, 2, 1));
    assert_eq!(skipping(&text), ("1 3 4 5 6 7 8 10".to_owned(), 2));
    assert_eq!(fault(text.replace('\n', " ")).0, FaultKind::RunsOn);
}

#[test]
fn a_tree_that_closes_early_yields_none_of_its_pieces() {
    let text = "(S (N a))\n(S (NP (N b)))\n   (VP (V c))\n   (. d))\n(S (N e))";
    assert_eq!(fault(text), (FaultKind::SurplusClose, 4, 9));
    assert_eq!(skipping(text), ("a e".to_owned(), 1));
    assert_eq!(skipping("(S (N a))\nstray words\n(S (N b)) junk\n(S (N c))"), ("a b c".to_owned(), 2));
    assert_eq!(fault("(S (N a))\n  12 (S (N b))"), (FaultKind::StrayText, 2, 3));
}

#[test]
fn a_bracket_in_a_word_is_named_as_such() {
    for (text, column) in [
        ("(S (N file(s) (V exist))", 11),
        ("(S (VP (N file(s))))", 15),
        ("(S (NP (N (s)he)))", 13),
        ("(S (N tea) (PRN (-LRB- () (N hot) (-RRB- ))))", 24),
    ] {
        assert_eq!(fault(text), (FaultKind::BracketInWord, 1, column), "{text}");
        assert!(error(text).contains("-LRB-"));
    }
}

#[test]
fn places_are_right_far_into_a_file_and_far_into_a_line() {
    assert_eq!(
        fault("(S (N é)\n  (V b))\n".repeat(30_000) + "(S (N é)\n  (V b(c)))"),
        (FaultKind::BracketInWord, 60_002, 7)
    );
    assert_eq!(fault("(S (N é))".repeat(200_000) + "(S (N b(c)))"), (FaultKind::BracketInWord, 1, 1_800_008));
}

#[test]
fn a_tree_past_the_limit_is_refused_and_many_broken_ones_stay_linear() {
    let good = "(S (N owls) (V hunt))\n";
    let count = TREE_LIMIT / good.len() + 1000;
    let text = "(S (N a)\n".to_owned() + &good.repeat(count);
    assert_eq!(fault(&text), (FaultKind::TooLarge, 1, 1));
    assert!(error(&text).contains("16 MiB"));
    assert_eq!(skipping("(S (N a)\n".repeat(100_000) + "(S (N b))"), ("b".to_owned(), 100_000));
}

#[test]
fn folders_are_sorted_and_what_is_not_a_treebank_is_skipped_and_named() {
    let desk = Desk::with(&[
        ("mön dir/b/2.txt", "(S (N c))"),
        ("mön dir/a.mrg", "(S (N a))"),
        ("mön dir/b/1", "# comment\n(S (N b))"),
        ("mön dir/.hidden.mrg", "(S (N no))"),
        ("mön dir/README.txt", "(S (N no))"),
        ("mön dir/LICENSE", "(c) 2020"),
        ("mön dir/notes.txt", "(c) 2020 someone"),
        ("mön dir/run.py", "print(1)"),
        ("mön dir/empty.mrg", ""),
        ("prose/notes.txt", "no trees"),
    ]);
    let run = desk.run(&["convert", "mön dir", "--to", "sentences"]);
    assert!(
        ["README.txt", "LICENSE", "notes.txt", "run.py", "empty.mrg"].iter().all(|name| run.err.contains(name)),
        "{}",
        run.err
    );
    assert_eq!(run.ok(), "a\nb\nc\n");
    desk.run(&["analyze", "mön dir", "prose"]).fails(1, "prose holds no bracketed trees");
    desk.run(&["analyze", "mön dir/notes.txt"]).fails(1, "notes.txt:1:5");
    desk.put("mön dir/c.ptb", "prose");
    desk.run(&["analyze", "mön dir"]).fails(1, "c.ptb:1:1");
}

#[test]
fn awkward_trees_read_back_the_same() {
    for text in ["( (TOP (S (N a))))", "( (ROOT (N a) (ID b)))", "(TOP a)", "((a) ((b c)))", "( (S (N a)) (. .))"] {
        assert_eq!(tree(&tree(text).to_string()).to_string(), tree(text).to_string());
        assert_eq!(tree(&tree(text).to_string()).phrase_count(), tree(text).phrase_count());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_written_reads_back_the_same(trees in prop::collection::vec(any_tree(), 1..4), indented: bool) {
        let (mut request, mut text) = (convert::Request::default(), Vec::new());
        request.to = if indented { Layout::Indented } else { Layout::Line };
        let file = read::InputFile::in_memory("trees.mrg", lines(&trees).as_bytes());
        request.run(&Input::in_memory("trees", vec![file]), &mut text).unwrap();
        prop_assert_eq!(read::collect(&treebank(text)).unwrap().0, trees);
    }
}

#[test]
fn recovery_loses_no_tree_and_invents_none() {
    assert_eq!(skipping("((S (N a))\n(S (N b))\n(S (N c))"), ("b c".to_owned(), 1));
    assert_eq!(
        skipping("(ROOT (S (N a)))\n(ROOT (S (N b))\n(S (N c))\n(TOP (S (N d)))\n(ROOT (S (N e)))"),
        ("a c d e".to_owned(), 1)
    );
    let [sound, broken] = ["( (S\n(NP (N a))\n(VP (V b))))\n", "( (S\n(NP ((NP (D c)) (N d))\n(VP (V e))))\n"];
    assert_eq!(skipping([sound, broken, sound].concat()), ("ab ab".to_owned(), 1));
    assert_eq!(skipping([broken, sound].concat()), ("ab".to_owned(), 1));
}

#[test]
fn markup_hides_no_tree_and_metadata_is_no_syntax() {
    reads_as("<S ID=3> 3\t(S (N a) (V b)) </S>", "penn", "(S (N a) (V b))");
    assert_eq!(fault("<S> 1 (S (N a) (V b)) </S>").0, FaultKind::StrayText);
    reads_as("( (VERSION (FORMAT dash)))\n( (METADATA (AUTHOR A)) (IP (V go)) (ID 1))", "corpussearch", "(IP (V go))");
}

#[test]
fn files_without_real_tags_are_known_even_when_small() {
    reads_as("(S (NP the cat) (VP sat down))", "untagged", "(S (NP (X the) (X cat)) (VP (X sat) (X down)))");
    reads_as("(S0 (S (IP (so rignir))))", "greynir", "(S0 (S (IP (so rignir))))");
    let no_punct = Cleaning { no_punct: true, ..Cleaning::default() };
    assert_eq!(
        cleaned("(3 (2 It) (2 .)) (NT-1 (T-3 a) (T-5 .)) (S (N##x## a) (.##y## .))", no_punct),
        "(3 (2 It))\n(NT-1 (T-3 a))\n(S (N##x## a))\n"
    );
}

#[test]
fn a_comment_may_end_where_a_chunk_does() {
    let comment = format!("/*\n{}*/", " ".repeat(JOB_WEIGHT - 5));
    reads_as(comment + TWO, "penn", TWO);
}
