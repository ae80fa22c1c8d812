//! A map: named points in the plane of two measures, each labelled where there is room.

use super::Panel;
use super::axis::Axis;
use super::chart::{Chart, Upright};
use super::style::Styles;
use crate::report::font;
use crate::report::svg::{Canvas, GREY, Point, Stroke, Type};

/// With more places than the first the map is larger, and with more than the second its labels are smaller too.
const FEW_PLACES: usize = 12;
const MANY_PLACES: usize = 40;
const LONGEST_LABEL: f64 = 150.0;

/// How far from its point a label may stand, nearest first. From the third on, a line leads to it.
const REACHES: [f64; 6] = [5.5, 9.0, 16.0, 25.0, 36.0, 50.0];
/// How far from all other points a label without a line must stand.
const CLEARANCE: f64 = 9.0;
/// The directions in which a label is tried, in degrees clockwise from the right.
const DIRECTIONS: [f64; 12] = [-30.0, 30.0, -150.0, 150.0, 0.0, 180.0, -90.0, 90.0, -60.0, 60.0, -120.0, 120.0];

/// One point of a map.
#[derive(Clone, Debug)]
pub struct Place {
    /// Its label.
    pub name: String,
    /// Its name in the legend; empty for none.
    pub series: String,
    /// Its x and y.
    pub at: (f64, f64),
    /// The intervals of its x and y.
    pub intervals: [Option<(f64, f64)>; 2],
}

#[derive(Clone, Copy)]
struct Area {
    top_left: Point,
    bottom_right: Point,
}

impl Area {
    fn around((x, y): Point, (width, height): Point) -> Self {
        Self { top_left: (x - width / 2.0, y - height / 2.0), bottom_right: (x + width / 2.0, y + height / 2.0) }
    }

    fn overlaps(&self, other: &Self) -> bool {
        let is_before =
            |one: &Self, other: &Self| one.bottom_right.0 <= other.top_left.0 || one.bottom_right.1 <= other.top_left.1;
        !is_before(self, other) && !is_before(other, self)
    }

    fn holds(&self, (x, y): Point) -> bool {
        (self.top_left.0..=self.bottom_right.0).contains(&x) && (self.top_left.1..=self.bottom_right.1).contains(&y)
    }
}

/// Where a label goes.
struct Spot {
    centre: Point,
    /// Where the line from its point ends, if it needs one.
    leader: Option<Point>,
}

/// The parts of a chart that points, labels and leading lines have taken.
struct Labeller {
    frame: Area,
    points: Vec<Area>,
    labels: Vec<Area>,
    leaders: Vec<Point>,
}

impl Labeller {
    /// Takes the nearest free spot for a label of this size.
    fn take_spot(&mut self, (x, y): Point, (width, height): Point) -> Option<Spot> {
        for reach in REACHES {
            for direction in DIRECTIONS {
                let (down, across) = direction.to_radians().sin_cos();
                let end = (x + reach * across, y + reach * down);
                let side = |share: f64| (share * 2.0).clamp(-1.0, 1.0) / 2.0;
                let centre = (end.0 + side(across) * width, end.1 + side(down) * height);
                let area = Area::around(centre, (width, height));
                let along = |step: u32| f64::from(step) * 3.0;
                let leader: Vec<Point> =
                    (1..(reach / 3.0) as u32).map(|step| (x + along(step) * across, y + along(step) * down)).collect();
                let has_leader = reach > REACHES[1];
                // Without a line, a label beside two points could be read as the other's.
                let around = Area::around(centre, (width + 2.0 * CLEARANCE, height + 2.0 * CLEARANCE));
                let is_ambiguous = self.points.iter().any(|point| !point.holds((x, y)) && point.overlaps(&around));
                if self.is_free(&area, &leader) && (has_leader || !is_ambiguous) {
                    self.labels.push(area);
                    self.leaders.extend(leader);
                    return Some(Spot { centre, leader: has_leader.then_some(end) });
                }
            }
        }
        None
    }

