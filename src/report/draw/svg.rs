//! Trees as SVG.

use super::layout::lay_out;
use super::{Drawing, Item};
use crate::report::font;
use crate::report::svg::{Canvas, GREY, INK, Stroke, Type};

const SIZE: f64 = 13.0;
const VALUE_SIZE: f64 = 10.5;
const GAP: f64 = 10.0;
const MARGIN: f64 = 12.0;

const WORD: &str = "#0072B2";
const MARKED: &str = "#B33F00";
const MARKED_GROUND: &str = "#FBE3B8";

fn half_width(item: &Item) -> f64 {
    let text = font::width(&item.text, SIZE);
    if item.marked { text * 1.15 + 6.0 } else { text }.max(font::width(&item.value, VALUE_SIZE)) / 2.0
}

/// Draws one tree, and returns its size.
fn draw(canvas: &mut Canvas, items: &[Item]) -> (f64, f64) {
    let layout = lay_out(items, |item| (half_width(item), half_width(item)), GAP, |place| place);
    let Some(root) = layout.places.first() else { return (0.0, 0.0) };
    let value_room = if items.iter().any(|item| !item.value.is_empty()) { 12.0 } else { 0.0 };
    let level = 36.0 + value_room;
    let baseline = |height: usize| {
        SIZE + level * (root.height - height) as f64
            - if height == 0 && root.height > 0 { 6.0 + value_room } else { 0.0 }
    };
    for (item, place) in items.iter().zip(&layout.places) {
        let (x, y) = (place.centre, baseline(place.height));
        let foot = y + 5.0 + if item.value.is_empty() { 0.0 } else { value_room };
        for &child in &place.children {
            // A line goes to the level below and then straight down, so it stays in its child's column.
            let (to, ends) = (&layout.places[child], if items[child].text.is_empty() { 5.0 } else { -SIZE });
            let points =
                [(x, foot), (to.centre, baseline(place.height - 1) - SIZE), (to.centre, baseline(to.height) + ends)];
            let on_path = item.marked && items[child].marked && items.iter().any(|item| item.marked && item.is_word);
            canvas.line(
                &points,
                Stroke {
                    colour: if on_path { MARKED } else { GREY },
                    width: if on_path { 2.2 } else { 0.9 },
                    dashes: "",
                },
            );
        }
        if item.marked {
            let reach = half_width(item);
            canvas.block((x - reach, y - SIZE + 1.0), (x + reach, y + 4.0), MARKED_GROUND);
        }
        let colour = if item.marked {
            MARKED
        } else if item.is_word {
            WORD
        } else {
            INK
        };
        canvas.text((x, y), &item.text, Type { colour, bold: item.marked, ..Type::new(SIZE, "middle") });
        if !item.value.is_empty() {
            canvas.text((x, y + 13.0), &item.value, Type { colour: GREY, ..Type::new(VALUE_SIZE, "middle") });
        }
    }
    (layout.width, baseline(0) + 6.0)
}

/// Drawings one below the other, in one document.
pub fn to_svg(drawings: &[Drawing]) -> String {
    let (mut page, mut width, mut y) = (Canvas::default(), 0.0_f64, MARGIN);
    for drawing in drawings {
        if !drawing.caption.is_empty() {
            page.text((MARGIN, y + 11.0), &drawing.caption, Type { colour: GREY, ..Type::new(12.0, "start") });
            y += 20.0;
        }
        let mut canvas = Canvas::default();
        let size = draw(&mut canvas, &drawing.items);
        page.place(&canvas, (MARGIN, y));
        (width, y) = (width.max(size.0).max(font::width(&drawing.caption, 12.0)), y + size.1 + MARGIN);
    }
    page.finish((width + 2.0 * MARGIN, y), "Syntax tree")
}
