//! Real treebanks in each format, against the results of independent programs.

use super::*;

fn corpus(name: &str) -> String {
    shared(&format!("corpora/{name}"))
}

/// Checks the rows of an expected table that are about this treebank.
fn assert_analysis(path: &str, table: &str) {
    let found = Desk::with(&[]).run(&["analyze", path, "--measures", "all", "--format", "csv"]).ok();
    let mut expected = rows(&std::fs::read_to_string(shared(&format!("expected/{table}"))).unwrap());
    expected.retain(|row| row.get("file").is_none_or(|file| path.ends_with(file)));
    assert!(expected.len() > 20, "{path}");
    for row in expected {
        let start = format!("{},{}", row["category"], row["measure"]);
        for column in ["n", "mean", "sd", "min", "max"] {
            let (found, wanted) = (number(&found, &start, column), row[column].parse::<f64>().unwrap());
            assert!((found - wanted).abs() < 1e-5, "{path}: {start},{column} is {found}, not {wanted}");
        }
    }
}

#[test]
#[ignore = "needs the corpora in TREESHAPE_SHARED"]
fn treebanks_with_gaps_give_the_expected_results() {
    assert_analysis(&corpus("pcc"), "analyze-pcc.csv");
    for path in ["alpino/xml", "alpino/gold.export", "alpino/gold.discbracket"] {
        assert_analysis(&corpus(path), "analyze-alpino.csv");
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
fn the_parallel_treebanks_give_the_expected_results_and_are_written_back_unchanged() {
    let paths: Vec<_> = std::fs::read_dir(corpus("ud")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 21);
    for path in paths {
        assert_analysis(path.to_str().unwrap(), "analyze-ud.csv");
        let written = Desk::with(&[]).run(&["convert", path.to_str().unwrap(), "--to", "conllu", "--keep-punct"]).ok();
        assert!(written == std::fs::read_to_string(&path).unwrap(), "{}", path.display());
    }
}
