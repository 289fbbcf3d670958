//! Keeping a body's feet on the ground: steps up and down, landings, and ledges.

use std::ops::ControlFlow::{self, Break, Continue};

use glam::Vec3A;

use super::path::TRIES;
use super::{Probe, Spot, Stance, Sweep, Verdict};
use crate::codec::PhysicsState;
use crate::geometry::{Ball, Mesh, Polygon};
use crate::physics::body::WALKABLE_Z;
use crate::space::LandblockId;

/// A falling body is caught by any surface whose normal has more z than this: up to 85 degrees steep.
pub(super) const LANDING_Z: f32 = 0.087_155_7;
/// The step, up or down, of a body that touches ground but does not stand on it, in metres.
const SCRAMBLE_STEP: f32 = 0.04;
/// Stairs can lift a body from one tread to the next several times in one search.
const FLOOR_TRIES: u8 = 5;

/// A search for ground. The spheres go down all at once, and floors then lift them part of the way back.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Descent {
    pub depth: f32,
    /// The share of the way down that no floor has taken back yet.
    pub remaining: f32,
    /// Steeper surfaces are passed over.
    pub min_normal_z: f32,
}

impl Descent {
    /// The height that floors may still take back, in metres.
    #[inline]
    pub fn left(&self) -> f32 {
        self.depth * self.remaining
    }

    /// What remains once a `share` of what remains now is taken back. `None` if that is no lift at all, or a lift
    /// that passes the start by more than `overshoot` of the whole way.
    #[inline]
    pub fn after(&self, share: f32, overshoot: f32) -> Option<f32> {
        Some((1.0 - share) * self.remaining).filter(|&next| next < self.remaining && next >= -overshoot)
    }

    /// As [`Self::after`], for terrain and round objects.
    #[inline]
    pub fn after_lift(&self, share: f32) -> Option<f32> {
        self.after(share, 0.1)
    }
}

/// The polygon that the latest search for ground came to rest on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Foothold<'a> {
    pub mesh: &'a Mesh,
    /// The landblock in whose frame the mesh stands.
    pub block: LandblockId,
    pub polygon: &'a Polygon,
    /// In the mesh's frame.
    pub foot: Ball,
}

/// A sphere of a grounded body cuts a polygon that it is not heading into. The normal is that of the back.
#[derive(Debug, Clone, Copy)]
pub(super) enum Graze {
    Foot(Vec3A),
    Head(Vec3A),
}

impl<'a> Sweep<'a> {
    /// Once no cell objects to a stride, sees to what it left open. `Continue` asks for the stride to be tried again.
    #[inline]
    pub(super) fn follow_ground(&mut self) -> ControlFlow<Verdict, Verdict> {
        if let Some(normal) = self.landing.take() {
            return Break(self.finish_landing(normal));
        }
        match self.graze.take() {
            Some(Graze::Foot(normal)) => return Continue(self.step_up_or_slide(normal)),
            Some(Graze::Head(normal)) => return Continue(self.slide(normal, self.stride())),
            None => {}
        }
        if self.contact.is_some()
            || self.stance == Stance::Airborne
            || self.at.cell.is_none()
            || self.mover.is_missile()
        {
            return Break(Verdict::Clear);
        }
        let (wanted, (height, min_normal_z)) = (self.at, self.step_limits(self.mover.step_down));
        if self.step_down(height, min_normal_z) { Break(Verdict::Clear) } else { self.meet_edge(wanted) }
    }

    /// An airborne body has run into something. From now on the surfaces there are asked to catch it.
    pub(super) fn begin_landing(&mut self, normal: Vec3A) -> Verdict {
        self.landing = Some(normal);
        self.descent = Descent { depth: 0.0, remaining: 1.0, min_normal_z: LANDING_Z };
        Verdict::Adjusted
    }

    /// The body lands if something caught it and it fits there. If not, it hit a wall.
    fn finish_landing(&mut self, normal: Vec3A) -> Verdict {
        let landed = self.contact.is_some() && self.resolve(Probe::Fit, TRIES) == Verdict::Clear;
        self.foothold = None;
        if landed {
            return Verdict::Clear;
        }
        self.contact = None;
        match self.last_contact.take() {
            Some(_) => self.impacts.halted = true,
            None => self.hit(normal),
        }
        Verdict::Blocked
    }

    /// Climbs whatever the foot has run into, if there is ground on top within a step. Otherwise slides along it.
    pub(super) fn step_up_or_slide(&mut self, normal: Vec3A) -> Verdict {
        let (before, (depth, min_normal_z)) = (self.at, self.step_limits(self.mover.step_up));
        self.contact = None;
        // The body is where a search from one step higher would have lowered it to.
        let climbed = self.find_floor(depth, min_normal_z) && self.resolve(Probe::Fit, 1) == Verdict::Clear;
        self.foothold = None;
        if climbed {
            return Verdict::Clear;
        }
        (self.at, self.contact) = (before, None);
        self.slide(normal, self.stride())
    }

