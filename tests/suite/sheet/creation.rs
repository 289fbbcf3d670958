//! The rules for a new character.

use acdream::game::login::{Design, Feature};
use acdream::protocol::*;

use super::*;

#[test]
fn every_choice_reaches_its_own_field() {
    let mut harness = in_lobby(&["Ash", "Bay"]);
    harness.type_line(
        "/newchar  Old   Wren, heritage dune, sex female, template fowler, town tower, hair 3, hair colour 4, eyes 2, \
         eye colour 3, mouth 2, headgear 3, shirt 2, shirt dye 4, trousers dye 3, self 11, focus 39, \
         untrain fletching, specialize run",
    );
    let new = requested(&mut harness);
    assert_eq!((&*new.name, [new.heritage, new.gender, new.template, new.start_area]), ("Old Wren", [2, 2, 2, 2]));
    assert_eq!((new.attributes, new.slot), ([50, 50, 100, 80, 39, 11], 2));
    let Looks { hair_style, hair_colour, eyes, eye_colour, nose, mouth, .. } = new.looks;
    assert_eq!([hair_style, hair_colour, eyes, eye_colour, nose, mouth], [2, 3, 1, 2, 0, 1]);
    // A style is a place in its list, but a dye is its key.
    let worn = [new.looks.headgear, new.looks.shirt, new.looks.trousers].map(|it| (it.style, it.colour));
    assert_eq!(worn, [(1, 1), (1, 4), (0, 3)]);
    // Retired, trained, free, specialised, untrained, and the template's own.
    assert_eq!((new.skills.len(), [1, 6, 22, 24, 37, 47].map(|skill| new.skills[skill].0)), (55, [0, 2, 2, 3, 1, 3]));
}

#[test]
fn a_heritages_two_costs_add_up_and_the_tables_do_not() {
    let costs = &in_lobby(&[]).query("creation")["costs"];
    assert_eq!([&costs["Healing"][0], &costs["Healing"][1], &costs["Shield"][0], &costs["Shield"][1]], [2, 6, 2, 4]);
}

#[test]
fn the_form_shows_what_skills_and_vitals_will_start_at() {
    let values = &in_lobby(&[]).query("creation Wren, template warden")["values"];
    let names = ["Health", "Run", "Melee Defense", "War Magic"];
    assert_eq!(names.map(|name| values[name].as_u64().unwrap()), [35, 50 + 5, 47 + 10, 0]);
}

#[test]
fn what_the_server_would_refuse_is_not_sent() {
    let cases = [
        ("", "Give the character a name"),
        ("+Wren", "starts with a letter"),
        ("Wren 2", "only letters"),
        ("Жук", "Western European"),
        ("Renée", "A to Z"),
        (&"a".repeat(33), "32 letters"),
        ("Wren, strength 56", "1 points too many"),
        ("Wren, strength 9", "from 10 to 100"),
        ("Wren, specialize salvaging", "credits too many"),
        ("Wren, hair 9", "from 1 to 4"),
        ("Wren, heritage elf", "no heritage"),
        ("Wren, tall", "not a choice"),
    ];
    let mut harness = in_lobby(&[]);
    for (words, reason) in cases {
        harness.type_line(&format!("/newchar {words}"));
        assert!(harness.sent.is_empty() && harness.last_line().contains(reason), "{words}: {}", harness.last_line());
    }
    let mut full = in_lobby(&["Ash", "Bay", "Cob"]);
    full.type_line("/newchar Wren");
    assert!(full.sent.is_empty() && full.last_line().contains("allows 3 characters"));
}

#[test]
fn a_random_character_is_always_allowed_and_seldom_the_same() {
    let harness = in_lobby(&[]);
    let tables = harness.game.tables();
    let mut design = Design { name: "Wren".into(), ..Design::new(tables).unwrap() };
    let mut looks = std::collections::HashSet::new();
    for seed in 0..100 {
        design.shuffle(tables, seed);
        let draft = design.draft(tables).unwrap();
        assert_eq!(draft.check(), Ok(()), "{design:?}");
        looks.insert(draft.look().appearance);
    }
    assert!(looks.len() > 90);
}

#[test]
fn each_feature_changes_the_preview() {
    let harness = in_lobby(&[]);
    let tables = harness.game.tables();
    let mut first = Design::new(tables).unwrap();
    first.picks[Feature::Headgear as usize] = 1;
    let draft = first.draft(tables).unwrap();
    for feature in <Feature as strum::IntoEnumIterator>::iter().filter(|&feature| draft.count(feature) > 1) {
        let mut other = first.clone();
        other.picks[feature as usize] += 1;
        assert_ne!(other.draft(tables).unwrap().look(), draft.look(), "{feature:?}");
    }
}
