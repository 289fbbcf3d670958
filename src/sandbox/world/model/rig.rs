//! Skeletons, and the animations that come from posing them.

use std::collections::BTreeMap;

use glam::{EulerRot, Quat, Vec3};
use serde::Deserialize;

use crate::dat::{Animation, AnimationFrame};
use crate::sandbox::world::WorldError;
use crate::sandbox::world::mesh::{MIRROR, Shape};
use crate::sandbox::world::noise::ease;
use crate::space::Frame;

pub const FRAME_RATE: f32 = 30.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bone {
    name: String,
    parent: Option<String>,
    /// Its joint, measured from its parent's.
    #[serde(default)]
    at: Vec3,
    /// Whether it is the right one of a mirrored pair.
    #[serde(default)]
    pair: bool,
    #[serde(default)]
    pub shapes: Vec<Shape>,
    /// Another model whose mesh it shows, in place of shapes.
    pub model: Option<String>,
}

/// Values evenly spaced in time, by bone. A name such as `right_arm` wins over `arm`.
type Tracks = BTreeMap<String, Vec<f32>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clip {
    seconds: f32,
    pitch: Tracks,
    roll: Tracks,
    yaw: Tracks,
    /// Degrees that a bone turns steadily about each axis in the course of the clip.
    spin: BTreeMap<String, Vec3>,
    /// How far the whole body is raised.
    lift: Vec<f32>,
    /// Whether left limbs run half a cycle behind right ones.
    alternate: bool,
    /// Metres a second, moved by the animation's own frames.
    pub travel: Option<Vec3>,
    /// Metres a second, moved by the motion table.
    pub velocity: Option<Vec3>,
    /// Radians a second, clockwise.
    pub turns: Option<f32>,
    /// Seconds that it takes to come into this clip from rest.
    pub blend: Option<f32>,
    pub footfalls: bool,
    pub strikes: bool,
    /// Whether bodies pass through it meanwhile.
    pub ethereal: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Right,
    Left,
}

/// One part of a model.
pub struct Joint<'a> {
    pub name: String,
    /// `None` for the part that does not move.
    pub bone: Option<&'a Bone>,
    pub side: Option<Side>,
    pub parent: Option<u8>,
}

/// Parents come before their children.
pub struct Rig<'a> {
    pub joints: Vec<Joint<'a>>,
}

#[derive(Clone, Copy)]
enum Ends {
    /// The last key leads back to the first.
    Joined,
    Loose,
}

impl<'a> Rig<'a> {
    pub fn new(has_fixed_part: bool, bones: &'a [Bone]) -> Result<Self, WorldError> {
        let fixed = has_fixed_part.then_some(Joint { name: String::new(), bone: None, side: None, parent: None });
        let mut rig = Self { joints: fixed.into_iter().collect() };
        for bone in bones {
            let pair = [(Some(Side::Right), "right_"), (Some(Side::Left), "left_")];
            for &(side, prefix) in if bone.pair { &pair[..] } else { &[(None, "")] } {
                let parent =
                    bone.parent.as_ref().map(|name| rig.part(&format!("{prefix}{name}")).or_else(|_| rig.part(name)));
                let name = format!("{prefix}{}", bone.name);
                rig.joints.push(Joint { name, bone: Some(bone), side, parent: parent.transpose()? });
            }
        }
        Ok(rig)
    }

    /// The index of a bone's part; of a pair, the right one.
    pub fn part(&self, name: &str) -> Result<u8, WorldError> {
        let is_named = |joint: &Joint| joint.name == name || joint.bone.is_some_and(|bone| bone.name == name);
        let index = self.joints.iter().position(is_named);
        index.map(|index| index as u8).ok_or_else(|| WorldError::Invalid(format!("no bone is named {name:?}")))
    }

    pub fn first_pose(&self, clip: &Clip) -> Vec<Frame> {
        self.assemble(self.bends(clip, 0.0, Ends::Joined))
    }

