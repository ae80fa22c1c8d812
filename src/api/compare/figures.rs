//! The figures of `compare`, some of which `baseline` and `eval` share.

use crate::analysis::compare::{Comparison, Quantity, Sample};
use crate::api::compare::report::HOW_TO_READ;
use crate::api::figures::bars::{axis_label, bars, drawn_edge, last_shown};
use crate::api::figures::{category_title, commonest, share_label};
use crate::measure::Measure;
use crate::report::plot::{Density, Line, Matrix};
use crate::report::table::fixed;
use crate::report::{Cell, Figure, Panel, Plot, Report, Table, View};
use crate::stats::{Counts, Scale};

/// Neighbouring lengths are pooled into about this many points at most, each of this many phrases at least.
const MOST_POINTS: u64 = 40;
const FEWEST_IN_POINT: u64 = 10;

/// Pools (length, count, mean) into steady points. A rest too small for a point of its own is left off.
fn pooled(means: &[(usize, u64, f64)]) -> Vec<(f64, f64)> {
    let total: u64 = means.iter().map(|(_, count, _)| count).sum();
    let wanted = (total / MOST_POINTS).max(FEWEST_IN_POINT).min(total) as f64;
    let (mut points, [mut weight, mut lengths, mut values]) = (Vec::new(), [0.0; 3]);
    for &(length, count, mean) in means {
        let count = count as f64;
        [weight, lengths, values] = [weight + count, lengths + count * length as f64, values + count * mean];
        if weight >= wanted {
            points.push((lengths / weight, values / weight));
            [weight, lengths, values] = [0.0; 3];
        }
    }
    points
}

impl Comparison {
    fn shown_categories(&self) -> Vec<&str> {
        commonest(self.compared_categories(), |category| self.samples.iter().map(|sample| sample.count(category)).sum())
    }

    /// The samples that take part in a category. When lengths are matched, profiles cannot.
    fn shown_samples(&self, category: &str) -> impl Iterator<Item = &Sample> {
        let members = self.members(category).into_iter().map(|member| &self.samples[member]);
        members.filter(|sample| sample.has_trees() || !self.options.match_length)
    }

    /// A figure's subtitle, with the meaning of its stars.
    fn subtitle(&self, text: &str, categories: &[&str]) -> String {
        self.star_note(categories).map_or(text.to_owned(), |note| format!("{text} {note}"))
    }

    /// The treebanks' histograms, laid over each other.
    fn overlay(&self, category: &str, measure: &'static Measure) -> Option<Panel> {
        let named = self
            .shown_samples(category)
            .map(|sample| Some((sample.name.as_str(), sample.profile.category(category)?.distribution(measure)?)));
        let series: Vec<_> = named.flatten().collect();
        let hi = self
            .cell(category, Quantity::One(measure), None)?
            .hi
            .filter(|_| !self.options.against_first || series.len() == 2);
        let hi = hi.map(|hi| format!(": HI {}", fixed(hi, 2))).unwrap_or_default();
        let title = format!("{}{}{hi}", category_title(category), self.star(category));
        let plot = Plot::Histogram(bars(&series, self.bins(category, measure)));
        (!series.is_empty()).then(|| Panel::new(title, axis_label(measure), share_label(category), plot))
    }

