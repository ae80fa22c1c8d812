//! The scores of each sentence of `eval`, as CSV.

use crate::analysis::eval::Pair;
use crate::report::table::csv;
use crate::score::metric::METRICS;
use crate::score::{Sum, Sums};

/// The heading of the scores of each sentence.
pub fn heading() -> String {
    let metrics: String = METRICS.iter().map(|metric| format!(",{}", metric.name)).collect();
    format!(
        "system,number,file,line,id,words,center_embedding,failed,gold_brackets,test_brackets,matched_brackets{metrics}\n"
    )
}

/// Appends one sentence's scores as a line of CSV.
pub fn push_row(out: &mut Vec<u8>, system: &str, pair: &Pair, sums: &Sums, embedding: usize) {
    let (number, line) = ((pair.origin.number + 1).to_string(), pair.origin.line.to_string());
    for text in [system, &number, &pair.origin.file.name, &line, pair.gold.id()] {
        csv::push_text(out, text);
        out.push(b',');
    }
    let counts =
        [sums[Sum::Tokens], embedding as u64, sums[Sum::Failed], sums[Sum::Gold], sums[Sum::Test], sums[Sum::Labelled]]
            .map(|count| count.to_string());
    let scores = METRICS
        .iter()
        .map(|metric| metric.of(sums).map(|score| zmij::Buffer::new().format(score).to_owned()).unwrap_or_default());
    out.extend((counts.into_iter().chain(scores).collect::<Vec<_>>().join(",") + "\n").bytes());
}
