//! The tables of `eval`.

use std::ops::RangeInclusive;

use super::Scored;
use crate::analysis::eval::{BadParse, EvalOptions, Evaluation, Scores, SystemResult};
use crate::report::table::fixed;
use crate::report::{Cell, Report, Signature, Table};
use crate::score::metric::{self, CORPUS_SPAN_F1, LABELLED_F1, METRICS, SENTENCE_SPAN_F1};
use crate::score::{Metric, Sum};
use crate::stats::Estimate;
use crate::text::{counted, grouped};

/// The columns of the first table, under short headings.
const HEADLINES: [(&Metric, &str); 7] = [
    (LABELLED_F1, "labelled F1"),
    (metric::LABELLED_PRECISION, "P"),
    (metric::LABELLED_RECALL, "R"),
    (metric::EXACT_MATCH, "exact"),
    (metric::UNLABELLED_F1, "unlab. F1"),
    (CORPUS_SPAN_F1, "corpus span"),
    (SENTENCE_SPAN_F1, "sent. span"),
];

/// How many words of a badly parsed sentence are shown.
const WORDS_SHOWN: usize = 8;

pub fn with_interval(estimate: Option<Estimate>, decimals: usize) -> Cell {
    match estimate {
        Some(Estimate { value, interval: Some((low, high)) }) => {
            let [value, low, high] = [value, low, high].map(|number| fixed(number, decimals));
            Cell::Figures(format!("{value} [{low}, {high}]"))
        }
        other => Cell::number(other.map(|estimate| estimate.value), decimals),
    }
}

pub fn range_name(range: &RangeInclusive<usize>) -> String {
    match (*range.start(), *range.end()) {
        (start, usize::MAX) => format!("{start}+"),
        (start, end) if start == end => start.to_string(),
        (start, end) => format!("{start}-{end}"),
    }
}

