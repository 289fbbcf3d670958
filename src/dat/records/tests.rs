//! Known bytes for the places where layouts are easy to get wrong, or where other readers disagree.

use std::io::Cursor;

use binrw::{BinRead, BinWrite};
use glam::{Quat, Vec3};
use smallvec::smallvec;

use super::bsp::Purpose;
use super::*;
use crate::codec::{DataId, PackedId, PartSwap, WideText, decode, encode};
use crate::dat::PaddedText;
use crate::geometry::terrain::Cover;
use crate::space::{CellId, Frame};

/// Little-endian words.
fn words(words: &[u32]) -> Vec<u8> {
    bytemuck::cast_slice(words).to_vec()
}

fn tag(name: &[u8; 4]) -> u32 {
    u32::from_be_bytes(*name)
}

#[track_caller]
fn read_whole<T: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()>>(bytes: &[u8]) -> T {
    let (value, used) = decode(bytes).unwrap();
    assert_eq!((used, encode(&value).unwrap().as_slice()), (bytes.len(), bytes));
    value
}

#[test]
fn every_hook_has_its_published_length() {
    let lengths = [0, 4, 4, 28, 0, 4, 4, 16, 12, 16, 12, 16, 8, 40, 4, 4, 4, 0, 4, 8, 12, 16, 12, 8, 12, 4, 40, 0];
    for (code, length) in (0..).zip(lengths) {
        let (hook, used) = decode::<Hook>(&[words(&[code, u32::MAX]), vec![0; 64]].concat()).unwrap();
        assert_eq!((used, encode(&hook).unwrap().len()), (8 + length, 8 + length));
        assert_eq!(hook.direction, HookDirection::BACKWARD);
        assert_eq!(matches!(hook.action, HookAction::Unknown { .. }), code == 27);
    }
}

#[test]
fn a_part_swap_has_a_one_byte_index_and_is_padded() {
    let swap = |model| HookAction::ReplacePart { swap: PartSwap { part: 3, model: PackedId(DataId(model)) } };
    let action = |fields: &[u8]| read_whole::<Hook>(&[&words(&[5, 0]), fields].concat()).action;
    assert_eq!(action(&[3, 0xB4, 0x0B, 0]), swap(0x0100_0BB4));
    assert_eq!(action(&[3, 0, 0x80, 0x34, 0x92, 0, 0, 0]), swap(0x0100_9234));
}

#[test]
fn a_tweaked_sound_has_its_probability_first() {
    let hook: Hook = read_whole(&words(&[21, 0, 9, 0.5f32.to_bits(), 3f32.to_bits(), 0]));
    assert_eq!(hook.action, HookAction::SoundTweaked { wave: DataId(9), probability: 0.5, priority: 3.0, volume: 0.0 });
}

fn read_tree(stored: &[u32], purpose: Purpose) -> binrw::BinResult<BspTree> {
    let mut cursor = Cursor::new(words(stored));
    let tree = BspTree::read_le_args(&mut cursor, (purpose,))?;
    assert_eq!(cursor.position() as usize, 4 * stored.len());
    Ok(tree)
}

fn split(tree: &BspTree, index: usize) -> &BspSplit {
    let BspNode::Split(split) = &tree.nodes[index] else { panic!("node {index} is a leaf") };
    split
}

#[test]
fn a_tag_says_which_children_follow() {
    for (name, front, back) in [
        (b"BPOL", None, None),
        (b"BpIn", None, None),
        (b"BPnn", Some(1), None),
        (b"BPIn", Some(1), None),
        (b"BpIN", None, Some(1)),
        (b"BpnN", None, Some(1)),
        (b"BPIN", Some(1), Some(2)),
        (b"BPnN", Some(1), Some(2)),
    ] {
        let leaves = [tag(b"LEAF"), 0].repeat(front.iter().chain(&back).count());
        let tree = read_tree(&[vec![tag(name), 0, 0, 0, 0], leaves].concat(), Purpose::Cell).unwrap();
        assert_eq!((split(&tree, 0).front, split(&tree, 0).back), (front, back));
    }
}