    fn is_free(&self, area: &Area, leader: &[Point]) -> bool {
        let is_inside = self.frame.holds(area.top_left) && self.frame.holds(area.bottom_right);
        is_inside
            && !self.points.iter().chain(&self.labels).any(|taken| taken.overlaps(area))
            && !self.leaders.iter().any(|&point| area.holds(point))
            && !self.labels.iter().any(|label| leader.iter().any(|&point| label.holds(point)))
    }
}

pub fn size(places: &[Place]) -> Point {
    match places.len() {
        0..=FEW_PLACES => (640.0, 460.0),
        count if count <= MANY_PLACES => (860.0, 640.0),
        _ => (1100.0, 860.0),
    }
}

pub fn draw(panel: &Panel, size: Point, places: &[Place], styles: &Styles) -> Canvas {
    let is_crowded = places.len() > MANY_PLACES;
    let axis = |side: usize| {
        let values = places.iter().map(|place| [place.at.0, place.at.1][side]);
        let ends = places.iter().filter_map(|place| place.intervals[side]).flat_map(|(low, high)| [low, high]);
        Axis::around(values.chain(ends)).widened(if side == 0 { 0.1 } else { 0.05 })
    };
    let chart = Chart::new(panel, size, &axis(0), &Upright::Values(axis(1)));
    let thin = Stroke { colour: if is_crowded { "#D3E3EE" } else { "#8FB8D4" }, width: 0.8, dashes: "" };
    for &Place { at: (x, y), intervals: [across, up], .. } in places {
        if let Some((low, high)) = across {
            chart.path(vec![(low, y), (high, y)], thin);
        }
        if let Some((low, high)) = up {
            chart.path(vec![(x, low), (x, high)], thin);
        }
    }
    draw_labels(&chart, places, if is_crowded { 9.0 } else { 11.0 });
    for place in places {
        styles.get(&place.series).marker(&mut chart.canvas(), chart.at(place.at), 3.0);
    }
    chart.finish()
}

/// Labels the places in a named series first, and then the most crowded ones, which have the fewest choices.
fn draw_labels(chart: &Chart, places: &[Place], size: f64) {
    let points: Vec<Point> = places.iter().map(|place| chart.at(place.at)).collect();
    let mut labeller = Labeller {
        frame: Area { top_left: chart.top_left, bottom_right: chart.bottom_right },
        points: points.iter().map(|&point| Area::around(point, (6.0, 6.0))).collect(),
        labels: Vec::new(),
        leaders: Vec::new(),
    };
    let neighbours = |(x, y): Point| points.iter().filter(|other| (other.0 - x).hypot(other.1 - y) < 40.0).count();
    let mut in_turn: Vec<(&Place, Point)> = places.iter().zip(points.iter().copied()).collect();
    in_turn.sort_by_cached_key(|(place, point)| (place.series.is_empty(), std::cmp::Reverse(neighbours(*point))));

    let (mut canvas, mut unlabelled) = (chart.canvas(), 0);
    for (place, point) in in_turn {
        let label = font::shortened(&place.name, size, LONGEST_LABEL);
        let Some(Spot { centre, leader }) = labeller.take_spot(point, (font::width(&label, size) + 2.0, size)) else {
            unlabelled += 1;
            continue;
        };
        if let Some(end) = leader {
            canvas.line(&[point, end], Stroke { colour: GREY, width: 0.5, dashes: "" });
        }
        canvas.text((centre.0, centre.1 + size * 0.35), &label, Type::new(size, "middle"));
    }
    if unlabelled > 0 {
        let note = format!("{unlabelled} with no room for a label");
        canvas.text(
            (chart.bottom_right.0, chart.top_left.1 - 4.0),
            &note,
            Type { colour: GREY, ..Type::new(9.5, "end") },
        );
    }
}
