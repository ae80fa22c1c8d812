//! The figures, views and findings of `analyze --trend`.

use super::ProfileReport;
use crate::analysis::trend::{Series, TrendLine, Trends};
use crate::api::figures::groups::{Groups, Topic};
use crate::api::figures::trend::{Sloped, findings};
use crate::api::figures::{Evidence, category_in_text, category_title};
use crate::report::table::Mark;
use crate::report::view::Link;
use crate::report::{Cell, Figure, Report, Table};

/// The page has room for this many points in all.
const MOST_POINTS: usize = 100_000;

fn series(topic: &Topic) -> Series {
    crate::api::analyze::series(topic.category, topic.measure)
}

/// A topic's rows of the table of all slopes.
fn slope_table(all: &Table, topic: &Topic) -> Table {
    let is_of_topic = |row: &&Vec<Cell>| row[0].shown() == topic.category && row[1].shown() == topic.measure.name;
    let mut table = Table::new("", "The slope", &all.columns);
    table.rows = all.rows.iter().filter(is_of_topic).cloned().collect();
    table.keep_columns(|column, _| column >= 2);
    table
}

/// Adds what a report needs whose data is the table of slopes.
pub fn add(report: &mut Report, found: &ProfileReport, trends: &Trends, whole: &Groups, evidence: Option<&Evidence>) {
    let (trends, main) = (Sloped::of(trends), whole.main_topics());
    let panel = |topic: &Topic, title: &str| trends.panel(&series(topic), title, "Mean");
    let subject = format!("{}, against {}", found.name, trends.key);
    let panels = main.iter().filter_map(|topic| panel(topic, topic.measure.title)).collect();
    let about = main.first().map(|topic| format!("{}.", category_title(topic.category))).unwrap_or_default();
    report
        .figures
        .splice(0..0, trends.figure("trend", format!("Tree shape in {subject}"), &about, panels).map(Figure::on_page));
    for topics in whole.by_measure() {
        let measure = topics[0].measure;
        let panels = topics.iter().filter_map(|topic| panel(topic, category_title(topic.category))).collect();
        let (name, title) = (format!("trend/{}", measure.name), format!("{} in {subject}", measure.title));
        report.figures.extend(trends.figure(&name, title, measure.description, panels));
    }

    let view = |topic: &Topic| {
        let (mut view, slopes) = (whole.view(topic, evidence), slope_table(&report.data, topic));
        view.panel = panel(topic, &topic.in_text())?;
        view.hint = format!("{} {}", topic.measure.description, trends.how_to_read());
        if let Cell::Number { value, decimals, .. } = slopes.rows.first()?[0] {
            let mark = if value > 0.0 { Mark::High } else { Mark::Low };
            let is_marked = trends.each[0].line(&series(topic)).is_some_and(TrendLine::is_clear);
            view.score = Cell::Number { value, decimals, mark: is_marked.then_some(mark) };
        }
        view.together = Some(slopes);
        Some(view)
    };
    let documents: usize = trends.each.iter().map(|trend| trend.document_count()).sum();
    let views = whole.topics_on_page((MOST_POINTS / documents.max(1)).max(1)).into_iter().filter_map(view).collect();
    whole.set_views(report, views);
    let titled: Vec<(&str, Series)> = main.iter().map(|topic| (topic.measure.title, series(topic))).collect();
    let category = main.first().map_or("", |topic| category_in_text(topic.category));
    report.findings.extend(findings(&trends, category, &titled));
    // The slopes of several groups fit no grid, and their printed table comes first.
    if let [only] = trends.each[..]
        && found.by.is_none()
    {
        report.explorer.grid_title = format!("Slopes in {subject}");
        let key = "▼ a fall; ▲ a rise, where the 95% interval excludes 0.";
        report.explorer.grid_notes.push(format!("The change in the mean for each unit of {}. {key}", trends.key));
        let clear = main.iter().find(|topic| only.line(&series(topic)).is_some_and(TrendLine::is_clear));
        report.explorer.start = clear.map(|topic| Link::new(topic.measure.name, topic.category, &[]));
    }
}
