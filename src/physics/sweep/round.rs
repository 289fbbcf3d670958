//! How a sphere or an upright cylinder answers a probe: rocks, trees and creatures.

use glam::Vec3A;

use super::{Figure, Probe, Stance, Sweep, Verdict, direction};
use crate::geometry::{Ball, Round, shift};
use crate::physics::Contact;
use crate::space::{EPSILON, LandblockId, Plane};

/// Whether a body can come to rest on a sphere. It can on any cylinder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Surface {
    Firm,
    Creature,
}

/// A round object and the moving spheres, all measured from the object's anchor.
struct Meeting<'r> {
    round: &'r Round,
    /// The anchor, in the sweep's frame.
    anchor: Vec3A,
    now: Figure,
    before: Figure,
    /// The distance between centres at which they overlap. As in the original, the head borrows the foot's radius.
    reach: f32,
}

impl Meeting<'_> {
    fn overlaps(&self, Ball { center, radius }: Ball) -> bool {
        match self.round {
            Round::Sphere(_) => center.length_squared() <= self.reach * self.reach,
            Round::Cylinder(cylinder, _) => {
                let half = cylinder.height / 2.0;
                self.is_over(center) && (center.z - half).abs() <= radius - EPSILON + half
            }
        }
    }

    fn is_over(&self, center: Vec3A) -> bool {
        center.truncate().length_squared() <= self.reach * self.reach
    }

    /// Points from the object to where a sphere came from: off a cylinder's side, top or bottom.
    fn away(&self, now: Ball, before: Ball) -> Vec3A {
        match self.round {
            Round::Sphere(_) => before.center,
            Round::Cylinder(..) if !self.is_over(before.center) => before.center.with_z(0.0),
            Round::Cylinder(..) if now.center.z <= before.center.z => Vec3A::Z,
            Round::Cylinder(..) => Vec3A::NEG_Z,
        }
    }

    /// How far the foot would have to rise to stand on the very top.
    fn height_to_top(&self) -> f32 {
        let foot = self.now.foot();
        match self.round {
            Round::Sphere(_) => self.reach + EPSILON - foot.center.z,
            Round::Cylinder(cylinder, _) => cylinder.height + foot.radius - foot.center.z,
        }
    }
}

