//! Keys from a table whose first column names a file or a document, as spreadsheets save it.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::template::spellings;
use super::{KeyError, composed};
use crate::read::{Encoding, ReadError, read_text};

const LINES_LOOKED_AT: usize = 40;

/// In a tie, the later one is taken.
const DELIMITERS: [u8; 4] = [b'|', b',', b';', b'\t'];

/// Two spellings of what is most likely one value. They would split a group, or slip past `--only`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the `{key}` column of {table} has both `{}` and `{}`; spell them alike, or more differently", values[0], values[1])]
pub struct Slip {
    table: String,
    pub key: String,
    values: [String; 2],
}

/// The table of `--meta`.
#[derive(Debug)]
pub struct KeyTable {
    pub name: String,
    /// The headings, but for the first.
    keys: Vec<String>,
    /// The other cells, by the first.
    rows: HashMap<String, Vec<String>>,
    /// The first cell of the first row.
    pub example: String,
}

impl KeyTable {
    pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<Self, ReadError> {
        // The encoding is given for the treebank, and a table beside it is more often UTF-8.
        let text = match read_text(path, None) {
            Err(ReadError::Text(_)) if encoding.is_some() => read_text(path, encoding)?,
            other => other?,
        };
        let name = path.display().to_string();
        Ok(Self::parse(&name, &text).map_err(|why| KeyError::BadTable { table: name, why })?)
    }

    fn parse(name: &str, text: &str) -> Result<Self, String> {
        // A title above the headings has one cell.
        let mut records = records(text)?.into_iter().skip_while(|record| record.len() < 2);
        let mut headings = records.next().ok_or("it has no row of two cells or more; save it as CSV or TSV")?;
        let keys = headings.split_off(1);
        for (place, key) in keys.iter().enumerate() {
            if !key.is_empty() && keys[..place].iter().any(|earlier| earlier.eq_ignore_ascii_case(key)) {
                return Err(format!("two columns are called `{key}`"));
            }
        }
        let mut table = Self { name: name.to_owned(), keys, rows: HashMap::new(), example: String::new() };
        for mut record in records {
            let values = record.split_off(1);
            let first = record[0].replace('\\', "/").trim_start_matches("./").to_owned();
            if values.len() > table.keys.len() {
                return Err(format!("the row of `{first}` has more cells than there are headings"));
            }
            if first.is_empty() {
                continue;
            }
            if table.rows.get(&first).is_some_and(|known| *known != values) {
                return Err(format!("`{first}` has two rows that differ"));
            }
            if table.rows.is_empty() {
                table.example.clone_from(&first);
            }
            table.rows.insert(first, values);
        }
        if table.rows.is_empty() {
            return Err("it has no row under its headings".to_owned());
        }
        Ok(table)
    }

    /// For each key that has them, two values that differ so little that one is most likely a slip, as `News` and `news`.
    pub fn slips(&self) -> Vec<Slip> {
        let in_column = |(column, key): (usize, &String)| {
            let values = self.rows.values().filter_map(|row| row.get(column));
            let spellings = Vec::from_iter(values.map(|value| (folded(value), value)).collect::<BTreeSet<_>>());
            let [(_, one), (_, other)] = spellings.array_windows().find(|[(one, _), (other, _)]| one == other)?;
            Some(Slip { table: self.name.clone(), key: key.clone(), values: [(*one).clone(), (*other).clone()] })
        };
        self.keys.iter().enumerate().filter_map(in_column).collect()
    }

    /// The keys in the row with this name.
    pub fn row(&self, name: &str) -> Option<impl Iterator<Item = (&String, &String)> + use<'_>> {
        let cells = self.keys.iter().zip(self.rows.get(name)?);
        Some(cells.filter(|(key, _)| !key.is_empty()))
    }

    /// The name of a file's row: as much of its path as the table gives, with or without the extension.
    pub fn name_for(&self, file: &str) -> Option<String> {
        let absolute = std::path::absolute(file).map_or_else(|_| file.to_owned(), |path| path.display().to_string());
        for path in [spellings(&absolute), spellings(file)].concat() {
            let starts = std::iter::once(0).chain(path.match_indices('/').map(|(slash, _)| slash + 1));
            if let Some(name) = starts.map(|start| &path[start..]).find(|name| self.rows.contains_key(*name)) {
                return Some(name.to_owned());
            }
        }
        None
    }
}

/// The rows that are not blank, without spaces around cells or blank cells at the end.
fn records(text: &str) -> Result<Vec<Vec<String>>, String> {
    let text = text.trim_start_matches(['\r', '\n']);
    let (first_line, rest) = text.split_once(['\r', '\n']).unwrap_or((text, ""));
    let (delimiter, text) = match first_line.trim_matches('"').strip_prefix("sep=").map(str::as_bytes) {
        Some(&[delimiter]) => (delimiter, rest),
        _ => (likeliest_delimiter(text), text),
    };
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    let mut records = Vec::new();
    for record in reader.from_reader(text.as_bytes()).records() {
        let mut cells: Vec<String> = record.map_err(|error| error.to_string())?.iter().map(tidied).collect();
        while cells.last().is_some_and(String::is_empty) {
            cells.pop();
        }
        if !cells.is_empty() {
            records.push(cells);
        }
    }
    Ok(records)
}

/// A cell as it was meant. After a space, the CSV reader leaves quotes in place.
fn tidied(cell: &str) -> String {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}'));
    composed(cell.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell))
}

/// The delimiter that most of the first lines have, outside quotes.
fn likeliest_delimiter(text: &str) -> u8 {
    let unquoted: String = text.split('"').step_by(2).collect();
    let lines = || unquoted.split(['\r', '\n']).take(LINES_LOOKED_AT);
    let uses = |delimiter: &u8| lines().filter(|line| line.as_bytes().contains(delimiter)).count();
    DELIMITERS.into_iter().max_by_key(uses).unwrap_or(b',')
}

/// What is left of a value without case, the width of letters, and a final full stop.
fn folded(value: &str) -> String {
    value.nfkc().collect::<String>().to_lowercase().trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_save_a_table_gives_the_same_keys() {
        for text in [
            "file,genre\na.mrg,news\n",
            "\r\nfile;genre;;\r\n;;;\r\n a ; news\u{A0};;\r\n",
            "sep=;\rfile;genre\r./corpus/a.mrg;news",
            "\"file, or path\"\tgenre\n\"corpus\\a.mrg\"\t\"news\"\n",
            "Texts, by genre\n\nfile;genre\nb;1,5\na;news\n",
            "file, genre\na.mrg, \"news\"\na.mrg,news\n",
        ] {
            let table = KeyTable::parse("t", text).unwrap();
            let name = table.name_for("corpus/a.mrg.gz").unwrap();
            let keys: Vec<_> = table.row(&name).unwrap().map(|(key, value)| format!("{key}={value}")).collect();
            assert_eq!(keys, ["genre=news"], "{text:?}");
        }
    }

    #[test]
    fn a_table_that_could_be_misread_is_refused() {
        for (text, why) in [
            ("file genre\na news\n", "two cells or more"),
            ("file,genre,Genre\n", "two columns"),
            ("file,genre\na,news\na,blog\n", "two rows"),
            ("file,title,year\na,Owls, a life,1900\n", "more cells"),
            ("file,genre\n", "no row"),
        ] {
            assert!(KeyTable::parse("t", text).unwrap_err().contains(why), "{text:?}");
        }
    }
}
