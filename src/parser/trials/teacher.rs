//! Picks the one sigmoid RAAM that teaches all SRNs of an experiment.

use std::cmp::Reverse;

use crate::net::trials;
use crate::parser::srn::{Choice, Run, Task, Teacher};
use crate::seed;

/// The RAAMs to pick from are this many divided by the number of training sentences, within the bounds below.
/// A good teacher is rare, and on a small sample many trials cost little.
const BUDGET: usize = 400;
const FEWEST: usize = 10;
const MOST: usize = 200;

/// Some of the best RAAMs have codes that hardly any SRN can learn. So the best few each teach some pilot SRNs,
/// which have seeds of their own and are not counted, and the first with at most one failure is taken.
const CANDIDATES: usize = 6;
const PILOTS: usize = 5;

/// The RAAMs to pick from.
pub fn candidates(task: &Task, sentences: usize, seed: u64) -> Vec<Run<Teacher>> {
    let count = (BUDGET / sentences).clamp(FEWEST, MOST);
    trials::run(count, seed::hash(seed, 0), |_, random| task.raam_trial(random))
}

/// The teacher, and a few words on how it was found.
pub fn pick<'a>(task: &Task, candidates: &'a [Run<Teacher>], choice: Choice, seed: u64) -> (&'a Teacher, String) {
    let count = candidates.len();
    let mut raams: Vec<_> = candidates.iter().map(|run| run.kept(choice)).collect();
    raams.sort_by_cached_key(|raam| Reverse((task.can_teach(raam), raam.rank(choice))));
    let (mut best, mut most_learned) = (0, 0);
    for (place, raam) in raams.iter().enumerate().take(CANDIDATES).filter(|(_, raam)| task.can_teach(raam)) {
        let pilots =
            trials::run(PILOTS, seed::hash(seed, 1), |_, random| task.srn_trial(&raam.net, random).blind.learned);
        let learned = pilots.into_iter().filter(|&learned| learned).count();
        if learned > most_learned {
            (best, most_learned) = (place, learned);
        }
        if learned + 1 >= PILOTS {
            break;
        }
    }
    let found = match task.can_teach(raams[best]) {
        true => format!("ranked {} of {count}, from which {most_learned} of {PILOTS} pilots learned", best + 1),
        false => format!("the best of {count}, none of which was fit to teach"),
    };
    (&raams[best].net, found)
}
