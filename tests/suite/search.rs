//! Patterns, conditions and drawings.

use proptest::prelude::*;
use treeshape::Tree;
use treeshape::read::Dialect;
use treeshape::report::draw::{Drawing, to_latex, to_svg, to_text};
use treeshape::search::{Matcher, Pattern};
use unicode_width::UnicodeWidthStr;

use crate::support::*;

fn found(tree: &Tree, pattern: &str) -> String {
    let pattern: Pattern = pattern.parse().unwrap();
    let matches = Matcher::default().find(&pattern, tree, &Dialect::penn()).unwrap();
    matches.iter().map(|found| found.text(tree)).collect::<Vec<_>>().join(" ")
}

/// What `search --count` prints for a text, with further flags.
fn count(text: &str, pattern: &str, flags: &[&str]) -> u64 {
    let arguments = [&["search", "--count"], flags, &["--", pattern, "-"]].concat();
    Desk::with(&[]).pipe(text, &arguments).ok().trim().parse().unwrap()
}

#[test]
fn each_relation_has_tregexs_meaning() {
    let tree = tree("(S (A (B b) (C c) (D d)) (E (F (G g))) (H h))");
    let cases = [
        ("< C", "A"),
        ("<< c", "S A C"),
        ("> A", "B C D"),
        (">> E", "F G g"),
        ("<, B|C", "A"),
        ("<1 E", ""),
        ("<2 E", "S"),
        ("<- D", "A"),
        ("<` H", "S"),
        ("<-2 C", "A"),
        ("<: F|B", "E"),
        (">, A", "B"),
        (">- A", "D"),
        (">` A", "D"),
        (">3 S", "H"),
        (">-3 S", "A"),
        (">: __", "b c d F G g h"),
        ("<<, b", "S A B"),
        ("<<- d", "A D"),
        ("<<` h", "S H"),
        ("<<: g", "E F G"),
        (">>, S", "A B b"),
        (">>- S", "H h"),
        (">>: E", "F G g"),
        ("$ C", "B D"),
        ("$+ D", "C"),
        ("$. D", "C"),
        ("$- B", "C"),
        ("$, B", "C"),
        ("$++ D", "B C"),
        ("$.. D", "B C"),
        ("$-- A", "E H"),
        ("$,, A", "E H"),
        (". G", "A D d"),
        (".. D", "B b C c"),
        (", d", "E F G g"),
        (",, F", "H h"),
        ("== A", "A"),
        ("<= C", "A C"),
        ("<<< g|G", "S E F G"),
        ("<<<2 c", "S A"),
        ("<<<-1 d", "A D d"),
        ("<+(E) F|g", "S E G"),
        (">+(!F) S", "A B b C c D d E F H h"),
        (".+(C|D) G", "A B b C c D d"),
        (",+(C) B", "C c D d E F G g"),
        ("<... { B ; C ; (D < d) }", "A"),
        ("<... { B ; C }", ""),
        ("< C : H", "A"),
        ("< C : X", ""),
        ("< C ?< X", "A"),
        ("!!< C", "A"),
        ("![!< C]", "A"),
    ];
    for (relation, expected) in cases {
        assert_eq!(found(&tree, &format!("__ {relation}")), expected, "{relation}");
    }
}

#[test]
fn descriptions_and_connectives_combine() {
    let tree = tree("(S (NP-SBJ (PRP$ my) (N owl)) (VP (V saw) (NP (N mice))))");
    let cases = [
        ("NP", "NP"),
        ("@NP", "NP-SBJ NP"),
        ("@VP|NP", "NP-SBJ VP NP"),
        ("/^N/ !< N", "N N"),
        ("/\\$$/|V", "PRP$ V"),
        ("!@NP < N|V", "VP"),
        ("@NP < N & < /PRP/", "NP-SBJ"),
        ("__ < V | < N < /PRP/", "NP-SBJ VP"),
        ("__ [< V | < N] > S", "NP-SBJ VP"),
        ("@NP ![< /PRP/ | > S]", "NP"),
        ("S < (VP < (NP < (N < mice)))", "S"),
        ("(V < saw) | (N < owl)", "N V"),
        ("S<VP<NP", ""),
        ("VP < V | NP", "VP NP"),
        ("VP < V|NP", "VP"),
        ("NP < N | VP < V", "VP NP"),
    ];
    cases.iter().for_each(|(pattern, expected)| assert_eq!(found(&tree, pattern), *expected, "{pattern}"));
}

