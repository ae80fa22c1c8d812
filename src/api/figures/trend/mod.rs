//! The tables and plots of `--trend`, for `analyze` and `count`.

mod findings;
mod plots;

pub use findings::findings;
pub use plots::Sloped;

use crate::analysis::trend::{Trend, TrendLine, Trends};
use crate::report::{Cell, Table};
use crate::stats::q_values;
use crate::text::counted;

/// The smallest p or q that three decimals can show.
const SMALLEST_SHOWN: f64 = 0.001;

/// Enough decimals for two digits of a slope's margin, or else for three of the slope.
fn decimals(line: &TrendLine) -> usize {
    let scale = line.slope.interval.map_or(line.slope.value.abs() / 10.0, |(low, high)| (high - low) / 2.0);
    if scale > 0.0 { (1.0 - scale.log10().floor()).clamp(0.0, 12.0) as usize } else { 3 }
}

fn verdict(line: &TrendLine) -> &'static str {
    match line.slope.interval {
        Some((low, _)) if low > 0.0 => "rises",
        Some((_, high)) if high < 0.0 => "falls",
        Some(_) => "none shown",
        None => "",
    }
}

/// For people, a tiny chance is a bound, and never 0.000.
fn shown_chance(value: Option<f64>) -> Cell {
    match value {
        Some(value) if value < SMALLEST_SHOWN => Cell::AtMost { value: SMALLEST_SHOWN, decimals: 3 },
        _ => Cell::number(value, 3),
    }
}

/// All slopes for programs, and with their verdicts for people. `names` head the names of a series.
pub fn tables(trends: &Trends, subject: &str, names: &[&str]) -> [Table; 2] {
    let lines = || trends.each.iter().flat_map(|trend| trend.lines.iter().map(move |line| (trend, line)));
    let ps: Vec<f64> = lines().filter_map(|(_, line)| line.p).collect();
    let mut qs = q_values(&ps).into_iter();

    let title = format!("{subject}: the change for each unit of {}", trends.key);
    let group = trends.each.iter().any(|trend| trend.group.is_some()).then_some("group");
    let headings = names.iter().copied().chain(["slope", "ci_low", "ci_high"]).chain(group);
    let mut data = Table::new("trend", &title, headings.clone());
    let mut shown = Table::new("slopes", &title, headings.chain(["trend", "q"]));
    for (trend, line) in lines() {
        let (low, high) = line.slope.interval.unzip();
        let mut row: Vec<Cell> = line.series.iter().map(|name| name.as_str().into()).collect();
        row.extend([Some(line.slope.value), low, high].map(|value| Cell::number(value, decimals(line))));
        row.extend(trend.group.as_deref().map(Cell::from));
        data.row(row.clone());
        shown.row(row.into_iter().chain([verdict(line).into(), shown_chance(line.p.and_then(|_| qs.next()))]));
    }

    data.notes = notes(&trends.key, &trends.each);
    shown.note("A slope is that of the least-squares line. It rises or falls if its 95% interval excludes 0.");
    shown.note(format!("q is the share of false alarms to expect among slopes this clear, of all {}.", ps.len()));
    shown.notes.extend(data.notes.iter().cloned());
    [data, shown]
}

/// What the units were, and why anything is missing.
fn notes(key: &str, trends: &[Trend]) -> Vec<String> {
    let mut notes = vec![match trends {
        [only] => {
            format!("The units of resampling are {}.", counted(only.unit_count() as u64, "document", "documents"))
        }
        _ => "The units of resampling are the documents of each group.".to_owned(),
    }];
    let flat: Vec<&str> = trends
        .iter()
        .filter(|trend| trend.lines.is_empty())
        .map(|trend| trend.group.as_deref().unwrap_or("the treebank"))
        .collect();
    if !flat.is_empty() {
        notes.push(format!("There is no slope in {}, where all documents have the same {key}.", flat.join(", ")));
    }
    if trends.iter().flat_map(|trend| &trend.lines).any(|line| line.slope.interval.is_none()) {
        notes.push(format!(
            "An interval takes three documents or more, which still differ in {key} when any one is left out."
        ));
    }
    notes
}
