//! Frequency tables, and the rates and ratios of patterns.

use treeshape::api::{Input, Outcome, count};
use treeshape::report::Format;

use crate::support::*;

const TWO: &str = "(S (NP-SBJ-1 (DT the) (NN owl)) (VP (VBD ate) (NP (DT the) (NN mouse)) (NP-TMP (-NONE- *))) (. .))
(S (NP-SBJ (PRP it)) (VP (VBD slept) (PP-LOC=2 (IN in) (NP (DT the) (NN tree)))) (. .))";

fn csv(desk: &Desk, arguments: &[&str]) -> String {
    desk.run(&[&["count", "--format", "csv"], arguments].concat()).ok()
}

/// The items with their values, as `NP=4 S=2`.
fn values(csv: &str) -> String {
    rows(csv).iter().map(|row| format!("{}={}", row["item"], row["value"])).collect::<Vec<_>>().join(" ")
}

/// A text in which this many objects stand before their verb, and this many after it.
fn orders(before: usize, after: usize) -> String {
    "(S (OB (N a)) (V b))\n".repeat(before) + &"(S (V b) (OB (N a)))\n".repeat(after)
}

#[test]
fn each_kind_of_table_has_its_items_by_frequency() {
    let desk = Desk::with(&[("t.mrg", TWO)]);
    let cases = [
        ("labels", "NP=4 S=2 VP=2 PP=1"),
        ("tags", "DT=3 NN=3 .=2 VBD=2"),
        ("functions", "SBJ=2 LOC=1"),
        ("rules", "NP -> DT NN=3 S -> NP VP .=2 NP -> PRP=1 PP -> IN NP=1"),
        ("words", "the=3 .=2 ate=1 in=1"),
    ];
    for (kind, expected) in cases {
        assert_eq!(values(&csv(&desk, &["t.mrg", "--what", kind, "--top", "4"])), expected);
    }
    let labels = csv(&desk, &["t.mrg"]);
    assert!(labels.starts_with("item,value,per_1000_words,ci_low,ci_high\nNP,4,400,"), "{labels}");
    assert!(csv(&desk, &["t.mrg", "--keep-nulls"]).contains("\nNP,5,500,"));
    assert!(desk.run(&["count", "t.mrg", "--keep-nulls"]).err.contains("removed nothing"));
    desk.run(&["count", "t.mrg", "--what", "relations"]).fails(1, "have no relations");
    let conllu = "1\ta\t_\tNOUN\t_\t_\t2\tnsubj:pass\t_\t_\n2\tb\t_\tVERB\t_\t_\t0\troot\t_\t_\n";
    assert_eq!(values(&desk.pipe(conllu, &["count", "-", "--what=relations", "--format=csv"]).ok()), "nsubj=1 root=1");
}

#[test]
fn a_ratio_by_group_has_the_jackknife_interval_of_its_documents() {
    let texts = [(1150, 10, 10), (1180, 11, 9), (1199, 12, 8), (1900, 0, 20), (1950, 1, 19), (1999, 0, 20)];
    let desk = Desk::with(&[]);
    texts.iter().for_each(|&(year, before, after)| desk.put(&format!("c/{year}.mrg"), orders(before, after)));
    let definitions = ["--pattern=OV=OB $+ V", "--pattern=VO=OB $- V", "--pattern=share=OV / (OV + VO)"];
    let grouping = ["c", "--names", "{year}.mrg", "--by", "year:100"];
    let csv = csv(&desk, &[&grouping[..], &definitions].concat());
    assert_eq!(values(&csv), "OV=33 VO=27 share=0.55 OV=1 VO=59 share=0.01666666667");
    let rows = rows(&csv);
    let field = |row: usize, column: &str| rows[row][column].parse::<f64>().unwrap();
    // The shares 0.5, 0.55 and 0.6 have a standard error of 0.05 / sqrt(3), and t at 2 degrees of freedom is 4.3027.
    assert!((field(2, "ci_high") - 0.67421).abs() < 1e-4 && (field(2, "ci_low") - 0.42579).abs() < 1e-4, "{csv}");
    assert!((field(0, "ci_high") - 337.10).abs() < 0.1 && field(0, "per_1000_words") == 275.0);
    assert_eq!(
        [field(2, "group"), field(5, "group"), field(5, "ci_low"), field(4, "ci_low").signum()],
        [1100.0, 1900.0, 0.0, 1.0]
    );
    assert_eq!(rows[2]["per_1000_words"], "");

    desk.run(&[&["count", "--out", "o"][..], &grouping, &definitions].concat()).ok();
    assert!(desk.text("o/ratios.svg").contains("share") && desk.text("o/report.html").contains("share ranges from"));
}

