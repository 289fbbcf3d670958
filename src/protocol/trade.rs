//! Dealing with vendors and with other players.

use binrw::binrw;
use serde::Serialize;

use super::declare::messages;
use super::field::{as_word, is_set};
use super::{Content, ItemType, List, WeenieDescription, WeenieError};
use crate::codec::{ObjectId, Text, open_enum};

messages! {
    pub enum TradeEvent on Interface {
        /// It comes again after each purchase or sale.
        0x0062 ApproachVendor(Box<Vendor>),
        0x01FD RegisterTrade { initiator: ObjectId, partner: ObjectId, stamp: f64 },
        0x01FF CloseTrade { reason: TradeEnd },
        0x0200 AddToTrade { object: ObjectId, side: TradeSide, place: u32 },
        0x0202 AcceptTrade { player: ObjectId },
        0x0203 DeclineTrade { player: ObjectId },
        0x0205 ResetTrade { player: ObjectId },
        0x0207 TradeFailure { object: ObjectId, error: WeenieError },
        0x0208 ClearTradeAcceptance,
    }
}

messages! {
    pub enum TradeAction on Action {
        /// ACE does not read the currency, which is the vendor's own.
        0x005F Buy { vendor: ObjectId, lots: List<Lot>, currency: Option<u32> },
        0x0060 Sell { vendor: ObjectId, lots: List<Lot> },
        0x01F6 OpenTradeNegotiations { partner: ObjectId },
        0x01F7 CloseTradeNegotiations,
        0x01F8 AddToTrade { object: ObjectId, place: u32 },
        /// The trade as the client sees it. ACE goes by its own record.
        0x01FA AcceptTrade {
            partner: ObjectId,
            stamp: f64,
            status: u32,
            /// The original client sends 1 if its player opened the trade.
            initiator: u32,
            accepted: bool,
            partner_accepted: bool,
            own_offer: Option<List<Content>>,
            partner_offer: Option<List<Content>>,
        },
        0x01FB DeclineTrade,
        0x0204 ResetTrade,
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Vendor {
    pub object: ObjectId,
    /// What the vendor buys, and the least and most that it may be worth.
    pub item_types: ItemType,
    pub min_value: u32,
    pub max_value: u32,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub buys_magic: bool,
    /// The share of a thing's value that the vendor pays.
    pub buy_rate: f32,
    /// The multiple of a thing's value that the vendor asks.
    pub sell_rate: f32,
    /// The class of what is paid with; 0 for pyreals.
    pub currency: u32,
    pub currency_held: u32,
    pub currency_name: Text,
    pub wares: List<Ware>,
}

const UNLIMITED: u32 = 0xFF_FFFF;

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Ware {
    /// `None` is without limit. The top byte of the word says that a description follows.
    #[br(map = |word: u32| Some(word & UNLIMITED).filter(|&stock| stock != UNLIMITED))]
    #[bw(map = |stock| stock.unwrap_or(UNLIMITED) | !UNLIMITED)]
    pub stock: Option<u32>,
    pub object: ObjectId,
    pub weenie: WeenieDescription,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Lot {
    pub amount: u32,
    pub object: ObjectId,
}

open_enum! {
    pub struct TradeSide(u32) {
        OWN = 1,
        PARTNER = 2,
    }
}

open_enum! {
    pub struct TradeEnd(u32) {
        NORMAL = 0x01,
        ENTERED_COMBAT = 0x02,
        CANCELLED = 0x51,
    }
}
