//! JSON: the signature, the notes, and an object for each row.

use serde_json::{Value, json};

use super::{Cell, Table, significant};

pub fn render(table: &Table, signature: &str) -> String {
    let field = |(name, cell): (&String, &Cell)| {
        let value = match cell {
            Cell::Blank => Value::Null,
            Cell::Text(text) | Cell::Figures(text) => json!(text),
            Cell::Count(count) => json!(count),
            Cell::Number { value, .. } => json!(significant(*value)),
        };
        format!("{}: {value}", json!(name))
    };
    // Each row takes one line and keeps the order of the columns, which serde_json's own layouts do not give.
    let object = |row: &Vec<Cell>| table.columns.iter().zip(row).map(field).collect::<Vec<_>>().join(", ");
    let rows: Vec<String> = table.rows.iter().map(|row| format!("\n    {{{}}}", object(row))).collect();
    let (signature, notes, rows) = (json!(signature), json!(table.notes), rows.join(","));
    format!("{{\n  \"signature\": {signature},\n  \"notes\": {notes},\n  \"rows\": [{rows}\n  ]\n}}\n")
}
