//! The figures of the scores: overall, along length, embedding and distance, and by label or relation.

use super::{MOST_ROWS, MOST_SYSTEMS, WITH_INTERVALS};
use crate::analysis::eval::{Evaluation, Part, Scores, SystemResult};
use crate::api::eval::tables::title;
use crate::report::plot::{Line, RowMark};
use crate::report::{Figure, Panel, Plot};
use crate::score::metric::{HEAD_RECALL, LABELLED_F1, LABELLED_RECALL, LAS, SPAN_RECALL, UAS};
use crate::score::{Metric, Sum};
use crate::stats::Estimate;

/// A part with fewer sentences or words than this is too noisy to plot, unless the whole test set is small.
const FEWEST: u64 = 10;

/// From this many systems on, curves would tangle, so each system has a row or a panel of its own.
const CROWD: usize = 5;

pub fn figures(title: &str, evaluation: &Evaluation) -> Vec<Figure> {
    let (systems, lead) = (&evaluation.systems, evaluation.lead());
    let (mut panels, mut further) = (vec![overall(evaluation)], Vec::new());
    let names = Names::new(evaluation);
    if systems.len() < CROWD {
        for trend in Trend::all(evaluation) {
            let curves = systems.iter().map(|system| trend.curve(&system.name, lead, system)).collect();
            panels.push(Panel::new(trend.title, trend.axis, axis(lead), Plot::Lines(curves)));
        }
        panels.extend(names.map(|names| names.panel(systems)));
    } else {
        further.extend(Trend::all(evaluation).map(|trend| trend.figure(lead, systems)));
        further.extend(names.map(|names| names.figure(systems)));
    }
    let first = Figure::new("accuracy", title, panels).with_subtitle(WITH_INTERVALS).on_page();
    std::iter::once(first).chain(further).collect()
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
        // A system has the colour of its curves beside this panel.
        let has_curves =
            evaluation.systems.len() < CROWD && evaluation.systems.iter().any(|system| system.name == name);
        let series = if has_curves { name.clone() } else { String::new() };
        scores.get(lead).map(|found| RowMark { series, ..RowMark::new(name, found.value, found.interval) })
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

    fn curve(self, name: &str, metric: &Metric, system: &SystemResult) -> Line {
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
        Line::curve(name, points).with_intervals(intervals)
    }

    /// A panel for each system.
    fn figure(self, metric: &Metric, systems: &[SystemResult]) -> Figure {
        let panel = |system: &SystemResult| {
            Panel::new(&system.name, self.axis, axis(metric), Plot::Lines(vec![self.curve("", metric, system)]))
        };
        let subtitle = match systems.len() {
            count if count > MOST_SYSTEMS => format!("The first {MOST_SYSTEMS} of {count} systems, with 95% intervals"),
            _ => WITH_INTERVALS.to_owned(),
        };
        let panels = systems.iter().take(MOST_SYSTEMS).map(panel).collect();
        Figure::new(format!("accuracy-by-{}", self.name), self.title, panels).with_subtitle(subtitle).with_same_axes()
    }
}

/// Gold's commonest labels or relations, and the score that is shown of them.
struct Names<'a> {
    kind: &'static str,
    metric: &'static Metric,
    parts: Vec<(&'a str, &'a Part)>,
}

impl<'a> Names<'a> {
    /// `None` if gold has no labels.
    fn new(evaluation: &'a Evaluation) -> Option<Self> {
        let (kind, metric) = match evaluation.lead() {
            lead if lead == LAS => ("relation", LAS),
            lead if lead == UAS => ("relation", HEAD_RECALL),
            lead if lead == LABELLED_F1 => ("label", LABELLED_RECALL),
            _ => ("label", SPAN_RECALL),
        };
        let scored = evaluation.systems[0].parts.iter().filter(|(_, scores)| scores.get(metric).is_some());
        let named = scored.filter_map(|(part, _)| Some((part.name().filter(|name| !name.is_empty())?, part)));
        let parts: Vec<_> = named.take(MOST_ROWS).collect();
        (!parts.is_empty()).then_some(Self { kind, metric, parts })
    }

    fn mark(&self, row: &str, part: &Part, system: &SystemResult) -> Option<RowMark> {
        let Estimate { value, interval } = system.part(part)?.get(self.metric)?;
        Some(RowMark::new(row, value, interval))
    }

    /// A row for each name, with a mark for each system.
    fn panel(&self, systems: &[SystemResult]) -> Panel {
        let mut marks = Vec::new();
        for (name, part) in &self.parts {
            marks.extend(
                systems.iter().filter_map(|system| Some(self.mark(name, part, system)?.in_series(&system.name))),
            );
        }
        Panel::new(format!("By {}", self.kind), axis(self.metric), "", Plot::Dots(marks))
    }

    /// A panel for each name, with a row for each system.
    fn figure(&self, systems: &[SystemResult]) -> Figure {
        let panel = |&(name, part): &(&str, &Part)| {
            let marks = systems.iter().filter_map(|system| self.mark(&system.name, part, system));
            Panel::new(name, axis(self.metric), "", Plot::Dots(marks.collect()))
        };
        let panels = self.parts.iter().map(panel).collect();
        let figure = Figure::new(format!("accuracy-by-{}", self.kind), format!("By {}", self.kind), panels);
        figure.with_subtitle(WITH_INTERVALS).with_rows(systems.iter().map(|system| system.name.clone()).collect())
    }
}
