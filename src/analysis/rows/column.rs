//! What rows are made of, and what a way of writing them must do.

use crate::measure::Measure;
use crate::stats::Scale;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Text.
    Text,
    /// Whole numbers.
    Whole,
    /// Other numbers.
    Real,
}

/// The heading of a column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// Its name.
    pub name: String,
    /// What it holds.
    pub kind: Kind,
    /// Whether some rows may have no value in it.
    pub is_optional: bool,
}

impl Column {
    pub(super) fn new(name: &str, kind: Kind) -> Self {
        Self { name: name.to_owned(), kind, is_optional: false }
    }

    pub(super) fn of_measure(measure: &Measure) -> Self {
        let kind = if measure.scale == Scale::Whole { Kind::Whole } else { Kind::Real };
        Self { is_optional: measure.may_be_undefined(), ..Self::new(measure.name, kind) }
    }
}

/// One cell of a row.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    Text(&'a str),
    Whole(u64),
    Real(f64),
    Missing,
}

impl Value<'_> {
    #[inline]
    pub(super) fn of_measure(measure: &Measure, value: Option<f64>) -> Self {
        match value {
            // By way of i64, since that conversion is one instruction.
            Some(value) if measure.scale == Scale::Whole => Self::Whole(value as i64 as u64),
            Some(value) => Self::Real(value),
            None => Self::Missing,
        }
    }
}

/// A way to write rows. Threads fill parts side by side.
pub trait RowFormat: Sync {
    /// The rows of some consecutive trees.
    type Part: Default + Send;

    /// Sets the values with which the following rows all begin and end.
    fn share(&self, part: &mut Self::Part, first: &[Value], last: &[Value]);

    /// Adds a row, of which these values are the middle.
    fn add(&self, part: &mut Self::Part, values: &[Value]);
}
