//! A queue of clips, played frame by frame. Each plays once, but the last one loops.

use std::collections::VecDeque;

use glam::Quat;

use super::repertoire::{Clip, Drift, Entry};
use crate::codec::MotionCommand;
use crate::dat::{AnimationFrame, HookAction, HookDirection};
use crate::space::{EPSILON, Frame};

/// A flood of actions drops the oldest clips beyond this many.
const MOST_CLIPS: usize = 64;
/// Frames a second. It bounds the work of one step, whatever a file or a server asks for.
const FASTEST_RATE: f32 = 3000.0;

#[derive(Debug)]
struct Queued {
    clip: Clip,
    speed: f32,
    /// The command that asked for it.
    serves: MotionCommand,
}

impl Queued {
    fn is_reversed(&self) -> bool {
        self.clip.rate * self.speed < 0.0
    }

    fn rate(&self) -> f32 {
        (self.clip.rate * self.speed).abs().min(FASTEST_RATE)
    }

    /// The animation's number for the frame that is played `nth`.
    fn index(&self, nth: usize) -> usize {
        self.clip.first + if self.is_reversed() { self.clip.length - 1 - nth } else { nth }
    }

    fn frame(&self, nth: usize) -> &AnimationFrame {
        &self.clip.animation.frames[self.index(nth)]
    }

    /// Adds one whole frame's root motion, and the drift for as long as a frame lasts.
    fn travel(&self, nth: usize, drift: Drift, moved: &mut Frame) {
        if let Some(root) = self.clip.animation.root_frames.get(self.index(nth)) {
            *moved = moved.then(&if self.is_reversed() { inverse(root) } else { *root });
        }
        if self.rate() > EPSILON {
            coast(drift, self.rate().recip(), moved);
        }
    }

    fn fire_hooks(&self, nth: usize, on_hook: &mut impl FnMut(&HookAction)) {
        let direction = if self.is_reversed() { HookDirection::BACKWARD } else { HookDirection::FORWARD };
        for hook in self.frame(nth).hooks.iter() {
            if hook.direction == direction || hook.direction == HookDirection::BOTH {
                on_hook(&hook.action);
            }
        }
    }
}

fn inverse(frame: &Frame) -> Frame {
    let rotation = frame.rotation.conjugate();
    Frame { origin: rotation * -frame.origin, rotation }
}

fn coast(drift: Drift, seconds: f32, moved: &mut Frame) {
    moved.origin += drift.velocity * seconds;
    if drift.omega != glam::Vec3::ZERO {
        moved.rotation = (moved.rotation * Quat::from_scaled_axis(drift.omega * seconds)).normalize();
    }
}

/// Where a body's parts are, between two frames of animation.
#[derive(Debug, Clone, Copy, Default)]
pub struct Pose<'a> {
    from: &'a [Frame],
    to: &'a [Frame],
    fraction: f32,
}

impl<'a> Pose<'a> {
    pub fn still(parts: &'a [Frame]) -> Self {
        Self { from: parts, to: &[], fraction: 0.0 }
    }

    /// `None` if the animation has fewer parts.
    pub fn part(&self, index: usize) -> Option<Frame> {
        let from = self.from.get(index)?;
        Some(self.to.get(index).map_or(*from, |to| from.blend(to, self.fraction)))
    }

    /// The whole frame that has been reached, which is what collides.
    pub fn keyframe(&self) -> &'a [Frame] {
        self.from
    }
}

#[derive(Debug, Default)]
pub(super) struct Sequence {
    /// The front one is playing.
    clips: VecDeque<Queued>,
    /// How many of its frames have been played.
    played: f32,
}

impl Sequence {
    /// Replaces the loop with `links` and then `cycle`, each at its speed. Clips already waiting still play first.
    pub fn queue(&mut self, serves: MotionCommand, links: &[(Option<&Entry>, f32)], cycle: &Entry, speed: f32) {
        self.clips.pop_back();
        let waiting = self.clips.len();
        for (entry, speed) in links.iter().filter_map(|&(link, speed)| Some((link?, speed))).chain([(cycle, speed)]) {
            self.clips.extend(entry.clips.iter().map(|clip| Queued { clip: clip.clone(), speed, serves }));
        }
        self.cut_detour(serves, waiting);
        let excess = self.clips.len().saturating_sub(MOST_CLIPS);
        if waiting == 0 || excess > 0 {
            self.skip(excess);
        }
    }

