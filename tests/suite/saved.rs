//! Saved profiles and models. The files in `tests/saved` must open in every later version, so never remake them.

use std::collections::BTreeMap;

use crate::support::*;

const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved");

/// Each row of a treebank's statistics, under its category and measure.
fn statistics(path: &str) -> BTreeMap<String, Row> {
    let csv =
        Desk::with(&[]).run(&["analyze", &format!("{SAVED}/{path}"), "--measures", "all", "--format", "csv"]).ok();
    rows(&csv).into_iter().map(|row| (format!("{},{}", row["category"], row["measure"]), row)).collect()
}

#[test]
fn a_profile_of_format_1_opens_whole_and_leaves_intervals_blank() {
    let (saved, fresh) = (statistics("three-trees-1.profile"), statistics("three-trees.mrg"));
    assert!(saved.len() > 50);
    for (name, row) in &saved {
        assert!(["n", "mean", "sd", "min", "max"].iter().all(|&column| row[column] == fresh[name][column]), "{name}");
        let [median, exact] = [row, &fresh[name]].map(|row| row["median"].parse::<f64>().unwrap());
        let decimals = row["median"].split_once('.').map_or(0, |(_, digits)| digits.len());
        assert!((median - exact).abs() <= 0.5 * 0.1_f64.powi(decimals.max(1) as i32) + 1e-9, "{name}");
        assert_eq!([&row["ci_low"], &row["ci_high"]], ["", ""]);
    }
}

#[test]
fn a_profile_of_format_2_opens_whole() {
    let (saved, fresh) = (statistics("three-trees-2.profile"), statistics("three-trees.mrg"));
    assert!(saved.len() > 50 && !saved["tree,rogers_j"]["ci_low"].is_empty());
    assert!(saved.iter().all(|(name, row)| *row == fresh[name]));
}

#[test]
fn format_1_merges_with_newer_profiles_unless_its_punctuation_was_removed() {
    let desk = Desk::with(&[]);
    let [plain, bare, trees] = ["three-trees-1.profile", "three-trees-no-punct-1.profile", "three-trees.mrg"]
        .map(|name| format!("{SAVED}/{name}"));
    let merged = desk.run(&["analyze", &plain, &trees, "--format", "csv"]);
    assert!(merged.err.contains("intervals are blank") && rows(&merged.out)[0]["ci_low"].is_empty());
    assert_eq!(number(&merged.ok(), "tree,rogers_j", "n"), 6.0);

    desk.run(&["analyze", &bare, "--no-punct", "--save", "again.profile"]).ok();
    for old in [&bare, "again.profile"] {
        for command in ["analyze", "compare"] {
            desk.run(&[command, old, &trees, "--no-punct"]).fails(1, "older rule");
            desk.run(&[command, old, "@craft", "--no-punct"]).fails(1, "older rule");
        }
    }
}

#[test]
fn a_compact_profile_gives_what_a_full_one_does() {
    let desk = Desk::with(&[]);
    let whole = desk.run(&["analyze", ENGLISH, "--save", "full", "--format", "csv"]).ok();
    desk.run(&["analyze", ENGLISH, "--save", "compact", "--compact"]).ok();
    assert_eq!(desk.run(&["analyze", "compact", "--format", "csv"]).ok(), whole);
    assert!(desk.get("compact").len() < desk.get("full").len());
}

#[test]
fn models_of_format_1_draw_the_trees_of_a_fresh_fit() {
    let desk = Desk::with(&[]);
    for model in ["yule-arity", "uniform-binary", "pcfg", "split"] {
        desk.run(&["fit", &format!("{SAVED}/three-trees.mrg"), "--model", model, "--save", "fresh.json"]).ok();
        let draw = |path: &str| desk.run(&["generate", "--from", path, "--count", "50"]).ok();
        assert_eq!(draw(&format!("{SAVED}/{model}-1.json")), draw("fresh.json"));
    }
}

#[test]
fn shards_merge_exactly_and_hold_no_words() {
    let desk = Desk::with(&[("shards/README", "two profiles")]);
    desk.run(&["analyze", ENGLISH, "--save", "shards/1", "--measures", "rogers_j"]).ok();
    desk.run(&["analyze", JAPANESE, "--save", "shards/2"]).ok();
    let analyze =
        |paths: &[&str]| desk.run(&[&["analyze", "--measures", "all", "--format", "json"], paths].concat()).ok();
    let whole = analyze(&[ENGLISH, JAPANESE]);
    assert_eq!([analyze(&["shards"]), analyze(&["shards/2", ENGLISH])], [whole.clone(), whole]);
    assert_eq!(
        desk.pipe(desk.get("shards/1"), &["analyze", "-", "--format", "csv"]).ok(),
        desk.run(&["analyze", ENGLISH, "--format", "csv"]).ok()
    );
    let json = std::io::read_to_string(flate2::read::GzDecoder::new(&desk.get("shards/1")[..])).unwrap();
    assert!(!json.contains("Owls") && !json.contains("english"));
}

