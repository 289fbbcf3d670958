//! Finds the object under a pixel, and the pixels around an object.

use glam::{Affine3A, Vec2, Vec3};

use super::assets::{Detail, Mesh, Prop};
use super::figures::{Drawn, Figures};
use super::landscape::Landscape;
use super::view::{Lens, Rect, Sight};
use crate::codec::ObjectId;
use crate::space::{LandblockId, Sphere};

/// From the eye, in the frame of some landblock.
#[derive(Clone, Copy)]
struct Ray {
    origin: Vec3,
    /// Of unit length.
    direction: Vec3,
}

impl Ray {
    fn through(sight: &Sight, pixel: Vec2, block: LandblockId) -> Self {
        let lens = sight.lens();
        Self { origin: lens.eye - lens.block.offset_to(block), direction: lens.ray(pixel) }
    }

    /// How far away it passes the sphere's centre, if it passes through the sphere.
    fn meets(self, sphere: Sphere) -> Option<f32> {
        let along = (sphere.center - self.origin).dot(self.direction).max(0.0);
        ((self.origin + self.direction * along).distance(sphere.center) < sphere.radius).then_some(along)
    }

    /// How far away it meets the front of a triangle.
    fn hits(self, mesh: &Mesh, transform: &Affine3A) -> Option<f32> {
        let to_mesh = transform.inverse();
        let (origin, direction) = (to_mesh.transform_point3(self.origin), to_mesh.transform_vector3(self.direction));
        nearest(mesh.triangles.iter().filter_map(|corners| {
            let [a, b, c] = corners.map(|corner| corner - origin);
            let inside = [(a, b), (b, c), (c, a)].iter().all(|(from, to)| from.cross(*to).dot(direction) <= 0.0);
            let normal = (b - a).cross(c - a);
            inside.then(|| normal.dot(a) / normal.dot(direction)).filter(|&distance| distance > Lens::NEAR)
        }))
    }
}

fn nearest(distances: impl Iterator<Item = f32>) -> Option<f32> {
    distances.min_by(f32::total_cmp)
}

/// The nearest object whose triangles are under the pixel; failing that, the nearest with a part close to it.
/// Walls hide objects, but the terrain and static objects do not, so that a click can reach through leaves.
pub fn pick(pixel: Vec2, sight: &Sight, figures: &Figures, landscape: &Landscape) -> Option<ObjectId> {
    let wall = wall_distance(pixel, sight, landscape).unwrap_or(f32::INFINITY);
    let shows = |drawn: &&Drawn| {
        drawn.showing.indoors.is_some_and(|(_, rect)| rect.contains(pixel))
            || drawn.showing.outdoors && sight.outside().is_some_and(|rect| rect.contains(pixel))
    };
    let candidates = figures.drawn().iter().filter(shows).filter_map(|drawn| {
        let (ray, (look, placed)) = (Ray::through(sight, pixel, drawn.block), figures.parts(drawn)?);
        let near =
            || look.parts.iter().zip(placed).filter_map(|(part, placed)| Some((part, placed.0, ray.meets(placed.1)?)));
        let exact = nearest(near().filter_map(|(part, transform, along)| {
            ray.hits(part.detail.mesh_at(along / Detail::scale_of(&transform))?, &transform)
        }));
        let distance =
            exact.or_else(|| nearest(near().map(|(_, _, along)| along))).filter(|&distance| distance < wall)?;
        Some((exact.is_none(), distance.to_bits(), drawn.id))
    });
    candidates.min().map(|(_, _, id)| id)
}

fn wall_distance(pixel: Vec2, sight: &Sight, landscape: &Landscape) -> Option<f32> {
    let cells = sight.cells().iter().filter(|seen| seen.rect.contains(pixel)).filter_map(|seen| {
        let room = landscape.room(seen.cell)?;
        Ray::through(sight, pixel, seen.cell.landblock()).hits(room.walls.as_ref()?, &room.transform)
    });
    let outdoors = landscape.exteriors().filter(|_| sight.outside().is_some_and(|rect| rect.contains(pixel)));
    let shells = outdoors.flat_map(|(block, exterior)| {
        let ray = Ray::through(sight, pixel, block);
        let hit = move |shell: &Prop| ray.hits(shell.detail.mesh_at(ray.meets(shell.bounds)?)?, &shell.transform);
        exterior.shells.iter().filter_map(hit)
    });
    nearest(cells.chain(shells))
}

/// The pixels around an object in the last frame.
pub fn outline(id: ObjectId, sight: &Sight, figures: &Figures) -> Option<Rect> {
    let (lens, drawn) = (sight.lens(), figures.drawn().iter().find(|drawn| drawn.id == id)?);
    let offset = lens.block.offset_to(drawn.block);
    let across = (drawn.bounds.center + offset - lens.eye).cross(Vec3::Z).normalize_or(Vec3::X);
    let extremes = figures.parts(drawn)?.1.iter().filter(|(_, bounds)| bounds.radius > 0.0).flat_map(|(_, bounds)| {
        [across, Vec3::Z, -across, Vec3::NEG_Z].map(|towards| bounds.center + offset + towards * bounds.radius)
    });
    lens.cover(extremes, lens.screen())
}
