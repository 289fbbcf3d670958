//! The visible side of a physics script, laid out on one time line.

use fastrand::Rng;
use glam::{Affine3A, Mat3A, Vec3};

use super::detail::PartKey;
use super::{Assets, Detail};
use crate::codec::DataId;
use crate::content::Timeline;
use crate::dat::{EmitTrigger, HookAction, ParticleEmitter, ParticleMotion, ParticleSpawn};
use crate::render::effects::{Particle, Schedule, Tweak, Volley};
use crate::render::gpu::layout::{Instance, unorm};
use crate::space::Frame;

/// Particles are rolled ahead, and births take turns among this many.
const VARIANTS: usize = 64;
const MOST_EMITTERS: usize = 64;

pub struct Emitter {
    pub detail: Detail,
    pub spawn: ParticleSpawn,
    pub schedule: Schedule,
    motion: ParticleMotion,
    /// Whether particles move with their source after birth.
    pub follows: bool,
    /// Metres between particles, if it emits by distance.
    pub spacing: Option<f32>,
    /// How far its particles get from their source.
    pub reach: f32,
    variants: Box<[Particle; VARIANTS]>,
}

impl Emitter {
    /// Appends a copy of `common` for each living particle, unless `is_free` refuses its source and its place.
    /// `seed` tells one source from another.
    #[inline]
    pub fn scatter(
        &self,
        volleys: impl Iterator<Item = (Volley, Frame)>,
        seed: u32,
        now: f64,
        common: Instance,
        is_free: impl Fn(&Affine3A, Vec3) -> bool,
        copies: &mut Vec<Instance>,
    ) {
        let first = seed.wrapping_mul(0x9E37_79B9) >> 16;
        for (volley, source) in volleys {
            let to_block = source.to_affine();
            let unspun = to_block.matrix3.transpose();
            for birth in volley.births() {
                let particle = &self.variants[birth.number.wrapping_add(first) as usize % VARIANTS];
                let age = (now - birth.time) as f32;
                let Some((scale, translucency)) = particle.looks(age) else { continue };
                let origin = particle.origin(self.motion, &to_block, age).into();
                if is_free(&to_block, origin) {
                    let spun = particle.spun(self.motion, source.rotation, age);
                    let instance = copies.push_mut(common);
                    instance.place_rows(spun.map_or(unspun, |spun| Mat3A::from_quat(spun).transpose()) * scale, origin);
                    instance.opacity = unorm(1.0 - translucency);
                }
            }
        }
    }
}

#[derive(Default)]
pub struct Script {
    pub emitters: Vec<Emitter>,
    pub tweaks: Vec<Tweak>,
    /// How often it calls itself again, in seconds.
    pub period: Option<f64>,
}

impl Script {
    pub fn is_empty(&self) -> bool {
        self.emitters.is_empty() && self.tweaks.is_empty()
    }

    /// Applies its tweaks to one part, some seconds after its start.
    #[inline]
    pub fn tweak(&self, part: usize, age: f64, instance: &mut Instance) {
        for tweak in &self.tweaks {
            tweak.apply(part, self.period.filter(|_| tweak.is_ramp()).map_or(age, |period| age % period), instance);
        }
    }
}

impl Assets {
    pub(super) fn script(&self, id: DataId) -> Script {
        let Timeline { steps, period, repeats_from } = Timeline::of_script(&self.library, id);
        let mut script = Script { period, ..Script::default() };
        steps.iter().for_each(|(time, action)| self.add_step(&mut script, action, *time));
        for emitter in script.emitters.iter_mut().filter(|emitter| emitter.schedule.start >= repeats_from) {
            emitter.schedule.period = period;
        }
        script
    }

    fn add_step(&self, script: &mut Script, action: &HookAction, time: f64) {
        match *action {
            HookAction::CreateParticle { particle } | HookAction::CreateBlockingParticle { particle }
                if script.emitters.len() < MOST_EMITTERS =>
            {
                script.emitters.extend(self.emitter(particle, time));
            }
            HookAction::StopParticle { handle } | HookAction::DestroyParticle { handle } => {
                for emitter in script.emitters.iter_mut().filter(|emitter| emitter.spawn.handle == handle) {
                    emitter.schedule.stop = emitter.schedule.stop.min(time);
                }
            }
            _ => script.tweaks.extend(Tweak::new(action, time)),
        }
    }

    pub fn emitter(&self, spawn: ParticleSpawn, start: f64) -> Option<Emitter> {
        let id = spawn.emitter;
        let mut record = *self.or_report(format_args!("emitter {id}"), self.library.record::<ParticleEmitter>(id))?;
        let detail = self.detail(PartKey::plain(record.hardware_model?));
        let schedule = Schedule::new(&record, start);
        if schedule.crowded {
            record.lifespan_spread = 0.0;
        }
        let mut random = Rng::with_seed(id.0.into());
        let variants = Box::new(std::array::from_fn(|_| Particle::roll(&record, spawn.offset.origin, &mut random)));
        let size = detail.bounds.center.length() + detail.bounds.radius;
        Some(Emitter {
            reach: variants.iter().map(|particle| particle.reach(record.motion, size)).fold(0.0, f32::max),
            spacing: (record.trigger == EmitTrigger::PER_METRE).then_some(record.birth_rate as f32),
            follows: record.follows_parent.is_on(),
            motion: record.motion,
            detail,
            spawn,
            schedule,
            variants,
        })
    }
}
