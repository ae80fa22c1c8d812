//! A row of means for each document.

use std::io;
use std::sync::Arc;

use super::{Column, Kind, RowError, RowFormat, Rows, Value};
use crate::analysis::group::{self, Group, GroupBy};
use crate::measure::{Measurer, Unit};
use crate::read::document::FILE;
use crate::read::{Document, Origin, ReadError, Reading, Scheme, TreeSource};
use crate::stats::Additive;
use crate::tree::Tree;

/// Sums are kept in whole steps of this size, so that their order does not matter.
const STEPS_PER_UNIT: f64 = (1_u64 << 60) as f64;

/// Rows are handed on in parts of this many.
const PART_ROWS: usize = 1024;

pub fn columns(rows: &Rows) -> Vec<Column> {
    let mean = |measure: &&_| Column { kind: Kind::Real, ..Column::of_measure(measure) };
    let counts = ["trees", "leaves"].map(|name| Column::new(name, Kind::Whole));
    counts.into_iter().chain(rows.measures().iter().map(mean)).collect()
}

#[derive(Default)]
struct Sums {
    trees: u64,
    leaves: u64,
    /// For each measure, the sum and the number of its values.
    measures: Vec<(i128, u64)>,
    /// The document with each set of keys that its trees have had.
    versions: Vec<Arc<Document>>,
}

impl Additive for Sums {
    fn absorb(&mut self, other: Self) {
        self.trees += other.trees;
        self.leaves += other.leaves;
        self.measures.absorb(other.measures);
        self.versions.extend(other.versions);
    }
}

fn add_tree(rows: &Rows, (measurer, sums): &mut (Measurer, Sums), tree: &Tree, origin: Origin) {
    if sums.versions.last().is_none_or(|last| !Arc::ptr_eq(last, origin.document)) {
        sums.versions.push(origin.document.clone());
    }
    sums.trees += 1;
    sums.leaves += tree.leaf_count() as u64;
    sums.measures.resize(rows.measures().len(), (0, 0));
    let mut measured = measurer.start(tree, &origin.file.dialect);
    for (measure, (sum, count)) in rows.measures().iter().zip(&mut sums.measures) {
        let mut add = |node| {
            if let Some(value) = measured.value(measure, node) {
                *sum += (value * STEPS_PER_UNIT) as i128;
                *count += 1;
            }
        };
        if measure.unit == Unit::Word { tree.leaves().for_each(add) } else { add(tree.root()) }
    }
}

pub fn stream<Format: RowFormat>(
    rows: &Rows,
    source: &dyn TreeSource,
    format: &Format,
    mut sink: impl FnMut(Format::Part) -> io::Result<()> + Send,
) -> Result<Reading, RowError> {
    let (mut part, mut waiting, mut error) = (Format::Part::default(), 0, None);
    let mut add_row = |group: Group, sums: Sums| -> Result<(), RowError> {
        let mean = |&(sum, count): &(i128, u64)| match count {
            0 => Value::Missing,
            _ => Value::Real(sum as f64 / STEPS_PER_UNIT / count as f64),
        };
        let file = group.document.key(FILE).unwrap_or_default();
        rows.check_heads(group.scheme == Some(Scheme::Dependencies), file)?;
        let counts = [Value::Whole(sums.trees), Value::Whole(sums.leaves)];
        let mut keys = rows.keys_of(&group.document)?;
        // A key that changes within a document, such as its speaker, says nothing of the whole.
        for (name, value) in rows.outlook.keys.iter().zip(&mut keys) {
            if sums.versions.iter().any(|version| version.key(name) != group.document.key(name)) {
                *value = Value::Missing;
            }
        }
        format.share(&mut part, &[Value::Text(file)], &keys);
        format.add(&mut part, &counts.into_iter().chain(sums.measures.iter().map(mean)).collect::<Vec<_>>());
        waiting += 1;
        if waiting % PART_ROWS == 0 {
            sink(std::mem::take(&mut part))?;
        }
        Ok(())
    };
    // A pass can end only with an error of reading, so the real one is set aside.
    let done = |group, sums| {
        error = add_row(group, sums).err();
        if error.is_some() { Err(ReadError::Cancelled) } else { Ok(()) }
    };
    let visit = |state: &mut _, tree: &Tree, origin: Origin| add_tree(rows, state, tree, origin);
    let reading = group::for_each(source, &GroupBy::document(), Default::default, visit, |(_, sums)| sums, done);
    if let Some(error) = error {
        return Err(error);
    }
    let reading = reading?;
    sink(part)?;
    Ok(reading)
}
