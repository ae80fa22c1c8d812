//! Which column holds what, in each of the CoNLL formats for dependencies.

use super::comments::key_and_value;
use crate::read::format::lines::number;

/// Columns are counted from 0. The id is always first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Columns {
    pub form: usize,
    pub universal_tag: Option<usize>,
    pub own_tag: Option<usize>,
    pub head: usize,
    pub relation: Option<usize>,
    /// How many a row needs. CoNLL-X files often lack the last two of the ten.
    pub needed: usize,
}

impl Columns {
    /// CoNLL-U and CoNLL-X.
    pub const STANDARD: Self =
        Self { form: 1, universal_tag: Some(3), own_tag: Some(4), head: 6, relation: Some(7), needed: 8 };

    const CONLL_2009: Self =
        Self { form: 1, universal_tag: Some(4), own_tag: Some(5), head: 8, relation: Some(10), needed: 12 };

    /// The columns that a file's first row shows, if it is a row at all.
    pub fn of_row(fields: &[&[u8]]) -> Option<Self> {
        let is_number = |column: usize| fields.get(column).is_some_and(|field| number(field).is_some());
        let may_be_a_head = |column: usize| is_number(column) || fields[column] == b"_";
        // CoNLL-2009 has features where the others have the head, and a predicted head after the true one.
        let later = Self::CONLL_2009;
        if fields.len() >= later.needed
            && !is_number(Self::STANDARD.head)
            && is_number(later.head)
            && may_be_a_head(later.head + 1)
        {
            return Some(later);
        }
        (fields.len() >= Self::STANDARD.needed && may_be_a_head(Self::STANDARD.head)).then_some(Self::STANDARD)
    }

    /// The columns of CoNLL-U Plus, from what follows `# global.columns`.
    pub fn named(names: &str) -> Option<Self> {
        let names: Vec<&str> = key_and_value(names).1.split_whitespace().collect();
        let column = |name| names.iter().position(|&found| found == name);
        let (form, head) = (column("FORM")?, column("HEAD")?);
        let (universal_tag, own_tag, relation) = (column("UPOS"), column("XPOS"), column("DEPREL"));
        let last = [universal_tag, own_tag, relation].into_iter().flatten().fold(form.max(head), usize::max);
        (column("ID")? == 0).then_some(Self { form, universal_tag, own_tag, head, relation, needed: last + 1 })
    }
}
