//! The counts of one piece of a treebank, in little room: 200 groups have thousands of pieces.

use foldhash::HashMap;

use crate::stats::Additive;

/// Counts by key. They are gathered in a map, and packed into a few bytes each whenever two are added up.
#[derive(Default)]
pub struct UnitCounts {
    pub open: HashMap<u64, u64>,
    /// Each key's distance from the last, and its count, both in groups of seven bits.
    packed: Vec<u8>,
}

/// In a packed byte, this bit says that more of the number follows.
const MORE: u8 = 0x80;

fn pack(mut number: u64, bytes: &mut Vec<u8>) {
    while number >= MORE.into() {
        bytes.push(number as u8 | MORE);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn unpack(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & !MORE))
}

/// Sorts counts by key, and adds up those that have one key.
fn combined(mut counts: Vec<(u64, u64)>) -> Vec<(u64, u64)> {
    counts.sort_by_key(|&(key, _)| key);
    let total = |run: &[(u64, u64)]| (run[0].0, run.iter().map(|(_, count)| count).sum());
    counts.chunk_by(|(key, _), (next, _)| key == next).map(total).collect()
}

impl UnitCounts {
    /// A key may come twice.
    fn unsorted(&self) -> Vec<(u64, u64)> {
        let mut numbers = self.packed.split_inclusive(|byte| byte & MORE == 0).map(unpack);
        let (mut counts, mut key) = (Vec::new(), 0);
        while let Some((step, count)) = numbers.next().zip(numbers.next()) {
            key += step;
            counts.push((key, count));
        }
        counts.extend(self.open.iter().map(|(&key, &count)| (key, count)));
        counts
    }

    /// Each key with its count, in rising order.
    pub fn sorted(&self) -> Vec<(u64, u64)> {
        combined(self.unsorted())
    }
}

impl Additive for UnitCounts {
    fn absorb(&mut self, other: Self) {
        if self.open.is_empty() && self.packed.is_empty() && other.open.is_empty() {
            *self = other;
            return;
        }
        let (mut packed, mut last_key) = (Vec::new(), 0);
        for (key, count) in combined([self.unsorted(), other.unsorted()].concat()) {
            pack(key - last_key, &mut packed);
            pack(count, &mut packed);
            last_key = key;
        }
        packed.shrink_to_fit();
        *self = Self { open: HashMap::default(), packed };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_loses_nothing() {
        let of = |counts: &[(u64, u64)]| UnitCounts { open: counts.iter().copied().collect(), packed: Vec::new() };
        let mut sum = of(&[(0, 127), (1 << 60, 1)]);
        sum.absorb(of(&[(0, 1), (300, 1 << 40)]));
        sum.open.insert(300, 2);
        assert_eq!(sum.sorted(), [(0, 128), (300, (1 << 40) + 2), (1 << 60, 1)]);
    }
}
