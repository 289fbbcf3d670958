//! Floods from the viewer's cell through portals, narrowing the view at each.
//!
//! A cell's view is one box of pixels around all the ways into it. Boxes only grow, a pixel at least each time, so
//! the flood ends even in a hall of cells where the number of routes is exponential.

use std::collections::VecDeque;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::rooms::Portal;
use super::{Frustum, Lens, Rect, Rooms, overlap, shifted};
use crate::space::{CellId, LandblockId, Sphere};

/// An eye this near to a portal, in metres, is taken to be passing through it.
const THRESHOLD_DEPTH: f32 = 0.5;
/// The eye is kept this far from a doorway's plane, so that every pixel agrees about which side it is on.
const DOORWAY_CLEARANCE: f32 = 0.002;

/// A cell that shows.
#[derive(Debug, Clone, Copy)]
pub struct Seen {
    pub cell: CellId,
    pub rect: Rect,
    queued: bool,
}

/// Where something shows.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Showing {
    pub outdoors: bool,
    /// The first visible cell that it reaches into, and the pixels of all such cells.
    pub indoors: Option<(CellId, Rect)>,
}

impl Showing {
    pub const OUTDOORS: Self = Self { outdoors: true, indoors: None };

    pub fn is_anywhere(&self) -> bool {
        self.outdoors || self.indoors.is_some()
    }
}

/// What one frame can see. Its storage is reused from frame to frame.
pub struct Sight {
    lens: Lens,
    culls: bool,
    /// The viewer's cell, if that is an interior one.
    root: Option<CellId>,
    /// The pixels where the outdoors may show, and the space behind them.
    outside: Option<(Rect, Frustum)>,
    /// The pixels where the outdoors and an interior may meet.
    openings: Option<Rect>,
    seen: Vec<Seen>,
    places: FxHashMap<CellId, usize>,
    queue: VecDeque<usize>,
    /// Around each doorway of a cell that shows.
    doorway_bounds: Vec<(LandblockId, Sphere)>,
    doorway_triangles: Vec<Vec3>,
}

impl Default for Sight {
    fn default() -> Self {
        Self {
            lens: Lens::new(LandblockId(0), Vec3::ZERO, Vec3::Y, 90.0, glam::UVec2::ONE),
            culls: true,
            root: None,
            outside: None,
            openings: None,
            seen: Vec::new(),
            places: FxHashMap::default(),
            queue: VecDeque::new(),
            doorway_bounds: Vec::new(),
            doorway_triangles: Vec::new(),
        }
    }
}

