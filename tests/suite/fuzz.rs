//! Seeded mutation of everything that the tree tools parse. `TREESHAPE_FUZZ_CASES` makes the runs longer.

use rand::RngExt;
use rand::seq::IndexedRandom;
use treeshape::analysis::{Profile, Selection};
use treeshape::api::{Input, Outcome, analyze};
use treeshape::random::Model;
use treeshape::read::{self, Dialect, Entry, InputFile, OnFault, Origin, ReadError, ReadOptions, Treebank};
use treeshape::search::{Matcher, Pattern};
use treeshape::seed::{self, Random};

use crate::support::*;

const TREEBANKS: [&str; 8] = [
    "( (S (NP-SBJ (-NONE- *)) (VP (V hunt) (NP (N mice) (X ))) (. .)) )\n(())\n( (S (N a b) (CODE x)))\n",
    "( (IP-MAT (NP-SBJ *pro*)\n    (PP (NP (N 木)) (P を))\n    (C 0))\n  (ID 1))\n\n( (IP (V a)) (ID 2))",
    "( (META (ID-CORPUS a) (COMMENT ))\n (S0 (IP (grm \\( (lemma \\()) (no a (lemma a)))))",
    "# c (\n<S ID=1>\n1\t(S (NP he) (VP saw (NP the owl)))\n/* ( */\n<HEADER>(</HEADER>\n(TOP (S (N a)))",
    "((a b) (c .))\n( ( The cat ) sat )\n",
    "S(NP(N) VP(Vt NP(N)) .)\ne1,2,S(NP(N)VP(Vi).)\n",
    "(S (NP (N owls) (POS ')) ('' ') (VP (V hunt) (PRT (R up))))\n(S (N a))\n",
    "(S (N a)\n(S (N b)))\n(S (N c))\n",
];

const PIECES: [&str; 34] = [
    "(",
    ")",
    "(",
    ")",
    " ",
    "\n",
    "\r",
    "\t",
    "\\",
    "()",
    "( (",
    "(ID x)",
    "(CODE ",
    "(-NONE- ",
    "(TOP ",
    "#",
    "/*",
    "<",
    ">",
    "\u{FEFF}",
    "é",
    "\0",
    "*",
    "0",
    "99999999999999999999",
    "4294967295",
    "-1",
    "\"",
    ",",
    "!",
    "|",
    "[",
    "$",
    "/",
];

/// Calls `check` with mutations of the samples.
fn fuzz(samples: &[&str], quick_cases: u64, check: impl Fn(&[u8], &mut Random)) {
    let cases = std::env::var("TREESHAPE_FUZZ_CASES").map_or(quick_cases, |cases| cases.parse().unwrap());
    for case in 0..cases {
        let mut random = seed::stream(1, case);
        let mut text = samples.choose(&mut random).unwrap().as_bytes().to_vec();
        for _ in 0..random.random_range(1..6) {
            let start = random.random_range(0..=text.len());
            let end = text.len().min(start + random.random_range(0..3) * random.random_range(0..6));
            let other = samples.choose(&mut random).unwrap().as_bytes();
            let from = random.random_range(0..other.len());
            let new = match random.random_range(0..12) {
                0 => vec![random.random()],
                1 | 2 => other[from..random.random_range(from..=other.len().min(from + 60))].to_vec(),
                3 | 4 => Vec::new(),
                _ => PIECES.choose(&mut random).unwrap().as_bytes().to_vec(),
            };
            text.splice(start..end, new);
        }
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&text, &mut random)));
        assert!(outcome.is_ok(), "case {case}: {:?}", String::from_utf8_lossy(&text));
    }
}

/// Every entry, with its line.
fn entries(text: &[u8], options: &ReadOptions) -> Result<Vec<String>, ReadError> {
    let describe = |(): &mut (), out: &mut Vec<String>, entry: Entry, origin: Origin| {
        out.push(match entry {
            Entry::Tree(tree) => format!("{} {} {tree}", origin.line, tree.id()),
            Entry::Malformed(fault) => {
                format!("{:?} {} {}", fault.kind, fault.place.line, fault.to_string().lines().next().unwrap())
            }
            other => format!("{other:?}"),
        });
    };
    let mut all = Vec::new();
    read::scan(
        &Treebank::from_text("t.mrg", text, options.clone()),
        || (),
        describe,
        |batch, _| Ok::<(), ReadError>(()).map(|()| all.extend(batch)),
    )?;
    Ok(all)
}

