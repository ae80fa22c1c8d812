//! Center embedding of paths.
//!
//! Along a path, a step past a left sibling sets one flag and a step past a right sibling the other. When both are
//! set, that counts one and clears them. The count is the same walking up or down.

const LEFT: u32 = 1;
const RIGHT: u32 = 2;
const FLAGS: u32 = LEFT | RIGHT;

/// The best of a set of paths: the highest count, and the flags that paths with that count have pending.
/// A path with a lower count can at most catch up, so it need not be remembered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Embedding(u32);

impl Embedding {
    pub const NONE: Self = Self(0);

    /// The best of the paths from a phrase to its children.
    #[inline]
    pub fn to_children(arity: usize) -> Self {
        // Of two children, each has a sibling on one side. Of more, the inner ones count one.
        Self(const { &[0, 0, FLAGS, 1 << 2] }[arity.min(3)])
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0 >> 2
    }

    /// One step further, between a child with these siblings and its parent.
    #[inline]
    pub fn step(self, has_left: bool, has_right: bool) -> Self {
        // What to add, by the step's flags and the pending ones. Adding 4 counts one.
        const CHANGE: [[u8; 4]; 4] = [[0, 0, 0, 0], [1, 0, 2, 1], [2, 3, 0, 1], [4, 3, 2, 1]];
        let flags = u32::from(has_left) * LEFT + u32::from(has_right) * RIGHT;
        Self(self.0 + u32::from(CHANGE[flags as usize][(self.0 & FLAGS) as usize]))
    }

    /// The best of two sets of paths.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(std::hint::select_unpredictable(self.count() == other.count(), self.0 | other.0, self.0.max(other.0)))
    }
}
