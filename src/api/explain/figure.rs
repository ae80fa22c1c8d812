//! The bar chart of `explain`.

use super::data::difference_name;
use super::report::{Line, Overview};
use crate::api::figures::in_text;
use crate::report::plot::RowMark;
use crate::report::{Figure, Panel, Plot};
use crate::stats::Jackknife;

/// Groups that are files are named without their shared folder.
pub fn bars(overview: &Overview, folder: &str) -> Figure {
    let measure = overview.explanation.measure;
    let panel = |title: &str, axis: String, part: &dyn Fn(&Line) -> Jackknife| {
        let bar = |line: &Line| RowMark::new(&line.name, part(line).value, part(line).estimate().interval);
        Panel::new(title.replace(folder, ""), axis, "", Plot::Bars(overview.lines.iter().map(bar).collect()))
    };
    let mut panels = Vec::new();
    for (index, split) in overview.splits.iter().enumerate() {
        let axis = format!("part of the mean of {}", in_text(overview.total.parts[index].value, overview.decimals()));
        panels.push(panel(&split.name, axis, &|line| line.parts[index]));
    }
    if let [first, second] = overview.splits {
        let axis = format!("part of the difference of {}", in_text(overview.total.main.value, overview.decimals()));
        panels.push(panel(&difference_name(first, second), axis, &|line| line.main));
    }
    let [low, high] = measure.ends;
    let subtitle =
        format!("Lower means {low}, and higher {high}. Whiskers are 95% intervals. Each panel has its own scale.");
    let rows = overview.lines.iter().map(|line| line.name.clone()).collect();
    Figure::new("contributions", overview.title().replace(folder, ""), panels)
        .with_subtitle(subtitle)
        .with_rows(rows)
        .on_page()
}
