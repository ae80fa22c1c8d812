//! Sets of spots, as bits. All the sets of one tree lie side by side, and most take a word or two.

/// The number of a set among those of a [`Sets`].
pub(super) type SetId = usize;

#[derive(Clone, Copy)]
pub(super) struct Set<'a>(pub &'a [u64]);

impl Set<'_> {
    #[inline]
    pub fn contains(self, spot: usize) -> bool {
        self.0[spot / 64] >> (spot % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&bits| bits == 0)
    }

    pub fn len(self) -> u64 {
        self.0.iter().map(|bits| u64::from(bits.count_ones())).sum()
    }

    /// The members, in rising order.
    #[inline]
    pub fn members(self) -> impl Iterator<Item = usize> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let lowest = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(64 * word + lowest)
        })
    }
}

/// A set that is being filled.
pub(super) struct NewSet<'a>(&'a mut [u64]);

impl NewSet<'_> {
    /// Adds a spot, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, spot: usize) -> bool {
        let is_new = !self.contains(spot);
        self.0[spot / 64] |= 1 << (spot % 64);
        is_new
    }

    #[inline]
    pub fn contains(&self, spot: usize) -> bool {
        Set(self.0).contains(spot)
    }

    /// Adds all spots below `count`.
    #[inline]
    pub fn fill(&mut self, count: usize) {
        self.0[..count / 64].fill(u64::MAX);
        self.0[count / 64] |= (1 << (count % 64)) - 1;
    }

    #[inline]
    pub fn remove(&mut self, spot: usize) {
        self.0[spot / 64] &= !(1 << (spot % 64));
    }

    /// Adds what an operation on bits makes of two sets.
    #[inline]
    pub fn combine(&mut self, one: Set, other: Set, operation: impl Fn(u64, u64) -> u64) {
        for ((bits, &one), &other) in self.0.iter_mut().zip(one.0).zip(other.0) {
            *bits |= operation(one, other);
        }
    }
}

/// Sets that are complete, and can be read.
#[derive(Clone, Copy)]
pub(super) struct Done<'a> {
    bits: &'a [u64],
    words_each: usize,
}

impl<'a> Done<'a> {
    #[inline]
    pub fn get(self, id: SetId) -> Set<'a> {
        Set(&self.bits[id * self.words_each..][..self.words_each])
    }
}

#[derive(Debug, Default)]
pub(super) struct Sets {
    bits: Vec<u64>,
    words_each: usize,
}

impl Sets {
    /// Makes `count` empty sets with room for this many spots.
    pub fn reset(&mut self, count: usize, spots: usize) {
        self.words_each = spots / 64 + 1;
        self.bits.clear();
        self.bits.resize(count * self.words_each, 0);
    }

    #[inline]
    pub fn insert(&mut self, id: SetId, spot: usize) {
        self.bits[id * self.words_each + spot / 64] |= 1 << (spot % 64);
    }

    /// The sets before one, to read, and that one, to fill.
    #[inline]
    pub fn split(&mut self, id: SetId) -> (Done<'_>, NewSet<'_>) {
        let (bits, later) = self.bits.split_at_mut(id * self.words_each);
        (Done { bits, words_each: self.words_each }, NewSet(&mut later[..self.words_each]))
    }

    pub fn done(&self) -> Done<'_> {
        Done { bits: &self.bits, words_each: self.words_each }
    }
}
