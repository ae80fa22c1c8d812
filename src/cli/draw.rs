//! `treeshape draw`.

use std::io::IsTerminal;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::Tree;
use crate::analysis::eval::{Pair, PairError};
use crate::cli::choice::choice;
use crate::measure::Measure;
use crate::read::{self, Entry, Origin, ReadError};
use crate::report::draw::{self, Drawing, MOST_NODES};
use crate::report::to_png;
use anyhow::{Result, bail};

use super::eval::PairArgs;
use super::input::{self, ReadArgs};
use super::output::{StreamArgs, warn_of_missing_glyphs};
use super::{console, usage};

/// How many trees are drawn when none is picked, and at most.
const UNPICKED: usize = 20;
const MOST_TREES: usize = 1000;

#[derive(
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
enum Format {
    /// Box-drawing characters
    #[default]
    #[strum(to_string = "text", serialize = "txt")]
    Text,
    /// One SVG picture
    Svg,
    /// One PNG picture
    Png,
    /// Environments for LaTeX's forest package
    #[strum(to_string = "latex", serialize = "tex")]
    Latex,
}

/// Draw trees as text, SVG, PNG or LaTeX
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape draw corpus.mrg --number 12 --measure rogers_j --mark-embedding
  treeshape draw gold.mrg --against parsed.mrg --number 3 --output diff.png
  treeshape search '@SBAR' corpus.mrg --top 2 --by node_level --format trees | treeshape draw -")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Draw the trees with these numbers, counted from 1 through all the input, as in 3,7-9 [default: the first 20]
    #[arg(long, short, value_name = "N,..", value_delimiter = ',', value_parser = parse_range)]
    number: Vec<RangeInclusive<u64>>,
    /// Draw the tree with this id; repeatable
    #[arg(long)]
    id: Vec<String>,
    /// Write this measure's value at each phrase
    #[arg(long, value_name = "MEASURE", value_parser = Measure::named)]
    measure: Option<&'static Measure>,
    /// Mark the most center-embedded path
    #[arg(long, conflicts_with = "against")]
    mark_embedding: bool,
    /// Draw this parser's tree below each gold one, on the tokens of `eval`, and mark the brackets that differ
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    #[command(flatten)]
    pair: PairArgs,
    /// The format [default: by the extension of --output, else text]
    #[arg(long, value_parser = choice::<Format>(), help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    stream: StreamArgs,
    #[command(flatten)]
    read: ReadArgs,
}

fn parse_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range =
        first.trim().parse().ok().zip(last.trim().parse().ok()).filter(|(first, last)| 0 < *first && first <= last);
    range.map(|(first, last)| first..=last).ok_or_else(|| "expected a number from 1, or a range such as 7-9".to_owned())
}

/// A tree that was picked, with the parse to set against it.
struct Picked {
    number: u64,
    place: String,
    tree: Tree,
    parse: Option<Tree>,
}

impl Args {
    fn picks_any(&self) -> bool {
        !self.number.is_empty() || !self.id.is_empty()
    }

    fn offer(&self, picked: &mut Vec<Picked>, tree: &Tree, parse: Option<&Tree>, origin: Origin) {
        let number = origin.number + 1;
        let is_named =
            self.number.iter().any(|range| range.contains(&number)) || self.id.iter().any(|id| id == tree.id());
        if is_named || (!self.picks_any() && picked.len() <= UNPICKED) {
            picked.push(Picked { number, place: origin.to_string(), tree: tree.clone(), parse: parse.cloned() });
        }
    }

