//! The figures, views and findings of `analyze`.

mod trend;

use super::report::ProfileReport;
use crate::analysis::{CategoryProfile, PartSummary, WHOLE_TREES};
use crate::api::figures::groups::{Groups, Topic, Values};
use crate::api::figures::views::summary_row;
use crate::api::figures::{Evidence, category_in_text, commonest, in_text, listed, margin};
use crate::measure::Measure;
use crate::parallel;
use crate::report::view::Link;
use crate::report::{Cell, Figure, Report, View};
use crate::stats::Bins;
use crate::text::grouped;

/// The topic of each measure in each of the commonest categories.
fn topics<'a>(
    found: &ProfileReport<'a>,
    values: impl Fn(&'a str, &'static Measure) -> Vec<Option<Values<'a>>> + Sync,
) -> (Vec<&'a str>, Vec<Topic<'a>>) {
    let shown = commonest(&found.profile.categories, |category| category.count);
    let topic = |measure: &'static Measure, category: &&'a CategoryProfile| {
        let mut topic = Topic::new(&category.name, measure, values(&category.name, measure));
        let top = category.distribution(measure)?.top_cell();
        topic.bins = found.bins.map(|count| Bins::equal(measure.scale, count, top));
        Some(topic)
    };
    let of_measure =
        |&measure: &&'static Measure| shown.iter().filter_map(|category| topic(measure, category)).collect::<Vec<_>>();
    (
        shown.iter().map(|category| category.name.as_str()).collect(),
        parallel::map(found.measures, of_measure).into_iter().flatten().collect(),
    )
}

/// The treebank as one group.
fn whole<'a>(found: &ProfileReport<'a>) -> Groups<'a> {
    let values = |category: &str, measure: &'static Measure| {
        let category = found.profile.category(category)?;
        Some(Values { summary: category.summary(measure)?, distribution: category.distribution(measure) })
    };
    let (categories, mut topics) = topics(found, |category, measure| vec![values(category, measure)]);
    for topic in &mut topics {
        topic.remark =
            topic.values[0].map(|values| format!(" (n = {})", grouped(values.summary.n))).unwrap_or_default();
    }
    Groups::new(vec![found.name.to_owned()], ["treebank", "treebanks"], categories, topics)
}

fn parts<'a>(found: &ProfileReport<'a>, parts: &'a [PartSummary]) -> Groups<'a> {
    let values = |part: &'a PartSummary, category: &str, measure: &Measure| {
        let (_, summaries) = part.categories.iter().find(|(name, _)| name == category)?;
        let (_, summary) = summaries.iter().find(|(known, _)| *known == measure)?;
        let distribution = part.profile.as_ref().and_then(|profile| profile.category(category)?.distribution(measure));
        Some(Values { summary: *summary, distribution })
    };
    let (categories, topics) =
        topics(found, |category, measure| parts.iter().map(|part| values(part, category, measure)).collect());
    let noun = if found.group_key == "file" { ["file", "files"] } else { ["group", "groups"] };
    Groups::new(parts.iter().map(|part| part.name.clone()).collect(), noun, categories, topics)
}

/// How the categories branch, as the overview has it.
fn branching(report: &Report, name: &str) -> Option<String> {
    let overview = report.display.first()?;
    let column = overview.columns.iter().position(|heading| heading == "branching")?;
    let clause = |direction: &str| {
        let rows = overview.rows.iter().filter(|row| row[column].shown() == direction);
        let categories: Vec<String> = rows.map(|row| category_in_text(&row[0].shown()).to_owned()).collect();
        (!categories.is_empty()).then(|| format!("to the {direction} in {}", listed(&categories)))
    };
    let clauses: Vec<String> = ["right", "left"].into_iter().filter_map(clause).collect();
    if clauses.is_empty() {
        return Some(format!("No category of {name} clearly branches to either side."));
    }
    Some(format!("In {name}, branching is {}.", clauses.join(", and ")))
}

