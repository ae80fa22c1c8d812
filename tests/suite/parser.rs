//! The two parsers: what they learn, their files, and their commands.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use rand::RngExt;
use rand::seq::IndexedRandom;
use treeshape::grammar::Grammar;
use treeshape::parser::srn::{self, Failure, Options};
use treeshape::parser::stack::{self, Event, Settings, Sizes};
use treeshape::parser::{Model, TrainError};
use treeshape::read::collect;
use treeshape::{Tree, seed};

use crate::support::{Desk, PROGRAM, Run, run_program, shared};

/// Small models that the first release saved: a RAAM and SRN for english up to length 3, a gated one for anbn up to
/// length 6, a stack parser for english up to length 10, and one with a word encoder for [`TREEBANK`].
const SAVED: [&str; 4] = [SRN, GATED, STACK, TEXT];
const SRN: &str = "tests/saved/parser-srn.model";
const GATED: &str = "tests/saved/parser-gated.model";
const STACK: &str = "tests/saved/parser-stack.model";
const TEXT: &str = "tests/saved/parser-text.model";

const TREEBANK: &str = "\
(S (NP-SBJ (D the) (N owl)) (VP (V hunts)))
(S (NP-SBJ (N mice)) (VP (V fear) (NP (D the) (N owl))))
(ROOT (NP (N mice)) (. .))
(S (VP (V run)))
(N owl)
";

const SHORT: &str = "(S (NP (N N)) (VP (Vi Vi)) (. .))\n";
const LONGER: &str = "(S (NP (N N)) (VP (Vt Vt) (NP (N N))) (. .))\n";

fn trees(grammar: &str, lengths: RangeInclusive<usize>) -> Vec<Tree> {
    collect(&Grammar::load(grammar).unwrap().list(lengths).unwrap()).unwrap().0
}

fn sentences(trees: &[Tree]) -> Vec<Vec<&str>> {
    trees.iter().map(|tree| tree.words().collect()).collect()
}

fn open(path: &str) -> Model {
    Model::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

fn parses_all(model: &Model, gold: &[Tree]) -> bool {
    model.parse(&sentences(gold)).into_iter().eq(gold.iter().cloned().map(Ok))
}

/// The exit status, standard output and standard error of a command.
fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let Run { status, out, err } = run_program(PROGRAM.as_ref(), ".".as_ref(), arguments, input.as_ref());
    (status, out, err)
}

#[test]
fn saved_models_still_open_and_parse() {
    assert!(parses_all(&open(SRN), &trees("english", 0..=3)));
    assert!(parses_all(&open(GATED), &trees("anbn", 0..=6)));
    assert!(parses_all(&open(STACK), &trees("english", 0..=14)));
    let (_, parsed, _) = run(&["parser", "parse", TEXT, "-"], TREEBANK);
    assert_eq!(parsed, TREEBANK.replace("-SBJ", "").replace("ROOT", ""));
}

#[test]
fn the_srn_learns_a_tagged_treebank_and_survives_saving() {
    let gold =
        ["(S (NP (N owls)) (V hunt))", "(S (NP (N mice)) (V run))", "(NP (N mice))"].map(|text| text.parse().unwrap());
    let trained = srn::train(&gold, Options::default(), 20, 1, &|_| ()).unwrap();
    let model = Model::from_bytes(&trained.parser.to_bytes()).unwrap();
    assert!(trained.learned == 3 && parses_all(&model, &gold));
    assert_eq!(trained.parser.parse(&["owls", "run"]).unwrap().to_string(), "(S (NP (N owls)) (V run))");
    assert_eq!(trained.parser.parse(&["owls", "fly"]), Err(Failure::UnknownWord("fly".to_owned())));
}

#[test]
fn the_stack_parser_generalises_to_deeper_trees() {
    // Japanese is left-recursive, and has phrases that cannot be told from their first child.
    let settings = Settings { epochs: Some(100), ..Settings::GRAMMAR };
    let parser =
        stack::train(&trees("japanese", 0..=10), &[], &settings, &mut seed::stream(1, 0), |_| Ok::<_, TrainError>(()));
    assert!(parses_all(&Model::Stack(Box::new(parser.unwrap())), &trees("japanese", 60..=60)));
}

