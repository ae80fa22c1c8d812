//! The report of `analyze`.

use super::figures::{add_pictures, example};
use crate::analysis::{Extremes, FileSummary, Profile};
use crate::api::figures::commonest;
use crate::measure::Measure;
use crate::report::{Cell, Report, Signature, Table};
use crate::stats::{Scale, Summary};

/// The measures of the overview, under short headings.
const HEADLINES: [(&str, &str, usize); 7] = [
    ("corrected_colless", "Colless", 3),
    ("equal_weights_colless", "equal-wt", 3),
    ("rogers_j", "Rogers J", 3),
    ("max_center_embedding", "embedding", 2),
    ("aspect_ratio", "aspect", 2),
    ("node_level", "height", 1),
    ("leaves_inside", "leaves", 1),
];

/// The three signed means must all pass this for a category to be called left- or right-branching.
const CLEAR_LEAN: f64 = 0.02;

pub(super) const STATISTICS: [&str; 6] = ["n", "mean", "sd", "min", "median", "max"];

type Summaries = [(&'static Measure, Summary)];

/// What goes into the report of a profile.
pub struct ProfileReport<'a> {
    /// The treebank's name.
    pub name: &'a str,
    /// Its profile.
    pub profile: &'a Profile,
    /// The measures that were asked for.
    pub measures: &'a [&'static Measure],
    /// Each file's statistics, if the tables are to be by file.
    pub by_file: Option<&'a [FileSummary]>,
    /// Trees to show as examples.
    pub extremes: Option<&'a Extremes>,
    /// The number of bins in histograms, if not the standard ones.
    pub bins: Option<u32>,
    /// Whether figures and views are wanted.
    pub pictures: bool,
}

pub(super) fn find(summaries: &Summaries, name: &str) -> Option<Summary> {
    summaries.iter().find(|(measure, _)| measure.name == name).map(|(_, summary)| *summary)
}

pub(super) fn statistics(measure: &Measure, summary: Summary) -> [Cell; 6] {
    let Summary { n, mean, sd, min, median, max } = summary;
    let [ends, middle] = if measure.scale == Scale::Whole { [0, 1] } else { [3, 3] };
    [
        n.into(),
        Cell::number(mean, 3),
        Cell::number(sd, 3),
        Cell::number(min, ends),
        Cell::number(median, middle),
        Cell::number(max, ends),
    ]
}

fn direction(summaries: &Summaries) -> Cell {
    let means: Option<Vec<f64>> = HEADLINES[..3].iter().map(|(name, ..)| Some(find(summaries, name)?.mean)).collect();
    match means {
        Some(means) if means.iter().all(|&mean| mean > CLEAR_LEAN) => "right".into(),
        Some(means) if means.iter().all(|&mean| mean < -CLEAR_LEAN) => "left".into(),
        Some(_) => "neither".into(),
        None => Cell::Blank,
    }
}

/// The table that says at a glance how each category or file branches.
fn overview<'a>(name: &str, title: String, first: &str, rows: impl Iterator<Item = (&'a str, &'a Summaries)>) -> Table {
    let mut table =
        Table::new(name, title, [first, "n", "branching"].into_iter().chain(HEADLINES.map(|(_, heading, _)| heading)));
    for (row, summaries) in rows {
        let means = HEADLINES
            .map(|(name, _, decimals)| Cell::number(find(summaries, name).map(|summary| summary.mean), decimals));
        let count = summaries.first().map_or(Cell::Blank, |(_, summary)| summary.n.into());
        table.row([row.into(), count, direction(summaries)].into_iter().chain(means));
    }
    table.note("Colless, equal-wt and Rogers J run from -1 (left-branching) to 1 (right-branching).");
    table.note("Embedding is the deepest center embedding. Aspect is phrases per leaf: lower is flatter.");
    table
}

/// Every measure's mean in every category.
fn means(name: &str, whole: &FileSummary, measures: &[&'static Measure]) -> Table {
    let shown = commonest(&whole.categories, |(_, summaries)| summaries.first().map_or(0, |(_, summary)| summary.n));
    let headings = std::iter::once("measure").chain(shown.iter().map(|(category, _)| category.as_str()));
    let mut table = Table::new("means", format!("Mean of each measure in {name}"), headings);
    for measure in measures {
        let means = shown
            .iter()
            .map(|(_, summaries)| Cell::number(find(summaries, measure.name).map(|summary| summary.mean), 3));
        table.row(std::iter::once(measure.name.into()).chain(means));
    }
    table
}

/// A row for every category and measure, and if `by_file`, for every file.
fn long_table(name: &str, title: String, files: &[FileSummary], by_file: bool) -> Table {
    let mut table =
        Table::new(name, title, ["category", "measure"].into_iter().chain(STATISTICS).chain(by_file.then_some("file")));
    for FileSummary { file, categories } in files {
        for (category, summaries) in categories {
            for &(measure, summary) in summaries {
                let names = [category.as_str().into(), measure.name.into()];
                table.row(
                    names.into_iter().chain(statistics(measure, summary)).chain(by_file.then(|| file.as_str().into())),
                );
            }
        }
    }
    table
}

/// The report of one treebank.
pub fn profile_report(request: &ProfileReport) -> Report {
    let &ProfileReport { name, profile, measures, by_file, bins, pictures, extremes } = request;
    let whole = [FileSummary::of(name, profile)];
    let mut signature = Signature::default().with_reading(&profile.reading, profile.cleaning);
    signature = signature.with_categories(&profile.category_choice).with_bins(bins);
    let title = format!("Tree shape in {name}");
    let mut report = Report { title: title.clone(), signature, ..Report::default() };

    let has_headlines = HEADLINES.iter().all(|(name, ..)| measures.iter().any(|measure| measure.name == *name));
    if has_headlines {
        let categories = whole[0].categories.iter().map(|(category, summaries)| (category.as_str(), &summaries[..]));
        report.display.push(overview("overview", format!("{title}: means by category"), "category", categories));
    }
    if measures != Measure::paper() {
        report.display.push(means(name, &whole[0], measures));
    }
    let all = long_table("statistics", title, &whole, false);
    report.data = match by_file {
        None => all,
        Some(files) => {
            let long = long_table("by-file", format!("Tree shape in each file of {name}"), files, true);
            let trees = files.iter().filter_map(|file| Some((file.file.as_str(), &file.categories.first()?.1[..])));
            let short = || overview("overview-by-file", "Whole trees: means by file".to_owned(), "file", trees);
            report.display.push(if has_headlines { short() } else { long.clone() });
            report.appendix.push(all.for_programs());
            long
        }
    };
    report.typeset_data = true;
    if pictures {
        add_pictures(&mut report, request);
        report.examples = extremes.iter().flat_map(|found| found.iter()).map(example).collect();
    }
    report
}
