//! The panels of `ui::combat`.

use acdream::codec::ObjectId;
use acdream::game::combat::Height;
use acdream::game::sheet::Switch;
use acdream::protocol::*;
use egui::vec2;
use glam::Vec3;
use winit::keyboard::KeyCode;

use super::{Rig, World};
use crate::fight::*;

fn fighter() -> Rig {
    Rig::new(fighting(CombatMode::MELEE))
}

/// What is sent within a second, with the attack then over.
fn blows(rig: &mut Rig) -> Vec<GameAction> {
    rig.wait(1.1);
    rig.event(CombatEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
    rig.take_actions()
}

#[test]
fn the_keys_select() {
    let mut rig = Rig::in_world();
    clear_surroundings(&mut rig);
    monster(&mut rig, RAT, "Rat", 2.0);
    monster(&mut rig, WOLF, "Wolf", 4.0);
    monster(&mut rig, ObjectId(0x8000_2000), "Bear", 6.0);
    let person = ObjectFlags::PLAYER | ObjectFlags::ATTACKABLE;
    for (step, name) in (1u8..).zip(["Ann", "Bob", "Cid"]) {
        let (id, east) = (u32::from(step), Vec3::X * f32::from(step) * 7.0);
        let player = WeenieDescription { radar_behaviour: Some(4), ..thing(name, ItemType::CREATURE, person) };
        rig.create(ObjectId(0x5000_0100 + id), player, Some(east));
        rig.create(
            ObjectId(0x8000_3000 + id),
            thing(&format!("{name}'s hat"), ItemType::CLOTHING, ObjectFlags::empty()),
            Some(-east),
        );
    }
    let key = ObjectIdProperty::CURRENT_ATTACKER;
    rig.receive(PropertyMessage::PrivateUpdateObjectId { sequence: 1, key, value: WOLF });
    use KeyCode as K;
    let table = [
        ([K::Quote, K::KeyL, K::Semicolon, K::Semicolon], ["Rat", "Bear", "Rat", "Wolf"]),
        ([K::Slash, K::Comma, K::Period, K::Period], ["Ann", "Cid", "Ann", "Bob"]),
        ([K::Backspace, K::Minus, K::Equal, K::Equal], ["Ann", "Cid", "Ann", "Bob"]),
        (
            [K::Backslash, K::BracketLeft, K::BracketRight, K::BracketRight],
            ["Ann's hat", "Cid's hat", "Ann's hat", "Bob's hat"],
        ),
        ([K::Home, K::KeyP, K::KeyN, K::KeyM], ["Wolf", "Bob's hat", "Bob's hat", "Bob's hat"]),
    ];
    for (keys, names) in table {
        let selected = keys.map(|key| {
            rig.key(key);
            rig.game.selected().unwrap().name().to_owned()
        });
        assert_eq!(selected, names, "{keys:?}");
    }
    assert_eq!(rig.last_line(), "There is no fellow nearby.");
}

#[test]
fn a_click_selects_and_the_panel_shows_health() {
    let mut rig = fighter();
    rig.click(World(Some(WOLF)));
    rig.event(CombatEvent::UpdateHealth { object: WOLF, health: 0.62 });
    assert!(rig.shows("Wolf") && rig.shows("6 m") && rig.shows("62%"));
    rig.key_down(KeyCode::End);
    rig.wait(0.35);
    rig.picture("melee");
    rig.event(CombatEvent::UpdateHealth { object: WOLF, health: 0.001 });
    assert!(rig.labels().contains(&"1%".into()));
    rig.click(World(None));
    assert!(!rig.shows("Wolf"));
}

#[test]
fn each_height_has_a_key_and_a_button() {
    let mut rig = fighter();
    let heights = [
        (KeyCode::Delete, "Low", AttackHeight::LOW),
        (KeyCode::End, "Middle", AttackHeight::MEDIUM),
        (KeyCode::PageDown, "High", AttackHeight::HIGH),
    ];
    for (key, label, height) in heights {
        rig.key(key);
        assert_eq!(blows(&mut rig), [swing(RAT, height, 0.5)]);
        rig.click(label);
        assert_eq!(blows(&mut rig), [swing(RAT, height, 0.5)]);
    }
}

#[test]
fn a_held_key_or_button_charges_until_it_is_let_go_or_focus_is_lost() {
    let overcharged = [1.0, 0.5].map(|power| swing(RAT, AttackHeight::HIGH, power));
    let mut rig = fighter();
    rig.press("High");
    rig.wait(2.0);
    assert_eq!(rig.take_actions(), []);
    rig.release("High");
    assert_eq!(blows(&mut rig), overcharged);

    rig.key_down(KeyCode::Delete);
    rig.key_down(KeyCode::PageDown);
    rig.key_up(KeyCode::Delete);
    rig.wait(2.0);
    assert_eq!((rig.take_actions(), rig.game.combat().height()), (vec![], Height::High));
    rig.focus(false);
    assert_eq!(blows(&mut rig), overcharged);
}

#[test]
fn keys_and_the_marker_set_the_power_and_the_boxes_set_the_options() {
    let mut rig = fighter();
    [KeyCode::PageUp, KeyCode::PageUp, KeyCode::Insert].into_iter().for_each(|key| rig.key(key));
    let meter = rig.rect("Power 67%");
    rig.drag(meter.center(), meter.left_center() + vec2(meter.width() / 4.0, 0.0));
    assert_eq!(rig.game.combat().power(), 0.25);
    for (label, switch) in [("Repeat", Switch::RepeatAttacks), ("Auto-target", Switch::AutoTarget)] {
        rig.click(label);
        assert!(!rig.game.sheet().is_on(switch));
    }
}

#[test]
fn the_key_and_the_button_change_the_mode_and_in_peace_no_key_attacks() {
    let mut rig = Rig::new(fighting(CombatMode::PEACE));
    rig.picture("peace");
    rig.key(KeyCode::End);
    rig.key(KeyCode::Backquote);
    set_mode(&mut rig, CombatMode::MELEE);
    rig.click("Peace");
    let asked = [CombatMode::MELEE, CombatMode::PEACE].map(|mode| CombatAction::ChangeCombatMode { mode }.into());
    assert_eq!(blows(&mut rig), asked);
}
