//! The matrix that holds all weights and signals.

use std::ops::Range;

use wide::f32x8;

/// Rows are padded to a multiple of this many numbers, so that no vector loop has a remainder.
pub(super) const LANES: usize = 8;

pub(super) fn padded(width: usize) -> usize {
    width.next_multiple_of(LANES)
}

/// Numbers in rows of one width.
#[derive(Clone, Debug, Default)]
pub struct Matrix {
    height: usize,
    width: usize,
    /// The element type only aligns the rows. The padding of weights and gradients stays zero.
    data: Vec<f32x8>,
}

impl Matrix {
    /// A matrix of zeros.
    pub fn zeros(height: usize, width: usize) -> Self {
        Self { height, width, data: vec![f32x8::ZERO; height * padded(width) / LANES] }
    }

    /// A matrix of these rows, each of which has this width.
    pub fn from_rows(width: usize, rows: impl IntoIterator<Item = impl AsRef<[f32]>>) -> Self {
        let mut matrix = Self::zeros(0, width);
        rows.into_iter().for_each(|row| matrix.push(row.as_ref()));
        matrix
    }

    /// Adds a row at the bottom.
    pub fn push(&mut self, row: &[f32]) {
        self.height += 1;
        self.data.resize(self.height * self.stride() / LANES, f32x8::ZERO);
        self.row_mut(self.height - 1).copy_from_slice(row);
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The length of a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// One row.
    #[inline]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.flat()[index * self.stride()..][..self.width]
    }

    /// One row, to change.
    #[inline]
    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        let (start, width) = (index * self.stride(), self.width);
        &mut self.flat_mut()[start..][..width]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> + Clone {
        (0..self.height).map(|index| self.row(index))
    }

    /// The matrix with rows and columns exchanged.
    pub(crate) fn transposed(&self) -> Self {
        let mut out = Self::zeros(self.width, self.height);
        let (stride, target) = (out.stride(), out.flat_mut());
        // Eight rows at a time, so that each write fills a whole vector.
        for top in (0..self.height).step_by(LANES) {
            let rows: [&[f32]; LANES] = std::array::from_fn(|row| self.row((top + row).min(self.height - 1)));
            for (column, line) in target.chunks_exact_mut(stride).enumerate().take(self.width) {
                line[top..top + LANES].copy_from_slice(&rows.map(|row| row[column]));
            }
        }
        if self.height < stride {
            target.chunks_exact_mut(stride).for_each(|line| line[self.height..].fill(0.0));
        }
        out
    }

    /// A matrix of some of its rows, in this order.
    pub(crate) fn select(&self, rows: impl ExactSizeIterator<Item = usize>) -> Self {
        let (height, vectors) = (rows.len(), self.stride() / LANES);
        let mut data = Vec::with_capacity(height * vectors);
        rows.for_each(|row| data.extend_from_slice(&self.data[row * vectors..][..vectors]));
        Self { height, width: self.width, data }
    }

    pub(super) fn zeros_like(&self) -> Self {
        Self::zeros(self.height, self.width)
    }

    #[inline]
    pub(super) fn stride(&self) -> usize {
        padded(self.width)
    }

    /// All rows with their padding.
    #[inline]
    pub(super) fn flat(&self) -> &[f32] {
        bytemuck::cast_slice(&self.data)
    }

    #[inline]
    pub(super) fn flat_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.data)
    }

    /// Some rows with their padding.
    #[inline]
    pub(super) fn block(&self, rows: Range<usize>) -> &[f32] {
        &self.flat()[rows.start * self.stride()..rows.end * self.stride()]
    }

    #[inline]
    pub(super) fn block_mut(&mut self, rows: Range<usize>) -> &mut [f32] {
        let stride = self.stride();
        &mut self.flat_mut()[rows.start * stride..rows.end * stride]
    }
}

impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        self.rows().eq(other.rows())
    }
}
