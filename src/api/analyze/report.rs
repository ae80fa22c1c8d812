//! The report of `analyze`.

use super::overview::{Row, has_headlines, in_rows, means, overview};
use crate::analysis::trend::Trends;
use crate::analysis::{Categories, PartSummary, Profile, Selection, WHOLE_TREES};
use crate::api::figures::trend;
use crate::api::figures::{at_most, category_title};
use crate::measure::{CENTER_EMBEDDING_NOTE, Measure};
use crate::report::{Cell, Report, Signature, Table};
use crate::stats::{Scale, Summary, Units};

/// People see the slopes of phrases too, if there are no more than this in all.
const MOST_SLOPES: usize = 40;

/// People see the groups' means in this many categories at most.
const MOST_CATEGORIES: usize = 8;

const STATISTICS: [&str; 6] = ["n", "mean", "sd", "min", "median", "max"];

/// What goes into the report of a profile.
pub struct ProfileReport<'a> {
    /// The treebank's name.
    pub name: &'a str,
    /// Its profile.
    pub profile: &'a Profile,
    /// The measures that were asked for.
    pub measures: &'a [&'static Measure],
    /// The statistics of each file or group, if they were asked for.
    pub parts: Option<&'a [PartSummary]>,
    /// What those are named after, such as `file` or `genre`.
    pub group_key: &'a str,
    /// What `--by` was given.
    pub by: Option<&'a str>,
    /// Whether `--by-file` was given.
    pub rows_are_files: bool,
    /// The trend of the whole treebank or of each group, if one was asked for.
    pub trends: Option<&'a Trends>,
    /// The number of bins in histograms, if not the standard ones.
    pub bins: Option<u32>,
}

