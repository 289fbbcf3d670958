//! Where things are, and when they are forgotten.

use acdream::codec::DataId;
use acdream::game::items::{Place, title};
use acdream::protocol::*;
use glam::Vec3;
use serde_json::json;

use super::kit::*;
use crate::harness::Harness;

#[test]
fn the_recorded_login_dresses_and_loads_the_player_for_good() {
    let mut harness = Harness::in_world();
    harness.wait(100.0);
    let worn: Vec<_> = harness.game.belongings().equipment().map(|(it, slots)| (it.name(), slots.bits())).collect();
    assert_eq!(worn.len(), 3, "{worn:?}");
    assert!(worn.contains(&("Test Clogs", 0x100)), "{worn:?}");
    assert_eq!(
        harness.names_in(harness.player()),
        ["Test Taper", "Test Scarab", "Test Coin", "Test Focus", "Test Sack"]
    );
    assert_eq!(harness.game.belongings().free_slots(), 102 - 3 + 24);
}

#[test]
fn the_list_gives_the_order_whatever_order_things_are_created_in() {
    let mut harness = Harness::empty_handed();
    let (me, item) = (harness.player(), |name| Content { object: id(name), kind: ContentKind::ITEM });
    let inventory = vec![item("Apple"), Content { object: id("Sack"), kind: ContentKind::PACK }, item("Bread")].into();
    harness.event(PlayerEvent::PlayerDescription(PlayerDescription { inventory, ..Default::default() }.into()));
    harness.event(ItemEvent::ViewContents { container: id("Sack"), contents: vec![item("Cork"), item("Dye")].into() });
    for (name, outer) in [("Cork", id("Sack")), ("Apple", me), ("Dye", id("Sack")), ("Sack", me), ("Bread", me)] {
        harness.create(id(name), thing(name).with(|it| it.container = Some(outer)).weenie, None);
    }
    harness.wait(100.0);
    assert_eq!(harness.names_in(me), ["Apple", "Bread", "Sack", "Cork", "Dye"]);
    assert_eq!(harness.game.belongings().opened(), None);

    let moved =
        ItemEvent::InventoryPutObjInContainer { object: id("Dye"), container: me, place: 1, kind: ContentKind::ITEM };
    harness.event(moved);
    assert_eq!(harness.names_in(me), ["Apple", "Dye", "Bread", "Sack", "Cork"]);
}

#[test]
fn a_new_pack_is_listed_before_it_is_given() {
    let mut harness = Harness::empty_handed();
    let contents = vec![Content { object: id("Cork"), kind: ContentKind::ITEM }].into();
    harness.event(ItemEvent::ViewContents { container: id("Sack"), contents });
    harness.stock_pack([pack("Sack", 24)]);
    harness.create(id("Cork"), thing("Cork").weenie, None);
    assert!(harness.game.belongings().owns(id("Cork")));
    assert_eq!(harness.game.belongings().opened(), None);
}

#[test]
fn descriptions_follow_updates() {
    let mut harness = Harness::empty_handed();
    harness.stock_pack([thing("Torch").stack(4).with(|it| it.burden = Some(40)), thing("Torch#2").stack(30)]);
    harness.resize_stack("Torch", 7);
    let object = id("Torch");
    harness.receive(PropertyMessage::PublicUpdateInt { sequence: 0, object, key: IntProperty(92), value: 19 });
    let (key, value) = (DataIdProperty::ICON, DataId(0x0600_1234));
    harness.receive(PropertyMessage::PublicUpdateDataId { sequence: 0, object, key, value });

    let torch = harness.game.entities().get(object).unwrap().weenie().clone();
    assert_eq!((&*title(&torch), torch.icon), ("7 Torches", value));
    assert_eq!(harness.game.belongings().count(torch.class), 37);
    let listed = &harness.query("inventory")["carried"][0];
    assert_eq!([&listed["burden"], &listed["value"], &listed["uses"]], [&json!(70), &json!(14), &json!(19)]);
    assert_eq!(listed["place"], json!({ "in": harness.player() }));
}

#[test]
fn the_zeroes_before_a_wielding_do_not_undo_it() {
    let mut harness = Harness::empty_handed();
    harness.stock_pack([blade("Sword")]);
    let object = id("Sword");
    harness.event(ItemEvent::WieldObject { object, slots: Slots::MELEE_WEAPON });
    harness.receive(PropertyMessage::PublicUpdateInt {
        sequence: 0,
        object,
        key: IntProperty::WIELDED_SLOTS,
        value: 0,
    });
    assert_eq!(harness.game.belongings().place(object), Some(Place::Worn(Slots::MELEE_WEAPON)));
    assert!(harness.names_in(harness.player()).is_empty());
}

