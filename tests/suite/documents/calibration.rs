//! Splits one real treebank at random into two, which then differ by chance alone, and counts the false alarms.
//!
//! `TREESHAPE_SPLITS` makes the runs longer, and `TREESHAPE_FIRST_SPLIT` gives others.
//! `docs/documents.md` has the results.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rayon::prelude::*;
use treeshape::Tree;
use treeshape::analysis::compare::{CompareOptions, Comparison, Subject, compare};
use treeshape::analysis::{Profile, Selection};
use treeshape::read::{self, Dialect, InputFile, ReadOptions, Treebank};
use treeshape::seed;
use treeshape::stats::Unit;

use crate::support::shared;

type Document = Arc<[Option<Tree>]>;

/// A treebank in memory, since it is measured many times.
struct Corpus {
    documents: Vec<Document>,
    dialect: Arc<Dialect>,
    whole: Profile,
}

/// How a treebank is split, and how each side is then stored.
#[derive(Clone, Copy, Debug)]
enum Split {
    /// One side gets this share of the files.
    Files(f64),
    /// The same, but each side is joined into one file.
    Joined(f64),
    /// Each side gets three files.
    ThreeFiles,
    /// One side gets this share of the trees. Each side is one file.
    Trees(f64, Unit),
}

/// Percentages over all cells of all splits.
#[derive(Debug)]
struct Rates {
    false_alarms: f64,
    /// The intervals that hold the next split's HI, the whole treebank's mean, and a difference of 0.
    his_held: f64,
    means_held: f64,
    differences_held: f64,
}

impl Corpus {
    fn read(name: &str) -> Self {
        let treebank = Treebank::open([shared(&format!("corpora/{name}"))], ReadOptions::default()).unwrap();
        let trees_of = |file: &InputFile| {
            let (trees, _) = read::collect(&Treebank::from_files(vec![file.clone()], ReadOptions::default())).unwrap();
            trees.into_iter().map(Some).collect()
        };
        let whole = Profile::of(&treebank, &Selection::default()).unwrap();
        let dialect = Dialect::load(&whole.reading.dialects[0]).unwrap();
        Self { documents: treebank.files().iter().map(trees_of).collect(), dialect, whole }
    }

    fn sides(&self, split: Split, seed: u64) -> [Vec<Document>; 2] {
        let mut random = seed::stream(seed, 0);
        let mut documents = self.documents.clone();
        let joined = |documents: &[Document]| vec![documents.iter().flat_map(|trees| trees.iter().cloned()).collect()];
        if let Split::Trees(share, _) = split {
            let is_first = |number: u64| (seed::hash(seed, number) as f64) < share * u64::MAX as f64;
            let trees = || (0..).zip(documents.iter().flat_map(|trees| trees.iter()));
            let side = |first| {
                trees().filter(|&(number, _)| is_first(number) == first).map(|(_, tree)| tree.clone()).collect()
            };
            return [vec![side(true)], vec![side(false)]];
        }
        documents.shuffle(&mut random);
        let cut = |share: f64| documents.split_at((documents.len() as f64 * share).round() as usize);
        match split {
            Split::Files(share) => <[_; 2]>::from(cut(share)).map(<[_]>::to_vec),
            Split::Joined(share) => <[_; 2]>::from(cut(share)).map(joined),
            _ => [documents[..3].to_vec(), documents[3..6].to_vec()],
        }
    }

    fn compare(&self, split: Split, seed: u64) -> Comparison {
        let treebank = |documents: Vec<Document>| {
            let file = |trees| InputFile::of_trees("side", trees, self.dialect.clone());
            Treebank::from_files(documents.into_iter().map(file).collect(), ReadOptions::default())
        };
        let sides = self.sides(split, seed).map(treebank);
        let unit = if let Split::Trees(_, unit) = split { unit } else { Unit::Document };
        let options = CompareOptions { seed, unit, against_first: true, ..CompareOptions::default() };
        compare(sides.iter().map(|side| (String::new(), Subject::Trees(side))).collect(), &options).unwrap()
    }

