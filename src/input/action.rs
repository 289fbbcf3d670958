//! Everything that a key can be bound to.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

/// Key files store these by name, so a name that has been released stays. Their order makes the [`Section`]s.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter, IntoStaticStr, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Forward,
    Backward,
    TurnLeft,
    TurnRight,
    StepLeft,
    StepRight,
    Walk,
    Jump,
    AutoRun,
    Stop,

    OrbitLeft,
    OrbitRight,
    OrbitUp,
    OrbitDown,
    OrbitWithArrows,
    MouseLook,
    ZoomIn,
    ZoomOut,
    ResetCamera,
    FirstPerson,
    LookDown,
    Overhead,
    Screenshot,

    Use,
    Examine,
    PickUp,
    Split,
    ToggleCombat,

    SelectSelf,
    PreviousSelection,
    LastAttacker,
    NearestMonster,
    PreviousMonster,
    NextMonster,
    NearestPlayer,
    PreviousPlayer,
    NextPlayer,
    NearestItem,
    PreviousItem,
    NextItem,
    NearestBlip,
    PreviousBlip,
    NextBlip,
    PreviousFellow,
    NextFellow,

    AttackLow,
    AttackMiddle,
    AttackHigh,
    LowerPower,
    RaisePower,

    Cast,
    FirstSpell,
    PreviousSpell,
    NextSpell,
    LastSpell,
    FirstSpellTab,
    PreviousSpellTab,
    NextSpellTab,
    LastSpellTab,
    CastSlot(u8),

    MakeShortcut,
    Shortcut(u8),

    Stand,
    Sit,
    Crouch,
    LieDown,
    Cry,
    Laugh,
    Cheer,
    Wave,
    Point,

    OpenChat,
    OpenCommand,
    Reply,
    FloatingChat(u8),

    Allegiance,
    Fellowship,
    Spellbook,
    Components,
    Friends,
    Attributes,
    Skills,
    Map,
    Inventory,

    Help,
    Options,
    Cancel,
    LogOut,
    Fullscreen,
    NextCharacter,
    BugReport,
}

/// When keys apply. A player with a weapon or a wand out is in the world too.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scope {
    /// Also before there is a character in the world.
    #[default]
    Anywhere,
    World,
    Weapon,
    Magic,
}

impl Scope {
    /// Whether the keys of this scope work for a player who is in `now`.
    pub(super) fn applies_in(self, now: Self) -> bool {
        self == now || self == Self::Anywhere || (self == Self::World && now != Self::Anywhere)
    }

    /// A stance borrows keys from the wider scopes for as long as it lasts.
    pub(super) fn stance(self) -> Option<Self> {
        matches!(self, Self::Weapon | Self::Magic).then_some(self)
    }
}

/// A run of actions that belong together.
#[derive(Debug, PartialEq)]
pub struct Section {
    first: Action,
    pub title: &'static str,
    pub scope: Scope,
}

const SECTIONS: [Section; 11] = [
    Section { first: Action::Forward, title: "Moving", scope: Scope::World },
    Section { first: Action::OrbitLeft, title: "Camera", scope: Scope::World },
    Section { first: Action::Use, title: "Acting", scope: Scope::World },
    Section { first: Action::SelectSelf, title: "Selecting", scope: Scope::World },
    Section { first: Action::AttackLow, title: "With a weapon out", scope: Scope::Weapon },
    Section { first: Action::Cast, title: "With a wand out", scope: Scope::Magic },
    Section { first: Action::MakeShortcut, title: "Shortcuts", scope: Scope::World },
    Section { first: Action::Stand, title: "Poses and emotes", scope: Scope::World },
    Section { first: Action::OpenChat, title: "Chat", scope: Scope::World },
    Section { first: Action::Allegiance, title: "Windows", scope: Scope::World },
    Section { first: Action::Help, title: "General", scope: Scope::Anywhere },
];

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter().flat_map(|action| match action {
            Self::CastSlot(_) => (0..9).map(Self::CastSlot).collect(),
            Self::Shortcut(_) => (0..18).map(Self::Shortcut).collect(),
            Self::FloatingChat(_) => (0..4).map(Self::FloatingChat).collect(),
            _ => vec![action],
        })
    }

    pub fn section(self) -> &'static Section {
        &SECTIONS[SECTIONS.partition_point(|section| section.first <= self) - 1]
    }

    /// As a player reads it: "Turn left".
    pub fn label(self) -> String {
        let mut label = self.to_string().replace('_', " ");
        label[..1].make_ascii_uppercase();
        label
    }

    pub(super) fn is_movement(self) -> bool {
        self <= Self::Stop
    }
}

/// As files name it: `turn_left`, `shortcut_1`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name: &str = self.into();
        match self {
            Self::CastSlot(index) | Self::Shortcut(index) | Self::FloatingChat(index) => {
                write!(f, "{name}_{}", u16::from(*index) + 1)
            }
            _ => f.write_str(name),
        }
    }
}

impl From<Action> for String {
    fn from(action: Action) -> Self {
        action.to_string()
    }
}

impl TryFrom<String> for Action {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let named = Self::all().find(|action| action.to_string().eq_ignore_ascii_case(name.trim()));
        named.ok_or_else(|| format!("there is no action called {name:?}"))
    }
}
