//! Turning a stride so that it runs along the ground and the walls instead of into them.

use glam::Vec3A;

use super::{Sweep, Verdict, direction};
use crate::physics::Contact;
use crate::space::EPSILON;

impl Sweep<'_> {
    /// Bends a stride, before it is taken, to follow the ground and a `wall` that it heads into.
    #[inline]
    pub(super) fn steer(&mut self, stride: Vec3A, wall: Option<Vec3A>) -> Vec3A {
        let Some(contact) = self.contact else {
            return wall.map_or(stride, |wall| stride.reject_from_normalized(wall));
        };
        self.rise_out_of(&contact);
        let ground = Vec3A::from(contact.plane.normal);
        match wall {
            // Ground and wall leave only the crease between them.
            Some(wall) => direction(ground.cross(wall)).map_or(Vec3A::ZERO, |crease| crease * crease.dot(stride)),
            // Uphill costs speed. Downhill the stride drops to the ground, and keeps its length on the map.
            None if stride.dot(ground) <= 0.0 => stride.reject_from_normalized(ground),
            None if ground.z.abs() > EPSILON => stride.with_z(-stride.truncate().dot(ground.truncate()) / ground.z),
            None => stride,
        }
    }

    /// Terrain holds a body by its lowest point, so on a slope its sphere cuts the plane. This lifts it clear.
    #[inline]
    fn rise_out_of(&mut self, contact: &Contact) {
        let foot = self.spheres_in(contact.cell.landblock()).foot();
        let depth = foot.radius - contact.plane.distance(foot.center.into());
        if !contact.water && depth > EPSILON {
            let lift = depth / contact.plane.normal.z;
            if lift.abs() < foot.radius {
                self.at.origin += Vec3A::Z * lift;
            }
        }
    }

    /// Replaces the `stride` that ran into a surface by the part of it that runs along both that and the ground.
    pub(super) fn slide(&mut self, normal: Vec3A, stride: Vec3A) -> Verdict {
        if normal == Vec3A::ZERO {
            self.at.origin -= stride * 0.5;
            return Verdict::Adjusted;
        }
        self.hit(normal);
        let ground = self.contact.or(self.last_contact).map_or(Vec3A::ZERO, |contact| contact.plane.normal.into());
        let crease = normal.cross(ground);
        if crease.length_squared() >= EPSILON {
            let along = stride.project_onto(crease);
            // The original compares the square here, so a slide of under 1.4 cm is a stop.
            if along.length_squared() < EPSILON {
                return Verdict::Blocked;
            }
            self.at.origin += along - stride;
        } else if normal.dot(ground) >= 0.0 {
            self.at.origin -= normal * normal.dot(stride);
        } else {
            // Pinched between a floor and a ceiling.
            self.impacts.normal = direction(-stride).or(self.impacts.normal);
            return Verdict::Blocked;
        }
        Verdict::Slid
    }

    /// Takes out of a stride the part that crosses the line where walkable ground meets a `steep` face.
    pub(super) fn slide_along_cliff(&mut self, steep: Vec3A) -> Verdict {
        let line = steep.cross(self.last_contact.map_or(Vec3A::ZERO, |contact| contact.plane.normal.into()));
        let Some(across) = direction(line.truncate().perp().extend(0.0).into()) else { return Verdict::Clear };
        let crossed = across.dot(self.stride());
        // A stride that crosses the other way is lengthened instead, as in the original, and then fails.
        self.at.origin -= across * crossed.abs();
        self.hit(if crossed > 0.0 { -across } else { across });
        Verdict::Adjusted
    }
}
