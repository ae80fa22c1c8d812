//! Cuts the batches of gold and of each run into jobs that line up.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::{Pairing, Plan};
use crate::read::{Batch, Batches, Entry, Origin, ReadError, Reading, Scratch, Tally, TreeSource, Treebank};

/// With many runs a batch of gold is several jobs, but of no fewer trees than this.
const SMALLEST_JOB: u64 = 8;

/// A batch, with the number of its first entry.
#[derive(Clone)]
struct Numbered<'a> {
    first: u64,
    batch: Arc<dyn Batch + 'a>,
}

impl Numbered<'_> {
    fn end(&self) -> u64 {
        self.first + self.batch.count() as u64
    }
}

/// Consecutive entries of one treebank.
pub struct Entries<'a> {
    pub numbers: Range<u64>,
    batches: Vec<Numbered<'a>>,
}

impl Entries<'_> {
    fn locate(&self, number: u64) -> (&dyn Batch, usize) {
        let Numbered { first, batch } = &self.batches[self.batches.partition_point(|batch| batch.end() <= number)];
        (&**batch, (number - first) as usize)
    }

    /// Builds the entry with one of [`Entries::numbers`], and counts it.
    pub fn entry<'a>(&'a self, number: u64, room: &'a mut Scratch, tally: &mut Tally) -> Result<Entry<'a>, ReadError> {
        let (batch, index) = self.locate(number);
        batch.entry(index, room, tally)
    }

    pub fn origin(&self, number: u64) -> Origin<'_> {
        let (batch, index) = self.locate(number);
        batch.origin(index)
    }

    fn weight(&self) -> usize {
        let share = |held: &Numbered| {
            let taken = held.end().min(self.numbers.end) - held.first.max(self.numbers.start);
            held.batch.weight() * taken as usize / held.batch.count()
        };
        self.batches.iter().map(share).sum()
    }
}

/// Hands out a treebank's entries, any number at a time.
pub struct Feed<'a> {
    batches: Batches<'a>,
    current: Option<Numbered<'a>>,
    /// The number of the next entry.
    next: u64,
    reading: Reading,
}

impl<'a> Feed<'a> {
    pub fn new(treebank: &'a Treebank) -> Self {
        Self {
            batches: treebank.batches(),
            current: None,
            next: 0,
            reading: Reading { filter: treebank.filter(), ..Reading::default() },
        }
    }

    /// The batch of the next entry; `None` at the end.
    fn upcoming(&mut self) -> Result<Option<Numbered<'a>>, ReadError> {
        while self.current.as_ref().is_none_or(|current| current.end() == self.next) {
            let Some(batch) = self.batches.next().transpose()? else { return Ok(None) };
            if self.current.as_ref().is_none_or(|last| !Arc::ptr_eq(last.batch.file(), batch.file())) {
                self.reading.meet(batch.file());
            }
            self.current = Some(Numbered { first: self.next, batch: batch.into() });
        }
        Ok(self.current.clone())
    }

    /// The entries up to this number, or up to the end if that comes first.
    pub fn take_until(&mut self, end: u64) -> Result<Entries<'a>, ReadError> {
        let (start, mut batches) = (self.next, Vec::new());
        while self.next < end {
            let Some(batch) = self.upcoming()? else { break };
            self.next = batch.end().min(end);
            batches.push(batch);
        }
        Ok(Entries { numbers: start..self.next, batches })
    }
}

/// Some gold entries, and what each run has for them.
pub struct Job<'a> {
    pub gold: Entries<'a>,
    pub runs: Vec<Entries<'a>>,
}

impl Job<'_> {
    pub fn weight(&self) -> usize {
        self.gold.weight() + self.runs.iter().map(Entries::weight).sum::<usize>()
    }
}

pub struct Jobs<'a> {
    plans: &'a [Cow<'a, Plan>],
    gold: Feed<'a>,
    runs: Vec<Feed<'a>>,
}

impl<'a> Jobs<'a> {
    pub fn new(pairing: &'a Pairing, plans: &'a [Cow<'a, Plan>]) -> Self {
        let runs = pairing.runs.iter().map(|run| Feed::new(&run.trees)).collect();
        Self { plans, gold: Feed::new(&pairing.gold), runs }
    }

    /// What was met of gold, and then of each run.
    pub fn readings(self) -> impl Iterator<Item = Reading> {
        std::iter::once(self.gold).chain(self.runs).map(|feed| feed.reading)
    }

    fn next_job(&mut self) -> Result<Option<Job<'a>>, ReadError> {
        let Some(upcoming) = self.gold.upcoming()? else {
            // Files that are skipped after a run's last tree are to be named too.
            for feed in &mut self.runs {
                feed.upcoming()?;
            }
            return Ok(None);
        };
        let size = (upcoming.batch.count() as u64).div_ceil(self.runs.len().max(1) as u64).max(SMALLEST_JOB);
        let mut end = upcoming.end().min(self.gold.next + size);
        // A job must not end inside a passage of any run.
        while let Some(later) = self.plans.iter().map(|plan| plan.next_break(end)).max().filter(|&later| later > end) {
            end = later;
        }
        let gold = self.gold.take_until(end)?;
        let runs = self.runs.iter_mut().zip(self.plans).map(|(feed, plan)| feed.take_until(plan.test_number(end)));
        Ok(Some(Job { gold, runs: runs.collect::<Result<_, _>>()? }))
    }
}

impl<'a> Iterator for Jobs<'a> {
    type Item = Result<Job<'a>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_job().transpose()
    }
}
