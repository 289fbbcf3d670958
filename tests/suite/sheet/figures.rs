//! Attributes, vitals, skills, burden and speed.

use acdream::codec::ObjectId;
use acdream::entity::Controls;
use acdream::game::Command;
use acdream::game::sheet::Stat;
use acdream::protocol::*;
use serde_json::json;

use super::*;

/// Base and buffed.
fn figure(harness: &mut Harness, query: &str, name: &str) -> [u64; 2] {
    let answer = harness.query(query);
    ["base", "buffed"].map(|which| answer[name][which].as_u64().unwrap())
}

#[test]
fn each_figure_comes_from_its_own_attributes_and_halves_round_up() {
    let mut harness = veteran();
    let attributes =
        ["Strength", "Endurance", "Coordination", "Quickness", "Focus", "Self", "Health", "Stamina", "Mana"];
    let bases = attributes.map(|name| figure(&mut harness, "attributes", name)[0]);
    assert_eq!(bases, [101, 82, 63, 94, 55, 46, 41 + 7, 82 + 8, 46 + 9]);
    // War Magic is of no use untrained, so attributes add nothing to it.
    let skills = ["Run", "Jump", "Heavy Weapons", "Melee Defense", "War Magic"];
    assert_eq!(skills.map(|name| figure(&mut harness, "skills", name)[1]), [94 + 11, 82 + 12, 55 + 10 + 13, 52, 0]);

    enchant(&mut harness, [spell(1, ADD_TO_ATTRIBUTE, 2, 3.0)]);
    assert_eq!(harness.query("vitals")["Health"], json!({ "current": 31, "maximum": 43 + 7 }));
}

#[test]
fn multipliers_and_vitae_scale_what_is_learnt_and_not_what_spells_add() {
    let mut harness = veteran();
    let spells = [
        spell(1, ADD_TO_ATTRIBUTE, 3, 20.9),
        spell(2, ADD_TO_SKILL, 24, 35.0),
        spell(3, 0x6010, 0, 1.2),
        spell(4, 0x5002, 1, 1.25),
        spell(5, ADD_TO_VITAL, 1, 15.0),
        vitae(0.9),
    ];
    enchant(&mut harness, spells);
    assert_eq!(figure(&mut harness, "attributes", "Quickness"), [94, 114]);
    // (114 + 11) x 1.2 x 0.9 + 35, and 48 x 1.25 x 0.9 + 15.
    assert_eq!(figure(&mut harness, "skills", "Run"), [105, 170]);
    assert_eq!(figure(&mut harness, "attributes", "Health"), [48, 69]);
    assert_eq!(figure(&mut harness, "attributes", "Stamina"), [90, 81]);
}

#[test]
fn augmentations_count_before_or_after_vitae_as_on_the_server() {
    let mut harness = veteran();
    for (key, count) in [(390, 3), (365, 4), (300, 1), (326, 1), (344, 2), (379, 16)] {
        set_int(&mut harness, key, count);
    }
    enchant(&mut harness, [vitae(0.6)]);
    // (78 + 3 + 4 + 10) x 0.6 + 5 + 4. An untrained skill has nothing from enlightenment.
    assert_eq!(figure(&mut harness, "skills", "Heavy Weapons"), [95, 66]);
    assert_eq!(figure(&mut harness, "skills", "Melee Defense"), [56, 39]);
    assert_eq!(figure(&mut harness, "attributes", "Health"), [48 + 6 + 16, 42]);
    assert_eq!(harness.query("sheet")["augmentations"]["Enlightenment"], 3);
}

#[test]
fn curses_stop_at_the_floors_and_group_curses_touch_only_their_group() {
    let mut harness = veteran();
    enchant(&mut harness, [spell(1, 0x2_8010, 0, -20.0), spell(2, 0x1_8010, 0, -7.0)]);
    let skills = ["Melee Defense", "Heavy Weapons", "Run"];
    assert_eq!(skills.map(|name| figure(&mut harness, "skills", name)[1]), [32, 71, 105]);

    enchant(&mut harness, [spell(3, 0xA001, 0, -500.0), spell(4, 0xA002, 0, -500.0), spell(5, 0xA010, 0, -500.0)]);
    assert_eq!(
        [figure(&mut harness, "attributes", "Focus"), figure(&mut harness, "attributes", "Mana")],
        [[55, 10], [55, 5]]
    );
    assert_eq!(figure(&mut harness, "skills", "Run"), [105, 0]);
}

