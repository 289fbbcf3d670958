//! Writing a recording.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use anyhow::Context;
use binrw::BinWrite;
use binrw::io::NoSeek;

use super::{Entry, Input, MAGIC, VERSION};
use crate::game::{Command, chat};
use crate::protocol::{Message, ServerMessage};

/// The most that is kept for a bug report, in bytes.
const REPORT_LIMIT: u64 = 64 << 20;

/// In bytes. The journal for a bug report can be lazy, since it is only read through this same value.
const REPORT_FRAME: usize = 4096;

pub struct Journal {
    file: File,
    purpose: Purpose,
    /// Entries that are not yet in the file.
    frame: Vec<u8>,
    written: u64,
    /// Why it is no longer added to.
    stopped: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Recording,
    BugReport,
}

impl Journal {
    /// For `--record`. An existing file is never overwritten, since it may hold the only record of a fault.
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        let journal = File::create_new(path).and_then(|file| Self::begin(file, Purpose::Recording));
        journal
            .with_context(|| format!("cannot create {}; give --record a new file in a writable folder", path.display()))
    }

    /// It has no tells in it, and no name on the disk, so it goes when the program does.
    pub fn for_bug_report() -> io::Result<Self> {
        Self::begin(tempfile::tempfile()?, Purpose::BugReport)
    }

    fn begin(mut file: File, purpose: Purpose) -> io::Result<Self> {
        file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        Ok(Self { file, purpose, frame: Vec::new(), written: 0, stopped: None })
    }

    pub fn add(&mut self, input: &Input) {
        if self.stopped.is_some() {
            return;
        }
        let private = self.purpose == Purpose::BugReport;
        let entry = match input {
            Input::Turn(microseconds) => Entry::Turn(*microseconds),
            Input::Message(bytes) => Entry::Message(censor(bytes, private).unwrap_or_else(|| bytes.to_vec()).into()),
            Input::Command(Command::Type(line)) if private => {
                json(&Input::Command(Command::Type(line.without_private_words())))
            }
            input => json(input),
        };
        entry.write_le(&mut NoSeek::new(&mut self.frame)).expect("a vector takes any entry");
        // A recording is written out before each turn is run, so that it holds the turn that crashed.
        if matches!(input, Input::Turn(_)) && (!private || self.frame.len() >= REPORT_FRAME) {
            self.flush();
        }
    }

    /// Returns why it ends early, if it does.
    pub fn copy_to(&mut self, out: &mut File) -> io::Result<Option<&str>> {
        self.flush();
        let length = self.file.stream_position()?;
        self.file.rewind()?;
        let copied = io::copy(&mut (&self.file).take(length), out);
        self.file.seek(io::SeekFrom::End(0))?;
        copied.map(|_| self.stopped.as_deref())
    }

    /// A full disk ends the journal, but not the game.
    fn flush(&mut self) {
        if self.frame.is_empty() {
            return;
        }
        let head = [self.frame.len() as u32, crc32fast::hash(&self.frame)].map(u32::to_le_bytes);
        let bytes = [head.as_flattened(), &self.frame].concat();
        self.frame.clear();
        self.frame.shrink_to(2 * REPORT_FRAME);
        self.written += bytes.len() as u64;
        if self.purpose == Purpose::BugReport && self.written > REPORT_LIMIT {
            self.stopped = Some(format!("it reached its limit of {} MiB", REPORT_LIMIT >> 20));
        } else if let Err(error) = self.file.write_all(&bytes) {
            tracing::warn!("the recording has stopped: {error}");
            self.stopped = Some(error.to_string());
        }
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        self.flush();
    }
}

fn json(input: &Input) -> Entry {
    Entry::Json(serde_json::to_vec(input).expect("an input is plain data").into())
}

/// The message without what must not be stored, if it has any such thing.
fn censor(bytes: &[u8], private: bool) -> Option<Vec<u8>> {
    if !matches!(ServerMessage::name_in(bytes)?, "SystemChat" | "Tell") {
        return None;
    }
    let mut message = ServerMessage::decode(bytes).ok()?;
    let had_password = if let ServerMessage::Chat(chat) = &mut message { chat.forget_password() } else { false };
    (had_password || private && chat::blank_tell(&mut message)).then(|| message.encode().unwrap_or_default())
}
