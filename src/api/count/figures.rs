//! The figures of `count`: one of rates and one of ratios.

use super::report::RATE;
use super::{Counts, GroupCounts};
use crate::api::figures::trend::Sloped;
use crate::read::document::as_number;
use crate::report::plot::{Figure, Line, Panel, Plot, RowMark};

/// More panels or rows than these cannot be read.
const MOST_PANELS: usize = 16;
const MOST_ROWS: usize = 100;

pub(super) fn of(counts: &Counts) -> Vec<Figure> {
    let first = &counts.groups[0];
    let is_ratio = |name: &&str| first.amount(name).is_some_and(|amount| amount.is_ratio());
    let (mut ratios, mut rates): (Vec<&str>, Vec<&str>) = counts.shown_items().into_iter().partition(is_ratio);
    // The rate of the words themselves says nothing, and would dwarf the others.
    rates.retain(|name| {
        counts.groups.iter().any(|group| mark(group, name, name).is_some_and(|mark| mark.value != 1000.0))
    });
    ratios.truncate(MOST_PANELS);
    rates.truncate(if counts.by.is_some() || counts.trends.is_some() { MOST_PANELS } else { MOST_ROWS });

    let panels = |names: &[&str], axis: &str| -> Vec<Panel> {
        match &counts.by {
            Some(key) => names.iter().map(|name| across_groups(counts, key, name, axis)).collect(),
            None if names.is_empty() => Vec::new(),
            None => {
                let marks = names.iter().filter_map(|name| mark(first, name, name)).collect();
                vec![Panel::new("", axis, "", if axis == RATE { Plot::Bars(marks) } else { Plot::Dots(marks) })]
            }
        }
    };
    let figure = |(name, about, items, axis): (&str, &str, &[&str], &str)| {
        let Some(trends) = counts.trends.as_ref().map(Sloped::of) else {
            let figure = Figure::new(name, counts.title(), panels(items, axis));
            return (!items.is_empty()).then(|| figure.with_subtitle(format!("{about}, with 95% intervals.")));
        };
        let panels = items.iter().filter_map(|&item| trends.panel(&vec![item.to_owned()], item, axis)).collect();
        trends.figure(name, format!("{}, against {}", counts.title(), trends.key), &format!("{about}."), panels)
    };
    [("ratios", "Ratios", &ratios[..], "ratio"), ("rates", "Rates", &rates, RATE)]
        .into_iter()
        .filter_map(figure)
        .collect()
}

fn mark(group: &GroupCounts, item: &str, row: &str) -> Option<RowMark> {
    let Some(amount) = group.amount(item) else { return Some(RowMark::new(row, 0.0, None)) };
    amount.estimate().map(|estimate| RowMark::new(row, estimate.value, estimate.interval))
}

/// A curve if the groups are numbers, such as centuries, and else a row for each group.
fn across_groups(counts: &Counts, key: &str, item: &str, axis: &str) -> Panel {
    let (groups, folder) = (&counts.groups, counts.folder());
    let mut marks: Vec<RowMark> =
        groups.iter().filter_map(|group| mark(group, item, &group.name[folder.len()..])).collect();
    let points: Option<Vec<(f64, f64)>> = marks.iter().map(|mark| Some((as_number(&mark.row)?, mark.value))).collect();
    if let Some(points) = points.filter(|points| points.len() > 1 && points.is_sorted_by_key(|&(x, _)| x)) {
        let line = Line::curve("", points).with_intervals(marks.iter().map(|mark| mark.interval).collect());
        return Panel::new(item, key, axis, Plot::Lines(vec![line]));
    }
    let title =
        if marks.len() > MOST_ROWS { format!("{item}, in the first {MOST_ROWS} groups") } else { item.to_owned() };
    marks.truncate(MOST_ROWS);
    Panel::new(title, axis, "", Plot::Dots(marks))
}
