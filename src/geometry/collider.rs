//! Solid shapes, each standing somewhere in a landblock.

use std::sync::Arc;

use glam::{Mat3, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Bsp;
use crate::space::{Frame, Plane, Sphere};

/// A [`Frame`] that is quick to bring points into.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(from = "Frame", into = "Frame")]
pub struct Pose {
    frame: Frame,
    axes: Mat3,
}

impl From<Frame> for Pose {
    fn from(frame: Frame) -> Self {
        Self { frame, axes: Mat3::from_quat(frame.rotation) }
    }
}

impl From<Pose> for Frame {
    fn from(pose: Pose) -> Self {
        pose.frame
    }
}

impl Pose {
    #[inline]
    pub fn origin(&self) -> Vec3 {
        self.frame.origin
    }

    #[inline]
    pub fn axes(&self) -> &Mat3 {
        &self.axes
    }

    #[inline]
    pub fn to_parent(&self, point: Vec3) -> Vec3 {
        self.frame.to_parent(point)
    }

    /// By the quaternion, which keeps a quarter turn exact. A stride along an edge is then exactly square to its normal.
    #[inline]
    pub fn direction_to_parent(&self, direction: Vec3) -> Vec3 {
        self.frame.rotation * direction
    }

    #[inline]
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.direction_to_local(point - self.frame.origin)
    }

    #[inline]
    pub fn direction_to_local(&self, direction: Vec3) -> Vec3 {
        self.axes.transpose_mul_vec3(direction)
    }

    /// The parent's +Z.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.axes.row(2)
    }

    /// The plane in the parent's axes, but still measured from this origin.
    #[inline]
    pub fn turn(&self, plane: Plane) -> Plane {
        Plane { normal: self.direction_to_parent(plane.normal), d: plane.d }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mesh {
    pub bsp: Arc<Bsp>,
    pub pose: Pose,
    pub scale: f32,
}

/// Always upright, however its object is turned.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Cylinder {
    pub base: Vec3,
    pub radius: f32,
    pub height: f32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Round {
    Sphere(Sphere),
    /// With the rotation of its object.
    Cylinder(Cylinder, Quat),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Collider {
    Mesh(Mesh),
    Round(Round),
}

/// What a shape covers, seen from above. Most pairs of shapes are told apart by this alone.
#[derive(Debug, Clone, Copy)]
pub struct Disc {
    pub center: Vec2,
    pub radius: f32,
}

impl Disc {
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        self.center.distance_squared(other.center) <= reach * reach
    }
}

impl Mesh {
    pub fn disc(&self) -> Disc {
        let Sphere { center, radius } = self.bsp.bounds();
        Disc { center: self.pose.to_parent(center * self.scale).truncate(), radius: radius * self.scale }
    }
}

impl Round {
    /// The centre of a sphere, or the base of a cylinder.
    #[inline]
    pub fn anchor(&self) -> Vec3 {
        match self {
            Self::Sphere(sphere) => sphere.center,
            Self::Cylinder(cylinder, _) => cylinder.base,
        }
    }

    #[inline]
    pub fn disc(&self) -> Disc {
        let (Self::Sphere(Sphere { radius, .. }) | Self::Cylinder(Cylinder { radius, .. }, _)) = *self;
        Disc { center: self.anchor().truncate(), radius }
    }
}

impl Collider {
    /// The same shape in a frame whose origin is `-offset` away.
    pub fn shifted(mut self, offset: Vec3) -> Self {
        *match &mut self {
            Self::Mesh(mesh) => &mut mesh.pose.frame.origin,
            Self::Round(Round::Sphere(sphere)) => &mut sphere.center,
            Self::Round(Round::Cylinder(cylinder, _)) => &mut cylinder.base,
        } += offset;
        self
    }
}

/// One piece of an object that never moves.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Collider", into = "Collider")]
pub struct Fixture {
    pub disc: Disc,
    pub collider: Collider,
}

impl From<Collider> for Fixture {
    fn from(collider: Collider) -> Self {
        let disc = match &collider {
            Collider::Mesh(mesh) => mesh.disc(),
            Collider::Round(round) => round.disc(),
        };
        Self { disc, collider }
    }
}

impl From<Fixture> for Collider {
    fn from(fixture: Fixture) -> Self {
        fixture.collider
    }
}
