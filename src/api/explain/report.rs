//! The tables that people read: the constructions that matter most, and the rest as one row.

use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use super::data::{self, difference_name};
use super::{Explanation, Per};
use crate::analysis::explain::{Chosen, Split};
use crate::api::figures::glossary;
use crate::measure::{CENTER_EMBEDDING_NOTE, Unit};
use crate::report::table::fixed;
use crate::report::{Cell, Report, Table, Term};
use crate::stats::{Jackknife, Units};
use crate::text::{counted, grouped, quoted};

/// More groups than this do not fit side by side.
const MOST_GROUPS: usize = 8;

/// The widest that a name and an example are shown, in columns of a terminal.
const NAME_WIDTH: usize = 36;
const EXAMPLE_WIDTH: usize = 60;

/// One row of the table and of the chart.
pub struct Line {
    pub name: String,
    /// One for each treebank or group.
    pub parts: Vec<Jackknife>,
    /// The difference if there are two, and else the first one's part.
    pub main: Jackknife,
    /// In the first of them.
    count: u64,
    example: String,
}

impl Line {
    fn new(name: String, splits: &[Split], chosen: Chosen, count: u64) -> Self {
        let parts: Vec<Jackknife> = splits.iter().map(|split| split.part(chosen)).collect();
        let main = if let [first, second] = splits { first.difference(second, chosen) } else { parts[0] };
        Self { name, parts, main, count, example: String::new() }
    }
}

pub struct Overview<'a> {
    pub explanation: &'a Explanation,
    /// The treebanks or groups that are shown.
    pub splits: &'a [Split],
    /// The constructions that are shown, from the one that adds most to the one that takes most away.
    shown: Vec<&'a str>,
    /// Their rows, and then that of the rest if there is any.
    pub lines: Vec<Line>,
    pub total: Line,
}

impl<'a> Overview<'a> {
    pub fn of(explanation: &'a Explanation) -> Self {
        let splits = &explanation.splits[..explanation.splits.len().min(MOST_GROUPS)];
        let mut ranked = Explanation::ranked(splits);
        let others = ranked.len().saturating_sub(explanation.top);
        ranked.truncate(explanation.top);
        ranked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let shown: Vec<&str> = ranked.into_iter().map(|(name, _)| name).collect();

        let line_of = |name: &&str| {
            let found = splits.iter().filter_map(|split| split.constructions.get(*name));
            let strongest = found.max_by(|one, other| one.contribution.abs().total_cmp(&other.contribution.abs()));
            let example = strongest.map(|found| found.example.clone()).unwrap_or_default();
            Line { example, ..Line::new((*name).to_owned(), splits, Chosen::One(name), splits[0].count(name)) }
        };
        let all: u64 = splits[0].constructions.values().map(|construction| construction.count).sum();
        let all_but = |name: String, left_out: &[&str]| {
            let count = all - left_out.iter().map(|name| splits[0].count(name)).sum::<u64>();
            Line::new(name, splits, Chosen::AllBut(left_out), count)
        };
        let mut lines: Vec<Line> = shown.iter().map(line_of).collect();
        if others > 0 {
            let kind: &str = explanation.per.into();
            let name = counted(others as u64, &format!("other {kind}"), &format!("other {kind}s"));
            lines.push(all_but(format!("({name})"), &shown));
        }
        let total = all_but("(all: the mean)".to_owned(), &[]);
        Self { explanation, splits, shown, lines, total }
    }

    /// Paired treebanks differ little, and their difference is known more exactly.
    pub fn decimals(&self) -> usize {
        if self.splits[0].is_paired { 4 } else { 3 }
    }

    fn interval(&self, part: &Jackknife) -> Cell {
        Cell::interval(part.estimate().interval, self.decimals())
    }

    pub fn title(&self) -> String {
        let (measure, kind): (_, &str) = (self.explanation.measure.title, self.explanation.per.into());
        match (self.splits, &self.explanation.grouped) {
            ([first, second], _) => format!("{measure} in {} and {}, by {kind}", first.name, second.name),
            (_, Some(name)) => format!("{measure} in {name}, and by {kind}"),
            (splits, None) => format!("{measure} in {}, by {kind}", splits[0].name),
        }
    }

    /// The report, in which searches are to be run on these paths.
    pub fn report(&self, paths: &[PathBuf]) -> Report {
        let (title, findings) = (self.title(), self.findings());
        let mut main = self.main_table(&title);
        main.notes = [findings.clone(), self.how_to_read(), self.caveats()].concat();
        let data = Table { notes: self.caveats(), ..data::table(self.explanation, &title) };
        let mut display = vec![main];
        if !self.shown.is_empty() {
            display.push(self.searches(paths));
        }
        let mut glossary = glossary::measures();
        glossary.extend(glossary::columns(&["example"]));
        glossary.extend([
            Term::new("rule", "A phrase's label, and after the arrow those of its children."),
            Term::new("label", "A phrase's label, without function tags."),
            Term::new("relation", "The label of the arc from a word to its head, without its subtype."),
            Term::new("count", "How often the construction occurs."),
            Term::new("contribution", "The construction's part of the measure's mean. All parts add up to the mean."),
            Term::new("95% interval", "The range in which the value probably lies, given the size of the treebank."),
            Term::new("pattern", "What treeshape search takes to find the construction."),
        ]);
        let preamble = self.explanation.notes.lines();
        Report { display, findings, glossary, preamble, ..Report::new(title, self.explanation.signature.clone(), data) }
    }

