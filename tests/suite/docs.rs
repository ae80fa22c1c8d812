//! Runs the `console` examples of the README and the docs. A line `...` stands for any lines.
#![cfg(unix)]

use std::path::Path;

use crate::support::*;

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected {
        [] => found.is_empty(),
        ["...", rest @ ..] => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        [line, rest @ ..] => found.first().is_some_and(|first| first.trim_end() == *line) && matches(rest, &found[1..]),
    }
}

#[test]
fn the_examples_print_what_the_docs_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = root
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|found| found == "md"));
    let mut count = 0;
    for page in pages.chain([root.join("README.md")]) {
        let (text, desk) = (std::fs::read_to_string(&page).unwrap(), Desk::with(&[]));
        std::os::unix::fs::symlink(root.join("treebanks"), desk.0.path().join("treebanks")).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, "..."));
            let script = format!("PATH='{}':$PATH; {command}", Path::new(PROGRAM).parent().unwrap().display());
            let out = run_program("sh".as_ref(), desk.0.path(), &["-c", &script], b"").ok();
            assert!(
                matches(&expected.lines().collect::<Vec<_>>(), &out.lines().collect::<Vec<_>>()),
                "{}: {command}\n{out}",
                page.display()
            );
            count += 1;
        }
    }
    assert!(count >= 20, "only {count} examples were found");
}

#[test]
fn every_measure_is_explained() {
    let page = include_str!("../../docs/measures.md");
    treeshape::measure::MEASURES
        .iter()
        .for_each(|measure| assert!(page.contains(&format!("| `{}` |", measure.name)), "{}", measure.name));
}
