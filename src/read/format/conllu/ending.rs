//! Tells a file that was cut short from one that only lacks its last blank line, as many that people save do.

use super::columns::Columns;
use super::comments::key_and_value;
use crate::read::format::lines::number;
use crate::read::format::pieces::Problem;

/// What shows that more should follow a sentence with which a file ends.
pub fn sign_of_a_cut(sentence: &[u8], columns: &Columns) -> Option<Problem> {
    let sentence = str::from_utf8(sentence).ok()?.trim_end_matches(['\r', '\n']);
    let (comments, rows): (Vec<&str>, Vec<&str>) = sentence.lines().partition(|line| line.starts_with('#'));
    let rows: Vec<Vec<&str>> = rows.iter().map(|row| row.split('\t').collect()).collect();
    let (last, earlier) = rows.split_last()?;
    // Only the last field that is read can be cut and still pass for whole.
    let ends_in_a_field = last.len() == columns.needed && earlier.first().is_some_and(|row| row.len() > last.len());
    let text = comments.into_iter().map(key_and_value).find_map(|(key, value)| (key == "text").then_some(value));
    let message = if ends_in_a_field {
        "the file ends inside this row"
    } else if text.is_some_and(|text| goes_on_after(text, &rows, columns) == Some(true)) {
        "the file ends here, but this sentence's `# text` goes on"
    } else {
        return None;
    };
    let help = "the file was cut short; if the sentence is whole, end it with a blank line";
    Some(Problem::new(sentence.len(), message).with_help(help))
}

/// Whether the tokens of some rows spell only the start of a text. `None` if they spell something else.
fn goes_on_after(mut text: &str, rows: &[Vec<&str>], columns: &Columns) -> Option<bool> {
    // The words of a range such as `1-2` are not written out, and nor are empty nodes such as `8.1`.
    let mut last_written = 0;
    for row in rows {
        let last_word = row[0].rsplit('-').next().and_then(|id| number(id.as_bytes()));
        if let Some(last_word) = last_word.filter(|&word| word > last_written) {
            last_written = last_word;
            text = text.trim_start().strip_prefix(row.get(columns.form)?)?;
        }
    }
    Some(!text.trim().is_empty())
}