    pub fn cycle(&self, clip: &Clip) -> Animation {
        let mut animation = self.animate(clip.seconds, |time| self.bends(clip, time, Ends::Joined));
        if let Some(travel) = clip.travel {
            animation.root_frames = vec![Frame::at(travel / FRAME_RATE); animation.frames.len()];
        }
        animation
    }

    pub fn action(&self, clip: &Clip) -> Animation {
        self.animate(clip.seconds, |time| self.bends(clip, time, Ends::Loose))
    }

    /// Eases from the start of one clip to the start of another.
    pub fn transition(&self, from: &Clip, to: &Clip, seconds: f32) -> Animation {
        let [from, to] = [from, to].map(|clip| self.bends(clip, 0.0, Ends::Joined));
        self.animate(seconds, |time| from.iter().zip(&to).map(|(a, b)| a.blend(b, ease(0.0, 1.0, time))).collect())
    }

    fn animate(&self, seconds: f32, bends: impl Fn(f32) -> Vec<Frame>) -> Animation {
        let count = (seconds * FRAME_RATE).round().max(1.0);
        let frame = |n| AnimationFrame { parts: self.assemble(bends(n as f32 / count)), ..AnimationFrame::default() };
        Animation { root_frames: Vec::new(), frames: (0..count as usize).map(frame).collect() }
    }

    /// Each joint's frame in its parent's, `time` of the way through a clip.
    fn bends(&self, clip: &Clip, time: f32, ends: Ends) -> Vec<Frame> {
        let bend = |joint: &Joint| {
            let Some(bone) = joint.bone else { return Frame::IDENTITY };
            let is_left = joint.side == Some(Side::Left);
            let own_time = if is_left && clip.alternate { time + 0.5 } else { time };
            let angle = |tracks: &Tracks| {
                let keys = tracks.get(&joint.name).or(tracks.get(&bone.name));
                keys.map_or(0.0, |keys| sample(keys, own_time, ends))
            };
            let outwards = if is_left { -1.0 } else { 1.0 };
            let keyed = Vec3::new(angle(&clip.pitch), -outwards * angle(&clip.roll), outwards * angle(&clip.yaw));
            let angles =
                (keyed + clip.spin.get(&bone.name).map_or(Vec3::ZERO, |spin| spin * time)).map(f32::to_radians);
            let lift = if joint.parent.is_none() { sample(&clip.lift, time, ends) } else { 0.0 };
            Frame {
                origin: if is_left { bone.at * MIRROR } else { bone.at } + Vec3::Z * lift,
                rotation: Quat::from_euler(EulerRot::ZXY, angles.z, angles.x, angles.y),
            }
        };
        self.joints.iter().map(bend).collect()
    }

    /// The files hold every part's frame in the model's own, not in its parent's.
    fn assemble(&self, mut frames: Vec<Frame>) -> Vec<Frame> {
        for (index, joint) in self.joints.iter().enumerate() {
            if let Some(parent) = joint.parent {
                frames[index] = frames[usize::from(parent)].then(&frames[index]);
            }
        }
        frames
    }
}

/// A Catmull-Rom curve through the keys.
fn sample(keys: &[f32], time: f32, ends: Ends) -> f32 {
    let count = keys.len() as i32;
    if count < 2 {
        return keys.first().copied().unwrap_or(0.0);
    }
    let place = time * if let Ends::Joined = ends { count } else { count - 1 } as f32;
    let [before, from, to, after] = [-1, 0, 1, 2].map(|step| match ends {
        Ends::Joined => keys[(place as i32 + step).rem_euclid(count) as usize],
        Ends::Loose => keys[(place as i32 + step).clamp(0, count - 1) as usize],
    });
    let t = place.fract();
    let (leaving, arriving) = ((to - before) / 2.0, (after - from) / 2.0);
    from + (to - from) * ease(0.0, 1.0, t) + t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)
}
