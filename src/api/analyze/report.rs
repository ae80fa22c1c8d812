//! The report of `analyze`.

use super::overview::{Summaries, has_headlines, means, overview};
use super::trend::add_trends;
use crate::analysis::trend::Trend;
use crate::analysis::{FileSummary, Profile};
use crate::measure::{CENTER_EMBEDDING_NOTE, Measure};
use crate::report::{Cell, Report, Signature, Table};
use crate::stats::{Scale, Summary, Units};

pub(super) const STATISTICS: [&str; 6] = ["n", "mean", "sd", "min", "median", "max"];

/// What goes into the report of a profile.
pub struct ProfileReport<'a> {
    /// The treebank's name.
    pub name: &'a str,
    /// Its profile.
    pub profile: &'a Profile,
    /// The measures that were asked for.
    pub measures: &'a [&'static Measure],
    /// The statistics of each file or group, if they were asked for.
    pub by_file: Option<&'a [FileSummary]>,
    /// What those are named after, such as `file` or `genre`.
    pub group_key: &'a str,
    /// What `--by` was given.
    pub by: Option<&'a str>,
    /// Whether `--by-file` was given.
    pub rows_are_files: bool,
    /// The trend of the whole treebank or of each group, if one was asked for.
    pub trends: &'a [Trend],
    /// The number of bins in histograms, if not the standard ones.
    pub bins: Option<u32>,
}

pub(super) fn statistics(measure: &Measure, summary: Summary) -> [Cell; 6] {
    let Summary { n, mean, sd, min, median, median_decimals, max, .. } = summary;
    let [ends, middle] = if measure.scale == Scale::Whole { [0, 1] } else { [3, 3] };
    [
        n.into(),
        Cell::number(mean, 3),
        Cell::number(sd, 3),
        Cell::number(min, ends),
        Cell::number(median, median_decimals.unwrap_or(middle)),
        Cell::number(max, ends),
    ]
}

/// The columns that say which part of the treebank a row is of.
#[derive(Clone, Copy, Default)]
struct PartColumns {
    file: bool,
    group: bool,
}

/// A row for every part, category and measure.
fn long_table(name: &str, title: String, parts: &[FileSummary], columns: PartColumns) -> Table {
    let headings = ["category", "measure"].into_iter().chain(STATISTICS).chain(columns.file.then_some("file"));
    let mut table =
        Table::new(name, title, headings.chain(["ci_low", "ci_high"]).chain(columns.group.then_some("group")));
    for part in parts {
        for (category, summaries) in &part.categories {
            for &(measure, summary) in summaries {
                let mut row = vec![category.as_str().into(), measure.name.into()];
                row.extend(statistics(measure, summary));
                row.extend(columns.file.then(|| part.file.as_str().into()));
                let (low, high) = summary.interval.unzip();
                row.extend([Cell::number(low, 3), Cell::number(high, 3)]);
                row.extend(columns.group.then(|| part.group.as_ref().unwrap_or(&part.file).as_str().into()));
                table.row(row);
            }
        }
    }
    table
}

/// The report of one treebank.
pub fn profile_report(found: &ProfileReport) -> Report {
    let &ProfileReport { name, profile, measures, by_file, bins, .. } = found;
    let whole = FileSummary::of(name, profile);
    let mut signature = Signature::default().with_reading(&profile.reading, profile.cleaning);
    signature = signature.with_categories(&profile.category_choice).with_bins(bins);
    if let Some(by) = found.by {
        signature = signature.with("by", by);
    }
    let title = format!("Tree shape in {name}");
    let mut data = long_table("statistics", title.clone(), std::slice::from_ref(&whole), PartColumns::default());
    data.notes.extend(Units::note_on_several([(name, &whole.units)]));
    let mut report = Report { typeset_data: true, ..Report::new(title, signature, data) };

    if found.trends.is_empty() {
        add_whole(&mut report, &whole, measures);
        if let Some(parts) = by_file {
            add_parts(&mut report, found, parts);
        }
        let units = by_file.into_iter().flatten().chain([&whole]).map(|part| &part.units);
        report.signature = report.signature.with("unit", Units::signature_of_several(units));
    } else {
        add_trends(&mut report, name, found.trends);
    }
    report
}

/// The tables of the whole treebank for people.
fn add_whole(report: &mut Report, whole: &FileSummary, measures: &[&'static Measure]) {
    if has_headlines(measures) {
        let rows: Vec<(&str, &Summaries)> =
            whole.categories.iter().map(|(category, summaries)| (category.as_str(), &summaries[..])).collect();
        report.display = overview("overview", &format!("{}: means by category", report.title), "category", &rows);
    }
    // By default the overview stands for the paper's measures, and only those that few treebanks have are added.
    let mut listed = measures.to_vec();
    if measures == Measure::usual() {
        let paper = Measure::paper();
        listed.retain(|measure| !paper.contains(measure));
    }
    let mut table = means(whole, &listed);
    if report.display.is_empty() && listed.iter().any(|measure| measure.name == "max_center_embedding") {
        table.note(CENTER_EMBEDDING_NOTE);
    }
    if !table.rows.is_empty() || report.display.is_empty() {
        report.display.push(table);
    }
    if let Some(last) = report.display.last_mut() {
        last.notes.extend(report.data.notes.iter().cloned());
    }
}

/// Makes the files or groups the report's data, and adds their tables for people.
fn add_parts(report: &mut Report, found: &ProfileReport, parts: &[FileSummary]) {
    let key = found.group_key;
    let name = if found.rows_are_files { "by-file" } else { "by-group" };
    let columns = PartColumns { file: found.rows_are_files, group: found.by.is_some() };
    let mut long = long_table(name, format!("Tree shape in {}, by {key}", found.name), parts, columns);
    long.notes.extend(Units::note_on_several(parts.iter().map(|part| (part.file.as_str(), &part.units))));
    if has_headlines(found.measures) {
        let rows: Vec<(&str, &Summaries)> = parts
            .iter()
            .filter_map(|part| part.categories.first().map(|(_, trees)| (part.file.as_str(), &trees[..])))
            .collect();
        let mut tables = overview(&format!("overview-{name}"), &format!("Whole trees: means by {key}"), key, &rows);
        // The first overview has explained the columns.
        tables[0].notes.retain(|note| report.display.iter().all(|shown| !shown.notes.contains(note)));
        if let Some(last) = tables.last_mut() {
            last.notes.extend(long.notes.iter().cloned());
        }
        report.display.extend(tables);
    } else {
        report.display.push(long.clone());
    }
    let whole = std::mem::replace(&mut report.data, long);
    report.appendix.push(whole.for_programs());
}
