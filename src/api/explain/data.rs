//! Every construction's numbers, for CSV and JSON.

use std::io;

use super::Explanation;
use crate::analysis::explain::{Chosen, Split};
use crate::report::table::StreamedRows;
use crate::report::{Cell, Table};
use crate::stats::Jackknife;

/// With more rows than this, they are worked out only if they are written.
const MOST_HELD_ROWS: usize = 2000;

/// The name of the rows that hold differences.
pub fn difference_name(first: &Split, second: &Split) -> String {
    format!("{}-{}", first.name, second.name)
}

fn for_each_row(splits: &[Split], take: &mut dyn FnMut(&[Cell]) -> io::Result<()>) -> io::Result<()> {
    let mut add = |name: &str, treebank: &str, count: Cell, part: Jackknife| {
        let (low, high) = part.estimate().interval.unzip();
        let [value, low, high] = [Some(part.value), low, high].map(|number| Cell::number(number, 4));
        take(&[name.into(), treebank.into(), count, value, low, high])
    };
    if let [first, second] = splits {
        let difference = difference_name(first, second);
        for (name, _) in Explanation::ranked(splits) {
            let chosen = Chosen::One(name);
            add(name, &first.name, first.count(name).into(), first.part(chosen))?;
            add(name, &second.name, second.count(name).into(), second.part(chosen))?;
            add(name, &difference, Cell::Blank, first.difference(second, chosen))?;
        }
        return Ok(());
    }
    for split in splits {
        for (name, _) in Explanation::ranked(std::slice::from_ref(split)) {
            add(name, &split.name, split.count(name).into(), split.part(Chosen::One(name)))?;
        }
    }
    Ok(())
}

pub fn table(explanation: &Explanation, title: &str) -> Table {
    let columns = ["construction", "treebank", "count", "contribution", "ci_low", "ci_high"];
    let mut table = Table::new("explain", title, columns);
    let splits = explanation.splits.clone();
    let count: usize = splits.iter().map(|split| split.constructions.len()).sum();
    table.streamed = Some(StreamedRows::new(move |take| for_each_row(&splits, take)));
    if count > MOST_HELD_ROWS { table } else { table.with_all_rows().into_owned() }
}
