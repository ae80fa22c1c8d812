//! How measures change with a numeric key of the documents, such as their year.

use std::collections::BTreeMap;

use super::Profile;
use super::group::Group;
use crate::measure::Measure;
use crate::read::ReadError;
use crate::stats::{Estimate, Jackknife};

/// A slope has no interval with fewer documents.
const FEWEST_DOCUMENTS: usize = 3;

/// Files of a sentence or two are joined into this many units at most, as everywhere.
const FRAGMENT_UNITS: usize = 16;

/// Keys whose variance is a smaller share than this of their mean square are all the same, but for rounding.
const NO_SPREAD: f64 = 1e-10;

/// One document, or a part of it if its key changes on the way.
#[derive(Clone, Debug, PartialEq)]
pub struct TrendDocument {
    pub name: String,
    /// The value of the key.
    pub key: f64,
    is_fragment: bool,
    number: u64,
}

/// The least-squares line of one measure over the trees or phrases of one category.
#[derive(Clone, Debug, PartialEq)]
pub struct TrendLine {
    pub category: String,
    pub measure: &'static Measure,
    /// The change for each unit of the key.
    pub slope: Estimate,
    /// How often a slope this steep would come by chance.
    pub p: Option<f64>,
    /// The line passes through this key, at the mean.
    pub mean_key: f64,
    pub mean: Estimate,
}

/// What one document has of one measure in one category.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Point {
    document: usize,
    n: u64,
    mean: f64,
}

/// The trends of a treebank, or of one of its groups.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trend {
    /// The name of the key.
    pub key: String,
    /// The name of the group, if the treebank was grouped.
    pub group: Option<String>,
    /// A line for each category and measure whose documents differ in the key.
    pub lines: Vec<TrendLine>,
    pub documents: Vec<TrendDocument>,
    /// By category and measure.
    points: BTreeMap<String, BTreeMap<&'static str, Vec<Point>>>,
}

impl Trend {
    /// One without documents so far.
    pub fn new(key: &str, group: Option<String>) -> Self {
        Self { key: key.to_owned(), group, ..Self::default() }
    }

    /// Adds the next trees that have the same keys. It is an error if the trend's key is not a number among those.
    pub fn add(&mut self, run: &Group, profile: &Profile) -> Result<(), ReadError> {
        let source = &run.document;
        let key = source.number_key(&self.key)?;
        let found =
            TrendDocument { name: source.name.clone(), key, is_fragment: source.is_fragment, number: source.number };
        if self.documents.last() != Some(&found) {
            self.documents.push(found);
        }
        let document = self.documents.len() - 1;
        for category in &profile.categories {
            let by_measure = self.points.entry(category.name.clone()).or_default();
            for (measure, distribution) in &category.distributions {
                let Some(summary) = distribution.summary() else { continue };
                let points = by_measure.entry(measure.name).or_default();
                match points.last_mut().filter(|last| last.document == document) {
                    Some(last) => {
                        last.n += summary.n;
                        last.mean += (summary.mean - last.mean) * summary.n as f64 / last.n as f64;
                    }
                    None => points.push(Point { document, n: summary.n, mean: summary.mean }),
                }
            }
        }
        Ok(())
    }

    /// Fits the lines, in the order of the categories and measures of the whole treebank.
    pub fn fit(&mut self, whole: &Profile) {
        let units = self.units();
        for category in &whole.categories {
            for &(measure, _) in &category.distributions {
                self.lines.extend(self.line(&category.name, measure, &units));
            }
        }
    }

    /// Each document that has values of a measure in a category, with their number and mean.
    pub fn points(&self, category: &str, measure: &Measure) -> impl Iterator<Item = (&TrendDocument, u64, f64)> {
        self.points_of(category, measure).iter().map(|point| (&self.documents[point.document], point.n, point.mean))
    }

    fn points_of(&self, category: &str, measure: &Measure) -> &[Point] {
        self.points.get(category).and_then(|by_measure| by_measure.get(measure.name)).map_or(&[], Vec::as_slice)
    }

    /// The number of the units that are resampled.
    pub fn unit_count(&self) -> usize {
        self.units().iter().max().map_or(0, |last| last + 1)
    }

    /// The unit of each of the documents.
    fn units(&self) -> Vec<usize> {
        let fragments = self.documents.iter().filter(|document| document.is_fragment).count();
        let (mut numbers, mut fragments_passed) = (BTreeMap::new(), 0);
        let unit_of = |document: &TrendDocument| {
            let mut number = document.number;
            if document.is_fragment {
                number = (fragments_passed * FRAGMENT_UNITS / fragments) as u64;
                fragments_passed += 1;
            }
            let next = numbers.len();
            *numbers.entry((document.is_fragment, number)).or_insert(next)
        };
        self.documents.iter().map(unit_of).collect()
    }

    fn line(&self, category: &str, measure: &'static Measure, units: &[usize]) -> Option<TrendLine> {
        let size: f64 = self.points(category, measure).map(|(_, n, _)| n as f64).sum();
        let mean_key =
            self.points(category, measure).map(|(document, n, _)| document.key * n as f64).sum::<f64>() / size;
        let mut by_unit: BTreeMap<usize, [f64; 5]> = BTreeMap::new();
        for point in self.points_of(category, measure) {
            let (n, x, y) = (point.n as f64, self.documents[point.document].key - mean_key, point.mean);
            let sums = by_unit.entry(units[point.document]).or_default();
            for (sum, term) in sums.iter_mut().zip([1.0, x, y, x * x, x * y]) {
                *sum += n * term;
            }
        }
        let by_unit: Vec<[f64; 5]> = by_unit.into_values().collect();
        let all_squares: f64 = by_unit.iter().map(|[.., squares, _]| squares).sum();
        let slope_of = |totals: &[f64]| {
            let &[n, x, y, squares, products] = totals else { return None };
            let spread = squares - x * x / n;
            (spread > NO_SPREAD * all_squares).then(|| (products - x * y / n) / spread)
        };
        let mut slope = Jackknife::of(&by_unit, slope_of)?;
        if by_unit.len() < FEWEST_DOCUMENTS {
            slope = Jackknife::bare(slope.value);
        }
        let mean = Jackknife::ratio(by_unit.iter().map(|&[n, _, y, ..]| (y, n)))?.estimate();
        Some(TrendLine {
            category: category.to_owned(),
            measure,
            slope: slope.estimate(),
            p: slope.p(),
            mean_key,
            mean,
        })
    }
}
