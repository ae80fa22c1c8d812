//! Runs a [`Program`] on tree after tree.

use std::sync::Arc;

use super::labeller::Labeller;
use super::layout::{Layout, WRAPPER};
use super::program::{Operation, Program};
use super::set::Sets;
use super::sweep::Sweep;
use super::test::Name;
use super::ways::{Wanted, Ways};
use super::{Match, PatternError};
use crate::read::Dialect;
use crate::read::heads::HeadLabel;
use crate::tree::{LabelCache, Tree};

/// One thread's room for matching the patterns of a program.
#[derive(Debug)]
pub(crate) struct Searcher {
    program: Arc<Program>,
    /// The dialect of the last tree, by whose rules `head_labels` were looked up.
    dialect: Option<Arc<Dialect>>,
    layout: Layout,
    labeller: Labeller,
    head_labels: LabelCache<HeadLabel>,
    sets: Sets,
}

/// A tree that has been searched. Patterns are numbered as the program got them.
pub(crate) struct Searched<'a> {
    searcher: &'a Searcher,
    tree: &'a Tree,
}

impl Searcher {
    pub fn new(program: Arc<Program>) -> Self {
        Self {
            labeller: Labeller::new(&program),
            program,
            dialect: None,
            layout: Layout::default(),
            head_labels: LabelCache::default(),
            sets: Sets::default(),
        }
    }

    pub fn search<'a>(&'a mut self, tree: &'a Tree, dialect: &Arc<Dialect>) -> Result<Searched<'a>, PatternError> {
        if self.dialect.as_ref().is_none_or(|last| !Arc::ptr_eq(last, dialect)) {
            self.head_labels = LabelCache::default();
            self.dialect = Some(dialect.clone());
        }
        self.layout.lay_out(tree);
        if self.program.needs_heads {
            if dialect.heads().is_none() && !tree.has_heads() {
                return Err(PatternError::NoHeads(dialect.name().to_owned()));
            }
            let rules = dialect.heads().filter(|_| !tree.has_heads());
            self.layout.mark_heads(tree, rules, &mut self.head_labels);
        }
        self.sets.reset(self.program.operations.len(), self.layout.spots.len());
        self.labeller.mark(&self.program, tree, &self.layout, &mut self.sets)?;
        self.run_operations();
        Ok(Searched { searcher: self, tree })
    }

    fn run_operations(&mut self) {
        let layout = &self.layout;
        for (id, operation) in self.program.operations.iter().enumerate() {
            let (done, mut out) = self.sets.split(id);
            match *operation {
                Operation::Described(..) => {}
                Operation::OwnNodes => {
                    out.fill(layout.spots.len());
                    if layout.wrapper_is_added {
                        out.remove(WRAPPER);
                    }
                }
                Operation::Wrapper => _ = out.insert(WRAPPER),
                Operation::Words => {
                    for &word in &layout.words {
                        out.insert(word as usize);
                    }
                }
                Operation::Both(one, other) => out.combine(done.get(one), done.get(other), |one, other| one & other),
                Operation::Either(one, other) => out.combine(done.get(one), done.get(other), |one, other| one | other),
                Operation::Without(one, other) => {
                    out.combine(done.get(one), done.get(other), |one, other| one & !other)
                }
                Operation::Related { relation, through, others } => {
                    let sweep = Sweep { layout, others: done.get(others), through: through.map(|set| done.get(set)) };
                    sweep.mark(relation, &mut out);
                }
            }
        }
    }

    /// What the searchers of one program know only after all trees. It is an error if heads were needed and no tree
    /// had any. Else these are the descriptions that no node has fitted, which are most likely slips.
    pub fn review<'a>(searchers: impl IntoIterator<Item = &'a Self>) -> Result<Vec<String>, PatternError> {
        let searchers: Vec<&Self> = searchers.into_iter().collect();
        let met_head = searchers.iter().any(|searcher| searcher.layout.met_head);
        if !met_head && searchers.iter().any(|searcher| searcher.layout.missed_head) {
            return Err(PatternError::NoMarkedHeads);
        }
        let Some(first) = searchers.first() else { return Ok(Vec::new()) };
        let mut texts = Vec::new();
        for (number, (_, description)) in first.program.descriptions.iter().enumerate() {
            let was_found = searchers.iter().any(|searcher| searcher.labeller.was_found[number]);
            if !was_found && !description.names.iter().any(Name::names_wrapper) {
                texts.push(description.text.clone());
            }
        }
        Ok(texts)
    }
}

impl Searched<'_> {
    /// Calls `found` with each match of a pattern, in preorder, and with its named nodes if those are wanted.
    pub fn each(
        &self,
        pattern: usize,
        wanted: Wanted,
        mut found: impl FnMut(Match, &[Option<Match>]),
    ) -> Result<(), PatternError> {
        let Searcher { program, layout, sets, .. } = self.searcher;
        let plan = &program.plans[pattern];
        let mut ways = Ways::new(plan, self.tree, layout, sets.done(), wanted);
        let mut named = Vec::new();
        for spot in sets.done().get(plan.step.set).members() {
            ways.each(&plan.step, spot, |spots| {
                named.clear();
                named.extend(spots.iter().map(|spot| spot.map(|spot| layout.found(spot))));
                found(layout.found(spot), &named);
            })?;
        }
        Ok(())
    }

    /// The number of calls that [`Searched::each`] would make.
    pub fn count(&self, pattern: usize, wanted: Wanted) -> Result<u64, PatternError> {
        let step = &self.searcher.program.plans[pattern].step;
        if !step.is_linked && wanted != Wanted::AllWays {
            return Ok(self.searcher.sets.done().get(step.set).len());
        }
        let mut count = 0;
        self.each(pattern, wanted, |_, _| count += 1)?;
        Ok(count)
    }
}