#[test]
fn the_sheet_gives_level_burden_and_the_way_out_of_vitae() {
    let mut harness = veteran();
    enchant(&mut harness, [spell(1, ADD_TO_ATTRIBUTE, 1, 9.0), vitae(0.95)]);
    [(230, 2), (139, 16), (129, 400)].into_iter().for_each(|(key, value)| set_int(&mut harness, key, value));
    let sheet = harness.query("sheet");
    assert_eq!(
        [&sheet["level"], &sheet["pyreals"], &sheet["burden"], &sheet["capacity"]],
        [20, 12_345, 7575, 110 * 210]
    );
    assert_eq!(sheet["to_next_level"], 1_000_000 - 900_000);
    // (2.5 x 16^2.5 + 20) x 0.95^5 is 1996.4.
    assert_eq!(sheet["vitae"], json!({ "percent": 5, "experience": 1996 - 400 }));
    assert_eq!([&sheet["heritage"], &sheet["gender"]], ["Dunefolk", "Female"]);
}

#[test]
fn a_public_update_counts_only_if_it_is_about_the_player() {
    let mut harness = veteran();
    for (object, value) in [(harness.player(), 33), (ObjectId(0x5000_0777), 99)] {
        harness.receive(PropertyMessage::PublicUpdateInt { sequence: 1, object, key: IntProperty::LEVEL, value });
    }
    assert_eq!(harness.game.sheet().level(), 33);
}

#[test]
fn what_the_files_lack_still_counts_and_has_a_name() {
    let mut harness = veteran();
    let value = SkillLevel { training: Training::TRAINED, ranks: 17, ..Default::default() };
    harness.receive(PropertyMessage::PrivateUpdateSkill { sequence: 1, key: Skill(77), value });
    enchant(&mut harness, [spell(9001, ADD_TO_SKILL, 77, 6.0)]);
    set_int(&mut harness, 9002, -4);
    assert_eq!(figure(&mut harness, "skills", "Skill 77"), [17, 23]);
    assert_eq!(harness.query("enchantments")["spells"][0]["name"], "Spell 9001");
    assert_eq!(harness.game.sheet().int(IntProperty(9002)), Some(-4));
    assert_eq!(Stat::Skill(Skill(11)).name(harness.game.tables()), "Sword");
}

#[test]
fn no_figure_from_the_server_can_overflow() {
    let mut harness = veteran();
    let value = AttributeLevel { base: u32::MAX, ranks: u32::MAX, experience: u32::MAX };
    for key in (0..8).map(Attribute) {
        harness.receive(PropertyMessage::PrivateUpdateAttribute { sequence: 1, key, value });
    }
    (0..400).for_each(|key| set_int(&mut harness, key, i32::MAX));
    let endless = Enchantment { duration: f64::INFINITY, start: f64::NAN, ..spell(1, ADD_TO_SKILL, 24, f32::NAN) };
    enchant(&mut harness, [endless, vitae(f32::INFINITY)]);
    for query in ["sheet", "vitals", "attributes", "skills", "enchantments"] {
        assert!(harness.query(query).is_object());
    }
}

#[test]
fn a_jump_follows_spells_vitae_and_stamina() {
    let height = |change: fn(&mut Harness)| {
        let mut harness = veteran();
        change(&mut harness);
        for (jump, seconds) in [(false, 1.0), (true, 1.2), (false, 0.2)] {
            harness.command(Command::Hold(Controls { jump, ..Controls::default() }));
            harness.wait(seconds);
        }
        let speed = harness.sent.iter().find_map(|message| match message {
            ClientMessage::Action(OrderedAction {
                action: GameAction::Movement(MovementAction::Jump(jump)), ..
            }) => Some(jump.velocity.z),
            _ => None,
        });
        (100.0 * speed.unwrap().powi(2) / 19.6).round()
    };
    // In centimetres: 22.2 x skill / (skill + 1300) + 0.05, at skills of 94, 194 and 47.
    assert_eq!(height(|_| ()), 155.0);
    assert_eq!(height(|it| enchant(it, [spell(1, ADD_TO_SKILL, 22, 100.0)])), 293.0);
    assert_eq!(height(|it| enchant(it, [vitae(0.5)])), 82.0);
    let exhausted = |harness: &mut Harness| {
        harness.receive(PropertyMessage::PrivateUpdateCurrentVital { sequence: 1, key: Vital::STAMINA, value: 0 });
        assert_eq!(harness.game.figures().abilities().run_rate(), 1.0);
    };
    assert_eq!(height(exhausted), 35.0);
}
