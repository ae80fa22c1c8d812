//! JSON Lines: an object on each line, one of whose fields holds a tree in another format.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::lines::{first_lines, is_blank, next_line};
use super::pieces::{self, Built, Cut, Parse, Piece, Problem, dialect_or};
use super::{Context, Format, Opened, Parsed, Room, Text};
use crate::read::{FaultKind, InputFile, OnFault, ReadError, ReadOptions, Tally};

/// How many records are looked at for their fields and their dialect.
const SAMPLED_RECORDS: usize = 100;

/// The most fields that a message lists.
const LISTED_FIELDS: usize = 12;

type Record = Map<String, Value>;

pub struct JsonLines;

impl Format for JsonLines {
    /// Saved profiles and models are JSON too, and are named as such elsewhere.
    fn recognises(&self, head: &[u8], options: &ReadOptions) -> bool {
        let mut lines = first_lines(head);
        let has_records = match options.field {
            // A comment or a fence before the first record is then located as a fault.
            Some(_) => lines.take(3).any(|line| line.starts_with(b"{") && line.len() > 1),
            None => lines
                .next()
                .is_some_and(|line| line.starts_with(b"{") && serde_json::from_slice::<Record>(line).is_ok()),
        };
        has_records && crate::saved::kind_named_in(head).is_none()
    }

    fn open(&self, input: &InputFile, text: Text, options: &ReadOptions) -> Result<Opened, ReadError> {
        let sample = first_records(&text.head);
        let Some(field) = &options.field else {
            return Ok(Opened::Other(format!("it is JSON Lines; {}", advice(&sample))));
        };
        if !sample.is_empty()
            && !sample
                .iter()
                .any(|record| find(record, field).is_some_and(|value| value.is_string() || value.is_null()))
        {
            return Ok(Opened::Other(format!("its records have no text in the field `{field}`; {}", advice(&sample))));
        }

        let texts: Vec<&str> = sample.iter().filter_map(|record| find(record, field)?.as_str()).collect();
        let joined = Text::whole(texts.join("\n").into_bytes());
        let mut inner_options =
            ReadOptions { field: None, blank_lines_fail: false, on_fault: OnFault::Report, ..options.clone() };
        let format = super::recognise(&joined.head, &inner_options);
        let dialect = match format.open(input, joined, &inner_options)? {
            Opened::Trees { dialect, .. } => dialect,
            Opened::Blank(_) | Opened::Other(_) => dialect_or("penn", options),
        };
        inner_options.dialect = Some(dialect.clone());
        let input = InputFile::in_memory(&input.name, &[][..]);
        let parser = Arc::new(FieldParser { field: field.clone(), format, input, options: inner_options });
        Ok(pieces::open(text, dialect, Lines, parser))
    }
}

fn first_records(head: &[u8]) -> Vec<Record> {
    let parse = |line| serde_json::from_str::<Record>(&String::from_utf8_lossy(line)).ok();
    first_lines(head).take(SAMPLED_RECORDS).filter_map(parse).collect()
}

/// Whether a text is JSON Lines with trees in any field.
pub fn has_trees(head: &[u8]) -> bool {
    !fields_with(&first_records(head), is_surely_a_tree).is_empty()
}

/// A field by its name, or by a path such as `choices.0.text`.
fn find<'a>(record: &'a Record, field: &str) -> Option<&'a Value> {
    record.get(field).or_else(|| {
        let (first, rest) = field.split_once('.')?;
        record.get(first)?.pointer(&format!("/{}", rest.replace('.', "/")))
    })
}

/// The fields of these records that hold such a text.
fn fields_with(sample: &[Record], is_wanted: fn(&str) -> bool) -> Vec<String> {
    let mut fields: Vec<String> = Vec::new();
    let mut waiting: Vec<(String, &Value)> =
        sample.iter().flatten().map(|(name, value)| (name.clone(), value)).collect();
    waiting.reverse();
    while let Some((path, value)) = waiting.pop().filter(|_| fields.len() < LISTED_FIELDS) {
        match value {
            Value::String(text) if is_wanted(text) && !fields.contains(&path) => fields.push(path),
            Value::Object(inner) => waiting.extend(inner.iter().map(|(name, value)| (format!("{path}.{name}"), value))),
            Value::Array(items) => {
                waiting.extend(items.iter().enumerate().map(|(at, value)| (format!("{path}.{at}"), value)))
            }
            _ => {}
        }
    }
    fields
}

