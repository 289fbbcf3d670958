//! The sounds and effects that go with what happens, by ACE's numbers.

use super::realm::Realm;
use crate::codec::ObjectId;
use crate::protocol::ObjectMessage;

#[derive(Clone, Copy)]
pub enum Sound {
    Wound = 0x0C,
    Hit = 0x30,
    Drink = 0x41,
    Lifestone = 0x51,
    Raise = 0x8B,
    Wield = 0x8C,
    Unwield = 0x8D,
    PickUp = 0x8F,
    Drop = 0x90,
}

pub const LEVEL_UP: u32 = 0x8A;

impl Realm {
    pub fn sound(&mut self, object: ObjectId, sound: Sound) {
        self.show(object, ObjectMessage::Sound { object, sound: sound as u32, volume: 1.0 });
    }

    /// `script` is a key of the object's script table.
    pub fn effect(&mut self, object: ObjectId, script: u32) {
        self.show(object, ObjectMessage::PlayEffect { object, script, intensity: 1.0 });
    }
}
