//! The table of shapes.

use super::{count_cell, with_interval};
use crate::analysis::eval::{Evaluation, ShapeResult};
use crate::api::eval::caveats::subject;
use crate::report::table::fixed;
use crate::report::{Cell, Table};

const RANGE_COLUMN: usize = 4;

fn range_cell(shape: &ShapeResult) -> Cell {
    match shape.binary_range {
        Some((low, high)) => Cell::Figures(format!("{} to {}", fixed(low, 3), fixed(high, 3))),
        None => Cell::Blank,
    }
}

pub fn shapes(evaluation: &Evaluation) -> Table {
    let headings = ["system", "measure", "n", "mean difference", "binarised gold", "HI", "ceiling", "bias"];
    let mut table = Table::new("shape", "Shape against gold", headings);
    for system in &evaluation.systems {
        for (place, shape) in system.shapes.iter().enumerate() {
            table.row([
                if place == 0 { system.name.as_str() } else { "" }.into(),
                shape.measure.name.into(),
                count_cell(shape.sentences),
                with_interval(shape.difference.map(|score| score.estimate), 3),
                range_cell(shape),
                Cell::number(shape.hi.map(|score| score.estimate.value), 2),
                Cell::number(shape.ceiling, 2),
                shape.bias.map_or(Cell::Blank, Cell::from),
            ]);
        }
    }
    table.keep_columns(|column, is_blank| column != RANGE_COLUMN || !is_blank);
    table.note("The difference is the parse's value less gold's, on the n sentences whose parse has gold's tokens.");
    table.note("HI is the overlap with the histogram of all of gold; another sample of gold would reach the ceiling.");
    let binary: Vec<&str> =
        evaluation.systems.iter().filter(|system| system.is_binary).map(|system| system.name.as_str()).collect();
    if !binary.is_empty() {
        table.note(format!("The output of {} is binary, so it differs from gold by construction.", subject(&binary)));
        table.note("A bias is named only beyond the range from gold's own left to its own right binarisation.");
    }
    table
}