    /// For each mean of the first side, whether its interval holds the whole treebank's.
    fn means_held(&self, comparison: &Comparison) -> Vec<bool> {
        let held = |cell: &treeshape::analysis::compare::Cell| {
            let summary = |profile: &Profile| profile.category(&cell.category)?.summary(cell.quantity.measure()?);
            holds(summary(&comparison.samples[0].profile)?.interval, summary(&self.whole)?.mean)
        };
        comparison.cells.iter().filter_map(held).collect()
    }

    fn rates(&self, split: Split, splits: u64) -> Rates {
        let setting = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
        let (first, splits) = (setting("TREESHAPE_FIRST_SPLIT", 0), setting("TREESHAPE_SPLITS", splits));
        let one_split = |seed| {
            let comparison = self.compare(split, seed);
            (self.means_held(&comparison), comparison.cells)
        };
        let (means, runs): (Vec<_>, Vec<_>) = (first..first + splits).into_par_iter().map(one_split).unzip();
        let cells = || runs.iter().flatten();
        let mut his_held = Vec::new();
        for [run, next] in runs.array_windows() {
            for cell in run {
                let again =
                    next.iter().find(|other| other.category == cell.category && other.quantity == cell.quantity);
                his_held.extend(again.and_then(|again| holds(cell.interval, again.hi?)));
            }
        }
        Rates {
            false_alarms: percentage(cells().filter_map(|cell| Some(cell.p? < 0.05))),
            his_held: percentage(his_held),
            means_held: percentage(means.into_iter().flatten()),
            differences_held: percentage(cells().filter_map(|cell| holds(cell.difference_interval, 0.0))),
        }
    }
}

fn holds(interval: Option<(f64, f64)>, value: f64) -> Option<bool> {
    interval.map(|(low, high)| low <= value + 1e-9 && value - 1e-9 <= high)
}

fn percentage(cases: impl IntoIterator<Item = bool>) -> f64 {
    let cases: Vec<bool> = cases.into_iter().collect();
    assert!(cases.len() > 100);
    100.0 * cases.iter().filter(|&&case| case).count() as f64 / cases.len() as f64
}

/// Checks each split, which is given with its number of runs and the most false alarms that it may have.
fn check(name: &str, splits: &[(Split, u64, f64)]) {
    let corpus = Corpus::read(name);
    let mut failures = Vec::new();
    for &(split, runs, most_alarms) in splits {
        let rates = corpus.rates(split, runs);
        println!("{name} {split:?}: {rates:.3?}");
        let least_held = rates.his_held.min(rates.means_held).min(rates.differences_held);
        if rates.false_alarms > most_alarms || least_held < 88.0 {
            failures.push(split);
        }
    }
    assert!(failures.is_empty(), "{name}: {failures:?}");
}

const BY_FILE: [(Split, u64, f64); 5] = [
    (Split::Files(0.5), 20, 10.0),
    (Split::Joined(0.5), 30, 10.0),
    (Split::Files(0.15), 30, 12.0),
    (Split::Joined(0.15), 30, 10.0),
    (Split::ThreeFiles, 200, 12.0),
];

#[test]
#[ignore = "needs the corpora"]
fn craft_is_calibrated() {
    check("craft", &BY_FILE);
}

#[test]
#[ignore = "needs the corpora"]
fn icepahc_is_calibrated() {
    check("icepahc", &BY_FILE);
}

#[test]
#[ignore = "needs the corpora"]
fn keyaki_is_calibrated() {
    check("keyaki", &BY_FILE);
}

#[test]
#[ignore = "needs the corpora"]
fn splits_by_sentence_are_calibrated() {
    let splits =
        [0.5, 0.1, 0.02].map(|share| [Unit::Document, Unit::Tree].map(|unit| (Split::Trees(share, unit), 60, 8.0)));
    check("farpahc", splits.as_flattened());
}

#[test]
#[ignore = "needs the corpora"]
fn greynir_is_calibrated_without_its_documents() {
    check("greynir", &[(Split::Joined(0.5), 30, 10.0), (Split::Joined(0.15), 30, 10.0)]);
}
