//! What lies above each phrase of an outline.

use super::{Phrase, WRAPPER};

#[derive(Clone, Copy, Debug, Default)]
struct Lineage {
    is_traced: bool,
    /// It is a wrapper that the file wrote, and merges into ours.
    is_wrapper: bool,
    /// The dialect ignores it or an ancestor.
    is_ignored: bool,
    parent: u32,
    depth: u32,
    /// Its ancestor directly under the wrapper, or itself.
    highest: u32,
    /// An ancestor chosen so that any other is reached in logarithmically many steps (Myers, 1983).
    jump: u32,
}

#[derive(Debug, Default)]
pub struct Ancestry {
    phrases: Vec<Lineage>,
    path: Vec<u32>,
}

impl Ancestry {
    /// Takes in phrases that may come in any order, but form no cycle.
    pub fn trace(
        &mut self,
        phrases: &[Phrase],
        is_wrapper: impl Fn(&Phrase) -> bool,
        is_ignored: impl Fn(&Phrase) -> bool,
    ) {
        self.phrases.clear();
        self.phrases.resize(phrases.len(), Lineage::default());
        self.phrases[WRAPPER as usize].is_traced = true;
        for start in 0..phrases.len() as u32 {
            let mut next = start;
            while !self.of(next).is_traced {
                self.path.push(next);
                next = phrases[next as usize].parent;
            }
            while let Some(number) = self.path.pop() {
                let phrase = &phrases[number as usize];
                let parent = self.merged(phrase.parent);
                let (above, landing) = (self.of(parent), self.of(self.of(parent).jump));
                let jumps_are_equal = above.depth - landing.depth == landing.depth - self.of(landing.jump).depth;
                self.phrases[number as usize] = Lineage {
                    is_traced: true,
                    is_wrapper: parent == WRAPPER && is_wrapper(phrase),
                    is_ignored: above.is_ignored || is_ignored(phrase),
                    parent,
                    depth: above.depth + 1,
                    highest: if parent == WRAPPER { number } else { above.highest },
                    jump: if jumps_are_equal { landing.jump } else { parent },
                };
            }
        }
    }

    fn of(&self, phrase: u32) -> Lineage {
        self.phrases[phrase as usize]
    }

    /// The wrapper for a phrase that merges into it, and any other phrase itself.
    pub fn merged(&self, phrase: u32) -> u32 {
        if self.of(phrase).is_wrapper { WRAPPER } else { phrase }
    }

    pub fn is_ignored(&self, phrase: u32) -> bool {
        self.of(phrase).is_ignored
    }

    /// How many ignored phrases lie in no other.
    pub fn ignored_nodes(&self) -> u64 {
        self.phrases.iter().filter(|phrase| phrase.is_ignored && !self.is_ignored(phrase.parent)).count() as u64
    }

    /// The child of the wrapper that holds a phrase; for the wrapper, itself.
    pub fn highest(&self, phrase: u32) -> u32 {
        self.of(phrase).highest
    }

    /// The lowest phrase that is or holds each of two.
    pub fn lowest_common(&self, first: u32, second: u32) -> u32 {
        let depth = self.of(first).depth.min(self.of(second).depth);
        let (mut first, mut second) = (self.ancestor_at(first, depth), self.ancestor_at(second, depth));
        while first != second {
            let (one, other) = (self.of(first), self.of(second));
            (first, second) = if one.jump == other.jump { (one.parent, other.parent) } else { (one.jump, other.jump) };
        }
        first
    }

    fn ancestor_at(&self, mut phrase: u32, depth: u32) -> u32 {
        while self.of(phrase).depth > depth {
            let Lineage { parent, jump, .. } = self.of(phrase);
            phrase = if self.of(jump).depth < depth { parent } else { jump };
        }
        phrase
    }
}
