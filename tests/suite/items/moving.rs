//! What is sent for each way of moving a thing.

use acdream::codec::ObjectId;
use acdream::protocol::*;

use super::kit::*;
use crate::harness::Harness;

fn fill_main_pack(harness: &mut Harness) {
    let room = 102 - harness.game.belongings().items_in(harness.player()).len();
    harness.stock_pack((0..room).map(|n| thing(&format!("Pebble#{n}"))));
}

#[test]
fn a_pickup_joins_a_stack_that_has_room_for_all_of_it() {
    for (lying, expected) in [(10, true), (11, false)] {
        let mut harness = Harness::empty_handed();
        harness.stock_pack([thing("Arrow").stack(90)]);
        harness.set_down(thing("Arrow#2").stack(lying));
        harness.type_line("/get arrow");
        let merge = ItemAction::StackableMerge { from: id("Arrow#2"), to: id("Arrow"), amount: 10 };
        harness.assert_sent([if expected { merge } else { put("Arrow#2", harness.player(), 0) }]);
    }
}

#[test]
fn a_full_main_pack_overflows_into_a_side_pack_and_then_refuses() {
    let mut harness = Harness::empty_handed();
    fill_main_pack(&mut harness);
    harness.set_down(thing("Gem"));
    harness.assert_refused("/get gem", "Your packs have no room for the Gem.");
    harness.stock_pack([pack("Purse", 1), pack("Sack", 24)]);
    harness.stock(id("Purse"), [thing("Cork")]);
    harness.type_line("/get gem");
    harness.assert_sent([put("Gem", id("Sack"), 0)]);
}

#[test]
fn looting_takes_one_thing_at_a_time_and_goes_on_past_a_refusal() {
    let mut harness = Harness::empty_handed();
    let me = harness.player();
    harness.open_up(chest(), [thing("Gem"), thing("Anvil"), thing("Cork")]);
    harness.type_line("/loot");
    harness.type_line("/loot");
    harness.wait(2.0);
    harness.assert_sent([put("Gem", me, 0)]);
    assert!(harness.names_in(me).is_empty());
    harness.confirm_packed("Gem");
    harness.assert_sent([put("Anvil", me, 0)]);
    harness.event(ItemEvent::InventoryServerSaveFailed { object: id("Anvil"), error: WeenieError::NONE });
    assert_eq!(harness.last_line(), "The Anvil did not move.");
    harness.wait(0.04);
    harness.assert_sent([put("Cork", me, 0)]);
    harness.confirm_packed("Cork");
    harness.assert_silent();
    assert_eq!(harness.names_in(id("Chest")), ["Anvil"]);
}

#[test]
fn looting_goes_on_past_a_quests_refusal_which_names_no_object() {
    let mut harness = Harness::empty_handed();
    harness.open_up(chest(), [thing("Relic"), thing("Cork")]);
    harness.type_line("/loot");
    harness.sent.clear();
    harness.event(ItemEvent::InventoryServerSaveFailed { object: ObjectId::NONE, error: WeenieError(0x43E) });
    harness.wait(0.04);
    harness.assert_sent([put("Cork", harness.player(), 0)]);
}

#[test]
fn a_name_is_no_choice_between_materials() {
    let mut harness = Harness::empty_handed();
    let steel = |key| blade(key).with(|it| it.material = Some(64));
    harness.stock_pack([blade("Sword").iron(), steel("Sword#2"), thing("Oil").used_on(ItemType::MELEE_WEAPON)]);
    for line in ["/drop sword", "/drop swo", "/use sword", "/useon oil, sword"] {
        harness.assert_refused(line, "Do you mean Iron Sword or Steel Sword? Give more of the name.");
    }
    harness.type_line("/useon oil, steel sword");
    harness.assert_sent([ItemAction::UseWithTarget { object: id("Oil"), target: id("Sword#2") }]);
    harness.put_on(steel("Sword#3"), Slots::MELEE_WEAPON);
    harness.type_line("/drop steel");
    harness.assert_sent([ItemAction::DropItem { object: id("Sword#2") }]);
}

#[test]
fn a_name_never_means_the_ghost_that_ace_leaves_of_a_stack() {
    let mut harness = Harness::empty_handed();
    harness.set_down(thing("Arrow").stack(5));
    harness.create(id("Arrow#2"), thing("Arrow").stack(5).weenie, None);
    harness.type_line("/examine arrow");
    harness.assert_sent([ItemAction::IdentifyObject { object: id("Arrow") }]);
}

#[test]
fn a_comma_in_brackets_belongs_to_the_name() {
    let mut harness = furnished();
    harness.stock_pack([thing("Trade Note (5,000)"), thing("Trade Note (50,000)")]);
    harness.type_line("/give trade note (5,000), crier");
    let (target, object) = (id("Crier"), id("Trade Note (5,000)"));
    harness.assert_sent([ItemAction::GiveObjectRequest { target, object, amount: 1 }]);
}

