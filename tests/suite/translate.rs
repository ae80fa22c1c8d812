//! The SRN translator: its files, its two nets, the paper's experiments and the commands.

use crate::support::{Desk, number, seeded};
use proptest::prelude::*;
use treeshape::seed;
use treeshape::translate::{Model, Pair, TranslateError, Translator, parse_pairs};

const WINES: &str = "red wine\tvin rouge\nwhite wine\tvin blanc\n";
const SAVED: [&[u8]; 2] =
    [include_bytes!("../saved/translate-paper-1.model"), include_bytes!("../saved/translate-improved-1.model")];

fn pairs(text: &str) -> Vec<Pair> {
    parse_pairs("t.tsv", text).unwrap()
}

fn train(pairs: &[Pair], model: Model, steps: usize) -> Translator {
    Translator::train(pairs, model, steps, 1, |_| ()).unwrap()
}

#[test]
fn files_as_people_save_them_give_the_same_pairs() {
    for text in [
        "Source\tTarget\r\nred wine\tvin rouge\r\n\r\nwhite wine\tvin blanc",
        "# wines\r red  wine \t vin\u{3000}rouge\t\t\r\t\rwhite wine\tvin blanc \r",
        "\"red wine\"\t\"vin rouge\"\n\"white wine\"\tvin blanc\n",
    ] {
        assert_eq!(pairs(text), pairs(WINES), "{text}");
    }
    assert_eq!(pairs("\" hi \"\t# x")[0].source, ["\"", "hi", "\""]);
}

#[test]
fn a_first_pair_of_single_words_is_no_header_if_anything_says_so() {
    for text in
        ["wine\tvin\nred wine\tvin rouge\n", "tea\tthé\nbeer\tbière\n", "source\ttarget\ntea\tthé\na beer\tune bière"]
    {
        assert_eq!(pairs(text).len(), 2, "{text}");
    }
}

