//! Padding for the cell file: mazes along the map's western edge, and a mainland with hamlets everywhere else.

use std::io::{Seek, Write};

use glam::{IVec2, Vec2};
use serde::Deserialize;

use super::maze::Pieces;
use super::{Budget, Output, Own};
use crate::dat::{DatFile, EnvCell, Kind, Landblock, LandblockInfo, Record};
use crate::geometry::terrain::POINTS;
use crate::sandbox::world::WorldError;
use crate::sandbox::world::description::find;
use crate::sandbox::world::land::{Mainland, vertex};
use crate::sandbox::world::noise::Noise;
use crate::sandbox::world::plan::{FIRST_CELL, Layout};
use crate::sandbox::world::site::{THRESHOLD, dungeon_landblock};
use crate::space::{CELL_SIZE, Frame, LandblockId, rotation_to_heading};

/// The outdoor cells of a hamlet that get a house each, and the vertices that are levelled under them.
const PLOTS: [IVec2; 4] = [IVec2::new(3, 3), IVec2::new(4, 3), IVec2::new(3, 4), IVec2::new(4, 4)];
const LEVELLED: std::ops::RangeInclusive<i32> = 3..=5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cells {
    landblocks: u64,
    /// Landblocks that have buildings, objects or interior cells.
    infos: u64,
    hamlets: u64,
    buildings: u64,
    /// The plan that they are all built to.
    house: String,
    interior_cells: u64,
    /// Of those, the ones that no landblock counts.
    uncounted_cells: u64,
    maze_sizes: Vec<usize>,
    largest_maze: (LandblockId, usize),
}

/// The size of share `index` when `total` is dealt out evenly into `shares`.
fn share(total: u64, shares: u64, index: u64) -> u64 {
    total * (index + 1) / shares - total * index / shares
}

impl Cells {
    pub fn records(&self) -> u64 {
        self.landblocks + self.infos + self.interior_cells + 1
    }

    pub fn pad<W: Write + Seek>(&self, own: &Own, output: &mut Output<W>) -> Result<(), WorldError> {
        let records = own.records(DatFile::Cell);
        let own_count = |kind| records.keys().filter(|&&id| Kind::of(DatFile::Cell, id) == kind).count() as u64;
        let free: Vec<LandblockId> = (0..=u16::MAX)
            .filter_map(|number| LandblockId::at(LandblockId(number).coords()))
            .filter(|&id| !records.contains_key(&Landblock::data_id(id)))
            .take((self.landblocks - own_count(Kind::Landblock)) as usize)
            .collect();
        let (mazes, land) = free.split_at((self.infos - own_count(Kind::LandblockInfo) - self.hamlets) as usize);
        let (before, lands) = (output.records, land.len() as u64);
        self.add_mainland(own, land, output)?;
        let in_houses = output.records - before - lands - self.hamlets;
        self.add_mazes(&own.maze, mazes, self.interior_cells - own_count(Kind::EnvCell) - in_houses, output)
    }

    fn add_mainland<W: Write + Seek>(
        &self,
        own: &Own,
        ids: &[LandblockId],
        output: &mut Output<W>,
    ) -> Result<(), WorldError> {
        let (mainland, house) = (Mainland::new(&own.island, Noise::new()), find(&own.layouts, &self.house)?);
        let mut hamlets = 0;
        for (index, &id) in (0..).zip(ids) {
            let mut landblock = mainland.landblock(id);
            if share(self.hamlets, ids.len() as u64, index) > 0 {
                let level = landblock.heights[POINTS / 2];
                let levelled =
                    (0..POINTS).filter(|&point| vertex(point).to_array().iter().all(|n| LEVELLED.contains(n)));
                levelled.for_each(|point| landblock.heights[point] = level);
                let plots = &PLOTS[..share(self.buildings, self.hamlets, hamlets) as usize];
                add_hamlet(id, house, plots, own.island.metres(level), output)?;
                (landblock.has_info, hamlets) = (true, hamlets + 1);
            }
            output.add(id, &landblock)?;
        }
        Ok(())
    }

    /// Sizes are drawn at random, and the last maze takes whatever brings the total to `cells`.
    fn add_mazes<W: Write + Seek>(
        &self,
        pieces: &Pieces,
        ids: &[LandblockId],
        cells: u64,
        output: &mut Output<W>,
    ) -> Result<(), WorldError> {
        let stock: Vec<_> = self.maze_sizes.iter().map(|&rooms| (rooms as i64, pieces.maze(rooms))).collect();
        let (largest, largest_rooms) = self.largest_maze;
        let mut budget =
            Budget::new(ids.len() as u64 - 1, (cells - self.uncounted_cells) as i64 - largest_rooms as i64);
        for (index, &id) in (0..).zip(ids) {
            let rooms = match budget.picks {
                _ if id == largest => &pieces.maze(largest_rooms),
                1 => &pieces.maze(std::mem::take(&mut budget.weight) as usize),
                _ => budget.pick(&stock),
            };
            let stray =
                EnvCell { portals: Default::default(), visible_cells: Vec::new(), shape: 0, ..rooms[0].clone() };
            let strays = std::iter::repeat_n(&stray, share(self.uncounted_cells, ids.len() as u64, index) as usize);
            for (id, cell) in (FIRST_CELL..).map(|index| id.cell(index)).zip(rooms.iter().chain(strays)) {
                output.add(id, &EnvCell { id, ..cell.clone() })?;
            }
            output.add(id, &LandblockInfo { cell_count: rooms.len() as u32, ..LandblockInfo::default() })?;
            output.add(id, &dungeon_landblock())?;
        }
        Ok(())
    }
}

fn add_hamlet<W: Write + Seek>(
    id: LandblockId,
    house: &Layout,
    plots: &[IVec2],
    ground: f32,
    output: &mut Output<W>,
) -> Result<(), WorldError> {
    let mut info = LandblockInfo::default();
    for plot in plots {
        let origin = ((plot.as_vec2() + Vec2::splat(0.5)) * CELL_SIZE).extend(ground + THRESHOLD);
        let frame = Frame { origin, rotation: rotation_to_heading(f32::from(id.0) + origin.x) };
        house.build(id, frame, &mut info).iter().try_for_each(|cell| output.add(cell.id, cell))?;
    }
    Ok(output.add(id, &info)?)
}
