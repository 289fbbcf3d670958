//! Strings. Narrow ones are Windows-1252, in the files and on the wire.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};
use encoding_rs::WINDOWS_1252;

use super::{Counted, PackedCount, refuse};

pub fn from_windows_1252(bytes: &[u8]) -> String {
    WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
}

/// A character that the game cannot carry becomes `?`, where the encoder would write an HTML number.
pub fn to_windows_1252(text: &str) -> Vec<u8> {
    let byte = |c: char| match *WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).0 {
        [byte] => byte,
        _ => b'?',
    };
    text.chars().map(byte).collect()
}

/// The usual string: a `u16` length and the bytes, padded so that the next field starts on a multiple of 4.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Text(pub String);

impl BinRead for Text {
    type Args<'a> = ();

    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, (): ()) -> BinResult<Self> {
        let mut bytes = vec![0; u16::read_le(reader)?.into()];
        reader.read_exact(&mut bytes)?;
        let end = reader.stream_position()?;
        reader.seek(std::io::SeekFrom::Start(end.next_multiple_of(4)))?;
        Ok(Self(from_windows_1252(&bytes)))
    }
}

impl BinWrite for Text {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
        let bytes = to_windows_1252(self);
        u16::try_from(bytes.len()).map_err(|_| refuse(writer, "the text is too long"))?.write_le(writer)?;
        writer.write_all(&bytes)?;
        let end = writer.stream_position()?;
        Ok(writer.write_all(&[0; 3][..(end.next_multiple_of(4) - end) as usize])?)
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(text)
    }
}

/// UTF-16 behind a packed count of its code units, with no padding.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct WideText(
    #[br(map = |units: Counted<PackedCount, u16>| String::from_utf16_lossy(&units))]
    #[bw(map = |text| Counted::<PackedCount, u16>::from_iter(text.encode_utf16()))]
    pub String,
);

/// Lets newtypes of `String` be made from a `&str`, and used as one.
macro_rules! string_like {
    ($($name:ident),*) => {$(
        impl std::ops::Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.to_owned())
            }
        }
    )*};
}
pub(crate) use string_like;
string_like!(Text, WideText);
