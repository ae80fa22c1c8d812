//! Every reader on damaged, huge and deep input.

use proptest::prelude::*;
use treeshape::read::{FaultKind, OnFault};
use treeshape::report::draw::{Drawing, to_latex, to_svg, to_text};

use super::*;

/// One sentence in each format.
fn records() -> [String; 7] {
    let dependencies = conllu("1-2 ab _ _ _ | 1 a NOUN 3 nsubj | 2 b VERB 0 root | 3 , PUNCT 2 punct | 4 é ADJ 1 amod");
    let json = "{\"t\": \"(S (NP (D a) (N b)) (V c))\"}\n";
    [&dependencies, ONE_IN_EXPORT, ONE_IN_TIGER, ONE_IN_ALPINO, ONE_IN_DISCBRACKET, containers::ONE_IN_2012, json]
        .map(str::to_owned)
}

fn options(on_fault: OnFault) -> ReadOptions {
    ReadOptions { on_fault, field: Some("t".to_owned()), ..ReadOptions::default() }
}

/// What means something in one format or another.
const SCRAPS: [&str; 24] = [
    "",
    "\t",
    "\n",
    "\n\n",
    " ",
    "(",
    ")",
    "*",
    "=",
    "0",
    "1",
    "500",
    "99999999999",
    "-",
    "#",
    "#EOS",
    "<",
    ">",
    "/>",
    "\"",
    "&",
    "\\",
    "é",
    "</node>",
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damage_to_one_record_spares_the_others(edits in prop::collection::vec((0.0..1.0, 0..6_usize, 0..SCRAPS.len()), 1..4)) {
        for record in records() {
            let mut damaged: Vec<char> = record.chars().collect();
            for &(share, length, scrap) in &edits {
                let at = (share * damaged.len() as f64) as usize;
                damaged.splice(at..damaged.len().min(at + length), SCRAPS[scrap].chars());
            }
            let text = format!("{}{}{}", record.repeat(3), String::from_iter(damaged), record.repeat(3));
            let sound = read_with(&record, options(OnFault::Stop)).unwrap().0.remove(0);
            let (found, reading) = read_with(&text, options(OnFault::Report)).unwrap();
            // A record that lost its end takes the next one with it.
            prop_assert!(found[..3].iter().chain(&found[found.len() - 2..]).all(|tree| *tree == sound), "{text}");
            prop_assert_eq!(read_with(&text, options(OnFault::Stop)).is_err(), reading.tally.malformed > 0);
            for tree in &found[3..found.len().min(4)] {
                let mut places: Vec<usize> = tree.places(tree.root()).collect();
                places.sort_unstable();
                prop_assert!(places.into_iter().eq(0..tree.leaf_count()));
                let drawing = [Drawing::of(tree)];
                prop_assert!([to_text, to_svg, to_latex].iter().all(|draw| !draw(&drawing).is_empty()));
            }
        }
    }
}

#[test]
fn long_files_lose_no_record_and_keep_their_line_numbers() {
    for record in records() {
        let (count, lines) = (300_000 / record.len(), record.lines().count());
        let text = record.repeat(count).replace('\n', "\r\n");
        let (found, _) = on_threads(3, || read_with(&text, options(OnFault::Stop)).unwrap());
        assert!(found.len() == count && found.iter().all(|tree| *tree == found[0]), "{record}");

        let mut bad_at_the_end = (text + &record).into_bytes();
        let last = bad_at_the_end.len() - record.len();
        bad_at_the_end.insert(last + 6, 0xFF);
        let Err(ReadError::Malformed(fault)) = read_with(bad_at_the_end, options(OnFault::Skip)) else {
            panic!("{record}")
        };
        assert_eq!((fault.kind, fault.place.line as usize), (FaultKind::Encoding, count * lines + 1), "{record}");
    }
}

#[test]
fn other_line_ends_and_byte_order_marks_change_nothing() {
    for record in records() {
        let read = |text: String| read_with(text, options(OnFault::Stop)).unwrap().0;
        let clean = read(record.repeat(2));
        assert_eq!(read(record.replace('\n', "\r").repeat(2)), clean);
        assert_eq!(read(format!("\u{FEFF}{record}\u{FEFF}{}", record.trim_end())), clean);
    }
}

#[test]
fn a_record_past_the_limit_is_refused_or_skipped() {
    for record in records() {
        let at = ["Suppe", "Owls", "NOUN", "NP"].iter().find_map(|word| record.find(word)).unwrap();
        let huge = format!("{}{}{}", &record[..at], "x".repeat(TREE_LIMIT + (1 << 20)), &record[at..]);
        let text = format!("{record}{huge}{record}");
        let Err(ReadError::Malformed(fault)) = read_with(&text, options(OnFault::Stop)) else { panic!("{record}") };
        assert_eq!(fault.kind, FaultKind::TooLarge);
        let tally = read_with(&text, options(OnFault::Skip)).unwrap().1.tally;
        assert_eq!((tally.trees, tally.malformed), (2, 1), "{record}");
    }
}

#[test]
fn deep_trees_need_no_stack() {
    const DEPTH: usize = 100_000;
    let row = |id: usize| format!("{id}\ta\t_\t{}\t_\t_\t{}\tdep\n", ["PUNCT", "NOUN"][id % 2], id - 1);
    assert_eq!(trees((1..=DEPTH).map(row).collect::<String>())[0].phrase_count(), DEPTH / 2 - 1);

    // Two combs whose words alternate, with a comma after each: every comma's neighbours are far apart in the tree.
    let comb = |first: usize| {
        (0..DEPTH).map(|step| format!("(X (A {}=a) ", 4 * step + first)).collect::<String>() + &")".repeat(DEPTH)
    };
    let commas: String = (0..2 * DEPTH).map(|step| format!("($, {}=,)", 2 * step + 1)).collect();
    let tree = &trees(format!("(ROOT (S {} {}) {commas})", comb(0), comb(2)))[0];
    assert_eq!(tree.arity(tree.root()), 2 + 2 * DEPTH);
}

#[test]
fn a_conllu_file_that_is_cut_in_its_last_sentence_is_refused() {
    let row = |id: &str, form: &str, head: &str| format!("{id}\t{form}\t_\tX\t_\t_\t{head}\tdep\t_\t_\n");
    let rows =
        [row("1", "Va", "0"), row("2-3", "au", "_"), row("2", "à", "1"), row("3", "le", "1"), row("4", "lit", "1")];
    let first = |count: usize| format!("# text = Va au lit\n{}", rows[..count].concat());
    let convert = |text: &str| Desk::with(&[("t.conllu", text)]).run(&["convert", "t.conllu", "--to", "sentences"]);
    for cut in
        [first(1), first(4), first(4).trim_end().to_owned(), first(5).replace('\n', "\r\n").replace("lit\r", "lit !\r")]
    {
        convert(&cut).fails(1, "cut short");
    }
    convert(first(5).strip_suffix("p\t_\t_\n").unwrap()).fails(1, "ends inside this row");
    for whole in [first(5), first(5).trim_end().to_owned(), first(5).replace("Va au", "Allez au")] {
        assert_eq!(convert(&whole).ok(), "Va à le lit\n");
    }
}
