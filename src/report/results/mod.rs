//! Turns each analysis's result into a [`Report`](super::Report).

mod bars;
mod baseline;
mod check;
mod comparison;
mod comparison_figures;
mod evaluation;
mod evaluation_figures;
mod profile;
mod sentences;

pub use baseline::baseline_report;
pub use check::check_report;
pub use comparison::comparison_report;
pub use evaluation::evaluation_report;
pub use profile::{ProfileReport, profile_report};
pub use sentences::{push_sentence, sentence_heading};

use crate::analysis::WHOLE_TREES;

/// What a category is called in a title.
fn category_title(category: &str) -> &str {
    if category == WHOLE_TREES { "Whole trees" } else { category }
}

/// What the vertical axis of a category's histogram counts.
fn share_label(category: &str) -> &'static str {
    if category == WHOLE_TREES { "% of trees" } else { "% of phrases" }
}

/// Categories beyond this many, the rarest, are in the tables only.
const MOST_PANELS: usize = 24;

/// The commonest of these, in their order.
fn commonest<T>(items: impl IntoIterator<Item = T>, count: impl Fn(&T) -> u64) -> Vec<T> {
    let mut ranked: Vec<(usize, T)> = items.into_iter().enumerate().collect();
    ranked.sort_by_key(|(place, item)| (*place > 0, std::cmp::Reverse(count(item))));
    ranked.truncate(MOST_PANELS);
    ranked.sort_by_key(|(place, _)| *place);
    ranked.into_iter().map(|(_, item)| item).collect()
}
