//! Real treebanks in each format, against the results of independent programs.

use super::*;
use crate::corpora::{assert_agrees, corpus};

#[test]
#[ignore = "needs the corpora in TREESHAPE_SHARED"]
fn treebanks_with_gaps_give_the_expected_results() {
    for (path, name) in [("pcc", "pcc"), ("alpino/xml", "alpino"), ("alpino/gold.export", "alpino"), ("alpino/gold.discbracket", "alpino")] {
        let found = Desk::with(&[]).run(&["analyze", &corpus(path), "--measures", "all", "--format", "csv"]).ok();
        assert_agrees(&found, &format!("analyze-{name}.csv"), 2, 1e-6);
    }
}

#[test]
#[ignore = "needs the corpora in TREESHAPE_SHARED"]
fn openboek_is_read_whole() {
    let run = Desk::with(&[]).run(&["check", &corpus("openboek")]).ok();
    assert!(run.contains("748 trees, 11,790 leaves"), "{run}");
}

#[test]
#[ignore = "needs the corpora in TREESHAPE_SHARED"]
fn the_parallel_treebanks_are_written_back_byte_for_byte() {
    let paths: Vec<_> = std::fs::read_dir(corpus("ud")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 21);
    for path in paths {
        let written = Desk::with(&[]).run(&["convert", path.to_str().unwrap(), "--to", "conllu", "--keep-punct"]).ok();
        assert!(written == std::fs::read_to_string(&path).unwrap(), "{}", path.display());
    }
}
