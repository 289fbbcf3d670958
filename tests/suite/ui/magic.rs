//! The panels of `ui::magic`.

use acdream::game::magic::{Command, SpellId};
use acdream::protocol::*;
use egui::vec2;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::{Rig, World};
use crate::fight::grimoire::*;
use crate::fight::{RAT, WEAPON};

/// With the ring, the bolt and the mend on the first bar, and the mend marked.
fn with_bar() -> Rig {
    let mut rig = Rig::new(mage());
    for spell in [RING, BOLT, MEND] {
        rig.harness.command(Command::AddToBar { spell, tab: 0, place: usize::MAX });
    }
    rig.take_actions();
    rig
}

fn cast_by(rig: &mut Rig, gesture: impl FnOnce(&mut Rig)) -> Vec<GameAction> {
    gesture(rig);
    finish(rig);
    rig.take_actions()
}

#[test]
fn the_keys_move_the_mark_and_the_tab_and_cast() {
    let mut rig = with_bar();
    let (bolt, mend) = ([cast_at(RAT, BOLT)], [cast_at(rig.player(), MEND)]);
    assert_eq!(cast_by(&mut rig, |rig| rig.key(KeyCode::End)), mend);
    assert_eq!(cast_by(&mut rig, |rig| rig.key(KeyCode::Digit2)), bolt);
    assert_eq!(cast_by(&mut rig, |rig| rig.key(KeyCode::Digit4)), []);
    let press = |rig: &mut Rig, key, control| if control { rig.chord(KeyCode::ControlLeft, key) } else { rig.key(key) };
    let (back, on) = (KeyCode::Delete, KeyCode::PageDown);
    for (key, control, spell) in [(back, false, RING), (on, false, BOLT), (on, true, MEND), (back, true, RING)] {
        press(&mut rig, key, control);
        assert_eq!(rig.game.magic().bars().chosen(), Some(spell));
    }
    let (back, on) = (KeyCode::Insert, KeyCode::PageUp);
    for (key, control, tab) in [(on, false, 1), (on, true, 7), (back, false, 6), (back, true, 0)] {
        press(&mut rig, key, control);
        assert_eq!(rig.game.magic().bars().tab(), tab);
    }
    assert_eq!(rig.take_actions(), []);
}

#[test]
fn a_click_marks_and_only_a_double_click_or_the_button_casts() {
    let mut rig = with_bar();
    let mend = [cast_at(rig.player(), MEND)];
    assert_eq!(cast_by(&mut rig, |rig| rig.double_click("Mend Self")), mend);
    // The leftmost slot with the bolt is the wand's.
    assert_eq!(cast_by(&mut rig, |rig| rig.click("Cinder Bolt")), []);
    let wand = ItemAction::UseWithTarget { object: WEAPON, target: RAT };
    assert_eq!(cast_by(&mut rig, |rig| rig.click("Cast")), [wand.into()]);
}

#[test]
fn the_right_button_moves_no_spell() {
    let mut rig = with_bar();
    let (from, to) = (rig.rect("Mend Self").center(), rig.rect("Dusk, Unending").center());
    rig.hover(from);
    rig.mouse(MouseButton::Right, true);
    [from - vec2(9.0, 0.0), to, to].into_iter().for_each(|point| rig.hover(point));
    rig.mouse(MouseButton::Right, false);
    assert_eq!(rig.take_actions(), []);
}

#[test]
fn drags_fill_reorder_and_empty_the_bars_and_cast_nothing() {
    let mut rig = with_bar();
    rig.drag("Mend Self", "Dusk, Unending");
    assert_eq!(rig.take_actions(), [removed(MEND, 0), added(MEND, 0, 0)]);
    rig.drag("Mend Self", "Spell bar 5");
    assert_eq!(rig.take_actions(), [added(MEND, 0, 4)]);
    rig.drag("Mend Self", "Cast");
    assert_eq!(rig.take_actions(), []);
    rig.drag("Mend Self", World(Some(RAT)));
    assert_eq!(rig.take_actions(), [removed(MEND, 0)]);

    rig.key(KeyCode::F5);
    rig.drag("Spell 9999", World(None));
    assert_eq!(rig.take_actions(), []);
    rig.drag("Spell 9999", "Empty spell slot 7");
    rig.click("Spell bar 2");
    rig.double_click("Mend Self");
    assert_eq!(rig.take_actions(), [added(UNKNOWN, 2, 0), added(MEND, 0, 1)]);
}

#[test]
fn the_book_filters_searches_describes_and_asks_before_it_forgets() {
    let mut rig = Rig::new(mage());
    rig.key(KeyCode::F5);
    rig.click("Life");
    assert!(rig.shows("3 of 4 spells") && !rig.shows("Mend Self"));
    rig.click("Search");
    rig.type_text("dusk 1");
    assert!(rig.shows("0 of 4 spells"));
    rig.key(KeyCode::Backspace);
    rig.click("Dusk, Unending");
    assert!(rig.shows("Void VIII, 15 mana") && rig.shows("Thistle (missing)"));
    rig.click("Forget");
    assert_eq!(rig.take_actions(), [MagicAction::SpellbookFilter { filters: 0x3FFB }.into()]);
    assert!(rig.game.items().question().is_some());
}

#[test]
fn a_book_of_2000_spells_lays_out_no_more_than_one_of_40() {
    let rows =
        |rig: &mut Rig| rig.labels().into_iter().filter(|label| label.starts_with("Cantrip")).collect::<Vec<_>>();
    let [mut small, mut large] = [40, 2000].map(|count| {
        let mut rig = Rig::new(mage());
        describe(&mut rig, CANTRIPS..CANTRIPS + count, PlayerOptions::default());
        rig.key(KeyCode::F5);
        rig
    });
    assert!((8..40).contains(&rows(&mut small).len()));
    assert_eq!(rows(&mut large), rows(&mut small));
    large.scroll("Cantrip 0003", 29_000.0);
    let scrolled = rows(&mut large);
    assert!(scrolled.len() < 40 && scrolled.contains(&"Cantrip 1003".into()), "{scrolled:?}");
    large.event(MagicEvent::MagicUpdateSpell { spell: LayeredSpell { id: UNKNOWN.0 as u16, layer: 0 } });
    assert!(large.shows("2,001 of 2,001") && rows(&mut large) == scrolled);

    for spell in (CANTRIPS..CANTRIPS + 12).map(SpellId) {
        large.harness.command(Command::AddToBar { spell, tab: 0, place: usize::MAX });
    }
    large.click("Cantrip 1003");
    large.click("Page 2 of 2");
    large.picture("spellbook");
}

#[test]
fn a_wanted_amount_is_sent_once_when_its_drag_ends() {
    let mut rig = with_bar();
    carry(&mut rig, COPPER_SCARAB, 12);
    rig.key(KeyCode::F6);
    assert!(rig.shows("Copper Scarab") && !rig.shows("Thistle"));
    let field = rig.rect("Copper Scarab wanted").center();
    rig.drag(field, field + vec2(120.0, 0.0));
    rig.click("Show every component");
    let sent = rig.take_actions();
    let is_sent = |action: &MagicAction| {
        matches!(action, MagicAction::SetDesiredComponentLevel { class: COPPER_SCARAB, amount: 1.. })
    };
    assert!(matches!(&sent[..], [GameAction::Magic(action)] if is_sent(action)) && rig.shows("Thistle"), "{sent:?}");
    rig.hover("Mend Self");
    rig.idle(1.0);
    rig.picture("components");
}
