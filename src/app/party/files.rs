//! The files that a player asks for during play: chat logs and bug reports.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use crate::app::console::harmless;
use crate::app::crash;
use crate::app::journal::Journal;
use crate::app::settings::{Folder, safe_name};
use crate::game::Line;

/// Its methods return what to tell the player.
pub struct Files {
    folder: Folder,
    log: Option<File>,
}

impl Files {
    pub fn new(folder: Folder) -> Self {
        Self { folder, log: None }
    }

    /// An existing log is added to.
    pub fn start_log(&mut self, name: Option<&str>) -> String {
        self.log = None;
        let Some(name) = name else { return "The chat is not being logged. /log NAME starts a log.".into() };
        let folder = self.folder.path().join("logs");
        let path = folder.join(format!("{}.txt", safe_name(name.trim_end_matches(".txt"))));
        match fs::create_dir_all(folder).and_then(|()| File::options().append(true).create(true).open(&path)) {
            Ok(file) => {
                self.log = Some(file);
                format!("The chat is being logged to {}", path.display())
            }
            Err(error) => format!("The chat cannot be logged to {}: {error}", path.display()),
        }
    }

    pub fn log(&mut self, line: &Line) {
        let Some(file) = &mut self.log else { return };
        let entry = format!("{} {}\n", jiff::ZonedDateTime::now().strftime("%F %T"), harmless(&line.to_string()));
        if let Err(error) = file.write_all(entry.as_bytes()) {
            tracing::warn!("the chat log has stopped: {error}");
            self.log = None;
        }
    }

    pub fn save_report(&self, journal: Option<&mut Journal>) -> String {
        let Some(journal) = journal else { return "No recording was saved: there is no temporary folder.".into() };
        let mut save = || -> io::Result<(PathBuf, Option<String>)> {
            let (mut file, path) = crash::new_report(&self.folder, ".acrec")?;
            Ok((path, journal.copy_to(&mut file)?.map(str::to_owned)))
        };
        match save() {
            Ok((path, None)) => format!("A recording without your tells is in {}", path.display()),
            Ok((path, Some(why))) => {
                format!("A recording without your tells is in {}; it ends early, as {why}", path.display())
            }
            Err(error) => format!("No recording was saved in {}: {error}", self.folder.path().display()),
        }
    }
}
