//! Finds where a bracket closes without parsing what it holds. One thread does this for all the others.

use wide::u8x16;

use super::token::Escapes;

pub const BLOCK: usize = 32;

/// One bit for each byte of the block that equals `wanted`.
#[inline]
pub fn mask(block: &[u8; BLOCK], wanted: u8) -> u32 {
    let (halves, _) = block.as_chunks::<16>();
    let bits = |half: [u8; 16]| u8x16::from_array(half).simd_eq(u8x16::splat(wanted)).to_bitmask();
    bits(halves[0]) | bits(halves[1]) << 16
}

/// A 1 in each of eight bytes.
const ONES: u64 = u64::MAX / 0xFF;

/// The sixteen bytes from `at` on, with zeros for those past the end.
#[inline(always)]
fn sixteen(text: &[u8], at: usize) -> u8x16 {
    let rest = &text[at..];
    let padded = || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
    u8x16::from_array(rest.first_chunk().copied().unwrap_or_else(padded))
}

/// The offset just past the `)` that matches the `(` at `open`.
///
/// Branching on each bracket is what makes a plain loop slow, so this works out the depth at eight bytes at once.
pub fn closing(text: &[u8], open: usize, escapes: Escapes) -> Option<usize> {
    if escapes == Escapes::BeforeTag {
        return closing_one_by_one(text, open, escapes);
    }
    let mut depth = 1;
    for start in (open + 1..text.len()).step_by(16) {
        let (bytes, splat) = (sixteen(text, start), u8x16::splat);
        // A byte that is equal gives -1.
        let mut changes = bytes.simd_eq(splat(b')')) - bytes.simd_eq(splat(b'('));
        if escapes == Escapes::AfterBackslash {
            changes &= !sixteen(text, start - 1).simd_eq(splat(b'\\'));
        }
        let steps = (changes + splat(1)).to_array();
        for (at, &steps) in [start, start + 8].into_iter().zip(steps.as_chunks().0) {
            // Each step is the change in depth plus 1. Multiplying adds to each the steps before it.
            let sums = u64::from_le_bytes(steps).wrapping_mul(ONES);
            // Each byte becomes 0x7F plus the depth there. One of more than 9 is as far from 0 as matters.
            let depths = sums + (0x7F * ONES - ONES.wrapping_mul(ONES)) + depth.min(9) * ONES;
            let closed = !depths & (0x80 * ONES);
            if closed != 0 {
                return Some(at + closed.trailing_zeros() as usize / 8 + 1);
            }
            depth = depth + (sums >> 56) - 8;
        }
    }
    None
}

fn closing_one_by_one(text: &[u8], open: usize, escapes: Escapes) -> Option<usize> {
    let mut depth = 1_usize;
    let brackets = memchr::memchr2_iter(b'(', b')', &text[open + 1..]).map(|at| open + 1 + at);
    for at in brackets.filter(|&at| !escapes.hide(text, at)) {
        depth = if text[at] == b'(' { depth + 1 } else { depth - 1 };
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}

/// The brackets of a text that never close. With it, many unclosed trees cost one pass and not one each.
pub struct Unmatched(Vec<u64>);

impl Unmatched {
    pub fn new(text: &[u8], escapes: Escapes) -> Self {
        let (mut bits, mut waiting) = (vec![0; text.len().div_ceil(64)], 0_usize);
        for at in memchr::memrchr2_iter(b'(', b')', text).filter(|&at| !escapes.hide(text, at)) {
            match (text[at], waiting) {
                (b')', _) => waiting += 1,
                (_, 0) => bits[at / 64] |= 1 << (at % 64),
                _ => waiting -= 1,
            }
        }
        Self(bits)
    }

    pub fn contains(&self, at: usize) -> bool {
        self.0[at / 64] >> (at % 64) & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn the_block_scan_agrees_with_counting_one_by_one() {
        let mut random = crate::seed::stream(1, 0);
        for case in 0..2000 {
            let text: Vec<u8> = (0..150).map(|_| *b"(()) a\\".choose(&mut random).unwrap()).collect();
            let escapes = [Escapes::None, Escapes::AfterBackslash][case % 2];
            let unmatched = Unmatched::new(&text, escapes);
            for open in (0..text.len()).filter(|&at| text[at] == b'(' && !escapes.hide(&text, at)) {
                let plain = closing_one_by_one(&text, open, escapes);
                assert_eq!(closing(&text, open, escapes), plain);
                assert_eq!(unmatched.contains(open), plain.is_none());
            }
        }
    }
}