#[test]
fn cancelling_stops_the_looting() {
    let mut harness = Harness::empty_handed();
    harness.open_up(chest(), [thing("Gem"), thing("Cork")]);
    harness.type_line("/loot");
    harness.type_line("/cancel");
    harness.sent.clear();
    harness.confirm_packed("Gem");
    harness.assert_silent();
}

#[test]
fn each_line_sends_its_message() {
    let (stack, amount, target) = (id("Arrow"), 7, id("Crier"));
    let me = Harness::in_world().player();
    let lines = [
        ("/drop arrow", ItemAction::DropItem { object: stack }),
        ("/drop 30 arrow", ItemAction::DropItem { object: stack }),
        ("/drop 7 arrow", ItemAction::StackableSplitTo3D { stack, amount }),
        ("/give arrow, crier", ItemAction::GiveObjectRequest { target, object: stack, amount: 30 }),
        ("/give 7 arrow, crier", ItemAction::GiveObjectRequest { target, object: stack, amount }),
        ("/split 7 arrow", ItemAction::StackableSplitToContainer { stack, container: me, place: 0, amount }),
        (
            "/put 7 arrow, sack",
            ItemAction::StackableSplitToContainer { stack, container: id("Sack"), place: 0, amount },
        ),
        ("/put arrow, sack, 9", put("Arrow", id("Sack"), 2)),
        ("/put arrow, me, 9", put("Arrow", me, 1)),
        ("/put iron sword, chest", put("Sword", id("Chest"), 0)),
        ("/equip 7 arrow", ItemAction::StackableSplitToWield { stack, slots: Slots::AMMUNITION, amount }),
        (&format!("/merge {}", id("Nut")), ItemAction::StackableMerge { from: id("Nut"), to: id("Nut#2"), amount: 40 }),
        ("/get 2 gem", ItemAction::StackableSplitToContainer { stack: id("Gem"), container: me, place: 0, amount: 2 }),
    ];
    for (line, action) in lines {
        let mut harness = furnished();
        harness.type_line(line);
        harness.assert_sent([action]);
    }
}

fn furnished() -> Harness {
    let mut harness = Harness::empty_handed();
    harness.stock_pack([thing("Arrow").stack(30).fits(Slots::AMMUNITION), blade("Sword").iron(), pack("Sack", 24)]);
    harness.stock(id("Sack"), [thing("Nut").stack(70), thing("Nut#2").stack(60)]);
    harness.set_down(person("Crier"));
    harness.open_up(chest(), [thing("Gem").stack(5)]);
    harness
}

#[test]
fn what_cannot_work_is_refused_in_words_and_not_sent() {
    let mut harness = furnished();
    harness.set_down(pack("Crate", 9).flagged(ObjectFlags::STUCK));
    for (line, why) in [
        ("/drop 31 arrow", "That stack of Arrow holds only 30."),
        ("/drop 0 arrow", "The amount must be at least 1."),
        ("/drop", "Select something first, or give its name."),
        ("/give arrow", "Say who is to have it, as in /give apple, Town Crier."),
        ("/give arrow, crate", "You cannot give things to Crate."),
        ("/put arrow, crate", "Open the Crate first."),
        ("/put sack, sack", "The Sack has no room for the Sack."),
        ("/put arrow, sack, 0", "\"0\" is not a number from 1 up."),
        ("/split 30 arrow", "You have no stack of \"arrow\" that holds more than 30."),
        ("/merge arrow", "You have no other stack of Arrow with room."),
        ("/equip nut", "The Nut cannot be equipped."),
        ("/equip arrow, left", "The Arrow does not go there."),
    ] {
        harness.assert_refused(line, why);
    }
    harness.open_up(pack("Corpse", 9).flagged(ObjectFlags::CORPSE), []);
    harness.assert_refused("/put arrow, corpse", "Nothing can be put on a corpse.");
    harness.assert_refused("/loot", "There is nothing in it.");
}

fn armoury(name: &str) -> Thing {
    let shooting =
        |slots, kind| thing(name).of(ItemType::MISSILE_WEAPON).fits(slots).with(|it| it.ammunition_type = kind);
    let garment =
        |slots, layers| thing(name).fits(Slots::from_bits_retain(slots)).with(|it| it.coverage = Some(layers));
    match name {
        "Sword" | "Dirk" | "Axe" => blade(name),
        "Parry" => blade(name).flagged(ObjectFlags::WIELD_LEFT),
        "Pike" => blade(name).fits(Slots::TWO_HANDED),
        "Shield" => thing(name).of(ItemType::ARMOUR).fits(Slots::SHIELD),
        "Wand" => thing(name).of(ItemType::CASTER).fits(Slots::HELD),
        "Bow" => shooting(Slots::MISSILE_WEAPON, Some(1)),
        "Dart" => shooting(Slots::MISSILE_WEAPON, None),
        "Arrow" => shooting(Slots::AMMUNITION, Some(1)).stack(30),
        "Quarrel" => shooting(Slots::AMMUNITION, Some(2)).stack(30),
        "Vest" => garment(0x600, 0xC00),
        "Girth" => garment(0x400, 0x800),
        "Sleeves" => garment(0x1800, 0x3000),
        "Kilt" => garment(0x44, 0x12),
        _ => thing(name).fits(Slots::LEFT_FINGER | Slots::RIGHT_FINGER).with(|it| it.coverage = Some(1)),
    }
}

