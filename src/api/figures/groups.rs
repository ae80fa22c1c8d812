//! Treebanks or groups side by side, whatever command measured them, and the panel that suits their number.

use super::bars::{axis_label, bars, joined_around_zero, without_low_tail};
use super::{MOST_NAMED, category_in_text, in_text, listed, share_label};
use crate::analysis::WHOLE_TREES;
use crate::measure::{Measure, Needs, Unit};
use crate::report::plot::{Bars, FEWEST_RIDGES, Line, MANY_ROWS, RowMark};
use crate::report::{Panel, Plot};
use crate::stats::{Bins, Distribution, Scale, Summary};
use crate::text::grouped;

/// With fewer values than this in some group, histograms of ratios get wider bins.
const FEW_VALUES: u64 = 1000;

/// A panel has room for this many bars.
const MOST_BARS: u64 = 125;

/// One group's values of a measure in a category.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub summary: Summary,
    /// Not kept where there are very many groups.
    pub distribution: Option<&'a Distribution>,
}

/// One measure in one category, in all groups.
pub struct Topic<'a> {
    pub category: &'a str,
    pub measure: &'static Measure,
    /// By group. A group with too few values has none.
    pub values: Vec<Option<Values<'a>>>,
    /// The bins that were asked for, if not the standard ones.
    pub bins: Option<Bins>,
    /// What follows a panel's title, such as its HI, after a star if some groups are left out.
    pub remark: String,
    /// Sentences for the subtitle of any figure that shows it.
    pub caveats: Vec<String>,
}

impl<'a> Topic<'a> {
    pub fn new(category: &'a str, measure: &'static Measure, values: Vec<Option<Values<'a>>>) -> Self {
        Self { category, measure, values, bins: None, remark: String::new(), caveats: Vec::new() }
    }

    /// The groups that have values, by their number.
    pub fn present(&self) -> impl Iterator<Item = (usize, &Values<'a>)> {
        self.values.iter().enumerate().filter_map(|(group, values)| Some((group, values.as_ref()?)))
    }

    /// The groups that have values, from the lowest mean to the highest.
    pub fn ranked(&self) -> Vec<(usize, &Values<'a>)> {
        let mut ranked: Vec<_> = self.present().collect();
        ranked.sort_by(|(_, one), (_, other)| one.summary.mean.total_cmp(&other.summary.mean));
        ranked
    }

    /// As in "Rogers' J of whole trees".
    pub fn in_text(&self) -> String {
        format!("{} of {}", self.measure.title, category_in_text(self.category))
    }

    /// How many standard bins make one bar. Narrow ones make a small sample ragged, and a ridge a row of spikes.
    fn widening(&self) -> usize {
        let is_small = self.present().any(|(_, values)| values.summary.n < FEW_VALUES);
        match self.measure.scale {
            Scale::Whole => 1,
            _ if is_small || self.values.len() >= FEWEST_RIDGES => 5,
            _ if self.values.len() > 1 => 3,
            _ => 1,
        }
    }

    /// The bars of distributions, each with its name and mean.
    fn bars(&self, named: &[(&str, &Distribution, f64)]) -> Vec<Bars> {
        let on = |bins: Bins| {
            let series = named.iter().map(|&(name, values, mean)| (name, values.histogram(bins), mean));
            bars(&series.collect::<Vec<_>>(), bins, MOST_BARS)
        };
        let standard = Bins::standard(self.measure.scale);
        match (self.bins, self.measure.scale) {
            (Some(bins), _) => on(bins),
            (None, Scale::Signed) => {
                let mut series = on(standard);
                for bars in &mut series {
                    joined_around_zero(bars, self.widening());
                }
                series
            }
            (None, Scale::Optimality) => {
                let mut series = on(standard.widened(self.widening().min(3) as u64));
                without_low_tail(&mut series);
                series
            }
            (None, _) => on(standard.widened(self.widening() as u64)),
        }
    }
}

