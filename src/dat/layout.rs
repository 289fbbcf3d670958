//! The small layouts that many records are made of.

use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::codec::{
    self, Count, Counted, DataId, PackedCount, Text, from_windows_1252, refuse, string_like, to_windows_1252,
};

pub type List<T> = Counted<u32, T>;
pub type PackedList<T> = Counted<PackedCount, T>;
pub type Map<K, V> = Table<u32, K, V>;
pub type HashTable<K, V> = Table<HashCount, K, V>;
pub type IndexedTable<K, V> = Table<IndexedCount, K, V>;

/// Keys and values, stored behind a count of type `C`. Their stored order is not kept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Table<C, K: Ord, V>(BTreeMap<K, V>, #[serde(skip)] PhantomData<C>);

impl<C: Count, K, V> BinRead for Table<C, K, V>
where
    K: Ord + for<'a> BinRead<Args<'a> = ()>,
    V: for<'a> BinRead<Args<'a> = ()>,
{
    type Args<'a> = ();

    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, (): ()) -> BinResult<Self> {
        Self::read_with(reader, V::read_le)
    }
}

impl<C: Count, K: Ord + for<'a> BinRead<Args<'a> = ()>, V> Table<C, K, V> {
    pub(super) fn read_with<R: Read + Seek>(reader: &mut R, value: impl Fn(&mut R) -> BinResult<V>) -> BinResult<Self> {
        let mut table = Self::default();
        for _ in 0..C::read_le(reader)?.to_length() {
            table.insert(K::read_le(reader)?, value(reader)?);
        }
        Ok(table)
    }
}

impl<C: Count, K, V> BinWrite for Table<C, K, V>
where
    K: Ord + for<'a> BinWrite<Args<'a> = ()>,
    V: for<'a> BinWrite<Args<'a> = ()>,
{
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
        C::from_length(self.len()).ok_or_else(|| refuse(writer, "the table is too long"))?.write_le(writer)?;
        self.iter().try_for_each(|entry| entry.write_le(writer))
    }
}

impl<C, K: Ord, V> Default for Table<C, K, V> {
    fn default() -> Self {
        Self(BTreeMap::new(), PhantomData)
    }
}

impl<C, K: Ord, V> FromIterator<(K, V)> for Table<C, K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().collect(), PhantomData)
    }
}

impl<C, K: Ord, V, const N: usize> From<[(K, V); N]> for Table<C, K, V> {
    fn from(entries: [(K, V); N]) -> Self {
        entries.into_iter().collect()
    }
}

impl<C, K: Ord, V> Deref for Table<C, K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<C, K: Ord, V> DerefMut for Table<C, K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// A count, then the number of buckets that the original kept the entries in.
#[binrw]
#[derive(Debug, Clone, PartialEq)]
pub struct HashCount(u16, u16);

impl Count for HashCount {
    fn to_length(self) -> usize {
        self.0.into()
    }
    fn from_length(length: usize) -> Option<Self> {
        Some(Self(length.try_into().ok()?, 32))
    }
}

/// An index into the original's list of bucket numbers, then a count.
#[binrw]
#[derive(Debug, Clone, PartialEq)]
pub struct IndexedCount(u8, PackedCount);

impl Count for IndexedCount {
    fn to_length(self) -> usize {
        self.1.to_length()
    }
    fn from_length(length: usize) -> Option<Self> {
        Some(Self(1, PackedCount::from_length(length)?))
    }
}

/// A string stored as [`Text`] is, except that it can end in a NUL that is no part of it.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PaddedText(
    #[br(map = |text: Text| text.trim_end_matches('\0').into())]
    #[bw(map = |text| Text(text.clone()))]
    pub String,
);

/// A Windows-1252 string behind a packed length, with no padding.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShortText(
    #[br(map = |bytes: PackedList<u8>| from_windows_1252(&bytes))]
    #[bw(map = |text| PackedList::from(to_windows_1252(text)))]
    pub String,
);

string_like!(PaddedText, ShortText);

/// A truth value stored in four bytes.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switch(
    #[br(map = |stored: u32| stored != 0)]
    #[bw(map = |on| u32::from(*on))]
    pub bool,
);

impl Switch {
    pub const fn is_on(self) -> bool {
        self.0
    }
}

impl From<bool> for Switch {
    fn from(on: bool) -> Self {
        Self(on)
    }
}

/// Serialised as `0xAARRGGBB`.
#[binrw]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Color {
    pub b: u8,
    pub g: u8,
    pub r: u8,
    pub a: u8,
}

impl Color {
    pub const fn argb(packed: u32) -> Self {
        let [b, g, r, a] = packed.to_le_bytes();
        Self { b, g, r, a }
    }

    pub const fn rgba(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }
}

impl Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:#010X}", bytemuck::cast::<_, u32>(*self)))
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        codec::parse_hex(&String::deserialize(deserializer)?).map(Self::argb).map_err(serde::de::Error::custom)
    }
}

/// How an optional id is stored.
pub(super) fn or_zero(id: &Option<DataId>) -> DataId {
    id.unwrap_or(DataId::NONE)
}

/// `bit` if `set`, for building a word of flags.
pub(super) fn bit_if<T: Default>(set: bool, bit: T) -> T {
    if set { bit } else { T::default() }
}

/// Reads `count` plain values in one copy.
#[inline]
pub(super) fn read_bulk<R: Read + Seek, T: Pod>(
    reader: &mut R,
    _: Endian,
    (count,): (impl Count,),
) -> BinResult<Vec<T>> {
    let count = count.to_length();
    let start = reader.stream_position()?;
    let available = reader.seek(SeekFrom::End(0))?.saturating_sub(start);
    reader.seek(SeekFrom::Start(start))?;
    if count as u64 * size_of::<T>() as u64 > available {
        return Err(refuse(reader, format!("the data ends before its {count} items do")));
    }
    let mut items = vec![T::zeroed(); count];
    reader.read_exact(bytemuck::cast_slice_mut(&mut items))?;
    Ok(items)
}

/// Reads `count` values, without allocating when they are as few as usual.
#[inline]
pub(super) fn read_few<R: Read + Seek, T: for<'a> BinRead<Args<'a> = ()>, const N: usize>(
    reader: &mut R,
    endian: Endian,
    (count,): (impl Count,),
) -> BinResult<SmallVec<[T; N]>> {
    read_few_as(reader, endian, (count, |item: T| item))
}

/// [`read_few`], for values that are stored as another type.
#[inline]
pub(super) fn read_few_as<R: Read + Seek, Stored: for<'a> BinRead<Args<'a> = ()>, T, const N: usize>(
    reader: &mut R,
    _: Endian,
    (count, convert): (impl Count, impl Fn(Stored) -> T),
) -> BinResult<SmallVec<[T; N]>> {
    let mut items = SmallVec::new();
    for _ in 0..count.to_length() {
        items.push(convert(Stored::read_le(reader)?));
    }
    Ok(items)
}
