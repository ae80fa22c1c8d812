//! The figures of `eval`.

use std::path::Path;

use super::tables::{title, with_interval};
use crate::analysis::WHOLE_TREES;
use crate::analysis::eval::{Evaluation, Histogram, Part, Scores, ShapeResult, SystemResult};
use crate::api::figures::bars::{axis_label, drawn_edge, last_shown};
use crate::api::figures::share_label;
use crate::measure::Measure;
use crate::report::draw::{Drawing, to_svg};
use crate::report::plot::{Bars, Line, RowMark};
use crate::report::{Cell, Example, Figure, Panel, Plot, Report, Table, View};
use crate::score::metric::{HEAD_RECALL, LABELLED_F1, LABELLED_RECALL, LAS, SPAN_RECALL, UAS};
use crate::score::{Metric, Sum};
use crate::stats::{Bins, Counts, Scale};

/// A part with fewer sentences or words than this is too noisy to plot, unless the whole test set is small.
const FEWEST: u64 = 10;

/// From this many systems on, curves would tangle, so each system has a row or a panel of its own.
const CROWD: usize = 5;

/// The most labels, relations or kinds of error in a panel; the most systems with panels and examples of their own.
const MOST_ROWS: usize = 12;
const MOST_SYSTEMS: usize = 24;

/// The most bars of a histogram. Test sets are small, and their histograms ragged on narrow bins.
const MOST_BARS: u64 = 50;

pub(super) fn add_pictures(report: &mut Report, evaluation: &Evaluation) {
    let systems = &evaluation.systems;
    let mut panels = vec![overall(evaluation)];
    if systems.len() < CROWD {
        panels.extend(Trend::all(evaluation).map(|trend| trend.panel(trend.title, evaluation.lead(), systems)));
        panels.push(by_name("By label or relation", evaluation, systems));
    }
    report.figures.push(Figure::new("accuracy", &report.title, panels).with_subtitle("With 95% intervals").on_page());
    if systems.len() >= CROWD {
        add_panel_for_each_system(report, evaluation);
    }
    let with_errors = systems.iter().filter(|system| !system.errors.is_empty()).take(MOST_SYSTEMS);
    let panels: Vec<Panel> = with_errors.map(errors).collect();
    if !panels.is_empty() {
        report
            .figures
            .push(Figure::new("errors", "Kinds of error", panels).with_subtitle("With 95% intervals").on_page());
    }
    add_shapes(report, evaluation);
    report.examples.extend(systems.iter().take(MOST_SYSTEMS).flat_map(examples));
}

fn axis(metric: &Metric) -> String {
    format!("{} (%)", title(metric))
}

/// A row for each system and baseline.
fn overall(evaluation: &Evaluation) -> Panel {
    let lead = evaluation.lead();
    let systems = evaluation.systems.iter().map(|system| (system.name.clone(), &system.overall));
    let baselines = evaluation.baselines.iter().map(|(baseline, scores)| (format!("({})", baseline.name()), scores));
    let mark = |(name, scores): (String, &Scores)| {
        scores.get(lead).map(|found| RowMark::new(name, found.value, found.interval))
    };
    Panel::new("All sentences", axis(lead), "", Plot::Dots(systems.chain(baselines).filter_map(mark).collect()))
}

/// A series of parts along an axis.
#[derive(Clone, Copy)]
struct Trend {
    name: &'static str,
    title: &'static str,
    axis: &'static str,
    /// Where a part stands, if it is in the series.
    place: fn(&Part, &Scores) -> Option<f64>,
}

impl Trend {
    const LENGTH: Self = Self {
        name: "length",
        title: "By sentence length",
        axis: "Words (mean of each group of five lengths)",
        place: |part, scores| {
            matches!(part, Part::Length(_))
                .then(|| scores.most(Sum::Tokens) as f64 / scores.most(Sum::Sentences) as f64)
        },
    };
    const EMBEDDING: Self = Self {
        name: "embedding",
        title: "By center embedding",
        axis: "Gold's center embedding (5 includes more)",
        place: |part, _| if let Part::Embedding(depth) = part { Some(*depth as f64) } else { None },
    };
    const DISTANCE: Self = Self {
        name: "distance",
        title: "By distance to the head",
        axis: "Words to the head (10 includes more)",
        place: |part, _| if let Part::Distance(distance) = part { Some(*distance as f64) } else { None },
    };

