//! What the figures of several commands share.

pub mod bars;

use crate::analysis::WHOLE_TREES;

/// What a category is called in a title.
pub fn category_title(category: &str) -> &str {
    if category == WHOLE_TREES { "Whole trees" } else { category }
}

/// What the vertical axis of a category's histogram counts.
pub fn share_label(category: &str) -> &'static str {
    if category == WHOLE_TREES { "% of trees" } else { "% of phrases" }
}

/// Categories beyond this many, the rarest, are in the tables only.
const MOST_PANELS: usize = 24;

/// The commonest of these, in their order.
pub fn commonest<T>(items: impl IntoIterator<Item = T>, count: impl Fn(&T) -> u64) -> Vec<T> {
    let mut ranked: Vec<(usize, T)> = items.into_iter().enumerate().collect();
    ranked.sort_by_key(|(place, item)| (*place > 0, std::cmp::Reverse(count(item))));
    ranked.truncate(MOST_PANELS);
    ranked.sort_by_key(|(place, _)| *place);
    ranked.into_iter().map(|(_, item)| item).collect()
}
