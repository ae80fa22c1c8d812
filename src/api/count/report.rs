//! The tables of `count`.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::{Amount, Counts, GroupCounts, Item, figures, trend};
use crate::api::figures::glossary;
use crate::api::figures::groups::shared_folder;
use crate::api::{Notes, Outcome};
use crate::report::table::{Cell, Table};
use crate::report::{Report, Term};
use crate::stats::{Estimate, Units};
use crate::text::{counted, grouped};

const COLUMNS: [&str; 5] = ["item", "value", "per_1000_words", "ci_low", "ci_high"];

/// How many items of a frequency table people see: as rows, and as columns beside groups.
const SHOWN_ROWS: usize = 25;
const SHOWN_COLUMNS: usize = 8;

/// Beside groups, intervals are shown for at most this many ratios.
const SHOWN_INTERVALS: usize = 4;

pub(super) const RATE: &str = "per 1,000 words";
const INTERVAL: &str = "95% interval";

impl Amount {
    /// The rate of a count, or a ratio itself.
    pub fn estimate(&self) -> Option<Estimate> {
        match *self {
            Self::Count { rate, .. } => rate,
            Self::Ratio(ratio) => ratio,
        }
    }

    pub(super) fn is_ratio(&self) -> bool {
        matches!(self, Self::Ratio(_))
    }

    fn decimals(&self) -> usize {
        if self.is_ratio() { 3 } else { 2 }
    }

    fn value_cell(&self) -> Cell {
        match *self {
            Self::Count { count, .. } if count >= 0.0 && count.fract() == 0.0 => Cell::Count(count as u64),
            Self::Count { count, .. } => Cell::number(count, 1),
            Self::Ratio(ratio) => Cell::number(ratio.map(|ratio| ratio.value), self.decimals()),
        }
    }

    fn rate_cell(&self) -> Cell {
        Cell::number(self.estimate().filter(|_| !self.is_ratio()).map(|rate| rate.value), self.decimals())
    }

    fn interval(&self) -> Option<(f64, f64)> {
        self.estimate()?.interval
    }

    fn interval_cell(&self) -> Cell {
        Cell::interval(self.interval(), self.decimals())
    }
}

impl GroupCounts {
    /// What the item of this name came to; `None` if a frequency table lacks it.
    pub fn amount(&self, name: &str) -> Option<Amount> {
        self.items.iter().find(|item| item.name == name).map(|item| item.amount)
    }

    pub(super) fn by_name(&self) -> HashMap<&str, &Item> {
        self.items.iter().map(|item| (item.name.as_str(), item)).collect()
    }
}

/// The items that are most frequent in all groups together.
fn most_frequent(groups: &[GroupCounts], how_many: usize) -> Vec<&str> {
    if let [whole] = groups {
        return whole.items.iter().take(how_many).map(|item| item.name.as_str()).collect();
    }
    let mut totals: HashMap<&str, u64> = HashMap::new();
    for item in groups.iter().flat_map(|group| &group.items) {
        if let Amount::Count { count, .. } = item.amount {
            *totals.entry(&item.name).or_default() += count as u64;
        }
    }
    let mut names: Vec<(&str, u64)> = totals.into_iter().collect();
    names.sort_unstable_by_key(|&(name, total)| (Reverse(total), name));
    names.into_iter().take(how_many).map(|(name, _)| name).collect()
}

pub(super) fn keep_most_frequent(groups: &mut [GroupCounts], how_many: usize) {
    let kept: HashSet<String> = most_frequent(groups, how_many).into_iter().map(str::to_owned).collect();
    for group in groups {
        group.items.retain(|item| kept.contains(&item.name));
    }
}

impl Counts {
    /// The names of the items that people are shown.
    pub(super) fn shown_items(&self) -> Vec<&str> {
        if self.kind.is_none() {
            return self.groups[0].items.iter().map(|item| item.name.as_str()).collect();
        }
        let usual = if self.by.is_some() { SHOWN_COLUMNS } else { SHOWN_ROWS };
        most_frequent(&self.groups, self.top.unwrap_or(usual))
    }

    pub(super) fn title(&self) -> String {
        let what = self.kind.map_or("patterns", <&str>::from);
        let by = self.by.as_ref().map(|key| format!(", by {key}")).unwrap_or_default();
        format!("Counts of {what} in {}{by}", self.name)
    }

    /// The folder of the groups, if they are files.
    pub(super) fn folder(&self) -> &str {
        shared_folder(self.groups.iter().map(|group| &group.name))
    }

    fn units_note(&self) -> Option<String> {
        Units::note_on_several(self.groups.iter().map(|group| (group.name.as_str(), &group.units)))
    }

    fn data(&self) -> Table {
        let mut table = Table::new("counts", self.title(), COLUMNS);
        table.columns.extend(self.by.as_ref().map(|_| "group".to_owned()));
        for group in &self.groups {
            for Item { name, amount, .. } in &group.items {
                let (low, high) = amount.interval().unzip();
                let [low, high] = [low, high].map(|end| Cell::number(end, amount.decimals()));
                let mut row = vec![name.as_str().into(), amount.value_cell(), amount.rate_cell(), low, high];
                row.extend(self.by.as_ref().map(|_| group.name.as_str().into()));
                table.rows.push(row);
            }
        }
        table.notes.extend(self.units_note());
        table
    }

