//! The weight of the flux, after Kahane, Yan and Botalla (2017), "What are the limitations on the flux of syntactic
//! dependencies?"
//!
//! The weight at a space between two words is the size of a largest matching among the arcs across it. In a forest
//! such a matching is found greedily from the bottom up. That is done for 64 spaces at once, with a bit for each.

use super::Arc;

const SPACES_AT_ONCE: usize = u64::BITS as usize;

/// The bits of the spaces before the word at `place`, where bit 0 is the space after the word at `first`.
fn spaces_before(place: usize, first: usize) -> u64 {
    let count = place.saturating_sub(first);
    if count < SPACES_AT_ONCE { (1 << count) - 1 } else { u64::MAX }
}

/// The arcs must be in order from the bottom up, and `matched` must have a number for each word.
pub fn max_weight(arcs: &[Arc], matched: &mut [u64]) -> u32 {
    let mut most = 0;
    for first in (0..matched.len()).step_by(SPACES_AT_ONCE) {
        // For each word, the spaces at which an arc to one of its dependents is in the matching.
        matched.fill(0);
        let mut weights = [0; SPACES_AT_ONCE];
        for arc in arcs {
            let across = spaces_before(arc.right(), first) & !spaces_before(arc.left(), first);
            let mut taken = across & !matched[arc.dependent] & !matched[arc.head];
            matched[arc.head] |= taken;
            while taken != 0 {
                weights[taken.trailing_zeros() as usize] += 1;
                taken &= taken - 1;
            }
        }
        most = weights.into_iter().fold(most, u32::max);
    }
    most
}
