//! What holds for every command: formats, files, statuses, threads.

use std::io::Read;
use std::process::{Command, Stdio};

use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::support::*;

const SMALL: &str = "(S (NP-SBJ (N a)) (VP (V b) (NP (N c))))\n=1+1\t(S (N <script>) (V $_%))\n";

#[test]
fn analyze_gives_exact_statistics_overall_and_by_file() {
    let desk = Desk::with(&[("d/1.mrg", SMALL), ("d/2.mrg", "(S (N a) (N b) (N c) (N d) (N e) (N f) (N g))")]);
    let csv = desk.run(&["analyze", "d", "--format", "csv", "--measures", "leaves_inside,corrected_colles"]).ok();
    assert!(
        csv.starts_with(
            "category,measure,n,mean,sd,min,median,max,ci_low,ci_high\ntree,leaves_inside,3,4,2.645751311,2,3,7,"
        ),
        "{csv}"
    );
    assert!(csv.contains("\ntree,corrected_colless,3,0.3333333333,"), "{csv}");
    let by_file = rows(
        &desk
            .run(&[
                "analyze",
                "d",
                "--by-file",
                "--format",
                "csv",
                "--measures",
                "leaves_inside",
                "--categories",
                "tree",
            ])
            .ok(),
    );
    assert_eq!(by_file.iter().map(|row| row["mean"].as_str()).collect::<Vec<_>>(), ["2.5", "7"]);
    let json: serde_json::Value =
        serde_json::from_str(&desk.run(&["analyze", "d", "--format", "json", "--categories", "X=VP+NP"]).ok()).unwrap();
    assert_eq!((json["rows"][7]["category"].as_str(), json["rows"][7]["n"].as_u64()), (Some("X"), Some(3)));
    assert!(json["signature"].as_str().unwrap().contains("dialect:penn|cleaning:default"));
}

#[test]
fn labels_in_no_category_get_advice() {
    let run = Desk::with(&[]).pipe("(Satz (Nom (N a)) (V b))", &["analyze", "-"]);
    assert!(run.err.contains("--categories labels") && run.status == 0);
    assert!(
        Desk::with(&[])
            .pipe("(Satz (Nom (N a)) (V b))", &["analyze", "-", "--categories", "labels"])
            .ok()
            .contains("Nom")
    );
}

#[test]
fn check_lists_every_fault_and_then_the_labels() {
    let desk = Desk::with(&[
        ("d/a.mrg", "(S (N a)\n(S (NP (N b)))\n(S (N c(s)))\n"),
        ("d/b.mrg", "#BOS 1\nx\n"),
        ("d/c.mrg", SMALL),
    ]);
    let run = desk.run(&["check", "d"]);
    assert_eq!(run.status, 1);
    assert!(
        ["a.mrg:1:1", "a.mrg:3:8", "b.mrg:1:1", "3 faults", "dialect negra, penn", "NP           3  NP"]
            .iter()
            .all(|part| run.out.contains(part)),
        "{}",
        run.out
    );
    desk.run(&["check", "d/c.mrg"]).ok();
}

#[test]
fn rows_agree_across_formats() {
    let desk = Desk::with(&[("t.mrg", SMALL)]);
    let measure = |more: &[&str]| {
        desk.run(
            &[&["measure", "t.mrg", "--per", "phrase", "--words", "--measures", "span_ratio,node_depth"], more]
                .concat(),
        )
        .ok()
    };
    let csv = measure(&[]);
    assert!(csv.starts_with("file,line,id,label,category,start,end,span_ratio,node_depth,words,document,folder\nt.mrg,1,,S,S,0,3,1.0,0,a b c,t.mrg,.\nt.mrg,1,,NP-SBJ,NP,0,1,0.3333333333333333,1,a,t.mrg,.\n"));
    assert!(csv.ends_with("t.mrg,2,'=1+1,S,S,0,2,1.0,0,<script> $_%,t.mrg,.\n"));
    let last = r#"{"file":"t.mrg","line":2,"id":"=1+1","label":"S","category":"S","start":0,"end":2,"span_ratio":1.0,"node_depth":0,"words":"<script> $_%","document":"t.mrg","folder":"."}"#;
    assert_eq!(measure(&["--format", "jsonl"]).lines().last(), Some(last));
    measure(&["--output", "t.parquet"]);
    let reader = SerializedFileReader::try_from(desk.0.path().join("t.parquet").as_path()).unwrap();
    let records: Vec<String> = reader.get_row_iter(None).unwrap().map(|row| row.unwrap().to_string()).collect();
    assert_eq!((records.len(), records[4].replace(['"', ' '], "")), (5, last.replace(['"', ' '], "")));
}

