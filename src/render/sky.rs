//! The sun, moons, clouds and rain: meshes that are centred on the eye and turn with the day.

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Quat, Vec3};
use rustc_hash::FxHashMap;

use super::assets::{Job, Look, Workshop};
use super::daylight::Moment;
use super::draw_list::{DrawList, Stage};
use super::effects::scroll_after;
use super::gpu::layout::{Instance, Role, unorm};
use crate::codec::DataId;
use crate::dat::{SkyObject, SkyOverride};
use crate::space::{Frame, LandblockId, rotation_to_heading};

const AFTER_SCENE: u32 = 1;
const WEATHER: u32 = 4;
const AT_EYE_HEIGHT: u32 = 8;
/// Where the foot of the rain lies, from the eye.
const WEATHER_BASE: Vec3 = Vec3::new(0.0, 0.0, -120.0);

#[derive(Default)]
pub struct Sky {
    /// The day group that `looks` holds every model of.
    group: Option<usize>,
    looks: FxHashMap<DataId, Job<Arc<Look>>>,
}

impl Sky {
    pub fn prepare(&mut self, moment: &Moment, workshop: &Workshop) {
        let Some((number, group)) = moment.group.filter(|&(number, _)| self.group != Some(number)) else { return };
        let replacements = group.keyframes.iter().flat_map(|key| key.overrides.iter()).map(|change| change.model);
        let mut old = std::mem::take(&mut self.looks);
        for id in group.objects.iter().map(|object| object.model).chain(replacements).flatten() {
            let load = || workshop.start(move |assets| assets.look_of(id));
            self.looks.entry(id).or_insert_with(|| old.remove(&id).unwrap_or_else(load));
        }
        self.group = Some(number);
    }

    pub fn draw(&self, moment: &Moment, time: f64, list: &mut DrawList) {
        for (number, object) in (0..).zip(moment.group.iter().flat_map(|(_, group)| group.objects.iter())) {
            let change = override_at(moment, number);
            let look = change.model.or(object.model).and_then(|id| self.looks.get(&id)?.get());
            let (Some(look), Some(angle)) = (look, angle_at(object, moment.fraction)) else { continue };
            let mut instance = Instance::new(LandblockId(0), &Affine3A::IDENTITY);
            // Each layer of the sky goes under the ones after it, so the last is drawn first.
            let (stage, role, rank) = match object.properties & AFTER_SCENE {
                0 => (Stage::Sky, Role::SKY, number as f32),
                _ => (Stage::OutdoorsBlended, Role::WEATHER, 0.0),
            };
            instance.role = role;
            let particle = instance;
            instance.opacity = unorm(1.0 - change.transparency / 100.0);
            instance.luminosity = unorm(change.luminosity / 100.0);
            instance.diffuse = unorm(if change.max_brightness > 0.0 { change.max_brightness / 100.0 } else { 1.0 });
            instance.scroll = scroll_after(object.texture_velocity, time);

            let falls = object.properties & (WEATHER | AT_EYE_HEIGHT) == WEATHER;
            let rotation = Quat::from_rotation_y(-angle.to_radians()) * rotation_to_heading(change.rotation);
            let frame = Frame { origin: if falls { WEATHER_BASE } else { Vec3::ZERO }, rotation };
            // Its model's script, such as an aurora or lightning, starts when it rises.
            let age = moment.since(object.begin_time);
            for emitter in &look.script.emitters {
                let source = look.source(emitter.spawn.part, &frame, 1.0, |part| look.parts[part].rest);
                let volleys = emitter.schedule.volleys(age).map(|volley| (volley, source));
                let scatter = |copies: &mut _| emitter.scatter(volleys, number, age, particle, |_, _| true, copies);
                list.add_blended(stage, emitter.detail.runs(0), rank, scatter);
            }
            for (index, part) in look.parts.iter().enumerate() {
                let mut instance = instance.moved(&part.place(&frame, 1.0, part.rest).0);
                look.script.tweak(index, age, &mut instance);
                let shown = Some(instance).filter(|instance| instance.opacity > 0);
                list.add_blended(stage, part.detail.runs(0), rank, |copies| copies.extend(shown));
            }
        }
    }
}

/// How far along its arc an object is, in degrees, or `None` while it is down.
fn angle_at(object: &SkyObject, fraction: f32) -> Option<f32> {
    if object.begin_time == object.end_time {
        return Some(object.begin_angle);
    }
    let span = object.end_time - object.begin_time + f32::from(object.end_time < object.begin_time);
    let progress = (fraction - object.begin_time).rem_euclid(1.0) / span;
    (progress <= 1.0).then(|| object.begin_angle.lerp(object.end_angle, progress))
}

/// What the keyframes change about an object. Its percentages blend if both sides give them; below 0 means unset.
fn override_at(moment: &Moment, object: u32) -> SkyOverride {
    let Some((before, after, part)) = moment.keyframes() else { return SkyOverride::default() };
    let [from, to] = [before, after].map(|key| key.overrides.iter().find(|change| change.object == object));
    let Some((from, to)) = from.map(|from| (from, to.unwrap_or(from))) else { return SkyOverride::default() };
    let blend = |from: f32, to: f32| if from >= 0.0 && to >= 0.0 { from.lerp(to, part) } else { from.max(0.0) };
    SkyOverride {
        transparency: blend(from.transparency, to.transparency),
        luminosity: blend(from.luminosity, to.luminosity),
        max_brightness: blend(from.max_brightness, to.max_brightness),
        ..*from
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_crosses_the_sky_between_its_times_or_else_stays_up() {
        let moon =
            SkyObject { begin_time: 0.75, end_time: 0.25, begin_angle: 0.0, end_angle: 180.0, ..Default::default() };
        assert_eq!(
            [0.75, 0.0, 0.125, 0.5].map(|time| angle_at(&moon, time)),
            [Some(0.0), Some(90.0), Some(135.0), None]
        );
        assert_eq!(angle_at(&SkyObject { end_time: 0.75, ..moon }, 0.5), Some(0.0));
    }
}
