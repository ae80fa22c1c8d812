//! CSV that a spreadsheet can open without running anything.

use std::io::{self, Write};

use super::{Cell, Table, significant};

/// Appends a text field. One that a spreadsheet would take for a formula gets a `'` before it.
#[inline]
pub fn push_text(out: &mut Vec<u8>, text: &str) {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !text.parse().is_ok_and(f64::is_finite);
    if !is_formula && !text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
        return out.extend_from_slice(text.as_bytes());
    }
    let mut writer = csv::WriterBuilder::new().buffer_capacity(text.len() + 8).from_writer(&mut *out);
    let written = writer.write_record([format!("{}{text}", if is_formula { "'" } else { "" })]);
    written.expect("writing to memory does not fail");
    drop(writer);
    out.pop();
}

/// Appends a row.
pub fn push_row(out: &mut Vec<u8>, row: &[Cell]) {
    for (column, cell) in row.iter().enumerate() {
        match cell {
            Cell::Blank => {}
            Cell::Text(text) | Cell::Figures(text) => push_text(out, text),
            Cell::Count(count) => out.extend(count.to_string().bytes()),
            Cell::Number { value, .. } | Cell::AtMost { value, .. } => {
                out.extend(significant(*value).to_string().bytes())
            }
        }
        out.push(if column + 1 < row.len() { b',' } else { b'\n' });
    }
}

pub(super) fn heading(table: &Table) -> String {
    let cells: Vec<Cell> = table.columns.iter().map(|name| name.as_str().into()).collect();
    let mut line = Vec::new();
    push_row(&mut line, &cells);
    String::from_utf8_lossy(&line).into_owned()
}

pub(super) fn write_rows(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    table.try_for_each_row(&mut |row| {
        line.clear();
        push_row(&mut line, row);
        out.write_all(&line)
    })
}

pub(super) fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(heading(table).as_bytes())?;
    write_rows(table, out)
}
