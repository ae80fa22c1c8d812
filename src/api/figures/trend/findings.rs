//! What the slopes show, in the sentences that head a page.

use super::Sloped;
use crate::analysis::trend::{Series, Trend, TrendLine};
use crate::api::figures::listed;

fn finding(trend: &Trend, key: &str, subject: &str, main: &[(&str, Series)]) -> Option<String> {
    let lines: Vec<(&str, &TrendLine)> =
        main.iter().filter_map(|(title, series)| Some((*title, trend.line(series)?))).collect();
    lines.first()?;
    let within = trend.group.as_ref().map(|group| format!(" in {group}")).unwrap_or_default();
    if lines.iter().all(|(_, line)| line.slope.interval.is_none()) {
        return Some(format!("There are too few documents{within} to tell whether anything changes with {key}."));
    }
    let titles = |wanted: &dyn Fn(&TrendLine) -> bool| {
        listed(&lines.iter().filter(|(_, line)| wanted(line)).map(|&(title, _)| title).collect::<Vec<_>>())
    };
    let clauses = [
        ("a rise in", titles(&|line| line.is_clear() && line.slope.value > 0.0)),
        ("a fall in", titles(&|line| line.is_clear() && line.slope.value < 0.0)),
        ("no clear change in", titles(&|line| !line.is_clear())),
    ];
    let clauses =
        clauses.iter().filter(|(_, titles)| !titles.is_empty()).map(|(change, titles)| format!("{change} {titles}"));
    Some(format!("As {key} grows, {subject}{within} show {}.", clauses.collect::<Vec<_>>().join("; ")))
}

/// The findings on the main series, each with its title. `subject` is a plural, such as "whole trees".
pub fn findings(trends: &Sloped, subject: &str, main: &[(&str, Series)]) -> Vec<String> {
    if !trends.are_many() {
        return trends.each.iter().filter_map(|trend| finding(trend, trends.key, subject, main)).collect();
    }
    let lines = trends.each.iter().flat_map(|trend| main.iter().filter_map(|(_, series)| trend.line(series)));
    let tested: Vec<&TrendLine> = lines.filter(|line| line.slope.interval.is_some()).collect();
    let (clear, tested, key) = (tested.iter().filter(|line| line.is_clear()).count(), tested.len(), trends.key);
    vec![format!(
        "Of the {tested} main slopes against {key} that have an interval, {clear} exclude 0. \
         Chance alone would make one in twenty do so."
    )]
}
