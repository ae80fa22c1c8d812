//! The tables of `analyze` that people see first.

use crate::api::figures::{margin, visible, with_margin};
use crate::measure::{CENTER_EMBEDDING_NOTE, Measure, Unit};
use crate::report::{Cell, Table};
use crate::stats::Summary;

/// The measures of the overview, each with a short heading and its decimals. The first three give the direction.
pub const HEADLINES: [(&str, &str, usize); 7] = [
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

/// With more categories than this, each gets a row and not a column.
const MOST_CATEGORIES: usize = 8;

/// More measures than this would not fit across a terminal, and go on in a further table.
const MOST_MEASURES: usize = 3;

type Summaries = [(&'static Measure, Summary)];

/// The name of a category, file or group, with its statistics.
pub(super) type Row<'a> = (&'a str, &'a Summaries);

fn find(summaries: &Summaries, name: &str) -> Option<Summary> {
    summaries.iter().find(|(measure, _)| measure.name == name).map(|(_, summary)| *summary)
}

/// Whether the overview can be made of these measures.
pub(super) fn has_headlines(measures: &[&Measure]) -> bool {
    HEADLINES.iter().all(|(name, ..)| measures.iter().any(|measure| measure.name == *name))
}

fn count_of(summaries: &Summaries) -> u64 {
    summaries.first().map_or(0, |(_, summary)| summary.n)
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
pub(super) fn overview(name: &str, title: &str, first: &str, rows: &[Row]) -> Vec<Table> {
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
    if means.rows.is_empty() {
        return Vec::new();
    }
    means.note("The three indices of direction run from -1 (left-branching) to 1 (right-branching).");
    means.note("Embedding is the deepest center embedding. Aspect is phrases per leaf: lower is flatter.");
    means.note(CENTER_EMBEDDING_NOTE);
    if has_doubts {
        means.note(format!(
            "A direction is named only from {FEWEST_FOR_DIRECTION} phrases or more, and if all three intervals exclude 0."
        ));
    }
    if has_margins { vec![means, margins] } else { vec![means] }
}

fn having<'a>(rows: &[Row<'a>], measures: &[&Measure]) -> Vec<Row<'a>> {
    let has_any = |(_, summaries): &Row| measures.iter().any(|measure| find(summaries, measure.name).is_some());
    rows.iter().copied().filter(has_any).collect()
}

fn with_values(measures: &[&'static Measure], rows: &[Row]) -> Vec<&'static Measure> {
    measures.iter().copied().filter(|measure| !having(rows, &[measure]).is_empty()).collect()
}

/// Means with a column for each measure, in as many tables as that takes. `first` heads the names of the rows.
pub(super) fn in_rows(name: &str, title: &str, first: &str, rows: &[Row], measures: &[&'static Measure]) -> Vec<Table> {
    let table = |measures: &[&Measure]| {
        let mut table = Table::new(name, title, [first, "n"].into_iter().chain(measures.iter().map(|one| one.name)));
        for (row, summaries) in having(rows, measures) {
            let found: Vec<Option<Summary>> = measures.iter().map(|measure| find(summaries, measure.name)).collect();
            let count = found.iter().flatten().map(|summary| summary.n).max().unwrap_or(0);
            table.row([row.into(), count.into()].into_iter().chain(found.into_iter().map(with_margin)));
        }
        table
    };
    with_values(measures, rows).chunks(MOST_MEASURES).map(table).collect()
}

/// Some measures' means in every category that has them.
pub(super) fn means(title: &str, categories: &[Row], measures: &[&'static Measure]) -> Vec<Table> {
    let (categories, measures) = (having(categories, measures), with_values(measures, categories));
    if categories.len() > MOST_CATEGORIES {
        // Relations have only the measures of words, and phrases only the others.
        let (of_words, others): (Vec<_>, Vec<_>) = measures.iter().partition(|measure| measure.unit == Unit::Word);
        if of_words.is_empty() || others.is_empty() {
            return in_rows("means", title, "category", &categories, &measures);
        }
        return [means(title, &categories, &others), means(title, &categories, &of_words)].concat();
    }
    let headings = std::iter::once("measure").chain(categories.iter().map(|&(category, _)| category));
    let mut table = Table::new("means", title, headings);
    for measure in measures {
        let means = categories.iter().map(|(_, summaries)| with_margin(find(summaries, measure.name)));
        table.row(std::iter::once(measure.name.into()).chain(means));
    }
    if table.rows.is_empty() { Vec::new() } else { vec![table] }
}
