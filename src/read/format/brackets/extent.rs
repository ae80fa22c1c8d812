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

/// For four bytes, given as four bits of `(` and four of `)`: the change in depth, and how far it dips.
static STEPS: [(i8, i8); 256] = {
    let mut steps = [(0, 0); 256];
    let mut index = 0;
    while index < 256 {
        let (mut depth, mut lowest, mut bit) = (0, 0, 0);
        while bit < 4 {
            depth += (index >> bit & 1) as i8 - (index >> (bit + 4) & 1) as i8;
            lowest = if depth < lowest { depth } else { lowest };
            bit += 1;
        }
        steps[index] = (depth, lowest);
        index += 1;
    }
    steps
};

/// The offset just past the `)` that matches the `(` at `open`.
pub fn closing(text: &[u8], open: usize, escapes: Escapes) -> Option<usize> {
    if escapes == Escapes::BeforeTag {
        return closing_one_by_one(text, open, escapes);
    }
    let (blocks, tail) = text[open + 1..].as_chunks::<BLOCK>();
    let (mut depth, mut after_backslash) = (1_i64, 0);
    let mut closes_in = |block: &[u8; BLOCK]| {
        let (mut opens, mut closes) = (mask(block, b'('), mask(block, b')'));
        if escapes == Escapes::AfterBackslash {
            let backslashes = mask(block, b'\\');
            let escaped = backslashes << 1 | after_backslash;
            after_backslash = backslashes >> (BLOCK - 1);
            (opens, closes) = (opens & !escaped, closes & !escaped);
        }
        // Branching on each bracket is what makes a plain loop slow, so ask first whether the depth reaches 0 at all.
        let (before, mut lowest) = (depth, depth);
        for shift in (0..BLOCK).step_by(4) {
            let (change, dip) = STEPS[(opens >> shift & 15 | (closes >> shift & 15) << 4) as usize];
            lowest = lowest.min(depth + i64::from(dip));
            depth += i64::from(change);
        }
        if lowest > 0 {
            return None;
        }
        depth = before;
        (0..BLOCK).find(|at| {
            depth += i64::from(opens >> at & 1) - i64::from(closes >> at & 1);
            depth == 0
        })
    };
    let mut last = [0; BLOCK];
    let padded = std::iter::once_with(|| {
        last[..tail.len()].copy_from_slice(tail);
        last
    });
    let mut all = blocks.iter().copied().chain(padded).enumerate();
    all.find_map(|(index, block)| closes_in(&block).map(|at| open + 2 + index * BLOCK + at))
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
