//! Builds a landblock's cells, and makes each of its fixed objects solid in every cell that it reaches.

use smallvec::SmallVec;

use super::trees::RoomShapes;
use crate::codec::ObjectId;
use crate::content::{self, Library, Outdoors, Placed};
use crate::dat::{self, CellPortal, PortalFlags, Record};
use crate::geometry::{
    self, Block, Building, Cell, CellKind, Collider, Extent, LongCellList, Mesh, Portal, Pose, Room,
};
use crate::space::{CellId, Plane};

/// Each solid piece of each object is copied into each cell that the object reaches, so small records can multiply
/// into gigabytes. All of retail's interiors together hold 597,863 objects.
const MAX_FIXTURES: usize = 1_000_000;

/// `barriers` lists the outdoor cells that belong to a house, each with that house.
pub(in crate::content) fn build_block<'a>(
    library: &Library,
    outdoors: &Outdoors,
    interiors: impl Iterator<Item = &'a content::Cell> + Clone,
    barriers: &[(CellId, ObjectId)],
) -> Block {
    let mut block = Block::new(outdoors.terrain.clone(), interiors.clone().filter_map(|cell| room(library, cell)));
    for source in &outdoors.buildings {
        if let Some(Cell { kind: CellKind::Land(buildings), .. }) = block.get_mut(source.shell.position.cell) {
            buildings.push(building(source));
        }
    }
    for &(id, house) in barriers {
        if let Some(cell) = block.get_mut(id) {
            cell.barrier = Some(house);
        }
    }
    let mut objects = outdoors.statics.iter().chain(&outdoors.scenery).chain(interiors.flat_map(|cell| &cell.statics));
    if objects.try_fold(MAX_FIXTURES, |room_left, object| add_object(&mut block, object, room_left)).is_none() {
        let id = dat::Landblock::data_id(block.id());
        let reason = format!("has over {MAX_FIXTURES} solid pieces, and the rest can be walked through");
        library.tolerate::<()>(id, Err(content::Error::Invalid { id, reason }));
    }
    block
}

fn room(library: &Library, cell: &content::Cell) -> Option<Cell> {
    let record = &cell.record;
    let shapes = library.cached(record.environment, || Ok(RoomShapes::new(&cell.environment))).ok()?;
    let (shape, pose) = (shapes.0.get(&record.shape.into())?, Pose::from(record.frame));
    let portal = |portal: &CellPortal| {
        let Plane { normal, d } = pose.turn((*shape.planes.get(usize::from(portal.polygon))?)?);
        let outwards = if portal.flags.contains(PortalFlags::FACES_OWNER) { -1.0 } else { 1.0 };
        let to = portal.leads_to(cell.id);
        Some(Portal { plane: Plane { normal: normal * outwards, d: d * outwards }, to })
    };
    let room = Room {
        walls: Mesh { bsp: shape.walls.clone(), pose, scale: 1.0 },
        hull: shape.hull.iter().map(|&plane| pose.turn(plane)).collect(),
        portals: record.portals.iter().filter_map(portal).collect(),
        visible: record.visible_cells.clone(),
        seen_outside: record.seen_outside,
        gates: Default::default(),
    };
    Some(Cell { barrier: record.restriction, ..Cell::new(cell.id, CellKind::Room(Box::new(room))) })
}

fn building(source: &content::Building) -> Building {
    let Placed { model, position, scale } = &source.shell;
    let mut entrances = Vec::new();
    for portal in source.portals.iter().filter(|portal| portal.other_portal != CellPortal::OUTDOORS) {
        let room = position.cell.landblock().cell(portal.other_cell);
        if !entrances.contains(&room) {
            entrances.push(room);
        }
    }
    Building {
        shell: model.collision.meshes(position.frame, *scale, &[]).next().map(|mesh| Collider::Mesh(mesh).into()),
        entrances,
    }
}

/// Returns how many more fixtures there is room for. `None` if the object does not fit.
fn add_object(block: &mut Block, object: &Placed, room_left: usize) -> Option<usize> {
    let (shape, frame) = (&object.model.collision, object.position.frame);
    let colliders: SmallVec<[_; 4]> = if shape.has_bsp() {
        shape.meshes(frame, object.scale, &[]).map(Collider::Mesh).collect()
    } else {
        shape.rounds(frame, object.scale).map(Collider::Round).collect()
    };
    let cells = if colliders.is_empty() { SmallVec::new() } else { cells_reached(block, object) };
    let room_left = room_left.checked_sub(cells.len() * colliders.len())?;
    for cell in cells {
        colliders.iter().for_each(|collider| block.add_fixture(cell, collider.clone()));
    }
    Some(room_left)
}

/// As in the original, an object's scale plays no part in this, so a very large tree can be walked into from next door.
fn cells_reached(block: &Block, object: &Placed) -> SmallVec<[CellId; 8]> {
    let (shape, frame) = (&object.model.collision, object.position.frame);
    let (mut list, mut abroad) = (LongCellList::default(), SmallVec::<[CellId; 8]>::new());
    let Some(start) = block.get(object.position.cell) else { return abroad };
    let mut note = |id: CellId| {
        if id.landblock() != block.id() && !abroad.contains(&id) {
            abroad.push(id);
        }
    };
    if shape.has_bsp() || shape.cylinders.is_empty() {
        let parts: SmallVec<[_; 4]> = shape.extents(frame, 1.0, &[]).collect();
        list.gather_parts(block, start, &parts);
        Extent::squares_touched(block.id(), &parts).for_each(note);
    } else {
        let feet: SmallVec<[_; 4]> = shape.cylinder_feet(frame).collect();
        list.gather(block, start, &feet);
        list.keep_visible_from(start);
        geometry::squares_touched(block.id(), &feet, &mut note);
    }
    let outdoors = list.ids().any(CellId::is_outdoor);
    list.ids().chain(abroad.into_iter().filter(|_| outdoors)).collect()
}
