//! Each measure's mean against sentence length.

use crate::analysis::compare::Comparison;
use crate::api::figures::groups::{Groups, Topic};
use crate::api::figures::{category_in_text, category_title};
use crate::measure::Needs;
use crate::report::plot::{FEWEST_RIDGES, Line, LineKind, MANY_ROWS};
use crate::report::{Cell, Figure, Panel, Plot, Report, Table};

/// A band of lengths with fewer values than this is left off its curve, unless none has more.
const FEWEST_IN_POINT: u64 = 10;

const LENGTH: &str = "Leaves in the sentence";

/// The curve of each treebank that has trees.
fn curves(comparison: &Comparison, groups: &Groups, topic: &Topic) -> Vec<Line> {
    let curve = |member: usize| {
        let sample = &comparison.samples[member];
        let mut points = sample.length_curve(topic.category, topic.measure);
        if points.iter().any(|point| point.n >= FEWEST_IN_POINT) {
            points.retain(|point| point.n >= FEWEST_IN_POINT);
        }
        let line = Line::curve(&groups.names[member], points.iter().map(|point| (point.leaves, point.mean)).collect());
        line.with_intervals(points.iter().map(|point| point.interval).collect())
    };
    topic.present().map(|(member, _)| curve(member)).filter(|line| !line.points.is_empty()).collect()
}

/// A panel for each curve, with the others behind it.
fn one_each(curves: &[Line]) -> Vec<Panel> {
    let panel = |curve: &Line| {
        let others = curves.iter().map(|other| Line { kind: LineKind::Trace, ..Line::curve("", other.points.clone()) });
        let own = Line { name: String::new(), ..curve.clone() };
        Panel::new(&curve.name, LENGTH, "Mean", Plot::Lines(others.chain([own]).collect()))
    };
    curves.iter().map(panel).collect()
}

fn figure(comparison: &Comparison, groups: &Groups, topics: &[Topic]) -> Option<Figure> {
    let measure = topics[0].measure;
    let (name, title) = (format!("length/{}", measure.name), format!("{} against sentence length", measure.title));
    let key =
        format!("{} Points are means over bands of length, and shading is their 95% interval.", measure.description);
    let first = curves(comparison, groups, &topics[0]);
    if first.len() >= FEWEST_RIDGES {
        let key = format!("{key} Of {}; the others are in grey.", category_in_text(topics[0].category));
        return Some(Figure::new(name, title, one_each(&first)).with_same_axes().with_subtitle(key));
    }
    let panel = |topic: &Topic| {
        let curves = Some(curves(comparison, groups, topic)).filter(|curves| !curves.is_empty())?;
        Some(Panel::new(category_title(topic.category), LENGTH, "Mean", Plot::Lines(curves)))
    };
    let panels: Vec<Panel> = topics.iter().filter_map(panel).collect();
    (!panels.is_empty()).then(|| Figure::new(name, title, panels).with_subtitle(key))
}

fn table(comparison: &Comparison, groups: &Groups) -> Table {
    let mut table = Table::new("by-length", "", ["category", "measure", "treebank", "sentence_leaves", "n", "mean"]);
    for topic in &groups.topics {
        for sample in topic.present().map(|(member, _)| &comparison.samples[member]) {
            for (length, count, mean) in sample.means_by_length(topic.category, topic.measure).unwrap_or_default() {
                let names = [topic.category, topic.measure.name, &sample.name].map(Cell::from);
                table.row(names.into_iter().chain([length.into(), count.into(), Cell::number(mean, 3)]));
            }
        }
    }
    table.for_programs()
}

pub fn add(report: &mut Report, comparison: &Comparison, groups: &Groups) {
    if groups.names.len() > MANY_ROWS {
        return;
    }
    for topics in groups.by_measure() {
        let Some(mut figure) = figure(comparison, groups, topics) else { continue };
        // Against orders of words drawn at random, this is the figure that is looked for.
        let measure = topics[0].measure;
        figure.on_page =
            comparison.options.against_first && measure.needs == Needs::Heads && measure.name.contains("distance");
        report.figures.push(figure);
    }
    let table = table(comparison, groups);
    if !table.rows.is_empty() {
        report.appendix.push(table);
    }
}
