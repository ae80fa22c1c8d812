//! PP attachment: its files, its models, extraction from trees and the commands.

use crate::support::{Desk, huge_trees, number, on_threads, rows, seeded, shared, tree};
use proptest::prelude::*;
use treeshape::api::attach::{ExtractRequest, predict};
use treeshape::api::{Input, Outcome};
use treeshape::attach::{
    Accuracy, AttachError, Attacher, Example, Method, PaperSettings, Start, WordNet, extract, parse_examples,
};
use treeshape::report::Format;

const SAMPLE: &str = include_str!("../../treebanks/tasks/attachments.txt");

const SAVED: [&[u8]; 3] = [
    include_bytes!("../saved/attach-paper-1.model"),
    include_bytes!("../saved/attach-backoff-1.model"),
    include_bytes!("../saved/attach-best-1.model"),
];

/// A made-up database in WordNet's format. Only it knows that a ladle is a tool and that geese are food.
const WORDNET: [(&str, &str); 6] = [
    (
        "data.noun",
        "  1 licence\n01 03 n 01 entity 0 000 | all\n02 06 n 01 tool 0 001 @ 01 n 0000 | x\n\
         03 13 n 01 food 0 002 ~ 06 n 0000 @ 01 n 0000 | x\n04 06 n 02 fork 0 knife 0 001 @ 02 n 0000 | x\n\
         05 06 n 01 ladle 0 001 @ 02 n 0000 | x\n06 13 n 01 cheese 0 001 @ 03 n 0000 | x\n\
         07 13 n 01 goose 0 001 @ 03 n 0000 | x\n",
    ),
    (
        "index.noun",
        "bean n 1 0 1 0 03\ncheese n 1 1 @ 1 0 06\nfork n 1 1 @ 1 0 04\ngoose n 2 1 @ 2 0 07 02\nknife n 1 0 1 0 04\n\
         ladle n 1 0 1 0 05\nnoodle n 1 0 1 0 03\nnut n 1 0 1 0 03\nseed n 1 0 1 0 03\nspoon n 1 0 1 0 02\n",
    ),
    ("noun.exc", "geese goose\n"),
    ("data.verb", "01 34 v 01 eat 0 000 01 + 01 00 | x\n"),
    ("index.verb", "eat v 1 0 1 0 01\n"),
    ("verb.exc", "ate eat\n"),
];

fn examples(text: &str) -> Vec<Example> {
    parse_examples("q.txt", text).unwrap()
}

fn train(method: Method) -> Attacher {
    Attacher::train(&examples(SAMPLE), &method, 1).unwrap()
}

fn verb_probabilities(attacher: &Attacher, text: &str) -> Vec<f64> {
    let labelled: String = text.lines().map(|line| format!("0 {line} N\n")).collect();
    attacher.predict(&examples(&labelled)).iter().map(|guess| guess.verb_probability).collect()
}

#[test]
fn files_as_people_save_them_give_the_same_examples() {
    for text in [
        "id\tverb\tnoun1\tprep\tnoun2\tlabel\r\ns1\tcut\tcosts\tby\t1,000\tV\t\r\n\r\ns2\tsaw\t#\tof\tN\tN",
        "#1 \"cut\" \"costs\" \"by\" \"1,000\" \"V\"\n#2 saw # of N N\n",
        "# no ids\r cut costs  by 1,000 v \rsaw # of N n\r",
    ] {
        assert_eq!(examples(text), examples("0 cut costs by 1,000 V\n1 saw # of N N\n"), "{text}");
    }
}

