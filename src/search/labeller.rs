//! Marks the nodes that fit each description. A label or word is tested once, and then remembered.

use foldhash::HashMap;

use super::PatternError;
use super::layout::Layout;
use super::program::Program;
use super::set::{SetId, Sets};
use super::test::{Cut, Name};
use crate::tree::{LabelCache, LabelSeparators, Tree};

/// With more texts than this remembered, all are forgotten, so that memory does not grow with the vocabulary.
const MOST_REMEMBERED: usize = 1 << 16;

/// Where the sets of one text start and end in [`Memory::lists`].
type List = (u32, u32);

#[derive(Debug, Default)]
struct Memory {
    labels: HashMap<Box<str>, List>,
    words: HashMap<Box<str>, List>,
    lists: Vec<SetId>,
    /// The first regex that could not be decided.
    fault: Option<PatternError>,
}

#[derive(Debug)]
pub(super) struct Labeller {
    recent_labels: LabelCache<List>,
    memory: Memory,
    /// The separators with which the remembered texts were cut.
    separators: LabelSeparators,
    /// By its first byte and its length, whether a word can fit any description. Most cannot.
    word_lengths: [u32; 256],
    /// For each description, whether any node has fitted it.
    pub was_found: Vec<bool>,
}

/// The bit for a word's length in [`Labeller::word_lengths`].
fn length_bit(word: &str) -> u32 {
    1 << word.len().min(31)
}

impl Labeller {
    pub fn new(program: &Program) -> Self {
        let mut word_lengths = [0; 256];
        for (_, description) in &program.descriptions {
            let may_be_longer = description.cut == Cut::All;
            for name in &description.names {
                match name {
                    Name::Exact(word) => {
                        let lengths = if may_be_longer { !(length_bit(word) - 1) } else { length_bit(word) };
                        word_lengths[usize::from(word.as_bytes()[0])] |= lengths;
                    }
                    Name::Regex(_) => word_lengths.fill(u32::MAX),
                    Name::Any | Name::Wrapper => {}
                }
            }
        }
        Self {
            recent_labels: LabelCache::default(),
            memory: Memory::default(),
            separators: LabelSeparators::default(),
            word_lengths,
            was_found: vec![false; program.descriptions.len()],
        }
    }

    pub fn mark(
        &mut self,
        program: &Program,
        tree: &Tree,
        layout: &Layout,
        sets: &mut Sets,
    ) -> Result<(), PatternError> {
        if self.separators != *tree.separators() || self.memory.labels.len() + self.memory.words.len() > MOST_REMEMBERED
        {
            self.separators = *tree.separators();
            self.recent_labels = LabelCache::default();
            self.memory = Memory::default();
        }
        let Self { recent_labels, memory, separators, word_lengths, was_found } = self;
        for (number, spot) in layout.spots.iter().enumerate().skip(usize::from(layout.wrapper_is_added)) {
            let mut look_up = |text| memory.look_up(text, spot.is_word, program, separators, was_found);
            let (start, end) = if spot.is_word {
                let word = tree.word(spot.node);
                let first_byte = word.bytes().next().unwrap_or(0);
                if word_lengths[usize::from(first_byte)] & length_bit(word) == 0 {
                    continue;
                }
                look_up(word)
            } else {
                recent_labels.get(tree.label_code(spot.node), || look_up(tree.label(spot.node)))
            };
            for &set in &memory.lists[start as usize..end as usize] {
                sets.insert(set, number);
            }
        }
        for (number, label) in layout.edge_labels.all() {
            let (start, end) = memory.look_up(label, false, program, separators, was_found);
            for &set in &memory.lists[start as usize..end as usize] {
                sets.insert(set, number);
            }
        }
        memory.fault.clone().map_or(Ok(()), Err)
    }
}

impl Memory {
    fn look_up(
        &mut self,
        text: &str,
        is_word: bool,
        program: &Program,
        separators: &LabelSeparators,
        was_found: &mut [bool],
    ) -> List {
        let known = if is_word { &mut self.words } else { &mut self.labels };
        if let Some(&list) = known.get(text) {
            return list;
        }
        let start = self.lists.len() as u32;
        for ((set, description), was_found) in program.descriptions.iter().zip(was_found) {
            match fits(&description.names, description.cut.apply(text, is_word, separators)) {
                Ok(false) => {}
                Ok(true) => {
                    self.lists.push(*set);
                    *was_found = true;
                }
                Err(fault) => self.fault = Some(fault),
            }
        }
        *known.entry(text.into()).or_insert((start, self.lists.len() as u32))
    }
}

fn fits(names: &[Name], text: &str) -> Result<bool, PatternError> {
    for name in names {
        match name {
            Name::Exact(wanted) if wanted == text => return Ok(true),
            Name::Regex(regex) if regex.is_match(text)? => return Ok(true),
            _ => {}
        }
    }
    Ok(false)
}
