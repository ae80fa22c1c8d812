//! The figures, views and findings of `compare`, most of which `baseline` shares.

mod findings;
mod joint;
mod lengths;
mod pairs;
mod views;

pub(super) use pairs::each_pair;
pub(crate) use views::of_topics as views_of_topics;

use super::report::HOW_TO_READ;
use crate::analysis::compare::{Cell, Comparison, Quantity};
use crate::api::figures::groups::{Groups, Topic, Values};
use crate::api::figures::{Evidence, commonest};
use crate::measure::Measure;
use crate::parallel;
use crate::read::{ReadError, TreeSource};
use crate::report::plot::{FEWEST_RIDGES, Matrix};
use crate::report::table::fixed;
use crate::report::{Figure, Panel, Plot, Report};

impl Comparison {
    fn shown_categories(&self) -> Vec<&str> {
        commonest(self.compared_categories(), |category| self.samples.iter().map(|sample| sample.count(category)).sum())
    }

    /// Whether the mean HI of the pairs stands for that of all together, which is near 0 among many whatever they are
    /// like, and blank where a profile's lengths cannot be matched.
    fn is_judged_by_pairs(&self) -> bool {
        let has_unmatched = self.options.match_length && self.samples.iter().any(|sample| !sample.has_trees());
        self.samples.len() >= FEWEST_RIDGES || has_unmatched
    }

    /// The samples that take part in a category. When lengths are matched, profiles cannot.
    fn shown_members(&self, category: &str) -> Vec<usize> {
        let mut members = self.members(category);
        members.retain(|&member| self.samples[member].has_trees() || !self.options.match_length);
        members
    }

    fn topic<'a>(&'a self, category: &'a str, measure: &'static Measure) -> Option<Topic<'a>> {
        let &Cell { hi, ref members, .. } = self.cell(category, Quantity::One(measure), None)?;
        let takes_part = |member: &usize| self.options.against_first || members.contains(member);
        let mut values = vec![None; self.samples.len()];
        for member in self.shown_members(category).into_iter().filter(takes_part) {
            let sample = &self.samples[member];
            let Some(of_category) = sample.profile.category(category) else { continue };
            let Some(mut summary) = of_category.summary(measure) else { continue };
            summary.n = sample.values_of_weight(category, summary.n);
            values[member] = Some(Values { summary, distribution: of_category.distribution(measure) });
        }
        let is_partial = values.iter().any(Option::is_none);
        let mut topic = Topic::new(category, measure, values);
        topic.bins = self.options.bins.map(|_| self.bins(category, measure));
        // Rows show who is missing, and the HI of many together is near 0 whatever they are like.
        if self.samples.len() < FEWEST_RIDGES {
            if is_partial {
                topic.remark.push('*');
            }
            if let Some(hi) = hi.filter(|_| !self.options.against_first || self.samples.len() == 2) {
                topic.remark += &format!(": HI {}", fixed(hi, 2));
            }
        }
        if self.options.match_length {
            topic.caveats.push("Sentence lengths are matched.".to_owned());
        }
        Some(topic)
    }

    /// The samples side by side, each called a `noun`.
    pub(crate) fn groups<'a>(&'a self, noun: [&'a str; 2]) -> Groups<'a> {
        let categories = self.shown_categories();
        let of_measure = |&measure: &&'static Measure| -> Vec<Topic> {
            categories.iter().filter_map(|category| self.topic(category, measure)).collect()
        };
        let topics = parallel::map(&self.options.selection.measures, of_measure).into_iter().flatten().collect();
        let names = self.samples.iter().map(|sample| sample.name.clone()).collect();
        Groups::new(names, noun, categories, topics)
    }

    /// The printed table as a heat map.
    fn heat_map(&self, subject: &str) -> Figure {
        let (quantities, categories) = (self.quantities(), self.shown_categories());
        let row =
            |&quantity: &Quantity| categories.iter().map(|category| self.cell(category, quantity, None)?.hi).collect();
        let matrix = Matrix {
            rows: quantities.iter().map(|&quantity| title_of(quantity)).collect(),
            columns: categories.iter().map(|&category| category.to_owned() + self.star(category)).collect(),
            values: quantities.iter().map(row).collect(),
        };
        let subtitle = format!("{HOW_TO_READ} {}", self.star_note(&categories).unwrap_or_default());
        let panels = vec![Panel::new("", "", "", Plot::Matrix(matrix))];
        Figure::new("hi", format!("Histogram intersection of {subject}"), panels).with_subtitle(subtitle)
    }

    /// The one treebank that was read from trees and is set among several profiles, as in a map of languages.
    fn newcomer(&self) -> Option<usize> {
        let with_trees: Vec<usize> =
            (0..self.samples.len()).filter(|&member| self.samples[member].has_trees()).collect();
        if let [only] = with_trees[..] { Some(only) } else { None }
    }
}

fn title_of(quantity: Quantity) -> String {
    match quantity {
        Quantity::One(measure) => measure.title.to_owned(),
        Quantity::Joint([first, second]) => format!("{} with {}", first.title, second.title),
    }
}

/// Reads once more those of a comparison's treebanks that are trees, each under its name.
pub(super) fn gather_evidence(
    comparison: &Comparison,
    sources: &[(&str, &dyn TreeSource)],
) -> Result<Evidence, ReadError> {
    let (mut evidence, options) = (Evidence::default(), &comparison.options);
    if !Evidence::suits(comparison.samples.len()) {
        return Ok(evidence);
    }
    for &(name, source) in sources {
        let found = Evidence::gather(source, &options.selection, name, options.by.as_ref())?;
        evidence.extend(if options.by.is_some() && sources.len() > 1 { found.within(name) } else { found });
    }
    Ok(evidence)
}

/// The figures that any comparison has: the overview, the means, each measure, and each against sentence length.
pub(crate) fn add_shared_figures(report: &mut Report, comparison: &Comparison, groups: &Groups, subject: &str) {
    report.figures.extend(groups.overview("overview", subject).map(Figure::on_page));
    if groups.show_distributions() {
        report.figures.extend(groups.overview_of_means("means", subject).map(Figure::on_page));
    }
    report.figures.extend(groups.figures_of_measures("", subject));
    lengths::add(report, comparison, groups);
}

/// Adds the findings, figures and views of a comparison.
pub(super) fn illustrate(report: &mut Report, comparison: &Comparison, evidence: Option<&Evidence>) {
    if comparison.cells.is_empty() {
        return;
    }
    let noun = if comparison.options.by.is_some() { ["group", "groups"] } else { ["treebank", "treebanks"] };
    let mut groups = comparison.groups(noun);
    groups.highlighted = comparison.newcomer();
    let subject = groups.subject();
    report.title = format!("Tree shape in {subject}, compared");

    let plane = comparison.options.joint.and_then(|pair| joint::plane(&groups, groups.categories.first()?, pair));
    report.figures.extend(groups.map(plane, &subject).map(Figure::on_page));
    add_shared_figures(report, comparison, &groups, &subject);
    pairs::add(report, comparison, &groups);
    let together = |topic: &Topic| comparison.cell(topic.category, Quantity::One(topic.measure), None)?.hi;
    if groups.topics.iter().any(|topic| together(topic).is_some()) {
        report.figures.push(comparison.heat_map(&subject));
    }

    let mut all_views = views::of_topics(comparison, &groups, evidence);
    all_views.extend(joint::add(report, comparison, &groups));
    views::describe_grid(report, comparison, &groups);
    groups.set_views(report, all_views);
    findings::add(report, comparison, &groups);
}
