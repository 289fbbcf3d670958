//! Worlds and bodies for the tests: the invented town, and small ones built here from boxes.

use std::sync::{Arc, LazyLock};

use acdream::codec::{DataId, ObjectId};
use acdream::content::Library;
use acdream::content::collision::{Shape, ShapePart, Volume};
use acdream::dat::Dats;
use acdream::geometry::terrain::Terrain;
use acdream::geometry::{Aabb, Block, Bsp, Building, Cell, CellKind, Mesh, Node, NodeKind, Polygon, Portal, Room};
use acdream::physics::{BodyId, BodySpec, Drive, Physics, Placement, Role};
use acdream::space::{CellId, Frame, LandblockId, Plane, Position, Sphere};
use glam::{Quat, Vec3};

use crate::support::data;

pub const TICK: f32 = 1.0 / 30.0;
/// The landblock of the hand-built worlds. Its ground is level, at a height of zero.
pub const HOME: LandblockId = LandblockId(0x5050);

pub static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library::new(Dats::open(&data("physics/dats")).unwrap()).unwrap());

/// All of the invented world.
pub fn town() -> Physics {
    let mut physics = Physics::default();
    for id in LandblockId(0xA9B4).within(1).chain([LandblockId(0x0163)]) {
        physics.landblock_arrived(LIBRARY.landblock(id).unwrap().unwrap().collision.clone());
    }
    physics
}

/// Level ground in and around [`HOME`], with these cells.
pub fn field(cells: impl IntoIterator<Item = Cell>) -> Physics {
    let mut physics = Physics::default();
    for id in HOME.within(1) {
        physics.landblock_arrived(Arc::new(Block::new(Terrain::flat(id, 0.0), [])));
    }
    physics.landblock_arrived(Arc::new(Block::new(Terrain::flat(HOME, 0.0), cells)));
    physics
}

pub fn at(cell: CellId, x: f32, y: f32, z: f32) -> Position {
    Position::new(cell, Vec3::new(x, y, z), Quat::IDENTITY)
}

/// On the ground, measured from the corner of [`HOME`].
pub fn outdoors(x: f32, y: f32) -> Position {
    at(HOME.cell(1), x, y, 0.005).to_outdoors().unwrap()
}

pub fn origin(physics: &Physics, id: BodyId) -> Vec3 {
    physics[id].position().unwrap().frame.origin
}

pub fn human(object: u32, role: Role) -> BodySpec {
    BodySpec { role, ..BodySpec::new(ObjectId(object), LIBRARY.model(DataId(0x0200_0001)).unwrap().collision.clone()) }
}

/// One sphere that rests on its origin, and takes no steps.
pub fn ball(object: u32, radius: f32) -> BodySpec {
    let spheres = vec![Sphere { center: Vec3::Z * radius, radius }];
    BodySpec::new(ObjectId(object), Arc::new(Shape { spheres, ..Shape::default() }))
}

/// A solid box.
pub fn slab(object: u32, low: [f32; 3], high: [f32; 3]) -> BodySpec {
    let bsp = solid(low.into(), high.into());
    let volume =
        Volume { aabb: Aabb::around([low.into(), high.into()].into_iter()), sphere: bsp.bounds(), bsp: Some(bsp) };
    let parts = vec![ShapePart { rest: Frame::IDENTITY, scale: 1.0, volume }];
    BodySpec::new(ObjectId(object), Arc::new(Shape { parts, ..Shape::default() }))
}

pub fn spawn(physics: &mut Physics, spec: BodySpec, position: Position) -> BodyId {
    let id = physics.create(spec);
    assert_eq!(physics.spawn(id, position), Ok(Placement::Committed));
    id
}

/// Steps a body that faces north and tries to go at `velocity`.
pub fn walk(physics: &mut Physics, id: BodyId, velocity: Vec3, ticks: usize) {
    for _ in 0..ticks {
        let offset = physics[id].root_motion(Frame::at(velocity * TICK));
        physics.step(id, TICK, Drive { offset, launch: None });
    }
}

/// A room that is a box with a floor and no walls. Each portal is the side that it is on and the cell beyond.
/// It has no floor if a portal is there, and it sees the rooms beyond its portals.
pub fn room(index: u16, low: [f32; 3], high: [f32; 3], portals: &[(Vec3, Option<u16>)]) -> Cell {
    let (low, high) = (Vec3::from(low), Vec3::from(high));
    let side = |outward: Vec3| Plane::through(if outward.element_sum() > 0.0 { high } else { low }, outward);
    let floor = if portals.iter().any(|(outward, _)| *outward == Vec3::NEG_Z) {
        Arc::new(Bsp::new(Vec::new(), [[Vec3::ZERO]; 0]))
    } else {
        solid(low - Vec3::Z, high.with_z(low.z))
    };
    let room = Room {
        walls: Mesh { bsp: floor, pose: Frame::IDENTITY.into(), scale: 1.0 },
        hull: SIDES.iter().map(|&outward| Plane { normal: -outward, d: -side(outward).d }).collect(),
        portals: portals
            .iter()
            .map(|&(outward, to)| Portal { plane: side(outward), to: to.map(|to| HOME.cell(to)) })
            .collect(),
        visible: portals.iter().filter_map(|&(_, to)| to).collect(),
        seen_outside: true,
        gates: Default::default(),
    };
    Cell::new(HOME.cell(index), CellKind::Room(Box::new(room)))
}

/// The first outdoor cell, with a building that has no shell and leads to one room.
pub fn building(entrance: u16) -> Cell {
    Cell::new(HOME.cell(1), CellKind::Land(vec![Building { shell: None, entrances: vec![HOME.cell(entrance)] }]))
}

const SIDES: [Vec3; 6] = [Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y];

/// A chain of the box's six planes, with one solid leaf behind them all.
fn solid(low: Vec3, high: Vec3) -> Arc<Bsp> {
    let (center, half) = ((low + high) / 2.0, (high - low) / 2.0);
    let faces = SIDES.map(|normal| {
        let across = Vec3::new(normal.z, normal.x, normal.y);
        let up = normal.cross(across);
        [-across - up, across - up, across + up, up - across].map(|corner| center + (normal + corner) * half)
    });
    let splits = faces.iter().zip(1..).map(|(face, next)| NodeKind::Split {
        plane: Polygon::plane_of(face).unwrap(),
        front: None,
        back: Some(next),
    });
    let kinds = splits.chain([NodeKind::Leaf { solid: true, polygons: (0..6).collect() }]);
    Arc::new(Bsp::new(
        kinds.map(|kind| Node { bounds: Sphere { center, radius: half.length() }, kind }).collect(),
        faces,
    ))
}
