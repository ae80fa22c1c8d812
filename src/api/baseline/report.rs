//! The report of `baseline`.

use crate::analysis::baseline::{Baseline, BaselineOptions, FEWEST_LEAVES, USUAL_COUNT};
use crate::analysis::compare::{Quantity, Sample};
use crate::analysis::{Selection, WHOLE_TREES};
use crate::api::compare::report::{HOW_TO_READ, MARKS, marked};
use crate::api::figures::{glossary, with_margin};
use crate::measure::{CENTER_EMBEDDING_NOTE, Measure, Needs};
use crate::report::{Cell, Report, Signature, Table, Term};
use crate::stats::Summary;
use crate::text::{counted, grouped};

/// More models than this would not fit across a terminal or a page, and go on in a further table.
pub const MODELS_IN_TABLE: usize = 4;

pub fn summary(sample: &Sample, category: &str, measure: &Measure) -> Option<Summary> {
    sample.profile.category(category)?.summary(measure)
}

/// Measures by some of the models, on whole trees.
fn side_by_side(baseline: &Baseline, models: &[(usize, Option<f64>)], name: &str, title: String) -> Table {
    let comparison = &baseline.comparison;
    let names = models.iter().map(|&(model, _)| comparison.samples[model].name.as_str());
    let mut table = Table::new(name, title, ["measure"].into_iter().chain(names).chain(["ceiling"]));
    for measure in comparison.options.selection.measures_of(WHOLE_TREES) {
        if summary(&comparison.samples[0], WHOLE_TREES, measure).is_none() {
            continue;
        }
        let ceiling = baseline.ceiling(models.iter().map(|&(model, _)| model), measure);
        let his = models.iter().map(|&(model, _)| marked(baseline.hi(model, measure)));
        table.row([measure.name.into()].into_iter().chain(his).chain([Cell::number(ceiling, 2)]));
    }
    let mut add_row = |name: &str, values: Vec<Option<f64>>| {
        if values.iter().any(Option::is_some) {
            table.row([name.into()].into_iter().chain(values.into_iter().map(|value| Cell::number(value, 2))));
        }
    };
    add_row("(mean)", models.iter().map(|&(_, mean)| mean).collect());
    add_row("(remembered)", models.iter().map(|&(model, _)| baseline.remembered[model - 1]).collect());
    table
}

/// The measures that need heads, each with the category that it has values in.
pub fn measures_of_arcs(baseline: &Baseline) -> Vec<(&'static str, &'static Measure)> {
    let selection = &baseline.comparison.options.selection;
    let of_category = |category| selection.measures_of(category).into_iter().map(move |measure| (category, measure));
    let all = [WHOLE_TREES, Selection::WORDS].into_iter().flat_map(of_category);
    all.filter(|(_, measure)| measure.needs > Needs::Phrases).collect()
}

/// A table for means in the treebank and in each word order. `first` heads the names of its rows.
pub fn table_of_means(name: &str, title: &str, first: &str, options: &BaselineOptions) -> Table {
    let orders = options.models.iter().filter(|model| model.kind().is_none()).map(|model| model.name());
    let title = format!("{title}, with the reach of their 95% intervals");
    Table::new(name, title, [first, "real"].into_iter().chain(orders))
}

/// A row of that table.
pub fn row_of_means(
    name: &str,
    baseline: &Baseline,
    options: &BaselineOptions,
    (category, measure): (&str, &Measure),
) -> Vec<Cell> {
    let (real, others) = baseline.comparison.samples.split_first().expect("the treebank is a sample");
    let orders = others.iter().zip(&options.models).filter(|(_, model)| model.kind().is_none());
    let samples = std::iter::once(real).chain(orders.map(|(sample, _)| sample));
    std::iter::once(name.into()).chain(samples.map(|sample| with_margin(summary(sample, category, measure)))).collect()
}

/// The sentence that names the best model.
fn verdict(baseline: &Baseline, ranking: &[(usize, Option<f64>)]) -> Option<String> {
    let name = |model: usize| &baseline.comparison.samples[model].name;
    match *ranking {
        [(only, Some(mean))] => Some(format!("The mean HI of {} with the treebank is {mean:.2}.", name(only))),
        [(best, Some(mean)), (next, Some(next_mean)), ..] => Some(format!(
            "The best model is {}, with a mean HI of {mean:.2}; next is {}, with {next_mean:.2}.",
            name(best),
            name(next)
        )),
        _ => None,
    }
}

/// The lines on how many trees were used.
fn sizes(baseline: &Baseline, options: &BaselineOptions) -> Vec<String> {
    let (fitted, tested) = (grouped(baseline.fitted_trees), grouped(baseline.comparison.samples[0].count(WHOLE_TREES)));
    let mut lines = Vec::new();
    if options.models.iter().any(|model| model.kind().is_some()) {
        let against = if options.holdout.is_some() { format!("{tested} others") } else { "the same".to_owned() };
        let is_cut = options.count.is_none() && baseline.count < USUAL_COUNT;
        let why = if is_cut { ", since the trees are huge (--count)" } else { "" };
        let count = grouped(baseline.count);
        lines.push(format!("Fitted to {fitted} trees and compared with {against}; each model drew {count}{why}."));
    }
    if options.has_word_orders() {
        let rounds = counted(baseline.rounds, "time", "times");
        lines.push(format!("Each word order was given {rounds} to each of the {tested} real trees."));
    }
    lines
}

