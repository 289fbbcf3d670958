//! How a BSP tree answers a probe: a room's walls, a building's shell, or a solid model.

use glam::Vec3A;

use super::footing::{Descent, Foothold, Graze};
use super::{Probe, Stance, Sweep, Verdict};
use crate::geometry::{Ball, Bsp, Cut, Mesh, Overlap, Polygon, Touch, shift};
use crate::physics::Contact;
use crate::space::{EPSILON, LandblockId, Plane};

const MAX_PUSHES: usize = 20;

/// Whether a sphere that is wholly inside a mesh, touching no face, is in its way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Inside {
    Solid,
    Hollow,
}

impl<'a> Sweep<'a> {
    /// The mesh stands in the frame of landblock `block`.
    #[inline(always)]
    pub(super) fn ask_mesh(&mut self, mesh: &'a Mesh, block: LandblockId, inside: Inside, probe: Probe) -> Verdict {
        match probe {
            Probe::Move if self.landing.is_some() => self.rest_on_mesh(mesh, block, self.stride_in(mesh, block)),
            Probe::Move if self.stance == Stance::Airborne => self.fly_into_mesh(mesh, block),
            Probe::Move => self.walk_into_mesh(mesh, block),
            Probe::Floor => self.rest_on_mesh(mesh, block, mesh.pose.up() * (-self.descent.left() / mesh.scale)),
            Probe::Footing => Verdict::blocked_if(self.mesh_is_underfoot(mesh, block)),
            Probe::Fit => Verdict::blocked_if(self.mesh_obstructs(mesh, block, inside)),
            Probe::Sight => Verdict::blocked_if(self.mesh_obstructs(mesh, block, Inside::Hollow)),
            Probe::Eject if !self.mesh_obstructs(mesh, block, inside) => Verdict::Clear,
            Probe::Eject => self.eject_from_mesh(mesh, block, inside),
        }
    }

    /// The stride in the mesh's own frame.
    #[inline(never)]
    fn stride_in(&self, mesh: &Mesh, block: LandblockId) -> Vec3A {
        let before = self.previous_spheres().shifted(shift(self.at.id.landblock(), block));
        mesh.to_local(self.spheres_in(block).foot()).center - mesh.to_local(before.foot()).center
    }

