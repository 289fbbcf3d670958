//! Visiting a vendor, buying and selling.

use super::shop::Shop;
use super::{Event, Order, Wait, barter};
use crate::codec::ObjectId;
use crate::game::{self, Game, Line, News, Outcome, items, magic, number};
use crate::protocol::{
    ChatEvent, GameEvent, ItemEvent, Lot, ObjectFlags, TradeAction, TradeEvent, Vendor, WeenieError,
};

pub(super) const NO_VENDOR: &str = "Go to a vendor first.";

/// A purchase or a sale that has been sent.
pub(super) struct Deal {
    goods: Goods,
    /// The vendor has sent the wares again, which only a deal that was made leads to.
    made: bool,
}

enum Goods {
    Bought { entries: Vec<Entry<Order>>, currency: String },
    Sold(Vec<Entry<ObjectId>>),
}

/// One line of a deal, as it stood when it was sent.
struct Entry<T> {
    what: T,
    title: String,
    price: u64,
}

fn titles<T>(entries: &[Entry<T>]) -> String {
    Vec::from_iter(entries.iter().map(|entry| &*entry.title)).join(", ")
}

fn total<T>(entries: &[Entry<T>]) -> u64 {
    entries.iter().map(|entry| entry.price).fold(0, u64::saturating_add)
}

pub(super) fn visit(game: &mut Game, vendor: ObjectId) -> Outcome {
    game.entities
        .get(vendor)
        .filter(|it| it.weenie().flags.contains(ObjectFlags::VENDOR))
        .ok_or("That is no vendor.")?;
    items::send_use(vendor, &mut game.outbox);
    game.outbox.expect(Wait::Wares, Some(vendor));
    Ok(())
}

pub(super) fn leave(game: &mut Game) {
    if let Some(shop) = game.trade.shop.take() {
        game.outbox.emit(Event::VendorClosed { vendor: shop.vendor() });
    }
}

pub(super) fn list(game: &mut Game, order: Order) -> Outcome {
    game.trade.shop.as_mut().ok_or(NO_VENDOR)?.list(order)
}

pub(super) fn list_components(game: &mut Game) -> Outcome {
    let shortfall = magic::shortfall(game);
    let shop = game.trade.shop.as_mut().ok_or(NO_VENDOR)?;
    if shortfall.is_empty() {
        return Err("You are short of no component. /want says how many you want of each.".into());
    }
    let mut unsold = Vec::new();
    for short in shortfall {
        match shop.wares().iter().find(|ware| ware.weenie.class == short.class) {
            Some(ware) => {
                let order = Order { ware: ware.object, amount: short.missing.min(ware.stock.unwrap_or(u32::MAX)) };
                shop.list(order)?;
            }
            None => unsold.push(short.name),
        }
    }
    if !shop.shopping_list().is_empty() {
        let (price, currency) = (number(shop.total(shop.shopping_list())), shop.currency());
        game.outbox.show(Line::notice(format!("Your shopping list comes to {price} {currency}. /buy buys it.")));
    }
    if unsold.is_empty() { Ok(()) } else { Err(format!("This vendor does not sell: {}.", unsold.join(", ")).into()) }
}

/// A second press of the button must not buy twice.
fn free_shop(game: &Game) -> Outcome<&Shop> {
    let shop = game.trade.shop().ok_or(NO_VENDOR)?;
    if game.outbox.awaits(Wait::Deal).is_some() {
        Err("The last deal is still being settled.".into())
    } else {
        Ok(shop)
    }
}

pub(super) fn buy(game: &mut Game, orders: Vec<Order>) -> Outcome {
    let shop = free_shop(game)?;
    if orders.is_empty() || orders.iter().any(|order| order.amount == 0) {
        return Err("Choose what to buy, and at least one of each.".into());
    }
    // ACE charges for a second-hand ware as often as it is named, and hands it over once.
    for order in &orders {
        let amounts = orders.iter().filter(|other| other.ware == order.ware).map(|other| other.amount);
        shop.check(Order { amount: amounts.fold(0, u32::saturating_add), ..*order })?;
    }
    let entry = |&order: &Order| {
        let ware = shop.check(order)?;
        let title = items::title_of(&ware.weenie, order.amount).into_owned();
        Ok(Entry { what: order, title, price: shop.price(ware, order.amount) })
    };
    let entries = orders.iter().map(entry).collect::<Outcome<Vec<_>>>()?;
    let (price, purse, currency) = (total(&entries), shop.purse(game), shop.currency().to_owned());
    if price > purse {
        let has_notes = shop.currency_class() == 0 && game.belongings().carried().any(|it| items::is_note(it.weenie()));
        let hint = if has_notes { " Sell a trade note first." } else { "" };
        return Err(format!("That costs {} {currency}, and you have {}.{hint}", number(price), number(purse)).into());
    }
    let lots = orders.iter().map(|order| Lot { amount: order.amount, object: order.ware }).collect();
    let vendor = shop.vendor();
    let action = TradeAction::Buy { vendor, lots, currency: Some(shop.currency_class()) };
    send(game, vendor, action, Goods::Bought { entries, currency });
    Ok(())
}

/// What the vendor pays for a thing of the player's, or why it cannot be sold.
pub fn check_sale(game: &Game, object: ObjectId) -> Outcome<u64> {
    let (shop, weenie) = (game.trade.shop().ok_or(NO_VENDOR)?, barter::describe_spare(game, object)?);
    if weenie.flags.contains(ObjectFlags::RETAINED) {
        return Err(format!("The {} is retained, and cannot be sold.", weenie.name).into());
    }
    shop.bid(weenie)
}

