//! Tregex's relations and their spellings.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{i32 as integer, multispace0, one_of};
use nom::combinator::{not, value};
use nom::sequence::preceded;

use super::syntax::{Parsed, fail};

/// Which children of a node count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    Any,
    Only,
    /// From 1; negative from the last.
    Nth(i32),
}

/// Where the other node is. With `far`, it may be any number of such steps away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Below { child: Child, far: bool },
    Above { child: Child, far: bool },
    RightSister { far: bool },
    LeftSister { far: bool },
    Sister,
    After { far: bool },
    Before { far: bool },
    Same,
}

const UNSUPPORTED: [(&str, &str); 11] = [
    ("<<#", "head"),
    (">>#", "head"),
    ("<#", "head"),
    (">#", "head"),
    ("<+(", "chain"),
    (">+(", "chain"),
    (".+(", "chain"),
    (",+(", "chain"),
    ("<...", "subtree"),
    ("<<<", "leaf"),
    ("<=", "parent-or-same"),
];

pub fn relation(input: &str) -> Parsed<'_, Relation> {
    let (input, _) = multispace0(input)?;
    if let Some((spelling, kind)) = UNSUPPORTED.iter().find(|(spelling, _)| input.starts_with(spelling)) {
        return fail(input, format!("the {kind} relation {} is not supported", spelling.trim_end_matches('(')));
    }
    let either = |one, other| alt((tag(one), tag(other)));
    let sisters = alt((
        value(Relation::RightSister { far: true }, either("$++", "$..")),
        value(Relation::LeftSister { far: true }, either("$--", "$,,")),
        value(Relation::RightSister { far: false }, either("$+", "$.")),
        value(Relation::LeftSister { far: false }, either("$-", "$,")),
        value(Relation::Sister, either("$$", "$")),
    ));
    let order = alt((
        value(Relation::After { far: true }, tag("..")),
        value(Relation::After { far: false }, tag(".")),
        value(Relation::Before { far: true }, tag(",,")),
        value(Relation::Before { far: false }, tag(",")),
    ));
    alt((
        preceded((tag("<<"), not(integer)), named_child).map(|child| Relation::Below { child, far: true }),
        preceded((tag(">>"), not(integer)), named_child).map(|child| Relation::Above { child, far: true }),
        preceded(tag("<"), alt((numbered_child, named_child))).map(|child| Relation::Below { child, far: false }),
        preceded(tag(">"), alt((numbered_child, named_child))).map(|child| Relation::Above { child, far: false }),
        sisters,
        order,
        value(Relation::Same, tag("==")),
    ))
    .parse(input)
}

fn numbered_child(input: &str) -> Parsed<'_, Child> {
    let digits = input.strip_prefix('-').unwrap_or(input).starts_with(|c: char| c.is_ascii_digit());
    match integer(input) {
        Ok((_, 0)) | Err(_) if digits => fail(input, "children are counted from 1, or from -1 for the last"),
        other => other.map(|(rest, place)| (rest, Child::Nth(place))),
    }
}

fn named_child(input: &str) -> Parsed<'_, Child> {
    alt((
        value(Child::Nth(1), tag(",")),
        value(Child::Nth(-1), one_of("-`")),
        value(Child::Only, tag(":")),
        value(Child::Any, tag("")),
    ))
    .parse(input)
}
