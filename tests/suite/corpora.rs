//! Real treebanks against the results of independent programs.
//! `TREESHAPE_SHARED` names the folder that holds `corpora` and `expected`.

use std::io::Write;

use treeshape::analysis::compare::CompareOptions;
use treeshape::measure::Measure;
use treeshape::read::{self, ReadOptions, Treebank};

use crate::comparing::{cells, trees_and_nouns};
use crate::support::*;

const TREEBANKS: [&str; 5] = ["keyaki", "craft", "icepahc", "greynir", "farpahc"];

fn corpus(name: &str) -> String {
    shared(&format!("corpora/{name}"))
}

fn expected(name: &str) -> String {
    std::fs::read_to_string(shared(&format!("expected/{name}"))).unwrap()
}

/// Checks every expected number, in rows that are known by their first `keys` columns.
#[track_caller]
fn assert_agrees(found: &str, name: &str, keys: usize, tolerance: f64) {
    let expected = expected(name);
    let columns: Vec<&str> = expected.lines().next().unwrap().split(',').collect();
    assert!(expected.lines().count() > 10);
    for row in rows(&expected) {
        let key = columns[..keys].iter().map(|&column| row[column].as_str()).collect::<Vec<_>>().join(",");
        for &column in &columns[keys..] {
            let (found, expected) = (number(found, &key, column), row[column].parse::<f64>().unwrap());
            assert!((found - expected).abs() <= tolerance, "{name}: {key} {column} is {found}, not {expected}");
        }
    }
}

#[test]
#[ignore = "needs the corpora"]
fn analyze_is_right_however_a_treebank_arrives() {
    const FLAGS: [&str; 5] = ["analyze", "--measures", "all", "--format", "csv"];
    for name in TREEBANKS {
        let desk = Desk::with(&[]);
        let from_folder = desk.run(&[&FLAGS[..], &[&corpus(name)]].concat()).ok();
        assert_agrees(&from_folder, &format!("analyze-{name}.csv"), 2, 1e-6);
        assert!(desk.run(&[&FLAGS[..], &[&format!("@{name}")]].concat()).ok() == from_folder, "@{name}");
        let text: Vec<u8> = Treebank::open([corpus(name)], ReadOptions::default())
            .unwrap()
            .files()
            .iter()
            .flat_map(|file| std::fs::read(&file.name).unwrap())
            .collect();
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(&text).unwrap();
        desk.put("all.gz", packed.finish().unwrap());
        desk.put("all", &text);
        desk.put("converted", desk.run(&["convert", "all", "--to", "indented"]).ok());
        // One file has other units than its folder, and so other intervals.
        let but_intervals =
            |csv: &str| csv.lines().map(|line| line.rsplitn(3, ',').last().unwrap()).collect::<String>();
        for path in ["all", "all.gz", "-", "converted"] {
            let csv = desk.pipe(&text, &[&FLAGS[..], &[path]].concat()).ok();
            assert!(but_intervals(&csv) == but_intervals(&from_folder), "{name} as {path}");
        }
    }
}

#[test]
#[ignore = "needs the corpora"]
fn compare_is_right_from_trees_and_from_profiles() {
    for [first, second, third] in
        [["keyaki", "craft", "icepahc"].map(corpus), ["@keyaki", "@craft", "@icepahc"].map(str::to_owned)]
    {
        assert_agrees(
            &Desk::with(&[]).run(&["compare", &first, &second, &third, "--format", "csv"]).ok(),
            "compare-keyaki-craft-icepahc.csv",
            3,
            1e-4,
        );
    }
}

#[test]
#[ignore = "needs the corpora"]
fn means_and_slopes_have_the_intervals_of_their_documents() {
    let desk = Desk::with(&[]);
    let margin = |csv: &str, row| (number(csv, row, "ci_high") - number(csv, row, "ci_low")) / 2.0;
    for (name, known) in [("craft", 0.0055), ("keyaki", 0.011), ("icepahc", 0.0070)] {
        let found = margin(&desk.run(&["analyze", &corpus(name), "--format", "csv"]).ok(), "tree,rogers_j");
        assert!((found / known - 1.0).abs() < 0.05, "{name}: {found}");
    }
    let flags = ["--names", "{year}.{text}.{genre}.psd", "--trend", "year", "--format", "csv"];
    let csv = desk.run(&[&["analyze", &corpus("icepahc")], &flags[..]].concat()).ok();
    for (row, slope, known) in [("tree,rogers_j", -4.652e-5, 2.2e-5), ("tree,max_center_embedding", 1.322e-4, 2.6e-4)] {
        assert!((number(&csv, row, "slope") / slope - 1.0).abs() < 0.001, "{row}");
        assert!((margin(&csv, row) / known - 1.0).abs() < 0.05, "{row}");
    }
}

#[test]
#[ignore = "needs the corpora"]
fn real_differences_are_found_and_profiles_give_nearly_the_same_ceilings() {
    let compare = |treebanks: [String; 5]| {
        let treebanks = treebanks.each_ref().map(String::as_str);
        rows(&Desk::with(&[]).run(&[&["compare", "--format", "csv"], &treebanks[..]].concat()).ok())
    };
    let (from_trees, from_profiles) =
        (compare(TREEBANKS.map(corpus)), compare(TREEBANKS.map(|name| format!("@{name}"))));
    assert_eq!(from_trees.len(), from_profiles.len());
    for (full, partial) in from_trees.iter().zip(&from_profiles) {
        let [exact, approximate] = [full, partial].map(|row| row["ceiling"].parse::<f64>().unwrap());
        assert!((exact - approximate).abs() <= 0.03, "{full:?} {approximate}");
    }
    let is_branching =
        |row: &&Row| ["corrected_colless", "equal_weights_colless", "rogers_j"].contains(&row["measure"].as_str());
    let pair = from_trees.iter().filter(|row| row["category"] == "tree" && row["treebanks"] == "keyaki+craft");
    assert_eq!(pair.filter(is_branching).filter(|row| row["p"].parse::<f64>().unwrap() < 0.005).count(), 3);
}

