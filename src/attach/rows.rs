//! Ratnaparkhi's format: on each line an id, four words and V or N, with spaces or tabs between.
//!
//! The id may be left out, and so may the label where none is needed, but then in every row of the file: a row that
//! has lost a word must not pass for one without an id.

use nom::Offset;

use super::{AttachError, Attachment, Example, Quadruple};
use crate::Located;

const LAYOUT: &str = "a row is `ID VERB NOUN PREPOSITION NOUN V|N` with spaces or tabs between; the id is optional";

/// The headings that mark a first row as a header, if it has one from each list.
const HEADINGS: [&[&str]; 2] = [&["v", "verb"], &["p", "prep", "preposition"]];

/// One line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Its id, or else the number of its line.
    pub id: String,
    /// The words.
    pub words: Quadruple,
    /// The right answer, if the file gives it.
    pub label: Option<Attachment>,
}

impl AsRef<Quadruple> for Row {
    fn as_ref(&self) -> &Quadruple {
        &self.words
    }
}

/// Reads labelled quadruples. Blank lines, a header and comments, which start with `# `, are passed over.
pub fn parse_examples(file: &str, text: &str) -> Result<Vec<Example>, AttachError> {
    let rows = parse(file, text, true)?.into_iter();
    Ok(rows.filter_map(|row| Some(Example { label: row.label?, words: row.words })).collect())
}

/// Reads quadruples with or without labels.
pub fn parse_rows(file: &str, text: &str) -> Result<Vec<Row>, AttachError> {
    parse(file, text, false)
}

fn parse(file: &str, text: &str, needs_labels: bool) -> Result<Vec<Row>, AttachError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let fault = |at: &str, message: String| {
        AttachError::from(Box::new(Located::new(file, &text, text.as_str().offset(at), message).with_help(LAYOUT)))
    };
    let (mut rows, mut first_row) = (Vec::new(), None);
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        let fields: Vec<&str> = line.split_whitespace().map(unquoted).collect();
        if matches!(fields[..], [] | ["#", ..]) || (rows.is_empty() && is_header(&fields)) {
            continue;
        }
        if is_comma_separated(&fields) {
            return Err(fault(line, "the fields seem to be separated by commas or semicolons".to_owned()));
        }
        let count = fields.len();
        let has_id = count == 6 || fields[0].starts_with(|first: char| first.is_ascii_digit());
        let (first_line, first_count, has_id) = *first_row.get_or_insert((number, count, has_id));
        if count != first_count {
            return Err(fault(line, format!("this row has {count} fields, but line {first_line} has {first_count}")));
        }
        let (words, label) = match fields[usize::from(has_id)..] {
            [_, _, _, last] if needs_labels || (has_id && rows.is_empty() && matches!(last, "V" | "N")) => {
                return Err(fault(last, "this row lacks a word or its label, V or N".to_owned()));
            }
            [verb, noun, preposition, object] => ([verb, noun, preposition, object], None),
            [verb, noun, preposition, object, "V" | "v"] => ([verb, noun, preposition, object], Some(Attachment::Verb)),
            [verb, noun, preposition, object, "N" | "n"] => ([verb, noun, preposition, object], Some(Attachment::Noun)),
            [_, _, _, _, label] => return Err(fault(label, "the label must be V or N".to_owned())),
            _ => {
                return Err(fault(line, format!("this row has too {} fields", if count > 6 { "many" } else { "few" })));
            }
        };
        let id = if has_id { fields[0].to_owned() } else { number.to_string() };
        rows.push(Row { id, words: Quadruple::new(words), label });
    }
    if rows.is_empty() { Err(AttachError::Empty { file: file.to_owned(), what: "quadruples" }) } else { Ok(rows) }
}

/// A field without the quotes that R and spreadsheets put around text.
fn unquoted(field: &str) -> &str {
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|inner| !inner.is_empty()).unwrap_or(field)
}

fn is_header(fields: &[&str]) -> bool {
    let has_one_of = |names: &[&str]| fields.iter().any(|field| names.contains(&field.to_lowercase().as_str()));
    // A row of data can have the label V and the noun "p" too.
    !fields[0].starts_with(|first: char| first.is_ascii_digit()) && HEADINGS.into_iter().all(has_one_of)
}

fn is_comma_separated(fields: &[&str]) -> bool {
    match fields {
        [whole] => whole.matches([',', ';']).count() >= 3,
        _ => fields.iter().rev().skip(1).all(|field| field.ends_with([',', ';'])),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_without_a_label_has_its_id_or_its_line() {
        assert!(parse_rows("q.txt", "7 saw a of N").is_err(), "it has lost a word");
        assert_eq!(parse_rows("q.txt", "7 set p to 1 V\n8 set q to 1 V").unwrap().len(), 2);
        for (text, id) in [("\nsaw a of b", "2"), ("7 saw a of b", "7")] {
            let row = parse_rows("q.txt", text).unwrap().remove(0);
            assert_eq!((&*row.id, row.words, row.label), (id, Quadruple::new(["saw", "a", "of", "b"]), None));
        }
    }
}
