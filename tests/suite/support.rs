//! What the tests share.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use treeshape::read::{self, ReadError, ReadOptions, Reading, Treebank};
use treeshape::{Tree, TreeBuilder};

pub const ENGLISH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/treebanks/english.mrg");
pub const JAPANESE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/treebanks/japanese.psd");

pub fn treebank(text: impl AsRef<[u8]>) -> Treebank {
    Treebank::from_text("t.mrg", text, ReadOptions::default())
}

pub fn read_with(text: impl AsRef<[u8]>, options: ReadOptions) -> Result<(Vec<Tree>, Reading), ReadError> {
    read::collect(&Treebank::from_text("t.mrg", text, options))
}

pub fn tree(text: &str) -> Tree {
    text.parse().unwrap()
}

pub fn lines(trees: &[Tree]) -> String {
    trees.iter().map(|tree| format!("{tree}\n")).collect()
}

/// A unary chain, a flat phrase and a right-branching comb, each of this size.
pub fn huge_trees(size: usize) -> [String; 3] {
    [
        format!("{}(N a){}\n", "(NP ".repeat(size), ")".repeat(size)),
        format!("(NP {})\n", "(N a) ".repeat(size)),
        format!("{}(N a){}\n", "(NP (N a) ".repeat(size - 1), ")".repeat(size - 1)),
    ]
}

pub fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(work)
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Trees of all shapes, with unary phrases and awkward words.
pub fn any_tree() -> impl Strategy<Value = Tree> {
    const LABELS: [&str; 6] = ["S", "NP", "NP-SBJ", "VP", "PP-LOC=2", "名詞句"];
    const WORDS: [&str; 8] = ["owl", "0", "*", "a\u{A0}b", "木", "#", "<s>", "=1+1"];
    prop::collection::vec((0..10_usize, 0..48_usize), 0..70).prop_map(|steps| {
        let mut builder = TreeBuilder::new();
        builder.open("S");
        for (step, pick) in steps {
            match step {
                0..3 => builder.open(LABELS[pick % 6]),
                3..7 => builder.leaf(["N", "V", ","][pick % 3], WORDS[pick % 8]),
                _ => _ = builder.close(),
            }
        }
        builder.leaf("N", "end");
        builder.finish().unwrap().clone()
    })
}

/// A finished run of the program.
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn fails(self, status: i32, saying: &str) {
        assert!(self.status == status && self.err.contains(saying), "status {}: {}", self.status, self.err);
    }
}

pub fn run_program(program: &Path, folder: &Path, arguments: &[&str], input: &[u8]) -> Run {
    let mut command = Command::new(program);
    let mut child = command
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may rightly stop reading early.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Run { status: output.status.code().unwrap(), out, err }
}

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_treeshape");

/// An empty folder in which to run the program.
pub struct Desk(pub tempfile::TempDir);

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.put(name, text));
        desk
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn get(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.get(name)).unwrap()
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &[&str]) -> Run {
        run_program(PROGRAM.as_ref(), self.0.path(), arguments, input.as_ref())
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe("", arguments)
    }
}

pub type Row = HashMap<String, String>;

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// A number from the row that starts with these fields.
#[track_caller]
pub fn number(csv: &str, start: &str, column: &str) -> f64 {
    let line =
        csv.lines().find(|line| line.starts_with(&format!("{start},"))).unwrap_or_else(|| panic!("no row {start}"));
    rows(&format!("{}\n{line}", csv.lines().next().unwrap()))[0][column].parse().unwrap()
}

/// The path of one of the real corpora or expected results, for ignored tests.
pub fn shared(path: &str) -> String {
    let folder =
        std::env::var("TREESHAPE_SHARED").expect("set TREESHAPE_SHARED to the folder with corpora/ and expected/");
    let found = Path::new(&folder).join(path).canonicalize();
    found.unwrap_or_else(|error| panic!("{folder}/{path}: {error}")).display().to_string()
}

/// The documented limit on the bytes of one tree.
pub const TREE_LIMIT: usize = 16 << 20;

/// The bytes that the reader hands to a thread at once. Tests put trees across this boundary.
pub const JOB_WEIGHT: usize = 96 << 10;

/// Why `search` refuses a condition, if it does.
pub fn fault_in_condition(condition: &str) -> Option<String> {
    let mut request = treeshape::api::search::Request::default();
    request.condition = Some(condition.to_owned());
    request.head().err().map(|error| error.to_string())
}
