//! `count --trend`: how rates and ratios change with a key such as the year.

use super::Counts;
use crate::analysis::trend::{Series, Trend, Trends};
use crate::api::figures::trend::{self, Sloped, tables};
use crate::read::ReadError;
use crate::report::Report;

/// The trends of the items that people are shown, from each document's counts.
pub(super) fn fitted(mut trends: Trends, counts: &Counts) -> Result<Trends, ReadError> {
    let first = counts.groups[0].by_name();
    let range = |name| first.get(name).map_or(0.0..=f64::INFINITY, |item| item.range.clone());
    let followed: Vec<_> = counts.shown_items().into_iter().map(|name| (vec![name.to_owned()], range(name))).collect();
    for document in &counts.groups {
        let items = document.by_name();
        let never_found = [0.0, document.words as f64];
        let sides = |series: &Series| items.get(series[0].as_str()).map_or(never_found, |item| item.sides);
        trends.add(&document.group, followed.iter().map(|(series, _)| (series.clone(), sides(series))))?;
    }
    trends.fit(&followed);
    Ok(trends)
}

pub(super) fn report(trends: &Trends, counts: &Counts) -> Report {
    let [mut data, mut shown] = tables(trends, &counts.title(), &["item"]);
    let mut lineless = counts.shown_items();
    lineless.retain(|&name| trends.each.iter().all(|trend| trend.line(&vec![name.to_owned()]).is_none()));
    if !lineless.is_empty() && !trends.each.iter().all(Trend::has_one_key) {
        let (names, key) = (lineless.join(", "), &trends.key);
        let note =
            format!("{names}: no slope, since the lower side is negative somewhere, or above 0 for one {key} at most.");
        data.note(&note);
        shown.note(note);
    }
    shown.notes.insert(0, "A count's slope is that of its rate per 1,000 words.".to_owned());
    if counts.kind.is_some() {
        shown.note("These are the most frequent items; --top N follows more.");
    }
    Report {
        display: vec![shown],
        ..Report::new(data.title.clone(), trend::signed(counts.signature.clone(), trends), data)
    }
}

pub(super) fn findings(trends: &Trends, counts: &Counts) -> Vec<String> {
    let titled: Vec<(&str, Series)> =
        counts.shown_items().into_iter().map(|name| (name, vec![name.to_owned()])).collect();
    trend::findings(&Sloped::of(trends), "the texts", &titled)
}