fn statistics(measure: &Measure, summary: Summary) -> [Cell; 6] {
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
fn long_table(name: &str, title: String, parts: &[PartSummary], columns: PartColumns) -> Table {
    let headings = ["category", "measure"].into_iter().chain(STATISTICS).chain(columns.file.then_some("file"));
    let mut table =
        Table::new(name, title, headings.chain(["ci_low", "ci_high"]).chain(columns.group.then_some("group")));
    for part in parts {
        for (category, summaries) in &part.categories {
            for &(measure, summary) in summaries {
                let mut row = vec![category.as_str().into(), measure.name.into()];
                row.extend(statistics(measure, summary));
                row.extend(columns.file.then(|| part.name.as_str().into()));
                let (low, high) = summary.interval.unzip();
                row.extend([Cell::number(low, 3), Cell::number(high, 3)]);
                row.extend(columns.group.then(|| part.group.as_ref().unwrap_or(&part.name).as_str().into()));
                table.row(row);
            }
        }
    }
    table
}

/// The report of one treebank.
pub fn profile_report(found: &ProfileReport) -> Report {
    let &ProfileReport { name, profile, measures, parts, bins, .. } = found;
    let whole = PartSummary::of(name, profile);
    let mut signature = Signature::default().with_reading(&profile.reading, profile.cleaning);
    signature = signature.with_categories(&profile.category_choice).with_bins(bins);
    if let Some(by) = found.by {
        signature = signature.with("by", by);
    }
    let title = format!("Tree shape in {name}");
    let mut data = long_table("statistics", title.clone(), std::slice::from_ref(&whole), PartColumns::default());
    data.notes.extend(Units::note_on_several([(name, &whole.units)]));
    let typeset_data = found.by.is_none() && found.trends.is_none();
    let mut report = Report { typeset_data, ..Report::new(title, signature, data) };

    if let Some(trends) = found.trends {
        add_trends(&mut report, trends);
    } else {
        add_whole(&mut report, &whole, measures);
        if let Some(parts) = parts {
            add_parts(&mut report, found, parts);
        }
        let units = parts.into_iter().flatten().chain([&whole]).map(|part| &part.units);
        report.signature = report.signature.with("unit", Units::signature_of_several(units));
    }
    report
}

/// Makes a table of parts the report's data. That of the whole treebank is then only saved.
fn replace_data(report: &mut Report, data: Table) {
    let whole = std::mem::replace(&mut report.data, data);
    report.appendix.push(whole.for_programs());
}

fn add_trends(report: &mut Report, trends: &Trends) {
    let [data, mut shown] = trend::tables(trends, &report.title, &["category", "measure"]);
    let is_of_trees = |row: &Vec<Cell>| row[0].shown() == WHOLE_TREES;
    if shown.rows.len() > MOST_SLOPES && shown.rows.iter().any(is_of_trees) {
        shown.rows.retain(is_of_trees);
        shown.note("These are whole trees. For phrases, name their --categories and --measures, or use --format csv.");
    }
    report.display = vec![shown];
    report.signature = trend::signed(report.signature.clone(), trends);
    replace_data(report, data);
}

/// By default the overview stands for the paper's measures, and only those that few treebanks have are listed.
fn beside_overview(measures: &[&'static Measure]) -> Vec<&'static Measure> {
    let in_overview = if measures == Measure::usual() { Measure::paper() } else { Vec::new() };
    measures.iter().copied().filter(|measure| !in_overview.contains(measure)).collect()
}

/// The tables of the whole treebank for people.
fn add_whole(report: &mut Report, whole: &PartSummary, measures: &[&'static Measure]) {
    let rows: Vec<Row> =
        whole.categories.iter().map(|(category, summaries)| (category.as_str(), &summaries[..])).collect();
    if has_headlines(measures) {
        report.display = overview("overview", &format!("{}: means by category", report.title), "category", &rows);
    }
    let title = format!("Mean of each measure in {}, with the reach of its 95% interval", whole.name);
    report.display.extend(means(&title, &rows, &beside_overview(measures)));
    if report.display.is_empty() {
        report.display.push(Table::new("means", title, ["measure"]));
    }
    let last = report.display.last_mut().expect("there is a table");
    if !has_headlines(measures) && measures.iter().any(|measure| measure.name == "max_center_embedding") {
        last.note(CENTER_EMBEDDING_NOTE);
    }
    last.notes.extend(report.data.notes.iter().cloned());
}

/// The tables of one category, with a row for each file or group.
fn of_category(found: &ProfileReport, parts: &[PartSummary], name: &str, category: &str) -> Vec<Table> {
    let rows: Vec<Row> = parts
        .iter()
        .filter_map(|part| {
            let (_, summaries) = part.categories.iter().find(|(known, _)| known == category)?;
            Some((part.name.as_str(), &summaries[..]))
        })
        .collect();
    let (key, mut tables) = (found.group_key, Vec::new());
    let name = if category == WHOLE_TREES { name.to_owned() } else { format!("{name}-{category}") };
    let title = format!("{}: means by {key}", category_title(category));
    if has_headlines(found.measures) {
        tables = overview(&format!("overview-{name}"), &title, key, &rows);
    }
    let title = format!("{title}, with the reach of their 95% intervals");
    tables.extend(in_rows(&format!("means-{name}"), &title, key, &rows, &beside_overview(found.measures)));
    tables
}

/// Makes the files or groups the report's data, and adds their tables for people.
fn add_parts(report: &mut Report, found: &ProfileReport, parts: &[PartSummary]) {
    let name = if found.rows_are_files { "by-file" } else { "by-group" };
    let columns = PartColumns { file: found.rows_are_files, group: found.by.is_some() };
    let mut long = long_table(name, format!("{}, by {}", report.title, found.group_key), parts, columns);
    long.notes.extend(Units::note_on_several(parts.iter().map(|part| (part.name.as_str(), &part.units))));

    let all = &found.profile.categories;
    let are_named = found.profile.category_choice != Categories::OfDialect.to_string();
    let wanted = all.iter().filter(|category| are_named || [WHOLE_TREES, Selection::WORDS].contains(&&*category.name));
    let shown = at_most(MOST_CATEGORIES, wanted, |category| category.count);
    for mut table in shown.iter().flat_map(|category| of_category(found, parts, name, &category.name)) {
        // The first overview has explained the columns.
        table.notes.retain(|note| report.display.iter().all(|earlier| !earlier.notes.contains(note)));
        report.display.push(table);
    }
    let last = report.display.last_mut().expect("the whole treebank has a table");
    if shown.len() < all.len() {
        last.note("For other categories, name them with --categories, or use --format csv.");
    }
    last.notes.extend(long.notes.iter().cloned());
    replace_data(report, long);
}
