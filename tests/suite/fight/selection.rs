use acdream::game::selection::{self, Command};
use serde_json::json;

use super::*;

const CROW: ObjectId = ObjectId(0x8000_0FFF);

fn crowd() -> Harness {
    let mut harness = Harness::in_world();
    clear_surroundings(&mut harness);
    // Their ids, distances and order of arrival all differ.
    monster(&mut harness, WOLF, "Wolf", 4.0);
    monster(&mut harness, CROW, "Crow", 6.0);
    monster(&mut harness, RAT, "Rat", 2.0);
    let others = [
        (0x8000_2001, "Smith", ItemType::CREATURE, ObjectFlags::STUCK),
        (0x8000_2002, "Pebble", ItemType::MISCELLANEOUS, ObjectFlags::empty()),
        (0x8000_2003, "Trap", ItemType::CREATURE, ObjectFlags::ATTACKABLE | ObjectFlags::UI_HIDDEN),
        (0x5000_2004, "Wren", ItemType::CREATURE, ObjectFlags::ATTACKABLE | ObjectFlags::PLAYER),
        (0x8000_2005, "Corpse of Rat", ItemType::CONTAINER, ObjectFlags::CORPSE),
    ];
    for (step, (id, name, item_type, flags)) in (1u8..).zip(others) {
        harness.create(ObjectId(id), thing(name, item_type, flags), Some(Vec3::X * 1.1 * f32::from(step)));
    }
    let far = thing("Giant", ItemType::CREATURE, ObjectFlags::ATTACKABLE);
    harness.create(ObjectId(0x8000_2006), far, Some(Vec3::Y * 80.0));
    harness.take_actions();
    harness
}

fn after<const N: usize>(harness: &mut Harness, lines: [&str; N]) -> [String; N] {
    lines.map(|line| {
        harness.type_line(line);
        harness.game.selected().map_or("", |it| it.name()).to_owned()
    })
}

#[test]
fn stepping_goes_by_distance_and_round_and_skips_the_hidden_and_the_far() {
    let mut harness = crowd();
    assert_eq!(after(&mut harness, ["/target monster next"; 4]), ["Rat", "Wolf", "Crow", "Rat"]);
    assert_eq!(after(&mut harness, ["/target monster previous"; 3]), ["Crow", "Wolf", "Rat"]);
    let lines = ["/target player", "/target monster next", "/target item", "/target item next", "/target Monster"];
    assert_eq!(after(&mut harness, lines), ["Wren", "Crow", "Pebble", "Corpse of Rat", "Rat"]);
    assert_eq!(after(&mut harness, ["/target corpse", "/target fellow"]), ["Corpse of Rat"; 2]);
    assert_eq!(harness.last_line(), "There is no fellow nearby.");
}

#[test]
fn the_previous_selection_and_the_last_attacker_come_back_while_they_are_here() {
    let mut harness = crowd();
    let lines = ["/select wolf", "/select pebble", "/select previous", "/select none", "/select previous"];
    assert_eq!(after(&mut harness, lines), ["Wolf", "Pebble", "Wolf", "", "Wolf"]);
    let key = ObjectIdProperty::CURRENT_ATTACKER;
    harness.receive(PropertyMessage::PrivateUpdateObjectId { sequence: 1, key, value: CROW });
    assert_eq!(after(&mut harness, ["/select attacker"]), ["Crow"]);
    harness.delete(CROW);
    assert_eq!(after(&mut harness, ["/select attacker", "/select previous"]), ["", ""]);
}

#[test]
fn health_is_asked_for_only_of_creatures_and_forgotten_with_them() {
    let mut harness = crowd();
    after(&mut harness, ["/select pebble", "/select rat", "/select rat", "/select pebble", "/select none"]);
    let asked = [RAT, ObjectId::NONE].map(|object| CombatAction::QueryHealth { object }.into());
    assert_eq!(harness.take_actions(), asked);

    harness.command(Command::Select(Some(RAT)));
    for health in [0.25, 0.25, f32::NAN] {
        harness.event(CombatEvent::UpdateHealth { object: RAT, health });
    }
    assert_eq!(count(&harness, selection::Event::TargetHealth { id: RAT, health: 0.25 }), 1);
    assert_eq!(harness.query("selection")["health"], 0.25);
    harness.delete(RAT);
    monster(&mut harness, RAT, "Another rat", 2.0);
    assert_eq!(harness.query("nearby monster")[0]["health"], json!(null));
}

#[test]
fn bots_are_told_what_is_nearby_nearest_first() {
    let nearby = crowd().query("nearby");
    let first: Vec<_> = nearby.as_array().unwrap()[..7].iter().map(|it| json!([it["name"], it["kind"]])).collect();
    let expected = json!([
        ["Smith", "npc"],
        ["Rat", "monster"],
        ["Pebble", "item"],
        ["Wolf", "monster"],
        ["Wren", "player"],
        ["Corpse of Rat", "corpse"],
        ["Crow", "monster"],
    ]);
    assert_eq!(json!(first), expected);
    assert_eq!(nearby[1]["id"], "0x80001001");
    assert!((nearby[1]["distance"].as_f64().unwrap() - 2.0).abs() < 0.1 && nearby[1]["position"]["cell"].is_string());
    assert!(!nearby.to_string().contains("Giant"));
}

#[test]
fn a_player_who_was_seen_to_die_can_be_attacked_again() {
    let mut harness = crowd();
    set_mode(&mut harness, CombatMode::MELEE);
    harness.type_line("/select wren");
    harness.event(CombatEvent::UpdateHealth { object: ObjectId(0x5000_2004), health: 0.0 });
    assert_eq!(after(&mut harness, ["/select rat", "/attack wren"]), ["Rat", "Wren"]);
}
