//! The panels of `ui::sheet`.

use std::sync::Arc;

use acdream::protocol::*;
use tempfile::TempDir;
use winit::keyboard::KeyCode;

use super::Rig;
use crate::sheet::{ADD_TO_ATTRIBUTE, ADD_TO_SKILL, BENEFICIAL, enchant, set_int, spell, veteran, vitae};

fn buffed() -> Rig {
    let mut harness = veteran();
    let good =
        |id, effect, key, amount, duration| Enchantment { duration, ..spell(id, effect | BENEFICIAL, key, amount) };
    let strong = good(5, ADD_TO_ATTRIBUTE, 1, 20.0, 1800.0);
    let weak = Enchantment { category: strong.category, power: 1, ..good(1, ADD_TO_ATTRIBUTE, 1, 10.0, 2700.0) };
    let others =
        [good(8, ADD_TO_SKILL, 24, 30.0, 45.0), good(24, 0x8080, 0, 20.0, -1.0), spell(10, ADD_TO_ATTRIBUTE, 5, -10.0)];
    enchant(&mut harness, [strong, weak, vitae(0.95)].into_iter().chain(others));
    enchant(&mut harness, [4, 9, 15, 16, 17, 9001].map(|id| good(id, 0, 0, 0.0, 900.0 * f64::from(id % 100))));
    [(5, 25_000), (390, 1), (139, 20), (234, 1)].into_iter().for_each(|(key, value)| set_int(&mut harness, key, value));
    harness.event(PlayerEvent::CharacterTitle { version: 1, shown: 2, titles: vec![1, 2, 5].into() });
    Rig::new(harness)
}

fn on_page(page: &str) -> Rig {
    let mut rig = buffed();
    rig.key(KeyCode::F8);
    rig.click(page);
    rig
}

#[test]
fn the_screen_shows_vitals_penalties_and_the_most_pressing_spells() {
    let mut rig = buffed();
    for words in ["Health  31 / 48", "Mana  12 / 52", "Vitae 5%", "Burden 138%", "Wither", "Hare's Pace", "+2"] {
        assert!(rig.shows(words), "{words} among {:?}", rig.labels());
    }
    assert!(!rig.shows("Ox's Vigour") && !rig.shows("Stone Skin"));
    rig.click("+2");
    assert!(["Ox's Vigour", "surpassed", "while worn", "45:00", "Spell 9001"].iter().all(|words| rig.shows(words)));
    rig.picture("sheet-effects");
}

#[test]
fn a_click_raises_by_one_or_ten_if_it_can_be_paid_for() {
    let mut rig = on_page("Attributes");
    assert!(rig.shows("101 + 20 =") && rig.shows("Alpha, Warden"));
    rig.picture("sheet-attributes");
    rig.click("Raise Self by 10");
    assert_eq!(rig.take_actions(), []);
    for (button, experience) in [("Raise Strength by 1", 650), ("Raise Strength by 10", 132_950)] {
        rig.click(button);
        assert_eq!(
            rig.take_actions(),
            [PlayerAction::RaiseAttribute { attribute: Attribute::STRENGTH, experience }.into()]
        );
        rig.wait(6.0);
    }
}

#[test]
fn training_asks_first() {
    let mut rig = buffed();
    set_int(&mut rig, 24, 10);
    rig.key(KeyCode::F9);
    rig.picture("sheet-skills");
    let action = PlayerAction::TrainSkill { skill: Skill::MELEE_DEFENSE, credits: 10 };
    for (answer, actions) in [("No", vec![]), ("Yes", vec![action.into()])] {
        rig.click("Train Melee Defense");
        rig.click(answer);
        assert_eq!(rig.take_actions(), actions);
    }
}

#[test]
fn a_click_chooses_a_title_and_rows_out_of_sight_cost_nothing() {
    let mut rig = on_page("Titles");
    rig.picture("sheet-titles");
    rig.click("Hedge Mage");
    assert_eq!(rig.take_actions(), [PlayerAction::TitleSet { title: 5 }.into()]);
    rig.event(PlayerEvent::CharacterTitle { version: 1, shown: 2, titles: (1..900).collect() });
    assert!(rig.labels().iter().filter(|label| label.starts_with("Title ")).count() < 50);
}

#[test]
fn abandoning_a_contract_asks_first() {
    let mut rig = on_page("Contracts");
    for (id, stage) in [(1, 3), (2, 6)] {
        let contract = Contract { version: 1, id, stage, seconds_until_done: 754.0, seconds_until_repeat: 0.0 };
        rig.event(PlayerEvent::ContractTracker { contract, deleted: false, shown: false });
    }
    rig.click("Wolves at the Fold");
    assert!(rig.shows("2/3 wolves") && rig.shows("12:34"));
    rig.picture("sheet-contracts");
    rig.click("Abandon");
    assert_eq!(rig.take_actions(), []);
    rig.click("Yes");
    assert_eq!(rig.take_actions(), [PlayerAction::AbandonContract { contract: 2 }.into()]);
}

#[test]
fn the_journal_outlasts_a_restart_and_is_never_said_aloud() {
    let mut rig = on_page("Journal");
    rig.click("Your notes");
    rig.type_text("wolves at");
    rig.key(KeyCode::Enter);
    rig.click("Note where I am");
    rig.picture("sheet-journal");
    assert_eq!(rig.take_actions(), []);
    assert!(Rig::in_folder(veteran(), rig.folder.clone()).shows("wolves at\n42.0N, 33.5E"), "{:?}", rig.labels());
}

fn saved_journal(folder: &Arc<TempDir>) -> Option<String> {
    Rig::in_folder(veteran(), folder.clone()).shell.desk.recall("journal")
}

#[test]
fn typing_is_saved_every_few_seconds_and_on_quitting() {
    let mut rig = on_page("Journal");
    let folder = rig.folder.clone();
    rig.click("Your notes");
    rig.type_text("wolves");
    assert_eq!(saved_journal(&folder), None);
    rig.idle(2.2);
    rig.type_text(" at");
    assert_eq!(saved_journal(&folder).as_deref(), Some("wolves"));
    drop(rig);
    assert_eq!(saved_journal(&folder).as_deref(), Some("wolves at"));
}

/// A frame that waited for the lock would give up, and the change would be lost.
#[test]
fn a_frame_does_not_wait_for_a_save() {
    let mut rig = on_page("Journal");
    let lock = std::fs::File::open(rig.folder.path().join("characters/test/.lock")).unwrap();
    lock.lock().unwrap();
    rig.awaits_saves = false;
    rig.shell.desk.remember("journal", &"wolves");
    rig.frame();
    drop(lock);
    rig.shell.await_saves();
    assert_eq!(saved_journal(&rig.folder).as_deref(), Some("wolves"));
}

#[test]
fn lists_are_in_order_again_once_they_change() {
    let mut rig = on_page("Titles");
    let top = |rig: &mut Rig, label| rig.rect(label).top();
    assert!(top(&mut rig, "Hedge Mage") < top(&mut rig, "Warden"));
    rig.event(PlayerEvent::CharacterTitle { version: 1, shown: 2, titles: vec![2, 777, 1000].into() });
    let tops = ["Title 1000", "Title 777", "Warden"].map(|label| top(&mut rig, label));
    assert!(tops.is_sorted() && !rig.shows("Hedge Mage"), "{tops:?}");
}
