//! Which cells a body is in, and which is its own.

use std::sync::Arc;

use acdream::geometry::terrain::Terrain;
use acdream::geometry::{Ball, Block, Bsp, Cell, CellKind, CellList, Mesh, Portal, Pose, Room};
use acdream::physics::{Physics, PlaceFlags, Role};
use acdream::space::{CellId, Frame, LandblockId, Plane};
use glam::{Mat3, Quat, Vec3, Vec3A};
use serde_json::Value;

use super::cases::simulate;
use super::stage::*;
use crate::support::{data, external};

const EAST: Vec3 = Vec3::X;
const WEST: Vec3 = Vec3::NEG_X;

/// The low halves of the cells that a sphere of half a metre reaches, and of the one that holds it.
fn cells(physics: &Physics, start: u16, x: f32, y: f32) -> (Vec<u16>, Option<u16>) {
    let mut list = CellList::default();
    let holder =
        physics.find_cells(HOME.cell(start), &[Ball { center: Vec3A::new(x, y, 1.0), radius: 0.5 }], &mut list);
    (list.ids().map(CellId::index).collect(), holder.map(CellId::index))
}

/// Two rooms that share the stretch from x = 8 to x = 10.
fn overlapping_rooms() -> Physics {
    field([
        room(0x100, [2.0, 2.0, 0.0], [10.0, 8.0, 3.0], &[(EAST, Some(0x101))]),
        room(0x101, [8.0, 2.0, 0.0], [16.0, 8.0, 3.0], &[(WEST, Some(0x100))]),
    ])
}

/// From the outdoors at x = 4, through a vestibule 0.2 m deep, into a room.
fn house() -> Physics {
    field([
        building(0x100),
        room(0x100, [4.0, 2.0, 0.0], [4.2, 8.0, 3.0], &[(WEST, None), (EAST, Some(0x101))]),
        room(0x101, [4.2, 2.0, 0.0], [12.0, 8.0, 3.0], &[(WEST, Some(0x100))]),
    ])
}

/// A room with three neighbours that all fill the same space, named by its portals in this order.
fn fork(order: [u16; 3]) -> Physics {
    let others = [0x101, 0x102, 0x103].map(|index| (EAST, Some(index)));
    let neighbours = order
        .map(|index| room(index, [8.0, 2.0, 0.0], [16.0, 8.0, 3.0], &[&others[..], &[(WEST, Some(0x100))]].concat()));
    field(neighbours.into_iter().chain([room(
        0x100,
        [2.0, 2.0, 0.0],
        [8.0, 8.0, 3.0],
        &order.map(|to| (EAST, Some(to))),
    )]))
}

#[test]
fn the_list_keeps_the_order_of_discovery_and_has_no_repeats() {
    assert_eq!(cells(&fork([0x103, 0x101, 0x102]), 0x100, 7.8, 5.0).0, [0x100, 0x103, 0x101, 0x102]);
}

#[test]
fn from_a_room_the_list_starts_with_that_room_even_when_it_is_left_behind() {
    assert_eq!(cells(&overlapping_rooms(), 0x100, 14.0, 5.0), (vec![0x100, 0x101], Some(0x101)));
}

#[test]
fn from_outdoors_the_list_starts_with_every_square_touched() {
    assert_eq!(cells(&field([]), 1, 24.2, 23.9), (vec![0x09, 0x01, 0x02, 0x0A], Some(0x09)));
    assert_eq!(cells(&field([]), 1, 12.0, 12.0), (vec![0x01], Some(0x01)));
}

#[test]
fn the_list_grows_into_buildings_through_portals_and_out_again() {
    assert_eq!(cells(&house(), 0x001, 3.9, 5.0).0, [0x001, 0x100, 0x101]);
    assert_eq!(cells(&house(), 0x101, 4.3, 5.0).0, [0x101, 0x100, 0x001]);
    assert_eq!(cells(&house(), 0x101, 6.0, 5.0).0, [0x101]);
}

#[test]
fn where_rooms_overlap_the_present_one_wins() {
    let rooms = overlapping_rooms();
    assert_eq!((cells(&rooms, 0x100, 9.0, 5.0).1, cells(&rooms, 0x101, 9.0, 5.0).1), (Some(0x100), Some(0x101)));
}

