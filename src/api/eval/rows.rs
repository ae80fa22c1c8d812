//! Every number of `eval` as a row, for CSV, JSON and programs.

use crate::analysis::eval::{Evaluation, Score, SystemResult};
use crate::report::{Cell, Table};
use crate::score::metric::ANSWER_METRICS;
use crate::score::{Metric, Sum};
use crate::stats::Estimate;

pub(super) struct Row {
    pub system: String,
    pub metric: String,
    pub estimate: Option<Estimate>,
}

fn bare(value: f64) -> Option<Estimate> {
    Some(Estimate { value, interval: None })
}

/// Adds rows under one system's name.
struct Rows<'a> {
    system: &'a str,
    all: &'a mut Vec<Row>,
}

impl Rows<'_> {
    fn add(&mut self, metric: impl Into<String>, estimate: Option<Estimate>) {
        self.all.push(Row { system: self.system.to_owned(), metric: metric.into(), estimate });
    }

    /// Adds a mean over runs, and their spread if there are several.
    fn add_score(&mut self, metric: &str, score: Option<Score>) {
        self.add(metric, score.map(|score| score.estimate));
        if let Some(Score { sd: Some(sd), max, .. }) = score {
            self.add(format!("sd:{metric}"), bare(sd));
            self.add(format!("max:{metric}"), bare(max));
        }
    }

    fn add_accuracy(&mut self, system: &SystemResult, metrics: &[&Metric], of_arcs: bool) {
        self.add_score("sentences", system.overall.count(Sum::Sentences));
        self.add_score("failed", system.overall.count(Sum::Failed));
        for metric in metrics.iter().chain(ANSWER_METRICS) {
            self.add_score(metric.name, system.overall.score(metric));
        }
        self.add("runs", bare(system.runs.len() as f64));
        if system.self_f1.is_some() {
            self.add_score("self_f1", system.self_f1);
        }
        for (part, scores) in &system.parts {
            if part.has_sentences() {
                self.add_score(&format!("sentences:{part}"), scores.count(Sum::Sentences));
            }
            for metric in part.metrics(of_arcs) {
                let score = scores.score(metric);
                if score.is_some() || part.has_sentences() {
                    self.add_score(&format!("{}:{part}", metric.name), score);
                }
            }
        }
    }

    fn add_shapes(&mut self, system: &SystemResult) {
        for shape in &system.shapes {
            let name = shape.measure.name;
            self.add_score(&format!("hi:{name}"), shape.hi);
            self.add(format!("ceiling:{name}"), bare(shape.ceiling));
            self.add_score(&format!("difference:{name}"), shape.difference);
            self.add_score(&format!("compared:{name}"), shape.sentences);
            if let Some((low, high)) = shape.binary_range {
                self.add(format!("binary_low:{name}"), bare(low));
                self.add(format!("binary_high:{name}"), bare(high));
            }
        }
    }

    fn add_errors(&mut self, system: &SystemResult) {
        for errors in &system.errors {
            let kind = &errors.kind;
            self.add_score(&format!("errors:{kind}"), Some(errors.count));
            self.add_score(&format!("cost:{kind}"), Some(errors.brackets));
            if let Some([too_high, too_low]) = errors.directions {
                self.add_score(&format!("too_high:{kind}"), Some(too_high));
                self.add_score(&format!("too_low:{kind}"), Some(too_low));
            }
        }
    }
}

pub(super) fn rows(evaluation: &Evaluation) -> Vec<Row> {
    let (mut all, metrics) = (Vec::new(), evaluation.metrics());
    for system in &evaluation.systems {
        let mut rows = Rows { system: &system.name, all: &mut all };
        rows.add_accuracy(system, &metrics, evaluation.is_of_arcs);
        rows.add_shapes(system);
        rows.add_errors(system);
    }
    for (baseline, scores) in &evaluation.baselines {
        let mut rows = Rows { system: baseline.name(), all: &mut all };
        for metric in metrics.iter().filter(|metric| metric.suits_baselines()) {
            rows.add(metric.name, scores.get(metric));
        }
    }
    for difference in &evaluation.differences {
        let names = difference.systems.map(|place| evaluation.systems[place].name.as_str()).join("+");
        let (mut rows, metric) = (Rows { system: &names, all: &mut all }, difference.metric.name);
        rows.add(format!("difference:{metric}"), Some(difference.estimate));
        rows.add(format!("p:{metric}"), bare(difference.p));
        rows.add(format!("adjusted_p:{metric}"), bare(difference.adjusted_p));
    }
    all
}

pub(super) fn table(rows: &[Row]) -> Table {
    let mut table = Table::new("scores", "Scores", ["system", "metric", "value", "ci_low", "ci_high"]);
    for Row { system, metric, estimate } in rows {
        let (low, high) = estimate.and_then(|estimate| estimate.interval).unzip();
        let numbers = [estimate.map(|estimate| estimate.value), low, high].map(|value| Cell::number(value, 2));
        table.row([system.as_str().into(), metric.as_str().into()].into_iter().chain(numbers));
    }
    table
}
