//! Where each label goes in a tree with gaps, whose branches have to cross.
//!
//! Words stand in the order of the sentence, and each phrase stands straight above one of its children. So every
//! upright line has a word's column to itself, and meets nothing but the level bars that join children.

use super::Item;
use super::lanes::Lanes;
use super::layout::{Layout, Place, places_with_children};

/// Lays out items as [`lay_out`](super::layout::lay_out) does. Children are listed from left to right.
pub fn lay_out(items: &[Item], reach: impl Fn(&Item) -> (f64, f64), gap: f64) -> Layout {
    let mut places = places_with_children(items);
    let mut columns: Vec<usize> = items.iter().map(|item| item.place).collect();
    let is_tag = |index: usize| items.get(index + 1).is_some_and(|next| next.node == items[index].node);
    let lowest_phrase = 1 + usize::from((0..items.len()).any(is_tag));
    let mut lanes = Lanes::default();
    for index in (0..items.len()).rev().filter(|&index| !items[index].is_word) {
        places[index].children.sort_by_key(|&child| columns[child]);
        let children = &places[index].children;
        let (first, last) = (columns[children[0]], columns[children[children.len() - 1]]);
        let child_columns = children.iter().map(|&child| columns[child]);
        columns[index] = child_columns.min_by_key(|&column| (2 * column).abs_diff(first + last)).unwrap_or(first);
        let above_children = children.iter().map(|&child| places[child].height + 1).max().unwrap_or(1);
        places[index].height =
            if is_tag(index) { 1 } else { lanes.take(first..last + 1, above_children.max(lowest_phrase)) };
    }

    let mut reaches = vec![(0.0_f64, 0.0_f64); items.iter().filter(|item| item.is_word).count()];
    for (item, &column) in items.iter().zip(&columns) {
        let (before, after) = reach(item);
        reaches[column] = (reaches[column].0.max(before), reaches[column].1.max(after));
    }
    let (mut centres, mut end) = (Vec::new(), -gap);
    for (before, after) in reaches {
        centres.push(end + gap + before);
        end += gap + before + after;
    }
    for (place, &column) in places.iter_mut().zip(&columns) {
        place.centre = centres[column];
    }
    Layout { places, width: end }
}

/// The stretches of a phrase's bar, which is broken by `clearance` on each side of the lines that cross it.
pub fn bar(places: &[Place], phrase: &Place, clearance: f64) -> Vec<(f64, f64)> {
    let [first, .., last] = phrase.children[..] else { return Vec::new() };
    let (left, right) = (places[first].centre, places[last].centre);
    let higher = places.iter().filter(|place| place.height > phrase.height);
    let passing = higher.flat_map(|place| &place.children).map(|&child| &places[child]);
    let mut crossings: Vec<f64> = passing
        .filter(|child| child.height < phrase.height && left < child.centre && child.centre < right)
        .map(|child| child.centre)
        .collect();
    crossings.sort_by(f64::total_cmp);
    let (mut stretches, mut start) = (Vec::new(), left);
    for crossing in crossings {
        stretches.push((start, crossing - clearance));
        start = crossing + clearance;
    }
    stretches.push((start, right));
    stretches
}
