//! Buying, selling and secure trade. The prices that the client names are held against what the server charges.

use acdream::codec::ObjectId;
use acdream::game::Event;
use acdream::game::trade::Event as Trade;

use super::Live;
use crate::player::Player;

impl Player {
    #[track_caller]
    pub fn open_vendor(&mut self, vendor: ObjectId) {
        self.run(&format!("/vendor {vendor}"));
        assert_eq!(self.game().trade().shop().map(|shop| shop.vendor()), Some(vendor), "{:?}", self.events);
    }

    /// Returns the price, having checked that it left the purse and that the wares came.
    #[track_caller]
    pub fn buy(&mut self, class: u32, amount: u32) -> u64 {
        let shop = self.game().trade().shop().unwrap();
        let ware = shop.wares().iter().find(|ware| ware.weenie.class == class).expect("the vendor sells it").object;
        let (purse, had) = (shop.purse(self.game()), self.game().belongings().count(class));
        let price = self.deal(&format!("/buy {amount} {ware}"));
        self.until("the wares", |player| (player.game().belongings().count(class) == had + amount).then_some(()));
        assert_eq!(purse - self.game().trade().shop().unwrap().purse(self.game()), price, "{amount} of {class}");
        price
    }

    /// Returns the price, having checked that it was paid.
    #[track_caller]
    pub fn sell(&mut self, item: ObjectId) -> u64 {
        let purse = self.game().sheet().pyreals();
        let price = self.deal(&format!("/sell {item}"));
        assert!(!self.game().belongings().owns(item));
        assert_eq!(u64::from(self.game().sheet().pyreals() - purse), price);
        price
    }

    #[track_caller]
    fn deal(&mut self, line: &str) -> u64 {
        self.events.clear();
        self.run(line);
        let price = self.events.iter().find_map(|event| match event {
            Event::Trade(Trade::Bought { price, .. } | Trade::Sold { price, .. }) => Some(*price),
            _ => None,
        });
        price.unwrap_or_else(|| panic!("{line}: {:?}", self.events))
    }

    /// Swaps a thing of each player's, and closes the trade. They must be near each other, and at peace.
    #[track_caller]
    pub fn trade_with(&mut self, other: &mut Self, gives: ObjectId, gets: ObjectId) {
        self.lay_out(other, gives, gets);
        self.accept_trade();
        other.accept_trade();
        for (player, received, gave) in [(&mut *self, gets, gives), (&mut *other, gives, gets)] {
            let traded = Event::Trade(Trade::Traded { gave: vec![gave], received: vec![received] });
            player.await_event("the trade", |event| (*event == traded).then_some(()));
            player.until("the thing", |it| it.game().belongings().carried().find(|it| it.id() == received).map(drop));
            assert!(!player.game().belongings().owns(gave));
        }
        self.run("/barter close");
        other.until("the end of the trade", |player| player.game().trade().barter().is_none().then_some(()));
    }

    #[track_caller]
    fn lay_out(&mut self, other: &mut Self, gives: ObjectId, gets: ObjectId) {
        other.run("/option ignore_trade off");
        self.run(&format!("/barter {}", other.id()));
        other.until("the trade to open", |player| player.game().trade().barter().map(drop));
        self.run(&format!("/offer {gives}"));
        other.run(&format!("/offer {gets}"));
        for (player, offered) in [(self, gets), (other, gives)] {
            player.until("the other's offer", |it| {
                (it.game().trade().barter()?.theirs.objects == [offered]).then_some(())
            });
        }
    }

    #[track_caller]
    fn accept_trade(&mut self) {
        self.until("the offer to settle", |player| player.game().trade().barter()?.is_settled().then_some(()));
        self.run("/accept");
    }

    fn stack_of(&self, class: u32) -> Option<ObjectId> {
        self.game().belongings().carried().find(|it| it.weenie().class == class).map(|it| it.id())
    }

    /// An admin changes one of the vendor's properties, and the player looks at the wares afresh.
    fn set_terms(&mut self, vendor: ObjectId, properties: &[String]) {
        self.run(&format!("/examine {vendor}"));
        properties.iter().for_each(|property| self.run(&format!("@setproperty {property}")));
        self.open_vendor(vendor);
    }
}

fn at_vendor(live: &Live) -> (Player, ObjectId) {
    let mut player = live.log_in(0);
    player.teleport(&live.world.travel.open_ground());
    player.conjure(live.world.classes["pyreal"], 20_000);
    let vendor = player.summon(live.world.classes["vendor"]);
    player.open_vendor(vendor);
    (player, vendor)
}

fn dismiss(mut player: Player, vendor: ObjectId) {
    player.run(&format!("/select {vendor}"));
    player.run("@delete");
    player.until("the vendor to close", |player| player.game().trade().shop().is_none().then_some(()));
    player.log_out();
}

