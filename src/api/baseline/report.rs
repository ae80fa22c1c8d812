//! The report of `baseline`.

use crate::analysis::WHOLE_TREES;
use crate::analysis::baseline::{Baseline, BaselineOptions, FEWEST_LEAVES, USUAL_COUNT};
use crate::analysis::compare::Quantity;
use crate::api::compare::report::{HOW_TO_READ, MARKS, marked};
use crate::report::plot::Matrix;
use crate::report::{Cell, Figure, Panel, Plot, Report, Table};
use crate::text::grouped;

/// Measures by models, on whole trees.
fn side_by_side(baseline: &Baseline, options: &BaselineOptions, title: &str) -> Table {
    let comparison = &baseline.comparison;
    let models = comparison.samples[1..].iter().map(|sample| sample.name.as_str());
    let mut table = Table {
        marks: MARKS,
        ..Table::new(
            "hi",
            format!("{title}: HI on whole trees"),
            ["measure"].into_iter().chain(models).chain(["ceiling"]),
        )
    };
    for measure in comparison.options.selection.measures_of(WHOLE_TREES) {
        let cells = (1..comparison.samples.len())
            .map(|model| comparison.cell(WHOLE_TREES, Quantity::One(measure), Some(&[0, model])));
        let ceiling = cells.clone().flatten().filter_map(|cell| cell.ceiling).reduce(f64::min);
        let his = cells.map(|cell| marked(cell.and_then(|cell| cell.hi)));
        table.row([measure.name.into()].into_iter().chain(his).chain([Cell::number(ceiling, 2)]));
    }
    table.row(
        ["(remembered)".into()].into_iter().chain(baseline.remembered.iter().map(|share| Cell::number(*share, 2))),
    );
    table.note(HOW_TO_READ);
    table.note("The ceiling is the HI of a perfect model at these sample sizes (the lowest of the row's).");
    table.note(format!(
        "Remembered: the share of drawn trees of {FEWEST_LEAVES} or more leaves whose shape is that of a fitted tree."
    ));
    let (fitted, tested) = (grouped(baseline.fitted_trees), grouped(comparison.samples[0].count(WHOLE_TREES)));
    let against = if options.holdout.is_some() { format!("{tested} others") } else { "the same".to_owned() };
    let why = if options.count.is_none() && baseline.count < USUAL_COUNT {
        ", since the trees are huge (--count)"
    } else {
        ""
    };
    table.note(format!(
        "Fitted to {fitted} trees and compared with {against}; each model drew {}{why}.",
        grouped(baseline.count)
    ));
    table
}

/// The report of a treebank against its random trees.
pub fn tables(baseline: &Baseline, options: &BaselineOptions) -> Report {
    let comparison = &baseline.comparison;
    let title = format!("{} against random trees", comparison.samples[0].name);
    let mut data = Table::new(
        "baseline",
        &title,
        ["model", "category", "measure", "hi", "ceiling", "ci_low", "ci_high", "p", "remembered"],
    );
    let mut display = vec![side_by_side(baseline, options, &title)];
    for (model, sample) in comparison.samples.iter().enumerate().skip(1) {
        let cells = comparison.cells.iter().filter(|cell| cell.members[1] == model);
        for cell in cells.clone() {
            let (low, high) = cell.interval.unzip();
            let numbers = [cell.hi, cell.ceiling, low, high, cell.p, baseline.remembered[model - 1]]
                .map(|value| Cell::number(value, 3));
            data.row(
                [sample.name.as_str().into(), cell.category.as_str().into(), cell.quantity.name().into()]
                    .into_iter()
                    .chain(numbers),
            );
        }
        if cells.into_iter().any(|cell| cell.category != WHOLE_TREES) {
            display.push(Table { notes: Vec::new(), ..comparison.grid(Some(&[0, model])) });
        }
    }
    data.notes.extend(display[0].notes.last().cloned());
    let mut signature = comparison.signature_of(&baseline.reading).with("count", baseline.count);
    if let Some(share) = options.holdout {
        signature = signature.with("holdout", share);
    }
    if options.exact_length {
        signature = signature.with("lengths", "exact");
    }
    Report { title, signature, display, data, ..Report::default() }
}

pub fn add_pictures(report: &mut Report, baseline: &Baseline) {
    let comparison = &baseline.comparison;
    if !comparison.cells.is_empty() {
        let Table { columns, rows, .. } = &report.display[0];
        let rows = &rows[..rows.len() - 1];
        let value = |cell: &Cell| if let Cell::Number { value, .. } = *cell { Some(value) } else { None };
        let values = rows.iter().map(|row| row[1..].iter().map(value).collect()).collect();
        let matrix =
            Matrix { rows: rows.iter().map(|row| row[0].shown()).collect(), columns: columns[1..].to_vec(), values };
        report.figures.push(
            Figure::new("hi", &report.title, vec![Panel::new("", "", "", Plot::Matrix(matrix))])
                .with_subtitle(HOW_TO_READ)
                .on_page(),
        );
        comparison.add_overlays(report, &format!("{} and random trees", comparison.samples[0].name));
    }
}
