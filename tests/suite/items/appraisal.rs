//! Appraisals in words. Numbers and formulas are checked against ACE's.

use acdream::game::items::{Change, Command, Report, words};
use acdream::protocol::*;

use super::kit::*;
use crate::harness::Harness;

fn ints(entries: &[(u32, i32)]) -> Option<Table<IntProperty, i32>> {
    Some(entries.iter().map(|&(key, value)| (IntProperty(key), value)).collect())
}

fn floats(entries: &[(u32, f64)]) -> Option<Table<FloatProperty, f64>> {
    Some(entries.iter().map(|&(key, value)| (FloatProperty(key), value)).collect())
}

fn texts(entries: &[(u32, &str)]) -> Option<Table<StringProperty, acdream::codec::Text>> {
    Some(entries.iter().map(|&(key, value)| (StringProperty(key), value.into())).collect())
}

pub fn fine_sword() -> Appraisal {
    let weapon = WeaponProfile {
        damage_type: DamageType::SLASHING | DamageType::FIRE,
        speed: 35,
        skill: Skill(11),
        max_damage: 42,
        variance: 0.35,
        damage_multiplier: 1.0,
        attack_multiplier: 1.13,
        ..Default::default()
    };
    let making = [(19, 12_500), (5, 450), (131, 64), (105, 7), (177, 3), (178, 21), (171, 2), (33, 1), (353, 2)];
    let powers = [(179, 0x200), (303, 0x1), (166, 14), (107, 880), (108, 1200), (106, 275), (47, 0x24)];
    let limits = [(158, 2), (159, 11), (160, 325), (270, 7), (272, 90), (273, 3), (274, 4), (275, 210), (110, 4)];
    Appraisal {
        ints: ints(&[&making[..], &powers, &limits].concat()),
        floats: floats(&[(29, 1.085), (5, -0.05), (147, 0.25)]),
        strings: texts(&[(16, "A sword from the forges of the north."), (7, "For Ann"), (8, "Bob")]),
        spells: Some(vec![7001, 0x8000_0000 | 7002].into()),
        weapon: Some(weapon),
        weapon_highlights: Some(Highlights { changed: 0x8 | 0x4, improved: 0x8 }),
        ..Default::default()
    }
}

fn appraise(thing: Thing, appraisal: Appraisal) -> Report {
    let (mut harness, object) = (Harness::empty_handed(), thing.id);
    harness.set_down(thing);
    harness.command(Command::Examine(object));
    harness.event(ItemEvent::IdentifyObjectResponse(Appraisal { object, success: true, ..appraisal }.into()));
    harness.game.items().report().unwrap().clone()
}

#[track_caller]
fn assert_lines(report: &Report, expected: &str) {
    assert_eq!(report.to_string().replace('\n', " | "), expected);
}

fn changed(report: &Report) -> Vec<(&str, Change)> {
    report.sections.iter().flat_map(|it| &it.entries).filter_map(|it| Some((&*it.label, it.changed?))).collect()
}

#[test]
fn a_weapon() {
    let report = appraise(blade("Sword"), fine_sword());
    assert_lines(
        &report,
        "Sword | Value: 12,500 | Burden: 450 | Material: Steel | Workmanship: 7 (Flawless) | Set with: 3 Emerald | \
         Times tinkered: 2 | Properties: Bonded | [Weapon] | Kind: Sword | Skill: Sword | Damage: 27.3 to 42 | \
         Damage type: Slashing, Fire | Speed: 35 (average) | Attack: +13% | Melee defence: +8.5% | \
         Imbued with: Critical Strike, Fire Rending | Slays: Undead | Powers: Biting Strike, Multi-strike | [Magic] | \
         Mana: 880 of 1,200 | Mana drain: 1 every 20 s | Spellcraft: 275 | [Spells] | Spell 7001 | [Enchantments] | \
         Spell 7002 | [Requires] | To wield: Base Sword 325 | To wield: Level 90 | To wield: Coordination 210 | \
         To activate: Allegiance rank 4 | A sword from the forges of the north. | Inscribed by Bob: For Ann",
    );
    assert_eq!(changed(&report), [("Damage", Change::Improved), ("Speed", Change::Worsened)]);
}

