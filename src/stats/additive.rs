//! Sums that can be gathered in parts and put together in any order.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

use super::Counts;

/// A sum whose parts give the same total in any order. Floats do not, so fractions are kept in fixed point.
pub trait Additive: Default {
    /// Adds another part.
    fn absorb(&mut self, other: Self);
}

macro_rules! whole_numbers {
    ($($kind:ty),*) => {$(
        impl Additive for $kind {
            fn absorb(&mut self, other: Self) {
                *self = self.saturating_add(other);
            }
        }
    )*};
}

whole_numbers!(u64, i64, i128);

impl Additive for () {
    fn absorb(&mut self, (): Self) {}
}

impl Additive for Counts {
    fn absorb(&mut self, other: Self) {
        self.merge(&other);
    }
}

impl<First: Additive, Second: Additive> Additive for (First, Second) {
    fn absorb(&mut self, (first, second): Self) {
        self.0.absorb(first);
        self.1.absorb(second);
    }
}

impl<T: Additive, const N: usize> Additive for [T; N]
where
    Self: Default,
{
    fn absorb(&mut self, other: Self) {
        for (own, more) in self.iter_mut().zip(other) {
            own.absorb(more);
        }
    }
}

/// Place by place. The shorter list counts as filled with zeros.
impl<T: Additive> Additive for Vec<T> {
    fn absorb(&mut self, other: Self) {
        self.resize_with(self.len().max(other.len()), T::default);
        for (own, more) in self.iter_mut().zip(other) {
            own.absorb(more);
        }
    }
}

impl<Key: Ord, T: Additive> Additive for BTreeMap<Key, T> {
    fn absorb(&mut self, other: Self) {
        for (key, more) in other {
            self.entry(key).or_default().absorb(more);
        }
    }
}

impl<Key: Eq + Hash, T: Additive, Hasher: BuildHasher + Default> Additive for HashMap<Key, T, Hasher> {
    fn absorb(&mut self, mut other: Self) {
        if other.len() > self.len() {
            std::mem::swap(self, &mut other);
        }
        for (key, more) in other {
            self.entry(key).or_default().absorb(more);
        }
    }
}
