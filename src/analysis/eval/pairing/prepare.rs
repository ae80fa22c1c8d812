//! Works out how a parser's output must be read: in which dialect, and what it has where a parse is missing.

use std::sync::Arc;

use super::feed::Feed;
use super::{PairOptions, Plan, Run};
use crate::read::{
    self, Cleaning, Dialect, DocumentRules, Entry, OnFault, Origin, ReadError, Scratch, Tally, TreeSource, Treebank,
};
use crate::score::align::Aligner;
use crate::score::spelling::is_symbol;
use crate::stats::{ByUnit, Place, Unit, Units};
use crate::tree::Tree;

/// How many pairs are tried in each dialect.
const TRIAL_PAIRS: u64 = 50;

/// What a quick pass over a treebank finds.
pub struct Survey {
    pub entries: u64,
    pub units: Units,
    /// The dialect of its first tree.
    pub dialect: Arc<Dialect>,
    /// `None` if it has no tree.
    pub has_heads: Option<bool>,
}

/// Cuts a treebank into entries, and builds only its first tree. Faults in trees are for the real pass to report.
fn survey(treebank: &Treebank, unit: Option<Unit>) -> Result<Survey, ReadError> {
    let (mut entries, mut places, mut first_tree) = (0, ByUnit::<()>::default(), None);
    let mut room = Scratch::default();
    for batch in treebank.batches() {
        let batch = batch?;
        entries += batch.count() as u64;
        for index in 0..batch.count() {
            if first_tree.is_none()
                && let Ok(Entry::Tree(tree)) = batch.entry(index, &mut room, &mut Tally::default())
            {
                first_tree = Some((batch.file().dialect.clone(), tree.has_heads()));
            }
            let Some(unit) = unit else { continue };
            let origin = batch.origin(index);
            if !origin.document.is_left_out {
                places.at(Place::of(origin, unit));
            }
        }
    }
    let (dialect, has_heads) = first_tree.unzip();
    Ok(Survey { entries, units: places.units(), dialect: dialect.unwrap_or_else(Dialect::penn), has_heads })
}

/// Sets a treebank to be read with all its tokens, and more than once.
fn keep_all(treebank: &mut Treebank) -> Result<(), ReadError> {
    treebank.options.cleaning = Cleaning { keep_silent: true, ..Cleaning::default() };
    treebank.spool()
}

pub fn gold(treebank: &mut Treebank, unit: Unit) -> Result<Survey, ReadError> {
    keep_all(treebank)?;
    survey(treebank, Some(unit))
}

pub fn run(
    name: String,
    mut trees: Treebank,
    gold: &Treebank,
    gold_entries: u64,
    options: PairOptions,
) -> Result<Run, ReadError> {
    trees.options.answers = true;
    trees.options.repair = options.repair;
    // Documents and their keys are gold's.
    trees.options.documents = DocumentRules::default();
    keep_all(&mut trees)?;
    let Survey { entries, has_heads, .. } = match survey(&trees, None) {
        // The trial below settles it.
        Err(ReadError::AmbiguousDialect { .. }) => {
            trees.options.dialect = Some(Dialect::penn());
            survey(&trees, None)?
        }
        surveyed => surveyed?,
    };
    let source = trees.files().first().map(|file| file.folder.as_deref().unwrap_or(&file.name).to_owned());
    let mut run = Run { name, source: source.unwrap_or_default(), trees, entries, has_heads, plan: Plan::default() };
    if has_heads == Some(true) {
        return Ok(run);
    }
    if entries < gold_entries
        && !prose_fills_the_gap(&mut run, gold_entries)
        && !blank_lines_fill_the_gap(&mut run, gold_entries)?
    {
        run.plan = Plan::without(&wordless_entries(gold, gold_entries - entries)?);
    }
    choose_dialect(gold, &mut run);
    Ok(run)
}

/// Reads the output strictly if what looks like prose is just what is lacking. `(yes sir)` may be a remark or a tree,
/// and a line such as `parse failed` may stand for its sentence.
fn prose_fills_the_gap(run: &mut Run, wanted: u64) -> bool {
    let mut trees = run.trees.clone();
    trees.options.answers = false;
    trees.options.on_fault = OnFault::Report;
    let fits = survey(&trees, None).is_ok_and(|strict| strict.entries == wanted);
    if fits {
        run.trees.options.answers = false;
        run.entries = wanted;
    }
    fits
}

