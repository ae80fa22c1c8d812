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

pub fn render(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = |column| if table.is_numeric(column) { "--:" } else { "---" }.to_owned();
    let mut out = format!("**{}**\n\n", escape(&table.title));
    out += &line(table.columns.iter().map(|name| escape(name)).collect());
    out += &line((0..table.columns.len()).map(rule).collect());
    out.extend(table.rows.iter().map(|row| line(row.iter().map(cell).collect())));
    let notes = table.notes_with_key(["Italic:", "bold:"]);
    if !notes.is_empty() {
        out += &format!("\n{}\n", escape(&notes.join(" ")));
    }
    out
}
