//! Figures: a grid of panels under one title and legend. Each kind of plot has its own file.

mod axis;
mod backend;
mod chart;
mod dendrogram;
mod density;
mod figure;
mod histogram;
mod lines;
mod map;
mod matrix;
mod rows;
mod shade;
mod style;
#[cfg(all(test, feature = "png"))]
mod tests;

pub use density::Density;
pub use figure::Figure;
pub use histogram::Bars;
pub use lines::{Line, LineKind};
pub use map::Place;
pub use matrix::{Clusters, Matrix};
pub use rows::RowMark;
pub(crate) use rows::{MANY_ROWS, distinct};
pub(super) use style::Style;

/// From this many series on, lines hide each other, and each gets a row or a panel of its own.
pub(crate) const FEWEST_RIDGES: usize = 5;

/// What a panel shows. Series with one name get one style throughout a figure.
#[derive(Clone, Debug)]
pub enum Plot {
    /// One histogram, or a few laid over each other.
    Histogram(Vec<Bars>),
    /// Histograms in a row each.
    Ridges(Vec<Bars>),
    /// Values and their intervals, in named rows.
    Dots(Vec<RowMark>),
    /// Horizontal bars from 0, in named rows.
    Bars(Vec<RowMark>),
    /// Curves, paths or points.
    Lines(Vec<Line>),
    /// Labelled points.
    Map(Vec<Place>),
    /// A table of values from 0 to 1 as shaded cells.
    Matrix(Matrix),
    /// A matrix of pairs, ordered by clustering.
    Clusters(Clusters),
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
    /// What the vertical axis shows, if it has numbers.
    pub y_label: String,
    /// The data.
    pub plot: Plot,
}

impl Panel {
    /// A panel. Histograms that are too many to lay over each other become ridges.
    pub fn new(title: impl Into<String>, x_label: impl Into<String>, y_label: impl Into<String>, plot: Plot) -> Self {
        let plot = match plot {
            Plot::Histogram(series) if series.len() >= FEWEST_RIDGES => Plot::Ridges(series),
            other => other,
        };
        Self { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), plot }
    }
}
