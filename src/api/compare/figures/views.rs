//! The views of a comparison: each has the numbers of all treebanks together, and of every pair.

use super::pairs::each_pair;
use crate::analysis::compare::{Comparison, Quantity};
use crate::analysis::mean;
use crate::api::compare::report::HOW_TO_READ;
use crate::api::figures::groups::{Groups, Topic};
use crate::api::figures::{Evidence, listed};
use crate::parallel;
use crate::report::view::{PairColumn, PairValues};
use crate::report::{Cell, Report, Table, View};

/// The page has room for this many HIs of pairs, which 200 treebanks have with the usual selection.
const MOST_PAIR_VALUES: usize = 1_750_000;
/// Up to this many treebanks, it has every statistic of each pair.
const MOST_IN_DETAIL: usize = 21;

/// Leaves of some details the columns that have numbers.
fn keep_numbers(details: &mut Table) {
    let has_number = |column: usize| details.rows.iter().any(|row| row[column].value().is_some());
    let is_kept: Vec<bool> = (0..details.columns.len()).map(has_number).collect();
    details.keep_columns(|column, _| is_kept[column]);
}

/// Every statistic of each pair, if the comparison has worked them out.
fn detailed_pairs(comparison: &Comparison, category: &str, quantity: Quantity) -> Option<Vec<PairColumn>> {
    let count = comparison.samples.len();
    if count > MOST_IN_DETAIL || !comparison.has_resampled_pairs() {
        return None;
    }
    let cells: Vec<_> = each_pair(count).map(|pair| comparison.cell(category, quantity, Some(&pair))).collect();
    let mut details = comparison.details(cells.iter().flatten().copied());
    keep_numbers(&mut details);
    let column = |(column, name): (usize, &String)| {
        let mut rows = details.rows.iter();
        let values =
            cells.iter().map(|cell| cell.and_then(|_| rows.next()).map_or(Cell::Blank, |row| row[column].clone()));
        PairColumn { name: name.clone(), values: PairValues::Cells(values.collect()) }
    };
    Some(details.columns.iter().enumerate().map(column).collect())
}

fn together(comparison: &Comparison, category: &str, quantity: Quantity) -> Option<Table> {
    let cell = comparison.cell(category, quantity, None).filter(|cell| cell.members.len() > 2 && cell.hi.is_some())?;
    let mut table = comparison.details(std::iter::once(cell));
    keep_numbers(&mut table);
    table.title = format!("All {} together", cell.members.len());
    Some(table)
}

/// Gives a view its cell of the grid, and the numbers of its pairs.
pub fn add_scores(view: &mut View, comparison: &Comparison, groups: &Groups, quantity: Quantity) {
    let category = view.category.as_str();
    let pair_hi = |[first, second]: [usize; 2]| comparison.pair_hi(category, quantity, first, second);
    let his: Vec<f64> = if comparison.options.against_first {
        (1..groups.names.len()).map(|model| pair_hi([0, model]).unwrap_or(f64::NAN)).collect()
    } else {
        each_pair(groups.names.len()).map(|pair| pair_hi(pair).unwrap_or(f64::NAN)).collect()
    };
    let known = his.iter().copied().filter(|hi| hi.is_finite());
    let score = if comparison.options.against_first {
        known.reduce(f64::max)
    } else if comparison.is_judged_by_pairs() {
        mean(known)
    } else {
        comparison.cell(category, quantity, None).and_then(|cell| cell.hi)
    };
    let bare = || vec![PairColumn { name: "hi".to_owned(), values: PairValues::Rounded { values: his, decimals: 3 } }];
    view.pairs = detailed_pairs(comparison, category, quantity).unwrap_or_else(bare);
    view.together = together(comparison, category, quantity);
    view.score = Cell::number(score, 3);
}

/// What a view cannot show, and why.
fn footnote(comparison: &Comparison, topic: &Topic) -> String {
    let samples = topic.present().map(|(member, _)| &comparison.samples[member]);
    let profiles: Vec<String> =
        samples.filter(|sample| !sample.has_trees()).map(|sample| sample.name.clone()).collect();
    let mut notes = Vec::new();
    if !profiles.is_empty() {
        let which = if profiles.len() > 4 { format!("{} of these", profiles.len()) } else { listed(&profiles) };
        notes.push(format!("A profile holds no sentences or constructions, so there are none of {which}."));
    }
    if comparison.options.match_length {
        notes.push("The constructions add up to the means before lengths were matched.".to_owned());
    }
    notes.join(" ")
}

pub fn of_topics(comparison: &Comparison, groups: &Groups, evidence: Option<&Evidence>) -> Vec<View> {
    let count = groups.names.len();
    let for_joint = if comparison.options.joint.is_some() { groups.categories.len() } else { 0 };
    let room = (MOST_PAIR_VALUES / (count * (count - 1) / 2).max(1)).saturating_sub(for_joint);
    let view = |topic: &&Topic| {
        let mut view = groups.view(topic, evidence);
        add_scores(&mut view, comparison, groups, Quantity::One(topic.measure));
        view.footnote = footnote(comparison, topic);
        view
    };
    parallel::map(&groups.topics_on_page(room.max(1)), view)
}

pub fn describe_grid(report: &mut Report, comparison: &Comparison, groups: &Groups) {
    let explorer = &mut report.explorer;
    let which = if comparison.is_judged_by_pairs() { "Mean HI of the pairs among" } else { "HI of" };
    explorer.grid_title = format!("{which} {}", groups.subject());
    explorer.pair_notes = vec![format!("{HOW_TO_READ} Darker is more alike.")];
    explorer.grid_notes.clone_from(&explorer.pair_notes);
    explorer.caveats.clone_from(&report.data.notes);
}
