//! The plan of the screen: every window and every fixed panel, and where each is until the player moves it.

use egui::{Align2, Rect, Vec2, vec2};
use strum::IntoStaticStr;

use crate::input::Action;

/// Layouts store these by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, IntoStaticStr)]
pub enum Window {
    Inventory,
    Attributes,
    Skills,
    #[strum(serialize = "Effects")]
    Enchantments,
    Titles,
    Contracts,
    Journal,
    Spellbook,
    Components,
    Fellowship,
    Allegiance,
    Friends,
    House,
    Vendor,
    Trade,
    Book,
    Salvage,
    Examine,
    Container,
    Split,
    Map,
    Options,
    Help,
    #[strum(serialize = "Chat settings")]
    ChatSettings,
    Chat,
    #[strum(serialize = "Chat")]
    FloatingChat(u8),
}

/// A panel that is as large as what is in it, and has no title.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, IntoStaticStr)]
pub enum Hud {
    Vitals,
    Party,
    Target,
    Effects,
    Radar,
    Combat,
    Shortcuts,
    Menu,
}

/// The windows of a family share one frame, with a tab for each.
const FAMILIES: [&[Window]; 3] = [
    &[Window::Attributes, Window::Skills, Window::Enchantments, Window::Titles, Window::Contracts, Window::Journal],
    &[Window::Spellbook, Window::Components],
    &[Window::Fellowship, Window::Allegiance, Window::Friends, Window::House],
];

/// A place that keeps its distance from one corner or edge of the screen. In points.
#[derive(Debug, Clone, Copy)]
pub struct Site {
    pub anchor: Align2,
    pub offset: Vec2,
    pub size: Vec2,
}

const fn site(anchor: Align2, (right, down): (f32, f32), (width, height): (f32, f32)) -> Site {
    Site { anchor, offset: vec2(right, down), size: vec2(width, height) }
}

impl Site {
    /// It is shrunk and moved as far as needed to lie on the screen.
    pub fn on(self, screen: Rect) -> Rect {
        let size = self.size.min(screen.size());
        let wanted = self.anchor.align_size_within_rect(size, screen).min + self.offset;
        Rect::from_min_size(wanted.min(screen.max - size).max(screen.min), size)
    }

    pub(super) fn moved_to(self, rect: Rect, screen: Rect) -> Self {
        let offset = rect.min - self.anchor.align_size_within_rect(rect.size(), screen).min;
        Self { offset, size: rect.size(), ..self }
    }
}

impl Window {
    pub fn site(self) -> Site {
        match self {
            Self::Inventory => site(Align2::RIGHT_TOP, (-8.0, 224.0), (340.0, 516.0)),
            Self::Examine => site(Align2::LEFT_TOP, (620.0, 96.0), (300.0, 296.0)),
            Self::Split => site(Align2::LEFT_TOP, (620.0, 256.0), (300.0, 136.0)),
            Self::Container => site(Align2::LEFT_TOP, (620.0, 398.0), (300.0, 184.0)),
            Self::Map | Self::Options | Self::Help => site(Align2::LEFT_TOP, (184.0, 96.0), (736.0, 486.0)),
            Self::ChatSettings => site(Align2::LEFT_TOP, (184.0, 96.0), (580.0, 486.0)),
            Self::Chat => site(Align2::LEFT_BOTTOM, (8.0, -8.0), (424.0, 204.0)),
            Self::FloatingChat(index) => {
                site(Align2::LEFT_BOTTOM, (8.0, -218.0 - 122.0 * f32::from(index)), (320.0, 118.0))
            }
            _ => site(Align2::LEFT_TOP, (184.0, 96.0), (430.0, 486.0)),
        }
    }

    pub(super) fn smallest(self) -> Vec2 {
        // A family needs all its width for its tabs.
        let width = if self.family().is_empty() { 0.9 } else { 1.0 };
        (self.site().size * vec2(width, 0.6)).max(vec2(0.0, 100.0))
    }

    pub(super) fn title(self) -> String {
        match self {
            Self::FloatingChat(index) => format!("Chat {}", u16::from(index) + 1),
            _ => <&str>::from(self).to_owned(),
        }
    }

    /// Empty for a window that stands alone.
    pub(super) fn family(self) -> &'static [Self] {
        FAMILIES.into_iter().find(|family| family.contains(&self)).unwrap_or_default()
    }

    /// The window whose frame it uses.
    pub(super) fn head(self) -> Self {
        self.family().first().copied().unwrap_or(self)
    }

    /// Chat stays, whatever else opens and whatever Escape closes.
    pub(super) fn is_chat(self) -> bool {
        matches!(self, Self::Chat | Self::FloatingChat(_))
    }

    pub fn toggled_by(action: Action) -> Option<Self> {
        Some(match action {
            Action::Inventory => Self::Inventory,
            Action::Attributes => Self::Attributes,
            Action::Skills => Self::Skills,
            Action::Spellbook => Self::Spellbook,
            Action::Components => Self::Components,
            Action::Fellowship => Self::Fellowship,
            Action::Allegiance => Self::Allegiance,
            Action::Friends => Self::Friends,
            Action::Map => Self::Map,
            Action::Options => Self::Options,
            Action::Help => Self::Help,
            Action::FloatingChat(index) => Self::FloatingChat(index),
            _ => return None,
        })
    }

    /// Those that the player opens and closes at will.
    pub(super) fn optional() -> impl Iterator<Item = Self> {
        let alone = [Self::Inventory, Self::Map, Self::Options, Self::Help, Self::ChatSettings];
        FAMILIES.into_iter().flatten().copied().chain(alone).chain((0..4).map(Self::FloatingChat))
    }
}

impl Hud {
    /// The size is the room that the plan leaves for it.
    pub fn site(self) -> Site {
        match self {
            Self::Vitals => site(Align2::LEFT_TOP, (8.0, 8.0), (256.0, 82.0)),
            Self::Party => site(Align2::LEFT_TOP, (8.0, 96.0), (170.0, 486.0)),
            Self::Target => site(Align2::CENTER_TOP, (0.0, 8.0), (296.0, 72.0)),
            Self::Effects => site(Align2::RIGHT_TOP, (-186.0, 8.0), (280.0, 70.0)),
            Self::Radar => site(Align2::RIGHT_TOP, (-8.0, 8.0), (170.0, 200.0)),
            Self::Combat => site(Align2::CENTER_BOTTOM, (0.0, -106.0), (406.0, 106.0)),
            Self::Shortcuts => site(Align2::CENTER_BOTTOM, (0.0, -8.0), (406.0, 94.0)),
            Self::Menu => site(Align2::RIGHT_BOTTOM, (-8.0, -8.0), (340.0, 46.0)),
        }
    }

    pub(super) fn has_frame(self) -> bool {
        !matches!(self, Self::Effects | Self::Radar)
    }
}
