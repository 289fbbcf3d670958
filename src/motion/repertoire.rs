//! A motion table with its animations loaded, and the rules for looking things up in it.

use std::sync::Arc;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::Motion;
use crate::codec::{DataId, MotionCommand};
use crate::content::{self, Library};
use crate::dat::{self, Animation, MotionData, MotionTable};
use crate::space::Frame;

/// A range of an animation's frames. It is never empty.
#[derive(Debug, Clone)]
pub(super) struct Clip {
    pub animation: Arc<Animation>,
    pub first: usize,
    pub length: usize,
    /// Frames a second. Below zero it plays backwards.
    pub rate: f32,
    /// It fires no hook and has no root motion, so playing it changes nothing but the pose.
    pub uneventful: bool,
}

impl Clip {
    /// Stored ranges may end at -1, meaning the last frame, or past the end.
    fn new(stored: &dat::Clip, animation: Arc<Animation>) -> Option<Self> {
        let end = animation.frames.len().checked_sub(1)?;
        let first = usize::try_from(stored.low_frame).unwrap_or(0).min(end);
        let last = usize::try_from(stored.high_frame).unwrap_or(end).clamp(first, end);
        let rate = if stored.frame_rate.is_finite() { stored.frame_rate } else { 0.0 };
        let is_uneventful = |index: usize| {
            animation.frames[index].hooks.is_empty()
                && animation.root_frames.get(index).is_none_or(|root| *root == Frame::IDENTITY)
        };
        let uneventful = (first..=last).all(is_uneventful);
        Some(Self { animation, first, length: last - first + 1, rate, uneventful })
    }
}

/// Steady movement that a table adds to an animation's own root motion, in the body's axes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Drift {
    pub velocity: Vec3,
    /// Radians a second.
    pub omega: Vec3,
}

impl Drift {
    pub fn plus(self, other: Self, speed: f32) -> Self {
        Self { velocity: self.velocity + other.velocity * speed, omega: self.omega + other.omega * speed }
    }
}

/// One entry of the table: a cycle, a modifier, or a link from one motion to another.
#[derive(Debug, Default)]
pub(super) struct Entry {
    pub clips: Vec<Clip>,
    pub drift: Drift,
    /// No modifier applies during this cycle.
    pub exclusive: bool,
    /// This cycle starts only from the stance's resting one. Otherwise its command acts as a modifier.
    pub from_rest_only: bool,
}

impl Entry {
    fn new(data: &MotionData, animations: &mut impl FnMut(DataId) -> Option<Arc<Animation>>) -> Self {
        let finite = |vector: Option<Vec3>| vector.filter(|vector| vector.is_finite()).unwrap_or_default();
        Self {
            clips: data.clips.iter().filter_map(|clip| Clip::new(clip, animations(clip.animation)?)).collect(),
            drift: Drift { velocity: finite(data.velocity), omega: finite(data.omega) },
            exclusive: data.bits & 1 != 0,
            from_rest_only: data.bits & 2 != 0,
        }
    }
}

/// Everything that a kind of body can do.
#[derive(Debug)]
pub struct Repertoire {
    pub(super) default_stance: MotionCommand,
    rests: FxHashMap<MotionCommand, MotionCommand>,
    cycles: FxHashMap<u32, Entry>,
    modifiers: FxHashMap<u32, Entry>,
    links: FxHashMap<(u32, MotionCommand), Entry>,
}

/// How the files key an entry. No stance, or no command, makes a fallback entry.
pub fn key(stance: MotionCommand, command: MotionCommand) -> u32 {
    stance.0 << 16 | command.0 & 0xFF_FFFF
}

impl Repertoire {
    /// Loads a motion table. A clip whose animation cannot be read is left out.
    pub fn load(library: &Library, id: DataId) -> Result<Arc<Self>, content::Error> {
        library.cached(id, || {
            let table = library.record::<MotionTable>(id)?;
            Ok(Self::new(&table, |animation| library.record(animation).ok()))
        })
    }

    /// For a model with no motion table: it rests by looping its default animation.
    pub fn load_loop(library: &Library, animation: DataId) -> Result<Arc<Self>, content::Error> {
        library.cached(animation, || {
            let (stance, rest) = (MotionCommand::NON_COMBAT, MotionCommand::READY);
            let clip =
                dat::Clip { animation, low_frame: 0, high_frame: -1, frame_rate: dat::Animation::DEFAULT_FRAME_RATE };
            let table = MotionTable {
                default_style: stance,
                style_defaults: [(stance, rest)].into(),
                cycles: [(key(stance, rest), MotionData { clips: vec![clip], ..Default::default() })].into(),
                ..Default::default()
            };
            let frames = library.record::<Animation>(animation)?;
            Ok(Self::new(&table, |_| Some(frames.clone())))
        })
    }

    pub fn new(table: &MotionTable, mut animations: impl FnMut(DataId) -> Option<Arc<Animation>>) -> Self {
        let mut entry = |data| Entry::new(data, &mut animations);
        let links = table.links.iter().flat_map(|(&from, links)| links.iter().map(move |(&to, data)| (from, to, data)));
        Self {
            default_stance: table.default_style,
            rests: table.style_defaults.iter().map(|(&stance, &rest)| (stance, rest)).collect(),
            cycles: table.cycles.iter().map(|(&key, data)| (key, entry(data))).collect(),
            modifiers: table.modifiers.iter().map(|(&key, data)| (key, entry(data))).collect(),
            links: links.map(|(from, to, data)| ((from, MotionCommand(to)), entry(data))).collect(),
        }
    }

    /// The cycle that a stance rests in, if the table has that stance.
    pub(super) fn rest(&self, stance: MotionCommand) -> Option<Motion> {
        self.rests.get(&stance).map(|&command| Motion::new(command))
    }

    pub(super) fn cycle(&self, stance: MotionCommand, command: MotionCommand) -> Option<&Entry> {
        [stance, self.default_stance].iter().find_map(|&stance| self.cycles.get(&key(stance, command)))
    }

    pub(super) fn modifier(&self, stance: MotionCommand, command: MotionCommand) -> Option<&Entry> {
        [stance, MotionCommand::NONE].iter().find_map(|&stance| self.modifiers.get(&key(stance, command)))
    }

    /// The clips that lead from one motion to another. Going backwards uses the opposite link, played in reverse.
    pub(super) fn link(&self, stance: MotionCommand, from: Motion, to: Motion) -> Option<&Entry> {
        let find = |from, to| self.links.get(&(key(stance, from), to));
        if from.is_reversed() || to.is_reversed() {
            find(to.command, from.command).or_else(|| find(from.command, self.rest(stance)?.command))
        } else {
            find(from.command, to.command).or_else(|| find(MotionCommand::NONE, to.command))
        }
    }
}
