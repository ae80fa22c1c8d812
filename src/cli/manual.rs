//! The commands that print what ships with the program: completions, the man page and dialect files.

use crate::read::Dialect;
use anyhow::Result;
use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_mangen::Man;

use super::{Cli, console};

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  treeshape completions bash > ~/.local/share/bash-completion/completions/treeshape")]
pub struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  treeshape man | man -l -")]
pub struct ManArgs {}

/// Print a built-in dialect file, to copy and change
#[derive(clap::Args)]
#[command(after_help = "Example:\n  treeshape dialect penn > mine.toml")]
pub struct DialectArgs {
    /// The dialect
    #[arg(value_parser = PossibleValuesParser::new(Dialect::built_in_names()))]
    name: String,
}

pub fn completions(args: CompletionsArgs) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "treeshape", &mut script);
    console::print(script)
}

pub fn dialect(args: DialectArgs) -> Result<()> {
    console::print(Dialect::built_in_text(&args.name).unwrap_or_default())
}

/// One page, with a section for each command.
pub fn man() -> Result<()> {
    let (mut top, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
    top.build();
    let front = Man::new(top.clone());
    [Man::render_title, Man::render_name_section, Man::render_synopsis_section, Man::render_options_section]
        .iter()
        .try_for_each(|render| render(&front, &mut page))?;
    let mut waiting: Vec<&clap::Command> = top.get_subcommands().collect();
    waiting.reverse();
    while let Some(command) = waiting.pop() {
        waiting.extend(
            command.get_subcommands().filter(|inner| inner.get_name() != "help").collect::<Vec<_>>().into_iter().rev(),
        );
        let (man, mut section) = (Man::new(command.clone()), Vec::new());
        [Man::render_description_section, Man::render_synopsis_section, Man::render_options_section]
            .iter()
            .try_for_each(|render| render(&man, &mut section))?;
        if command.get_after_help().or(command.get_after_long_help()).is_some() {
            man.render_extra_section(&mut section)?;
        }
        let title = format!(".SH \"{}\"", command.get_bin_name().unwrap_or(command.get_name()).to_uppercase());
        let section = String::from_utf8_lossy(&section).replace(".SH ", ".SS ").replacen(".SS DESCRIPTION", &title, 1);
        page.extend((section.replace(".SS EXTRA", ".PP\n.nf") + ".fi\n").bytes());
    }
    console::print(page)
}
