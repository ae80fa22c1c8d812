//! The greedy search for the few repairs that account for all wrong brackets.

use std::cmp::Reverse;

use super::brackets::{Side, Wrong};
use super::movers::{Gold, is_coordination};
use super::span::Span;
use super::{Direction, ErrorKind, Mistake};
use crate::Tree;

/// The search is cubic in the wrong brackets of a stretch. Past this many, each counts as one error of no known kind.
const MOST_WRONG: usize = 200;

/// What putting a label right is worth: one bracket of gold and one of the parse.
const LABEL_GAIN: usize = 2;

/// A move that might be made, and about how many brackets it would put right.
#[derive(Clone, Copy)]
struct Move {
    words: Span,
    gain: usize,
}

pub struct Repairs<'a> {
    gold: Gold<'a>,
    parse: &'a Tree,
    /// For each place between two words, the narrowest shared bracket that has words on both sides of it.
    around: Vec<Option<Span>>,
    /// The present stretch's brackets that are still wrong: gold's, and the parse's.
    missing: Vec<Wrong<'a>>,
    extra: Vec<Wrong<'a>>,
    /// Those of its gold brackets that repairs have put into the parse.
    restored: Vec<Span>,
    mistakes: Vec<Mistake>,
}

/// See [`Repairs::around`]. `shared` is in preorder.
fn narrowest_around(shared: &[Span], words: usize) -> Vec<Option<Span>> {
    let mut waiting = shared.iter().copied().peekable();
    let mut open: Vec<Span> = Vec::new();
    let mut around = Vec::with_capacity(words + 1);
    for place in 0..=words {
        while open.pop_if(|span| span.end <= place).is_some() {}
        around.push(open.last().copied());
        while let Some(span) = waiting.next_if(|span| span.start == place) {
            open.push(span);
        }
    }
    around
}

impl<'a> Repairs<'a> {
    pub fn new(gold: &'a Tree, parse: &'a Tree, shared: &[Span]) -> Self {
        Self {
            gold: Gold::new(gold),
            parse,
            around: narrowest_around(shared, gold.leaf_count()),
            missing: Vec::new(),
            extra: Vec::new(),
            restored: Vec::new(),
            mistakes: Vec::new(),
        }
    }

    pub fn into_mistakes(self) -> Vec<Mistake> {
        self.mistakes
    }

    /// Accounts for each of these brackets in exactly one mistake.
    pub fn explain(&mut self, stretch: Vec<Wrong<'a>>) {
        if stretch.len() > MOST_WRONG {
            for bracket in stretch {
                self.record(ErrorKind::Other, 1, bracket.span);
            }
            return;
        }
        (self.missing, self.extra) = stretch.into_iter().partition(|bracket| bracket.side == Side::Gold);
        self.restored.clear();
        self.forget_shared_adjunctions();
        loop {
            let mislabelled = self.find_pair(|missing, extra| missing.span == extra.span);
            match (self.best_move(), mislabelled) {
                (Some(best), None) => self.make_move(best.words),
                (Some(best), Some(_)) if best.gain > LABEL_GAIN => self.make_move(best.words),
                (_, Some(pair)) => {
                    let [missing, _] = self.take_pair(pair);
                    self.record(ErrorKind::Label, 2, missing.span);
                }
                (None, None) => break,
            }
        }
        self.explain_the_rest();
    }

    /// Where both sides adjoin the same words to the same host, under whatever labels, nothing has moved.
    fn forget_shared_adjunctions(&mut self) {
        for missing in &mut self.missing {
            for extra in self.extra.iter_mut().filter(|extra| extra.span == missing.span) {
                if missing.host == extra.host {
                    (missing.host, extra.host) = (None, None);
                }
                if missing.like_parent == extra.like_parent {
                    (missing.like_parent, extra.like_parent) = (None, None);
                }
            }
        }
    }

    fn record(&mut self, kind: ErrorKind, brackets: usize, span: Span) {
        self.mistakes.push(Mistake { kind, brackets: brackets as u32, span: span.start..span.end });
    }

    /// The places of a missing and an extra bracket that go together.
    fn find_pair(&self, go_together: impl Fn(&Wrong, &Wrong) -> bool) -> Option<(usize, usize)> {
        self.missing.iter().enumerate().find_map(|(in_missing, missing)| {
            let in_extra = self.extra.iter().position(|extra| go_together(missing, extra))?;
            Some((in_missing, in_extra))
        })
    }

    fn take_pair(&mut self, (in_missing, in_extra): (usize, usize)) -> [Wrong<'a>; 2] {
        let missing = self.missing.remove(in_missing);
        self.restored.push(missing.span);
        [missing, self.extra.remove(in_extra)]
    }

    /// Whether these words are whole sisters in the parse as it now stands.
    fn can_move(&self, words: Span) -> bool {
        let shared = [words.start, words.end].into_iter().filter_map(|place| self.around[place]);
        let extra = self.extra.iter().map(|extra| extra.span);
        !shared.chain(extra).chain(self.restored.iter().copied()).any(|span| span.crosses(words))
    }

