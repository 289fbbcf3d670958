//! Motion tables: which animation answers each command, and what plays between them.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::rig::{Clip, FRAME_RATE, Rig};
use crate::codec::{DataId, MotionCommand};
use crate::dat::{self, Animation, Hook, HookAction, HookDirection, MotionData, MotionTable};
use crate::motion::key;
use crate::sandbox::world::WorldError;
use crate::sandbox::world::catalog::{Catalog, Type};
use crate::sandbox::world::description::find;

const BLEND_SECONDS: f32 = 0.13;
const FOOTSTEP_SOUND: u32 = 0x37;
/// Marks a cycle that may replace only the stance's resting one. Over any other, its modifier applies.
const ONLY_FROM_REST: u8 = 2;
/// The clip that stands in for `ready` in combat.
const GUARD: &str = "guard";

/// The commands that each clip answers.
const COMMANDS: [(&str, MotionCommand); 16] = [
    ("ready", MotionCommand::READY),
    ("walk", MotionCommand::WALK_FORWARD),
    ("run", MotionCommand::RUN_FORWARD),
    ("sidestep", MotionCommand::SIDESTEP_RIGHT),
    ("turn", MotionCommand::TURN_RIGHT),
    ("falling", MotionCommand::FALLING),
    ("dead", MotionCommand::DEAD),
    ("on", MotionCommand::ON),
    ("off", MotionCommand::OFF),
    // High, middle and low.
    ("attack", MotionCommand(0x1000_0062)),
    ("attack", MotionCommand(0x1000_0063)),
    ("attack", MotionCommand(0x1000_0064)),
    ("cheer", MotionCommand(0x1300_004C)),
    ("bow", MotionCommand(0x1300_007D)),
    ("wave", MotionCommand(0x1300_0087)),
    ("log_out", MotionCommand(0x1000_011E)),
];

/// A clip, with the command that it answers and the animation made from it.
#[derive(Clone)]
struct Motion<'a> {
    command: MotionCommand,
    clip: &'a Clip,
    data: MotionData,
}

struct Builder<'a> {
    model: &'a str,
    rig: &'a Rig<'a>,
    catalog: &'a mut Catalog,
    table: MotionTable,
    animations: usize,
}

pub fn add_motion_table(
    catalog: &mut Catalog,
    model: &str,
    rig: &Rig,
    clips: &BTreeMap<String, Clip>,
    rests: &str,
) -> Result<DataId, WorldError> {
    let table = MotionTable { default_style: MotionCommand::NON_COMBAT, ..MotionTable::default() };
    let mut builder = Builder { model, rig, catalog, table, animations: 0 };
    let mut motions = Vec::new();
    let mut rest = None;
    for (name, command) in COMMANDS.into_iter().filter(|(name, _)| clips.contains_key(*name)) {
        let motion = builder.motion(command, find(clips, name)?)?;
        if name == rests { rest = Some(motion) } else { motions.push(motion) }
    }
    let rest = rest.ok_or_else(|| WorldError::Invalid(format!("{model} cannot rest in {rests:?}")))?;
    builder.add_stance(MotionCommand::NON_COMBAT, &rest, &motions)?;
    if let Some(clip) = clips.get(GUARD) {
        let guard = builder.motion(rest.command, clip)?;
        builder.add_stance(MotionCommand::HAND_COMBAT, &guard, &motions)?;
        let [raise, lower] = builder.transition(rest.clip, clip)?;
        builder.link(MotionCommand::NON_COMBAT, rest.command, MotionCommand::HAND_COMBAT, raise);
        builder.link(MotionCommand::HAND_COMBAT, rest.command, MotionCommand::NON_COMBAT, lower);
    }
    builder.catalog.add(Type::Motions, model, &builder.table)
}

/// Adds a hook to the frame that is `time` of the way through.
fn hook(animation: &mut Animation, time: f32, direction: HookDirection, action: HookAction) {
    let frame = (animation.frames.len() as f32 * time) as usize;
    animation.frames[frame].hooks.push(Hook { direction, action });
}

