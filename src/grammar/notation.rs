//! Reads rules in NLTK's notation.

use foldhash::HashSet;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while};
use nom::character::complete::{char, none_of, one_of, satisfy};
use nom::combinator::{not, recognize, value};
use nom::multi::{many0_count, many1_count};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::{Flaw, Grammar, Rule, Symbol};
use crate::vocabulary::Vocabulary;
// Names are spelt as in trees, so that `(` is the `-LRB-` that is read back.
use crate::write::with_escaped_brackets as spelling;

const FORM: &str = "a rule looks like: NP -> N | N \"who\" VP";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token<'a> {
    Arrow,
    Bar,
    LineEnd,
    Bare(&'a str),
    Quoted(&'a str),
}

/// A thing after its offset.
type Placed<T> = (usize, T);

fn ends_line(c: char) -> bool {
    c == '\n' || c == '\r'
}

/// Blanks, a comment, or a backslash that joins two lines.
fn filler(text: &str) -> IResult<&str, usize> {
    let is_blank = |c: char| (c.is_whitespace() || c == '\u{FEFF}') && !ends_line(c);
    let joint = (char('\\'), take_while(is_blank), alt((tag("\r\n"), tag("\n"), tag("\r"))));
    many0_count(alt((recognize(satisfy(is_blank)), recognize((char('#'), take_till(ends_line))), recognize(joint))))
        .parse(text)
}

fn token(text: &str) -> IResult<&str, Token<'_>> {
    let arrow = || alt((tag("->"), tag("-->"), tag("→")));
    let quoted = |mark| delimited(char(mark), take_till(move |c| c == mark || ends_line(c)), char(mark));
    let letter = (not(arrow()), satisfy(|c| !c.is_whitespace() && c != '|' && c != '"'));
    alt((
        value(Token::Arrow, arrow()),
        value(Token::Bar, char('|')),
        value(Token::LineEnd, one_of("\r\n")),
        alt((quoted('"'), quoted('\''))).map(Token::Quoted),
        recognize((nom::combinator::peek(none_of("'")), many1_count(letter))).map(Token::Bare),
    ))
    .parse(text)
}

/// The tokens and their offsets. The last is a line end.
fn tokens(text: &str) -> Result<Vec<Placed<Token<'_>>>, Flaw> {
    let (mut found, mut rest) = (Vec::new(), text);
    loop {
        rest = filler(rest).map_or(rest, |(rest, _)| rest);
        let at = text.len() - rest.len();
        if rest.is_empty() {
            found.push((at, Token::LineEnd));
            return Ok(found);
        }
        let unclosed = |_| Flaw::new(at, "this quote is never closed", "a word with ' in it goes in double quotes");
        let (after, token) = token(rest).map_err(unclosed)?;
        check(token, at)?;
        found.push((at, token));
        rest = after;
    }
}

/// Refuses symbols that would give other trees than their author expects.
fn check(token: Token, at: usize) -> Result<(), Flaw> {
    let is_probability = |name: &str| {
        name.strip_suffix(']')
            .and_then(|rest| rest.rsplit_once('['))
            .is_some_and(|(_, inside)| inside.parse::<f64>().is_ok())
    };
    let (message, help) = match token {
        Token::Quoted("") | Token::Bare("ε") => return Err(empty_rule(at)),
        Token::Bare(name) if is_probability(name) => {
            ("rules cannot have probabilities", "remove them; sampling gives all trees of one length the same chance")
        }
        Token::Bare(name) | Token::Quoted(name) if name.contains(|c: char| c.is_whitespace() || c.is_control()) => {
            ("a symbol cannot hold a space or a control character", "write it as several words, or join them with _")
        }
        Token::Bare(name @ ("-NONE-" | "CODE")) | Token::Quoted(name @ ("-NONE-" | "CODE")) => {
            return Err(Flaw::new(
                at,
                format!("`{name}` is removed from every tree that is read"),
                "give it another name",
            ));
        }
        _ => return Ok(()),
    };
    Err(Flaw::new(at, message, help))
}

fn empty_rule(at: usize) -> Flaw {
    Flaw::new(at, "a rule cannot be empty", "a phrase needs a word; add a rule without the optional part instead")
}

/// One right side, as it is written.
struct Written<'a> {
    label: &'a str,
    at: usize,
    children: Vec<Token<'a>>,
}

/// The rules, and the label that `%start` names. A rule ends with its line, unless the next begins with a bar.
fn rules<'a>(mut tokens: &[Placed<Token<'a>>]) -> Result<(Vec<Written<'a>>, Option<Placed<&'a str>>), Flaw> {
    let (mut rules, mut start, mut in_rule) = (Vec::<Written>::new(), None, false);
    while let Some(&(at, token)) = tokens.first() {
        let following = tokens.get(1).map_or(at, |next| next.0);
        let mut used = 1;
        match (token, &tokens[1..], rules.last_mut()) {
            (Token::LineEnd, ..) => in_rule = false,
            (Token::Bare("%start"), &[(at, Token::Bare(label)), ..], _) if !in_rule => {
                (start, used) = (Some((at, label)), 2)
            }
            (Token::Bare(label), &[(_, Token::Arrow), (at, _), ..], _) => {
                rules.push(Written { label, at, children: Vec::new() });
                (in_rule, used) = (true, 2);
            }
            (Token::Bar, _, Some(&mut Written { label, .. })) => {
                rules.push(Written { label, at: following, children: Vec::new() });
                in_rule = true;
            }
            (Token::Bare(_) | Token::Quoted(_), _, Some(rule)) if in_rule => rule.children.push(token),
            (Token::Bare(_), ..) => return Err(Flaw::new(following, "expected `->` here", FORM)),
            _ => return Err(Flaw::new(at, "a rule begins with one label, without quotes", FORM)),
        }
        tokens = &tokens[used..];
    }
    Ok((rules, start))
}

/// A grammar that is not yet checked, and the offset of each of its rules.
pub fn parse(text: &str) -> Result<(Grammar, Vec<usize>), Flaw> {
    let (written, start) = rules(&tokens(text)?)?;
    if written.is_empty() {
        return Err(Flaw::new(0, "the grammar has no rules", FORM));
    }
    let (mut labels, mut words) =
        (written.iter().map(|rule| spelling(rule.label)).collect::<Vocabulary>(), Vocabulary::default());
    let (mut rules, mut places, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
    for Written { label, at, children } in written {
        let symbol = |token| match token {
            Token::Bare(name) if let Some(label) = labels.number(&spelling(name)) => Some(Symbol::Phrase(label)),
            Token::Bare(name) | Token::Quoted(name) => Some(Symbol::Word(words.add(&spelling(name)))),
            _ => None,
        };
        let children: Vec<_> = children.into_iter().filter_map(symbol).collect();
        if children.is_empty() {
            return Err(empty_rule(at));
        }
        let rule = Rule { label: labels.add(&spelling(label)), children };
        // A rule that is written twice would list its trees twice.
        if seen.insert(rule.clone()) {
            rules.push(rule);
            places.push(at);
        }
    }
    let named =
        |(at, name)| labels.number(&spelling(name)).ok_or_else(|| Flaw::new(at, "this label has no rule", FORM));
    let start = start.map_or(Ok(0), named)?;
    Ok((Grammar { labels: labels.into(), words: words.into(), rules, start, order: Vec::new() }, places))
}
