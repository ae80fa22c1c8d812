//! The choices that shape the networks, which `train` and `trials` share.

use std::num::NonZeroUsize;

use crate::api::{Error, Result};
use crate::parser::srn::{Options, Raam, Srn, Thresholds};
use crate::parser::stack::{Settings, Sizes};

/// The sizes and variants of the networks. What is left open is chosen to suit the training trees.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NetworkRequest {
    /// The units in a code.
    pub code_width: Option<usize>,
    /// The hidden units of the SRN or the controller.
    pub hidden: Option<usize>,
    /// Makes the SRN backpropagate through time.
    pub bptt: bool,
    /// Gives the SRN gated units, and makes it backpropagate through time.
    pub gated: bool,
    /// The kind of RAAM.
    pub raam: Option<Raam>,
    /// The units in the sigmoid RAAM's decoding layer.
    pub raam_decoder: Option<usize>,
    /// The units in the SRN's decoding layer.
    pub srn_decoder: Option<usize>,
    /// Whether the SRN sees the next word.
    pub look_ahead: Option<bool>,
    /// The thesis's thresholds for decoding.
    pub thresholds: Option<Thresholds>,
    /// The stack parser's most passes over the training trees.
    pub epochs: Option<NonZeroUsize>,
}

impl NetworkRequest {
    /// The options for an SRN that is at least of the kind `least`.
    pub(super) fn srn(&self, least: Srn) -> Options {
        let needs_bptt = self.bptt || self.raam.is_some_and(|raam| raam != Raam::Sigmoid);
        let srn = if self.gated {
            Srn::Gated
        } else if least == Srn::Elman && needs_bptt {
            Srn::Bptt
        } else {
            least
        };
        Options {
            srn,
            raam: self.raam,
            code_width: self.code_width,
            raam_decoder: self.raam_decoder,
            hidden: self.hidden,
            srn_decoder: self.srn_decoder,
            look_ahead: self.look_ahead,
            thresholds: self.thresholds,
        }
    }

    /// The usual settings of a stack parser, changed as asked.
    pub(super) fn stack(&self, usual: Settings) -> Settings {
        let sizes = Sizes {
            code: self.code_width.unwrap_or(usual.sizes.code),
            controller: self.hidden.unwrap_or(usual.sizes.controller),
            lstm: usual.sizes.lstm,
        };
        Settings { sizes, epochs: self.epochs.map(NonZeroUsize::get), ..usual }
    }

    /// Refuses choices that only a RAAM or SRN would heed.
    pub(super) fn refuse_srn_flags(&self) -> Result<()> {
        let for_stack =
            Self { code_width: self.code_width, hidden: self.hidden, epochs: self.epochs, ..Self::default() };
        if *self != for_stack {
            return Err(Error::usage("the flags of the RAAM and SRN do not apply to --model stack"));
        }
        Ok(())
    }

    /// Refuses choices that only a stack parser would heed.
    pub(super) fn refuse_stack_flags(&self) -> Result<()> {
        if self.epochs.is_some() {
            return Err(Error::usage("--epochs applies only to --model stack"));
        }
        Ok(())
    }
}