impl Evaluation {
    /// The score that leads: the labelled one if every system has labels.
    pub(crate) fn lead(&self) -> &'static Metric {
        if self.systems.iter().all(|system| system.has_labels) { LABELLED_F1 } else { SENTENCE_SPAN_F1 }
    }

    fn accuracy(&self, gold: &str, keep_punct: bool) -> Table {
        let any_labels = self.systems.iter().any(|system| system.has_labels);
        let columns: Vec<_> = HEADLINES.iter().filter(|(metric, _)| any_labels || !metric.needs_labels).collect();
        let sentences = self.systems[0].overall.sums[Sum::Sentences];
        let title = format!(
            "Accuracy against {gold}: {}, {} punctuation",
            counted(sentences, "sentence", "sentences"),
            if keep_punct { "with" } else { "without" }
        );
        let mut table = Table::new(
            "accuracy",
            title,
            ["system"].into_iter().chain(columns.iter().map(|(_, heading)| *heading)).chain(["failed"]),
        );
        let cells = |scores: &Scores, has_labels: bool| {
            let cell = |(metric, _): &&(&Metric, _)| {
                let estimate = scores.get(metric).filter(|_| has_labels || !metric.needs_labels);
                with_interval(
                    estimate.map(|estimate| Estimate {
                        interval: estimate.interval.filter(|_| *metric == self.lead()),
                        ..estimate
                    }),
                    2,
                )
            };
            columns.iter().map(cell).collect::<Vec<_>>()
        };
        for system in &self.systems {
            let failed = system.overall.sums[Sum::Failed].into();
            table.row(
                [system.name.as_str().into()]
                    .into_iter()
                    .chain(cells(&system.overall, system.has_labels))
                    .chain([failed]),
            );
        }
        for (baseline, scores) in &self.baselines {
            table.row([format!("({})", baseline.name()).into()].into_iter().chain(cells(scores, false)));
        }
        table.note("Percentages, with a 95% interval. Span F1 leaves out one-word and whole-sentence spans.");
        table.note("The baselines have no unary phrases, so output with some can pass the best one's unlabelled F1.");
        if !keep_punct && self.gold.tally.punctuation == 0 {
            table
                .note("No gold token has one of its dialect's punctuation tags; if it has punctuation, see --dialect.");
        }
        table.notes.extend(self.caveats());
        table
    }

    fn caveats(&self) -> Vec<String> {
        let (read, scored) = (self.gold.tally.trees, self.systems[0].overall.sums[Sum::Sentences]);
        let left_out = (scored < read).then(|| {
            format!(
                "{} gold trees are left out, having no token that counts or a length not asked for.",
                grouped(read - scored)
            )
        });
        let mut notes: Vec<String> = left_out.into_iter().collect();
        for SystemResult { name, has_labels, dropped, mismatched, .. } in &self.systems {
            notes.extend(
                (!has_labels).then(|| format!("{name} has dummy labels or none, so its labelled scores mean nothing.")),
            );
            notes.extend((*dropped > 0).then(|| {
                format!("{name} lacks {} of gold's symbols, which were dropped from gold.", grouped(*dropped))
            }));
            notes.extend(
                (*mismatched > 0).then(|| {
                    format!("{name} has other words in {} pairs, which count as failed.", grouped(*mismatched))
                }),
            );
        }
        if self.systems.iter().any(|system| system.dropped != self.systems[0].dropped) {
            notes.push(format!(
                "So the systems are scored on different tokens; the baselines are on those of {}.",
                self.systems[0].name
            ));
        }
        notes
    }

    fn tests(&self) -> Option<Table> {
        let mut table =
            Table::new("differences", "Is the difference real?", ["systems", "score", "difference", "p", "verdict"]);
        for difference in &self.differences {
            let [one, other] = difference.systems.map(|place| &self.systems[place]);
            if difference.metric == if one.has_labels && other.has_labels { LABELLED_F1 } else { SENTENCE_SPAN_F1 } {
                let better = if difference.estimate.value > 0.0 { one } else { other };
                let verdict =
                    if difference.p < 0.05 { format!("{} is better", better.name) } else { "may be chance".to_owned() };
                let verdict =
                    verdict + if one.dropped == other.dropped { "" } else { ", but they have different tokens" };
                let names = [format!("{} - {}", one.name, other.name).into(), difference.metric.name.into()];
                table.row(names.into_iter().chain([
                    with_interval(Some(difference.estimate), 2),
                    Cell::number(difference.p, 4),
                    verdict.into(),
                ]));
            }
        }
        (!table.rows.is_empty()).then_some(table)
    }

    fn shapes(&self, options: &EvalOptions) -> Table {
        let mut table = Table::new(
            "shape",
            "Shape against gold, on the sentences that were parsed",
            ["system", "measure", "mean difference", "HI", "ceiling", "bias"],
        );
        for system in &self.systems {
            for (place, (measure, difference)) in options.measures.iter().zip(&system.shape_differences).enumerate() {
                let cell = system.shape.cells.get(place);
                let side = difference
                    .and_then(|estimate| estimate.interval)
                    .and_then(|(low, high)| (low > 0.0 || high < 0.0).then_some(usize::from(low > 0.0)));
                let numbers = [cell.and_then(|cell| cell.hi), cell.and_then(|cell| cell.ceiling)]
                    .map(|value| Cell::number(value, 2));
                let names = [
                    if place == 0 { system.name.as_str() } else { "" }.into(),
                    measure.name.into(),
                    with_interval(*difference, 3),
                ];
                table.row(names.into_iter().chain(numbers).chain(side.map(|side| measure.ends[side].into())));
            }
        }
        table.note("System less gold. HI is the histograms' overlap; another sample of gold would reach the ceiling.");
        let binary = self.systems.iter().filter(|system| system.is_binary);
        table.notes.extend(binary.map(|system| {
            format!("{} is binary, so it is less flat and taller than gold by construction.", system.name)
        }));
        table
    }

    fn rows(&self, options: &EvalOptions) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut add = |system: &str, metric: &str, estimate: Option<Estimate>| {
            rows.push(Row { system: system.to_owned(), metric: metric.to_owned(), estimate });
        };
        let bare = |value: f64| Some(Estimate { value, interval: None });
        for system in &self.systems {
            let (name, sums) = (&system.name, &system.overall.sums);
            add(name, "sentences", bare(sums[Sum::Sentences] as f64));
            add(name, "failed", bare(sums[Sum::Failed] as f64));
            METRICS.iter().for_each(|metric| add(name, metric.name, system.overall.get(metric)));
            for (what, groups) in [("length", &system.by_length), ("center_embedding", &system.by_embedding)] {
                for (range, scores) in groups {
                    let group = format!("{what}={}", range_name(range));
                    add(name, &format!("sentences:{group}"), bare(scores.sums[Sum::Sentences] as f64));
                    [LABELLED_F1, SENTENCE_SPAN_F1]
                        .into_iter()
                        .for_each(|metric| add(name, &format!("{}:{group}", metric.name), scores.get(metric)));
                }
            }
            system
                .recall_by_label
                .iter()
                .for_each(|(label, _, recall)| add(name, &format!("labelled_recall:label={label}"), Some(*recall)));
            for ((measure, difference), cell) in
                options.measures.iter().zip(&system.shape_differences).zip(&system.shape.cells)
            {
                add(name, &format!("hi:{}", measure.name), cell.hi.and_then(bare));
                add(name, &format!("ceiling:{}", measure.name), cell.ceiling.and_then(bare));
                add(name, &format!("difference:{}", measure.name), *difference);
            }
        }
        for (baseline, scores) in &self.baselines {
            let unlabelled = HEADLINES.iter().filter(|(metric, _)| !metric.needs_labels);
            unlabelled.for_each(|(metric, _)| add(baseline.name(), metric.name, scores.get(metric)));
        }
        for difference in &self.differences {
            let names = difference.systems.map(|place| self.systems[place].name.as_str()).join("+");
            add(&names, &format!("difference:{}", difference.metric.name), Some(difference.estimate));
            add(&names, &format!("p:{}", difference.metric.name), bare(difference.p));
        }
        rows
    }
}

