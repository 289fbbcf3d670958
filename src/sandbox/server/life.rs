//! A player's vitals as they fall and return, its death, and its waking at a lifestone.

use super::realm::{Realm, UNCOUNTED};
use super::sheet::VITALS;
use super::signs::Sound;
use crate::codec::{MotionCommand, ObjectId};
use crate::protocol::{ChatKind, CombatEvent, MagicEvent, PropertyMessage, Vital};
use crate::sandbox::world::Boost;

/// In seconds, as are the next three.
const HEARTBEAT: f32 = 5.0;
const LYING_DEAD: f32 = 2.5;
const WAKING: f32 = 3.0;
const RECALLING: f32 = 2.0;
/// The points of each of `VITALS` that a heartbeat restores.
const REGENERATION: [u32; 3] = [2, 6, 4];
const LIFESTONE_RECALL: MotionCommand = MotionCommand(0x1000_0153);

impl Realm {
    /// Beats until the player leaves.
    pub fn start_heart(&mut self, id: ObjectId) {
        self.after(id, HEARTBEAT, move |realm| {
            realm.age_enchantments(id, HEARTBEAT.into());
            if !realm.sheets[&id].is_dead() {
                for (vital, points) in VITALS.into_iter().zip(REGENERATION) {
                    realm.adjust(id, vital, points.cast_signed());
                }
            }
            realm.start_heart(id);
        });
    }

    /// Gives the size of the change that was possible.
    pub fn adjust(&mut self, id: ObjectId, vital: Vital, change: i32) -> u32 {
        let sheet = self.sheet(id);
        let before = sheet.current(vital);
        let value = sheet.set(vital, before.saturating_add_signed(change));
        if value != before {
            self.tell(id, PropertyMessage::PrivateUpdateCurrentVital { sequence: UNCOUNTED, key: vital, value });
        }
        value.abs_diff(before)
    }

    /// `source` begins the sentence that the player is told.
    pub fn boost(&mut self, id: ObjectId, Boost { vital, points }: Boost, source: &str, kind: ChatKind) {
        let points = self.roll(points);
        let restored = self.adjust(id, vital, points.cast_signed());
        let name = vital.name().unwrap_or_default().to_lowercase();
        self.inform(id, kind, format!("{source} restores {restored} points of your {name}."));
    }

    /// With no vitae, and nothing left behind.
    pub fn die(&mut self, id: ObjectId, text: String) {
        self.notify(id, CombatEvent::VictimNotification { text: text.into() });
        self.adjust(id, Vital::HEALTH, i32::MIN);
        self.sheet(id).enchantments.clear();
        self.notify(id, MagicEvent::MagicPurgeEnchantments);
        self.end_errand(id);
        self.make_peace(id);
        self.change(id, |thing| thing.hold(MotionCommand::DEAD));
        self.after(id, LYING_DEAD, move |realm| {
            realm.teleport(id, realm.sheets[&id].lifestone);
            realm.change(id, |thing| thing.hold(MotionCommand::READY));
            realm.after(id, WAKING, move |realm| realm.revive(id));
        });
    }

    /// To three quarters of each vital.
    pub fn revive(&mut self, id: ObjectId) {
        for vital in VITALS {
            let sheet = &self.sheets[&id];
            self.adjust(id, vital, (sheet.maximum(vital) * 3 / 4).cast_signed() - sheet.current(vital).cast_signed());
        }
    }

    pub fn attune(&mut self, id: ObjectId) {
        self.sheet(id).lifestone = self.things[&id].position;
        self.sound(id, Sound::Lifestone);
        self.inform(id, ChatKind::MAGIC, "You will wake beside this lifestone when you die.");
    }

    pub fn recall(&mut self, id: ObjectId) {
        self.make_peace(id);
        self.change(id, |thing| thing.gesture(LIFESTONE_RECALL, None));
        self.after(id, RECALLING, move |realm| realm.teleport(id, realm.sheets[&id].lifestone));
    }
}
