//! `count --trend`: how rates and ratios change with a key such as the year.

use super::Counts;
use crate::analysis::trend::{Series, Trends};
use crate::api::figures::trend::{self, Sloped, tables};
use crate::read::ReadError;
use crate::report::Report;

/// The trends of the items that people are shown, from each document's counts.
pub(super) fn fitted(mut trends: Trends, counts: &Counts) -> Result<Trends, ReadError> {
    let followed: Vec<Series> = counts.shown_items().into_iter().map(|name| vec![name.to_owned()]).collect();
    for document in &counts.groups {
        let items = document.by_name();
        let never_found = [0.0, document.words as f64];
        let sides = |series: &Series| items.get(series[0].as_str()).map_or(never_found, |item| item.sides);
        trends.add(&document.group, followed.iter().map(|series| (series.clone(), sides(series))))?;
    }
    trends.fit(&followed);
    Ok(trends)
}

pub(super) fn report(trends: &Trends, counts: &Counts) -> Report {
    let [data, mut shown] = tables(trends, &counts.title(), &["item"]);
    shown.notes.insert(0, "A count's slope is that of its rate per 1,000 words.".to_owned());
    if counts.kind.is_some() {
        shown.note("These are the most frequent items; --top N follows more.");
    }
    Report { display: vec![shown], ..Report::new(data.title.clone(), counts.signature.clone(), data) }
}

pub(super) fn findings(trends: &Trends, counts: &Counts) -> Vec<String> {
    let titled: Vec<(&str, Series)> =
        counts.shown_items().into_iter().map(|name| (name, vec![name.to_owned()])).collect();
    trend::findings(&Sloped::of(trends), "the texts", &titled)
}
