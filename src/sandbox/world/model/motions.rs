//! Motion tables: which animation answers each command, and what plays between them.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::rig::{Clip, FRAME_RATE, Rig};
use crate::codec::{DataId, MotionCommand};
use crate::dat::{self, Animation, Hook, HookAction, HookDirection, MotionData, MotionTable};
use crate::motion::key;
use crate::sandbox::world::WorldError;
use crate::sandbox::world::catalog::{Catalog, Type};
use crate::sandbox::world::sound;

const BLEND_SECONDS: f32 = 0.13;
/// Marks a cycle that may replace only the stance's resting one. Over any other, its modifier applies.
const ONLY_FROM_REST: u8 = 2;

/// A clip that stands in for `ready` in combat, and the stances that it serves.
const STANCES: [(&str, &[u32]); 3] = [
    // Bare hands, a sword, a sword and shield, two kinds of two-handed weapon, and two weapons.
    ("guard", &[0x8000_003C, 0x8000_003E, 0x8000_0040, 0x8000_0044, 0x8000_0045, 0x8000_0046]),
    // A bow, a crossbow and something to throw.
    ("archer", &[0x8000_003F, 0x8000_0041, 0x8000_0047]),
    ("focus", &[0x8000_0049]),
];

/// A clip, the first command that it answers and how many in a row, and the one resting clip that it needs, if any.
const COMMANDS: &[(&str, MotionCommand, u32, Option<&str>)] = &[
    ("ready", MotionCommand::READY, 1, None),
    ("walk", MotionCommand::WALK_FORWARD, 1, None),
    ("run", MotionCommand::RUN_FORWARD, 1, None),
    ("sidestep", MotionCommand::SIDESTEP_RIGHT, 1, None),
    ("turn", MotionCommand::TURN_RIGHT, 1, None),
    ("falling", MotionCommand::FALLING, 1, None),
    ("dead", MotionCommand::DEAD, 1, None),
    ("on", MotionCommand::ON, 1, None),
    ("off", MotionCommand::OFF, 1, None),
    // High, middle and low.
    ("attack", MotionCommand(0x1000_0062), 3, None),
    ("slash", MotionCommand(0x1000_005B), 3, Some("guard")),
    // Level, then upwards and downwards in steps of 15 degrees.
    ("aim", MotionCommand(0x4000_001E), 13, Some("archer")),
    ("reload", MotionCommand(0x4000_0016), 1, Some("archer")),
    ("wind_up", MotionCommand(0x1000_006F), 10, Some("focus")),
    // The gestures of talismans, then of staves and wands.
    ("cast", MotionCommand(0x4000_002B), 15, Some("focus")),
    ("cast", MotionCommand(0x4000_00E0), 2, Some("focus")),
    ("stoop", MotionCommand(0x4000_0018), 1, None),
    ("stoop", MotionCommand(0x4000_0136), 4, Some("ready")),
    // Eating and drinking.
    ("sip", MotionCommand(0x4000_001A), 2, Some("ready")),
    ("sit", MotionCommand(0x4100_0013), 1, Some("ready")),
    ("sit", MotionCommand(0x4300_013D), 3, Some("ready")),
    ("crouch", MotionCommand(0x4100_0012), 1, Some("ready")),
    ("sleep", MotionCommand(0x4100_0014), 1, Some("ready")),
    ("bowing", MotionCommand(0x4300_00EC), 1, Some("ready")),
    ("pointing", MotionCommand(0x4300_00F0), 1, Some("ready")),
    ("saluting", MotionCommand(0x4300_00F3), 1, Some("ready")),
    ("cry", MotionCommand(0x1300_007F), 1, Some("ready")),
    ("cheer", MotionCommand(0x1300_004C), 1, None),
    ("bow", MotionCommand(0x1300_007D), 1, None),
    ("clap", MotionCommand(0x1300_007E), 1, Some("ready")),
    ("laugh", MotionCommand(0x1300_0080), 1, Some("ready")),
    ("nod", MotionCommand(0x1300_0083), 1, Some("ready")),
    ("shake", MotionCommand(0x1300_0085), 1, Some("ready")),
    ("shrug", MotionCommand(0x1300_0086), 1, Some("ready")),
    ("wave", MotionCommand(0x1300_0087), 1, None),
    ("log_out", MotionCommand(0x1000_011E), 1, None),
    // The recall to a lifestone.
    ("log_out", MotionCommand(0x1000_0153), 1, Some("ready")),
];

/// A clip, with a command that it answers and the animation made from it.
#[derive(Clone)]
struct Motion<'a> {
    name: &'static str,
    command: MotionCommand,
    clip: &'a Clip,
    data: MotionData,
    /// The only resting clip that it is played from.
    needs: Option<&'static str>,
}

struct Builder<'a> {
    model: &'a str,
    rig: &'a Rig<'a>,
    catalog: &'a mut Catalog,
    table: MotionTable,
    animations: usize,
    /// By the names of the clips that they join. Stances and commands share them.
    transitions: BTreeMap<[&'static str; 2], [MotionData; 2]>,
}

