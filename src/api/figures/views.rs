//! The views of any set of groups, for the page.

use super::groups::{Groups, Topic};
use super::sheets::key;
use super::{Evidence, at_most, category_title, glossary, listed};
use crate::report::{Cell, Report, Table, View};
use crate::stats::Summary;

/// The page has room for this many distributions in all, which 200 groups have with the usual selection.
const MOST_DISTRIBUTIONS: usize = 17_000;

const COLUMNS: [&str; 6] = ["n", "mean", "ci_low", "ci_high", "sd", "median"];

/// A row of a view's table.
pub fn summary_row(name: &str, summary: &Summary) -> Vec<Cell> {
    let (low, high) = summary.interval.unzip();
    let numbers = [Some(summary.mean), low, high, Some(summary.sd)].map(|value| Cell::number(value, 3));
    [name.into(), summary.n.into()].into_iter().chain(numbers).chain([Cell::number(summary.median, 2)]).collect()
}

impl<'a> Groups<'a> {
    /// The topics that the page has room for: those of the commonest categories.
    pub fn topics_on_page(&self, most_topics: usize) -> Vec<&Topic<'a>> {
        let most = most_topics.min(MOST_DISTRIBUTIONS / self.names.len().max(1));
        let in_category =
            |category: &str| self.topics.iter().filter(|topic| topic.category == category).collect::<Vec<_>>();
        let size = |category: &&&str| in_category(category).first().map_or(0, |topic| topic.size());
        let topics_of = |count: usize| {
            let categories = at_most(count, &self.categories, size);
            self.topics.iter().filter(|topic| categories.contains(&&topic.category)).collect::<Vec<_>>()
        };
        let fitting = (1..=self.categories.len()).rev().map(topics_of).find(|topics| topics.len() <= most);
        fitting.unwrap_or_else(|| self.main_topics().into_iter().take(most).collect())
    }

    /// A topic's plot, each group's numbers, and the constructions and sentences behind them.
    pub fn view(&self, topic: &Topic<'a>, evidence: Option<&Evidence>) -> View {
        let mut table = Table::new("", "", [self.noun[0]].into_iter().chain(COLUMNS));
        for (group, values) in topic.present() {
            table.row(summary_row(&self.names[group], &values.summary));
        }
        let panel = self.distributions(topic, category_title(topic.category));
        let hint = format!("{} {}", topic.measure.description, key(&[topic]));
        let mut view = View::new(topic.measure.name, topic.category, panel, table, hint);
        if let Some(evidence) = evidence {
            let present = self.full_names.iter().zip(&topic.values).map(|(name, values)| values.map(|_| name));
            evidence.illustrate(&mut view, topic.measure, &present.collect::<Vec<_>>());
        }
        view
    }

    /// Gives the page its views, and the names that its menus offer.
    pub fn set_views(&self, report: &mut Report, views: Vec<View>) {
        let is_shown = |category: &&str| views.iter().any(|view| view.category == *category);
        let (shown, left_off): (Vec<&str>, Vec<&str>) = self.categories.iter().copied().partition(is_shown);
        let has_topics = |category: &&str| self.topics.iter().any(|topic| topic.category == *category);
        let left_off: Vec<String> = left_off.into_iter().filter(has_topics).map(str::to_owned).collect();
        if !left_off.is_empty() {
            let note = format!("The page has no room for {}; choose them with --categories.", listed(&left_off));
            report.explorer.grid_notes.push(note);
        }
        report.explorer.categories = shown.into_iter().map(str::to_owned).collect();
        report.explorer.groups.clone_from(&self.names);
        report.explorer.folder.clone_from(&self.folder);
        report.glossary.extend(glossary::terms());
        report.views = views;
    }
}
