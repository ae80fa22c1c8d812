//! The data that the page's scripts work from.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde_json::{Value, json};

use crate::parallel;
use crate::report::plot::{Bars, FEWEST_RIDGES, Style, distinct};
use crate::report::table::{fixed, latex};
use crate::report::view::{Constructions, Link, PairColumn, PairValues, Sentence};
use crate::report::{Cell, Figure, Panel, Plot, Report, Table, View, font};
use crate::text::printable;

/// Data of more bytes than this is compressed, and so is ready only a moment after the page is.
const LARGEST_PLAIN: usize = 1_500_000;

/// A blank is null, a text is itself, and a number is a list: how it is shown, what it is, and any mark.
fn cell(cell: &Cell) -> Value {
    match cell {
        Cell::Blank => Value::Null,
        Cell::Text(_) => json!(cell.shown()),
        Cell::Number { mark: Some(mark), .. } => json!([cell.shown(), cell.value(), mark.class()]),
        _ => json!([cell.shown(), cell.value()]),
    }
}

fn table(table: &Table) -> Value {
    let rows: Vec<Vec<Value>> = table.rows.iter().map(|row| row.iter().map(cell).collect()).collect();
    json!({"name": table.name, "title": table.title, "columns": table.columns, "rows": rows, "notes": table.notes})
}

fn rounded(value: f64, decimals: usize) -> f64 {
    fixed(value, decimals).parse().unwrap_or(value)
}

/// Shares are in hundredths of a percent.
fn histograms(panel: &Panel, series: &[Bars]) -> Option<Value> {
    let one = |bars: &Bars| {
        json!({
            "name": printable(&bars.name),
            "shares": bars.percentages.iter().map(|percentage| (percentage * 100.0).round() as u32).collect::<Vec<_>>(),
            "beyond": rounded(bars.beyond(), 2),
            "mean": rounded(bars.mean, 4),
            "interval": bars.interval.map(|(low, high)| [rounded(low, 4), rounded(high, 4)]),
        })
    };
    let Bars { start, width, whole, .. } = series.first()?;
    let (x_label, y_label, series) = (&panel.x_label, &panel.y_label, series.iter().map(one).collect::<Vec<_>>());
    Some(
        json!({"start": start, "width": width, "whole": whole, "x_label": x_label, "y_label": y_label, "series": series}),
    )
}

#[derive(Serialize)]
#[serde(untagged)]
enum PackedValues {
    Cells(Vec<Value>),
    /// Each number without its decimal point.
    Digits(Vec<Option<i32>>),
}

#[derive(Serialize)]
struct PackedColumn<'a> {
    name: &'a str,
    decimals: usize,
    values: PackedValues,
}

fn pair_column(column: &PairColumn) -> PackedColumn<'_> {
    let (decimals, values) = match &column.values {
        PairValues::Cells(cells) => (0, PackedValues::Cells(cells.iter().map(cell).collect())),
        PairValues::Rounded { values, decimals } => {
            let scale = 10_f64.powi(*decimals as i32);
            let digits = |&value: &f64| value.is_finite().then(|| (value * scale).round_ties_even() as i32);
            (*decimals, PackedValues::Digits(values.iter().map(digits).collect()))
        }
    };
    PackedColumn { name: &column.name, decimals, values }
}

fn constructions(constructions: &Constructions) -> Value {
    let amounts = |amounts: &Vec<f64>| amounts.iter().map(|&amount| rounded(amount, 6)).collect::<Vec<_>>();
    json!({
        "names": constructions.names,
        "examples": constructions.examples,
        "amounts": constructions.amounts.iter().map(|of_group| of_group.as_ref().map(amounts)).collect::<Vec<_>>(),
        "note": constructions.note,
    })
}

fn drawn(panel: &Panel) -> String {
    Figure::new("", "", vec![panel.clone()]).to_svg("")
}

#[derive(Serialize)]
struct PackedView<'a> {
    #[serde(flatten)]
    rest: Value,
    /// These may be a million numbers, which would take thirty bytes each as a [`Value`].
    pairs: Vec<PackedColumn<'a>>,
}

