//! Brackets and spaces inside a word would end it, so control characters stand in for them until it is parsed.

use std::io;

use crate::read::Tally;
use crate::read::document::DocumentStart;
use crate::read::format::{Context, Cutter, Parsed, Records, Room};

/// Each character with its stand-in.
const STAND_INS: [(char, char); 3] = [('(', '\u{1}'), (')', '\u{2}'), (' ', '\u{3}')];

/// What is written for a character of a word or a label. All white space is one space.
pub fn hidden(character: char) -> char {
    let plain = if character.is_whitespace() && character.is_ascii() { ' ' } else { character };
    STAND_INS.iter().find(|(real, _)| *real == plain).map_or(plain, |(_, stand_in)| *stand_in)
}

/// The character that was meant.
pub fn restored(character: char) -> char {
    STAND_INS.iter().find(|(_, stand_in)| *stand_in == character).map_or(character, |(real, _)| *real)
}

/// A cutter, or its records, whose trees get their real characters back.
pub struct Restored<Inner>(pub Inner);

impl Cutter for Restored<Box<dyn Cutter>> {
    fn next_records(&mut self) -> io::Result<Option<Box<dyn Records>>> {
        Ok(self.0.next_records()?.map(|records| Box::new(Restored(records)) as _))
    }
}

impl Records for Restored<Box<dyn Records>> {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn weight(&self) -> usize {
        self.0.weight()
    }

    fn line(&self, index: usize) -> u64 {
        self.0.line(index)
    }

    fn document_starts(&self) -> &[DocumentStart] {
        self.0.document_starts()
    }

    fn parse<'a>(&'a self, index: usize, context: Context, room: &'a mut Room, tally: &mut Tally) -> Parsed<'a> {
        match self.0.parse(index, context, room, tally) {
            Parsed::Tree(_) => {}
            Parsed::Failed => return Parsed::Failed,
            Parsed::Empty => return Parsed::Empty,
            Parsed::Malformed(fault) => return Parsed::Malformed(fault),
        }
        for (real, stand_in) in STAND_INS {
            room.builder.replace_in_text(stand_in as u8, real as u8);
        }
        room.finish()
    }
}
