//! The joint distribution of two measures: a heat map for each treebank, on common axes and shades.

use super::{title_of, views};
use crate::analysis::compare::{Comparison, Quantity};
use crate::api::figures::bars::{drawn_edge, last_shown};
use crate::api::figures::groups::{Groups, Topic};
use crate::api::figures::{category_title, share_label};
use crate::measure::Measure;
use crate::report::plot::Density;
use crate::report::table::fixed;
use crate::report::{Cell, Figure, Panel, Plot, Report, Table, Term, View};
use crate::stats::{Counts, Scale};

/// With more treebanks than this, the maps are on the page only, and of the first category only.
const MOST_MAPS: usize = 24;

type Pair = [&'static Measure; 2];

/// The topics of two measures in a category, if each was asked for by itself too.
pub fn plane<'g, 'a>(groups: &'g Groups<'a>, category: &str, pair: Pair) -> Option<[&'g Topic<'a>; 2]> {
    Some([groups.topic(category, pair[0])?, groups.topic(category, pair[1])?])
}

/// One treebank's occupied cells: their two bins, and their share of its values.
struct Shares {
    member: usize,
    count: u64,
    cells: Vec<([u64; 2], f64)>,
}

struct Joint<'a> {
    comparison: &'a Comparison,
    names: &'a [String],
    category: &'a str,
    pair: Pair,
    treebanks: Vec<Shares>,
    /// The last bin that is shown of each measure.
    last_bins: [u64; 2],
}

impl<'a> Joint<'a> {
    fn of(comparison: &'a Comparison, names: &'a [String], category: &'a str, pair: Pair) -> Option<Self> {
        comparison.cell(category, Quantity::Joint(pair), None)?;
        let (mut treebanks, mut margins) = (Vec::new(), [Vec::new(), Vec::new()]);
        for member in comparison.shown_members(category) {
            let Some(counts) = comparison.samples[member].joint(category) else { continue };
            for (axis, margins) in margins.iter_mut().enumerate() {
                margins.push(counts.iter().map(|(bins, count)| (bins[axis], *count)).collect::<Counts>());
            }
            let total: f64 = counts.iter().map(|(_, count)| *count as f64).sum();
            let cells = counts.iter().map(|&(bins, count)| (bins, count as f64 / total)).collect();
            treebanks.push(Shares { member, count: comparison.samples[member].count(category), cells });
        }
        let last_bins = [0, 1].map(|axis| last_shown(comparison.bins(category, pair[axis]), margins[axis].iter()));
        (!treebanks.is_empty()).then_some(Self { comparison, names, category, pair, treebanks, last_bins })
    }

    fn name(&self, shares: &Shares) -> &str {
        &self.names[shares.member]
    }

    fn add_rows(&self, table: &mut Table) {
        let [across, up] = self.pair.map(|measure| self.comparison.bins(self.category, measure));
        for shares in &self.treebanks {
            for &([x, y], share) in &shares.cells {
                let numbers = [across.edge(x), up.edge(y), share].map(|value| Cell::number(value, 4));
                let name = self.comparison.samples[shares.member].name.as_str();
                table.row([self.category.into(), name.into()].into_iter().chain(numbers));
            }
        }
    }

    fn panels(&self) -> Vec<(usize, Panel)> {
        let bins = self.pair.map(|measure| self.comparison.bins(self.category, measure));
        let axes = [0, 1].map(|axis| {
            let range = drawn_edge(bins[axis], 0)..drawn_edge(bins[axis], self.last_bins[axis] + 1);
            (range, self.pair[axis].scale == Scale::Whole)
        });
        let all_cells = self.treebanks.iter().flat_map(|shares| &shares.cells);
        let darkest = 100.0 * all_cells.map(|(_, share)| *share).fold(0.0, f64::max);
        let drawn =
            |&([x, y], share): &([u64; 2], f64)| ((drawn_edge(bins[0], x), drawn_edge(bins[1], y)), 100.0 * share);
        let panel = |shares: &Shares| {
            let cells = shares.cells.iter().map(drawn).collect();
            let density = Density { axes: axes.clone(), cell: (bins[0].width(), bins[1].width()), cells, darkest };
            (
                shares.member,
                Panel::new(self.name(shares), self.pair[0].title, self.pair[1].title, Plot::Density(density)),
            )
        };
        self.treebanks.iter().map(panel).collect()
    }

    fn key(&self) -> String {
        format!("Shade is the {} in each cell, on a square-root scale.", share_label(self.category))
    }

    fn figure(&self, groups: &Groups) -> Figure {
        let hi = self.comparison.cell(self.category, Quantity::Joint(self.pair), None).and_then(|cell| cell.hi);
        let hi = hi.filter(|_| !groups.are_many()).map(|hi| format!(", HI {}", fixed(hi, 2))).unwrap_or_default();
        let title = format!("{}: joint distribution{hi}", category_title(self.category));
        let panels = self.panels().into_iter().map(|(_, panel)| panel).collect();
        Figure::new(format!("joint-{}", self.category), title, panels).with_subtitle(self.key())
    }

    fn view(&self, groups: &Groups, has_all_maps: bool) -> View {
        let mut table = Table::new("", "", [groups.noun[0], "n"]);
        for shares in &self.treebanks {
            table.row([self.name(shares).into(), shares.count.into()]);
        }
        let mut maps = self.panels();
        let panel = match plane(groups, self.category, self.pair) {
            Some(plane) => groups.map_panel(plane, "Means, with their 95% intervals"),
            None => maps[0].1.clone(),
        };
        if !has_all_maps {
            maps.clear();
        }
        let quantity = Quantity::Joint(self.pair);
        let hint = format!("Both measures at once. {}", self.key());
        let mut view = View::new(&quantity.name(), self.category, panel, table, hint);
        view.group_panels = maps;
        view.footnote = "The view of either measure has its constructions and sentences.".to_owned();
        views::add_scores(&mut view, self.comparison, groups, quantity);
        view
    }
}

/// Adds the figures and the table of the joint measure, if there is one, and returns its views.
pub fn add(report: &mut Report, comparison: &Comparison, groups: &Groups) -> Vec<View> {
    let Some(pair) = comparison.options.joint else { return Vec::new() };
    let mut table =
        Table::new("joint", "", ["category", "treebank", pair[0].name, pair[1].name, "share"]).for_programs();
    let (mut views, are_few) = (Vec::new(), groups.names.len() <= MOST_MAPS);
    for joint in groups.categories.iter().filter_map(|category| Joint::of(comparison, &groups.names, category, pair)) {
        joint.add_rows(&mut table);
        if are_few {
            report.figures.push(joint.figure(groups));
        }
        views.push(joint.view(groups, are_few || views.is_empty()));
    }
    let quantity = Quantity::Joint(pair);
    let term = Term::new(quantity.name(), "The joint distribution of these two measures.");
    report.glossary.push(Term { title: title_of(quantity), ..term });
    if !table.rows.is_empty() {
        report.appendix.push(table);
    }
    views
}
