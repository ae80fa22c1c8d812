//! Files in and out: none is counted twice, and none is lost.

use std::process::Command;

use crate::support::*;

const ONE: &str = "(S (NP (N a)) (VP (V b) (NP (N c))))\n";

fn trees_in(desk: &Desk, paths: &[&str]) -> f64 {
    number(&desk.run(&[&["analyze", "--format", "csv"], paths].concat()).ok(), "tree,rogers_j", "n")
}

#[cfg(unix)]
fn shell(desk: &Desk, line: &str) -> std::process::Output {
    Command::new("sh").args(["-c", line]).env("T", PROGRAM).current_dir(&desk.0).output().unwrap()
}

fn names_in(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = walkdir::WalkDir::new(desk.0.path().join(folder)).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned()).collect()
}

#[test]
fn backups_and_copies_are_named_and_not_counted() {
    for copy in [
        "a.mrg~",
        "a.bak",
        "a.mrg.BAK",
        "a.mrg.orig",
        "#a.mrg#",
        "a.mrg.~2~",
        "a - Copy.mrg",
        "a (1).mrg",
        "a copy 2.mrg",
    ] {
        let copy = format!("d/{copy}");
        let desk = Desk::with(&[("d/a.mrg", ONE), (&copy, ONE)]);
        assert_eq!(trees_in(&desk, &["d"]), 1.0, "{copy}");
        assert!(desk.run(&["analyze", "d"]).err.contains(&format!("skipped {copy}")), "{copy}");
        assert_eq!(trees_in(&desk, &[&copy]), 1.0, "{copy} alone");
    }
    let desk = Desk::with(&[("d/a.mrg", ONE), ("d/a.mrg~", ONE), ("d/a (1).mrg", &ONE.replace('a', "other"))]);
    assert_eq!(trees_in(&desk, &["d/a.mrg", "d/a.mrg~", "d/a (1).mrg"]), 2.0);
}

#[test]
fn the_sources_in_a_repository_of_universal_dependencies_are_read_only_when_named() {
    let desk = Desk::with(&[("ud/a.mrg", ONE), ("ud/not-to-release/sources/a.mrg", ONE)]);
    assert_eq!([trees_in(&desk, &["ud"]), trees_in(&desk, &["ud/not-to-release"])], [1.0, 1.0]);
}

#[cfg(unix)]
#[test]
fn each_real_file_is_read_once() {
    let desk = Desk::with(&[("d/b.mrg", ONE), ("e/c.mrg", ONE)]);
    assert!(
        shell(&desk, "ln -s b.mrg d/a.mrg && ln d/b.mrg d/hard.mrg && ln -s ../e d/e && gzip -k e/c.mrg")
            .status
            .success()
    );
    assert_eq!(trees_in(&desk, &["d", "d", "./d/b.mrg", "e"]), 2.0);
    assert!(desk.run(&["measure", "d"]).ok().contains("d/b.mrg,"));
}

#[test]
fn trees_are_never_replaced_by_another_kind_of_file() {
    let desk = Desk::with(&[("a.mrg", ONE), ("b.mrg", ONE), ("plain", ONE), ("broken.mrg", "(S (N a)")]);
    for victim in ["a.mrg", "plain", "broken.mrg"] {
        let before = desk.get(victim);
        for command in [["analyze", "--save"], ["fit", "--save"], ["measure", "-o"], ["draw", "-o"]] {
            desk.run(&[&command[..], &[victim, "b.mrg"]].concat()).fails(2, "holds trees");
        }
        desk.run(&["convert", "b.mrg", "--to", "sentences", "-o", victim]).fails(2, "holds trees");
        assert_eq!(desk.get(victim), before);
    }
    desk.run(&["convert", "b.mrg", "--mirror", "-o", "a.mrg"]).ok();
}

#[test]
fn trees_and_profiles_stay_out_of_an_input_folder() {
    let desk = Desk::with(&[("d/a.mrg", ONE)]);
    desk.run(&["convert", "d", "-o", "d/all.mrg"]).fails(2, "inside the input folder");
    desk.run(&["analyze", "d", "--save", "d/d.profile"]).fails(2, "inside the input folder");
    for _ in 0..2 {
        desk.run(&["measure", "d", "-o", "d/rows.csv"]).ok();
    }
    desk.run(&["analyze", "d/a.mrg", "--save", "d/a.profile"]).ok();
    desk.run(&["analyze", "d"]).fails(1, "a.profile");
}

#[cfg(unix)]
#[test]
fn the_files_of_the_shell_are_inputs_and_outputs_like_others() {
    let desk = Desk::with(&[("d/a.mrg", ONE), ("log", "earlier\n"), ("mine.toml", "null_tags = [\"EC\"]\n")]);
    for line in [
        "$T convert - -o d/a.mrg < d/a.mrg",
        "$T convert d/a.mrg >> d/a.mrg",
        "$T convert d > d/all.mrg",
        "$T convert d/a.mrg --dialect mine.toml -o mine.toml",
    ] {
        assert_eq!(shell(&desk, line).status.code(), Some(2), "{line}");
    }
    assert_eq!(desk.text("d/a.mrg"), ONE);
    shell(&desk, "$T convert d/a.mrg -o /dev/stdout >> log");
    assert_eq!(desk.text("log"), format!("earlier\n{ONE}"));
    let listing =
        shell(&desk, "umask 022; ln -s made.mrg link.mrg; $T convert d/a.mrg -o link.mrg; ls -l made.mrg").stdout;
    assert!(listing.starts_with(b"-rw-r--r--") && desk.0.path().join("link.mrg").is_symlink());
}

