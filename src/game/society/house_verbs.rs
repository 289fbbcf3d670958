//! `/house` and `/hslist`.

use super::family::{act, word};
use super::{Bill, Command, SortOfHouse, Wait, obey};
use crate::game::combat::{self, Recall};
use crate::game::{Game, Outcome, Verb, chat};
use crate::protocol::HouseAction::{self, *};
use crate::protocol::HouseKind;

pub(super) const SORTS: &str = "cottage|villa|mansion|apartment";

pub(super) const WORDS: &[Verb] = &[
    word(&[""], "", "show your house and its upkeep", |game, _| ask(game, HouseQuery, Wait::House)),
    word(&["available"], SORTS, "list the houses for sale", list),
    word(&["buy"], "", "buy the house whose crystal you used", |game, _| obey(game, Command::Pay(Bill::Price))),
    word(&["pay", "rent"], "", "pay its upkeep", |game, _| obey(game, Command::Pay(Bill::Upkeep))),
    word(&["abandon"], "", "give up your house", |game, _| obey(game, Command::AbandonHouse)),
    word(&["recall", "re"], "", "recall to your house", |game, _| recall(game, Recall::House)),
    word(&["mansion_recall", "alleg_recall", "ma"], "", "recall to your monarch's", |game, _| {
        recall(game, Recall::Mansion)
    }),
    word(&["open"], "", "let everybody in", |game, _| admit(game, SetOpenHouseStatus { open: true })),
    word(&["close"], "", "let only guests in", |game, _| admit(game, SetOpenHouseStatus { open: false })),
    word(&["hooks"], "on|off", "show the hooks so that they can be used, or hide them", |game, text| {
        act(game, SetHooksVisibility { visible: chat::on_or_off(text)? })
    }),
    word(&["boot"], "NAME", "put a visitor out", |game, name| act(game, BootSpecificHouseGuest { name: name.into() })),
    word(&["boot -all", "boot_all"], "", "put them all out", |game, _| act(game, BootEveryone)),
    word(
        &["guest", "guest list", "guest show", "storage", "storage list", "storage show"],
        "",
        "list your guests",
        |game, _| ask(game, RequestFullGuestList, Wait::Guests),
    ),
    word(&["guest add"], "NAME", "let a player in", |game, name| admit(game, AddPermanentGuest { name: name.into() })),
    word(&["guest remove"], "NAME", "stop that", |game, name| admit(game, RemovePermanentGuest { name: name.into() })),
    word(&["guest remove_all"], "", "stop it for all", |game, _| admit(game, RemoveAllPermanentGuests)),
    word(&["guest add_allegiance"], "", "let your allegiance in", |game, _| {
        admit(game, ModifyAllegianceGuestPermission { allowed: true })
    }),
    word(&["guest remove_allegiance"], "", "stop that", |game, _| {
        admit(game, ModifyAllegianceGuestPermission { allowed: false })
    }),
    word(&["storage add"], "NAME", "let a player use your chests", |game, name| storage(game, name, true)),
    word(&["storage remove"], "NAME", "stop that", |game, name| storage(game, name, false)),
    word(&["storage add -all"], "", "let every guest use them", |game, _| admit(game, AddAllStoragePermission)),
    word(&["storage remove_all", "storage remove -all"], "", "stop that", |game, _| {
        admit(game, RemoveAllStoragePermission)
    }),
    word(&["storage add_allegiance"], "", "let your allegiance use them", |game, _| {
        admit(game, ModifyAllegianceStoragePermission { allowed: true })
    }),
    word(&["storage remove_allegiance"], "", "stop that", |game, _| {
        admit(game, ModifyAllegianceStoragePermission { allowed: false })
    }),
];

pub(super) fn list(game: &mut Game, sort: &str) -> Outcome {
    let sort = sort.trim_end_matches(['s', 'S']).parse::<SortOfHouse>().ok().filter(|&sort| sort != SortOfHouse::House);
    let sort = sort.ok_or("Say which: cottage, villa, mansion or apartment.")?;
    act(game, ListAvailableHouses { kind: HouseKind(sort as u32) })
}

fn ask(game: &mut Game, action: HouseAction, wait: Wait) -> Outcome {
    game.outbox.ask(action, wait, None);
    Ok(())
}

fn recall(game: &mut Game, recall: Recall) -> Outcome {
    game.obey(combat::Command::Recall(recall).into())
}

fn storage(game: &mut Game, name: &str, allowed: bool) -> Outcome {
    admit(game, ChangeStoragePermission { name: name.into(), allowed })
}

/// The server answers a change to the guest list in words alone, so a list that is held is asked for again.
fn admit(game: &mut Game, change: HouseAction) -> Outcome {
    game.outbox.act(change);
    if game.society.housing.guests.is_some() {
        game.outbox.act(RequestFullGuestList);
    }
    Ok(())
}
