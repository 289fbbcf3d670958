//! Dealing with vendors and with other players.

mod barter;
mod dealing;
mod queries;
mod shop;
mod verbs;

use serde::{Deserialize, Serialize};

pub use self::barter::{Barter, Offer};
pub use self::dealing::check_sale;
pub use self::shop::{Shop, category};
pub(super) use self::{queries::QUERIES, verbs::VERBS};
use super::{Game, News, Outcome, Terms};
use crate::codec::ObjectId;
use crate::entity::EntityView;
pub use crate::protocol::Ware;
use crate::protocol::WeenieDescription;

/// So many of one of a vendor's wares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub ware: ObjectId,
    pub amount: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Walks to a vendor, and waits for the wares.
    Visit(ObjectId),
    /// Sets how many are on the shopping list.
    List(Order),
    /// Puts the spell components that the player is short of on the shopping list.
    ListComponents,
    Buy(Vec<Order>),
    /// Says what the vendor would pay, or why they will not take it.
    Quote(ObjectId),
    /// Whole stacks: ACE takes and pays for all of one, whatever amount it is told.
    Sell(Vec<ObjectId>),
    LeaveVendor,
    /// Starts a secure trade, and offers a thing once it is open.
    Barter {
        partner: ObjectId,
        offering: Option<ObjectId>,
    },
    Offer(ObjectId),
    /// It is refused unless this is still the trade's [`Barter::revision`].
    Accept {
        revision: u32,
    },
    /// Takes back an acceptance.
    Decline,
    /// Empties both offers.
    ClearOffers,
    EndBarter,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    VendorOpened {
        vendor: ObjectId,
    },
    VendorClosed {
        vendor: ObjectId,
    },
    Bought {
        orders: Vec<Order>,
        price: u64,
    },
    /// Those that the vendor took.
    Sold {
        objects: Vec<ObjectId>,
        price: u64,
    },
    DealRefused,
    /// A secure trade has opened, or an offer or an acceptance has changed.
    TradeChanged(Barter),
    Traded {
        gave: Vec<ObjectId>,
        received: Vec<ObjectId>,
    },
    TradeClosed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Wait {
    Wares,
    Deal,
    Partner,
    Offer,
    Acceptance,
}

impl Wait {
    pub(super) fn terms(self) -> Terms {
        match self {
            // Each of these two begins with a walk, which ACE gives up after 15 s.
            Self::Wares => Terms { awaited: "show the wares", seconds: 20 },
            Self::Partner => Terms { awaited: "open the trade", seconds: 20 },
            Self::Deal => Terms { awaited: "settle the deal", seconds: 10 },
            Self::Offer => Terms { awaited: "add it to the trade", seconds: 10 },
            Self::Acceptance => Terms { awaited: "take your acceptance", seconds: 10 },
        }
    }
}

#[derive(Default)]
pub struct Trade {
    shop: Option<Box<Shop>>,
    deal: Option<dealing::Deal>,
    barter: Option<Barter>,
    /// The last trade's, from which the next counts on, so that no acceptance fits two.
    revision: u32,
    /// What to offer when the trade that was asked for opens.
    offering: Option<ObjectId>,
}

impl Trade {
    pub fn shop(&self) -> Option<&Shop> {
        self.shop.as_deref()
    }

    pub fn barter(&self) -> Option<&Barter> {
        self.barter.as_ref()
    }
}

impl Game {
    /// Of an object, or of a vendor's ware, which is none until it is bought.
    pub fn description(&self, object: ObjectId) -> Option<&WeenieDescription> {
        self.entities.get(object).map(EntityView::weenie).or_else(|| Some(&self.trade.shop()?.ware(object)?.weenie))
    }
}

pub(super) fn obey(game: &mut Game, command: Command) -> Outcome {
    match command {
        Command::Visit(vendor) => dealing::visit(game, vendor),
        Command::List(order) => dealing::list(game, order),
        Command::ListComponents => dealing::list_components(game),
        Command::Buy(orders) => dealing::buy(game, orders),
        Command::Quote(object) => dealing::quote(game, object),
        Command::Sell(objects) => dealing::sell(game, &objects),
        Command::LeaveVendor => {
            dealing::leave(game);
            Ok(())
        }
        Command::Barter { partner, offering } => barter::open(game, partner, offering),
        Command::Offer(object) => barter::offer(game, object),
        Command::Accept { revision } => barter::accept(game, revision),
        Command::Decline => barter::decline(game),
        Command::ClearOffers => barter::clear(game),
        Command::EndBarter => {
            barter::end(game);
            Ok(())
        }
    }
}

pub(super) fn hear(game: &mut Game, news: &News) {
    dealing::hear(game, news);
    barter::hear(game, news);
}
