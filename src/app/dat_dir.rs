//! The `--dat-dir` option.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use crate::content::Library;
use crate::dat::Dats;

#[derive(Debug, Default, clap::Args)]
pub struct DatDir {
    /// The folder that holds client_portal.dat and the other game files [default: ACDREAM_DAT_DIR, then the usual places]
    #[arg(long, value_name = "DIR", global = true)]
    dat_dir: Option<PathBuf>,
}

impl DatDir {
    /// The folder on the command line. The sandbox takes no other, since the defaults lead to the retail files.
    pub fn named(&self) -> Option<&Path> {
        self.dat_dir.as_deref()
    }

    pub fn path(&self) -> anyhow::Result<PathBuf> {
        let from_environment = || std::env::var_os("ACDREAM_DAT_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
        (self.dat_dir.clone().or_else(from_environment).or_else(crate::dat::locate)).context(
            "no game files were found; name the folder that holds client_portal.dat with --dat-dir \
             (for a sandbox server, `acdream sandbox export DIR` writes one)",
        )
    }
}

pub fn open_library(dats: Dats) -> anyhow::Result<Arc<Library>> {
    Ok(Arc::new(Library::new(dats)?))
}
