//! Vectors that put similar words close together: Hayashi's quantification IV, known today as a Laplacian eigenmap.
//!
//! Two words are as similar as the cosine of their sets of classes. The axes minimise the sum of similarity times
//! squared distance. Each word is weighted by its total similarity, or else every axis would be spent on one outlier.

use ndarray::{Array1, Array2, s};
use rand::RngExt;

use crate::seed::Random;

const ITERATIONS: usize = 100;

/// What is left of a unit vector that lay in the span of the others.
const NEGLIGIBLE: f64 = 1e-9;

/// A row of `width` coordinates for each word, given its classes. Each axis has a weighted mean square of 1, or is
/// zero if the words have too few differences to fill it.
pub(super) fn eigenmap(classes: &[Vec<usize>], width: usize, random: &mut Random) -> Array2<f64> {
    let class_count = classes.iter().flatten().max().map_or(0, |last| last + 1);
    // The similarity matrix is never built: a product with it passes through the classes.
    let times_similarity = |vector: Array1<f64>| -> Array1<f64> {
        let mut sums = vec![0.0; class_count];
        for (own, x) in classes.iter().zip(vector) {
            let share = x / (own.len() as f64).sqrt();
            own.iter().for_each(|&class| sums[class] += share);
        }
        classes
            .iter()
            .map(|own| own.iter().map(|&class| sums[class]).sum::<f64>() / (own.len() as f64).sqrt())
            .collect()
    };
    let degrees = times_similarity(Array1::ones(classes.len()));
    let weights = &degrees / degrees.sum();
    // Orthogonal iteration. The first axis is the constant one, which says nothing and is dropped.
    let mut axes = Array2::from_shape_simple_fn((width + 1, classes.len()), || random.random::<f64>() - 0.5);
    axes.row_mut(0).fill(1.0);
    for index in (0..ITERATIONS).flat_map(|_| 1..=width) {
        let mut axis = times_similarity(axes.row(index).to_owned()) / &degrees;
        for earlier in axes.rows().into_iter().take(index) {
            let overlap = (&axis * &weights).dot(&earlier);
            axis.scaled_add(-overlap, &earlier);
        }
        let length = (&axis * &weights).dot(&axis).sqrt();
        axes.row_mut(index).assign(&(axis * if length > NEGLIGIBLE { 1.0 / length } else { 0.0 }));
    }
    axes.slice_move(s![1.., ..]).reversed_axes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_axis_parts_two_groups_and_spare_axes_are_zero() {
        let classes = [vec![0, 1, 3], vec![0, 1, 4], vec![0, 2, 5], vec![0, 2, 6]];
        let points = eigenmap(&classes, 5, &mut crate::seed::stream(1, 0));
        let sign = points[[0, 0]].signum();
        for (point, expected) in points.rows().into_iter().zip([1.0, 1.0, -1.0, -1.0]) {
            assert!((sign * point[0] - expected).abs() < 1e-6 && point[3] == 0.0 && point[4] == 0.0, "{point}");
        }
    }
}
