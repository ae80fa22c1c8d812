//! Collins and Brooks' backed-off estimate: trust the longest parts of a quadruple that were seen in training.

use foldhash::HashMap;

use super::lexicon::{Lexicon, Numbers};
use super::{Attachment, Example};

/// The slots that each stage keeps, as bits from the verb down. All keep the preposition.
const STAGES: [&[u8]; 4] = [&[0b1111], &[0b1110, 0b1011, 0b0111], &[0b1010, 0b0110, 0b0011], &[0b0010]];

fn kept(words: Numbers, slots: u8) -> Numbers {
    std::array::from_fn(|slot| if slots & (0b1000 >> slot) == 0 { usize::MAX } else { words[slot] })
}

/// For each part of each training quadruple, how often it went with the noun and with the verb.
#[derive(Clone, Debug)]
pub(super) struct Backoff(HashMap<Numbers, [u32; 2]>);

impl Backoff {
    pub fn count(examples: &[Example], lexicon: &Lexicon) -> Self {
        let mut counts = HashMap::<Numbers, [u32; 2]>::default();
        for example in examples {
            let words = lexicon.numbers(&example.words);
            for &slots in STAGES.into_iter().flatten() {
                counts.entry(kept(words, slots)).or_default()[example.label as usize] += 1;
            }
        }
        Self(counts)
    }

    /// The share of verb attachments at the first stage that has counts; 0 for an unknown preposition.
    pub fn verb_probability(&self, words: Numbers) -> f64 {
        let share = |stage: &[u8]| {
            let seen = stage.iter().filter_map(|&slots| self.0.get(&kept(words, slots)));
            let [nouns, verbs] = [Attachment::Noun, Attachment::Verb]
                .map(|label| seen.clone().map(|counts| f64::from(counts[label as usize])).sum::<f64>());
            (nouns + verbs > 0.0).then(|| verbs / (nouns + verbs))
        };
        STAGES.into_iter().find_map(share).unwrap_or(0.0)
    }
}
