//! Ratios, counted by halves of the grid's cells, so that a median can be given to three decimals.
//!
//! Each half also notes whether all its values are the same. Most ratios of small numbers have a half to themselves,
//! and then their median is exact.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Counts;

/// A *position* is the number of a half, followed by this many bits that say where in it a value lies.
pub(super) const OFFSET_BITS: u32 = 28;
const LAST_OFFSET: u32 = (1 << OFFSET_BITS) - 1;

/// Halves from here on are always kept in the map.
const MOST_DENSE: u64 = 1 << 16;

/// How many halves of the array each use of the map pays for.
const HALVES_PER_USE: u64 = 4;

/// The values in one half of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Half {
    pub count: u64,
    /// The offsets of the lowest and the highest.
    low: u32,
    high: u32,
}

impl Default for Half {
    fn default() -> Self {
        Self { count: 0, low: u32::MAX, high: 0 }
    }
}

impl Half {
    fn mixed(count: u64) -> Self {
        Self { count, low: 0, high: LAST_OFFSET }
    }

    /// The offset of its one value. Floats that stand for the same fraction may be one step apart.
    pub fn single(self) -> Option<u32> {
        (self.high.wrapping_sub(self.low) <= 1).then_some(self.low)
    }

    fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.low = self.low.min(other.low);
        self.high = self.high.max(other.high);
    }
}

/// A [`Half`] in half the room, so that all the arrays of a run stay in the processor's cache.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    count: u32,
    /// That of all its values, or [`Slot::MIXED`].
    offset: i32,
}

impl Slot {
    const MIXED: i32 = i32::MIN;

    fn half(self) -> Half {
        match u32::try_from(self.offset) {
            Ok(offset) => Half { count: self.count.into(), low: offset, high: offset },
            Err(_) => Half::mixed(self.count.into()),
        }
    }

    /// Adds a value if the count and the offset can show it, and says whether it did.
    #[inline(always)]
    fn take(&mut self, offset: i32, count: u32) -> bool {
        let Some(sum) = self.count.checked_add(count) else { return false };
        let is_same_or_mixed = self.offset ^ offset <= 0;
        if !is_same_or_mixed {
            std::hint::cold_path();
            if self.count == 0 {
                self.offset = offset;
            } else if self.offset.abs_diff(offset) > 1 {
                self.offset = Self::MIXED;
            } else {
                return false;
            }
        }
        self.count = sum;
        true
    }
}

/// As in [`Counts`], the low halves move into an array once they are used enough to be worth it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Packed", try_from = "Packed")]
pub(super) struct Halves {
    dense: Vec<Slot>,
    /// May hold more of a half that is in the array.
    sparse: HashMap<u64, Half>,
    sparse_uses: u64,
}

impl Halves {
    /// Adds the values at some positions, each `count` times.
    #[inline(always)]
    pub fn add(&mut self, positions: impl Iterator<Item = u64>, count: u32) {
        let mut dense = &mut self.dense[..];
        for position in positions {
            let (number, offset) = (position >> OFFSET_BITS, position as u32 & LAST_OFFSET);
            if !dense.get_mut(number as usize).is_some_and(|slot| slot.take(offset as i32, count)) {
                self.add_to_map(number, offset, count.into());
                dense = &mut self.dense;
            }
        }
    }

    #[cold]
    fn add_to_map(&mut self, number: u64, offset: u32, count: u64) {
        self.sparse_uses += 1;
        self.sparse.entry(number).or_default().absorb(Half { count, low: offset, high: offset });
        match self.dense.get_mut(number as usize) {
            // Its count may be full, so it starts afresh.
            Some(slot) if slot.count > 0 => self.sparse.entry(number).or_default().absorb(std::mem::take(slot).half()),
            None if number < MOST_DENSE.min(self.sparse_uses * HALVES_PER_USE) => {
                self.dense.resize(number as usize + 1, Slot::default());
            }
            _ => {}
        }
    }

    fn unsorted(&self) -> impl Iterator<Item = (u64, Half)> {
        let sparse = self.sparse.iter().map(|(&number, &half)| (number, half));
        (0..).zip(self.dense.iter().map(|slot| slot.half())).chain(sparse).filter(|(_, half)| half.count > 0)
    }

    /// Adds another's values to the map: there may be hundreds of groups, each with a few halves in use.
    pub fn merge(&mut self, other: &Self) {
        for (number, half) in other.unsorted() {
            self.sparse.entry(number).or_default().absorb(half);
        }
    }

    pub fn total(&self) -> u64 {
        self.unsorted().map(|(_, half)| half.count).sum()
    }

    /// The halves in use, in rising order.
    pub fn sorted(&self) -> Vec<(u64, Half)> {
        let mut parts: Vec<(u64, Half)> = self.unsorted().collect();
        parts.sort_by_key(|&(number, _)| number);
        let mut halves: Vec<(u64, Half)> = Vec::with_capacity(parts.len());
        for (number, part) in parts {
            match halves.last_mut() {
                Some((last, half)) if *last == number => half.absorb(part),
                _ => halves.push((number, part)),
            }
        }
        halves
    }
}

impl PartialEq for Halves {
    fn eq(&self, other: &Self) -> bool {
        Packed::from(self.clone()) == Packed::from(other.clone())
    }
}

/// The saved form.
#[derive(PartialEq, Serialize, Deserialize)]
struct Packed {
    counts: Counts,
    /// For each half in use, the sum of its two offsets if it has a single value.
    singles: Vec<Option<u32>>,
}

impl From<Halves> for Packed {
    fn from(halves: Halves) -> Self {
        let halves = halves.sorted();
        Self {
            counts: halves.iter().map(|&(number, half)| (number, half.count)).collect(),
            singles: halves.iter().map(|(_, half)| half.single().map(|low| low + half.high)).collect(),
        }
    }
}

impl TryFrom<Packed> for Halves {
    type Error = &'static str;

    fn try_from(Packed { counts, singles }: Packed) -> Result<Self, Self::Error> {
        if counts.iter().count() != singles.len() || singles.iter().flatten().any(|&sum| sum > 2 * LAST_OFFSET) {
            return Err("a histogram is inconsistent");
        }
        let half = |((number, count), single): ((u64, u64), Option<u32>)| match single {
            Some(sum) => (number, Half { count, low: sum / 2, high: sum.div_ceil(2) }),
            None => (number, Half::mixed(count)),
        };
        Ok(Self { sparse: counts.iter().zip(singles).map(half).collect(), ..Self::default() })
    }
}
