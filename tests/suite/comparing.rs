//! HI and its statistics.

use treeshape::analysis::compare::{Cell, CompareOptions, Subject, compare};
use treeshape::analysis::{Categories, Selection};
use treeshape::measure::Measure;
use treeshape::random::{Kind, fit};
use treeshape::read::{self, ReadOptions, Subset, TreeSource, Treebank};
use treeshape::seed;

use crate::support::*;

/// Independent trees with labels, like the English sample's.
fn population(count: u64, seed: u64) -> impl TreeSource {
    let sample = Treebank::open([ENGLISH], ReadOptions::default()).unwrap();
    fit(&sample, &[Kind::Pcfg], 1).unwrap().models[0].sample(count, seed).unwrap()
}

pub fn cells(sources: [&dyn TreeSource; 2], options: &CompareOptions) -> Vec<Cell> {
    compare(sources.map(|source| (String::new(), Subject::Trees(source))).into(), options).unwrap().cells
}

pub fn trees_and_nouns(measures: Vec<&'static Measure>) -> CompareOptions {
    let categories: Categories = "NP".parse().unwrap();
    CompareOptions { selection: Selection { measures, categories, patterns: Vec::new() }, ..CompareOptions::default() }
}

/// Splits a source at random, again and again. For whole trees and for NP: the share of p below 0.05, and the mean of
/// HI less its ceiling.
fn calibration(source: &dyn TreeSource, share: f64, splits: u64, options: &CompareOptions) -> [(f64, f64); 2] {
    let split = |seed| {
        let side = |first| Subset {
            source,
            keeps: move |number| (((seed::hash(seed + 1000, number) >> 11) as f64) < share * 2_f64.powi(53)) == first,
        };
        cells([&side(true), &side(false)], &CompareOptions { seed, ..options.clone() })
    };
    let all: Vec<Cell> = (0..splits).flat_map(split).collect();
    ["tree", "NP"].map(|category| {
        let of: Vec<&Cell> = all.iter().filter(|cell| cell.category == category).collect();
        let mean = |value: &dyn Fn(&Cell) -> f64| of.iter().map(|cell| value(cell)).sum::<f64>() / of.len() as f64;
        (mean(&|cell| f64::from(cell.p.unwrap() < 0.05)), mean(&|cell| cell.hi.unwrap() - cell.ceiling.unwrap()))
    })
}

#[test]
fn one_population_meets_its_ceiling_and_is_rarely_significant() {
    let measures = ["rogers_j", "node_level"].map(|name| Measure::named(name).unwrap()).to_vec();
    for share in [0.5, 0.1] {
        for (significant, gap) in calibration(&population(600, 1), share, 40, &trees_and_nouns(measures.clone())) {
            assert!(significant <= 0.15 && gap.abs() < 0.015, "{share}: {significant} {gap}");
        }
    }
}

#[test]
fn the_interval_is_narrow_and_holds_most_fresh_samples() {
    let japanese =
        fit(&Treebank::open([JAPANESE], ReadOptions::default()).unwrap(), &[Kind::Pcfg], 1).unwrap().models.remove(0);
    let options = CompareOptions { selection: Selection::whole_trees(Measure::main()), ..CompareOptions::default() };
    let runs: Vec<Vec<Cell>> =
        (0..12).map(|seed| cells([&population(400, seed), &japanese.sample(400, seed).unwrap()], &options)).collect();
    let holds = |cell: &Cell, hi: f64| cell.interval.is_some_and(|(low, high)| low <= hi && hi <= high);
    // An interval could hold every fresh sample by being useless.
    assert!(runs.iter().flatten().all(|cell| cell.interval.is_some_and(|(low, high)| high - low < 0.3)));
    let pairs = runs.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
    assert!(pairs.filter(|(first, fresh)| holds(first, fresh.hi.unwrap())).count() >= 58, "of 66");
    assert!(runs.iter().all(|cells| cells[0].p == Some(0.001) && cells[0].mean_difference.unwrap() > 0.1));
}

#[test]
fn matching_lengths_undoes_a_bias_in_length() {
    let (long, _) = read::collect(&population(9000, 2)).unwrap();
    let biased = treebank(lines(
        &long
            .into_iter()
            .enumerate()
            .filter(|(place, tree)| tree.leaf_count() > 8 || place % 8 == 0)
            .map(|(_, tree)| tree)
            .collect::<Vec<_>>(),
    ));
    let options = CompareOptions { selection: Selection::whole_trees(Measure::main()), ..CompareOptions::default() };
    let gaps = |match_length| {
        let cells = cells([&population(4000, 1), &biased], &CompareOptions { match_length, ..options.clone() });
        cells.iter().map(|cell| cell.ceiling.unwrap() - cell.hi.unwrap()).fold(f64::MIN, f64::max)
    };
    assert!(gaps(false) > 0.2 && gaps(true) < 0.02, "{} {}", gaps(false), gaps(true));
}

