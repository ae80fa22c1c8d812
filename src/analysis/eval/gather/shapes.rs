//! The shape of each parse beside that of its gold tree.

use super::ledger::Mean;
use crate::analysis::eval::Pair;
use crate::measure::{Measure, Measurer};
use crate::read::Dialect;
use crate::stats::{Additive, Bins, Counts};
use crate::tree::transform::{self, Side};
use crate::tree::{Tree, TreeBuilder};

/// One measure's values on one side.
#[derive(Default)]
pub struct Values {
    /// On the standard bins.
    pub histogram: Counts,
    pub mean: Mean,
}

impl Values {
    fn add(&mut self, unit: usize, bins: Bins, value: f64) {
        self.histogram.add(bins.of(value), 1);
        self.mean.add(unit, value);
    }
}

impl Additive for Values {
    fn absorb(&mut self, other: Self) {
        self.histogram.absorb(other.histogram);
        self.mean.absorb(other.mean);
    }
}

/// What one run has of one measure.
#[derive(Default)]
pub struct MeasureSums {
    /// All of gold, parsed or not.
    pub gold: Values,
    pub test: Values,
    /// The parse's value less gold's.
    pub difference: Mean,
    /// The same for gold's own left and right binarisation, as long as the run is binary.
    pub binarised: [Mean; 2],
    /// Gold's histogram by unit, which only the very first run has.
    pub gold_by_unit: Vec<Counts>,
}

impl Additive for MeasureSums {
    fn absorb(&mut self, other: Self) {
        self.gold.absorb(other.gold);
        self.test.absorb(other.test);
        self.difference.absorb(other.difference);
        self.binarised.absorb(other.binarised);
        self.gold_by_unit.absorb(other.gold_by_unit);
    }
}

/// What one run has of shape.
#[derive(Default)]
pub struct ShapeSums {
    pub measures: Vec<MeasureSums>,
    /// Whether any gold tree, and any parse, has a phrase of three or more children.
    pub gold_has_flat_phrases: bool,
    pub has_flat_phrases: bool,
    /// How many parses have more unary phrases than their gold tree, as long as the run is binary.
    pub with_more_unaries: u64,
}

impl Additive for ShapeSums {
    fn absorb(&mut self, other: Self) {
        self.measures.absorb(other.measures);
        self.gold_has_flat_phrases |= other.gold_has_flat_phrases;
        self.has_flat_phrases |= other.has_flat_phrases;
        self.with_more_unaries += other.with_more_unaries;
    }
}

/// How many of a tree's phrases have one child, and whether any has three or more.
#[derive(Clone, Copy, Default)]
struct Arities {
    unary: usize,
    has_flat: bool,
}

impl Arities {
    fn of(tree: &Tree) -> Self {
        let mut arities = Self::default();
        for node in tree.nodes() {
            arities.unary += usize::from(tree.arity(node) == 1);
            arities.has_flat |= tree.arity(node) > 2;
        }
        arities
    }
}

/// A value for each measure; `None` where it is undefined.
type Row = Vec<Option<f64>>;

struct Taker<'a> {
    measures: &'a [&'static Measure],
    embedding: &'static Measure,
    measurer: Measurer,
}

impl Taker<'_> {
    /// Fills a row with a tree's values, and returns its center embedding.
    fn take(&mut self, tree: &Tree, dialect: &Dialect, row: &mut Row) -> usize {
        let mut measured = self.measurer.start(tree, dialect);
        row.clear();
        row.extend(self.measures.iter().map(|measure| measured.value(measure, tree.root())));
        measured.value(self.embedding, tree.root()).unwrap_or(0.0) as usize
    }
}

/// The last gold tree, which is the same for all runs that lack the same symbols.
#[derive(Default)]
struct Gold {
    number: Option<u64>,
    dropped: Vec<usize>,
    values: Row,
    embedding: usize,
    arities: Arities,
    /// The values of its left and right binarisation, once they are known, and whether those keep its unary phrases.
    binarised: [Row; 2],
    binarised_with_unaries: Option<bool>,
}

/// One thread's room for measuring.
pub struct ShapeTaker<'a> {
    taker: Taker<'a>,
    gold: Gold,
    test: Row,
    builders: [TreeBuilder; 2],
}