#[test]
fn brackets_never_panic_and_do_not_depend_on_where_a_chunk_ends() {
    fuzz(&TREEBANKS, 1500, |text, random| {
        let symbols = if random.random() {
            ["S", "NP", "VP", "N", "Vi", "Vt", "."].map(str::to_owned).to_vec()
        } else {
            Vec::new()
        };
        let mut options = ReadOptions {
            on_fault: OnFault::Report,
            symbols,
            blank_lines_fail: random.random(),
            ..ReadOptions::default()
        };
        (options.cleaning.no_punct, options.cleaning.collapse_unary, options.cleaning.keep_silent) = random.random();
        if let Ok(profile) = Profile::of(&Treebank::from_text("t.mrg", text, options.clone()), &Selection::default()) {
            assert_eq!(profile.categories[0].count, profile.reading.tally.trees);
        }
        let names: Vec<&str> = Dialect::built_in_names().collect();
        options.dialect = Dialect::built_in(names.choose(random).unwrap());
        // A long comment puts the end of the first chunk inside the text.
        let after_comment = |length: usize| {
            let text = [b"#", &b"-".repeat(length)[..], b"\n", text].concat();
            entries(&text, &options).map_err(|error| error.to_string())
        };
        let long = JOB_WEIGHT - 2 - random.random_range(0..=text.len());
        match (after_comment(0), after_comment(long)) {
            // The share of childless nodes is taken over a chunk, which in a real file has thousands of nodes.
            (Ok(short), Ok(long)) if short.iter().chain(&long).any(|entry| entry.starts_with("ManyChildless")) => {
                assert_eq!(short.len(), long.len());
            }
            (Ok(short), Ok(long)) => assert_eq!(short, long),
            // A file is refused for its first bytes, and the long comment hides those.
            (Err(refusal), Ok(entries)) => {
                assert!(refusal.contains("holds no bracketed trees"), "{refusal}");
                assert!(entries.iter().any(|entry| entry.contains("t.mrg:")), "{refusal}, but {entries:?}");
            }
            (Ok(_), Err(error)) => panic!("only the cut text fails: {error}"),
            (Err(_), Err(_)) => {}
        }
    });
}

#[test]
fn patterns_and_conditions_never_panic() {
    let samples = [
        "@NP|/^V\\/P/ !< (N $++ __ | <-1 N) [>> S & .. V]",
        "NP <<, (N < owls) ![, V]",
        "not (rogers_j >= -0.5e1 and 3 != node_level) or strahler=1",
    ];
    let tree = tree("(S (NP (N owls)) (VP (V hunt) (NP (N mice))))");
    fuzz(&samples, 3000, |text, _| {
        let text = String::from_utf8_lossy(text);
        match text.parse::<Pattern>() {
            Ok(pattern) => match Matcher::default().find(&pattern, &tree, &Dialect::penn()) {
                Ok(matches) => assert!(matches.len() <= 10),
                Err(refusal) => assert!(!refusal.to_string().is_empty()),
            },
            Err(error) => assert!(error.to_string().starts_with("pattern:")),
        }
        assert!(fault_in_condition(&text).is_none_or(|fault| fault.starts_with("condition:")));
    });
}

#[test]
fn dialect_files_never_panic() {
    let samples: Vec<&str> = Dialect::built_in_names().filter_map(Dialect::built_in_text).collect();
    fuzz(&samples, 500, |text, random| match Dialect::from_toml("d.toml", &String::from_utf8_lossy(text)) {
        Ok(dialect) => {
            _ = entries(
                TREEBANKS.choose(random).unwrap().as_bytes(),
                &ReadOptions { dialect: Some(dialect.into()), ..ReadOptions::default() },
            )
        }
        Err(error) => assert!(error.to_string().starts_with("d.toml:")),
    });
}

/// Changes one of the numbers in a text, since most other changes only make it bad JSON.
fn with_another_number(text: &str, random: &mut Random) -> String {
    let digits: Vec<usize> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
    let at = *digits.choose(random).unwrap();
    format!(
        "{}{}{}",
        &text[..at],
        ["0", "1", "2", "7", "4294967295", "18446744073709551615"].choose(random).unwrap(),
        &text[at + 1..]
    )
}

#[test]
fn saved_files_never_panic() {
    let models = [
        include_str!("../saved/yule-arity-1.json"),
        include_str!("../saved/uniform-binary-1.json"),
        include_str!("../saved/pcfg-1.json"),
        include_str!("../saved/split-1.json"),
    ];
    fuzz(&models, 1000, |text, random| {
        for text in [text, with_another_number(models.choose(random).unwrap(), random).as_bytes()] {
            if let Ok(source) = Model::load(text).and_then(|model| model.sample(2, 1)) {
                assert_eq!(read::collect(&source).unwrap().0.len(), 2);
            }
        }
    });
    let json =
        std::io::read_to_string(flate2::read::GzDecoder::new(&include_bytes!("../saved/three-trees-1.profile")[..]))
            .unwrap();
    fuzz(&[&json], 150, |text, random| {
        for text in [text, with_another_number(&json, random).as_bytes()] {
            let mut packed = flate2::GzBuilder::new()
                .comment(r#""kind":"treeshape/profile""#)
                .write(Vec::new(), flate2::Compression::none());
            std::io::Write::write_all(&mut packed, text).unwrap();
            let bytes = packed.finish().unwrap();
            if let Ok(mut profile) = Profile::load(&bytes) {
                profile.merge(profile.clone()).unwrap();
            }
            let mut request = analyze::Request::default();
            request.selection.measures = vec!["all".into()];
            if let Ok(analysis) = request.run(&Input::in_memory("p", vec![InputFile::in_memory("p", &bytes)])) {
                assert!(!analysis.illustrated_report().data.rows.is_empty());
            }
        }
    });
}