pub fn all_numbers(baseline: &Baseline, title: &str) -> Table {
    let columns =
        ["model", "category", "measure", "hi", "ceiling", "ci_low", "ci_high", "p", "remembered", "real_mean", "mean"];
    let ends = ["real_mean_low", "real_mean_high", "mean_low", "mean_high"];
    let mut data = Table::new("baseline", title, columns.into_iter().chain(ends));
    let samples = &baseline.comparison.samples;
    for (model, sample) in samples.iter().enumerate().skip(1) {
        for cell in baseline.comparison.cells.iter().filter(|cell| cell.members[1] == model) {
            let summaries = [&samples[0], sample].map(|sample| match cell.quantity {
                Quantity::One(measure) => summary(sample, &cell.category, measure),
                Quantity::Joint(_) => None,
            });
            let means = summaries.map(|summary| Some(summary?.mean));
            let ends = summaries.map(|summary| <[_; 2]>::from(summary.and_then(|summary| summary.interval).unzip()));
            let (low, high) = cell.interval.unzip();
            let remembered = baseline.remembered[model - 1];
            let numbers =
                [cell.hi, cell.ceiling, low, high, cell.p, remembered].into_iter().chain(means).chain(ends.concat());
            let names = [sample.name.as_str().into(), cell.category.as_str().into(), cell.quantity.name().into()];
            data.row(names.into_iter().chain(numbers.map(|value| Cell::number(value, 3))));
        }
    }
    data
}

pub fn title(name: &str, options: &BaselineOptions) -> String {
    let are_all_orders = options.models.iter().all(|model| model.kind().is_none());
    format!("{name} against {}", if are_all_orders { "other word orders" } else { "random trees" })
}

/// The report of a treebank against its baselines, without pictures.
pub fn tables(baseline: &Baseline, options: &BaselineOptions) -> Report {
    let comparison = &baseline.comparison;
    let title = title(&comparison.samples[0].name, options);
    let ranking = baseline.ranking();
    let findings: Vec<String> = verdict(baseline, &ranking).into_iter().collect();

    let mut display = Vec::new();
    for (index, models) in ranking.chunks(MODELS_IN_TABLE).enumerate() {
        display.push(match index {
            0 => side_by_side(baseline, models, "hi", format!("{title}: HI on whole trees")),
            _ => side_by_side(baseline, models, &format!("hi-{}", index + 1), "The next best models".to_owned()),
        });
    }
    let last = display.last_mut().expect("there is a model");
    last.marks = MARKS;
    last.notes.clone_from(&findings);
    last.note(HOW_TO_READ);
    last.note("The ceiling is the HI of a perfect model at these sample sizes (the lowest of the row's).");
    if baseline.remembered.iter().any(Option::is_some) {
        last.note(format!(
            "Remembered: the share of drawn trees of {FEWEST_LEAVES} or more leaves whose shape is that of a fitted tree."
        ));
    }
    if comparison.options.selection.measures.iter().any(|measure| measure.name == "max_center_embedding") {
        last.note(CENTER_EMBEDDING_NOTE);
    }
    last.note(comparison.samples[0].units.note());
    last.notes.extend(sizes(baseline, options));

    let mut means = table_of_means("means", &format!("{title}: means"), "measure", options);
    for (category, measure) in measures_of_arcs(baseline) {
        means.row(row_of_means(measure.name, baseline, options, (category, measure)));
    }
    if options.has_word_orders() && !means.rows.is_empty() {
        display.insert(0, means);
    }
    for &(model, _) in &ranking {
        let is_of_phrases = |category: &str| category != WHOLE_TREES && category != Selection::WORDS;
        if comparison.cells.iter().any(|cell| cell.members[1] == model && is_of_phrases(&cell.category)) {
            display.push(Table { notes: Vec::new(), ..comparison.grid(Some(&[0, model])) });
        }
    }

    let data = Table { notes: [findings.clone(), sizes(baseline, options)].concat(), ..all_numbers(baseline, &title) };
    let signature = comparison.signature_of(&baseline.reading).with("count", baseline.count);
    Report { display, findings, ..bare(title, signature, data, options) }
}

/// A report without tables for people, whose signature and glossary tell of the models.
pub fn bare(title: String, mut signature: Signature, data: Table, options: &BaselineOptions) -> Report {
    if let Some(share) = options.holdout {
        signature = signature.with("holdout", share);
    }
    if options.exact_length {
        signature = signature.with("lengths", "exact");
    }
    let mut glossary = glossary::terms();
    glossary.push(Term::new("real", "The mean in the treebank itself."));
    glossary.extend(options.models.iter().map(|model| Term::new(model.name(), model.description())));
    Report { glossary, ..Report::new(title, signature, data) }
}
