//! `parser train`.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::{NetworkRequest, load_grammar};
use crate::api::{Error, Input, Notes, ReadRequest, Result};
use crate::parser::srn::{self, Srn};
use crate::parser::stack::{self, Settings, Sizes, StackParser};
use crate::parser::trials::training_trees;
use crate::parser::{Model, TrainError};
use crate::score::Scorer;
use crate::text::grouped;
use crate::{Tree, read, seed};

const USUAL_RESTARTS: usize = 20;

/// The kinds of parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ParserKind {
    /// The thesis's RAAM and SRN, for small grammars
    Srn,
    /// A controller over a stack of codes, for grammars and treebanks
    Stack,
}

/// What training tells its caller on the way, since it can take minutes.
#[non_exhaustive]
pub enum Event<'a> {
    /// How far it has come.
    Progress(String),
    /// What users should know now.
    Notes(&'a Notes),
    /// The best parser so far on the dev trees. Saving it guards against an interruption.
    Best(&'a StackParser),
}

/// Hears the events. An error from it ends the training of a stack parser.
type Watch<'a> = &'a (dyn Fn(Event) -> Result<()> + Sync);

fn say(watch: Watch, text: String) -> Result<()> {
    let mut notes = Notes::default();
    notes.say(text);
    watch(Event::Notes(&notes))
}

fn warn(watch: Watch, text: String) -> Result<()> {
    let mut notes = Notes::default();
    notes.warn(text);
    watch(Event::Notes(&notes))
}

/// `parser train`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrainRequest {
    /// The kind of parser.
    pub model: ParserKind,
    /// Trains on the trees of the grammar that `read` names, up to this many words.
    pub max_length: Option<usize>,
    /// Makes a stack parser learn labels with their function tags.
    pub function_tags: bool,
    /// Makes a stack parser treat the trees as a grammar's.
    pub no_word_encoder: bool,
    /// The units of the word encoder's LSTM in each direction.
    pub lstm: Option<usize>,
    /// The most trials of a RAAM and SRN before the best is taken; 20 by default.
    pub restarts: Option<NonZeroUsize>,
    /// The seed of all random choices.
    pub seed: u64,
    /// The networks.
    pub networks: NetworkRequest,
    /// How the trees are read.
    pub read: ReadRequest,
}

impl Default for TrainRequest {
    fn default() -> Self {
        Self {
            model: ParserKind::Stack,
            max_length: None,
            function_tags: false,
            no_word_encoder: false,
            lstm: None,
            restarts: None,
            seed: seed::DEFAULT_SEED,
            networks: NetworkRequest::default(),
            read: ReadRequest::default(),
        }
    }
}

impl TrainRequest {
    /// Trains on `training` or, without it, on a grammar's trees. `dev` chooses a stack parser's best epoch.
    pub fn run(&self, training: Option<&Input>, dev: Option<&Input>, watch: Watch) -> Result<Model> {
        self.check(dev)?;
        let trees = match (training, self.read.grammar.as_deref().zip(self.max_length)) {
            (Some(input), None) => self.read_trees(input, watch)?,
            (None, Some((name, length))) => {
                let mut notes = Notes::default();
                let grammar = load_grammar(name, &mut notes)?;
                watch(Event::Notes(&notes))?;
                training_trees(&grammar, length)?
            }
            _ => return Err(Error::usage("give either trees, or --grammar and --max-length")),
        };
        if self.model == ParserKind::Srn {
            return self.train_srn(&trees, watch);
        }
        if let Some((training, dev)) = training.zip(dev)
            && let Some(file) = first_shared_file(training, dev)?
        {
            warn(watch, format!("{} is among the training files too, so dev F1 will be too high", file.display()))?;
        }
        let dev = dev.map(|dev| self.read_trees(dev, watch)).transpose()?;
        self.train_stack(trees, dev, watch)
    }

    fn check(&self, dev: Option<&Input>) -> Result<()> {
        if self.model == ParserKind::Srn {
            self.networks.refuse_stack_flags()?;
            if dev.is_some() || self.function_tags || self.no_word_encoder || self.lstm.is_some() {
                return Err(Error::usage(
                    "--dev, --function-tags, --no-word-encoder and --lstm apply only to --model stack",
                ));
            }
        } else {
            self.networks.refuse_srn_flags()?;
            if self.restarts.is_some() {
                return Err(Error::usage("--restarts applies only to --model srn"));
            }
        }
        if self.max_length.is_some() && !self.read.options()?.cleaning.flags().is_empty() {
            return Err(Error::usage("cleaning flags apply to files; write the grammar's trees with `generate` first"));
        }
        Ok(())
    }

    fn read_trees(&self, input: &Input, watch: Watch) -> Result<Vec<Tree>> {
        let (mut trees, reading) = read::collect(&self.read.open(input)?)?;
        let mut notes = Notes::of_reading(input.name(), &reading);
        let all = trees.len();
        trees.retain(|tree| !tree.has_gaps());
        if trees.len() < all {
            let (name, with_gaps, all) = (input.name(), grouped((all - trees.len()) as u64), grouped(all as u64));
            notes.warn(format!(
                "{name}: leaving out {with_gaps} of {all} trees, which have gaps that no parser here can build; \
                 if punctuation makes the gaps, --no-punct keeps those trees"
            ));
        }
        watch(Event::Notes(&notes))?;
        if trees.is_empty() && all > 0 {
            return Err(TrainError::Gaps.into());
        }
        Ok(trees)
    }

