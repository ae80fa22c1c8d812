//! The figures of the parses' shapes beside gold's.

use crate::analysis::WHOLE_TREES;
use crate::analysis::eval::{Evaluation, Histogram, ShapeResult, SystemResult};
use crate::api::eval::tables::with_interval;
use crate::api::figures::bars::{axis_label, bars};
use crate::api::figures::share_label;
use crate::measure::Measure;
use crate::report::plot::{Bars, RowMark};
use crate::report::{Cell, Figure, Panel, Plot, Report, Table, View};
use crate::stats::Bins;

/// The most bars of a histogram. Test sets are small, and their histograms ragged on narrow bins.
const MOST_BARS: u64 = 50;

fn bars_of(measure: &Measure, series: &[(&str, &Histogram)]) -> Vec<Bars> {
    let named: Vec<_> = series.iter().map(|&(name, values)| (name, values.counts.clone(), values.mean.value)).collect();
    let drawn = bars(&named, Bins::standard(measure.scale), MOST_BARS).into_iter().zip(series);
    drawn.map(|(bars, (_, values))| Bars { interval: values.mean.interval, ..bars }).collect()
}

pub fn add_shapes(report: &mut Report, evaluation: &Evaluation) {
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
        let mut shapes =
            evaluation.systems.iter().flat_map(|system| &system.shapes).filter(|shape| shape.measure == *measure);
        if let Some((low, high)) = shapes.find_map(|shape| shape.binary_range) {
            marks.push(RowMark::new("(binarised gold, low)", low, None));
            marks.push(RowMark::new("(binarised gold, high)", high, None));
        }
        let plot = Plot::Histogram(bars_of(measure, &series));
        let panel = Panel::new(measure.title, axis_label(measure), share_label(WHOLE_TREES), plot);
        let hint = format!(
            "{} HI is the overlap with gold's histogram; another sample of gold would reach the ceiling.",
            measure.description
        );
        report.views.push(View::new(measure.name, WHOLE_TREES, panel.clone(), table, hint));
        histograms.push(panel);
        if !marks.is_empty() {
            let [lower, higher] = measure.ends;
            // Gold's own row keeps 0 on the axis, however far all systems are from it.
            marks.insert(0, RowMark::new("(gold)", 0.0, None));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{Input, Outcome, eval};

    #[test]
    fn gold_is_plotted_when_nothing_was_parsed() {
        let gold = Input::trees("gold", ["(S (N owls) (V hunt))".parse().ok()]);
        let scored = eval::Request::default().run(&gold, &[Input::trees("t", [None])]).unwrap();
        let report = scored.illustrated_report();
        let shape = report.figures.iter().find(|figure| figure.name == "shape").unwrap();
        let has_gold =
            |panel: &Panel| matches!(&panel.plot, Plot::Histogram(bars) if bars[0].percentages.contains(&100.0));
        assert!(shape.panels.len() == 6 && shape.panels.iter().all(has_gold));
        assert_eq!(scored.score("t", "hi:rogers_j"), None);
    }
}
