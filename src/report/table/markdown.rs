//! Markdown tables, as GitHub and pandoc read them.

use super::{Cell, Mark, Table, printable};

pub fn escape(text: &str) -> String {
    let characters: Vec<char> = printable(text).chars().collect();
    let mut escaped = String::new();
    for (at, &character) in characters.iter().enumerate() {
        // An underscore within a word starts no emphasis, and the measures' names read better bare.
        let in_word = at > 0
            && characters[at - 1].is_alphanumeric()
            && characters.get(at + 1).is_some_and(|next| next.is_alphanumeric());
        match character {
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '_' if in_word => escaped.push('_'),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '$' | '~' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

fn cell(cell: &Cell) -> String {
    match (cell, cell.mark()) {
        (Cell::Text(text), _) => escape(text),
        (_, Some(Mark::Low)) => format!("*{}*", cell.shown()),
        (_, Some(Mark::High)) => format!("**{}**", cell.shown()),
        (_, None) => cell.shown(),
    }
}

fn line(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}

/// The title, the names of the columns, and the rule under them.
pub fn heading(table: &Table) -> String {
    let names = line(table.columns.iter().map(|name| escape(name)));
    let rule = line((0..table.columns.len()).map(|column| if table.is_numeric(column) { "--:" } else { "---" }.into()));
    format!("**{}**\n\n{names}{rule}", escape(&table.title))
}

pub fn rows(table: &Table) -> String {
    table.rows.iter().map(|row| line(row.iter().map(cell))).collect()
}

pub fn notes(table: &Table) -> String {
    let notes = table.notes_with_key(["Italic:", "bold:"]);
    if notes.is_empty() { String::new() } else { format!("\n{}\n", escape(&notes.join(" "))) }
}

pub fn render(table: &Table) -> String {
    [heading(table), rows(table), notes(table)].concat()
}
