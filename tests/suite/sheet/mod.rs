//! The character sheet and the lobby, on the sandbox's files. Expected figures are worked out by hand from ACE's rules.

mod creation;
mod enchantments;
mod figures;
mod lobby;
mod records;
mod spending;

use std::sync::{Arc, LazyLock};

use acdream::content::Library;
use acdream::protocol::*;
use acdream::sandbox::world::World;

use crate::harness::{Harness, character_list};

pub static SANDBOX: LazyLock<Arc<Library>> =
    LazyLock::new(|| Arc::new(Library::new(World::build().unwrap().dats).unwrap()));

/// What an enchantment does, in the server's bits.
pub const ADD_TO_ATTRIBUTE: u32 = 0x9001;
pub const ADD_TO_VITAL: u32 = 0x9002;
pub const ADD_TO_SKILL: u32 = 0x9010;
pub const BENEFICIAL: u32 = 0x200_0000;

/// No two of its figures are alike. Its attributes are 101, 82, 63, 94, 55 and 46, in the order that players know.
pub fn veteran_description() -> PlayerDescription {
    let level = |base, ranks, experience| AttributeLevel { base, ranks, experience };
    let vital = |ranks, experience, current| Some(VitalLevel { level: level(0, ranks, experience), current });
    let skill =
        |training, base, ranks, experience| SkillLevel { training, base, ranks, experience, ..Default::default() };
    let attributes = Attributes {
        strength: Some(level(100, 1, 150)),
        endurance: Some(level(80, 2, 800)),
        coordination: Some(level(60, 3, 2700)),
        quickness: Some(level(90, 4, 6400)),
        focus: Some(level(50, 5, 12_500)),
        self_: Some(level(40, 6, 21_600)),
        health: vital(7, 24_010, 31),
        stamina: vital(8, 35_840, 77),
        mana: vital(9, 51_030, 12),
    };
    let skills = [
        (Skill::RUN, skill(Training::TRAINED, 0, 11, 79_860)),
        (Skill::JUMP, skill(Training::TRAINED, 0, 12, 103_680)),
        (Skill::HEAVY_WEAPONS, skill(Training::SPECIALISED, 10, 13, 54_925)),
        (Skill::MELEE_DEFENSE, skill(Training::UNTRAINED, 0, 0, 0)),
        (Skill::WAR_MAGIC, skill(Training::UNTRAINED, 0, 0, 0)),
    ];
    let ints = [(25, 20), (24, 7), (5, 7575), (20, 12_345), (188, 2), (113, 2)];
    let properties = Properties {
        ints: Some(ints.into_iter().map(|(key, value)| (IntProperty(key), value)).collect()),
        int64s: Some([(Int64Property(1), 900_000), (Int64Property(2), 200_000)].into_iter().collect()),
        ..Default::default()
    };
    let skills = Some(skills.into_iter().collect());
    PlayerDescription { properties, attributes: Some(attributes), skills, ..Default::default() }
}

pub fn described(description: PlayerDescription) -> Harness {
    let mut harness = Harness::in_world_on(&SANDBOX);
    harness.event(PlayerEvent::PlayerDescription(description.into()));
    harness.sent.clear();
    harness
}

pub fn veteran() -> Harness {
    described(veteran_description())
}

/// A minute long, and of a category of its own.
pub fn spell(id: u16, effect: u32, key: u32, amount: f32) -> Enchantment {
    let spell = LayeredSpell { id, layer: 1 };
    Enchantment { spell, category: id + 1000, power: 50, duration: 60.0, effect, key, amount, ..Default::default() }
}

pub fn vitae(amount: f32) -> Enchantment {
    Enchantment { duration: -1.0, ..spell(666, 0xA0_6012, 0, amount) }
}

pub fn enchant(harness: &mut Harness, enchantments: impl IntoIterator<Item = Enchantment>) {
    enchantments.into_iter().for_each(|it| harness.event(MagicEvent::MagicUpdateEnchantment(it)));
}

pub fn set_int(harness: &mut Harness, key: u32, value: i32) {
    harness.receive(PropertyMessage::PrivateUpdateInt { sequence: 1, key: IntProperty(key), value });
}

pub fn in_lobby(names: &[&str]) -> Harness {
    let mut harness = Harness::on(&SANDBOX, None, true);
    harness.receive(character_list(names));
    harness.receive(PatchMessage::DddEnd);
    harness.sent.clear();
    harness
}

/// The creation that was last asked for.
#[track_caller]
pub fn requested(harness: &mut Harness) -> NewCharacter {
    match harness.sent.pop() {
        Some(ClientMessage::Character(CharacterRequest::CharacterCreate { character, .. })) => *character,
        other => panic!("{other:?} after {:?}", harness.last_line()),
    }
}

pub fn refuse_creation(harness: &mut Harness, refusal: Refusal) {
    harness.receive(LoginMessage::CharacterCreateResponse(Creation::Refused(refusal)));
}

/// As [`character_list`], with one of them deleted.
pub fn list_with_deleted(names: &[&str], place: usize) -> LoginMessage {
    let LoginMessage::CharacterList(mut list) = character_list(names) else { unreachable!() };
    list.characters[place].seconds_deleted = 1;
    LoginMessage::CharacterList(list)
}
