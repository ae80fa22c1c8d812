//! Trees as SVG.

use super::layout::{Layout, lay_out};
use super::{Drawing, Item, Picture, arcs, crossing};
use crate::report::font;
use crate::report::svg::{Canvas, GREY, INK, Point, Stroke, Type};

pub const SIZE: f64 = 13.0;
pub const VALUE_SIZE: f64 = 10.5;
pub const GAP: f64 = 10.0;
const MARGIN: f64 = 12.0;

pub const WORD: &str = "#0072B2";
pub const MARKED: &str = "#B33F00";
pub const MARKED_GROUND: &str = "#FBE3B8";

pub fn stroke(is_marked: bool) -> Stroke<'static> {
    let (colour, width) = if is_marked { (MARKED, 2.2) } else { (GREY, 0.9) };
    Stroke { colour, width, dashes: "" }
}

fn reach(item: &Item) -> (f64, f64) {
    let text = font::width(&item.text, SIZE);
    let text = if item.marked { text * 1.15 + 6.0 } else { text };
    let half = text.max(font::width(&item.value, VALUE_SIZE)) / 2.0;
    (half, half)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branches {
    /// A line goes to the level below and then straight down, so it stays in its child's column.
    Slanted,
    /// Upright lines hang from a level bar, so it is plain which of them cross.
    Square,
}

/// Draws one tree, and returns its size.
fn draw(canvas: &mut Canvas, items: &[Item], layout: &Layout, branches: Branches) -> (f64, f64) {
    let top = layout.places[0].height;
    let value_room = if items.iter().any(|item| !item.value.is_empty()) { 12.0 } else { 0.0 };
    let baseline = |height: usize| {
        let lift_of_words = if height == 0 && top > 0 { 6.0 + value_room } else { 0.0 };
        SIZE + (36.0 + value_room) * (top - height) as f64 - lift_of_words
    };
    let marks_a_path = items.iter().any(|item| item.marked && item.is_word);
    for (item, place) in items.iter().zip(&layout.places) {
        let (x, y) = (place.centre, baseline(place.height));
        let foot = y + 5.0 + if item.value.is_empty() { 0.0 } else { value_room };
        let bar = y + 13.0 + value_room;
        let is_square = branches == Branches::Square && place.children.len() > 1;
        if is_square {
            for (left, right) in crossing::bar(&layout.places, place, 4.0) {
                canvas.line(&[(left, bar), (right, bar)], stroke(false));
            }
        }
        for &child in &place.children {
            let to = &layout.places[child];
            let end = (to.centre, baseline(to.height) + if items[child].text.is_empty() { 5.0 } else { -SIZE });
            let is_on_path = marks_a_path && item.marked && items[child].marked;
            let points = if !is_square {
                vec![(x, foot), (to.centre, baseline(place.height - 1) - SIZE), end]
            } else if is_on_path || to.centre == x {
                vec![(x, foot), (x, bar), (to.centre, bar), end]
            } else {
                vec![(to.centre, bar), end]
            };
            canvas.line(&points, stroke(is_on_path));
        }
        write_label(canvas, item, (x, y));
    }
    (layout.width, baseline(0) + 6.0)
}

fn write_label(canvas: &mut Canvas, item: &Item, (x, y): Point) {
    let mut colour = if item.is_word { WORD } else { INK };
    if item.marked {
        let (before, after) = reach(item);
        canvas.block((x - before, y - SIZE + 1.0), (x + after, y + 4.0), MARKED_GROUND);
        colour = MARKED;
    }
    canvas.text((x, y), &item.text, Type { colour, bold: item.marked, ..Type::new(SIZE, "middle") });
    if !item.value.is_empty() {
        canvas.text((x, y + 13.0), &item.value, Type { colour: GREY, ..Type::new(VALUE_SIZE, "middle") });
    }
}

/// Drawings one below the other, in one document.
pub fn to_svg(drawings: &[Drawing]) -> String {
    let (mut page, mut page_width, mut y) = (Canvas::default(), 0.0_f64, MARGIN);
    for drawing in drawings {
        if !drawing.caption.is_empty() {
            page.text((MARGIN, y + 11.0), &drawing.caption, Type { colour: GREY, ..Type::new(12.0, "start") });
            y += 20.0;
        }
        let mut canvas = Canvas::default();
        let (width, height) = match &drawing.picture {
            Picture::Nothing => (0.0, 0.0),
            Picture::Phrases(items) => {
                draw(&mut canvas, items, &lay_out(items, reach, GAP, |place| place), Branches::Slanted)
            }
            Picture::Crossing(items) => {
                draw(&mut canvas, items, &crossing::lay_out(items, reach, GAP), Branches::Square)
            }
            Picture::Arcs(words) => arcs::svg::draw(&mut canvas, words),
        };
        page.place(&canvas, (MARGIN, y));
        page_width = page_width.max(width).max(font::width(&drawing.caption, 12.0));
        y += height + MARGIN;
    }
    page.finish((page_width + 2.0 * MARGIN, y), "Syntax tree")
}
