//! `treeshape parser train`.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::parser::Mark;
use crate::parser::srn::{self, Srn};
use crate::parser::stack::{self, Event, Settings, Sizes};
use crate::parser::trials::training_trees;
use crate::read::{self};
use crate::text::grouped;
use crate::write::PendingFile;
use crate::{Tree, seed};
use anyhow::Result;

use super::networks::NetworkArgs;
use crate::cli::input::{self, ReadArgs};
use crate::cli::{console, grammar, usage};

const USUAL_RESTARTS: usize = 20;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// The thesis's RAAM and SRN, for small grammars
    Srn,
    /// A controller over a stack of codes, for grammars and treebanks
    Stack,
}

/// Train a parser on a treebank, or on every tree of a grammar up to a length
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape parser train --model srn --grammar english --max-length 7 --save english.model
  treeshape parser train --model stack train/ --dev dev/ --save parser.model")]
pub struct Args {
    /// Files or folders of trees, or `-` for standard input; without them, give --grammar and --max-length
    #[arg(value_name = "PATH", required_unless_present = "max_length")]
    paths: Vec<PathBuf>,
    /// The kind of parser
    #[arg(long, value_enum)]
    model: Kind,
    /// Where to save it
    #[arg(long, value_name = "FILE")]
    save: PathBuf,
    /// Train on the trees of --grammar up to this many words, not counting full stops
    #[arg(long, value_name = "N", requires = "grammar", conflicts_with = "paths")]
    max_length: Option<usize>,
    /// stack: the trees that choose the best epoch; repeat the flag for more [default: a tenth of the training trees]
    #[arg(long, value_name = "PATH")]
    dev: Vec<PathBuf>,
    /// stack: learn labels with their function tags, such as NP-SBJ
    #[arg(long)]
    function_tags: bool,
    /// stack: treat the trees as a grammar's, with no word encoder, dropout or dev split
    #[arg(long)]
    no_word_encoder: bool,
    /// stack: the units of the word encoder's LSTM in each direction [default: 128]
    #[arg(long, value_name = "N", conflicts_with_all = ["no_word_encoder", "max_length"])]
    lstm: Option<usize>,
    /// srn: the most trials before the best is taken [default: 20]
    #[arg(long, value_name = "N")]
    restarts: Option<NonZeroUsize>,
    #[command(flatten)]
    networks: NetworkArgs,
    #[command(flatten)]
    read: ReadArgs,
}

impl Args {
    fn check(&self) -> Result<()> {
        self.networks.check(self.model == Kind::Srn, self.model == Kind::Stack)?;
        let for_stack = !self.dev.is_empty() || self.function_tags || self.no_word_encoder || self.lstm.is_some();
        match self.model {
            Kind::Srn if for_stack => {
                Err(usage("--dev, --function-tags, --no-word-encoder and --lstm apply only to --model stack"))
            }
            Kind::Stack if self.restarts.is_some() => Err(usage("--restarts applies only to --model srn")),
            _ if self.max_length.is_some() && !self.read.options()?.cleaning.flags().is_empty() => {
                Err(usage("cleaning flags apply to files; write the grammar's trees with `generate` first"))
            }
            _ => Ok(()),
        }
    }

    /// Warns if a dev file is also trained on, since its score would then mean nothing.
    fn check_dev(&self) -> Result<()> {
        let files = |paths: &[PathBuf]| -> Result<HashSet<PathBuf>> {
            Ok(read::list_files(paths)?.iter().filter_map(|file| Path::new(&file.name).canonicalize().ok()).collect())
        };
        if let Some(file) = files(&self.dev)?.intersection(&files(&self.paths)?).min() {
            console::warn(format_args!(
                "{} is among the training files too, so dev F1 will be too high",
                file.display()
            ));
        }
        Ok(())
    }

    fn read_trees(&self, paths: &[PathBuf]) -> Result<Vec<Tree>> {
        let treebank = self.read.open(paths)?;
        input::protect(treebank.files().iter().map(|file| &file.name), Some(&self.save))?;
        let (trees, reading) = read::collect(&treebank)?;
        input::announce(&input::name_of(paths), &reading);
        Ok(trees)
    }
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    args.check()?;
    let file = PendingFile::create(&args.save)?;
    let trees = match args.read.grammar.as_deref().zip(args.max_length) {
        Some((name, length)) => {
            input::protect([name], Some(&args.save))?;
            training_trees(&grammar::load(name)?, length)?
        }
        None => args.read_trees(&args.paths)?,
    };
    file.commit_with(&if args.model == Kind::Srn {
        train_srn(&args, &trees, seed)?
    } else {
        train_stack(&args, trees, seed)?
    })?;
    console::note(format_args!("saved {}", args.save.display()));
    Ok(())
}