pub fn add_motion_table(
    catalog: &mut Catalog,
    model: &str,
    rig: &Rig,
    clips: &BTreeMap<String, Clip>,
    rests: &str,
) -> Result<DataId, WorldError> {
    let table = MotionTable { default_style: MotionCommand::NON_COMBAT, ..MotionTable::default() };
    let mut builder = Builder { model, rig, catalog, table, animations: 0, transitions: BTreeMap::new() };
    let mut motions = Vec::new();
    for &(name, first, count, needs) in COMMANDS {
        let Some(clip) = clips.get(name) else { continue };
        let motion = Motion { needs, ..builder.motion(name, first, clip)? };
        motions
            .extend((first.0..first.0 + count).map(MotionCommand).map(|command| Motion { command, ..motion.clone() }));
    }
    let rest = motions.extract_if(.., |motion| motion.name == rests).next();
    let rest = rest.ok_or_else(|| WorldError::Invalid(format!("{model} cannot rest in {rests:?}")))?;
    builder.add_stance(MotionCommand::NON_COMBAT, &rest, &motions)?;
    for (name, stances) in STANCES {
        let Some(clip) = clips.get(name) else { continue };
        let guard = builder.motion(name, rest.command, clip)?;
        for stance in stances.iter().copied().map(MotionCommand) {
            builder.add_stance(stance, &guard, &motions)?;
            let [raise, lower] = builder.transition(&rest, &guard)?;
            builder.link(MotionCommand::NON_COMBAT, rest.command, stance, raise);
            builder.link(stance, rest.command, MotionCommand::NON_COMBAT, lower);
        }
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

    fn motion<'c>(
        &mut self,
        name: &'static str,
        command: MotionCommand,
        clip: &'c Clip,
    ) -> Result<Motion<'c>, WorldError> {
        let mut animation = if command.is_action() { self.rig.action(clip) } else { self.rig.cycle(clip) };
        if clip.footfalls {
            for time in [0.0, 0.5] {
                hook(&mut animation, time, HookDirection::BOTH, HookAction::SoundTable { sound: sound::FOOTSTEP });
            }
        }
        if clip.strikes {
            let (left, right) = (Vec2::new(-0.7, 0.7), Vec2::new(0.7, 0.7));
            let blow =
                HookAction::Attack { part: self.rig.part("hand")?.into(), left, right, radius: 1.0, height: 1.2 };
            hook(&mut animation, 0.6, HookDirection::FORWARD, blow);
            hook(&mut animation, 0.4, HookDirection::FORWARD, HookAction::SoundTable { sound: sound::SWOOSH });
        }
        let data = MotionData {
            bits: if command.is_modifier() { ONLY_FROM_REST } else { 0 },
            velocity: clip.velocity,
            omega: clip.turns.map(|rate| Vec3::NEG_Z * rate),
            ..self.play(&animation)?
        };
        Ok(Motion { name, command, clip, data, needs: None })
    }

    /// The way into a clip, and the same animation played backwards as the way out.
    fn transition(&mut self, from: &Motion, to: &Motion) -> Result<[MotionData; 2], WorldError> {
        if let Some(made) = self.transitions.get(&[from.name, to.name]) {
            return Ok(made.clone());
        }
        let mut animation = self.rig.transition(from.clip, to.clip, to.clip.blend.unwrap_or(BLEND_SECONDS));
        if to.clip.ethereal {
            hook(&mut animation, 0.2, HookDirection::FORWARD, HookAction::Ethereal { on: true.into() });
            hook(&mut animation, 0.2, HookDirection::BACKWARD, HookAction::Ethereal { on: false.into() });
        }
        if to.command == MotionCommand::ON {
            hook(&mut animation, 0.1, HookDirection::FORWARD, HookAction::SoundTable { sound: sound::OPEN });
            hook(&mut animation, 0.1, HookDirection::BACKWARD, HookAction::SoundTable { sound: sound::CLOSE });
        }
        if to.command == MotionCommand::DEAD {
            hook(&mut animation, 0.1, HookDirection::FORWARD, HookAction::SoundTable { sound: sound::DEATH });
        }
        let into = self.play(&animation)?;
        let clips = into.clips.iter().map(|clip| dat::Clip { frame_rate: -FRAME_RATE, ..*clip }).collect();
        let ways = [into, MotionData { clips, ..MotionData::default() }];
        self.transitions.insert([from.name, to.name], ways.clone());
        Ok(ways)
    }

    fn link(&mut self, stance: MotionCommand, from: MotionCommand, to: MotionCommand, data: MotionData) {
        self.table.links.entry(key(stance, from)).or_default().insert(to.0, data);
    }

    fn add_stance(&mut self, stance: MotionCommand, rest: &Motion, motions: &[Motion]) -> Result<(), WorldError> {
        self.table.style_defaults.insert(stance, rest.command);
        self.table.cycles.insert(key(stance, rest.command), rest.data.clone());
        let motions = motions.iter().filter(|motion| motion.needs.is_none_or(|needs| needs == rest.name));
        let (actions, cycles): (Vec<_>, Vec<_>) = motions.partition(|motion| motion.command.is_action());
        for action in actions {
            self.link(stance, rest.command, action.command, action.data.clone());
        }
        for cycle in &cycles {
            self.table.cycles.insert(key(stance, cycle.command), cycle.data.clone());
            let [into, out] = self.transition(rest, cycle)?;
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