#[test]
fn other_cleaning_other_kinds_and_damage_are_refused() {
    let desk = Desk::with(&[]);
    desk.run(&["analyze", ENGLISH, "--save", "plain"]).ok();
    desk.run(&["analyze", ENGLISH, "--save", "collapsed", "--collapse-unary"]).ok();
    desk.run(&["fit", ENGLISH, "--save", "model"]).ok();
    desk.run(&["analyze", "plain", "collapsed"])
        .fails(1, "plain has no cleaning flags, but collapsed has --collapse-unary");
    desk.run(&["compare", "collapsed", "@craft"]).fails(1, "--collapse-unary");
    desk.run(&["analyze", "plain", "--no-punct"]).fails(1, "--no-punct");
    desk.put("mine.toml", "[categories]\nNP = ['VP']");
    desk.run(&["analyze", "plain", ENGLISH, "--dialect", "mine.toml"]).fails(1, "the dialect mine.");
    desk.run(&["analyze", ENGLISH, "--save", "shuffled", "--unit", "tree"]).ok();
    desk.run(&["analyze", "plain", "shuffled"]).fails(1, "--unit tree");
    desk.run(&["analyze", "plain", "--unit", "tree"]).fails(1, "not saved with --unit tree");
    desk.run(&["compare", "plain", "@keyaki", "--dialect", "penn"])
        .fails(1, "keyaki is a profile that was not saved with this --dialect");
    desk.run(&["analyze", "shuffled", "--unit", "tree", "--dialect", "penn"]).ok();
    desk.run(&["compare", ENGLISH, "@keyaki", "--unit", "tree", "--dialect", "penn", "--measures", "rogers_j"]).ok();
    desk.put("mixed/english.mrg", std::fs::read(ENGLISH).unwrap());
    desk.put("mixed/english.profile", desk.get("plain"));
    desk.run(&["analyze", "mixed"]).fails(1, "holds both trees");
    desk.run(&["convert", "@craft"]).fails(1, "holds no trees");
    desk.run(&["analyze", "model"]).fails(1, "it is a saved random-tree-model");
    desk.run(&["measure", "plain"]).fails(1, "it is a saved profile");
    desk.run(&["generate", "--from", "plain", "--count", "1"]).fails(1, "this is a saved profile");
    desk.run(&["analyze", "plain", "--select", "subject=NP-SBJ"]).fails(0, "it needs the trees");
    let mut bytes = desk.get("plain");
    bytes[900] ^= 1;
    desk.put("flipped", &bytes);
    desk.put("short", &bytes[..500]);
    ["flipped", "short"].iter().for_each(|name| desk.run(&["analyze", name]).fails(1, "damaged"));
}

#[test]
fn the_shipped_profiles_come_with_their_credit() {
    for (name, trees) in
        [("@keyaki", 37_233), ("@craft", 30_830), ("@icepahc", 72_973), ("@greynir", 5_000), ("@farpahc", 4_198)]
    {
        let run = Desk::with(&[]).run(&["analyze", name, "--measures", "all", "--format", "csv"]);
        assert!(run.err.contains("CC BY") || run.err.contains("LGPL"));
        assert_eq!(number(&run.ok(), "tree,strahler", "n"), f64::from(trees));
    }
}

#[test]
fn the_built_in_profiles_come_with_and_without_punctuation() {
    let desk = Desk::with(&[]);
    let leaves = |flags: &[&str]| {
        number(&desk.run(&[&["analyze", "--format", "csv"], flags].concat()).ok(), "tree,leaves_inside", "mean")
    };
    assert!(leaves(&["@craft", "--no-punct"]) < leaves(&["@craft"]) - 1.0);
    assert_eq!(leaves(&["@craft", "--keep-punct"]), leaves(&["@craft"]));
    assert!(leaves(&["@pud-english", "--keep-punct"]) > leaves(&["@pud-english"]) + 1.0);
    assert_eq!(leaves(&["@pud-english", "--no-punct"]), leaves(&["@pud-english"]));

    let run = desk.run(&["compare", "@keyaki", "@icepahc", "--format", "csv"]);
    assert!(run.err.contains("reverse: ") && run.err.contains("max_center_embedding of tree"));
    let csv = run.ok();
    let at = |column| number(&csv, "tree,max_center_embedding", column);
    assert!(at("mean_difference") < -0.1 && at("mean_difference_no_punct") > 0.2 && at("difference_low") < -0.1);
}

#[test]
fn pud_stands_for_21_treebanks_and_a_mixed_table_says_what_it_compares() {
    let desk = Desk::with(&[]);
    let flags = ["--measures", "rogers_j", "--categories", "tree", "--format", "csv"];
    let alone = desk.run(&[&["compare", "@pud"], &flags[..]].concat());
    assert!(!alone.err.contains("annotation schemes") && alone.err.contains("CC BY-SA"));
    assert_eq!(rows(&alone.ok()).len(), 1 + 21 * 20 / 2);
    desk.run(&[&["compare", ENGLISH, "@pud-english"], &flags[..]].concat()).fails(0, "annotation schemes");
}

#[test]
fn the_built_in_profiles_stay_under_four_megabytes() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/treebanks/profiles")).unwrap();
    let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!(bytes < 4_000_000, "{bytes}");
}

#[test]
fn an_attacher_of_format_2_gives_the_answers_of_format_1() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/treebanks/tasks/attachments.txt");
    let [first, second] = [1, 2].map(|version| {
        let model = format!("{SAVED}/attach-backoff-{version}.model");
        Desk::with(&[]).run(&["attach", "predict", &model, examples, "--format", "csv"]).ok()
    });
    assert!(first.lines().count() > 20);
    assert_eq!(first, second);
}
