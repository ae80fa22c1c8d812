//! The few SVG shapes that plots and drawings are made of.

use super::{font, printable};

/// A place on the canvas, with y growing downward.
pub type Point = (f64, f64);

pub const INK: &str = "#222222";
pub const GREY: &str = "#666666";

/// How a line is drawn. `dashes` is an SVG dash array, or empty.
#[derive(Clone, Copy)]
pub struct Stroke<'a> {
    pub colour: &'a str,
    pub width: f64,
    pub dashes: &'a str,
}

/// How a text is set.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub size: f64,
    pub colour: &'a str,
    pub bold: bool,
    /// `start`, `middle` or `end`.
    pub anchor: &'a str,
    /// Degrees, anticlockwise.
    pub turn: f64,
}

impl Type<'_> {
    pub const fn new(size: f64, anchor: &str) -> Type<'_> {
        Type { size, colour: INK, bold: false, anchor, turn: 0.0 }
    }

    /// The same type, made smaller if the text would otherwise be wider than `room`.
    pub fn fitted(self, text: &str, room: f64) -> Self {
        let width = font::width(text, self.size) * if self.bold { font::BOLD_WIDTH } else { 1.0 };
        if width > room { Self { size: self.size * room / width, ..self } } else { self }
    }
}

/// Text that stays text in XML and HTML.
pub fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn coordinates(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

#[derive(Default)]
pub struct Canvas(String);

impl Canvas {
    pub fn line(&mut self, points: &[Point], Stroke { colour, width, dashes }: Stroke) {
        let dashes = if dashes.is_empty() { String::new() } else { format!(r#" stroke-dasharray="{dashes}""#) };
        let points = coordinates(points);
        self.0 += &format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linejoin=\"round\"{dashes}/>\n"
        );
    }

    pub fn polygon(&mut self, points: &[Point], colour: &str, opacity: f64) {
        self.0 +=
            &format!("<polygon points=\"{}\" fill=\"{colour}\" fill-opacity=\"{opacity}\"/>\n", coordinates(points));
    }

    /// A filled box with sharp edges, so that neighbours show no seam.
    pub fn block(&mut self, (left, top): Point, (right, bottom): Point, colour: &str) {
        let (width, height) = (right - left, bottom - top);
        self.0 += &format!(
            "<rect x=\"{left:.2}\" y=\"{top:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" fill=\"{colour}\" shape-rendering=\"crispEdges\"/>\n"
        );
    }

    /// Many boxes of one size and colour, in a fraction of the bytes that [`Self::block`] would take.
    pub fn blocks(&mut self, corners: impl Iterator<Item = Point>, (width, height): Point, colour: &str) {
        let path: String = corners.map(|(x, y)| format!("M{x:.0} {y:.0}h{width}v{height}h-{width}z")).collect();
        self.0 += &format!("<path d=\"{path}\" fill=\"{colour}\" shape-rendering=\"crispEdges\"/>\n");
    }

    pub fn disc(&mut self, (x, y): Point, radius: f64, colour: &str) {
        self.0 += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{colour}\"/>\n");
    }

    /// Sets a text on the baseline at this place.
    pub fn text(&mut self, (x, y): Point, text: &str, Type { size, colour, bold, anchor, turn }: Type) {
        if text.is_empty() {
            return;
        }
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        let turn = if turn == 0.0 { String::new() } else { format!(r#" transform="rotate({} {x:.1} {y:.1})""#, -turn) };
        let text = escape(text);
        self.0 += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" fill=\"{colour}\" text-anchor=\"{anchor}\"{weight}{turn}>{text}</text>\n"
        );
    }

    /// Places another canvas with its top left at this place.
    pub fn place(&mut self, other: &Self, (x, y): Point) {
        self.0 += &format!("<g transform=\"translate({x:.1} {y:.1})\">\n{}</g>\n", other.0);
    }

    /// The document, on white. The title is for screen readers.
    pub fn finish(self, (width, height): Point, title: &str) -> String {
        let (width, height, family, title) = (width.ceil(), height.ceil(), font::FAMILY, escape(title));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"{family}\" role=\"img\">\n<title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\" shape-rendering=\"crispEdges\"/>\n{}</svg>\n",
            self.0
        )
    }
}
