//! The figures, views and example trees of `analyze`.

use super::report::{ProfileReport, STATISTICS, find, statistics};
use crate::analysis::{CategoryProfile, Extreme, Extremes, FileSummary, WHOLE_TREES};
use crate::api::figures::bars::{axis_label, bars};
use crate::api::figures::{category_title, commonest, share_label};
use crate::measure::Measure;
use crate::report::draw::{Drawing, to_svg};
use crate::report::plot::Line;
use crate::report::table::fixed;
use crate::report::{Example, Figure, Panel, Plot, Report, Table, View};
use crate::stats::{Bins, Scale};
use crate::text::grouped;

/// With fewer values than this, histograms of ratios get wider bins.
const FEW_VALUES: u64 = 1000;

pub fn example(&Extreme { measure, highest, value, ref tree, ref place, .. }: &Extreme) -> Example {
    let (end, lengths) = (if highest { "Highest" } else { "Lowest" }, Extremes::LEAVES);
    let (value, shortest, longest) =
        (fixed(value, if measure.scale == Scale::Whole { 0 } else { 2 }), lengths.start(), lengths.end());
    let caption = format!("{end} {} among trees of {shortest} to {longest} leaves: {value}, at {place}", measure.name);
    let drawing = if measure.name.ends_with("embedding") {
        Drawing::of(tree).with_embedded_path(tree)
    } else {
        Drawing::of(tree)
    };
    Example { caption, svg: to_svg(&[drawing]) }
}

fn panel(category: &CategoryProfile, measure: &Measure, bins: Option<u32>) -> Option<Panel> {
    let values = category.distribution(measure)?;
    let widening = if category.count < FEW_VALUES && measure.scale != Scale::Whole { 5 } else { 1 };
    let top = values.top_cell();
    let bins =
        bins.map_or(Bins::standard(measure.scale).widened(widening), |count| Bins::equal(measure.scale, count, top));
    let title = format!("{} (n = {})", category_title(&category.name), grouped(category.count));
    Some(Panel::new(
        title,
        axis_label(measure),
        share_label(&category.name),
        Plot::Histogram(bars(&[("", values)], bins)),
    ))
}

pub fn add_pictures(
    report: &mut Report,
    &ProfileReport { name, profile, measures, by_file, bins, .. }: &ProfileReport,
) {
    if let Some(trees) = profile.category(WHOLE_TREES) {
        let titled = |(measure, _): &(&Measure, _)| {
            Some(Panel { title: measure.title.to_owned(), ..panel(trees, measure, bins)? })
        };
        let panels: Vec<Panel> = trees.distributions.iter().take(6).filter_map(titled).collect();
        let subtitle = format!("{} whole trees; dashed lines mark the means", grouped(trees.count));
        report.figures.push(Figure::new("overview", &report.title, panels).with_subtitle(subtitle).on_page());
    }
    let shown = commonest(&profile.categories, |category| category.count);
    for &measure in measures {
        let mut panels = Vec::new();
        for category in &shown {
            let Some((panel, summary)) = panel(category, measure, bins).zip(category.summary(measure)) else {
                continue;
            };
            let mut table = Table::new("", "", STATISTICS);
            table.row(statistics(measure, summary));
            let hint = format!("{} The dashed line marks the mean.", measure.description);
            report.views.push(View::new(measure.name, &category.name, panel.clone(), table, hint));
            panels.push(panel);
        }
        report.figures.push(
            Figure::new(measure.name, format!("{} in {name}", measure.title), panels)
                .with_subtitle(measure.description),
        );
    }
    if let Some(files) = by_file {
        let curve = |measure: &&'static Measure| {
            let mean = |(place, file): (u32, &FileSummary)| {
                Some((f64::from(place), find(&file.categories.first()?.1, measure.name)?.mean))
            };
            let line = Line::curve("", (1..).zip(files).filter_map(mean).collect());
            Panel::new(
                measure.title,
                "File, in the order of the table",
                "Mean over whole trees",
                Plot::Lines(vec![line]),
            )
        };
        let panels = measures.iter().filter(|measure| measure.inside).take(6).map(curve).collect();
        report.figures.push(Figure::new("by-file", format!("Tree shape in {name}, file by file"), panels).on_page());
    }
    report.figures.retain(|figure| !figure.panels.is_empty());
}
