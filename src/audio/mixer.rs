//! Sums the voices into one stereo stream. A frame is a `Vec2`, with the left ear in `x`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};

use glam::Vec2;

use super::clip::Clip;

/// Frames a second.
pub const RATE: u32 = 48_000;
pub(super) const MOST_VOICES: usize = 64;
/// Gains are read, and the limiter looks ahead, this many frames at a time.
const BLOCK: usize = 128;
/// The most that a gain changes in a block. A step would click.
const SLEW: f32 = 0.125;
/// The loudest sample. The rest is left for the device's own resampling.
const CEILING: f32 = 0.95;
/// How much the limiter lets go in a block: 16 dB a second.
const RELEASE: f32 = 1.005;

type Block = [Vec2; BLOCK];

/// The game loop's end of a [`Mixer`].
pub(super) struct Feed(SyncSender<Playing>);

/// One sound's two gains, which it shares with the mixer. Dropping it fades the sound out.
pub(super) struct Voice(Arc<AtomicU64>);

impl Feed {
    /// If the mixer has fallen far behind, the voice is over at once.
    pub fn play(&self, clip: Arc<Clip>, gains: Vec2) -> Voice {
        let wanted = Arc::new(AtomicU64::new(bytemuck::cast(gains)));
        _ = self.0.try_send(Playing { clip, place: 0.0, gains, wanted: Voice(wanted.clone()) });
        Voice(wanted)
    }
}

impl Voice {
    pub fn set_gains(&self, gains: Vec2) {
        self.0.store(bytemuck::cast(gains), Ordering::Relaxed);
    }

    fn gains(&self) -> Vec2 {
        bytemuck::cast(self.0.load(Ordering::Relaxed))
    }

    /// Whether the other end has let go.
    pub fn is_over(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

struct Playing {
    clip: Arc<Clip>,
    /// In the clip's frames.
    place: f64,
    gains: Vec2,
    wanted: Voice,
}

impl Playing {
    /// Returns whether there is more to come.
    fn add_to(&mut self, block: &mut Block) -> bool {
        let stopping = self.wanted.is_over();
        let wanted = if stopping { Vec2::ZERO } else { self.wanted.gains() };
        let (from, to) = (self.gains, wanted.clamp(self.gains - SLEW, self.gains + SLEW));
        let step = f64::from(self.clip.rate()) / f64::from(RATE);
        if from.max(to) != Vec2::ZERO {
            for (n, frame) in block.iter_mut().enumerate() {
                *frame += self.clip.at(self.place + step * n as f64) * from.lerp(to, n as f32 / BLOCK as f32);
            }
        }
        (self.place, self.gains) = (self.place + step * BLOCK as f64, to);
        self.place < self.clip.frame_count() as f64 && !(stopping && to == Vec2::ZERO)
    }
}

/// Turns everything down just before a peak, so that a crowd is never clipped.
struct Limiter {
    held: Block,
    gain: f32,
}

impl Limiter {
    /// Swaps a block for the one before it.
    fn pass(&mut self, block: &mut Block) {
        let peak = self.held.iter().chain(&*block).fold(Vec2::ZERO, |peak, frame| peak.max(frame.abs()));
        let (from, to) = (self.gain, (self.gain * RELEASE).min(CEILING / peak.max_element().max(CEILING)));
        std::mem::swap(block, &mut self.held);
        for (n, frame) in block.iter_mut().enumerate() {
            *frame *= from + (to - from) * n as f32 / BLOCK as f32;
        }
        self.gain = to;
    }
}

/// The frames to play, at [`RATE`]. It ends when its [`Audio`](super::Audio) is dropped.
pub struct Mixer {
    arrivals: Receiver<Playing>,
    playing: Vec<Playing>,
    limiter: Limiter,
    block: Block,
    taken: usize,
}

impl Mixer {
    pub(super) fn new() -> (Feed, Self) {
        // A voice that has given way to another is still fading out.
        let (sender, arrivals) = mpsc::sync_channel(2 * MOST_VOICES);
        let (playing, block) = (Vec::with_capacity(2 * MOST_VOICES), [Vec2::ZERO; BLOCK]);
        (Feed(sender), Self { arrivals, playing, limiter: Limiter { held: block, gain: 1.0 }, block, taken: BLOCK })
    }

    fn mix(&mut self) -> Option<()> {
        loop {
            match self.arrivals.try_recv() {
                Ok(arrival) if arrival.wanted.is_over() => {}
                Ok(arrival) => self.playing.push(arrival),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return None,
            }
        }
        (self.block, self.taken) = ([Vec2::ZERO; BLOCK], 0);
        self.playing.retain_mut(|playing| playing.add_to(&mut self.block));
        self.limiter.pass(&mut self.block);
        Some(())
    }
}

impl Iterator for Mixer {
    type Item = Vec2;

    fn next(&mut self) -> Option<Vec2> {
        if self.taken == BLOCK {
            self.mix()?;
        }
        self.taken += 1;
        Some(self.block[self.taken - 1])
    }
}
