//! The effects that are playing on one moving object.

use std::collections::VecDeque;

use glam::Vec3;

use super::assets::{Emitter, Job, Script, Workshop};
use super::canvas::Canvas;
use super::effects::{Birth, Schedule, Tweak, Volley};
use super::gpu::layout::Instance;
use super::view::enclose;
use crate::dat::HookAction;
use crate::space::{CellId, Frame, LandblockId, Sphere};

/// When more are started, the oldest gives way.
const MOST_EFFECTS: usize = 64;

pub struct Performance {
    /// When the object appeared, and its model's own script began.
    since: f64,
    /// One for each emitter of that script.
    trails: Vec<Trail>,
    emitters: Vec<Running>,
    tweaks: Vec<Tweak>,
}

/// An emitter that a hook started.
struct Running {
    emitter: Job<Emitter>,
    handle: u32,
    since: f64,
    /// Seconds after `since`.
    stop: f64,
    trail: Trail,
}

/// Where an object is, for its particles.
pub struct Stance<F> {
    pub cell: CellId,
    pub seed: u32,
    /// The frame of a part, or of the whole object if it has no such part.
    pub source: F,
}

impl Performance {
    pub fn new(now: f64) -> Self {
        Self { since: now, trails: Vec::new(), emitters: Vec::new(), tweaks: Vec::new() }
    }

    pub fn play(&mut self, action: &HookAction, now: f64, workshop: &Workshop) {
        match *action {
            // Handle 0 is no handle.
            HookAction::CreateBlockingParticle { particle }
                if particle.handle != 0 && self.emitters.iter().any(|running| running.handle == particle.handle) => {}
            HookAction::CreateParticle { particle } | HookAction::CreateBlockingParticle { particle } => {
                self.emitters.retain(|running| particle.handle == 0 || running.handle != particle.handle);
                let emitter = workshop.start(move |assets| assets.emitter(particle, 0.0));
                let running = Running {
                    emitter,
                    handle: particle.handle,
                    since: now,
                    stop: f64::INFINITY,
                    trail: Trail::default(),
                };
                push_bounded(&mut self.emitters, running);
            }
            HookAction::DestroyParticle { handle } => self.emitters.retain(|running| running.handle != handle),
            HookAction::StopParticle { handle } => {
                for running in self.emitters.iter_mut().filter(|running| running.handle == handle) {
                    running.stop = running.stop.min(now - running.since);
                }
            }
            _ => {
                if let Some(tweak) = Tweak::new(action, now) {
                    self.tweaks.retain(|earlier| !tweak.replaces(earlier));
                    push_bounded(&mut self.tweaks, tweak);
                }
            }
        }
    }

    #[inline]
    pub fn tweak(&self, script: &Script, part: usize, now: f64, instance: &mut Instance) {
        script.tweak(part, now - self.since, instance);
        self.tweaks.iter().for_each(|tweak| tweak.apply(part, now, instance));
    }

    pub fn draw_particles(&mut self, script: &Script, stance: &Stance<impl Fn(u32) -> Frame>, canvas: &mut Canvas) {
        let now = canvas.time;
        self.trails.resize_with(script.emitters.len(), Trail::default);
        for (emitter, trail) in script.emitters.iter().zip(&mut self.trails) {
            trail.draw(emitter, &emitter.schedule, now - self.since, stance, canvas);
        }
        self.emitters.retain_mut(|running| {
            let Some(emitter) = running.emitter.get() else { return !running.emitter.is_finished() };
            let (age, mut schedule) = (now - running.since, emitter.schedule);
            schedule.stop = schedule.stop.min(running.stop);
            let end = if emitter.spacing.is_some() { schedule.stop + schedule.longest_life } else { schedule.end() };
            // One that is dropped gives its meshes back, so this frame must not list them.
            if age < end {
                running.trail.draw(emitter, &schedule, age, stance, canvas);
            }
            age < end
        });
    }
}

fn push_bounded<T>(list: &mut Vec<T>, item: T) {
    if list.len() == MOST_EFFECTS {
        list.remove(0);
    }
    list.push(item);
}

/// Where the source of an emitter was as each living particle left it.
#[derive(Default)]
struct Trail {
    births: VecDeque<(Birth, Frame)>,
    /// The time of the last update, and the landblock that the frames are in.
    updated: Option<(f64, LandblockId)>,
    /// For an emitter that goes by distance: how many it has emitted, and where the last was.
    paced: Option<(u32, Vec3)>,
}

impl Trail {
    fn draw(
        &mut self,
        emitter: &Emitter,
        schedule: &Schedule,
        now: f64,
        stance: &Stance<impl Fn(u32) -> Frame>,
        canvas: &mut Canvas,
    ) {
        let source = (stance.source)(emitter.spawn.part);
        if !canvas.shows_particles_at(stance.cell.landblock(), source.origin) {
            return;
        }
        self.update(emitter.spacing, schedule, now, stance.cell.landblock(), source);
        let births =
            self.births.iter().map(|&(birth, frame)| (birth.into(), if emitter.follows { source } else { frame }));
        let bounds = enclose(births.clone().map(|(_, frame)| Sphere { center: frame.origin, radius: emitter.reach }));
        canvas.particles(emitter, stance.cell, bounds, stance.seed, now, births);
    }

    fn update(&mut self, spacing: Option<f32>, schedule: &Schedule, now: f64, block: LandblockId, source: Frame) {
        let (before, old_block) = self.updated.replace((now, block)).unwrap_or((f64::NEG_INFINITY, block));
        let shift = block.offset_to(old_block);
        self.births.retain_mut(|(birth, frame)| {
            frame.origin += shift;
            (0.0..schedule.longest_life).contains(&(now - birth.time))
        });
        let new = schedule.volleys(now).flat_map(Volley::births).filter(|birth| birth.time > before);
        self.births.extend(new.map(|birth| (birth, source)));

        let Some(spacing) = spacing.filter(|_| (schedule.start..schedule.stop).contains(&now)) else { return };
        let (number, last) = self.paced.get_or_insert((0, source.origin));
        *last += shift;
        if last.distance(source.origin) > spacing && self.births.len() < schedule.most_alive as usize {
            (*number, *last) = (number.wrapping_add(1), source.origin);
            self.births.push_back((Birth { number: *number, time: now }, source));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::{EmitTrigger, ParticleEmitter};

    /// Where particles were born, as a source runs east at 2 m/s across the edge of a landblock.
    fn trail_of(trigger: EmitTrigger, spacing: Option<f32>) -> Vec<f32> {
        let record =
            ParticleEmitter { trigger, birth_rate: 1.0, lifespan: 3.2, max_particles: 9, ..Default::default() };
        let mut trail = Trail::default();
        for step in 0..=8 {
            let (block, x) = if step < 6 { (0x0101, 186 + step) } else { (0x0201, step - 6) };
            let source = Frame::at(Vec3::X * x as f32);
            trail.update(spacing, &Schedule::new(&record, 0.0), f64::from(step) / 2.0, LandblockId(block), source);
        }
        trail.births.iter().map(|(_, frame)| frame.origin.x).collect()
    }

    #[test]
    fn particles_stay_where_they_were_born() {
        assert_eq!(trail_of(EmitTrigger::PER_SECOND, None), [-4.0, -2.0, 0.0, 2.0]);
        assert_eq!(trail_of(EmitTrigger::PER_METRE, Some(2.5)), [-3.0, 0.0]);
    }
}