#[test]
fn armour() {
    let appraisal = Appraisal {
        ints: ints(&[(28, 200), (265, 16), (374, 2)]),
        protection: Some([1.0, 1.1, 1.2, 0.3, 0.4, 0.5, 0.6, 2.0]),
        armour_highlights: Some(Highlights { changed: 0x81, improved: 0x80 }),
        ..Default::default()
    };
    let report = appraise(thing("Coat").with(|it| it.coverage = Some(0x1400)), appraisal);
    assert_lines(
        &report,
        "Coat | Set: Defender's | [Armour] | Armour level: 200 | Covers: Chest, Upper arms | Slashing: 200 (x1.00) | \
         Piercing: 220 (x1.10) | Bludgeoning: 240 (x1.20) | Cold: 60 (x0.30) | Fire: 80 (x0.40) | Acid: 100 (x0.50) | \
         Nether: 120 (x0.60) | Lightning: 400 (x2.00) | [Ratings] | Critical damage: 2",
    );
    assert_eq!(changed(&report), [("Armour level", Change::Worsened), ("Lightning", Change::Improved)]);
}

#[test]
fn a_player() {
    let details =
        CreatureDetails { attributes: [11, 22, 33, 44, 55, 66], stamina: 3, mana: 5, max_stamina: 4, max_mana: 6 };
    let highlights = Some(Highlights { changed: 0x104, improved: 0x4 });
    let appraisal = Appraisal {
        creature: Some(CreatureProfile { health: 1, max_health: 2, details: Some(details), highlights }),
        ints: ints(&[(25, 126), (188, 99), (113, 2), (307, 5), (281, 2), (288, 301), (43, 9), (125, 3725)]),
        strings: texts(&[(5, "Blademaster"), (21, "Queen Elysa")]),
        armour_levels: Some([0, 150, 0, 0, 0, 10_199, 0, 0, 0]),
        ..Default::default()
    };
    let report = appraise(person("Ann").flagged(ObjectFlags::PLAYER | ObjectFlags::PK_LITE), appraisal);
    assert_lines(
        &report,
        "Ann | Level: 126 | Kind: Female Heritage 99 | Title: Blademaster | Status: Player killer lite | \
         Health: 1 of 2 | Stamina: 3 of 4 | Mana: 5 of 6 | [Attributes] | Strength: 11 | Endurance: 22 | \
         Coordination: 44 | Quickness: 33 | Focus: 55 | Self: 66 | [Armour] | Chest: 150 | Hands: 200 (unenchantable) | \
         [Ratings] | Damage: 5 | [Company] | Monarch: Queen Elysa | Eldrytch Web: Knight | [History] | \
         Time played: 1:02:05 | Deaths: 9",
    );
    assert_eq!(changed(&report), [("Mana", Change::Worsened), ("Quickness", Change::Improved)]);
}

#[test]
fn a_creature_that_resists_shows_only_a_share_of_its_health() {
    let creature = Some(CreatureProfile { health: 30, max_health: 120, ..Default::default() });
    let report = appraise(person("Rat"), Appraisal { creature, ints: ints(&[(2, 10)]), ..Default::default() });
    assert_lines(&report, "Rat | Kind: Rat | Health: 25%");
}

/// The levels are those of ACE's `ItemTotalXPToLevel`, for a base of 1,000 and five levels.
#[test]
fn item_levels() {
    let cases = [(1, 2999, 2), (1, 99_000, 5), (2, 999, 0), (2, 6999, 2), (2, 7000, 3), (3, 2999, 1), (3, 4000, 3)];
    for (style, earned, level) in cases {
        let int64s = Some([(Int64Property(4), earned), (Int64Property(5), 1000)].into_iter().collect());
        let report =
            appraise(thing("Cloak"), Appraisal { ints: ints(&[(319, 5), (320, style)]), int64s, ..Default::default() });
        assert_eq!(report.sections[0].entries[0].text, format!("{level} of 5"), "style {style}, {earned}");
    }
}

