//! Remembers what was worked out for recent labels. A treebank has few, and meets each millions of times.

const BITS: u32 = 10;

/// A small table keyed by [`label_code`](super::label_code), in which a newer label displaces an older one.
#[derive(Clone, Debug)]
pub struct LabelCache<Value>(Vec<Option<(u64, Value)>>);

impl<Value: Copy> Default for LabelCache<Value> {
    fn default() -> Self {
        Self(vec![None; 1 << BITS])
    }
}

impl<Value: Copy> LabelCache<Value> {
    /// The value of the label with this code. One without a code is worked out each time.
    #[inline(always)]
    pub fn get(&mut self, code: Option<u64>, work_out: impl FnOnce() -> Value) -> Value {
        let slot = &mut self.0[(code.unwrap_or(0).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - BITS)) as usize];
        match *slot {
            Some((known, value)) if Some(known) == code => value,
            _ => {
                let value = work_out();
                *slot = code.map(|code| (code, value));
                value
            }
        }
    }
}
