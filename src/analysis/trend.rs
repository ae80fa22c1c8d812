//! How means and rates change with a numeric key of the documents, such as their year.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::group::{Group, GroupBy, Run};
use crate::read::ReadError;
use crate::stats::{ByUnit, Estimate, Jackknife, Place, Units};

/// A slope has no interval with fewer documents.
const FEWEST_DOCUMENTS: usize = 3;

/// Keys whose variance is a smaller share than this of their mean square are all the same, but for rounding.
const NO_SPREAD: f64 = 1e-10;

/// The names that say what is followed: a category and a measure, or a counted item.
pub type Series = Vec<String>;

/// One document, or a part of it if its key changes on the way.
#[derive(Clone, Debug, PartialEq)]
struct TrendDocument {
    /// The value of the key.
    key: f64,
    place: Place,
}

/// The least-squares line of one series, over the trees, phrases or words that have its values.
#[derive(Clone, Debug, PartialEq)]
pub struct TrendLine {
    pub series: Series,
    /// The change for each unit of the key.
    pub slope: Estimate,
    /// How often a slope this steep would come by chance.
    pub p: Option<f64>,
    /// The line passes through this key, at the mean.
    pub mean_key: f64,
    pub mean: Estimate,
    /// The values that the series can take.
    pub range: RangeInclusive<f64>,
}

impl TrendLine {
    /// Whether the slope's interval excludes 0.
    pub fn is_clear(&self) -> bool {
        self.slope.interval.is_some_and(|(low, high)| low > 0.0 || high < 0.0)
    }
}

/// What one document has of one series: so many values with this sum, or a ratio's two sides.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Point {
    document: usize,
    sum: f64,
    n: f64,
}

/// The trend of each group of a treebank, or one for the whole.
#[derive(Clone, Debug)]
pub struct Trends {
    /// The name of the key.
    pub key: String,
    by: Option<GroupBy>,
    /// In the order of the groups.
    pub each: Vec<Trend>,
}

impl Trends {
    /// Without documents so far.
    pub fn new(key: &str, by: Option<&GroupBy>) -> Self {
        Self { key: key.to_owned(), by: by.cloned(), each: Vec::new() }
    }

    /// How a pass must cut the source for [`Trends::add`].
    pub fn runs(&self) -> GroupBy {
        self.by.clone().unwrap_or_else(GroupBy::document).within(Run::SameKeys)
    }

    /// Adds the next run, with the sum and the number of its values in each series.
    ///
    /// It is an error if the run's key is not a number.
    pub fn add(&mut self, run: &Group, sums: impl Iterator<Item = (Series, [f64; 2])>) -> Result<(), ReadError> {
        let document =
            TrendDocument { key: run.document.number_key(&self.key)?, place: run.place.expect("a run has a place") };
        let group = self.by.as_ref().map(|_| run.name.clone());
        let name = group.as_deref().unwrap_or("");
        let found =
            self.each.binary_search_by(|trend| Group::order_of_names(trend.group.as_deref().unwrap_or(""), name));
        if let Err(place) = found {
            self.each.insert(place, Trend { group, ..Trend::default() });
        }
        let (Ok(place) | Err(place)) = found;
        self.each[place].add(document, sums);
        Ok(())
    }

    /// Fits the lines of these series, in this order. Each comes with the values that it can take.
    pub fn fit(&mut self, all: &[(Series, RangeInclusive<f64>)]) {
        for trend in &mut self.each {
            let mut places = ByUnit::<()>::default();
            for document in &trend.documents {
                places.at(document.place);
            }
            trend.units = places.units();
            trend.lines = all.iter().filter_map(|(series, range)| trend.fitted(series, range)).collect();
        }
    }

    /// The units of each trend that has enough for an interval, under its group's name.
    pub fn units(&self) -> impl Iterator<Item = (&str, &Units)> {
        let named = self.each.iter().map(|trend| (trend.group.as_deref().unwrap_or_default(), &trend.units));
        named.filter(|(_, units)| units.count() >= FEWEST_DOCUMENTS)
    }
}

