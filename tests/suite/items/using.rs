//! Using things, answering questions, shortcuts, books and salvage.

use acdream::codec::ObjectId;
use acdream::game::items::Command;
use acdream::game::sheet::{self, Switch};
use acdream::protocol::*;
use serde_json::json;

use super::kit::*;
use crate::harness::Harness;

fn answer(kind: Confirmation, context: u32, accepted: bool) -> [PlayerAction; 1] {
    [PlayerAction::ConfirmationResponse { kind, context, accepted }]
}

#[test]
fn part_of_a_name_uses_only_fixtures() {
    let mut harness = Harness::empty_handed();
    harness.stock_pack([thing("Wine Gem").with(|it| it.usable = Some(8))]);
    harness.assert_refused("/use wine", "Give the whole name of a thing that you carry.");
    harness.assert_refused("/use beer", "There is nothing like that nearby to use.");
    harness.type_line("/use wine gem");
    harness.assert_sent([ItemAction::Use { object: id("Wine Gem") }]);
    let hidden = ObjectFlags::STUCK | ObjectFlags::UI_HIDDEN;
    harness.set_down(thing("Wine Trap").flagged(hidden).with(|it| it.usable = Some(0x20)));
    harness.assert_refused("/use wine", "Give the whole name of a thing that you carry.");
    harness.set_down(thing("Wine Cask").flagged(ObjectFlags::STUCK).with(|it| it.usable = Some(0x20)));
    harness.type_line("/use wine");
    harness.assert_sent([ItemAction::Use { object: id("Wine Cask") }]);
}

#[test]
fn a_kit_asks_for_its_target_and_a_second_press_means_oneself() {
    let mut harness = Harness::empty_handed();
    harness.stock_pack([thing("Kit").used_on(ItemType::CREATURE), thing("Cork")]);
    harness.assert_refused("/use kit", "Choose what to use the Kit on.");
    harness.command(Command::Use(id("Kit")));
    harness.assert_sent([ItemAction::UseWithTarget { object: id("Kit"), target: harness.player() }]);
    assert_eq!(harness.game.items().aiming(), None);
    harness.assert_refused("/useon kit, cork", "The Kit cannot be used on Cork.");
}

#[test]
fn what_could_destroy_its_target_asks_first() {
    let stone = || thing("Tool").of(ItemType::MANA_STONE);
    let iron = || thing("Tool").of(ItemType::TINKERING_MATERIAL);
    let charged = stone().with(|it| it.icon_effects = Some(1));
    for (tool, odds_shown, asks) in
        [(stone(), true, true), (charged, false, false), (iron(), false, true), (iron(), true, false)]
    {
        let mut harness = Harness::empty_handed();
        harness.stock_pack([tool.used_on(ItemType::MELEE_WEAPON), blade("Sword")]);
        harness.command(sheet::Command::SetSwitch(Switch::ConfirmCrafting, odds_shown));
        harness.sent.clear();
        for line in if asks { &["/useon tool, sword", "/no", "/yes", "/useon tool, sword"][..] } else { &[] } {
            harness.type_line(line);
            harness.assert_silent();
        }
        harness.type_line(if asks { "/yes" } else { "/useon tool, sword" });
        harness.assert_sent([ItemAction::UseWithTarget { object: id("Tool"), target: id("Sword") }]);
    }
}

#[test]
fn gauging_mana_does_not_leave_the_thing_as_the_target_of_admin_commands() {
    let mut harness = Harness::empty_handed();
    harness.stock_pack([thing("Ring")]);
    harness.type_line("/mana ring");
    harness.assert_sent([id("Ring"), ObjectId::NONE].map(|object| ItemAction::QueryItemMana { object }));
}

#[test]
fn every_kind_of_confirmation_is_shown_and_answered_as_asked() {
    let mut harness = Harness::empty_handed();
    for (kind, context) in (1..=8).map(Confirmation).zip(70..) {
        (0..2).for_each(|_| harness.event(PlayerEvent::ConfirmationRequest { kind, context, text: "Ann".into() }));
        assert!(harness.last_line().starts_with("Ann ") && harness.last_line().ends_with("(/yes or /no)"));
        harness.type_line(if context % 2 == 0 { "/yes" } else { "/no" });
        harness.assert_sent(answer(kind, context, context % 2 == 0));
        harness.assert_refused("/yes", "There is no question to answer.");
    }
}

#[test]
fn a_yes_goes_to_the_question_that_was_last_shown() {
    let mut harness = Harness::empty_handed();
    harness.event(PlayerEvent::ConfirmationRequest { kind: Confirmation::FELLOWSHIP, context: 5, text: "Ann".into() });
    harness.stock_pack([thing("Stone").of(ItemType::MANA_STONE).used_on(ItemType::MELEE_WEAPON), blade("Sword")]);
    harness.type_line("/useon stone, sword");
    harness.event(PlayerEvent::ConfirmationRequest { kind: Confirmation::YES_OR_NO, context: 6, text: "Sure?".into() });
    assert!(harness.last_line().contains("Destroy the Sword"));
    harness.type_line("/no");
    let invitation = json!({ "kind": "fellowship", "text": "Ann invites you to join a fellowship. Accept?" });
    assert_eq!(harness.query("question"), invitation);
    harness.type_line("/yes");
    harness.assert_sent(answer(Confirmation::FELLOWSHIP, 5, true));
    assert_eq!(harness.last_line(), "Sure? (/yes or /no)");
}

