//! Titles, contracts, age, and the options that the server keeps.

use std::collections::BTreeSet;

use acdream::dat::name_hash;
use acdream::game::sheet::{Command, Switch};
use acdream::protocol::*;
use serde_json::json;
use strum::IntoEnumIterator;

use super::*;

#[test]
fn a_name_hashes_as_in_the_retail_files() {
    // As two other programs' tests read them from those files.
    let names = ["ID_CharacterTitle_Adventurer", "ID_CharacterTitle_War_Mage"];
    assert_eq!(names.map(name_hash), [0x0BC4_BE42, 0x0543_AF05]);
}

#[test]
fn a_title_is_shown_once_the_server_agrees_and_only_if_earned() {
    let mut harness = veteran();
    harness.event(PlayerEvent::CharacterTitle { version: 1, shown: 2, titles: vec![2, 5].into() });
    harness.event(PlayerEvent::UpdateTitle { title: 900, shown: false });
    harness.type_line("/title");
    assert_eq!(harness.last_line(), "Warden\nHedge Mage\nTitle 900");

    harness.command(Command::ShowTitle(3));
    harness.type_line("/title hedge");
    assert_eq!(harness.take_actions(), [PlayerAction::TitleSet { title: 5 }.into()]);
    assert_eq!(harness.query("sheet")["title"], "Warden");
    harness.event(PlayerEvent::UpdateTitle { title: 5, shown: true });
    assert_eq!(harness.query("titles")[1], json!({ "title": 5, "name": "Hedge Mage", "shown": true }));
}

#[test]
fn contracts_count_progress_and_time() {
    let mut harness = veteran();
    let contract =
        |id, stage| Contract { version: 1, id, stage, seconds_until_done: 50.0, seconds_until_repeat: 900.0 };
    let contracts = [contract(1, 3), contract(2, 6), contract(77, 1)].into_iter().map(|it| (it.id, it)).collect();
    harness.event(PlayerEvent::ContractTrackerTable { contracts });
    harness.wait(10.0);
    harness.type_line("/contracts");
    assert_eq!(harness.last_line(), "The Barrow: Done\nWolves at the Fold: 2/3 wolves\nContract 77: Available");
    let seconds: Vec<_> = harness.game.figures().quests().map(|quest| quest.seconds.map(f64::round)).collect();
    assert_eq!(seconds, [Some(890.0), Some(40.0), None]);

    harness.type_line("/contracts abandon wolves");
    assert_eq!(harness.take_actions(), [PlayerAction::AbandonContract { contract: 2 }.into()]);
    harness.event(PlayerEvent::ContractTracker { contract: contract(2, 6), deleted: true, shown: false });
    assert_eq!(harness.query("contracts").as_array().unwrap().len(), 2);
}

#[test]
fn age_and_birth_are_asked_of_the_server() {
    let mut harness = veteran();
    ["/age", "/birth"].into_iter().for_each(|line| harness.type_line(line));
    assert_eq!(harness.take_actions().iter().map(Message::name).collect::<Vec<_>>(), ["QueryAge", "QueryBirth"]);
    harness.event(PlayerEvent::QueryAgeResponse { name: "".into(), age: "2d 3h".into() });
    assert_eq!(harness.last_line(), "You have played for 2d 3h.");
}

#[test]
fn aces_default_options_read_as_it_names_them() {
    let options = PlayerOptions { switches: 1_355_064_650, more_switches: Some(9_733_888), ..Default::default() };
    let harness = described(PlayerDescription { options, ..Default::default() });
    let on: BTreeSet<_> = Switch::iter().filter(|&it| harness.game.sheet().is_on(it)).map(Switch::name).collect();
    let expected = "repeat_attacks ignore_fellowship accept_gifts auto_target share_experience charge_attack \
        hear_allegiance hear_general hear_trade hear_lfg lead_missiles confirm_rares show_helm show_cloak";
    assert_eq!(on, expected.split(' ').collect());
}

#[test]
fn an_option_is_set_alone_or_with_its_opposite() {
    let mut harness = veteran();
    let set = |option, on| GameAction::from(PlayerAction::SetSingleCharacterOption { option, on });
    for line in ["/option ignore_fellowship on", "/option Accept Fellowship ON", "/option show_helm"] {
        harness.type_line(line);
    }
    assert_eq!(harness.take_actions(), [set(0x02, true), set(0x02, false), set(0x12, true)]);
    let options = harness.query("options");
    assert_eq!([&options["ignore_fellowship"], &options["accept_fellowship"]], [false, true]);
}
