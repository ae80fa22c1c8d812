//! Compiles patterns into a list of operations on sets of nodes, in which what they share is done once.
//!
//! The sets decide a pattern unless it links nodes, by `=name`, `~name` or a variable. Then they hold every node that
//! may pass, and [`Step`]s say how to try the ways of matching among those.

use foldhash::HashMap;

use super::Pattern;
use super::java_regex::JavaRegex;
use super::relation::Relation;
use super::set::SetId;
use super::test::{Cut, Description, Name, Test};

/// How a set is made from the tree and from earlier sets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    /// The nodes that fit the description with this text. They are marked before any operation runs.
    Described(String, Cut),
    /// All nodes of the tree, and so not a wrapper that was added to it.
    OwnNodes,
    Wrapper,
    Words,
    Both(SetId, SetId),
    Either(SetId, SetId),
    Without(SetId, SetId),
    Related {
        relation: Relation,
        through: Option<SetId>,
        others: SetId,
    },
}

/// A test of one node, for trying the ways of matching.
#[derive(Debug)]
pub(super) struct Step {
    /// The nodes that pass, or if it is linked, that may.
    pub set: SetId,
    /// It depends on what other steps find, or they depend on it.
    pub is_linked: bool,
    /// It gives a node a name.
    pub names_nodes: bool,
    pub action: Action,
}

/// What is left to do for a node that is in a step's set. Names and variables are numbered.
#[derive(Debug)]
pub(super) enum Action {
    Pass,
    Name(usize),
    SameAs(usize),
    LabelledLike(usize, Cut),
    Groups { regex: JavaRegex, cut: Cut, variables: Vec<(usize, usize)> },
    Visit { relation: Relation, through: Option<SetId>, other: Box<Step> },
    Not(Box<Step>),
    Optional(Box<Step>),
    All(Vec<Step>),
    Any(Vec<Step>),
}

/// One compiled pattern.
#[derive(Debug)]
pub(super) struct Plan {
    pub step: Step,
    pub name_count: usize,
    pub variable_count: usize,
}

/// Patterns that are matched together.
#[derive(Debug, Default)]
pub(crate) struct Program {
    /// Operation `n` makes set `n`.
    pub(super) operations: Vec<Operation>,
    pub(super) descriptions: Vec<(SetId, Description)>,
    pub(super) plans: Vec<Plan>,
    pub(super) needs_heads: bool,
    known: HashMap<Operation, SetId>,
}

impl Program {
    pub fn new<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> Self {
        let mut program = Self::default();
        for pattern in patterns {
            let plan = Compiler::new(&mut program, pattern).plan();
            program.plans.push(plan);
        }
        program
    }

    fn set(&mut self, operation: Operation) -> SetId {
        *self.known.entry(operation).or_insert_with_key(|operation| {
            self.operations.push(operation.clone());
            self.operations.len() - 1
        })
    }
}

struct Compiler<'a> {
    program: &'a mut Program,
    pattern: &'a Pattern,
    sees_wrapper: bool,
    /// The set of all nodes that the pattern sees.
    visible: SetId,
    /// The names that `=name` or `~name` refer to.
    referred: Vec<&'a str>,
    variables: Vec<&'a str>,
}

impl<'a> Compiler<'a> {
    fn new(program: &'a mut Program, pattern: &'a Pattern) -> Self {
        let sees_wrapper = pattern.names_wrapper();
        let mut visible = program.set(Operation::OwnNodes);
        if sees_wrapper {
            let wrapper = program.set(Operation::Wrapper);
            visible = program.set(Operation::Either(visible, wrapper));
        }
        let referred = pattern.test.parts().into_iter().filter_map(|part| match part {
            Test::SameAs(mention) | Test::LabelledLike(mention, _) => Some(mention.name.as_str()),
            _ => None,
        });
        Self { program, pattern, sees_wrapper, visible, referred: referred.collect(), variables: Vec::new() }
    }

