//! The tables and plots of `--trend`, for `analyze` and `count`.

mod findings;
mod plots;

pub use findings::findings;
pub use plots::Sloped;

use crate::analysis::trend::{TrendLine, Trends};
use crate::report::{Cell, Signature, Table};
use crate::stats::{Units, q_values};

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

/// Adds the key and the units to a signature.
pub fn signed(signature: Signature, trends: &Trends) -> Signature {
    signature
        .with("trend", &trends.key)
        .with("unit", Units::signature_of_several(trends.units().map(|(_, units)| units)))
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
        shown.row(row.into_iter().chain([verdict(line).into(), Cell::chance(line.p.and_then(|_| qs.next()), 3)]));
    }

    data.notes = notes(trends);
    shown.note("A slope is that of the least-squares line. It rises or falls if its 95% interval excludes 0.");
    shown.note(format!("q is the share of false alarms to expect among slopes this clear, of all {}.", ps.len()));
    shown.notes.extend(data.notes.iter().cloned());
    [data, shown]
}

/// What the units were, and why anything is missing.
fn notes(trends: &Trends) -> Vec<String> {
    let (key, mut notes) = (&trends.key, Vec::from_iter(Units::note_on_several(trends.units())));
    let flat: Vec<&str> = trends
        .each
        .iter()
        .filter(|trend| trend.has_one_key())
        .map(|trend| trend.group.as_deref().unwrap_or("the treebank"))
        .collect();
    if !flat.is_empty() {
        notes.push(format!("There is no slope in {}, where all documents have the same {key}.", flat.join(", ")));
    }
    if trends.each.iter().flat_map(|trend| &trend.lines).any(|line| line.slope.interval.is_none()) {
        notes.push(format!(
            "An interval takes three documents or more, which still differ in {key} when any one is left out, \
             and a value that is not always at an end of its range."
        ));
    }
    notes
}