impl Builder<'_> {
    fn play(&mut self, animation: &Animation) -> Result<MotionData, WorldError> {
        self.animations += 1;
        let animation = self.catalog.add(Type::Animation, &format!("{} {}", self.model, self.animations), animation)?;
        let clip = dat::Clip { animation, low_frame: 0, high_frame: -1, frame_rate: FRAME_RATE };
        Ok(MotionData { clips: vec![clip], ..MotionData::default() })
    }

    fn motion<'c>(&mut self, command: MotionCommand, clip: &'c Clip) -> Result<Motion<'c>, WorldError> {
        let mut animation = if command.is_action() { self.rig.action(clip) } else { self.rig.cycle(clip) };
        if clip.footfalls {
            for time in [0.0, 0.5] {
                hook(&mut animation, time, HookDirection::BOTH, HookAction::SoundTable { sound: FOOTSTEP_SOUND });
            }
        }
        if clip.strikes {
            let (left, right) = (Vec2::new(-0.7, 0.7), Vec2::new(0.7, 0.7));
            let blow =
                HookAction::Attack { part: self.rig.part("hand")?.into(), left, right, radius: 1.0, height: 1.2 };
            hook(&mut animation, 0.6, HookDirection::FORWARD, blow);
        }
        let data = MotionData {
            bits: if command.is_modifier() { ONLY_FROM_REST } else { 0 },
            velocity: clip.velocity,
            omega: clip.turns.map(|rate| Vec3::NEG_Z * rate),
            ..self.play(&animation)?
        };
        Ok(Motion { command, clip, data })
    }

    /// The way into a clip, and the same animation played backwards as the way out.
    fn transition(&mut self, from: &Clip, to: &Clip) -> Result<[MotionData; 2], WorldError> {
        let mut animation = self.rig.transition(from, to, to.blend.unwrap_or(BLEND_SECONDS));
        if to.ethereal {
            hook(&mut animation, 0.2, HookDirection::FORWARD, HookAction::Ethereal { on: true.into() });
            hook(&mut animation, 0.2, HookDirection::BACKWARD, HookAction::Ethereal { on: false.into() });
        }
        let into = self.play(&animation)?;
        let clips = into.clips.iter().map(|clip| dat::Clip { frame_rate: -FRAME_RATE, ..*clip }).collect();
        Ok([into, MotionData { clips, ..MotionData::default() }])
    }

    fn link(&mut self, stance: MotionCommand, from: MotionCommand, to: MotionCommand, data: MotionData) {
        self.table.links.entry(key(stance, from)).or_default().insert(to.0, data);
    }

    fn add_stance(&mut self, stance: MotionCommand, rest: &Motion, motions: &[Motion]) -> Result<(), WorldError> {
        self.table.style_defaults.insert(stance, rest.command);
        self.table.cycles.insert(key(stance, rest.command), rest.data.clone());
        let (actions, cycles): (Vec<_>, Vec<_>) = motions.iter().partition(|motion| motion.command.is_action());
        for action in actions {
            self.link(stance, rest.command, action.command, action.data.clone());
        }
        for cycle in &cycles {
            self.table.cycles.insert(key(stance, cycle.command), cycle.data.clone());
            let [into, out] = self.transition(rest.clip, cycle.clip)?;
            self.link(stance, rest.command, cycle.command, into);
            self.link(stance, cycle.command, rest.command, out);
            // With no link at all, a change of cycle would pass through rest.
            for next in cycles.iter().filter(|next| next.command != cycle.command && next.clip.blend.is_none()) {
                self.link(stance, cycle.command, next.command, MotionData::default());
            }
            if cycle.command.is_modifier() {
                let movement =
                    MotionData { velocity: cycle.data.velocity, omega: cycle.data.omega, ..MotionData::default() };
                self.table.modifiers.insert(key(stance, cycle.command), movement);
            }
        }
        Ok(())
    }
}
