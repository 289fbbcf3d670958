//! Finding room for a body that is put somewhere at once.

use std::f32::consts::PI;

use glam::{DVec2, Vec3A};

use super::footing::LANDING_Z;
use super::path::TRIES;
use super::{Impacts, Probe, Spot, Sweep, Transition, Verdict};
use crate::codec::PhysicsState;
use crate::physics::{BodyId, Physics, PlaceError, PlaceFlags};
use crate::space::Position;

/// How far a body that may not slide can be pushed, in metres. The original limits only pushes east and north.
const MAX_SHIFT: f32 = 0.05;

impl Physics {
    /// Where a body would come to rest if it were put at `to`, whose cell is held and holds it.
    #[inline(always)]
    pub(in crate::physics) fn fit(
        &self,
        id: BodyId,
        to: &Position,
        flags: PlaceFlags,
    ) -> Result<Transition, PlaceError> {
        Sweep::of_body(self, id, to, |sweep| Some(sweep.fit(to, flags))).unwrap_or(Err(PlaceError::NoBody))
    }
}

impl Sweep<'_> {
    #[inline(always)]
    pub(super) fn fit(&mut self, to: &Position, flags: PlaceFlags) -> Result<Transition, PlaceError> {
        let may_slide = flags.contains(PlaceFlags::SLIDE);
        let placed = self.leave_walls() && self.find_room(may_slide) && self.reach_floor();
        let shift = (self.at.origin - Vec3A::from(to.frame.origin)).truncate().max_element();
        if !placed || !may_slide && (self.at.id != to.cell || shift >= MAX_SHIFT) {
            let hit = self.impacts.environment || !self.impacts.bodies.is_empty();
            let reported = hit && self.mover.state.contains(PhysicsState::REPORT_COLLISIONS);
            return Err(if reported { PlaceError::Collided } else { PlaceError::NoValidPosition });
        }
        self.list_cells();
        if let Some(own) = self.at.cell.filter(|_| flags.contains(PlaceFlags::DONT_CREATE_CELLS)) {
            self.cells.keep_visible_from(own);
        }
        Ok(self.finish(None, 0))
    }

    /// Pushes the body out of any wall that it is in, and up out of the terrain.
    #[inline(never)]
    fn leave_walls(&mut self) -> bool {
        let verdict = match self.ask_cells(Probe::Eject, TRIES) {
            Verdict::Adjusted | Verdict::Slid => self.ask_cells(Probe::Eject, TRIES),
            verdict => verdict,
        };
        self.keep_if(verdict)
    }

    /// Tries the spot itself and then, if allowed, rings of spots around it.
    #[inline(never)]
    fn find_room(&mut self, may_slide: bool) -> bool {
        let radius = self.mover.figure.foot().radius;
        self.try_spot(Vec3A::ZERO, may_slide)
            || may_slide && rings(radius).any(|mut ring| ring.any(|offset| self.try_spot(offset, may_slide)))
    }

    #[inline(always)]
    fn try_spot(&mut self, offset: Vec3A, may_slide: bool) -> bool {
        self.at = Spot { origin: self.from.origin + offset, ..self.from };
        self.contact = None;
        let verdict = self.resolve(Probe::Fit, TRIES);
        if may_slide && verdict != Verdict::Clear {
            self.impacts = Impacts::default();
        }
        self.keep_if(verdict)
    }

    /// Lowers the body onto a floor if one is within a step, and otherwise leaves it in the air.
    fn reach_floor(&mut self) -> bool {
        if !self.mover.is_missile() && !self.step_down(self.mover.step_down, LANDING_Z) {
            self.take_back();
            self.contact = None;
        }
        self.keep_if(Verdict::Clear)
    }

    /// Accepts the spot being tried if it is clear and in a cell.
    pub(super) fn keep_if(&mut self, verdict: Verdict) -> bool {
        let valid = verdict == Verdict::Clear && self.at.cell.is_some();
        if valid {
            self.accept();
        }
        valid
    }
}

/// Offsets in rings out to 4 m, or 2 m for a tiny body, about a radius apart. Each ring runs clockwise from north.
fn rings(radius: f32) -> impl Iterator<Item = impl Iterator<Item = Vec3A>> {
    /// Bounds the search for a body of next to no size.
    const FINEST: f32 = 0.02;
    let (range, spacing) = if radius < 0.125 { (2.0, radius.max(FINEST)) } else { (4.0, radius.max(0.48)) };
    let rings = if range > spacing { (range / spacing).ceil() } else { 0.0 };
    (1..=rings as u32).map(move |ring| {
        let distance = range / rings * ring as f32;
        let count = 2 * (PI * distance / spacing).ceil() as usize;
        let turn = DVec2::from_angle(-std::f64::consts::TAU / count as f64);
        let ring = std::iter::successors(Some(DVec2::Y * f64::from(distance)), move |&spot| Some(turn.rotate(spot)));
        ring.take(count).map(|spot| spot.as_vec2().extend(0.0).into())
    })
}
