//! Seeded random numbers that are the same on every machine and any number of threads.

use rand::SeedableRng;

/// The generator used throughout.
pub type Random = rand_chacha::ChaCha8Rng;

/// The seed used when none is given.
pub(crate) const DEFAULT_SEED: u64 = 1;

/// One of a seed's independent streams. Give each trial, tree or replicate its own.
pub fn stream(seed: u64, number: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(number);
    random
}

/// A well-mixed number from a seed and a counter (SplitMix64), for one random choice per tree.
#[inline]
pub fn hash(seed: u64, number: u64) -> u64 {
    let mix = |mut x: u64| {
        x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        x ^ (x >> 31)
    };
    mix(mix(seed).wrapping_add(number.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)))
}
