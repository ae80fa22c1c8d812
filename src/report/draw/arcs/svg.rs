//! Arcs as SVG.

use std::f64::consts::FRAC_PI_2;

use super::{Arc, Word, arcs, spacing};
use crate::report::draw::svg::{GAP, MARKED, MARKED_GROUND, SIZE, VALUE_SIZE, WORD, stroke};
use crate::report::font;
use crate::report::svg::{Canvas, GREY, INK, Point, Type};

const LEVEL: f64 = 20.0;
const CORNER: f64 = 7.0;
const ARROW: f64 = 6.0;

/// How far apart the arcs that leave one head stand.
const FOOT_STEP: f64 = 4.0;

/// Draws one sentence, and returns its size.
pub fn draw(canvas: &mut Canvas, words: &[Word]) -> (f64, f64) {
    let arcs = arcs(words);
    let feet = feet(&arcs, words.len());
    let mut widths: Vec<f64> = words.iter().map(text_width).collect();
    let mut foot_of_arc_to = vec![0.0; words.len()];
    for (arc, &foot) in arcs.iter().zip(&feet) {
        widths[arc.head] = widths[arc.head].max(2.0 * foot);
        foot_of_arc_to[arc.dependent] = foot;
    }
    let needed = |arc: &Arc| label_width(&words[arc.dependent]) + 2.0 * CORNER + foot_of_arc_to[arc.dependent];
    let (mut centres, mut end) = (Vec::new(), 0.0);
    for (width, space) in widths.iter().zip(spacing(&widths, &arcs, GAP, needed)) {
        centres.push(end + width / 2.0);
        end += width + space;
    }

    let ground = VALUE_SIZE + 4.0 + LEVEL * (arcs.iter().map(|arc| arc.level).max().unwrap_or(0) + 1) as f64;
    let mut labels = Vec::new();
    for (arc, foot) in arcs.iter().zip(&feet) {
        let to = centres[arc.dependent];
        let (from, top) =
            (centres[arc.head] + foot.copysign(to - centres[arc.head]), ground - LEVEL * arc.level as f64);
        canvas.line(&bow(from, to, top, ground), stroke(words[arc.dependent].marked));
        labels.push((&words[arc.dependent], (label_place(arc, &arcs, words, &centres, (from, to)), top)));
    }
    for (word, &x) in words.iter().zip(&centres) {
        if word.head.is_none() {
            canvas.line(&[(x, VALUE_SIZE), (x, ground - ARROW)], stroke(word.marked));
            labels.push((word, (x, VALUE_SIZE / 2.0 + 1.0)));
        }
        let tip = [(x - ARROW / 2.0, ground - ARROW), (x + ARROW / 2.0, ground - ARROW), (x, ground)];
        canvas.polygon(&tip, stroke(word.marked).colour, 1.0);
        canvas.text((x, ground + 15.0), &word.form, Type { colour: WORD, ..Type::new(SIZE, "middle") });
        for (text, y) in [(&word.tag, 30.0), (&word.value, 44.0)].into_iter().filter(|(text, _)| !text.is_empty()) {
            canvas.text((x, ground + y), text, Type { colour: GREY, ..Type::new(VALUE_SIZE, "middle") });
        }
    }
    // Labels come last, so that no line runs over one.
    for (word, (x, y)) in labels.into_iter().filter(|(word, _)| !word.relation.is_empty()) {
        let (reach, (colour, behind)) =
            (label_width(word) / 2.0, if word.marked { (MARKED, MARKED_GROUND) } else { (INK, "#ffffff") });
        canvas.block((x - reach, y - 6.5), (x + reach, y + 6.5), behind);
        canvas.text((x, y + 3.5), &word.relation, Type { colour, ..Type::new(VALUE_SIZE, "middle") });
    }
    let has_values = words.iter().any(|word| !word.value.is_empty());
    (end - GAP, ground + if has_values { 48.0 } else { 34.0 })
}

fn label_width(word: &Word) -> f64 {
    font::width(&word.relation, VALUE_SIZE) + 4.0
}

fn text_width(word: &Word) -> f64 {
    let small = font::width(&word.tag, VALUE_SIZE).max(font::width(&word.value, VALUE_SIZE));
    font::width(&word.form, SIZE).max(small).max(if word.head.is_none() { label_width(word) } else { 0.0 })
}

/// How far from the centre of its head each arc starts. Longer arcs start nearer, so that they cross no shorter one.
fn feet(arcs: &[Arc], word_count: usize) -> Vec<f64> {
    let (mut taken, mut feet) = (vec![[ARROW / 2.0; 2]; word_count], vec![0.0; arcs.len()]);
    for (arc, foot) in arcs.iter().zip(&mut feet).rev() {
        let side = &mut taken[arc.head][usize::from(arc.dependent > arc.head)];
        *side += FOOT_STEP;
        *foot = *side;
    }
    feet
}

/// The middle of the longest stretch of an arc that no other arc passes through.
fn label_place(arc: &Arc, arcs: &[Arc], words: &[Word], centres: &[f64], (from, to): (f64, f64)) -> f64 {
    let mut stops = vec![from, to];
    let higher_ends =
        arcs.iter().filter(|other| other.level > arc.level).flat_map(|other| [other.head, other.dependent]);
    let roots = (0..words.len()).filter(|&place| words[place].head.is_none());
    let inside = arc.spaces().start + 1..arc.spaces().end;
    stops.extend(higher_ends.chain(roots).filter(|place| inside.contains(place)).map(|place| centres[place]));
    stops.sort_by(f64::total_cmp);
    let longest = stops.windows(2).max_by(|one, other| (one[1] - one[0]).total_cmp(&(other[1] - other[0])));
    longest.map_or(from, |stretch| (stretch[0] + stretch[1]) / 2.0)
}

/// A line that rises at `from`, runs level at `top`, and falls to the arrow at `to`, with round corners.
fn bow(from: f64, to: f64, top: f64, ground: f64) -> Vec<Point> {
    let radius = CORNER.min((to - from).abs() / 2.0);
    let inward = radius.copysign(to - from);
    let angles = (0..=4).map(|step| FRAC_PI_2 * f64::from(step) / 4.0);
    let offsets = angles.map(|angle| (inward * (1.0 - angle.cos()), top + radius * (1.0 - angle.sin())));
    let mut points = vec![(from, ground)];
    points.extend(offsets.clone().map(|(x, y)| (from + x, y)));
    points.extend(offsets.rev().map(|(x, y)| (to - x, y)));
    points.push((to, ground - ARROW));
    points
}