    fn plan(mut self) -> Plan {
        let step = self.step(&self.pattern.test);
        Plan { step, name_count: self.pattern.names().len(), variable_count: self.variables.len() }
    }

    fn step(&mut self, test: &'a Test) -> Step {
        let (visible, least_cut) = (self.visible, self.pattern.least_cut);
        let decided = |set| Step { set, is_linked: false, names_nodes: false, action: Action::Pass };
        let linked = |action| Step { set: visible, is_linked: true, names_nodes: false, action };
        match test {
            Test::Described(description) => decided(self.described(description)),
            Test::IsWord => decided(self.program.set(Operation::Words)),
            Test::Named(mention) => Step {
                set: visible,
                is_linked: self.referred.contains(&mention.name.as_str()),
                names_nodes: true,
                action: Action::Name(self.name_number(&mention.name)),
            },
            Test::SameAs(mention) => linked(Action::SameAs(self.name_number(&mention.name))),
            Test::LabelledLike(mention, cut) => {
                linked(Action::LabelledLike(self.name_number(&mention.name), least_cut.max(*cut)))
            }
            Test::Groups { regex, cut, variables } => {
                let variables = variables.iter().map(|(group, name)| (*group, self.variable_number(name))).collect();
                linked(Action::Groups { regex: regex.clone(), cut: least_cut.max(*cut), variables })
            }
            Test::Related { relation, through, other } => {
                let (relation, other) = (*relation, self.step(other));
                let through = through.as_ref().map(|through| self.step(through).set);
                self.program.needs_heads |= relation.needs_heads();
                let set = self.program.set(Operation::Related { relation, through, others: other.set });
                other.within(set, |other| Action::Visit { relation, through, other })
            }
            Test::Not(inner) => match self.step(inner) {
                inner if inner.is_linked => inner.within(visible, Action::Not),
                inner => decided(self.program.set(Operation::Without(visible, inner.set))),
            },
            Test::Optional(inner) => self.step(inner).within(visible, Action::Optional),
            Test::All(tests) => self.joined(tests, Operation::Both, Action::All),
            Test::Any(tests) => self.joined(tests, Operation::Either, Action::Any),
        }
    }

    fn joined(
        &mut self,
        tests: &'a [Test],
        operation: fn(SetId, SetId) -> Operation,
        action: fn(Vec<Step>) -> Action,
    ) -> Step {
        let steps: Vec<Step> = tests.iter().map(|test| self.step(test)).collect();
        let mut set = steps[0].set;
        for step in &steps[1..] {
            set = self.program.set(operation(set, step.set));
        }
        Step {
            set,
            is_linked: steps.iter().any(|step| step.is_linked),
            names_nodes: steps.iter().any(|step| step.names_nodes),
            action: action(steps),
        }
    }

    fn described(&mut self, description: &Description) -> SetId {
        if description.names.iter().any(|name| matches!(name, Name::Any)) {
            return self.visible;
        }
        let cut = description.cut.max(self.pattern.least_cut);
        let next_id = self.program.operations.len();
        let set = self.program.set(Operation::Described(description.text.clone(), cut));
        if set == next_id {
            self.program.descriptions.push((set, Description { cut, ..description.clone() }));
        }
        if self.sees_wrapper && description.names.iter().any(Name::fits_wrapper) {
            let wrapper = self.program.set(Operation::Wrapper);
            return self.program.set(Operation::Either(set, wrapper));
        }
        set
    }

    fn name_number(&self, name: &str) -> usize {
        self.pattern.names().iter().position(|known| known == name).expect("names were checked in parsing")
    }

    fn variable_number(&mut self, name: &'a str) -> usize {
        self.variables.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.variables.push(name);
            self.variables.len() - 1
        })
    }
}

impl Step {
    /// The step that has this one as its only part.
    fn within(self, set: SetId, action: impl FnOnce(Box<Self>) -> Action) -> Self {
        Self { set, is_linked: self.is_linked, names_nodes: self.names_nodes, action: action(Box::new(self)) }
    }
}