#[test]
fn a_pattern_that_names_the_wrapper_sees_one_whatever_the_file_had() {
    for text in ["(S (S (V a)) (V b))", "( (S (S (V a)) (V b)))", "(TOP (S (S (V a)) (V b)))"] {
        let tree = tree(text);
        for wrapper in ["ROOT", "TOP", "_ROOT_", "/^ROOT$/", "@ROOT|X"] {
            assert_eq!(found(&tree, &format!("S > {wrapper} < S")), "S", "{wrapper} in {text}");
            assert_eq!(found(&tree, &format!("{wrapper} !> __")), "ROOT");
        }
        assert_eq!([found(&tree, "__ !> __"), found(&tree, "/O/"), found(&tree, "!V < S")], ["S", "", "S"]);
    }
    assert_eq!(found(&tree("( (S (V a)) (. b))"), "__ > ROOT"), "S .");
}

#[test]
fn names_links_and_variables_tie_nodes_together() {
    let tree = tree("(S (NP-1 (NN a) (CC and) (NN b)) (NP-2 (NN c) (CC or) (NNS d)) (VP (V e) (NP-2 (NN c))))");
    let cases = [
        ("@NP < (__=a $+ (CC $+ ~a))", "NP-1"),
        ("@NP < (__=a $+ (CC $+ !~a))", "NP-2"),
        ("@NP=a $+ @~a", "NP-1"),
        ("@NP <, __=a <- =a < (__ < c)", "NP-2"),
        ("@NP=top < NN=first : (=top < (NN !== =first))", "NP-1"),
        (r"/-(\d)$/#1%i $ (VP < /-(\d)$/#1%i)", "NP-2"),
        (r"/-(\d)$/#1%i > S !$ (VP < /-(\d)$/#1%i)", "NP-1"),
        ("@NP [< NNS=n | < (NN=n < b)] <- =n", "NP-1 NP-2"),
    ];
    cases.iter().for_each(|(pattern, expected)| assert_eq!(found(&tree, pattern), *expected, "{pattern}"));
}

#[test]
fn heads_follow_collins_and_pass_to_the_first_conjunct() {
    let cases = [
        ("(NP (NN work) (NNS practices) (PP (IN in) (NN Rome)))", "NNS practices"),
        ("(NP (NNS cats) (CC and) (NN fish))", "NNS cats"),
        ("(NP (NNS cats) (, ,) (CC and) (NN fish))", "NN fish"),
        ("(S (NP-SBJ (NN it)) (VP-1 (MD may) (VP (VB go))))", "VP-1 MD may"),
        ("(HEADING (-LRB- -LRB-) (NN one) (NN two))", "NN one"),
    ];
    cases.iter().for_each(|(text, heads)| assert_eq!(found(&tree(text), "__ >># (__ !> __)"), *heads));
    let desk = Desk::with(&[("own.toml", "[heads.rules]\nNP = ['left JJ']"), ("t.mrg", "(NP (JJ a) (NN b))")]);
    assert_eq!(desk.run(&["search", "NP <# JJ", "t.mrg", "--count", "--dialect", "own.toml"]).ok(), "1\n");
    desk.run(&["search", "NP <# N", JAPANESE]).fails(1, "corpussearch has no head rules");
    desk.run(&["analyze", JAPANESE, "--select", "x=NP <# N"]).fails(1, "corpussearch has no head rules");
}

#[test]
fn all_matches_counts_each_way() {
    let text = "(A (B (C c) (D d)) (B (C e) (C f)) (E g))";
    let cases = [
        ("A < B", 2),
        ("A < B < B", 4),
        ("A < B | < E", 3),
        ("A < (B < C) !< X", 3),
        ("A ?< B", 1),
        ("A ?[< B | < E]", 3),
    ];
    for (pattern, ways) in cases {
        assert_eq!([count(text, pattern, &[]), count(text, pattern, &["--all-matches"])], [1, ways], "{pattern}");
    }
    assert_eq!(Desk::with(&[]).pipe(text, &["search", "B < C", "-", "--all-matches"]).ok().lines().count(), 3);
}

