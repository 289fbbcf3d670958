//! The small encodings that messages of every subject use.

use std::io::{Read, Seek, SeekFrom, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian};
use glam::Vec3;
use serde::Serialize;

use crate::codec::{Counted, read_exactly, refuse};

/// Items behind a four-byte count.
pub type List<T> = Counted<u32, T>;

/// The original's hash table, kept in the order it was sent. Tables are short, so a look-up is a scan.
#[derive(Debug, Clone, PartialEq)]
pub struct Table<K, V> {
    /// The size that the original client gives its own table. It means nothing to us.
    pub buckets: u16,
    pub entries: Vec<(K, V)>,
}

impl<K, V> Table<K, V> {
    pub fn get(&self, key: K) -> Option<&V>
    where
        K: PartialEq,
    {
        self.iter().find(|(other, _)| *other == key).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = &(K, V)> {
        self.entries.iter()
    }
}

impl<K, V> FromIterator<(K, V)> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self { buckets: 32, entries: entries.into_iter().collect() }
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<K, V> BinRead for Table<K, V>
where
    (K, V): for<'a> BinRead<Args<'a> = ()>,
{
    type Args<'a> = ();

    fn read_options<R: Read + Seek>(reader: &mut R, endian: Endian, (): ()) -> BinResult<Self> {
        let (count, buckets) = <(u16, u16)>::read_le(reader)?;
        Ok(Self { buckets, entries: read_exactly(reader, endian, (count,))? })
    }
}

impl<K, V> BinWrite for Table<K, V>
where
    (K, V): for<'a> BinWrite<Args<'a> = ()>,
{
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, endian: Endian, (): ()) -> BinResult<()> {
        let count = u16::try_from(self.entries.len()).map_err(|_| refuse(writer, "the table is too long"))?;
        [count, self.buckets].write_le(writer)?;
        self.iter().try_for_each(|entry| entry.write_options(writer, endian, ()))
    }
}

impl<K: Serialize, V: Serialize> Serialize for Table<K, V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(key, value)| (key, value)))
    }
}

/// The flags word that says which `Option` fields follow: `present![0x1 => first, 0x2 => second]`.
macro_rules! present {
    ($($bit:literal => $field:ident),+ $(,)?) => {
        $(super::field::bit($bit, $field.is_some()))|+
    };
}
pub(super) use present;

pub(super) fn bit(bit: u32, set: bool) -> u32 {
    if set { bit } else { 0 }
}

#[inline]
pub(super) fn has(flags: u32, bit: u32) -> bool {
    flags & bit != 0
}

/// Reads a truth value, which takes four bytes.
#[inline]
pub(super) fn is_set(word: u32) -> bool {
    word != 0
}

pub(super) fn as_word(truth: &bool) -> u32 {
    u32::from(*truth)
}

#[inline]
pub(super) fn some_vector(parts: [f32; 3]) -> Option<Vec3> {
    Some(parts.into())
}

pub(super) fn vector_parts(vector: &Option<Vec3>) -> Option<[f32; 3]> {
    vector.map(Into::into)
}

#[inline]
pub(super) fn skip_padding(reader: &mut impl Seek) -> BinResult<u64> {
    let next = reader.stream_position()?.next_multiple_of(4);
    Ok(reader.seek(SeekFrom::Start(next))?)
}

pub(super) fn write_padding(writer: &mut (impl Write + Seek)) -> BinResult<()> {
    let length = writer.stream_position()?.wrapping_neg() % 4;
    Ok(writer.write_all(&[0; 3][..length as usize])?)
}

/// How many bytes of the message are still unread.
pub(super) fn bytes_left(reader: &mut impl Seek) -> BinResult<u64> {
    let here = reader.stream_position()?;
    let end = reader.seek(SeekFrom::End(0))?;
    Ok(end.saturating_sub(reader.seek(SeekFrom::Start(here))?))
}

pub(super) fn read_rest(reader: &mut impl Read) -> BinResult<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a last field that some senders leave out.
pub(super) fn if_any_left<T, R>(reader: &mut R, endian: Endian, (): ()) -> BinResult<Option<T>>
where
    T: for<'a> BinRead<Args<'a> = ()>,
    R: Read + Seek,
{
    (bytes_left(reader)? > 0).then(|| T::read_options(reader, endian, ())).transpose()
}

/// Writes a word, then whatever `body` writes, then goes back to make the word that length plus `excess`.
pub(super) fn write_sized<W: Write + Seek>(
    writer: &mut W,
    excess: u64,
    body: impl FnOnce(&mut W) -> BinResult<()>,
) -> BinResult<()> {
    0u32.write_le(writer)?;
    let start = writer.stream_position()?;
    body(writer)?;
    let end = writer.stream_position()?;
    writer.seek(SeekFrom::Start(start - 4))?;
    ((end - start + excess) as u32).write_le(writer)?;
    writer.seek(SeekFrom::Start(end))?;
    Ok(())
}