    fn best_move(&self) -> Option<Move> {
        let mut votes = Vec::new();
        for missing in &self.missing {
            for extra in self.extra.iter().filter(|extra| extra.label == missing.label) {
                if let Some(words) = missing.span.difference(extra.span) {
                    votes.push(Move { words, gain: 2 });
                }
            }
        }
        let all = || self.missing.iter().chain(&self.extra);
        votes.extend(all().filter_map(Wrong::adjunct).map(|words| Move { words, gain: 1 }));
        votes.sort_unstable_by_key(|vote| vote.words);
        let mut moves: Vec<Move> = votes
            .chunk_by(|one, other| one.words == other.words)
            .map(|same| Move { words: same[0].words, gain: same.iter().map(|vote| vote.gain).sum() })
            .collect();
        // A wrong host goes with a move of its adjunct, but alone it is only a missing or extra bracket.
        for words in all().filter_map(Wrong::adjunct_beside) {
            if let Ok(place) = moves.binary_search_by_key(&words, |found| found.words) {
                moves[place].gain += 1;
            }
        }
        moves.sort_by_key(|found| (Reverse(found.gain), found.words.width()));
        moves.into_iter().find(|found| self.can_move(found.words))
    }

    fn make_move(&mut self, words: Span) {
        let mut repaired = Vec::new();
        while let Some(pair) = self.find_pair(|missing, extra| {
            missing.label == extra.label && missing.span.difference(extra.span) == Some(words)
        }) {
            repaired.extend(self.take_pair(pair));
        }
        let is_adjunction = |bracket: &mut Wrong| [bracket.adjunct(), bracket.adjunct_beside()].contains(&Some(words));
        repaired.extend(self.extra.extract_if(.., is_adjunction));
        for missing in self.missing.extract_if(.., is_adjunction) {
            self.restored.push(missing.span);
            repaired.push(missing);
        }
        // Brackets on the way that are wrong for a second reason gain or lose the words too.
        for extra in &mut self.extra {
            let is_on_the_way = repaired.iter().any(|bracket| match bracket.side {
                Side::Gold => bracket.span.crosses(extra.span),
                Side::Parse => bracket.span == extra.span && bracket.span.holds(words) && bracket.node < extra.node,
            });
            if is_on_the_way {
                extra.span = extra.span.after_moving(words);
            }
        }
        let kind = self.kind_of_move(words, &repaired);
        self.record(kind, repaired.len(), words);
    }

    fn tree_of(&self, bracket: &Wrong) -> &'a Tree {
        match bracket.side {
            Side::Gold => self.gold.tree,
            Side::Parse => self.parse,
        }
    }

    fn has_coordination(&self, brackets: &[Wrong]) -> bool {
        brackets.iter().any(|bracket| is_coordination(self.tree_of(bracket), bracket.node))
    }

    fn kind_of_move(&self, words: Span, repaired: &[Wrong]) -> ErrorKind {
        let movers = self.gold.movers(words);
        // As in "old men and women", a word that enters or leaves a coordination changes what is joined.
        let are_words = movers.iter().all(|&mover| self.gold.tree.is_leaf(mover));
        if self.gold.are_coordinated(&movers) || (are_words && self.has_coordination(repaired)) {
            return ErrorKind::Coordination;
        }
        let holder = |side: Side| {
            let spans = repaired.iter().filter(|bracket| bracket.side == side).map(|bracket| bracket.span);
            spans.filter(|span| span.holds(words)).min_by_key(|span| span.width())
        };
        let direction = match (holder(Side::Gold), holder(Side::Parse)) {
            (None, _) => Direction::TooLow,
            (_, None) => Direction::TooHigh,
            (Some(right), Some(found)) if right.holds(found) => Direction::TooLow,
            (Some(right), Some(found)) if found.holds(right) => Direction::TooHigh,
            _ => Direction::Sideways,
        };
        ErrorKind::Attachment { category: self.gold.category(&movers).to_owned(), direction }
    }

    /// Brackets that no move or label explains: in twos where they cross, and else one by one.
    fn explain_the_rest(&mut self) {
        while let Some(pair) = self.find_pair(|missing, extra| missing.span.crosses(extra.span)) {
            let pair = self.take_pair(pair);
            let kind = if self.has_coordination(&pair) { ErrorKind::Coordination } else { ErrorKind::Other };
            self.record(kind, 2, pair[0].span);
        }
        let (missing, extra) = (std::mem::take(&mut self.missing), std::mem::take(&mut self.extra));
        for bracket in missing.into_iter().chain(extra) {
            let tree = self.tree_of(&bracket);
            let is_only_child = tree.parent(bracket.node).is_some_and(|parent| tree.arity(parent) == 1);
            let kind = match bracket.side {
                _ if tree.arity(bracket.node) == 1 => ErrorKind::Unary,
                Side::Gold => ErrorKind::Missing,
                Side::Parse if is_only_child => ErrorKind::Unary,
                Side::Parse => ErrorKind::Extra,
            };
            self.record(kind, 1, bracket.span);
        }
    }
}
