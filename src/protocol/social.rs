//! Friends, squelches, and who may loot the player's corpse.

use binrw::binrw;
use serde::Serialize;

use super::declare::messages;
use super::field::{as_word, is_set};
use super::{ChatKind, List, Table};
use crate::codec::{ObjectId, Text, open_enum};

messages! {
    pub enum SocialEvent on Interface {
        0x0021 FriendsListUpdate { friends: List<Friend>, change: FriendsChange },
        /// ACE leaves `accounts` empty, and marks them among the characters.
        0x01F4 SetSquelchDb {
            accounts: Table<Text, u32>,
            characters: Table<ObjectId, Squelch>,
            everyone: Box<Squelch>,
        },
    }
}

messages! {
    pub enum SocialAction on Action {
        0x0017 RemoveFriend { friend: ObjectId },
        0x0018 AddFriend { name: Text },
        0x0025 RemoveAllFriends,
        /// With no id, the name is looked up.
        0x0058 ModifyCharacterSquelch { squelched: bool, character: ObjectId, name: Text, kind: ChatKind },
        0x0059 ModifyAccountSquelch { squelched: bool, name: Text },
        0x005B ModifyGlobalSquelch { squelched: bool, kind: ChatKind },
        0x0216 ClearPlayerConsentList,
        0x0217 DisplayPlayerConsentList,
        0x0218 RemoveFromPlayerConsentList { name: Text },
        0x0219 AddPlayerPermission { name: Text },
        0x021A RemovePlayerPermission { name: Text },
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Friend {
    pub id: ObjectId,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub online: bool,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub appears_offline: bool,
    pub name: Text,
    /// ACE leaves both lists empty.
    pub friends: List<ObjectId>,
    pub friend_of: List<ObjectId>,
}

open_enum! {
    pub struct FriendsChange(u32) {
        WHOLE_LIST = 0,
        ADDED = 1,
        REMOVED = 2,
        STATUS = 4,
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Squelch {
    /// A bit for each `ChatKind` that is not heard.
    pub kinds: List<u32>,
    pub name: Text,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub whole_account: bool,
}
