//! Solid shapes, each standing somewhere in a landblock.

use std::sync::Arc;

use glam::{Mat3A, Quat, Vec2, Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use super::{Ball, Bsp};
use crate::space::{Frame, Plane, Sphere};

/// A [`Frame`] that is quick to bring points into.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(from = "Frame", into = "Frame")]
pub struct Pose {
    origin: Vec3A,
    rotation: Quat,
    unrotate: Mat3A,
}

impl From<Frame> for Pose {
    fn from(Frame { origin, rotation }: Frame) -> Self {
        Self { origin: origin.into(), rotation, unrotate: Mat3A::from_quat(rotation).transpose() }
    }
}

impl From<Pose> for Frame {
    fn from(pose: Pose) -> Self {
        Self { origin: pose.origin.into(), rotation: pose.rotation }
    }
}

impl Pose {
    #[inline]
    pub fn origin(&self) -> Vec3A {
        self.origin
    }

    /// Takes the parent's directions to its own.
    #[inline]
    pub fn unrotate(&self) -> &Mat3A {
        &self.unrotate
    }

    #[inline]
    pub fn to_parent(&self, point: Vec3A) -> Vec3A {
        self.origin + self.direction_to_parent(point)
    }

    /// By the quaternion, which keeps a quarter turn exact. A stride along an edge then has no part across it.
    #[inline]
    pub fn direction_to_parent(&self, direction: Vec3A) -> Vec3A {
        self.rotation * direction
    }

    #[inline(always)]
    pub fn to_local(&self, point: Vec3A) -> Vec3A {
        self.unrotate * (point - self.origin)
    }

    /// The parent's +Z.
    #[inline]
    pub fn up(&self) -> Vec3A {
        self.unrotate.z_axis
    }

    /// The plane in the parent's axes, but still measured from this origin.
    #[inline]
    pub fn turn(&self, plane: Plane) -> Plane {
        Plane { normal: self.rotation * plane.normal, d: plane.d }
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
    /// A ball in the mesh's own frame and at its own scale.
    #[inline(always)]
    pub fn to_local(&self, ball: Ball) -> Ball {
        let (center, radius) = (self.pose.to_local(ball.center), ball.radius);
        if self.scale == 1.0 {
            return Ball { center, radius };
        }
        std::hint::cold_path();
        Ball { center: center / self.scale, radius: radius / self.scale }
    }

    /// As [`Bsp::obstructs`], for a ball in the frame that the mesh stands in.
    #[inline(always)]
    pub fn obstructs(&self, ball: Ball, inside_counts: bool) -> bool {
        self.bsp.obstructs(&self.to_local(ball), inside_counts)
    }

    pub fn disc(&self) -> Disc {
        let Ball { center, radius } = self.bsp.bounds().into();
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
        match &mut self {
            Self::Mesh(mesh) => mesh.pose.origin += Vec3A::from(offset),
            Self::Round(Round::Sphere(sphere)) => sphere.center += offset,
            Self::Round(Round::Cylinder(cylinder, _)) => cylinder.base += offset,
        }
        self
    }
}
