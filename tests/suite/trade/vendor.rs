//! Prices, and what is and is not sent to a vendor.

use acdream::entity::Controls;
use acdream::game::Command;
use acdream::game::trade::{self, Event, Order};
use acdream::protocol::*;
use serde_json::json;

use super::kit::*;
use crate::harness::Harness;
use crate::items::kit::*;

fn at_counter(vendor: Vendor) -> Harness {
    let mut harness = Harness::at_market();
    harness.show_wares(vendor);
    harness
}

#[test]
fn wares_are_listed_by_category_with_their_prices() {
    let vendor = at_counter(grocer()).query("vendor");
    let wares = vendor["wares"].as_array().unwrap().iter();
    let wares: Vec<_> = wares.map(|it| json!([it["name"], it["category"], it["price"], it["stock"]])).collect();
    let expected = json!([
        ["Sabre", "Weapons", 127, null],
        ["Old Sabre", "Weapons", 50, 1],
        ["Apple", "Food", 4, null],
        ["Trade Note (1,000)", "Trade notes", 1150, null],
    ]);
    assert_eq!((json!(wares), &vendor["purse"]), (expected, &json!(2000)));
}

/// The live tests put the same rules to ACE.
#[test]
fn a_price_is_rounded_for_each_stack_and_a_tenth_is_forgiven() {
    let price = |sell_rate, name, amount| {
        let harness = at_counter(Vendor { sell_rate, ..grocer() });
        harness.game.trade().shop().unwrap().total(&[Order { ware: id(name), amount }])
    };
    assert_eq!([1, 4, 100].map(|amount| price(1.25, "Apple", amount)), [4, 15, 375]);
    assert_eq!(price(1.25, "Sabre", 4), 4 * 127, "things that do not stack are rounded one by one");
    assert_eq!(price(1.001, "Apple", 201), 301 + 301 + 3);
    assert_eq!(price(1.02, "Apple", 1), 3);
    assert_eq!(price(0.01, "Apple", 1), 1);
    assert_eq!(price(f32::NAN, "Apple", u32::MAX), u64::from(u32::MAX / 100 + 1));

    let bid =
        |buy_rate, name| at_counter(Vendor { buy_rate, ..grocer() }).query(&format!("bid {name}"))["price"].clone();
    assert_eq!([bid(0.75, "dagger"), bid(0.75, "pear"), bid(0.999, "dagger"), bid(0.001, "dagger")], [37, 67, 50, 1]);
}

#[test]
fn buying_sends_the_amounts_and_claims_nothing_until_the_vendor_answers() {
    let mut harness = at_counter(grocer());
    harness.type_line("/buy 5 APPLE, sabre, Trade Note (1,000)");
    harness.assert_sent([buy(&[(5, "Apple"), (1, "Sabre"), (1, "Trade Note (1,000)")])]);
    harness.assert_refused("/buy apple", "The last deal is still being settled.");
    harness.event(ItemEvent::UseDone { error: WeenieError::NONE });
    assert_eq!(harness.trade_events().len(), 1, "the end of some other use is not the end of the deal");
    harness.make_deal(&[]);
    assert_eq!(harness.last_line(), "You buy 5 Apples, Sabre, Trade Note (1,000) for 1,296 pyreals.");
    assert!(matches!(harness.trade_events()[..], [Event::VendorOpened { .. }, Event::Bought { price: 1296, .. }]));
}

#[test]
fn a_second_hand_ware_counts_as_bought_only_if_it_was_handed_over() {
    let sold_out =
        || Vendor { wares: grocer().wares.iter().filter(|it| it.stock.is_none()).cloned().collect(), ..grocer() };
    let bought = |name, price| Event::Bought { orders: vec![Order { ware: id(name), amount: 1 }], price };
    for (line, is_handed_over, words, event) in [
        ("/buy old sabre", true, "You buy Old Sabre for 50 pyreals.", bought("Old Sabre", 50)),
        ("/buy old sabre", false, "The vendor no longer had: Old Sabre.", Event::DealRefused),
        ("/buy old sabre, apple", false, "You buy Apple for 4 pyreals.", bought("Apple", 4)),
    ] {
        let mut harness = at_counter(grocer());
        harness.type_line(line);
        harness.stock_pack(is_handed_over.then(|| blade("Old Sabre")));
        harness.show_wares(sold_out());
        harness.event(ItemEvent::UseDone { error: WeenieError::NONE });
        assert_eq!((harness.last_line(), harness.trade_events().pop()), (words, Some(&event)));
        assert!(harness.game.waits().is_empty());
    }
}

