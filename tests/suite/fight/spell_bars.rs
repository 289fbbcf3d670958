use acdream::game::magic::{self, Command, Filters, Move, School};
use serde_json::json;

use super::grimoire::*;
use super::*;

#[test]
fn the_bars_come_from_the_server_and_each_change_goes_back() {
    let (mut harness, mut options) = (mage(), PlayerOptions::default());
    options.spell_bars[2] = vec![RING.0, UNKNOWN.0, BOLT.0].into();
    describe(&mut harness, [BOLT.0, MEND.0, RING.0, UNKNOWN.0], options);
    harness.command(Command::AddToBar { spell: BOLT, tab: 2, place: 0 });
    for line in
        ["/spellbar 3 add mend", "/spellbar 3 remove dusk", "/spellbar 9 add mend", "/spellbar 0", "/spellbar 3"]
    {
        harness.type_line(line);
    }
    assert_eq!(harness.take_actions(), [removed(BOLT, 2), added(BOLT, 0, 2), added(MEND, 3, 2), removed(RING, 2)]);
    let bars = harness.query("spellbars");
    assert_eq!((&bars["open"], &bars["bars"][2]), (&json!(3), &json!([BOLT, UNKNOWN, MEND])));

    let chosen = [Move::Next, Move::Previous, Move::Previous, Move::First, Move::Last].map(|step| {
        harness.command(Command::StepSpell(step));
        harness.game.magic().bars().chosen().unwrap()
    });
    assert_eq!(chosen, [BOLT, MEND, UNKNOWN, BOLT, MEND]);
}

#[test]
fn a_spell_is_forgotten_after_a_yes_and_the_servers_word_and_leaves_the_bars() {
    let mut harness = mage();
    harness.type_line("/spellbar 8 add mend");
    harness.type_line("/forget mend");
    assert_eq!(harness.take_actions(), [added(MEND, 0, 7)]);
    harness.type_line("/yes");
    assert!(harness.game.magic().knows(MEND));
    harness.event(MagicEvent::MagicRemoveSpell { spell: LayeredSpell { id: MEND.0 as u16, layer: 0 } });
    assert_eq!(harness.take_actions(), [MagicAction::RemoveSpell { spell: MEND.0 }.into(), removed(MEND, 7)]);
    assert!(!harness.game.magic().knows(MEND));
}

/// The bits are those of ACE's `SpellBookFilterOptions`.
#[test]
fn the_book_is_in_the_files_order_and_no_filter_hides_an_unknown_spell() {
    let mut harness = mage();
    assert_eq!(magic::listed(&harness.game, Filters::ALL, ""), [RING, BOLT, MEND, UNKNOWN]);
    assert_eq!(magic::listed(&harness.game, Filters::ALL, " bolt  CIN"), [BOLT]);
    assert_eq!(harness.query("spells 999")[0]["name"], "Spell 9999");
    let table = [
        (Filters::school(School::War), 0x8, BOLT),
        (Filters::school(School::Life), 0x4, MEND),
        (Filters::school(School::Void), 0x2000, RING),
        (Filters::level(1), 0x10, MEND),
        (Filters::level(3), 0x40, BOLT),
        (Filters::level(8), 0x800, RING),
    ];
    for (filter, bit, hidden) in table {
        let filters = Filters::ALL.toggled(filter);
        harness.command(Command::SetFilters(filters));
        assert_eq!(harness.take_actions(), [MagicAction::SpellbookFilter { filters: 0x3FFF ^ bit }.into()]);
        let listed = magic::listed(&harness.game, filters, "");
        assert!(listed.len() == 3 && !listed.contains(&hidden), "{listed:?}");
    }
    // The recorded new character came with no filter set.
    assert_eq!(Harness::in_world().game.magic().filters(), Filters::ALL);
}
