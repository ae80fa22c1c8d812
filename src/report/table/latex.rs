//! LaTeX tables. They need the booktabs package; with graphicx too, a table that is too wide is scaled to fit.

use super::{Cell, Mark, Table, printable};
use crate::report::names::DistinctNames;

/// More rows than this are split over several floats, since one cannot break across pages.
pub const ROWS_PER_FLOAT: usize = 40;

/// Sets the table, which is in box 0.
pub const PLACE: &str =
    r"\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi\smallskip\usebox0";

/// The signs in our own tables and notes that pdfLaTeX does not know.
pub const SYMBOLS: [(char, &str); 5] =
    [('≤', r"$\leq$"), ('≥', r"$\geq$"), ('−', "$-$"), ('√', r"$\surd$"), ('≈', r"$\approx$")];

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
            _ => match SYMBOLS.iter().find(|(symbol, _)| *symbol == character) {
                Some((_, command)) => escaped.push_str(command),
                None => escaped.push(character),
            },
        }
    }
    escaped
}

fn cell(cell: &Cell) -> String {
    let text = escape(&cell.shown());
    let text = if matches!(cell, Cell::Text(_)) { text } else { text.replace('-', "$-$") };
    match cell.mark() {
        Some(Mark::Low) => format!(r"\textit{{{text}}}"),
        Some(Mark::High) => format!(r"\textbf{{{text}}}"),
        None => text,
    }
}

fn line(cells: impl Iterator<Item = String>) -> String {
    format!("    {} \\\\\n", cells.collect::<Vec<_>>().join(" & "))
}

/// A table's label: its name in the ASCII that every engine takes, with other letters spelled by their numbers.
pub(super) fn label(table: &Table) -> String {
    let name = table.subfolder().map_or(table.name.as_str(), |(_, rest)| rest);
    let spelled = |letter: char| match letter {
        _ if letter.is_ascii_alphanumeric() => letter.to_string(),
        _ if letter.is_ascii() => "-".to_owned(),
        _ => format!("u{:04x}", u32::from(letter)),
    };
    name.chars().map(spelled).collect()
}

/// The labels of tables that may go into one paper. Where two would be the same, the later gets a number.
pub fn distinct_labels<'a>(tables: impl IntoIterator<Item = &'a Table>) -> Vec<String> {
    let mut taken = DistinctNames::default();
    tables.into_iter().map(|table| taken.take(label(table))).collect()
}

/// The caption of the first float, with the table's label.
fn first_caption(table: &Table, label: &str) -> String {
    let mut sentences = vec![format!("{}.", table.title.trim_end_matches('.'))];
    sentences.extend(table.notes_with_key(["Italic:", "bold:"]));
    format!(r"\caption{{{}}}\label{{tab:{label}}}", escape(&sentences.join(" ")))
}

/// Tables under their labels, after the signature.
pub fn render(tables: &[Table], labels: &[String], signature: &str) -> String {
    let each = tables.iter().zip(labels).map(|(table, label)| floats(&table.with_all_rows(), label, 0));
    format!("% {signature}\n{}", each.collect::<Vec<_>>().join("\n"))
}

/// The floats of a table's rows, after so many earlier ones.
pub(super) fn floats(table: &Table, label: &str, rows_written: usize) -> String {
    let alignment: String =
        (0..table.columns.len()).map(|column| if table.is_numeric(column) { 'r' } else { 'l' }).collect();
    let heading = line(table.columns.iter().map(|name| escape(name)));
    let mut out = String::new();
    for (part, rows) in (rows_written / ROWS_PER_FLOAT..).zip(table.rows.chunks(ROWS_PER_FLOAT)) {
        let body: String = rows.iter().map(|row| line(row.iter().map(cell))).collect();
        let caption = if part == 0 {
            first_caption(table, label)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_differ_where_names_do() {
        let tables = ["hi", "pairs/hi-古文+小説", "pairs/hi-新聞+小説", "hi-a_b", "hi-a b"]
            .map(|name| Table::new(name, "", [""]));
        let expected = ["hi", "hi-u53e4u6587-u5c0fu8aac", "hi-u65b0u805e-u5c0fu8aac", "hi-a-b", "hi-a-b-2"];
        assert_eq!(distinct_labels(&tables), expected);
    }
}
