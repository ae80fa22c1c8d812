//! Tregex's pattern language.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take};
use nom::character::complete::{char, multispace0};
use nom::combinator::{not, opt, peek, recognize};
use nom::multi::{many0, many0_count, separated_list1};
use nom::sequence::preceded;
use regex::Regex;

use super::relation::{Relation, relation};
use super::syntax::{Parsed, Problem, bracketed, deeper, fail, finish, symbol};
use crate::Located;

/// The characters that end a label in a pattern.
const SPECIAL: &str = " \t\r\n()/|@!#%&=?[]><~.,$:;{}";

#[derive(Clone, Debug)]
pub(super) enum Name {
    Any,
    Exact(String),
    Regex(Regex),
}

/// A test of a node.
#[derive(Clone, Debug)]
pub(super) enum Test {
    /// Its label, or its base label, is one of these.
    Named {
        names: Vec<Name>,
        by_base: bool,
    },
    /// It stands in a relation to a node that passes a test.
    Related(Relation, Box<Test>),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// A parsed Tregex pattern.
#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    pub(super) test: Test,
}

impl FromStr for Pattern {
    type Err = Box<Located>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let leftover = |rest: &str| {
            unsupported(rest).unwrap_or("expected a relation such as <, or the end of the pattern").to_owned()
        };
        Ok(Self { text: text.to_owned(), test: finish("pattern", text, nodes(text, 0), leftover)? })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

/// The parts of Tregex that are not here.
fn unsupported(rest: &str) -> Option<&'static str> {
    Some(match rest.trim_start().chars().next()? {
        '=' | '~' => "named nodes and back-references are not supported",
        '#' | '%' => "variable groups are not supported",
        '?' => "optional relations are not supported; leave this one out, which matches the same nodes",
        ':' | ';' => "patterns in several parts are not supported",
        _ => return None,
    })
}

fn joined(mut tests: Vec<Test>, join: fn(Vec<Test>) -> Test) -> Test {
    if tests.len() == 1 { tests.remove(0) } else { join(tests) }
}

/// Some versions of Tregex double the bar between relations.
fn or<'a>() -> impl Parser<&'a str, Output = &'a str, Error = Problem<'a>> {
    alt((symbol("||"), symbol("|")))
}

/// `A < B`, or several such with `|` between.
fn nodes(input: &str, depth: usize) -> Parsed<'_, Test> {
    let node = |input| {
        let (rest, (head, more)) =
            (|input| operand(input, depth), opt(|input| relations(input, depth))).parse(input)?;
        if let Some(message) = unsupported(rest) {
            return fail(rest, message);
        }
        Ok((rest, joined(std::iter::once(head).chain(more).collect(), Test::All)))
    };
    separated_list1(or(), node).map(|tests| joined(tests, Test::Any)).parse(input)
}

/// `< A < B | < C`. Standing side by side, or `&`, binds tighter than `|`.
fn relations(input: &str, depth: usize) -> Parsed<'_, Test> {
    let one = move |input| modified_relation(input, depth);
    let all = (one, many0(preceded(opt(symbol("&")), one)))
        .map(|(first, more)| joined([vec![first], more].concat(), Test::All));
    separated_list1(or(), all).map(|tests| joined(tests, Test::Any)).parse(input)
}

fn modified_relation(input: &str, depth: usize) -> Parsed<'_, Test> {
    let negated = |input| {
        let (rest, _) = symbol("!").parse(input)?;
        let (rest, test) = modified_relation(rest, deeper(input, depth)?.1)?;
        Ok((rest, Test::Not(Box::new(test))))
    };
    let related =
        (relation, |input| operand(input, depth)).map(|(relation, other)| Test::Related(relation, Box::new(other)));
    let grouped = |brackets| move |input| bracketed(input, brackets, depth, relations);
    alt((negated, grouped(["[", "]"]), grouped(["(", ")"]), related)).parse(input)
}

/// A node by its description, or a pattern in parentheses.
fn operand(input: &str, depth: usize) -> Parsed<'_, Test> {
    if peek(symbol("(")).parse(input).is_ok() {
        return bracketed(input, ["(", ")"], depth, nodes);
    }
    let (rest, (negated, by_base)) = (opt(symbol("!")), opt(symbol("@"))).parse(input)?;
    let Some((rest, names)) =
        opt(separated_list1(symbol("|"), name)).parse(rest).map(|(rest, names)| Some(rest).zip(names))?
    else {
        let advice =
            "expected a label, /regex/, __ or `(`; a label with marks in it, such as PRP$, is written /^PRP\\$$/";
        return fail(rest, unsupported(rest).unwrap_or(advice));
    };
    let test = Test::Named { names, by_base: by_base.is_some() };
    Ok((rest, if negated.is_some() { Test::Not(Box::new(test)) } else { test }))
}

fn name(input: &str) -> Parsed<'_, Name> {
    let label =
        is_not(SPECIAL).map(|label: &str| if label == "__" { Name::Any } else { Name::Exact(label.to_owned()) });
    preceded(multispace0, alt((regex, label))).parse(input)
}

fn regex(input: &str) -> Parsed<'_, Name> {
    let body = recognize(many0_count(alt((is_not("\\/"), preceded(char('\\'), take(1_usize))))));
    let (rest, body) = preceded(char('/'), body).parse(input)?;
    let closed: Parsed<_> = (tag("/"), not(is_not(SPECIAL))).parse(rest);
    match (closed, Regex::new(body)) {
        (Err(_), _) if rest.starts_with('/') => fail(&rest[1..], "a regex takes no flags after it; write /(?i)text/"),
        (Err(_), _) => fail(input, "this regex is never closed"),
        (Ok((rest, _)), Ok(regex)) => Ok((rest, Name::Regex(regex))),
        (Ok(_), Err(error)) => {
            let error = error.to_string();
            fail(input, format!("bad regex: {}", error.rsplit("error: ").next().unwrap_or(&error)))
        }
    }
}

/// Whether a label can stand in a pattern as it is.
pub(super) fn is_plain_label(label: &str) -> bool {
    matches!(name(label), Ok(("", Name::Exact(_))))
}
