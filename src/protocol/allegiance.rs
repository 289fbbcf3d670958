//! Patrons, vassals and the running of an allegiance.

use binrw::binrw;
use serde::Serialize;

use super::declare::messages;
use super::field::{as_word, bit, has, is_set, present};
use super::{List, Table, WeenieError};
use crate::codec::{ObjectId, Text, open_enum, read_exactly};
use crate::space::Position;

messages! {
    pub enum AllegianceEvent on Interface {
        0x0020 AllegianceUpdate { rank: u32, allegiance: Box<Allegiance> },
        0x01C8 AllegianceUpdateDone { error: WeenieError },
        0x027A AllegianceLoginNotification { player: ObjectId, online: bool },
        0x027C AllegianceInfoResponse { player: ObjectId, allegiance: Box<Allegiance> },
    }
}

messages! {
    pub enum AllegianceAction on Action {
        0x001D SwearAllegiance { patron: ObjectId },
        /// With the patron or with a vassal.
        0x001E BreakAllegiance { player: ObjectId },
        0x001F AllegianceUpdateRequest { panel_open: bool },
        0x0030 QueryAllegianceName,
        0x0031 ClearAllegianceName,
        0x0033 SetAllegianceName { name: Text },
        0x003B SetAllegianceOfficer { name: Text, office: Office },
        0x003C SetAllegianceOfficerTitle { office: Office, title: Text },
        0x003D ListAllegianceOfficerTitles,
        0x003E ClearAllegianceOfficerTitles,
        0x003F DoAllegianceLockAction { action: LockAction },
        0x0040 SetAllegianceApprovedVassal { name: Text },
        0x0041 AllegianceChatGag { name: Text, gagged: bool },
        0x0042 DoAllegianceHouseAction { action: MansionAction },
        0x0254 SetMotd { text: Text },
        0x0255 QueryMotd,
        0x0256 ClearMotd,
        0x0277 BreakAllegianceBoot { name: Text, whole_account: bool },
        0x027B AllegianceInfoRequest { name: Text },
        0x02A0 AllegianceChatBoot { name: Text, reason: Text },
        0x02A1 AddAllegianceBan { name: Text },
        0x02A2 RemoveAllegianceBan { name: Text },
        0x02A3 ListAllegianceBans,
        0x02A5 RemoveAllegianceOfficer { name: Text },
        0x02A6 ListAllegianceOfficers,
        0x02A7 ClearAllegianceOfficers,
    }
}

/// An allegiance as one member sees it: the monarch, their patron, themselves and their vassals.
#[binrw]
#[bw(assert(monarch.is_some() || members.is_empty(), "an allegiance with members needs a monarch"))]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Allegiance {
    pub size: u32,
    pub followers: u32,
    #[br(temp)]
    #[bw(try_calc = u16::try_from(usize::from(monarch.is_some()) + members.len()))]
    count: u16,
    #[br(temp)]
    #[bw(calc = 11)]
    _version: u16,
    pub officers: Table<ObjectId, Office>,
    pub officer_titles: List<Text>,
    /// When the last broadcast was, and how many there were that day.
    pub monarch_broadcasts: [u32; 2],
    pub speaker_broadcasts: [u32; 2],
    pub message_of_the_day: Text,
    pub message_author: Text,
    pub chat_room: u32,
    pub hometown: Position,
    pub name: Text,
    pub named_at: u32,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub locked: bool,
    pub approved_vassal: ObjectId,
    #[br(if(count > 0))]
    pub monarch: Option<Member>,
    /// Each with the id of their patron.
    #[br(parse_with = read_exactly, args(count.saturating_sub(1)))]
    pub members: Vec<(ObjectId, Member)>,
}

/// Says that the times are two whole numbers, as they have been since long before ACE.
const HAS_AGE: u32 = 0x4;

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Member {
    pub id: ObjectId,
    pub experience_waiting: u32,
    pub experience_given: u32,
    #[br(temp)]
    #[bw(calc = bit(0x1, *online) | HAS_AGE | present![0x8 => level] | bit(0x10, *passes_up_experience))]
    flags: u32,
    #[br(calc = has(flags, 0x1))]
    #[bw(ignore)]
    pub online: bool,
    #[br(calc = has(flags, 0x10))]
    #[bw(ignore)]
    pub passes_up_experience: bool,
    pub gender: u8,
    pub heritage: u8,
    pub rank: u16,
    #[br(if(has(flags, 0x8)))]
    pub level: Option<u32>,
    pub loyalty: u16,
    pub leadership: u16,
    pub seconds_online: u32,
    pub seconds_sworn: u32,
    pub name: Text,
}

open_enum! {
    pub struct Office(u32) {
        SPEAKER = 1,
        SENESCHAL = 2,
        CASTELLAN = 3,
    }
}

open_enum! {
    /// A locked allegiance takes only approved vassals.
    pub struct LockAction(u32) {
        UNLOCK = 1,
        LOCK = 2,
        TOGGLE = 3,
        CHECK = 4,
        LIST_APPROVED = 5,
        CLEAR_APPROVED = 6,
    }
}

open_enum! {
    pub struct MansionAction(u32) {
        CHECK = 1,
        OPEN_TO_GUESTS = 2,
        CLOSE_TO_GUESTS = 3,
        OPEN_STORAGE = 4,
        CLOSE_STORAGE = 5,
    }
}