impl Sweep<'_> {
    /// The object stands in the frame of landblock `block`.
    pub(super) fn ask_round(&mut self, round: &Round, block: LandblockId, surface: Surface, probe: Probe) -> Verdict {
        let anchor = Vec3A::from(round.anchor()) + shift(block, self.at.id.landblock());
        let (now, before) = (self.spheres().shifted(-anchor), self.previous_spheres().shifted(-anchor));
        let meeting = Meeting { round, anchor, now, before, reach: round.disc().radius + now.foot().radius - EPSILON };
        let by_foot = meeting.overlaps(now.foot());
        if !by_foot && !now.head().is_some_and(|head| meeting.overlaps(head)) {
            return Verdict::Clear;
        }
        let slippery = surface == Surface::Creature && matches!(round, Round::Sphere(_));
        match probe {
            Probe::Fit | Probe::Footing | Probe::Sight => Verdict::Blocked,
            Probe::Eject => Verdict::Clear,
            Probe::Floor if slippery => Verdict::Clear,
            Probe::Floor => self.lift_onto_round(&meeting),
            Probe::Move if self.landing.is_some() && slippery => Verdict::Clear,
            Probe::Move if self.landing.is_some() => self.land_on_round(&meeting),
            Probe::Move if by_foot => self.foot_meets_round(&meeting),
            Probe::Move => self.head_meets_round(&meeting),
        }
    }

    fn foot_meets_round(&mut self, meeting: &Meeting) -> Verdict {
        let away = meeting.away(meeting.now.foot(), meeting.before.foot());
        let Some(normal) = direction(away) else { return Verdict::Blocked };
        match (self.stance, meeting.round) {
            (Stance::Airborne, _) if self.mover.is_missile() => self.stop_at(normal),
            (Stance::Airborne, _) => self.begin_landing(normal),
            _ if meeting.height_to_top() > self.mover.step_up => self.slide(normal, self.stride()),
            (_, Round::Sphere(_)) => self.step_up_or_slide(away),
            // The original turns this normal by the object's rotation, though it is in the world's axes already.
            (_, Round::Cylinder(_, rotation)) => self.step_up_or_slide(*rotation * normal),
        }
    }

    fn head_meets_round(&mut self, meeting: &Meeting) -> Verdict {
        let Some((now, before)) = meeting.now.head().zip(meeting.before.head()) else { return Verdict::Clear };
        match (self.stance, direction(meeting.away(now, before))) {
            (Stance::Airborne, _) if self.mover.is_missile() => Verdict::Clear,
            (_, None) => Verdict::Blocked,
            (Stance::Airborne, Some(normal)) => self.stop_at(normal),
            (_, Some(normal)) => self.slide(normal, now.center - before.center),
        }
    }

    /// Raises a lowered foot straight up until it rests on the object.
    fn lift_onto_round(&mut self, meeting: &Meeting) -> Verdict {
        let (foot, reach) = (meeting.now.foot(), meeting.reach + EPSILON);
        let lift = match meeting.round {
            Round::Sphere(_) => (reach * reach - foot.center.truncate().length_squared()).sqrt() - foot.center.z,
            Round::Cylinder(..) => meeting.height_to_top(),
        };
        let left = self.descent.left();
        let Some(remaining) = self.descent.after_lift(lift / left).filter(|_| left.abs() >= EPSILON) else {
            return Verdict::Blocked;
        };
        let center = foot.center + Vec3A::Z * lift;
        let normal = if matches!(meeting.round, Round::Sphere(_)) { center / reach } else { Vec3A::Z };
        self.rest_on_round(meeting.anchor + center - normal * foot.radius, normal, Vec3A::Z * lift, remaining)
    }

    /// Backs a falling foot along its stride until it rests on the object.
    fn land_on_round(&mut self, meeting: &Meeting) -> Verdict {
        let (foot, reach) = (meeting.now.foot(), meeting.reach + EPSILON);
        let back = meeting.before.foot().center - foot.center;
        let share = match meeting.round {
            Round::Sphere(_) if back.length_squared() < EPSILON => return Verdict::Blocked,
            Round::Sphere(_) => share_to_surface(foot.center, back, reach),
            Round::Cylinder(..) if back.z.abs() < EPSILON => return Verdict::Blocked,
            Round::Cylinder(..) => {
                Some(meeting.height_to_top() / back.z).filter(|&share| meeting.is_over(foot.center + back * share))
            }
        };
        let Some(share) = share else { return Verdict::Clear };
        let Some(remaining) = self.descent.after_lift(share) else { return Verdict::Blocked };
        let center = foot.center + back * share;
        // On a sphere the original puts the plane under the foot as it was before being backed out.
        let (normal, above) = match meeting.round {
            Round::Sphere(_) => (center / reach, foot.center),
            Round::Cylinder(..) => (Vec3A::Z, center),
        };
        self.rest_on_round(meeting.anchor + above - normal * foot.radius, normal, back * share, remaining)
    }

    /// The plane only touches the object, so it is marked as water to keep later strides from being lifted onto it.
    fn rest_on_round(&mut self, point: Vec3A, normal: Vec3A, offset: Vec3A, remaining: f32) -> Verdict {
        if normal.z <= self.descent.min_normal_z {
            return Verdict::Clear;
        }
        let plane = Plane::through(point.into(), normal.into());
        self.contact = Some(Contact { plane, cell: self.at.id, water: true });
        self.descent.remaining = remaining;
        self.at.origin += offset;
        Verdict::Adjusted
    }
}

/// What multiple of `step` takes `point` to the surface of a sphere about the origin, if any does.
fn share_to_surface(point: Vec3A, step: Vec3A, radius: f32) -> Option<f32> {
    let (middle, length_squared) = (-step.dot(point), step.length_squared());
    let discriminant = middle * middle - (point.length_squared() - radius * radius) * length_squared;
    let half = (discriminant >= 0.0).then(|| discriminant.sqrt())?;
    // The original chooses between the two crossings before it divides.
    Some(if middle + half > 1.0 { middle - half } else { middle + half } / length_squared)
}
