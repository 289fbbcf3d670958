//! The camera's projection, and tests against parts of the screen.

use glam::camera::rh::proj::directx::perspective_infinite_reverse;
use glam::{Mat3A, Mat4, UVec2, Vec2, Vec3, Vec3A, Vec4};

use crate::space::{LandblockId, Sphere};

/// A box of whole pixels that is not empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rect {
    low: UVec2,
    high: UVec2,
}

impl Rect {
    pub fn of_size(size: UVec2) -> Self {
        Self { low: UVec2::ZERO, high: size.max(UVec2::ONE) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Grows `rect` to hold this one too.
    pub fn join(self, rect: &mut Option<Self>) {
        *rect = Some(rect.map_or(self, |rect| rect.union(self)));
    }

    pub fn contains(self, pixel: Vec2) -> bool {
        pixel.cmpge(self.low.as_vec2()).all() && pixel.cmple(self.high.as_vec2()).all()
    }

    /// Left, top, right, bottom.
    pub fn edges(self) -> [u16; 4] {
        [self.low.x, self.low.y, self.high.x, self.high.y].map(|edge| edge as u16)
    }

    /// The pixels of this box that the one from `low` to `high` touches.
    fn crop(self, low: Vec2, high: Vec2) -> Option<Self> {
        let (low, high) = (low.floor().as_uvec2().max(self.low), high.ceil().as_uvec2().min(self.high));
        low.cmplt(high).all().then_some(Self { low, high })
    }
}

/// A camera. Points are in the frame of its landblock.
#[derive(Debug, Clone, Copy)]
pub struct Lens {
    pub block: LandblockId,
    pub eye: Vec3,
    /// From an offset from the eye to rightwards, downwards and forwards.
    to_view: Mat3A,
    pub size: UVec2,
    /// The distance from the eye to the screen, in pixels.
    focal: f32,
}

impl Lens {
    /// Well inside the 0.3 m that the chase camera keeps from walls.
    pub const NEAR: f32 = 0.05;

    /// `field_of_view` is vertical, in degrees.
    pub fn new(block: LandblockId, eye: Vec3, direction: Vec3, field_of_view: f32, size: UVec2) -> Self {
        let forward = direction.normalize_or(Vec3::Y);
        let right = forward.cross(Vec3::Z).normalize_or(Vec3::X);
        let to_view = Mat3A::from_cols(right.into(), forward.cross(right).into(), forward.into()).transpose();
        let focal = 0.5 * size.y as f32 / (0.5 * field_of_view.to_radians()).tan();
        Self { block, eye, to_view, size, focal }
    }

    pub fn screen(&self) -> Rect {
        Rect::of_size(self.size)
    }

    /// From offsets from the eye to clip space.
    pub fn projection(&self) -> Mat4 {
        let size = self.size.as_vec2();
        let upwards_and_backwards = Mat3A::from_diagonal(Vec3::new(1.0, -1.0, -1.0)) * self.to_view;
        perspective_infinite_reverse(2.0 * (0.5 * size.y / self.focal).atan(), size.x / size.y, Self::NEAR)
            * Mat4::from_mat3a(upwards_and_backwards)
    }

    /// The unit direction from the eye through a pixel.
    pub fn ray(&self, pixel: Vec2) -> Vec3 {
        (self.to_view.transpose() * (pixel - 0.5 * self.size.as_vec2()).extend(self.focal)).normalize()
    }

    /// The pixels of `within` that a polygon may cover.
    pub fn cover(&self, corners: impl Iterator<Item = Vec3> + Clone, within: Rect) -> Option<Rect> {
        /// Nearer than the near plane, because a doorway at the eye still shows what lies beyond it.
        const NEAREST: f32 = 1e-4;
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        let mut include = |point: Vec2, depth: f32| {
            let pixel = 0.5 * self.size.as_vec2() + point * (self.focal / depth);
            (low, high) = (low.min(pixel), high.max(pixel));
        };
        let points = corners.map(|corner| self.to_view * Vec3A::from(corner - self.eye));
        let mut previous = points.clone().last()?;
        for point in points {
            if point.z >= NEAREST {
                include(point.truncate(), point.z);
            }
            if (point.z >= NEAREST) != (previous.z >= NEAREST) {
                include(previous.lerp(point, (NEAREST - previous.z) / (point.z - previous.z)).truncate(), NEAREST);
            }
            previous = point;
        }
        within.crop(low, high)
    }

    /// The space that shows in a part of the screen.
    #[inline]
    pub fn frustum(&self, rect: Rect) -> Frustum {
        let centre = 0.5 * self.size.as_vec2();
        let (low, high) = (rect.low.as_vec2() - centre, rect.high.as_vec2() - centre);
        // The inward normals of the left, right, top and bottom sides, in view axes.
        let across = Vec4::new(1.0, -1.0, 0.0, 0.0) * self.focal;
        let down = Vec4::new(0.0, 0.0, 1.0, -1.0) * self.focal;
        let ahead = Vec4::new(-low.x, high.x, -low.y, high.y);
        let length = (ahead * ahead + self.focal * self.focal).sqrt();
        let component = |axis: Vec3A| (across * axis.x + down * axis.y + ahead * axis.z) / length;
        let [x, y, z] = [self.to_view.x_axis, self.to_view.y_axis, self.to_view.z_axis].map(component);
        Frustum { x, y, z, d: -(x * self.eye.x + y * self.eye.y + z * self.eye.z) }
    }
}

/// Four planes that face inwards, one to a lane.
#[derive(Debug, Clone, Copy)]
pub struct Frustum {
    x: Vec4,
    y: Vec4,
    z: Vec4,
    d: Vec4,
}

impl Frustum {
    pub const EVERYWHERE: Self = Self { x: Vec4::ZERO, y: Vec4::ZERO, z: Vec4::ZERO, d: Vec4::ZERO };

    #[inline]
    pub fn touches(&self, Sphere { center, radius }: Sphere) -> bool {
        (self.x * center.x + self.y * center.y + self.z * center.z + self.d).cmpge(Vec4::splat(-radius)).all()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn northwards() -> Lens {
        Lens::new(LandblockId(0), Vec3::new(1.0, 2.0, 3.0), Vec3::Y, 90.0, UVec2::new(200, 100))
    }

    fn cover(lens: &Lens, corners: [[f32; 3]; 3]) -> Option<[u16; 4]> {
        lens.cover(corners.into_iter().map(|corner| lens.eye + Vec3::from(corner)), lens.screen()).map(Rect::edges)
    }

    #[test]
    fn a_polygon_covers_its_projection_even_when_it_passes_the_eye() {
        let lens = northwards();
        assert_eq!(cover(&lens, [[0.1, 10.0, 0.1], [3.9, 10.0, 0.1], [3.9, 10.0, 5.9]]), Some([100, 20, 120, 50]));
        assert_eq!(cover(&lens, [[1.1, 10.0, 0.1], [1.1, -5.0, 0.1], [1.1, -5.0, 1.0]]), Some([105, 0, 200, 50]));
        assert_eq!(cover(&lens, [[0.0, -1.0, 0.0], [4.0, -1.0, 0.0], [4.0, -1.0, 6.0]]), None);
    }

    #[test]
    fn projection_rays_and_frustums_agree() {
        let lens =
            Lens::new(LandblockId(0), Vec3::new(5.0, 6.0, 7.0), Vec3::new(1.0, -2.0, 0.5), 60.0, UVec2::new(200, 100));
        let offset = lens.ray(Vec2::new(150.0, 25.0)) * 10.0;
        assert!(lens.projection().project_point3(offset).truncate().abs_diff_eq(Vec2::splat(0.5), 1e-4));
        let touches = |low: [u32; 2], high: [u32; 2], radius| {
            lens.frustum(Rect { low: low.into(), high: high.into() })
                .touches(Sphere { center: lens.eye + offset, radius })
        };
        assert!(touches([149, 24], [151, 26], 0.0));
        assert!(!touches([0, 0], [140, 100], 0.5) && touches([0, 0], [140, 100], 1.5));
        assert!(!touches([0, 30], [200, 100], 0.2));
    }
}