    fn main_table(&self, title: &str) -> Table {
        let mut columns = vec![<&str>::from(self.explanation.per).to_owned()];
        match self.splits {
            [_] => columns.extend(["count", "contribution", "95% interval"].map(str::to_owned)),
            [first, second] => {
                columns.extend([first.name.clone(), second.name.clone(), difference_name(first, second)]);
                columns.push("95% interval".to_owned());
            }
            groups => columns.extend(groups.iter().map(|group| group.name.clone())),
        }
        columns.push("example".to_owned());
        let mut table = Table::new("largest", title, columns);
        for line in self.lines.iter().chain([&self.total]) {
            let number = |part: &Jackknife| Cell::number(part.value, self.decimals());
            let mut cells = vec![clipped(&line.name, NAME_WIDTH).into()];
            if self.splits.len() == 1 {
                cells.push(line.count.into());
            }
            cells.extend(line.parts.iter().map(number));
            if self.splits.len() == 2 {
                cells.push(number(&line.main));
            }
            if self.splits.len() <= 2 {
                cells.push(self.interval(&line.main));
            }
            if !line.example.is_empty() {
                cells.push(clipped(&line.example, EXAMPLE_WIDTH).into());
            }
            table.row(cells);
        }
        table.keep_columns(|_, is_blank| !is_blank);
        table
    }

    fn searches(&self, paths: &[PathBuf]) -> Table {
        let Explanation { per, flags, .. } = self.explanation;
        let mut arguments: Vec<String> = paths.iter().map(|path| quoted(&path.to_string_lossy())).collect();
        arguments.extend(flags.iter().map(|flag| format!("--{flag}")));
        let mut table = Table::new("searches", "To see more of each", [<&str>::from(*per), "pattern"]);
        for name in &self.shown {
            table.row([clipped(name, NAME_WIDTH).into(), quoted(&per.pattern(name)).into()]);
        }
        let first = quoted(&per.pattern(self.shown[0]));
        table.note(format!("As in: treeshape search {first} {}", arguments.join(" ")));
        table
    }

    /// What adds most and what takes most away, in sentences.
    fn findings(&self) -> Vec<String> {
        let measure = self.explanation.measure;
        let shown = |value: f64| fixed(value, self.decimals());
        let total = self.total.main.value;
        let with_interval = format!("{} {}", shown(total), self.interval(&self.total.main).shown());
        let (title, value) = (measure.title, with_interval.trim_end());
        let first = match self.splits {
            [only] => format!("{title}: the mean in {} is {value}.", only.name),
            [first, second] => {
                format!("{title}: the mean in {}, less that in {}, is {value}.", first.name, second.name)
            }
            _ => return Vec::new(),
        };
        // "With" is the direction of the whole.
        let toward = |line: &&Line| line.main.value * if total < 0.0 { -1.0 } else { 1.0 };
        let lines = self.lines[..self.shown.len()].iter();
        let most_with = lines.clone().max_by(|one, other| toward(one).total_cmp(&toward(other)));
        let most_against = lines.min_by(|one, other| toward(one).total_cmp(&toward(other)));
        let mut findings = vec![first];
        let named = |line: &Line| format!("{} ({})", line.name, shown(line.main.value));
        if let Some(line) = most_with.filter(|line| toward(line) > 0.0) {
            findings.push(format!("The largest part of that comes from {}.", named(line)));
        }
        if let Some(line) = most_against.filter(|line| toward(line) < 0.0) {
            findings.push(format!("The strongest pull the other way comes from {}.", named(line)));
        }
        findings
    }

    fn how_to_read(&self) -> Vec<String> {
        let Explanation { measure, per, splits, .. } = self.explanation;
        let [low, high] = measure.ends;
        let over = if measure.unit == Unit::Word { "arcs" } else { "trees" };
        let marks = if *per == Per::Relation { "[word] depends on {head}" } else { "the phrase is in [ ]" };
        let mut notes = vec![
            format!("The contributions add up to the mean over {over}. Lower means {low}, and higher {high}."),
            format!("In the examples, {marks}."),
        ];
        if splits.len() > self.splits.len() {
            let all = grouped(splits.len() as u64);
            notes.push(format!("These are the first {MOST_GROUPS} of {all} groups; --format csv has all."));
        }
        notes
    }

    /// What holds for the numbers in any format.
    fn caveats(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.splits[0].is_paired {
            notes.push("Both have the same sentences, so the intervals of differences are paired.".to_owned());
        }
        let splits = &self.explanation.splits;
        notes.extend(Units::note_on_several(splits.iter().map(|split| (split.name.as_str(), &split.units))));
        if splits.iter().any(|split| split.has_dependencies) && splits.iter().any(|split| split.has_phrase_structure) {
            notes.push(
                "These are dependency and phrase-structure trees, so this compares annotation schemes too.".to_owned(),
            );
        }
        if self.explanation.measure.name == "max_center_embedding" {
            notes.push(CENTER_EMBEDDING_NOTE.to_owned());
        }
        notes
    }
}

/// A text that is cut short with `…` if it is wider than so many columns.
fn clipped(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let ends = text.char_indices().map(|(end, _)| end);
    let end = ends.take_while(|&end| text[..end].width() < width).last().unwrap_or(0);
    format!("{}…", &text[..end])
}