fn view<'a>(view: &'a View, sentence_numbers: &HashMap<&Sentence, usize>) -> PackedView<'a> {
    let (histograms, picture) = match &view.panel.plot {
        Plot::Histogram(series) | Plot::Ridges(series) if !series.is_empty() => (histograms(&view.panel, series), None),
        _ => (None, Some(drawn(&view.panel))),
    };
    let sentences = view.sentences.iter().map(|shown| (shown.group, &shown.value, sentence_numbers[&shown.sentence]));
    let rest = json!({
        "measure": view.measure,
        "category": view.category,
        "hint": view.hint,
        "footnote": view.footnote,
        "score": cell(&view.score),
        "histograms": histograms,
        "picture": picture,
        "group_pictures": view.group_panels.iter().map(|(group, panel)| (group, drawn(panel))).collect::<Vec<_>>(),
        "table": table(&view.table),
        "together": view.together.as_ref().map(table),
        "constructions": view.constructions.as_ref().map(constructions),
        "sentences": sentences.collect::<Vec<_>>(),
    });
    PackedView { rest, pairs: view.pairs.iter().map(pair_column).collect() }
}

/// What the scripts need to draw and save as the files are drawn and saved.
fn conventions() -> [(&'static str, Value); 4] {
    let style =
        |style: Style| json!({"colour": style.colour(), "dashes": style.stroke().dashes, "marker": style.corners()});
    let escaped =
        |letter: char| Some((letter, latex::escape(&letter.to_string()))).filter(|(_, text)| text.chars().count() > 1);
    let escapes: BTreeMap<char, String> =
        (' '..='~').chain(latex::SYMBOLS.map(|(symbol, _)| symbol)).filter_map(escaped).collect();
    [
        ("font", json!(font::FAMILY)),
        ("fewest_ridges", json!(FEWEST_RIDGES)),
        ("styles", (0..FEWEST_RIDGES).map(Style).map(style).collect()),
        ("latex", json!({"escapes": escapes, "place": latex::PLACE, "rows_per_float": latex::ROWS_PER_FLOAT})),
    ]
}

#[derive(Serialize)]
struct Data<'a> {
    #[serde(flatten)]
    rest: Value,
    views: Vec<PackedView<'a>>,
}

fn data(report: &Report) -> Data<'_> {
    // Many views show the same sentences, so each is kept once.
    let (mut sentences, mut numbers) = (Vec::new(), HashMap::new());
    for sentence in report.views.iter().flat_map(|view| &view.sentences).map(|shown| &shown.sentence) {
        numbers.entry(sentence).or_insert_with(|| {
            sentences.push([&sentence.before, &sentence.phrase, &sentence.after, &sentence.place]);
            sentences.len() - 1
        });
    }
    let explorer = &report.explorer;
    let first_view = report.views.first().map(|view| Link::new(&view.measure, &view.category, &[]));
    let mut rest = json!({
        "signature": report.signature.as_str(),
        "glossary": report.glossary,
        "groups": explorer.groups.iter().map(|name| printable(name)).collect::<Vec<_>>(),
        "measures": distinct(report.views.iter().map(|view| &view.measure)),
        "categories": distinct(explorer.categories.iter().chain(report.views.iter().map(|view| &view.category))),
        "grid_title": explorer.grid_title,
        "grid_notes": explorer.grid_notes,
        "caveats": explorer.caveats.iter().map(|note| report.in_page_words(note)).collect::<Vec<_>>(),
        "pair_notes": explorer.pair_notes,
        "lead": explorer.lead.as_ref().map(|lead| json!({"table": table(&lead.table), "links": lead.links})),
        "start": explorer.start.clone().or(first_view),
        "sentences": sentences,
    });
    for (key, value) in conventions() {
        rest[key] = value;
    }
    Data { rest, views: parallel::map(&report.views, |one| view(one, &numbers)) }
}

/// The element that holds the data.
pub fn element(report: &Report) -> String {
    let json = serde_json::to_string(&data(report)).expect("the data has only texts as keys");
    if json.len() <= LARGEST_PLAIN {
        // No text can end the element if it has no `<`.
        return format!(r#"<script id="data" type="application/json">{}</script>"#, json.replace('<', r"\u003c"));
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let packed = encoder.write_all(json.as_bytes()).and_then(|()| encoder.finish());
    let text = base64::engine::general_purpose::STANDARD.encode(packed.expect("writing to memory does not fail"));
    format!(r#"<script id="data" type="application/gzip">{text}</script>"#)
}