    fn train_srn(&self, trees: &[Tree], watch: Watch) -> Result<Model> {
        let most = self.restarts.map_or(USUAL_RESTARTS, NonZeroUsize::get);
        let progress = |ended| _ = watch(Event::Progress(format!("{ended} of at most {most} trials done")));
        let srn::Trained { parser, trials, teachers, learned } =
            srn::train(trees, self.networks.srn(Srn::Elman), most, self.seed, &progress)?;
        say(watch, format!("stopped after trial {trials} of at most {most}; the RAAM was fit to teach in {teachers}"))?;
        let advice = "this is the best trial; try --gated, more --restarts, or --model stack";
        tell_fit(watch, &parser.name(), learned, trees.len(), advice)?;
        let retagged = trees.iter().filter(|tree| parser.retags(tree)).count();
        if retagged > 0 {
            let text =
                format!("each word gets its most frequent tag, which changes tags in {retagged} training sentences");
            warn(watch, text)?;
        }
        Ok(Model::Srn(Box::new(parser)))
    }

    fn is_for_grammar(&self) -> bool {
        self.max_length.is_some() || self.no_word_encoder
    }

    fn stack_settings(&self, trees: &[Tree]) -> Settings {
        let usual = if self.is_for_grammar() {
            Settings::GRAMMAR
        } else {
            Settings::for_treebank(trees.iter().map(Tree::leaf_count).sum())
        };
        let sizes = Sizes { lstm: self.lstm.or(usual.sizes.lstm), ..usual.sizes };
        self.networks.stack(Settings { sizes, full_labels: usual.full_labels || self.function_tags, ..usual })
    }

    fn train_stack(&self, mut trees: Vec<Tree>, dev: Option<Vec<Tree>>, watch: Watch) -> Result<Model> {
        let dev = match dev {
            Some(dev) => dev,
            None if self.is_for_grammar() => Vec::new(),
            None => stack::split_off_dev(&mut trees, self.seed),
        };
        let huge = trees.iter().filter(|tree| tree.node_bound() > stack::MOST_NODES).count();
        if huge > 0 && huge < trees.len() {
            warn(watch, format!("leaving out {huge} trees of more than {} nodes", stack::MOST_NODES))?;
        }
        let (count, dev_count) = (grouped((trees.len() - huge) as u64), grouped(dev.len() as u64));
        say(watch, format!("training on {count} trees, with {dev_count} dev trees"))?;
        let mut kept = None;
        let pass_on = |event: stack::Event| match event {
            stack::Event::Step(done) => watch(Event::Progress(format!("{:.0}% of training done", 100.0 * done))),
            stack::Event::Epoch { dev_f1: None, .. } => Ok(()),
            stack::Event::Epoch { number, of, loss, dev_f1: Some(f1), best } => {
                if let Some(parser) = best {
                    watch(Event::Best(parser))?;
                    kept = Some((number, f1));
                }
                let saved = if best.is_some() { ", saved" } else { "" };
                say(watch, format!("epoch {number} of {of}: loss {loss:.3}, dev F1 {f1:.2}{saved}"))
            }
        };
        let parser =
            stack::train(&trees, &dev, &self.stack_settings(&trees), &mut seed::stream(self.seed, 0), pass_on)?;
        if let Some((epoch, f1)) = kept {
            say(watch, format!("kept epoch {epoch}, with dev F1 {f1:.2}: {}", parser.name()))?;
        } else {
            let advice = "they may be ambiguous, or need more look-ahead or --epochs";
            tell_fit(watch, &parser.name(), count_exact(&parser, &trees), trees.len(), advice)?;
        }
        Ok(Model::Stack(Box::new(parser)))
    }
}

/// A file that both inputs have.
fn first_shared_file(one: &Input, other: &Input) -> Result<Option<PathBuf>> {
    let files = |input: &Input| -> Result<HashSet<PathBuf>> {
        let listed = read::list_files(&input.paths)?;
        Ok(listed.iter().filter_map(|file| Path::new(&file.name).canonicalize().ok()).collect())
    };
    Ok(files(one)?.intersection(&files(other)?).min().cloned())
}

/// How many of these trees a parser gives back from their words.
fn count_exact(parser: &StackParser, trees: &[Tree]) -> usize {
    let sentences: Vec<Vec<&str>> = trees.iter().map(|tree| tree.words().collect()).collect();
    let mut scorer = Scorer::default();
    let parses = trees.iter().zip(parser.parse(&sentences));
    parses.filter(|(gold, found)| scorer.score(gold, found.as_ref()).errors(true) == 0).count()
}

/// Says how many of its own training sentences a parser gets right.
fn tell_fit(watch: Watch, name: &str, right: usize, all: usize, advice: &str) -> Result<()> {
    let all_text = grouped(all as u64);
    if right == all {
        say(watch, format!("learned all {all_text} training sentences: {name}"))
    } else {
        warn(
            watch,
            format!("learned only {} of {all_text} training sentences: {name}; {advice}", grouped(right as u64)),
        )
    }
}
