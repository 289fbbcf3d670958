//! What a sweep needs to know of the thing that moves.

use glam::{Quat, Vec3};

use super::Attitude;
use crate::codec::{ObjectId, PhysicsState};
use crate::content::collision::Shape;
use crate::geometry::{Disc, Mesh};
use crate::physics::{Body, BodyId, Role};
use crate::space::Sphere;

/// Stands in for a shape that has no spheres, whatever its scale.
const STAND_IN: Sphere = Sphere { center: Vec3::new(0.0, 0.0, 0.1), radius: 0.1 };

/// The one or two spheres that are swept. Only the lower one, the foot, finds ground and decides the cell.
#[derive(Debug, Clone, Copy)]
pub(in crate::physics) struct Figure {
    /// A lone sphere is in both places.
    spheres: [Sphere; 2],
    has_head: bool,
}

impl Figure {
    pub fn ball(sphere: Sphere) -> Self {
        Self { spheres: [sphere; 2], has_head: false }
    }

    #[inline]
    pub fn of(shape: &Shape, scale: f32) -> Self {
        let scaled = |sphere: Sphere| Sphere { center: sphere.center * scale, radius: sphere.radius * scale };
        match shape.spheres[..] {
            [] => Self::ball(STAND_IN),
            [only] => Self::ball(scaled(only)),
            [foot, head, ..] => Self { spheres: [scaled(foot), scaled(head)], has_head: true },
        }
    }

    #[inline]
    pub fn foot(&self) -> Sphere {
        self.spheres[0]
    }

    #[inline]
    pub fn head(&self) -> Option<Sphere> {
        self.has_head.then_some(self.spheres[1])
    }

    #[inline]
    pub fn as_slice(&self) -> &[Sphere] {
        &self.spheres[..1 + usize::from(self.has_head)]
    }

    #[inline]
    pub fn map(&self, change: impl Fn(Sphere) -> Sphere) -> Self {
        Self { spheres: [change(self.spheres[0]), change(self.spheres[1])], has_head: self.has_head }
    }

    #[inline]
    pub fn shifted(&self, offset: Vec3) -> Self {
        self.map(|sphere| Sphere { center: sphere.center + offset, ..sphere })
    }

    /// The spheres, moved by `shift`, in the frame and at the scale of a mesh.
    #[inline]
    pub fn within(&self, mesh: &Mesh, shift: Vec3) -> Self {
        let shrink = mesh.scale.recip();
        self.map(|s| Sphere { center: mesh.pose.to_local(s.center + shift) * shrink, radius: s.radius * shrink })
    }

    /// Covers both spheres, even if both are given the larger radius.
    #[inline]
    pub fn disc(&self) -> Disc {
        let [foot, head] = self.spheres;
        let lean = (head.center - foot.center).truncate().abs().element_sum();
        Disc { center: foot.center.truncate(), radius: foot.radius.max(head.radius) + lean }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Mover {
    /// `None` for the camera.
    pub id: Option<BodyId>,
    pub object: ObjectId,
    pub state: PhysicsState,
    pub role: Role,
    pub target: Option<ObjectId>,
    /// In the body's own axes.
    pub figure: Figure,
    pub step_up: f32,
    pub step_down: f32,
    pub free_heading: bool,
}

impl Mover {
    #[inline]
    pub fn of(id: BodyId, body: &Body) -> Self {
        let spec = &body.spec;
        Self {
            id: Some(id),
            object: spec.object,
            state: spec.state,
            role: spec.role,
            target: body.missile_target,
            figure: Figure::of(&spec.shape, spec.scale),
            step_up: spec.shape.step_up * spec.scale,
            step_down: spec.shape.step_down * spec.scale,
            free_heading: spec.shape.free_heading,
        }
    }

    pub fn camera(radius: f32) -> Self {
        Self {
            id: None,
            object: ObjectId::NONE,
            state: PhysicsState::empty(),
            role: Role::Thing,
            target: None,
            figure: Figure::ball(Sphere { center: Vec3::ZERO, radius }),
            step_up: 0.0,
            step_down: 0.0,
            free_heading: true,
        }
    }

    /// A missile stops at the first thing that it hits, and never keeps to the ground.
    #[inline]
    pub fn is_missile(&self) -> bool {
        self.state.contains(PhysicsState::MISSILE)
    }

    #[inline]
    pub fn attitude(&self, rotation: Quat) -> Attitude {
        Attitude { rotation, figure: self.figure.map(|sphere| Sphere { center: rotation * sphere.center, ..sphere }) }
    }
}