    fn all(evaluation: &Evaluation) -> impl Iterator<Item = Self> {
        [Self::LENGTH, if evaluation.is_of_arcs { Self::DISTANCE } else { Self::EMBEDDING }].into_iter()
    }

    fn curve(self, metric: &Metric, system: &SystemResult) -> Line {
        let fewest = FEWEST.min(system.overall.most(Sum::Sentences) / 20);
        let (mut points, mut intervals) = (Vec::new(), Vec::new());
        for (part, scores) in &system.parts {
            let size = scores.most(if part.has_sentences() { Sum::Sentences } else { Sum::Gold });
            if let (Some(place), Some(estimate), true) =
                ((self.place)(part, scores), scores.get(metric), size >= fewest)
            {
                points.push((place, estimate.value));
                intervals.push(estimate.interval);
            }
        }
        Line::curve(&system.name, points).with_intervals(intervals)
    }

    fn panel(self, title: &str, metric: &Metric, systems: &[SystemResult]) -> Panel {
        let curves = systems.iter().map(|system| self.curve(metric, system)).collect();
        Panel::new(title, self.axis, axis(metric), Plot::Lines(curves))
    }
}

/// The score of each of gold's commonest labels or relations.
fn by_name(title: &str, evaluation: &Evaluation, systems: &[SystemResult]) -> Panel {
    let metric = match evaluation.lead() {
        lead if lead == LAS => LAS,
        lead if lead == UAS => HEAD_RECALL,
        lead if lead == LABELLED_F1 => LABELLED_RECALL,
        _ => SPAN_RECALL,
    };
    let parts = evaluation.systems[0]
        .parts
        .iter()
        .filter(|(part, scores)| part.name().is_some() && scores.get(metric).is_some());
    let mut marks = Vec::new();
    for (part, _) in parts.take(MOST_ROWS) {
        for system in systems {
            if let (Some(name), Some(found)) = (part.name(), system.part(part).and_then(|scores| scores.get(metric))) {
                marks.push(RowMark::new(name, found.value, found.interval).in_series(&system.name));
            }
        }
    }
    Panel::new(title, axis(metric), "", Plot::Dots(marks))
}

fn add_panel_for_each_system(report: &mut Report, evaluation: &Evaluation) {
    let systems = &evaluation.systems[..evaluation.systems.len().min(MOST_SYSTEMS)];
    let subtitle = match evaluation.systems.len() {
        count if count > MOST_SYSTEMS => format!("The first {MOST_SYSTEMS} of {count} systems, with 95% intervals"),
        _ => "With 95% intervals".to_owned(),
    };
    for trend in Trend::all(evaluation) {
        let panels = systems.chunks(1).map(|one| without_legend(trend.panel(&one[0].name, evaluation.lead(), one)));
        let figure = Figure::new(format!("accuracy-by-{}", trend.name), trend.title, panels.collect());
        report.figures.push(figure.with_subtitle(&subtitle).with_same_axes());
    }
    let panels = systems.chunks(1).map(|one| without_legend(by_name(&one[0].name, evaluation, one)));
    let figure = Figure::new("accuracy-by-label", "By label or relation", panels.collect());
    report.figures.push(figure.with_subtitle(&subtitle).with_same_axes());
}

/// A panel whose title already names its one system.
fn without_legend(mut panel: Panel) -> Panel {
    match &mut panel.plot {
        Plot::Lines(lines) => lines.iter_mut().for_each(|line| line.name.clear()),
        Plot::Dots(marks) => marks.iter_mut().for_each(|mark| mark.series.clear()),
        _ => {}
    }
    panel
}

fn errors(system: &SystemResult) -> Panel {
    let counts = system.errors.iter().take(MOST_ROWS).map(|errors| (&errors.kind, errors.count.estimate));
    let marks = counts.map(|(kind, count)| RowMark::new(kind, count.value, count.interval));
    Panel::new(&system.name, "Errors", "", Plot::Bars(marks.collect()))
}

