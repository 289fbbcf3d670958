//! The settings that the server keeps for a character.

use std::io::{Read, Seek};

use binrw::{BinRead, BinResult, Endian, binrw};
use serde::Serialize;

use super::field::{has, present, read_rest};
use super::{ContentKind, LayeredSpell, List, Table, Truth};
use crate::codec::{ObjectId, Text, refuse};

const EIGHT_BARS: u32 = 0x400;

#[binrw]
#[br(import { before_belongings: bool = false })]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct PlayerOptions {
    #[br(temp)]
    #[bw(calc = EIGHT_BARS | present![
        0x1 => shortcuts, 0x8 => wanted_components, 0x20 => spell_filters, 0x40 => more_switches,
        0x80 => timestamp_format, 0x100 => extras, 0x200 => window_layout,
    ])]
    flags: u32,
    /// A bit for each check box.
    pub switches: u32,
    #[br(if(has(flags, 0x1)))]
    pub shortcuts: Option<List<Shortcut>>,
    #[br(parse_with = read_spell_bars, args(flags))]
    pub spell_bars: [List<u32>; 8],
    /// How many to buy of each class of spell component.
    #[br(if(has(flags, 0x8)))]
    pub wanted_components: Option<Table<u32, u32>>,
    #[br(if(has(flags, 0x20)))]
    pub spell_filters: Option<u32>,
    #[br(if(has(flags, 0x40)))]
    pub more_switches: Option<u32>,
    #[br(if(has(flags, 0x80)))]
    pub timestamp_format: Option<Text>,
    #[br(if(has(flags, 0x100)))]
    pub extras: Option<ExtraOptions>,
    /// Whatever the last client stored. ACE keeps the bytes without reading them, and so do we.
    #[br(if(has(flags, 0x200)), parse_with = read_window_layout, args(before_belongings))]
    pub window_layout: Option<Vec<u8>>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Shortcut {
    pub index: u32,
    pub object: ObjectId,
    pub spell: LayeredSpell,
}

/// Numbered settings that the original client sends and ACE drops.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct ExtraOptions {
    #[br(temp)]
    #[bw(calc = present![0x1 => ints, 0x2 => bools, 0x4 => floats, 0x8 => strings])]
    flags: u32,
    #[br(if(has(flags, 0x1)))]
    pub ints: Option<Table<u32, i32>>,
    #[br(if(has(flags, 0x2)))]
    pub bools: Option<Table<u32, Truth>>,
    #[br(if(has(flags, 0x4)))]
    pub floats: Option<Table<u32, f64>>,
    #[br(if(has(flags, 0x8)))]
    pub strings: Option<Table<u32, Text>>,
}

/// The number of bars grew over the years, and each number has its flag.
fn read_spell_bars(reader: &mut (impl Read + Seek), _: Endian, (flags,): (u32,)) -> BinResult<[List<u32>; 8]> {
    let sent = [(EIGHT_BARS, 8), (0x10, 7), (0x4, 5)].into_iter().find(|&(bit, _)| has(flags, bit));
    let mut bars = <[List<u32>; 8]>::default();
    for bar in &mut bars[..sent.map_or(1, |(_, count)| count)] {
        *bar = List::read_le(reader)?;
    }
    Ok(bars)
}

/// The layout has no length, and only the client that wrote it knows its form. It runs to the end of the message, or
/// up to the lists of belongings that end a player's description.
fn read_window_layout(
    reader: &mut (impl Read + Seek),
    _: Endian,
    (before_belongings,): (bool,),
) -> BinResult<Option<Vec<u8>>> {
    let mut rest = read_rest(reader)?;
    if before_belongings {
        let length = belongings_length(&rest).ok_or_else(|| refuse(reader, "the lists of belongings are cut short"))?;
        reader.seek_relative(-(length as i64))?;
        rest.truncate(rest.len() - length);
    }
    Ok(Some(rest))
}

type Word = [u8; 4];

/// How many of the last bytes are the belongings. A stray zero can pass for an empty inventory, so the fullest wins.
fn belongings_length(bytes: &[u8]) -> Option<usize> {
    let words = bytes.as_rchunks().1;
    let readings = (0..words.len()).filter_map(|start| Some((inventory_size(&words[start..])?, words.len() - start)));
    readings.max().map(|(_, length)| length * size_of::<Word>())
}

/// `Some` if the words are exactly an inventory (a count, then an id and a kind for each) and a list of equipment (a
/// count, then an id, slots and coverage for each).
fn inventory_size(words: &[Word]) -> Option<usize> {
    let (inventory, rest) = split_list::<2>(words)?;
    let (equipment, rest) = split_list::<3>(rest)?;
    // No server hands out ids as small as a count. Equipment is checked only as far as there are slots for it, which
    // keeps the search linear.
    let is_id = |word| u32::from_le_bytes(word) > 0xFFFF;
    let fits = rest.is_empty()
        && inventory.iter().all(|&[id, kind]| is_id(id) && ContentKind(u32::from_le_bytes(kind)).name().is_some())
        && equipment.iter().take(32).all(|&[id, _, _]| is_id(id));
    fits.then_some(inventory.len())
}

fn split_list<const WIDTH: usize>(words: &[Word]) -> Option<(&[[Word; WIDTH]], &[Word])> {
    let (count, rest) = words.split_first()?;
    let (items, rest) = rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(WIDTH)?)?;
    Some((items.as_chunks().0, rest))
}
