//! The tables of `compare`.

use super::figures::add_pictures;
use crate::analysis::compare::{Cell as Judged, Comparison, Quantity};
use crate::measure::Measure;
use crate::read::Reading;
use crate::report::table::{Mark, fixed};
use crate::report::{Cell, Report, Signature, Table};
use crate::stats::Scale;
use crate::text::grouped;

/// HIs at or beyond these are marked, as in Ishii and Miyao's tables.
const LOW: f64 = 0.25;
const HIGH: f64 = 0.75;
pub const MARKS: Option<[&str; 2]> = Some(["0.25 or less", "0.75 or more"]);

/// How many cases of a category left out are named before the rest are only counted.
const NAMED_OMISSIONS: usize = 12;

pub const HOW_TO_READ: &str = "HI is the share that the distributions have in common, from 0 to 1.";

pub fn marked(hi: Option<f64>) -> Cell {
    let mark = |hi: f64| if hi <= LOW + 1e-12 { Some(Mark::Low) } else { (hi >= HIGH - 1e-12).then_some(Mark::High) };
    hi.map_or(Cell::Blank, |value| Cell::Number { value, decimals: 2, mark: mark(value) })
}

impl Comparison {
    /// The quantities of its cells, each once, in order.
    pub(crate) fn quantities(&self) -> Vec<Quantity> {
        let single = self.options.selection.measures.iter().map(|&measure| Quantity::One(measure));
        let all = single.chain(self.options.joint.map(Quantity::Joint));
        all.filter(|quantity| self.cells.iter().any(|cell| cell.quantity == *quantity)).collect()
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

    /// The cell of this group or, with `None`, of all treebanks that have the category.
    pub(crate) fn cell(&self, category: &str, quantity: Quantity, group: Option<&[usize]>) -> Option<&Judged> {
        let is_it = |cell: &&Judged| {
            cell.category == category && cell.quantity == quantity && group.is_none_or(|group| cell.members == group)
        };
        self.cells.iter().find(is_it)
    }

    pub(crate) fn signature_of(&self, reading: &Reading) -> Signature {
        let (first, options) = (&self.samples[0].profile, &self.options);
        let signature =
            Signature::default().with_reading(reading, first.cleaning).with_categories(&first.category_choice);
        let signature = signature.with_bins(options.bins).with("min-count", options.min_count);
        if options.match_length { signature.with("lengths", "matched") } else { signature }.with("seed", options.seed)
    }

    /// What was left out or left blank, and why.
    fn caveats(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let mut omissions = Vec::new();
        for category in &self.categories {
            let members = self.members(category);
            let out = self.samples.iter().enumerate().filter(|(member, _)| !members.contains(member));
            omissions
                .extend(out.map(|(_, sample)| format!("{} from {category} ({})", sample.name, sample.count(category))));
        }
        if !omissions.is_empty() {
            let more = omissions.len().saturating_sub(NAMED_OMISSIONS);
            let named = omissions[..omissions.len() - more].join(", ")
                + &if more > 0 { format!(" and {more} more") } else { String::new() };
            notes.push(format!(
                "Left out, with fewer than {} phrases (--min-count): {named}.",
                grouped(self.options.min_count)
            ));
        }
        if self.cells.is_empty() {
            notes.push("There is no HI, since no category is left with two treebanks.".to_owned());
        }
        let profiles: Vec<&str> =
            self.samples.iter().filter(|sample| !sample.has_trees()).map(|sample| sample.name.as_str()).collect();
        if !profiles.is_empty() {
            let lacking = match (self.options.match_length, self.options.joint) {
                (true, _) => "lengths cannot be matched, so their HIs are blank",
                (false, Some(_)) => "p, intervals and joint HIs are blank, and ceilings are from counts alone",
                (false, None) => "p and intervals are blank, and ceilings are from counts alone",
            };
            notes.push(format!("Profiles hold no trees ({}): {lacking}.", profiles.join(", ")));
        }
        for (sample, matched) in self.samples.iter().filter_map(|sample| {
            Some((sample, sample.length_match.as_ref().filter(|_| self.samples.len() > profiles.len() + 1)?))
        }) {
            let (used, worth) = (fixed(100.0 * matched.share_used, 1), grouped(matched.effective_trees.round() as u64));
            notes.push(format!(
                "Lengths matched on {used}% of the trees of {}, worth {worth} unweighted trees.",
                sample.name
            ));
        }
        notes
    }

    /// The other treebanks by their mean HI with the first, over the wanted cells that all of them have.
    fn ranking(&self, is_wanted: impl Fn(&Measure) -> bool) -> Option<String> {
        let shared = self
            .cells
            .iter()
            .filter(|cell| matches!(cell.quantity, Quantity::One(measure) if is_wanted(measure)))
            .filter(|cell| cell.members.len() == 2 && self.members(&cell.category).len() == self.samples.len());
        let mean = |other: usize| {
            let his: Vec<f64> =
                shared.clone().filter(|cell| cell.members == [0, other]).filter_map(|cell| cell.hi).collect();
            (!his.is_empty()).then(|| (his.iter().sum::<f64>() / his.len() as f64, &self.samples[other].name))
        };
        let mut means: Vec<_> = (1..self.samples.len()).filter_map(mean).collect();
        means.sort_by(|one, other| other.0.total_cmp(&one.0));
        let ranking: Vec<String> = means.iter().map(|(mean, name)| format!("{name} {}", fixed(*mean, 2))).collect();
        (ranking.len() > 1).then(|| ranking.join(", "))
    }

    /// Direction is ranked apart, since the many measures that follow sentence length would outvote it.
    fn nearest(&self) -> Option<String> {
        let rankings = [("in branching direction", true), ("in the other measures", false)].map(|(what, signed)| {
            Some(format!("{what} {}", self.ranking(|measure| (measure.scale == Scale::Signed) == signed)?))
        });
        let (first, rankings) = (&self.samples[0].name, rankings.into_iter().flatten().collect::<Vec<_>>().join("; "));
        (!rankings.is_empty())
            .then(|| format!("Nearest to {first}, by mean HI in the categories that all have: {rankings}."))
    }

    /// Measures by categories, for one group.
    pub(crate) fn grid(&self, group: Option<&[usize]>) -> Table {
        let everyone: Vec<usize> = (0..self.samples.len()).collect();
        let names = self.names(group.unwrap_or(&everyone));
        let categories = self.compared_categories();
        let name = if group.is_some() { format!("hi-{names}") } else { "hi".to_owned() };
        let heading =
            |&category: &&str| format!("{category}{}", if group.is_none() { self.star(category) } else { "" });
        let headings = std::iter::once("measure".to_owned()).chain(categories.iter().map(heading));
        let mut table =
            Table { marks: MARKS, ..Table::new(&name, format!("Histogram intersection of {names}"), headings) };
        for quantity in self.quantities() {
            let cells =
                categories.iter().map(|category| marked(self.cell(category, quantity, group).and_then(|cell| cell.hi)));
            table.row(std::iter::once(quantity.name().into()).chain(cells));
        }
        let lowest_ceiling = |category: &&str| {
            let ceilings =
                self.quantities().into_iter().filter_map(|quantity| self.cell(category, quantity, group)?.ceiling);
            Cell::number(ceilings.reduce(f64::min), 2)
        };
        table.row(std::iter::once("(lowest ceiling)".into()).chain(categories.iter().map(lowest_ceiling)));
        if let Some(note) = self.star_note(&categories).filter(|_| group.is_none()) {
            table.note(note);
        }
        table.note(HOW_TO_READ);
        table.note("The ceiling is the HI that samples of these sizes from one population would reach.");
        table
    }

    /// Each HI with all that stands beside it.
    pub fn details<'a>(&self, cells: impl Iterator<Item = &'a Judged>) -> Table {
        let headings = [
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
        ];
        let mut table = Table::new("comparison", "Histogram intersections", headings);
        for cell in cells {
            let names = [cell.category.as_str().into(), cell.quantity.name().into(), self.names(&cell.members).into()];
            let (low, high) = cell.interval.unzip();
            let numbers = [cell.hi, low, high, cell.ceiling, cell.p, cell.wasserstein, cell.mean_difference]
                .map(|value| Cell::number(value, 3));
            let source = cell.ceiling.map(|_| if cell.p.is_some() { "trees" } else { "counts" }.into());
            table.row(names.into_iter().chain(numbers).chain(source));
        }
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

/// The report of a comparison.
pub fn comparison_report(comparison: &Comparison, Shown { pairs, details, pictures }: Shown) -> Report {
    let (count, mut reading) = (comparison.samples.len(), Reading::default());
    comparison.samples.iter().for_each(|sample| reading.merge(&sample.profile.reading));
    let (mut together, mut data) = (comparison.grid(None), comparison.details(comparison.cells.iter()));
    data.notes = comparison.caveats();
    together.notes.extend(comparison.nearest().into_iter().chain(data.notes.iter().cloned()));
    let mut report = Report {
        title: together.title.clone(),
        signature: comparison.signature_of(&reading),
        display: vec![together],
        data,
        ..Report::default()
    };
    let each_pair =
        (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second])).filter(|_| count > 2);
    let tables = each_pair.map(|pair| comparison.grid(Some(&pair)));
    if pairs {
        report.display.extend(tables);
    } else if pictures {
        report.appendix.extend(tables);
    }
    if details {
        report.display.push(report.data.clone());
    }
    if pictures && !comparison.cells.is_empty() {
        add_pictures(&mut report, comparison);
    }
    report
}
