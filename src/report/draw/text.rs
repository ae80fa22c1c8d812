//! Trees in box-drawing characters, aligned by display width.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::layout::{Place, lay_out};
use super::{Drawing, Item, Picture, arcs, crossing};

const GAP: f64 = 2.0;

fn shown(item: &Item) -> String {
    let text = if item.text.is_empty() { "•" } else { &item.text };
    let text = if item.value.is_empty() { text.to_owned() } else { format!("{text}={}", item.value) };
    if item.marked { format!("«{text}»") } else { text }
}

/// The columns that a text takes to the left of its centre.
fn overhang(text: &str) -> usize {
    text.width().saturating_sub(1) / 2
}

fn reach(item: &Item) -> (f64, f64) {
    let text = shown(item);
    (overhang(&text) as f64, (text.width().max(1) - overhang(&text)) as f64)
}

/// The bar that joins a phrase at `own` to its children, column by column.
fn fork(own: usize, children: &[usize]) -> impl Iterator<Item = (usize, char)> {
    let (first, last) = (children[0], children[children.len() - 1]);
    let piece = move |column: usize| match (column == own, children.binary_search(&column).is_ok()) {
        _ if first == last => '│',
        (true, _) if column == first => '├',
        (true, _) if column == last => '┤',
        _ if column == first => '┌',
        _ if column == last => '┐',
        (true, true) => '┼',
        (true, false) => '┴',
        (false, true) => '┬',
        (false, false) => '─',
    };
    (first..=last).map(move |column| (column, piece(column)))
}

fn push_phrases(out: &mut String, items: &[Item], places: &[Place]) {
    // Words are on line 0 and their tags on line 1; above that, bars and labels take turns.
    let has_tags = items.iter().any(|item| item.parent.is_some_and(|parent| items[parent].node == item.node));
    let line_of = |index: usize| (2 * places[index].height).saturating_sub(usize::from(has_tags));
    let mut lines: Vec<BTreeMap<usize, String>> = vec![BTreeMap::new(); line_of(0) + 1];
    for (index, (item, place)) in items.iter().zip(places).enumerate() {
        let (text, line, column) = (shown(item), line_of(index), place.centre as usize);
        lines[line].insert(column - overhang(&text), text);
        if line <= 1 {
            continue;
        }
        let columns: Vec<usize> = place.children.iter().map(|&child| places[child].centre as usize).collect();
        // Where a branch crosses a bar, the branch is drawn.
        for (column, piece) in fork(column, &columns) {
            lines[line - 1].entry(column).or_insert_with(|| piece.to_string());
        }
        for (&child, &column) in place.children.iter().zip(&columns) {
            for between in &mut lines[line_of(child) + 1..line - 1] {
                between.insert(column, "│".to_owned());
            }
        }
    }
    for pieces in lines.iter().rev() {
        let mut end = 0;
        for (&column, text) in pieces {
            out.extend(std::iter::repeat_n(' ', column.saturating_sub(end)));
            *out += text;
            end = column + text.width();
        }
        out.push('\n');
    }
}

/// Drawings one below the other, for a terminal. Marked labels stand in «».
pub fn to_text(drawings: &[Drawing]) -> String {
    let mut out = String::new();
    for drawing in drawings {
        if !out.is_empty() {
            out.push('\n');
        }
        if !drawing.caption.is_empty() {
            out += &format!("{}\n", drawing.caption);
        }
        match &drawing.picture {
            Picture::Nothing => {}
            Picture::Phrases(items) => push_phrases(&mut out, items, &lay_out(items, reach, GAP, f64::floor).places),
            Picture::Crossing(items) => push_phrases(&mut out, items, &crossing::lay_out(items, reach, GAP).places),
            Picture::Arcs(words) => arcs::text::push_drawing(&mut out, words),
        }
    }
    out
}
