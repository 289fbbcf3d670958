//! Game files with invented spells, in which no key, class or place in a list is the same as another.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use acdream::codec::{DataId, ObjectId};
use acdream::content::Library;
use acdream::dat::{self, Component, ComponentTable, DatFile, DatWriter, Dats, DualIdMap, IdMap, Spell, SpellTable};
use acdream::game::magic::SpellId;
use acdream::protocol::*;

use super::{face_monsters, thing, wield};
use crate::harness::{self, Harness};

/// War III, at a creature.
pub const BOLT: SpellId = SpellId(71);
/// Life I, on oneself.
pub const MEND: SpellId = SpellId(52);
/// Void VIII, with no target.
pub const RING: SpellId = SpellId(93);
/// The files lack it.
pub const UNKNOWN: SpellId = SpellId(9999);
/// The first of 2,000 more.
pub const CANTRIPS: u32 = 3000;

pub const COPPER_SCARAB: u32 = 5003;
pub const PRISMATIC_TAPER: u32 = 5188;
pub const WAR_FOCUS: u32 = 15271;

fn spells() -> SpellTable {
    let spell = |name: &str, school, scarab, flags, target_types, display_order| Spell {
        name: name.into(),
        description: format!("{name} does to its target what the name suggests, for a modest price in mana."),
        school,
        flags,
        target_types,
        display_order,
        mana: 15,
        power: 100,
        formula: [scarab, 20, 30, 40, 50, 0, 0, 0],
        ..Spell::default()
    };
    let named = [
        (BOLT.0, spell("Cinder Bolt", 1, 3, 0, 0x10, 20)),
        (MEND.0, spell("Mend Self", 2, 1, 0x8, 0x10, 30)),
        (RING.0, spell("Dusk, Unending", 5, 193, 0, 0, 10)),
    ];
    let cantrip = |n| (CANTRIPS + n, spell(&format!("Cantrip {n:04}"), 3 + n % 2, 1 + n % 6, 0x8, 0x10, 100 + n));
    SpellTable { spells: named.into_iter().chain((0..2000).map(cantrip)).collect(), ..Default::default() }
}

static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
    let kinds = [
        (1, "Lead Scarab", 0),
        (3, "Copper Scarab", 0),
        (20, "Thistle", 1),
        (30, "Powdered Slate", 2),
        (40, "Brine", 3),
        (50, "Elm Talisman", 4),
        (188, "Prismatic Taper", 5),
    ];
    let component = |(key, name, category): (u32, &str, u32)| {
        (key, Component { name: name.into(), category, ..Default::default() })
    };
    let components = ComponentTable { components: kinds.map(component).into() };
    let classes = IdMap { client_ids: kinds.map(|(key, ..)| (key, DataId(5000 + key))).into(), ..Default::default() };
    let replaced = [
        (SpellTable::ID, dat::encode(SpellTable::ID, &spells()).unwrap()),
        (ComponentTable::ID, dat::encode(ComponentTable::ID, &components).unwrap()),
        (DualIdMap::COMPONENTS, dat::encode(DualIdMap::COMPONENTS, &DualIdMap(classes)).unwrap()),
    ];
    let files = harness::LIBRARY.dats().directories().map(|directory| {
        let mut writer = DatWriter::new(directory.file, 1, Cursor::new(Vec::new())).unwrap();
        for record in directory.records().filter(|record| record.id != dat::Iterations::ID) {
            let replacement = replaced.iter().find(|(id, _)| directory.file == DatFile::Portal && *id == record.id);
            writer.add_raw(record.id, replacement.map_or(&record.bytes().unwrap(), |(_, bytes)| bytes)).unwrap();
        }
        (directory.file, writer.finish().unwrap().into_inner())
    });
    Arc::new(Library::new(Dats::from_bytes(files).unwrap()).unwrap())
});

/// As at login.
pub fn describe(harness: &mut Harness, spells: impl IntoIterator<Item = u32>, options: PlayerOptions) {
    let spells = Some(spells.into_iter().map(|id| (id, 2.0)).collect());
    harness.event(PlayerEvent::PlayerDescription(PlayerDescription { spells, options, ..Default::default() }.into()));
}

/// In magic mode with a rat selected. The wand's own spell is the bolt.
pub fn mage() -> Harness {
    let mut harness = Harness::in_world_on(&LIBRARY);
    describe(&mut harness, [BOLT.0, MEND.0, RING.0, UNKNOWN.0], PlayerOptions::default());
    let wand = thing("Wand", ItemType::CASTER, ObjectFlags::empty());
    wield(&mut harness, WeenieDescription { spell: Some(BOLT.0 as u16), ..wand }, Slots::HELD);
    face_monsters(&mut harness, CombatMode::MAGIC);
    harness
}

pub fn carry(harness: &mut Harness, class: u32, amount: u16) {
    let (object, container) = (ObjectId(0x8001_0000 + class), harness.player());
    let weenie =
        WeenieDescription { class, stack_size: Some(amount), container: Some(container), ..Default::default() };
    harness.create(object, weenie, None);
    harness.event(ItemEvent::InventoryPutObjInContainer { object, container, place: 0, kind: ContentKind(0) });
}

pub fn cast_at(target: ObjectId, spell: SpellId) -> GameAction {
    MagicAction::CastTargetedSpell { target, spell: spell.0 }.into()
}

pub fn added(spell: SpellId, place: u32, bar: u32) -> GameAction {
    MagicAction::AddSpellFavorite { spell: spell.0, place, bar }.into()
}

pub fn removed(spell: SpellId, bar: u32) -> GameAction {
    MagicAction::RemoveSpellFavorite { spell: spell.0, bar }.into()
}

pub fn finish(harness: &mut Harness) {
    harness.event(ItemEvent::UseDone { error: WeenieError::NONE });
}
