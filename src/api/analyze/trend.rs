//! The tables of `analyze --trend`.

use crate::analysis::WHOLE_TREES;
use crate::analysis::trend::{Trend, TrendLine};
use crate::report::{Cell, Report, Table};
use crate::stats::q_values;
use crate::text::counted;

/// People see the lines of phrases too, if there are no more lines than this in all.
const MOST_SHOWN: usize = 40;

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

/// Makes the slopes the report's data and its table for people. There is at least one trend.
pub(super) fn add_trends(report: &mut Report, name: &str, trends: &[Trend]) {
    let (key, is_grouped) = (&trends[0].key, trends[0].group.is_some());
    let lines: Vec<(&Trend, &TrendLine)> =
        trends.iter().flat_map(|trend| trend.lines.iter().map(move |line| (trend, line))).collect();
    let ps: Vec<f64> = lines.iter().filter_map(|(_, line)| line.p).collect();
    let mut qs = q_values(&ps).into_iter();

    let title = format!("Tree shape in {name}: the change for each unit of {key}");
    let headings =
        ["category", "measure", "slope", "ci_low", "ci_high"].into_iter().chain(is_grouped.then_some("group"));
    let mut data = Table::new("trend", &title, headings.clone());
    let mut shown = Table::new("slopes", &title, headings.chain(["trend", "q"]));
    let shows_all = lines.len() <= MOST_SHOWN || lines.iter().all(|(_, line)| line.category != WHOLE_TREES);
    for &(trend, line) in &lines {
        let (low, high) = line.slope.interval.unzip();
        let mut row: Vec<Cell> = vec![line.category.as_str().into(), line.measure.name.into()];
        row.extend([Some(line.slope.value), low, high].map(|value| Cell::number(value, decimals(line))));
        row.extend(trend.group.as_deref().map(Cell::from));
        data.row(row.clone());
        let q = line.p.and_then(|_| qs.next());
        if shows_all || line.category == WHOLE_TREES {
            shown.row(row.into_iter().chain([verdict(line).into(), shown_chance(q)]));
        }
    }

    data.notes = notes(trends);
    shown.note("A slope is that of the least-squares line over trees or phrases. It rises or falls if its 95% interval excludes 0.");
    shown.note(format!("q is the share of false alarms to expect among slopes this clear, of all {}.", ps.len()));
    if !shows_all {
        shown.note("These are whole trees. For phrases, name their --categories and --measures, or use --format csv.");
    }
    shown.notes.extend(data.notes.iter().cloned());
    report.display = vec![shown];
    report.signature = report.signature.clone().with("trend", key).with("unit", "document");
    let whole = std::mem::replace(&mut report.data, data);
    report.appendix.push(whole.for_programs());
}

/// What the units were, and why anything is missing.
fn notes(trends: &[Trend]) -> Vec<String> {
    let key = &trends[0].key;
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
