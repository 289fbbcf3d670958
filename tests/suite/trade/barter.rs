//! Secure trade, and above all that an offer which the player has not seen is never accepted.

use acdream::game::trade::Event;
use acdream::protocol::*;
use serde_json::json;

use super::kit::*;
use crate::harness::Harness;
use crate::items::kit::*;

const CHANGED: &str = "The offer has just changed. Look at it again before you accept.";

/// A dagger is offered for a ruby, and has been for a while.
fn haggling() -> Harness {
    let mut harness = Harness::at_market();
    harness.type_line("/barter mara");
    harness.assert_sent([TradeAction::OpenTradeNegotiations { partner: PARTNER }]);
    harness.register_trade();
    harness.type_line("/offer dagger");
    harness.assert_sent([TradeAction::AddToTrade { object: id("Dagger"), place: 0 }]);
    harness.confirm_offer("Dagger");
    harness.partner_offers(thing("Ruby"));
    assert_eq!(harness.last_line(), "Mara offers Ruby.");
    harness.wait(2.0);
    harness
}

fn accepted(harness: &Harness) -> [bool; 2] {
    let barter = harness.game.trade().barter().unwrap();
    [barter.own.accepted, barter.theirs.accepted]
}

#[test]
fn both_accept_and_the_trade_is_made() {
    let mut harness = haggling();
    harness.wait(100.0);
    assert_eq!(harness.query("trade")["theirs"]["items"][0]["name"], "Ruby", "it is not forgotten meanwhile");
    harness.event(TradeEvent::AcceptTrade { player: PARTNER });
    harness.type_line("/accept");
    harness.assert_sent([acceptance(&["Dagger"], &["Ruby"], true)]);
    assert_eq!(accepted(&harness), [false, true]);
    harness.event(TradeEvent::AcceptTrade { player: harness.player() });
    harness.delete(id("Ruby"));
    harness.stock_pack([thing("Ruby")]);
    harness.event(ChatEvent::WeenieError { error: WeenieError(0x529) });
    assert_eq!(
        harness.trade_events().last(),
        Some(&&Event::Traded { gave: vec![id("Dagger")], received: vec![id("Ruby")] })
    );
    harness.event(TradeEvent::ResetTrade { player: harness.player() });
    harness.assert_refused("/offer grocer", "There is no \"grocer\" here for that.");
    assert_eq!(harness.query("trade")["own"], json!({ "items": [], "accepted": false }));
}

#[test]
fn the_one_who_is_asked_knows_the_partner() {
    let mut harness = Harness::at_market();
    harness.event(TradeEvent::RegisterTrade { initiator: PARTNER, partner: PARTNER, stamp: 0.0 });
    assert_eq!(harness.last_line(), "You are trading with Mara.");
    harness.assert_refused("/accept", "Nothing has been offered yet.");
}

#[test]
fn any_change_clears_both_acceptances() {
    let changes: [fn(&mut Harness); 5] = [
        |harness| harness.confirm_offer("Pear"),
        |harness| harness.partner_offers(thing("Cork")),
        |harness| harness.event(TradeEvent::ResetTrade { player: PARTNER }),
        |harness| harness.event(TradeEvent::ClearTradeAcceptance),
        |harness| harness.event(TradeEvent::TradeFailure { object: id("Pear"), error: WeenieError::NONE }),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        for is_own in [true, false] {
            let mut harness = haggling();
            harness.event(TradeEvent::AcceptTrade { player: if is_own { harness.player() } else { PARTNER } });
            assert_eq!(accepted(&harness), [is_own, !is_own]);
            change(&mut harness);
            assert_eq!(accepted(&harness), [false; 2], "change {index}");
        }
    }
}

#[test]
fn an_offer_that_was_swapped_at_the_last_moment_is_not_accepted() {
    let mut harness = haggling();
    let seen = harness.game.trade().barter().unwrap().revision;
    harness.event(TradeEvent::ResetTrade { player: PARTNER });
    harness.partner_offers(thing("Glass"));
    harness.wait(1.0);
    harness.assert_refused("/accept", CHANGED);
    harness.wait(1.0);
    harness.assert_refused(&format!("/accept {seen}"), CHANGED);
    harness.type_line("/accept");
    harness.assert_sent([acceptance(&[], &["Glass"], false)]);
}

#[test]
fn an_acceptance_that_may_have_crossed_with_a_change_is_taken_back() {
    for echo_comes_first in [false, true] {
        let mut harness = haggling();
        harness.type_line("/accept");
        harness.sent.clear();
        if echo_comes_first {
            harness.event(TradeEvent::AcceptTrade { player: harness.player() });
        }
        harness.partner_offers(thing("Anvil"));
        harness.assert_sent([TradeAction::DeclineTrade]);
    }
}

#[test]
fn a_thing_that_is_not_described_yet_has_not_been_seen() {
    let mut harness = haggling();
    harness.event(TradeEvent::AddToTrade { object: id("Opal"), side: TradeSide::PARTNER, place: 0 });
    harness.wait(2.0);
    harness.assert_refused("/accept", "Something in the offer cannot be seen yet.");
    harness.create(id("Opal"), thing("Opal").weenie, None);
    assert_eq!(harness.last_line(), "Mara offers Opal.");
    harness.assert_refused("/accept", CHANGED);
}

#[test]
fn offers_that_the_server_has_silently_emptied_are_not_left_on_show() {
    let mut harness = haggling();
    harness.event(TradeEvent::ClearTradeAcceptance);
    harness.assert_sent([TradeAction::ResetTrade]);
    assert_eq!(harness.query("trade")["theirs"]["items"], json!([]));
}

#[test]
fn what_is_on_offer_cannot_be_offered_again_or_sold() {
    let mut harness = haggling();
    harness.show_wares(grocer());
    for line in ["/offer dagger", "/sell dagger"] {
        harness.assert_refused(line, "The Dagger is on offer in a trade.");
    }
}

#[test]
fn the_trade_ends_with_a_word_a_teleport_or_the_partner() {
    let endings: [fn(&mut Harness); 3] = [
        |harness| harness.type_line("/barter close"),
        |harness| harness.receive(ObjectMessage::PlayerTeleport { teleport: 1 }),
        |harness| harness.delete(PARTNER),
    ];
    for ending in endings {
        let mut harness = haggling();
        ending(&mut harness);
        harness.assert_sent([TradeAction::CloseTradeNegotiations]);
        assert_eq!(harness.trade_events().last(), Some(&&Event::TradeClosed));
        harness.event(TradeEvent::ResetTrade { player: PARTNER });
        harness.assert_sent([TradeAction::CloseTradeNegotiations]);
    }
}

#[test]
fn a_pack_that_was_filled_after_it_was_offered_is_not_traded() {
    let mut harness = Harness::at_market();
    harness.stock_pack([pack("Sack", 9)]);
    harness.register_trade();
    harness.confirm_offer("Sack");
    harness.stock(id("Sack"), [thing("Heirloom")]);
    harness.sent.clear();
    harness.assert_refused("/accept", "The Sack that you offer must be emptied first.");

    let (object, container) = (id("Heirloom"), id("Sack"));
    harness.event(ItemEvent::InventoryPutObjInContainer { object, container, place: 0, kind: ContentKind::ITEM });
    harness.assert_sent([TradeAction::DeclineTrade]);
}
