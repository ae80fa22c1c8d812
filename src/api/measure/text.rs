//! Rows as CSV or JSON Lines.

use std::io::Write;
use std::ops::Range;

use super::{COLUMNS, WORDS};
use crate::analysis::rows::{Row, RowError, RowFormat, Rows};
use crate::measure::Measure;
use crate::read::{Origin, Reading, TreeSource};
use crate::report::table::csv;
use crate::stats::Scale;

struct Text {
    json: bool,
    measures: Vec<&'static Measure>,
    /// What JSON puts before each field.
    keys: Vec<String>,
}

#[derive(Default)]
struct Part {
    text: Vec<u8>,
    /// The fields that all rows of the present tree start with.
    lead: Vec<u8>,
}

impl Text {
    #[inline]
    fn key(&self, out: &mut Vec<u8>, column: usize) {
        if self.json {
            out.extend_from_slice(self.keys[column].as_bytes());
        } else if column > 0 {
            out.push(b',');
        }
    }

    #[inline]
    fn text(&self, out: &mut Vec<u8>, column: usize, text: &str) {
        self.key(out, column);
        if self.json {
            serde_json::to_writer(out, text).expect("writing to memory does not fail");
        } else {
            csv::push_text(out, text);
        }
    }

    #[inline]
    fn whole(&self, out: &mut Vec<u8>, column: usize, number: u64) {
        self.key(out, column);
        // Nearly all are this small, and a copy of unknown length costs more than the digits.
        match number {
            0..10 => out.push(b'0' + number as u8),
            10..100 => out.extend_from_slice(&[b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]),
            _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
    }
}

impl RowFormat for Text {
    type Part = Part;

    fn begin_tree(&self, Part { lead, .. }: &mut Part, origin: Origin, id: &str) {
        lead.clear();
        self.text(lead, 0, &origin.file.name);
        self.whole(lead, 1, origin.line);
        self.text(lead, 2, id);
    }

    #[inline]
    fn add(
        &self,
        Part { text, lead }: &mut Part,
        Row { label, category, span: Range { start, end }, shape, words }: Row,
    ) {
        text.extend_from_slice(lead);
        self.text(text, 3, label);
        self.text(text, 4, category);
        self.whole(text, 5, start as u64);
        self.whole(text, 6, end as u64);
        for (column, measure) in (COLUMNS.len()..).zip(&self.measures) {
            let value = measure.of(shape);
            if measure.scale == Scale::Whole {
                self.whole(text, column, value as i64 as u64);
            } else if value == 0.0 {
                self.key(text, column);
                text.extend_from_slice(b"0.0");
            } else {
                self.key(text, column);
                text.extend_from_slice(zmij::Buffer::new().format_finite(value).as_bytes());
            }
        }
        words.into_iter().for_each(|words| self.text(text, self.keys.len() - 1, words));
        if self.json {
            text.push(b'}');
        }
        text.push(b'\n');
    }
}

pub fn write(
    source: &dyn TreeSource,
    rows: &Rows,
    json: bool,
    out: &mut (dyn Write + Send),
) -> Result<Reading, RowError> {
    let measures = rows.measures();
    let names: Vec<&str> = COLUMNS
        .into_iter()
        .chain(measures.iter().map(|measure| measure.name))
        .chain(rows.words.then_some(WORDS))
        .collect();
    let keys = names
        .iter()
        .enumerate()
        .map(|(column, name)| format!("{}\"{name}\":", if column == 0 { '{' } else { ',' }))
        .collect();
    // The heading waits for the first row, so that bad input does not leave an empty table behind.
    let mut heading = (!json).then(|| names.join(",") + "\n");
    rows.stream(source, &Text { json, measures, keys }, |Part { text, .. }| {
        heading.take_if(|_| !text.is_empty()).into_iter().try_for_each(|heading| out.write_all(heading.as_bytes()))?;
        out.write_all(&text)
    })
    .and_then(|reading| Ok(out.write_all(heading.unwrap_or_default().as_bytes()).map(|()| reading)?))
}
