//! Words for the sounds that tell a player something.

use super::ear::{Ear, Source};
use super::sound::Sound;
use crate::entity::EntityView;

/// A sound fainter than this has no caption: at full volume, one beyond 35 m.
const NOTICEABLE: f32 = 0.02;
const MOST_CAPTIONS: usize = 5;
const SECONDS: f32 = 3.0;
/// How far to one side a sound must be to be marked so, from 0 to 1.
const OFF_CENTRE: f32 = 0.3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Centre,
    Right,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Caption {
    pub text: String,
    pub side: Side,
    seconds_left: f32,
}

#[derive(Default)]
pub(super) struct Captions(Vec<Caption>);

impl Captions {
    pub fn shown(&self) -> &[Caption] {
        &self.0
    }

    /// Only a sound table's key says what a sound means. Players are not told of their own deeds.
    pub fn note(&mut self, source: Source, sound: Sound, ear: &Ear) {
        let (Sound::Key { key, volume, .. }, entities) = (sound, ear.hearing.entities) else { return };
        let Some(bearing) = ear.locate(source, volume.unwrap_or(1.0)) else { return };
        let doer = match source {
            Source::Object(object) if Some(object) != entities.player().map(EntityView::id) => entities.get(object),
            _ => None,
        };
        let text = happening(key).map(str::to_owned).or_else(|| Some(format!("{} {}", doer?.name(), deed(key)?)));
        if let Some(text) = text.filter(|_| bearing.loudness >= NOTICEABLE) {
            self.add(text, bearing.side);
        }
    }

    /// `side` is from -1 to 1. One that is showing already stays in its place, for longer.
    fn add(&mut self, text: String, side: f32) {
        let side = match side {
            _ if side < -OFF_CENTRE => Side::Left,
            _ if side > OFF_CENTRE => Side::Right,
            _ => Side::Centre,
        };
        let caption = Caption { text, side, seconds_left: SECONDS };
        match self.0.iter_mut().find(|shown| shown.text == caption.text) {
            Some(shown) => *shown = caption,
            None => self.0.push(caption),
        }
        self.0.drain(..self.0.len().saturating_sub(MOST_CAPTIONS));
    }

    pub fn age(&mut self, seconds: f32) {
        self.0.retain_mut(|caption| {
            caption.seconds_left -= seconds;
            caption.seconds_left > 0.0
        });
    }
}

fn deed(key: u32) -> Option<&'static str> {
    Some(match key {
        0x01 => "calls out",
        0x03..=0x08 | 0x1E..=0x20 => "attacks",
        0x09..=0x0E | 0x30..=0x36 => "is hit",
        0x0F..=0x11 => "dies",
        0x2A | 0x2C | 0x2D => "shoots",
        0x42 | 0x44 => "opens",
        0x43 | 0x45 => "closes",
        0x5F => "is launched",
        0x60 => "explodes",
        0x63..=0x66 => "breathes a blast",
        0x94 => "rattles, locked",
        _ => return None,
    })
}

fn happening(key: u32) -> Option<&'static str> {
    Some(match key {
        0x5E => "A spell fizzles",
        0x76 => "A roar",
        0x77 => "A bell tolls",
        0x78 | 0x79 => "Chanting",
        0x7A | 0x7B | 0x7E | 0x80 | 0x83 => "Ghostly voices",
        0x7C => "Dark laughter",
        0x7D => "A dark wind",
        0x7F => "Drums",
        0x81 => "Heavy breathing",
        0x82 => "A howl",
        0x84 => "A squeal",
        0x85..=0x8A => "Thunder",
        0x91 => "A spell is resisted",
        0x92 => "A lockpick slips",
        0x93 => "A lock turns",
        0x95 | 0x98..=0xC9 => "Something is triggered",
        0x96 => "A spell expires",
        0x97 => "An item runs out of mana",
        _ => return None,
    })
}