/// The rules are those of ACE's checks on wielding. The player also wears a smock, leggings and clogs.
#[test]
fn equipping_first_puts_away_exactly_what_is_in_the_way() {
    use Slots as S;
    type Case<'a> = (&'a [(&'a str, Slots)], &'a str, &'a [&'a str], Slots);
    let (sword, shield) = (("Sword", S::MELEE_WEAPON), ("Shield", S::SHIELD));
    let cases: &[Case] = &[
        (&[sword, shield], "Axe", &["Sword"], S::MELEE_WEAPON),
        (&[sword, shield], "Dirk, left", &["Shield"], S::SHIELD),
        (&[sword], "Parry", &[], S::SHIELD),
        (&[sword, shield], "Pike", &["Sword", "Shield"], S::TWO_HANDED),
        (&[sword, shield], "Wand", &["Sword", "Shield"], S::HELD),
        (&[sword, shield], "Dart", &["Sword"], S::MISSILE_WEAPON),
        (&[("Dirk", S::SHIELD)], "Dart", &["Dirk"], S::MISSILE_WEAPON),
        (&[("Pike", S::TWO_HANDED)], "Shield", &["Pike"], S::SHIELD),
        (&[shield, ("Arrow", S::AMMUNITION)], "Bow", &["Shield"], S::MISSILE_WEAPON),
        (&[("Quarrel", S::AMMUNITION)], "Bow", &["Quarrel"], S::MISSILE_WEAPON),
        (&[sword, ("Quarrel", S::AMMUNITION)], "Arrow", &["Quarrel"], S::AMMUNITION),
        (&[("Band", S::LEFT_FINGER)], "Ring", &[], S::RIGHT_FINGER),
        (&[("Band", S::LEFT_FINGER), ("Signet", S::RIGHT_FINGER)], "Ring, right", &["Signet"], S::RIGHT_FINGER),
        (
            &[("Girth", S::ABDOMEN_ARMOUR), ("Sleeves", S::UPPER_ARM_ARMOUR)],
            "Vest",
            &["Girth"],
            S::from_bits_retain(0x600),
        ),
    ];
    for &(worn, wanted, put_away, slots) in cases {
        let mut harness = Harness::empty_handed();
        let name = wanted.split(',').next().unwrap();
        worn.iter().for_each(|&(name, slots)| harness.put_on(armoury(name), slots));
        harness.stock_pack([armoury(name)]);
        harness.type_line(&format!("/equip {wanted}"));
        for name in put_away {
            harness.assert_sent([put(name, harness.player(), 0)]);
            harness.confirm_packed(name);
        }
        harness.assert_sent([wield(name, slots)]);
    }
}

#[test]
fn garments_clash_by_what_they_cover_and_not_by_slot() {
    let mut harness = Harness::empty_handed();
    harness.stock_pack([armoury("Kilt")]);
    let leggings = harness.game.belongings().wielded(Slots::UPPER_LEGS).unwrap().id();
    harness.type_line("/equip kilt");
    let container = harness.player();
    harness.assert_sent([ItemAction::PutItemInContainer { object: leggings, container, place: 0 }]);
    harness.event(ItemEvent::InventoryPutObjInContainer {
        object: leggings,
        container,
        place: 0,
        kind: ContentKind::ITEM,
    });
    harness.wait(0.04);
    harness.assert_sent([wield("Kilt", Slots::ABDOMEN | Slots::UPPER_LEGS)]);
}

#[test]
fn ammunition_tops_up_the_quiver_and_must_suit_the_bow() {
    let mut harness = Harness::empty_handed();
    harness.put_on(armoury("Bow"), Slots::MISSILE_WEAPON);
    harness.put_on(armoury("Arrow"), Slots::AMMUNITION);
    harness.stock_pack([armoury("Quarrel"), Thing { id: id("Arrow#2"), ..armoury("Arrow").stack(80) }]);
    harness.assert_refused("/equip quarrel", "The Bow does not shoot the Quarrel.");
    harness.type_line("/equip arrow");
    harness.assert_sent([ItemAction::StackableMerge { from: id("Arrow#2"), to: id("Arrow"), amount: 70 }]);
}

#[test]
fn a_swap_stops_if_the_old_weapon_cannot_be_put_away() {
    let mut harness = Harness::empty_handed();
    harness.put_on(blade("Sword"), Slots::MELEE_WEAPON);
    harness.stock_pack([blade("Axe")]);
    harness.type_line("/equip axe");
    harness.sent.clear();
    harness.event(ItemEvent::InventoryServerSaveFailed { object: id("Sword"), error: WeenieError::TOO_BUSY });
    harness.wait(1.0);
    harness.assert_silent();
    fill_main_pack(&mut harness);
    harness.assert_refused("/equip axe", "Your packs have no room for the Sword.");
}
