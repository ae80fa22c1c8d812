//! Each row of `tests/cases/reading.tsv`: a small model-labelled file of one kind, with its right result.

use std::collections::HashMap;

use treeshape::api::{Input, check};

use crate::support::shared;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

/// The counts of a file by name, or the message of its first fault.
fn read(file: &str, flag: &str) -> Result<HashMap<String, u64>, String> {
    let mut request = check::Request::default();
    request.read.no_punct = flag == "--no-punct";
    let checked = request.run(&Input::paths([format!("{CASES}/reading/{file}")])).map_err(|error| error.to_string())?;
    if let Some(fault) = checked.faults.first().filter(|_| flag != "--skip-malformed") {
        return Err(fault.to_string());
    }
    let tally = checked.reading.tally;
    let totals = [("trees", tally.trees), ("leaves", tally.leaves), ("phrases", tally.phrases)];
    let mut counts = HashMap::from(totals.map(|(name, count)| (name.to_owned(), count)));
    for label in checked.labels {
        for category in label.categories {
            *counts.entry(category).or_default() += label.count;
        }
    }
    Ok(counts)
}

#[test]
fn every_case_has_its_right_result() {
    let table = std::fs::read_to_string(format!("{CASES}/reading.tsv")).unwrap();
    assert_eq!(table.lines().count(), 31);
    for row in table.lines().skip(1) {
        let [file, flag, right] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        // Where a row allows either counts or an error, we read the file.
        let right = right.split(" or ").next().unwrap();
        let found = read(file, flag);
        if let Some(cause) = right.strip_prefix("error") {
            let message = found.expect_err(row);
            assert!(message.contains(cause.strip_prefix(':').unwrap_or_default()), "{row}: {message}");
            continue;
        }
        let counts = found.expect(row);
        for (name, count) in right.split(' ').map(|pair| pair.split_once('=').unwrap()) {
            assert_eq!(counts.get(name).copied().unwrap_or(0).to_string(), count, "{row}: {name}");
        }
    }
}

#[test]
#[ignore = "needs TREESHAPE_SHARED"]
fn real_treebanks_need_no_flags() {
    for (name, right) in [("indonesian", [1033, 27_115, 23_815]), ("vietnamese", [1001, 23_504, 18_165])] {
        let checked = check::Request::default().run(&Input::paths([shared(&format!("corpora/{name}"))])).unwrap();
        let tally = checked.reading.tally;
        assert_eq!((checked.fault_count, [tally.trees, tally.leaves, tally.phrases]), (0, right), "{name}");
    }
}