/// Bars on common bins for named histograms on the standard ones.
fn bars(measure: &Measure, series: &[(&str, &Histogram)]) -> Vec<Bars> {
    let standard = Bins::standard(measure.scale);
    let joined = (last_shown(standard, series.iter().map(|(_, values)| &values.counts)) + 1).div_ceil(MOST_BARS);
    let bins = standard.widened(joined);
    let widen = |values: &Histogram| values.counts.iter().map(|(bin, count)| (bin / joined, count)).collect();
    let histograms: Vec<Counts> = series.iter().map(|(_, values)| widen(values)).collect();
    let last = last_shown(bins, histograms.iter());
    let one = |(&(name, values), counts): (&(&str, &Histogram), &Counts)| {
        let (mut percentages, total) = (vec![0.0; last as usize + 1], counts.total() as f64);
        for (bin, count) in counts.iter().take_while(|&(bin, _)| bin <= last) {
            percentages[bin as usize] = 100.0 * count as f64 / total;
        }
        Bars {
            name: name.to_owned(),
            start: drawn_edge(bins, 0),
            width: bins.width(),
            percentages,
            whole: measure.scale == Scale::Whole,
            mean: values.mean.value,
            interval: values.mean.interval,
        }
    };
    series.iter().zip(&histograms).map(one).collect()
}

fn add_shapes(report: &mut Report, evaluation: &Evaluation) {
    let (mut histograms, mut differences) = (Vec::new(), Vec::new());
    for ShapeResult { measure, gold, .. } in &evaluation.systems[0].shapes {
        let (mut series, mut marks) = (Vec::new(), Vec::new());
        let mut table = Table::new("", "", ["system", "mean difference from gold", "HI", "ceiling"]);
        for SystemResult { name, shapes, .. } in &evaluation.systems {
            let Some(shape) = shapes.iter().find(|shape| shape.measure == *measure) else { continue };
            let difference = shape.difference.map(|score| score.estimate);
            series.extend(shape.parses.as_ref().map(|parses| (name.as_str(), parses)));
            marks.extend(difference.map(|difference| RowMark::new(name, difference.value, difference.interval)));
            let hi = Cell::number(shape.hi.map(|score| score.estimate.value), 3);
            table.row([name.as_str().into(), with_interval(difference, 3), hi, Cell::number(shape.ceiling, 3)]);
        }
        series.push(("gold", gold));
        let plot = Plot::Histogram(bars(measure, &series));
        let panel = Panel::new(measure.title, axis_label(measure), share_label(WHOLE_TREES), plot);
        let hint = format!(
            "{} HI is the overlap with gold's histogram; another sample of gold would reach the ceiling.",
            measure.description
        );
        report.views.push(View::new(measure.name, WHOLE_TREES, panel.clone(), table, hint));
        histograms.push(panel);
        if !marks.is_empty() {
            let [lower, higher] = measure.ends;
            differences.push(Panel::new(measure.title, format!("{lower} ←  0  → {higher}"), "", Plot::Dots(marks)));
        }
    }
    let shape = Figure::new("shape", "The shape of parses and of gold", histograms);
    report.figures.push(shape.with_subtitle("Whole trees, with their means").on_page());
    if !differences.is_empty() {
        let figure = Figure::new("shape-differences", "The parse's value less gold's", differences);
        report.figures.push(figure.with_subtitle("Means over the parsed sentences, with 95% intervals").on_page());
    }
}

fn examples(system: &SystemResult) -> impl Iterator<Item = Example> {
    system.examples.iter().map(|bad| {
        let file = Path::new(&bad.file).file_name().unwrap_or_default().to_string_lossy();
        let caption = format!(
            "One of the worst short parses of {}: number {}, {file}:{}. What the other side lacks is marked.",
            system.name, bad.number, bad.line
        );
        Example { caption, svg: to_svg(&Drawing::pair(&bad.gold, Some(&bad.test), &system.name, system.has_labels)) }
    })
}
