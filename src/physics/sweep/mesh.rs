//! How a BSP tree answers a probe: a room's walls, a building's shell, or a solid model.

use glam::Vec3;

use super::footing::{Foothold, Graze};
use super::{Figure, Probe, Stance, Sweep, Verdict};
use crate::geometry::{Mesh, Overlap, Polygon, Touch};
use crate::physics::Contact;
use crate::space::{EPSILON, LandblockId, Plane, Sphere};

const MAX_PUSHES: usize = 20;

/// Whether a sphere that is wholly inside a mesh, touching no face, is in its way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Inside {
    Solid,
    Hollow,
}

impl<'a> Sweep<'a> {
    /// The mesh stands in the frame of landblock `block`.
    #[inline]
    pub(super) fn ask_mesh(&mut self, mesh: &'a Mesh, block: LandblockId, inside: Inside, probe: Probe) -> Verdict {
        let shift = block.offset_to(self.at.id.landblock());
        let (bsp, local) = (&mesh.bsp, self.spheres().within(mesh, shift));
        match probe {
            Probe::Move => {
                let stride = local.foot().center - self.previous_spheres().within(mesh, shift).foot().center;
                match self.stance {
                    _ if self.landing.is_some() => self.rest_on_mesh(mesh, block, local.foot(), stride),
                    Stance::Airborne => self.fly_into_mesh(mesh, &local, stride),
                    _ => self.walk_into_mesh(mesh, &local, stride),
                }
            }
            Probe::Floor => {
                self.rest_on_mesh(mesh, block, local.foot(), mesh.pose.up() * (-self.descent.left() / mesh.scale))
            }
            Probe::Footing => Verdict::blocked_if(self.mesh_is_underfoot(mesh, local.foot())),
            Probe::Fit => {
                Verdict::blocked_if(local.as_slice().iter().any(|s| bsp.obstructs(s, inside == Inside::Solid)))
            }
            Probe::Sight => Verdict::blocked_if(bsp.obstructs(&local.foot(), false)),
            Probe::Eject => self.eject_from_mesh(mesh, local, inside),
        }
    }

    /// The foot tries to climb what it runs into, and the head slides along it. A graze waits until all else is clear.
    #[inline]
    fn walk_into_mesh(&mut self, mesh: &Mesh, local: &Figure, stride: Vec3) -> Verdict {
        let normal = |polygon: &Polygon| mesh.pose.direction_to_parent(polygon.plane.normal);
        let at_foot = mesh.bsp.touch(local.foot(), stride);
        if let Some(Touch::Facing(polygon)) = at_foot {
            return self.step_up_or_slide(normal(polygon));
        }
        let Some(head) = local.head() else { return Verdict::Clear };
        match (mesh.bsp.touch(head, stride), at_foot) {
            (Some(Touch::Facing(polygon)), _) => return self.slide(normal(polygon), self.stride()),
            (Some(Touch::Grazing(polygon)), _) => self.graze = Some(Graze::Head(-normal(polygon))),
            (None, Some(Touch::Grazing(polygon))) => self.graze = Some(Graze::Foot(-normal(polygon))),
            (None, _) => {}
        }
        Verdict::Clear
    }

    /// Only the foot can land. Whatever the head or a missile touches stops it.
    fn fly_into_mesh(&mut self, mesh: &Mesh, local: &Figure, stride: Vec3) -> Verdict {
        let normal_at = |sphere| {
            let (Touch::Facing(polygon) | Touch::Grazing(polygon)) = mesh.bsp.touch(sphere, stride)?;
            Some(mesh.pose.direction_to_parent(polygon.plane.normal))
        };
        match normal_at(local.foot()) {
            Some(normal) if !self.mover.is_missile() => self.begin_landing(normal),
            at_foot => {
                at_foot.or_else(|| normal_at(local.head()?)).map_or(Verdict::Clear, |normal| self.stop_at(normal))
            }
        }
    }

    /// Backs the foot along the way that it came, `fall`, until it rests on each floor that it cuts into.
    fn rest_on_mesh(&mut self, mesh: &'a Mesh, block: LandblockId, start: Sphere, fall: Vec3) -> Verdict {
        let (up, descent) = (mesh.pose.up(), &mut self.descent);
        let (mut foot, mut floor) = (start, None);
        mesh.bsp.visit_near(&mut foot, |polygon, foot| {
            if polygon.plane.normal.dot(up) > descent.min_normal_z
                && polygon.touches(foot)
                && let Some(share) = share_past(&polygon.plane, foot, fall)
                && let Some(remaining) = descent.after(share, 0.5)
            {
                foot.center -= fall * share;
                (descent.remaining, floor) = (remaining, Some(polygon));
            }
            false
        });
        let Some(polygon) = floor else { return Verdict::Clear };
        self.at.origin += mesh.pose.direction_to_parent(foot.center - start.center) * mesh.scale;
        let Plane { normal, d } = mesh.pose.turn(polygon.plane);
        let origin = mesh.pose.origin() + self.at.id.landblock().offset_to(block);
        // The original scales the plane after moving it, so on a scaled model only the normal is right.
        let plane = Plane { normal, d: (d - normal.dot(origin)) * mesh.scale };
        self.contact = Some(Contact { plane, cell: self.at.id, water: false });
        self.foothold = Some(Foothold { mesh, block, polygon, foot });
        Verdict::Adjusted
    }

    /// Pushes the spheres out of the solid, face by face.
    fn eject_from_mesh(&mut self, mesh: &Mesh, start: Figure, inside: Inside) -> Verdict {
        let (mut figure, mut reach, mut found) = (start, start.foot().radius, Overlap::default());
        for pushes in 0..MAX_PUSHES {
            found.buried = false;
            let overlaps = |sphere: &&Sphere| mesh.bsp.find_overlap(sphere, reach, inside == Inside::Solid, &mut found);
            let Some(&sphere) = figure.as_slice().iter().find(overlaps) else {
                self.at.origin += mesh.pose.direction_to_parent(figure.foot().center - start.foot().center);
                return if pushes == 0 { Verdict::Clear } else { Verdict::Adjusted };
            };
            let Some(face) = found.face else {
                // Buried with no face in reach: look further.
                reach *= 2.0;
                continue;
            };
            let height = face.plane.distance(sphere.center);
            let out_the_back = inside == Inside::Solid && found.buried != (height <= 0.0);
            figure = figure.shifted(face.plane.normal * (if out_the_back { -reach } else { reach } - height));
        }
        Verdict::Blocked
    }

    fn mesh_is_underfoot(&self, mesh: &Mesh, mut foot: Sphere) -> bool {
        let up = mesh.pose.up();
        mesh.bsp.visit_near(&mut foot, |polygon, foot| {
            polygon.plane.normal.dot(up) > self.descent.min_normal_z
                && polygon.touches(foot)
                && polygon.supports(foot.center, foot.radius / 2.0, up)
        })
    }
}

/// How much of `travel` a sphere has gone since it first touched the plane. `None` if it travels along it.
#[inline]
fn share_past(plane: &Plane, sphere: &Sphere, travel: Vec3) -> Option<f32> {
    let (height, approach) = (plane.distance(sphere.center), plane.normal.dot(travel));
    let depth = if approach < 0.0 { height - sphere.radius } else { -sphere.radius - height };
    (approach.abs() > EPSILON).then(|| depth / approach)
}
