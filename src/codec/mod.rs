//! The packed encodings and ids that DAT records and wire messages share.
//!
//! Layouts are declared once with `#[binrw]`, and run through [`decode`] and [`encode`], which fix the byte order as
//! little-endian. Padding counts from the start of the record or message.

mod appearance;
mod counted;
mod ids;
mod macros;
mod packed;
mod text;

use std::io::Cursor;

use binrw::{BinRead, BinWrite};

pub use appearance::{Appearance, PaletteSwap, PartSwap, TextureSwap};
pub use counted::{Count, Counted, read_exactly};
pub use ids::{DataId, MotionCommand, ObjectId, PhysicsState};
pub use macros::{NotHex, parse_hex};
pub(crate) use macros::{flags, hex_id, open_enum};
pub use packed::{PackedCount, PackedId};
pub(crate) use text::string_like;
pub use text::{Text, WideText, from_windows_1252, to_windows_1252};

/// Bytes that do not fit their layout, or a value that its layout cannot hold.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{reason} at byte {offset}")]
pub struct Error {
    pub reason: String,
    pub offset: u64,
}

impl Error {
    #[cold]
    fn new(error: &binrw::Error, offset: u64) -> Self {
        let reason = match error.root_cause() {
            cause if cause.is_eof() => "the data ends early".to_owned(),
            binrw::Error::AssertFail { message, .. } => message.clone(),
            binrw::Error::Custom { err, .. } => err.to_string(),
            binrw::Error::BadMagic { found, .. } => format!("unexpected tag {found:X?}"),
            binrw::Error::EnumErrors { .. } | binrw::Error::NoVariantMatch { .. } => "unknown variant".to_owned(),
            cause => cause.to_string(),
        };
        Self { reason, offset: failure_offset(error).unwrap_or(offset) }
    }
}

fn failure_offset(error: &binrw::Error) -> Option<u64> {
    use binrw::Error::{AssertFail, BadMagic, Custom, EnumErrors, NoVariantMatch};
    match error.root_cause() {
        AssertFail { pos, .. } | BadMagic { pos, .. } | Custom { pos, .. } => Some(*pos),
        EnumErrors { pos, .. } | NoVariantMatch { pos } => Some(*pos),
        _ => None,
    }
}

/// Reads a value from the start of `bytes`, and says how many of them it took.
#[inline]
pub fn decode<T: for<'a> BinRead<Args<'a> = ()>>(bytes: &[u8]) -> Result<(T, usize), Error> {
    let mut cursor = Cursor::new(bytes);
    match T::read_le(&mut cursor) {
        // Skipping final padding can step past the end, as some writers leave that padding out.
        Ok(value) => Ok((value, bytes.len().min(cursor.position() as usize))),
        Err(error) => Err(Error::new(&error, bytes.len() as u64)),
    }
}

/// Fails only for a value that its layout cannot hold, such as 256 items behind a one-byte count.
pub fn encode<T: for<'a> BinWrite<Args<'a> = ()>>(value: &T) -> Result<Vec<u8>, Error> {
    let mut cursor = Cursor::new(Vec::new());
    match value.write_le(&mut cursor) {
        Ok(()) => Ok(cursor.into_inner()),
        Err(error) => Err(Error::new(&error, cursor.position())),
    }
}

/// The error with which a layout written by hand refuses what is at the stream's position.
#[cold]
pub fn refuse(stream: &mut impl std::io::Seek, reason: impl Into<String>) -> binrw::Error {
    binrw::Error::AssertFail { pos: stream.stream_position().unwrap_or(0), message: reason.into() }
}

#[cfg(test)]
mod tests;
