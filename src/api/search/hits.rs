//! The ways in which `search` shows its matches.

use crate::analysis::find::{Hit, Query};
use crate::measure::Measure;
use crate::read::{Reading, TreeSource};
use crate::report::table::{Cell, Format, Table, csv, fixed};
use crate::report::{Signature, table};
use crate::stats::Scale;
use crate::text::printable;
use crate::write::{Layout, StreamError, push_id, push_subtree};

const COLUMNS: [&str; 6] = ["file", "line", "id", "label", "start", "end"];

/// How matches are shown.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
pub enum HitFormat {
    /// A line each: file, line, id, and the sentence with the match in [[ ]]
    #[default]
    Lines,
    /// The matching subtrees in brackets, for `draw` or any other command
    Trees,
    /// The whole tree of each match in brackets
    WholeTrees,
    /// An aligned table
    Table,
    /// Comma-separated values
    Csv,
    /// A JSON table
    Json,
    /// A Markdown table
    Markdown,
    /// A LaTeX table
    Latex,
}

fn marked_sentence(hit: &Hit) -> String {
    let span = hit.tree.span(hit.found.node);
    let mut sentence = String::new();
    for (place, word) in hit.tree.words().enumerate() {
        let when = |is_so: bool, mark| if is_so { mark } else { "" };
        sentence.extend([
            when(place > 0, " "),
            when(place == span.start, "[["),
            word,
            when(place + 1 == span.end, "]]"),
        ]);
    }
    sentence
}

fn label<'a>(hit: &Hit<'a>) -> &'a str {
    if hit.found.is_word { hit.tree.word(hit.found.node) } else { hit.tree.label(hit.found.node) }
}

fn values<'a>(hit: &'a Hit, measures: &'a [&Measure]) -> impl Iterator<Item = (&'a Measure, f64, usize)> {
    let value = |&measure: &&'a Measure| {
        Some((measure, measure.of(hit.shape?), if measure.scale == Scale::Whole { 0 } else { 3 }))
    };
    measures.iter().filter_map(value)
}

fn cells(hit: &Hit, measures: &[&Measure]) -> Vec<Cell> {
    let (origin, span) = (hit.origin, hit.tree.span(hit.found.node));
    let lead = [
        origin.file.name.as_str().into(),
        origin.line.into(),
        hit.tree.id().into(),
        label(hit).into(),
        span.start.into(),
        span.end.into(),
    ];
    let values = values(hit, measures).map(|(_, value, decimals)| {
        if decimals == 0 { Cell::Count(value as u64) } else { Cell::number(value, decimals) }
    });
    lead.into_iter().chain(values).chain([marked_sentence(hit).into()]).collect()
}

fn push_line(out: &mut Vec<u8>, hit: &Hit, measures: &[&Measure]) {
    let mut fields = vec![hit.origin.to_string(), hit.tree.id().to_owned(), label(hit).to_owned()];
    fields.extend(
        values(hit, measures).map(|(measure, value, decimals)| format!("{}={}", measure.name, fixed(value, decimals))),
    );
    fields.push(marked_sentence(hit));
    let fields: Vec<String> = fields.iter().filter(|field| !field.is_empty()).map(|field| printable(field)).collect();
    out.extend((fields.join("  ") + "\n").bytes());
}

fn push_match(out: &mut Vec<u8>, hit: &Hit, whole: bool) {
    push_id(out, format!("{} {}", hit.origin, hit.tree.id()).trim_end());
    push_subtree(out, hit.tree, if whole { hit.tree.root() } else { hit.found.node }, Layout::Line);
    out.push(b'\n');
}

/// Runs a query and writes its matches, each with these measures. Returns their number.
pub fn write_hits(
    source: &dyn TreeSource,
    query: &Query,
    measures: &[&Measure],
    format: HitFormat,
    out: &mut (dyn std::io::Write + Send),
) -> Result<(u64, Reading), StreamError> {
    let query = Query { measured: !measures.is_empty(), ..query.clone() };
    let mut table = Table::new(
        "matches",
        "Matches",
        COLUMNS.into_iter().chain(measures.iter().map(|measure| measure.name)).chain(["sentence"]),
    );
    let format = match format {
        HitFormat::Lines => return query.run(source, |out, hit| push_line(out, hit, measures), out),
        HitFormat::Trees | HitFormat::WholeTrees => {
            return query.run(source, |out, hit| push_match(out, hit, format == HitFormat::WholeTrees), out);
        }
        HitFormat::Csv => {
            out.write_all((table.columns.join(",") + "\n").as_bytes())?;
            return query.run(source, |out, hit| csv::push_row(out, &cells(hit, measures)), out);
        }
        HitFormat::Table => Format::Table,
        HitFormat::Json => Format::Json,
        HitFormat::Markdown => Format::Markdown,
        HitFormat::Latex => Format::Latex,
    };
    // These formats need all rows at once. The rows travel as text, so that ranking is the same for all formats.
    let mut rows = Vec::new();
    let (count, reading) = query.run(
        source,
        |out, hit| serde_json::to_writer(out, &cells(hit, measures)).expect("cells are plain data"),
        &mut rows,
    )?;
    table.rows = serde_json::Deserializer::from_slice(&rows)
        .into_iter()
        .collect::<Result<_, _>>()
        .map_err(std::io::Error::from)?;
    let signature = Signature::default().with_reading(&reading, source.cleaning());
    out.write_all(table::render(&[table], &signature, format).as_bytes())?;
    Ok((count, reading))
}
