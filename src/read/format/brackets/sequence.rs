//! Parses the notation that puts the label before its bracket: `S(NP(N) VP(Vi) .)`.

use super::token::{Escapes, Lexer, ends_atom, is_space};
use crate::read::error::{FaultKind, Flaw};
use crate::read::{Dialect, Tally};
use crate::tree::{Kind, Span, TreeBuilder};

/// Parses `text` into `builder`. The terminals are word classes, so each is its own tag.
/// With a grammar's `symbols`, they need no spaces between them.
pub fn parse(
    text: &str,
    dialect: &Dialect,
    symbols: &[String],
    builder: &mut TreeBuilder,
    tally: &mut Tally,
) -> Result<(), Flaw> {
    builder.start_in(text, dialect.separators);
    let unspaced = symbols.is_empty() && !text.bytes().any(is_space);
    let mut lexer = Lexer::new(text.as_bytes(), Escapes::None);
    while let Some(byte) = lexer.next_byte() {
        let at = lexer.offset();
        if byte == b')' {
            lexer.bump();
            tally.childless_nodes += u64::from(!builder.close());
            if unspaced && lexer.peek().is_some_and(|next| !ends_atom(next)) {
                return Err(FaultKind::Unspaced.at(at + 1));
            }
            continue;
        }
        let atom = lexer.atom();
        let mut parts = segment(text, atom, symbols).ok_or(FaultKind::Unspaced.at(at))?;
        let label = (lexer.peek() == Some(b'(')).then(|| parts.pop().unwrap_or_default());
        for word in parts {
            builder.leaf_span(word, word, Kind::Word);
        }
        if let Some(label) = label {
            lexer.bump();
            builder.open_span(label);
        }
    }
    Ok(())
}

/// Cuts an atom into symbols; `None` unless that can be done in just one way, or it is itself a symbol.
fn segment(text: &str, atom: Span, symbols: &[String]) -> Option<Vec<Span>> {
    let run = &text[atom.range()];
    if symbols.is_empty() || symbols.iter().any(|symbol| symbol == run) {
        return Some(vec![atom]);
    }
    // For each offset: in how many ways the rest can be cut (0, 1 or more), and the first symbol's length.
    let mut ways = vec![(0_u8, 0); run.len() + 1];
    ways[run.len()].0 = 1;
    for at in (0..run.len()).rev() {
        for symbol in symbols.iter().filter(|symbol| run.as_bytes()[at..].starts_with(symbol.as_bytes())) {
            let further = ways[at + symbol.len()].0;
            if further > 0 {
                ways[at] = ((ways[at].0 + further).min(2), symbol.len());
            }
        }
    }
    let start = atom.start as usize;
    let cuts = std::iter::successors(Some(0), |&at| Some(at + ways[at].1)).take_while(|&at| at < run.len());
    (ways[0].0 == 1).then(|| cuts.map(|at| Span::new(start + at, start + at + ways[at].1)).collect())
}
