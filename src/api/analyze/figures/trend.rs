//! The figures and views of a trend: a point for each document, and the fitted line with its band.

use super::ProfileReport;
use crate::analysis::trend::{Trend, TrendLine};
use crate::api::figures::groups::{Groups, Topic};
use crate::api::figures::{Evidence, MOST_NAMED};
use crate::api::figures::{category_in_text, category_title, listed};
use crate::report::plot::{FEWEST_RIDGES, Line, LineKind, RowMark};
use crate::report::table::Mark;
use crate::report::view::Link;
use crate::report::{Cell, Figure, Panel, Plot, Report, Table};

/// The page has room for this many points in all.
const MOST_POINTS: usize = 100_000;
/// The band is drawn through this many steps.
const STEPS: u32 = 24;

fn line_of<'t>(trend: &'t Trend, topic: &Topic) -> Option<&'t TrendLine> {
    trend.lines.iter().find(|line| line.category == topic.category && line.measure == topic.measure)
}

fn is_clear(line: &TrendLine) -> bool {
    line.slope.interval.is_some_and(|(low, high)| low > 0.0 || high < 0.0)
}

/// The fitted line between two keys. Its band adds the errors of the mean and of the slope as independent ones.
fn fit(line: &TrendLine, first: f64, last: f64) -> Line {
    let half = |interval: Option<(f64, f64)>| interval.map(|(low, high)| (high - low) / 2.0);
    let keys = (0..=STEPS).map(|step| first + (last - first) * f64::from(step) / f64::from(STEPS));
    let points: Vec<(f64, f64)> =
        keys.map(|key| (key, line.mean.value + line.slope.value * (key - line.mean_key))).collect();
    let interval = |&(key, value): &(f64, f64)| {
        let reach = half(line.mean.interval)?.hypot(half(line.slope.interval)? * (key - line.mean_key));
        Some((value - reach, value + reach))
    };
    let intervals = points.iter().map(interval).collect();
    Line { kind: LineKind::Fit, ..Line::curve("fitted line", points).with_intervals(intervals) }
}

/// A trend's documents and its fitted line.
fn lines(trend: &Trend, topic: &Topic) -> Option<[Line; 2]> {
    let points: Vec<(f64, f64)> =
        trend.points(topic.category, topic.measure).map(|(document, _, mean)| (document.key, mean)).collect();
    let keys = || points.iter().map(|(key, _)| *key);
    let mut fit = fit(line_of(trend, topic)?, keys().reduce(f64::min)?, keys().reduce(f64::max)?);
    let mut documents = Line { kind: LineKind::Points, ..Line::curve("document", points) };
    if let Some(group) = &trend.group {
        [documents.name, fit.name] = [group.clone(), group.clone()];
    }
    Some([documents, fit])
}

/// The trends that have a slope: one for the whole treebank, or one for each group.
struct Trends<'a> {
    key: &'a str,
    each: Vec<&'a Trend>,
}

impl Trends<'_> {
    fn are_many(&self) -> bool {
        self.each.len() >= FEWEST_RIDGES
    }

    fn how_to_read(&self) -> &'static str {
        if self.are_many() {
            "Dots are each group's slope, with its 95% interval. A hollow dot has too few documents for one."
        } else {
            "Each point is a document's mean. Lines are fitted to all values, and shading is their 95% interval."
        }
    }

    /// Their lines or, if they are many, a row for each slope.
    fn panel(&self, topic: &Topic, title: &str) -> Option<Panel> {
        if !self.are_many() {
            let series: Vec<Line> = self.each.iter().filter_map(|trend| lines(trend, topic)).flatten().collect();
            let title = match self.each[..] {
                [only] => format!("{title}: slope {:.1e}", line_of(only, topic)?.slope.value).replace(" -", " −"),
                _ => title.to_owned(),
            };
            return (!series.is_empty()).then(|| Panel::new(title, self.key, "Mean", Plot::Lines(series)));
        }
        let mark = |trend: &&Trend| {
            let slope = line_of(trend, topic)?.slope;
            Some(RowMark::new(trend.group.as_ref()?, slope.value, slope.interval))
        };
        let marks: Vec<RowMark> = self.each.iter().filter_map(mark).collect();
        let axis = format!("Change for each unit of {}", self.key);
        (1..=MOST_NAMED).contains(&marks.len()).then(|| Panel::new(title, axis, "", Plot::Dots(marks)))
    }

    fn figure(&self, name: &str, title: String, about: &str, panels: Vec<Panel>) -> Option<Figure> {
        let mut figure = Figure::new(name, title, panels).with_subtitle(format!("{about} {}", self.how_to_read()));
        if self.are_many() {
            figure = figure.with_rows(self.each.iter().filter_map(|trend| trend.group.clone()).collect());
        }
        (!figure.panels.is_empty()).then_some(figure)
    }
}

