//! Real treebanks against the results of independent programs.

use crate::support::*;

/// Checks the statistics of some expected rows against those of `analyze`.
#[track_caller]
fn assert_agrees(arguments: &[&str], expected: &[&Row], category_of: impl Fn(&Row) -> String) {
    assert!(!expected.is_empty());
    let found = Desk::with(&[]).run(&[&["analyze", "--format", "csv"], arguments].concat()).ok();
    for row in expected {
        let key = format!("{},{}", category_of(row), row["measure"]);
        for column in ["n", "mean", "sd", "min", "max"] {
            let (found, expected) = (number(&found, &key, column), row[column].parse::<f64>().unwrap());
            assert!((found - expected).abs() < 1e-6, "{arguments:?}: {key} {column} is {found}, not {expected}");
        }
    }
}

fn expected_rows(name: &str) -> Vec<Row> {
    rows(&std::fs::read_to_string(shared(&format!("expected/{name}"))).unwrap())
}

#[test]
#[ignore = "needs the corpora"]
fn the_measures_of_dependencies_agree_in_21_languages() {
    let expected = expected_rows("analyze-ud.csv");
    let files: Vec<&[Row]> = expected.chunk_by(|one, other| one["file"] == other["file"]).collect();
    assert_eq!(files.len(), 21);
    for file in files {
        let path = shared(&format!("corpora/ud/{}", file[0]["file"]));
        assert_agrees(&[&path, "--measures", "all"], &file.iter().collect::<Vec<_>>(), |row| row["category"].clone());
    }
}

#[test]
#[ignore = "needs the corpora"]
fn gap_degrees_agree() {
    for (name, corpus) in [("pcc", "pcc"), ("alpino", "alpino/xml"), ("alpino", "alpino/gold.discbracket")] {
        let expected = expected_rows(&format!("analyze-{name}.csv"));
        let degrees: Vec<&Row> = expected.iter().filter(|row| row["measure"] == "gap_degree").collect();
        assert_agrees(&[&shared(&format!("corpora/{corpus}"))], &degrees, |_| "tree".to_owned());
    }
}

#[test]
#[ignore = "needs the corpora"]
fn the_measures_of_words_and_clauses_agree() {
    let expected = expected_rows("words.csv");
    for corpus in ["craft", "keyaki"] {
        let path = shared(&format!("corpora/{corpus}"));
        let (clauses, words): (Vec<&Row>, Vec<&Row>) =
            expected.iter().filter(|row| row["corpus"] == corpus).partition(|row| row["measure"].starts_with("clause"));
        assert_agrees(&[&path, "--measures", "clause_center_embedding"], &clauses, |_| "tree".to_owned());

        let csv = Desk::with(&[]).run(&["measure", &path, "--per", "word"]).ok();
        let mut reader = csv::Reader::from_reader(csv.as_bytes());
        let headings = reader.headers().unwrap().clone();
        let records: Vec<_> = reader.records().map(Result::unwrap).collect();
        for row in words {
            let column = headings.iter().position(|heading| heading == row["measure"]).unwrap();
            let values = || records.iter().map(|record| record[column].parse::<f64>().unwrap());
            let mean = values().sum::<f64>() / records.len() as f64;
            let sd = (values().map(|value| (value - mean).powi(2)).sum::<f64>() / (records.len() - 1) as f64).sqrt();
            for (name, found) in
                [("n", records.len() as f64), ("mean", mean), ("sd", sd), ("max", values().fold(0.0, f64::max))]
            {
                assert!(
                    (found - row[name].parse::<f64>().unwrap()).abs() < 1e-6,
                    "{corpus} {}: {name}",
                    row["measure"]
                );
            }
        }
    }
}

#[test]
#[ignore = "needs the corpora"]
fn the_word_orders_of_english_have_their_known_distances() {
    let path = shared("corpora/ud/en_pud-ud-test.conllu");
    let csv = Desk::with(&[]).run(&["baseline", &path, "--count", "30000", "--format", "csv"]).ok();
    for (model, expected, tolerance) in
        [("random-order", 6.577, 0.02), ("random-projective", 3.542, 0.02), ("shortest-projective", 1.718, 0.0005)]
    {
        let found = number(&csv, &format!("{model},tree,mean_dependency_distance"), "mean");
        assert!((found - expected).abs() < tolerance, "{model}: {found}");
    }
}
