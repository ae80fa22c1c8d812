//! What the names in the tables of `analyze`, `compare` and `baseline` mean.

use crate::analysis::WHOLE_TREES;
use crate::api::analyze::HEADLINES;
use crate::measure::{MEASURES, Measure};
use crate::report::Term;

/// The name of a column, its title on the page, and its meaning.
const COLUMNS: &[(&str, &str, &str)] = &[
    ("n", "n", "How many trees, phrases or words were measured."),
    ("mean", "mean", "The mean of their values."),
    ("sd", "sd", "The standard deviation of their values."),
    ("min", "min", "The lowest value."),
    ("median", "median", "The middle value."),
    ("max", "max", "The highest value."),
    ("branching", "branching", "Left or right where all three indices of direction clearly agree."),
    ("hi", "HI", "Histogram intersection: the share that the distributions have in common, from 0 (none) to 1 (all)."),
    ("ci_low", "95% from", "The lower end of the 95% interval of the mean, HI or slope in its row."),
    ("ci_high", "95% to", "The upper end of that interval."),
    ("ceiling", "ceiling", "The HI that samples of these sizes would reach if they came from one population."),
    ("p", "p", "How often samples of one population would give an HI this low."),
    ("q", "q", "p corrected for the number of tests (Benjamini and Hochberg). Under 0.05, a difference is clear."),
    ("wasserstein", "Wasserstein", "How far values must move, on average, to turn one distribution into the other."),
    ("mean_difference", "mean difference", "The mean of the first of the pair less that of the second."),
    ("difference_low", "difference from", "The lower end of the 95% interval of the mean difference."),
    ("difference_high", "difference to", "The upper end of that interval."),
    ("mean_difference_no_punct", "without punctuation", "The mean difference when punctuation is removed."),
    ("ceiling_from", "ceiling from", "What was resampled to find the ceiling: trees, or the counts of a profile."),
    ("mean_hi", "mean HI", "The mean of the row's HIs."),
    ("remembered", "remembered", "The share of a model's long trees whose shape is that of a tree it was fitted to."),
    ("trend", "trend", "Whether the 95% interval of the slope lies above 0, below it, or neither."),
    ("trees", "trees", "How many trees it has."),
    (
        "mean HI with all",
        "mean HI with all",
        "Its mean HI with every other, over the measures and categories they share.",
    ),
    ("nearest", "nearest", "The one with which its mean HI is highest."),
    ("mean HI", "mean HI", "Its mean HI with that one."),
    ("slope", "slope", "The change in the mean, rate or ratio for each unit of the key, by least squares."),
    ("example", "example", "A short real sentence with the phrase in [ ], or with a [word] and its {head}."),
    ("construction", "construction", "A rule, which is a phrase's label and those of its children, or a relation."),
];

fn of_measure(name: &str, measure: &Measure) -> Term {
    let meaning = format!("{} In flags and CSV it is {}.", measure.description, measure.name);
    Term { title: measure.title.to_owned(), ..Term::new(name, meaning) }
}

fn of_column(&(name, title, meaning): &(&str, &str, &str)) -> Term {
    Term { title: title.to_owned(), ..Term::new(name, meaning) }
}

/// Every measure and the category of whole trees, so that each has one title on every page.
pub fn measures() -> Vec<Term> {
    let meaning = "Each sentence's tree, taken as one. Other categories are kinds of phrase or word.";
    let measures = MEASURES.iter().map(|measure| of_measure(measure.name, measure));
    measures.chain([of_column(&(WHOLE_TREES, "Whole trees", meaning))]).collect()
}

/// The measures, also under the short headings of `analyze`, and the columns that stand beside them.
pub fn terms() -> Vec<Term> {
    let short = HEADLINES.iter().filter_map(|(name, short, _)| Some(of_measure(short, Measure::named(name).ok()?)));
    measures().into_iter().chain(short).chain(COLUMNS.iter().map(of_column)).collect()
}

/// Some of those columns, for tables in which the other names may be a user's own.
pub fn columns(names: &[&str]) -> Vec<Term> {
    COLUMNS.iter().filter(|(name, ..)| names.contains(name)).map(of_column).collect()
}
