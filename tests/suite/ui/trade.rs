//! The panels of `ui::trade`.

use acdream::game::sheet::{self, Switch};
use acdream::protocol::*;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::{Rig, World};
use crate::harness::Harness;
use crate::items::kit::*;
use crate::trade::kit::*;

/// With the inventory open.
fn at_market() -> Rig {
    let mut rig = Rig::new(Harness::at_market());
    rig.stock_pack([thing("Cork").worth(5), pack("Sack", 24).worth(10)]);
    rig.stock(id("Sack"), [blade("Axe").worth(200), thing("Twine").worth(5)]);
    rig.key(KeyCode::F12);
    rig.sent.clear();
    rig
}

fn at_counter() -> Rig {
    let mut rig = at_market();
    rig.show_wares(grocer());
    rig
}

#[test]
fn wares_go_on_the_list_and_only_the_button_buys_them() {
    let mut rig = at_counter();
    rig.click("Buy");
    rig.double_click("Apple");
    rig.click("Sabre");
    rig.click("Old Sabre");
    rig.assert_silent();
    assert!(rig.shows("Total: 185 pyreals"));
    rig.picture("vendor-buying");
    rig.click("Remove");
    rig.double_click("Buy");
    rig.assert_sent([buy(&[(1, "Sabre"), (1, "Old Sabre")])]);
    rig.make_deal(&[]);
    assert!(rig.shows("Total: 0 pyreals"));
}

#[test]
fn wares_can_be_narrowed_and_examined_and_only_those_on_screen_are_laid_out() {
    let mut rig = at_market();
    let scrolls = (0..2000).map(|n| thing(&format!("Scroll {n}")).of(ItemType::WRITABLE).worth(n).for_sale(None));
    let wares = || grocer().wares.iter().cloned().chain(scrolls.clone()).collect();
    rig.show_wares(Vendor { wares: wares(), ..grocer() });
    assert!(rig.labels().iter().filter(|label| label.starts_with("Scroll")).count() < 40);
    rig.scroll("Sabre", 600.0);
    let scrolled = rig.labels();
    rig.show_wares(Vendor { wares: wares(), ..grocer() });
    assert_eq!((rig.labels(), rig.shows("Sabre")), (scrolled, false), "a fresh list keeps its place");

    rig.click("All wares");
    rig.click("Weapons");
    assert!(rig.shows("Old Sabre") && !rig.shows("Scroll 0"));
    rig.click("Search");
    rig.type_text("old");
    assert!(rig.shows("Old Sabre") && !rig.labels().contains(&"Sabre".into()));
    rig.right_click("Old Sabre");
    rig.assert_sent([ItemAction::IdentifyObject { object: id("Old Sabre") }]);
}

#[test]
fn a_drop_only_lays_things_on_the_counter_and_the_button_sells_them() {
    let mut rig = at_counter();
    rig.drag("Cork", "Vendor's counter");
    assert_eq!(rig.last_line(), "This vendor does not deal in the Cork.");
    rig.click("Sell");
    for name in ["Dagger", "30 Pears", "Sack"] {
        rig.drag(name, "Vendor's counter");
    }
    rig.assert_silent();
    assert!(rig.shows("Total: 254 pyreals"));
    rig.picture("vendor-selling");
    rig.click("Keep");
    rig.click("Sell");
    rig.assert_sent([sell(&[(30, "Pear"), (1, "Axe")])]);
    rig.make_deal(&["Pear", "Axe"]);
    assert!(rig.shows("Total: 0 pyreals"), "the sack, now empty, was never on the counter");
}

#[test]
fn closing_the_vendor_clears_the_counter() {
    let mut rig = at_counter();
    rig.drag("Dagger", "Vendor's counter");
    rig.click("Selling");
    rig.key(KeyCode::Escape);
    rig.settle();
    assert!(rig.game.trade().shop().is_none());
    rig.show_wares(grocer());
    rig.click("Selling");
    rig.click("Sell");
    rig.assert_silent();
}

#[test]
fn a_trade_is_made_by_dragging_and_accepting() {
    let mut rig = at_market();
    rig.command(sheet::Command::SetSwitch(Switch::DragOpensTrade, true));
    rig.sent.clear();
    rig.drag("Dagger", World(Some(PARTNER)));
    rig.assert_sent([TradeAction::OpenTradeNegotiations { partner: PARTNER }]);
    rig.register_trade();
    rig.confirm_offer("Dagger");
    rig.drag("30 Pears", "Trading table");
    rig.confirm_offer("Pear");
    rig.assert_sent(
        [("Dagger", 0), ("Pear", 1)].map(|(name, place)| TradeAction::AddToTrade { object: id(name), place }),
    );
    rig.partner_offers(thing("Ruby").worth(2500));
    rig.event(TradeEvent::AcceptTrade { player: PARTNER });
    rig.wait(2.0);
    rig.picture("trade");
    rig.click("Accept");
    rig.assert_sent([acceptance(&["Dagger", "Pear"], &["Ruby"], true)]);
    let player = rig.player();
    rig.event(TradeEvent::AcceptTrade { player });
    rig.click("Take back");
    rig.click("Clear both");
    rig.key(KeyCode::Escape);
    rig.settle();
    rig.assert_sent([TradeAction::DeclineTrade, TradeAction::ResetTrade, TradeAction::CloseTradeNegotiations]);
}

#[test]
fn a_click_that_began_before_the_offer_changed_or_comes_just_after_accepts_nothing() {
    let mut rig = at_market();
    rig.register_trade();
    rig.partner_offers(thing("Ruby"));
    rig.wait(2.0);
    rig.press("Accept");
    rig.event(TradeEvent::ResetTrade { player: PARTNER });
    rig.partner_offers(thing("Glass"));
    rig.wait(2.0);
    rig.settle();
    rig.mouse(MouseButton::Left, false);
    rig.partner_offers(thing("Sand"));
    rig.click("Accept");
    assert!(rig.shows("The offer has changed"));
    rig.assert_silent();
}

#[test]
fn part_of_a_stack_is_never_taken_for_the_whole() {
    for (table, button) in [("Vendor's counter", "Sell"), ("Trading table", "Accept")] {
        let mut rig = at_market();
        if button == "Sell" {
            rig.show_wares(grocer());
            rig.click("Selling");
        } else {
            rig.register_trade();
        }
        rig.click("30 Pears");
        rig.key(KeyCode::KeyT);
        rig.sent.clear();
        let corner = rig.rect(table).left_bottom() + egui::vec2(10.0, -60.0);
        rig.drag("The part", corner);
        rig.click(button);
        assert_eq!(rig.last_line(), "Put that part of the stack in your pack first.");
        rig.assert_silent();
    }
}
