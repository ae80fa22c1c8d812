//! Trees in box-drawing characters, aligned by display width.

use unicode_width::UnicodeWidthStr;

use super::layout::lay_out;
use super::{Drawing, Item};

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

/// The bar that joins a phrase at `own` to its children.
fn fork(own: usize, children: &[usize]) -> (usize, String) {
    let (first, last) = (children[0], children[children.len() - 1]);
    let piece = |column: usize| match (column == own, children.binary_search(&column).is_ok()) {
        _ if first == last => '│',
        _ if column == first => '┌',
        _ if column == last => '┐',
        (true, true) => '┼',
        (true, false) => '┴',
        (false, true) => '┬',
        (false, false) => '─',
    };
    (first, (first..=last).map(piece).collect())
}

fn push_drawing(out: &mut String, drawing: &Drawing) {
    let reach = |item: &Item| {
        let text = shown(item);
        (overhang(&text) as f64, (text.width().max(1) - overhang(&text)) as f64)
    };
    let places = lay_out(&drawing.items, reach, GAP, f64::floor).places;
    // Words are on line 0 and their tags on line 1; above that, bars and labels take turns.
    let has_tags = drawing
        .items
        .iter()
        .any(|item| item.is_word && item.parent.is_some_and(|parent| drawing.items[parent].node == item.node));
    let line_of = |index: usize| (2 * places[index].height).saturating_sub(usize::from(has_tags));
    let mut lines: Vec<Vec<(usize, String)>> = vec![Vec::new(); if places.is_empty() { 0 } else { line_of(0) + 1 }];
    for (index, (item, place)) in drawing.items.iter().zip(&places).enumerate() {
        let (text, line, column) = (shown(item), line_of(index), place.centre as usize);
        lines[line].push((column - overhang(&text), text));
        if line > 1 {
            let columns: Vec<usize> = place.children.iter().map(|&child| places[child].centre as usize).collect();
            lines[line - 1].push(fork(column, &columns));
            for (&child, &column) in place.children.iter().zip(&columns) {
                (line_of(child) + 1..line - 1).for_each(|between| lines[between].push((column, "│".to_owned())));
            }
        }
    }
    for pieces in lines.iter_mut().rev() {
        pieces.sort();
        let mut end = 0;
        for (column, text) in pieces {
            out.extend(std::iter::repeat_n(" ", column.saturating_sub(end)).chain([text.as_str()]));
            end = *column + text.width();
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
        push_drawing(&mut out, drawing);
    }
    out
}