#[test]
fn a_faulty_row_is_named() {
    for (text, message) in [
        ("1 a b c d V\nx a b c V\n", "q.txt:2:1: this row has 5 fields, but line 1 has 6"),
        ("1 a b c V\n", "q.txt:1:9: this row lacks a word or its label"),
        ("1 a b c d V\r\n2 a b c d X\r\n", "q.txt:2:11: the label must be V or N"),
        ("1 a b c d e V\n", "q.txt:1:1: this row has too many fields"),
        ("1\n", "q.txt:1:1: this row has too few fields"),
        ("1,a,b,c,d,V\n", "q.txt:1:1: the fields seem to be separated by commas"),
        ("1, a, b, c, d, V\n", "q.txt:1:1: the fields seem to be separated by commas"),
        ("\n", "q.txt holds no quadruples"),
    ] {
        let error = parse_examples("q.txt", text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_backoff_uses_the_longest_parts_that_it_has_seen() {
    let training = examples("cut cost by 10 V\ncut cost by hand N\ncut rate by hand N\nsaw play by poet N\n");
    let attacher = Attacher::train(&training, &Method::Backoff, 1).unwrap();
    let cases = "Cuts costs BY 2.5\ncut cost by x\ncut x by y\nx y by z\ncut cost at 10\n";
    assert_eq!(verb_probabilities(&attacher, cases), [1.0, 0.5, 1.0 / 3.0, 0.25, 0.0]);
    assert!(matches!(attacher.neighbours("cut", 1), Err(AttachError::NoVectors)));
}

#[test]
fn the_interval_is_wilsons() {
    let (low, high) = Accuracy { right: 81, total: 263 }.interval();
    assert!((low - 25.53).abs() < 0.005 && (high - 36.62).abs() < 0.005, "{low} {high}");
    assert_eq!(Accuracy { right: 5, total: 5 }.interval().1, 100.0);
}

#[test]
fn every_model_learns_reads_back_and_ignores_the_threads() {
    let (sample, desk) = (examples(SAMPLE), Desk::with(&WORDNET));
    let wordnet = WordNet::open(desk.0.path()).unwrap();
    let paper = |start| Method::Paper(PaperSettings { start, epochs: 200, ..PaperSettings::default() }, &sample);
    let starts = [Start::Small, Start::Random, Start::WordNet(&wordnet)].map(paper);
    for method in starts.into_iter().chain([Method::Backoff, Method::Best(None), Method::Best(Some(&wordnet))]) {
        let [one, three] = [1, 3].map(|count| on_threads(count, || train(method)));
        assert!(one.save() == three.save());
        assert_eq!(one.accuracy(&sample).right, sample.len());
        assert_eq!(Attacher::load(&one.save()).unwrap().predict(&sample), one.predict(&sample));
    }
}

#[test]
fn only_the_paper_model_moves_its_vectors_and_brings_like_words_together() {
    let after = |learns_vectors, epochs| {
        train(Method::Paper(PaperSettings { learns_vectors, epochs, ..PaperSettings::default() }, &[]))
    };
    assert_eq!(after(false, 1).neighbours("fork", 5).unwrap(), after(false, 200).neighbours("fork", 5).unwrap());
    let learned = after(true, 200);
    let nearest: Vec<_> = learned.neighbours("Forks", usize::MAX).unwrap().iter().map(|near| near.word).collect();
    let rank = |word| nearest.iter().position(|&near| near == word).unwrap();
    assert!(rank("spoon").max(rank("knife")) < rank("cheese").min(rank("nuts")), "{nearest:?}");
}

#[test]
fn wordnet_speaks_for_words_that_training_lacks() {
    let wordnet = WordNet::open(Desk::with(&WORDNET).0.path()).unwrap();
    let found = verb_probabilities(&train(Method::Best(Some(&wordnet))), "ate rice with ladles\nate rice with geese");
    assert!(found[0] > 0.5 && found[1] < 0.5, "{found:?}");
    let still = PaperSettings { learns_vectors: false, start: Start::WordNet(&wordnet), ..PaperSettings::default() };
    assert_eq!(train(Method::Paper(still, &[])).neighbours("fork", 1).unwrap()[0].word, "knife");
}

#[test]
fn saved_models_still_give_the_same_answers() {
    let answers: [[f64; 3]; 3] = [[0.10077, 0.03345, 0.94758], [0.4, 0.0, 1.0], [0.87080, 0.00363, 0.85943]];
    for (bytes, expected) in SAVED.into_iter().zip(answers) {
        let cases = "ate rice with ladles\nserved soup with cheese\nsold Acme in 1999\n";
        let found = verb_probabilities(&Attacher::load(bytes).unwrap(), cases);
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-4), "{found:?}");
    }
}

#[test]
fn the_first_pp_after_an_object_is_extracted() {
    let pp = "(PP-LOC (IN in) (NP (NP (DT the) (NN tea) (NNS cups)) (PP (IN of) (NP (NN clay)))))";
    for (rest, expected) in [
        (format!("(NP (NN ice) (NNS cubes)) {pp} (PP (IN at) (NP (NN noon)))"), "put cubes in cups V"),
        (format!("(PRT (RP up)) (NP (NP (PRP it))) {pp}"), "put it in cups V"),
        (format!("(NP (NP (NP (NN ice)) {pp}) (SBAR (IN if))) (PP (IN at) (NP (NN noon)))"), "put ice in cups N"),
        (format!("(NP (NP (NNP Al) (POS 's)) (NN exon) (CD 3) {pp})"), "put exon in cups N"),
        (format!("(NP (QP ($ $) (CD 5) (CD million))) (PP {pp} (CC and) {pp})"), "put million in cups V"),
        ("(NP (NN ice)) (PP (IN by) (S (NP (-NONE- *)) (VP (VBG pouring))))".to_owned(), "put ice by pouring V"),
        (format!("(NP (-NONE- *)) {pp}"), ""),
        (format!("(NP (NN ice)) (ADVP (RB gently)) {pp}"), ""),
        (format!("(NP (NP (NN ice)) (VP (VBN made))) {pp}"), ""),
        ("(NP (NN ice)) (PP (IN in) (NP (-NONE- *T*)))".to_owned(), ""),
    ] {
        let found = extract(&tree(&format!("(S (NP (PRP we)) (VP (VBD put) {rest}))")));
        assert_eq!(found.iter().map(Example::to_string).collect::<String>(), expected, "{rest}");
    }
}

#[test]
fn huge_trees_are_no_trouble() {
    for object in huge_trees(100_000) {
        let text = format!("(VP (VB see) {} (PP (IN in) (NP (NN b))))", object.replace("(N a)", "(NN a)"));
        assert!(extract(&tree(&text)).len() <= 1);
    }
    let chain = "(VP (VBG using) (NP (NN a)) (PP (IN by) (S ".repeat(33_334) + "(VP (VBG b))" + &")))".repeat(33_334);
    assert_eq!(extract(&tree(&chain)).len(), 33_334);
}

#[test]
fn the_commands_extract_train_predict_and_explain_faults() {
    let trees = "(S (NN a))\n(VP (VB eat) (NP (NN pie)) (PP (IN at) (NP (NN noon))))\n";
    let desk = Desk::with(&[("q", SAMPLE), ("my trees.mrg", trees), ("empty", "")]);
    let attach = |line: &str| desk.run(&["attach"].into_iter().chain(line.split(' ')).collect::<Vec<_>>());
    assert_eq!(desk.run(&["attach", "extract", "my trees.mrg"]).ok(), "1 eat pie at noon V\n");
    assert!(desk.run(&["attach", "extract", "my trees.mrg", "--places"]).ok().starts_with("my_trees.mrg:2 eat"));
    let csv = attach("train q --dev q --test q --save m --format csv").ok();
    assert!(csv.starts_with("split,n,accuracy,ci_low,ci_high\ntrain,30,100,") && number(&csv, "test", "n") == 30.0);
    let row = rows(&desk.pipe("=1+1 jar of tea\n", &["attach", "predict", "m", "--format", "csv"]).ok()).remove(0);
    assert_eq!([&row["verb"], &row["attachment"], &row["unknown"]], ["'=1+1", "N", "'=1+1"]);
    assert!(attach("predict m q").ok().contains("30 of 30 match"));
    assert_eq!(rows(&attach("predict m --neighbours fork --top 3 --format csv").ok()).len(), 3);
    assert_eq!(rows(&attach("trials q --dev q --test q --trials 2 --epochs 2 --format csv").ok()).len(), 9);
    attach("predict m --neighbours zebra").fails(1, "`zebra` was not in the training file");
    attach("predict q q").fails(1, "q: this is not a pp-attacher file");
    attach("train q --test empty").fails(1, "empty holds no quadruples");
    attach("train q --wordnet nowhere").fails(1, "data.noun");
    attach("train q --save missing/m").fails(1, "cannot write missing/m");
    attach("train q --save q").fails(2, "would be lost");
    attach("train q --hidden 9").fails(2, "need --model paper or fixed");
    attach("train q --model paper --start wordnet").fails(2, "--wordnet");
    attach("trials q --dev q").fails(2, "--test");
}

#[test]
#[ignore = "needs TREESHAPE_SHARED and TREESHAPE_WORDNET"]
fn real_corpora_give_the_documented_figures() {
    let corpora = std::path::PathBuf::from(shared("corpora"));
    let wordnet = WordNet::open(std::env::var("TREESHAPE_WORDNET").unwrap().as_ref()).unwrap();
    let [training, dev, test] = ["training", "devset", "test"]
        .map(|name| examples(&std::fs::read_to_string(corpora.join("ppattach").join(name)).unwrap()));
    assert_eq!([training.len(), dev.len(), test.len()], [20_801, 4_039, 3_097]);
    let score = |method| Attacher::train(&training, &method, 1).unwrap().accuracy(&test);
    let paper = score(Method::Paper(PaperSettings::default(), &dev));
    let fixed = PaperSettings { learns_vectors: false, start: Start::Random, ..PaperSettings::default() };
    assert!(paper.percent() >= 81.0 && paper.interval().0 > score(Method::Paper(fixed, &dev)).interval().1);
    assert!(score(Method::Best(None)).percent() >= 84.5);
    // Rounding differs between processors, which moves a few items.
    assert!((score(Method::Best(Some(&wordnet))).percent() - 86.0).abs() < 0.3);

    let mut text = Vec::new();
    ExtractRequest::default().run(&Input::paths([corpora.join("craft")]), &mut text).unwrap();
    let extracted = examples(str::from_utf8(&text).unwrap());
    let verbs = extracted.iter().filter(|example| example.label == treeshape::attach::Attachment::Verb).count();
    assert_eq!((extracted.len(), verbs), (10_401, 3_141));
}

/// An ASCII text with some of its characters replaced.
fn mutated(text: &'static str) -> impl Strategy<Value = String> {
    let pieces = vec!["", " ", "\t", "\n", "\r", "#", ",", "V", "İ木", "\u{A0}", "0", "2", "@", "99999999999999999999"];
    prop::collection::vec((0..text.len(), prop::sample::select(pieces)), 1..4).prop_map(move |edits| {
        let piece = |at| edits.iter().find(|edit| edit.0 == at).map_or(&text[at..=at], |edit| edit.1);
        (0..text.len()).map(piece).collect()
    })
}

proptest! {
    #![proptest_config(seeded(std::env::var("TREESHAPE_FUZZ_CASES").map_or(100, |cases| cases.parse().unwrap())))]

    #[test]
    fn mutated_rows_are_refused_or_answered(text in mutated("1 ate soup with fork V\n2 cut costs by 10 N\n")) {
        static BEST: std::sync::LazyLock<Attacher> = std::sync::LazyLock::new(|| Attacher::load(SAVED[2]).unwrap());
        match predict(&BEST, "best", &[("q.txt".to_owned(), text)]) {
            Err(error) => prop_assert!(error.to_string().starts_with("q.txt")),
            Ok(answers) => for row in rows(&answers.report().render(Format::Csv)) {
                prop_assert!((0.5..=1.0).contains(&row["probability"].parse::<f64>().unwrap()));
            },
        }
    }

    #[test]
    fn a_mutated_wordnet_is_refused_or_usable(
        (name, text) in (0..6_usize).prop_flat_map(|file| (Just(WORDNET[file].0), mutated(WORDNET[file].1)))
    ) {
        let desk = Desk::with(&WORDNET);
        desk.put(name, text);
        match WordNet::open(desk.0.path()) {
            Err(error) => prop_assert!(error.to_string().contains(desk.0.path().to_str().unwrap())),
            Ok(wordnet) => {
                let settings = PaperSettings { start: Start::WordNet(&wordnet), epochs: 1, ..PaperSettings::default() };
                prop_assert!(Attacher::load(&train(Method::Paper(settings, &[])).save()).is_ok());
            }
        }
    }

    #[test]
    fn a_mutated_model_is_refused(model in 0..3_usize, at: prop::sample::Index, change in 1..=255_u8) {
        let (mut bytes, at) = (SAVED[model].to_vec(), at.index(SAVED[model].len()));
        bytes[at] ^= change;
        prop_assert!(Attacher::load(&bytes).is_err() && Attacher::load(&SAVED[model][..at]).is_err());
    }
}