#[test]
fn among_neighbours_that_all_hold_the_point_the_first_wins() {
    for order in [[0x101, 0x102, 0x103], [0x103, 0x101, 0x102], [0x102, 0x103, 0x101]] {
        assert_eq!(cells(&fork(order), 0x100, 8.2, 5.0).1, Some(order[0]));
    }
}

#[test]
fn a_room_may_have_any_number_of_portals() {
    for count in [5, 63, 64, 70] {
        let portals = [vec![(WEST, None); count], vec![(EAST, Some(0x101))]].concat();
        let hall = room(0x100, [2.0, 2.0, 0.0], [8.0, 8.0, 3.0], &portals);
        let physics = field([hall, room(0x101, [8.0, 2.0, 0.0], [16.0, 8.0, 3.0], &[])]);
        assert_eq!(cells(&physics, 0x100, 7.8, 5.0).0, [0x100, 0x101], "after {count} other portals");
    }
}

#[test]
fn a_body_that_falls_straight_down_changes_cell_within_one_move() {
    let cellar = || room(0x100, [2.0, 2.0, 1.0], [8.0, 8.0, 3.0], &[]);
    let attic = room(0x101, [2.0, 2.0, 3.0], [8.0, 8.0, 9.0], &[(Vec3::NEG_Z, Some(0x100))]);
    for (above, start) in [(building(0x100), 0x001), (attic, 0x101)] {
        let mut physics = field([cellar(), above]);
        let id = spawn(&mut physics, ball(1, 0.5), at(HOME.cell(start), 5.0, 5.0, 6.0));
        let end = physics.transition(id, &at(HOME.cell(start), 5.0, 5.0, 1.5)).unwrap();
        assert_eq!(end.position.cell, HOME.cell(0x100));
    }
}

#[test]
fn the_pick_looks_across_landblock_borders() {
    let spheres = [Ball { center: Vec3A::new(-0.2, 12.0, 1.0), radius: 0.5 }];
    assert_eq!(field([]).find_cells(HOME.cell(1), &spheres, &mut CellList::default()), Some(CellId(0x4F50_0039)));
}

#[test]
fn a_vestibule_holds_the_body_though_the_outdoors_does_too() {
    for start in [0x001, 0x100, 0x101] {
        assert_eq!(cells(&house(), start, 4.1, 5.0).1, Some(0x100));
        assert_eq!(cells(&house(), start, 3.9, 5.0).1, Some(0x001));
    }
}

#[test]
fn a_caller_that_may_not_load_cells_gets_only_those_visible() {
    let reached = |flags| {
        let mut physics = house();
        let id = physics.create(human(1, Role::Creature));
        physics.place(id, at(HOME.cell(0x101), 4.3, 5.0, 0.005), flags).unwrap();
        physics[id].cells().iter().map(|cell| cell.index()).collect::<Vec<_>>()
    };
    assert_eq!(reached(PlaceFlags::PLACEMENT), [0x101, 0x100, 0x001]);
    assert_eq!(reached(PlaceFlags::DONT_CREATE_CELLS), [0x101, 0x100]);
}

#[test]
fn a_walker_changes_cell_on_the_very_tick_that_its_centre_leaves() {
    let mut physics = overlapping_rooms();
    let id = spawn(&mut physics, human(1, Role::Creature), at(HOME.cell(0x100), 7.05, 5.0, 0.005));
    let mut expected = 0x100;
    // Across the overlap and back, and then to and fro over all of it on alternate ticks.
    let speeds = [3.0; 40].into_iter().chain([-3.0; 32]).chain([69.0, -69.0].into_iter().cycle().take(10));
    let mut changes = 0;
    for speed in speeds {
        walk(&mut physics, id, EAST * speed, 1);
        let x = origin(&physics, id).x;
        let next = if x > 10.0 {
            0x101
        } else if x < 8.0 {
            0x100
        } else {
            expected
        };
        changes += usize::from(std::mem::replace(&mut expected, next) != next);
        assert_eq!(physics[id].cell(), Some(HOME.cell(expected)), "at x = {x}");
    }
    assert_eq!(changes, 12);
}

