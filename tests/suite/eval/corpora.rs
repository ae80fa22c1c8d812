//! Real parser output, against the figures of independent programs.

use super::*;

fn scores(paths: &[&str], flags: &[&str]) -> String {
    let paths: Vec<String> = paths.iter().map(|path| shared(&format!("corpora/{path}"))).collect();
    let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
    Desk::with(&[]).run(&[&["eval", "--format", "csv"], &paths[..], flags].concat()).ok()
}

#[test]
#[ignore = "needs TREESHAPE_SHARED"]
fn udpipe_scores_as_by_the_conll_2018_scorer() {
    let csv = scores(&["ud-parsed/gold.conllu", "ud-parsed/udpipe.conllu"], &[]);
    assert_rows(&csv, &[("udpipe,uas", 92.27), ("udpipe,las", 89.10), ("udpipe,clas", 87.80)]);
}

#[test]
#[ignore = "needs TREESHAPE_SHARED"]
fn discontinuous_parses_score_as_by_disco_dop() {
    for gold in ["alpino/gold.export", "alpino/gold.discbracket"] {
        for test in ["alpino/parsed.export", "alpino/parsed.discbracket"] {
            assert_rows(
                &scores(&[gold, test], &[]),
                &[("parsed,labelled_f1", 64.72), ("parsed,discontinuous_f1", 26.84)],
            );
        }
    }
}

#[test]
#[ignore = "needs TREESHAPE_SHARED"]
fn the_kinds_of_error_cost_all_the_wrong_and_missing_brackets() {
    let csv = scores(&["farpahc-parsed/gold", "farpahc-parsed/berkeley-ice"], &["--errors"]);
    let costs = rows(&csv).into_iter().filter(|row| row["metric"].starts_with("cost:"));
    let cost: f64 = costs.map(|row| row["value"].parse::<f64>().unwrap()).sum();

    let [gold, test] =
        ["gold", "berkeley-ice"].map(|name| Input::paths([shared(&format!("corpora/farpahc-parsed/{name}"))]));
    let mut sentences = Vec::new();
    eval::Request::default().run_with_sentences(&gold, &[test], Some(&mut sentences)).unwrap();
    let wrong = |row: &Row| {
        let [gold, test, matched] =
            ["gold", "test", "matched"].map(|what| row[&format!("{what}_brackets")].parse::<f64>().unwrap());
        gold + test - 2.0 * matched
    };
    let sentences = rows(std::str::from_utf8(&sentences).unwrap());
    assert_eq!(cost, sentences.iter().filter(|row| row["failed"] == "0").map(wrong).sum::<f64>());
}