#[test]
fn a_ware_goes_by_its_material_and_a_note_is_not_taken_for_a_larger_one() {
    let steel = blade("Axe#2").with(|it| it.material = Some(64));
    let wares = [blade("Axe").iron(), steel, thing("Trade Note (1,000)")].map(|it| it.worth(8).for_sale(Some(1)));
    let mut harness = at_counter(Vendor { wares: wares.into_iter().collect(), ..grocer() });
    harness.assert_refused("/buy axe", "Do you mean Iron Axe or Steel Axe? Give more of the name.");
    harness.assert_refused("/buy Trade Note (100)", "There is no ware named \"Trade Note (100)\".");
    harness.type_line("/buy steel axe");
    harness.assert_sent([buy(&[(1, "Axe#2")])]);
}

#[test]
fn a_purchase_that_cannot_be_made_is_not_sent() {
    let mut harness = Harness::at_market();
    harness.assert_refused("/buy apple", "Go to a vendor first.");
    harness.show_wares(grocer());
    harness.assert_refused("/buy", "Choose what to buy, and at least one of each.");
    harness.assert_refused("/buy 0 apple", "Choose what to buy, and at least one of each.");
    harness.assert_refused("/buy sab", "Do you mean Sabre or Old Sabre? Give more of the name.");
    for line in ["/buy 2 old sabre", "/buy old sabre, apple, old sabre"] {
        harness.assert_refused(line, "The vendor has only 1 of the Old Sabre.");
    }
    harness.assert_refused("/buy 2 note", "That costs 2,300 pyreals, and you have 2,000.");
    harness.stock_pack([thing("Note").of(ItemType::TRADE_NOTE).worth(500)]);
    harness.assert_refused("/buy 2 note", "That costs 2,300 pyreals, and you have 2,000. Sell a trade note first.");
}

#[test]
fn another_currency_is_counted_in_the_packs() {
    let token = thing("Token").stack(9);
    let currency = token.weenie.class;
    let mut harness = at_counter(Vendor { currency, currency_name: "Tokens".into(), currency_held: 77, ..grocer() });
    harness.stock_pack([token]);
    harness.assert_refused("/buy 3 apple", "That costs 12 Tokens, and you have 9.");
    harness.type_line("/buy 2 apple");
    let lots = vec![Lot { amount: 2, object: id("Apple") }].into();
    harness.assert_sent([TradeAction::Buy { vendor: id("Grocer"), lots, currency: Some(currency) }]);
}

#[test]
fn what_cannot_be_sold_says_why_and_holds_back_the_rest() {
    let mut harness = at_counter(grocer());
    harness.put_on(blade("Mace").worth(70), Slots::MELEE_WEAPON);
    harness.stock_pack([thing("Cork").worth(9), blade("Stick"), blade("Relic").worth(5001), pack("Sack", 9).worth(20)]);
    harness.stock_pack([blade("Keepsake").worth(9).flagged(ObjectFlags::RETAINED)]);
    harness.stock(id("Sack"), [thing("Crumb").of(ItemType::FOOD).stack(50).worth(50)]);
    for (name, why) in [
        ("mace", "The Mace is equipped. Take it off first."),
        ("cork", "This vendor does not deal in the Cork."),
        ("stick", "The Stick has no value."),
        ("relic", "The Relic is worth more than this vendor's limit of 5,000 pyreals."),
        ("crumb", "The Crumb is worth less than this vendor's least of 2 pyreals."),
        ("sack", "The Sack must be emptied first."),
        ("keepsake", "The Keepsake is retained, and cannot be sold."),
        ("5 pear", "There is no \"5 pear\" here for that."),
    ] {
        harness.assert_refused(&format!("/sell dagger, {name}"), why);
    }
    harness.type_line("/select dagger");
    harness.sent.clear();
    harness.assert_refused("/sell", "Say which of your things.");
    harness.stock_pack([thing("Note").of(ItemType::TRADE_NOTE).worth(250_000)]);
    assert_eq!(harness.query("bid note")["price"], 250_000, "a note is taken at its value, whatever the limit");
}