/// Tag accuracy, crossing brackets and recall by label, side by side for all systems.
fn details(evaluation: &Evaluation) -> Table {
    let names = evaluation.systems.iter().map(|system| system.name.as_str());
    let mut table =
        Table::new("details", "Further scores, with 95% intervals", ["score", "n"].into_iter().chain(names));
    let mut row = |name: String, count: u64, estimate: &dyn Fn(&SystemResult) -> Option<Estimate>| {
        table.row(
            [name.into(), count.into()]
                .into_iter()
                .chain(evaluation.systems.iter().map(|system| with_interval(estimate(system), 2))),
        );
    };
    let (first, lead) = (&evaluation.systems[0], evaluation.lead());
    for (metric, unit) in [(metric::TAG_ACCURACY, Sum::Tokens), (metric::CROSSING_BRACKETS, Sum::Sentences)] {
        row(metric.name.to_owned(), first.overall.sums[unit], &|system| {
            system.overall.get(metric).filter(|_| system.has_labels || !metric.needs_labels)
        });
    }
    for (what, by_length) in [("length", true), ("center embedding", false)] {
        for (range, scores) in first.groups(by_length) {
            let of = |system: &SystemResult| system.groups(by_length).iter().find(|(own, _)| own == range)?.1.get(lead);
            row(format!("{}, {what} {}", lead.name, range_name(range)), scores.sums[Sum::Sentences], &of);
        }
    }
    for (label, count, _) in
        first.recall_by_label.iter().filter(|_| evaluation.systems.iter().any(|system| system.has_labels))
    {
        let of = |system: &SystemResult| {
            system
                .recall_by_label
                .iter()
                .find(|(own, ..)| own == label && system.has_labels)
                .map(|(_, _, recall)| *recall)
        };
        row(format!("recall of {label}"), *count, &of);
    }
    table
}

impl SystemResult {
    pub(crate) fn groups(&self, by_length: bool) -> &[(RangeInclusive<usize>, Scores)] {
        if by_length { &self.by_length } else { &self.by_embedding }
    }

    fn worst_table(&self) -> Table {
        let title = format!("The parses of {} that differ most from gold", self.name);
        let mut table =
            Table::new(&format!("worst-{}", self.name), title, ["number", "place", "id", "errors", "words"]);
        for BadParse { number, place, sums, gold, .. } in &self.worst {
            let words: Vec<&str> =
                gold.words().take(WORDS_SHOWN).chain((gold.leaf_count() > WORDS_SHOWN).then_some("...")).collect();
            let errors = sums.errors(self.has_labels).into();
            table.row([
                Cell::Figures(number.to_string()),
                place.as_str().into(),
                gold.id().into(),
                errors,
                words.join(" ").into(),
            ]);
        }
        table
    }
}

/// One line of the table for programs.
pub(super) struct Row {
    pub system: String,
    pub metric: String,
    pub estimate: Option<Estimate>,
}

impl Scored {
    pub(super) fn rows(&self) -> Vec<Row> {
        self.evaluation.rows(&self.options)
    }

    fn data(&self) -> Table {
        let mut table = Table::new("scores", "Scores", ["system", "metric", "value", "ci_low", "ci_high"]);
        for Row { system, metric, estimate } in self.rows() {
            let (low, high) = estimate.and_then(|estimate| estimate.interval).unzip();
            let numbers = [estimate.map(|estimate| estimate.value), low, high].map(|value| Cell::number(value, 2));
            table.row([system.into(), metric.into()].into_iter().chain(numbers));
        }
        table.notes = self.evaluation.caveats();
        table
    }

    fn signature(&self) -> Signature {
        let mut signature = Signature::default()
            .with_reading(&self.evaluation.gold, self.cleaning)
            .with("punctuation", if self.request.read.keep_punct { "kept" } else { "removed" });
        if self.request.pair.skip_mismatched {
            signature = signature.with("mismatched", "failed");
        }
        signature.with_bins(None).with("seed", self.options.seed)
    }

    pub(super) fn tables(&self) -> Report {
        let evaluation = &self.evaluation;
        let mut report = Report {
            title: format!("Parsers against {}", self.gold),
            signature: self.signature(),
            preamble: self.notes.lines(),
            data: self.data(),
            ..Report::default()
        };
        report.display.push(evaluation.accuracy(&self.gold, self.request.read.keep_punct));
        report.display.extend(evaluation.tests());
        report.display.push(evaluation.shapes(&self.options));
        if self.request.details {
            report.display.push(details(evaluation));
        } else {
            report.appendix.push(details(evaluation));
        }
        if self.request.worst > 0 {
            self.add_worst_tables(&mut report);
        }
        report
    }

    fn add_worst_tables(&self, report: &mut Report) {
        let mut all_advice = Vec::new();
        for (system, command) in self.evaluation.systems.iter().zip(&self.draw_commands) {
            let mut table = system.worst_table();
            let numbers: Vec<String> = system.worst.iter().map(|bad| bad.number.to_string()).collect();
            if let Some(command) = command.as_ref().filter(|_| !numbers.is_empty()) {
                table.note(format!("To see them: {command} --number {}", numbers.join(",")));
            }
            all_advice.extend_from_slice(&table.notes);
            report.display.push(table);
        }
        report.data.notes.splice(0..0, all_advice);
    }
}
