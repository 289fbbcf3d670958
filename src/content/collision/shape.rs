//! What a model collides with, and where that lies once the model is put somewhere.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::geometry::{Aabb, Ball, Bsp, Cylinder, Extent, Mesh, Round};
use crate::space::{BLOCK_SIZE, Frame, Sphere};

/// Lengths are in the model's own frame, before it is scaled.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Shape {
    /// The first two are also what is swept when the model moves.
    pub spheres: Vec<Sphere>,
    pub cylinders: Vec<Cylinder>,
    pub parts: Vec<ShapePart>,
    /// Roughly encloses what is drawn.
    pub bounds: Sphere,
    pub radius: f32,
    pub height: f32,
    pub step_up: f32,
    pub step_down: f32,
    /// Turning cannot make it collide, so it turns even when it cannot move.
    pub free_heading: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ShapePart {
    /// Where the part lies in the model when no animation moves it.
    pub rest: Frame,
    pub scale: f32,
    #[serde(flatten)]
    pub volume: Volume,
}

/// One mesh's share of a shape.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Volume {
    pub bsp: Option<Arc<Bsp>>,
    /// Around every vertex, solid or only drawn.
    pub aabb: Aabb,
    pub sphere: Sphere,
}

impl Shape {
    pub fn has_bsp(&self) -> bool {
        self.parts.iter().any(|part| part.volume.bsp.is_some())
    }

    /// Its cylinders or, if it has none, its spheres.
    #[inline]
    pub fn rounds(&self, frame: Frame, scale: f32) -> impl Iterator<Item = Round> {
        let cylinders = self.cylinders.iter().map(move |&Cylinder { base, radius, height }| {
            let base = frame.to_parent(base * scale);
            Round::Cylinder(Cylinder { base, radius: radius * scale, height: height * scale }, frame.rotation)
        });
        let spheres = self.spheres.iter().filter(|_| self.cylinders.is_empty());
        cylinders.chain(spheres.map(move |sphere| {
            Round::Sphere(Sphere { center: frame.to_parent(sphere.center * scale), radius: sphere.radius * scale })
        }))
    }

    /// The solid parts. `posed` replaces the rest frames of as many parts as it holds.
    pub fn meshes(&self, frame: Frame, scale: f32, posed: &[Frame]) -> impl Iterator<Item = Mesh> {
        self.placed_parts(frame, scale, posed).filter_map(move |(part, frame)| {
            Some(Mesh { bsp: part.volume.bsp.clone()?, pose: frame.into(), scale: part.scale * scale })
        })
    }

    /// The space that each part takes up. As in the original, scale moves the parts but does not grow their boxes.
    pub fn extents(&self, frame: Frame, scale: f32, posed: &[Frame]) -> impl Iterator<Item = Extent> {
        self.placed_parts(frame, scale, posed).map(|(part, frame)| Extent {
            pose: frame.into(),
            aabb: part.volume.aabb,
            sphere: part.volume.sphere,
        })
    }

    /// The spheres that stand for its cylinders when its cells are listed: one about the base of each, unscaled.
    pub fn cylinder_feet(&self, frame: Frame) -> impl Iterator<Item = Ball> {
        const MOST: usize = 10;
        self.cylinders.iter().take(MOST).map(move |c| Ball { center: frame.to_parent(c.base).into(), radius: c.radius })
    }

    /// Whether, at its own size, nothing solid of it overhangs the landblock. Scenery that does is left out.
    pub(in crate::content) fn fits_in_landblock(&self, frame: &Frame) -> bool {
        let fits = |center: Vec3, radius: f32| {
            center.truncate().min_element() >= radius && center.truncate().max_element() < BLOCK_SIZE - radius
        };
        if !self.has_bsp() && !self.cylinders.is_empty() {
            self.cylinder_feet(*frame).all(|foot| fits(foot.center.into(), foot.radius))
        } else if self.has_bsp() || !self.spheres.is_empty() {
            fits(frame.to_parent(self.bounds.center), self.bounds.radius)
        } else {
            fits(frame.origin, 0.0)
        }
    }

    fn placed_parts(&self, frame: Frame, scale: f32, posed: &[Frame]) -> impl Iterator<Item = (&ShapePart, Frame)> {
        self.parts.iter().enumerate().map(move |(index, part)| {
            let local = posed.get(index).unwrap_or(&part.rest);
            (part, frame.then(&Frame { origin: local.origin * scale, rotation: local.rotation }))
        })
    }
}
