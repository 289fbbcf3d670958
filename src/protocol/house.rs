//! Buying, keeping and sharing a house. Times are Unix times.

use binrw::binrw;
use serde::Serialize;

use super::declare::messages;
use super::field::{as_word, is_set};
use super::{List, Table, Truth, WeenieError};
use crate::codec::{ObjectId, Text, open_enum};
use crate::space::{CellId, Position};

messages! {
    /// `crystal` is the object outside a house through which it is bought and paid for.
    pub enum HouseEvent on Interface {
        0x021D HouseProfile { crystal: ObjectId, house: Box<HouseProfile> },
        0x0225 HouseData(Box<OwnHouse>),
        /// The answer to `HouseQuery` for a player with no house.
        0x0226 HouseStatus { error: WeenieError },
        0x0227 UpdateRentTime { period_start: u32 },
        0x0228 UpdateRentPayment { rent: List<Payment> },
        0x0248 HouseUpdateRestrictions { sequence: u8, house: ObjectId, restrictions: Restrictions },
        /// The guest list. In `access`, 1 opens the house to all, 2 to the allegiance, and 4 its storage too.
        0x0257 UpdateHar {
            version: u32,
            access: u32,
            monarch: ObjectId,
            guests: Table<ObjectId, Guest>,
            roommates: List<ObjectId>,
        },
        0x0259 HouseTransaction { error: WeenieError },
        0x0271 AvailableHouses { kind: HouseKind, places: List<CellId>, total: u32 },
    }
}

messages! {
    pub enum HouseAction on Action {
        0x021C BuyHouse { crystal: ObjectId, payment: List<ObjectId> },
        0x021E HouseQuery,
        0x021F AbandonHouse,
        0x0221 RentHouse { crystal: ObjectId, payment: List<ObjectId> },
        0x0245 AddPermanentGuest { name: Text },
        0x0246 RemovePermanentGuest { name: Text },
        0x0247 SetOpenHouseStatus { open: bool },
        0x0249 ChangeStoragePermission { name: Text, allowed: bool },
        0x024A BootSpecificHouseGuest { name: Text },
        0x024C RemoveAllStoragePermission,
        0x024D RequestFullGuestList,
        0x0258 QueryLord { crystal: ObjectId },
        0x025C AddAllStoragePermission,
        0x025E RemoveAllPermanentGuests,
        0x025F BootEveryone,
        0x0266 SetHooksVisibility { visible: bool },
        0x0267 ModifyAllegianceGuestPermission { allowed: bool },
        0x0268 ModifyAllegianceStoragePermission { allowed: bool },
        0x0270 ListAvailableHouses { kind: HouseKind },
    }
}

open_enum! {
    pub struct HouseKind(u32) {
        COTTAGE = 1,
        VILLA = 2,
        MANSION = 3,
        APARTMENT = 4,
    }
}

/// A house as anyone may see it.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct HouseProfile {
    pub number: u32,
    pub owner: ObjectId,
    /// 1 if it is for sale at all, 2 if only to a monarch.
    pub flags: u32,
    /// The least and most that a buyer may have; -1 is no limit.
    pub levels: [i32; 2],
    pub ranks: [i32; 2],
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub rent_free: bool,
    pub kind: HouseKind,
    pub owner_name: Text,
    pub price: List<Payment>,
    pub rent: List<Payment>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct OwnHouse {
    pub bought_at: u32,
    pub period_start: u32,
    pub kind: HouseKind,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub rent_free: bool,
    pub price: List<Payment>,
    pub rent: List<Payment>,
    pub position: Position,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Payment {
    pub due: u32,
    pub paid: u32,
    pub class: u32,
    pub name: Text,
    pub plural_name: Text,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Guest {
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub may_use_storage: bool,
    pub name: Text,
}

/// Who may pass a house's barrier.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Restrictions {
    #[br(temp)]
    #[bw(calc = 0x1000_0002)]
    _version: u32,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub open: bool,
    /// Whose allegiance may enter.
    pub monarch: ObjectId,
    /// Each with whether they may use the storage.
    pub guests: Table<ObjectId, Truth>,
}
