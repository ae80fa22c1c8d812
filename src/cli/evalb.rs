//! `treeshape evalb`. It reads its own arguments, since they take effect left to right as EVALB's do.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::read::{InputFile, ReadError};
use crate::score::evalb::{self, BUILT_IN, EvalbError, Parameters, atoi};
use anyhow::Result;

use super::{console, usage};

pub const HELP: &str = "\
Usage: treeshape evalb [-dDh] [-c N] [-e N] [-p FILE] GOLD TEST

Scores TEST against GOLD line by line and prints EVALB's report. `-` is standard input.

  -p FILE  a parameter file, or one of the built-in sets: collins, new, nk, sample
  -c N     the longest sentence of the second summary [default: 40]
  -e N     the errors allowed before the run ends [default: 10]
  -d, -D   list each sentence's brackets
  -h       this help

Options take effect left to right, so `-e 99` must come after `-p`.
A copy of treeshape, or a link to it, that is named `evalb` runs this command.

Example:
  treeshape evalb -p collins gold.txt parsed.txt";

/// EVALB's flags and report, without its size limits
#[derive(clap::Args)]
#[command(disable_help_flag = true, override_help = HELP, after_long_help = HELP)]
pub struct Args {
    /// EVALB's options, then the gold file and the test file
    #[arg(allow_hyphen_values = true, trailing_var_arg = true, value_hint = clap::ValueHint::FilePath)]
    pub arguments: Vec<OsString>,
}

/// Runs if the program or its first argument is named `evalb`, so that clap never sees EVALB's flags.
pub fn run_if_named(arguments: &[OsString], start: impl FnOnce(Option<u16>) -> Result<()>) -> Option<Result<ExitCode>> {
    let names_evalb =
        |argument: &OsString| Path::new(argument).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("evalb"));
    let place = arguments.iter().take(2).position(names_evalb)?;
    Some(run(arguments[place + 1..].to_vec(), start))
}

/// Runs with these arguments, after `start` has been told the number of threads.
pub fn run(arguments: Vec<OsString>, start: impl FnOnce(Option<u16>) -> Result<()>) -> Result<ExitCode> {
    let (mut parameters, mut files, mut threads) = (Parameters::default(), Vec::new(), None);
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
            ([b'-', b'd', ..], _) => parameters.debug = 1,
            ([b'-', b'D', ..], _) => parameters.debug = 2,
            ([b'-', b'c', ..], _) => parameters.cutoff = number(value("cut-off length for statistices", &text[2..])),
            ([b'-', b'e', ..], _) => parameters.max_errors = number(value("number of error to kill", &text[2..])),
            ([b'-', b'p', ..], _) => {
                let name = value("parameter file", &text[2..]);
                if !load(&mut parameters, name.as_deref())? {
                    return Ok(cannot_open("parameter", name.as_deref()));
                }
            }
            ([b'-', option, ..], _) => {
                console::note(HELP);
                return Ok(ExitCode::from(u8::from(*option == b'h')));
            }
            _ => files.push(argument.clone()),
        }
    }
    let [gold, test] = [0, 1].map(|place| files.get(place).map(OsString::as_os_str));
    if gold == test && gold == Some("-".as_ref()) {
        return Err(usage(ReadError::StdinTwice));
    }
    let Some(mut gold) = open(gold) else { return Ok(cannot_open("gold", gold)) };
    let Some(mut test) = open(test) else { return Ok(cannot_open("test", test)) };
    start(threads)?;
    match evalb::run(&parameters, &mut gold, &mut test, &mut console::Stdout, &mut io::stderr()) {
        Err(EvalbError::TooManyErrors) => Ok(ExitCode::FAILURE),
        Err(EvalbError::Io(error)) => Err(error.into()),
        Ok(totals) => {
            let (lost, all) = (totals.errors + totals.skipped, totals.sentences);
            if lost > 0 {
                console::warn(format_args!(
                    "{lost} of {all} sentences are left out of these totals; `treeshape eval` counts every sentence"
                ));
            }
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn open(name: Option<&OsStr>) -> Option<impl BufRead + Send + use<>> {
    Some(BufReader::with_capacity(1 << 16, InputFile::named(Path::new(name?)).open_decoded().ok()?))
}

fn cannot_open(what: &str, name: Option<&OsStr>) -> ExitCode {
    console::note(format_args!("Can't open {what} file ({})", name.unwrap_or("(null)".as_ref()).display()));
    ExitCode::FAILURE
}

/// Applies a parameter file or, failing that, the built-in set of that name; says whether there was either.
fn load(parameters: &mut Parameters, name: Option<&OsStr>) -> Result<bool> {
    let shown = name.unwrap_or_default().to_string_lossy();
    let mut text = Vec::new();
    if open(name).is_none_or(|mut file| file.read_to_end(&mut text).is_err()) {
        let wanted = shown.strip_suffix(".prm").unwrap_or(&shown);
        let Some((known, built_in)) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(wanted)) else {
            return Ok(false);
        };
        if wanted != shown {
            console::warn(format_args!("there is no file {shown}, so the built-in set `{known}` is used"));
        }
        text = built_in.as_bytes().to_vec();
    }
    for warning in parameters.apply(&shown, &text)? {
        let _ = io::stderr().write_all(&[&warning[..], b"\n"].concat());
    }
    Ok(true)
}
