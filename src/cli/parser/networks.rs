//! The flags that shape the networks, which `train` and `trials` share.

use std::num::NonZeroUsize;

use crate::api::parser::NetworkRequest;
use crate::cli::choice::choice;
use crate::parser::srn::{Raam, Thresholds};

#[derive(clap::Args)]
#[command(next_help_heading = "Networks")]
pub struct NetworkArgs {
    /// The units in a code [default: srn: the symbols plus 3, or 32 with a linear RAAM; stack: 64, or 16 for a grammar]
    #[arg(long, value_name = "N")]
    code_width: Option<usize>,
    /// The hidden units of the SRN or the controller [default: srn: 24 to 64; stack: 192, or 64 for a grammar]
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// srn: backpropagate through time
    #[arg(long)]
    bptt: bool,
    /// srn: use gated units (GRU), and backpropagate through time
    #[arg(long)]
    gated: bool,
    /// srn: the kind of RAAM; a linear one implies --bptt [default: sigmoid, or linear with --bptt or --gated]
    #[arg(long, value_parser = choice::<Raam>(), value_name = "KIND")]
    raam: Option<Raam>,
    /// srn: the units in the sigmoid RAAM's decoding layer; 0 gives three layers [default: 3 times the code]
    #[arg(long, value_name = "N")]
    raam_decoder: Option<usize>,
    /// srn: the units in the SRN's decoding layer; 0 gives three layers [default: as --hidden]
    #[arg(long, value_name = "N")]
    srn_decoder: Option<usize>,
    /// srn: show the SRN the next word [default: if the training trees need it]
    #[arg(long, conflicts_with = "no_look_ahead")]
    look_ahead: bool,
    /// srn: do not show it the next word
    #[arg(long)]
    no_look_ahead: bool,
    /// srn: the thesis's thresholds for decoding [default: usual, or anbn for that grammar]
    #[arg(long, value_parser = choice::<Thresholds>(), value_name = "SET")]
    thresholds: Option<Thresholds>,
    /// stack: the most passes over the training trees [default: by their size]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroUsize>,
}

impl NetworkArgs {
    pub fn request(&self) -> NetworkRequest {
        NetworkRequest {
            code_width: self.code_width,
            hidden: self.hidden,
            bptt: self.bptt,
            gated: self.gated,
            raam: self.raam,
            raam_decoder: self.raam_decoder,
            srn_decoder: self.srn_decoder,
            look_ahead: (self.look_ahead || self.no_look_ahead).then_some(self.look_ahead),
            thresholds: self.thresholds,
            epochs: self.epochs,
        }
    }
}
