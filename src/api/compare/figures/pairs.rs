//! The matrices of pairs, which from five treebanks on are ordered by clustering.

use crate::analysis::compare::{Comparison, Quantity};
use crate::analysis::mean;
use crate::api::compare::report::HOW_TO_READ;
use crate::api::figures::groups::{Groups, Topic};
use crate::api::figures::{MOST_NAMED, category_in_text, category_title};
use crate::report::plot::{Clusters, MANY_ROWS, Matrix};
use crate::report::{Figure, Panel, Plot, Report};

/// With more treebanks than this, a measure's figure has room for the matrix of its first category only.
const MOST_IN_SMALL_MATRIX: usize = 9;

const ORDER: &str = "Rows are ordered by average-linkage clustering on 1 − HI, whose tree stands at the right.";

/// Each pair once, in the order 0-1, 0-2, .., 1-2, ..
pub fn each_pair(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
}

impl Comparison {
    /// The mean HI of two treebanks, in either order, over those of these topics that both have.
    pub(crate) fn likeness(&self, topics: &[&Topic], one: usize, other: usize) -> Option<f64> {
        let (first, second) = (one.min(other), one.max(other));
        mean(
            topics.iter().filter_map(|topic| self.pair_hi(topic.category, Quantity::One(topic.measure), first, second)),
        )
    }
}

/// The matrix of these topics. Only the treebanks that have the first can be clustered.
fn matrix(comparison: &Comparison, groups: &Groups, topics: &[&Topic], title: &str) -> Panel {
    let is_shown = |group: &usize| topics[0].values[*group].is_some() || !groups.are_many();
    let members: Vec<usize> = (0..groups.names.len()).filter(is_shown).collect();
    let names: Vec<String> = members.iter().map(|&member| groups.names[member].clone()).collect();
    let likeness = |row: usize, column: usize| {
        if row == column { None } else { comparison.likeness(topics, members[row], members[column]) }
    };
    let plot = if groups.are_many() {
        Plot::Clusters(Clusters::new(&names, "HI", likeness))
    } else {
        let values =
            (0..names.len()).map(|row| (0..names.len()).map(|column| likeness(row, column)).collect()).collect();
        Plot::Matrix(Matrix { rows: names.clone(), columns: names, values })
    };
    Panel::new(title, "", "", plot)
}

fn of_measure(comparison: &Comparison, groups: &Groups, topics: &[Topic]) -> Figure {
    let shown = if groups.names.len() > MOST_IN_SMALL_MATRIX { &topics[..1] } else { topics };
    let panels = shown.iter().map(|topic| matrix(comparison, groups, &[topic], category_title(topic.category)));
    let measure = topics[0].measure;
    let figure =
        Figure::new(format!("pairs/{}", measure.name), format!("{}: HI of each pair", measure.title), panels.collect());
    if !groups.are_many() {
        return figure.with_subtitle(HOW_TO_READ);
    }
    let mut figure = figure.with_subtitle(format!("{HOW_TO_READ} {ORDER}"));
    figure.columns = figure.columns.min(2);
    figure
}

pub fn add(report: &mut Report, comparison: &Comparison, groups: &Groups) {
    let (count, main) = (groups.names.len(), groups.shared_topics());
    if groups.are_many() && count <= MOST_NAMED && !main.is_empty() {
        let titles: Vec<&str> = main.iter().map(|topic| topic.measure.title).collect();
        let (category, titles) = (category_in_text(main[0].category), titles.join(", "));
        let panels = vec![matrix(comparison, groups, &main, "")];
        let figure = Figure::new("clusters", format!("How alike {} are", groups.subject()), panels);
        let subtitle = format!("Each pair's mean HI in {category}, over {titles}. {ORDER}");
        report.figures.push(figure.with_subtitle(subtitle).on_page());
    }
    if (3..=MANY_ROWS).contains(&count) {
        report.figures.extend(groups.by_measure().map(|topics| of_measure(comparison, groups, topics)));
    }
}
