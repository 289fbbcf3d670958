//! The path of one particle, in closed form.

use std::f32::consts::PI;

use fastrand::Rng;
use glam::{Affine3A, FloatExt, Quat, Vec3, Vec3A};

use crate::dat::{ParticleEmitter, ParticleMotion as Motion, RandomVector};

/// The random choices that are made at a particle's birth.
#[derive(Debug, Clone, Copy)]
pub struct Particle {
    pub lifespan: f32,
    /// In the frame of its source.
    offset: Vec3,
    a: Vec3,
    b: Vec3,
    c: Vec3,
    /// At birth and at death.
    scales: [f32; 2],
    translucencies: [f32; 2],
}

impl Particle {
    /// `origin` is where the emitter sits in the frame of its source.
    pub fn roll(record: &ParticleEmitter, origin: Vec3, random: &mut Rng) -> Self {
        let [a, b, mut c] = [record.a, record.b, record.c].map(|vector| vector.direction * length(&vector, random));
        let mut spread = |most: f32| (2.0 * random.f32() - 1.0) * most;
        if record.motion == Motion::EXPLODE {
            let (around, up) = (spread(PI), spread(PI));
            c = (c * Vec3::new(around.cos() * up.cos(), around.sin() * up.cos(), up.sin())).normalize_or_zero();
        }
        let (axis, anywhere) = (record.offset.direction, Vec3::new(spread(1.0), spread(1.0), spread(1.0)));
        Self {
            lifespan: record.lifespan as f32 + spread(record.lifespan_spread as f32),
            scales: [record.start_scale, record.final_scale]
                .map(|n| (n + spread(record.scale_spread)).clamp(0.1, 10.0)),
            translucencies: [record.start_translucency, record.final_translucency]
                .map(|n| (n + spread(record.translucency_spread)).clamp(0.0, 1.0)),
            offset: origin
                + (anywhere - axis * axis.dot(anywhere)).normalize_or_zero() * length(&record.offset, random),
            a,
            b,
            c,
        }
    }

    /// Where it is `t` seconds after leaving `source`.
    #[inline(always)]
    pub fn origin(&self, motion: Motion, source: &Affine3A, t: f32) -> Vec3A {
        let (offset, a, b) = (Vec3A::from(self.offset), Vec3A::from(self.a), Vec3A::from(self.b));
        let (flight, fall, c) = (a * t, b * (0.5 * t * t), Vec3A::from(self.c));
        let (local, global) = match motion {
            Motion::LOCAL_VELOCITY => (flight, Vec3A::ZERO),
            Motion::GLOBAL_VELOCITY => (Vec3A::ZERO, flight),
            Motion::PARABOLIC_LVGA | Motion::PARABOLIC_LVGA_GR => (flight, fall),
            Motion::PARABOLIC_LVLA | Motion::PARABOLIC_LVLA_LR => (flight + fall, Vec3A::ZERO),
            Motion::PARABOLIC_GVGA | Motion::PARABOLIC_GVGA_GR => (Vec3A::ZERO, flight + fall),
            Motion::SWARM => (flight, c * Vec3A::new((b.x * t).cos(), (b.y * t).sin(), (b.z * t).cos())),
            // In these two, `a.x` serves for all three axes.
            Motion::EXPLODE => (Vec3A::ZERO, (c * a.x + Vec3A::Z * a.z + b * t) * t),
            Motion::IMPLODE => (-offset, source.matrix3 * offset * c * (1.0 + (a.x * t).cos()) + b * t * t),
            _ => (Vec3A::ZERO, Vec3A::ZERO),
        };
        source.transform_point3a(offset + local) + global
    }

    /// How it is turned by then. `None` if it stays as its source was.
    #[inline]
    pub fn spun(&self, motion: Motion, source: Quat, t: f32) -> Option<Quat> {
        match motion {
            Motion::PARABOLIC_LVGA_GR | Motion::PARABOLIC_GVGA_GR => Some(Quat::from_scaled_axis(self.c * t) * source),
            Motion::PARABOLIC_LVLA_LR => Some(source * Quat::from_scaled_axis(self.c * t)),
            _ => None,
        }
    }

    /// Its scale and translucency at an age, or `None` once it is dead.
    #[inline]
    pub fn looks(&self, age: f32) -> Option<(f32, f32)> {
        let blend = |[from, to]: [f32; 2]| from.lerp(to, age / self.lifespan);
        (0.0..self.lifespan).contains(&age).then(|| (blend(self.scales), blend(self.translucencies)))
    }

    /// About how far from its source it gets, however the source is turned, if its mesh reaches `size` from its origin.
    pub fn reach(&self, motion: Motion, size: f32) -> f32 {
        let turns = [Quat::IDENTITY, Quat::from_rotation_x(PI), Quat::from_rotation_y(PI), Quat::from_rotation_z(PI)];
        let ages = [0.0, 0.25, 0.5, 0.75, 1.0].map(|part| part * self.lifespan);
        let origins =
            turns.iter().flat_map(|&turn| ages.map(|age| self.origin(motion, &Affine3A::from_quat(turn), age)));
        1.2 * origins.map(Vec3A::length).fold(0.0, f32::max) + size * self.scales[0].max(self.scales[1])
    }
}

fn length(vector: &RandomVector, random: &mut Rng) -> f32 {
    vector.min.lerp(vector.max, random.f32())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_motion_turns_only_its_local_terms_with_the_source() {
        let (a, b, c) = (Vec3::new(1.0, 0.0, 3.0), Vec3::X * 4.0, Vec3::Y);
        let particle =
            Particle { lifespan: 4.0, offset: Vec3::Y, a, b, c, scales: [1.0, 3.0], translucencies: [0.0, 1.0] };
        let turned_round = Affine3A::from_rotation_z(PI);
        for (motion, expected) in [
            (Motion::STILL, [0.0, -1.0, 0.0]),
            (Motion::LOCAL_VELOCITY, [-2.0, -1.0, 6.0]),
            (Motion::GLOBAL_VELOCITY, [2.0, -1.0, 6.0]),
            (Motion::PARABOLIC_LVGA, [6.0, -1.0, 6.0]),
            (Motion::PARABOLIC_LVLA, [-10.0, -1.0, 6.0]),
            (Motion::PARABOLIC_GVGA, [10.0, -1.0, 6.0]),
            (Motion::EXPLODE, [16.0, 1.0, 6.0]),
            (Motion::IMPLODE, [16.0, -1.0 - 2f32.cos(), 0.0]),
        ] {
            let origin = particle.origin(motion, &turned_round, 2.0);
            assert!(origin.abs_diff_eq(expected.into(), 1e-4), "{motion:?}: {origin}");
            assert!(particle.reach(motion, 0.0) >= origin.length());
        }
        assert_eq!([1.0, 4.0].map(|age| particle.looks(age)), [Some((1.5, 0.25)), None]);
    }
}
