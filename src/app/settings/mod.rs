//! The files in which the player's choices are kept: versioned TOML, saved atomically.
//!
//! A file that cannot be understood is never written to, and play goes on with what is in memory.

mod reading;

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

/// In bytes. A list of a thousand servers takes less than a tenth of it.
const LARGEST: u64 = 4 << 20;

/// How often, and how far apart, to try for the lock that another process holds while it saves.
const LOCK_TRIES: (u32, Duration) = (400, Duration::from_millis(5));

/// The same for replacing a file, which Windows refuses while another program, such as a virus scanner, reads it.
const REPLACE_TRIES: (u32, Duration) = (10, Duration::from_millis(20));

const LONGEST_NAME: usize = 48;

pub trait Stored: Default + Clone + Serialize + DeserializeOwned {
    /// Raised whenever an earlier release would misread the file, or refuse it.
    const VERSION: u32;
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{}{fault}", path.display())]
pub struct Problem {
    pub path: PathBuf,
    pub fault: Fault,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error(", line {line}: {what}. Correct or delete the file; until then it is not used and not changed.")]
    Mistake { line: usize, what: String },
    #[error(" is in format {0}, from a newer acdream. It is not used and not changed; update acdream to use it.")]
    Newer(u32),
    #[error(" cannot be read: {0}. Correct or delete the file; until then it is not changed.")]
    Unreadable(String),
    #[error(" cannot be saved: {0}. Changes last until acdream closes; ACDREAM_CONFIG_DIR can name another folder.")]
    Unwritable(String),
}

#[derive(Debug, Clone)]
pub struct Folder(PathBuf);

impl Folder {
    /// `ACDREAM_CONFIG_DIR`, or else where the platform keeps such things. Nothing is made until something is saved.
    pub fn find() -> Self {
        let chosen = std::env::var_os("ACDREAM_CONFIG_DIR").filter(|path| !path.is_empty());
        let usual = || etcetera::choose_base_strategy().map(|it| it.config_dir()).unwrap_or_default();
        Self(chosen.map_or_else(|| usual().join("acdream"), PathBuf::from))
    }

    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn within(&self, name: &str) -> Self {
        Self(self.0.join(safe_name(name)))
    }

    /// A file that is missing, or has a problem, gives the defaults.
    pub fn open<T: Stored>(&self, name: &str) -> Saved<T> {
        let path = self.0.join(safe_name(name) + ".toml");
        let (value, fault) = read(&path).map_or_else(|fault| (None, Some(fault)), |value| (value, None));
        let problem = fault.map(|fault| Problem { path: path.clone(), fault });
        Saved { path, value: value.unwrap_or_default(), problem, unsaved_since: None }
    }
}

pub struct Saved<T> {
    path: PathBuf,
    value: T,
    problem: Option<Problem>,
    /// What was in use before the first of the amendments that have failed.
    unsaved_since: Option<T>,
}

impl<T: Stored> Saved<T> {
    pub fn get(&self) -> &T {
        &self.value
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    /// What went wrong with the latest read or save.
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// The same, for callers that must not go on after it.
    pub fn check(&self) -> Result<(), Problem> {
        self.problem.clone().map_or(Ok(()), Err)
    }

    /// Makes a change to what the file holds by now, which another process may have added to, and saves it.
    pub fn update(&mut self, change: impl FnOnce(&mut T)) -> Result<(), Problem> {
        let unwritable = |error: io::Error| Fault::Unwritable(error.to_string());
        let held = lock(&self.path).map_err(unwritable).and_then(|lock| {
            self.value = read(&self.path)?.unwrap_or_else(|| self.value.clone());
            Ok(lock)
        });
        change(&mut self.value);
        let outcome = held.and_then(|_lock| write(&self.path, &self.value).map_err(unwritable));
        self.problem = outcome.err().map(|fault| Problem { path: self.path.clone(), fault });
        self.check()
    }

    /// Saves the settings in which `after` differs from `before`, and leaves the rest as the file has them.
    pub fn amend(&mut self, before: &T, after: &T) -> Result<(), Problem> {
        let table = |value: &T| Table::try_from(value).unwrap_or_default();
        let before = self.unsaved_since.take().unwrap_or_else(|| before.clone());
        let outcome = self.update(|value| {
            let mut amended = table(value);
            carry_changes(&table(&before), &table(after), &mut amended);
            *value = amended.try_into().unwrap_or_else(|_| after.clone());
        });
        self.unsaved_since = outcome.is_err().then_some(before);
        outcome
    }
}

fn carry_changes(before: &Table, after: &Table, into: &mut Table) {
    into.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, new) in after.iter().filter(|&(key, new)| before.get(key) != Some(new)) {
        match (before.get(key), new, into.get_mut(key)) {
            (Some(Value::Table(old)), Value::Table(new), Some(Value::Table(into))) => carry_changes(old, new, into),
            _ => _ = into.insert(key.clone(), new.clone()),
        }
    }
}

fn read<T: Stored>(path: &Path) -> Result<Option<T>, Fault> {
    let text = match fs::metadata(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
        Ok(file) if !file.is_file() || file.len() > LARGEST => Err(io::Error::other("it is no file of up to 4 MiB")),
        _ => fs::read(path).and_then(|bytes| match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(text.into_owned()),
            _ => Err(io::Error::other("it is not saved as UTF-8")),
        }),
    };
    reading::read(text.map_err(|error| Fault::Unreadable(error.to_string()))?).map(Some)
}

/// One lock serves a folder. The files themselves cannot be locked, since saving replaces them.
fn lock(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    // Windows cannot lock a file that is open only for appending.
    let file = File::options().create(true).read(true).append(true).open(path.with_file_name(".lock"))?;
    for _ in 0..LOCK_TRIES.0 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_TRIES.1),
            // Some network folders have no locks, and saving without one is better than not saving.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another acdream is holding the folder"))
}

fn write<T: Stored>(path: &Path, value: &T) -> io::Result<()> {
    // A link, as people make to keep their settings elsewhere, stays a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let text = format!("version = {}\n\n{}", T::VERSION, toml::to_string(value).map_err(io::Error::other)?);
    if text.len() as u64 > LARGEST {
        return Err(io::Error::other("it would be larger than 4 MiB"));
    }
    if fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is marked read-only"));
    }
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    for _ in 1..REPLACE_TRIES.0 {
        match draft.persist(&path) {
            Ok(_) => return Ok(()),
            Err(refusal) => draft = refusal.file,
        }
        std::thread::sleep(REPLACE_TRIES.1);
    }
    draft.persist(&path).map(drop).map_err(|refusal| refusal.error)
}

/// A file name for any text, on any platform. Names that differ in more than letter case get different ones.
pub fn safe_name(name: &str) -> String {
    let name = name.to_lowercase();
    let plain = |c: char| if c.is_ascii_alphanumeric() || " -".contains(c) { c } else { '_' };
    let safe: String = name.trim().chars().take(LONGEST_NAME).map(plain).collect();
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&safe.trim_end_matches(char::is_numeric));
    if safe == name && !safe.is_empty() && !is_device {
        return safe;
    }
    format!("{safe}~{:08x}", crc32fast::hash(name.as_bytes()))
}
