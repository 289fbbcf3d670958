//! The radar and the maps: their rules against ACE's, and their panels under real pointer events.

mod charts;
mod dial;
mod rules;

use acdream::codec::ObjectId;
use acdream::protocol::*;
use acdream::space::Position;
use glam::Vec3;

use crate::harness::Harness;

const NEAR: ObjectId = ObjectId(0x8000_0201);
const OTHER: ObjectId = ObjectId(0x8000_0202);

fn shown(name: &str, item_type: ItemType, flags: ObjectFlags) -> WeenieDescription {
    WeenieDescription { name: name.into(), item_type, flags, radar_behaviour: Some(4), ..Default::default() }
}

fn monster(name: &str) -> WeenieDescription {
    shown(name, ItemType::CREATURE, ObjectFlags::ATTACKABLE)
}

fn player(flags: ObjectFlags) -> WeenieDescription {
    shown("Somebody", ItemType::CREATURE, ObjectFlags::PLAYER | ObjectFlags::ATTACKABLE | flags)
}

fn place(cell: u32, origin: [f32; 3], heading: f32) -> Position {
    Position::new(acdream::space::CellId(cell), Vec3::from(origin), acdream::space::rotation_to_heading(heading))
}

/// `count` is how many times the player has teleported, this one included.
fn teleport(harness: &mut Harness, count: u16, position: Position) {
    let sequences = PositionSequences { instance: 1, position: 100 + count, teleport: count, force_position: 0 };
    let object = harness.player();
    harness.receive(ObjectMessage::PlayerTeleport { teleport: count });
    let update = PositionUpdate { object, position, velocity: None, placement: None, grounded: true, sequences };
    harness.receive(ObjectMessage::UpdatePosition(update));
    harness.wait(0.5);
}
