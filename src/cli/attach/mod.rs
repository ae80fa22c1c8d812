//! `treeshape attach`.

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _seed: u64) -> anyhow::Result<()> {
    anyhow::bail!("this command is not available yet")
}
