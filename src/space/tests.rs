use glam::{IVec2, Quat, Vec3};

use super::*;
use crate::codec;

fn at(cell: u32, x: f32, y: f32) -> Position {
    Position::new(CellId(cell), Vec3::new(x, y, 5.0), Quat::IDENTITY)
}

#[test]
fn outdoor_cells_count_northwards_then_eastwards() {
    let cell = CellId(0xA9B4_0019);
    assert_eq!(cell.coords(), IVec2::new(0xA9 * 8 + 3, 0xB4 * 8));
    assert_eq!(CellId::at(cell.coords() + IVec2::Y), Some(CellId(0xA9B4_001A)));
    assert_eq!(CellId::at(cell.coords() - IVec2::Y), Some(CellId(0xA9B3_0020)));
}

#[test]
fn crossing_a_line_renames_the_cell_and_landblock() {
    assert_eq!(at(0xA9B4_0001, 24.5, 1.0).to_outdoors(), Some(at(0xA9B4_0009, 24.5, 1.0)));
    assert_eq!(at(0xA9B4_0170, 193.0, -2.0).to_outdoors(), Some(at(0xAAB3_0008, 1.0, 190.0)));
    assert_eq!(at(0xA9B4_0001, -1e-6, 1.0).to_outdoors(), Some(at(0xA9B4_0001, 0.0, 1.0)));
}

#[test]
fn nothing_lies_beyond_the_edge_of_the_world() {
    for beyond in [at(0x0000_0001, -1.0, 1.0), at(0xFEFE_0040, 1.0, 192.0), at(0xA9B4_0001, f32::MAX, 0.0)] {
        assert_eq!(beyond.to_outdoors(), None);
    }
    assert_eq!(LandblockId(0).within(1).count(), 4);
}

#[test]
fn distance_spans_landblocks() {
    assert_eq!(at(0xA9B4_0039, 190.0, 1.0).distance(&at(0xAAB4_0001, 1.0, 5.0)), 5.0);
}

#[test]
fn headings_run_clockwise_from_north() {
    let east = Frame { origin: Vec3::ZERO, rotation: rotation_to_heading(90.0) };
    assert!(east.to_parent(Vec3::Y).abs_diff_eq(Vec3::X, 1e-6));
    assert_eq!(heading_of(-Vec3::X), 270.0);
}

#[test]
fn a_rotation_is_stored_with_w_first() {
    let position = at(0xA9B4_0019, 1.0, 2.0);
    assert_eq!(codec::encode(&position).unwrap()[16..20], 1f32.to_le_bytes());
    let json = r#"{"cell":"0xA9B40019","origin":[1.0,2.0,5.0],"rotation":[1.0,0.0,0.0,0.0]}"#;
    assert_eq!(serde_json::to_string(&position).unwrap(), json);
    assert_eq!(serde_json::from_str::<Position>(json).unwrap(), position);
}
