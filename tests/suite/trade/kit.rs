//! A vendor and a trading partner, and the server's part in dealing with them.

use acdream::codec::ObjectId;
use acdream::game::{Event, trade};
use acdream::protocol::*;

use crate::harness::Harness;
use crate::items::kit::*;

pub const PARTNER: ObjectId = ObjectId(0x5000_0777);

impl Thing {
    pub fn worth(self, value: u32) -> Self {
        self.with(|it| it.value = Some(value))
    }

    pub fn for_sale(self, stock: Option<u32>) -> Ware {
        Ware { stock, object: self.id, weenie: self.weenie }
    }
}

/// Pays three quarters and asks a quarter more, for weapons, food, packs and notes worth from 2 to 5,000.
pub fn grocer() -> Vendor {
    let wares = [
        thing("Trade Note (1,000)").of(ItemType::TRADE_NOTE).stack(1).worth(1000).for_sale(None),
        thing("Apple").of(ItemType::FOOD).stack(1).worth(3).for_sale(None),
        blade("Sabre").worth(101).for_sale(None),
        blade("Old Sabre").worth(40).for_sale(Some(1)),
    ];
    Vendor {
        object: id("Grocer"),
        item_types: ItemType::MELEE_WEAPON | ItemType::FOOD | ItemType::CONTAINER | ItemType::TRADE_NOTE,
        min_value: 2,
        max_value: 5000,
        buy_rate: 0.75,
        sell_rate: 1.25,
        wares: wares.into_iter().collect(),
        ..Default::default()
    }
}

pub fn buy(lots: &[(u32, &str)]) -> TradeAction {
    TradeAction::Buy { vendor: id("Grocer"), lots: lots_of(lots), currency: Some(0) }
}

pub fn sell(lots: &[(u32, &str)]) -> TradeAction {
    TradeAction::Sell { vendor: id("Grocer"), lots: lots_of(lots) }
}

fn lots_of(lots: &[(u32, &str)]) -> List<Lot> {
    lots.iter().map(|&(amount, name)| Lot { amount, object: id(name) }).collect()
}

/// Of a trade that the player opened.
pub fn acceptance(own: &[&str], theirs: &[&str], partner_accepted: bool) -> TradeAction {
    let side =
        |names: &[&str]| Some(names.iter().map(|it| Content { object: id(it), kind: ContentKind::ITEM }).collect());
    TradeAction::AcceptTrade {
        partner: PARTNER,
        stamp: 0.0,
        status: 0,
        initiator: 1,
        accepted: true,
        partner_accepted,
        own_offer: side(own),
        partner_offer: side(theirs),
    }
}

impl Harness {
    /// With 2,000 pyreals, a dagger and 30 pears.
    pub fn at_market() -> Self {
        let mut harness = Self::empty_handed();
        harness.set_up_market();
        harness
    }

    pub fn set_up_market(&mut self) {
        self.set_down(person("Grocer").flagged(ObjectFlags::VENDOR).with(|it| it.use_radius = Some(3.0)));
        self.set_down(Thing { id: PARTNER, ..person("Mara").flagged(ObjectFlags::PLAYER) });
        self.stock_pack([blade("Dagger").worth(50), thing("Pear").of(ItemType::FOOD).stack(30).worth(90)]);
        self.set_pyreals(2000);
    }

    pub fn set_pyreals(&mut self, value: i32) {
        self.receive(PropertyMessage::PrivateUpdateInt { sequence: 0, key: IntProperty::PYREALS, value });
    }

    pub fn show_wares(&mut self, vendor: Vendor) {
        self.event(TradeEvent::ApproachVendor(vendor.into()));
    }

    /// The vendor takes these, if any.
    pub fn make_deal(&mut self, taken: &[&str]) {
        for name in taken {
            let (object, container) = (id(name), id("Grocer"));
            self.event(ItemEvent::InventoryPutObjInContainer { object, container, place: 0, kind: ContentKind::ITEM });
        }
        self.show_wares(grocer());
        self.event(ItemEvent::UseDone { error: WeenieError::NONE });
    }

    pub fn refuse_deal(&mut self) {
        self.event(ItemEvent::InventoryServerSaveFailed { object: self.player(), error: WeenieError::NONE });
        self.event(ItemEvent::UseDone { error: WeenieError::NONE });
    }

    pub fn register_trade(&mut self) {
        self.event(TradeEvent::RegisterTrade { initiator: self.player(), partner: PARTNER, stamp: 0.0 });
    }

    pub fn confirm_offer(&mut self, name: &str) {
        self.event(TradeEvent::AddToTrade { object: id(name), side: TradeSide::OWN, place: 0 });
    }

    pub fn partner_offers(&mut self, thing: Thing) {
        self.create(thing.id, WeenieDescription { container: Some(PARTNER), ..thing.weenie }, None);
        self.event(TradeEvent::AddToTrade { object: thing.id, side: TradeSide::PARTNER, place: 0 });
    }

    pub fn trade_events(&self) -> Vec<&trade::Event> {
        self.events.iter().filter_map(|event| if let Event::Trade(it) = event { Some(it) } else { None }).collect()
    }
}
