//! Picking a folder or a file. It is drawn here, since a system dialog needs libraries that not every desktop has.

use std::path::{Path, PathBuf};

use egui::Ui;

use crate::ui::widgets;

/// More entries than this in one folder are not listed.
const MAX_ENTRIES: usize = 10_000;

pub struct Browser {
    folder: PathBuf,
    /// Files with this ending are offered. With `None`, a folder is picked.
    ending: Option<&'static str>,
    /// Each name, and whether it is a folder.
    entries: Result<Vec<(String, bool)>, String>,
}

impl Browser {
    /// It starts at the nearest folder that exists, or else at home.
    pub fn open(near: &str, ending: Option<&'static str>) -> Self {
        let near = Path::new(near).ancestors().find(|path| path.is_absolute() && path.is_dir());
        let folder = near.map(Path::to_owned).or_else(std::env::home_dir).unwrap_or_default();
        Self { entries: list(&folder, ending).map_err(|error| error.to_string()), folder, ending }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let (mut picked, mut next) = (None, None);
        ui.horizontal(|ui| {
            if ui.button("Parent folder").clicked() {
                next = self.folder.parent().map(Path::to_owned);
            }
            if self.ending.is_none() && ui.button("Use this folder").clicked() {
                picked = Some(self.folder.clone());
            }
            ui.add(egui::Label::new(self.folder.to_string_lossy()).truncate());
        });
        match &self.entries {
            Err(error) => widgets::note(ui, format!("This folder cannot be read: {error}")),
            Ok(entries) => widgets::rows(ui, "browser", 24.0, entries.len(), |ui, index| {
                let (name, is_folder) = &entries[index];
                if widgets::row(ui, name, false).clicked() {
                    *(if *is_folder { &mut next } else { &mut picked }) = Some(self.folder.join(name));
                }
                ui.label(if *is_folder { format!("{name}/") } else { name.clone() });
            }),
        }
        if let Some(folder) = next {
            *self = Self::open(&folder.to_string_lossy(), self.ending);
        }
        picked
    }
}

fn list(folder: &Path, ending: Option<&str>) -> std::io::Result<Vec<(String, bool)>> {
    let entries = folder.read_dir()?.take(MAX_ENTRIES).flatten();
    let entries = entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path().is_dir()));
    let wanted = |name: &str| ending.is_some_and(|ending| name.to_lowercase().ends_with(ending));
    let mut entries: Vec<_> = entries.filter(|(name, is_folder)| *is_folder || wanted(name)).collect();
    // Hidden folders are listed last rather than left out, since Wine's are among them.
    entries.sort_by_cached_key(|(name, is_folder)| (*is_folder, name.starts_with('.'), name.to_lowercase()));
    Ok(entries)
}
