use std::io::{Cursor, Write};
use std::mem::offset_of;

use super::format::{HEADER_OFFSET, LINK, Node};
use super::*;
use crate::codec::DataId;

const ROOT_FIELD: usize = HEADER_OFFSET + 32;
const ID: DataId = DataId(7);

fn file_of(records: impl IntoIterator<Item = (DataId, Vec<u8>)>) -> Vec<u8> {
    let mut writer = DatWriter::new(DatFile::Cell, 1, Cursor::new(Vec::new())).unwrap();
    records.into_iter().for_each(|(id, bytes)| writer.add_raw(id, &bytes).unwrap());
    writer.finish().unwrap().into_inner()
}

/// Records with the odd ids below `2 * count`, added in descending order.
fn numbered(count: u32) -> Vec<u8> {
    file_of((0..count).rev().map(|n| (DataId(2 * n + 1), n.to_le_bytes().into())))
}

fn open(bytes: &[u8]) -> Container {
    Container::new(bytes.to_vec().into(), DatFile::Cell).unwrap()
}

fn word(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(*bytes[offset..].first_chunk().unwrap())
}

fn patched(bytes: &[u8], offset: usize, value: u32) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[offset..][..4].copy_from_slice(&value.to_le_bytes());
    bytes
}

/// The file offset of a byte of the node at `node`, whose blocks the writer keeps together.
fn in_node(node: u32, offset: usize) -> usize {
    node as usize + offset / 252 * 256 + LINK + offset % 252
}

fn read(bytes: &[u8], id: DataId) -> Result<Vec<u8>, Damage> {
    let container = open(bytes);
    Ok(container.read(&container.find(id)?.unwrap())?.into_owned())
}

#[test]
fn every_record_is_found_at_each_depth_of_directory() {
    for count in [0, 1, 59, 60, 61, 62, 1919, 1920, 1921, 2500] {
        let container = open(&numbered(count));
        for n in 0..count {
            let entry = container.find(DataId(2 * n + 1)).unwrap().unwrap();
            assert_eq!(*container.read(&entry).unwrap(), n.to_le_bytes());
            assert!(container.find(DataId(2 * n)).unwrap().is_none());
        }
        let (entries, damage) = container.entries();
        let expected = (0..count).map(|n| DataId(2 * n + 1)).chain([Iterations::ID]);
        assert!(entries.iter().map(Entry::id).eq(expected) && damage.is_empty(), "{count} records");
    }
}

#[test]
fn records_of_any_length_survive_the_block_boundaries() {
    for length in [0, 1, 251, 252, 253, 504, 505, 5000] {
        let record: Vec<u8> = (0..length).map(|n| (n % 255) as u8).collect();
        assert_eq!(read(&file_of([(ID, record.clone())]), ID), Ok(record));
    }
}

#[test]
fn an_id_cannot_be_written_twice() {
    let mut writer = DatWriter::new(DatFile::Cell, 1, Cursor::new(Vec::new())).unwrap();
    (0..2).for_each(|_| writer.add_raw(ID, &[1]).unwrap());
    assert!(matches!(writer.finish(), Err(WriteError::Duplicate(ID))));
}

#[test]
fn a_leaf_may_be_marked_with_uninitialised_memory() {
    let file = numbered(3);
    let file = patched(&file, in_node(word(&file, ROOT_FIELD), 0), 0xCDCD_CDCD);
    assert!(open(&file).find(DataId(2)).unwrap().is_none());
}

#[test]
fn a_bad_link_is_named() {
    let file = file_of([(ID, vec![1; 1000])]);
    let first = open(&file).find(ID).unwrap().unwrap().first_block;
    let second = first + 256;
    for (link, damage) in [
        (0, Damage::ShortChain(second)),
        (first, Damage::EndlessChain(first)),
        (0x140, Damage::BadBlock(0x140)),
        (0x8000_0400, Damage::BadBlock(0x8000_0400)),
    ] {
        assert_eq!(read(&patched(&file, second as usize, link), ID), Err(damage));
    }
}

#[test]
fn absurd_counts_and_sizes_are_refused() {
    let file = file_of([(ID, vec![1])]);
    let root = word(&file, ROOT_FIELD);
    let crowded = patched(&file, in_node(root, offset_of!(Node, count)), 62);
    assert_eq!(read(&crowded, ID), Err(Damage::NodeCount { offset: root, count: 62 }));
    let huge = patched(&file, in_node(root, offset_of!(Node, entries) + offset_of!(Entry, size)), u32::MAX);
    assert!(matches!(read(&huge, ID), Err(Damage::TooLarge { size: u32::MAX, .. })));
}

#[test]
fn records_that_all_claim_the_whole_file_are_not_listed() {
    let mut file = numbered(9);
    let root = word(&file, ROOT_FIELD);
    for entry in 0..9 {
        let size_field = offset_of!(Node, entries) + entry * size_of::<Entry>() + offset_of!(Entry, size);
        file = patched(&file, in_node(root, size_field), file.len() as u32);
    }
    assert_eq!(open(&file).entries().1, [Damage::Overlap]);
}

#[test]
fn a_directory_cycle_costs_only_its_branch() {
    let file = numbered(200);
    let root = word(&file, ROOT_FIELD);
    let looped = patched(&file, in_node(root, 0), root);
    assert_eq!(read(&looped, DataId(1)), Err(Damage::Disorder(root)));
    assert_eq!(read(&looped, DataId(399)), Ok(vec![199, 0, 0, 0]));
    let (entries, damage) = open(&looped).entries();
    assert_eq!((entries.len(), damage), (169, vec![Damage::Disorder(root)]));

    let keyless = patched(&looped, in_node(root, offset_of!(Node, count)), 0);
    assert_eq!(open(&keyless).entries().1, [Damage::Disorder(root)]);
}

#[test]
fn compressed_records_must_inflate_to_their_stated_size() {
    let stating = |size: u32| {
        let mut stored = flate2::write::ZlibEncoder::new(size.to_le_bytes().to_vec(), Default::default());
        stored.write_all(&[5; 900]).unwrap();
        let file = file_of([(ID, stored.finish().unwrap())]);
        read(&patched(&file, in_node(word(&file, ROOT_FIELD), offset_of!(Node, entries)), 0x2_0001), ID)
    };
    assert_eq!(stating(900), Ok(vec![5; 900]));
    assert!(matches!(stating(901), Err(Damage::Compression(_))));
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    let file = numbered(1);
    let declared = file.len() as u32;
    let old_era = [&[0; 0x12C], &file[HEADER_OFFSET..]].concat();
    for (bytes, expected, fault) in [
        (Vec::new(), DatFile::Cell, HeaderFault::Empty),
        (vec![b'x'; 5000], DatFile::Cell, HeaderFault::NotDat),
        (old_era, DatFile::Cell, HeaderFault::OldEra),
        (file.clone(), DatFile::Portal, HeaderFault::WrongFile(DatFile::Cell)),
        (patched(&file, HEADER_OFFSET + 4, 4), DatFile::Cell, HeaderFault::BlockSize(4)),
        (file[..2000].to_vec(), DatFile::Cell, HeaderFault::Truncated { actual: 2000, declared }),
    ] {
        assert_eq!(Container::new(bytes.into(), expected).err(), Some(fault));
    }
}