#[test]
fn a_sale_is_of_whole_stacks_and_counts_only_what_the_vendor_took() {
    let mut harness = at_counter(grocer());
    harness.put_on(blade("Dagger#0").worth(50), Slots::MELEE_WEAPON);
    harness.type_line("/sell pear, dagger");
    harness.assert_sent([sell(&[(30, "Pear"), (1, "Dagger")])]);
    harness.make_deal(&["Pear"]);
    assert_eq!(harness.last_line(), "You sell 30 Pears for 67 pyreals.");
    assert_eq!(harness.trade_events().last(), Some(&&Event::Sold { objects: vec![id("Pear")], price: 67 }));
}

#[test]
fn a_name_never_passes_to_another_thing_because_its_own_cannot_be_sold() {
    let mut harness = at_counter(grocer());
    harness.put_on(blade("Mace").worth(70), Slots::MELEE_WEAPON);
    harness.stock_pack([blade("Mace of Kings").worth(4000), blade("Dagger of Frost").worth(4000)]);
    harness.assert_refused("/sell mace", "The Mace is equipped. Take it off first.");
    harness.assert_refused("/sell dagger, dagger", "There is no \"dagger\" here for that.");
}

#[test]
fn the_shopping_list_outlasts_a_refusal_and_is_struck_off_when_bought() {
    let mut harness = at_counter(grocer());
    for (name, amount) in [("Apple", 2), ("Sabre", 1), ("Apple", 7)] {
        harness.command(trade::Command::List(Order { ware: id(name), amount }));
    }
    for answer in [Harness::refuse_deal, |harness: &mut Harness| harness.make_deal(&[])] {
        harness.assert_silent();
        harness.type_line("/buy");
        harness.assert_sent([buy(&[(7, "Apple"), (1, "Sabre")])]);
        answer(&mut harness);
    }
    assert_eq!(harness.query("vendor")["shopping_list"], json!([]));
}

#[test]
fn fillcomps_lists_what_is_short_and_names_what_is_not_sold() {
    let mut harness = crate::fight::grimoire::mage();
    harness.set_up_market();
    let herb = |key, size| thing(key).of(ItemType::SPELL_COMPONENT).stack(size).with(|it| it.class = 5020);
    ["/want 25 thistle", "/want 3 brine"].into_iter().for_each(|line| harness.type_line(line));
    harness.stock_pack([herb("Herb#2", 5)]);
    harness.show_wares(Vendor { wares: vec![herb("Herb", 1).worth(4).for_sale(None)].into(), ..grocer() });
    harness.sent.clear();
    for _ in ["once", "twice"] {
        harness.assert_refused("/fillcomps", "This vendor does not sell: Brine.");
    }
    harness.type_line("/buy");
    harness.assert_sent([buy(&[(20, "Herb")])]);
}

#[test]
fn the_vendor_is_left_by_walking_away_or_by_a_teleport_and_a_late_answer_does_not_bring_it_back() {
    let mut harness = at_counter(grocer());
    harness.command(Command::Hold(Controls { forward: 1, ..Controls::default() }));
    harness.wait(0.5);
    assert!(harness.game.trade().shop().is_some());
    harness.wait(5.0);
    assert_eq!(harness.trade_events().last(), Some(&&Event::VendorClosed { vendor: id("Grocer") }));

    let mut harness = at_counter(grocer());
    harness.receive(ObjectMessage::PlayerTeleport { teleport: 1 });
    assert!(harness.game.trade().shop().is_none());

    let mut harness = at_counter(grocer());
    harness.type_line("/buy apple");
    harness.type_line("/vendor close");
    harness.make_deal(&[]);
    assert_eq!((harness.game.trade().shop().is_none(), harness.last_line()), (true, "You buy Apple for 4 pyreals."));
}