#[test]
fn a_trend_weights_each_document_by_the_lower_side_of_the_ratio() {
    let desk = Desk::with(&[]);
    for (name, before, after) in [("1000.a", 8, 2), ("1100.a", 10, 10), ("1200.a", 4, 6), ("1300.b", 0, 5)] {
        desk.put(&format!("c/{name}.mrg"), orders(before, after));
    }
    let trend = ["c", "--names={year}.{kind}.mrg", "--trend=year"];
    let definitions = ["--pattern=OV=OB $+ V", "--pattern=all=OB", "--pattern=share=OV / all"];
    let found = csv(&desk, &[&trend[..], &definitions, &["--by=kind"]].concat());
    assert!(found.starts_with("item,slope,ci_low,ci_high,group\n") && !found.contains(",b\n"), "{found}");
    // Without one text the slope is -0.001, -0.002 or -0.003, and t at 2 degrees of freedom is 4.3027.
    assert_eq!([number(&found, "share", "slope"), number(&found, "OV", "slope")], [-0.002, -1.0]);
    assert!((number(&found, "share", "ci_high") + 0.002 - 4.3027 * (2e-6_f64 * 2.0 / 3.0).sqrt()).abs() < 1e-6);
    assert!(found.contains("\nall,0,0,0,a\n"), "{found}");

    let shown = desk.run(&[&["count", "--out=o", "--format=markdown"][..], &trend, &definitions].concat()).ok();
    assert!(shown.contains("| trend | q |") && desk.text("o/ratios.svg").contains("share: slope"));
    let lacking = ["--pattern=all=OB", "--pattern=none=V < OB", "--pattern=odd=all / none", "--format=csv"];
    let run = desk.run(&[&["count"][..], &trend, &lacking].concat());
    assert!(run.out.ends_with("\nnone,0,,\n") && run.err.contains("odd: no slope"), "{}{}", run.out, run.err);
    desk.run(&[&["count", "--unit=tree"][..], &trend].concat()).fails(2, "--unit tree");
    desk.run(&["count", "c", "--trend=file"]).fails(1, "not a number");
}

#[test]
fn a_text_without_an_item_has_it_at_the_rate_of_0() {
    let desk = Desk::with(&[("c/1.mrg", &"(S (N a) (V b))\n".repeat(4)), ("c/3.mrg", &orders(4, 0))]);
    assert_eq!(number(&csv(&desk, &["c", "--names={year}.mrg", "--trend=year"]), "OB", "slope"), 250.0);
}

#[test]
fn a_pattern_counts_the_same_whatever_stands_beside_it() {
    let desk = Desk::with(&[("t.mrg", TWO)]);
    let patterns = ["a=@NP", "b=@NP < -NONE-", "c=__ !> __ < VP", "d=S > ROOT", "e=VP <- NP", "f=@NP=x < (DT > =x)"];
    let flags = patterns.map(|pattern| format!("--pattern={pattern}"));
    let together = csv(&desk, &[&["t.mrg"][..], &flags.each_ref().map(String::as_str)].concat());
    let apart = flags.each_ref().map(|flag| values(&csv(&desk, &["t.mrg", flag])));
    assert_eq!(values(&together), "a=4 b=1 c=2 d=2 e=1 f=3");
    assert_eq!(values(&together), apart.join(" "));
}

