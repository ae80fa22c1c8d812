//! What the parsers of patterns and conditions share: errors that point into the text, and a limit on nesting.

use nom::bytes::complete::tag;
use nom::character::complete::multispace0;
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;
use nom::{Err, IResult, Parser};

use crate::Located;

/// The parsers and the matcher recurse on brackets, so their depth is limited.
const DEEPEST: usize = 50;

#[derive(Debug)]
pub struct Problem<'a> {
    rest: &'a str,
    message: String,
}

impl<'a> ParseError<&'a str> for Problem<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Self { rest, message: "this is not expected here".to_owned() }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'a, T> = IResult<&'a str, T, Problem<'a>>;

/// An error that no other reading can mend.
pub fn fail<'a, T>(rest: &'a str, message: impl Into<String>) -> Parsed<'a, T> {
    Err(Err::Failure(Problem { rest: rest.trim_start(), message: message.into() }))
}

/// A fixed text, after any white space.
pub fn symbol<'a>(text: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Problem<'a>> {
    preceded(multispace0, tag(text))
}

/// What `inner` parses, one level deeper, between two brackets.
pub fn bracketed<'a, T>(
    input: &'a str,
    [open, close]: [&'static str; 2],
    depth: usize,
    inner: impl Fn(&'a str, usize) -> Parsed<'a, T>,
) -> Parsed<'a, T> {
    let (rest, _) = symbol(open).parse(input)?;
    let (_, depth) = deeper(input, depth)?;
    let (rest, value) = inner(rest, depth)?;
    match symbol(close).parse(rest) {
        Ok((rest, _)) => Ok((rest, value)),
        Err(_) if rest.trim().is_empty() => fail(input, format!("this `{open}` is never closed")),
        Err(_) => fail(rest, format!("expected `{close}`")),
    }
}

pub fn deeper(input: &str, depth: usize) -> Parsed<'_, usize> {
    if depth < DEEPEST {
        Ok((input, depth + 1))
    } else {
        fail(input, format!("nested deeper than the limit of {DEEPEST}"))
    }
}

/// The value, if all of `text` was parsed; `leftover` is the message for a rest.
pub fn finish<T>(what: &str, text: &str, parsed: Parsed<T>, leftover: &str) -> Result<T, Box<Located>> {
    let Problem { rest, message } = match parsed {
        Ok((rest, value)) if rest.trim().is_empty() => return Ok(value),
        Ok((rest, _)) => Problem { rest: rest.trim_start(), message: leftover.to_owned() },
        Err(Err::Error(problem) | Err::Failure(problem)) => problem,
        Err(Err::Incomplete(_)) => Problem { rest: "", message: "it ends too early".to_owned() },
    };
    Err(Box::new(Located::new(what, text, text.len() - rest.len(), message)))
}
