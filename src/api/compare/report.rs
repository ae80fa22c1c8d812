//! The tables of `compare`.

use std::sync::Arc;

use super::figures::each_pair;
use crate::analysis::compare::{Cell as Judged, CompareOptions, Comparison, MOST_RESAMPLED, Quantity, Sample};
use crate::analysis::{WHOLE_TREES, mean};
use crate::measure::CENTER_EMBEDDING_NOTE;
use crate::parallel;
use crate::read::Reading;
use crate::report::table::{Mark, StreamedRows};
use crate::report::{Cell, Report, Signature, Table};
use crate::stats::{LOWEST_P, Units};

/// HIs at or beyond these are marked, as in Ishii and Miyao's tables.
const LOW: f64 = 0.25;
const HIGH: f64 = 0.75;
pub const MARKS: Option<[&str; 2]> = Some(["0.25 or less", "0.75 or more"]);

/// Up to this many treebanks are named in a title, and have the tables of their pairs in a folder.
const FEW: usize = 6;

pub const HOW_TO_READ: &str = "HI is the share that the distributions have in common, from 0 to 1.";

const DETAILS: [&str; 15] = [
    "category",
    "measure",
    "treebanks",
    "hi",
    "ci_low",
    "ci_high",
    "ceiling",
    "p",
    "wasserstein",
    "mean_difference",
    "ceiling_from",
    "q",
    "difference_low",
    "difference_high",
    "mean_difference_no_punct",
];

pub fn marked(hi: Option<f64>) -> Cell {
    let mark = |hi: f64| if hi <= LOW + 1e-12 { Some(Mark::Low) } else { (hi >= HIGH - 1e-12).then_some(Mark::High) };
    hi.map_or(Cell::Blank, |value| Cell::Number { value, decimals: 2, mark: mark(value) })
}

/// A cell's p or q. If the p is as low as the draws can tell, people see a bound.
fn chance(cell: &Judged, value: Option<f64>) -> Cell {
    match value {
        Some(value) if cell.p == Some(LOWEST_P) => Cell::AtMost { value, decimals: 3 },
        _ => Cell::number(value, 3),
    }
}

/// The signature of some samples that were compared with these options.
pub fn signature(options: &CompareOptions, reading: &Reading, samples: &[&Sample]) -> Signature {
    let first = &samples[0].profile;
    let mut signature = Signature::default().with_reading(reading, first.cleaning);
    signature = signature.with_categories(&first.category_choice).with_bins(options.bins);
    signature = signature.with("min-count", options.min_count);
    if options.match_length {
        signature = signature.with("lengths", "matched");
    }
    if let Some(by) = &options.by {
        signature = signature.with("by", by);
    }
    let units = Units::signature_of_several(samples.iter().map(|sample| &sample.units));
    signature.with("unit", units).with("seed", options.seed)
}

impl Comparison {
    /// The quantities of its cells, each once, in order.
    pub(crate) fn quantities(&self) -> Vec<Quantity> {
        let single = self.options.selection.measures.iter().map(|&measure| Quantity::One(measure));
        let all = single.chain(self.options.joint.map(Quantity::Joint));
        all.filter(|&quantity| self.categories.iter().any(|category| self.cell(category, quantity, None).is_some()))
            .collect()
    }

    /// The categories that have an HI.
    pub(crate) fn compared_categories(&self) -> Vec<&str> {
        let mut categories: Vec<&str> = self.cells.iter().map(|cell| cell.category.as_str()).collect();
        categories.dedup();
        categories
    }

