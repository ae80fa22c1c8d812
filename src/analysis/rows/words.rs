//! The rows of one tree's words.

use super::{Column, Kind, Rows, Value};
use crate::measure::Measured;
use crate::tree::Tree;

pub fn columns(rows: &Rows) -> Vec<Column> {
    let mut columns =
        vec![Column::new("place", Kind::Whole), Column::new("word", Kind::Text), Column::new("tag", Kind::Text)];
    if rows.has_heads() {
        columns.push(Column { is_optional: true, ..Column::new("head", Kind::Whole) });
        columns.push(Column::new("relation", Kind::Text));
    }
    columns.extend(rows.measures().iter().map(|measure| Column::of_measure(measure)));
    columns
}

pub fn add_rows(rows: &Rows, tree: &Tree, measured: &mut Measured, mut add: impl FnMut(&[Value])) {
    let mut values = Vec::with_capacity(rows.measures().len() + 5);
    for (place, leaf) in (0..).zip(tree.leaves_in_order()) {
        values.clear();
        values.extend([Value::Whole(place), Value::Text(tree.word(leaf)), Value::Text(tree.label(leaf))]);
        if rows.has_heads() {
            values.push(tree.head(leaf).map_or(Value::Missing, |head| Value::Whole(tree.place(head) as u64)));
            values.push(Value::Text(tree.relation(leaf)));
        }
        values.extend(rows.measures().iter().map(|measure| Value::of_measure(measure, measured.value(measure, leaf))));
        add(&values);
    }
}
