//! A move, stride by stride.

use std::ops::ControlFlow;

use glam::{Quat, Vec3, Vec3A};

use super::{Probe, Stance, Sweep, Transition, Verdict, direction};
use crate::codec::PhysicsState;
use crate::geometry::shift;
use crate::physics::{BodyId, Contact, Kinetics, Physics, Support};
use crate::space::{EPSILON, Plane, Position};

/// A move of more strides than this is refused.
const MAX_STRIDES: f32 = 1000.0;
/// How often a stride may be corrected and tried again.
pub(super) const TRIES: u8 = 3;
/// After this many stalls a falling body is taken to be wedged, and is given a floor where it is.
pub(in crate::physics) const WEDGED: u8 = 3;

impl Physics {
    /// Sweeps a body from where it is towards `to`, and says where it would end. Nothing is changed.
    /// `None` if it is in no cell, cannot move at all that way, or would have to go absurdly far.
    #[inline]
    pub fn transition(&self, id: BodyId, to: &Position) -> Option<Transition> {
        let body = self.body(id)?;
        self.transition_from(id, body.placed()?, &body.kinetics, to)
    }

    /// As [`Self::transition`], supposing that the body were at `from` and moving as `kinetics` says.
    pub fn transition_from(
        &self,
        id: BodyId,
        from: &Position,
        kinetics: &Kinetics,
        to: &Position,
    ) -> Option<Transition> {
        Sweep::of_body(self, id, from, |sweep| sweep.travel(from, kinetics, to))
    }
}

impl Sweep<'_> {
    /// A body that is moving away from its ground only remembers it.
    #[inline]
    fn resume(&mut self, kinetics: &Kinetics) {
        let Some(&contact) = kinetics.support.contact() else { return };
        self.last_contact = Some(contact);
        if kinetics.velocity.dot(contact.plane.normal) <= EPSILON {
            self.contact = Some(contact);
            self.stance = Stance::of(&kinetics.support);
        }
    }

    #[inline(always)]
    pub(super) fn travel(&mut self, from: &Position, kinetics: &Kinetics, to: &Position) -> Option<Transition> {
        self.resume(kinetics);
        let offset = Vec3A::from(to.frame.origin) + shift(to.cell.landblock(), from.cell.landblock()) - self.at.origin;
        let strides = count_strides(offset, self.mover.figure.foot().radius)?;
        let mut turning = Some((from.frame.rotation, to.frame.rotation)).filter(|(first, last)| first != last);
        if let Some((_, last)) = turning.take_if(|_| self.mover.free_heading || strides == 0) {
            self.turn(last);
            self.accept();
        }
        let each = if strides == 1 { offset } else { offset * (1.0 / strides as f32) };
        let mut wall = kinetics.sliding_normal.map(|normal| direction(normal.into()).unwrap_or_default());
        let mut stalls = kinetics.stalls;
        for done in 1..strides + 1 {
            wall = wall.filter(|&normal| each.dot(normal) < 0.0);
            let stride = self.steer(each, wall);
            if stride.length_squared() < EPSILON * EPSILON {
                if done == 1 {
                    return None;
                }
                break;
            }
            if let Some((first, last)) = turning {
                self.turn(first.lerp(last, done as f32 / strides as f32));
            }
            let progressed = self.take_stride(stride);
            wall = self.impacts.normal.map(|normal| direction(normal.with_z(0.0)).unwrap_or_default());
            if self.mover.state.contains(PhysicsState::GRAVITY) {
                stalls = if progressed { 0 } else { self.stall(stalls) };
            }
            self.last_contact = self.contact;
            self.stance = Stance::of(&Support::on(self.contact));
            if stalls > 0 || self.mover.is_missile() && self.impacts.normal.is_some() {
                break;
            }
        }
        Some(self.finish(wall, stalls))
    }

    fn turn(&mut self, rotation: Quat) {
        self.attitude = self.mover.attitude(rotation);
        self.listed = None;
    }

    /// Returns false if the body got nowhere and has nothing to stand on.
    #[inline]
    fn take_stride(&mut self, stride: Vec3A) -> bool {
        self.contact = None;
        self.at.origin += stride;
        if self.advance() != Verdict::Clear {
            return self.retreat();
        }
        let unmoved = self.at.id == self.from.id
            && self.at.origin.abs_diff_eq(self.from.origin, EPSILON)
            && self.attitude.rotation.abs_diff_eq(self.from_attitude.rotation, EPSILON);
        self.accept();
        !unmoved
    }

    /// Corrects a stride until nothing objects to it and the body is on its ground, or the tries run out.
    #[inline]
    fn advance(&mut self) -> Verdict {
        if self.at.cell.is_none() {
            return Verdict::Clear;
        }
        self.landing = None;
        let mut verdict = Verdict::Clear;
        for _ in 0..TRIES {
            verdict = match self.ask_cells(Probe::Move, TRIES) {
                Verdict::Blocked => return Verdict::Blocked,
                Verdict::Clear => match self.follow_ground() {
                    ControlFlow::Break(last) => return last,
                    ControlFlow::Continue(so_far) => so_far,
                },
                corrected => corrected,
            };
        }
        verdict
    }

    /// Takes a failed stride back, and says whether the body still stands where it stood.
    fn retreat(&mut self) -> bool {
        self.take_back();
        self.impacts.normal.get_or_insert(Vec3A::Z);
        let Some(last) = self.last_contact else { return false };
        self.impacts.halted = true;
        let foot = self.spheres().foot();
        let still_touching = last.plane.distance(foot.center.into()).abs() < foot.radius + EPSILON;
        if still_touching {
            self.contact = Some(last);
        }
        still_touching && self.stance == Stance::Standing
    }

    /// Counts a stride that got nowhere. A body wedged between steep faces must be able to walk or jump out.
    fn stall(&mut self, stalls: u8) -> u8 {
        if stalls < WEDGED - 1 {
            return stalls + 1;
        }
        let foot = self.spheres().foot();
        let plane = Plane { normal: Vec3::Z, d: foot.radius - foot.center.z };
        self.contact = Some(Contact { plane, cell: self.at.id, water: false });
        if self.stance == Stance::Airborne {
            self.impacts.normal = Some(Vec3A::Z);
            self.impacts.environment = true;
        }
        WEDGED
    }
}

/// How many strides of at most `radius` cover `offset`.
#[inline]
pub(super) fn count_strides(offset: Vec3A, radius: f32) -> Option<u32> {
    // Most moves are well within one stride, and need not wait for a root and a division.
    if (EPSILON * EPSILON..0.99 * radius * radius.abs()).contains(&offset.length_squared()) {
        return Some(1);
    }
    let exact = offset.length() / radius;
    (0.0..=MAX_STRIDES).contains(&exact).then(|| exact as u32 + u32::from((exact as u32 as f32) < exact))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strides_are_no_longer_than_the_radius() {
        let counts = [0.0, 1e-5, 0.49, 0.5, 0.501, 1.2, 501.0].map(|length| count_strides(Vec3A::X * length, 0.5));
        assert_eq!(counts, [Some(0), Some(1), Some(1), Some(1), Some(2), Some(3), None]);
        assert_eq!([0.0, -0.5, f32::NAN].map(|radius| count_strides(Vec3A::X * 0.1, radius)), [None; 3]);
    }
}
