//! Sums that are kept apart by resampling unit. They are whole numbers, so that threads merge exactly.

use crate::score::{Sum, Sums};
use crate::stats::Additive;

/// Some of the [`Sums`] of some sentences, by unit.
#[derive(Clone, Default)]
pub struct Ledger {
    columns: &'static [Sum],
    /// A row for each unit up to the last that was met.
    cells: Vec<u64>,
}

impl Ledger {
    pub fn new(columns: &'static [Sum]) -> Self {
        Self { columns, cells: Vec::new() }
    }

    /// A unit's sums, in the order of the columns.
    #[inline]
    pub fn row(&mut self, unit: usize) -> &mut [u64] {
        let width = self.columns.len();
        if self.cells.len() <= unit * width {
            self.cells.resize((unit + 1) * width, 0);
        }
        &mut self.cells[unit * width..][..width]
    }

    #[inline]
    pub fn add(&mut self, unit: usize, sums: &Sums) {
        let columns = self.columns;
        for (cell, &sum) in self.row(unit).iter_mut().zip(columns) {
            *cell += sums[sum];
        }
    }

    /// Each unit's sums, up to the last unit that was met.
    pub fn by_unit(&self) -> impl Iterator<Item = Sums> {
        self.cells.chunks(self.columns.len().max(1)).map(|row| {
            let mut sums = Sums::default();
            for (&sum, &cell) in self.columns.iter().zip(row) {
                sums[sum] = cell;
            }
            sums
        })
    }

    pub fn total(&self) -> Sums {
        let mut total = Sums::default();
        for sums in self.by_unit() {
            total += &sums;
        }
        total
    }
}

impl Additive for Ledger {
    fn absorb(&mut self, other: Self) {
        if self.columns.is_empty() {
            self.columns = other.columns;
        }
        self.cells.absorb(other.cells);
    }
}

/// The sum and the count of some values, by unit.
#[derive(Clone, Default)]
pub struct Mean(Vec<(i64, u64)>);

impl Mean {
    /// Values are summed in fixed point with this unit.
    const UNIT: f64 = (1 << 28) as f64;

    #[inline]
    pub fn add(&mut self, unit: usize, value: f64) {
        if self.0.len() <= unit {
            self.0.resize(unit + 1, (0, 0));
        }
        let (sum, count) = &mut self.0[unit];
        *sum += (value * Self::UNIT) as i64;
        *count += 1;
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|(_, count)| count).sum()
    }

    /// Each unit's sum and count.
    pub fn fractions(&self) -> Vec<[f64; 2]> {
        self.0.iter().map(|&(sum, count)| [sum as f64 / Self::UNIT, count as f64]).collect()
    }
}

impl Additive for Mean {
    fn absorb(&mut self, other: Self) {
        self.0.absorb(other.0);
    }
}
