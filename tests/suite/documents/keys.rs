//! Keys, `--only`, `--by` and `--trend`.

use crate::support::*;

const NAMES: [&str; 2] = ["--names", "{year}.{genre}.mrg"];

/// Four flat trees of this length.
fn text(leaves: usize) -> String {
    format!("(S {})\n", "(N a) ".repeat(leaves)).repeat(4)
}

/// The trees grow by a leaf every 50 years, but for one that lies two leaves above the line.
fn desk() -> Desk {
    let desk = Desk::with(&[]);
    for (name, leaves) in [("950.saga", 2), ("1000.law", 3), ("1050.saga", 6), ("1100.law", 5), ("1150.saga", 6)] {
        desk.put(&format!("texts/{name}.mrg"), text(leaves));
    }
    desk
}

fn analyze(desk: &Desk, flags: &[&str]) -> Run {
    let start = ["analyze", "texts", "--measures", "leaves_inside", "--categories", "tree", "--format", "csv"];
    desk.run(&[&start, flags].concat())
}

/// Some columns of each row, joined with spaces.
fn columns(csv: &str, names: &[&str]) -> Vec<String> {
    rows(csv).iter().map(|row| names.iter().map(|&name| row[name].as_str()).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn groups_come_from_names_and_numbers_can_be_binned() {
    let desk = desk();
    let by = |key| analyze(&desk, &[&NAMES[..], &["--by", key]].concat()).ok();
    assert!(by("genre").starts_with("category,measure,n,mean,sd,min,median,max,ci_low,ci_high,group\n"));
    assert_eq!(columns(&by("genre"), &["group", "n", "max"]), ["law 8 5", "saga 12 6"]);
    assert_eq!(columns(&by("year:100"), &["group", "mean"]), ["900 2", "1000 4.5", "1100 5.5"]);
    assert_eq!(columns(&by("folder"), &["group", "n"]), ["texts 20"]);

    let both = analyze(&desk, &[&NAMES[..], &["--by", "genre", "--by-file"]].concat()).ok();
    assert!(both.starts_with("category,measure,n,mean,sd,min,median,max,file,ci_low,ci_high,group\n"));
    assert!(columns(&both, &["file", "group"]).contains(&"texts/950.saga.mrg saga".to_owned()));
}

#[test]
fn a_group_has_the_statistics_of_its_documents_alone() {
    let desk = desk();
    let grouped = analyze(&desk, &[&NAMES[..], &["--by", "genre"]].concat()).ok();
    let alone = analyze(&desk, &[&NAMES[..], &["--only", "genre=saga"]].concat());
    assert!(alone.err.contains("3 documents"), "{}", alone.err);
    assert!(grouped.contains(&format!("{},saga\n", alone.ok().lines().nth(1).unwrap())));
}

#[test]
fn only_takes_lists_ranges_and_files() {
    let desk = desk();
    let kept = |flags: &[&str]| number(&analyze(&desk, &[&NAMES, flags].concat()).ok(), "tree", "n");
    assert_eq!(kept(&["--only", "year=950,1000"]), 8.0);
    assert_eq!(kept(&["--only", "year=950", "--only", "year=1100.."]), 12.0);
    assert_eq!(kept(&["--only", "year=1000..1100", "--only", "genre=law"]), 8.0);
    assert_eq!(kept(&["--only", "file=950.saga.mrg"]), 4.0);
}

#[test]
fn a_table_gives_keys_to_files_and_to_marked_documents() {
    let desk = desk();
    desk.put("meta.csv", "\u{FEFF}Text;Place\r\n950.saga;Þingey\r\n1000.law.mrg;Oddi\r\ntexts/1050.saga.mrg;Oddi\r\n1100.law;Oddi\r\n1150.saga;Oddi\r\n");
    assert_eq!(
        columns(&analyze(&desk, &["--meta", "meta.csv", "--by", "place"]).ok(), &["group", "n"]),
        ["Oddi 16", "Þingey 4"]
    );

    let sentence = "1\ta\ta\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tb\tb\tVERB\t_\t_\t0\troot\t_\t_\n\n";
    desk.put(
        "ud.conllu",
        format!("# newdoc id = d1\n# genre = news\n{sentence}{sentence}# newdoc id = d2\n# genre = blog\n{sentence}"),
    );
    desk.put("ud.tsv", "document\tyear\nd1\t2001\nd2\t1999\n");
    let by = |key| {
        let flags = ["--meta", "ud.tsv", "--measures", "leaves_inside", "--categories", "tree", "--format", "csv"];
        columns(&desk.run(&[&["analyze", "ud.conllu", "--by", key], &flags[..]].concat()).ok(), &["group", "n"])
    };
    assert_eq!(
        [by("genre"), by("year"), by("document")],
        [["blog 1", "news 2"], ["1999 1", "2001 2"], ["d1 2", "d2 1"]]
    );
}

#[test]
fn a_key_that_is_missing_or_mistyped_is_an_error_that_names_the_cause() {
    let desk = desk();
    desk.put("some.csv", "file,place\n1000.law.mrg,Oddi\n");
    desk.put("none.csv", "file,place\nother.mrg,Oddi\n");
    desk.put("uneven.csv", "file,place\n1000.law.mrg,Oddi\n1050.saga.mrg,oddi\n");
    analyze(&desk, &["--meta", "uneven.csv", "--only", "place=Oddi"]).fails(1, "has both `Oddi` and `oddi`");
    let with_names = |flags: &[&str]| analyze(&desk, &[&NAMES, flags].concat());
    analyze(&desk, &["--by", "genre"]).fails(1, ".mrg has no key `genre`");
    analyze(&desk, &["--meta", "some.csv", "--by", "place"]).fails(1, "the first column of some.csv does not name it");
    analyze(&desk, &["--meta", "none.csv"]).fails(1, "none.csv names no document");
    analyze(&desk, &["--names", "{year}-{genre}.mrg"]).fails(1, "does not fit --names");
    with_names(&["--only", "genre=sagas"]).fails(1, "the values are law, saga");
    with_names(&["--only", "place=Oddi"]).fails(1, "has no key `place`");
    with_names(&["--only", "genre=law", "--only", "year=950"]).fails(1, "no document meets all");
    with_names(&["--trend", "genre"]).fails(1, "which is not a number");
    with_names(&["--by", "year:0"]).fails(2, "a width above 0");
    for flags in [["--by", "genre"], ["--only", "genre=news"], ["--trend", "year"]] {
        desk.run(&[&["analyze", "@craft"], &flags[..]].concat()).fails(1, "needs its trees");
    }
}

#[test]
fn a_slope_is_that_of_least_squares_and_its_interval_is_by_document() {
    let desk = desk();
    let csv = analyze(&desk, &[&NAMES[..], &["--trend", "year"]].concat()).ok();
    assert!(csv.starts_with("category,measure,slope,ci_low,ci_high\n"));
    // Leaving out each document in turn moves the slope by -0.004, -2/1750, 0, 2/1750 and 0.004, and t is 2.7764.
    let reach = 2.7764 * (0.8 * 2.0 * (0.004_f64.powi(2) + (2.0_f64 / 1750.0).powi(2))).sqrt();
    assert_eq!(number(&csv, "tree", "slope"), 0.02);
    assert!((number(&csv, "tree", "ci_high") - 0.02 - reach).abs() < 1e-6, "{csv}");

    let by_genre = analyze(&desk, &[&NAMES[..], &["--trend", "year", "--by", "genre"]].concat()).ok();
    assert_eq!(columns(&by_genre, &["group", "slope"]), ["law 0.02", "saga 0.02"]);
    assert_eq!(rows(&by_genre).iter().map(|row| row["ci_low"].is_empty()).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_trend_over_files_of_one_sentence_rests_on_stretches() {
    let desk = Desk::with(&[]);
    for year in 0..64 {
        desk.put(&format!("texts/{year:02}.saga.mrg"), format!("(S {})\n", "(N a) ".repeat(2 + year % 5)));
    }
    let run = analyze(&desk, &[&NAMES[..], &["--trend", "year"]].concat());
    assert!(run.err.contains("are 16 stretches") && run.err.contains("unit:stretch"), "{}", run.err);
}

#[test]
fn a_key_that_comes_late_in_a_pipe_has_its_column() {
    let sentence = "1\towls\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n";
    let text = format!("{}# newdoc id = last\n# genre = saga\n{sentence}", sentence.repeat(JOB_WEIGHT / 10));
    for per in ["tree", "document"] {
        let csv = Desk::with(&[]).pipe(&text, &["measure", "-", "--measures", "leaves_inside", "--per", per]).ok();
        assert_eq!(columns(&csv, &["genre"]).pop().unwrap(), "saga");
        // Names that do not tell the formats apart hide the dependencies until it is too late.
        let desk = Desk::with(&[("a.txt", "(S (N owls) (V hunt))\n"), ("b.txt", sentence)]);
        desk.run(&["measure", "a.txt", "b.txt", "--per", per]).fails(1, "b.txt has dependencies");
    }
}

#[test]
fn compare_makes_each_group_a_treebank() {
    let desk = desk();
    let flags = ["--measures", "leaves_inside", "--categories", "tree", "--min-count", "1", "--format", "csv"];
    let compare = |more: &[&str]| desk.run(&[&["compare", "texts"], &NAMES[..], &flags, more].concat());
    let csv = compare(&["--by", "genre"]).ok();
    assert_eq!(columns(&csv, &["treebanks", "hi", "mean_difference"]), ["law+saga 0 -0.6666666667"]);
    assert!(compare(&["--by", "genre", "@craft"]).ok().contains(",law+saga+craft,"));
    compare(&["--by", "folder"]).fails(1, "one group");
    compare(&[]).fails(2, "two treebanks or more");
}

#[test]
fn every_pair_of_many_groups_has_its_hi_and_details_adds_the_rest() {
    let desk = Desk::with(&[]);
    for number in 0..14 {
        desk.put(&format!("texts/{number:02}.mrg"), text(2) + &text(3 + number));
    }
    let flags = ["compare", "texts", "--by", "file", "--measures", "leaves_inside", "--categories", "tree"];
    let run =
        |more: &[&str]| rows(&desk.run(&[&flags[..], &["--min-count", "1", "--format", "csv"], more].concat()).ok());
    let (bare, detailed) = (run(&[]), run(&["--details"]));
    assert_eq!([bare.len(), detailed.len()], [1 + 14 * 13 / 2; 2]);
    for (bare, detailed) in bare.iter().zip(&detailed).skip(1) {
        assert!(bare["hi"] == "0.5" && bare["p"].is_empty() && !detailed["p"].is_empty());
        assert!(["treebanks", "hi", "wasserstein"].iter().all(|&column| bare[column] == detailed[column]));
    }
}