#[test]
#[ignore = "needs the corpora"]
fn a_length_biased_sample_reaches_the_ceiling_once_lengths_are_matched() {
    let keyaki = Treebank::open([corpus("keyaki")], ReadOptions::default()).unwrap();
    let trees = (0..)
        .zip(read::collect(&keyaki).unwrap().0)
        .filter(|(number, tree)| treeshape::seed::hash(1, *number) % 80 < tree.leaf_count().min(40) as u64);
    let biased = treebank(lines(&trees.map(|(_, tree)| tree).collect::<Vec<_>>()));
    for match_length in [false, true] {
        // The sample was drawn tree by tree from the same documents.
        let options =
            CompareOptions { match_length, unit: treeshape::stats::Unit::Tree, ..trees_and_nouns(Measure::main()) };
        let cells = cells([&keyaki, &biased], &options);
        let gaps: Vec<f64> = cells.iter().map(|cell| cell.hi.unwrap() - cell.ceiling.unwrap()).collect();
        println!("matched {match_length}: HI less ceiling {gaps:.3?}");
        assert_eq!(gaps.iter().all(|gap| gap.abs() < 0.02), match_length);
    }
}

#[test]
#[ignore = "needs the corpora"]
fn yule_gives_the_exact_row_and_split_beats_it_on_unseen_trees() {
    let his = |name: &str, flags: &[&str]| {
        let csv = Desk::with(&[]).run(&[&["baseline", &corpus(name), "--format", "csv"], flags].concat()).ok();
        rows(&csv)[..6].iter().map(|row| row["hi"].parse().unwrap()).collect::<Vec<f64>>()
    };
    assert!(
        his("keyaki", &[])
            .iter()
            .zip([0.750, 0.727, 0.655, 0.915, 0.678, 0.823])
            .all(|(found, known)| (found - known).abs() <= 0.012)
    );
    TREEBANKS[..3].iter().for_each(|name| {
        assert!(his(name, &["--model", "split", "--holdout", "0.5"]).iter().all(|&hi| hi >= 0.94), "{name}")
    });
}

#[test]
#[ignore = "needs the corpora"]
fn eval_is_right_on_real_parser_output() {
    let [gold, first, second] =
        ["gold", "berkeley-e1", "berkeley-ice"].map(|name| corpus(&format!("farpahc-parsed/{name}")));
    for (flags, name) in [(&[][..], "eval-farpahc.csv"), (&["--keep-punct"], "eval-farpahc-keep-punct.csv")] {
        assert_agrees(
            &Desk::with(&[]).run(&[&["eval", &gold, &first, &second, "--format", "csv"], flags].concat()).ok(),
            name,
            2,
            1e-4,
        );
    }
}

#[test]
#[ignore = "needs the corpora"]
fn craft_pairs_with_what_an_unsupervised_parser_would_see() {
    let desk = Desk::with(&[]);
    let binary = desk.run(&["convert", &corpus("craft"), "--no-punct", "--binarize", "left"]).ok().to_lowercase();
    let numbered = regex::Regex::new(r"[0-9]+([,.][0-9]+)*").unwrap().replace_all(&binary, "N");
    let without_brackets = regex::Regex::new(r" \((-lrb-|-rrb-|\$|#) [^()]+\)").unwrap().replace_all(&numbered, "");
    let label = regex::Regex::new(r"\([^ ()]+ ").unwrap();
    for text in [&binary, &*without_brackets] {
        desk.put("learned", &*label.replace_all(text, "(X "));
        let csv = desk.run(&["eval", &corpus("craft"), "learned", "--format", "csv"]).ok();
        assert_eq!(
            [number(&csv, "learned,failed", "value"), number(&csv, "learned,crossing_brackets", "value")],
            [0.0, 0.0]
        );
        assert_eq!(
            number(&csv, "learned,corpus_span_f1", "value"),
            number(&csv, "best-binary,corpus_span_f1", "value")
        );
    }
}

#[test]
#[ignore = "needs the corpora"]
fn evalb_is_right_to_the_byte() {
    for (files, parameters) in
        [("bug", "COLLINS"), ("bug", "new"), ("farpahc", "COLLINS"), ("farpahc", "nk"), ("sample", "sample")]
    {
        let [gold, test] = ["gld", "tst"].map(|side| corpus(&format!("evalb/{files}.{side}")));
        let complaints = std::fs::read_to_string(format!("{}/{files}.{parameters}.stderr", shared("expected/evalb")))
            .unwrap_or_default();
        for parameter_file in [&corpus(&format!("evalb/{parameters}.prm")), parameters] {
            let run = Desk::with(&[]).run(&["evalb", "-p", parameter_file, &gold, &test]);
            assert_eq!(run.err.split("warning:").next(), Some(complaints.as_str()));
            assert_eq!(run.ok(), expected(&format!("evalb/{files}.{parameters}.stdout")));
        }
    }
}

#[test]
#[ignore = "needs the corpora"]
fn search_counts_are_right() {
    let table = expected("search.tsv");
    assert!(table.lines().count() > 1);
    for fields in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        assert_eq!(Desk::with(&[]).run(&["search", fields[1], &corpus(fields[0]), "--count"]).ok().trim(), fields[2]);
    }
}
