//! What a sweep needs to know of the thing that moves.

use glam::{Quat, Vec3, Vec3A};

use super::Attitude;
use crate::codec::{ObjectId, PhysicsState};
use crate::content::collision::Shape;
use crate::geometry::Ball;
use crate::physics::{Body, BodyId, Role};
use crate::space::Sphere;

/// Stands in for a shape that has no spheres, whatever its scale.
const STAND_IN: Sphere = Sphere { center: Vec3::new(0.0, 0.0, 0.1), radius: 0.1 };

/// The one or two spheres that are swept. Only the lower one, the foot, finds ground and decides the cell.
#[derive(Debug, Clone, Copy)]
pub(in crate::physics) struct Figure {
    /// A lone sphere is in both places.
    centers: [Vec3A; 2],
    radii: [f32; 2],
    has_head: bool,
}

impl Figure {
    #[inline]
    pub fn of(shape: &Shape, scale: f32) -> Self {
        let (foot, head, scale) = match shape.spheres[..] {
            [] => (STAND_IN, None, 1.0),
            [only] => (only, None, scale),
            [foot, head, ..] => (foot, Some(head), scale),
        };
        Self::new(foot, head).map(|ball| Ball { center: ball.center * scale, radius: ball.radius * scale })
    }

    #[inline]
    fn new(foot: Sphere, head: Option<Sphere>) -> Self {
        let top = head.unwrap_or(foot);
        Self {
            centers: [foot.center.into(), top.center.into()],
            radii: [foot.radius, top.radius],
            has_head: head.is_some(),
        }
    }

    #[inline]
    pub fn foot(&self) -> Ball {
        self.both()[0]
    }

    #[inline]
    pub fn head(&self) -> Option<Ball> {
        self.has_head.then_some(self.both()[1])
    }

    /// The foot and the head, or else the foot twice.
    #[inline]
    pub fn both(&self) -> [Ball; 2] {
        [
            Ball { center: self.centers[0], radius: self.radii[0] },
            Ball { center: self.centers[1], radius: self.radii[1] },
        ]
    }

    #[inline]
    pub fn map(&self, change: impl Fn(Ball) -> Ball) -> Self {
        let [foot, head] = self.both();
        let (foot, head) = (change(foot), change(head));
        Self { centers: [foot.center, head.center], radii: [foot.radius, head.radius], has_head: self.has_head }
    }

    #[inline]
    pub fn shifted(&self, offset: Vec3A) -> Self {
        Self { centers: [self.centers[0] + offset, self.centers[1] + offset], ..*self }
    }

    /// How far from the foot's centre, seen from above, the spheres reach, even if both have the larger radius.
    #[inline]
    fn spread(&self) -> f32 {
        let lean = (self.centers[1] - self.centers[0]).abs();
        lean.x + lean.y + if self.radii[0] > self.radii[1] { self.radii[0] } else { self.radii[1] }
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
            figure: Figure::new(Sphere { center: Vec3::ZERO, radius }, None),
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
        let [foot, head] = self.figure.centers;
        let off_axis = foot.abs() + head.abs() + Vec3A::from_vec4(rotation.into()).abs();
        // A heading does not move spheres that stand on the body's axis.
        let figure = if off_axis.x + off_axis.y == 0.0 {
            self.figure
        } else {
            self.figure.map(|ball| Ball { center: rotation * ball.center, ..ball })
        };
        Attitude { rotation, figure, spread: figure.spread() }
    }
}
