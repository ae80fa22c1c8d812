//! What the tables, figures and pages of several commands share.

pub mod bars;
mod evidence;
pub mod glossary;
pub mod groups;
mod sheets;
pub mod trend;
pub mod views;

use std::borrow::Borrow;

pub use evidence::Evidence;

use crate::analysis::WHOLE_TREES;
use crate::report::Cell;
use crate::report::table::fixed;
pub(crate) use crate::report::table::in_text;
use crate::stats::Summary;

/// What a category is called in a title.
pub fn category_title(category: &str) -> &str {
    if category == WHOLE_TREES { "Whole trees" } else { category }
}

/// What a category is called within a sentence.
pub fn category_in_text(category: &str) -> &str {
    if category == WHOLE_TREES { "whole trees" } else { category }
}

/// What the vertical axis of a category's histogram counts.
pub fn share_label(category: &str) -> &'static str {
    if category == WHOLE_TREES { "% of trees" } else { "% of phrases" }
}

/// How far a mean's interval reaches, on a side where the measure's range does not cut it short.
pub fn margin(summary: Summary) -> Option<f64> {
    summary.interval.map(|(low, high)| (high - summary.mean).max(summary.mean - low))
}

/// So that a small margin never reads as none.
pub fn visible(margin: f64, decimals: usize) -> f64 {
    let step = 10_f64.powi(-(decimals as i32));
    if margin > step * 1e-6 { margin.max(step) } else { 0.0 }
}

/// A mean with its margin, as in `0.123 ± 0.004`.
pub fn with_margin(summary: Option<Summary>) -> Cell {
    match summary.and_then(|summary| Some((summary.mean, margin(summary)?))) {
        Some((mean, margin)) => Cell::Figures(format!("{} ± {}", fixed(mean, 3), fixed(visible(margin, 3), 3))),
        None => Cell::number(summary.map(|summary| summary.mean), 3),
    }
}

/// Names in a sentence: "a", "a and b", "a, b and c".
pub fn listed(names: &[impl Borrow<str>]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {}", others.join(", "), last.borrow()),
        _ => names.concat(),
    }
}

/// With more groups than this, a figure has no room for their names.
pub const MOST_NAMED: usize = 300;

/// Categories beyond this many, the rarest, are in the tables only.
const MOST_PANELS: usize = 24;

/// As many as a figure has panels for.
pub fn commonest<T>(items: impl IntoIterator<Item = T>, count: impl Fn(&T) -> u64) -> Vec<T> {
    at_most(MOST_PANELS, items, count)
}

/// The first of these and the commonest others, so many in all, in their order.
pub fn at_most<T>(most: usize, items: impl IntoIterator<Item = T>, count: impl Fn(&T) -> u64) -> Vec<T> {
    let mut ranked: Vec<(usize, T)> = items.into_iter().enumerate().collect();
    ranked.sort_by_cached_key(|(place, item)| (*place > 0, std::cmp::Reverse(count(item))));
    ranked.truncate(most);
    ranked.sort_by_key(|(place, _)| *place);
    ranked.into_iter().map(|(_, item)| item).collect()
}