#[test]
fn a_pattern_that_names_a_null_sees_the_nulls() {
    let penn = "(S (NP-SBJ (-NONE- *T*-1)) (VP (CD 0)))";
    for (pattern, expected) in [("NP-SBJ < -NONE-", 1), (r"/^\*T/", 1), ("S < NP-SBJ", 0), ("S <: (VP << 0)", 1)] {
        assert_eq!(count(penn, pattern, &[]), expected, "{pattern}");
    }
    assert_eq!(count(penn, "S < NP-SBJ", &["--keep-nulls"]), 1);
    let historical = "( (IP-MAT (CODE <P_1>) (NP-SBJ *pro*) (VBD a) (CP (C 0) (VBD b))) (ID one))";
    for (pattern, expected) in [("C < 0", 1), ("NP-SBJ < *pro*", 1), ("CODE | *pro*", 1), ("CP <: VBD", 1)] {
        assert_eq!(count(historical, pattern, &[]), expected, "{pattern}");
    }
}

#[test]
fn selected_categories_see_the_wrapper_and_refuse_nulls() {
    let desk = Desk::with(&[("t.mrg", "(S (NP (-NONE- *)) (V a) (S (V b) (V c)))")]);
    let csv = desk.run(&["analyze", "t.mrg", "--select=main=S > ROOT", "--select=all=ROOT|S", "--format=csv"]).ok();
    assert_eq!([number(&csv, "main,leaves_inside", "mean"), number(&csv, "all,leaves_inside", "n")], [3.0, 2.0]);
    desk.run(&["analyze", "t.mrg", "--select", "x=S << -NONE-"]).fails(1, "names a null element");
}

#[test]
fn slips_that_would_count_nothing_are_pointed_out() {
    let desk = Desk::with(&[("t.mrg", "(S (NP-SBJ-1 (N a)) (V b))")]);
    desk.run(&["search", "@NP-SBJ", "t.mrg"]).fails(2, "write /^NP-SBJ/");
    desk.run(&["search", "S < NP-SBJ", "t.mrg", "--count"])
        .fails(0, "no label, tag or word in these trees fits NP-SBJ");
    let undefined = desk.run(&["search", "t.mrg", "--where", "not crossings > 0", "--count"]);
    assert!(undefined.out == "0\n" && undefined.err.contains("left out 1 match for which"), "{}", undefined.err);
    desk.pipe("(ROOT (S (N 1=a) (V 0=b)))", &["search", "S <# V", "-"]).fails(1, "have no HD edges");
    assert_eq!(desk.run(&["search", "S < NP", "t.mrg", "--count", "--base-labels"]).ok(), "1\n");
}

#[test]
fn named_nodes_are_columns() {
    let text = "(S (NP-SBJ (D the) (N owl)) (V hunts))";
    assert_eq!(
        Desk::with(&[]).pipe(text, &["search", "S < @NP=subject < V=end ?< PP=p", "-", "--format", "csv"]).ok(),
        "file,line,id,label,start,end,sentence,subject,subject_label,end_node,end_label,p,p_label\n\
         <stdin>,1,,S,0,3,[[the owl hunts]],the owl,NP-SBJ,hunts,V,,\n"
    );
}

#[test]
fn dependency_trees_show_their_relations_heads_and_order() {
    let words = [
        ("A", "DET", 2, "det"),
        ("talk", "NOUN", 4, "nsubj:pass"),
        ("is", "AUX", 4, "aux"),
        ("set", "VERB", 0, "root"),
        ("on", "ADP", 6, "case"),
        ("it", "PRON", 2, "nmod"),
    ];
    let row =
        |(number, (form, tag, head, relation))| format!("{number}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n");
    let text: String = (1..).zip(words).map(row).collect();
    let cases = [
        ("/-nsubj$/", 1),
        ("/-nsubj:pass$/", 1),
        ("NP-nsubj < DET-det", 1),
        ("NP < DET", 1),
        ("NOUN-nsubj", 0),
        ("S <# VERB", 1),
        ("NOUN . AUX", 1),
        ("VERB . PP", 1),
        ("NP <<<3 on", 1),
    ];
    for (pattern, expected) in cases {
        assert_eq!(count(&text, pattern, &[]), expected, "{pattern}");
    }
    let desk = Desk::with(&[("t.conllu", &text)]);
    assert_eq!(
        desk.run(&["search", "NP", "t.conllu"]).ok(),
        "t.conllu:1  NP-nsubj:pass  [[A talk]] is set [[on it]]\n"
    );
    for format in ["trees", "whole-trees"] {
        let written = desk.run(&["search", "S", "t.conllu", "--format", format]).ok();
        assert_eq!(count(&written, "NOUN . AUX", &[]), 1, "{written}");
    }
    let save = |format, name| desk.run(&["search", "S", "t.conllu", "--format", format, "--output", name]);
    save("whole-trees", "out.mrg").fails(2, "end it in .conllu");
    save("trees", "out.conllu").fails(2, "end it in .discbracket");
    save("whole-trees", "out.conllu").ok();
}

