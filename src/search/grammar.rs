//! The grammar of Tregex's patterns.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take, take_till1};
use nom::character::complete::{char, multispace0, usize as whole_number};
use nom::combinator::{consumed, not, opt, peek, recognize};
use nom::multi::{many0, many0_count, separated_list1};
use nom::sequence::{preceded, terminated};

use super::java_regex::JavaRegex;
use super::relation::{Child, Relation, chain, relation};
use super::rule::escaped;
use super::syntax::{Parsed, Problem, bracketed, deeper, fail, symbol};
use super::test::{Cut, Description, Mention, Name, Test};
use crate::tree::LabelSeparators;

/// The characters that end a label in a pattern, beside white space.
const SPECIAL: &str = "()/|@!#%&=?[]><~.,$:;{}";

/// Whether a label can stand after `@` as it is.
pub(super) fn is_plain_label(label: &str) -> bool {
    matches!(name(label), Ok(("", Name::Exact(_)))) && LabelSeparators::default().base(label) == label
}

fn joined(mut tests: Vec<Test>, join: fn(Vec<Test>) -> Test) -> Test {
    if tests.len() == 1 { tests.remove(0) } else { join(tests) }
}

/// Some versions of Tregex double the bar between relations.
fn or<'a>() -> impl Parser<&'a str, Output = &'a str, Error = Problem<'a>> {
    alt((symbol("||"), symbol("|")))
}

/// `A < B`, or several such with `|` between.
pub(super) fn patterns(input: &str, depth: usize) -> Parsed<'_, Test> {
    let pattern =
        (|input| operand(input, depth), opt(|input| relations(input, depth))).map(
            |(node, relations)| match relations {
                Some(relations) => Test::All(vec![node, relations]),
                None => node,
            },
        );
    separated_list1(or(), pattern).map(|tests| joined(tests, Test::Any)).parse(input)
}

/// `< A < B | < C`. Standing side by side, or `&`, binds tighter than `|`.
fn relations(input: &str, depth: usize) -> Parsed<'_, Test> {
    let one = move |input| modified_relation(input, depth);
    let all = (one, many0(preceded(opt(symbol("&")), one))).map(|(first, mut tests)| {
        tests.insert(0, first);
        joined(tests, Test::All)
    });
    separated_list1(or(), all).map(|tests| joined(tests, Test::Any)).parse(input)
}

/// A relation or a group of them, after any `!` and `?`.
fn modified_relation(input: &str, depth: usize) -> Parsed<'_, Test> {
    let Ok((rest, sign)) = alt((symbol("!"), symbol("?"))).parse(input) else {
        let grouped = |brackets| move |input| bracketed(input, brackets, depth, relations);
        return alt((grouped(["[", "]"]), grouped(["(", ")"]), |input| related(input, depth))).parse(input);
    };
    let (_, depth) = deeper(input, depth)?;
    let (rest, test) = modified_relation(rest, depth)?;
    match (sign, test) {
        ("!", Test::Optional(_)) | ("?", Test::Not(_)) => fail(input, "a relation cannot be both negated and optional"),
        ("!", Test::Not(inner)) => Ok((rest, *inner)),
        ("!", test) => Ok((rest, test.negated())),
        (_, test) => Ok((rest, Test::Optional(Box::new(test)))),
    }
}

/// A relation with its other node.
fn related(input: &str, depth: usize) -> Parsed<'_, Test> {
    let other = move |input| operand(input, depth);
    let children = preceded(symbol("<..."), |input| all_children(input, depth));
    let chained =
        (chain, |input| bracketed(input, ["(", ")"], depth, chain_link), other).map(|(relation, link, other)| {
            Test::Related { relation, through: Some(Box::new(link)), other: Box::new(other) }
        });
    let any_word = preceded((symbol("<<<"), not(nom::character::complete::i32)), other)
        .map(|word| Test::related(Relation::DESCENDANT, Test::All(vec![Test::IsWord, word])));
    let simple = (relation, other).map(|(relation, other)| Test::related(relation, other));
    alt((children, chained, any_word, simple)).parse(input)
}

/// `{ A ; B }`: the first child is A, the second is B, and there is no third.
fn all_children(input: &str, depth: usize) -> Parsed<'_, Test> {
    if peek(symbol("{")).parse(input).is_err() {
        return fail(input, "expected the children in braces, as in `<... { DT ; NN }`");
    }
    let list = |input, depth| separated_list1(symbol(";"), |input| patterns(input, depth)).parse(input);
    let (rest, children) = bracketed(input, ["{", "}"], depth, list)?;
    let nth = |place, child| Test::related(Relation::Below { child: Child::Nth(place), far: false }, child);
    let no_more = nth(children.len() as i32 + 1, Test::any_node()).negated();
    let tests = (1..).zip(children).map(|(place, child)| nth(place, child)).chain([no_more]);
    Ok((rest, Test::All(tests.collect())))
}

/// What stands in the parentheses of a chain.
fn chain_link(input: &str, _depth: usize) -> Parsed<'_, Test> {
    let (rest, (is_negated, description)) = (negation, description).parse(input)?;
    let test = Test::Described(description);
    Ok((rest, if is_negated { test.negated() } else { test }))
}

