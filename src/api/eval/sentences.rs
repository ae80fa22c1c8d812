//! The scores of each sentence of `eval`, as CSV.

use std::io::Write;

use crate::analysis::eval::{Pair, Pairing};
use crate::report::table::csv;
use crate::score::{Sum, Sums};

/// The heading of the scores of each sentence.
pub fn heading(pairing: &Pairing) -> String {
    let items = if pairing.scores_arcs { "arcs" } else { "brackets" };
    let metrics: String = pairing.metrics().iter().map(|metric| format!("{},", metric.name)).collect();
    format!(
        "system,number,file,line,id,words,center_embedding,failed,gold_{items},test_{items},matched_{items},{metrics}run\n"
    )
}

/// Appends one sentence's scores as a line of CSV.
pub fn push_row(out: &mut Vec<u8>, pairing: &Pairing, pair: &Pair, sums: &Sums, embedding: usize) {
    let run = &pairing.runs[pair.run];
    let (number, line) = ((pair.origin.number + 1).to_string(), pair.origin.line.to_string());
    for text in [&run.name, &number, &pair.origin.file.name, &line, pair.gold.id()] {
        csv::push_text(out, text);
        out.push(b',');
    }
    let counts =
        [sums[Sum::Tokens], embedding as u64, sums[Sum::Failed], sums[Sum::Gold], sums[Sum::Test], sums[Sum::Labelled]];
    for count in counts {
        write!(out, "{count},").expect("writing to memory succeeds");
    }
    for metric in pairing.metrics() {
        if let Some(score) = metric.of(sums) {
            out.extend(zmij::Buffer::new().format(score).bytes());
        }
        out.push(b',');
    }
    csv::push_text(out, &run.source);
    out.push(b'\n');
}
