//! The interior cells of one landblock: their walls, furniture and lamps.

use std::sync::Arc;

use glam::Affine3A;
use smallvec::SmallVec;

use super::material::Dress;
use super::mesh::{Face, MeshBuilder};
use super::prop::Placer;
use super::{Assets, Mesh, Static};
use crate::codec::DataId;
use crate::content::{Cell, Landblock};
use crate::render::gpu::Lease;
use crate::render::gpu::layout::{Lamp, LampRange};
use crate::render::view::{Rooms, enclose_points, transformed};
use crate::space::{CellId, LandblockId};

/// Cells with the same shape and surfaces share one mesh, since lamps are not baked into it.
pub type WallsKey = (DataId, u16, SmallVec<[DataId; 8]>);

pub struct Interior {
    pub rooms: Rooms,
    /// By interior index.
    contents: Vec<Option<Room>>,
    pub furniture: Vec<Furniture>,
    /// The furniture that reaches out through a doorway.
    pub protruding: Vec<usize>,
    _lamps: Lease,
}

pub struct Room {
    pub walls: Option<Arc<Mesh>>,
    pub transform: Affine3A,
    pub lamps: LampRange,
    /// No daylight reaches it.
    pub sealed: bool,
    /// All that reaches into it.
    pub furniture: Vec<usize>,
}

/// Something static that is at least partly indoors.
pub struct Furniture {
    pub item: Static,
    pub cells: SmallVec<[CellId; 4]>,
    pub protrudes: bool,
}

impl Interior {
    #[inline]
    pub fn room(&self, cell: CellId) -> Option<&Room> {
        self.contents.get(cell.interior_index()?)?.as_ref()
    }

    /// Adds a static object to every cell that it reaches into. The landblock's exterior draws outdoor ones outdoors.
    fn furnish(&mut self, home: CellId, item: Static) {
        let reach = self.rooms.reach(home, item.bounds());
        if reach.cells.is_empty() {
            return;
        }
        let (index, protrudes) = (self.furniture.len(), reach.outdoors && !home.is_outdoor());
        for cell in reach.cells.iter().filter_map(|cell| cell.interior_index()) {
            self.contents.get_mut(cell).into_iter().flatten().for_each(|room| room.furniture.push(index));
        }
        self.protruding.extend(protrudes.then_some(index));
        self.furniture.push(Furniture { item, cells: reach.cells[..].into(), protrudes });
    }
}

impl Assets {
    pub fn interior(&self, id: LandblockId) -> Option<Interior> {
        let subject = format_args!("landblock {id}");
        let block = self.or_report(subject, self.library.landblock(id))??;
        let mut placer = Placer::new(self);
        let shining: Vec<_> = block.cells().map(|cell| lamps_shining_on(cell, &block, &mut placer)).collect();
        let lamps = self.or_report(subject, self.memory.lamps.add(&shining.concat()))?;
        let (mut contents, mut first_lamp) = (Vec::new(), lamps.start());
        for (cell, shining) in block.cells().zip(&shining) {
            let index = cell.id.interior_index()?;
            contents.resize_with(contents.len().max(index + 1), || None);
            contents[index] = Some(Room {
                walls: self.walls(cell),
                transform: cell.record.frame.to_affine(),
                lamps: LampRange::new(first_lamp, shining.len()),
                sealed: !cell.record.seen_outside,
                furniture: Vec::new(),
            });
            first_lamp += shining.len() as u32;
        }
        let rooms = Rooms::new(&block);
        let mut interior = Interior { rooms, contents, furniture: Vec::new(), protruding: Vec::new(), _lamps: lamps };
        for placed in block.cells().flat_map(|cell| &cell.statics).chain(&block.outdoors.statics) {
            placer.place(placed).into_iter().for_each(|item| interior.furnish(placed.position.cell, item));
        }
        Some(interior)
    }

    fn walls(&self, cell: &Cell) -> Option<Arc<Mesh>> {
        let (record, shape) = (&cell.record, cell.shape());
        self.walls.get((record.environment, record.shape, record.surfaces.clone()), |(environment, _, surfaces)| {
            let materials = self.materials(surfaces, &Dress::default());
            let mut builder = MeshBuilder::default();
            for (id, polygon) in (0..=u16::MAX).zip(&shape.polygons) {
                for face in Face::of(polygon) {
                    // The original skips all untextured faces. Other files use them for plain ceilings.
                    if let Some(Some(material)) = materials.get(face.surface)
                        && (material.textured || face.has_uvs() && !shape.portals.contains(&id))
                    {
                        builder.add_face(&face, &shape.vertices, material);
                    }
                }
            }
            self.or_report(format_args!("environment {environment}"), builder.finish(self, 0))?
        })
    }
}

/// The nearest lamps that reach a cell, from itself and the cells that it can see.
fn lamps_shining_on(cell: &Cell, block: &Landblock, placer: &mut Placer) -> Vec<Lamp> {
    let bounds = enclose_points(cell.shape().vertices.iter().map(|vertex| vertex.position));
    let bounds = transformed(bounds, &cell.record.frame.to_affine());
    let others = cell.record.visible_cells.iter().filter(|&&index| index != cell.id.index());
    let sources = others.filter_map(|&index| block.cell(block.id.cell(index))).chain([cell]);
    let mut lamps = Vec::new();
    for placed in sources.flat_map(|source| &source.statics) {
        lamps.extend(placer.look(&placed.model).lamps.iter().map(|lamp| lamp.placed(&placed.position.frame)));
    }
    lamps.retain(|lamp| lamp.position.distance(bounds.center) < bounds.radius + lamp.range());
    lamps.sort_by(|a, b| a.position.distance(bounds.center).total_cmp(&b.position.distance(bounds.center)));
    lamps.truncate(LampRange::MOST);
    lamps
}
