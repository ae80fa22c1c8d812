//! `treeshape attach train`.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use crate::attach::report::accuracy_table;
use crate::attach::{Attacher, Example, Method, PaperSettings, Start, WordNet, parse_examples};
use crate::report::{Report, Signature};
use crate::write::PendingFile;
use anyhow::{Context, Result};

use crate::cli::output::OutputArgs;
use crate::cli::{console, input, usage};

/// Train a model on labelled quadruples, and report its accuracy
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape attach train training --dev devset --test test --save attacher.model
  treeshape attach train training --dev devset --model fixed --hidden 200")]
pub struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// The model
    #[arg(long, value_enum, default_value_t)]
    model: Model,
    /// How the vectors of `paper` and `fixed` start [default: wordnet if it is given; else small, or random for fixed]
    #[arg(long, value_enum, requires_if("wordnet", "wordnet"))]
    start: Option<StartName>,
    /// The hidden units of `paper` and `fixed` [default: 50]
    #[arg(long, value_name = "N")]
    hidden: Option<NonZeroU16>,
    /// Where to save the model
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

/// The flags that `trials` has too.
#[derive(clap::Args)]
pub struct DataArgs {
    /// On each line an id, verb, noun, preposition, noun, and V or N; `-` for standard input
    #[arg(value_name = "FILE")]
    training: PathBuf,
    /// Quadruples to score, on which `paper` and `fixed` choose their epoch
    #[arg(long, value_name = "FILE")]
    dev: Option<PathBuf>,
    /// Quadruples to score once training is over
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// The folder of a WordNet database, such as /usr/share/wordnet
    #[arg(long, value_name = "DIR")]
    wordnet: Option<PathBuf>,
    /// How many passes `paper` and `fixed` make over the training file [default: 40]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroU16>,
    #[command(flatten)]
    text: input::TextArgs,
}

impl DataArgs {
    fn paths(&self) -> [Option<&Path>; 3] {
        [Some(&self.training), self.dev.as_deref(), self.test.as_deref()]
    }

    /// The training, development and test sets. One that was not given is empty.
    pub fn sets(&self) -> Result<[Vec<Example>; 3]> {
        let read = |path: Option<&Path>| path.map_or(Ok(Vec::new()), |path| self.text.read(path, parse_examples));
        let [training, dev, test] = self.paths().map(read);
        Ok([training?, dev?, test?])
    }

    pub fn wordnet(&self) -> Result<Option<WordNet>> {
        self.wordnet.as_deref().map(WordNet::open).transpose().context("--wordnet names no usable database")
    }

    pub fn epochs(&self) -> usize {
        self.epochs.map_or(PaperSettings::default().epochs, |epochs| epochs.get().into())
    }
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Model {
    /// Motoki and others' net, which learns its word vectors
    Paper,
    /// The same net with vectors that stay as they start
    Fixed,
    /// Collins and Brooks' backed-off counts
    Backoff,
    /// Several nets, a log-linear model and the back-off together
    #[default]
    Best,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum StartName {
    /// From similarities in WordNet (the paper's L0)
    Wordnet,
    /// Uniform within 1 (L1)
    Random,
    /// Uniform within 0.001 (L2)
    Small,
}

impl Args {
    /// Refuses flags that the model would pass over, lest a result be put down to them.
    fn check(&self) -> Result<()> {
        let tunes_net = self.start.is_some() || self.hidden.is_some() || self.data.epochs.is_some();
        if tunes_net && matches!(self.model, Model::Backoff | Model::Best) {
            return Err(usage("--start, --hidden and --epochs need --model paper or fixed"));
        }
        if self.data.wordnet.is_some() && self.model == Model::Backoff {
            return Err(usage("--model backoff does not use --wordnet"));
        }
        if self.data.wordnet.is_some() && self.start.is_some_and(|start| start != StartName::Wordnet) {
            return Err(usage("this --start does not use --wordnet"));
        }
        input::protect(self.data.paths().into_iter().flatten(), self.save.as_deref())
    }

    fn method<'a>(&self, wordnet: Option<&'a WordNet>, dev: &'a [Example]) -> Method<'a> {
        let start = match (wordnet, self.start, self.model) {
            (Some(wordnet), ..) => Start::WordNet(wordnet),
            (_, Some(StartName::Random), _) | (_, None, Model::Fixed) => Start::Random,
            _ => Start::Small,
        };
        let hidden = self.hidden.map_or(PaperSettings::default().hidden, |units| units.get().into());
        let learns_vectors = self.model == Model::Paper;
        match self.model {
            Model::Backoff => Method::Backoff,
            Model::Best => Method::Best(wordnet),
            _ => Method::Paper(PaperSettings { learns_vectors, start, hidden, epochs: self.data.epochs() }, dev),
        }
    }
}

fn signature(method: &Method) -> Signature {
    let model = |name| Signature::default().with("model", name);
    match method {
        Method::Paper(net, _) => {
            model(net.name()).with("start", net.start.name()).with("hidden", net.hidden).with("epochs", net.epochs)
        }
        Method::Backoff => model("backoff"),
        Method::Best(wordnet) => model("best").with("wordnet", if wordnet.is_some() { "yes" } else { "no" }),
    }
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    args.check()?;
    let (sets, wordnet) = (args.data.sets()?, args.data.wordnet()?);
    let (file, output) = (args.save.as_deref().map(PendingFile::create).transpose()?, args.output.prepare()?);
    let [training, dev, _] = &sets;
    let method = args.method(wordnet.as_ref(), dev);
    let attacher = Attacher::train(training, &method, seed)?;
    file.map(|file| file.commit_with(&attacher.save())).transpose()?;
    let given = ["train", "dev", "test"].into_iter().zip(&sets).filter(|(_, examples)| !examples.is_empty());
    let splits: Vec<_> = given.map(|(name, examples)| (name, attacher.accuracy(examples))).collect();
    let mut table = accuracy_table(&splits);
    match attacher.epoch() {
        Some(_) if dev.is_empty() => console::warn("without --dev the last epoch is kept, which is seldom the best"),
        Some(epoch) => table.note(format!("Epoch {epoch} was chosen on dev, which flatters that figure.")),
        None => {}
    }
    output.emit(&Report::of_table(table, signature(&method).with("seed", seed)))
}
