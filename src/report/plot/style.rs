//! How series are told apart: by Okabe and Ito's colours, which suit colour-blind readers, and for
//! greyscale by dashes and markers too.

use super::{Panel, Plot};
use crate::report::font;
use crate::report::svg::{Canvas, Point, Stroke, Type};

const COLOURS: [&str; 7] = ["#0072B2", "#E69F00", "#000000", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"];
const DASHES: [&str; 5] = ["", "", "1.5 1.5", "5 2", "6 2 1.5 2"];

#[derive(Clone, Copy)]
pub struct Style(usize);

impl Style {
    pub fn colour(self) -> &'static str {
        COLOURS[self.0 % COLOURS.len()]
    }

    pub fn stroke(self) -> Stroke<'static> {
        Stroke { colour: self.colour(), width: 1.4, dashes: DASHES[self.0 % DASHES.len()] }
    }

    /// A disc, a triangle, a diamond, a square or an upturned triangle.
    pub fn marker(self, canvas: &mut Canvas, (x, y): Point, radius: f64) {
        let (corners, turn, size) =
            [(12, 0.0, 1.0), (3, 0.0, 1.35), (4, 0.0, 1.25), (4, 0.5, 1.2), (3, 0.5, 1.35)][self.0 % 5];
        let corner = |index: u32| {
            let angle = std::f64::consts::TAU * (f64::from(index) + turn) / f64::from(corners);
            (x + radius * size * angle.sin(), y - radius * size * angle.cos())
        };
        canvas.polygon(&(0..corners).map(corner).collect::<Vec<_>>(), self.colour(), 1.0);
    }
}

/// The names of a figure's series, in the order in which they first appear.
pub struct Styles<'a>(Vec<&'a str>);

impl<'a> Styles<'a> {
    pub fn of(panels: &'a [Panel]) -> Self {
        let mut names: Vec<&str> = Vec::new();
        for panel in panels {
            let in_panel: Vec<&str> = match &panel.plot {
                Plot::Histogram(series) => series.iter().map(|bars| bars.name.as_str()).collect(),
                Plot::Lines(series) => series.iter().map(|line| line.name.as_str()).collect(),
                Plot::Matrix(_) | Plot::Density(_) => Vec::new(),
            };
            for name in in_panel {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        Self(names)
    }

    pub fn get(&self, name: &str) -> Style {
        Style(self.0.iter().position(|known| *known == name).unwrap_or(0))
    }

    /// Draws centred rows of the named series below `y`, and returns where they end.
    pub fn draw_legend(&self, canvas: &mut Canvas, width: f64, mut y: f64) -> f64 {
        const SIZE: f64 = 12.0;
        const SAMPLE: f64 = 30.0;
        let room = |name: &str| SAMPLE + font::width(name, SIZE).min(width - 80.0) + 24.0;
        let named: Vec<&str> = self.0.iter().copied().filter(|name| !name.is_empty()).collect();
        let mut rest = &named[..];
        while !rest.is_empty() {
            let mut used = 0.0;
            let fits = |name: &&&str| {
                used += room(name);
                used <= width
            };
            let (row, later) = rest.split_at(rest.iter().take_while(fits).count().max(1));
            let mut x = (width - row.iter().map(|name| room(name)).sum::<f64>()) / 2.0 + 9.0;
            y += 21.0;
            for name in row {
                let style = self.get(name);
                canvas.line(&[(x, y - 4.0), (x + SAMPLE, y - 4.0)], style.stroke());
                style.marker(canvas, (x + SAMPLE / 2.0, y - 4.0), 3.5);
                canvas.text((x + SAMPLE + 6.0, y), name, Type::new(SIZE, "start").fitted(name, width - 80.0));
                x += room(name);
            }
            rest = later;
        }
        y
    }
}