    /// A sheet of the main measures on whole trees, a figure for each measure, and a view for each histogram.
    pub fn add_overlays(&self, report: &mut Report, subject: &str) {
        let categories = self.shown_categories();
        let measures = &self.options.selection.measures;
        let Some(&first) = categories.first() else { return };
        let titled = |&measure: &&'static Measure| {
            self.overlay(first, measure)
                .map(|panel| Panel { title: panel.title.replacen(category_title(first), measure.title, 1), ..panel })
        };
        let sheet = Figure::new(
            "overview",
            format!("Tree shape in {subject}"),
            measures.iter().filter_map(titled).take(6).collect(),
        );
        let subtitle = format!("{}; dashed lines mark the means", category_title(first));
        report.figures.push(sheet.with_subtitle(self.subtitle(&subtitle, &[first])).on_page());
        for &measure in measures {
            let mut panels = Vec::new();
            for &category in &categories {
                let Some(panel) = self.overlay(category, measure) else { continue };
                let cells = self
                    .cells
                    .iter()
                    .filter(|cell| cell.category == category && cell.quantity == Quantity::One(measure));
                let mut table = self.details(cells);
                table.keep_columns(|column, is_blank| column >= 2 && !is_blank);
                table.note("The ceiling is the HI that one population would give at these sizes, and p is how often it would give one this low.");
                let hint = format!("{} {HOW_TO_READ} Dashed lines mark the means.", measure.description);
                let hint = self.subtitle(&hint, &[category]);
                report.views.push(View::new(measure.name, category, panel.clone(), table, hint));
                panels.push(panel);
            }
            let subtitle = self.subtitle(&format!("{} Dashed lines mark the means.", measure.description), &categories);
            report.figures.push(
                Figure::new(measure.name, format!("{} in {subject}", measure.title), panels).with_subtitle(subtitle),
            );
        }
        report.figures.retain(|figure| !figure.panels.is_empty());
    }

    fn heat_map(&self) -> Panel {
        let (quantities, categories) = (self.quantities(), self.shown_categories());
        let row =
            |&quantity: &Quantity| categories.iter().map(|category| self.cell(category, quantity, None)?.hi).collect();
        let matrix = Matrix {
            rows: quantities.iter().map(|quantity| quantity.name()).collect(),
            columns: categories.iter().map(|&category| category.to_owned() + self.star(category)).collect(),
            values: quantities.iter().map(row).collect(),
        };
        Panel::new("", "", "", Plot::Matrix(matrix))
    }

    fn pair_matrix(&self, category: &str, quantity: Quantity) -> Option<Panel> {
        self.cell(category, quantity, None)?;
        let names: Vec<String> = self.samples.iter().map(|sample| sample.name.clone()).collect();
        let hi =
            |row: usize, column: usize| self.cell(category, quantity, Some(&[row.min(column), row.max(column)]))?.hi;
        let values = (0..names.len()).map(|row| (0..names.len()).map(|column| hi(row, column)).collect()).collect();
        Some(Panel::new(
            category_title(category),
            "",
            "",
            Plot::Matrix(Matrix { rows: names.clone(), columns: names, values }),
        ))
    }

    fn by_length(&self, category: &str, measure: &Measure, table: &mut Table) -> Option<Panel> {
        let mut curves = Vec::new();
        for sample in self.shown_samples(category) {
            let Some(means) = sample.means_by_length(category, measure) else { continue };
            for &(length, count, mean) in &means {
                table.row([
                    category.into(),
                    measure.name.into(),
                    sample.name.as_str().into(),
                    length.into(),
                    count.into(),
                    Cell::number(mean, 3),
                ]);
            }
            curves.push(Line::curve(&sample.name, pooled(&means)));
        }
        (!curves.is_empty())
            .then(|| Panel::new(category_title(category), "Leaves in the sentence", "Mean", Plot::Lines(curves)))
    }

    /// One heat map for each treebank, on common axes and shades.
    fn joint(&self, category: &str, pair: [&'static Measure; 2], table: &mut Table) -> Option<Figure> {
        let hi = self.cell(category, Quantity::Joint(pair), None)?.hi;
        let bins = pair.map(|measure| self.bins(category, measure));
        let samples: Vec<_> =
            self.shown_samples(category).filter_map(|sample| Some((sample, sample.joint(category)?))).collect();
        let axes = [0, 1].map(|axis| {
            let margins: Vec<Counts> =
                samples.iter().map(|(_, cells)| cells.iter().map(|(at, count)| (at[axis], *count)).collect()).collect();
            let end = drawn_edge(bins[axis], last_shown(bins[axis], margins.iter()) + 1);
            (drawn_edge(bins[axis], 0)..end, pair[axis].scale == Scale::Whole)
        });
        let mut densities = Vec::new();
        for (sample, counts) in &samples {
            let total = counts.iter().map(|(_, count)| *count as f64).sum::<f64>();
            let mut cells = Vec::new();
            for &([x, y], count) in counts {
                let numbers =
                    [bins[0].edge(x), bins[1].edge(y), count as f64 / total].map(|value| Cell::number(value, 4));
                table.row([category.into(), sample.name.as_str().into()].into_iter().chain(numbers));
                cells.push(((drawn_edge(bins[0], x), drawn_edge(bins[1], y)), 100.0 * count as f64 / total));
            }
            densities.push((&sample.name, cells));
        }
        let darkest =
            densities.iter().flat_map(|(_, cells)| cells).map(|(_, percentage)| *percentage).reduce(f64::max)?;
        let panel = |(name, cells)| {
            let density = Density { axes: axes.clone(), cell: (bins[0].width(), bins[1].width()), cells, darkest };
            Panel::new(name, pair[0].title, pair[1].title, Plot::Density(density))
        };
        let title = format!(
            "{}: joint distribution{}",
            category_title(category),
            hi.map(|hi| format!(", HI {}", fixed(hi, 2))).unwrap_or_default()
        );
        let figure = Figure::new(format!("joint-{category}"), title, densities.into_iter().map(panel).collect());
        Some(
            figure
                .with_subtitle(format!("Shade is the {} in each cell, on a square-root scale", share_label(category)))
                .on_page(),
        )
    }
}

pub fn add_pictures(report: &mut Report, comparison: &Comparison) {
    let names: Vec<&str> = comparison.samples.iter().map(|sample| sample.name.as_str()).collect();
    let categories = comparison.shown_categories();
    let heat_map = Figure::new("hi", &report.title, vec![comparison.heat_map()]);
    report.figures.push(heat_map.with_subtitle(comparison.subtitle(HOW_TO_READ, &categories)).on_page());
    comparison.add_overlays(report, &names.join(", "));
    let mut lengths = Table::new("by-length", "", ["category", "measure", "treebank", "sentence_leaves", "n", "mean"]);
    for &measure in &comparison.options.selection.measures {
        let matrices =
            categories.iter().filter_map(|category| comparison.pair_matrix(category, Quantity::One(measure)));
        let title = format!("{}: HI of each pair", measure.title);
        report.figures.push(Figure::new(
            format!("pairs-{}", measure.name),
            title,
            matrices.filter(|_| names.len() > 2).collect(),
        ));
        let curves =
            categories.iter().filter_map(|category| comparison.by_length(category, measure, &mut lengths)).collect();
        let title = format!("{} against sentence length", measure.title);
        report
            .figures
            .push(Figure::new(format!("length-{}", measure.name), title, curves).with_subtitle(measure.description));
    }
    report.appendix.push(lengths.for_programs());
    if let Some(pair) = comparison.options.joint {
        let mut table = Table::new("joint", "", ["category", "treebank", pair[0].name, pair[1].name, "share"]);
        report.figures.extend(categories.iter().filter_map(|category| comparison.joint(category, pair, &mut table)));
        report.appendix.push(table.for_programs());
    }
    report.figures.retain(|figure| !figure.panels.is_empty());
    report.appendix.retain(|table| !table.rows.is_empty());
}
