//! JSON: the signature, the notes, and an object for each row.
//!
//! Each row takes one line and keeps the order of the columns, which serde_json's own layouts do not give.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Cell, Table, significant};

fn value(cell: &Cell) -> Value {
    match cell {
        Cell::Blank => Value::Null,
        Cell::Text(text) | Cell::Figures(text) => json!(text),
        Cell::Count(count) => json!(count),
        Cell::Number { value, .. } | Cell::AtMost { value, .. } => json!(significant(*value)),
    }
}

pub fn signature_and_notes(table: &Table, signature: &str) -> String {
    format!("  \"signature\": {},\n  \"notes\": {}", json!(signature), json!(table.notes))
}

/// Writes a table's rows, after so many earlier ones.
pub fn write_rows(table: &Table, mut rows_written: usize, out: &mut dyn Write) -> io::Result<()> {
    let keys: Vec<String> = table.columns.iter().map(|name| json!(name).to_string()).collect();
    table.try_for_each_row(&mut |row| {
        let fields: Vec<String> = keys.iter().zip(row).map(|(key, cell)| format!("{key}: {}", value(cell))).collect();
        let comma = if rows_written == 0 { "" } else { "," };
        rows_written += 1;
        write!(out, "{comma}\n    {{{}}}", fields.join(", "))
    })
}

pub fn write(table: &Table, signature: &str, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\n{},\n  \"rows\": [", signature_and_notes(table, signature))?;
    write_rows(table, 0, out)?;
    out.write_all(b"\n  ]\n}\n")
}
