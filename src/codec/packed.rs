//! Numbers that take fewer bytes when they are small.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian};

use super::{DataId, refuse};

/// Both packings hold 30 bits at most.
const LIMIT: u32 = 1 << 30;

/// A number in 1, 2 or 4 bytes. The first byte's top bits give the size: `0`, `10` or `11`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct PackedCount(pub u32);

impl BinRead for PackedCount {
    type Args<'a> = ();

    #[inline]
    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, (): ()) -> BinResult<Self> {
        let first = u32::from(u8::read_le(reader)?);
        if first < 0x80 {
            return Ok(Self(first));
        }
        let high = (first & 0x3F) << 8 | u32::from(u8::read_le(reader)?);
        Ok(Self(if first < 0xC0 { high } else { high << 16 | u32::from(u16::read_le(reader)?) }))
    }
}

impl BinWrite for PackedCount {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
        match self.0 {
            n @ ..0x80 => (n as u8).write_le(writer),
            n @ ..0x4000 => (n as u16 | 0x8000).write_be(writer),
            n @ ..LIMIT => (((n >> 16) as u16 | 0xC000).to_be_bytes(), n as u16).write_le(writer),
            n => Err(refuse(writer, format!("{n} is too large to pack"))),
        }
    }
}

/// An id stored in 2 or 4 bytes as its distance from `BASE`, the first id of its type. A distance of 0 is no id.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct PackedId<const BASE: u32>(pub DataId);

impl<const BASE: u32> BinRead for PackedId<BASE> {
    type Args<'a> = ();

    #[inline]
    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, (): ()) -> BinResult<Self> {
        let mut distance = u32::from(u16::read_le(reader)?);
        if distance >= 0x8000 {
            distance = (distance & 0x3FFF) << 16 | u32::from(u16::read_le(reader)?);
        }
        Ok(Self(if distance == 0 { DataId::NONE } else { DataId(BASE + distance) }))
    }
}

impl<const BASE: u32> BinWrite for PackedId<BASE> {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
        match self.0.some().map_or(0, |id| id.0.wrapping_sub(BASE)) {
            n @ ..0x8000 => (n as u16).write_le(writer),
            n @ ..LIMIT => [(n >> 16) as u16 | 0x8000, n as u16].write_le(writer),
            _ => Err(refuse(writer, format!("{} is not an id of type {}", self.0, DataId(BASE)))),
        }
    }
}
