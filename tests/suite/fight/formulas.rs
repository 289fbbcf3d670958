use acdream::dat::Spell;
use acdream::game::magic::{self, Shortfall};
use proptest::prelude::*;
use serde::Deserialize;
use serde_json::json;

use super::grimoire::*;
use super::*;
use crate::support::data;

/// An invented formula, and what ACE's `GetSpellFormula`, `GetFociFormula` and `Level` made of it.
#[derive(Deserialize)]
struct Answer {
    version: u32,
    account: String,
    stored: Vec<u32>,
    own: Vec<u32>,
    with_focus: Vec<u32>,
    level: u32,
}

#[test]
fn formulas_are_what_ace_computes() {
    let answers = std::fs::read_to_string(data("ace/spell-formulas.jsonl")).unwrap();
    assert_eq!(answers.lines().count(), 66);
    for line in answers.lines() {
        let ace: Answer = serde_json::from_str(line).unwrap();
        let formula = std::array::from_fn(|place| ace.stored.get(place).copied().unwrap_or(0));
        let spell = Spell { formula, formula_version: ace.version, ..Spell::default() };
        assert_eq!(magic::for_account(&spell, &ace.account)[..], ace.own, "{line}");
        assert_eq!(magic::with_focus(&spell)[..], ace.with_focus, "{line}");
        assert_eq!(magic::level(&spell).unwrap_or(0), ace.level, "{line}");
    }
}

proptest! {
    #[test]
    fn any_formula_keeps_its_length(
        formula in prop::array::uniform8(prop_oneof![0..3u32, Just(u32::MAX), Just(1 << 31), any::<u32>()]),
        formula_version in 0..5u32,
        account in ".*",
    ) {
        let own = magic::for_account(&Spell { formula, formula_version, ..Spell::default() }, &account);
        prop_assert_eq!(own.len(), formula.iter().filter(|&&key| key != 0).count());
    }
}

#[test]
fn a_focus_or_its_augmentation_shortens_the_formulas_of_its_school() {
    let infused = PropertyMessage::PrivateUpdateInt { sequence: 1, key: IntProperty(297), value: 1 };
    for by_item in [true, false] {
        let mut harness = mage();
        carry(&mut harness, PRISMATIC_TAPER, 2);
        assert_eq!(magic::ingredients(&harness.game, BOLT).len(), 5);
        if by_item {
            carry(&mut harness, WAR_FOCUS, 1)
        } else {
            harness.receive(infused.clone())
        }
        let expected = json!([
            { "name": "Copper Scarab", "needed": 1, "carried": 0 },
            { "name": "Prismatic Taper", "needed": 3, "carried": 2 },
        ]);
        assert_eq!(harness.query("spell cinder")["components"], expected);
        assert_eq!(magic::ingredients(&harness.game, MEND).len(), 5);
    }
}

#[test]
fn the_shortfall_is_what_is_wanted_less_what_is_carried() {
    let mut harness = mage();
    let wanted_components = Some([(PRISMATIC_TAPER, 40)].into_iter().collect());
    describe(&mut harness, [], PlayerOptions { wanted_components, ..Default::default() });
    carry(&mut harness, PRISMATIC_TAPER, 15);
    carry(&mut harness, COPPER_SCARAB, 9);
    for line in ["/want 9 copper", "/want 5001 copper", "/want 3 scarab", "/want copper"] {
        harness.type_line(line);
    }
    assert_eq!(
        harness.take_actions(),
        [MagicAction::SetDesiredComponentLevel { class: COPPER_SCARAB, amount: 9 }.into()]
    );
    let tapers = Shortfall { class: PRISMATIC_TAPER, name: "Prismatic Taper".into(), category: 5, missing: 25 };
    assert_eq!(magic::shortfall(&harness.game), [tapers]);
}
