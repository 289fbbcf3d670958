#[derive(clap::Args)]
pub struct Args {}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args {} = args;
    anyhow::bail!("this command is not built yet")
}
