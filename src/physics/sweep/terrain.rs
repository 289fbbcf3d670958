//! How the ground outdoors answers a probe. It only ever pushes straight up, on the foot's lowest point.

use glam::{Vec3, Vec3A};

use super::{Probe, Stance, Sweep, Verdict};
use crate::geometry::terrain::Water;
use crate::geometry::{Ball, CellRef};
use crate::physics::Contact;
use crate::physics::body::WALKABLE_Z;
use crate::space::{EPSILON, Plane};

impl Sweep<'_> {
    #[inline(always)]
    pub(super) fn ask_terrain(&mut self, cell: CellRef, probe: Probe) -> Verdict {
        let (terrain, foot) = (&cell.block.terrain, self.spheres_in(cell.id().landblock()).foot());
        let Some(plane) = terrain.ground(cell.id(), foot.center) else { return Verdict::Clear };
        if probe == Probe::Sight {
            return self.terrain_in_sight(&plane, foot);
        }
        if terrain.is_sea() && !self.mover.is_missile() {
            return Verdict::Blocked;
        }
        let lowest = Vec3::from(foot.center).with_z(foot.center.z - foot.radius);
        let clearance = plane.distance(lowest) + terrain.water_depth(cell.id(), lowest);
        if clearance > EPSILON {
            return Verdict::Clear;
        }
        let sunk = clearance < -EPSILON;
        if sunk && probe == Probe::Footing {
            return Verdict::Blocked;
        }
        // A walker is not carried up a slope too steep to stand on. The search for a floor then finds it in the way.
        if probe != Probe::Floor && self.stance == Stance::Standing && plane.normal.z < WALKABLE_Z {
            return Verdict::Clear;
        }
        self.contact = Some(Contact { plane, cell: cell.id(), water: terrain.water(cell.id()) != Water::None });
        if self.stance == Stance::Airborne && probe != Probe::Floor {
            self.hit(plane.normal.into());
            self.impacts.environment = true;
        }
        if sunk { self.lift(-clearance / plane.normal.z, probe) } else { Verdict::Clear }
    }

    #[inline]
    fn lift(&mut self, height: f32, probe: Probe) -> Verdict {
        if probe == Probe::Floor {
            let Some(remaining) = self.descent.after_lift(height / self.descent.left()) else {
                return Verdict::Blocked;
            };
            self.descent.remaining = remaining;
        }
        self.at.origin += Vec3A::Z * height;
        Verdict::Adjusted
    }

    /// Terrain has no holes, so a camera that is already under it, in a cellar, takes no notice of it.
    fn terrain_in_sight(&self, plane: &Plane, eye: Ball) -> Verdict {
        let sunk = |center: Vec3A| plane.distance(center.into()) < eye.radius - EPSILON;
        Verdict::blocked_if(sunk(eye.center) && (self.from.id.is_outdoor() || !sunk(eye.center - self.stride())))
    }
}