#[test]
fn an_extension_is_honoured_or_refused() {
    let desk = Desk::with(&[("a.mrg", ONE)]);
    for (packed, magic) in
        [("x.mrg.gz", &b"\x1F\x8B"[..]), ("x.zst", b"\x28\xB5"), ("x.xz", b"\xFD7z"), ("x.bz2", b"BZh")]
    {
        desk.run(&["convert", "a.mrg", "-o", packed]).ok();
        assert!(desk.get(packed).starts_with(magic));
        assert_eq!(desk.run(&["convert", packed]).ok(), ONE);
    }
    desk.run(&["search", "NP", "a.mrg", "-o", "hits.md"]).ok();
    assert!(desk.text("hits.md").contains("| file"));
    for command in [
        "measure -o x.tsv",
        "draw -o x.pdf",
        "measure --format jsonl -o x.csv",
        "fit --save x.json.gz",
        "analyze --save x.csv",
    ] {
        let arguments: Vec<&str> = command.split(' ').chain(["a.mrg"]).collect();
        desk.run(&arguments).fails(2, "does not promise");
    }
}

#[test]
fn a_run_replaces_all_its_earlier_files_and_no_others() {
    let desk = Desk::with(&[("a.mrg", ONE), ("bad.mrg", "(S (N a)"), ("out/notes.md", "mine")]);
    let analyze = |file, measure| desk.run(&["analyze", file, "--measures", measure, "--out", "out"]);
    analyze("a.mrg", "rogers_j").ok();
    let (first, page) = (names_in(&desk, "out"), desk.get("out/report.html"));
    analyze("bad.mrg", "node_level").fails(1, "bad.mrg");
    assert!(names_in(&desk, "out") == first && desk.get("out/report.html") == page);

    desk.put("out/node_level.svg", "my own drawing");
    analyze("a.mrg", "node_level").fails(2, "would be lost");
    assert!(desk.text("out/node_level.svg") == "my own drawing" && desk.get("out/report.html") == page);

    analyze("a.mrg", "strahler").ok();
    let names = names_in(&desk, "out").join(" ");
    assert!(names.contains("strahler.png") && names.contains("notes.md") && !names.contains("rogers_j"), "{names}");
}

#[test]
fn results_inside_the_input_folder_are_not_input() {
    let desk = Desk::with(&[("a.mrg", ONE)]);
    let [first, second] = [(); 2].map(|()| desk.run(&["analyze", ".", "--measures", "rogers_j", "--out", "plots"]));
    assert_eq!(first.err, second.err);
    assert_eq!(first.ok(), second.ok());
}

#[cfg(unix)]
#[test]
fn escape_sequences_in_names_and_words_do_not_reach_the_terminal() {
    let desk = Desk::with(&[
        ("d/\u{1b}[2J.mrg", "(S (N \u{1b}[31ma) (V b))\n(S (N \u{1b}[0m(x))\n"),
        ("d/\u{1b}[1m.txt", "notes"),
    ]);
    for command in [&["analyze"][..], &["check"], &["draw", "--skip-malformed"], &["search", "N", "--skip-malformed"]] {
        let run = desk.run(&[command, &["d"]].concat());
        assert!(!(run.out + &run.err).contains('\u{1b}'), "{command:?}");
    }
}

#[test]
fn flags_may_stand_between_paths_and_like_names_are_told_apart_by_folder() {
    let desk = Desk::with(&[("a/test.txt", ONE), ("b/test.txt", ONE)]);
    let table = desk.run(&["compare", "a/test.txt", "--no-punct", "b/test.txt", "--min-count", "1"]).ok();
    assert!(table.contains("a/test+b/test"), "{table}");
}

#[test]
fn trees_in_json_lines_are_not_replaced_by_rows() {
    let record = "{\"t\": \"(S (N a) (V b))\"}\n";
    let desk = Desk::with(&[("a.jsonl", record), ("b.jsonl", record)]);
    desk.run(&["measure", "--field", "t", "-o", "a.jsonl", "b.jsonl"]).fails(2, "holds trees");
    for _ in 0..2 {
        desk.run(&["measure", "--field", "t", "--words", "-o", "rows.jsonl", "b.jsonl"]).ok();
    }
}

#[test]
fn converted_conllu_keeps_its_documents_when_their_first_sentences_go() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/treebanks/english.conllu");
    let desk = Desk::with(&[]);
    desk.run(&["convert", sample, "--min-leaves", "7", "-o", "long.conllu"]).ok();
    let documents = |file: &str| -> Vec<[String; 2]> {
        let csv = desk.run(&["measure", file, "--min-leaves", "7"]).ok();
        rows(&csv).iter().map(|row| [row["document"].clone(), row["genre"].clone()]).collect()
    };
    assert_eq!(documents("long.conllu"), documents(sample));
    assert!(documents(sample).iter().any(|[_, genre]| genre == "fiction"));
}
