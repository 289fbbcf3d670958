//! A small motion table in which every clip can be told from the others by its pose.

use std::sync::Arc;

use glam::Vec3;

use crate::codec::{DataId, MotionCommand as C};
use crate::dat::{Animation, AnimationFrame, Clip, Hook, HookAction, HookDirection, MotionData, MotionTable};
use crate::motion::repertoire::key;
use crate::motion::{Pose, Repertoire};
use crate::space::Frame;

pub const WAVE: C = C(0x1300_0087);
pub const SWING: C = C(0x1000_0063);
pub const SITTING: C = C(0x4100_0013);
pub const MAGIC: C = C(0x8000_0049);

/// The clips, by the number that their poses carry. Each has ten frames and lasts 0.4 s.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Idle = 1,
    Walk,
    Run,
    Turn,
    Fall,
    Start,
    Stop,
    Wave,
    Swing,
    RaiseFists,
    LowerFists,
    Guard,
    RaiseWand,
    Chant,
    Collapse,
    Corpse,
    Sit,
}

/// The clip's number and the frame that a pose shows.
pub fn read(pose: Pose) -> (u32, u32) {
    let origin = pose.keyframe()[0].origin;
    (origin.x as u32, origin.y as u32)
}

fn animation(number: u32, hooks: &[(usize, Hook)]) -> Arc<Animation> {
    let stride = match number {
        _ if number == Shown::Walk as u32 => 3.12 / 25.0,
        _ if number == Shown::Run as u32 => 4.0 / 25.0,
        _ => 0.0,
    };
    let frame = |index: usize| AnimationFrame {
        parts: vec![Frame::at(Vec3::new(number as f32, index as f32, 0.0))],
        hooks: hooks.iter().filter(|(at, _)| *at == index).map(|(_, hook)| *hook).collect(),
    };
    Arc::new(Animation { root_frames: vec![Frame::at(Vec3::Y * stride); 10], frames: (0..10).map(frame).collect() })
}

pub fn table() -> MotionTable {
    let clip = |shown: Shown| Clip { animation: DataId(shown as u32), low_frame: 0, high_frame: -1, frame_rate: 25.0 };
    let data = |shown, bits| MotionData { bits, clips: vec![clip(shown)], ..Default::default() };
    let turning = MotionData { omega: Some(Vec3::Z * -1.5), ..Default::default() };
    let links = |to: &[(C, Shown)]| to.iter().map(|&(command, shown)| (command.0, data(shown, 0))).collect();
    let peace = |command| key(C::NON_COMBAT, command);
    let from_rest = [
        (C::RUN_FORWARD, Shown::Start),
        (WAVE, Shown::Wave),
        (C::HAND_COMBAT, Shown::RaiseFists),
        (MAGIC, Shown::RaiseWand),
        (C::DEAD, Shown::Collapse),
    ];
    MotionTable {
        default_style: C::NON_COMBAT,
        style_defaults: [C::NON_COMBAT, C::HAND_COMBAT, MAGIC].map(|stance| (stance, C::READY)).into(),
        cycles: [
            (peace(C::READY), data(Shown::Idle, 0)),
            (peace(C::WALK_FORWARD), data(Shown::Walk, 0)),
            (peace(C::RUN_FORWARD), data(Shown::Run, 0)),
            (peace(C::TURN_RIGHT), MotionData { omega: turning.omega, ..data(Shown::Turn, 2) }),
            (peace(C::FALLING), data(Shown::Fall, 0)),
            (peace(C::DEAD), data(Shown::Corpse, 1)),
            (peace(SITTING), data(Shown::Sit, 1)),
            (key(C::HAND_COMBAT, C::READY), data(Shown::Guard, 0)),
            (key(MAGIC, C::READY), data(Shown::Chant, 0)),
        ]
        .into(),
        modifiers: [(key(C::NONE, C::TURN_RIGHT), turning)].into(),
        links: [
            (peace(C::READY), links(&from_rest)),
            (peace(C::RUN_FORWARD), links(&[(C::READY, Shown::Stop)])),
            (key(C::HAND_COMBAT, C::READY), links(&[(SWING, Shown::Swing), (C::NON_COMBAT, Shown::LowerFists)])),
        ]
        .into(),
    }
}

/// Each hook is on a frame of a clip.
pub fn repertoire(table: &MotionTable, hooks: &[(Shown, usize, HookDirection, HookAction)]) -> Arc<Repertoire> {
    Arc::new(Repertoire::new(table, |DataId(number)| {
        let own = hooks.iter().filter(|hook| hook.0 as u32 == number).cloned();
        let own: Vec<_> = own.map(|(_, frame, direction, action)| (frame, Hook { direction, action })).collect();
        Some(animation(number, &own))
    }))
}