/// Whether an odd number of `!` stand here.
fn negation(input: &str) -> Parsed<'_, bool> {
    many0_count(symbol("!")).map(|count| count % 2 == 1).parse(input)
}

/// One node, or a pattern in parentheses.
fn operand(input: &str, depth: usize) -> Parsed<'_, Test> {
    if peek(symbol("(")).parse(input).is_ok() {
        return bracketed(input, ["(", ")"], depth, patterns);
    }
    let same = preceded(symbol("="), mention).map(Test::SameAs);
    let alike = (cut, preceded(symbol("~"), mention)).map(|(cut, mention)| Test::LabelledLike(mention, cut));
    let naming = preceded((symbol("="), not(char('='))), mention);
    let (rest, (is_negated, test, name)) = (negation, alt((same, alike, described)), opt(naming)).parse(input)?;
    let test = if is_negated { test.negated() } else { test };
    match name {
        Some(name) => Ok((rest, Test::All(vec![test, Test::Named(name)]))),
        None => Ok((rest, test)),
    }
}

fn mention(input: &str) -> Parsed<'_, Mention> {
    let input = input.trim_start();
    match label(input) {
        Ok((rest, name)) => Ok((rest, Mention { name: name.to_owned(), bytes_left: input.len() })),
        Err(_) => fail(input, "expected the name of a node"),
    }
}

/// A description, with any variable groups after it.
fn described(input: &str) -> Parsed<'_, Test> {
    let (after_description, description) = description(input)?;
    let variable = (preceded(symbol("#"), whole_number), preceded(symbol("%"), label.map(str::to_owned)));
    let (rest, variables) = many0(variable).parse(after_description)?;
    if variables.is_empty() {
        return Ok((rest, Test::Described(description)));
    }
    let [Name::Regex(regex)] = &description.names[..] else {
        return fail(after_description, "a variable group must follow a single /regex/");
    };
    if let Some((group, _)) = variables.iter().find(|(group, _)| *group >= regex.group_count()) {
        return fail(after_description, format!("this regex has no group {group}"));
    }
    let groups = Test::Groups { regex: regex.clone(), cut: description.cut, variables };
    Ok((rest, Test::All(vec![Test::Described(description), groups])))
}

fn cut(input: &str) -> Parsed<'_, Cut> {
    opt(symbol("@")).map(|sign| if sign.is_some() { Cut::All } else { Cut::Nothing }).parse(input)
}

/// `@NP|PP`. The bars between labels have no spaces beside them.
fn description(input: &str) -> Parsed<'_, Description> {
    let names = preceded(multispace0, separated_list1(char('|'), name));
    let (rest, found) = opt(consumed((cut, names))).parse(input)?;
    let Some((text, (cut, names))) = found else {
        let advice =
            "expected a label, /regex/, __ or `(`; a label with marks in it, such as PRP$, is written /^PRP\\$$/";
        return fail(input, advice);
    };
    if rest.starts_with("|@") {
        return fail(&rest[1..], "one @ at the start covers all the labels, as in @NP|VP");
    }
    if rest.starts_with("| ") && name(rest[1..].trim_start()).is_ok() {
        return fail(rest, "write `|` without spaces between labels, or with a space on each side between patterns");
    }
    if cut == Cut::All
        && let Some((label, base)) = unmatchable_label(&names)
    {
        let advice = format!("write /^{}/, or @{base} for every {base}", escaped(label));
        return fail(input, format!("the base label of {label} is {base}, so @{label} matches nothing; {advice}"));
    }
    Ok((rest, Description { text: text.trim().to_owned(), names, cut }))
}

/// A label such as `NP-SBJ`, which no base label can equal, with its base. Beside that base it does no harm.
fn unmatchable_label(names: &[Name]) -> Option<(&str, &str)> {
    let labels = names.iter().filter_map(|name| match name {
        Name::Exact(label) => Some(label.as_str()),
        _ => None,
    });
    let mut with_bases = labels.clone().map(|label| (label, LabelSeparators::default().base(label)));
    with_bases.find(|&(_, base)| !labels.clone().any(|other| other == base))
}

fn label(input: &str) -> Parsed<'_, &str> {
    take_till1(|character: char| character.is_whitespace() || SPECIAL.contains(character)).parse(input)
}

fn name(input: &str) -> Parsed<'_, Name> {
    let plain = label.map(|label| match label {
        "__" => Name::Any,
        "_ROOT_" => Name::Wrapper,
        _ => Name::Exact(label.to_owned()),
    });
    alt((regex, plain)).parse(input)
}

fn regex(input: &str) -> Parsed<'_, Name> {
    let body = recognize(many0_count(alt((is_not("\\/"), preceded(char('\\'), take(1_usize))))));
    let (rest, body) = preceded(char('/'), body).parse(input)?;
    let closed: Parsed<_> = terminated(tag("/"), not(label)).parse(rest);
    match (closed, JavaRegex::new(body)) {
        (Err(_), _) if rest.starts_with('/') => fail(&rest[1..], "a regex takes no flags after it; write /(?i)text/"),
        (Err(_), _) => fail(input, "this regex is never closed"),
        (Ok((rest, _)), Ok(regex)) => Ok((rest, Name::Regex(regex))),
        (Ok(_), Err(problem)) => fail(input, format!("bad regex: {problem}")),
    }
}