    /// A body that is still on its way into a cycle or stance, and is sent out of it and back, never leaves.
    /// Without this, tapping a key would pile up starts and stops.
    fn cut_detour(&mut self, goal: MotionCommand, waiting: usize) {
        let same_kind = |command: MotionCommand| match goal {
            _ if goal.is_stance() => command.is_stance(),
            _ => command.is_cycle() && !command.is_modifier(),
        };
        let detour = self.clips.range(..waiting).rev().take_while(|queued| same_kind(queued.serves));
        if let Some(back) = detour.map(|queued| queued.serves).position(|serves| serves == goal)
            && self.clips.len() > waiting + 1
        {
            self.clips.drain(waiting - back..self.clips.len() - 1);
        }
    }

    /// Drops clips from the front, and starts the next from its beginning.
    fn skip(&mut self, count: usize) {
        self.clips.drain(..count);
        // The original starts a reversed clip a hair inside its last frame.
        self.played = if self.clips.front().is_some_and(Queued::is_reversed) { EPSILON } else { 0.0 };
    }

    pub fn skip_to_loop(&mut self) {
        if self.clips.len() > 1 {
            self.skip(self.clips.len() - 1);
        }
    }

    pub fn set_loop_speed(&mut self, speed: f32) {
        if let Some(looping) = self.clips.back_mut() {
            looping.speed = speed;
        }
    }

    /// The command behind each clip that must play before the loop.
    pub fn pending(&self) -> impl ExactSizeIterator<Item = MotionCommand> {
        self.clips.range(..self.clips.len().saturating_sub(1)).map(|queued| queued.serves)
    }

    /// Whether all that is left is a loop that changes nothing but the pose.
    pub fn is_idling(&self) -> bool {
        self.clips.len() == 1 && self.clips[0].clip.uneventful
    }

    /// Plays on, and returns how far the body moves, in its own axes. Movement comes in whole frames.
    pub fn advance(&mut self, mut seconds: f32, drift: Drift, on_hook: &mut impl FnMut(&HookAction)) -> Frame {
        let mut moved = Frame::IDENTITY;
        while let Some(playing) = self.clips.front().filter(|playing| playing.rate() > 0.0) {
            let last = playing.clip.length - 1;
            let before = self.played as usize;
            self.played += playing.rate() * seconds;
            for nth in before..last.min(self.played as usize) {
                playing.travel(nth, drift, &mut moved);
                playing.fire_hooks(nth, on_hook);
            }
            let overrun = self.played - playing.clip.length as f32;
            if overrun < 0.0 {
                return moved;
            }
            seconds = overrun / playing.rate();
            self.change_clip(drift, &mut moved);
        }
        coast(drift, seconds, &mut moved);
        moved
    }

    /// As in the original, the seam counts as the lowest frame of a clip that ends backwards or starts forwards,
    /// and fires no hooks.
    fn change_clip(&mut self, drift: Drift, moved: &mut Frame) {
        if let Some(ending) = self.clips.front().filter(|ending| ending.is_reversed()) {
            ending.travel(ending.clip.length - 1, drift, moved);
        }
        self.skip(usize::from(self.clips.len() > 1));
        if let Some(starting) = self.clips.front().filter(|starting| !starting.is_reversed() && starting.rate() > 0.0) {
            starting.travel(0, drift, moved);
        }
    }

    /// How long until the next frame's movement is due. Zero if the playing frame moves nothing.
    pub fn until_next_move(&self, drift: Drift) -> f32 {
        let Some(playing) = self.clips.front().filter(|playing| playing.rate() > EPSILON) else { return 0.0 };
        let mut moved = Frame::IDENTITY;
        playing.travel(self.played as usize, drift, &mut moved);
        if moved == Frame::IDENTITY { 0.0 } else { (1.0 - self.played.fract()) / playing.rate() }
    }

    /// The pose `ahead` seconds from now, for drawing between steps. It looks no further than the next clip.
    pub fn pose(&self, ahead: f32) -> Option<Pose<'_>> {
        let clip = |n: usize| self.clips.get(n).or(self.clips.back());
        let (mut playing, mut next) = (clip(0)?, clip(1)?);
        let mut played = self.played + playing.rate() * ahead;
        let overrun = played - playing.clip.length as f32;
        if overrun >= 0.0 {
            played = (overrun / playing.rate() * next.rate()) % next.clip.length as f32;
            (playing, next) = (next, clip(2)?);
        }
        let nth = played as usize;
        let to = if nth + 1 < playing.clip.length { playing.frame(nth + 1) } else { next.frame(0) };
        Some(Pose { from: &playing.frame(nth).parts, to: &to.parts, fraction: played.fract() })
    }
}
