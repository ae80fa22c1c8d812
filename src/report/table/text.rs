//! Aligned text for a terminal.

use comfy_table::{CellAlignment, LineStyle, TableStyle};

use super::{Cell, Mark, Table, printable};

pub fn title(table: &Table) -> String {
    format!("{}\n\n", printable(&table.title))
}

/// The headings and the rows.
pub fn grid(table: &Table) -> String {
    // In a marked column, numbers without a sign keep its room, so that the digits line up.
    let has_marks: Vec<bool> =
        (0..table.columns.len()).map(|column| table.rows.iter().any(|row| row[column].mark().is_some())).collect();
    let padding = |column: usize| if has_marks[column] { " " } else { "" };
    let shown = |(column, cell): (usize, &Cell)| cell.shown() + cell.mark().map_or(padding(column), Mark::sign);

    let mut grid = comfy_table::Table::new();
    grid.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')))
        .set_header(table.columns.iter().enumerate().map(|(column, name)| printable(name) + padding(column)))
        .add_rows(table.rows.iter().map(|row| row.iter().enumerate().map(shown)));
    for (index, column) in grid.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        if table.is_numeric(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt() + "\n"
}

/// The notes and a blank line after them, or nothing.
pub fn notes(table: &Table) -> String {
    let notes = table.notes_with_key([Mark::Low.sign(), Mark::High.sign()]);
    if notes.is_empty() { String::new() } else { notes.join("\n") + "\n\n" }
}

pub fn render(table: &Table) -> String {
    let mut text = format!("{}{}\n{}", title(table), grid(table), notes(table));
    // The blank line at the end is left to whatever follows.
    text.pop();
    text
}
