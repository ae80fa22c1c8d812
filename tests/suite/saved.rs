//! Saved profiles and models. The files in `tests/saved` must open in every later version, so never remake them.

use crate::support::*;

const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved");

#[test]
fn a_profile_of_format_1_opens_whole() {
    let desk = Desk::with(&[]);
    let analyze = |path: &str| desk.run(&["analyze", path, "--measures", "all", "--format", "csv"]).ok();
    assert_eq!(analyze(&format!("{SAVED}/three-trees-1.profile")), analyze(&format!("{SAVED}/three-trees.mrg")));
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
