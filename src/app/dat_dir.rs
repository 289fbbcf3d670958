//! The `--dat-dir` option.

use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct DatDir {
    /// The folder that holds client_portal.dat and the other game files
    #[arg(long, env = "ACDREAM_DAT_DIR", value_name = "DIR", global = true)]
    dat_dir: Option<PathBuf>,
}

impl DatDir {
    /// The folder that the user named.
    pub fn path(&self) -> anyhow::Result<PathBuf> {
        self.dat_dir.clone().ok_or_else(|| anyhow::anyhow!("no game files found; name their folder with --dat-dir"))
    }
}
