//! Secure trade with another player.
//!
//! ACE takes an acceptance to be of whatever is offered when it arrives. So one that may have crossed with a change is
//! taken back at once.

use serde::Serialize;

use super::{Event, Wait};
use crate::codec::ObjectId;
use crate::entity::{EntityView, TICKS_PER_SECOND};
use crate::game::{self, Game, Line, News, Outbox, Outcome, items};
use crate::protocol::{
    ChatEvent, Content, ContentKind, GameEvent, ItemEvent, List, TradeAction, TradeEvent, TradeSide, WeenieDescription,
    WeenieError,
};

pub(super) const NO_TRADE: &str = "You are not trading with anyone.";
pub(super) const CHANGED: &str = "The offer has just changed. Look at it again before you accept.";

/// How long a change by the partner takes to count as seen.
const SETTLING_TICKS: u64 = 3 * TICKS_PER_SECOND / 2;
/// More than any character can carry.
const MOST_OFFERED: usize = 1024;
const COMPLETE: WeenieError = WeenieError(0x529);
/// The notices about trade, from "ignoring requests" to "out of sync".
const HINDRANCES: std::ops::RangeInclusive<u32> = 0x44C..=0x45B;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Offer {
    pub objects: Vec<ObjectId>,
    /// Whoever makes this offer has accepted the other.
    pub accepted: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Barter {
    pub partner: ObjectId,
    pub own: Offer,
    pub theirs: Offer,
    /// It rises with each change to either offer.
    pub revision: u32,
    #[serde(skip)]
    unsettled_ticks: u64,
    #[serde(skip)]
    opened_by_player: bool,
    #[serde(skip)]
    stamp: f64,
}

impl Barter {
    /// The partner has changed nothing for long enough that the player cannot have missed it.
    pub fn is_settled(&self) -> bool {
        self.unsettled_ticks == 0
    }

    fn partner_changed(&mut self, outbox: &mut Outbox) {
        if outbox.answered(Wait::Acceptance).is_some() || self.own.accepted {
            outbox.act(TradeAction::DeclineTrade);
            outbox.show(Line::refusal("The offer changed, so your acceptance is taken back."));
        }
        (self.own.accepted, self.unsettled_ticks) = (false, SETTLING_TICKS);
        self.revision = self.revision.wrapping_add(1);
    }

    fn follow(&mut self, event: &TradeEvent, outbox: &mut Outbox) {
        match *event {
            TradeEvent::AddToTrade { object, side: TradeSide::OWN, .. } => {
                outbox.answered(Wait::Offer);
                self.own.add(object);
                (self.own.accepted, self.theirs.accepted, self.revision) =
                    (false, false, self.revision.wrapping_add(1));
            }
            TradeEvent::AddToTrade { object, .. } => {
                self.theirs.add(object);
                self.theirs.accepted = false;
                self.partner_changed(outbox);
            }
            TradeEvent::TradeFailure { object, error } => {
                outbox.answered(Wait::Offer);
                outbox.show(Line::of_error(error, "").or_else(|| Some(Line::refusal("That cannot be traded."))));
                self.own.objects.retain(|&offered| offered != object);
                (self.own.accepted, self.theirs.accepted) = (false, false);
            }
            TradeEvent::AcceptTrade { player } | TradeEvent::DeclineTrade { player } => {
                let offer = if player == self.partner { &mut self.theirs } else { &mut self.own };
                offer.accepted = matches!(event, TradeEvent::AcceptTrade { .. });
                if player != self.partner && offer.accepted {
                    outbox.answered(Wait::Acceptance);
                }
            }
            TradeEvent::ResetTrade { .. } | TradeEvent::ClearTradeAcceptance => {
                // With the second, ACE empties both offers and does not say so. Asking for that makes it sure.
                if *event == TradeEvent::ClearTradeAcceptance {
                    outbox.act(TradeAction::ResetTrade);
                }
                (self.own, self.theirs) = Default::default();
                self.partner_changed(outbox);
            }
            _ => return,
        }
        outbox.emit(Event::TradeChanged(self.clone()));
    }
}

impl Offer {
    fn add(&mut self, object: ObjectId) {
        if self.objects.len() < MOST_OFFERED && !self.objects.contains(&object) {
            self.objects.push(object);
        }
    }

    fn contents(&self) -> Option<List<Content>> {
        Some(self.objects.iter().map(|&object| Content { object, kind: ContentKind::ITEM }).collect())
    }
}

/// A thing that the player can part with, knowing what goes.
pub(super) fn describe_spare(game: &Game, object: ObjectId) -> Outcome<&WeenieDescription> {
    let belongings = game.belongings();
    let item = game.entities.get(object).filter(|_| belongings.owns(object)).ok_or("You do not have that.")?;
    let hindrance = match () {
        _ if belongings.is_worn(object) => "is equipped. Take it off first",
        _ if !belongings.items_in(object).is_empty() => "must be emptied first",
        _ if game.trade.barter().is_some_and(|barter| barter.own.objects.contains(&object)) => "is on offer in a trade",
        _ => return Ok(item.weenie()),
    };
    Err(format!("The {} {hindrance}.", item.name()).into())
}

pub(super) fn open(game: &mut Game, partner: ObjectId, offering: Option<ObjectId>) -> Outcome {
    match game.trade.barter() {
        Some(barter) if barter.partner == partner => return offering.map_or(Ok(()), |object| offer(game, object)),
        Some(_) => return Err("You are trading with somebody else.".into()),
        None if !partner.is_player() || partner == game.player_id() => {
            return Err("You can trade only with another player.".into());
        }
        None => {}
    }
    game.outbox.ask(TradeAction::OpenTradeNegotiations { partner }, Wait::Partner, Some(partner));
    game.trade.offering = offering;
    Ok(())
}

pub(super) fn offer(game: &mut Game, object: ObjectId) -> Outcome {
    let place = game.trade.barter().ok_or(NO_TRADE)?.own.objects.len() as u32;
    describe_spare(game, object)?;
    game.outbox.ask(TradeAction::AddToTrade { object, place }, Wait::Offer, Some(object));
    Ok(())
}

pub(super) fn accept(game: &mut Game, revision: u32) -> Outcome {
    let barter = game.trade.barter().ok_or(NO_TRADE)?;
    let Barter { partner, stamp, ref own, ref theirs, .. } = *barter;
    if revision != barter.revision || game.outbox.awaits(Wait::Offer).is_some() {
        return Err(CHANGED.into());
    }
    if own.objects.is_empty() && theirs.objects.is_empty() {
        return Err("Nothing has been offered yet.".into());
    }
    if theirs.objects.iter().any(|&object| game.entities.get(object).is_none()) {
        return Err("Something in the offer cannot be seen yet.".into());
    }
    // Neither window shows what has been put in a pack since it was offered, and that would go with it.
    if let Some(&pack) = own.objects.iter().find(|&&object| !game.belongings().items_in(object).is_empty()) {
        return Err(format!("The {} that you offer must be emptied first.", name_of(game, pack)).into());
    }
    let acceptance = TradeAction::AcceptTrade {
        partner,
        stamp,
        status: 0,
        initiator: barter.opened_by_player.into(),
        accepted: true,
        partner_accepted: theirs.accepted,
        own_offer: own.contents(),
        partner_offer: theirs.contents(),
    };
    game.outbox.ask(acceptance, Wait::Acceptance, Some(partner));
    Ok(())
}

pub(super) fn decline(game: &mut Game) -> Outcome {
    game.trade.barter().ok_or(NO_TRADE)?;
    game.outbox.act(TradeAction::DeclineTrade);
    Ok(())
}

pub(super) fn clear(game: &mut Game) -> Outcome {
    game.trade.barter().ok_or(NO_TRADE)?;
    game.outbox.act(TradeAction::ResetTrade);
    Ok(())
}

/// It does not wait for the server, which gives no answer once the partner has gone.
pub(super) fn end(game: &mut Game) {
    if game.trade.barter.is_some() {
        game.outbox.act(TradeAction::CloseTradeNegotiations);
        closed(game);
    }
}

fn closed(game: &mut Game) {
    if let Some(barter) = game.trade.barter.take() {
        game.trade.revision = barter.revision;
        [Wait::Offer, Wait::Acceptance].into_iter().for_each(|wait| _ = game.outbox.answered(wait));
        game.outbox.emit(Event::TradeClosed);
    }
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match (news, &mut game.trade.barter) {
        (&News::Event(&GameEvent::Trade(TradeEvent::RegisterTrade { initiator, partner, stamp })), _) => {
            opened(game, initiator, partner, stamp);
        }
        (&News::Event(&GameEvent::Chat(ChatEvent::WeenieError { error })), None)
            if HINDRANCES.contains(&error.0) || error == WeenieError::ACTION_CANCELLED =>
        {
            game.outbox.answered(Wait::Partner);
        }
        // ACE will not close a trade while the things change hands, and resets it afterwards.
        (News::Event(GameEvent::Trade(TradeEvent::ResetTrade { .. })), None) => {
            game.outbox.act(TradeAction::CloseTradeNegotiations);
        }
        (_, None) => {}
        (News::Event(GameEvent::Trade(TradeEvent::CloseTrade { .. })), _) => closed(game),
        (News::Event(GameEvent::Trade(event)), Some(barter)) => {
            barter.follow(event, &mut game.outbox);
            if let TradeEvent::AddToTrade { object, side: TradeSide::PARTNER, .. } = *event {
                tell_of_offer(game, object);
            }
        }
        (News::Event(GameEvent::Chat(ChatEvent::WeenieError { error: COMPLETE })), Some(barter)) => {
            let [gave, received] = [&mut barter.own, &mut barter.theirs].map(|offer| std::mem::take(offer).objects);
            game.outbox.emit(Event::Traded { gave, received });
        }
        // ACE keeps an acceptance when an offered pack is filled, and the contents would go with it.
        (News::Event(GameEvent::Item(ItemEvent::InventoryPutObjInContainer { container, .. })), Some(barter))
            if barter.own.objects.contains(container) =>
        {
            game.outbox.act(TradeAction::DeclineTrade);
            game.outbox.show(Line::refusal("That pack is on offer, so the trade waits until it is empty again."));
        }
        // A description can come after the offer. Once both have accepted, it is of the thing changing hands.
        (&News::Created(object), Some(barter))
            if barter.theirs.objects.contains(&object) && !(barter.own.accepted && barter.theirs.accepted) =>
        {
            barter.partner_changed(&mut game.outbox);
            game.outbox.emit(Event::TradeChanged(barter.clone()));
            tell_of_offer(game, object);
        }
        (News::Tick, Some(barter)) => barter.unsettled_ticks = barter.unsettled_ticks.saturating_sub(1),
        (News::GaveUp(game::Wait::Trade(Wait::Acceptance)), _) => game.outbox.act(TradeAction::DeclineTrade),
        (&News::Removed(object), Some(barter)) if object == barter.partner => end(game),
        (News::Teleported | News::Died, _) => end(game),
        _ => {}
    }
}

/// To the one who was asked, ACE gives the other's id twice.
fn opened(game: &mut Game, initiator: ObjectId, partner: ObjectId, stamp: f64) {
    closed(game);
    let opened_by_player = initiator == game.player_id();
    let partner = if opened_by_player { partner } else { initiator };
    let revision = game.trade.revision.wrapping_add(1);
    let barter = Barter { partner, revision, opened_by_player, stamp, ..Barter::default() };
    game.outbox.show(Line::notice(format!("You are trading with {}.", name_of(game, partner))));
    game.outbox.emit(Event::TradeChanged(barter.clone()));
    game.trade.barter = Some(barter);
    let asked = game.outbox.answered(Wait::Partner).is_some_and(|wait| wait.subject == Some(partner));
    if let Some(object) = game.trade.offering.take().filter(|_| asked) {
        game.command(super::Command::Offer(object));
    }
}

fn tell_of_offer(game: &mut Game, object: ObjectId) {
    if let Some((barter, item)) = game.trade.barter().zip(game.entities.get(object)) {
        let line = format!("{} offers {}.", name_of(game, barter.partner), items::title(item.weenie()));
        game.outbox.show(Line::notice(line));
    }
}

fn name_of(game: &Game, object: ObjectId) -> &str {
    game.entities.get(object).map_or("somebody", EntityView::name)
}