#[test]
fn a_withdrawn_question_is_declined_where_ace_would_wait_for_ever() {
    for (kind, declined) in [(Confirmation::CRAFT, true), (Confirmation::FELLOWSHIP, false)] {
        let mut harness = Harness::empty_handed();
        harness.event(PlayerEvent::ConfirmationRequest { kind, context: 3, text: "Well?".into() });
        for declines in [declined, false] {
            harness.event(PlayerEvent::ConfirmationDone { kind, context: 3 });
            assert_eq!(harness.game.items().question(), None);
            harness.assert_sent(answer(kind, 3, false).into_iter().filter(|_| declines));
        }
    }
}

fn added(index: u32, name: &str) -> PlayerAction {
    PlayerAction::AddShortcut(Shortcut { index, object: id(name), ..Default::default() })
}

#[test]
fn shortcuts_come_from_the_server_and_go_back_to_it() {
    let mut harness = Harness::empty_handed();
    let kept = [(13, "Potion"), (2, "Gone"), (4000, "Sword")];
    let kept = kept.map(|(index, name)| Shortcut { index, object: id(name), ..Default::default() });
    let options = PlayerOptions { shortcuts: Some(kept.to_vec().into()), ..Default::default() };
    harness.event(PlayerEvent::PlayerDescription(PlayerDescription { options, ..Default::default() }.into()));
    harness.stock_pack([thing("Potion").stack(1), thing("Potion#2").stack(9), blade("Sword")]);
    harness.sent.clear();
    harness.assert_refused("/shortcut 3", "There is nothing on shortcut 3.");
    harness.assert_refused("/shortcut 19, sword", "Shortcuts are numbered from 1 to 18.");
    harness.type_line("/shortcut 14");
    harness.assert_sent([ItemAction::Use { object: id("Potion") }]);

    harness.receive(ItemMessage::InventoryRemoveObject { object: id("Potion") });
    harness.assert_sent([PlayerAction::RemoveShortcut { index: 13 }, added(13, "Potion#2")]);
    harness.type_line("/shortcut 1, sword");
    harness.type_line("/shortcut 14, none");
    harness.assert_sent([added(0, "Sword"), PlayerAction::RemoveShortcut { index: 13 }]);
    assert_eq!(harness.query("shortcuts")[0], json!(id("Sword")));
}

#[test]
fn a_book_fetches_its_missing_pages_and_is_read_back_after_a_change() {
    let mut harness = Harness::empty_handed();
    let (me, diary) = (harness.player(), id("Diary"));
    harness.stock_pack([thing("Diary").flagged(ObjectFlags::BOOK)]);
    harness.assert_refused("/addpage", "Open a book first.");
    harness.event(book(&[(ObjectId(9), Some("Theirs")), (me, None)]));
    harness.assert_sent([BookAction::BookPageData { book: diary, page: 1 }]);
    let content = Page { author: me, text: Some("Mine".into()), ..Default::default() }.into();
    harness.event(BookEvent::BookPageDataResponse { book: diary, page: 1, content });
    assert_eq!(harness.events.last().unwrap().sentence().unwrap(), "Diary\n[Page 1]\nTheirs\n[Page 2]\nMine");

    harness.assert_refused("/write 1, Rubbish", "Only its author can change that page.");
    harness.assert_refused("/deletepage 3", "The book has no such page.");
    harness
        .assert_refused(&format!("/write 2, {}", "a".repeat(401)), "A page of this book holds 400 characters at most.");
    harness.type_line("/write 2, Well, well");
    harness.assert_sent([BookAction::BookModifyPage { book: diary, page: 1, text: "Well, well".into() }]);
    harness.event(BookEvent::BookModifyPageResponse { book: diary, page: 1, success: true });
    harness.assert_sent([BookAction::BookData { book: diary }]);
    assert_eq!(harness.query("book")["pages"][1]["text"], "Mine");
}

#[test]
fn salvage_takes_all_that_is_named_or_nothing() {
    let mut harness = Harness::empty_handed();
    let relic = blade("Relic").iron().flagged(ObjectFlags::RETAINED);
    harness.stock_pack([blade("Axe").iron(), blade("Axe#2").iron(), thing("Cork"), relic]);
    harness.put_on(blade("Sword").iron(), Slots::MELEE_WEAPON);
    harness.assert_refused("/salvage axe", "You need an Ust to salvage with.");
    harness.stock_pack([thing("Ust").of(ItemType::TINKERING_TOOL)]);
    harness.assert_refused("/salvage", "Choose something to salvage.");
    harness.assert_refused("/salvage axe, cork", "The Cork has nothing to salvage.");
    harness.assert_refused("/salvage relic", "The Relic is retained.");
    harness.assert_refused("/salvage sword", "The Sword is equipped.");
    harness.type_line("/salvage iron axe, iron axe");
    let objects = vec![id("Axe"), id("Axe#2")].into();
    harness.assert_sent([ItemAction::CreateTinkeringTool { tool: id("Ust"), objects }]);
}

#[test]
fn salvage_spares_a_full_bag_and_pours_the_others_first() {
    let mut harness = Harness::empty_handed();
    let bag = |name, units| thing(name).of(ItemType::TINKERING_MATERIAL).iron().with(|it| it.structure = Some(units));
    let ust = thing("Ust").of(ItemType::TINKERING_TOOL);
    harness.stock_pack([ust, blade("Axe").iron(), bag("Salvage (99)", 99), bag("Salvage (100)", 100)]);
    harness.assert_refused("/salvage axe, salvage (100)", "The Salvage (100) is a full bag already.");
    harness.type_line("/salvage axe, salvage (99)");
    let objects = vec![id("Salvage (99)"), id("Axe")].into();
    harness.assert_sent([ItemAction::CreateTinkeringTool { tool: id("Ust"), objects }]);
}