#[test]
fn a_portal_node_has_both_counts_and_then_both_lists() {
    const JUNK: u32 = 0xCDCD_CDCD;
    let childless = [tag(b"BPOL"), JUNK, JUNK, JUNK, JUNK, 0, 0, 0, 0, 2, 0x0009_0008];
    let rest = [0, 0, 0, 0, 2, 1, 0x0002_0001, 0x0006_0005];
    let tree =
        read_tree(&[&[tag(b"PORT"), 0, 0, 0, 0][..], &childless, &[tag(b"LEAF"), 0], &rest].concat(), Purpose::Drawing);
    let tree = tree.unwrap();
    assert_eq!(split(&tree, 0).polygons[..], [1, 2]);
    assert_eq!(split(&tree, 0).portals, [BspPortal { polygon: 5, portal: 6 }]);
    assert_eq!(split(&tree, 1).polygons[..], [8, 9]);
}

#[test]
fn only_drawing_trees_may_be_very_deep() {
    let chain = |levels: usize, rest: &[u32]| {
        [[tag(b"BPnn"), 0, 0, 0, 0].repeat(levels - 1), vec![tag(b"LEAF"), 0], rest.repeat(levels - 1)].concat()
    };
    assert!(read_tree(&chain(BspTree::MAX_DEPTH, &[]), Purpose::Cell).is_ok());
    let error = read_tree(&chain(BspTree::MAX_DEPTH + 1, &[]), Purpose::Cell).unwrap_err();
    assert!(error.to_string().contains("levels deep"));
    assert_eq!(read_tree(&chain(50_000, &[0; 5]), Purpose::Drawing).unwrap().nodes.len(), 50_000);
}

#[test]
fn nodes_that_loop_are_not_written() {
    let tree = BspTree { nodes: vec![BspNode::Split(BspSplit { front: Some(0), ..Default::default() })] };
    assert!(tree.write_le_args(&mut Cursor::new(Vec::new()), (Purpose::Cell,)).is_err());
}

#[test]
fn back_coordinates_are_stored_only_for_a_distinct_back() {
    let polygon = |flags, sides, uvs: &[u8]| {
        let polygon: Polygon = read_whole(&[&[1, flags, sides, 0, 0, 0, 2, 0, 0xFF, 0xFF, 7, 0], uvs].concat());
        assert_eq!((polygon.front_surface, polygon.back_surface), (Some(2), None));
        (polygon.front_uvs.to_vec(), polygon.back_uvs.to_vec())
    };
    assert_eq!(polygon(0x1, 1, &[4]), (vec![4], vec![]));
    assert_eq!(polygon(0x4, 0, &[]), (vec![], vec![]));
    assert_eq!(polygon(0x0, 2, &[4, 5]), (vec![4], vec![5]));
    assert_eq!(polygon(0x8, 2, &[4]), (vec![4], vec![]));
}

#[test]
fn vertices_are_placed_by_their_numbers() {
    let model = |numbers: &[u32]| {
        let vertices = numbers.iter().flat_map(|&number| [number, (number as f32).to_bits(), 0, 0, 0, 0, 0]);
        let rest = words(&[vec![1, numbers.len() as u32], vertices.collect(), vec![0; 3]].concat());
        let (model, _) = decode::<GfxObj>(&[vec![0; 5], rest].concat())?;
        Ok::<Vec<_>, crate::codec::Error>(model.vertices.iter().map(|vertex| vertex.position.x).collect())
    };
    assert_eq!(model(&[4, 0, 2, 1]), Ok(vec![0.0, 1.0, 2.0, 0.0, 4.0]));
    assert!(model(&[60_000]).is_err());
}

#[test]
fn a_polygon_cannot_name_a_missing_vertex() {
    let model = |corner| {
        let polygons = vec![Polygon { vertices: smallvec![0, corner], ..Default::default() }];
        let drawing = Some(Mesh { polygons, ..Default::default() });
        decode::<GfxObj>(&encode(&GfxObj { vertices: vec![Vertex::default(); 2], drawing, ..Default::default() })?)
    };
    assert!(model(1).is_ok());
    assert_eq!(model(2).unwrap_err().reason, "a polygon names vertex 2 of 2");
}

