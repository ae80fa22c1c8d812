//! A report's tables as HTML, in the form that `dom.js` gives to those that it makes.

use crate::report::svg::escape;
use crate::report::table::Mark;
use crate::report::{Cell, Report, Table};
use crate::text::grouped;

/// The page has this many rows of a table at most.
const MOST_ROWS: usize = 500;
/// A longer text may take several lines.
const LONGEST_LINE: usize = 40;

/// The columns whose cells are terms of the glossary. In others, such a word is a user's own.
const COLUMNS_OF_TERMS: [&str; 3] = ["measure", "category", "metric"];

impl Mark {
    /// Its class in the page's style.
    pub(super) fn class(self) -> &'static str {
        if self == Self::Low { "low" } else { "high" }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    ColumnHeading,
    RowHeading,
    Value,
}

fn cell(cell: &Cell, role: Role, is_numeric: bool, term_title: Option<&str>) -> String {
    let text = term_title.map_or_else(|| cell.shown(), str::to_owned);
    let mark = cell.mark().map(Mark::class);
    let is_long = role == Role::Value && text.chars().count() > LONGEST_LINE;
    let classes: Vec<&str> =
        [is_numeric.then_some("number"), mark, is_long.then_some("long")].into_iter().flatten().collect();
    let mut attributes = if classes.is_empty() { String::new() } else { format!(" class=\"{}\"", classes.join(" ")) };
    if term_title.is_some() {
        attributes += &format!(" data-term=\"{0}\" data-value=\"{0}\"", escape(&cell.shown()));
    } else if let Some(value) = cell.value() {
        attributes += &format!(" data-value=\"{value}\"");
    }
    let text = escape(&text);
    match role {
        Role::ColumnHeading => format!("<th scope=\"col\"{attributes}>{text}</th>"),
        Role::RowHeading => format!("<th scope=\"row\"{attributes}><span>{text}</span></th>"),
        Role::Value => format!("<td{attributes}>{text}</td>"),
    }
}

fn figure(table: &Table, report: &Report) -> String {
    let title_of = |name: &str| report.glossary.iter().find(|term| term.name == name).map(|term| term.title.as_str());
    let is_numeric: Vec<bool> = (0..table.columns.len()).map(|column| table.is_numeric(column)).collect();
    let mut grid = "<thead><tr>".to_owned();
    for (name, &is_numeric) in table.columns.iter().zip(&is_numeric) {
        grid += &cell(&report.explorer.without_folder(name).into(), Role::ColumnHeading, is_numeric, title_of(name));
    }
    grid += "</tr></thead>\n<tbody>\n";
    for row in table.rows.iter().take(MOST_ROWS) {
        grid += "<tr>";
        for (column, value) in row.iter().enumerate() {
            let value = match value {
                Cell::Text(text) => &Cell::Text(report.explorer.without_folder(text)),
                other => other,
            };
            let may_be_term = COLUMNS_OF_TERMS.contains(&table.columns[column].as_str());
            let term_title = if may_be_term { title_of(&value.shown()) } else { None };
            grid +=
                &cell(value, if column == 0 { Role::RowHeading } else { Role::Value }, is_numeric[column], term_title);
        }
        grid += "</tr>\n";
    }
    let mut notes = table.notes_with_key([Mark::Low.sign(), Mark::High.sign()]);
    // The findings head the page.
    notes.retain(|note| !report.findings.contains(note));
    if table.rows.len() > MOST_ROWS {
        notes.push(format!("These are the first {MOST_ROWS} of {} rows.", grouped(table.rows.len() as u64)));
    }
    let notes = if notes.is_empty() {
        String::new()
    } else {
        format!("<p class=\"note\">{}</p>", escape(&report.in_page_words(&notes.join(" "))))
    };
    let (name, title) = (escape(&table.name), escape(&report.in_page_words(&table.title)));
    format!(
        "<figure class=\"table\" data-name=\"{name}\"><figcaption>{title}</figcaption>\n\
         <div class=\"scroll\"><table>\n{grid}</tbody></table></div>{notes}</figure>\n"
    )
}

/// Tables in a subfolder are many of one kind, such as one for each pair, and the page's grid shows any of those.
pub fn render(tables: &[Table], report: &Report) -> String {
    let is_shown = |table: &&Table| !table.is_for_programs && table.streamed.is_none() && table.subfolder().is_none();
    tables.iter().filter(is_shown).map(|table| figure(table, report)).collect()
}