#[test]
fn out_writes_tables_pictures_and_a_page_in_which_text_stays_text() {
    let desk = Desk::with(&[("<b>&$_.mrg", &"(S (<i> (N <script>x) (N b) (N c)) (V $_%) (V e))\n".repeat(30))]);
    desk.run(&["analyze", "<b>&$_.mrg", "--categories", "labels", "--measures", "rogers_j", "--out", "out"]).ok();
    assert!(desk.get("out/overview.png").starts_with(b"\x89PNG") && desk.get("out/rogers_j.png").len() > 10_000);
    let texts = ["report.html", "rogers_j.svg", "statistics.md"].map(|name| desk.text(&format!("out/{name}")));
    assert!(texts.iter().all(|text| text.contains("&lt;i")
        && !text.contains("<i>")
        && !text.contains("<script>x")
        && !text.contains("<b>")));
    assert!(desk.text("out/statistics.tex").contains(r"\textless{}i\textgreater{} & rogers\_j"));
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let desk = Desk::with(&[("a.mrg", &std::fs::read_to_string(ENGLISH).unwrap().repeat(40))]);
    desk.put("b.mrg", desk.run(&["convert", "a.mrg", "--binarize", "right"]).ok());
    let commands: [&[&str]; 6] = [
        &["analyze", "a.mrg", JAPANESE, "--by-file", "--measures", "all", "--categories", "labels", "--format", "json"],
        &["compare", "a.mrg", JAPANESE, "--match-length", "--measures", "rogers_j", "--format", "csv"],
        &["eval", "a.mrg", "b.mrg", "--worst", "3", "--details"],
        &["baseline", "a.mrg", "--model", "yule,split", "--count", "2000", "--holdout", "0.3", "--format", "csv"],
        &["measure", "a.mrg", "--per", "phrase"],
        &["search", "@NP", "a.mrg", "--top", "50", "--by", "rogers_j"],
    ];
    for command in commands {
        let [one, three] = ["1", "3"].map(|threads| desk.run(&[command, &["--threads", threads]].concat()).ok());
        assert!(one == three, "{command:?}");
    }
}

#[test]
fn huge_trees_pass_through_every_command() {
    for text in huge_trees(100_000) {
        let desk = Desk::with(&[("t.mrg", &text)]);
        assert_eq!(
            desk.pipe(
                desk.run(&["convert", "t.mrg", "--to", "indented", "--mirror"]).ok(),
                &["convert", "-", "--mirror"]
            )
            .ok()
            .replace(' ', ""),
            text.replace(' ', "")
        );
        assert_eq!(
            desk.run(&["measure", "t.mrg", "--per", "phrase"]).ok().lines().count(),
            1 + text.matches("NP").count()
        );
        desk.run(&["check", "t.mrg"]).ok();
        assert_eq!(
            number(
                &desk
                    .run(&[
                        "compare",
                        "t.mrg",
                        "again=t.mrg",
                        "--min-count",
                        "1",
                        "--measures",
                        "node_depth",
                        "--format",
                        "csv"
                    ])
                    .ok(),
                "NP,node_depth",
                "hi"
            )
            .round(),
            1.0
        );
        desk.run(&["draw", "t.mrg"]).fails(1, "limit");
    }
}