    /// A row for each item.
    fn table_of_whole(&self, whole: &GroupCounts) -> Table {
        let value = if self.kind.is_some() { "count" } else { "value" };
        let mut table = Table::new("summary", self.title(), ["item", value, RATE, INTERVAL]);
        let shown = self.shown_items().len();
        for Item { name, amount, .. } in &whole.items[..shown] {
            table.row([name.as_str().into(), amount.value_cell(), amount.rate_cell(), amount.interval_cell()]);
        }
        let more = (whole.items.len() - shown) as u64;
        if more > 0 {
            table.note(format!("--top N or --format csv shows {}.", counted(more, "more item", "more items")));
        }
        let intervals = if whole.items.iter().any(|item| item.amount.is_ratio()) {
            "A count's interval is of its rate, and a ratio's of the ratio."
        } else {
            "Intervals are of the rates."
        };
        table.note(format!("There are {} words, without punctuation. {intervals}", grouped(whole.words)));
        table
    }

    /// A row for each group, and a column for each item.
    fn table_of_groups(&self, key: &str) -> Table {
        let names = self.shown_items();
        let ratios = self.groups[0].items.iter().filter(|item| item.amount.is_ratio()).count();
        let has_interval = |amount: &Amount| amount.is_ratio() && ratios <= SHOWN_INTERVALS;
        let mut table = Table::new("summary", self.title(), [key, "words"]);
        let first = self.groups[0].by_name();
        for &name in &names {
            table.columns.push(name.to_owned());
            table
                .columns
                .extend(first.get(name).map(|item| item.amount).filter(has_interval).map(|_| INTERVAL.to_owned()));
        }
        // An interval from stretches claims less than one from documents, so the reader must see which is which.
        let kind_of_units = |group: &GroupCounts| group.units.signature();
        let mixes_units = self.groups.iter().any(|group| kind_of_units(group) != kind_of_units(&self.groups[0]));
        table.columns.extend(mixes_units.then(|| "unit".to_owned()));
        for group in &self.groups {
            let mut row = vec![group.name.as_str().into(), group.words.into()];
            let items = group.by_name();
            for name in &names {
                match items.get(name).map(|item| item.amount) {
                    None => row.push(Cell::number(0.0, 2)),
                    Some(amount) if self.kind.is_some() => row.push(amount.rate_cell()),
                    Some(amount) if has_interval(&amount) => row.extend([amount.value_cell(), amount.interval_cell()]),
                    Some(amount) => row.push(amount.value_cell()),
                }
            }
            row.extend(mixes_units.then(|| kind_of_units(group).into()));
            table.row(row);
        }
        table.note(match self.kind {
            Some(_) => {
                "The most frequent items, per 1,000 words without punctuation. --format csv has all, with intervals."
            }
            None => "Words are without punctuation. --format csv has each count's rate, and all intervals.",
        });
        table
    }

    fn report_of_counts(&self) -> Report {
        let mut summary = match &self.by {
            Some(key) => self.table_of_groups(key),
            None => self.table_of_whole(&self.groups[0]),
        };
        summary.notes.extend(self.units_note());
        Report { display: vec![summary], ..Report::new(self.title(), self.signature.clone(), self.data()) }
    }

    fn finding(&self) -> Option<String> {
        let names = self.shown_items();
        let is_ratio = |name: &&str| self.groups[0].amount(name).is_some_and(|amount| amount.is_ratio());
        let name = names.iter().copied().find(is_ratio).or(names.first().copied())?;
        let unit = if is_ratio(&name) { String::new() } else { format!(" {RATE}") };
        let value_in = |group: &GroupCounts| match group.amount(name) {
            Some(amount) => Some(amount.estimate()?.value),
            None => Some(0.0),
        };
        let mut values: Vec<(f64, &str)> =
            self.groups.iter().filter_map(|group| Some((value_in(group)?, group.name.as_str()))).collect();
        values.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        match values[..] {
            [] => None,
            [(value, _)] => Some(format!("{name} comes to {value:.3}{unit}.")),
            [(low, lowest), .., (high, highest)] => {
                Some(format!("{name} ranges from {low:.3}{unit} in {lowest} to {high:.3} in {highest}."))
            }
        }
    }
}

impl Outcome for Counts {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        let report = self.trends.as_ref().map_or_else(|| self.report_of_counts(), |trends| trend::report(trends, self));
        Report { preamble: self.notes.lines(), ..report }
    }

    fn illustrated_report(&self) -> Report {
        let mut glossary = vec![
            Term::new(
                RATE,
                "The count over the number of words, times 1,000. Punctuation and null elements are not words.",
            ),
            Term::new(INTERVAL, "The range in which the rate or ratio would lie for other texts of this kind."),
        ];
        let mut report = Report { figures: figures::of(self), ..self.report() };
        self.folder().clone_into(&mut report.explorer.folder);
        if let Some(trends) = &self.trends {
            report.findings = trend::findings(trends, self);
            glossary.extend(glossary::columns(&["slope", "ci_low", "ci_high", "trend", "q"]));
        } else {
            report.findings.extend(self.finding());
        }
        // A reader of the page has not seen the command.
        let mut definitions = Table::new("definitions", "What was counted", ["item", "pattern or formula"]);
        for (name, definition) in self.definitions.iter().filter_map(|text| text.split_once('=')) {
            definitions.row([name.trim().into(), definition.trim().into()]);
        }
        report.appendix.extend((!definitions.rows.is_empty()).then_some(definitions));
        Report { glossary, ..report }
    }
}