#[test]
fn the_best_epoch_is_handed_over_and_kept() {
    let (gold, mut handed) = (trees("english", 0..=8), Vec::new());
    let sizes = Sizes { code: 8, controller: 16, lstm: Some(4) };
    let settings = Settings { sizes, epochs: Some(60), rate: 0.03, ..Settings::for_treebank(200) };
    let parser = stack::train(&gold[..20], &gold[20..], &settings, &mut seed::stream(1, 0), |event| {
        if let Event::Epoch { dev_f1: Some(f1), best: Some(parser), .. } = event {
            handed.push((f1, parser.to_bytes()));
        }
        Ok::<_, TrainError>(())
    });
    assert!(handed.len() > 1 && handed.is_sorted_by_key(|(f1, _)| *f1));
    assert!(handed.last().unwrap().1 == parser.unwrap().to_bytes());
}

#[test]
fn any_words_get_a_tree_that_does_not_depend_on_their_neighbours() {
    let mut random = seed::stream(1, 0);
    let words = ["N", "who", "Vt", ".", "the", "owl", "木", "İ"];
    let mut sentence = |length| (0..length).map(|_| *words.choose(&mut random).unwrap()).collect();
    let sentences: Vec<Vec<&str>> = (1..40).chain([2500]).map(&mut sentence).collect();
    for model in [open(STACK), open(TEXT)] {
        for (words, tree) in sentences.iter().zip(model.parse(&sentences)) {
            assert!(tree.as_ref().unwrap().words().eq(words.iter().copied()));
            assert!(model.parse(std::slice::from_ref(words)) == [tree]);
        }
    }
}

#[test]
fn the_threads_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("model");
    let results = |threads| {
        let run = |arguments: &str, more: &[&str]| {
            let arguments: Vec<_> =
                arguments.split(' ').chain(more.iter().copied()).chain(["--threads", threads]).collect();
            let (status, out, errors) = run(&arguments, TREEBANK);
            assert_eq!(status, 0, "{errors}");
            (out, std::fs::read(&file).unwrap())
        };
        [
            run("parser train --model srn --grammar anbn --max-length 6 --save", &[file.to_str().unwrap()]),
            run("parser train --model stack - --epochs 5 --lstm 8 --save", &[file.to_str().unwrap()]),
            run("parser trials --grammar anbn --max-length 6 --model raam,stack --epochs 20 --trials 3", &[]),
        ]
    };
    assert!(results("1") == results("3"));
}

#[test]
fn sentences_are_read_however_they_were_saved() {
    let utf16: Vec<u8> = "\u{FEFF}N Vi .\r\nN Vt N .".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(b"N Vi .\nN Vt N .\n").unwrap();
    let texts = [
        "\u{FEFF}N  Vi\t.\r\n\r\nN Vt N . ",
        "N Vi .\rN Vt N .\r",
        "S(NP(N)VP(Vi).)\nS(NP(N)VP(VtNP(N)).)",
        "(X (Y N) (Y Vi) (Y .))\n(X (Y N) (Y Vt) (Y N) (Y .))",
    ];
    for input in texts.map(Vec::from).into_iter().chain([utf16, packed.finish().unwrap()]) {
        let (_, parsed, errors) = run(&["parser", "parse", SRN, "-"], &input);
        assert_eq!(parsed, [SHORT, LONGER].concat(), "{errors}");
    }
    assert_eq!(run(&["parser", "parse", SRN, "-", "--to", "sequence"], "N Vi .").1, "S(NP(N) VP(Vi) .)\n");
    assert!(run(&["parser", "parse", TEXT, "-"], "( A ) the owl (hunts)").1.contains(" -LRB-hunts-RRB-)"));
}

#[test]
fn failures_keep_their_lines_and_are_explained() {
    let (status, parsed, errors) = run(&["parser", "parse", SRN, "-"], "N Vi .\nN runs .\nN N N Vi .\nN Vt N .\n");
    assert_eq!((status, parsed), (0, [SHORT, "(())\n(())\n", LONGER].concat()));
    assert!(errors.contains("<stdin>:2: unknown word `runs`"), "{errors}");
    assert_eq!(
        run(&["parser", "parse", STACK, "-"], [SHORT, "(())\n", SHORT].concat()).1,
        [SHORT, "(())\n", SHORT].concat()
    );
}

/// The words of each tree that a folder of these files gets, and standard error.
fn parsed_words(files: &[(&str, &str)], flags: &[&str]) -> (Vec<String>, String) {
    let desk = Desk::with(files);
    let model = Path::new(TEXT).canonicalize().unwrap();
    let run = desk.run(&[&["parser", "parse", model.to_str().unwrap(), ".", "--to", "sentence"], flags].concat());
    (run.out.lines().map(str::to_owned).collect(), run.err)
}

