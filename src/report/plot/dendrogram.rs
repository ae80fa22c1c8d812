//! Clustering by average linkage, and its tree.

use crate::report::svg::{Canvas, GREY, INK, Point, Stroke, Type};
use crate::report::table::in_text;

/// Things in an order that keeps the alike together, and the joins that led to it.
#[derive(Clone, Debug)]
pub struct Dendrogram {
    /// The things, from top to bottom.
    pub order: Vec<usize>,
    /// Each join makes a cluster, numbered on from the things.
    joins: Vec<Join>,
}

#[derive(Clone, Debug)]
struct Join {
    parts: [usize; 2],
    distance: f64,
}

impl Dendrogram {
    /// Clusters `count` things. `distance` is asked once of each pair, the lower number first.
    pub fn of(count: usize, distance: impl Fn(usize, usize) -> f64) -> Self {
        let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)));
        let mut distances: Vec<f64> = pairs.map(|(first, second)| distance(first, second)).collect();
        let steps = kodama::linkage(&mut distances, count, kodama::Method::Average);
        let join =
            |step: &kodama::Step<f64>| Join { parts: [step.cluster1, step.cluster2], distance: step.dissimilarity };
        let joins: Vec<Join> = steps.steps().iter().map(join).collect();

        let mut order = Vec::new();
        let mut waiting: Vec<usize> = (count + joins.len()).checked_sub(1).into_iter().collect();
        while let Some(cluster) = waiting.pop() {
            match cluster.checked_sub(count) {
                Some(join) => waiting.extend(joins[join].parts.iter().rev()),
                None => order.push(cluster),
            }
        }
        Self { order, joins }
    }

    /// The width of the drawn tree.
    pub fn width(&self) -> f64 {
        (2.0 * self.order.len() as f64).max(110.0)
    }

    /// Draws the tree to the right of rows of this height, with a scale of distance under it.
    pub fn draw(&self, canvas: &mut Canvas, (left, top): Point, row_height: f64, distance_name: &str) {
        let longest = self.joins.iter().map(|join| join.distance).fold(0.01, f64::max);
        let line = Stroke { colour: INK, width: 0.9, dashes: "" };
        let mut places = vec![(left, top); self.order.len()];
        for (row, &thing) in self.order.iter().enumerate() {
            places[thing].1 += (row as f64 + 0.5) * row_height;
        }
        for join in &self.joins {
            let [upper, lower] = join.parts.map(|part| places[part]);
            let x = left + self.width() * join.distance / longest;
            canvas.line(&[upper, (x, upper.1), (x, lower.1), lower], line);
            places.push((x, (upper.1 + lower.1) / 2.0));
        }
        let (right, y) = (left + self.width(), top + row_height * self.order.len() as f64 + 4.0);
        canvas.line(&[(left, y + 3.0), (left, y), (right, y), (right, y + 3.0)], Stroke { colour: GREY, ..line });
        canvas.text((left, y + 14.0), "0", Type::new(9.5, "middle"));
        canvas.text((right, y + 14.0), &in_text(longest, 2), Type::new(9.5, "middle"));
        canvas.text((left + self.width() / 2.0, y + 14.0), distance_name, Type::new(9.5, "middle"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_things_stand_together() {
        let places = [0.0_f64, 10.0, 1.0, 10.5, 4.0];
        let tree = Dendrogram::of(places.len(), |one, other| (places[one] - places[other]).abs());
        assert_eq!(tree.order, [1, 3, 4, 0, 2]);
        let distances: Vec<f64> = tree.joins.iter().map(|join| join.distance).collect();
        assert_eq!(distances[..3], [0.5, 1.0, 3.5]);
    }

    #[test]
    fn one_thing_or_none_needs_no_join() {
        assert_eq!(Dendrogram::of(1, |_, _| 0.0).order, [0]);
        assert!(Dendrogram::of(0, |_, _| 0.0).order.is_empty());
    }
}