#[test]
#[ignore = "needs a server"]
fn live_every_price_is_what_the_vendor_charges_and_pays() {
    let live = Live::from_env();
    let (mut player, vendor) = at_vendor(&live);
    // Rates that no float holds exactly, and ones that land within a tenth of a whole price.
    for (asks, pays) in [(1.25, 0.75), (1.7, 0.7), (1.001, 0.999), (1.02, 0.97), (1.1, 0.9), (0.01, 0.001)] {
        let rates = [format!("PropertyFloat.SellPrice {asks}"), format!("PropertyFloat.BuyPrice {pays}")];
        player.set_terms(vendor, &rates);
        for (name, amount) in [("sword", 3), ("food", 1), ("food", 30), ("food", 201), ("arrow", 1001), ("note", 3)] {
            let class = live.world.classes[name];
            player.buy(class, amount);
            while let Some(stack) = player.stack_of(class) {
                player.sell(stack);
            }
        }
    }
    dismiss(player, vendor);
}

#[test]
#[ignore = "needs a server"]
fn live_a_vendor_refuses_resells_restocks_and_takes_another_currency() {
    let live = Live::from_env();
    let ((mut player, vendor), class) = (at_vendor(&live), |name| live.world.classes[name]);
    let heirloom = player.conjure(class("attuned"), 1);
    player.run(&format!("/sell {heirloom}"));
    player.await_event("a refusal", |event| (*event == Event::Trade(Trade::DealRefused)).then_some(()));

    let helm = player.conjure(class("helm"), 1);
    player.sell(helm);
    player.run(&format!("/ware {helm}"));
    assert_eq!(player.query("appraisal")["object"], helm.to_string());
    player.buy(class("helm"), 1);
    assert!(player.game().belongings().owns(helm) && player.game().trade().shop().unwrap().ware(helm).is_none());

    let shop = player.game().trade().shop().unwrap();
    let stock = acdream::game::magic::stock(player.game());
    let sold = stock.iter().find(|it| shop.wares().iter().any(|ware| ware.weenie.class == it.class)).unwrap();
    let (component, name, wanted) = (sold.class, sold.name.to_owned(), sold.carried + 17);
    player.run(&format!("/want {wanted} {name}"));
    player.run("/fillcomps");
    player.deal("/buy");
    player.until("the components", |it| (it.game().belongings().count(component) == wanted).then_some(()));
    player.run(&format!("/want 0 {name}"));

    player.conjure(class("arrow"), 50);
    player.set_terms(vendor, &[format!("PropertyDataId.AlternateCurrency {}", class("arrow"))]);
    let pyreals = player.game().sheet().pyreals();
    assert_eq!((player.buy(class("food"), 4), player.game().sheet().pyreals()), (15, pyreals));
    dismiss(player, vendor);
}

#[test]
#[ignore = "needs a server"]
fn live_a_change_undoes_an_acceptance_and_then_the_trade_is_made() {
    let live = Live::from_env();
    let (mut one, mut two, class) = (live.log_in(0), live.log_in(1), |name| live.world.classes[name]);
    let mut place = live.world.travel.open_ground();
    for player in [&mut one, &mut two] {
        player.teleport(&place);
        place.frame.origin.x += 2.0;
    }
    let partner = two.id();
    one.until("the other player", |player| player.sees(partner));
    let (sword, heirloom) = (one.conjure(class("sword"), 1), one.conjure(class("attuned"), 1));
    let (apples, pebble) = (two.conjure(class("food"), 5), two.conjure(class("pebble"), 1));

    one.lay_out(&mut two, sword, apples);
    one.run(&format!("/offer {heirloom}"));
    one.hear("You cannot trade that!");
    one.accept_trade();
    two.until("the acceptance", |player| player.game().trade().barter()?.theirs.accepted.then_some(()));
    two.run(&format!("/offer {pebble}"));
    one.hear("your acceptance is taken back");
    two.accept_trade();
    one.until("the other's acceptance", |player| player.game().trade().barter()?.theirs.accepted.then_some(()));
    one.run("/barter clear");
    assert!(one.game().belongings().owns(sword) && one.game().trade().barter().unwrap().theirs.objects.is_empty());
    one.run("/barter close");
    two.until("the end of the trade", |player| player.game().trade().barter().is_none().then_some(()));

    one.trade_with(&mut two, sword, apples);
    [one, two].into_iter().for_each(Player::log_out);
}

#[test]
#[ignore = "needs a server"]
fn live_a_second_hand_ware_goes_to_the_first_buyer_alone() {
    let live = Live::from_env();
    let ((mut first, vendor), mut second) = (at_vendor(&live), live.log_in(1));
    let helm = first.conjure(live.world.classes["helm"], 1);
    first.sell(helm);
    let mut beside = first.position();
    beside.frame.origin.x += 1.5;
    // The line after a teleport finds the vendor there.
    second.run(&format!("@teleloc {beside}"));
    second.open_vendor(vendor);
    second.conjure(live.world.classes["pyreal"], 20_000);
    first.buy(live.world.classes["helm"], 1);

    let purse = second.game().sheet().pyreals();
    second.run(&format!("/buy {helm}"));
    second.hear("no longer had");
    assert!(second.events.contains(&Event::Trade(Trade::DealRefused)) && second.game().sheet().pyreals() == purse);
    second.log_out();
    dismiss(first, vendor);
}
