//! Keeps the landblocks around the viewer ready to draw, and lets go of the rest.

use rustc_hash::FxHashMap;

use super::assets::{Exterior, Interior, Job, Room, Workshop};
use super::view::Rooms;
use crate::space::{CellId, LandblockId};

/// How many landblocks away a building's inside shows through its doors.
const INTERIOR_RADIUS: u32 = 2;
/// The horizon is loaded a little at a time, so that other work on the pool does not queue behind all of it.
const MOST_UNFINISHED: usize = 16;

#[derive(Default)]
pub struct Landscape {
    /// The viewer's landblock, unless the viewer is in a dungeon.
    centre: Option<LandblockId>,
    radius: u8,
    /// Nearest first, out to one step past the view distance, so that pacing across an edge loads nothing twice.
    /// A job is `None` until its turn comes.
    exteriors: Vec<(LandblockId, Option<Job<Exterior>>)>,
    /// How many of those are within the view distance, and how many have had their turn.
    in_range: usize,
    started: usize,
    interiors: Vec<(LandblockId, Job<Interior>)>,
}

impl Landscape {
    pub fn follow(&mut self, viewer: CellId, radius: u8, workshop: &Workshop) {
        let block = viewer.landblock();
        if !viewer.is_outdoor() {
            self.want_interior(block, workshop);
        }
        // Until its cells are loaded, an interior is taken for a dungeon.
        let open_air = viewer.is_outdoor() || self.rooms(block).is_some_and(|rooms| rooms.doorways().next().is_some());
        if (self.centre, self.radius) != (open_air.then_some(block), radius) {
            self.recentre(open_air.then_some(block), radius);
        }
        self.interiors.retain(|&(id, _)| id == block || open_air && block.steps_to(id) <= INTERIOR_RADIUS + 1);

        while self.started < self.in_range && workshop.unfinished() < MOST_UNFINISHED {
            let (id, ref mut job) = self.exteriors[self.started];
            job.get_or_insert_with(|| workshop.start(move |assets| assets.exterior(id)));
            self.started += 1;
        }
        for place in 0..self.in_range.min((2 * INTERIOR_RADIUS as usize + 1).pow(2)) {
            if let (id, Some(ref job)) = self.exteriors[place]
                && job.get().is_some_and(|exterior| !exterior.shells.is_empty())
                && block.steps_to(id) <= INTERIOR_RADIUS
            {
                self.want_interior(id, workshop);
            }
        }
    }

    fn recentre(&mut self, centre: Option<LandblockId>, radius: u8) {
        let mut loaded: FxHashMap<_, _> = self.exteriors.drain(..).collect();
        (self.centre, self.radius, self.started, self.in_range) = (centre, radius, 0, 0);
        let Some(centre) = centre else { return };
        self.exteriors.extend(centre.within(radius.saturating_add(1)).map(|id| (id, loaded.remove(&id).flatten())));
        self.exteriors.sort_by_key(|&(id, _)| (centre.steps_to(id), centre.coords().distance_squared(id.coords())));
        self.in_range = self.exteriors.partition_point(|&(id, _)| centre.steps_to(id) <= radius.into());
    }

    fn want_interior(&mut self, id: LandblockId, workshop: &Workshop) {
        if self.interiors.iter().all(|&(held, _)| held != id) {
            self.interiors.push((id, workshop.start(move |assets| assets.interior(id))));
        }
    }

    /// Those that are ready, nearest first.
    pub fn exteriors(&self) -> impl Iterator<Item = (LandblockId, &Exterior)> {
        self.exteriors[..self.in_range].iter().filter_map(|(id, job)| Some((*id, job.as_ref()?.get()?)))
    }

    pub fn interiors(&self) -> impl Iterator<Item = &Interior> + Clone {
        self.interiors.iter().filter_map(|(_, job)| job.get())
    }

    #[inline]
    pub fn interior(&self, block: LandblockId) -> Option<&Interior> {
        self.interiors.iter().find(|&&(id, _)| id == block)?.1.get()
    }

    #[inline]
    pub fn room(&self, cell: CellId) -> Option<&Room> {
        self.interior(cell.landblock())?.room(cell)
    }

    pub fn rooms(&self, block: LandblockId) -> Option<&Rooms> {
        self.interior(block).map(|interior| &interior.rooms)
    }
}