#[test]
fn a_faulty_line_is_named() {
    for (text, message) in [
        ("a\tb\nred wine,vin rouge\n", "t.tsv:2:1: this line has no translation"),
        ("a\t\n", "t.tsv:1:1: this line has no translation"),
        ("a\tb\r\n\tb\r\n", "t.tsv:2:1: the source sentence is missing"),
        ("a\tb\tc\n", "t.tsv:1:5: this line has more than two columns"),
        (&format!("{}\tb", "a ".repeat(101)), "t.tsv:1:201: a sentence may have at most 100 words"),
        (&format!("# wines\nEnglish\tFrench\n{WINES}"), "t.tsv:2:1: this row looks like a header"),
        ("# nothing\n\n", "t.tsv holds no sentences"),
    ] {
        let error = parse_pairs("t.tsv", text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn both_nets_learn_their_pairs_and_read_back() {
    for (model, steps) in [(Model::Paper, 3000), (Model::Improved, 200)] {
        let translator = train(&pairs(WINES), model, steps);
        assert_eq!(translator.count_right(&pairs(WINES)), 2, "{model}");
        assert_eq!(Translator::load(&translator.save()).unwrap().save(), translator.save());
        assert!(matches!(translator.translate(&["beer"]), Err(TranslateError::UnknownWord(_))));
    }
}

#[test]
fn the_improved_net_learns_long_unrelated_pairs() {
    let sentence = |number| (0..12).map(|at| format!("w{} ", seed::hash(number, at) % 30)).collect::<String>();
    let long = pairs(&(0..8).map(|pair| format!("{}\t{}\n", sentence(pair), sentence(pair + 8))).collect::<String>());
    assert_eq!(train(&long, Model::Improved, 4000).count_right(&long), 8);
}

#[test]
fn saved_translators_still_give_the_same_answers() {
    for bytes in SAVED {
        assert_eq!(Translator::load(bytes).unwrap().count_right(&pairs(WINES)), 2);
    }
}

#[test]
fn a_word_is_the_same_in_either_normal_form() {
    let (composed, decomposed) = ("café\tが\nthé\tぎ\n", "cafe\u{301}\tか\u{3099}\nthe\u{301}\tき\u{3099}\n");
    let translator = train(&pairs(decomposed), Model::Improved, 200);
    assert!(translator.save() == train(&pairs(composed), Model::Improved, 200).save());
    assert_eq!([composed, decomposed].map(|text| translator.count_right(&pairs(text))), [2, 2]);
}

#[test]
fn too_large_a_vocabulary_is_refused() {
    let many: String = (0..300).map(|number| format!("a{number}\tb{number}\n")).collect();
    let refused = Translator::train(&pairs(&many), Model::Paper, 1, 1, |_| ());
    assert!(matches!(refused, Err(TranslateError::TooManyWords { found: 600, .. })));
}

#[test]
fn the_commands_train_translate_and_explain_faults() {
    let desk = Desk::with(&[("wines.tsv", WINES), ("test.tsv", "red wine\tvin rouge\nbeer\tbière\n"), ("empty", "")]);
    let train = ["translate", "train", "wines.tsv", "--steps", "200"];
    let csv = desk.run(&[&train[..], &["--test", "test.tsv", "--save", "m", "--format", "csv"]].concat()).ok();
    assert_eq!([number(&csv, "train", "accuracy"), number(&csv, "test", "accuracy")], [100.0, 50.0]);
    let run = ["translate", "run", "m"];
    assert_eq!(desk.pipe("white wine\n\nred wine\n", &run).ok(), "vin blanc\n\nvin rouge\n");
    assert!(desk.pipe("red wine\tvin rouge\nred wine\tvin\n", &run).err.contains("1 of 2 match"));
    desk.pipe("red wine\nred beer\n", &run).fails(1, "<stdin>:2:5: the translator has not learned the word `beer`");
    desk.run(&["translate", "train", "empty"]).fails(1, "empty holds no sentences");
    desk.run(&[&train[..], &["--save", "wines.tsv"]].concat()).fails(2, "would be lost");
    desk.run(&[&train[..], &["--save", "missing/m"]].concat()).fails(1, "cannot write missing/m");
    desk.run(&["translate", "run", "wines.tsv"]).fails(1, "wines.tsv: this is not a translator file");
    desk.put("m", include_bytes!("../saved/attach-paper-1.model"));
    desk.run(&run).fails(1, "this is a saved pp-attacher");
    desk.run(&["translate", "trials", "--experiment", "4"]).fails(2, "1.1, 1.2");
}

#[test]
#[ignore = "trains the paper's nets in full"]
fn the_improved_net_learns_a_word_order() {
    let training = pairs(include_str!("../../treebanks/tasks/word-order-train.tsv"));
    let held_out = pairs(include_str!("../../treebanks/tasks/word-order-test.tsv"));
    assert!(held_out.iter().all(|pair| !training.contains(pair)));
    assert!(100 * train(&training, Model::Improved, 20_000).count_right(&held_out) >= 95 * held_out.len());
}

const PIECES: [&str; 12] = ["", "\t", "\t", "\n", "\r", " ", "\"", "#", "木", "\u{3000}", "\0", "source\ttarget\n"];

proptest! {
    #![proptest_config(seeded(std::env::var("TREESHAPE_FUZZ_CASES").map_or(200, |cases| cases.parse().unwrap())))]

    #[test]
    fn mutated_pairs_are_refused_or_can_be_learned(edits in prop::collection::vec((0..WINES.len(), 0..12_usize), 1..6)) {
        let mut parts: Vec<&str> = (0..WINES.len()).map(|at| &WINES[at..=at]).collect();
        edits.into_iter().for_each(|(at, piece)| parts[at] = PIECES[piece]);
        let text = parts.concat();
        match parse_pairs("t.tsv", &text) {
            Err(error) => prop_assert!(error.to_string().starts_with("t.tsv")),
            Ok(pairs) => {
                let translator = train(&pairs, Model::Paper, 2);
                let texts = [("t.tsv".to_owned(), text)];
                prop_assert!(treeshape::api::translate::run(&translator, &texts, &mut Vec::new()).is_ok());
                prop_assert!(pairs.iter().all(|pair| translator.translate(&pair.source).is_ok()));
            }
        }
    }

    #[test]
    fn a_mutated_translator_is_refused(at in 0..SAVED[0].len(), change in 1..=255_u8) {
        let mut bytes = SAVED[0].to_vec();
        bytes[at] ^= change;
        prop_assert!(Translator::load(&bytes).is_err() && Translator::load(&SAVED[0][..at]).is_err());
    }
}
