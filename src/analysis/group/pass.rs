//! One pass over a source that keeps a sum for each group.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Group, GroupBy};
use crate::parallel;
use crate::read::{self, Document, Entry, Origin, ReadError, Reading, TreeSource};
use crate::stats::Additive;
use crate::tree::Tree;

/// A thread goes on with the states of this many groups from batch to batch, since starting and merging them is slow.
const MOST_HELD: usize = 4;

/// A key has more values than a command can take.
#[derive(Debug, thiserror::Error)]
#[error(
    "--by {by} gives more than {most} groups, which is the most here; \
     bin a number, as in --by year:50, keep some with --only, or use measure --per document"
)]
struct TooManyGroups {
    by: String,
    most: usize,
}

/// The states of some groups, the oldest first.
struct States<State> {
    groups: Vec<(Group, State)>,
    /// The document of the last tree, and the place of its group.
    last: Option<(Arc<Document>, usize)>,
}

impl<State> Default for States<State> {
    fn default() -> Self {
        Self { groups: Vec::new(), last: None }
    }
}

impl<State> States<State> {
    fn state_of(&mut self, origin: Origin, by: &GroupBy, init: impl Fn() -> State) -> Result<&mut State, ReadError> {
        let place = match &self.last {
            Some((document, place)) if Arc::ptr_eq(document, origin.document) => *place,
            _ => {
                let group = by.group_of(origin)?;
                let is_same = |(known, _): &(Group, State)| *known == group && known.scheme == group.scheme;
                let place = self.groups.iter().rposition(is_same).unwrap_or(self.groups.len());
                if place == self.groups.len() {
                    self.groups.push((group, init()));
                }
                self.last = Some((origin.document.clone(), place));
                place
            }
        };
        let (_, state) = &mut self.groups[place];
        Ok(state)
    }

    fn take_oldest_beyond(&mut self, most: usize) -> Option<(Group, State)> {
        (self.groups.len() > most).then(|| {
            self.last = None;
            self.groups.remove(0)
        })
    }
}

/// What one batch hands on.
struct Batch<State, Sum> {
    /// The states that end with the batch.
    states: States<State>,
    /// What its thread has stopped holding.
    sums: Vec<(Group, Sum)>,
    error: Option<ReadError>,
}

impl<State, Sum> Default for Batch<State, Sum> {
    fn default() -> Self {
        Self { states: States::default(), sums: Vec::new(), error: None }
    }
}

/// The sums of the groups that have not been handed on, and what they are handed to.
struct Totals<'a, Sum, Done> {
    by: &'a GroupBy,
    open: BTreeMap<Group, Sum>,
    closed: usize,
    name_uses: HashMap<String, u32>,
    done: Done,
}

impl<Sum: Additive, Done: FnMut(Group, Sum) -> Result<(), ReadError>> Totals<'_, Sum, Done> {
    fn add(&mut self, (group, sum): (Group, Sum)) -> Result<(), ReadError> {
        if self.open.get_key_value(&group).is_some_and(|(known, _)| known.scheme != group.scheme) {
            return Err(ReadError::MixedSchemes(format!("the group {}", group.name)));
        }
        self.open.entry(group).or_default().absorb(sum);
        if self.closed + self.open.len() > self.by.most {
            return Err(ReadError::Keys(Box::new(TooManyGroups { by: self.by.to_string(), most: self.by.most })));
        }
        Ok(())
    }

    /// Hands on the groups that start before an entry.
    fn close_before(&mut self, start: u64) -> Result<(), ReadError> {
        while let Some(ended) = self.open.first_entry().filter(|entry| entry.key().start < start) {
            let (mut group, sum) = ended.remove_entry();
            if self.by.has_unique_names {
                group.tell_apart(&mut self.name_uses);
            }
            (self.done)(group, sum)?;
            self.closed += 1;
        }
        Ok(())
    }
}

/// Visits every tree on all threads, and hands each group's sum to `done`, in the order of the groups.
///
/// Trees of one group are visited with several states, which `finish` turns into sums. A file or a document is handed
/// on as soon as it ends, so memory does not grow with their number. It is an error if there is no tree.
pub fn for_each<State: Send, Sum: Additive + Send>(
    source: &dyn TreeSource,
    by: &GroupBy,
    init: impl Fn() -> State + Sync,
    visit: impl Fn(&mut State, &Tree, Origin) + Sync,
    finish: impl Fn(State) -> Sum + Sync,
    done: impl FnMut(Group, Sum) -> Result<(), ReadError> + Send,
) -> Result<Reading, ReadError> {
    run(source, by, by.follows_the_source(), init, visit, finish, done)
}

/// With `closes_early`, no state outlives its batch, so that a run is whole once the next has begun.
fn run<State: Send, Sum: Additive + Send>(
    source: &dyn TreeSource,
    by: &GroupBy,
    closes_early: bool,
    init: impl Fn() -> State + Sync,
    visit: impl Fn(&mut State, &Tree, Origin) + Sync,
    finish: impl Fn(State) -> Sum + Sync,
    done: impl FnMut(Group, Sum) -> Result<(), ReadError> + Send,
) -> Result<Reading, ReadError> {
    let finish = |(group, state): (Group, State)| (group, finish(state));
    let visit_entry = |held: &mut States<State>, batch: &mut Batch<State, Sum>, entry: Entry, origin: Origin| {
        let Entry::Tree(tree) = entry else { return };
        let states = if closes_early { &mut batch.states } else { &mut *held };
        match states.state_of(origin, by, &init) {
            Ok(state) => visit(state, tree, origin),
            Err(error) => _ = batch.error.get_or_insert(error),
        }
        batch.sums.extend(held.take_oldest_beyond(MOST_HELD).map(finish));
    };
    let mut totals = Totals { by, open: BTreeMap::new(), closed: 0, name_uses: HashMap::new(), done };
    let add_batch = |batch: Batch<State, Sum>, _: &_| {
        let current_run = batch.states.groups.last().map_or(0, |(group, _)| group.start);
        for sum in batch.sums.into_iter().chain(batch.states.groups.into_iter().map(finish)) {
            totals.add(sum)?;
        }
        totals.close_before(current_run)?;
        batch.error.map_or(Ok(()), Err)
    };
    let (held, reading) = read::scan(source, States::default, visit_entry, add_batch)?;
    reading.require_trees()?;
    for sum in parallel::map(held.into_iter().flat_map(|states| states.groups), finish) {
        totals.add(sum)?;
    }
    totals.close_before(u64::MAX)?;
    Ok(reading)
}

/// Each group's sum, as by [`for_each`]. Without a key there is one group, which has no name.
pub fn fold<State: Send, Sum: Additive + Send>(
    source: &dyn TreeSource,
    by: Option<&GroupBy>,
    init: impl Fn() -> State + Sync,
    visit: impl Fn(&mut State, &Tree, Origin) + Sync,
    finish: impl Fn(State) -> Sum + Sync,
) -> Result<(Vec<(Group, Sum)>, Reading), ReadError> {
    let Some(by) = by else {
        let (states, reading) = read::fold(source, init, visit)?;
        reading.require_one_scheme()?;
        let mut sum = Sum::default();
        for state in states {
            sum.absorb(finish(state));
        }
        return Ok((vec![(Group::default(), sum)], reading));
    };
    let mut groups = Vec::new();
    let keep = |group, sum| {
        groups.push((group, sum));
        Ok(())
    };
    let reading = run(source, by, false, init, visit, finish, keep)?;
    Ok((groups, reading))
}
