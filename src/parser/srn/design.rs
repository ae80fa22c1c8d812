//! The choices that make one RAAM and SRN differ from another.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::sample::Alphabet;

/// The kind of RAAM.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    VariantArray,
    IntoStaticStr,
    EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Raam {
    /// The thesis's, with localist codes and sigmoid units
    #[default]
    Sigmoid,
    /// Linear, with one matrix per slot
    Linear,
    /// Linear, with one matrix per rule and child
    PerRule,
}

/// The kind of SRN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Srn {
    /// The thesis's, which sends no gradient back in time. It needs the sigmoid RAAM.
    #[default]
    Elman,
    /// Simple units, with backpropagation through time.
    Bptt,
    /// Gated units (GRU), with backpropagation through time.
    Gated,
}

/// The thresholds by which the thesis tells the code of a tree from that of a word.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    VariantArray,
    IntoStaticStr,
    EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Thresholds {
    /// Those for its English and Japanese
    #[default]
    Usual,
    /// The lower ones for its anbn
    Anbn,
}

/// What to train. Whatever is left open is chosen to suit the training trees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The kind of SRN.
    pub srn: Srn,
    /// The kind of RAAM: the sigmoid one for [`Srn::Elman`], and else the linear one.
    pub raam: Option<Raam>,
    /// The units in a code: the number of symbols plus 3, or 32 in a linear RAAM.
    pub code_width: Option<usize>,
    /// The units in the sigmoid RAAM's decoding layer, or 0 for three layers: three times the code's width.
    pub raam_decoder: Option<usize>,
    /// The SRN's hidden units: 24, or 48 for more than 150 training words, or 64 with BPTT.
    pub hidden: Option<usize>,
    /// The units in the Elman net's decoding layer, or 0 for three layers: as many as the hidden units.
    pub srn_decoder: Option<usize>,
    /// Whether the SRN sees the next word: if the training trees need it.
    pub look_ahead: Option<bool>,
    /// The thresholds: the usual ones, unless the trees are those of anbn.
    pub thresholds: Option<Thresholds>,
}

/// [`Options`] with nothing left open.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Design {
    pub srn: Srn,
    pub raam: Raam,
    pub code_width: usize,
    pub raam_decoder: usize,
    pub hidden: usize,
    pub srn_decoder: usize,
    pub look_ahead: bool,
    pub thresholds: Thresholds,
}

/// The units that a localist code has beyond those of its symbols: the flag and two spare ones.
const FURTHER_UNITS: usize = 3;

/// The most units in a code or a layer.
const MOST_UNITS: usize = 1024;

fn localist_width(alphabet: &Alphabet) -> usize {
    alphabet.labels.len() + alphabet.classes.len() + FURTHER_UNITS
}

fn with_units(sizes: [usize; 4]) -> Vec<usize> {
    sizes.into_iter().filter(|&units| units > 0).collect()
}

impl Design {
    pub fn new(options: Options, alphabet: &Alphabet, words: usize, needs_look_ahead: bool) -> Self {
        let is_elman = options.srn == Srn::Elman;
        let raam = options.raam.unwrap_or(if is_elman { Raam::Sigmoid } else { Raam::Linear });
        let code_width =
            options.code_width.unwrap_or(if raam == Raam::Sigmoid { localist_width(alphabet) } else { 32 });
        let hidden = options.hidden.unwrap_or(match (is_elman, words) {
            (false, _) => 64,
            (true, ..=150) => 24,
            (true, _) => 48,
        });
        let is_anbn = alphabet.labels.names() == ["S"] && alphabet.classes.names() == ["a", "b"];
        Self {
            srn: options.srn,
            raam,
            code_width,
            raam_decoder: options.raam_decoder.unwrap_or(code_width.saturating_mul(3).min(MOST_UNITS)),
            hidden,
            srn_decoder: options.srn_decoder.unwrap_or(hidden),
            look_ahead: options.look_ahead.unwrap_or(needs_look_ahead),
            thresholds: options.thresholds.unwrap_or(if is_anbn { Thresholds::Anbn } else { Thresholds::Usual }),
        }
    }

    /// What makes the design impossible, if anything.
    pub fn fault(&self, alphabet: &Alphabet) -> Option<String> {
        let least_width = localist_width(alphabet) - FURTHER_UNITS + 1;
        if self.srn == Srn::Elman && self.raam != Raam::Sigmoid {
            Some("the thesis's SRN cannot put out a linear RAAM's codes".to_owned())
        } else if [self.code_width, self.raam_decoder, self.hidden, self.srn_decoder]
            .iter()
            .any(|&units| units > MOST_UNITS)
        {
            Some(format!("a code or a layer can have at most {MOST_UNITS} units"))
        } else if self.hidden == 0 || self.code_width == 0 {
            Some("the code and the hidden layer need at least one unit".to_owned())
        } else if self.raam == Raam::Sigmoid && self.code_width < least_width {
            Some(format!("localist codes for these symbols need at least {least_width} units"))
        } else {
            None
        }
    }

    pub fn words_seen(&self) -> usize {
        1 + usize::from(self.look_ahead)
    }

    pub fn raam_layers(&self, alphabet: &Alphabet) -> Vec<usize> {
        // The thesis gives Japanese the five slots that English needs.
        let least = if self.thresholds == Thresholds::Usual { 5 } else { 0 };
        let slots = (alphabet.most_children() + 1).max(least) * self.code_width;
        with_units([slots, self.code_width, self.raam_decoder, slots])
    }

    pub fn srn_layers(&self) -> Vec<usize> {
        with_units([self.words_seen() * self.code_width + self.hidden, self.hidden, self.srn_decoder, self.code_width])
    }

    /// The RAAM in the thesis's way of writing, such as `RAAM 55-11-55`.
    pub fn raam_name(&self, alphabet: &Alphabet) -> String {
        match self.raam {
            Raam::Sigmoid => format!("RAAM {}", dashed(&self.raam_layers(alphabet))),
            Raam::Linear => format!("linear RAAM {}", self.code_width),
            Raam::PerRule => format!("per-rule RAAM {}", self.code_width),
        }
    }

    pub fn srn_name(&self) -> String {
        match self.srn {
            Srn::Elman => format!("SRN {}", dashed(&self.srn_layers())),
            Srn::Bptt => format!("BPTT SRN {}", self.hidden),
            Srn::Gated => format!("gated SRN {}", self.hidden),
        }
    }
}

fn dashed(sizes: &[usize]) -> String {
    sizes.iter().map(usize::to_string).collect::<Vec<_>>().join("-")
}
