//! `treeshape analyze`.

use std::path::PathBuf;

use anyhow::Result;

use super::choice::{choice, default_name};
use super::console;
use super::destination::{self, FileKind};
use super::input::{self, ReadArgs};
use super::output::OutputArgs;
use super::selection::SelectionArgs;
use crate::api::analyze::Request;
use crate::stats::Unit;
use crate::write::WriteError;

/// Shape statistics of one treebank: branching, center embedding and flatness, by category
#[derive(clap::Args)]
#[command(
    visible_alias = "analyse",
    after_help = "Examples:
  treeshape analyze corpus.mrg --out plots
  treeshape analyze @keyaki --measures all --format csv
  treeshape analyze icepahc/ --names '{year}.{text}.{genre}.psd' --only genre=nar-sag --trend year
  treeshape analyze shard1.mrg --save shard1.profile"
)]
pub struct Args {
    /// Files, folders, saved profiles, `-` for standard input, or built-in profiles such as @craft or @pud-english
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Give the statistics of each file
    #[arg(long)]
    by_file: bool,
    /// Give the statistics of each value of a key, such as genre, or of each bin of a number, such as year:100
    #[arg(long, value_name = "KEY")]
    by: Option<String>,
    /// Give each measure's slope against a key that is a number, such as year
    #[arg(long, value_name = "KEY")]
    trend: Option<String>,
    #[command(flatten)]
    unit: UnitArgs,
    /// Save the distributions of all measures, without any words, for later use as a PATH
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Save a smaller profile, to publish; its medians lose a digit if it is later merged with others
    #[arg(long, requires = "save")]
    compact: bool,
    /// Draw histograms with this many equal bins
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    bins: Option<u32>,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
}

/// The flag of every command that gives error bars.
#[derive(clap::Args)]
pub struct UnitArgs {
    /// What is taken to be independent in intervals, ceilings and p
    #[arg(long, value_parser = choice::<Unit>(), default_value = default_name::<Unit>())]
    pub unit: Unit,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let (treebank, read) = (input::one(&args.paths), args.read.request());
    let output = args.output.prepare()?;
    let saved = args.save.as_deref().map(|path| destination::saved_file(path, FileKind::Profile)).transpose()?;
    let request = Request {
        by_file: args.by_file,
        by: args.by,
        trend: args.trend,
        unit: args.unit.unit,
        compact: args.compact,
        save: saved.is_some(),
        bins: args.bins,
        pictures: output.wants_pictures(),
        seed,
        selection: args.selection.request(),
        read,
    };
    let analysis = request.run(&treebank)?;
    let Some((mut file, path)) = saved.zip(args.save) else { return output.show(&analysis) };
    analysis.save(&mut file).map_err(WriteError::at(&path))?;
    file.commit()?;
    let shown = output.show(&analysis);
    console::note(format_args!("saved the profile to {}", path.display()));
    shown
}