/// The folder in which all these files are, if they are files. It would fill a figure's margin.
pub fn shared_folder<'a>(names: impl Iterator<Item = &'a String>) -> &'a str {
    let names = Vec::from_iter(names);
    let [first, _, ..] = names[..] else { return "" };
    let mut folders = first.rmatch_indices(std::path::is_separator).map(|(at, _)| &first[..=at]);
    folders.find(|folder| names.iter().all(|name| name.starts_with(folder) && name.len() > folder.len())).unwrap_or("")
}

/// All that is known of some groups.
pub struct Groups<'a> {
    pub names: Vec<String>,
    /// The names as the tables have them, with the folder that all share.
    pub full_names: Vec<String>,
    pub folder: String,
    /// What one of them is called, and several.
    pub noun: [&'a str; 2],
    /// By measure, then by category.
    pub topics: Vec<Topic<'a>>,
    pub categories: Vec<&'a str>,
    /// Whether their order means something, so that rows are not sorted by their means.
    pub keeps_order: bool,
    /// The one that the others are there to be compared with.
    pub highlighted: Option<usize>,
}

impl<'a> Groups<'a> {
    /// Groups with the topics that any of them has values of. Names that are numbers, such as years, keep their order.
    pub fn new(
        full_names: Vec<String>,
        noun: [&'a str; 2],
        categories: Vec<&'a str>,
        mut topics: Vec<Topic<'a>>,
    ) -> Self {
        topics.retain(|topic| topic.present().next().is_some());
        let folder = shared_folder(full_names.iter()).to_owned();
        let names: Vec<String> = full_names.iter().map(|name| name[folder.len()..].to_owned()).collect();
        let keeps_order = names.iter().all(|name| name.starts_with(|letter: char| letter.is_ascii_digit()));
        Self { names, full_names, folder, noun, topics, categories, keeps_order, highlighted: None }
    }

    /// Whether they are too many to lay over each other.
    pub fn are_many(&self) -> bool {
        self.names.len() >= FEWEST_RIDGES
    }

    /// Their names, or their number if they are many.
    pub fn subject(&self) -> String {
        if self.are_many() {
            format!("{} {}", grouped(self.names.len() as u64), self.noun[1])
        } else {
            listed(&self.names)
        }
    }

    pub fn topic(&self, category: &str, measure: &Measure) -> Option<&Topic<'a>> {
        self.topics.iter().find(|topic| topic.category == category && topic.measure == measure)
    }

    /// The topics of each measure in turn.
    pub fn by_measure(&self) -> impl Iterator<Item = &[Topic<'a>]> {
        self.topics.chunk_by(|one, other| one.measure == other.measure)
    }