impl<'a> ShapeTaker<'a> {
    pub fn new(measures: &'a [&'static Measure]) -> Self {
        let embedding = Measure::named("max_center_embedding").expect("it is one of the measures");
        let taker = Taker { measures, embedding, measurer: Measurer::default() };
        Self { taker, gold: Gold::default(), test: Row::new(), builders: Default::default() }
    }

    /// Adds a pair to its run's sums, and returns gold's center embedding.
    pub fn add(&mut self, pair: &Pair, unit: usize, sums: &mut ShapeSums) -> usize {
        let (measures, dialect) = (self.taker.measures, &*pair.origin.file.dialect);
        self.turn_to_gold(pair);
        sums.measures.resize_with(measures.len(), MeasureSums::default);
        sums.gold_has_flat_phrases |= self.gold.arities.has_flat;
        for ((measure, sums), value) in measures.iter().zip(&mut sums.measures).zip(&self.gold.values) {
            let (Some(value), bins) = (*value, Bins::standard(measure.scale)) else { continue };
            sums.gold.add(unit, bins, value);
            if pair.run == 0 {
                sums.gold_by_unit.resize_with(sums.gold_by_unit.len().max(unit + 1), Counts::default);
                sums.gold_by_unit[unit].add(bins.of(value), 1);
            }
        }
        for test in pair.test.into_iter().chain(pair.further) {
            self.taker.take(test, dialect, &mut self.test);
            for ((measure, sums), value) in measures.iter().zip(&mut sums.measures).zip(&self.test) {
                if let Some(value) = *value {
                    sums.test.add(unit, Bins::standard(measure.scale), value);
                }
            }
            // Once a run is known not to be binary, neither its arities nor gold's binarisations matter.
            let arities = (!sums.has_flat_phrases).then(|| Arities::of(test));
            sums.has_flat_phrases |= arities.is_some_and(|arities| arities.has_flat);
            // Other words make another shape, which is no bias of the parser.
            if !pair.has_golds_sentence_and_words() {
                continue;
            }
            self.add_differences(unit, &self.test, sums, |sums| &mut sums.difference);
            if let Some(arities) = arities.filter(|arities| !arities.has_flat && !test.has_heads()) {
                sums.with_more_unaries += u64::from(arities.unary > self.gold.arities.unary);
                self.binarise_gold(pair, arities.unary > 0);
                for side in 0..2 {
                    self.add_differences(unit, &self.gold.binarised[side], sums, |sums| &mut sums.binarised[side]);
                }
            }
        }
        self.gold.embedding
    }

    fn turn_to_gold(&mut self, pair: &Pair) {
        let gold = &mut self.gold;
        if gold.number == Some(pair.origin.number) && gold.dropped == pair.remarks.dropped {
            return;
        }
        gold.number = Some(pair.origin.number);
        gold.dropped.clone_from(&pair.remarks.dropped);
        gold.embedding = self.taker.take(pair.gold, &pair.origin.file.dialect, &mut gold.values);
        gold.arities = Arities::of(pair.gold);
        gold.binarised_with_unaries = None;
    }

    /// Output without unary phrases is set against binarisations that have none either.
    fn binarise_gold(&mut self, pair: &Pair, with_unaries: bool) {
        let gold = &mut self.gold;
        if gold.binarised_with_unaries.replace(with_unaries) == Some(with_unaries) {
            return;
        }
        let [collapsed, binarised] = &mut self.builders;
        let must_collapse = !with_unaries && gold.arities.unary > 0;
        let tree = if must_collapse { transform::collapse_unary(pair.gold, collapsed) } else { pair.gold };
        if !must_collapse && !gold.arities.has_flat {
            gold.binarised.iter_mut().for_each(|row| row.clone_from(&gold.values));
            return;
        }
        for (side, row) in [Side::Left, Side::Right].into_iter().zip(&mut gold.binarised) {
            self.taker.take(transform::binarize(tree, side, binarised), &pair.origin.file.dialect, row);
        }
    }

    /// Adds each of some values, less gold's, to one of its measure's means.
    fn add_differences(
        &self,
        unit: usize,
        values: &Row,
        sums: &mut ShapeSums,
        mean: impl Fn(&mut MeasureSums) -> &mut Mean,
    ) {
        for ((sums, value), gold) in sums.measures.iter_mut().zip(values).zip(&self.gold.values) {
            if let (Some(value), Some(gold)) = (value, gold) {
                mean(sums).add(unit, value - gold);
            }
        }
    }
}