#[test]
fn a_whole_tree_is_written_once_however_many_matches_it_has() {
    let desk = Desk::with(&[("t.mrg", "(S (NP (N a) (N b) (N c)) (NP (N d)))\n(S (NP (N e) (N f)))\n(S (V g))\n")]);
    for flags in [&[][..], &["--all-matches"], &["--top", "3", "--by", "leaves_inside"]] {
        let written = desk.run(&[&["search", "NP < N", "t.mrg", "--format", "whole-trees"], flags].concat()).ok();
        let places: Vec<&str> = written.lines().map(|line| line.split_once('\t').unwrap().0).collect();
        assert_eq!(places, ["t.mrg:1", "t.mrg:2"]);
    }
}

#[test]
fn nulls_are_said_to_be_removed_only_if_they_were() {
    let desk = Desk::with(&[("t.mrg", "(S (NP (-NONE- *)) (VP (V go)))")]);
    let says_removed =
        |flags: &[&str]| desk.run(&[&["search", "V", "t.mrg"], flags].concat()).err.contains("1 null element");
    assert_eq!([says_removed(&[]), says_removed(&["--keep-nulls"])], [true, false]);
}

#[test]
fn patterns_that_would_blow_up_are_refused() {
    let desk = Desk::with(&[("deep.mrg", &huge_trees(20_000)[2])]);
    let nested = "NP << NP << NP << NP";
    assert_eq!(desk.run(&["search", nested, "deep.mrg", "--count"]).ok(), "19998\n");
    desk.run(&["search", nested, "deep.mrg", "--count", "--all-matches"])
        .fails(1, "deep.mrg:1: the pattern takes more than");
    desk.run(&["search", "NP", "deep.mrg"]).fails(1, "limit of 256 MiB");
    let top = desk.run(&["search", "NP", "deep.mrg", "--top", "2", "--by", "leaves_inside", "--lowest"]).ok();
    assert!(top.lines().next().unwrap().ends_with("a [[a a]]") && top.lines().count() == 2);
    assert!(("A".to_owned() + &" < A".repeat(200)).parse::<Pattern>().unwrap_err().message.contains("limit"));
    let longest = "NP=a".to_owned() + &" < (N > =a)".repeat(99);
    assert_eq!(count("(NP (N a))", &longest, &[]), 1);
}

#[test]
#[ignore = "needs the shared corpora"]
fn counts_on_craft_are_tregexs() {
    let (craft, expected) = (shared("corpora/craft"), std::fs::read_to_string(shared("expected/tregex.tsv")).unwrap());
    for line in expected.lines().skip(1) {
        let [trees, pattern, nodes, matches] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let mut request = treeshape::api::search::Request::default();
        request.pattern = Some(pattern.to_owned());
        request.keep_nulls = trees == "published";
        for (all_matches, expected) in [(false, nodes), (true, matches)] {
            request.all_matches = all_matches;
            let found = request.count(&treeshape::api::Input::paths([&craft])).unwrap().count;
            assert_eq!(found.to_string(), expected, "{pattern}");
        }
    }
}