    /// What an overview shows: the first six measures of whole trees, and two that need heads.
    pub fn main_topics(&self) -> Vec<&Topic<'a>> {
        let has_trees = self.topics.iter().any(|topic| topic.category == WHOLE_TREES);
        let category = if has_trees { Some(WHOLE_TREES) } else { self.topics.first().map(|topic| topic.category) };
        let mut topics = self.topics.iter().filter(|topic| Some(topic.category) == category);
        let mut main: Vec<&Topic> = topics.by_ref().take(6).collect();
        let is_of_heads =
            |topic: &&Topic| topic.measure.needs == Needs::Heads && topic.values.iter().all(Option::is_some);
        let of_heads: Vec<&Topic> = topics.filter(is_of_heads).collect();
        let named = ["mean_dependency_distance", "head_initial_share"];
        main.extend(of_heads.into_iter().filter(|topic| named.contains(&topic.measure.name)));
        main
    }

    /// Those of the main topics that the most groups have, so that pairs are judged by the same measures.
    pub fn shared_topics(&self) -> Vec<&Topic<'a>> {
        let mut topics = self.main_topics();
        let most = topics.iter().map(|topic| topic.present().count()).max();
        topics.retain(|topic| Some(topic.present().count()) == most);
        topics
    }

    /// The groups that have values of a topic, in the order of their rows.
    fn in_rows<'t>(&self, topic: &'t Topic<'a>) -> Vec<(usize, &'t Values<'a>)> {
        if self.keeps_order || !self.are_many() { topic.present().collect() } else { topic.ranked() }
    }

    /// All names, in the order of one topic's rows, and then those that it lacks.
    pub fn row_names(&self, topic: &Topic<'a>) -> Vec<String> {
        if self.keeps_order {
            return self.names.clone();
        }
        let lacking = (0..self.names.len()).filter(|&group| topic.values[group].is_none());
        self.in_rows(topic)
            .iter()
            .map(|(group, _)| *group)
            .chain(lacking)
            .map(|group| self.names[group].clone())
            .collect()
    }

    /// The groups' histograms, if all have one.
    fn histograms(&self, topic: &Topic<'a>) -> Option<Vec<Bars>> {
        let rows = self.in_rows(topic);
        let name = |group: usize| if self.names.len() == 1 { "" } else { self.names[group].as_str() };
        let named = rows.iter().map(|&(group, values)| Some((name(group), values.distribution?, values.summary.mean)));
        let mut series = topic.bars(&named.collect::<Option<Vec<_>>>()?);
        for (bars, (_, values)) in series.iter_mut().zip(rows) {
            bars.interval = values.summary.interval;
        }
        Some(series)
    }

    /// The groups' distributions, or their means where those are all that is known.
    pub fn distributions(&self, topic: &Topic<'a>, title: impl Into<String>) -> Panel {
        let Some(series) = self.histograms(topic) else { return self.means(topic, title) };
        let plot = if self.are_many() { Plot::Ridges(series) } else { Plot::Histogram(series) };
        let shares = if topic.measure.unit == Unit::Word { "% of words" } else { share_label(topic.category) };
        Panel::new(title, axis_label(topic.measure), shares, plot)
    }

    /// Each group's mean with its interval: in a named row or, for very many, as a curve.
    pub fn means(&self, topic: &Topic<'a>, title: impl Into<String>) -> Panel {
        let rows = self.in_rows(topic);
        if self.names.len() > MOST_NAMED {
            let points = (1..).zip(&rows).map(|(place, (_, values))| (f64::from(place), values.summary.mean)).collect();
            let curve = Line::curve("", points)
                .with_intervals(rows.iter().map(|(_, values)| values.summary.interval).collect());
            let order = if self.keeps_order { "in the order of the table" } else { "from the lowest mean" };
            return Panel::new(title, format!("The {}, {order}", self.noun[1]), "Mean", Plot::Lines(vec![curve]));
        }
        let mark = |&(group, values): &(usize, &Values)| {
            RowMark::new(&self.names[group], values.summary.mean, values.summary.interval)
        };
        let [low, high] = topic.measure.ends;
        Panel::new(title, format!("{low} ↔ {high}"), "", Plot::Dots(rows.iter().map(mark).collect()))
    }

    /// Whether their figures have room for a distribution of each.
    pub fn show_distributions(&self) -> bool {
        let has_all = |topic: &Topic| topic.present().all(|(_, values)| values.distribution.is_some());
        self.names.len() <= MANY_ROWS && self.topics.iter().all(has_all)
    }

    /// As in "the mean runs from −0.31 in keyaki (more left) to 0.39 in greynir (more right)".
    pub fn range_in_text(&self, topic: &Topic<'a>) -> Option<String> {
        let [(low, lowest), .., (high, highest)] = topic.ranked()[..] else { return None };
        let means = [lowest.summary.mean, highest.summary.mean];
        let decimals = if means[1] - means[0] < 0.05 { 3 } else { 2 };
        let ([from, to], [less, more]) = (means.map(|mean| in_text(mean, decimals)), topic.measure.ends);
        Some(format!(
            "the mean runs from {from} in {} ({less}) to {to} in {} ({more})",
            self.names[low], self.names[high]
        ))
    }
}
