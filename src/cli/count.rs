//! `treeshape count`.

use anyhow::Result;

/// Not yet available
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result<()> {
    Err(super::usage("this command is not yet available"))
}
