//! Lays out a figure: its heading, its legend, a grid of panels, and small print.

use super::rows::{MANY_ROWS, Rows, distinct};
use super::style::Styles;
use super::{Line, Panel, Plot, histogram, lines, map, rows};
use crate::report::font;
use crate::report::svg::{Canvas, GREY, Point, Type};

/// The size of a panel in a grid, and of one that stands alone.
const PANEL: Point = (320.0, 230.0);
const LONE_PANEL: Point = (520.0, 330.0);
/// The size of a panel that is one of many with the same axes.
const SMALL_PANEL: Point = (215.0, 165.0);
const NARROWEST: f64 = 420.0;
const MARGIN: f64 = 10.0;

/// One picture.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The stem of its files, perhaps after a subfolder and `/`.
    pub name: String,
    /// Its heading.
    pub title: String,
    /// A line on how to read it, or the empty string.
    pub subtitle: String,
    /// The panels, row by row.
    pub(crate) panels: Vec<Panel>,
    /// How many panels stand side by side.
    pub(crate) columns: usize,
    /// Whether the page shows it even when it has views to pick from.
    pub(crate) on_page: bool,
    /// The rows that all panels share. Without any, each panel names its own.
    rows: Vec<String>,
    /// Whether all panels of lines have the same axes.
    same_axes: bool,
}

/// A panel with what it needs to be drawn.
struct Placed<'a> {
    panel: &'a Panel,
    /// Its size, without the names of its rows.
    size: Point,
    rows: Option<Rows>,
}

impl Figure {
    /// A figure with up to three panels side by side.
    pub(crate) fn new(name: impl Into<String>, title: impl Into<String>, panels: Vec<Panel>) -> Self {
        let columns = if panels.len() == 4 { 2 } else { panels.len().clamp(1, 3) };
        let (name, title, subtitle) = (name.into(), title.into(), String::new());
        Self { name, title, subtitle, panels, columns, on_page: false, rows: Vec::new(), same_axes: false }
    }

    /// Adds a line on how to read it.
    #[must_use]
    pub(crate) fn with_subtitle(self, subtitle: impl Into<String>) -> Self {
        Self { subtitle: subtitle.into(), ..self }
    }

    /// Gives all panels these rows in this order, and names them once, at the left.
    #[must_use]
    pub(crate) fn with_rows(self, rows: Vec<String>) -> Self {
        let most_columns = if rows.len() > MANY_ROWS { 8 } else { 4 };
        let bands = self.panels.len().div_ceil(most_columns).max(1);
        Self { columns: self.panels.len().div_ceil(bands), rows, ..self }
    }

    /// Makes the panels of lines small, and gives them all the same axes.
    #[must_use]
    pub(crate) fn with_same_axes(self) -> Self {
        let columns = if self.panels.len() <= 9 { self.columns } else { 4 };
        Self { same_axes: true, columns, ..self }
    }

    /// Has the page show it.
    #[must_use]
    pub(crate) fn on_page(self) -> Self {
        Self { on_page: true, ..self }
    }

    fn rows_of(&self, plot: &Plot) -> Option<Rows> {
        let shared_or = |own: Vec<String>| if self.rows.is_empty() { own } else { self.rows.clone() };
        match plot {
            Plot::Ridges(series) => Some(Rows::for_ridges(shared_or(distinct(series.iter().map(|bars| &bars.name))))),
            Plot::Dots(marks) | Plot::Bars(marks) => {
                let names = shared_or(distinct(marks.iter().map(|mark| &mark.row)));
                Some(Rows::for_marks(names, self.most_series_in_a_row()))
            }
            _ => None,
        }
    }

    /// Taken over all panels, so that their rows line up.
    fn most_series_in_a_row(&self) -> usize {
        let count = |panel: &Panel| match &panel.plot {
            Plot::Dots(marks) | Plot::Bars(marks) => distinct(marks.iter().map(|mark| &mark.series)).len(),
            _ => 0,
        };
        self.panels.iter().map(count).max().unwrap_or(0)
    }

