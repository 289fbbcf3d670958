//! Speech, tells, channels and the server's notices.

use super::declare::messages;
use super::{ChatLine, List, RoomMessage};
use crate::codec::{ObjectId, Text, open_enum};

messages! {
    pub enum ChatMessage on Interface {
        0x019E PlayerKilled { text: Text, victim: ObjectId, killer: ObjectId },
        0x01E0 EmoteText { sender: ObjectId, sender_name: Text, text: Text },
        /// The words that go with an emote's animation.
        0x01E2 SoulEmote { sender: ObjectId, sender_name: Text, text: Text },
        0x02BB HearSpeech { text: ChatLine, sender_name: Text, sender: ObjectId, kind: ChatKind },
        /// Heard only within `range` metres.
        0x02BC HearRangedSpeech { text: ChatLine, sender_name: Text, sender: ObjectId, range: f32, kind: ChatKind },
        /// An admin's fog (1 to 6) or sound (0x65 and up); 0 clears the fog.
        0xEA60 AdminEnvirons { change: u32 },
        0xF7DE TurbineChat on Login (Box<RoomMessage>),
        0xF7E0 SystemChat { text: Text, kind: ChatKind },
    }
}

messages! {
    pub enum ChatEvent on Interface {
        0x0004 PopupString { text: Text },
        /// The name is empty on the player's own line.
        0x0147 ChannelBroadcast { channel: Channel, sender_name: Text, text: ChatLine },
        0x0148 ChannelList { listener_names: List<Text> },
        /// ACE sends a list for each role that the player has, and so none to most players.
        0x0149 ChannelIndex { channel_names: Option<List<Text>> },
        0x028A WeenieError { error: WeenieError },
        /// The text fills the gap in the error's sentence.
        0x028B WeenieErrorWithString { error: WeenieError, text: Text },
        /// The ids of the chat rooms; 0 for one that is closed to the player.
        0x0295 SetTurbineChatChannels {
            allegiance: u32,
            general: u32,
            trade: u32,
            looking_for_group: u32,
            roleplay: u32,
            olthoi: u32,
            society: u32,
            celestial_hand: u32,
            eldrytch_web: u32,
            radiant_blood: u32,
        },
        0x02BD Tell {
            text: ChatLine,
            sender_name: Text,
            sender: ObjectId,
            target: ObjectId,
            kind: ChatKind,
            flags: u32,
        },
        /// Shown over the world for a moment.
        0x02EB TransientString { text: Text },
    }
}

messages! {
    pub enum ChatAction on Action {
        0x000F SetAfkMode { away: bool },
        0x0010 SetAfkMessage { text: Text },
        /// Local speech, or a command to the server if it starts with `@`.
        0x0015 Talk { text: ChatLine },
        0x0032 TalkDirect { text: ChatLine, target: ObjectId },
        0x005D Tell { text: ChatLine, target_name: Text },
        0x0145 AddChannel { channel: Channel },
        0x0146 RemoveChannel { channel: Channel },
        0x0147 ChatChannel { channel: Channel, text: ChatLine },
        0x0148 ListChannels { channel: Channel },
        0x0149 IndexChannels,
        0x01DF Emote { text: Text },
        0x01E1 SoulEmote { text: Text },
    }
}

open_enum! {
    /// What a line is about, which gives its colour and its filter.
    pub struct ChatKind(u32) {
        BROADCAST = 0x00,
        ALL = 0x01,
        SPEECH = 0x02,
        TELL = 0x03,
        OUTGOING_TELL = 0x04,
        SYSTEM = 0x05,
        COMBAT = 0x06,
        MAGIC = 0x07,
        CHANNEL = 0x08,
        OUTGOING_CHANNEL = 0x09,
        SOCIAL = 0x0A,
        OUTGOING_SOCIAL = 0x0B,
        EMOTE = 0x0C,
        ADVANCEMENT = 0x0D,
        ABUSE = 0x0E,
        HELP = 0x0F,
        APPRAISAL = 0x10,
        SPELLCASTING = 0x11,
        ALLEGIANCE = 0x12,
        FELLOWSHIP = 0x13,
        WORLD_BROADCAST = 0x14,
        COMBAT_ENEMY = 0x15,
        COMBAT_SELF = 0x16,
        RECALL = 0x17,
        CRAFT = 0x18,
        SALVAGING = 0x19,
        ADMIN_TELL = 0x1F,
    }
}

open_enum! {
    /// The older channels, which the game server relays. General, trade and the like are rooms.
    pub struct Channel(u32) {
        ABUSE = 0x1,
        ADMIN = 0x2,
        AUDIT = 0x4,
        SENTINEL = 0x200,
        HELP = 0x400,
        FELLOWSHIP = 0x800,
        VASSALS = 0x1000,
        PATRON = 0x2000,
        MONARCH = 0x4000,
        CO_VASSALS = 0x100_0000,
        ALLEGIANCE_BROADCAST = 0x200_0000,
        FELLOWSHIP_BROADCAST = 0x400_0000,
    }
}

open_enum! {
    /// The number of a stock notice, whose words are left to the client. Many are not errors.
    pub struct WeenieError(u32) {
        NONE = 0x0000,
        TOO_BUSY = 0x001D,
        /// Also the normal end of an attack.
        ACTION_CANCELLED = 0x0036,
        OBJECT_GONE = 0x0037,
        /// Ends the use of a portal.
        TELEPORTED = 0x003C,
        ENTERED_CHANNEL = 0x051B,
        LEFT_CHANNEL = 0x051C,
        TURBINE_CHAT_ENABLED = 0x051D,
        CHARACTER_NOT_AVAILABLE = 0x052B,
    }
}
