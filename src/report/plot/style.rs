//! How series are told apart: by Okabe and Ito's colours, which suit colour-blind readers, and for
//! greyscale by dashes and markers too.

use super::rows::distinct;
use super::{LineKind, Panel, Plot};
use crate::report::font;
use crate::report::svg::{Canvas, Point, Stroke, Type};

const COLOURS: [&str; 7] = ["#0072B2", "#E69F00", "#000000", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"];
const DASHES: [&str; 5] = ["", "", "1.5 1.5", "5 2", "6 2 1.5 2"];

/// A regular polygon.
struct Marker {
    corners: u32,
    /// How far it is turned, in corners.
    turn: f64,
    /// Its radius over that of a disc that looks as large.
    size: f64,
}

/// A disc, a triangle, a diamond, a square and an upturned triangle.
const MARKERS: [Marker; 5] = [
    Marker { corners: 12, turn: 0.0, size: 1.0 },
    Marker { corners: 3, turn: 0.0, size: 1.35 },
    Marker { corners: 4, turn: 0.0, size: 1.25 },
    Marker { corners: 4, turn: 0.5, size: 1.2 },
    Marker { corners: 3, turn: 0.5, size: 1.35 },
];

const LEGEND_TYPE: f64 = 12.0;
/// The width of a series' sample in the legend.
const SAMPLE: f64 = 30.0;

/// The style of the series with this number.
#[derive(Clone, Copy)]
pub struct Style(pub usize);

impl Style {
    pub fn colour(self) -> &'static str {
        COLOURS[self.0 % COLOURS.len()]
    }

    pub fn stroke(self) -> Stroke<'static> {
        Stroke { colour: self.colour(), width: 1.4, dashes: DASHES[self.0 % DASHES.len()] }
    }

    /// The corners of its marker at a radius of 1, around the origin.
    pub fn corners(self) -> Vec<Point> {
        let Marker { corners, turn, size } = MARKERS[self.0 % MARKERS.len()];
        let corner = |index: u32| {
            let angle = std::f64::consts::TAU * (f64::from(index) + turn) / f64::from(corners);
            let hundredths = |length: f64| (length * size * 100.0).round() / 100.0;
            (hundredths(angle.sin()), hundredths(-angle.cos()))
        };
        (0..corners).map(corner).collect()
    }

    pub fn marker(self, canvas: &mut Canvas, (x, y): Point, radius: f64) {
        if self.0.is_multiple_of(MARKERS.len()) {
            return canvas.disc((x, y), radius, self.colour());
        }
        let corners: Vec<Point> =
            self.corners().iter().map(|(across, down)| (x + radius * across, y + radius * down)).collect();
        canvas.polygon(&corners, self.colour(), 1.0);
    }
}

/// A figure's series.
pub struct Styles {
    /// Their names, in the order in which they first appear.
    names: Vec<String>,
    /// Those that are drawn with a line, and those that are drawn with markers.
    lined: Vec<String>,
    marked: Vec<String>,
}

impl Styles {
    pub fn of(panels: &[Panel]) -> Self {
        let (mut names, mut lined, mut marked) = (Vec::new(), Vec::new(), Vec::new());
        let mut add = |name, kind: LineKind| {
            names.push(name);
            if kind != LineKind::Points {
                lined.push(name);
            }
            if kind != LineKind::Fit {
                marked.push(name);
            }
        };
        for panel in panels {
            match &panel.plot {
                Plot::Histogram(series) => series.iter().for_each(|bars| add(&bars.name, LineKind::Curve)),
                Plot::Lines(series) => series.iter().for_each(|line| add(&line.name, line.kind)),
                Plot::Dots(marks) | Plot::Bars(marks) => {
                    marks.iter().for_each(|mark| add(&mark.series, LineKind::Points))
                }
                Plot::Map(places) => places.iter().for_each(|place| add(&place.series, LineKind::Points)),
                Plot::Ridges(_) | Plot::Matrix(_) | Plot::Clusters(_) | Plot::Density(_) => {}
            }
        }
        Self { names: distinct(names), lined: distinct(lined), marked: distinct(marked) }
    }

    pub fn get(&self, name: &str) -> Style {
        Style(self.names.iter().position(|known| known == name).unwrap_or(0))
    }

    /// Draws centred rows of the named series below `y`, and returns where they end.
    pub fn draw_legend(&self, canvas: &mut Canvas, width: f64, mut y: f64) -> f64 {
        let shown = |name: &str| font::shortened(name, LEGEND_TYPE, width - 80.0);
        let room = |name: &str| SAMPLE + font::width(&shown(name), LEGEND_TYPE) + 24.0;
        let row_width = |row: &[&String]| row.iter().map(|name| room(name)).sum::<f64>();
        let mut rows: Vec<Vec<&String>> = Vec::new();
        for name in self.names.iter().filter(|name| !name.is_empty()) {
            match rows.last_mut() {
                Some(row) if row_width(row) + room(name) <= width => row.push(name),
                _ => rows.push(vec![name]),
            }
        }
        for row in rows {
            let mut x = (width - row_width(&row)) / 2.0 + 9.0;
            y += 21.0;
            for name in row {
                let style = self.get(name);
                if self.lined.contains(name) {
                    canvas.line(&[(x, y - 4.0), (x + SAMPLE, y - 4.0)], style.stroke());
                }
                if self.marked.contains(name) {
                    style.marker(canvas, (x + SAMPLE / 2.0, y - 4.0), 3.5);
                }
                canvas.text((x + SAMPLE + 6.0, y), &shown(name), Type::new(LEGEND_TYPE, "start"));
                x += room(name);
            }
        }
        y
    }
}