#[test]
fn an_invalid_rotation_is_dropped_from_a_placement_and_normalised_in_a_pose() {
    let (origin, turn) = (Vec3::new(1.0, 2.0, 3.0), Quat::from_xyzw(0.0, 0.0, 1.0, 0.0));
    let (turned, upright) = (Frame { origin, rotation: turn }, Frame::at(origin));
    for (frame, as_placement, as_pose) in [
        (turned, turned, turned),
        (Frame { origin, rotation: turn * 2.0 }, upright, turned),
        (Frame { origin, rotation: turn * 0.0 }, upright, upright),
        (Frame { origin, rotation: Quat::NAN }, upright, upright),
        (Frame { origin: Vec3::NAN, rotation: turn }, Frame::IDENTITY, Frame::IDENTITY),
    ] {
        let objects = vec![StaticObject { frame, ..Default::default() }].into();
        let (cell, _) = decode::<EnvCell>(&encode(&EnvCell { frame, objects, ..sample_cell() }).unwrap()).unwrap();
        assert_eq!([cell.frame, cell.objects[0].frame], [as_placement; 2]);
        let frames = vec![AnimationFrame { parts: vec![frame], ..Default::default() }];
        let (read, _) = decode::<Animation>(&encode(&Animation { root_frames: vec![frame], frames }).unwrap()).unwrap();
        assert_eq!([read.root_frames[0], read.frames[0].parts[0]], [as_pose; 2]);
    }
}

fn sample_cell() -> EnvCell {
    EnvCell { environment: DataId(0x0D00_0001), ..Default::default() }
}

#[test]
fn an_exit_is_marked_by_its_flag_or_by_the_cell_that_it_names() {
    let beyond = |flags, other_cell| CellPortal { flags, other_cell, ..Default::default() }.leads_to(CellId(0x100));
    assert_eq!(beyond(PortalFlags::EXACT_MATCH, 0x101), Some(CellId(0x101)));
    assert_eq!([beyond(PortalFlags::EXIT, 0x101), beyond(PortalFlags::EXACT_MATCH, 0xFFFF)], [None; 2]);
}

#[test]
fn an_environment_of_too_many_shapes_is_refused_before_they_are_read() {
    let reason = |count| decode::<Environment>(&words(&[count])).unwrap_err().reason;
    assert_eq!([reason(4096), reason(4097)], ["the data ends early", "4097 shapes are past the limit of 4096"]);
}

#[test]
fn a_formula_is_offset_by_the_signed_hash_of_its_texts() {
    let spell =
        Spell { name: "AB".into(), description: "é".into(), formula: [1, 0, 7, 0, 0, 0, 0, 0], ..Default::default() };
    let bytes = encode(&spell).unwrap();
    assert_eq!(bytes[..8], [2, 0, 0x14, 0x24, 1, 0, 0x9E, 0]);
    let key = 0x452 + 0x0FFF_FF19;
    assert_eq!(bytes[60..72], words(&[key + 1, 0, key + 7]));
    assert_eq!(read_whole::<Spell>(&bytes), spell);
}

#[test]
fn spell_sets_follow_either_writers_count() {
    for count in [0x0400_0001, 0x0020_0001] {
        let (table, _) = decode::<SpellTable>(&words(&[0, count, 8, 1, 2, 1, 99])).unwrap();
        assert_eq!(table.sets[&8][&2][..], [99]);
    }
}

#[test]
fn a_string_entry_can_name_its_table_and_variables() {
    let bytes =
        [words(&[0x2300_0002, 1]), vec![1, 0xAC, 0x20], words(&[1, 77]), vec![1], words(&[1]), vec![1, b'n', 0]];
    let entry: StringEntry = read_whole(&bytes.concat());
    assert_eq!((entry.table, &*entry.pieces[0]), (Some(DataId(0x2300_0002)), "€"));
    assert_eq!(entry.variable_names.unwrap()[..], [WideText::from("n")]);
}

#[test]
fn a_final_nul_is_no_part_of_a_string() {
    assert_eq!(decode(&[2, 0, b'a', 0]), Ok((PaddedText::from("a"), 4)));
}

#[test]
fn a_shade_picks_evenly_from_a_set() {
    let set = PaletteSet { palettes: (1..=4).map(DataId).collect() };
    assert_eq!([0.0, 0.25, 0.26, 1.0, 9.0].map(|shade| set.shade(shade).unwrap().0), [1, 1, 2, 4, 4]);
    assert_eq!(PaletteSet::default().shade(0.5), None);
}

#[test]
fn a_terrain_word_has_three_fields() {
    let cover = Cover(0b1010_1111_1100_1110);
    assert_eq!((cover.road(), cover.kind(), cover.scene()), (2, 19, 21));
    assert_eq!(TerrainWord::new(2, 19, 21).0, 0b1010_1000_0100_1110);
}

#[test]
fn a_wav_file_pads_its_chunks() {
    let wav = Wave { format: vec![1, 2], data: vec![3] }.to_wav();
    assert_eq!(wav, b"RIFF\x18\0\0\0WAVEfmt \x02\0\0\0\x01\x02data\x01\0\0\0\x03\0");
}
