//! Stacking, time and removal.

use acdream::protocol::*;
use serde_json::json;

use super::*;

fn strength(harness: &Harness) -> u32 {
    harness.game.figures().attribute(Attribute::STRENGTH).buffed
}

/// All of one category.
fn rival(id: u16, power: u32, amount: f32) -> Enchantment {
    Enchantment { category: 7, power, ..spell(id, ADD_TO_ATTRIBUTE | BENEFICIAL, 1, amount) }
}

#[test]
fn only_the_most_powerful_of_a_category_counts_until_it_ends() {
    let mut harness = veteran();
    enchant(&mut harness, [rival(1, 100, 40.0), rival(5, 300, 20.0), rival(4, 50, 30.0)]);
    enchant(&mut harness, [spell(10, ADD_TO_ATTRIBUTE, 1, -6.0)]);
    assert_eq!(strength(&harness), 101 + 20 - 6);
    let surpassed: Vec<_> = harness.game.sheet().effects().filter(|it| it.surpassed).map(|it| it.spell).collect();
    assert_eq!(surpassed, [1, 4]);

    harness.event(MagicEvent::MagicRemoveEnchantment { spell: LayeredSpell { id: 5, layer: 1 } });
    assert_eq!((strength(&harness), harness.last_line()), (101 + 40 - 6, "Bull's Vigour has expired."));
    harness.event(MagicEvent::MagicDispelEnchantment { spell: LayeredSpell { id: 1, layer: 1 } });
    assert_eq!((strength(&harness), harness.last_line()), (101 + 30 - 6, "Bull's Vigour has expired."));
}

#[test]
fn of_equals_the_latest_counts_unless_they_come_from_a_set() {
    let mut harness = veteran();
    enchant(&mut harness, [rival(1, 100, 11.0), Enchantment { start: -30.0, ..rival(2, 100, 22.0) }]);
    assert_eq!(strength(&harness), 101 + 11);
    let of_set = |id, start, amount| Enchantment { equipment_set: Some(3), start, ..rival(id, 100, amount) };
    enchant(&mut harness, [of_set(41, -50.0, 44.0), of_set(40, -5.0, 33.0)]);
    assert_eq!(strength(&harness), 101 + 44);
}

#[test]
fn time_runs_from_the_servers_start_and_only_the_server_ends_a_spell() {
    let adding = vec![Enchantment { start: -25.0, ..rival(1, 100, 10.0) }];
    let cooldowns = vec![Enchantment { duration: 20.0, ..spell(0x8000 + 77, 0x100_0000, 0, 0.0) }];
    let (adding, cooldowns) = (Some(adding.into()), Some(cooldowns.into()));
    let enchantments = Some(Enchantments { adding, cooldowns, vitae: Some(vitae(0.95)), multiplying: None });
    let mut harness = described(PlayerDescription { enchantments, ..veteran_description() });
    harness.wait(5.0);
    let left = |harness: &mut Harness| harness.query("enchantments")["spells"][0]["seconds"].as_f64().unwrap().round();
    assert_eq!((left(&mut harness), harness.game.sheet().vitae()), (30.0, 0.95));
    assert_eq!(harness.game.sheet().cooldown(77).map(|time| time.share()), Some(0.75));
    harness.wait(40.0);
    assert_eq!((left(&mut harness), strength(&harness), harness.game.sheet().cooldown(77)), (0.0, 111, None));

    enchant(&mut harness, [rival(1, 100, 10.0)]);
    assert_eq!((left(&mut harness), harness.game.sheet().effects().count()), (60.0, 1));
}

#[test]
fn death_spares_worn_spells_cooldowns_and_vitae() {
    let survivors = |purge: MagicEvent| {
        let mut harness = veteran();
        let worn = Enchantment { duration: -1.0, ..spell(2, ADD_TO_SKILL, 24, 5.0) };
        let cooldown = spell(0x8001, 0x100_0000, 0, 0.0);
        enchant(&mut harness, [rival(1, 100, 10.0), worn, spell(3, ADD_TO_SKILL, 22, -5.0), cooldown, vitae(0.95)]);
        harness.event(purge);
        assert!(harness.game.sheet().cooldown(1).is_some() && harness.game.sheet().vitae() == 0.95);
        harness.game.sheet().effects().map(|effect| effect.spell).collect::<Vec<_>>()
    };
    assert_eq!(survivors(MagicEvent::MagicPurgeEnchantments), [2]);
    assert_eq!(survivors(MagicEvent::MagicPurgeBadEnchantments), [1, 2]);
}

#[test]
fn vitae_ends_whichever_layer_the_server_names() {
    let mut harness = veteran();
    enchant(&mut harness, [vitae(0.9)]);
    harness.event(MagicEvent::MagicDispelEnchantment { spell: LayeredSpell { id: 666, layer: 0 } });
    assert_eq!(json!(harness.events.last()), json!({ "event": "disenchanted", "spell": 666, "name": "Vitae" }));
    assert_eq!(harness.query("sheet")["vitae"], json!(null));
}