    fn pick(&self) -> Result<Vec<Picked>> {
        let (mut picked, room) = (Vec::new(), 1 + if self.picks_any() { MOST_TREES } else { UNPICKED });
        let mut keep = |batch: Vec<Picked>| picked.extend(batch.into_iter().take(room - picked.len()));
        if let Some(against) = &self.against {
            let pairing = self.pair.open(&self.read, &self.paths, &[(input::name_of(&[against]), against.clone())])?;
            let offer = |(): &mut (), batch: &mut _, pair: Pair| self.offer(batch, pair.gold, pair.test, pair.origin);
            pairing.scan(|| (), offer, |batch| Ok::<(), PairError>(()).map(|()| keep(batch)))?;
        } else {
            let offer = |(): &mut (), batch: &mut _, entry: Entry, origin: Origin| {
                entry.tree().into_iter().for_each(|tree| self.offer(batch, tree, None, origin))
            };
            let (_, reading) = read::scan(
                &self.read.open(&self.paths)?,
                || (),
                offer,
                |batch, _| Ok::<(), ReadError>(()).map(|()| keep(batch)),
            )?;
            reading.require_trees()?;
        }
        if picked.len() == room && self.picks_any() {
            return Err(usage(format!("at most {MOST_TREES} trees are drawn at once")));
        } else if picked.len() == room {
            picked.pop();
            console::note(format_args!("these are the first {UNPICKED} trees; --number and --id pick others"));
        }
        if let Some(range) = self.number.iter().find(|range| !picked.iter().any(|found| range.contains(&found.number)))
        {
            bail!(
                "there is no tree number {}: the input is shorter, or that one is empty or a failed parse",
                range.start()
            );
        }
        if let Some(id) = self.id.iter().find(|id| !picked.iter().any(|found| found.tree.id() == *id)) {
            bail!("no tree has the id {id}");
        }
        Ok(picked)
    }

    fn drawings(&self, Picked { number, place, tree, parse }: &Picked, captioned: bool) -> Result<Vec<Drawing>> {
        let trees = [Some(tree), parse.as_ref()].into_iter().flatten();
        if trees.clone().any(|tree| tree.leaf_count() + tree.phrase_count() > MOST_NODES) {
            bail!(
                "the tree at {place} has more than the limit of {MOST_NODES} nodes for a drawing; `search --format trees` cuts out parts"
            );
        }
        let mut drawings = match &self.against {
            Some(against) => {
                Drawing::pair(tree, parse.as_ref(), &input::name_of(&[against]), shares_a_label(tree, parse.as_ref()))
            }
            None if self.mark_embedding => vec![Drawing::of(tree).with_embedded_path(tree)],
            None => vec![Drawing::of(tree)],
        };
        if let Some(measure) = self.measure {
            drawings
                .iter_mut()
                .zip(trees)
                .for_each(|(drawing, tree)| *drawing = std::mem::take(drawing).with_values(tree, measure));
        }
        if captioned {
            let caption =
                format!("{number}. {} {}", if tree.id().is_empty() { place } else { tree.id() }, drawings[0].caption);
            drawings[0] = std::mem::take(&mut drawings[0]).with_caption(caption.trim_end());
        }
        Ok(drawings)
    }
}

/// Without a label in common, the parse has dummy labels, and only its spans can be wrong.
fn shares_a_label(gold: &Tree, parse: Option<&Tree>) -> bool {
    let is_golds = |label: &str| !label.is_empty() && gold.phrases().any(|phrase| gold.base_label(phrase) == label);
    parse.is_some_and(|parse| parse.phrases().any(|phrase| is_golds(parse.base_label(phrase))))
}

pub fn run(args: Args) -> Result<()> {
    let format = args.stream.format(args.format);
    if format == Format::Png && args.stream.output.is_none() && std::io::stdout().is_terminal() {
        return Err(usage("a PNG is not text; write it to a file with --output"));
    }
    if let Some(output) = &args.stream.output {
        let files = read::list_files(args.paths.iter().chain(&args.against))?;
        input::protect(files.iter().map(|file| &file.name), Some(output))?;
    }
    args.stream.write(|out| {
        let picked = args.pick()?;
        let drawings =
            picked.iter().map(|one| args.drawings(one, picked.len() > 1)).collect::<Result<Vec<_>>>()?.concat();
        let bytes = match format {
            Format::Text => draw::to_text(&drawings).into_bytes(),
            Format::Svg => draw::to_svg(&drawings).into_bytes(),
            Format::Latex => draw::to_latex(&drawings).into_bytes(),
            Format::Png => {
                let png = to_png(&draw::to_svg(&drawings))?;
                warn_of_missing_glyphs(&png.missing);
                png.bytes
            }
        };
        out.write_all(&bytes)?;
        Ok(out.flush()?)
    })
}
