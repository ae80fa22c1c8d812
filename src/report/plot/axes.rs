//! A panel's axes, ticks and grid, laid out by plotters.

use std::ops::Range;

use plotters::prelude::*;

use super::Panel;
use crate::report::font;
use crate::report::svg::{Canvas, Point, Type};
use crate::report::table::fixed;

/// plotters rounds to whole pixels, so it draws this many times too large.
const ZOOM: f64 = 8.0;
/// plotters divides font sizes by this.
const FONT_FACTOR: f64 = 1.24;

const TOP: f64 = 26.0;
const RIGHT: f64 = 14.0;
const LEFT: f64 = 58.0;
const BOTTOM: f64 = 46.0;

/// The range of one axis.
#[derive(Clone)]
pub struct Axis {
    pub range: Range<f64>,
    /// Ticks belong at whole numbers only.
    pub whole: bool,
}

impl Axis {
    /// An axis a little wider than these values.
    pub fn around(values: impl Iterator<Item = f64> + Clone) -> Self {
        let (low, high) =
            values.clone().fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let (low, high) = if low > high { (0.0, 1.0) } else { (low, high) };
        let margin = if high - low > 1e-9 { (high - low) * 0.04 } else { 1.0 };
        let whole = values.into_iter().all(|value| value.fract() == 0.0) && high - low > 1.0;
        Self { range: low - margin..high + margin, whole }
    }

    fn ticks(&self, most: usize) -> usize {
        let whole_numbers = (self.range.end.floor() - self.range.start.ceil()) as usize + 1;
        if self.whole { most.min(whole_numbers) } else { most }
    }

    fn label(&self, value: f64) -> String {
        if self.whole && (value - value.round()).abs() > 1e-6 {
            return String::new();
        }
        fixed(value, 4).trim_end_matches('0').trim_end_matches('.').replace('-', "−")
    }
}

/// Maps data to places in a panel.
pub struct Frame {
    x: Range<f64>,
    y: Range<f64>,
    pub top_left: Point,
    pub bottom_right: Point,
}

impl Frame {
    /// Draws the axes of a panel of this size.
    pub fn draw(canvas: &mut Canvas, panel: &Panel, (width, height): Point, x: &Axis, y: &Axis) -> Self {
        let mut svg = String::new();
        draw_mesh(&mut svg, (width, height), x, y).expect("drawing to memory does not fail");
        // Without its own <svg> tag, whose clipping would double the time that a PNG takes.
        let shapes = svg.split_once('>').and_then(|(_, rest)| rest.trim().strip_suffix("</svg>"));
        canvas.embed(shapes.unwrap_or(&svg), (0.0, 0.0), 1.0 / ZOOM);
        let (top_left, bottom_right) = ((LEFT, TOP), (width - RIGHT, height - BOTTOM));
        let label = Type::new(11.5, "middle");
        canvas.text(
            ((LEFT + bottom_right.0) / 2.0, height - 11.0),
            &panel.x_label,
            label.fitted(&panel.x_label, width - LEFT),
        );
        let upright = Type { turn: 90.0, ..label }.fitted(&panel.y_label, height - BOTTOM);
        canvas.text((15.0, (TOP + bottom_right.1) / 2.0), &panel.y_label, upright);
        Self { x: x.range.clone(), y: y.range.clone(), top_left, bottom_right }
    }

    /// The place of a data point; one outside the axes is put on their edge.
    pub fn at(&self, x: f64, y: f64) -> Point {
        let share =
            |value: f64, range: &Range<f64>| ((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0);
        let ((left, top), (right, bottom)) = (self.top_left, self.bottom_right);
        (left + share(x, &self.x) * (right - left), bottom - share(y, &self.y) * (bottom - top))
    }
}

fn draw_mesh(svg: &mut String, (width, height): Point, x: &Axis, y: &Axis) -> Result<(), Box<dyn std::error::Error>> {
    let zoomed = |length: f64| (length * ZOOM) as u32;
    let area = SVGBackend::with_string(svg, (zoomed(width), zoomed(height))).into_drawing_area();
    let mut chart = ChartBuilder::on(&area)
        .margin_top(zoomed(TOP))
        .margin_right(zoomed(RIGHT))
        .x_label_area_size(zoomed(BOTTOM))
        .y_label_area_size(zoomed(LEFT))
        .build_cartesian_2d(x.range.clone(), y.range.clone())?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(RGBColor(228, 228, 228).stroke_width(zoomed(0.6)))
        .axis_style(RGBColor(60, 60, 60).stroke_width(zoomed(0.9)))
        .set_all_tick_mark_size(zoomed(3.0))
        .label_style((font::FAMILY, 10.5 * ZOOM * FONT_FACTOR).into_font().color(&RGBColor(34, 34, 34)))
        .x_labels(x.ticks(if x.range.end > 5000.0 { 5 } else { 9 }))
        .y_labels(y.ticks(7))
        .x_label_formatter(&|&value| x.label(value))
        .y_label_formatter(&|&value| y.label(value))
        .draw()?;
    Ok(area.present()?)
}