#[test]
fn errors_point_into_the_text() {
    let cases = [
        ("NP <", "1:5: expected a label"),
        ("NP < (VP", "1:6: this `(` is never closed"),
        ("NP=x < N=x", "1:10: a node is already called x"),
        ("NP < N=x | < ~x", "1:15: no node before this place is called x"),
        ("NP !< N=x", "1:9: a node under `!`"),
        ("NP !?< N", "1:4: a relation cannot be both"),
        ("/a/#1%x", "1:4: this regex has no group 1"),
        ("NP| VP", "1:3: write `|` without spaces"),
        ("@NP|@VP", "1:5: one @ at the start"),
        ("S < @NP-SBJ", "1:5: the base label of NP-SBJ is NP"),
        ("NP <... N", "1:9: expected the children in braces"),
        ("NP $2 N", "1:5: sisters have no numbers"),
        ("/(/", "1:1: bad regex"),
        ("/a", "1:1: this regex is never closed"),
        ("NP VP", "1:4: expected a relation"),
        ("NP <0 N", "1:5: children are counted"),
    ];
    for (pattern, start) in cases {
        let error = pattern.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("pattern:{start}")), "{error}");
    }
    for opening in ["(", "A < (", "A <... { ", "A ![< (", "A ?<+(B) ("] {
        assert!(opening.repeat(100_000).parse::<Pattern>().unwrap_err().message.contains("limit"));
    }
    assert!(
        fault_in_condition("rogers_j > 0 and depth < 3")
            .unwrap()
            .starts_with("condition:1:18: `depth` is not a measure")
    );
}

#[test]
fn nested_patterns_stay_linear_on_deep_trees() {
    let pattern = "NP << (".repeat(20) + "N" + &")".repeat(20);
    let chain = tree(&huge_trees(100_000)[0]);
    assert_eq!(Matcher::default().phrases(&pattern.parse().unwrap(), &chain).count(), 100_000 - 19);
}

#[test]
fn search_filters_ranks_and_feeds_other_commands() {
    let desk = Desk::with(&[("t.mrg", "(S (NP (N a)) (V b))\nx\t(S (V c) (NP (N d) (NP (N e) (N f))))")]);
    let search = |arguments: &[&str]| desk.run(&[&["search"], arguments].concat()).ok();
    assert_eq!(
        search(&["NP", "t.mrg", "--where", "leaves_inside >= 2 and not (node_depth = 1 or rogers_j < 0)"]),
        "t.mrg:2  x  NP  c d [[e f]]\n"
    );
    assert_eq!(search(&["t.mrg", "--where", "leaves_inside<3", "--count"]), "1\n");
    assert_eq!(
        search(&["NP", "t.mrg", "--top", "2", "--by", "node_level", "--format", "csv"]),
        "file,line,id,label,start,end,node_level,sentence\nt.mrg,2,x,NP,1,4,2,c [[d e f]]\nt.mrg,1,,NP,0,1,1,[[a]] b\n"
    );
    assert_eq!(
        desk.pipe(search(&["NP > NP", "t.mrg", "--format", "trees"]), &["draw", "-"]).ok(),
        " NP\n┌┴─┐\nN  N\ne  f\n"
    );
    let csv = desk.run(&["analyze", "t.mrg", "--select", "outer=NP !> NP", "--format", "csv"]).ok();
    assert_eq!([number(&csv, "outer,leaves_inside", "mean"), number(&csv, "NP,leaves_inside", "n")], [2.0, 3.0]);
    desk.run(&["draw", "t.mrg", "--id", "y"]).fails(1, "no tree has the id y");
}

#[test]
fn drawn_text_stays_text() {
    let drawing = [Drawing::of(&tree("(S (N <script>&) (N $_%,[x]))"))];
    assert!(to_svg(&drawing).contains("&lt;script&gt;&amp;"));
    assert!(to_latex(&drawing).contains(r"[{\textit{\$\_\%,{[}x{]}}}]"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_word_stands_under_its_tag_and_nothing_is_overwritten(tree in any_tree()) {
        let text = to_text(&[Drawing::of(&tree)]);
        let lines: Vec<&str> = text.lines().rev().collect();
        let centres = |line: &str| {
            let mut column = 0;
            let centre = |piece: &str| {
                column += piece.width() + 1;
                (!piece.is_empty()).then(|| column - 1 - piece.width() + (piece.width() - 1) / 2)
            };
            line.split(' ').filter_map(centre).collect::<Vec<_>>()
        };
        prop_assert_eq!(centres(lines[0]).len(), tree.leaf_count());
        prop_assert_eq!(centres(lines[0]), centres(lines[1]));
        let labels = lines[2..].iter().flat_map(|line| line.split(' ')).filter(|piece| !piece.is_empty() && !piece.starts_with(['│', '┌']));
        prop_assert_eq!(labels.count(), tree.phrase_count());
    }
}
