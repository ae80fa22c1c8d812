//! The tables and figures of `baseline --by`, which have a row for each group.

use super::Baselines;
use super::report::{
    MODELS_IN_TABLE, all_numbers, bare, measures_of_arcs, row_of_means, summary, table_of_means, title,
};
use crate::analysis::baseline::{Baseline, USUAL_COUNT};
use crate::analysis::compare::{CompareOptions, Sample};
use crate::analysis::{GroupBy, WHOLE_TREES};
use crate::api::compare::report::{HOW_TO_READ, MARKS, marked, signature};
use crate::api::figures::bars::axis_label;
use crate::api::figures::groups::shared_folder;
use crate::measure::Measure;
use crate::read::Reading;
use crate::report::plot::RowMark;
use crate::report::{Figure, Panel, Plot, Report, Table};
use crate::stats::Units;

/// A group's own trees.
fn real(baseline: &Baseline) -> &Sample {
    &baseline.comparison.samples[0]
}

/// Each model's mean HI with each group.
fn mean_his(found: &Baselines, title: &str, key: &str) -> Vec<Table> {
    let models: Vec<(usize, &str)> = (1..).zip(found.options.models.iter().map(|model| model.name())).collect();
    let table = |models: &[(usize, &str)]| {
        let headings = [key, "trees"].into_iter().chain(models.iter().map(|&(_, name)| name));
        let mut table =
            Table { marks: MARKS, ..Table::new("hi", format!("{title}: mean HI on whole trees"), headings) };
        for baseline in &found.each {
            let (group, ranking) = (real(baseline), baseline.ranking());
            let mean_hi = |model: usize| ranking.iter().find(|&&(ranked, _)| ranked == model)?.1;
            let his = models.iter().map(|&(model, _)| marked(mean_hi(model)));
            table.row([group.name.as_str().into(), group.count(WHOLE_TREES).into()].into_iter().chain(his));
        }
        table
    };
    models.chunks(MODELS_IN_TABLE).map(table).collect()
}

pub fn tables(found: &Baselines, by: &GroupBy, reading: &Reading) -> Report {
    let Baselines { name, each, options, .. } = found;
    let title = format!("{}, by {}", title(name, options), by.key);
    let mut display = Vec::new();
    for (category, measure) in measures_of_arcs(&each[0]).into_iter().filter(|_| options.has_word_orders()) {
        let (name, title) = (format!("means-{}", measure.name), format!("{}: means", measure.title));
        let mut table = table_of_means(&name, &title, &by.key, options);
        for baseline in each {
            table.row(row_of_means(&real(baseline).name, baseline, options, (category, measure)));
        }
        display.push(table);
    }
    display.extend(mean_his(found, &title, &by.key));

    let mut data = Table { rows: Vec::new(), ..all_numbers(&each[0], &title) };
    data.columns.push("group".to_owned());
    for baseline in each {
        for row in all_numbers(baseline, &title).rows {
            data.row(row.into_iter().chain([real(baseline).name.as_str().into()]));
        }
    }
    data.notes.extend(Units::note_on_several(each.iter().map(real).map(|group| (group.name.as_str(), &group.units))));
    let last = display.last_mut().expect("there is a model");
    last.note(format!("{HOW_TO_READ} Each group has its own models. --format csv has each measure's HI and ceiling."));
    last.notes.extend(data.notes.iter().cloned());

    let samples: Vec<&Sample> = each.iter().flat_map(|baseline| &baseline.comparison.samples).collect();
    let signature = signature(&CompareOptions { by: Some(by.clone()), ..options.comparing.clone() }, reading, &samples);
    Report { display, ..bare(title, signature.with("count", options.count.unwrap_or(USUAL_COUNT)), data, options) }
}

/// Adds a figure for each measure, with the means of each group and of its models.
pub fn illustrate(report: &mut Report, found: &Baselines) {
    let (title, folder) = (&report.title, shared_folder(found.each.iter().map(|baseline| &real(baseline).name)));
    let figure = |measure: &'static Measure| {
        let mut marks = Vec::new();
        for baseline in &found.each {
            for (place, sample) in baseline.comparison.samples.iter().enumerate() {
                let Some(summary) = summary(sample, WHOLE_TREES, measure) else { continue };
                let series = if place == 0 { "real" } else { &sample.name };
                marks.push(
                    RowMark::new(&real(baseline).name[folder.len()..], summary.mean, summary.interval)
                        .in_series(series),
                );
            }
        }
        let panel = (!marks.is_empty()).then(|| Panel::new("", axis_label(measure), "", Plot::Dots(marks)))?;
        Some(Figure::new(measure.name, title, vec![panel]).with_subtitle("Means of whole trees, with 95% intervals."))
    };
    let measures = found.each[0].comparison.options.selection.measures_of(WHOLE_TREES);
    report.figures = measures.into_iter().filter_map(figure).collect();
    folder.clone_into(&mut report.explorer.folder);
}
