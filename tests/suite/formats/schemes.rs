//! Dependency and phrase-structure files side by side.

use crate::support::*;

const PHRASES: &str = "(S (N owls) (V hunt))\n";
const DEPENDENCIES: &str = "1\towls\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\thunt\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n";

fn both() -> Desk {
    Desk::with(&[("d/a/a.mrg", PHRASES), ("d/b/b.conllu", DEPENDENCIES), ("d/b/c.conllu", DEPENDENCIES)])
}

#[test]
fn they_are_never_pooled() {
    let desk = both();
    for command in [&["analyze", "d"][..], &["analyze", "d", "--by", "file"], &["compare", "d", "d/a"], &["count", "d"]]
    {
        desk.run(command).fails(1, "both dependency and phrase-structure trees");
    }
    desk.put("keys.csv", "file,genre\na,news\nb,news\nc,law\n");
    desk.run(&["compare", "d", "--meta", "keys.csv", "--by", "genre"]).fails(1, "the group news has both");
    desk.run(&["analyze", "d/a", "@pud-czech"]).fails(1, "has dependency trees");
    assert!(
        desk.run(&["compare", "d", "--by", "folder", "--measures", "rogers_j"]).ok().contains("annotation schemes")
    );
}

#[test]
fn rows_have_the_columns_of_either() {
    let desk = both();
    let words = rows(&desk.run(&["measure", "d", "--per", "word"]).ok());
    assert_eq!([&words[0]["relation"], &words[2]["relation"]], ["", "nsubj"]);
    assert!(desk.pipe(DEPENDENCIES, &["measure", "d/a", "-"]).ok().contains("mean_dependency_distance"));
}

#[test]
fn a_profile_takes_a_flag_that_changes_nothing_in_its_trees() {
    let desk = both();
    for (trees, idle, other) in [("d/b", "--no-punct", "--collapse-unary"), ("d/a", "--keep-punct", "--no-punct")] {
        let plain = desk.run(&["analyze", trees, "--save", "saved.profile", "--format", "csv"]).ok();
        assert_eq!(desk.run(&["analyze", "saved.profile", idle, "--format", "csv"]).ok(), plain);
        desk.run(&["analyze", "saved.profile", other]).fails(1, other);
    }
}
