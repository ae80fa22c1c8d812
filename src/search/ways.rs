//! Tries the ways in which a pattern matches at a node, by backtracking among the nodes that the sets allow.
//!
//! Each step calls `next` once for each way in which it passes, with its names and variables set, and unsets them
//! afterwards. The recursion is as deep as the pattern is long, whatever the tree.

use std::mem::replace;
use std::ops::ControlFlow::{self, Break, Continue};

use super::PatternError;
use super::layout::Layout;
use super::program::{Action, Plan, Step};
use super::reach::Reach;
use super::set::Done;
use super::test::Cut;
use crate::tree::Tree;

/// The most nodes that one pattern may look at in one tree.
pub(super) const MOST_STEPS: usize = 10_000_000;

/// How much is wanted of each matching node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// Only the node.
    Node,
    /// Also the named nodes of the first way in which it matches.
    FirstWay,
    /// Every way in which it matches.
    AllWays,
}

enum Stop {
    /// One way was all that was asked for.
    Found,
    Fault(PatternError),
}

type Flow = ControlFlow<Stop>;
type Next<'n, 'a> = &'n mut dyn FnMut(&mut Ways<'a>) -> Flow;

pub(super) struct Ways<'a> {
    tree: &'a Tree,
    layout: &'a Layout,
    sets: Done<'a>,
    wanted: Wanted,
    named: Vec<Option<usize>>,
    variables: Vec<Option<&'a str>>,
    steps: usize,
    spare_lists: Vec<Vec<usize>>,
}

impl<'a> Ways<'a> {
    pub fn new(plan: &Plan, tree: &'a Tree, layout: &'a Layout, sets: Done<'a>, wanted: Wanted) -> Self {
        let (named, variables) = (vec![None; plan.name_count], vec![None; plan.variable_count]);
        Self { tree, layout, sets, wanted, named, variables, steps: 0, spare_lists: Vec::new() }
    }

    /// Calls `found` with the named spots of each wanted way of matching at a spot.
    pub fn each(
        &mut self,
        step: &Step,
        spot: usize,
        mut found: impl FnMut(&[Option<usize>]),
    ) -> Result<(), PatternError> {
        let flow = self.try_step(step, spot, &mut |ways| {
            found(&ways.named);
            if ways.wanted == Wanted::AllWays { Continue(()) } else { Break(Stop::Found) }
        });
        match flow {
            Break(Stop::Fault(fault)) => Err(fault),
            Break(Stop::Found) | Continue(()) => Ok(()),
        }
    }

    fn spend(&mut self, steps: usize) -> Flow {
        self.steps += steps;
        if self.steps > MOST_STEPS { Break(Stop::Fault(PatternError::TooManySteps)) } else { Continue(()) }
    }

    fn try_step(&mut self, step: &Step, spot: usize, next: Next<'_, 'a>) -> Flow {
        self.spend(1)?;
        if !self.sets.get(step.set).contains(spot) {
            return Continue(());
        }
        if step.is_linked || self.wanted == Wanted::AllWays {
            return self.act(&step.action, spot, next);
        }
        if !step.names_nodes || self.wanted == Wanted::Node {
            return next(self);
        }
        // Nothing else depends on how this step passes, so its first way is as good as any.
        self.first_way(&step.action, spot, next)
    }

    /// Goes on from the first way in which an action passes, and tries no other.
    fn first_way(&mut self, action: &Action, spot: usize, next: Next<'_, 'a>) -> Flow {
        let mut first = None;
        let flow = self.act(action, spot, &mut |ways| {
            first = Some((ways.named.clone(), ways.variables.clone()));
            Break(Stop::Found)
        });
        let Some((named, variables)) = first else { return flow };
        let before = (replace(&mut self.named, named), replace(&mut self.variables, variables));
        let flow = next(self);
        (self.named, self.variables) = before;
        flow
    }

    fn act(&mut self, action: &Action, spot: usize, next: Next<'_, 'a>) -> Flow {
        match action {
            Action::Pass => next(self),
            Action::Name(name) => {
                self.named[*name] = Some(spot);
                let flow = next(self);
                self.named[*name] = None;
                flow
            }
            Action::SameAs(name) => self.go_on_if(self.named[*name] == Some(spot), next),
            Action::LabelledLike(name, cut) => {
                let model = self.named[*name].map(|model| self.text(model, *cut));
                self.go_on_if(model == Some(self.text(spot, *cut)), next)
            }
            Action::Groups { regex, cut, variables } => {
                let mut texts = std::iter::once(self.text(spot, *cut)).chain(self.layout.edge_labels.of(spot));
                match texts.find_map(|text| regex.groups(text).transpose()) {
                    Some(Ok(groups)) => self.set_variables(variables, &groups, next),
                    Some(Err(fault)) => Break(Stop::Fault(fault)),
                    None => Continue(()),
                }
            }
            Action::Visit { relation, through, other } => {
                let mut reached = self.spare_lists.pop().unwrap_or_default();
                reached.clear();
                let reach = Reach { layout: self.layout, from: spot, through: through.map(|set| self.sets.get(set)) };
                self.spend(reach.list(*relation, &mut reached))?;
                let flow = reached.iter().try_for_each(|&reached| self.try_step(other, reached, next));
                self.spare_lists.push(reached);
                flow
            }
            Action::Not(inner) => {
                let passes = self.passes(inner, spot)?;
                self.go_on_if(!passes, next)
            }
            Action::Optional(inner) => match inner.action {
                _ if !self.passes(inner, spot)? => next(self),
                // As in Tregex, one optional relation matches once, but a group of them in every way.
                Action::Visit { .. } => self.first_way(&inner.action, spot, next),
                _ => self.try_step(inner, spot, next),
            },
            Action::All(steps) => self.try_all(steps, spot, next),
            Action::Any(steps) => steps.iter().try_for_each(|step| self.try_step(step, spot, next)),
        }
    }

    fn go_on_if(&mut self, holds: bool, next: Next<'_, 'a>) -> Flow {
        if holds { next(self) } else { Continue(()) }
    }

    fn try_all(&mut self, steps: &[Step], spot: usize, next: Next<'_, 'a>) -> Flow {
        match steps {
            [] => next(self),
            [first, rest @ ..] => self.try_step(first, spot, &mut |ways| ways.try_all(rest, spot, next)),
        }
    }

    /// Whether a step passes in any way.
    fn passes(&mut self, step: &Step, spot: usize) -> ControlFlow<Stop, bool> {
        let wanted = replace(&mut self.wanted, Wanted::Node);
        let flow = self.try_step(step, spot, &mut |_| Break(Stop::Found));
        self.wanted = wanted;
        match flow {
            Continue(()) => Continue(false),
            Break(Stop::Found) => Continue(true),
            Break(fault) => Break(fault),
        }
    }

    /// Goes on if each group agrees with its variable, which it sets if it is the first.
    fn set_variables(&mut self, variables: &[(usize, usize)], groups: &[Option<&'a str>], next: Next<'_, 'a>) -> Flow {
        // Finding the groups costs as much as looking at many nodes.
        self.spend(50)?;
        let before = self.variables.clone();
        let mut all_agree = true;
        for &(group, variable) in variables {
            match self.variables[variable] {
                Some(value) => all_agree &= groups[group] == Some(value),
                None => self.variables[variable] = groups[group],
            }
        }
        let flow = self.go_on_if(all_agree, next);
        self.variables = before;
        flow
    }

    fn text(&self, spot: usize, cut: Cut) -> &'a str {
        let found = self.layout.found(spot);
        cut.apply(found.text(self.tree), found.is_word, self.tree.separators())
    }
}
