//! `report.html`: one file, with its pictures inline.

use minijinja::value::Serde;
use minijinja::{Environment, context};
use rayon::prelude::*;
use serde::Serialize;

use super::table::Mark;
use super::{Figure, Report, Table, printable};

#[derive(Serialize)]
struct PageCell {
    text: String,
    class: String,
}

#[derive(Serialize)]
struct PageTable {
    title: String,
    heading: Vec<PageCell>,
    rows: Vec<Vec<PageCell>>,
    notes: Vec<String>,
}

impl From<&Table> for PageTable {
    fn from(table: &Table) -> Self {
        let sides: Vec<_> =
            (0..table.columns.len()).map(|column| if table.is_numeric(column) { "number" } else { "text" }).collect();
        let cell = |text: String, column: usize, mark: Option<Mark>| PageCell {
            text: text + mark.map_or("", Mark::sign),
            class: sides[column].to_owned() + mark.map_or("", |mark| if mark == Mark::Low { " low" } else { " high" }),
        };
        Self {
            title: printable(&table.title),
            heading: table
                .columns
                .iter()
                .enumerate()
                .map(|(column, name)| cell(printable(name), column, None))
                .collect(),
            rows: (table.rows.iter())
                .map(|row| {
                    row.iter().enumerate().map(|(column, value)| cell(value.shown(), column, value.mark())).collect()
                })
                .collect(),
            notes: table.notes_with_key([Mark::Low.sign(), Mark::High.sign()]),
        }
    }
}

#[derive(Serialize)]
struct PageView<'a> {
    measure: &'a str,
    category: &'a str,
    hint: &'a str,
    svg: String,
    table: PageTable,
}

pub fn render(report: &Report) -> String {
    let views: Vec<PageView> = (report.views.par_iter())
        .map(|view| PageView {
            measure: &view.measure,
            category: &view.category,
            hint: &view.hint,
            svg: Figure::new("", "", vec![view.panel.clone()]).to_svg(""),
            table: (&view.table).into(),
        })
        .collect();
    let on_page = report.figures.iter().filter(|figure| figure.on_page || views.is_empty());
    let values = context! {
        title => printable(&report.title),
        signature => report.signature.as_str(),
        preamble => Serde(&report.preamble),
        tables => Serde(report.display.iter().map(PageTable::from).collect::<Vec<_>>()),
        appendix => Serde(report.appendix.iter().filter(|table| !table.is_for_programs).map(PageTable::from).collect::<Vec<_>>()),
        figures => Serde(on_page.map(|figure| figure.to_svg("")).collect::<Vec<_>>()),
        examples => Serde(report.examples.iter().map(|example| [&example.caption, &example.svg]).collect::<Vec<_>>()),
        views => Serde(&views),
    };
    // The name's ending turns on HTML escaping.
    let page = Environment::new().render_named_str("page.html", include_str!("page.html"), values);
    page.expect("the template is sound")
}
