//! Reading a recording, trusting none of it.

use std::io::Read;

use anyhow::{bail, ensure};
use bytes::{Buf, Bytes};

use super::{Entry, Input, MAGIC, MAX_FRAME, VERSION};
use crate::codec;

/// The inputs in order. It ends at the first frame that is cut short or damaged.
pub struct Reader<R> {
    source: R,
    /// What is left of the frame that ends at `offset`.
    frame: Bytes,
    offset: u64,
    ended: bool,
    /// Each is a sentence about something that was left out.
    flaws: Vec<String>,
    skipped_any: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(mut source: R) -> anyhow::Result<Self> {
        let mut head = Vec::new();
        source.by_ref().take(12).read_to_end(&mut head)?;
        let Some(version) = head.strip_prefix(MAGIC).and_then(|rest| rest.try_into().ok()).map(u32::from_le_bytes)
        else {
            bail!("it is not a recording; give a file that --record or /bugreport wrote");
        };
        ensure!(
            version == VERSION,
            "it has format {version}, and this acdream reads format {VERSION}; use a newer one"
        );
        Ok(Self { source, frame: Bytes::new(), offset: 12, ended: false, flaws: Vec::new(), skipped_any: false })
    }

    /// What was wrong with the file, since the last call.
    pub fn take_flaws(&mut self) -> Vec<String> {
        std::mem::take(&mut self.flaws)
    }

    fn read_bytes(&mut self, count: u32) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.source.by_ref().take(count.into()).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// `false` at the end of a whole file.
    fn read_frame(&mut self) -> anyhow::Result<bool> {
        let head = self.read_bytes(8)?;
        if head.is_empty() {
            return Ok(false);
        }
        let Ok(([length, crc], _)) = codec::decode::<[u32; 2]>(&head) else { bail!("is cut short") };
        ensure!(length <= MAX_FRAME, "is damaged");
        let frame = self.read_bytes(length)?;
        ensure!(frame.len() == length as usize, "is cut short");
        ensure!(crc32fast::hash(&frame) == crc, "is damaged");
        self.frame = frame.into();
        self.offset += 8 + u64::from(length);
        Ok(true)
    }

    /// `None` at the end of a whole file.
    fn read_entry(&mut self) -> anyhow::Result<Option<Entry>> {
        while self.frame.is_empty() {
            if !self.read_frame()? {
                return Ok(None);
            }
        }
        let Ok((entry, used)) = codec::decode(&self.frame) else { bail!("is damaged") };
        self.frame.advance(used);
        Ok(Some(entry))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        while !self.ended {
            match self.read_entry() {
                Ok(Some(Entry::Turn(microseconds))) => return Some(Input::Turn(microseconds)),
                Ok(Some(Entry::Message(bytes))) => return Some(Input::Message(bytes.0.into())),
                Ok(Some(Entry::Json(text))) => match serde_json::from_slice(&text) {
                    Ok(input) => return Some(input),
                    Err(_) if self.skipped_any => {}
                    Err(error) => {
                        self.skipped_any = true;
                        self.flaws.push(format!("the recording has inputs that this acdream does not know: {error}"));
                    }
                },
                Ok(None) => self.ended = true,
                Err(flaw) => {
                    self.ended = true;
                    let at = self.offset - self.frame.len() as u64;
                    self.flaws.push(format!("the recording {flaw} at byte {at}, so the replay ends there"));
                }
            }
        }
        None
    }
}