/// The trends of a treebank, or of one of its groups.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trend {
    /// The name of the group, if the treebank was grouped.
    pub group: Option<String>,
    /// A line for each series whose documents differ in the key.
    pub lines: Vec<TrendLine>,
    units: Units,
    documents: Vec<TrendDocument>,
    points: BTreeMap<Series, Vec<Point>>,
}

impl Trend {
    fn add(&mut self, found: TrendDocument, sums: impl Iterator<Item = (Series, [f64; 2])>) {
        if self.documents.last() != Some(&found) {
            self.documents.push(found);
        }
        let document = self.documents.len() - 1;
        for (series, [sum, n]) in sums {
            let points = self.points.entry(series).or_default();
            match points.last_mut().filter(|last| last.document == document) {
                Some(last) => (last.sum, last.n) = (last.sum + sum, last.n + n),
                None => points.push(Point { document, sum, n }),
            }
        }
    }

    pub fn line(&self, series: &Series) -> Option<&TrendLine> {
        self.lines.iter().find(|line| line.series == *series)
    }

    /// The key and the mean of each document that has values in a series.
    pub fn means(&self, series: &Series) -> Vec<(f64, f64)> {
        let points = self.points.get(series).into_iter().flatten().filter(|point| point.n > 0.0);
        points.map(|point| (self.key_of(point), point.sum / point.n)).collect()
    }

    fn key_of(&self, point: &Point) -> f64 {
        self.documents[point.document].key
    }

    pub fn document_count(&self) -> usize {
        self.documents.len()
    }

    /// Whether all its documents have the same value of the key.
    pub fn has_one_key(&self) -> bool {
        self.documents.iter().all(|document| document.key == self.documents[0].key)
    }

    fn fitted(&self, series: &Series, range: &RangeInclusive<f64>) -> Option<TrendLine> {
        // A ratio over a difference may have a negative lower side, and that is no weight.
        let points = self.points.get(series).filter(|points| points.iter().all(|point| point.n >= 0.0))?;
        let size: f64 = points.iter().map(|point| point.n).sum();
        let mean_key = points.iter().map(|point| self.key_of(point) * point.n).sum::<f64>() / size;
        let mean = points.iter().map(|point| point.sum).sum::<f64>() / size;
        let mut by_unit: BTreeMap<usize, [f64; 5]> = BTreeMap::new();
        for point in points {
            // Both are taken from their means, so that rounding gives no slope to what never changes.
            let (n, x, y) = (point.n, self.key_of(point) - mean_key, point.sum - mean * point.n);
            let sums = by_unit.entry(self.units.of(self.documents[point.document].place)?).or_default();
            for (sum, term) in sums.iter_mut().zip([n, n * x, y, n * x * x, x * y]) {
                *sum += term;
            }
        }
        let by_unit: Vec<[f64; 5]> = by_unit.into_values().collect();
        let all_squares: f64 = by_unit.iter().map(|[.., squares, _]| squares).sum();
        let slope_of = |totals: &[f64]| {
            let &[n, x, y, squares, products] = totals else { return None };
            let spread = squares - x * x / n;
            (spread > NO_SPREAD * all_squares).then(|| (products - x * y / n) / spread)
        };
        let neighbours = self.units.neighbours();
        let mut slope = Jackknife::of(&by_unit, slope_of)?.allowing_for(neighbours);
        // What never or always happens varies in no document, but that does not make it certain.
        let is_at_an_end = mean == *range.start() || mean == *range.end();
        if by_unit.len() < FEWEST_DOCUMENTS || is_at_an_end {
            slope = Jackknife::bare(slope.value);
        }
        let error_of_mean = Jackknife::ratio(by_unit.iter().map(|&[n, _, y, ..]| (y, n)))?.allowing_for(neighbours);
        Some(TrendLine {
            series: series.clone(),
            slope: slope.estimate(),
            p: slope.p(),
            mean_key,
            mean: error_of_mean.around(mean).estimate(),
            range: range.clone(),
        })
    }
}
