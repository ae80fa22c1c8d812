//! What is resampled, and claims that are no stronger than their evidence.

use treeshape::seed;

use crate::support::*;

const RIGHT: &str = "(S (N a) (X (N b) (N c)))\n";
const LEFT: &str = "(S (X (N a) (N b)) (N c))\n";
const ROGERS_J: [&str; 6] = ["--measures", "rogers_j", "--categories", "tree", "--format", "csv"];

/// 200 trees, of which a share that depends on the seed branches right.
fn document(seed: u64) -> String {
    let share = 20 + seed::hash(seed, u64::MAX) % 60;
    (0..200).map(|number| if seed::hash(seed, number) % 100 < share { RIGHT } else { LEFT }).collect()
}

#[test]
fn a_means_interval_is_that_of_the_documents_means() {
    // The means are 0.1, 0 and -0.1, so the standard error is the root of 1/300, and t at 2 degrees of freedom is 4.3027.
    let of_twenty = |right: usize| RIGHT.repeat(right) + &LEFT.repeat(20 - right);
    let desk = Desk::with(&[("d/a", &of_twenty(11)), ("d/b", &of_twenty(10)), ("d/c", &of_twenty(9))]);
    let by_document = desk.run(&[&["analyze", "d"], &ROGERS_J[..]].concat());
    assert!(by_document.err.contains("3 documents") && by_document.err.contains("unit:document"));
    assert!((number(&by_document.ok(), "tree", "ci_high") - 4.3027 / 300_f64.sqrt()).abs() < 1e-4);

    // Sixty values of 1 or -1 have a standard error of the root of 1/59, and t is 2.0010.
    let by_tree = desk.run(&[&["analyze", "d", "--unit", "tree"], &ROGERS_J[..]].concat());
    assert!(by_tree.err.contains("unit:tree"));
    assert!((number(&by_tree.ok(), "tree", "ci_high") - 2.0010 / 59_f64.sqrt()).abs() < 1e-4);
}

#[test]
fn one_file_is_cut_into_stretches_and_so_are_many_tiny_ones() {
    let desk = Desk::with(&[("one.mrg", &(RIGHT.repeat(32) + &LEFT.repeat(32)))]);
    for number in 0..64 {
        desk.put(&format!("tiny/{number:02}.mrg"), if number < 32 { RIGHT } else { LEFT });
    }
    let [one, tiny] = ["one.mrg", "tiny"].map(|path| desk.run(&[&["analyze", path], &ROGERS_J[..]].concat()));
    for said in [&one.err, &tiny.err] {
        assert!(said.contains("16 stretches") && said.contains("about these texts") && said.contains("unit:stretch"));
    }
    assert_eq!(one.ok(), tiny.ok());
}

#[test]
fn stretches_that_are_like_their_neighbours_count_as_fewer() {
    let high_end = |text: String| {
        number(
            &Desk::with(&[("t.mrg", &text)]).run(&[&["analyze", "t.mrg"], &ROGERS_J[..]].concat()).ok(),
            "tree",
            "ci_high",
        )
    };
    // Each of 16 stretches has a mean of 0.5 or -0.5. In turn they are worth 16, and t at 15 degrees of freedom is 2.1314.
    let (right, left) = (RIGHT.repeat(3) + LEFT, LEFT.repeat(3) + RIGHT);
    assert!((high_end((right.clone() + &left).repeat(8)) - 0.5 * 2.1314 / 15_f64.sqrt()).abs() < 1e-4);
    // As two long texts they are worth 5, and t at 4 is 2.7764.
    assert!((high_end(right.repeat(8) + &left.repeat(8)) - 0.5 * 2.7764 / 4_f64.sqrt()).abs() < 1e-4);
}

#[test]
fn an_interval_ends_where_its_measure_does() {
    let [right, left] = [RIGHT, LEFT].map(|tree| tree.repeat(40));
    let desk = Desk::with(&[("d/a", &right), ("d/b", &right), ("d/c", &left), ("left.mrg", &left)]);
    let means = desk.run(&[&["analyze", "d"], &ROGERS_J[..]].concat()).ok();
    assert_eq!(["ci_low", "ci_high"].map(|end| number(&means, "tree", end)), [-1.0, 1.0]);
    let compared = desk.run(&[&["compare", "d", "left.mrg"], &ROGERS_J[..]].concat()).ok();
    assert_eq!(number(&compared, "tree", "difference_high"), 2.0);
}

#[test]
fn documents_of_one_population_are_rarely_called_different_unless_trees_are_the_unit() {
    let (mut by_document, mut by_tree) = (0, 0);
    for run in 0..20 {
        let desk = Desk::with(&[]);
        for number in 0..16 {
            desk.put(&format!("{}/{number}.mrg", ["a", "b"][number as usize % 2]), document(run * 16 + number));
        }
        let is_alarm = |unit| {
            number(&desk.run(&[&["compare", "a", "b", "--unit", unit], &ROGERS_J[..]].concat()).ok(), "tree", "p")
                < 0.05
        };
        by_document += u32::from(is_alarm("document"));
        by_tree += u32::from(is_alarm("tree"));
    }
    assert!(by_document <= 3 && by_tree >= 10, "{by_document} and {by_tree} of 20");
}

