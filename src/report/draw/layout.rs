//! Where each label goes, in whatever unit a format measures text.
//!
//! Words stand in one row. Each subtree has a column to itself, at least as wide as its label, so nothing overlaps.

use super::Item;

#[derive(Clone, Debug, Default)]
pub struct Place {
    pub centre: f64,
    /// 0 for words, and otherwise more than the highest child's.
    pub height: usize,
    pub children: Vec<usize>,
}

pub struct Layout {
    pub places: Vec<Place>,
    pub width: f64,
}

/// A place for each item, of which only the children are known yet.
pub fn places_with_children(items: &[Item]) -> Vec<Place> {
    let mut places = vec![Place::default(); items.len()];
    for (index, item) in items.iter().enumerate() {
        if let Some(parent) = item.parent {
            places[parent].children.push(index);
        }
    }
    places
}

/// Lays out items `gap` apart, each with this `reach` to the left and right of its centre.
/// `snap` rounds a place to one that the format can draw.
pub fn lay_out(items: &[Item], reach: impl Fn(&Item) -> (f64, f64), gap: f64, snap: fn(f64) -> f64) -> Layout {
    let mut places = places_with_children(items);
    // First, from the bottom up, everything is placed within its parent's column.
    let (mut widths, mut lefts) = (vec![0.0; items.len()], vec![0.0; items.len()]);
    for (index, item) in items.iter().enumerate().rev() {
        let (children, (before, after)) = (&places[index].children, reach(item));
        let mut end = -gap;
        for &child in children {
            lefts[child] = end + gap;
            end = lefts[child] + widths[child];
        }
        let at = |&child: &usize| lefts[child] + places[child].centre;
        let middle =
            children.first().zip(children.last()).map_or(0.0, |(first, last)| snap((at(first) + at(last)) / 2.0));
        let shift = (before - middle).max(0.0);
        for &child in children {
            lefts[child] += shift;
        }
        widths[index] = (end + shift).max(middle + shift + after);
        places[index].height = children.iter().map(|&child| places[child].height + 1).max().unwrap_or(0);
        places[index].centre = middle + shift;
    }
    for (index, item) in items.iter().enumerate() {
        lefts[index] += item.parent.map_or(0.0, |parent| lefts[parent]);
        places[index].centre += lefts[index];
    }
    Layout { width: widths.first().copied().unwrap_or(0.0), places }
}
