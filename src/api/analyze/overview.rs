//! The tables of `analyze` that people see first.

use crate::analysis::FileSummary;
use crate::api::figures::commonest;
use crate::measure::{CENTER_EMBEDDING_NOTE, Measure};
use crate::report::table::fixed;
use crate::report::{Cell, Table};
use crate::stats::Summary;
use crate::text::counted;

/// The measures of the overview, each with a short heading and its decimals. The first three give the direction.
const HEADLINES: [(&str, &str, usize); 7] = [
    ("corrected_colless", "Colless", 3),
    ("equal_weights_colless", "equal-wt", 3),
    ("rogers_j", "Rogers J", 3),
    ("max_center_embedding", "embedding", 2),
    ("aspect_ratio", "aspect", 2),
    ("node_level", "node_level", 1),
    ("leaves_inside", "leaves", 1),
];

/// To be called left- or right-branching, a category needs this many phrases, and three means beyond this.
const FEWEST_FOR_DIRECTION: u64 = 30;
const CLEAR_LEAN: f64 = 0.02;

/// With more categories than this, and few measures, each category gets a row and not a column.
const MOST_COLUMNS: usize = 8;

pub(super) type Summaries = [(&'static Measure, Summary)];

pub(super) fn find(summaries: &Summaries, name: &str) -> Option<Summary> {
    summaries.iter().find(|(measure, _)| measure.name == name).map(|(_, summary)| *summary)
}

/// Whether the overview can be made of these measures.
pub(super) fn has_headlines(measures: &[&Measure]) -> bool {
    HEADLINES.iter().all(|(name, ..)| measures.iter().any(|measure| measure.name == *name))
}

fn count_of(summaries: &Summaries) -> u64 {
    summaries.first().map_or(0, |(_, summary)| summary.n)
}

/// Half the width of a mean's interval.
fn margin(summary: Summary) -> Option<f64> {
    summary.interval.map(|(low, high)| (high - low) / 2.0)
}

/// So that a small margin never reads as none.
fn visible(margin: f64, decimals: usize) -> f64 {
    let step = 10_f64.powi(-(decimals as i32));
    if margin > step * 1e-6 { margin.max(step) } else { 0.0 }
}

fn direction(summaries: &Summaries) -> Option<&'static str> {
    let indices: Vec<Summary> = HEADLINES[..3].iter().map(|(name, ..)| find(summaries, name)).collect::<Option<_>>()?;
    let leans = |sign: f64| indices.iter().all(|index| sign * index.mean > CLEAR_LEAN);
    let is_sure = indices.iter().all(|&index| margin(index).is_some_and(|margin| index.mean.abs() > margin));
    Some(if indices[0].n < FEWEST_FOR_DIRECTION {
        "too few"
    } else if !leans(1.0) && !leans(-1.0) {
        "neither"
    } else if !is_sure {
        "unsure"
    } else if leans(1.0) {
        "right"
    } else {
        "left"
    })
}

/// The tables that say at a glance how each row branches: the means, and their margins if any are known.
pub(super) fn overview(name: &str, title: &str, first: &str, rows: &[(&str, &Summaries)]) -> Vec<Table> {
    let headings = HEADLINES.map(|(_, heading, _)| heading);
    let mut means = Table::new(name, title, [first, "n", "branching"].into_iter().chain(headings));
    let margins_title = "The 95% interval of each mean reaches this far to either side";
    let mut margins = Table::new(&format!("{name}-margins"), margins_title, [first].into_iter().chain(headings));
    let (mut has_margins, mut has_doubts) = (false, false);
    for &(row, summaries) in rows {
        let Some(direction) = direction(summaries) else { continue };
        let found = HEADLINES.map(|(name, _, decimals)| (find(summaries, name), decimals));
        let count = count_of(summaries).into();
        let of_means = found.map(|(summary, decimals)| Cell::number(summary.map(|summary| summary.mean), decimals));
        means.row([row.into(), count, direction.into()].into_iter().chain(of_means));
        let of_margins = found.map(|(summary, decimals)| {
            let decimals = (decimals + 1).min(3);
            Cell::number(summary.and_then(margin).map(|margin| visible(margin, decimals)), decimals)
        });
        has_margins |= of_margins.iter().any(|cell| *cell != Cell::Blank);
        has_doubts |= matches!(direction, "too few" | "unsure");
        margins.row([row.into()].into_iter().chain(of_margins));
    }
    means.note("Colless, equal-wt and Rogers J run from -1 (left-branching) to 1 (right-branching).");
    means.note("Embedding is the deepest center embedding. Aspect is phrases per leaf: lower is flatter.");
    means.note(CENTER_EMBEDDING_NOTE);
    if has_doubts {
        means.note(format!(
            "A direction is named only from {FEWEST_FOR_DIRECTION} phrases or more, and if all three intervals exclude 0."
        ));
    }
    if has_margins { vec![means, margins] } else { vec![means] }
}

/// A mean with its margin, as in `0.123 ± 0.004`.
fn with_margin(summary: Option<Summary>) -> Cell {
    match summary.and_then(|summary| Some((summary.mean, margin(summary)?))) {
        Some((mean, margin)) => Cell::Figures(format!("{} ± {}", fixed(mean, 3), fixed(visible(margin, 3), 3))),
        None => Cell::number(summary.map(|summary| summary.mean), 3),
    }
}

/// Some measures' means in every category.
pub(super) fn means(whole: &FileSummary, measures: &[&'static Measure]) -> Table {
    let has_any =
        |(_, summaries): &&(String, Vec<_>)| measures.iter().any(|measure| find(summaries, measure.name).is_some());
    let all: Vec<_> = whole.categories.iter().filter(has_any).collect();
    let has_values = |measure: &&&Measure| all.iter().any(|(_, summaries)| find(summaries, measure.name).is_some());
    let measures: Vec<&str> = measures.iter().filter(has_values).map(|measure| measure.name).collect();
    let title = format!("Mean of each measure in {}, with the reach of its 95% interval", whole.file);
    if all.len() > MOST_COLUMNS && measures.len() <= MOST_COLUMNS {
        let mut table = Table::new("means", title, ["category", "n"].into_iter().chain(measures.iter().copied()));
        for (category, summaries) in all {
            let means = measures.iter().map(|measure| with_margin(find(summaries, measure)));
            table.row([category.as_str().into(), count_of(summaries).into()].into_iter().chain(means));
        }
        return table;
    }

    let shown = commonest(&all, |(_, summaries)| count_of(summaries));
    let headings = std::iter::once("measure").chain(shown.iter().map(|(category, _)| category.as_str()));
    let mut table = Table::new("means", title, headings);
    for measure in measures {
        let means = shown.iter().map(|(_, summaries)| with_margin(find(summaries, measure)));
        table.row(std::iter::once(measure.into()).chain(means));
    }
    if shown.len() < all.len() {
        let rarer = counted((all.len() - shown.len()) as u64, "rarer category is", "rarer categories are");
        table.note(format!("{rarer} left out of this table; --format csv has all."));
    }
    table
}