#[test]
fn a_small_sample_without_a_rare_value_is_no_surprise() {
    // One tree in twenty branches left, so thirty without one come a fifth of the time.
    let desk = Desk::with(&[("large.mrg", &(RIGHT.repeat(19) + LEFT).repeat(160)), ("small.mrg", &RIGHT.repeat(30))]);
    assert!(
        number(&desk.run(&[&["compare", "large.mrg", "small.mrg"], &ROGERS_J[..]].concat()).ok(), "tree", "p") > 0.15
    );
}

#[test]
fn shards_and_threads_change_no_byte_however_many_documents_there_are() {
    for (files, trees) in [(2, 150), (6, 20), (300, 3), (40, 1)] {
        let desk = Desk::with(&[]);
        for number in 0..files {
            let text: String = document(number).split_inclusive('\n').take(trees).collect();
            desk.put(&format!("{}/{number:03}.mrg", if number < files / 2 { "first" } else { "second" }), text);
        }
        let save =
            |paths: &[&str], to: &str| desk.run(&[&["analyze", "--format", "json", "--save", to], paths].concat()).ok();
        save(&["first"], "1.profile");
        save(&["second"], "2.profile");
        let whole = save(&["first", "second", "--threads", "3"], "whole.profile");
        assert_eq!(save(&["1.profile", "2.profile"], "merged.profile"), whole, "{files} files");
        assert_eq!(save(&["first", "second", "--threads", "1"], "again.profile"), whole);
        assert!(desk.get("merged.profile") == desk.get("whole.profile"), "{files} files");
    }
}

#[test]
fn a_direction_is_named_only_on_evidence() {
    let direction = |files: &[(&str, &str)]| {
        let table = Desk::with(files).run(&["analyze", "d", "--categories", "tree"]).ok();
        let row = table.lines().find(|line| line.starts_with("tree")).unwrap();
        row.split("  ").filter(|cell| !cell.is_empty()).nth(2).unwrap().trim().to_owned()
    };
    assert_eq!(direction(&[("d/a", &RIGHT.repeat(29))]), "too few");
    assert_eq!(direction(&[("d/a", &RIGHT.repeat(30))]), "right");
    assert_eq!(
        direction(&[("d/a", &LEFT.repeat(99)), ("d/b", &LEFT.repeat(99)), ("d/c", &RIGHT.repeat(99))]),
        "unsure"
    );
}

#[test]
fn a_median_is_exact_and_a_p_at_its_floor_is_shown_as_a_bound() {
    let desk = Desk::with(&[]);
    assert!(desk.run(&[&["analyze", JAPANESE], &ROGERS_J[..]].concat()).ok().contains(",-0.3333333333,"));
    let compare = |flags: &[&str]| desk.run(&[&["compare", ENGLISH, JAPANESE], flags].concat()).ok();
    assert!(compare(&["--details"]).contains("≤0.001"));
    let cells = rows(&compare(&["--format", "csv"]));
    let chances = |column: &str| cells.iter().map(|row| row[column].parse().unwrap()).collect::<Vec<f64>>();
    let (ps, qs) = (chances("p"), chances("q"));
    let at_floor = ps.iter().filter(|&&p| p == 0.001).count();
    assert!(ps[0] == 0.001 && qs[0] <= 0.001 * ps.len() as f64 / at_floor as f64 + 1e-9);
    assert!(ps.iter().zip(&qs).all(|(p, q)| p <= q) && qs[0] > 0.001);
}

#[test]
fn compare_says_when_punctuation_reverses_a_difference() {
    let desk = Desk::with(&[
        ("marked.mrg", &"(S (X (N a) (X (N b) (N c))) (. .))\n".repeat(40)),
        ("plain.mrg", &"(S (N a) (N b) (N c))\n(S (N a) (N b) (X (N c) (N d)))\n".repeat(20)),
    ]);
    desk.run(&["analyze", "marked.mrg", "--save", "marked.profile"]).ok();
    let compare = |flags: &[&str]| desk.run(&[&["compare", "plain.mrg"], &ROGERS_J[..], flags].concat());
    let without = number(&compare(&["marked.mrg", "--no-punct"]).ok(), "tree", "mean_difference");
    for marked in ["marked.mrg", "marked.profile"] {
        let run = compare(&[marked]);
        assert!(run.err.contains("reverse: rogers_j of tree, +0.250 to -0.750"), "{}", run.err);
        assert_eq!(number(&run.ok(), "tree", "mean_difference_no_punct"), without);
    }
}
