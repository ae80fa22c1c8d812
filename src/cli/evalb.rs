//! `treeshape evalb`. It reads its own arguments, since they take effect left to right as EVALB's do.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::{console, usage};
use crate::api::evalb::{Ending, Request, open};
use crate::read::ReadError;
use crate::score::evalb::{Summary, atoi};

pub const HELP: &str = "\
Usage: treeshape evalb [-dDh] [-c N] [-e N] [-p FILE] GOLD TEST

Scores TEST against GOLD line by line and prints EVALB's report. `-` is standard input.

  -p FILE  a parameter file, or one of the built-in sets: collins, new, nk, sample, spmrl
  -c N     the longest sentence of the second summary [default: 40]
  -e N     the errors allowed before the run ends [default: 10]
  -d, -D   list each sentence's brackets
  -h       this help

Options take effect left to right, so `-e 99` must come after `-p`.
A copy of treeshape, or a link to it, that is named `evalb` runs this command.
Named `evalb_spmrl`, or run as `treeshape evalb_spmrl`, it is the SPMRL variant, which also takes:

  -K N     score only the first N lines
  -X       count the brackets of sentences without a parse as missed
  -L, -l   end with one line on all sentences, or on those up to the length of -c
  -V       name the files in the summary

Example:
  treeshape evalb -p collins gold.txt parsed.txt";

/// Score as EVALB does, with its flags and report; `evalb_spmrl` is the SPMRL variant
#[derive(clap::Args)]
#[command(disable_help_flag = true, override_help = HELP, after_long_help = HELP)]
pub struct Args {
    /// EVALB's options, then the gold file and the test file
    #[arg(allow_hyphen_values = true, trailing_var_arg = true, value_hint = clap::ValueHint::FilePath)]
    pub arguments: Vec<OsString>,
}

/// Runs if the program or its first argument is named `evalb`, so that clap never sees EVALB's flags.
pub fn run_if_named(arguments: &[OsString], start: impl FnOnce(Option<u16>) -> Result<()>) -> Option<Result<ExitCode>> {
    let is_named = |argument: &OsString, name: &str| {
        Path::new(argument).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name))
    };
    for (place, argument) in arguments.iter().enumerate().take(2) {
        for (name, request) in [("evalb", Request::default()), ("evalb_spmrl", Request::spmrl())] {
            if is_named(argument, name) {
                return Some(run_from(request, arguments[place + 1..].to_vec(), start));
            }
        }
    }
    None
}

/// Runs with these arguments, after `start` has been told the number of threads.
pub fn run(arguments: Vec<OsString>, start: impl FnOnce(Option<u16>) -> Result<()>) -> Result<ExitCode> {
    run_from(Request::default(), arguments, start)
}

fn run_from(
    mut request: Request,
    arguments: Vec<OsString>,
    start: impl FnOnce(Option<u16>) -> Result<()>,
) -> Result<ExitCode> {
    let (mut files, mut threads) = (Vec::new(), None);
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        let mut value = |what: &str, attached: &str| {
            let found = if attached.is_empty() { arguments.next() } else { Some(attached.into()) };
            found.or_else(|| {
                console::note(format_args!("Missing argument: {what}"));
                None
            })
        };
        let number = |value: Option<OsString>| atoi(value.unwrap_or_default().as_encoded_bytes());
        match (text.as_bytes(), text.split_once('=').unwrap_or((&text, ""))) {
            (_, ("--threads", attached)) => {
                let count = u16::try_from(number(value("threads", attached))).ok().filter(|&count| count > 0);
                threads = Some(count.ok_or_else(|| usage("--threads takes a number from 1"))?);
            }
            (_, ("--seed", attached)) => _ = value("seed", attached),
            (b"--help", _) => return console::print(format!("{HELP}\n")).map(|()| ExitCode::SUCCESS),
            ([b'-', b'd', ..], _) => request.parameters.debug = 1,
            ([b'-', b'D', ..], _) => request.parameters.debug = 2,
            ([b'-', b'c', ..], _) => {
                request.parameters.cutoff = number(value("cut-off length for statistices", &text[2..]));
                if request.parameters.spmrl.is_some() {
                    console::note(format_args!("cutoff {}", request.parameters.cutoff));
                }
            }
            ([b'-', b'e', ..], _) => {
                request.parameters.max_errors = number(value("number of error to kill", &text[2..]))
            }
            ([b'-', b'p', ..], _) => {
                let name = value("parameter file", &text[2..]);
                match request.load(Path::new(name.as_deref().unwrap_or_default()), &mut io::stderr())? {
                    Some(notes) => console::tell(&notes),
                    None => return Ok(cannot_open("parameter", name.as_deref())),
                }
            }
            ([b'-', option, ..], _) => match (option, &mut request.parameters.spmrl) {
                (b'K', Some(spmrl)) => spmrl.stop_after(number(value("Max nb of  sentences to read", &text[2..]))),
                (b'l', Some(spmrl)) => spmrl.summary = Summary::CompactShort,
                (b'L', Some(spmrl)) if spmrl.summary == Summary::CompactShort => {}
                (b'L', Some(spmrl)) => spmrl.summary = Summary::Compact,
                (b'X', Some(spmrl)) => spmrl.counts_skipped = true,
                (b'V', Some(spmrl)) => spmrl.names_files = true,
                _ => {
                    console::note(HELP);
                    return Ok(ExitCode::from(u8::from(*option == b'h')));
                }
            },
            _ => files.push(argument.clone()),
        }
    }
    score(request, &files, || start(threads))
}

/// Opens the gold file and the test file, and prints their scores.
fn score(mut request: Request, files: &[OsString], start: impl FnOnce() -> Result<()>) -> Result<ExitCode> {
    let [gold, test] = [0, 1].map(|place| files.get(place).map(OsString::as_os_str));
    if let Some(spmrl) = &mut request.parameters.spmrl {
        spmrl.files = [gold, test].map(|name| name.unwrap_or_default().to_string_lossy().into_owned());
    }
    if gold == test && gold == Some("-".as_ref()) {
        return Err(usage(ReadError::StdinTwice));
    }
    let Some(mut gold) = gold.map(Path::new).and_then(open) else { return Ok(cannot_open("gold", gold)) };
    let Some(mut test) = test.map(Path::new).and_then(open) else { return Ok(cannot_open("test", test)) };
    start()?;
    let (notes, status) = match request.run(&mut gold, &mut test, &mut console::Stdout, &mut io::stderr())? {
        Ending::Finished(notes) => (notes, ExitCode::SUCCESS),
        Ending::TooManyErrors(notes) => (notes, ExitCode::FAILURE),
    };
    console::tell(&notes);
    Ok(status)
}

fn cannot_open(what: &str, name: Option<&OsStr>) -> ExitCode {
    console::note(format_args!("Can't open {what} file ({})", name.unwrap_or("(null)".as_ref()).display()));
    ExitCode::FAILURE
}