#[test]
fn absurd_figures_are_still_put_into_words() {
    for (int, float) in [(i32::MIN, f64::NAN), (-1, f64::NEG_INFINITY), (i32::MAX, f64::MAX), (0, 0.0)] {
        let figures = Appraisal {
            ints: Some((0..400).map(|key| (IntProperty(key), int)).collect()),
            int64s: Some([(Int64Property(4), i64::MAX), (Int64Property(5), 1)].into_iter().collect()),
            floats: Some((0..200).map(|key| (FloatProperty(key), float)).collect()),
            ..fine_sword()
        };
        let creature = Some(CreatureProfile { health: u32::MAX, ..Default::default() });
        for appraisal in [figures.clone(), Appraisal { creature, ..figures }] {
            assert!(appraise(blade("Sword"), appraisal).sections.len() > 2);
        }
    }
}

/// Each list ends where ACE's enum does, and is in step with it at the start, the middle and the end.
#[test]
fn every_number_that_ace_knows_has_words() {
    let lists: [(&words::Names, &[(u32, &str)]); 3] = [
        (&words::MATERIALS, &[(1, "Ceramic"), (0x26, "Ruby"), (0x3D, "Iron"), (0x4D, "Teak")]),
        (&words::CREATURES, &[(1, "Olthoi"), (31, "Human"), (77, "Ghost"), (101, "A'nekshay")]),
        (&words::WEAPONS, &[(1, "Unarmed"), (8, "Bow"), (12, "Caster")]),
    ];
    for (names, samples) in lists {
        samples.iter().for_each(|&(number, name)| assert_eq!(names.name(number), name));
        let beyond = samples.last().unwrap().0 + 1;
        assert!(names.known(beyond).is_none() && names.name(beyond).ends_with(&format!(" {beyond}")));
    }
    assert!((1..=140).all(|set| !words::equipment_set(set).contains(char::is_numeric)));
    let sets = [48, 88, 99, 129, 140, 141].map(words::equipment_set).join(", ");
    let expected = "Upgraded Noble Relic, Weave of Sneak Attack, Minor Sparking Darkened Mind, \
                    Blackfire Shivering Clouded Spirit, Paragon Melee, Set 141";
    assert_eq!(sets, expected);
    let masks = [
        (words::DAMAGE, 0x1000_07FF),
        (words::IMBUES, 0xE000_7FFF),
        (words::COVERAGE, 0x1_FF7F),
        (words::AMMUNITION, 0x1FF),
        (words::PORTAL_LIMITS, 0x3FF),
    ];
    for (bits, known) in masks {
        assert!(!bits.list(known).contains("Other") && bits.list(0x10_0000) == "Other (0x100000)");
    }
}

#[test]
fn examining_never_floods_the_server_and_the_last_wish_wins() {
    let mut harness = Harness::empty_handed();
    harness.stock_pack([thing("Gem"), thing("Cork")]);
    for _ in 0..30 {
        harness.type_line("/examine gem");
        harness.wait(1.0 / 30.0);
    }
    harness.type_line("/examine cork");
    harness.wait(5.0);
    let sent = harness.take_actions();
    assert!((5..=7).contains(&sent.len()), "{sent:?}");
    assert_eq!(sent.last(), Some(&ItemAction::IdentifyObject { object: id("Cork") }.into()));
    harness.event(ItemEvent::IdentifyObjectResponse(Appraisal { object: id("Gem"), ..fine_sword() }.into()));
    assert_eq!(harness.query("appraisal"), serde_json::Value::Null);
}