/// A topic's rows of the table of all slopes.
fn slope_table(all: &Table, topic: &Topic) -> Table {
    let is_of_topic = |row: &&Vec<Cell>| row[0].shown() == topic.category && row[1].shown() == topic.measure.name;
    let mut table = Table::new("", "The slope", &all.columns);
    table.rows = all.rows.iter().filter(is_of_topic).cloned().collect();
    table.keep_columns(|column, _| column >= 2);
    table
}

fn finding(trend: &Trend, main: &[&Topic]) -> Option<String> {
    let lines: Vec<&TrendLine> = main.iter().filter_map(|topic| line_of(trend, topic)).collect();
    let (key, category) = (&trend.key, category_in_text(&lines.first()?.category));
    let within = trend.group.as_ref().map(|group| format!(" in {group}")).unwrap_or_default();
    if lines.iter().all(|line| line.slope.interval.is_none()) {
        return Some(format!("There are too few documents{within} to tell whether anything changes with {key}."));
    }
    let titles = |wanted: &dyn Fn(&TrendLine) -> bool| {
        listed(&lines.iter().filter(|line| wanted(line)).map(|line| line.measure.title.to_owned()).collect::<Vec<_>>())
    };
    let clauses = [
        ("a rise in", titles(&|line| is_clear(line) && line.slope.value > 0.0)),
        ("a fall in", titles(&|line| is_clear(line) && line.slope.value < 0.0)),
        ("no clear change in", titles(&|line| !is_clear(line))),
    ];
    let clauses =
        clauses.iter().filter(|(_, titles)| !titles.is_empty()).map(|(change, titles)| format!("{change} {titles}"));
    Some(format!("As {key} grows, {category}{within} show {}.", clauses.collect::<Vec<_>>().join("; ")))
}

fn findings(trends: &Trends, main: &[&Topic]) -> Vec<String> {
    if !trends.are_many() {
        return trends.each.iter().filter_map(|trend| finding(trend, main)).collect();
    }
    let lines = trends.each.iter().flat_map(|trend| main.iter().filter_map(|topic| line_of(trend, topic)));
    let tested: Vec<&TrendLine> = lines.filter(|line| line.slope.interval.is_some()).collect();
    let (clear, tested, key) = (tested.iter().filter(|line| is_clear(line)).count(), tested.len(), trends.key);
    vec![format!(
        "Of the {tested} slopes of main measures against {key} that have an interval, {clear} exclude 0. \
         Chance alone would make one in twenty do so."
    )]
}

/// Adds what a report needs whose data is the table of slopes.
pub fn add(report: &mut Report, found: &ProfileReport, whole: &Groups, evidence: Option<&Evidence>) {
    let each = found.trends.iter().filter(|trend| !trend.lines.is_empty()).collect();
    let (trends, main) = (Trends { key: &found.trends[0].key, each }, whole.main_topics());
    let subject = format!("{}, against {}", found.name, trends.key);
    let panels = main.iter().filter_map(|topic| trends.panel(topic, topic.measure.title)).collect();
    let about = main.first().map(|topic| format!("{}.", category_title(topic.category))).unwrap_or_default();
    report
        .figures
        .splice(0..0, trends.figure("trend", format!("Tree shape in {subject}"), &about, panels).map(Figure::on_page));
    for topics in whole.by_measure() {
        let measure = topics[0].measure;
        let panels = topics.iter().filter_map(|topic| trends.panel(topic, category_title(topic.category))).collect();
        let (name, title) = (format!("trend/{}", measure.name), format!("{} in {subject}", measure.title));
        report.figures.extend(trends.figure(&name, title, measure.description, panels));
    }

    let view = |topic: &Topic| {
        let (mut view, slopes) = (whole.view(topic, evidence), slope_table(&report.data, topic));
        view.panel = trends.panel(topic, &topic.in_text())?;
        view.hint = format!("{} {}", topic.measure.description, trends.how_to_read());
        if let Cell::Number { value, decimals, .. } = slopes.rows.first()?[0] {
            let mark = if value > 0.0 { Mark::High } else { Mark::Low };
            let is_marked = line_of(trends.each[0], topic).is_some_and(is_clear);
            view.score = Cell::Number { value, decimals, mark: is_marked.then_some(mark) };
        }
        view.together = Some(slopes);
        Some(view)
    };
    let documents: usize = trends.each.iter().map(|trend| trend.documents.len()).sum();
    let views = whole.topics_on_page((MOST_POINTS / documents.max(1)).max(1)).into_iter().filter_map(view).collect();
    whole.set_views(report, views);
    report.findings.extend(findings(&trends, &main));
    // The slopes of several groups fit no grid, and their printed table comes first.
    if let [only] = trends.each[..]
        && found.by.is_none()
    {
        report.explorer.grid_title = format!("Slopes in {subject}");
        let key = "▼ a fall; ▲ a rise, where the 95% interval excludes 0.";
        report.explorer.grid_notes.push(format!("The change in the mean for each unit of {}. {key}", trends.key));
        let clear = main.iter().find(|topic| line_of(only, topic).is_some_and(is_clear));
        report.explorer.start = clear.map(|topic| Link::new(topic.measure.name, topic.category, &[]));
    }
}