    #[inline(always)]
    fn touch(&self, mesh: &'a Mesh, block: LandblockId, ball: Ball) -> Option<Touch<'a>> {
        mesh.bsp.touch(mesh.to_local(ball), || self.stride_in(mesh, block))
    }

    #[inline(never)]
    fn mesh_obstructs(&self, mesh: &Mesh, block: LandblockId, inside: Inside) -> bool {
        let (spheres, solid) = (self.spheres_in(block), inside == Inside::Solid);
        mesh.obstructs(spheres.foot(), solid) || spheres.head().is_some_and(|head| mesh.obstructs(head, solid))
    }

    /// The foot tries to climb what it runs into, and the head slides along it. A graze waits until all else is clear.
    fn walk_into_mesh(&mut self, mesh: &'a Mesh, block: LandblockId) -> Verdict {
        let (spheres, normal) =
            (self.spheres_in(block), |polygon: &Polygon| mesh.pose.direction_to_parent(polygon.normal));
        let at_foot = self.touch(mesh, block, spheres.foot());
        if let Some(Touch::Facing(polygon)) = at_foot {
            return self.step_up_or_slide(normal(polygon));
        }
        let Some(head) = spheres.head() else { return Verdict::Clear };
        match (self.touch(mesh, block, head), at_foot) {
            (Some(Touch::Facing(polygon)), _) => return self.slide(normal(polygon), self.stride()),
            (Some(Touch::Grazing(polygon)), _) => self.graze = Some(Graze::Head(-normal(polygon))),
            (None, Some(Touch::Grazing(polygon))) => self.graze = Some(Graze::Foot(-normal(polygon))),
            (None, _) => {}
        }
        Verdict::Clear
    }

    /// Only the foot can land. Whatever the head or a missile touches stops it.
    fn fly_into_mesh(&mut self, mesh: &'a Mesh, block: LandblockId) -> Verdict {
        let spheres = self.spheres_in(block);
        let normal_at = |ball| {
            let (Touch::Facing(polygon) | Touch::Grazing(polygon)) = self.touch(mesh, block, ball)?;
            Some(mesh.pose.direction_to_parent(polygon.normal))
        };
        match normal_at(spheres.foot()) {
            Some(normal) if !self.mover.is_missile() => self.begin_landing(normal),
            at_foot => {
                at_foot.or_else(|| normal_at(spheres.head()?)).map_or(Verdict::Clear, |normal| self.stop_at(normal))
            }
        }
    }

    /// Backs the foot along the way that it came, `fall`, until it rests on each floor that it cuts into.
    fn rest_on_mesh(&mut self, mesh: &'a Mesh, block: LandblockId, fall: Vec3A) -> Verdict {
        let start = mesh.to_local(self.spheres_in(block).foot());
        let Some(Rest { polygon, foot, descent }) = Rest::find(&mesh.bsp, start, fall, mesh.pose.up(), self.descent)
        else {
            return Verdict::Clear;
        };
        self.descent = descent;
        self.at.origin += mesh.pose.direction_to_parent(foot.center - start.center) * mesh.scale;
        let normal = mesh.pose.direction_to_parent(polygon.normal);
        let origin = mesh.pose.origin() + shift(block, self.at.id.landblock());
        // The original scales the plane after moving it, so on a scaled model only the normal is right.
        let plane = Plane { normal: normal.into(), d: (polygon.plane().d - normal.dot(origin)) * mesh.scale };
        self.contact = Some(Contact { plane, cell: self.at.id, water: false });
        self.foothold = Some(Foothold { mesh, block, polygon, foot });
        Verdict::Adjusted
    }

    /// Pushes the spheres out of the solid, face by face.
    #[inline(never)]
    fn eject_from_mesh(&mut self, mesh: &Mesh, block: LandblockId, inside: Inside) -> Verdict {
        let start = self.spheres_in(block).map(|ball| mesh.to_local(ball));
        let (mut figure, mut reach, mut found) = (start, start.foot().radius, Overlap::default());
        // Every split is within this reach of a ball that is near the mesh at all.
        let whole_mesh = 4.0 * (mesh.bsp.bounds().radius + reach);
        for pushes in 0..MAX_PUSHES {
            found.buried = false;
            let mut overlaps = |ball: &Ball| mesh.bsp.find_overlap(ball, reach, inside == Inside::Solid, &mut found);
            let Some(ball) = Some(figure.foot()).filter(&mut overlaps).or_else(|| figure.head().filter(overlaps))
            else {
                let push = figure.foot().center - start.foot().center;
                self.at.origin += mesh.pose.direction_to_parent(push);
                return match pushes {
                    0 => Verdict::Clear,
                    // Asking again from the same spot would change nothing.
                    _ if push == Vec3A::ZERO => Verdict::Blocked,
                    _ => Verdict::Adjusted,
                };
            };
            match found.face {
                Some(face) => {
                    let height = face.height(ball.center);
                    let out_the_back = inside == Inside::Solid && found.buried != (height <= 0.0);
                    figure = figure.shifted(face.normal * (if out_the_back { -reach } else { reach } - height));
                }
                // Buried, and cutting no face: look further.
                None if reach < whole_mesh => reach *= 2.0,
                None => break,
            }
        }
        Verdict::Blocked
    }

    fn mesh_is_underfoot(&self, mesh: &Mesh, block: LandblockId) -> bool {
        let (foot, up) = (mesh.to_local(self.spheres_in(block).foot()), mesh.pose.up());
        mesh.bsp.cuts_any(&foot, |polygon| {
            polygon.normal.dot(up) > self.descent.min_normal_z && polygon.supports(foot.center, foot.radius / 2.0, up)
        })
    }
}

/// A foot that has been backed out of a floor, in the mesh's frame.
#[derive(Clone, Copy)]
struct Rest<'a> {
    polygon: &'a Polygon,
    foot: Ball,
    descent: Descent,
}

impl<'a> Rest<'a> {
    /// The last floor that lifts the foot, in the order of the tree.
    #[inline]
    fn find(bsp: &'a Bsp, foot: Ball, fall: Vec3A, up: Vec3A, descent: Descent) -> Option<Self> {
        let is_floor = move |polygon: &Polygon| polygon.normal.dot(up) > descent.min_normal_z;
        match bsp.cut(&foot, is_floor) {
            Cut::Nothing => return None,
            Cut::One(polygon) => {
                let rest = Self::on(polygon, foot, fall, descent)?;
                if let Cut::Nothing = bsp.cut(&rest.foot, is_floor) {
                    return Some(rest);
                }
            }
            Cut::Several | Cut::Unknown => {}
        }
        Self::search(bsp, foot, fall, descent, is_floor)
    }

    /// As [`Self::find`], by walking the tree.
    #[inline(never)]
    fn search(
        bsp: &'a Bsp,
        mut foot: Ball,
        fall: Vec3A,
        descent: Descent,
        is_floor: impl Fn(&Polygon) -> bool,
    ) -> Option<Self> {
        let mut last: Option<Self> = None;
        bsp.visit_near(&mut foot, |polygon, foot| {
            if is_floor(polygon) && polygon.touches(foot) {
                last = Self::on(polygon, *foot, fall, last.map_or(descent, |rest| rest.descent)).or(last);
                *foot = last.map_or(*foot, |rest| rest.foot);
            }
            false
        });
        last
    }

    /// `None` if the foot falls along the polygon, or would be backed too far.
    #[inline]
    fn on(polygon: &'a Polygon, foot: Ball, fall: Vec3A, descent: Descent) -> Option<Self> {
        let (height, approach) = (polygon.height(foot.center), polygon.normal.dot(fall));
        // How much of the fall it has made since it first touched the plane.
        let share = if approach < 0.0 { height - foot.radius } else { -foot.radius - height } / approach;
        let remaining = descent.after(share, 0.5).filter(|_| approach.abs() > EPSILON)?;
        Some(Self {
            polygon,
            foot: Ball { center: foot.center - fall * share, ..foot },
            descent: Descent { remaining, ..descent },
        })
    }
}
