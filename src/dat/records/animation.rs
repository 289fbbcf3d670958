//! Animations, and the motion tables that say which to play for a command.

use binrw::binrw;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Hook;
use super::frames::read_poses;
use crate::codec::{DataId, MotionCommand, read_exactly};
use crate::dat::layout::{List, Map, bit_if};
use crate::space::Frame;

/// Key frames. Their rate comes from whatever plays them.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[bw(assert((root_frames.is_empty() || root_frames.len() == frames.len())
    && frames.iter().all(|frame| frame.parts.len() == frames[0].parts.len()), "an animation's frames must be alike"))]
pub struct Animation {
    #[bw(calc = bit_if(!root_frames.is_empty(), 0x1) | bit_if(frames.iter().any(|f| !f.hooks.is_empty()), 0x2))]
    flags: u32,
    #[bw(calc = frames.first().map_or(0, |frame| frame.parts.len() as u32))]
    part_count: u32,
    #[bw(calc = frames.len() as u32)]
    frame_count: u32,
    /// How far each frame moves the whole object; or empty.
    #[br(if(flags & 0x1 != 0), parse_with = read_poses, args(frame_count))]
    pub root_frames: Vec<Frame>,
    #[br(count = frame_count, args { inner: (part_count,) })]
    pub frames: Vec<AnimationFrame>,
}

impl Animation {
    /// Frames a second, when it is a model's own and no motion table plays it.
    pub const DEFAULT_FRAME_RATE: f32 = 30.0;
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[br(import(part_count: u32))]
pub struct AnimationFrame {
    /// Each in the object's frame, not its parent part's.
    #[br(parse_with = read_poses, args(part_count))]
    pub parts: Vec<Frame>,
    pub hooks: List<Hook>,
}

/// The numeric keys hold a style's low half above a command's low 24 bits.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct MotionTable {
    pub default_style: MotionCommand,
    /// The cycle that each style rests in.
    pub style_defaults: Map<MotionCommand, MotionCommand>,
    pub cycles: Map<u32, MotionData>,
    pub modifiers: Map<u32, MotionData>,
    /// The transitions out of a style and cycle, by the whole command that they lead to.
    pub links: Map<u32, Map<u32, MotionData>>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct MotionData {
    #[bw(try_calc = u8::try_from(clips.len()))]
    clip_count: u8,
    /// For a cycle: 0x1 ends all modifiers, and 0x2 allows it only from the style's default.
    pub bits: u8,
    #[brw(align_after = 4)]
    #[bw(calc = bit_if(velocity.is_some(), 0x1) | bit_if(omega.is_some(), 0x2))]
    flags: u8,
    #[br(parse_with = read_exactly, args(clip_count))]
    pub clips: Vec<Clip>,
    #[br(if(flags & 0x1 != 0), map = |v| Some(Vec3::from_array(v)))]
    #[bw(map = |v| v.map(<[f32; 3]>::from))]
    pub velocity: Option<Vec3>,
    /// In radians a second.
    #[br(if(flags & 0x2 != 0), map = |v| Some(Vec3::from_array(v)))]
    #[bw(map = |v| v.map(<[f32; 3]>::from))]
    pub omega: Option<Vec3>,
}

/// A stretch of an animation.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clip {
    pub animation: DataId,
    pub low_frame: i32,
    /// -1 is the last frame. It can also lie past the end.
    pub high_frame: i32,
    /// Negative plays backwards, and zero holds still.
    pub frame_rate: f32,
}
