//! The figures of `eval`.

mod accuracy;
mod shape;

use std::path::Path;

use crate::analysis::eval::{Evaluation, SystemResult};
use crate::report::draw::{Drawing, to_svg};
use crate::report::plot::RowMark;
use crate::report::{Example, Figure, Panel, Plot, Report};

/// The most labels, relations or kinds of error in a figure.
const MOST_ROWS: usize = 12;

/// The most systems with panels and examples of their own.
const MOST_SYSTEMS: usize = 24;

const WITH_INTERVALS: &str = "With 95% intervals";

pub(super) fn add_pictures(report: &mut Report, evaluation: &Evaluation) {
    let systems = &evaluation.systems;
    report.figures.extend(accuracy::figures(&report.title, evaluation));
    let with_errors = systems.iter().filter(|system| !system.errors.is_empty()).take(MOST_SYSTEMS);
    let panels: Vec<Panel> = with_errors.map(errors).collect();
    if !panels.is_empty() {
        report.figures.push(Figure::new("errors", "Kinds of error", panels).with_subtitle(WITH_INTERVALS).on_page());
    }
    shape::add_shapes(report, evaluation);
    report.examples.extend(systems.iter().take(MOST_SYSTEMS).flat_map(examples));
}

fn errors(system: &SystemResult) -> Panel {
    let counts = system.errors.iter().take(MOST_ROWS).map(|errors| (&errors.kind, errors.count.estimate));
    let marks = counts.map(|(kind, count)| RowMark::new(kind, count.value, count.interval));
    Panel::new(&system.name, "Errors", "", Plot::Bars(marks.collect()))
}

fn examples(system: &SystemResult) -> impl Iterator<Item = Example> {
    system.examples.iter().map(|bad| {
        let file = Path::new(&bad.file).file_name().unwrap_or_default().to_string_lossy();
        let caption = format!(
            "One of the worst short parses of {}: number {}, {file}:{}. What the other side lacks is marked.",
            system.name, bad.number, bad.line
        );
        let drawings = Drawing::pair(Drawing::of, &bad.gold, Some(&bad.test), &system.name, system.has_labels);
        Example { caption, svg: to_svg(&drawings) }
    })
}