#[test]
fn with_matched_lengths_the_page_counts_trees_and_not_weights() {
    let desk = Desk::with(&[]);
    let flags = ["--match-length", "--measures=rogers_j", "--categories=tree", "--out=o"];
    desk.run(&[&["compare", &format!("a={ENGLISH}"), &format!("b={ENGLISH}")][..], &flags].concat()).ok();
    assert!(desk.text("o/report.html").contains(r#"["a",["100",100.0]"#));
}

#[test]
fn a_joint_hi_does_not_depend_on_the_single_measures() {
    let desk = Desk::with(&[]);
    let hi = |joint: &str, measures: &str| {
        let flags = ["--categories=tree", "--format=csv", "--joint", joint, "--measures", measures];
        let csv = desk.run(&[&["compare", ENGLISH, JAPANESE][..], &flags].concat()).ok();
        number(&csv, &format!("tree,{}", joint.replace(',', "+")), "hi")
    };
    assert_eq!(hi("strahler,mean_yngve_depth", "rogers_j"), 0.1197029703);
    let with_clauses = "node_level,clause_center_embedding";
    assert_eq!(hi(with_clauses, "rogers_j"), hi(with_clauses, with_clauses));
}

#[test]
fn an_hi_that_lacks_a_treebank_is_starred_in_tables_and_figures() {
    let desk = Desk::with(&[("np.mrg", "(S (NP (N a) (N b)) (V c))\n"), ("none.mrg", "(S (N a) (N b) (V c))\n")]);
    let treebanks = ["compare", "np.mrg", "again=np.mrg", "none.mrg"];
    desk.run(&[&treebanks[..], &["--min-count", "1", "--measures", "rogers_j", "--out", "out"]].concat()).ok();
    for file in ["out/hi.tex", "out/hi.svg", "out/rogers_j.svg"] {
        let text = desk.text(file).replace("{*}", "*");
        assert!(text.contains("NP*") && !text.contains("S*") && text.contains("Without"), "{file}");
    }
}

#[test]
fn small_cases_have_exact_values() {
    let (right, left, flat) = ("(S (N a) (X (N b) (N c)))\n", "(S (X (N a) (N b)) (N c))\n", "(S (N a) (N b) (N c))\n");
    let desk = Desk::with(&[
        ("a.mrg", &[right, right, right, flat].concat()),
        ("b.mrg", &[left, right].concat()),
        ("c.mrg", &[right, flat, flat, flat, flat].concat()),
    ]);
    let csv = desk
        .run(&[
            "compare",
            "a.mrg",
            "two=b.mrg",
            "c.mrg",
            "--min-count",
            "1",
            "--joint",
            "rogers_j,node_level",
            "--format",
            "csv",
        ])
        .ok();
    assert!(csv.starts_with("category,measure,treebanks,hi,ci_low,ci_high,ceiling,p,"));
    let at = |group: &str, column| number(&csv, &format!("tree,rogers_j,{group}"), column);
    assert_eq!([at("a+two+c", "hi"), at("a+two", "hi"), at("a+c", "hi")], [0.2, 0.5, 0.45]);
    assert_eq!([at("a+two", "wasserstein"), at("a+two", "mean_difference")], [0.75, 0.75]);
    assert_eq!(number(&csv, "tree,rogers_j+node_level,a+two", "hi"), 0.5);
    assert!(
        desk.run(&["compare", "a.mrg", "b.mrg", "a2=a.mrg", "--min-count", "1"])
            .ok()
            .contains("in branching direction a2 1.00, b 0.50; in the other measures a2 1.00, b 0.")
    );
    let coarse = desk.run(&["compare", "a.mrg", "c.mrg", "--min-count", "1", "--bins", "2", "--format", "csv"]).ok();
    assert_eq!(number(&coarse, "tree,rogers_j,a+c", "hi"), 1.0);
    let too_few = desk.run(&["compare", "a.mrg", "b.mrg", "--format", "csv"]);
    assert!(too_few.err.contains("There is no HI") && too_few.ok().lines().count() == 1);
}

#[test]
fn profiles_give_the_same_hi_and_say_what_they_lack() {
    let desk = Desk::with(&[]);
    desk.run(&["analyze", ENGLISH, "--save", "english.profile"]).ok();
    let [trees, profile] =
        [ENGLISH, "english.profile"].map(|first| desk.run(&["compare", first, JAPANESE, "--format", "csv"]));
    assert!(profile.err.contains("Profiles hold no trees"));
    for (full, partial) in rows(&trees.ok()).iter().zip(rows(&profile.ok())) {
        assert!(
            ["hi", "wasserstein", "mean_difference", "difference_low", "mean_difference_no_punct"]
                .iter()
                .all(|&column| full[column] == partial[column])
        );
        assert_eq!([&partial["p"], &partial["ci_low"], &partial["ceiling_from"]], ["", "", "counts"]);
        assert!((full["ceiling"].parse::<f64>().unwrap() - partial["ceiling"].parse::<f64>().unwrap()).abs() < 0.005);
    }
    desk.run(&["compare", "english.profile", JAPANESE, "--no-punct"]).fails(1, "--no-punct");
    let unmatched = desk.run(&["compare", "english.profile", JAPANESE, "--match-length", "--format", "csv"]).ok();
    assert!(rows(&unmatched).iter().all(|row| row["hi"].is_empty()));
}

#[test]
fn a_ceiling_that_a_profile_cannot_give_is_blank() {
    let desk = Desk::with(&[]);
    desk.run(&["analyze", ENGLISH, "--save", "compact.profile", "--compact"]).ok();
    desk.run(&["analyze", "compact.profile", JAPANESE, "--save", "merged.profile"]).ok();
    let run = desk.run(&["compare", "merged.profile", JAPANESE, "--format", "csv"]);
    assert!(run.err.contains("gives no ceilings (merged)"), "{}", run.err);
    assert!(rows(&run.ok()).iter().all(|row| row["ceiling"].is_empty() && !row["hi"].is_empty()));
}

#[test]
fn only_a_treebank_that_was_put_first_has_the_others_ranked() {
    let ranks = |treebanks: &[&str]| {
        let flags = ["compare", "--measures", "rogers_j", "--categories", "tree"];
        Desk::with(&[]).run(&[&flags, treebanks].concat()).ok().contains("Nearest to")
    };
    assert!(ranks(&["@craft", "@pud"]) && !ranks(&["@pud"]));
}
