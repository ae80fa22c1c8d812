//! The stream of trees that every analysis takes, whether files, a random model or a grammar yield it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::format::Room;
use super::{Cleaning, Dialect, Document, Fault, ReadError, Reading, Tally};
use crate::parallel;
use crate::tree::{Tree, TreeBuilder};

/// What stands at one place in a source.
#[derive(Clone, Copy, Debug)]
pub enum Entry<'a> {
    /// A cleaned tree.
    Tree(&'a Tree),
    /// A failed parse, such as `(())`.
    Failed,
    /// A tree with no leaf left.
    Empty,
    /// A tree outside the lengths asked for.
    Filtered,
    /// A malformed tree, when the source was asked to go on after faults.
    Malformed(&'a Fault),
}

impl<'a> Entry<'a> {
    /// The tree, if it is one.
    pub fn tree(self) -> Option<&'a Tree> {
        if let Self::Tree(tree) = self { Some(tree) } else { None }
    }
}

/// A file, or whatever else stands behind a run of trees.
#[derive(Debug)]
pub struct SourceFile {
    /// Its name as users know it.
    pub name: String,
    /// The dialect of its trees.
    pub dialect: Arc<Dialect>,
    /// Why it was passed over, if it was.
    pub skipped: Option<String>,
    refusal: OnceLock<String>,
}

impl SourceFile {
    pub(crate) fn new(name: String, dialect: Arc<Dialect>, skipped: Option<String>) -> Self {
        Self { name, dialect, skipped, refusal: OnceLock::new() }
    }
}

/// Where an entry comes from.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    /// The file.
    pub file: &'a SourceFile,
    /// The document.
    pub document: &'a Arc<Document>,
    /// The line on which it opens, from 1.
    pub line: u64,
    /// How many entries of the source come before it.
    pub number: u64,
    /// How many entries of its file come before it.
    pub number_in_file: u64,
}

impl Origin<'_> {
    /// Ends the pass with an error at this entry. It is for visitors, which cannot return one.
    pub(crate) fn refuse(self, why: impl std::fmt::Display) {
        self.file.refusal.get_or_init(|| format!("{self}: {why}"));
    }
}

/// `file:line`
impl std::fmt::Display for Origin<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}:{}", self.file.name, self.line)
    }
}

/// One thread's room for building trees, reused from entry to entry.
#[derive(Debug, Default)]
pub struct Scratch {
    pub(super) room: Room,
    pub(super) cleaners: [TreeBuilder; 2],
    pub(super) fault: Option<Fault>,
}

/// Some consecutive entries of one file, which any thread can turn into trees.
pub trait Batch: Send + Sync {
    /// The file that they are from.
    fn file(&self) -> &Arc<SourceFile>;
    /// How many there are.
    fn count(&self) -> usize;
    /// How much work they are, in bytes of text or the like.
    fn weight(&self) -> usize;
    /// Where one of them comes from.
    fn origin(&self, index: usize) -> Origin<'_>;
    /// Builds one of them, and counts it.
    fn entry<'a>(&'a self, index: usize, scratch: &'a mut Scratch, tally: &mut Tally) -> Result<Entry<'a>, ReadError>;
}

/// The batches of a source, in order.
pub type Batches<'a> = Box<dyn Iterator<Item = Result<Box<dyn Batch + 'a>, ReadError>> + Send + 'a>;

/// Anything that yields trees.
pub trait TreeSource: Sync {
    /// Starts a pass over the trees.
    fn batches(&self) -> Batches<'_>;

    /// The optional cleaning that the trees have been through.
    fn cleaning(&self) -> Cleaning {
        Cleaning::default()
    }

    /// Which documents are kept, in words, unless all are.
    fn filter(&self) -> Option<String> {
        None
    }
}

/// Visits every entry on all threads, and hands each batch's output to `sink` in input order.
///
/// Each thread has a state from `init`. These are returned, in no fixed order.
pub fn scan<State: Send, Out: Default + Send, Error: From<ReadError> + Send>(
    source: &dyn TreeSource,
    init: impl Fn() -> State + Sync,
    visit: impl Fn(&mut State, &mut Out, Entry, Origin) + Sync,
    mut sink: impl FnMut(Out, &Arc<SourceFile>) -> Result<(), Error> + Send,
) -> Result<(Vec<State>, Reading), Error> {
    let mut reading = Reading { filter: source.filter(), ..Reading::default() };
    let mut last_file: Option<Arc<SourceFile>> = None;
    // Reaching a limit can take long, so the entries after a refused one are not tried.
    let first_refused = AtomicU64::new(u64::MAX);
    let states = parallel::in_order(
        source.batches().map(|batch| batch.map_err(Error::from)),
        |batch| batch.weight(),
        || (init(), Scratch::default()),
        |(state, scratch), batch| {
            let (mut out, mut tally) = (Out::default(), Tally::default());
            let outcome = (0..batch.count()).try_for_each(|index| {
                let origin = batch.origin(index);
                if origin.number > first_refused.load(Ordering::Relaxed) {
                    return Ok(());
                }
                visit(state, &mut out, batch.entry(index, scratch, &mut tally)?, origin);
                match batch.file().refusal.get() {
                    Some(why) => {
                        first_refused.fetch_min(origin.number, Ordering::Relaxed);
                        Err(ReadError::Refused(why.clone()))
                    }
                    None => Ok(()),
                }
            });
            (out, tally, batch.file().clone(), outcome)
        },
        |(out, tally, file, outcome)| {
            if !last_file.as_ref().is_some_and(|last| Arc::ptr_eq(last, &file)) {
                reading.meet(&file);
            }
            reading.tally.merge(&tally);
            sink(out, last_file.insert(file))?;
            Ok(outcome?)
        },
    )?;
    Ok((states.into_iter().map(|(state, _)| state).collect(), reading))
}

/// Visits every tree on all threads, in no fixed order, and returns the threads' states.
/// It is an error if there is no tree.
pub fn fold<State: Send>(
    source: &dyn TreeSource,
    init: impl Fn() -> State + Sync,
    visit: impl Fn(&mut State, &Tree, Origin) + Sync,
) -> Result<(Vec<State>, Reading), ReadError> {
    let visit_tree = |state: &mut State, (): &mut (), entry: Entry, origin: Origin| {
        if let Entry::Tree(tree) = entry {
            visit(state, tree, origin);
        }
    };
    let (states, reading) = scan(source, init, visit_tree, |(), _| Ok::<(), ReadError>(()))?;
    reading.require_trees()?;
    Ok((states, reading))
}

/// All trees in order, in memory. It is an error if there is none.
pub fn collect(source: &dyn TreeSource) -> Result<(Vec<Tree>, Reading), ReadError> {
    let mut trees = Vec::new();
    let keep = |(): &mut (), out: &mut Vec<Tree>, entry: Entry, _: Origin| {
        out.extend(entry.tree().cloned());
    };
    let gather = |batch, _: &_| {
        trees.extend(batch);
        Ok::<(), ReadError>(())
    };
    let (_, reading) = scan(source, || (), keep, gather)?;
    reading.require_trees()?;
    Ok((trees, reading))
}

impl Reading {
    /// An error that says where the trees went, if none came through.
    pub fn require_trees(&self) -> Result<(), ReadError> {
        if self.tally.trees > 0 {
            return Ok(());
        }
        Err(ReadError::NothingLeft(format!("removed {}", self.tally.describe_removed())))
    }
}
