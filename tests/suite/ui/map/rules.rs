//! Class T8. `ace/radar.jsonl` holds what ACE's own code returned: its colours, and its text for 120 places.

use acdream::codec::PhysicsState;
use acdream::game::radar::{self, Colour, Coordinates, Shape, world_metres};
use acdream::space::CellId;
use serde_json::{Value, json};

use super::*;
use crate::society;
use crate::support::data;

fn from_ace() -> Vec<Value> {
    let text = std::fs::read_to_string(data("ace/radar.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// How the radar shows an object that is 3 m away.
fn look_of(harness: &mut Harness, weenie: WeenieDescription) -> Option<(Colour, Shape)> {
    harness.delete(NEAR);
    harness.create(NEAR, weenie, Some(Vec3::X * 3.0));
    radar::blips(&harness.game).find(|blip| blip.object == NEAR).map(|blip| (blip.colour, blip.shape))
}

#[test]
fn coordinates_read_as_aces_do_and_lead_back_to_the_place() {
    let cases = from_ace().split_off(1);
    assert_eq!(cases.len(), 120);
    for case in cases {
        let cell = |key: &str| serde_json::from_value::<CellId>(case[key].clone()).unwrap();
        let [x, y] = ["x", "y"].map(|key| case[key].as_f64().unwrap() as f32);
        let at = place(cell("cell").0, [x, y, 0.0], 0.0);
        assert_eq!(json!(Coordinates::of(&at)), case["text"], "{case}");
        let Some(text) = case["text"].as_str() else { continue };
        assert_eq!(json!(Coordinates::of_cell(at.cell)), text);
        let typed: Coordinates = text.parse().unwrap();
        assert_eq!(typed.to_string(), text);
        assert!((typed.metres() - world_metres(&at)).abs().max_element() < 24.0, "{case}");
        // Where ACE's `@tele` goes for that text: a cell that has the point for a corner.
        let teleported = Coordinates::of_cell(cell("tele")).unwrap().metres();
        assert!((typed.metres() - teleported).abs().max_element() < 12.1, "{case}");
    }
}

#[test]
fn coordinates_are_read_as_people_write_them() {
    for text in ["42.1N, 33.6W", "42.1n33.6w", " 42.1 N 33.6 W ", "(42.1N,33.6W).", "33.6W, 42.1N", "42.10N\t33.60W"] {
        assert_eq!(text.parse(), Ok(Coordinates { north: 42.1, east: -33.6 }), "{text}");
    }
    let mistakes =
        ["", "N", "42.1N", "42.1, 33.6", "1N 2S", "-4N 3E", "1N 2E 3E", "1e1N 2E", "nanN 1E", "1.2.3N 4E", "4é 3E"];
    for text in mistakes {
        assert!(text.parse::<Coordinates>().unwrap_err().to_string().contains("42.1N, 33.6E"), "{text}");
    }
    for text in ["102.1S 0E", &format!("1N {}E", "9".repeat(100))] {
        assert!(text.parse::<Coordinates>().unwrap_err().to_string().contains("ends at 102"), "{text}");
    }
}

#[test]
fn colours_are_aces_whether_it_sends_them_or_leaves_them_to_the_client() {
    let (numbers, mut harness) = (from_ace().swap_remove(0), Harness::in_world());
    let mut colour = |weenie| look_of(&mut harness, weenie).unwrap().0;
    let sent = |name: &str| {
        let radar_colour = Some(numbers["colours"][name].as_u64().unwrap() as u8);
        WeenieDescription { radar_colour, ..player(ObjectFlags::PLAYER_KILLER) }
    };
    for name in ["Blue", "Gold", "White", "Purple", "Red", "Pink", "Green", "Yellow", "Cyan", "BrightGreen"] {
        assert_eq!(format!("{:?}", colour(sent(name))), name);
    }
    let thing = |flags| shown("Thing", ItemType::MISCELLANEOUS, flags);
    for (name, weenie) in [
        ("Creature", monster("Rat")),
        ("NPC", shown("Guard", ItemType::CREATURE, ObjectFlags::STUCK)),
        ("Vendor", shown("Smith", ItemType::CREATURE, ObjectFlags::VENDOR | ObjectFlags::ATTACKABLE)),
        ("Portal", thing(ObjectFlags::PORTAL)),
        ("LifeStone", thing(ObjectFlags::LIFESTONE)),
        ("White", thing(ObjectFlags::ATTACKABLE)),
        ("White", player(ObjectFlags::ADMIN | ObjectFlags::HIDDEN_ADMIN)),
        ("Admin", player(ObjectFlags::ADMIN | ObjectFlags::PLAYER_KILLER)),
        ("PlayerKiller", player(ObjectFlags::PLAYER_KILLER)),
        ("PKLite", player(ObjectFlags::PK_LITE)),
    ] {
        assert_eq!(colour(weenie), colour(sent(name)), "{name}");
    }
    let numbered =
        [0, 10, 200].map(|number| colour(WeenieDescription { radar_colour: Some(number), ..monster("Rat") }));
    assert_eq!(numbered, [Colour::Gold, Colour::BrightGreen, Colour::Gold]);
}

#[test]
fn shapes_tell_foes_allies_and_fellows() {
    let mut harness = Harness::in_world();
    let (me, killer) = (harness.player(), || player(ObjectFlags::PLAYER_KILLER));
    assert_eq!(look_of(&mut harness, killer()), Some((Colour::Red, Shape::Plus)));
    let key = IntProperty::PLAYER_KILLER_STATUS;
    harness.receive(PropertyMessage::PrivateUpdateInt { sequence: 9, key, value: 0x4 });
    assert_eq!(look_of(&mut harness, killer()), Some((Colour::Red, Shape::Cross)));
    assert_eq!(look_of(&mut harness, player(ObjectFlags::PK_LITE)), Some((Colour::Pink, Shape::Plus)));

    society::allegiance(&mut harness);
    let monarch = harness.game.society().allegiance().map(|allegiance| allegiance.monarch.id);
    let ally = || WeenieDescription { monarch, ..killer() };
    assert_eq!(look_of(&mut harness, ally()), Some((Colour::Red, Shape::Square)));
    for (leader, shape) in [(me, Shape::TriangleDown), (NEAR, Shape::TriangleUp)] {
        society::fellowship(&mut harness, leader, &[(NEAR, "Somebody")]);
        assert_eq!(look_of(&mut harness, ally()), Some((Colour::BrightGreen, shape)));
    }
}

#[test]
fn range_height_and_hiding_decide_what_shows() {
    let mut harness = Harness::in_world();
    let dimmed_at = |harness: &mut Harness, offset: [f32; 3]| {
        harness.delete(NEAR);
        harness.create(NEAR, WeenieDescription { flags: ObjectFlags::CORPSE, ..monster("Rat") }, Some(offset.into()));
        radar::blips(&harness.game).find(|blip| blip.object == NEAR).map(|blip| blip.dimmed)
    };
    // The third lies in the landblock to the south.
    let outdoors = [[74.0, 0.0, 4.9], [54.0, 54.0, 0.0], [0.0, -74.0, 30.0], [1.0, 0.0, -5.1]];
    assert_eq!(outdoors.map(|at| dimmed_at(&mut harness, at)), [Some(false), None, Some(true), Some(true)]);
    assert!(radar::blips(&harness.game).all(|blip| blip.object != harness.player()));

    let behaviours = [None, Some(0), Some(1), Some(2), Some(3), Some(4)].map(|radar_behaviour| {
        look_of(&mut harness, WeenieDescription { radar_behaviour, ..monster("Rat") }).is_some()
    });
    assert_eq!(behaviours, [false, false, false, true, true, true]);
    harness.receive(ObjectMessage::SetState { object: NEAR, state: PhysicsState::HIDDEN, instance: 0, sequence: 1 });
    assert!(radar::blips(&harness.game).all(|blip| blip.object != NEAR));
    assert_eq!(look_of(&mut harness, player(ObjectFlags::UI_HIDDEN)), None);

    teleport(&mut harness, 1, place(0x0163_0100, [10.0, -10.0, 0.005], 0.0));
    assert_eq!([24.0, 26.0].map(|x| dimmed_at(&mut harness, [x, 0.0, 0.0])), [Some(false), None]);
}

#[test]
fn a_script_can_read_the_radar_and_find_its_way_to_a_mark() {
    let mut harness = Harness::in_world();
    harness.create(NEAR, monster("Rat"), Some(Vec3::new(0.0, -2.0, 0.0)));
    let radar = harness.query("radar");
    let nearest = ["object", "name", "colour", "shape", "dimmed"].map(|key| radar["blips"][0][key].clone());
    assert_eq!(json!([radar["range"], nearest]), json!([75.0, ["0x80000201", "Rat", "gold", "plus", false]]));

    harness.type_line("/mark 42.5n 33.1e");
    assert_eq!(harness.last_line(), "Marked 42.5N, 33.1E, 156 m north-west of here.");
    let location = harness.query("location");
    assert_eq!([&location["coordinates"]["text"], &location["mark"]["text"]], ["42.0N, 33.5E", "42.5N, 33.1E"]);
    assert!((location["course"]["bearing"].as_f64().unwrap() - 316.3).abs() < 0.2, "{location}");
    harness.type_line("/mark nowhere");
    harness.command(radar::Command::Mark(Some(glam::Vec2::NAN)));
    assert_eq!(harness.query("location")["mark"], location["mark"]);

    harness.type_line("/mark HERE");
    assert_eq!(harness.last_line(), "Marked 42.0N, 33.5E.");
    teleport(&mut harness, 1, place(0x0163_0100, [10.0, -10.0, 0.005], 0.0));
    let location = harness.query("location");
    assert!(location["coordinates"].is_null() && location["course"].is_null() && !location["mark"].is_null());
    harness.type_line("/mark here");
    assert_eq!(harness.last_line(), "A dungeon is not on the map.");
    harness.type_line("/mark");
    assert_eq!(harness.game.radar().mark(), None);
}
