//! `/house` and `/hslist`.

use super::family::act;
use super::{Bill, Command, SortOfHouse, Wait, obey};
use crate::game::combat::{self, Recall};
use crate::game::verb::verb;
use crate::game::{Game, Outcome, Verb, chat};
use crate::protocol::HouseAction::{self, *};
use crate::protocol::HouseKind;

pub(super) const SORTS: &str = "cottage|villa|mansion|apartment";

pub(super) const WORDS: &[Verb] = &[
    verb(&[""], "", "show your house and its upkeep", |game, _| ask(game, HouseQuery, Wait::House)),
    verb(&["available"], SORTS, "list the houses for sale", list),
    verb(&["buy"], "", "buy the house whose crystal you used", |game, _| obey(game, Command::Pay(Bill::Price))),
    verb(&["pay", "rent"], "", "pay its upkeep", |game, _| obey(game, Command::Pay(Bill::Upkeep))),
    verb(&["abandon"], "", "give up your house", |game, _| obey(game, Command::AbandonHouse)),
    verb(&["recall", "re"], "", "recall to your house", |game, _| recall(game, Recall::House)),
    verb(&["mansion_recall", "alleg_recall", "ma"], "", "recall to your monarch's", |game, _| {
        recall(game, Recall::Mansion)
    }),
    verb(&["open"], "", "let everybody in", |game, _| admit(game, SetOpenHouseStatus { open: true })),
    verb(&["close"], "", "let only guests in", |game, _| admit(game, SetOpenHouseStatus { open: false })),
    verb(&["hooks"], "on|off", "show the hooks so that they can be used, or hide them", |game, text| {
        act(game, SetHooksVisibility { visible: chat::on_or_off(text)? })
    }),
    verb(&["boot"], "NAME", "put a visitor out", |game, name| act(game, BootSpecificHouseGuest { name: name.into() })),
    verb(&["boot -all", "boot_all"], "", "put them all out", |game, _| act(game, BootEveryone)),
    verb(
        &["guest", "guest list", "guest show", "storage", "storage list", "storage show"],
        "",
        "list your guests",
        |game, _| ask(game, RequestFullGuestList, Wait::Guests),
    ),
    verb(&["guest add"], "NAME", "let a player in", |game, name| admit(game, AddPermanentGuest { name: name.into() })),
    verb(&["guest remove"], "NAME", "stop that", |game, name| admit(game, RemovePermanentGuest { name: name.into() })),
    verb(&["guest remove_all"], "", "stop it for all", |game, _| admit(game, RemoveAllPermanentGuests)),
    verb(&["guest add_allegiance"], "", "let your allegiance in", |game, _| {
        admit(game, ModifyAllegianceGuestPermission { allowed: true })
    }),
    verb(&["guest remove_allegiance"], "", "stop that", |game, _| {
        admit(game, ModifyAllegianceGuestPermission { allowed: false })
    }),
    verb(&["storage add"], "NAME", "let a player use your chests", |game, name| storage(game, name, true)),
    verb(&["storage remove"], "NAME", "stop that", |game, name| storage(game, name, false)),
    verb(&["storage add -all"], "", "let every guest use them", |game, _| admit(game, AddAllStoragePermission)),
    verb(&["storage remove_all", "storage remove -all"], "", "stop that", |game, _| {
        admit(game, RemoveAllStoragePermission)
    }),
    verb(&["storage add_allegiance"], "", "let your allegiance use them", |game, _| {
        admit(game, ModifyAllegianceStoragePermission { allowed: true })
    }),
    verb(&["storage remove_allegiance"], "", "stop that", |game, _| {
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
