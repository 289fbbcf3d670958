//! Trade's command lines.

use super::barter::{CHANGED, NO_TRADE, describe_spare};
use super::dealing::NO_VENDOR;
use super::{Command, Order, obey};
use crate::codec::ObjectId;
use crate::game::{Game, Outcome, Verb, items};
use crate::protocol::ObjectFlags;

pub(in crate::game) const VERBS: &[Verb] = &[
    Verb { names: &["vendor"], usage: "NAME | close", help: "go to a vendor and see the wares, or leave", run: vendor },
    Verb {
        names: &["ware"],
        usage: "WARE",
        help: "examine one of the vendor's wares",
        run: |game, name| game.obey(items::Command::Examine(find_ware(game, name)?).into()),
    },
    Verb { names: &["buy"], usage: "[[N] WARE, ...]", help: "buy these, or else your shopping list", run: buy },
    Verb {
        names: &["quote"],
        usage: "ITEM",
        help: "ask what the vendor pays for it",
        run: |game, name| obey(game, Command::Quote(game.find_owned(name)?)),
    },
    Verb { names: &["sell"], usage: "ITEM, ...", help: "sell these; a stack goes whole", run: sell },
    Verb {
        names: &["fillcomps"],
        usage: "",
        help: "put the components that you are short of on the shopping list",
        run: |game, _| obey(game, Command::ListComponents),
    },
    Verb {
        names: &["barter"],
        usage: "PLAYER | clear | close",
        help: "start a secure trade, empty both offers, or end it",
        run: barter,
    },
    Verb { names: &["offer"], usage: "ITEM, ...", help: "add these to your side of the trade", run: offer },
    Verb { names: &["accept"], usage: "[REVISION]", help: "accept the trade as it stands", run: accept },
    Verb {
        names: &["decline"],
        usage: "",
        help: "take back your acceptance",
        run: |game, _| obey(game, Command::Decline),
    },
];

/// Only a comma with a space after it divides, since there is one in "Trade Note (1,000)".
fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(", ").map(str::trim).filter(|entry| !entry.is_empty())
}

fn vendor(game: &mut Game, name: &str) -> Outcome {
    if name.eq_ignore_ascii_case("close") {
        return obey(game, Command::LeaveVendor);
    }
    let vendor = game.find_among(name, |it| it.weenie().flags.contains(ObjectFlags::VENDOR))?;
    obey(game, Command::Visit(vendor))
}

fn find_ware(game: &Game, text: &str) -> Outcome<ObjectId> {
    let shop = game.trade.shop().ok_or(NO_VENDOR)?;
    let by_id = text.parse().ok().filter(|&id| shop.ware(id).is_some()).map(Ok);
    let by_name = || items::pick_by_name(text, shop.wares().iter().map(|ware| (ware.object, &ware.weenie)));
    by_id.or_else(by_name).unwrap_or_else(|| Err(format!("There is no ware named \"{text}\".").into()))
}

fn buy(game: &mut Game, text: &str) -> Outcome {
    let shop = game.trade.shop().ok_or(NO_VENDOR)?;
    let order = |entry| {
        let (amount, name) = items::counted(entry);
        Ok(Order { ware: find_ware(game, name)?, amount: amount.unwrap_or(1) })
    };
    let orders = if text.is_empty() {
        shop.shopping_list().to_vec()
    } else {
        entries(text).map(order).collect::<Outcome<_>>()?
    };
    obey(game, Command::Buy(orders))
}

/// A name that is given twice means two things. Of two with one name, the one that is not equipped is meant. The name
/// is settled among all that is owned, or "Dagger" would mean the Dagger of Frost once the plain one was equipped.
fn find_spares(game: &Game, names: &str) -> Outcome<Vec<ObjectId>> {
    let whole_name = |id| game.entities.get(id).map(|it| items::title_of(it.weenie(), 1));
    let mut objects = Vec::new();
    for name in entries(names) {
        let meant = whole_name(game.find_owned(name)?);
        let fits = |id| !objects.contains(&id) && whole_name(id) == meant;
        let spare = game.find_owned_among(name, |id| fits(id) && describe_spare(game, id).is_ok());
        let object = spare.or_else(|_| game.find_owned_among(name, fits))?;
        objects.push(object);
    }
    if objects.is_empty() { Err("Say which of your things.".into()) } else { Ok(objects) }
}

fn sell(game: &mut Game, names: &str) -> Outcome {
    obey(game, Command::Sell(find_spares(game, names)?))
}

fn barter(game: &mut Game, text: &str) -> Outcome {
    let command = match &*text.to_lowercase() {
        "clear" => Command::ClearOffers,
        "close" => Command::EndBarter,
        _ => Command::Barter { partner: game.find_among(text, |it| it.id().is_player())?, offering: None },
    };
    obey(game, command)
}

fn offer(game: &mut Game, names: &str) -> Outcome {
    find_spares(game, names)?.into_iter().try_for_each(|object| obey(game, Command::Offer(object)))
}

/// A script names the revision that it has read. A person is given time to read it.
fn accept(game: &mut Game, text: &str) -> Outcome {
    let barter = game.trade.barter().ok_or(NO_TRADE)?;
    let revision = match text {
        "" => barter.is_settled().then_some(barter.revision).ok_or(CHANGED)?,
        _ => text.parse().map_err(|_| "Give the trade's revision number, or nothing.")?,
    };
    obey(game, Command::Accept { revision })
}