#[test]
fn statuses_tell_bad_input_from_wrong_usage_and_nothing_is_lost() {
    let desk = Desk::with(&[("t.mrg", SMALL), ("bad.mrg", "(S (N a)"), ("kept", "old")]);
    desk.run(&["analyze", "missing.mrg"]).fails(1, "cannot read missing.mrg");
    desk.run(&["analyze", "t.mrg", "--measures", "size"]).fails(2, "`size` is not a measure");
    desk.run(&["analyze", "t.mrg", "--dialect", "klingon"]).fails(2, "klingon");
    desk.run(&["search", "NP <", "t.mrg"]).fails(2, "pattern:1:5");
    desk.run(&["analyze", "bad.mrg", "--out", "t.mrg/plots"]).fails(1, "cannot write t.mrg/plots");
    desk.run(&["analyze", "t.mrg", "--save", "t.mrg"]).fails(2, "would be lost");
    for command in [&["convert"][..], &["measure"], &["draw"], &["search", "NP"], &["attach", "extract"]] {
        desk.run(&[command, &[".", "--output", "t.mrg"]].concat()).fails(2, "would be lost");
    }
    desk.run(&["convert", "t.mrg", "bad.mrg", "--output", "kept"]).fails(1, "bad.mrg:1:1");
    assert_eq!(
        (desk.text("kept").as_str(), desk.text("t.mrg").as_str(), desk.0.path().read_dir().unwrap().count()),
        ("old", SMALL, 3)
    );
}

#[test]
fn every_stream_can_go_to_a_file() {
    let desk = Desk::with(&[("t.mrg", SMALL)]);
    desk.run(&["fit", "t.mrg", "--save", "model"]).ok();
    let commands = [
        "convert t.mrg",
        "search NP t.mrg",
        "search NP t.mrg --count",
        "generate --from model --count 3",
        "generate --grammar anbn --max-length 4",
    ];
    for (number, command) in commands.into_iter().enumerate() {
        let file = format!("file{number}");
        let mut command: Vec<_> = command.split(' ').collect();
        let printed = desk.run(&command).ok();
        command.extend(["--output", &file]);
        assert!(desk.run(&command).ok().is_empty() && !printed.is_empty() && desk.text(&file) == printed);
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let desk = Desk::with(&[("t.mrg", &SMALL.repeat(20_000))]);
    let commands: [&[&str]; 4] = [
        &["convert", "t.mrg"],
        &["measure", "t.mrg", "--per", "phrase"],
        &["search", "NP", "t.mrg"],
        &["evalb", "-e", "999999", ENGLISH, ENGLISH],
    ];
    for command in commands {
        let mut child = Command::new(PROGRAM)
            .args(command)
            .current_dir(&desk.0)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let desk = Desk::with(&[("t.mrg", SMALL)]);
    for command in [
        ["analyze", "t.mrg", "--save"],
        ["fit", "t.mrg", "--save"],
        ["convert", "t.mrg", "--output"],
        ["draw", "t.mrg", "--output"],
    ] {
        desk.run(&[&command[..], &["/dev/full"]].concat()).fails(1, "/dev/full: No space left");
    }
}

#[test]
fn every_command_has_an_example_and_a_place_in_the_manual() {
    let desk = Desk::with(&[]);
    let (help, manual, completions) =
        (desk.run(&["--help"]).ok(), desk.run(&["man"]).ok(), desk.run(&["completions", "bash"]).ok());
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> =
        listed.filter_map(|line| line[2..].split(' ').next()).filter(|name| !["", "help"].contains(name)).collect();
    assert!(commands.len() >= 15);
    for command in commands {
        let own = desk.run(&[command, "--help"]).ok();
        assert!(
            own.split("Example").nth(1).is_some_and(|examples| examples.contains(&format!("treeshape {command}"))),
            "{command}"
        );
        assert!(
            manual.contains(&format!("TREESHAPE {}", command.to_uppercase())) && completions.contains(command),
            "{command}"
        );
    }
}
