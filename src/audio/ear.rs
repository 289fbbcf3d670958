//! How loud a sound is in each ear, by where it comes from.

use glam::{Vec2, Vec3};

use super::Hearing;
use super::ambience::Ambience;
use crate::codec::ObjectId;
use crate::space::{Position, rotation_to_heading};

/// Within this many metres a sound is at its full volume. Beyond, its amplitude falls with the square of the distance.
const NEAR: f32 = 5.0;
/// -51 dB, which a sound at full volume falls to at 94 m.
const FAINTEST: f32 = 0.002_818;
/// How much quieter a sound from one side is in the other ear, in decibels.
const SHADOW: f32 = 15.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Source {
    Interface,
    /// It follows the object, and ends when that leaves the world.
    Object(ObjectId),
    /// A part of the scenery.
    Fixture(Position),
    /// An ambient sound from one spot, such as a bird.
    Spot(Position),
    /// An ambient sound from all around, by its index in the region's ambience.
    Land(usize),
}

/// Where a sound seems to be.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bearing {
    /// From 0 to 1, before the player's settings.
    pub loudness: f32,
    /// From -1, on the left, to 1.
    pub side: f32,
    /// The share that the settings and any walls let through.
    let_through: f32,
}

impl Bearing {
    pub fn gains(self) -> Vec2 {
        let ear = |shade: f32| 10_f32.powf(-SHADOW * shade.max(0.0) / 20.0);
        Vec2::new(ear(self.side), ear(-self.side)) * self.loudness * self.let_through
    }
}

pub(super) struct Ear<'a> {
    pub hearing: &'a Hearing<'a>,
    pub ambience: &'a Ambience,
}

impl Ear<'_> {
    /// `None` if it is gone, or too faint to hear.
    pub fn locate(&self, source: Source, volume: f32) -> Option<Bearing> {
        let Hearing { entities, settings, focused, .. } = self.hearing;
        let (open_air, slider) =
            (self.ambience.open_air(), |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 });
        let effect = |at: Position| {
            (self.place(&at), slider(settings.effects) * if at.cell.is_outdoor() { open_air } else { 1.0 })
        };
        let ((falloff, side), share) = match source {
            Source::Interface => ((1.0, 0.0), slider(settings.interface)),
            Source::Object(object) => effect(entities.get(object)?.position()?),
            Source::Fixture(at) => effect(at),
            Source::Spot(at) => (self.place(&at), slider(settings.ambient) * open_air),
            Source::Land(index) => ((self.ambience.share(index), 0.0), slider(settings.ambient) * open_air),
        };
        let master = if settings.mute_unfocused && !focused { 0.0 } else { slider(settings.volume) };
        let loudness = (volume * falloff).clamp(0.0, 1.0);
        (loudness >= FAINTEST).then_some(Bearing { loudness, side, let_through: share * master })
    }

    /// The falloff and the side. Nearby, the side shrinks to the middle, so that a sound can pass by without a jump.
    fn place(&self, at: &Position) -> (f32, f32) {
        let ear = &self.hearing.ear;
        let (offset, right) = (ear.offset_to(at), rotation_to_heading(ear.frame.heading()) * Vec3::X);
        let falloff = (NEAR * NEAR / offset.length_squared()).clamp(0.0, 1.0);
        (falloff, offset.dot(right) / offset.truncate().length().max(NEAR))
    }
}