#[test]
fn a_file_has_comments_sums_long_patterns_and_formulas() {
    let file = "\u{FEFF}# Nominals\r\nlabels: base\r\n\r\nN = NP\r\n   < DT\r\nN += PRP\r\nall-x = NP\r\nrest = all-x - N\r\n\
                percent = 100 * N / words()\r\nper tree = (N + 2 * all-x) / trees()\r\nnone = N / rest\r\n";
    let desk = Desk::with(&[("t.mrg", TWO), ("p.txt", file)]);
    let found = csv(&desk, &["t.mrg", "--patterns", "p.txt", "--pattern", "N2=N+N"]);
    assert_eq!(values(&found), "N=4 all-x=4 rest=0 percent=40 per tree=6 none= N2=8");
}

#[test]
fn mistakes_in_definitions_are_located() {
    let cases = [
        ("A = NP\nB = NP <\n", "p.txt:2:9: expected a label"),
        ("A = NP\nB = A / C\n", "p.txt:2:9: nothing before this formula is called C"),
        ("A = NP\nA = VP\n", "p.txt:2:1: A is defined twice"),
        ("A = NP\nB = A / A\nA += VP\n", "p.txt:3:1: += adds"),
        ("A = NP\nB = A / A / A\n", "p.txt:2:11: a formula is a sum"),
        ("@NP=x < PP\n", "p.txt:1:1: expected NAME = PATTERN"),
        ("A = \"NP < PP\"\n", "leave out the quotes"),
        ("# nothing\n", "defines nothing"),
    ];
    for (file, message) in cases {
        Desk::with(&[("t.mrg", TWO), ("p.txt", file)])
            .run(&["count", "t.mrg", "--patterns", "p.txt"])
            .fails(1, message);
    }
}

#[test]
fn l2sca_counts_clauses_and_t_units() {
    let text = "(ROOT (S (S (NP-SBJ (PRP I)) (VP (VBP think) (SBAR (IN that) (S (NP-SBJ (JJ old) (NNS owls)) (VP (VBP hunt))))))
        (, ,) (CC and) (S (NP-SBJ (NNS cats) (CC and) (NNS dogs)) (VP (VBP sleep))) (. .)))";
    let found = values(&csv(&Desk::with(&[("t.mrg", text)]), &["t.mrg", "--patterns", "l2sca"]));
    assert!(found.starts_with("W=11 S=1 VP=3 C=3 T=2 DC=1 CT=1 CP=1 CN=2 MLS=11 MLT=5.5 "), "{found}");
    assert!(found.ends_with("CP/C=0.3333333333 CN/T=1 CN/C=0.6666666667") && found.split(' ').count() == 23);
}

#[test]
fn tables_are_the_same_on_any_number_of_threads() {
    let desk = Desk::with(&[]);
    let sample = std::fs::read_to_string(ENGLISH).unwrap();
    (1..5).for_each(|copies| desk.put(&format!("{copies}.mrg"), sample.repeat(4 * copies) + TWO));
    for by in [None, Some("file".to_owned())] {
        let mut request = count::Request::default();
        (request.what, request.by) = (Some(count::Kind::Rules), by);
        let run = || request.run(&Input::paths([desk.0.path()])).unwrap().report().render(Format::Csv);
        assert_eq!(on_threads(1, run), on_threads(3, run));
    }
}

#[test]
#[ignore = "needs the shared corpora"]
fn l2sca_on_craft_has_tregexs_counts() {
    let (desk, craft) = (Desk::with(&[]), shared("corpora/craft"));
    let expected = rows(&std::fs::read_to_string(shared("expected/l2sca.csv")).unwrap());
    let found = csv(&desk, &[&craft, "--patterns", "l2sca"]);
    for item in ["S", "VP", "C", "T", "DC", "CT", "CP", "CN"] {
        let parts = expected.iter().filter(|row| row["item"] == item).map(|row| row["nodes"].parse::<f64>().unwrap());
        assert_eq!(number(&found, item, "value"), parts.sum::<f64>(), "{item}");
    }
    assert_eq!(number(&csv(&desk, &[&craft]), "NP", "value"), 245_184.0);
}
