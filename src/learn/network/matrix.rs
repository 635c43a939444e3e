//! Matrices of single-precision floats, and their product.

use bytemuck::{cast_slice, cast_slice_mut};
use wide::f32x8;

/// Rows are padded with zeros to a multiple of this.
pub(crate) const BLOCK: usize = 8;
/// The rows of a product that are summed together, in registers.
const TILE: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Matrix {
    rows: usize,
    columns: usize,
    blocks: Vec<f32x8>,
}

impl Matrix {
    pub(crate) fn zeros(rows: usize, columns: usize) -> Self {
        let mut matrix = Self::default();
        matrix.reset(rows, columns);
        matrix
    }

    /// Makes it a matrix of zeros, in the memory that it has.
    pub(crate) fn reset(&mut self, rows: usize, columns: usize) {
        (self.rows, self.columns) = (rows, columns);
        self.blocks.clear();
        self.blocks.resize(rows * columns.div_ceil(BLOCK), f32x8::ZERO);
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// The distance from one row to the next in [`Matrix::entries`].
    #[inline(always)]
    pub(crate) fn stride(&self) -> usize {
        self.columns.next_multiple_of(BLOCK)
    }

    /// Row by row, with the padding.
    #[inline(always)]
    pub(crate) fn entries(&self) -> &[f32] {
        cast_slice(&self.blocks)
    }

    #[inline(always)]
    pub(crate) fn entries_mut(&mut self) -> &mut [f32] {
        cast_slice_mut(&mut self.blocks)
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> &[f32] {
        &self.entries()[row * self.stride()..][..self.columns]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let (start, columns) = (row * self.stride(), self.columns);
        &mut self.entries_mut()[start..][..columns]
    }

    /// Becomes the transpose of the first `rows` rows of `other`.
    pub(crate) fn transpose(&mut self, other: &Self, rows: usize) {
        self.reset(other.columns, rows);
        let stride = self.stride();
        for row in 0..rows {
            let column = self.entries_mut()[row..].iter_mut().step_by(stride);
            column.zip(other.row(row)).for_each(|(entry, &value)| *entry = value);
        }
    }

    /// Becomes the product of `right` and, on its left, a matrix of `rows` rows whose entries `left` gives.
    ///
    /// Each entry is summed from its first term to its last, whatever the width of the processor's vectors.
    pub(crate) fn multiply(&mut self, rows: usize, left: impl Fn(usize, usize) -> f32, right: &Self) {
        self.reset(rows, right.columns);
        let width = right.columns.div_ceil(BLOCK);
        let mut tile = vec![[0.0; TILE]; right.rows];
        for first in (0..rows).step_by(TILE) {
            let count = TILE.min(rows - first);
            for row in 0..count {
                tile.iter_mut()
                    .enumerate()
                    .for_each(|(term, factors)| factors[row] = left(first + row, term));
            }
            for block in 0..width {
                let sums = sum_tile(&tile, &right.blocks[block..], width);
                (0..count).for_each(|row| self.blocks[(first + row) * width + block] = sums[row]);
            }
        }
    }
}

#[inline(always)]
fn sum_tile(tile: &[[f32; TILE]], column: &[f32x8], stride: usize) -> [f32x8; TILE] {
    let mut sums = [f32x8::ZERO; TILE];
    for (term, factors) in tile.iter().enumerate() {
        let block = column[term * stride];
        for row in 0..TILE {
            sums[row] += f32x8::splat(factors[row]) * block;
        }
    }
    sums
}
