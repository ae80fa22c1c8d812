//! What `--out` writes, for few groups and for many.

use std::collections::BTreeSet;

use crate::support::{Desk, ENGLISH, JAPANESE, shared};

const TWO_MEASURES: [&str; 4] = ["--measures", "rogers_j,node_level", "--categories", "tree"];

/// A tree of this many leaves that branches wholly to one side.
fn comb(leaves: usize, to_the_right: bool) -> String {
    let grow = |tree, _| if to_the_right { format!("(S (N a) {tree})") } else { format!("(S {tree} (N a))") };
    (1..leaves).fold("(N a)".to_owned(), grow) + "\n"
}

/// The files `trees/g00.mrg` and so on. Even ones branch mostly to the left, and odd ones to the right.
fn desk_of_groups(count: usize) -> Desk {
    let desk = Desk::with(&[]);
    for group in 0..count {
        let tree = |number: usize| comb(3 + (number + group) % 9, (group % 2 == 1) != number.is_multiple_of(8));
        desk.put(&format!("trees/g{group:02}.mrg"), (0..48).map(tree).collect::<String>());
    }
    desk
}

fn compare_groups(desk: &Desk) {
    let trees = desk.0.path().join("trees");
    desk.run(&[&["compare", trees.to_str().unwrap(), "--by", "file", "--out", "out"], &TWO_MEASURES[..]].concat()).ok();
}

