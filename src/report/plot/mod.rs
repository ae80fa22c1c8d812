//! Figures: a grid of panels under one title and legend. Each kind of plot has its own file.

mod axes;
mod heat;
mod histogram;
mod lines;
mod style;

pub use heat::{Density, Matrix};
pub use histogram::Bars;
pub use lines::{Line, LineKind};
use style::Styles;

use super::font;
use super::svg::{Canvas, GREY, Point, Type};

/// The size of a panel in a grid, and of one that stands alone.
const PANEL: Point = (340.0, 235.0);
const LONE_PANEL: Point = (520.0, 330.0);
const MARGIN: f64 = 10.0;

/// What a panel shows. Series with one name get one style throughout a figure.
#[derive(Clone, Debug)]
pub enum Plot {
    /// One histogram, or several laid over each other.
    Histogram(Vec<Bars>),
    /// Curves, paths or points.
    Lines(Vec<Line>),
    /// A table of values from 0 to 1 as shaded cells.
    Matrix(Matrix),
    /// A joint distribution as shaded cells.
    Density(Density),
}

/// One plot with its title and axes.
#[derive(Clone, Debug)]
pub struct Panel {
    /// The line above it.
    pub title: String,
    /// What the horizontal axis shows.
    pub x_label: String,
    /// What the vertical axis shows.
    pub y_label: String,
    /// The data.
    pub plot: Plot,
}

impl Panel {
    /// A panel.
    pub fn new(title: impl Into<String>, x_label: impl Into<String>, y_label: impl Into<String>, plot: Plot) -> Self {
        Self { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), plot }
    }

    fn draw(&self, size: Point, styles: &Styles) -> Canvas {
        let mut canvas = Canvas::default();
        match &self.plot {
            Plot::Histogram(series) => histogram::draw(&mut canvas, self, size, series, styles),
            Plot::Lines(series) => lines::draw(&mut canvas, self, size, series, styles),
            Plot::Matrix(matrix) => matrix.draw(&mut canvas),
            Plot::Density(density) => density.draw(&mut canvas, self, size),
        }
        let heading = Type { bold: true, ..Type::new(12.5, "middle") }.fitted(&self.title, size.0 - 30.0);
        canvas.text((size.0 / 2.0 + 12.0, 17.0), &self.title, heading);
        canvas
    }
}

/// One picture.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The stem of its files.
    pub name: String,
    /// Its heading.
    pub title: String,
    /// A line on how to read it, or the empty string.
    pub subtitle: String,
    /// The panels, row by row.
    pub panels: Vec<Panel>,
    /// How many panels stand side by side.
    pub columns: usize,
    /// Whether the page shows it even when it has views to pick from.
    pub on_page: bool,
}

impl Figure {
    /// A figure with up to three panels side by side.
    pub fn new(name: impl Into<String>, title: impl Into<String>, panels: Vec<Panel>) -> Self {
        let columns = if panels.len() == 4 { 2 } else { panels.len().clamp(1, 3) };
        Self { name: name.into(), title: title.into(), subtitle: String::new(), panels, columns, on_page: false }
    }

    /// Adds a line on how to read it.
    #[must_use]
    pub fn with_subtitle(self, subtitle: impl Into<String>) -> Self {
        Self { subtitle: subtitle.into(), ..self }
    }

    /// Has the page show it.
    #[must_use]
    pub fn on_page(self) -> Self {
        Self { on_page: true, ..self }
    }

    fn panel_size(&self) -> Point {
        let size = |panel: &Panel| match &panel.plot {
            Plot::Matrix(matrix) => matrix.size(),
            _ if self.panels.len() == 1 => LONE_PANEL,
            _ => PANEL,
        };
        self.panels
            .iter()
            .map(size)
            .fold((PANEL.0 - 80.0, 0.0), |(width, height), (x, y)| (x.max(width), y.max(height)))
    }

    /// Draws it, with `footer` in small print.
    pub fn to_svg(&self, footer: &str) -> String {
        let (size, columns) = (self.panel_size(), self.columns.max(1));
        let width = size.0 * columns as f64 + 2.0 * MARGIN;
        let (mut canvas, mut y) = (Canvas::default(), 0.0);
        if !self.title.is_empty() {
            y += 26.0;
            let heading = Type { bold: true, ..Type::new(16.0, "middle") }.fitted(&self.title, width - 2.0 * MARGIN);
            canvas.text((width / 2.0, y), &self.title, heading);
        }
        for line in wrap(&self.subtitle, 11.5, width - 4.0 * MARGIN) {
            y += 17.0;
            canvas.text((width / 2.0, y), &line, Type { colour: GREY, ..Type::new(11.5, "middle") });
        }
        let styles = Styles::of(&self.panels);
        y = styles.draw_legend(&mut canvas, width, y) + 6.0;
        for row in self.panels.chunks(columns) {
            for (column, panel) in row.iter().enumerate() {
                canvas.place(&panel.draw(size, &styles), (MARGIN + column as f64 * size.0, y));
            }
            y += size.1;
        }
        if !footer.is_empty() {
            y += 12.0;
            let small = Type { colour: GREY, ..Type::new(8.0, "end") }.fitted(footer, width - 2.0 * MARGIN);
            canvas.text((width - MARGIN, y), footer, small);
        }
        let title = self.panels.first().filter(|_| self.title.is_empty()).map_or(&self.title, |panel| &panel.title);
        canvas.finish((width, y + 6.0), title)
    }
}

fn wrap(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if font::width(&format!("{line} {word}"), size) <= room => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
