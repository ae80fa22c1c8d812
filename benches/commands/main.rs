//! Times every command beside its peers, and at ten times the size. `docs/speed.md` has the method and the tables.

mod growth;
mod inputs;
mod jobs;
mod run;

use std::path::Path;

use run::{Cost, Shell};

const RUNS: usize = 5;

/// Prints a job's row, and returns its times on one and on two threads.
fn row(shell: &Shell, script: &str, reference: Option<[f64; 2]>) -> Option<[f64; 2]> {
    let shown = script.replace('|', "\\|");
    let one = shell.time(script, 1, RUNS);
    let two = if script.contains("treeshape ") { shell.time(script, 2, RUNS) } else { one };
    let (Some(Cost { seconds: one, .. }), Some(Cost { seconds: two, megabytes })) = (one, two) else {
        println!("| `{shown}` | did not run | | | |");
        return None;
    };
    let (name, ratios) = match reference {
        Some([first, second]) => (format!("`{shown}`"), format!("{:.2}, {:.2}", one / first, two / second)),
        None => (format!("**`{shown}`**"), String::new()),
    };
    println!("| {name} | {one:.3} | {two:.3} | {ratios} | {megabytes} |");
    Some([one, two])
}

fn print_commands(shell: &Shell, is_wanted: impl Fn(&str) -> bool) {
    println!(
        "| command | 1 thread, s | 2 threads, s | times the bold row | peak MB |\n| --- | --: | --: | --: | --: |"
    );
    for (reference, jobs) in jobs::GROUPS {
        let wanted: Vec<_> = jobs.iter().filter(|job| is_wanted(job)).collect();
        if !wanted.is_empty() {
            let times = row(shell, reference, None);
            for job in wanted {
                row(shell, job, times);
            }
        }
    }
}

/// How many times as long a script takes at ten times the size, and its peak memory there.
fn growth_cell(shell: &Shell, input: &str, script: &str) -> String {
    let [usual, large] = [1, 10].map(|size| shell.time(&format!("N={size}; IN={input}$N; {script}"), 2, 2));
    match (usual, large) {
        (Some(usual), Some(large)) => format!("{:.0} ({})", large.seconds / usual.seconds, large.megabytes),
        _ => "refused".to_owned(),
    }
}

fn print_growth(shell: &Shell, is_wanted: impl Fn(&str) -> bool) {
    for (name, recipe) in growth::TREEBANKS {
        shell.make(&format!("for N in 1 10; do IN={name}$N; {recipe}; {}; done", growth::COPIES));
    }
    let names: Vec<&str> = growth::TREEBANKS.iter().map(|(name, _)| *name).collect();
    println!("| command | {} |\n| --- |{}", names.join(" | "), " --: |".repeat(names.len()));
    for script in growth::COMMANDS.iter().filter(|script| is_wanted(script)) {
        let cells: Vec<String> = names.iter().map(|name| growth_cell(shell, name, script)).collect();
        println!("| `{}` | {} |", growth::short_name(script), cells.join(" | "));
    }
    println!("\n| command | usual size | at ten times |\n| --- | --- | --: |");
    for (name, size, script) in growth::OTHERS.iter().filter(|(.., script)| is_wanted(script)) {
        println!("| `{name}` | {size} | {} |", growth_cell(shell, "", script));
    }
}

fn main() {
    let mut words: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, path] = &words[..]
        && flag == "--ptb-reader"
    {
        return println!("{}", ptb_reader::parse_ptb_file(path).expect("ptb-reader cannot read it").len());
    }
    let Some(shared) = std::env::var_os("TREESHAPE_SHARED") else {
        return println!("The commands are timed on real treebanks: set TREESHAPE_SHARED as docs/speed.md says.");
    };
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder");
    let corpora = Path::new(&shared).join("corpora").canonicalize().expect("TREESHAPE_SHARED has no corpora");
    let shell = Shell { folder: folder.path(), corpora };
    for recipe in inputs::RECIPES {
        shell.make(recipe);
    }
    let wants_growth = words.extract_if(.., |word| word == "growth").count() > 0;
    let is_wanted = |script: &str| words.iter().all(|word| script.contains(word.as_str()));
    if wants_growth { print_growth(&shell, is_wanted) } else { print_commands(&shell, is_wanted) }
}
