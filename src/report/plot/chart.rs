//! One panel's chart. plotters draws its axes, and its lines and areas from data coordinates; marks and labels,
//! whose size does not depend on the axes, go straight on the canvas.

use std::cell::RefMut;
use std::rc::Rc;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    Cartesian2d, ChartBuilder, Color, DrawingArea, IntoDrawingArea, IntoFont, PathElement, Polygon, RGBColor,
    Rectangle, TextStyle,
};

use super::Panel;
use super::axis::{Axis, TICK_TYPE};
use super::backend::{Backend, Sheet, to_point, to_units};
use crate::report::font;
use crate::report::svg::{Canvas, INK, Point, Stroke, Type};

/// The room for a panel's title, and for the numbers and name of its horizontal axis.
pub const TOP: f64 = 26.0;
pub const BOTTOM: f64 = 42.0;
const RIGHT: f64 = 14.0;
/// The room around the name or the numbers of an axis.
const PADDING: f64 = 6.0;
const NAME_TYPE: f64 = 11.5;

const INFALLIBLE: &str = "drawing on a canvas does not fail";

/// What runs up and down a chart.
pub enum Upright {
    /// Numbers, on an axis.
    Values(Axis),
    /// Rows, counted from the top: row `n` lies between `n` and `n + 1`. Their names are drawn apart.
    Rows {
        count: usize,
        /// The room for a copy of the horizontal axis above them, or 0.
        top_axis: f64,
    },
}

pub struct Chart {
    sheet: Rc<Sheet>,
    area: DrawingArea<Backend, Cartesian2d<RangedCoordf64, RangedCoordf64>>,
    pub top_left: Point,
    pub bottom_right: Point,
}

fn rgb(hex: &str) -> RGBColor {
    let [_, red, green, blue] = u32::from_str_radix(&hex[1..], 16).expect("colours are #RRGGBB").to_be_bytes();
    RGBColor(red, green, blue)
}

fn text_style(size: f64) -> TextStyle<'static> {
    (font::FAMILY, f64::from(to_units(size))).into_font().color(&rgb(INK))
}

impl Chart {
    /// Draws the axes of a panel of this size.
    pub fn new(panel: &Panel, size: Point, x: &Axis, upright: &Upright) -> Self {
        let (y, left, top_axis) = match upright {
            Upright::Values(axis) => (axis.clone(), 54.0, 0.0),
            Upright::Rows { count, top_axis } => (Axis { range: *count as f64..0.0, whole: true }, 4.0, *top_axis),
        };
        let sheet = Rc::new(Sheet::default());
        let root = Backend { sheet: Rc::clone(&sheet), size }.into_drawing_area();
        let mut chart = ChartBuilder::on(&root)
            .margin(to_units(PADDING))
            .margin_top(to_units(TOP))
            .margin_right(to_units(RIGHT))
            .top_x_label_area_size(to_units(top_axis))
            .x_label_area_size(to_units(BOTTOM - PADDING))
            .y_label_area_size(to_units(left))
            .build_cartesian_2d(x.range.clone(), y.range.clone())
            .expect(INFALLIBLE);
        let (top_left, bottom_right) = ((PADDING + left, TOP + top_axis), (size.0 - RIGHT, size.1 - BOTTOM));

        let (x_ticks, y_ticks) = (x.ticks_across(bottom_right.0 - top_left.0), y.ticks(7));
        let (x_label, y_label) = (x.labeller(x_ticks), y.labeller(y_ticks));
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0)
            .bold_line_style(rgb("#E4E4E4").stroke_width(to_units(0.6)))
            .axis_style(rgb("#3C3C3C").stroke_width(to_units(0.9)))
            .set_all_tick_mark_size(to_units(3.0))
            .label_style(text_style(TICK_TYPE))
            .x_labels(x_ticks)
            .x_label_formatter(&x_label);
        match upright {
            Upright::Values(_) => mesh.disable_x_mesh().y_labels(y_ticks).y_label_formatter(&y_label),
            Upright::Rows { .. } => mesh.disable_y_mesh().disable_y_axis().y_labels(0),
        };
        mesh.draw().expect(INFALLIBLE);

        let chart = Self { area: chart.plotting_area().clone(), sheet, top_left, bottom_right };
        chart.name_axes(panel, size, matches!(upright, Upright::Values(_)));
        chart
    }

    /// plotters would give both names one size, and here each is fitted to its own axis.
    fn name_axes(&self, panel: &Panel, (width, height): Point, has_upright_axis: bool) {
        let ((left, top), (right, bottom)) = (self.top_left, self.bottom_right);
        let (name, middle) = (Type::new(NAME_TYPE, "middle"), (left + right) / 2.0);
        let room = 2.0 * (width - middle).min(middle) - PADDING;
        self.canvas().text((middle, height - 9.0), &panel.x_label, name.fitted(&panel.x_label, room));
        if has_upright_axis {
            let turned = Type { turn: 90.0, ..name }.fitted(&panel.y_label, height - BOTTOM);
            self.canvas().text((14.0, (top + bottom) / 2.0), &panel.y_label, turned);
        }
    }

    /// The place of a data point on the canvas; one outside the axes is put on their edge.
    pub fn at(&self, point: (f64, f64)) -> Point {
        let (x, y) = to_point(self.area.map_coordinate(&point));
        (x.clamp(self.top_left.0, self.bottom_right.0), y.clamp(self.top_left.1, self.bottom_right.1))
    }

    /// Joins data points.
    pub fn path(&self, points: Vec<(f64, f64)>, stroke: Stroke<'static>) {
        self.sheet.dashes.set(stroke.dashes);
        let style = rgb(stroke.colour).stroke_width(to_units(stroke.width));
        self.area.draw(&PathElement::new(points, style)).expect(INFALLIBLE);
    }

    /// Fills the area within data points.
    pub fn fill(&self, points: Vec<(f64, f64)>, colour: &str, opacity: f64) {
        self.area.draw(&Polygon::new(points, rgb(colour).mix(opacity))).expect(INFALLIBLE);
    }

    /// Fills the box between two data points.
    pub fn block(&self, corner: (f64, f64), opposite: (f64, f64), colour: &str) {
        self.area.draw(&Rectangle::new([corner, opposite], rgb(colour).filled())).expect(INFALLIBLE);
    }

    /// Draws a level or upright interval between two data points, with a cap at each end.
    pub fn whisker(&self, from: (f64, f64), to: (f64, f64), colour: &str) {
        const CAP: f64 = 3.2;
        let (across, up) = if from.1 == to.1 { (0.0, CAP) } else { (CAP, 0.0) };
        let cap = |(x, y): Point| [(x - across, y - up), (x + across, y + up)];
        let (from, to) = (self.at(from), self.at(to));
        let points = [&cap(from)[..], &[from, to], &cap(to)].concat();
        self.canvas().line(&points, Stroke { colour, width: 1.0, dashes: "" });
    }

    pub fn canvas(&self) -> RefMut<'_, Canvas> {
        self.sheet.canvas.borrow_mut()
    }

    pub fn finish(self) -> Canvas {
        self.sheet.canvas.take()
    }
}
