//! Cuts the batches of gold and of each system into jobs that line up.

use std::sync::Arc;

use super::{PairError, Pairing};
use crate::read::{Batch, Batches, Entry, Origin, ReadError, Reading, Scratch, Tally, TreeSource, Treebank};

/// Consecutive entries of one batch.
#[derive(Clone)]
pub struct Entries<'a> {
    batch: Arc<dyn Batch + 'a>,
    first: usize,
}

impl Entries<'_> {
    pub fn entry<'a>(
        &'a self,
        index: usize,
        room: &'a mut Scratch,
        tally: &mut Tally,
    ) -> Result<(Entry<'a>, Origin<'a>), ReadError> {
        Ok((self.batch.entry(self.first + index, room, tally)?, self.batch.origin(self.first + index)))
    }
}

/// Hands out a treebank's entries in runs of any length.
pub struct Feed<'a> {
    batches: Batches<'a>,
    next: Option<Entries<'a>>,
    reading: Reading,
}

impl<'a> Feed<'a> {
    pub fn new(treebank: &'a Treebank) -> Self {
        Self { batches: treebank.batches(), next: None, reading: Reading::default() }
    }

    /// How many entries can be taken in one run; 0 at the end.
    fn ready(&mut self) -> Result<usize, ReadError> {
        loop {
            let left = self.next.as_ref().map_or(0, |next| next.batch.count() - next.first);
            if left > 0 {
                return Ok(left);
            }
            let Some(batch) = self.batches.next().transpose()? else { return Ok(0) };
            if self.next.as_ref().is_none_or(|last| !Arc::ptr_eq(last.batch.file(), batch.file())) {
                self.reading.meet(batch.file());
            }
            self.next = Some(Entries { batch: batch.into(), first: 0 });
        }
    }

    /// The next `count` entries, which must be ready unless it is 1; `None` at the end.
    pub fn take(&mut self, count: usize) -> Result<Option<Entries<'a>>, ReadError> {
        if self.ready()? == 0 {
            return Ok(None);
        }
        let taken = self.next.clone();
        if let Some(next) = &mut self.next {
            next.first += count;
        }
        Ok(taken)
    }
}

/// What a system has for a job's gold entries.
pub enum Slot<'a> {
    Entries(Entries<'a>),
    /// Nothing, since gold has no words there.
    Absent,
    /// Nothing, since its output has ended.
    Ended,
}

pub struct Job<'a> {
    pub count: usize,
    pub gold: Entries<'a>,
    pub tests: Vec<Slot<'a>>,
}

impl Job<'_> {
    pub fn weight(&self) -> usize {
        self.gold.batch.weight() * self.count / self.gold.batch.count() * (1 + self.tests.len())
    }
}

pub struct Jobs<'a> {
    pairing: &'a Pairing,
    gold: Feed<'a>,
    tests: Vec<Feed<'a>>,
    /// The number of the next gold entry.
    number: u64,
}

impl<'a> Jobs<'a> {
    pub fn new(pairing: &'a Pairing) -> Self {
        let tests = pairing.systems.iter().map(|system| Feed::new(&system.trees)).collect();
        Self { pairing, gold: Feed::new(&pairing.gold), tests, number: 0 }
    }

    pub fn readings(self) -> impl Iterator<Item = Reading> {
        std::iter::once(self.gold).chain(self.tests).map(|feed| feed.reading)
    }

    fn next_job(&mut self) -> Result<Option<Job<'a>>, PairError> {
        let (number, mut count) = (self.number, self.gold.ready()?);
        let at_end = count == 0;
        for (system, feed) in self.pairing.systems.iter().zip(&mut self.tests) {
            let until_absent = system
                .absent
                .get(system.absent.partition_point(|&absent| absent < number))
                .map(|absent| absent - number);
            let (ready, in_step) =
                (feed.ready()?, system.entries + system.absent.len() as u64 == self.pairing.gold_entries);
            if (ready == 0) != at_end && !in_step && !self.pairing.options.skip_mismatched {
                let (lacking, gold, test) =
                    (if at_end { "gold" } else { "test" }, self.pairing.gold_entries, system.entries);
                return Err(PairError::Unpaired {
                    number: number + 1,
                    lacking,
                    system: system.name.clone(),
                    gold,
                    test,
                });
            }
            count = count.min(until_absent.map_or(usize::MAX, |gap| gap.max(1) as usize)).min(if ready == 0 {
                usize::MAX
            } else {
                ready
            });
        }
        let Some(gold) = self.gold.take(count)? else { return Ok(None) };
        self.number += count as u64;
        let slot = |(system, feed): (&super::System, &mut Feed<'a>)| match system.absent.binary_search(&number) {
            Ok(_) => Ok(Slot::Absent),
            Err(_) => feed.take(count).map(|entries| entries.map_or(Slot::Ended, Slot::Entries)),
        };
        let tests = self.pairing.systems.iter().zip(&mut self.tests).map(slot).collect::<Result<_, _>>()?;
        Ok(Some(Job { count, gold, tests }))
    }
}

impl<'a> Iterator for Jobs<'a> {
    type Item = Result<Job<'a>, PairError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_job().transpose()
    }
}
