//! Conditions on measures, such as `max_center_embedding >= 3 and leaves_inside < 20`.

use std::cmp::Ordering;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while1};
use nom::character::complete::{multispace0, satisfy};
use nom::combinator::{not, value};
use nom::multi::separated_list1;
use nom::number::complete::recognize_float;
use nom::sequence::preceded;

use super::syntax::{Parsed, Problem, bracketed, deeper, fail, finish, symbol};
use crate::Located;
use crate::measure::{Measure, Measured};
use crate::tree::NodeId;

/// Values this close are equal, so that `rogers_j >= 0.3` holds for 3/10 however it was rounded.
const TOLERANCE: f64 = 1e-12;

#[derive(Clone, Copy, Debug)]
enum Operand {
    Number(f64),
    Measure(&'static Measure),
}

#[derive(Clone, Debug)]
enum Clause {
    /// The orderings of the two operands for which it holds.
    Compare(Operand, &'static [Ordering], Operand),
    Not(Box<Clause>),
    All(Vec<Clause>),
    Any(Vec<Clause>),
}

/// Comparisons of measures and numbers, joined with `and`, `or`, `not` and parentheses.
#[derive(Clone, Debug)]
pub struct Condition(Clause);

impl Condition {
    /// Whether it holds at a node; `None` if that depends on a measure that is undefined there.
    pub(crate) fn holds(&self, measured: &mut Measured, node: NodeId) -> Option<bool> {
        self.0.holds(measured, node)
    }
}

impl Operand {
    fn value(self, measured: &mut Measured, node: NodeId) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Measure(measure) => measured.value(measure, node),
        }
    }
}

impl Clause {
    fn holds(&self, measured: &mut Measured, node: NodeId) -> Option<bool> {
        match self {
            Self::Compare(left, orderings, right) => {
                let (left, right) = (left.value(measured, node)?, right.value(measured, node)?);
                let ordering = if (left - right).abs() <= TOLERANCE { Ordering::Equal } else { left.total_cmp(&right) };
                Some(orderings.contains(&ordering))
            }
            Self::Not(clause) => Some(!clause.holds(measured, node)?),
            Self::All(clauses) => Self::joined(clauses, false, measured, node),
            Self::Any(clauses) => Self::joined(clauses, true, measured, node),
        }
    }

    /// One clause with the `decisive` value gives it to the whole, whatever is undefined in the others.
    fn joined(clauses: &[Self], decisive: bool, measured: &mut Measured, node: NodeId) -> Option<bool> {
        let mut outcome = Some(!decisive);
        for clause in clauses {
            match clause.holds(measured, node) {
                Some(value) if value == decisive => return Some(decisive),
                Some(_) => {}
                None => outcome = None,
            }
        }
        outcome
    }
}

impl FromStr for Condition {
    type Err = Box<Located>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        finish("condition", text, clauses(text, 0), "expected `and`, `or` or the end").map(Self)
    }
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn keyword<'a>(word: &'static str) -> impl Parser<&'a str, Output = (), Error = Problem<'a>> {
    value((), (multispace0, tag_no_case(word), not(satisfy(is_name_character))))
}

fn clauses(input: &str, depth: usize) -> Parsed<'_, Clause> {
    let all = separated_list1(keyword("and"), |input| clause(input, depth)).map(Clause::All);
    separated_list1(keyword("or"), all).map(Clause::Any).parse(input)
}

fn clause(input: &str, depth: usize) -> Parsed<'_, Clause> {
    let negated = |input| {
        let (rest, ()) = keyword("not").parse(input)?;
        let (_, depth) = deeper(input, depth)?;
        let (rest, inner) = clause(rest, depth)?;
        Ok((rest, Clause::Not(Box::new(inner))))
    };
    let compared =
        (operand, comparison, operand).map(|(left, orderings, right)| Clause::Compare(left, orderings, right));
    alt((negated, |input| bracketed(input, ["(", ")"], depth, clauses), compared)).parse(input)
}

fn comparison(input: &str) -> Parsed<'_, &'static [Ordering]> {
    use Ordering::{Equal, Greater, Less};
    const SIGNS: [(&str, &[Ordering]); 7] = [
        ("<=", &[Less, Equal]),
        (">=", &[Greater, Equal]),
        ("!=", &[Less, Greater]),
        ("==", &[Equal]),
        ("=", &[Equal]),
        ("<", &[Less]),
        (">", &[Greater]),
    ];
    for (sign, orderings) in SIGNS {
        if let Ok((rest, _)) = symbol(sign).parse(input) {
            return Ok((rest, orderings));
        }
    }
    fail(input, "expected one of < <= > >= = !=")
}

fn operand(input: &str) -> Parsed<'_, Operand> {
    let number: Parsed<_> =
        preceded(multispace0, recognize_float).map_opt(|digits: &str| digits.parse().ok()).parse(input);
    let name: Parsed<_> = preceded(multispace0, take_while1(is_name_character)).parse(input);
    match (number, name) {
        (Ok((rest, number)), _) => Ok((rest, Operand::Number(number))),
        (_, Ok((rest, name))) => match Measure::named(name) {
            Ok(measure) => Ok((rest, Operand::Measure(measure))),
            Err(unknown) => fail(input, unknown.to_string()),
        },
        _ => fail(input, "expected a measure or a number"),
    }
}