#[test]
fn raw_text_is_cut_into_sentences_and_tokens() {
    let files = [("a.txt", "The owl hunts. Mice, it\nseems, run.\n"), ("b.txt", "Mr. Owl hunts .\nmice run\n")];
    let (sentences, errors) = parsed_words(&files, &[]);
    assert_eq!(sentences, ["The owl hunts .", "Mice , it seems , run .", "Mr. Owl hunts .", "mice run"]);
    assert!(errors.contains("from raw text and lines of words"), "{errors}");
    assert_eq!(parsed_words(&files[..1], &["--input", "words"]).0, ["The owl hunts. Mice, it", "seems, run."]);
    assert_eq!(parsed_words(&[("a", "mice run . Owls hunt")], &["--input", "raw"]).0, ["mice run .", "Owls hunt"]);
    let (status, _, errors) = run(&["parser", "parse", TEXT, "-"], "猫が寝た。\n");
    assert!(status == 1 && errors.contains("no spaces between its words"), "{errors}");
}

#[test]
fn no_sentence_of_a_long_text_is_cut_where_a_chunk_ends() {
    let (status, parsed, _) = run(
        &["parser", "parse", STACK, "-", "--input", "raw"],
        format!("N{}\nVi!\n\n", " ".repeat(300) + "Vt,").repeat(700),
    );
    assert_eq!((status, parsed.lines().count()), (0, 700));
}

#[test]
fn a_readme_ids_and_rows_are_no_sentences() {
    let (sentences, errors) =
        parsed_words(&[("README.md", "(S (N a) (V b))"), ("a.txt", "s1\tmice run .\ns2\towl\n")], &[]);
    assert_eq!(sentences, ["mice run .", "owl"]);
    assert!(errors.contains("README.md: it is a README") && errors.contains("before 2 lines"), "{errors}");
    for text in [
        "#1\t(S (N mice) (V run))\n",
        "# text = mice run\n1\tmice\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\trun\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n",
    ] {
        assert_eq!(parsed_words(&[("a.txt", text)], &[]).0, ["mice run"], "{text}");
    }
}

#[test]
fn when_nothing_parses_the_next_step_is_named() {
    assert!(run(&["parser", "parse", SRN, "-"], "Owls hunt.").2.contains("train one with `--model stack`"));
    assert!(run(&["parser", "parse", SRN, "-"], "N N N Vi .").2.contains("a larger --max-length"));
    assert!(!run(&["parser", "parse", SRN, "-"], "N Vi .\nOwls hunt .").2.contains("no sentence was parsed"));
}

#[test]
fn trees_with_gaps_are_left_out_of_training_with_a_count() {
    let (gap, whole) = ("(S (VP (V 0=pick) (P 2=up)) (N 1=it))\n", "(S (VP (V 0=pick) (P 1=up)) (N 2=it))\n");
    let train = |trees: &str| {
        Desk::with(&[("t", trees)])
            .run(&["parser", "train", "--model", "stack", "t", "--epochs", "1", "--lstm", "2", "--save", "m"])
    };
    train(&[gap, whole].concat()).fails(0, "leaving out 1 of 2 trees, which have gaps");
    train(gap).fails(1, "cannot learn trees with gaps");
}

