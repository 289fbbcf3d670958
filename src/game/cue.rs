//! What there is to see or hear of play. A host with no screen and no speakers drops it.

use crate::codec::ObjectId;
use crate::dat::HookAction;

#[derive(Debug, Clone, PartialEq)]
pub enum Cue {
    /// An animation or a script reached a hook, such as a burst of particles.
    Hook { object: ObjectId, action: HookAction },
    /// The server plays this key of the object's sound table.
    Sound { object: ObjectId, sound: u32, volume: f32 },
    /// An admin plays this key of the interface's sound table to everyone: a roar, a bell, thunder.
    Omen { sound: u32 },
}

impl Cue {
    /// From an admin's change to the environment. The others are fogs.
    pub(super) fn omen(change: u32) -> Option<Self> {
        match change {
            0x65..=0x72 => Some(Self::Omen { sound: change + 0x11 }),
            0x75..=0x7B => Some(Self::Omen { sound: change + 0x0F }),
            _ => None,
        }
    }
}
