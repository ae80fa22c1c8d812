//! The figures of `eval`.

use super::report::with_interval;
use crate::analysis::WHOLE_TREES;
use crate::analysis::compare::Sample;
use crate::analysis::eval::{EvalOptions, Evaluation, SystemResult};
use crate::api::compare::report::HOW_TO_READ;
use crate::api::figures::bars::{axis_label, bars};
use crate::api::figures::share_label;
use crate::report::draw::{Drawing, to_svg};
use crate::report::plot::Line;
use crate::report::{Cell, Example, Figure, Panel, Plot, Report, Table, View};
use crate::score::Sum;
use crate::stats::{Bins, Distribution, Scale};

/// A group with fewer sentences than this is too noisy to plot, unless the whole test set is small.
const FEWEST: u64 = 10;

fn by_group(evaluation: &Evaluation, by_length: bool) -> Panel {
    let lead = evaluation.lead();
    let curve = |system: &SystemResult| {
        let fewest = FEWEST.min(system.overall.sums[Sum::Sentences] / 20);
        let steady = system.groups(by_length).iter().filter(|(_, scores)| scores.sums[Sum::Sentences] >= fewest);
        let place = |start: usize, sums: &crate::score::Sums| {
            if by_length { sums[Sum::Tokens] as f64 / sums[Sum::Sentences] as f64 } else { start as f64 }
        };
        Line::curve(
            &system.name,
            steady
                .filter_map(|(range, scores)| Some((place(*range.start(), &scores.sums), scores.get(lead)?.value)))
                .collect(),
        )
    };
    let (title, axis) = if by_length {
        ("By sentence length", "Words (mean of each group of five lengths)")
    } else {
        ("By center embedding", "Gold's center embedding (5 includes more)")
    };
    Panel::new(
        title,
        axis,
        format!("{} (%)", lead.name.replace('_', " ").replace("f1", "F1")),
        Plot::Lines(evaluation.systems.iter().map(curve).collect()),
    )
}

pub fn add_pictures(report: &mut Report, evaluation: &Evaluation, options: &EvalOptions) {
    report.figures.push(
        Figure::new("accuracy", &report.title, vec![by_group(evaluation, true), by_group(evaluation, false)]).on_page(),
    );
    let mut panels = Vec::new();
    for (place, &measure) in options.measures.iter().enumerate() {
        fn values<'a>(sample: &'a Sample, measure: &crate::measure::Measure) -> Option<(&'a str, &'a Distribution)> {
            Some((sample.name.as_str(), sample.profile.category(WHOLE_TREES)?.distribution(measure)?))
        }
        let gold = evaluation.systems.iter().find_map(|system| values(&system.shape.samples[1], measure));
        let series: Vec<_> = evaluation
            .systems
            .iter()
            .filter_map(|system| values(&system.shape.samples[0], measure))
            .chain(gold)
            .collect();
        // Test sets are small, and their histograms ragged on the standard bins.
        let bins = Bins::standard(measure.scale).widened(if measure.scale == Scale::Whole { 1 } else { 2 });
        let panel = Panel::new(
            measure.title,
            axis_label(measure),
            share_label(WHOLE_TREES),
            Plot::Histogram(bars(&series, bins)),
        );
        let mut table = Table::new("", "", ["system", "mean difference from gold", "HI", "ceiling"]);
        for system in &evaluation.systems {
            let numbers = system
                .shape
                .cells
                .get(place)
                .into_iter()
                .flat_map(|cell| [cell.hi, cell.ceiling].map(|value| Cell::number(value, 3)));
            table.row(
                [system.name.as_str().into(), with_interval(system.shape_differences[place], 3)]
                    .into_iter()
                    .chain(numbers),
            );
        }
        let hint = format!("{} {HOW_TO_READ} Dashed lines mark the means.", measure.description);
        report.views.push(View::new(measure.name, WHOLE_TREES, panel.clone(), table, hint));
        panels.push(panel);
    }
    report.figures.push(
        Figure::new("shape", "The shape of parses and of gold", panels)
            .with_subtitle("Whole trees; dashed lines mark the means")
            .on_page(),
    );
    for system in &evaluation.systems {
        report.examples.extend(system.examples.iter().map(|bad| Example {
            caption: format!(
                "One of the worst short parses of {}: number {}, {}. Brackets that the other side lacks are marked.",
                system.name, bad.number, bad.place
            ),
            svg: to_svg(&Drawing::pair(&bad.gold, Some(&bad.test), &system.name, system.has_labels)),
        }));
    }
}
