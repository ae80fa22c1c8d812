//! The report of `check`.

use crate::analysis::check::Checked;
use crate::read::Cleaning;
use crate::report::{Report, Signature, Table};

/// The labels that were found, with their categories.
pub fn check_report(checked: &Checked, cleaning: Cleaning) -> Report {
    let mut table = Table::new("labels", "Base labels of phrases", ["label", "phrases", "category"]);
    for found in &checked.labels {
        table.row([found.label.as_str().into(), found.count.into(), found.categories.join("+").into()]);
    }
    // Faults were listed, and not skipped on request.
    let mut reading = checked.reading.clone();
    reading.tally.malformed = 0;
    Report::of_table(table, Signature::default().with_reading(&reading, cleaning))
}