/// The means of whole trees in a measure of direction, of embedding and of length, or else in the first measure.
fn typical_tree(whole: &Groups) -> Option<String> {
    let named = ["rogers_j", "max_center_embedding", "leaves_inside"];
    let is_named = |topic: &&Topic| topic.category == WHOLE_TREES && named.contains(&topic.measure.name);
    let mut topics: Vec<&Topic> = whole.topics.iter().filter(is_named).collect();
    if topics.is_empty() {
        topics.push(whole.topics.first()?);
    }
    let clause = |topic: &&Topic| {
        let summary = topic.values[0]?.summary;
        let interval = margin(summary).map(|margin| format!(" ± {}", in_text(margin, 3)));
        Some(format!("{} {}{}", topic.measure.title, in_text(summary.mean, 3), interval.unwrap_or_default()))
    };
    let clauses: Vec<String> = topics.iter().filter_map(clause).collect();
    Some(format!("The means of {} are: {}.", category_in_text(topics[0].category), listed(&clauses)))
}

/// The main measure whose group means lie furthest apart, in standard deviations of the whole treebank.
fn widest_spread<'g, 'a>(whole: &Groups, parts: &'g Groups<'a>) -> Option<&'g Topic<'a>> {
    let spread = |topic: &'g Topic<'a>| {
        let all = whole.topic(topic.category, topic.measure)?.values[0]?.summary;
        let between: f64 =
            topic.present().map(|(_, part)| part.summary.n as f64 * (part.summary.mean - all.mean).powi(2)).sum();
        Some((topic, between / Some(all.sd).filter(|sd| *sd > 0.0)?.powi(2)))
    };
    let (topic, _) =
        parts.main_topics().into_iter().filter_map(spread).max_by(|(_, one), (_, other)| one.total_cmp(other))?;
    Some(topic)
}

fn add_parts(report: &mut Report, found: &ProfileReport, whole: &Groups, parts: &Groups) {
    let (key, subject) = (found.group_key, format!("{}, by {}", found.name, found.group_key));
    let name = if found.rows_are_files { "by-file" } else { "by-group" };
    let mut figures = Vec::from_iter(parts.overview_of_means(name, &subject));
    if parts.show_distributions() {
        figures.extend(parts.overview("groups/overview", &subject));
    }
    figures.extend(parts.map(None, &subject));
    report.figures.splice(0..0, figures.into_iter().map(Figure::on_page));
    report.figures.extend(parts.figures_of_measures("groups/", &subject));

    let Some(topic) = widest_spread(whole, parts) else { return };
    if let Some(range) = parts.range_in_text(topic) {
        report.findings.push(format!("By {key}, the groups lie furthest apart in {}, where {range}.", topic.in_text()));
        report.explorer.start = Some(Link::new(topic.measure.name, topic.category, &[]));
    }
}

/// The views of the groups, each with the whole treebank's mean as its cell of the grid.
fn views(whole: &Groups, shown: &Groups, evidence: Option<&Evidence>) -> Vec<View> {
    let view = |topic: &&Topic| {
        let mut view = shown.view(topic, evidence);
        if let Some(all) = whole.topic(topic.category, topic.measure).and_then(|topic| topic.values[0]) {
            view.score = Cell::number(all.summary.mean, 3);
            if shown.names.len() > 1 {
                view.table.rows.insert(0, summary_row("(all)", &all.summary));
            }
        }
        view
    };
    parallel::map(&shown.topics_on_page(usize::MAX), view)
}

/// Adds the findings, figures, views and examples.
pub(super) fn illustrate(report: &mut Report, found: &ProfileReport, evidence: Option<&Evidence>) {
    let whole = whole(found);
    report.figures.extend(whole.overview("overview", found.name).map(Figure::on_page));
    report.figures.extend(whole.figures_of_measures("", found.name));
    report.examples = evidence.map(Evidence::drawn_extremes).unwrap_or_default();
    if let Some(trends) = found.trends {
        return trend::add(report, found, trends, &whole, evidence);
    }
    let parts = found.parts.map(|summaries| parts(found, summaries));
    match &parts {
        Some(parts) => {
            add_parts(report, found, &whole, parts);
            report.findings.extend(branching(report, found.name));
        }
        None => report.findings.extend([branching(report, found.name), typical_tree(&whole)].into_iter().flatten()),
    }
    let shown = parts.as_ref().unwrap_or(&whole);
    report.explorer.grid_title = format!("Means in {}", found.name);
    report.explorer.caveats.clone_from(&report.data.notes);
    shown.set_views(report, views(&whole, shown, evidence));
}