impl Sight {
    /// Looks from `cell`. `interiors` are those of its landblock and the ones around.
    /// Without `culls`, every cell connected to the viewer shows, on the whole screen.
    pub fn look<'a>(
        &mut self,
        lens: Lens,
        cell: CellId,
        culls: bool,
        interiors: impl Iterator<Item = &'a Rooms> + Clone,
    ) {
        self.culls = culls;
        (self.lens, self.root, self.outside, self.openings) = (lens, (!cell.is_outdoor()).then_some(cell), None, None);
        self.seen.clear();
        self.places.clear();
        self.doorway_bounds.clear();
        self.doorway_triangles.clear();

        let own = interiors.clone().find(|rooms| rooms.block() == lens.block);
        own.inspect(|rooms| self.settle_in_doorway(rooms));
        let outside = match (self.root, own) {
            (None, _) => Some(lens.screen()),
            (Some(_), None) => None,
            (Some(root), Some(rooms)) => {
                self.reveal(root, lens.screen());
                self.flood(rooms, 0)
            }
        };
        if let Some(outside) = outside {
            self.outside = Some((outside, self.frustum(outside)));
            self.openings = self.root.map(|_| outside);
            interiors.for_each(|rooms| self.look_in(rooms, outside));
        }
    }

    /// Within a doorway the eye's own side of it decides whether it is indoors, whatever its cell says.
    fn settle_in_doorway(&mut self, rooms: &Rooms) {
        let eye = self.lens.eye;
        let depth = |doorway: &Portal| doorway.plane.distance(eye);
        let nearest = rooms
            .doorways()
            .filter(|doorway| self.root.is_none_or(|root| root == doorway.owner))
            .filter(|way| {
                depth(way).abs() < THRESHOLD_DEPTH && way.is_in_line_with(Sphere { center: eye, radius: 0.0 })
            })
            .min_by(|a, b| depth(a).abs().total_cmp(&depth(b).abs()));
        if let Some(doorway) = nearest {
            let depth = depth(doorway);
            self.root = depth.is_sign_positive().then_some(doorway.owner);
            self.lens.eye += doorway.plane.normal * (depth.abs().max(DOORWAY_CLEARANCE).copysign(depth) - depth);
        }
    }

    /// Enters every doorway of a landblock that faces the eye.
    fn look_in(&mut self, rooms: &Rooms, outside: Rect) {
        let (offset, first) = (self.lens.block.offset_to(rooms.block()), self.seen.len());
        let frustum = self.frustum(outside);
        for doorway in rooms.doorways() {
            if (doorway.plane.distance(self.lens.eye - offset) < 0.0 || !self.culls)
                && frustum.touches(shifted(doorway.bounds, offset))
                && let Some(rect) = self.narrow(doorway, offset, outside)
            {
                rect.join(&mut self.openings);
                self.reveal(doorway.owner, rect);
            }
        }
        self.flood(rooms, first);
    }

    /// Empties the queue, and returns the pixels where it found a way out. Cells from `first` on are new.
    fn flood(&mut self, rooms: &Rooms, first: usize) -> Option<Rect> {
        let offset = self.lens.block.offset_to(rooms.block());
        let mut exits = None;
        while let Some(place) = self.queue.pop_front() {
            self.seen[place].queued = false;
            let Seen { cell, rect, .. } = self.seen[place];
            for portal in rooms.portals(cell) {
                match (self.look_through(rooms, portal, offset, rect), portal.leads_to) {
                    (Some(rect), Some(other)) => self.reveal(other, rect),
                    (Some(rect), None) => rect.join(&mut exits),
                    (None, _) => {}
                }
            }
        }
        let portals = self.seen[first..].iter().flat_map(|seen| rooms.portals(seen.cell));
        for Portal { corners, bounds, .. } in portals.filter(|portal| portal.leads_to.is_none()) {
            self.doorway_bounds.push((rooms.block(), shifted(*bounds, offset)));
            let fan = corners[1..].windows(2).flat_map(|pair| [corners[0], pair[0], pair[1]]);
            self.doorway_triangles.extend(fan.map(|corner| corner + offset));
        }
        exits
    }

    fn look_through(&self, rooms: &Rooms, portal: &Portal, offset: Vec3, rect: Rect) -> Option<Rect> {
        let eye = self.lens.eye - offset;
        let depth = portal.plane.distance(eye);
        // Cells can overlap, so the eye may be a little past a portal and still in the cell before it.
        let passing = portal.leads_to.is_some()
            && (-THRESHOLD_DEPTH..DOORWAY_CLEARANCE).contains(&depth)
            && portal.is_in_line_with(Sphere { center: eye, radius: DOORWAY_CLEARANCE });
        if passing || !self.culls {
            return Some(rect);
        }
        let rect = (depth > 0.0).then(|| self.narrow(portal, offset, rect))??;
        match portal.leads_to.zip(portal.twin).and_then(|(other, number)| rooms.portal(other, number)) {
            Some(twin) => self.narrow(twin, offset, rect),
            None => Some(rect),
        }
    }

    fn narrow(&self, portal: &Portal, offset: Vec3, rect: Rect) -> Option<Rect> {
        if self.culls {
            self.lens.cover(portal.corners.iter().map(|&corner| corner + offset), rect)
        } else {
            Some(rect)
        }
    }

    fn reveal(&mut self, cell: CellId, rect: Rect) {
        let count = self.seen.len();
        let place = *self.places.entry(cell).or_insert(count);
        if place == count {
            self.seen.push(Seen { cell, rect, queued: false });
        }
        let seen = &mut self.seen[place];
        let grown = seen.rect.union(rect);
        if (place == count || grown != seen.rect) && !std::mem::replace(&mut seen.queued, true) {
            self.queue.push_back(place);
        }
        seen.rect = grown;
    }

    pub fn lens(&self) -> &Lens {
        &self.lens
    }

    pub fn is_indoors(&self) -> bool {
        self.root.is_some()
    }

    pub fn outside(&self) -> Option<Rect> {
        self.outside.map(|(rect, _)| rect)
    }

    pub fn outside_frustum(&self) -> Option<&Frustum> {
        self.outside.as_ref().map(|(_, frustum)| frustum)
    }

    pub fn openings(&self) -> Option<Rect> {
        self.openings
    }

    /// Nearest first, by the number of portals on the way.
    pub fn cells(&self) -> &[Seen] {
        &self.seen
    }

    /// The doorways of those cells, anticlockwise as seen from outdoors.
    pub fn doorway_triangles(&self) -> &[Vec3] {
        &self.doorway_triangles
    }

    #[inline]
    pub fn frustum(&self, rect: Rect) -> Frustum {
        if self.culls { self.lens.frustum(rect) } else { Frustum::EVERYWHERE }
    }

    /// Where a sphere shows, given in the frame of the landblock of `home`, the cell that it belongs to.
    pub fn showing<'a>(
        &self,
        home: CellId,
        sphere: Sphere,
        rooms: impl Fn(LandblockId) -> Option<&'a Rooms>,
    ) -> Showing {
        let local = shifted(sphere, self.lens.block.offset_to(home.landblock()));
        let block = match home.is_outdoor() {
            true => self.doorway_bounds.iter().find(|(_, bounds)| overlap(*bounds, local)).map(|&(block, _)| block),
            false => Some(home.landblock()),
        };
        match block.and_then(rooms) {
            Some(rooms) => {
                let reach = rooms.reach(home, shifted(sphere, rooms.block().offset_to(home.landblock())));
                self.showing_in(&reach.cells, reach.outdoors, local)
            }
            None => self.showing_in(&[], home.is_outdoor(), local),
        }
    }

    /// Where a sphere in the viewer's landblock frame shows, if it reaches into these cells and perhaps outdoors.
    pub fn showing_in(&self, cells: &[CellId], outdoors: bool, sphere: Sphere) -> Showing {
        let seen = cells.iter().filter_map(|cell| self.places.get(cell)).map(|&place| &self.seen[place]);
        let indoors =
            seen.map(|seen| (seen.cell, seen.rect)).reduce(|(first, all), (_, rect)| (first, all.union(rect)));
        Showing {
            outdoors: outdoors && self.outside_frustum().is_some_and(|frustum| frustum.touches(sphere)),
            indoors: indoors.filter(|&(_, rect)| self.frustum(rect).touches(sphere)),
        }
    }
}
