//! Times every command beside its peers, and prints a Markdown table. `docs/speed.md` has the method.

mod inputs;
mod jobs;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// A job is run this often, or until it has taken this long, and its best time counts.
const RUNS: usize = 5;
const ENOUGH_SECONDS: f64 = 4.0;

/// The best time in seconds and the peak memory in bytes; `None` if the command fails.
fn time(folder: &Path, script: &str, threads: usize, runs: usize) -> Option<(f64, u64)> {
    let (root, corpora) = (
        env!("CARGO_MANIFEST_DIR"),
        Path::new(&std::env::var_os("TREESHAPE_SHARED")?).join("corpora").canonicalize().ok()?,
    );
    let mut command = Command::new("sh");
    command
        .args(["-euc", &format!("treeshape() {{ \"$PROGRAM\" \"$@\" --threads {threads}; }}\n{script}")])
        .current_dir(folder);
    command
        .env("PROGRAM", env!("CARGO_BIN_EXE_treeshape"))
        .env("SELF", std::env::current_exe().ok()?)
        .env("C", corpora);
    command
        .env("SAMPLE", format!("{root}/treebanks/english.mrg"))
        .env("NLTK_READ", format!("{root}/benches/nltk_read.py"));
    command
        .env("TASKS", format!("{root}/treebanks/tasks"))
        .env("PYTHON", std::env::var_os("PYTHON").unwrap_or("python3".into()));
    let (all, mut best, mut peak) = (Instant::now(), f64::MAX, 0);
    for _ in (0..runs).take_while(|&run| run == 0 || all.elapsed().as_secs_f64() < ENOUGH_SECONDS) {
        let start = Instant::now();
        let usage = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()?
            .wait4()
            .ok()
            .filter(|usage| usage.status.success())?;
        (best, peak) = (best.min(start.elapsed().as_secs_f64()), peak.max(usage.rusage.maxrss));
    }
    Some((best, peak))
}

/// Prints a job's row, and returns its times on one and on two threads.
fn row(folder: &Path, script: &str, reference: Option<[f64; 2]>) -> Option<[f64; 2]> {
    let shown = script.replace('|', "\\|");
    let one = time(folder, script, 1, RUNS);
    let Some(((one, _), (two, peak))) =
        one.zip(if script.contains("treeshape ") { time(folder, script, 2, RUNS) } else { one })
    else {
        println!("| `{shown}` | did not run | | | |");
        return None;
    };
    let (name, ratios) = match reference {
        Some([first, second]) => (format!("`{shown}`"), format!("{:.2}, {:.2}", one / first, two / second)),
        None => (format!("**`{shown}`**"), String::new()),
    };
    println!("| {name} | {one:.3} | {two:.3} | {ratios} | {} |", peak.div_ceil(1_000_000));
    Some([one, two])
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, path] = &arguments[..]
        && flag == "--ptb-reader"
    {
        return println!("{}", ptb_reader::parse_ptb_file(path).expect("ptb-reader cannot read it").len());
    }
    if std::env::var_os("TREESHAPE_SHARED").is_none() {
        return println!("The commands are timed on real treebanks: set TREESHAPE_SHARED as docs/speed.md says.");
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder");
    inputs::RECIPES.iter().for_each(|recipe| {
        _ = time(folder.path(), recipe, 2, 1).unwrap_or_else(|| panic!("cannot make an input: {recipe}"))
    });
    println!(
        "| command | 1 thread, s | 2 threads, s | times the bold row | peak MB |\n| --- | --: | --: | --: | --: |"
    );
    for (reference, jobs) in jobs::GROUPS {
        let wanted: Vec<_> =
            jobs.iter().filter(|job| arguments.iter().all(|word| job.contains(word.as_str()))).collect();
        let times = (!wanted.is_empty()).then(|| row(folder.path(), reference, None)).flatten();
        wanted.into_iter().for_each(|job| _ = row(folder.path(), job, times));
    }
}
