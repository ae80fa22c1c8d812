//! A model's weights, and how they start.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use rand::RngExt;
use rand_distr::StandardNormal;

use super::Matrix;
use super::product::add_scaled;
use crate::saved::SavedError;
use crate::seed::Random;

/// One matrix of a set of [`Weights`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WeightId(pub(super) usize);

/// All that a model learns. Layers only name their matrices, so a checkpoint is a clone of this.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    pub(super) names: Vec<String>,
    pub(super) matrices: Vec<Matrix>,
}

impl Index<WeightId> for Weights {
    type Output = Matrix;

    #[inline]
    fn index(&self, id: WeightId) -> &Matrix {
        &self.matrices[id.0]
    }
}

impl IndexMut<WeightId> for Weights {
    #[inline]
    fn index_mut(&mut self, id: WeightId) -> &mut Matrix {
        &mut self.matrices[id.0]
    }
}

/// How a matrix starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Init {
    /// At zero.
    Zero,
    /// Uniform between minus and plus this bound. A layer's biases start so too; with the others they start at zero.
    Within(f32),
    /// Uniform, with the variance that keeps signals at their size (Glorot and Bengio).
    Glorot,
    /// With orthonormal rows, as far as the width allows.
    Orthogonal,
}

impl Init {
    pub(super) fn of_bias(self) -> Self {
        if let Self::Within(_) = self { self } else { Self::Zero }
    }

    fn draw(self, height: usize, width: usize, random: &mut Random) -> Matrix {
        let mut matrix = Matrix::zeros(height, width);
        let bound = match self {
            Self::Zero => return matrix,
            Self::Within(bound) => bound,
            Self::Glorot => (6.0 / (height + width) as f32).sqrt(),
            Self::Orthogonal => return orthogonal(height, width, random),
        };
        for row in 0..height {
            matrix.row_mut(row).fill_with(|| bound * (2.0 * random.random::<f32>() - 1.0));
        }
        matrix
    }
}

/// Gram and Schmidt's method on normal numbers.
fn orthogonal(height: usize, width: usize, random: &mut Random) -> Matrix {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(x, y)| x * y).sum::<f32>();
    let mut matrix = Matrix::zeros(0, width);
    for index in 0..height {
        let mut row: Vec<f32> = (0..width).map(|_| random.sample(StandardNormal)).collect();
        for earlier in matrix.rows().skip(index - index % width) {
            let overlap = dot(&row, earlier);
            add_scaled(&mut row, -overlap, earlier);
        }
        let length = dot(&row, &row).sqrt();
        row.iter_mut().for_each(|x| *x /= length);
        matrix.push(&row);
    }
    matrix
}

enum Source<'a> {
    Fresh(&'a mut Random),
    Saved(HashMap<String, Matrix>),
}

/// Gathers a model's weights while its layers are made, so that one function lays out new and saved models alike.
pub struct Builder<'a> {
    source: Source<'a>,
    weights: Weights,
    fault: Option<String>,
}

impl<'a> Builder<'a> {
    /// A builder that draws new weights.
    pub fn fresh(random: &'a mut Random) -> Self {
        Self { source: Source::Fresh(random), weights: Weights::default(), fault: None }
    }

    pub(super) fn saved(matrices: HashMap<String, Matrix>) -> Self {
        Self { source: Source::Saved(matrices), weights: Weights::default(), fault: None }
    }

    /// Adds a matrix under a name of its own.
    pub(crate) fn matrix(&mut self, name: &str, height: usize, width: usize, init: Init) -> WeightId {
        let matrix = match &mut self.source {
            _ if height == 0 || width == 0 => None,
            Source::Fresh(random) => Some(init.draw(height, width, random)),
            Source::Saved(saved) => {
                saved.remove(name).filter(|found| (found.height(), found.width()) == (height, width))
            }
        };
        if matrix.is_none() {
            self.fault.get_or_insert(format!("there is no matrix `{name}` of {height} by {width}"));
        }
        self.weights.names.push(name.to_owned());
        self.weights.matrices.push(matrix.unwrap_or_default());
        WeightId(self.weights.names.len() - 1)
    }

    /// The weights so far, for a model whose parts are trained apart. Later layers begin a new set.
    pub(crate) fn part(&mut self) -> Weights {
        std::mem::take(&mut self.weights)
    }

    /// The weights. It is an error if a layer has no units, or a file's matrices are not those asked for.
    pub fn finish(self) -> Result<Weights, SavedError> {
        match (self.fault, self.source) {
            (Some(fault), _) => Err(SavedError::Damaged(fault)),
            (_, Source::Saved(left)) if !left.is_empty() => Err(SavedError::damaged("it has matrices of no layer")),
            _ => Ok(self.weights),
        }
    }
}
