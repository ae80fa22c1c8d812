//! Formulas over counts, such as `100 * OV / (OV + VO)`: a weighted sum, or one such sum over another.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::multispace0;
use nom::combinator::value;
use nom::sequence::preceded;

use crate::search::syntax::{Parsed, bracketed, fail, symbol};

/// The terms of a sum are the words, the trees, and then the matches of each pattern.
pub(super) const WORDS: usize = 0;
pub(super) const TREES: usize = 1;
pub(super) const FIRST_PATTERN: usize = 2;

/// A weight for each term. Those past its end have none.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sum(Vec<f64>);

impl Sum {
    pub fn term(term: usize) -> Self {
        let mut weights = vec![0.0; term + 1];
        weights[term] = 1.0;
        Self(weights)
    }

    fn weight(&self, term: usize) -> f64 {
        self.0.get(term).copied().unwrap_or(0.0)
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self((0..self.0.len().max(other.0.len())).map(|term| self.weight(term) + other.weight(term)).collect())
    }

    pub fn times(&self, factor: f64) -> Self {
        Self(self.0.iter().map(|weight| weight * factor).collect())
    }

    pub fn of(&self, terms: &[u64]) -> f64 {
        self.0.iter().zip(terms).map(|(weight, &count)| weight * count as f64).sum()
    }

    /// The values that this sum over another can take: from 0 to 1 for a share, and from 0 up for most.
    pub fn range_over(&self, below: &Self) -> RangeInclusive<f64> {
        if self.0.iter().chain(&below.0).any(|&weight| weight < 0.0) {
            return f64::NEG_INFINITY..=f64::INFINITY;
        }
        let own_terms = (0..self.0.len()).filter(|&term| self.weight(term) > 0.0);
        0.0..=own_terms.map(|term| self.weight(term) / below.weight(term)).fold(0.0, f64::max)
    }
}

/// How an item follows from the terms.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Formula {
    Count(Sum),
    Ratio(Sum, Sum),
}

/// What a part of a formula comes to.
#[derive(Clone, Debug)]
enum Value {
    Number(f64),
    Formula(Formula),
}

impl Value {
    /// `None` if the result is neither a sum nor a ratio of two.
    fn apply(self, operator: &str, other: Self) -> Option<Self> {
        use Formula::{Count, Ratio};
        let formula = match (self, operator, other) {
            (Self::Formula(Count(one)), "+", Self::Formula(Count(other))) => Count(one.plus(&other)),
            (Self::Formula(Count(one)), "-", Self::Formula(Count(other))) => Count(one.plus(&other.times(-1.0))),
            (Self::Formula(Count(above)), "/", Self::Formula(Count(below))) => Ratio(above, below),
            (Self::Formula(formula), "*", Self::Number(factor))
            | (Self::Number(factor), "*", Self::Formula(formula)) => formula.times(factor),
            (Self::Formula(formula), "/", Self::Number(divisor)) if divisor != 0.0 => formula.times(1.0 / divisor),
            _ => return None,
        };
        Some(Self::Formula(formula))
    }
}

impl Formula {
    fn times(self, factor: f64) -> Self {
        match self {
            Self::Count(sum) => Self::Count(sum.times(factor)),
            Self::Ratio(above, below) => Self::Ratio(above.times(factor), below),
        }
    }
}

/// Parses formulas over the items that are defined so far.
pub(super) struct FormulaParser<'a> {
    pub items: &'a [(String, Formula)],
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || "_-.".contains(character)
}

impl FormulaParser<'_> {
    /// Whether a text is a name or a number alone, which as a definition is a label to look for.
    pub fn is_lone_name(text: &str) -> bool {
        text.trim_matches(|character: char| character.is_whitespace() || "()".contains(character))
            .chars()
            .all(is_name_character)
            && !text.contains("()")
    }

    /// Whether a text has only the characters of formulas, and so was most likely meant as one.
    pub fn resembles_formula(text: &str) -> bool {
        let fits =
            |character: char| is_name_character(character) || character.is_whitespace() || "()+*/".contains(character);
        text.chars().all(fits) && !text.trim_start().starts_with('/')
    }

    pub fn formula<'t>(&self, input: &'t str) -> Parsed<'t, Formula> {
        match self.sum(input, 0)? {
            (rest, Value::Formula(formula)) => Ok((rest, formula)),
            (_, Value::Number(_)) => fail(input, "a formula needs something that is counted"),
        }
    }

    fn sum<'t>(&self, input: &'t str, depth: usize) -> Parsed<'t, Value> {
        let product = |input| Self::chain(input, ["*", "/"], |input| self.factor(input, depth));
        Self::chain(input, ["+", "-"], product)
    }

    /// Operands with either of two operators between them, worked out from the left.
    fn chain<'t>(
        input: &'t str,
        [one, other]: [&'static str; 2],
        operand: impl Fn(&'t str) -> Parsed<'t, Value>,
    ) -> Parsed<'t, Value> {
        let (mut rest, mut left) = operand(input)?;
        while let Ok((after_operator, operator)) = alt((symbol(one), symbol(other))).parse(rest) {
            let (after_operand, right) = operand(after_operator)?;
            let Some(result) = left.apply(operator, right) else {
                return fail(rest, "a formula is a sum of counts, or one such sum over another, times any number");
            };
            (rest, left) = (after_operand, result);
        }
        Ok((rest, left))
    }

    fn factor<'t>(&self, input: &'t str, depth: usize) -> Parsed<'t, Value> {
        if input.trim_start().starts_with('(') {
            return bracketed(input, ["(", ")"], depth, |input, depth| self.sum(input, depth));
        }
        if let Ok((rest, term)) = alt((value(WORDS, symbol("words()")), value(TREES, symbol("trees()")))).parse(input) {
            return Ok((rest, Value::Formula(Formula::Count(Sum::term(term)))));
        }
        let name: Parsed<_> = preceded(multispace0, take_while1(is_name_character)).parse(input);
        let Ok((rest, name)) = name else { return fail(input, "expected a name, a number, words() or trees()") };
        match (self.items.iter().find(|(known, _)| known == name), name.parse::<f64>()) {
            (Some((_, formula)), _) => Ok((rest, Value::Formula(formula.clone()))),
            (None, Ok(number)) if number.is_finite() => Ok((rest, Value::Number(number))),
            _ => fail(input, format!("nothing before this formula is called {name}")),
        }
    }
}
