//! Which cells an object is in, judged by the boxes around its parts. Furniture and doors are listed this way.

use glam::{IVec2, Mat3A, Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use super::membership::square_under;
use super::{Blocks, CellKind, CellList, CellRef, Portal, Pose, Room};
use crate::space::{CELLS_PER_SIDE, CellId, EPSILON, LandblockId, Plane, Sphere};

/// A box along the axes of some frame.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Aabb {
    pub center: Vec3,
    pub half: Vec3,
}

impl Aabb {
    pub fn around(points: impl Iterator<Item = Vec3>) -> Self {
        let ends = points.map(|point| (point, point)).reduce(|(low, high), (a, b)| (low.min(a), high.max(b)));
        ends.map_or_else(Self::default, |(low, high)| Self { center: (low + high) / 2.0, half: (high - low) / 2.0 })
    }
}

/// The space that one part of an object takes up. The box and the sphere are in the part's own frame.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub pose: Pose,
    pub aabb: Aabb,
    pub sphere: Sphere,
}

impl Extent {
    /// Half the size of the box that encloses this one along other axes, given as their [`Pose::unrotate`].
    fn half_along(&self, unrotate: &Mat3A) -> Vec3A {
        (*unrotate * self.pose.unrotate().transpose()).abs() * Vec3A::from(self.aabb.half)
    }

    /// How far in front of one of a room's planes the box gets, once it is enclosed along the room's axes.
    fn furthest(&self, room: &Room, shift: Vec3A, plane: &Plane) -> f32 {
        let pose = &room.walls.pose;
        let center = self.pose.to_parent(self.aabb.center.into()) + shift - pose.origin();
        plane.distance(center.into())
            + (*pose.unrotate() * Vec3A::from(plane.normal)).abs().dot(self.half_along(pose.unrotate()))
    }

    fn reaches_into(&self, room: &Room, shift: Vec3A) -> bool {
        room.hull.iter().all(|plane| self.furthest(room, shift, &plane) >= -EPSILON)
    }

    fn reaches_portal(&self, room: &Room, shift: Vec3A, portal: &Portal) -> bool {
        let center = self.pose.to_parent(self.sphere.center.into()) + shift - room.origin();
        portal.plane.distance(center.into()) >= -(self.sphere.radius + EPSILON)
            && self.furthest(room, shift, &portal.plane) >= -EPSILON
    }

    /// The outdoor cells of the rectangle that holds all the parts, as far as the landblocks next to `frame`.
    pub fn squares_touched(frame: LandblockId, parts: &[Self]) -> impl Iterator<Item = CellId> + use<> {
        let corners = parts.iter().flat_map(|part| {
            let (center, half) = (part.pose.to_parent(part.aabb.center.into()), part.half_along(&Mat3A::IDENTITY));
            [center - half, center + half, part.pose.origin()].map(Vec3::from)
        });
        let Aabb { center, half } = Aabb::around(corners);
        let limit = |square: IVec2| square.clamp(IVec2::splat(-CELLS_PER_SIDE), IVec2::splat(2 * CELLS_PER_SIDE - 1));
        let [low, high] = [center - half, center + half].map(|corner| limit(square_under(corner.truncate())));
        let squares = (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| IVec2::new(x, y)));
        squares.filter_map(move |square| CellId::at(frame.coords() * CELLS_PER_SIDE + square))
    }
}

/// Has room for all the outdoor cells of nine landblocks, and as many rooms.
pub type LongCellList<'a> = CellList<'a, 1152>;

impl<'a> LongCellList<'a> {
    /// Lists `start` and every cell that the parts reach from it. They are in the frame of its landblock.
    pub fn gather_parts(&mut self, blocks: &'a impl Blocks, start: CellRef<'a>, parts: &[Extent]) {
        self.clear();
        self.add(start);
        let (mut next, mut outdoors_listed) = (0, parts.is_empty());
        while let Some(cell) = self.get(next) {
            next += 1;
            if self.add_reached_from(cell, parts, cell.shift_from(start.block.id())) && !outdoors_listed {
                outdoors_listed = true;
                Extent::squares_touched(start.block.id(), parts)
                    .filter_map(|id| blocks.cell(id))
                    .for_each(|c| self.add(c));
            }
        }
    }

    /// Adds the rooms that the parts reach from `cell`, and says whether they reach the outdoors.
    fn add_reached_from(&mut self, cell: CellRef<'a>, parts: &[Extent], shift: Vec3A) -> bool {
        let mut enter = |id: CellId, part: &Extent| {
            let entered = |next: &CellRef| next.room().is_some_and(|room| part.reaches_into(room, shift));
            cell.block.get(id).filter(entered).into_iter().for_each(|next| self.add(next));
        };
        match &cell.cell().kind {
            CellKind::Land(buildings) => {
                for &entrance in buildings.iter().flat_map(|building| &building.entrances) {
                    parts.iter().for_each(|part| enter(entrance, part));
                }
                true
            }
            CellKind::Room(room) => {
                let mut outdoors = false;
                for portal in &room.portals {
                    for part in parts.iter().filter(|part| part.reaches_portal(room, shift, portal)) {
                        match portal.to {
                            Some(id) => enter(id, part),
                            None => outdoors = true,
                        }
                    }
                }
                outdoors
            }
        }
    }
}
