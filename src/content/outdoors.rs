//! The outdoor half of a landblock.

use super::{Error, Library, Placed, scenery};
use crate::dat::{self, BuildingPortal, LandblockInfo, Record};
use crate::geometry::terrain::{Cover, Terrain};
use crate::space::{Frame, LandblockId, Position};

#[derive(Debug)]
pub struct Outdoors {
    pub terrain: Terrain,
    pub buildings: Vec<Building>,
    /// Objects that the landblock lists.
    pub statics: Vec<Placed>,
    /// Objects that its terrain implies.
    pub scenery: Vec<Placed>,
}

#[derive(Debug)]
pub struct Building {
    /// Its position names the outdoor cell that the building belongs to.
    pub shell: Placed,
    pub portals: Vec<BuildingPortal>,
}

impl Outdoors {
    /// Also returns the info record, which says what else the landblock holds. `None` if the files lack it.
    pub(super) fn load(library: &Library, id: LandblockId) -> Result<Option<(Self, LandblockInfo)>, Error> {
        let record = match library.dats().read::<dat::Landblock>(id) {
            Err(error) if error.is_missing() => return Ok(None),
            result => result?,
        };
        let heights = record.heights.map(|height| library.region().land.heights[usize::from(height)]);
        let terrain = Terrain::new(id, heights, record.terrain.map(|word| Cover(word.0)));

        let read_info = || library.tolerate(LandblockInfo::data_id(id), library.dats().read::<LandblockInfo>(id));
        let info = record.has_info.then(read_info).flatten().unwrap_or_default();
        let place = |model, frame| Placed::load(library, model, outdoors_in(id, frame)?, 1.0);
        let build = |building: &dat::Building| {
            Some(Building { shell: place(building.model, building.frame)?, portals: building.portals.to_vec() })
        };
        let buildings: Vec<_> = info.buildings.iter().filter_map(build).collect();
        let statics = info.objects.iter().filter_map(|object| place(object.model, object.frame)).collect();
        let scenery = scenery::grow(library, &terrain, &buildings);
        Ok(Some((Self { terrain, buildings, statics, scenery }, info)))
    }
}

/// Where a frame lies outdoors, unless that is beyond its own landblock.
pub(super) fn outdoors_in(block: LandblockId, frame: Frame) -> Option<Position> {
    Position { cell: block.cell(1), frame }.to_outdoors().filter(|position| position.cell.landblock() == block)
}