#[test]
fn a_thing_described_afresh_is_kept_and_goes_first() {
    let mut harness = Harness::empty_handed();
    harness.stock_pack([thing("Apple"), blade("Sword")]);
    let description =
        ObjectDescription { object: id("Sword"), weenie: blade("Keen Sword").weenie, ..Default::default() };
    harness.receive(ObjectMessage::ObjectUpdate(description.into()));
    assert_eq!(harness.names_in(harness.player()), ["Keen Sword", "Apple"]);
}

#[test]
fn what_is_used_up_given_or_dropped_with_its_pack_is_forgotten() {
    let mut harness = Harness::empty_handed();
    harness.stock_pack([thing("Apple"), thing("Gift"), pack("Sack", 24)]);
    harness.stock(id("Sack"), [thing("Cork")]);
    harness.receive(ItemMessage::InventoryRemoveObject { object: id("Apple") });
    let (object, container) = (id("Gift"), id("Crier"));
    harness.event(ItemEvent::InventoryPutObjInContainer { object, container, place: 0, kind: ContentKind::ITEM });
    harness.event(ItemEvent::InventoryPutObjectIn3D { object: id("Sack") });
    assert_eq!(["Apple", "Gift", "Cork", "Sack"].map(|name| harness.knows_of(name)), [false, false, false, true]);
    assert!(harness.names_in(harness.player()).is_empty());
}

#[test]
fn however_a_container_closes_its_contents_go() {
    type Ending = fn(&mut Harness);
    let endings: [(Ending, bool); 5] = [
        (|it| it.type_line("/close"), true),
        (|it| it.event(ItemEvent::CloseGroundContainer { container: id("Chest") }), false),
        (|it| it.delete(id("Chest")), false),
        (|it| it.receive(ObjectMessage::PlayerTeleport { teleport: 1 }), true),
        (|it| it.open_up(pack("Corpse", 9), []), false),
    ];
    for (end, tells_the_server) in endings {
        let mut harness = Harness::empty_handed();
        harness.open_up(chest(), [thing("Gem"), pack("Sack", 24)]);
        harness.stock(id("Sack"), [thing("Cork")]);
        harness.wait(70.0);
        assert_eq!(harness.query("container")["contents"].as_array().unwrap().len(), 3);
        end(&mut harness);
        assert_ne!(harness.game.belongings().opened(), Some(id("Chest")));
        assert_eq!(["Gem", "Sack", "Cork"].map(|name| harness.knows_of(name)), [false; 3]);
        harness.assert_sent(tells_the_server.then_some(ItemAction::NoLongerViewingContents { container: id("Chest") }));
    }
}

#[test]
fn a_container_out_of_reach_closes() {
    let mut harness = Harness::empty_handed();
    harness.create(id("Chest"), chest().weenie, Some(Vec3::X * 8.0));
    harness.event(ItemEvent::ViewContents { container: id("Chest"), contents: List::default() });
    harness.wait(0.1);
    harness.assert_sent([ItemAction::NoLongerViewingContents { container: id("Chest") }]);
}

#[test]
fn a_thing_on_its_way_out_survives_the_closing() {
    let mut harness = Harness::empty_handed();
    harness.open_up(chest(), [thing("Gem"), thing("Cork")]);
    harness.type_line("/loot");
    harness.type_line("/close");
    harness.sent.clear();
    harness.confirm_packed("Gem");
    assert_eq!(harness.names_in(harness.player()), ["Gem"]);
    assert!(!harness.last_line().contains("no longer"));
    harness.assert_silent();
}

#[test]
fn what_another_picks_up_is_forgotten_but_not_an_archers_arrows() {
    let mut harness = Harness::empty_handed();
    harness.set_down(thing("Gem"));
    harness.set_down(person("Archer"));
    harness.create(id("Arrow"), thing("Arrow").with(|it| it.wielder = Some(id("Archer"))).weenie, None);
    harness.receive(ObjectMessage::PickupEvent { object: id("Gem"), instance: 0, position: 1 });
    harness.wait(61.0);
    assert_eq!(["Gem", "Arrow"].map(|name| harness.knows_of(name)), [false, true]);
}

#[test]
fn packs_inside_each_other_hang_nothing() {
    let mut harness = Harness::empty_handed();
    harness.stock_pack([pack("Sack", 9), pack("Bag", 9)]);
    for (container, inner) in [("Sack", "Bag"), ("Bag", "Sack")] {
        let contents = vec![Content { object: id(inner), kind: ContentKind::PACK }].into();
        harness.event(ItemEvent::ViewContents { container: id(container), contents });
    }
    assert!(!harness.game.belongings().owns(id("Sack")));
    harness.delete(id("Sack"));
    assert!(!harness.knows_of("Bag"));
}
