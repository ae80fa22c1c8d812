//! Rows as CSV or JSON Lines.

use std::io::Write;

use crate::analysis::rows::{Column, RowError, RowFormat, Rows, Value};
use crate::read::{Reading, TreeSource};
use crate::report::table::csv;

#[derive(Default)]
struct Part {
    text: Vec<u8>,
    /// What all rows of the present tree start with, and the number of columns in that.
    start: Vec<u8>,
    start_columns: usize,
    /// What they end with.
    end: Vec<u8>,
}

/// How a format writes a row.
trait Notation: Sync {
    /// What ends a row.
    const END: &[u8];
    /// What stands for a missing value.
    const MISSING: &[u8];

    /// Writes what comes before the value of a column.
    fn push_key(&self, out: &mut Vec<u8>, column: usize);

    fn push_text(out: &mut Vec<u8>, text: &str);
}

struct Csv;

impl Notation for Csv {
    const END: &[u8] = b"\n";
    const MISSING: &[u8] = b"";

    #[inline]
    fn push_key(&self, out: &mut Vec<u8>, column: usize) {
        if column > 0 {
            out.push(b',');
        }
    }

    #[inline]
    fn push_text(out: &mut Vec<u8>, text: &str) {
        csv::push_text(out, text);
    }
}

struct Json {
    keys: Vec<Vec<u8>>,
}

impl Json {
    fn new(columns: &[Column]) -> Self {
        let key = |(index, column): (usize, &Column)| {
            let mut key = vec![if index == 0 { b'{' } else { b',' }];
            Self::push_text(&mut key, &column.name);
            key.push(b':');
            key
        };
        Self { keys: columns.iter().enumerate().map(key).collect() }
    }
}

impl Notation for Json {
    const END: &[u8] = b"}\n";
    const MISSING: &[u8] = b"null";

    #[inline]
    fn push_key(&self, out: &mut Vec<u8>, column: usize) {
        out.extend_from_slice(&self.keys[column]);
    }

    #[inline]
    fn push_text(out: &mut Vec<u8>, text: &str) {
        serde_json::to_writer(out, text).expect("writing to memory does not fail");
    }
}

struct Lines<N> {
    notation: N,
    columns: usize,
}

impl<N: Notation> Lines<N> {
    #[inline]
    fn push_values(&self, out: &mut Vec<u8>, first_column: usize, values: &[Value]) {
        for (column, value) in (first_column..).zip(values) {
            self.notation.push_key(out, column);
            match *value {
                Value::Text(text) => N::push_text(out, text),
                // Nearly all are this small, and a copy of unknown length costs more than the digits.
                Value::Whole(number @ 0..10) => out.push(b'0' + number as u8),
                Value::Whole(number @ 10..100) => {
                    out.extend_from_slice(&[b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]);
                }
                Value::Whole(number) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
                // This is also for -0.0.
                Value::Real(0.0) => out.extend_from_slice(b"0.0"),
                Value::Real(number) => out.extend_from_slice(zmij::Buffer::new().format_finite(number).as_bytes()),
                Value::Missing => out.extend_from_slice(N::MISSING),
            }
        }
    }
}

impl<N: Notation> RowFormat for Lines<N> {
    type Part = Part;

    fn share(&self, part: &mut Part, first: &[Value], last: &[Value]) {
        part.start.clear();
        self.push_values(&mut part.start, 0, first);
        part.start_columns = first.len();
        part.end.clear();
        self.push_values(&mut part.end, self.columns - last.len(), last);
        part.end.extend_from_slice(N::END);
    }

    #[inline]
    fn add(&self, part: &mut Part, values: &[Value]) {
        part.text.extend_from_slice(&part.start);
        self.push_values(&mut part.text, part.start_columns, values);
        part.text.extend_from_slice(&part.end);
    }
}

pub fn write_csv(source: &dyn TreeSource, rows: &Rows, out: &mut (dyn Write + Send)) -> Result<Reading, RowError> {
    let columns = rows.columns();
    let lines = Lines { notation: Csv, columns: columns.len() };
    let mut heading = Vec::new();
    lines.push_values(&mut heading, 0, &columns.iter().map(|column| Value::Text(&column.name)).collect::<Vec<_>>());
    heading.push(b'\n');
    let reading = rows.stream(source, &lines, |part| {
        // The heading waits for the first row, so that bad input does not leave an empty table behind.
        if !part.text.is_empty() {
            out.write_all(&std::mem::take(&mut heading))?;
        }
        out.write_all(&part.text)
    })?;
    out.write_all(&heading)?;
    Ok(reading)
}

pub fn write_json(source: &dyn TreeSource, rows: &Rows, out: &mut (dyn Write + Send)) -> Result<Reading, RowError> {
    let columns = rows.columns();
    let lines = Lines { notation: Json::new(&columns), columns: columns.len() };
    rows.stream(source, &lines, |part| out.write_all(&part.text))
}