/// Tells which fields of these records hold trees.
fn advice(sample: &[Record]) -> String {
    match &fields_with(sample, is_like_a_tree)[..] {
        [] => "no field of its first records holds a tree, which --field could name".to_owned(),
        [only] => format!("its trees are read with --field {only}"),
        several => format!("name the field with --field; these hold trees: {}", several.join(", ")),
    }
}

fn is_surely_a_tree(text: &str) -> bool {
    text.contains("))") || text.contains("\t0\t")
}

/// A sentence with brackets in it may pass too.
fn is_like_a_tree(text: &str) -> bool {
    is_surely_a_tree(text) || text.contains(") )") || (text.starts_with('(') && text.ends_with(')'))
}

struct Lines;

impl Cut for Lines {
    fn next_piece(&mut self, text: &[u8], is_last: bool) -> Option<Piece> {
        let line = next_line(text, is_last)?;
        Some(if is_blank(line) { Piece::Filler(line.len()) } else { Piece::Record(line.len()) })
    }
}

/// Reads each record's field as a small file in the format and dialect of the first ones.
struct FieldParser {
    field: String,
    format: &'static dyn Format,
    input: InputFile,
    options: ReadOptions,
}

impl Parse for Arc<FieldParser> {
    fn parse(&self, line: &str, context: Context, room: &mut Room, tally: &mut Tally) -> Result<Built, Problem> {
        let record: Record = serde_json::from_str(line.trim_ascii_end()).map_err(|error| {
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            Problem::new(error.column().saturating_sub(1), format!("this line is not a JSON object: {cause}"))
        })?;
        let built = match find(&record, &self.field) {
            None | Some(Value::Null) => Ok(Built::FailedParse),
            Some(Value::String(text)) => self.parse_field(text, context, room, tally),
            Some(_) => Err(Problem::new(0, "it is not text")),
        };
        // A language model's answer that is no tree counts against the model, and is no fault of the file.
        if context.options.answers && built.as_ref().is_err_and(|problem| problem.kind.can_be_skipped()) {
            return Ok(Built::FailedParse);
        }
        match record.get("id") {
            Some(Value::String(id)) => room.builder.set_id(id),
            Some(Value::Number(id)) => room.builder.set_id(&id.to_string()),
            _ => {}
        }
        built.map_err(|problem| Problem {
            at: line.find(&format!("\"{}\"", self.field)).unwrap_or(0),
            message: format!("in the field `{}`: {}", self.field, problem.message),
            ..problem
        })
    }
}

impl FieldParser {
    fn parse_field(&self, text: &str, context: Context, room: &mut Room, tally: &mut Tally) -> Result<Built, Problem> {
        let unreadable = |why: &dyn ToString| Problem::new(0, why.to_string());
        let opened = self.format.open(&self.input, Text::whole(text.into()), &self.options);
        let mut cutter = match opened.map_err(|error| unreadable(&error))? {
            Opened::Trees { cutter, .. } if text.contains(['(', '[', '\t', '<']) => cutter,
            _ => return Ok(Built::FailedParse),
        };
        let Some(records) = cutter.next_records().map_err(|error| unreadable(&error))? else {
            return Ok(Built::FailedParse);
        };
        // A stray `)` or word after a tree is a record of its own, and has the more telling fault.
        let mut built = Built::FailedParse;
        for index in 0..records.count() {
            built = match records.parse(index, context, room, tally) {
                Parsed::Tree(_) | Parsed::Empty => Built::Tree,
                Parsed::Failed => Built::FailedParse,
                Parsed::Malformed(fault) => {
                    let kind = if fault.kind.can_be_skipped() { FaultKind::Record } else { fault.kind };
                    return Err(Problem { kind, ..unreadable(&fault.place.message).with_help(fault.place.help) });
                }
            };
        }
        match records.count() {
            1 => Ok(built),
            count => Err(Problem::new(0, format!("it holds {count} trees, and a record is one sentence"))),
        }
    }
}
