//! A row of slots from which some are struck out, as a Fenwick tree. It keeps the Yule process at n log n.

#[derive(Default)]
pub struct Slots(Vec<u32>);

impl Slots {
    /// Makes `count` slots, none struck out.
    pub fn reset(&mut self, count: usize) {
        self.0.clear();
        self.0.extend((0..=count as u32).map(|place| place & place.wrapping_neg()));
    }

    pub fn strike(&mut self, slot: usize) {
        let mut place = slot + 1;
        while place < self.0.len() {
            self.0[place] -= 1;
            place += place & place.wrapping_neg();
        }
    }

    /// How many slots before this one are left.
    pub fn rank(&self, mut slot: usize) -> u32 {
        let mut count = 0;
        while slot > 0 {
            count += self.0[slot];
            slot &= slot - 1;
        }
        count
    }

    /// The slot that has `rank` slots left before it.
    pub fn select(&self, mut rank: u32) -> usize {
        let (mut slot, mut step) = (0, self.0.len().next_power_of_two() / 2);
        while step > 0 {
            if let Some(&count) = self.0.get(slot + step).filter(|&&count| count <= rank) {
                (slot, rank) = (slot + step, rank - count);
            }
            step /= 2;
        }
        slot
    }
}
