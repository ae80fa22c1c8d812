//! The figures and views of `baseline`. Models stand in rows, the best first, so that none is off the page's edge.

use crate::analysis::WHOLE_TREES;
use crate::analysis::baseline::Baseline;
use crate::api::compare::figures::{add_shared_figures, views_of_topics};
use crate::api::compare::report::HOW_TO_READ;
use crate::api::figures::groups::{Groups, Topic};
use crate::api::figures::{Evidence, in_text};
use crate::report::plot::Matrix;
use crate::report::view::{Link, LinkedTable};
use crate::report::{Cell, Figure, Panel, Plot, Report, Table};

/// One model against the treebank, on whole trees.
struct Standing {
    /// Its place among the samples.
    model: usize,
    mean_hi: Option<f64>,
    /// Its HI in each topic.
    his: Vec<Option<f64>>,
}

struct Ranking<'a> {
    baseline: &'a Baseline,
    topics: Vec<&'a Topic<'a>>,
    /// The best first.
    standings: Vec<Standing>,
}

impl<'a> Ranking<'a> {
    fn of(baseline: &'a Baseline, groups: &'a Groups<'a>) -> Self {
        let topics: Vec<&Topic> = groups.topics.iter().filter(|topic| topic.category == WHOLE_TREES).collect();
        let standing = |(model, mean_hi)| Standing {
            model,
            mean_hi,
            his: topics.iter().map(|topic| baseline.hi(model, topic.measure)).collect(),
        };
        let standings = baseline.ranking().into_iter().map(standing).collect();
        Self { baseline, topics, standings }
    }

    fn name(&self, sample: usize) -> &str {
        &self.baseline.comparison.samples[sample].name
    }

    fn ceilings(&self) -> Vec<Option<f64>> {
        let models = 1..self.baseline.comparison.samples.len();
        self.topics.iter().map(|topic| self.baseline.ceiling(models.clone(), topic.measure)).collect()
    }

    fn table(&self) -> LinkedTable {
        const FIRST_HI: usize = 2;
        let measures = self.topics.iter().map(|topic| topic.measure.name);
        let headings = ["model", "mean_hi"].into_iter().chain(measures).chain(["remembered"]);
        let title = format!("HI of each model with {} on whole trees, the best first", self.name(0));
        let (mut table, mut links) = (Table::new("models", title, headings), Vec::new());
        let numbers = |values: &[Option<f64>]| values.iter().map(|&value| Cell::number(value, 3)).collect::<Vec<_>>();
        for (row, Standing { model, mean_hi, his }) in self.standings.iter().enumerate() {
            let remembered = Cell::number(self.baseline.remembered[model - 1], 2);
            table.row(
                [vec![self.name(*model).into(), Cell::number(*mean_hi, 3)], numbers(his), vec![remembered]].concat(),
            );
            for (column, topic) in (FIRST_HI..).zip(&self.topics) {
                links.push((row, column, Link::new(topic.measure.name, WHOLE_TREES, &[0, *model])));
            }
        }
        table.row([vec!["(ceiling)".into(), Cell::Blank], numbers(&self.ceilings())].concat());
        table.note(format!("{HOW_TO_READ} The ceiling is the HI of a perfect model at these sample sizes."));
        table.keep_columns(|column, is_blank| column < FIRST_HI + self.topics.len() || !is_blank);
        LinkedTable { table, links }
    }

    fn heat_map(&self, title: &str) -> Figure {
        let mut values: Vec<Vec<Option<f64>>> = self.standings.iter().map(|standing| standing.his.clone()).collect();
        values.push(self.ceilings());
        let models = self.standings.iter().map(|standing| self.name(standing.model));
        let matrix = Matrix {
            rows: models.chain(["(ceiling)"]).map(str::to_owned).collect(),
            columns: self.topics.iter().map(|topic| topic.measure.title.to_owned()).collect(),
            values,
        };
        let subtitle = format!("Whole trees; the best model first. {HOW_TO_READ}");
        Figure::new("hi", title, vec![Panel::new("", "", "", Plot::Matrix(matrix))]).with_subtitle(subtitle)
    }

    /// The topic in which the best model does worst, with its HI.
    fn weakest(&self, best: &Standing) -> Option<(&Topic<'a>, f64)> {
        let scored = self.topics.iter().zip(&best.his).filter_map(|(topic, hi)| Some((*topic, (*hi)?)));
        scored.min_by(|(_, one), (_, other)| one.total_cmp(other))
    }
}

/// Adds the figures and views. The evidence is of the real trees.
pub(super) fn illustrate(report: &mut Report, baseline: &Baseline, evidence: Option<&Evidence>) {
    let comparison = &baseline.comparison;
    if comparison.cells.is_empty() {
        return;
    }
    let mut groups = comparison.groups(["source", "sets of trees"]);
    groups.keeps_order = true;
    let (ranking, name) = (Ranking::of(baseline, &groups), &groups.names[0]);
    add_shared_figures(report, comparison, &groups, &format!("{name} and random trees"));

    report.explorer.grid_title = format!("The best HI of any model with {name}");
    report.explorer.pair_notes =
        vec![format!("{HOW_TO_READ} Models are compared with {name}, and not with each other.")];
    report.explorer.caveats =
        report.data.notes.iter().filter(|note| !report.findings.contains(note)).cloned().collect();
    report.explorer.grid_notes = vec![HOW_TO_READ.to_owned()];
    groups.set_views(report, views_of_topics(comparison, &groups, evidence));

    let Some(best) = ranking.standings.first() else { return };
    report.figures.push(ranking.heat_map(&report.title));
    report.explorer.lead = Some(ranking.table());
    if let Some((topic, hi)) = ranking.weakest(best) {
        let (model, what, hi) = (ranking.name(best.model), topic.in_text(), in_text(hi, 3));
        report.findings.push(format!("{model} is furthest from {name} in {what} (HI {hi})."));
        report.explorer.start = Some(Link::new(topic.measure.name, WHOLE_TREES, &[0, best.model]));
    }
}