/// Takes blank lines for failed parses if they are just what is lacking, not counting any at the very end.
fn blank_lines_fill_the_gap(run: &mut Run, wanted: u64) -> Result<bool, ReadError> {
    let mut trees = run.trees.clone();
    trees.options.blank_lines_fail = true;
    let (mut seen, mut room) = (0, Scratch::default());
    for batch in trees.batches() {
        let batch = batch?;
        let first_surplus = wanted.saturating_sub(seen) as usize;
        for index in first_surplus..batch.count() {
            if !matches!(batch.entry(index, &mut room, &mut Tally::default()), Ok(Entry::Failed)) {
                return Ok(false);
            }
        }
        seen += batch.count() as u64;
    }
    if seen >= wanted {
        run.trees = trees;
        run.entries = wanted;
    }
    Ok(seen >= wanted)
}

/// The most that a tree has. A tool that drops all that it has leaves out the tree.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Nulls,
    Punctuation,
    Symbols,
    Words,
}

fn content(tree: &Tree, dialect: &Dialect) -> Content {
    let is_punctuation = dialect.unscored_punctuation_in(tree);
    let mut most = Content::Nulls;
    for leaf in tree.leaves().filter(|&leaf| !tree.is_silent(leaf)) {
        if is_punctuation(leaf) {
            most = most.max(Content::Punctuation);
        } else if is_symbol(tree, leaf) {
            most = Content::Symbols;
        } else {
            return Content::Words;
        }
    }
    most
}

/// The gold entries that a tool would have left out for having no word, if there are just so many.
fn wordless_entries(gold: &Treebank, lacking: u64) -> Result<Vec<u64>, ReadError> {
    let mut wordless = Vec::new();
    let note = |(): &mut (), out: &mut Vec<(u64, Content)>, entry: Entry, origin: Origin| {
        let most = entry.tree().map_or(Content::Nulls, |tree| content(tree, &origin.file.dialect));
        if most < Content::Words && !origin.document.is_left_out {
            out.push((origin.number, most));
        }
    };
    read::scan(
        gold,
        || (),
        note,
        |found, _| {
            wordless.extend(found);
            Ok::<(), ReadError>(())
        },
    )?;
    for dropped in [Content::Nulls, Content::Punctuation, Content::Symbols] {
        let absent: Vec<u64> =
            wordless.iter().filter(|(_, most)| *most <= dropped).map(|(number, _)| *number).collect();
        if absent.len() as u64 == lacking {
            return Ok(absent);
        }
    }
    Ok(Vec::new())
}

/// Brackets that can be read in several dialects are read in the one that gives gold's words.
fn choose_dialect(gold: &Treebank, run: &mut Run) {
    let mut best = trial(gold, run);
    if best.disagreeing == 0 {
        return;
    }
    let mut chosen = run.trees.options.dialect.clone();
    for name in ["penn", "untagged", "unlabelled"] {
        run.trees.options.dialect = Dialect::built_in(name);
        let tried = trial(gold, run);
        if tried.agreeing > best.agreeing {
            best = tried;
            chosen = Dialect::built_in(name);
        }
    }
    run.trees.options.dialect = chosen;
}

/// How many of the first parses have gold's words, and how many do not.
#[derive(Default)]
struct Trial {
    agreeing: usize,
    disagreeing: usize,
}

fn trial(gold: &Treebank, run: &Run) -> Trial {
    let mut trial = Trial::default();
    let (Ok(golds), Ok(tests)) =
        (Feed::new(gold).take_until(TRIAL_PAIRS), Feed::new(&run.trees).take_until(TRIAL_PAIRS))
    else {
        return trial;
    };
    let (mut gold_room, mut test_room) = (Scratch::default(), Scratch::default());
    let (mut aligner, mut tally) = (Aligner::default(), Tally::default());
    for number in golds.numbers.clone().filter(|&number| run.plan.passage(number).is_none()) {
        let test_number = run.plan.test_number(number);
        if !tests.numbers.contains(&test_number) {
            break;
        }
        let Ok(Entry::Tree(gold)) = golds.entry(number, &mut gold_room, &mut tally) else { continue };
        let is_punctuation = golds.origin(number).file.dialect.unscored_punctuation_in(gold);
        match tests.entry(test_number, &mut test_room, &mut tally) {
            Ok(Entry::Tree(test)) if aligner.align(gold, test, is_punctuation).is_some() => trial.agreeing += 1,
            Ok(Entry::Failed) => {}
            _ => trial.disagreeing += 1,
        }
    }
    trial
}
