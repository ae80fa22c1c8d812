//! LaTeX tables. They need the booktabs package; with graphicx too, a table that is too wide is scaled to fit.

use super::{Cell, Mark, Table, printable};

/// More rows than this are split over several floats, since one cannot break across pages.
pub(super) const ROWS_PER_FLOAT: usize = 40;

/// Sets the table, which is in box 0.
const PLACE: &str =
    r"\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi\smallskip\usebox0";

/// Text that LaTeX prints as it stands.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            // After a row's end these would be read as arguments of `\\`, and forest parses brackets.
            '[' | ']' | '*' => escaped.extend(['{', character, '}']),
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '<' => escaped.push_str(r"\textless{}"),
            '>' => escaped.push_str(r"\textgreater{}"),
            '|' => escaped.push_str(r"\textbar{}"),
            '-' if escaped.ends_with('-') => escaped.push_str("{}-"),
            _ => escaped.push(character),
        }
    }
    escaped
}

fn cell(cell: &Cell) -> String {
    let text = escape(&cell.shown());
    let text = if matches!(cell, Cell::Text(_)) { text } else { text.replace('-', "$-$").replace('≤', r"$\leq$") };
    match cell.mark() {
        Some(Mark::Low) => format!(r"\textit{{{text}}}"),
        Some(Mark::High) => format!(r"\textbf{{{text}}}"),
        None => text,
    }
}

fn line(cells: impl Iterator<Item = String>) -> String {
    format!("    {} \\\\\n", cells.collect::<Vec<_>>().join(" & "))
}

fn label(name: &str) -> String {
    name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect()
}

/// The caption of the first float, with the table's label.
fn first_caption(table: &Table) -> String {
    let mut sentences = vec![format!("{}.", table.title.trim_end_matches('.'))];
    sentences.extend(table.notes_with_key(["Italic:", "bold:"]));
    format!(r"\caption{{{}}}\label{{tab:{}}}", escape(&sentences.join(" ")), label(&table.name))
}

/// The floats of a table's rows, after so many earlier ones.
pub(super) fn floats(table: &Table, rows_written: usize) -> String {
    let alignment: String =
        (0..table.columns.len()).map(|column| if table.is_numeric(column) { 'r' } else { 'l' }).collect();
    let heading = line(table.columns.iter().map(|name| escape(name)));
    let mut out = String::new();
    for (part, rows) in (rows_written / ROWS_PER_FLOAT..).zip(table.rows.chunks(ROWS_PER_FLOAT)) {
        let body: String = rows.iter().map(|row| line(row.iter().map(cell))).collect();
        let caption = if part == 0 {
            first_caption(table)
        } else {
            format!(r"\caption{{{} (continued).}}", escape(&table.title))
        };
        out += &format!(
            "\\begin{{table}}[htbp]\n  \\centering\\small\n  {caption}\n  \\sbox0{{\\begin{{tabular}}{{{alignment}}}\n    \
             \\toprule\n{heading}    \\midrule\n{body}    \\bottomrule\n  \\end{{tabular}}}}\n  {PLACE}\n\\end{{table}}\n"
        );
        // LaTeX holds back only so many floats.
        if part % 10 == 9 {
            out += "\\clearpage\n";
        }
    }
    out
}