    /// What follows the name of a category whose HI is not of all the treebanks.
    pub(crate) fn star(&self, category: &str) -> &'static str {
        if self.members(category).len() < self.samples.len() { "*" } else { "" }
    }

    /// What the star means, if one of these categories has it.
    pub(crate) fn star_note(&self, categories: &[&str]) -> Option<&'static str> {
        let any = categories.iter().any(|category| !self.star(category).is_empty());
        any.then_some("* Without the treebanks that are left out of this category.")
    }

    /// Whether some treebanks of a category lack a measure, as those without dependencies do.
    fn is_partial(&self, quantity: Quantity) -> bool {
        let lacks_members = |category: &String| {
            self.cell(category, quantity, None).is_some_and(|cell| cell.members.len() < self.members(category).len())
        };
        self.categories.iter().any(lacks_members)
    }

    pub(crate) fn signature_of(&self, reading: &Reading) -> Signature {
        signature(&self.options, reading, &Vec::from_iter(&self.samples))
    }

    /// What all the treebanks are called in a title.
    fn everyone(&self) -> String {
        match (self.samples.len(), &self.options.by) {
            (count @ ..=FEW, _) => self.names(&Vec::from_iter(0..count)),
            (count, Some(by)) => format!("{count} groups by {by}"),
            (count, None) => format!("{count} treebanks"),
        }
    }

    /// Measures by categories, for a pair or for all treebanks together.
    pub(crate) fn grid(&self, pair: Option<&[usize]>) -> Table {
        let (categories, quantities) = (self.compared_categories(), self.quantities());
        let names = pair.map_or_else(|| self.everyone(), |pair| self.names(pair));
        let name = if pair.is_some() { format!("pairs/hi-{names}") } else { "hi".to_owned() };
        let heading = |&category: &&str| format!("{category}{}", if pair.is_none() { self.star(category) } else { "" });
        let headings = std::iter::once("measure".to_owned()).chain(categories.iter().map(heading));
        let mut table =
            Table { marks: MARKS, ..Table::new(&name, format!("Histogram intersection of {names}"), headings) };
        let hi = |category: &str, quantity| match pair {
            Some(&[first, second]) => self.pair_hi(category, quantity, first, second),
            _ => self.cell(category, quantity, None)?.hi,
        };
        let partial: Vec<Quantity> =
            quantities.iter().copied().filter(|&quantity| pair.is_none() && self.is_partial(quantity)).collect();
        for &quantity in &quantities {
            let his: Vec<Option<f64>> = categories.iter().map(|category| hi(category, quantity)).collect();
            let name = quantity.name() + if partial.contains(&quantity) { "†" } else { "" };
            table.row(std::iter::once(name.into()).chain(his.into_iter().map(marked)));
        }
        let lowest_ceiling = |category: &&str| {
            let ceilings = quantities.iter().filter_map(|&quantity| self.cell(category, quantity, pair)?.ceiling);
            Cell::number(ceilings.reduce(f64::min), 2)
        };
        table.row(std::iter::once("(lowest ceiling)".into()).chain(categories.iter().map(lowest_ceiling)));
        if let Some(note) = self.star_note(&categories).filter(|_| pair.is_none()) {
            table.note(note);
        }
        if !partial.is_empty() {
            table.note("† Without the treebanks that have too few values of this measure, or none.");
        }
        table.note(HOW_TO_READ);
        table.note("The ceiling is the HI that samples of these sizes from one population would reach.");
        table
    }

    fn detail_row(&self, cell: &Judged) -> [Cell; DETAILS.len()] {
        let number = |value: Option<f64>| Cell::number(value, 3);
        let (low, high) = cell.interval.unzip();
        let (difference_low, difference_high) = cell.difference_interval.unzip();
        let from_trees = cell.members.iter().all(|&member| self.samples[member].has_trees());
        [
            cell.category.as_str().into(),
            cell.quantity.name().into(),
            self.names(&cell.members).into(),
            number(cell.hi),
            number(low),
            number(high),
            number(cell.ceiling),
            chance(cell, cell.p),
            number(cell.wasserstein),
            number(cell.mean_difference),
            cell.ceiling.map_or(Cell::Blank, |_| if from_trees { "trees" } else { "counts" }.into()),
            chance(cell, cell.q),
            number(difference_low),
            number(difference_high),
            number(cell.mean_difference_no_punct),
        ]
    }

    /// Each HI with all that stands beside it.
    pub(crate) fn details<'a>(&self, cells: impl Iterator<Item = &'a Judged>) -> Table {
        let mut table = Table::new("comparison", "Histogram intersections", DETAILS);
        for cell in cells {
            table.row(self.detail_row(cell));
        }
        table
    }

    /// Among many treebanks the HI of all together is near 0, whatever they are like. This says more.
    fn neighbours(&self) -> Table {
        let headings = ["treebank", "trees", "mean HI with all", "nearest", "mean HI"];
        let mut table = Table::new("neighbours", "Each one's nearest neighbour", headings);
        let row = |member: usize| {
            let his = self.mean_his(member, |_, _| true);
            let mean = mean(his.iter().map(|&(_, hi)| hi));
            let sample = &self.samples[member];
            let mut row = vec![sample.name.as_str().into(), sample.count(WHOLE_TREES).into(), Cell::number(mean, 2)];
            if let Some(&(other, hi)) = his.iter().max_by(|(_, one), (_, other)| one.total_cmp(other)) {
                row.extend([self.samples[other].name.as_str().into(), Cell::number(hi, 2)]);
            }
            row
        };
        for cells in parallel::map(0..self.samples.len(), row) {
            table.row(cells);
        }
        table.note("The means are over the pairs' HIs, in the measures and categories that both have.");
        table
    }
}

/// What a report shows beside the table of all treebanks together.
#[derive(Clone, Copy)]
pub struct Shown {
    pub pairs: bool,
    pub details: bool,
    pub pictures: bool,
}

/// Every cell. The rows of many treebanks' pairs are made only as they are written.
fn all_details(comparison: &Arc<Comparison>) -> Table {
    if comparison.samples.len() <= MOST_RESAMPLED {
        return comparison.details(comparison.cells.iter());
    }
    let shared = comparison.clone();
    let rows = StreamedRows::new(move |take| shared.try_for_each_cell(|cell| take(&shared.detail_row(cell))));
    Table { streamed: Some(rows), ..comparison.details(std::iter::empty()) }
}

/// The report of a comparison.
pub fn comparison_report(comparison: &Arc<Comparison>, shown: Shown) -> Report {
    let count = comparison.samples.len();
    let mut reading = Reading::default();
    for sample in &comparison.samples {
        reading.merge(&sample.profile.reading);
    }
    let (mut together, mut data) = (comparison.grid(None), all_details(comparison));
    data.notes = comparison.caveats();
    if comparison.quantities().iter().any(|quantity| quantity.name() == "max_center_embedding") {
        together.note(CENTER_EMBEDDING_NOTE);
    }
    together.notes.extend(comparison.nearest());
    together.notes.extend(data.notes.iter().cloned());
    let mut report = Report::new(&together.title, comparison.signature_of(&reading), data);
    report.display.push(together);
    if count > FEW && !comparison.cells.is_empty() {
        report.display.push(comparison.neighbours());
    }

    let tables = each_pair(count).filter(|_| count > 2).map(|pair| comparison.grid(Some(&pair)));
    if shown.pairs {
        report.display.extend(tables);
    } else if shown.pictures && count <= FEW {
        report.appendix.extend(tables);
    }
    if shown.details {
        let mut details = Table { name: "details".to_owned(), notes: Vec::new(), ..report.data.clone() };
        if count == 2 {
            details.title = format!("{} less {}, in detail", comparison.samples[0].name, comparison.samples[1].name);
            details.keep_columns(|column, is_blank| !is_blank && DETAILS[column] != "treebanks");
        }
        report.display.push(details);
    }
    report
}
