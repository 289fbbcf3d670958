//! What a line is about, and the channels that lines travel on.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::protocol::{self, ChatKind, RoomKind};

/// It gives a line its colour, and decides which tabs show it. Saved settings hold these by name.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Speech,
    #[strum(to_string = "Tells")]
    Tell,
    #[strum(to_string = "Emotes")]
    Emote,
    Fellowship,
    Allegiance,
    General,
    Trade,
    #[strum(to_string = "Looking for group")]
    Lfg,
    Roleplay,
    Society,
    Olthoi,
    Staff,
    /// Deaths, falls and lasting damage.
    Combat,
    #[strum(to_string = "Your attacks")]
    Attack,
    #[strum(to_string = "Attacks on you")]
    Defence,
    Magic,
    #[strum(to_string = "Spell words")]
    Spellcasting,
    Advancement,
    Appraisal,
    #[strum(to_string = "Recalls")]
    Recall,
    #[strum(to_string = "Crafting")]
    Craft,
    Salvaging,
    #[strum(to_string = "Game news")]
    Broadcast,
    #[strum(to_string = "Announcements")]
    Announcement,
    System,
    #[strum(to_string = "Server help")]
    Help,
    /// Why something did not happen, from either end.
    #[strum(to_string = "Errors")]
    Refusal,
    #[strum(to_string = "Client notices")]
    Notice,
}

impl From<ChatKind> for Topic {
    fn from(kind: ChatKind) -> Self {
        match kind {
            ChatKind::SPEECH => Self::Speech,
            ChatKind::TELL | ChatKind::OUTGOING_TELL => Self::Tell,
            ChatKind::EMOTE => Self::Emote,
            ChatKind::FELLOWSHIP => Self::Fellowship,
            ChatKind::ALLEGIANCE | ChatKind::SOCIAL | ChatKind::OUTGOING_SOCIAL => Self::Allegiance,
            ChatKind::CHANNEL | ChatKind::OUTGOING_CHANNEL | ChatKind::ABUSE | ChatKind::ADMIN_TELL => Self::Staff,
            ChatKind::COMBAT => Self::Combat,
            ChatKind::COMBAT_SELF => Self::Attack,
            ChatKind::COMBAT_ENEMY => Self::Defence,
            ChatKind::MAGIC => Self::Magic,
            ChatKind::SPELLCASTING => Self::Spellcasting,
            ChatKind::ADVANCEMENT => Self::Advancement,
            ChatKind::APPRAISAL => Self::Appraisal,
            ChatKind::RECALL => Self::Recall,
            ChatKind::CRAFT => Self::Craft,
            ChatKind::SALVAGING => Self::Salvaging,
            ChatKind::WORLD_BROADCAST => Self::Announcement,
            ChatKind::SYSTEM => Self::System,
            ChatKind::HELP => Self::Help,
            _ => Self::Broadcast,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display, strum::EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Fellowship,
    Allegiance,
    #[strum(to_string = "Allegiance broadcast")]
    AllegianceBroadcast,
    #[strum(to_string = "To monarch")]
    Monarch,
    #[strum(to_string = "To patron")]
    Patron,
    #[strum(to_string = "To vassals")]
    Vassals,
    #[strum(to_string = "Co-vassals")]
    CoVassals,
    General,
    Trade,
    #[strum(to_string = "LFG")]
    Lfg,
    Roleplay,
    Society,
    Olthoi,
    Abuse,
    Admin,
    Audit,
    Advocate,
    Sentinel,
    Help,
    /// One of a custom server's own.
    Other,
}

/// How a line reaches a channel.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    Relay(protocol::Channel),
    Room(RoomKind),
}

impl Channel {
    /// `None` for one that is only heard.
    pub(super) fn route(self) -> Option<Route> {
        use protocol::Channel as Relay;
        Some(match self {
            Self::Fellowship => Route::Relay(Relay::FELLOWSHIP),
            Self::AllegianceBroadcast => Route::Relay(Relay::ALLEGIANCE_BROADCAST),
            Self::Monarch => Route::Relay(Relay::MONARCH),
            Self::Patron => Route::Relay(Relay::PATRON),
            Self::Vassals => Route::Relay(Relay::VASSALS),
            Self::CoVassals => Route::Relay(Relay::CO_VASSALS),
            Self::Allegiance => Route::Room(RoomKind::ALLEGIANCE),
            Self::General => Route::Room(RoomKind::GENERAL),
            Self::Trade => Route::Room(RoomKind::TRADE),
            Self::Lfg => Route::Room(RoomKind::LOOKING_FOR_GROUP),
            Self::Roleplay => Route::Room(RoomKind::ROLEPLAY),
            Self::Society => Route::Room(RoomKind::SOCIETY),
            Self::Olthoi => Route::Room(RoomKind::OLTHOI),
            Self::Abuse => Route::Relay(Relay::ABUSE),
            Self::Admin => Route::Relay(Relay::ADMIN),
            Self::Audit => Route::Relay(Relay::AUDIT),
            Self::Advocate => Route::Relay(Relay(0x8)),
            Self::Sentinel => Route::Relay(Relay::SENTINEL),
            Self::Help => Route::Relay(Relay::HELP),
            Self::Other => return None,
        })
    }

    pub(super) fn of_route(route: Route) -> Self {
        use protocol::Channel as Relay;
        match route {
            Route::Relay(Relay::FELLOWSHIP_BROADCAST) => Self::Fellowship,
            // The advocates' second and third.
            Route::Relay(Relay(0x10 | 0x20)) => Self::Advocate,
            // Each of the three societies has a number of its own too.
            Route::Room(RoomKind(7..=9)) => Self::Society,
            _ => Self::iter().find(|channel| channel.route() == Some(route)).unwrap_or(Self::Other),
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::iter().find(|channel| channel.to_string().eq_ignore_ascii_case(name))
    }

    pub fn topic(self) -> Topic {
        match self {
            Self::Fellowship => Topic::Fellowship,
            Self::Allegiance | Self::AllegianceBroadcast => Topic::Allegiance,
            Self::Monarch | Self::Patron | Self::Vassals | Self::CoVassals => Topic::Allegiance,
            Self::General => Topic::General,
            Self::Trade => Topic::Trade,
            Self::Lfg => Topic::Lfg,
            Self::Roleplay => Topic::Roleplay,
            Self::Society => Topic::Society,
            Self::Olthoi => Topic::Olthoi,
            Self::Abuse | Self::Admin | Self::Audit | Self::Advocate | Self::Sentinel | Self::Help => Topic::Staff,
            Self::Other => Topic::Announcement,
        }
    }
}