/// The x and y of the first text of a drawing that reads so.
fn place_of(svg: &str, text: &str) -> (f64, f64) {
    let pattern = regex::Regex::new(&format!(r#"x="([^"]*)" y="([^"]*)"[^>]*>{}<"#, regex::escape(text))).unwrap();
    let (_, [x, y]) = pattern.captures(svg).unwrap().extract();
    (x.parse().unwrap(), y.parse().unwrap())
}

/// The files of a folder, without their extensions.
fn stems(desk: &Desk, folder: &str) -> Vec<String> {
    let folder = desk.0.path().join(folder);
    let files = walkdir::WalkDir::new(&folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let stem =
        |entry: walkdir::DirEntry| entry.path().strip_prefix(&folder).unwrap().with_extension("").display().to_string();
    files.map(stem).filter(|stem| !stem.starts_with('.')).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_saved_picture_shows_each_treebank_on_its_side() {
    let desk = Desk::with(&[]);
    desk.run(&[&["compare", ENGLISH, JAPANESE, "--out", "out"], &TWO_MEASURES[..]].concat()).ok();
    let mut reader = png::Decoder::new(std::io::Cursor::new(desk.get("out/rogers_j.png"))).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    let middle_column = |colour: [u8; 3]| {
        let mut columns: Vec<usize> =
            (0..).zip(bytes.chunks(3)).filter(|(_, pixel)| *pixel == colour).map(|(at, _)| at % width).collect();
        columns.sort_unstable();
        columns[columns.len() / 2]
    };
    let (blue_of_english, orange_of_japanese) = ([0x00, 0x72, 0xB2], [0xE6, 0x9F, 0x00]);
    assert!(middle_column(orange_of_japanese) + 100 < middle_column(blue_of_english));
}

#[test]
fn six_groups_get_rows_clusters_and_a_map() {
    let desk = desk_of_groups(6);
    compare_groups(&desk);
    let mut found = stems(&desk, "out");
    assert_eq!(found.extract_if(.., |stem| stem.starts_with("pairs/hi-")).count(), 15);
    let expected = "by-length clusters comparison hi length/node_level length/rogers_j map means node_level overview \
                    pairs/node_level pairs/rogers_j report rogers_j";
    assert_eq!(found.join(" "), expected);
    assert!(["out/map.svg", "out/hi.svg"].iter().all(|file| !desk.text(file).contains("inf")));

    let sides_from_the_top = |figure: &str| {
        let (drawn, mut groups) = (desk.text(figure), [0, 1, 2, 3, 4, 5]);
        groups.sort_by_key(|group| place_of(&drawn, &format!("g0{group}.mrg")).1 as u32);
        groups.map(|group| group % 2)
    };
    assert_eq!(sides_from_the_top("out/rogers_j.svg"), [0, 0, 0, 1, 1, 1]);
    assert!([[0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0]].contains(&sides_from_the_top("out/clusters.svg")));
    let map = desk.text("out/map.svg");
    assert!(place_of(&map, "g00.mrg").0 + 200.0 < place_of(&map, "g01.mrg").0);
    assert!(!desk.text("out/report.html").contains(desk.0.path().to_str().unwrap()));
}

#[test]
fn many_groups_write_no_more_files_than_few() {
    let desk = desk_of_groups(41);
    compare_groups(&desk);
    let expected = "clusters comparison hi map neighbours node_level overview report rogers_j";
    assert_eq!(stems(&desk, "out").join(" "), expected);
    assert_eq!(desk.text("out/rogers_j.svg").matches("<circle").count(), 41);
}

#[test]
fn the_page_is_the_same_on_any_number_of_threads() {
    let desk = desk_of_groups(5);
    let [one, three] = ["1", "3"].map(|threads| {
        desk.run(&["analyze", "trees", "--by-file", "--measures", "rogers_j", "--threads", threads, "--out", threads])
            .ok();
        desk.text(&format!("{threads}/report.html"))
    });
    assert!(one == three && one.contains("S -> N S"));
}

#[test]
fn a_single_word_makes_a_page() {
    let desk = Desk::with(&[("a.mrg", "(S (N a))")]);
    desk.run(&[&["analyze", "a.mrg", "--out", "out"], &TWO_MEASURES[..]].concat()).ok();
    assert!(["out/report.html", "out/overview.svg"].iter().all(|file| !desk.text(file).contains("NaN")));
}

#[test]
#[ignore = "needs the real corpora"]
fn pages_of_real_treebanks_stay_small() {
    let desk = Desk::with(&[]);
    let four = ["keyaki", "craft", "icepahc", "greynir"].map(|name| shared(&format!("corpora/{name}")));
    desk.run(&["compare", &four[0], &four[1], &four[2], &four[3], "--out", "four"]).ok();
    assert!(desk.get("four/report.html").len() < 3_000_000);

    let trees = desk.run(&["convert", &four[2]]).ok();
    for (group, lines) in trees.lines().collect::<Vec<_>>().chunks(365).enumerate() {
        desk.put(&format!("trees/{group:03}.psd"), lines.join("\n"));
    }
    assert!(desk.run(&["compare", "trees", "--by", "file", "--out", "many"]).ok().contains("200 groups"));
    assert!(desk.get("many/report.html").len() < 10_000_000);
}

#[test]
fn people_get_a_row_for_each_group_and_tables_that_fit_a_terminal() {
    let flags = ["--names={name}.*", "--by=name", "--measures=rogers_j", "--categories=NP", "--format=markdown"];
    let shown = Desk::with(&[]).run(&[&["analyze", ENGLISH, JAPANESE][..], &flags].concat()).ok();
    assert!(shown.contains("| english | 100 | 0.175 ± ") && shown.contains("| english | 278 | 0.056 ± "), "{shown}");
    let relations =
        Desk::with(&[]).run(&["analyze", &ENGLISH.replace(".mrg", ".conllu"), "--categories=relations"]).ok();
    assert!(relations.lines().filter(|line| line.contains('±')).all(|line| line.chars().count() < 80), "{relations}");
    assert!(relations.contains("\nnsubj "));
}

#[test]
fn notes_on_the_page_call_measures_by_their_titles() {
    let desk = Desk::with(&[]);
    desk.run(&["explain", ENGLISH, "--measure=max_center_embedding", "--out=out"]).ok();
    let page = desk.text("out/report.html");
    let (text, _) = page.split_once("<footer>").unwrap();
    assert!(text.contains("counts phrases of any kind") && !text.contains("_center_embedding"));
}

#[test]
fn no_page_tells_where_its_groups_files_are() {
    let desk = desk_of_groups(2);
    let trees = desk.0.path().join("trees").display().to_string();
    let folder = desk.0.path().file_name().unwrap().to_str().unwrap();
    for command in [&["count"][..], &["explain"], &["baseline", "--count=50", "--measures=rogers_j"]] {
        desk.run(&[command, &[&trees, "--by=file", "--out", command[0]]].concat()).ok();
        let page = desk.text(&format!("{}/report.html", command[0]));
        assert!(page.contains("g01.mrg") && !page.contains(folder), "{command:?}");
    }
}
