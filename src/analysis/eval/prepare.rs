//! Works out how a parser's output must be read: in which dialect, and what it has where a parse is missing.

use super::System;
use super::feed::Feed;
use crate::read::{self, Cleaning, Dialect, Entry, Origin, ReadError, Scratch, Tally, TreeSource, Treebank};
use crate::score::{Aligner, has_words};

/// How many pairs are tried in each dialect.
const TRIAL_PAIRS: usize = 50;

fn count_entries(treebank: &Treebank) -> Result<u64, ReadError> {
    treebank.batches().map(|batch| Ok(batch?.count() as u64)).sum()
}

/// Sets a treebank to be read with all its tokens and more than once, and counts its entries.
pub fn raw(treebank: &mut Treebank) -> Result<u64, ReadError> {
    treebank.options.cleaning = Cleaning { keep_silent: true, ..Cleaning::default() };
    treebank.spool()?;
    count_entries(treebank)
}

pub fn system(name: String, mut trees: Treebank, gold: &Treebank, gold_entries: u64) -> Result<System, ReadError> {
    let entries = match raw(&mut trees) {
        // The trial below settles it.
        Err(ReadError::AmbiguousDialect { .. }) => {
            trees.options.dialect = Some(Dialect::penn());
            count_entries(&trees)?
        }
        counted => counted?,
    };
    let mut system = System { name, trees, entries, absent: Vec::new() };
    if entries < gold_entries && !blank_lines_fill_the_gap(&mut system, gold_entries)? {
        system.absent = wordless_entries(gold, gold_entries - entries)?;
    }
    let (mut most_agreeing, disagreeing) = agreement(gold, &system);
    if disagreeing > 0 {
        let mut best = system.trees.options.dialect.clone();
        for name in ["penn", "untagged", "unlabelled"] {
            system.trees.options.dialect = Dialect::built_in(name);
            let (agreeing, _) = agreement(gold, &system);
            if agreeing > most_agreeing {
                (most_agreeing, best) = (agreeing, system.trees.options.dialect.clone());
            }
        }
        system.trees.options.dialect = best;
    }
    Ok(system)
}

/// Takes blank lines for failed parses if they are just what is lacking, not counting any at the very end.
fn blank_lines_fill_the_gap(system: &mut System, wanted: u64) -> Result<bool, ReadError> {
    system.trees.options.blank_lines_fail = true;
    let (mut seen, mut room, mut fits) = (0, Scratch::default(), true);
    for batch in system.trees.batches() {
        let batch = batch?;
        let mut surplus = wanted.saturating_sub(seen).min(batch.count() as u64) as usize..batch.count();
        fits = fits
            && surplus.all(|index| matches!(batch.entry(index, &mut room, &mut Tally::default()), Ok(Entry::Failed)));
        seen += batch.count() as u64;
    }
    fits &= seen >= wanted;
    system.trees.options.blank_lines_fail = fits;
    system.entries = if fits { wanted } else { system.entries };
    Ok(fits)
}

/// The gold entries that a tool would have left out for having no word, if there are just so many.
fn wordless_entries(gold: &Treebank, lacking: u64) -> Result<Vec<u64>, ReadError> {
    let mut by_strictness: [Vec<u64>; 3] = Default::default();
    let note = |(): &mut (), out: &mut Vec<(usize, u64)>, entry: Entry, origin: Origin| {
        let has = entry.tree().map_or([false; 3], |tree| has_words(tree, &origin.file.dialect));
        out.extend((0..3).filter(|&strictness| !has[strictness]).map(|strictness| (strictness, origin.number)));
    };
    read::scan(
        gold,
        || (),
        note,
        |found, _| {
            found.into_iter().for_each(|(strictness, number)| by_strictness[strictness].push(number));
            Ok::<(), ReadError>(())
        },
    )?;
    Ok(by_strictness.into_iter().find(|numbers| numbers.len() as u64 == lacking).unwrap_or_default())
}

/// How many of the first parses have gold's words, and how many do not. Faults are for the real pass to report.
fn agreement(gold: &Treebank, system: &System) -> (usize, usize) {
    let (mut feeds, mut counts) = ([Feed::new(gold), Feed::new(&system.trees)], (0, 0));
    let ([gold_room, test_room], aligner, tally) = &mut <([Scratch; 2], Aligner, Tally)>::default();
    for number in 0..TRIAL_PAIRS as u64 {
        let Ok(Some(golds)) = feeds[0].take(1) else { break };
        if system.absent.binary_search(&number).is_ok() {
            continue;
        }
        let Ok(Some(tests)) = feeds[1].take(1) else { break };
        let Ok((Entry::Tree(gold), origin)) = golds.entry(0, gold_room, tally) else { continue };
        match tests.entry(0, test_room, tally) {
            Ok((Entry::Tree(test), _))
                if aligner.align(gold, test, origin.file.dialect.punctuation_in(gold)).is_ok() =>
            {
                counts.0 += 1
            }
            Ok((Entry::Failed, _)) => {}
            _ => counts.1 += 1,
        }
    }
    counts
}