    fn place<'a>(&self, panel: &'a Panel) -> Placed<'a> {
        let (rows, is_alone) = (self.rows_of(&panel.plot), self.panels.len() == 1);
        let size = match (&panel.plot, &rows) {
            (_, Some(rows)) if is_alone => (440.0, rows.height()),
            (_, Some(rows)) => ((780.0 / self.columns.max(1) as f64).clamp(185.0, 300.0), rows.height()),
            (Plot::Matrix(matrix), _) => matrix.size(),
            (Plot::Clusters(clusters), _) => clusters.size(),
            (Plot::Map(places), _) => map::size(places),
            _ if is_alone => LONE_PANEL,
            _ if self.same_axes => SMALL_PANEL,
            _ => PANEL,
        };
        Placed { panel, size, rows }
    }

    fn all_lines(&self) -> impl Iterator<Item = &Line> {
        self.panels.iter().flat_map(|panel| if let Plot::Lines(series) = &panel.plot { &series[..] } else { &[] })
    }

    fn draw_panel(&self, &Placed { panel, size, ref rows }: &Placed, styles: &Styles) -> Canvas {
        let rows = || rows.as_ref().expect("a plot of rows has been given them");
        let mut canvas = match &panel.plot {
            Plot::Histogram(series) => histogram::draw_overlay(panel, size, series, styles),
            Plot::Ridges(series) => histogram::draw_ridges(panel, size.0, series, rows(), styles),
            Plot::Dots(marks) => rows::draw_dots(panel, size.0, marks, rows(), styles),
            Plot::Bars(marks) => rows::draw_bars(panel, size.0, marks, rows(), styles),
            Plot::Lines(series) => {
                let axes = if self.same_axes { lines::axes(self.all_lines()) } else { lines::axes(series.iter()) };
                lines::draw(panel, size, series, axes, styles)
            }
            Plot::Map(places) => map::draw(panel, size, places, styles),
            Plot::Matrix(matrix) => matrix.draw(0.0),
            Plot::Clusters(clusters) => clusters.draw(),
            Plot::Density(density) => density.draw(panel, size),
        };
        let has_upright_axis = matches!(panel.plot, Plot::Histogram(_) | Plot::Lines(_) | Plot::Map(_));
        let indent = if has_upright_axis { 30.0 } else { 0.0 };
        let (room, bold) = (size.0 - indent - 12.0, Type { bold: true, ..Type::new(12.5, "middle") });
        let title = font::shortened(&panel.title, 9.5, room);
        canvas.text(((size.0 + indent) / 2.0, 17.0), &title, bold.fitted(&title, room));
        canvas
    }

    /// Draws the panels, and returns the size of their grid.
    fn draw_grid(&self, canvas: &mut Canvas, styles: &Styles) -> Point {
        let placed: Vec<Placed> = self.panels.iter().map(|panel| self.place(panel)).collect();
        let widest = placed.iter().map(|placed| placed.size.0).fold(0.0, f64::max);
        let gutter = placed.iter().filter_map(|placed| placed.rows.as_ref()).map(Rows::gutter).fold(0.0, f64::max);
        let (mut width, mut y) = (0.0_f64, 0.0);
        for band in placed.chunks(self.columns.max(1)) {
            let mut x = 0.0;
            for (column, placed) in band.iter().enumerate() {
                if column == 0 || self.rows.is_empty() {
                    x += gutter;
                    if let Some(rows) = &placed.rows {
                        rows.draw_names(canvas, (x + 2.0, y));
                    }
                }
                canvas.place(&self.draw_panel(placed, styles), (x, y));
                x += widest;
            }
            width = width.max(x);
            y += band.iter().map(|placed| placed.size.1).fold(0.0, f64::max);
        }
        (width, y)
    }

    /// Draws it, with `footer` in small print.
    pub fn to_svg(&self, footer: &str) -> String {
        let (styles, mut grid) = (Styles::of(&self.panels), Canvas::default());
        let (grid_width, grid_height) = self.draw_grid(&mut grid, &styles);
        let width = (grid_width + 2.0 * MARGIN).max(NARROWEST);
        let (mut canvas, mut y, room) = (Canvas::default(), 6.0, width - 4.0 * MARGIN);
        for line in font::wrap(&self.title, 16.0 * font::BOLD_WIDTH, room) {
            y += 20.0;
            canvas.text((width / 2.0, y), &line, Type { bold: true, ..Type::new(16.0, "middle") }.fitted(&line, room));
        }
        for line in font::wrap(&self.subtitle, 11.5, room) {
            y += 16.0;
            canvas.text(
                (width / 2.0, y),
                &line,
                Type { colour: GREY, ..Type::new(11.5, "middle") }.fitted(&line, room),
            );
        }
        y = styles.draw_legend(&mut canvas, width, y) + 6.0;
        canvas.place(&grid, ((width - grid_width) / 2.0, y));
        y += grid_height;
        if !footer.is_empty() {
            y += 12.0;
            let small = Type { colour: GREY, ..Type::new(8.0, "end") }.fitted(footer, width - 2.0 * MARGIN);
            canvas.text((width - MARGIN, y), footer, small);
        }
        let title = match self.panels.first() {
            Some(panel) if self.title.is_empty() => &panel.title,
            _ => &self.title,
        };
        canvas.finish((width, y + 6.0), title)
    }
}