#[test]
fn a_model_never_replaces_trees_or_an_input() {
    let desk = Desk::with(&[("a.mrg", TREEBANK), ("b.mrg", TREEBANK), ("g.cfg", "S -> a b")]);
    for arguments in ["a.mrg --save a.mrg", "--save b.mrg a.mrg", "--grammar g.cfg --max-length 2 --save g.cfg"] {
        let run = desk
            .run(&["parser", "train", "--model", "stack"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>());
        assert_ne!(run.status, 0, "{arguments}");
    }
    assert_eq!(["a.mrg", "b.mrg", "g.cfg"].map(|name| desk.text(name)), [TREEBANK, TREEBANK, "S -> a b"]);
}

#[test]
fn bad_input_and_wrong_usage_get_their_status() {
    let bad_bytes = [b"N Vi .\n".repeat(20_000), vec![0xFF]].concat();
    for (arguments, input, expected, message) in [
        ("parse Cargo.toml -", &b"a"[..], 1, "not a parser file"),
        ("parse tests/saved/parser-srn.model -", b"\n", 1, "no sentence"),
        ("parse tests/saved/parser-srn.model -", &bad_bytes, 1, "<stdin>:20001:1: these bytes"),
        ("parse tests/saved/parser-srn.model -", &b"N ".repeat(600_000), 1, "<stdin>:1:1: this line is longer"),
        ("trace tests/saved/parser-srn.model N runs", b"", 1, "does not know the word `runs`"),
        ("train --model stack - --save Cargo.toml/x", b"", 1, "cannot write"),
        ("train --model srn --grammar english --max-length 20 --save /dev/null", b"", 1, "only small samples"),
        ("train --model srn --grammar english --max-length 3 --code-width 2 --save /dev/null", b"", 2, "at least 8"),
        ("train --model stack --gated - --save /dev/null", b"", 2, "do not apply"),
        ("trials --grammar anbn --max-length 6 --test-min-length 6", b"", 2, "must be longer"),
    ] {
        let (status, _, errors) = run(&["parser"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>(), input);
        assert!(status == expected && errors.contains(message), "{arguments}: {status} {errors}");
    }
}

#[test]
fn a_trace_shows_the_largest_tree_at_each_word() {
    let (_, table, _) = run(&["parser", "trace", STACK, "N who Vt N Vi .", "--format", "csv"], "");
    let trees: Vec<_> = table.lines().skip(1).map(|line| line.split(',').nth(2).unwrap()).collect();
    assert_eq!(trees[..5], ["N", "who", "Vt", "NP(N who VP(Vt NP(N)))", "VP(Vi)"]);
}

/// Makes a file's checksum right again, so that damage gets past it to the checks behind.
fn reseal(bytes: &mut [u8]) {
    let Some(start) = bytes.windows(9).position(|key| key == br#""crc32":""#).map(|at| at + 9) else { return };
    let mut crc = flate2::Crc::new();
    crc.update(&bytes[start + 8..]);
    bytes[start..start + 8].copy_from_slice(format!("{:08x}", crc.sum()).as_bytes());
}

/// Set TREESHAPE_FUZZ_CASES for a longer run.
#[test]
fn mutated_models_are_refused_or_still_parse() {
    let files = SAVED.map(|path| std::fs::read(path).unwrap());
    let cases = std::env::var("TREESHAPE_FUZZ_CASES").map_or(600, |cases| cases.parse().unwrap());
    let mut opened = 0;
    for case in 0..cases {
        let mut random = seed::stream(1, case);
        let sound = files.choose(&mut random).unwrap();
        let mut bytes = sound.clone();
        for _ in 0..random.random_range(1..4) {
            // The header is at the start and the description at the end; between them are only weights.
            let (near, anywhere) = (random.random_range(0..1000), random.random_range(0..bytes.len()));
            let place = [near, bytes.len() - 1 - near, anywhere][random.random_range(0..3)];
            let digit = (place..bytes.len()).find(|&at| bytes[at].is_ascii_digit()).filter(|_| random.random());
            bytes[digit.unwrap_or(place)] =
                if digit.is_some() { random.random_range(b'0'..=b'9') } else { random.random() };
        }
        assert!(bytes == *sound || Model::from_bytes(&bytes).is_err(), "case {case}");
        reseal(&mut bytes);
        let Ok(model) = Model::from_bytes(&bytes) else { continue };
        for words in [vec!["N", "Vt", "N", "."], vec!["a", "a", "b", "b"]] {
            let tree = model.parse(std::slice::from_ref(&words)).remove(0);
            assert!(tree.iter().all(|tree| tree.words().eq(words.iter().copied())), "case {case}");
        }
        opened += 1;
    }
    assert!(opened > cases / 20);
}

#[test]
#[ignore = "needs the corpora in TREESHAPE_SHARED"]
fn a_faroese_parser_beats_the_berkeley_parser_on_dev() {
    let fold = |fold: usize| shared(&format!("corpora/farpahc-parsed/gold/fold{fold}.psd"));
    let read = |folds: RangeInclusive<usize>| {
        collect(&treeshape::read::Treebank::open(folds.map(fold), Default::default()).unwrap()).unwrap().0
    };
    let (settings, mut best) = (Settings { epochs: Some(6), ..Settings::for_treebank(43_514) }, 0.0);
    let watch = |event: Event| {
        if let Event::Epoch { dev_f1: Some(f1), .. } = event {
            best = f1.max(best);
        }
        Ok::<_, TrainError>(())
    };
    stack::train(&read(1..=8), &read(9..=9), &settings, &mut seed::stream(1, 0), watch).unwrap();
    // The Berkeley parser's output scores 79.6 on this fold.
    assert!(best > 83.0, "{best}");
}
