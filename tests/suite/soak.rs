//! Hours of play on the virtual clock leave memory level. `ACDREAM_TEST_HOURS` says how many; the default is a short run.

use std::sync::Arc;

use acdream::codec::{Appearance, DataId, ObjectId, PackedId, PaletteSwap};
use acdream::content::Library;
use acdream::game::Stage;
use acdream::protocol::*;
use acdream::sandbox::world::World;
use acdream::space::{CellId, Position};
use glam::{Quat, Vec3};

use crate::allocations;
use crate::harness::{Harness, character_list};

/// How long the player stays in each place, in seconds. What was left behind is forgotten after 25.
const STAY: f64 = 30.0;
const CREATURES: u32 = 12;

/// Places of the sandbox, out of sight of each other. A round visits each, and takes two minutes.
const TOUR: [u32; 4] = [0xA7B2_0001, 0x0163_0100, 0xABB6_0001, 0xA7B6_0001];

struct Traveller {
    harness: Harness,
    teleports: u16,
    made: u32,
}

impl Traveller {
    fn visit(&mut self, cell: CellId) {
        self.teleports = self.teleports.wrapping_add(1);
        let origin = if cell.is_outdoor() { Vec3::new(10.0, 10.0, 100.0) } else { Vec3::new(10.0, -10.0, 0.005) };
        let position = Position::new(cell, origin, Quat::IDENTITY);
        let (object, teleport) = (self.harness.player(), self.teleports);
        let sequences = PositionSequences { instance: 1, position: 100 + teleport, teleport, force_position: 0 };
        self.harness.receive(ObjectMessage::PlayerTeleport { teleport });
        self.harness.receive(ObjectMessage::UpdatePosition(PositionUpdate {
            object,
            position,
            sequences,
            ..Default::default()
        }));
        (0..CREATURES).for_each(|_| self.meet_a_stranger(position));
        self.harness.wait(STAY);
        assert_eq!(
            self.harness.game.entities().player().unwrap().position().unwrap().cell.landblock(),
            cell.landblock()
        );
        (self.harness.sent, self.harness.events, self.harness.cues) = Default::default();
    }

    /// No two share an id, a name or a colour, and the server never deletes one.
    fn meet_a_stranger(&mut self, position: Position) {
        self.made += 1;
        let (object, name) = (ObjectId(0x8000_1000 + self.made), format!("Stranger {:09}", self.made));
        let dye = PaletteSwap { palette: PackedId(DataId(0x0400_0000 + self.made % 0x7FFF)), offset: 0, length: 1 };
        let description = ObjectDescription {
            object,
            appearance: Appearance { palettes: vec![dye], ..Default::default() },
            physics: PhysicsDescription {
                position: Some(position),
                setup: Some(DataId(0x0200_0001)),
                ..Default::default()
            },
            weenie: WeenieDescription { name: name.into(), item_type: ItemType::CREATURE, ..Default::default() },
        };
        self.harness.receive(ObjectMessage::ObjectCreate(description.into()));
        self.harness.type_line(&format!("/select {object}"));
        self.harness.event(CombatEvent::UpdateHealth { object, health: 0.5 });
        self.harness.event(ItemEvent::IdentifyObjectResponse(Appraisal { object, ..Default::default() }.into()));
        self.speak();
    }

    fn speak(&mut self) {
        self.harness.receive(ChatMessage::SystemChat { text: "Somebody comes.".into(), kind: ChatKind::BROADCAST });
    }

    fn log_in_again(&mut self) {
        self.harness.type_line("/characters");
        self.harness.receive(LoginMessage::CharacterLogOff);
        self.harness.receive(character_list(&["Alpha"]));
        self.harness.type_line("/enter Alpha");
        self.harness.hear_first_login();
        assert_eq!(self.harness.game.stage(), Stage::Playing);
        self.teleports = 0;
    }
}

/// The bytes held after each round.
fn soak(relogs: bool) -> Vec<i64> {
    let hours: f64 = std::env::var("ACDREAM_TEST_HOURS").map_or(0.5, |hours| hours.parse().unwrap());
    let rounds = (hours * 3600.0 / STAY) as usize / TOUR.len();
    let library = Arc::new(Library::new(World::build().unwrap().dats).unwrap());
    let (mut held, before) = (Vec::with_capacity(rounds), allocations::bytes_held());
    let mut traveller = Traveller { harness: Harness::in_world_on(&library), teleports: 0, made: 0 };
    if !relogs {
        // The chat is bounded too, but would take hours to fill.
        (0..10_000).for_each(|_| traveller.speak());
    }
    for _ in 0..rounds {
        TOUR.into_iter().for_each(|cell| traveller.visit(CellId(cell)));
        held.push(allocations::bytes_held() - before);
        if relogs {
            traveller.log_in_again();
        }
    }
    held
}

/// A leak of ten bytes for each creature would show, even in the short run.
#[track_caller]
fn assert_level(held: &[i64]) {
    let (early, late) = held.split_at(held.len() / 3);
    let [early, late] = [early, late].map(|part| *part.iter().max().unwrap());
    println!("{} rounds: at most {early} bytes in the first third, and {late} after it", held.len());
    assert!(late - early < 4096, "{held:?}");
}

#[test]
fn portals_and_unique_creatures_leave_memory_level() {
    assert_level(&soak(false));
}

#[test]
fn so_do_relogs_between_them() {
    assert_level(&soak(true));
}