/// Says how many of its own training sentences a parser gets right.
fn tell_fit(name: &str, right: usize, all: usize, advice: &str) {
    if right == all {
        console::note(format_args!("learned all {} training sentences: {name}", grouped(all as u64)));
    } else {
        let [right, all] = [right, all].map(|count| grouped(count as u64));
        console::warn(format_args!("learned only {right} of {all} training sentences: {name}; {advice}"));
    }
}

fn train_srn(args: &Args, trees: &[Tree], seed: u64) -> Result<Vec<u8>> {
    let most = args.restarts.map_or(USUAL_RESTARTS, NonZeroUsize::get);
    let progress = |ended| console::progress(format!("{ended} of at most {most} trials done"));
    let trained = srn::train(trees, args.networks.srn(Srn::Elman), most, seed, &progress)?;
    let (trials, teachers) = (trained.trials, trained.teachers);
    console::note(format_args!(
        "stopped after trial {trials} of at most {most}; the RAAM was fit to teach in {teachers}"
    ));
    let advice = "this is the best trial; try --gated, more --restarts, or --model stack";
    tell_fit(&trained.parser.name(), Mark::total(&trained.marks).0, trees.len(), advice);
    let retagged = trees.iter().filter(|tree| trained.parser.retags(tree)).count();
    if retagged > 0 {
        console::warn(format_args!(
            "each word gets its most frequent tag, which changes tags in {retagged} training sentences"
        ));
    }
    Ok(trained.parser.to_bytes())
}

fn train_stack(args: &Args, mut trees: Vec<Tree>, seed: u64) -> Result<Vec<u8>> {
    let is_grammar = args.max_length.is_some() || args.no_word_encoder;
    let dev = match args.dev.is_empty() {
        false => args.check_dev().and_then(|()| args.read_trees(&args.dev))?,
        true if is_grammar => Vec::new(),
        true => stack::split_off_dev(&mut trees, seed),
    };
    let usual =
        if is_grammar { Settings::GRAMMAR } else { Settings::for_treebank(trees.iter().map(Tree::leaf_count).sum()) };
    let sizes = Sizes { lstm: args.lstm.or(usual.sizes.lstm), ..usual.sizes };
    let settings =
        args.networks.stack(Settings { sizes, full_labels: usual.full_labels || args.function_tags, ..usual });
    let huge = trees.iter().filter(|tree| tree.node_bound() > stack::MOST_NODES).count();
    if (1..trees.len()).contains(&huge) {
        console::warn(format_args!("leaving out {huge} trees of more than {} nodes", stack::MOST_NODES));
    }
    let [count, dev_count] = [trees.len() - huge, dev.len()].map(|count| grouped(count as u64));
    console::note(format_args!("training on {count} trees, with {dev_count} dev trees"));
    let mut kept = None;
    let parser = stack::train(&trees, &dev, &settings, &mut seed::stream(seed, 0), |event| {
        match event {
            Event::Step(done) => console::progress(format!("{:.0}% of training done", 100.0 * done)),
            Event::Epoch { dev_f1: None, .. } => {}
            Event::Epoch { number, of, loss, dev_f1: Some(f1), best } => {
                if let Some(parser) = best {
                    PendingFile::create(&args.save)?.commit_with(&parser.to_bytes())?;
                    kept = Some((number, f1));
                }
                let saved = if best.is_some() { ", saved" } else { "" };
                console::note(format_args!("epoch {number} of {of}: loss {loss:.3}, dev F1 {f1:.2}{saved}"));
            }
        }
        Ok::<(), anyhow::Error>(())
    })?;
    match kept {
        Some((epoch, f1)) => console::note(format_args!("kept epoch {epoch}, with dev F1 {f1:.2}: {}", parser.name())),
        None => {
            let found = parser.parse(&trees.iter().map(|tree| tree.words().collect()).collect::<Vec<_>>());
            let mut scorer = crate::score::Scorer::default();
            let is_right = |(gold, found): &(&Tree, Option<Tree>)| scorer.score(gold, found.as_ref()).errors(true) == 0;
            let right = trees.iter().zip(found).filter(is_right).count();
            tell_fit(&parser.name(), right, trees.len(), "they may be ambiguous, or need more look-ahead or --epochs");
        }
    }
    Ok(parser.to_bytes())
}
