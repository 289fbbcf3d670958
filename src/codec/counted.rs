//! Lists stored behind their length.

use std::io::{Read, Seek, Write};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use binrw::{BinRead, BinResult, BinWrite, Endian};

use super::{PackedCount, refuse};

/// The most memory, in bytes, set aside on the word of a count alone. Longer lists grow as their items really arrive.
const TRUSTED_BYTES: usize = 16 * 1024;

/// A way to store a length.
pub trait Count: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()> {
    fn to_length(self) -> usize;
    fn from_length(length: usize) -> Option<Self>;
}

macro_rules! plain_counts {
    ($($int:ty),*) => {$(
        impl Count for $int {
            fn to_length(self) -> usize {
                self as usize
            }
            fn from_length(length: usize) -> Option<Self> {
                length.try_into().ok()
            }
        }
    )*};
}
plain_counts!(u8, u16, u32);

impl Count for PackedCount {
    fn to_length(self) -> usize {
        self.0 as usize
    }
    fn from_length(length: usize) -> Option<Self> {
        length.try_into().ok().map(Self)
    }
}

/// Reads `count` items with one allocation in the usual case, which `#[br(count)]` does not manage.
/// Use it as `#[br(parse_with = read_exactly, args(count))]`.
#[inline]
pub fn read_exactly<R, T>(reader: &mut R, endian: Endian, (count,): (impl Count,)) -> BinResult<Vec<T>>
where
    R: Read + Seek,
    T: for<'a> BinRead<Args<'a> = ()>,
{
    let count = count.to_length();
    let mut items = Vec::with_capacity(count.min(TRUSTED_BYTES / size_of::<T>().max(1)));
    for _ in 0..count {
        items.push(T::read_options(reader, endian, ())?);
    }
    Ok(items)
}

/// A `Vec<T>` whose length is stored just before it as a `C`.
#[derive(Clone, PartialEq, Eq)]
pub struct Counted<C, T>(pub Vec<T>, PhantomData<C>);

impl<C: Count, T: for<'a> BinRead<Args<'a> = ()>> BinRead for Counted<C, T> {
    type Args<'a> = ();

    #[inline]
    fn read_options<R: Read + Seek>(reader: &mut R, endian: Endian, (): ()) -> BinResult<Self> {
        let count = C::read_options(reader, endian, ())?;
        read_exactly(reader, endian, (count,)).map(Self::from)
    }
}

impl<C: Count, T: for<'a> BinWrite<Args<'a> = ()>> BinWrite for Counted<C, T> {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, endian: Endian, (): ()) -> BinResult<()> {
        let length = self.len();
        let count = C::from_length(length).ok_or_else(|| refuse(writer, format!("{length} items are too many")))?;
        count.write_options(writer, endian, ())?;
        self.iter().try_for_each(|item| item.write_options(writer, endian, ()))
    }
}

impl<C, T> Default for Counted<C, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<C, T> From<Vec<T>> for Counted<C, T> {
    fn from(items: Vec<T>) -> Self {
        Self(items, PhantomData)
    }
}

impl<C, T> FromIterator<T> for Counted<C, T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<'a, C, T> IntoIterator for &'a Counted<C, T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<C, T> Deref for Counted<C, T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<C, T> DerefMut for Counted<C, T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<C, T: std::fmt::Debug> std::fmt::Debug for Counted<C, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl<C, T: serde::Serialize> serde::Serialize for Counted<C, T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, C, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Counted<C, T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}
