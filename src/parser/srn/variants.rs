//! Lays out the RAAM and the SRN that a design asks for.

use std::sync::Arc;

use super::bptt::Unrolled;
use super::design::{Design, Raam, Srn};
use super::elman::Elman;
use super::linear::LinearRaam;
use super::raam::SigmoidRaam;
use super::reader::Reader;
use super::sample::Alphabet;
use super::teacher::Coder;
use crate::net::Builder;

pub fn coder(builder: &mut Builder, alphabet: &Alphabet, design: &Design) -> Arc<dyn Coder> {
    match design.raam {
        Raam::Sigmoid => Arc::new(SigmoidRaam::new(builder, alphabet, design)),
        Raam::Linear | Raam::PerRule => Arc::new(LinearRaam::new(builder, alphabet, design)),
    }
}

pub fn reader(builder: &mut Builder, alphabet: &Alphabet, design: &Design) -> Arc<dyn Reader> {
    match design.srn {
        Srn::Elman => Arc::new(Elman::new(builder, alphabet, design)),
        Srn::Bptt | Srn::Gated => Arc::new(Unrolled::new(builder, alphabet, design)),
    }
}
