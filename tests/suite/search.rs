//! Patterns, conditions and drawings.

use proptest::prelude::*;
use treeshape::Tree;
use treeshape::report::draw::{Drawing, to_latex, to_svg, to_text};
use treeshape::search::{Condition, Matcher, Pattern};
use unicode_width::UnicodeWidthStr;

use crate::support::*;

fn found(tree: &Tree, pattern: &str) -> String {
    let pattern: Pattern = pattern.parse().unwrap();
    let text =
        |found: treeshape::search::Match| if found.is_word { tree.word(found.node) } else { tree.label(found.node) };
    Matcher::default().find(&pattern, tree).map(text).collect::<Vec<_>>().join(" ")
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
    ];
    cases.iter().for_each(|(pattern, expected)| assert_eq!(found(&tree, pattern), *expected, "{pattern}"));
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
    assert!("(".repeat(100_000).parse::<Pattern>().unwrap_err().message.contains("limit"));
    assert!(
        "rogers_j > 0 and depth < 3"
            .parse::<Condition>()
            .unwrap_err()
            .to_string()
            .starts_with("condition:1:18: `depth` is not a measure")
    );
}

#[test]
fn nested_patterns_stay_linear_on_deep_trees() {
    let pattern = "NP << (".repeat(20) + "N" + &")".repeat(20);
    let chain = tree(&huge_trees(100_000)[0]);
    assert_eq!(Matcher::default().find(&pattern.parse().unwrap(), &chain).count(), 100_000 - 19);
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
