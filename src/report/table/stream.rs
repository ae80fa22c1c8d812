//! Tables with more rows than memory should hold.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use super::{Cell, Format, Signature, Table, csv, json, latex, markdown, text};

/// How many rows a stream holds back. LaTeX's floats divide it evenly.
const BLOCK: usize = 25 * latex::ROWS_PER_FLOAT;

type RowMaker = dyn Fn(&mut dyn FnMut(&[Cell]) -> io::Result<()>) -> io::Result<()> + Send + Sync;

/// Rows that are made anew whenever their table is written.
#[derive(Clone)]
pub struct StreamedRows(Arc<RowMaker>);

impl StreamedRows {
    /// `make` hands each row in turn to the function that it is given, and stops at that function's first error.
    pub fn new(
        make: impl Fn(&mut dyn FnMut(&[Cell]) -> io::Result<()>) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(make))
    }

    pub(super) fn try_for_each(&self, take: &mut dyn FnMut(&[Cell]) -> io::Result<()>) -> io::Result<()> {
        (self.0)(take)
    }
}

impl fmt::Debug for StreamedRows {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("StreamedRows")
    }
}

impl PartialEq for StreamedRows {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Writes a table whose rows arrive one by one, and whose signature is known only after the last.
///
/// A table of one block comes out as any other does. In a longer one, text is aligned block by block, each under
/// the headings, and JSON and LaTeX have the signature last.
pub struct TableStream {
    /// The table, with the rows that are held back.
    block: Table,
    format: Format,
    rows_written: usize,
}

impl TableStream {
    /// A stream with the title, headings and notes of this table.
    pub fn new(head: Table, format: Format) -> Self {
        Self { block: head, format, rows_written: 0 }
    }

    /// Adds a row.
    pub fn push(&mut self, row: Vec<Cell>, out: &mut dyn Write) -> io::Result<()> {
        if self.block.rows.len() >= BLOCK {
            self.write_block(out)?;
        }
        self.block.row(row);
        Ok(())
    }

    fn write_block(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let (block, is_first) = (&self.block, self.rows_written == 0);
        let opening = match self.format {
            _ if !is_first => String::new(),
            Format::Table => text::title(block),
            Format::Csv => csv::heading(block),
            Format::Json => "{\n  \"rows\": [".to_owned(),
            Format::Markdown => markdown::heading(block),
            Format::Latex => String::new(),
        };
        out.write_all(opening.as_bytes())?;
        match self.format {
            Format::Table => writeln!(out, "{}", text::grid(block))?,
            Format::Csv => csv::write_rows(block, out)?,
            Format::Json => json::write_rows(block, self.rows_written, out)?,
            Format::Markdown => out.write_all(markdown::rows(block).as_bytes())?,
            Format::Latex => out.write_all(latex::floats(block, &latex::label(block), self.rows_written).as_bytes())?,
        }
        self.rows_written += block.rows.len();
        self.block.rows.clear();
        Ok(())
    }

    /// Writes the rest.
    pub fn finish(mut self, signature: &Signature, out: &mut dyn Write) -> io::Result<()> {
        if self.rows_written == 0 {
            return super::write(&[self.block], signature, self.format, out);
        }
        self.write_block(out)?;
        let (table, signature) = (&self.block, signature.as_str());
        match self.format {
            Format::Table => writeln!(out, "{}{signature}", text::notes(table)),
            Format::Csv => Ok(()),
            Format::Json => writeln!(out, "\n  ],\n{}\n}}", json::signature_and_notes(table, signature)),
            Format::Markdown => writeln!(out, "{}\n{}", markdown::notes(table), markdown::escape(signature)),
            Format::Latex => writeln!(out, "% {signature}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::table::render;

    /// The same table of this many rows, as streamed and as rendered whole.
    fn both_ways(count: usize, format: Format) -> [String; 2] {
        let mut whole = Table::new("t", "Numbers", ["word", "n"]);
        whole.note("A note.");
        let (mut stream, mut out) = (TableStream::new(whole.clone(), format), Vec::new());
        for number in 0..count {
            whole.row(["a|b".into(), number.into()]);
            stream.push(vec!["a|b".into(), number.into()], &mut out).unwrap();
        }
        stream.finish(&Signature::default(), &mut out).unwrap();
        [String::from_utf8(out).unwrap(), render(&[whole], &Signature::default(), format)]
    }

    #[test]
    fn a_stream_says_what_the_whole_table_does() {
        for &format in <Format as strum::VariantArray>::VARIANTS {
            let [streamed, whole] = both_ways(BLOCK, format);
            assert_eq!(streamed, whole);
        }
        for format in [Format::Csv, Format::Markdown] {
            let [streamed, whole] = both_ways(2 * BLOCK + 1, format);
            assert_eq!(streamed, whole);
        }
        let parsed = both_ways(2 * BLOCK, Format::Json).map(|text| text.parse::<serde_json::Value>().unwrap());
        assert_eq!(parsed[0], parsed[1]);
        let [streamed, whole] = both_ways(BLOCK + 1, Format::Latex);
        assert!(streamed.starts_with(whole.split_once('\n').unwrap().1));
        assert_eq!(both_ways(BLOCK + 1, Format::Table)[0].matches("a|b").count(), BLOCK + 1);
    }

    #[test]
    fn streamed_rows_follow_the_others_in_every_format() {
        let mut whole = Table::new("t", "Numbers", ["n"]);
        whole.row([1_u64.into()]);
        let streamed = Table { streamed: Some(StreamedRows::new(|take| take(&[2_u64.into()]))), ..whole.clone() };
        whole.row([2_u64.into()]);
        for &format in <Format as strum::VariantArray>::VARIANTS {
            let [one, other] =
                [&whole, &streamed].map(|table| render(std::slice::from_ref(table), &Signature::default(), format));
            assert_eq!(one, other);
        }
    }
}
