//! Bins: runs of grid cells. The default ones do not depend on the data, so one odd tree cannot move an HI.

use super::Scale;
use super::scale::GRID;

/// Equal bins from a scale's lowest value upward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bins {
    scale: Scale,
    /// So many bins share so many cells.
    bins: u64,
    cells: u64,
    /// The top edge of a bounded range belongs to the last bin.
    last: u64,
}

impl Bins {
    /// 100 bins on the shares, bins 0.02 wide for other ratios, and one for each whole number.
    pub fn standard(scale: Scale) -> Self {
        match scale {
            Scale::Signed | Scale::Share => Self::equal(scale, 100, 0),
            Scale::Optimality => Self::equal(scale, 300, 0),
            Scale::Ratio => Self { scale, bins: 50, cells: GRID, last: u64::MAX },
            Scale::Whole => Self { scale, bins: 1, cells: 1, last: u64::MAX },
        }
    }

    /// `count` bins up to the scale's bound or, if it has none, to the value in `top_cell`.
    pub fn equal(scale: Scale, count: u32, top_cell: u64) -> Self {
        let cells = match scale {
            Scale::Signed => 2 * GRID,
            Scale::Optimality => 6 * GRID,
            Scale::Share => GRID,
            Scale::Ratio | Scale::Whole => top_cell.max(1),
        };
        let bins = u64::from(count.max(1));
        Self { scale, bins, cells, last: bins - 1 }
    }

    /// Bins that are `factor` times as wide.
    #[must_use]
    pub fn widened(self, factor: u64) -> Self {
        Self { cells: self.cells * factor, last: self.last / factor, ..self }
    }

    /// The bin of a grid cell.
    #[inline]
    pub fn of_cell(self, cell: u64) -> u64 {
        if self.bins == self.cells { cell } else { cell.saturating_mul(self.bins) / self.cells }.min(self.last)
    }

    /// The bin of a value.
    #[inline]
    pub fn of(self, value: f64) -> u64 {
        self.of_cell(if self.scale == Scale::Whole { u64::from(value as u32) } else { self.scale.cell(value) })
    }

    /// The lower edge of a bin.
    pub fn edge(self, bin: u64) -> f64 {
        self.scale.lowest() + bin as f64 * self.width()
    }

    /// The width of a bin.
    pub fn width(self) -> f64 {
        self.cells as f64 / self.bins as f64 / self.scale.cells_per_unit()
    }

    /// The values that they are for.
    pub fn scale(self) -> Scale {
        self.scale
    }

    /// The last bin, if the scale is bounded.
    pub fn last(self) -> Option<u64> {
        matches!(self.scale, Scale::Signed | Scale::Share | Scale::Optimality).then_some(self.last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_go_up_and_the_top_edge_goes_in_the_last_bin() {
        let signed = Bins::standard(Scale::Signed);
        assert_eq!([-1.0, -0.8, -1e-6, 0.0, 0.2, 1.0].map(|value| signed.of(value)), [0, 10, 49, 50, 60, 99]);
        assert_eq!(Bins::standard(Scale::Share).of(0.29), 29);
        assert_eq!(Bins::standard(Scale::Ratio).of(2.0), 100);
        assert_eq!([0.0, 4.0, 5.0, 10.0].map(|value| Bins::equal(Scale::Whole, 2, 10).of(value)), [0, 0, 1, 1]);
    }
}
