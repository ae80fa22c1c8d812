//! Counts of outcomes, and drawing from them in whole numbers, so that a seed means the same on every machine.

use std::collections::BTreeMap;
use std::hash::Hash;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::seed::Random;

/// Counts while fitting.
pub type Counter<Outcome> = foldhash::HashMap<Outcome, u64>;

/// Counts an outcome, and copies it only if it is new.
pub fn count<Outcome: Clone + Eq + Hash>(counter: &mut Counter<Outcome>, outcome: &Outcome) {
    if let Some(count) = counter.get_mut(outcome) {
        *count += 1;
    } else {
        counter.insert(outcome.clone(), 1);
    }
}

/// Counts as they are saved, in a fixed order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Frequencies<Outcome: Ord>(pub BTreeMap<Outcome, u64>);

impl<Outcome: Ord> Default for Frequencies<Outcome> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Outcome: Ord> FromIterator<(Outcome, u64)> for Frequencies<Outcome> {
    fn from_iter<Counts: IntoIterator<Item = (Outcome, u64)>>(counts: Counts) -> Self {
        let mut sums = BTreeMap::new();
        for (outcome, count) in counts {
            *sums.entry(outcome).or_default() += count;
        }
        Self(sums)
    }
}

/// Sums counts into one set of frequencies for each condition.
pub fn conditional<Given: Ord, Outcome: Ord>(
    counts: impl Iterator<Item = (Given, Outcome, u64)>,
) -> BTreeMap<Given, Frequencies<Outcome>> {
    let mut all: BTreeMap<Given, Frequencies<Outcome>> = BTreeMap::new();
    for (given, outcome, count) in counts {
        let Frequencies(outcomes) = all.entry(given).or_default();
        *outcomes.entry(outcome).or_default() += count;
    }
    all
}

impl<Outcome: Ord> Frequencies<Outcome> {
    /// A choice among what `read` makes of the outcomes. `None` if it refuses one, or the counts are unusable.
    pub fn choice<Value>(&self, mut read: impl FnMut(&Outcome) -> Option<Value>) -> Option<Choice<Value>> {
        let (mut choice, mut total) = (Choice { values: Vec::new(), ends: Vec::new() }, 0_u64);
        for (outcome, &count) in self.0.iter().filter(|(_, count)| **count > 0) {
            total = total.checked_add(count)?;
            choice.values.push(read(outcome)?);
            choice.ends.push(total);
        }
        (total > 0).then_some(choice)
    }
}

impl Frequencies<u32> {
    /// A choice among numbers, which must all be in this range.
    pub fn numbers(&self, range: std::ops::RangeInclusive<u32>) -> Option<Choice<u32>> {
        self.choice(|number| range.contains(number).then_some(*number))
    }
}

/// Values with their running counts.
#[derive(Debug)]
pub struct Choice<Value> {
    pub values: Vec<Value>,
    ends: Vec<u64>,
}

impl<Value> Choice<Value> {
    #[inline]
    pub fn draw(&self, random: &mut Random) -> &Value {
        self.draw_among(0..self.values.len(), random)
    }

    /// Draws among a run of the values, which must not be empty.
    #[inline]
    pub fn draw_among(&self, run: std::ops::Range<usize>, random: &mut Random) -> &Value {
        if run.len() == 1 {
            return &self.values[run.start];
        }
        let before = if run.start == 0 { 0 } else { self.ends[run.start - 1] };
        let point = random.random_range(before..self.ends[run.end - 1]);
        &self.values[self.ends.partition_point(|&end| end <= point)]
    }
}