pub(super) fn quote(game: &mut Game, object: ObjectId) -> Outcome {
    let (price, weenie) = (check_sale(game, object)?, barter::describe_spare(game, object)?);
    let line = format!("The vendor pays {} pyreals for the {}.", number(price), items::title(weenie));
    game.outbox.show(Line::notice(line));
    Ok(())
}

/// If one cannot be sold, none is.
pub(super) fn sell(game: &mut Game, objects: &[ObjectId]) -> Outcome {
    let (vendor, mut lots, mut sold) = (free_shop(game)?.vendor(), Vec::<Lot>::new(), Vec::new());
    for &object in objects {
        let (price, weenie) = (check_sale(game, object)?, barter::describe_spare(game, object)?);
        if !lots.iter().any(|lot| lot.object == object) {
            lots.push(Lot { amount: items::amount(weenie), object });
            sold.push(Entry { what: object, title: items::title(weenie).into_owned(), price });
        }
    }
    if lots.is_empty() {
        return Err("Choose what to sell.".into());
    }
    send(game, vendor, TradeAction::Sell { vendor, lots: lots.into() }, Goods::Sold(sold));
    Ok(())
}

fn send(game: &mut Game, vendor: ObjectId, action: TradeAction, goods: Goods) {
    game.outbox.ask(action, Wait::Deal, Some(vendor));
    game.trade.deal = Some(Deal { goods, made: false });
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        News::Event(GameEvent::Trade(TradeEvent::ApproachVendor(vendor))) => show_wares(game, vendor),
        News::UseDone { error, .. } if error != WeenieError::NONE => {
            game.outbox.answered(Wait::Wares);
            refused(game);
        }
        News::UseDone { .. } => settle(game),
        News::Event(&GameEvent::Item(ItemEvent::InventoryServerSaveFailed { object, .. }))
            if object == game.player_id() =>
        {
            refused(game);
        }
        News::Event(GameEvent::Chat(ChatEvent::WeenieError { error: WeenieError::TOO_BUSY })) => {
            game.outbox.answered(Wait::Wares);
        }
        News::GaveUp(game::Wait::Trade(Wait::Deal)) => game.trade.deal = None,
        News::Tick if game.trade.shop().is_some_and(|shop| !game.is_in_reach(shop.vendor())) => leave(game),
        News::Teleported | News::Died => leave(game),
        _ => {}
    }
}

fn show_wares(game: &mut Game, terms: &Vendor) {
    game.outbox.answered(Wait::Wares);
    if let Some(mut deal) = game.trade.deal.take() {
        deal.made = true;
        strike_off_missed(game, &mut deal.goods, terms);
        game.trade.deal = Some(deal);
    }
    let earlier = match game.trade.shop() {
        Some(shop) if shop.vendor() == terms.object => shop.shopping_list().to_vec(),
        // The player left without waiting for the answer.
        None if game.trade.deal.is_some() => return,
        _ => {
            leave(game);
            game.outbox.emit(Event::VendorOpened { vendor: terms.object });
            Vec::new()
        }
    };
    game.trade.shop = Some(Box::new(Shop::new(terms.clone(), earlier)));
}

/// ACE passes over a second-hand ware that somebody else has bought, and makes the deal for the rest, even if that is
/// nothing. Its own stock stays on the list, and a second-hand ware is handed over under the id that it had there.
fn strike_off_missed(game: &mut Game, goods: &mut Goods, terms: &Vendor) {
    let Goods::Bought { entries, .. } = goods else { return };
    let was_there = |object| game.belongings().owns(object) || terms.wares.iter().any(|ware| ware.object == object);
    let missed: Vec<_> = entries.extract_if(.., |entry| !was_there(entry.what.ware)).collect();
    if !missed.is_empty() {
        game.outbox.show(Line::refusal(format_args!("The vendor no longer had: {}.", titles(&missed))));
    }
}

fn refused(game: &mut Game) {
    if game.trade.deal.take().is_some() {
        game.outbox.answered(Wait::Deal);
        game.outbox.show(Line::refusal("The vendor did not make the deal."));
        game.outbox.emit(Event::DealRefused);
    }
}

/// ACE passes over a thing that it will not buy, and buys the rest.
fn settle(game: &mut Game) {
    let Some(deal) = game.trade.deal.take_if(|deal| deal.made) else { return };
    game.outbox.answered(Wait::Deal);
    match deal.goods {
        Goods::Bought { entries, .. } if entries.is_empty() => game.outbox.emit(Event::DealRefused),
        Goods::Bought { entries, currency } => {
            let (orders, price) = (Vec::from_iter(entries.iter().map(|entry| entry.what)), total(&entries));
            orders.iter().for_each(|&order| _ = list(game, Order { amount: 0, ..order }));
            game.outbox.show(Line::notice(format!("You buy {} for {} {currency}.", titles(&entries), number(price))));
            game.outbox.emit(Event::Bought { orders, price });
        }
        Goods::Sold(mut entries) => {
            entries.retain(|entry| !game.belongings().owns(entry.what));
            let price = total(&entries);
            game.outbox.show(Line::notice(format!("You sell {} for {} pyreals.", titles(&entries), number(price))));
            game.outbox.emit(Event::Sold { objects: entries.iter().map(|entry| entry.what).collect(), price });
        }
    }
}
