//! Seeded trials on all threads. Each has its own random stream, so the threads change nothing.

use crate::parallel;
use crate::seed::{self, Random};

/// The outcomes of `count` trials, in order. A trial is given its number, from 0.
///
/// ```
/// use rand::RngExt;
///
/// let throw = |_, random: &mut treeshape::seed::Random| random.random_range(1..=6);
/// assert_eq!(treeshape::net::trials::run(20, 7, throw)[..5], treeshape::net::trials::run(5, 7, throw));
/// ```
pub fn run<Outcome: Send>(
    count: usize,
    seed: u64,
    trial: impl Fn(usize, &mut Random) -> Outcome + Sync,
) -> Vec<Outcome> {
    parallel::map(0..count, |number| trial(number, &mut seed::stream(seed, number as u64)))
}

/// The outcomes up to and including the first that is `good`, or all `most` if none is.
pub(crate) fn until<Outcome: Send>(
    most: usize,
    seed: u64,
    trial: impl Fn(usize, &mut Random) -> Outcome + Sync,
    good: impl Fn(&Outcome) -> bool,
) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    while outcomes.len() < most {
        let wave = outcomes.len()..most.min(outcomes.len() + rayon::current_num_threads());
        for outcome in parallel::map(wave, |number| trial(number, &mut seed::stream(seed, number as u64))) {
            let is_last = good(&outcome);
            outcomes.push(outcome);
            if is_last {
                return outcomes;
            }
        }
    }
    outcomes
}
