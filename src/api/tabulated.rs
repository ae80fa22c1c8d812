//! The result of a command that has one table and no figures.

use super::{Notes, Outcome};
use crate::report::{Report, Signature, Table};

/// One table, such as a model's accuracies or answers.
#[derive(Clone, Debug)]
pub struct Tabulated {
    pub(super) table: Table,
    pub(super) signature: Signature,
    pub(super) notes: Notes,
}

impl Outcome for Tabulated {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        Report::of_table(self.table.clone(), self.signature.clone())
    }
}
