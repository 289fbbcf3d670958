//! What the built records must hold to, whatever the description says.

use std::collections::{BTreeMap, BTreeSet};

use acdream::codec::DataId;
use acdream::content::{Cell, World};
use acdream::dat::{IdMap, PortalFlags, Region, Setup};
use acdream::space::{CELL_SIZE, CellId, Plane};
use glam::Vec3;

use super::SANDBOX;

/// The landblocks that have interior cells.
fn interiors() -> World {
    let (library, population) = &*SANDBOX;
    let mut world = World::default();
    for id in population.interiors.keys().map(|cell| cell.landblock()) {
        world.insert(id, library.landblock(id).unwrap());
    }
    world
}

fn cells(world: &World) -> impl Iterator<Item = &Cell> {
    world.landblocks().flat_map(|landblock| landblock.cells())
}

fn corners(cell: &Cell, polygon: u16) -> Vec<Vec3> {
    let (shape, frame) = (cell.shape(), cell.record.frame);
    let vertices = shape.polygons[usize::from(polygon)].vertices.iter();
    vertices.map(|&vertex| frame.to_parent(shape.vertices[usize::from(vertex)].position)).collect()
}

#[test]
fn the_player_has_the_originals_body() {
    let (library, population) = &*SANDBOX;
    assert_eq!(
        (population.player.setup, population.player.motion_table),
        (DataId(0x0200_0001), Some(DataId(0x0900_0001)))
    );
    let setup = library.record::<Setup>(population.player.setup).unwrap();
    let spheres: Vec<_> = setup.spheres.iter().map(|sphere| (sphere.center.z, sphere.radius)).collect();
    assert_eq!(spheres, [(0.475, 0.48), (1.35, 0.48)]);
    assert_eq!((setup.height, setup.step_up, setup.step_down), (1.835, 0.6, 1.5));
}

#[test]
fn portals_face_as_their_flags_say_and_lead_back() {
    let world = interiors();
    assert_eq!(cells(&world).count(), SANDBOX.1.interiors.len());
    for cell in cells(&world) {
        let all = cell.shape().vertices.iter().map(|vertex| cell.record.frame.to_parent(vertex.position));
        let centre = all.sum::<Vec3>() / cell.shape().vertices.len() as f32;
        assert!(!cell.record.portals.is_empty(), "{} is cut off", cell.id);
        for portal in &cell.record.portals {
            let points = corners(cell, portal.polygon);
            let plane = Plane::through(points[0], (points[1] - points[0]).cross(points[2] - points[0]));
            assert_eq!(plane.distance(centre) > 0.0, portal.flags.contains(PortalFlags::FACES_OWNER), "{}", cell.id);
            if !portal.flags.contains(PortalFlags::EXIT) {
                let other = world.cell(cell.id.landblock().cell(portal.other_cell)).unwrap();
                let back = &other.record.portals[usize::from(portal.other_portal)];
                assert_eq!((back.other_cell, corners(other, back.polygon)), (cell.id.index(), points));
            }
        }
    }
}

/// An edge that no other polygon shares, corner for corner, would show as a crack.
#[test]
fn the_dungeon_is_watertight() {
    let (world, dungeon) = (interiors(), SANDBOX.1.places["dungeon"].cell.landblock());
    let mut edges = BTreeMap::new();
    for cell in world.get(dungeon).unwrap().cells() {
        for polygon in (0..cell.shape().polygons.len() as u16).filter(|id| !cell.shape().portals.contains(id)) {
            let points: Vec<_> =
                corners(cell, polygon).iter().map(|point| (point + 0.0).to_array().map(f32::to_bits)).collect();
            edges.extend(points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| ((from, to), cell.id)));
        }
    }
    let cracked: BTreeSet<CellId> =
        edges.iter().filter(|((from, to), _)| !edges.contains_key(&(*to, *from))).map(|(_, cell)| *cell).collect();
    assert!(edges.len() > 200 && cracked.is_empty(), "{cracked:?}");
}

/// Only bodies that reach into a building's own outdoor cell collide with it, and each such cell has room for one.
#[test]
fn each_building_has_an_outdoor_cell_to_itself() {
    let (world, mut taken) = (interiors(), BTreeSet::new());
    for building in world.landblocks().flat_map(|landblock| &landblock.outdoors.buildings) {
        let (position, mesh) = (building.shell.position, building.shell.model.parts[0].mesh.as_ref().unwrap());
        assert!(taken.insert(position.cell), "two buildings share {}", position.cell);
        for &vertex in mesh.physics.as_ref().unwrap().polygons.iter().flat_map(|polygon| &polygon.vertices) {
            let point = position.frame.to_parent(mesh.vertices[usize::from(vertex)].position);
            assert_eq!(
                (point.truncate() / CELL_SIZE).floor().as_ivec2(),
                position.cell.local_coords(),
                "{}",
                position.cell
            );
        }
    }
    assert!(!taken.is_empty());
}

#[test]
fn the_first_id_map_names_what_a_server_needs() {
    let (library, population) = &*SANDBOX;
    let index = library.record::<IdMap>(DataId(0x2500_0001)).unwrap();
    let (number, _) = index.client_names.iter().find(|(_, name)| name.0 == "setup:human").unwrap();
    assert_eq!(index.client_ids[number], population.player.setup);
}

#[test]
fn a_headless_world_lacks_only_what_is_seen_or_heard() {
    let acdream::sandbox::world::World { dats, population } = acdream::sandbox::world::World::build_headless().unwrap();
    assert!(population == SANDBOX.1);
    let mut lacking = BTreeSet::new();
    for directory in SANDBOX.0.dats().directories() {
        for record in directory.records() {
            match dats.bytes(directory.file, record.id) {
                // Only the whole region names the masks that blend the ground's textures.
                Ok(bytes) => assert!(bytes == record.bytes().unwrap() || record.id == Region::ID, "{}", record.id),
                Err(_) => _ = lacking.insert(record.id.type_byte()),
            }
        }
    }
    // Palettes, textures, images, surfaces, waves and the index.
    assert_eq!(Vec::from_iter(lacking), [0x04, 0x05, 0x06, 0x08, 0x0A, 0x25]);
}
