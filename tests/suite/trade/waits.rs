//! None of trade's waits can stick.

use acdream::game::trade::{Event, Offer, Wait};
use acdream::protocol::*;
use strum::IntoEnumIterator;

use super::kit::*;
use crate::harness::Harness;
use crate::items::kit::*;
use crate::stuck::{Case, check};

fn begin(harness: &mut Harness, scene: fn(&mut Harness), line: &str) {
    if !harness.knows_of("Grocer") {
        harness.set_up_market();
        scene(harness);
    }
    harness.wait(2.0);
    harness.type_line(line);
}

fn own_offer(harness: &Harness) -> Offer {
    harness.game.trade().barter().map(|barter| barter.own.clone()).unwrap_or_default()
}

#[test]
fn trade_cannot_stick() {
    for wait in Wait::iter() {
        let case = match wait {
            Wait::Wares => Case {
                begin: |harness| begin(harness, |_| (), "/vendor grocer"),
                grant: |harness| harness.show_wares(grocer()),
                refuse: |harness| harness.event(ChatEvent::WeenieError { error: WeenieError::TOO_BUSY }),
                succeeded: |harness| harness.game.trade().shop().is_some(),
            },
            Wait::Deal => Case {
                begin: |harness| begin(harness, |harness| harness.show_wares(grocer()), "/buy apple"),
                grant: |harness| harness.make_deal(&[]),
                refuse: Harness::refuse_deal,
                succeeded: |harness| harness.trade_events().iter().any(|it| matches!(it, Event::Bought { .. })),
            },
            Wait::Partner => Case {
                begin: |harness| begin(harness, |_| (), "/barter mara"),
                grant: Harness::register_trade,
                refuse: |harness| harness.event(ChatEvent::WeenieError { error: WeenieError(0x44C) }),
                succeeded: |harness| harness.game.trade().barter().is_some(),
            },
            Wait::Offer => Case {
                begin: |harness| begin(harness, Harness::register_trade, "/offer dagger"),
                grant: |harness| harness.confirm_offer("Dagger"),
                refuse: |harness| {
                    harness.event(TradeEvent::TradeFailure { object: id("Dagger"), error: WeenieError::NONE })
                },
                succeeded: |harness| own_offer(harness).objects == [id("Dagger")],
            },
            Wait::Acceptance => Case {
                begin: |harness| {
                    if harness.knows_of("Grocer") {
                        harness.confirm_offer("Dagger");
                    }
                    let scene = |harness: &mut Harness| {
                        harness.register_trade();
                        harness.confirm_offer("Dagger");
                    };
                    begin(harness, scene, "/accept");
                },
                grant: |harness| harness.event(TradeEvent::AcceptTrade { player: harness.player() }),
                refuse: |harness| harness.event(TradeEvent::ClearTradeAcceptance),
                succeeded: |harness| own_offer(harness).accepted,
            },
        };
        check(wait, &case);
    }
}