#[test]
fn the_cottage_walk_changes_cell_once_at_each_threshold_and_takes_the_stairs_smoothly() {
    let walks = simulate(&data("physics/walk.jsonl"));
    let (_, result) = walks.iter().find(|(case, _)| case["about"] == "cottage_round_trip").unwrap();
    let ticks = result["ticks"].as_array().unwrap();
    let mut visited: Vec<_> = ticks.iter().map(|tick| &tick["cell"].as_str().unwrap()[7..]).collect();
    visited.dedup();
    assert_eq!(visited, ["031", "170", "171", "175", "174", "175", "171", "170", "031"]);

    let heights: Vec<_> = ticks.iter().map(|tick| tick["origin"][2].as_f64().unwrap()).collect();
    let lowest = (0..heights.len()).min_by(|&a, &b| heights[a].total_cmp(&heights[b])).unwrap();
    assert!(heights[lowest] < 91.1 && ticks.iter().all(|tick| tick["on_walkable"] == true));
    // The cottage's floor lies 2 cm above the ground outside.
    assert!(
        heights[..lowest].is_sorted_by(|a, b| b - a < 0.021) && heights[lowest..].is_sorted_by(|a, b| a - b < 0.021)
    );
}

/// The published cottage has polygons but no trees, so each cell's hull is made from its faces.
fn retail_cottage(block: LandblockId) -> Physics {
    let file: Value = serde_json::from_slice(&std::fs::read(external("holtburg-cottage/cells.json")).unwrap()).unwrap();
    let rows: [[f32; 3]; 3] = serde_json::from_value(file["cell_to_landblock"]["rotation_rows"].clone()).unwrap();
    let origin = serde_json::from_value(file["cell_to_landblock"]["origin"].clone()).unwrap();
    let pose = Pose::from(Frame { origin, rotation: Quat::from_mat3(&Mat3::from_cols_array_2d(&rows)) });
    let id = |value: &Value| block.cell(value.as_str().unwrap().parse::<CellId>().unwrap().index());
    let plane = |face: &Value, flip: bool| {
        let [x, y, z, d] =
            serde_json::from_value::<[f32; 4]>(face["plane"].clone()).unwrap().map(|n| if flip { -n } else { n });
        pose.turn(Plane { normal: Vec3::new(x, y, z), d })
    };
    let rooms = file["cells"].as_array().unwrap().iter().map(|cell| {
        let list = |key: &str| cell[key].as_array().unwrap().iter();
        let faces_in = |portal: &Value| portal["flags"].as_u64().unwrap() & 2 != 0;
        let walls = list("physics_polygons").map(|face| plane(face, false));
        let portal = |portal: &Value| Portal {
            plane: plane(portal, faces_in(portal)),
            to: Some(id(&portal["other_cell"])).filter(|to| to.index() != 0xFFFF),
        };
        let room = Room {
            walls: Mesh { bsp: Arc::new(Bsp::new(Vec::new(), [[Vec3::ZERO]; 0])), pose, scale: 1.0 },
            hull: walls.chain(list("portals").map(|portal| plane(portal, !faces_in(portal)))).collect(),
            portals: list("portals").map(portal).collect(),
            visible: list("visible_cells").map(|cell| id(cell).index()).collect(),
            seen_outside: true,
            gates: Default::default(),
        };
        Cell::new(id(&cell["cell"]), CellKind::Room(Box::new(room)))
    });
    let mut physics = Physics::default();
    let yard = Cell { id: block.cell(0x31), ..building(0x170) };
    physics.landblock_arrived(Arc::new(Block::new(Terrain::flat(block, 94.0), rooms.chain([yard]))));
    physics
}

#[test]
#[ignore = "needs ACDREAM_TEST_EXTERNAL"]
fn external_picks_in_the_holtburg_cottage_are_those_of_the_original_client() {
    let physics = retail_cottage(LandblockId(0xA9B4));
    let log = std::fs::read_to_string(external("holtburg-cottage/find-cell-list-threshold.log")).unwrap();
    let picks: Vec<_> = log.lines().filter(|line| line.starts_with("[fcl]")).collect();
    assert_eq!(picks.len(), 19);
    for line in picks {
        let field = |name: &str| line.split_whitespace().find_map(|pair| pair.strip_prefix(name)).unwrap();
        let feet = Vec3::from(["px=", "py=", "pz="].map(|name| field(name).parse().unwrap()));
        let spheres = [0.475, 1.35].map(|height| Ball { center: Vec3A::from(feet) + Vec3A::Z * height, radius: 0.48 });
        let picked = physics.find_cells(field("seed=").parse().unwrap(), &spheres, &mut CellList::default());
        assert_eq!(picked, field("picked=").parse().ok(), "{line}");
    }
}
