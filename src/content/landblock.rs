//! A landblock with everything fixed in it: terrain, buildings, interior cells, objects and scenery.

use std::sync::Arc;

use super::{Error, Library, Outdoors, Placed, collision};
use crate::codec::DataId;
use crate::dat::{self, CellShape, EnvCell, Environment, Record};
use crate::space::{CellId, LandblockId, Position};

/// The low halves that an interior cell's id can have.
const INTERIOR_INDICES: std::ops::RangeInclusive<u16> = 0x100..=0xFFFD;

#[derive(Debug)]
pub struct Landblock {
    pub id: LandblockId,
    pub outdoors: Outdoors,
    /// Whether the outdoors can be seen from any interior cell. In a dungeon it cannot.
    pub leads_outside: bool,
    pub collision: Arc<collision::Block>,
    /// By [`CellId::interior_index`]. A missing or broken cell leaves a gap.
    cells: Vec<Option<Cell>>,
}

/// An interior cell: a room, a stair or a piece of a dungeon.
#[derive(Debug)]
pub struct Cell {
    pub id: CellId,
    pub record: EnvCell,
    /// It holds the shape that `record` names.
    pub environment: Arc<Environment>,
    pub statics: Vec<Placed>,
}

impl Landblock {
    /// Only broken terrain is an error. Anything else that is broken is logged and left out.
    /// It always builds anew, where [`Library::landblock`] shares one copy.
    pub fn load(library: &Library, id: LandblockId) -> Result<Option<Self>, Error> {
        let Some((outdoors, info)) = Outdoors::load(library, id)? else { return Ok(None) };
        let restrictions = info.restrictions.iter().flat_map(|table| table.iter());
        let restrictions: Vec<_> = restrictions.map(|(&cell, &house)| (cell, house)).collect();
        let cells = load_cells(library, id, info.cell_count);
        let leads_outside =
            !outdoors.buildings.is_empty() || cells.iter().flatten().any(|cell| cell.record.seen_outside);
        let collision = Arc::new(collision::build_block(library, &outdoors, cells.iter().flatten(), &restrictions));
        Ok(Some(Self { id, outdoors, leads_outside, collision, cells }))
    }

    /// One of its interior cells. Only the low half of the id is read.
    pub fn cell(&self, id: CellId) -> Option<&Cell> {
        self.cells.get(id.interior_index()?)?.as_ref()
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().flatten()
    }

    /// The heap memory that it does not share with other landblocks. Collision data about doubles the plain lists.
    pub(super) fn estimated_bytes(&self) -> usize {
        let objects = self.outdoors.statics.len()
            + self.outdoors.scenery.len()
            + self.cells().map(|c| c.statics.len()).sum::<usize>();
        let visible_lists: usize = self.cells().map(|cell| size_of_val(&cell.record.visible_cells[..])).sum();
        size_of::<Outdoors>() + 2 * (size_of_val(&self.cells[..]) + objects * size_of::<Placed>() + visible_lists)
    }
}

/// The original files hold more cells than their landblocks declare, so this reads on until one is missing.
fn load_cells(library: &Library, block: LandblockId, declared: u32) -> Vec<Option<Cell>> {
    let ids = INTERIOR_INDICES.map(|index| block.cell(index)).zip(0..);
    ids.take_while(|&(id, count)| count < declared || library.dats().contains::<EnvCell>(id))
        // Reported under the landblock's id: an incomplete cell file would otherwise log thousands of lines.
        .map(|(id, _)| library.tolerate(dat::Landblock::data_id(block), Cell::load(library, id)))
        .collect()
}

impl Cell {
    fn load(library: &Library, id: CellId) -> Result<Self, Error> {
        let record = library.dats().read::<EnvCell>(id)?;
        let environment = library.record::<Environment>(record.environment)?;
        if !environment.shapes.contains_key(&record.shape.into()) {
            let reason = format!("names shape {}, which {} lacks", record.shape, record.environment);
            return Err(Error::Invalid { id: DataId(id.0), reason });
        }
        let place = |object: &dat::StaticObject| {
            Placed::load(library, object.model, Position { cell: id, frame: object.frame }, 1.0)
        };
        Ok(Self { id, environment, statics: record.objects.iter().filter_map(place).collect(), record })
    }

    pub fn shape(&self) -> &CellShape {
        &self.environment.shapes[&self.record.shape.into()]
    }
}
