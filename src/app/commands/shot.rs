#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    dats: crate::app::dat_dir::DatDir,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.dats.path()?;
    anyhow::bail!("this command is not built yet")
}
