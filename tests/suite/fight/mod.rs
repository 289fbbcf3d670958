//! Selecting, fighting and casting, and the scenes that their tests share.

mod attacks;
mod blows;
mod casting;
mod formulas;
pub mod grimoire;
mod selection;
mod spell_bars;
mod waits;

use acdream::codec::ObjectId;
use acdream::game::{Event, selection::Command::Select};
use acdream::protocol::*;
use glam::Vec3;

use crate::harness::Harness;

pub const RAT: ObjectId = ObjectId(0x8000_1001);
pub const WOLF: ObjectId = ObjectId(0x8000_1002);
pub const WEAPON: ObjectId = ObjectId(0x8000_1003);

pub fn thing(name: &str, item_type: ItemType, flags: ObjectFlags) -> WeenieDescription {
    WeenieDescription { name: name.into(), item_type, flags, ..Default::default() }
}

/// Of what the recording put there.
pub fn clear_surroundings(harness: &mut Harness) {
    for recorded in harness.query("nearby").as_array().unwrap() {
        harness.delete(recorded["id"].as_str().unwrap().parse().unwrap());
    }
}

pub fn monster(harness: &mut Harness, id: ObjectId, name: &str, metres_south: f32) {
    let weenie = thing(name, ItemType::CREATURE, ObjectFlags::ATTACKABLE | ObjectFlags::STUCK);
    harness.create(id, weenie, Some(Vec3::NEG_Y * metres_south));
}

pub fn wield(harness: &mut Harness, weenie: WeenieDescription, slots: Slots) {
    harness.create(WEAPON, WeenieDescription { container: Some(harness.player()), ..weenie }, None);
    harness.event(ItemEvent::WieldObject { object: WEAPON, slots });
}

pub fn set_mode(harness: &mut Harness, mode: CombatMode) {
    let value = mode.0.cast_signed();
    harness.receive(PropertyMessage::PrivateUpdateInt { sequence: 1, key: IntProperty::COMBAT_MODE, value });
}

/// In that mode, with a rat selected and a wolf behind it.
pub fn face_monsters(harness: &mut Harness, mode: CombatMode) {
    monster(harness, RAT, "Rat", 3.0);
    monster(harness, WOLF, "Wolf", 6.0);
    set_mode(harness, mode);
    harness.command(Select(Some(RAT)));
    harness.take_actions();
}

pub fn fighting(mode: CombatMode) -> Harness {
    let mut harness = Harness::in_world();
    face_monsters(&mut harness, mode);
    harness
}

pub fn swing(target: ObjectId, height: AttackHeight, power: f32) -> GameAction {
    CombatAction::TargetedMeleeAttack { target, height, power }.into()
}

fn selected(harness: &Harness) -> Option<ObjectId> {
    harness.game.selection().object()
}

fn count(harness: &Harness, event: impl Into<Event>) -> usize {
    let event = event.into();
    harness.events.iter().filter(|it| **it == event).count()
}

/// The JSON lines of the events with that name.
fn json_of(harness: &Harness, name: &str) -> Vec<serde_json::Value> {
    harness.events.iter().map(|event| serde_json::json!(event)).filter(|line| line["event"] == name).collect()
}
