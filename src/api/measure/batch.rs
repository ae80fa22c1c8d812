//! Rows as typed columns, laid out as Arrow and Parquet want them.

use crate::analysis::rows::{Column, Kind, RowFormat, Value};

/// The values of one column. A row without a value holds 0 or the empty text.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Texts.
    Text {
        /// All of them, end to end.
        text: String,
        /// Where each ends.
        ends: Vec<usize>,
    },
    /// Whole numbers.
    Whole(Vec<i64>),
    /// Other numbers.
    Real(Vec<f64>),
}

/// One column of a [`Batch`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cells {
    /// A value for each row.
    pub values: Values,
    /// The rows that have none, in rising order.
    pub missing: Vec<usize>,
}

impl Cells {
    fn new(kind: Kind) -> Self {
        let values = match kind {
            Kind::Text => Values::Text { text: String::new(), ends: Vec::new() },
            Kind::Whole => Values::Whole(Vec::new()),
            Kind::Real => Values::Real(Vec::new()),
        };
        Self { values, missing: Vec::new() }
    }

    #[inline]
    fn push(&mut self, row: usize, value: Value) {
        match (&mut self.values, value) {
            (Values::Text { text, ends }, Value::Text(more)) => {
                text.push_str(more);
                ends.push(text.len());
            }
            (Values::Whole(numbers), Value::Whole(number)) => numbers.push(number as i64),
            (Values::Real(numbers), Value::Real(number)) => numbers.push(number),
            (values, _) => {
                debug_assert!(matches!(value, Value::Missing), "{value:?} is in a column of another kind");
                self.missing.push(row);
                match values {
                    Values::Text { text, ends } => ends.push(text.len()),
                    Values::Whole(numbers) => numbers.push(0),
                    Values::Real(numbers) => numbers.push(0.0),
                }
            }
        }
    }
}

/// Some consecutive rows.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    /// How many there are.
    pub rows: usize,
    /// Their values, column by column.
    pub columns: Vec<Cells>,
}

/// A copy of a [`Value`] that several rows share.
enum Shared {
    Text(String),
    Other(Value<'static>),
}

impl Shared {
    fn of(value: &Value) -> Self {
        match *value {
            Value::Text(text) => Self::Text(text.to_owned()),
            Value::Whole(number) => Self::Other(Value::Whole(number)),
            Value::Real(number) => Self::Other(Value::Real(number)),
            Value::Missing => Self::Other(Value::Missing),
        }
    }

    fn value(&self) -> Value<'_> {
        match self {
            Self::Text(text) => Value::Text(text),
            Self::Other(value) => *value,
        }
    }
}

#[derive(Default)]
pub(super) struct Part {
    pub batch: Batch,
    first: Vec<Shared>,
    last: Vec<Shared>,
}

/// The format that fills batches of these columns.
pub(super) struct Typed<'a>(pub &'a [Column]);

impl RowFormat for Typed<'_> {
    type Part = Part;

    fn share(&self, part: &mut Part, first: &[Value], last: &[Value]) {
        if part.batch.columns.is_empty() {
            part.batch.columns = self.0.iter().map(|column| Cells::new(column.kind)).collect();
        }
        part.first = first.iter().map(Shared::of).collect();
        part.last = last.iter().map(Shared::of).collect();
    }

    fn add(&self, Part { batch, first, last }: &mut Part, values: &[Value]) {
        let row = first.iter().map(Shared::value).chain(values.iter().copied()).chain(last.iter().map(Shared::value));
        for (cells, value) in batch.columns.iter_mut().zip(row) {
            cells.push(batch.rows, value);
        }
        batch.rows += 1;
    }
}
