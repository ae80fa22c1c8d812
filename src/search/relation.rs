//! Tregex's relations and their spellings.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{i32 as integer, multispace0, one_of};
use nom::combinator::{not, peek, value};
use nom::sequence::{preceded, terminated};

use super::syntax::{Parsed, fail};

/// Which children of a node count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Child {
    Any,
    Only,
    Head,
    /// From 1; negative from the last.
    Nth(i32),
}

/// Where the other node is. With `far`, it may be any number of such steps away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Relation {
    Below {
        child: Child,
        far: bool,
    },
    Above {
        child: Child,
        far: bool,
    },
    RightSister {
        far: bool,
    },
    LeftSister {
        far: bool,
    },
    Sister,
    After {
        far: bool,
    },
    Before {
        far: bool,
    },
    /// `,+(..)`. As in Tregex, each step goes to the largest node that ends just before, and to those that start with
    /// it. So it is not the mirror of `.+(..)`, whose steps go to all nodes that start just after.
    ChainBefore,
    /// The node's word of this number, from 1; negative from the last.
    NthWord(i32),
    Same,
    SameOrChild,
    Anywhere,
}

impl Relation {
    pub const DESCENDANT: Self = Self::Below { child: Child::Any, far: true };

    pub fn needs_heads(self) -> bool {
        matches!(self, Self::Below { child: Child::Head, .. } | Self::Above { child: Child::Head, .. })
    }
}

/// The start of a chain such as `<+(VP)`, up to its parenthesis.
pub(super) fn chain(input: &str) -> Parsed<'_, Relation> {
    let sign = alt((
        value(Relation::DESCENDANT, tag("<+")),
        value(Relation::Above { child: Child::Any, far: true }, tag(">+")),
        value(Relation::After { far: true }, tag(".+")),
        value(Relation::ChainBefore, tag(",+")),
    ));
    preceded(multispace0, terminated(sign, peek((multispace0, tag("("))))).parse(input)
}

/// A relation that is only a sign.
pub(super) fn relation(input: &str) -> Parsed<'_, Relation> {
    let order = alt((
        value(Relation::After { far: true }, tag("..")),
        value(Relation::After { far: false }, tag(".")),
        value(Relation::Before { far: true }, tag(",,")),
        value(Relation::Before { far: false }, tag(",")),
    ));
    let sign = alt((
        value(Relation::SameOrChild, tag("<=")),
        preceded(tag("<<<"), number).map(Relation::NthWord),
        preceded((tag("<<"), not(integer)), named_child).map(|child| Relation::Below { child, far: true }),
        preceded((tag(">>"), not(integer)), named_child).map(|child| Relation::Above { child, far: true }),
        preceded(tag("<"), child).map(|child| Relation::Below { child, far: false }),
        preceded(tag(">"), child).map(|child| Relation::Above { child, far: false }),
        preceded(tag("$"), sister),
        order,
        value(Relation::Same, tag("==")),
        value(Relation::Anywhere, tag(":")),
    ));
    preceded(multispace0, sign).parse(input)
}

/// What follows `$`.
fn sister(input: &str) -> Parsed<'_, Relation> {
    if input.starts_with(|character: char| character.is_ascii_digit()) {
        return fail(input, "sisters have no numbers; `$+` is the next one and `$-` the one before");
    }
    let either = |one, other| alt((tag(one), tag(other)));
    alt((
        value(Relation::RightSister { far: true }, either("++", "..")),
        value(Relation::LeftSister { far: true }, either("--", ",,")),
        value(Relation::RightSister { far: false }, either("+", ".")),
        value(Relation::LeftSister { far: false }, either("-", ",")),
        value(Relation::Sister, either("$", "")),
    ))
    .parse(input)
}

fn number(input: &str) -> Parsed<'_, i32> {
    let has_digits = input.strip_prefix('-').unwrap_or(input).starts_with(|character: char| character.is_ascii_digit());
    match integer(input) {
        Ok((_, 0)) | Err(_) if has_digits => fail(input, "children are counted from 1, or from -1 for the last"),
        other => other,
    }
}

fn child(input: &str) -> Parsed<'_, Child> {
    alt((number.map(Child::Nth), named_child)).parse(input)
}

fn named_child(input: &str) -> Parsed<'_, Child> {
    alt((
        value(Child::Nth(1), tag(",")),
        value(Child::Nth(-1), one_of("-`")),
        value(Child::Only, tag(":")),
        value(Child::Head, tag("#")),
        value(Child::Any, tag("")),
    ))
    .parse(input)
}
