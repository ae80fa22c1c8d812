//! Counts the nodes that patterns match, all in one pass, and works out the formulas over those counts.

use std::sync::Arc;

use super::formula::{FIRST_PATTERN, Formula, Sum, TREES, WORDS};
use super::{Amount, Definitions, GroupCounts, Item, Pass, RATE_BASE, count_words};
use crate::read::{Origin, ReadError, Reading};
use crate::search::{NullViews, PatternError, Program, Searcher, Wanted};
use crate::stats::{Estimate, Jackknife, Neighbours};
use crate::tree::Tree;

/// What counting the patterns found.
pub struct Matched {
    pub groups: Vec<GroupCounts>,
    pub reading: Reading,
    /// Whether any pattern saw null elements.
    pub saw_nulls: bool,
    /// The descriptions in the patterns that no node fits.
    pub never_found: Vec<String>,
}

struct Counter<'a> {
    nulls: NullViews<'a>,
    searcher: Searcher,
}

impl Counter<'_> {
    /// Adds a tree to the terms of formulas.
    fn count(&mut self, terms: &mut Vec<u64>, tree: &Tree, origin: Origin) -> Result<(), PatternError> {
        let dialect = &origin.file.dialect;
        let views = self.nulls.of(tree, dialect);
        terms.resize(FIRST_PATTERN + views.sees_nulls.len(), 0);
        terms[WORDS] += count_words(tree, dialect);
        terms[TREES] += 1;
        let mut count = |tree, is_due: &dyn Fn(usize) -> bool| {
            let searched = self.searcher.search(tree, dialect)?;
            for (pattern, term) in terms[FIRST_PATTERN..].iter_mut().enumerate().filter(|(pattern, _)| is_due(*pattern))
            {
                *term += searched.count(pattern, Wanted::Node)?;
            }
            Ok(())
        };
        let Some(cleaned) = views.cleaned else { return count(views.as_read, &|_| true) };
        count(views.as_read, &|pattern| views.sees_nulls[pattern])?;
        count(cleaned, &|pattern| !views.sees_nulls[pattern])
    }
}

/// Each defined item, in each group.
pub fn count_matches(pass: Pass, definitions: &Definitions) -> Result<Matched, ReadError> {
    let program = Arc::new(Program::new(&definitions.patterns));
    let new_counter = || Counter {
        nulls: NullViews::new(&definitions.patterns, pass.keep_nulls, pass.source.cleaning()),
        searcher: Searcher::new(program.clone()),
    };
    let add = |counter: &mut Counter, terms: &mut Vec<u64>, tree: &Tree, origin: Origin| {
        if let Err(why) = counter.count(terms, tree, origin) {
            origin.refuse(why);
        }
    };
    let mut groups = Vec::new();
    let (counters, reading) = pass.run(new_counter, add, |group, units, terms| {
        let items =
            definitions.items.iter().map(|(name, formula)| item(name, formula, &terms, units.neighbours())).collect();
        let words = terms.iter().filter_map(|unit| unit.get(WORDS)).sum();
        groups.push(GroupCounts::new(group, units, words, items));
    })?;
    let saw_nulls = counters.iter().any(|counter| counter.nulls.were_seen);
    let never_found = Searcher::review(counters.iter().map(|counter| &counter.searcher))?;
    Ok(Matched { groups, reading, saw_nulls, never_found })
}

fn item(name: &str, formula: &Formula, units: &[Vec<u64>], neighbours: Neighbours) -> Item {
    let total = |sum: &Sum| units.iter().map(|terms| sum.of(terms)).sum();
    let (above, below) = match formula {
        Formula::Count(sum) => (&sum.times(RATE_BASE), &Sum::term(WORDS)),
        Formula::Ratio(above, below) => (above, below),
    };
    let estimate = ratio(above, below, units, neighbours);
    let amount = match formula {
        Formula::Count(sum) => Amount::Count { count: total(sum), rate: estimate },
        Formula::Ratio(..) => Amount::Ratio(estimate),
    };
    Item { name: name.to_owned(), amount, sides: [above, below].map(total), range: above.range_over(below) }
}

/// A ratio with its interval, which ends where the ratio itself must.
fn ratio(above: &Sum, below: &Sum, units: &[Vec<u64>], neighbours: Neighbours) -> Option<Estimate> {
    let pairs: Vec<[f64; 2]> = units.iter().map(|terms| [above.of(terms), below.of(terms)]).collect();
    let found = Jackknife::of(&pairs, |totals| (totals[1] != 0.0).then(|| totals[0] / totals[1]))?;
    let (value, range) = (found.value, above.range_over(below));
    // What never or always happens varies in no unit, but that does not make it certain.
    if value == *range.start() || (value == *range.end() && above.times(1.0 / value) != *below) {
        return Some(Estimate { value, interval: None });
    }
    Some(found.allowing_for(neighbours).estimate().within(range))
}
