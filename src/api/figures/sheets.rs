//! The figures of any set of groups: an overview, one for each measure, their means, and a map.

use super::bars::axis_label;
use super::groups::{Groups, Topic};
use super::{MOST_NAMED, category_title};
use crate::report::plot::{MANY_ROWS, Place, distinct};
use crate::report::{Figure, Panel, Plot};
use crate::stats::Scale;

/// A figure of very many rows has room for this many categories side by side.
const MOST_TALL_PANELS: usize = 8;

/// What the marks of these topics' panels mean.
pub(super) fn key(topics: &[&Topic]) -> String {
    let intervals = || topics.iter().flat_map(|topic| topic.present()).map(|(_, values)| values.summary.interval);
    let ending = match (intervals().any(|one| one.is_some()), intervals().all(|one| one.is_some())) {
        (_, true) => ", with 95% intervals.",
        (true, false) => ", with 95% intervals where one is known.",
        (false, _) => ".",
    };
    let caveats = distinct(topics.iter().flat_map(|topic| &topic.caveats));
    [vec![format!("Markers are means{ending}")], caveats].concat().join(" ")
}

impl<'a> Groups<'a> {
    /// A figure of a panel for each topic. Its rows are in the order of the first.
    fn sheet(&self, heading: Heading, topics: &[&Topic<'a>], shows_distributions: bool) -> Option<Figure> {
        let panel = |topic: &&Topic<'a>| {
            let name = if heading.is_of_measures { topic.measure.title } else { category_title(topic.category) };
            if shows_distributions {
                self.distributions(topic, format!("{name}{}", topic.remark))
            } else {
                self.means(topic, name)
            }
        };
        let rows = self.row_names(topics.first()?);
        let ridges = if shows_distributions && self.are_many() { " Each ridge is scaled to its own peak." } else { "" };
        let has_star = shows_distributions && topics.iter().any(|topic| topic.remark.starts_with('*'));
        let star = if has_star { " * Without the treebanks that have too few values here, or none." } else { "" };
        let subtitle = format!("{}{ridges} {}{star}", heading.subtitle, key(topics));
        let figure =
            Figure::new(&heading.name, &heading.title, topics.iter().map(panel).collect()).with_subtitle(subtitle);
        let has_rows = (self.are_many() || !shows_distributions) && self.names.len() <= MOST_NAMED;
        Some(if has_rows { figure.with_rows(rows) } else { figure })
    }

    fn main_sheet(&self, name: &str, title: String, shows_distributions: bool) -> Option<Figure> {
        let topics = self.main_topics();
        let subtitle = format!("{}.", category_title(topics.first()?.category));
        self.sheet(
            Heading { name: name.to_owned(), title, subtitle, is_of_measures: true },
            &topics,
            shows_distributions,
        )
    }

    /// The main measures, as distributions where there is room.
    pub fn overview(&self, name: &str, subject: &str) -> Option<Figure> {
        self.main_sheet(name, format!("Tree shape in {subject}"), self.show_distributions())
    }

    /// The means of the main measures, on axes narrow enough to show their intervals.
    pub fn overview_of_means(&self, name: &str, subject: &str) -> Option<Figure> {
        self.main_sheet(name, format!("Mean tree shape in {subject}"), false)
    }

    /// A figure for each measure, with a panel for each category. Its name is the measure's, after `prefix`.
    pub fn figures_of_measures(&self, prefix: &str, subject: &str) -> Vec<Figure> {
        let figure = |topics: &[Topic<'a>]| {
            let measure = topics[0].measure;
            let heading = Heading {
                name: format!("{prefix}{}", measure.name),
                title: format!("{} in {subject}", measure.title),
                subtitle: measure.description.to_owned(),
                is_of_measures: false,
            };
            let most = if self.names.len() > MANY_ROWS { MOST_TALL_PANELS } else { topics.len() };
            self.sheet(heading, &super::at_most(most, topics, |topic| topic.size()), self.show_distributions())
        };
        self.by_measure().filter_map(figure).collect()
    }

    /// The groups' means in two topics, as labelled points.
    pub fn map_panel(&self, [across, up]: [&Topic; 2], title: &str) -> Panel {
        let place = |(group, name): (usize, &String)| {
            let (x, y) = (across.values[group]?.summary, up.values[group]?.summary);
            let series = if self.highlighted == Some(group) { name.clone() } else { String::new() };
            Some(Place { name: name.clone(), series, at: (x.mean, y.mean), intervals: [x.interval, y.interval] })
        };
        let mut places: Vec<Place> = self.names.iter().enumerate().filter_map(place).collect();
        // The highlighted one is drawn last, on top and in the second style.
        places.sort_by_key(|place| !place.series.is_empty());
        Panel::new(title, axis_label(across.measure), axis_label(up.measure), Plot::Map(places))
    }

    /// Branching direction against the direction of arcs or, without heads, against center embedding.
    fn usual_plane(&self) -> Option<[&Topic<'a>; 2]> {
        let topics = self.main_topics();
        let named = |name: &str| topics.iter().copied().find(|topic| topic.measure.name == name);
        let across = named("rogers_j").or(topics.first().copied())?;
        let others = || topics.iter().copied().filter(|topic| topic.measure != across.measure);
        let up = others().find(|topic| topic.measure.name == "head_initial_share");
        let up = up.or(others().find(|topic| topic.measure.scale != Scale::Signed)).or(others().next())?;
        Some([across, up])
    }

    /// A map of three or more groups, in the plane of two topics or of the usual two.
    pub fn map(&self, plane: Option<[&Topic<'a>; 2]>, subject: &str) -> Option<Figure> {
        let plane = plane.or(self.usual_plane()).filter(|_| (3..=MOST_NAMED).contains(&self.names.len()))?;
        let subtitle = format!("{}. {}", category_title(plane[0].category), key(&plane));
        Some(Figure::new("map", format!("A map of {subject}"), vec![self.map_panel(plane, "")]).with_subtitle(subtitle))
    }
}

struct Heading {
    name: String,
    title: String,
    subtitle: String,
    /// Whether the panels are named after their measures, and not after their categories.
    is_of_measures: bool,
}

impl Topic<'_> {
    /// The number of values in all groups.
    pub(super) fn size(&self) -> u64 {
        self.present().map(|(_, values)| values.summary.n).sum()
    }
}
