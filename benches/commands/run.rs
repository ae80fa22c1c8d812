//! Runs and times one shell script.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// A script is not run again once it has taken this long in all.
const ENOUGH_SECONDS: f64 = 4.0;

/// The best time of some runs, and their peak memory.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: u64,
}

/// Where scripts run, and where they find the treebanks.
pub struct Shell<'a> {
    pub folder: &'a Path,
    pub corpora: PathBuf,
}

impl Shell<'_> {
    /// `None` if the script fails.
    pub fn time(&self, script: &str, threads: usize, runs: usize) -> Option<Cost> {
        let root = env!("CARGO_MANIFEST_DIR");
        let mut command = Command::new("sh");
        command
            .args(["-euc", &format!("treeshape() {{ \"$PROGRAM\" \"$@\" --threads {threads}; }}\n{script}")])
            .current_dir(self.folder)
            .env("PROGRAM", env!("CARGO_BIN_EXE_treeshape"))
            .env("SELF", std::env::current_exe().ok()?)
            .env("C", &self.corpora)
            .env("SAMPLE", format!("{root}/treebanks/english.mrg"))
            .env("NLTK_READ", format!("{root}/benches/nltk_read.py"))
            .env("TASKS", format!("{root}/treebanks/tasks"))
            .env("PYTHON", std::env::var_os("PYTHON").unwrap_or("python3".into()))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let (all, mut best) = (Instant::now(), Cost { seconds: f64::MAX, megabytes: 0 });
        for _ in 0..runs {
            let start = Instant::now();
            let usage = command.spawn().ok()?.wait4().ok().filter(|usage| usage.status.success())?;
            best.seconds = best.seconds.min(start.elapsed().as_secs_f64());
            best.megabytes = best.megabytes.max(usage.rusage.maxrss.div_ceil(1_000_000));
            if all.elapsed().as_secs_f64() > ENOUGH_SECONDS {
                break;
            }
        }
        Some(best)
    }

    /// Runs a script that makes an input.
    pub fn make(&self, recipe: &str) {
        assert!(self.time(recipe, 2, 1).is_some(), "cannot make an input: {recipe}");
    }
}
