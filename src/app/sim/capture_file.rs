//! `ACDREAM_CAPTURE_RESOLVE`: a file that every sweep of a running game is written to, as a case.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use super::Answer;
use crate::physics::{Capture, Transition};

pub struct CaptureFile {
    out: BufWriter<File>,
    written: u64,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "captured")]
struct Line {
    id: String,
    expect: Answer,
    input: Capture,
}

impl CaptureFile {
    /// The file that the variable names, if it is set.
    pub fn from_env() -> Result<Option<Self>> {
        let path = std::env::var_os("ACDREAM_CAPTURE_RESOLVE").filter(|path| !path.is_empty());
        path.map(|path| Self::create(path.as_ref())).transpose()
    }

    /// An existing file is never overwritten, since it may hold the only record of a fault.
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create_new(path).with_context(|| {
            format!("cannot create {}; set ACDREAM_CAPTURE_RESOLVE to a new file in a writable folder", path.display())
        })?;
        Ok(Self { out: BufWriter::new(file), written: 0 })
    }

    /// Takes what `Physics::drain_captures` gives. The file is whole after each call.
    pub fn write(&mut self, mut sweeps: impl Iterator<Item = (Capture, Option<Transition>)>) -> Result<()> {
        let written = sweeps.try_for_each(|(input, result)| {
            self.written += 1;
            let line = Line { id: format!("sweep-{}", self.written), expect: result.into(), input };
            serde_json::to_writer(&mut self.out, &line)?;
            self.out.write_all(b"\n")
        });
        written.and_then(|()| self.out.flush()).context("cannot write the file that ACDREAM_CAPTURE_RESOLVE names")
    }
}
