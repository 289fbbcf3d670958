//! The options that the server keeps for a character.
//!
//! They are set one at a time. The message that sets them all also replaces what other clients have stored.

use serde::{Deserialize, Serialize};

use super::Sheet;
use crate::game::Outbox;
use crate::protocol::{PlayerAction, PlayerOptions};

/// A row is the switch's number in a request, its bit among the 64 that the server sends, and its words.
macro_rules! switches {
    ($($group:literal { $($name:ident $number:literal $bit:literal $label:literal)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum Switch { $($($name,)*)* }

        impl Switch {
            pub fn group(self) -> &'static str {
                match self { $($(Self::$name)|* => $group,)* }
            }

            pub fn label(self) -> &'static str {
                match self { $($(Self::$name => $label,)*)* }
            }

            fn number(self) -> u32 {
                match self { $($(Self::$name => $number,)*)* }
            }

            fn mask(self) -> u64 {
                1 << match self { $($(Self::$name => $bit,)*)* }
            }
        }
    };
}

switches! {
    "Combat" {
        RepeatAttacks     0x00  1 "Repeat attacks"
        AutoTarget        0x0D 13 "Choose targets automatically"
        ChargeAttack      0x19 28 "Charge at distant targets"
        LeadMissiles      0x2A 47 "Aim ahead of moving targets"
        FastMissiles      0x2B 48 "Shoot faster, flatter missiles"
    }
    "Items" {
        AcceptGifts       0x06  6 "Let players give me items"
        IgnoreTrade       0x03 17 "Ignore requests to trade"
        DragOpensTrade    0x17 26 "Dragging an item to a player starts a trade"
        ConfirmCrafting   0x1A 31 "Show the odds before crafting"
        ConfirmRares      0x2D 50 "Ask before using a rare gem"
    }
    "Company" {
        IgnoreFellowship  0x02  3 "Ignore fellowship invitations"
        AcceptFellowship  0x12 29 "Accept fellowship invitations without asking"
        ShareExperience   0x0F 18 "Share experience in fellowships that I form"
        ShareLoot         0x11 20 "Share loot with fellows"
        IgnoreAllegiance  0x01  2 "Ignore offers of allegiance"
        AllegianceLogons  0x18 27 "Tell me when allegiance members log in"
        AcceptLootPermits 0x10 19 "Accept permission to loot corpses"
        AppearOffline     0x27 44 "Appear offline to friends"
    }
    "Chat" {
        HearAllegiance    0x1B 30 "Listen to allegiance chat"
        HearGeneral       0x23 40 "Listen to general chat"
        HearTrade         0x24 41 "Listen to trade chat"
        HearLfg           0x25 42 "Listen to LFG chat"
        HearRoleplay      0x26 43 "Listen to roleplay chat"
        HearSociety       0x2E 51 "Listen to society chat"
        HearKillerDeaths  0x34 57 "Hear of player killers' deaths"
    }
    "What others see" {
        ShowHelm          0x2F 52 "Show my headgear"
        ShowCloak         0x32 55 "Show my cloak"
        Deceive           0x09  9 "Try to deceive those who examine me"
        ShowBirth         0x1C 33 "Show my date of birth"
        ShowAge           0x1D 37 "Show my age"
        ShowDeaths        0x20 36 "Show how often I have died"
        ShowTitles        0x28 45 "Show how many titles I have"
        ShowChessRank     0x1E 34 "Show my chess rank"
        ShowFishing       0x1F 35 "Show my fishing skill"
    }
}

impl Switch {
    /// As `/option` takes it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// One that cannot be on as well.
    fn opposite(self) -> Option<Self> {
        match self {
            Self::IgnoreFellowship => Some(Self::AcceptFellowship),
            Self::AcceptFellowship => Some(Self::IgnoreFellowship),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Switches(u64);

impl Switches {
    pub fn of(options: &PlayerOptions) -> Self {
        Self(u64::from(options.more_switches.unwrap_or(0)) << 32 | u64::from(options.switches))
    }

    /// The server does not answer.
    pub fn set(&mut self, switch: Switch, on: bool, outbox: &mut Outbox) {
        if let Some(opposite) = switch.opposite().filter(|&opposite| on && self.is_on(opposite)) {
            self.set(opposite, false, outbox);
        }
        self.0 = if on { self.0 | switch.mask() } else { self.0 & !switch.mask() };
        outbox.act(PlayerAction::SetSingleCharacterOption { option: switch.number(), on });
    }

    fn is_on(&self, switch: Switch) -> bool {
        self.0 & switch.mask() != 0
    }
}

impl Sheet {
    pub fn is_on(&self, switch: Switch) -> bool {
        self.switches.is_on(switch)
    }
}