    /// Lowers the body onto ground within `height`. If there is none, it is left hanging below where it was.
    pub(super) fn step_down(&mut self, height: f32, min_normal_z: f32) -> bool {
        // No drop may exceed the foot's diameter, or it could pass through a floor.
        let radius = self.mover.figure.foot().radius;
        let (depth, drops) = match self.mover.figure.head() {
            _ if height <= 2.0 * radius => (height, 1),
            None => (radius / 2.0, 1),
            Some(_) => (height / 2.0, 2),
        };
        let found = (0..drops).any(|_| self.drop_by(depth, min_normal_z));
        if found {
            self.foothold = None;
        }
        found
    }

    fn drop_by(&mut self, depth: f32, min_normal_z: f32) -> bool {
        self.at.origin -= Vec3A::Z * depth;
        self.find_floor(depth, min_normal_z) && self.has_footing() && self.resolve(Probe::Fit, 1) == Verdict::Clear
    }

    #[inline(always)]
    fn find_floor(&mut self, depth: f32, min_normal_z: f32) -> bool {
        self.graze = None;
        self.descent = Descent { depth, remaining: 1.0, min_normal_z };
        self.resolve(Probe::Floor, FLOOR_TRIES) == Verdict::Clear
            && self.contact.is_some_and(|contact| contact.plane.normal.z >= min_normal_z)
    }

    /// A sphere can rest on a ledge by its very rim. A body that minds edges needs ground under its middle half.
    fn has_footing(&mut self) -> bool {
        let minds_edges = self.minds_edges();
        let Some(foothold) = self.foothold.as_mut().filter(|_| minds_edges) else { return true };
        foothold.foot.radius /= 2.0;
        if foothold.polygon.supports(foothold.foot.center, foothold.foot.radius, foothold.mesh.pose.up()) {
            return true;
        }
        let resting = self.at;
        self.at.origin -= Vec3A::Z * self.descent.depth;
        let found = self.resolve(Probe::Footing, 1) != Verdict::Clear;
        self.at = resting;
        found
    }

    /// There is no ground within a step below `wanted`. The body slides along the edge, stops, or walks off.
    fn meet_edge(&mut self, wanted: Spot<'a>) -> ControlFlow<Verdict, Verdict> {
        let Descent { depth, min_normal_z, .. } = self.descent;
        let below = self.contact.take().map(|contact| Vec3A::from(contact.plane.normal));
        let lowered = std::mem::replace(&mut self.at, wanted);
        let foothold = self.foothold.take();
        let ledge = match (below, foothold) {
            _ if !self.minds_edges() => return Break(Verdict::Clear),
            (Some(steep), _) if steep.z < min_normal_z => return Continue(self.slide_along_cliff(steep)),
            (_, Some(foothold)) => Some(foothold),
            (Some(_), None) => return Break(Verdict::Clear),
            (None, None) => self.ledge_behind(lowered, depth, min_normal_z),
        };
        match ledge.map_or(Verdict::Blocked, |ledge| self.slide_along_ledge(ledge)) {
            Verdict::Blocked => Break(Verdict::Blocked),
            slid => Continue(slid),
        }
    }

    /// The stride cleared the ledge altogether, so the polygon that it left is looked for where it began.
    fn ledge_behind(&mut self, lowered: Spot<'a>, depth: f32, min_normal_z: f32) -> Option<Foothold<'a>> {
        let wanted = std::mem::replace(&mut self.at, lowered);
        self.at.origin -= self.stride();
        self.drop_by(depth, min_normal_z);
        (self.at, self.contact) = (wanted, None);
        let ledge = self.foothold.take()?;
        Some(Foothold { foot: ledge.mesh.to_local(self.spheres_in(ledge.block).foot()), ..ledge })
    }

    fn slide_along_ledge(&mut self, Foothold { mesh, polygon, foot, .. }: Foothold) -> Verdict {
        let Some(inward) = polygon.edge_crossed(foot.center, mesh.pose.up()) else { return Verdict::Blocked };
        let (normal, stride) = (mesh.pose.direction_to_parent(inward), self.stride());
        self.slide(if normal.dot(stride) > 0.0 { -normal } else { normal }, stride)
    }

    #[inline]
    fn minds_edges(&self) -> bool {
        self.stance == Stance::Standing && self.mover.state.contains(PhysicsState::EDGE_SLIDE)
    }

    /// How far a step may go, and the least z of the normal of what it ends on.
    #[inline]
    fn step_limits(&self, own_height: f32) -> (f32, f32) {
        if self.stance == Stance::Standing { (own_height, WALKABLE_Z) } else { (SCRAMBLE_STEP, LANDING_Z) }
    }
}
