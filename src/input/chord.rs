//! Keys and their names. They go by place on a US keyboard, not by letter.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use winit::event::MouseButton;
use winit::keyboard::KeyCode::{self, *};

#[rustfmt::skip]
const KEYS: &[KeyCode] = &[
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS,
    KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8,
    Digit9, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, Backquote, Minus, Equal, BracketLeft,
    BracketRight, Backslash, Semicolon, Quote, Comma, Period, Slash, IntlBackslash, Escape, Tab, CapsLock, Space, Enter,
    Backspace, ContextMenu, PrintScreen, ScrollLock, Pause, Insert, Delete, Home, End, PageUp, PageDown, ArrowUp,
    ArrowDown, ArrowLeft, ArrowRight, NumLock, Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7,
    Numpad8, Numpad9, NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter, ShiftLeft,
    ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight,
];

/// The left and right buttons are not among them, since they point.
const MOUSE_BUTTONS: [MouseButton; 3] = [MouseButton::Middle, MouseButton::Back, MouseButton::Forward];

#[rustfmt::skip]
const SIGNS: [(KeyCode, &str); 11] = [
    (Backquote, "`"), (Minus, "-"), (Equal, "="), (BracketLeft, "["), (BracketRight, "]"), (Backslash, "\\"),
    (Semicolon, ";"), (Quote, "'"), (Comma, ","), (Period, "."), (Slash, "/"),
];

/// What is printed on a key, where that is not its name.
#[rustfmt::skip]
const CAPS: [(KeyCode, &str); 6] =
    [(Escape, "Esc"), (Enter, "Return"), (Delete, "Del"), (Insert, "Ins"), (PageUp, "PgUp"), (PageDown, "PgDn")];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
}

impl Button {
    /// All that can be bound.
    pub fn all() -> impl Iterator<Item = Self> {
        KEYS.iter().copied().map(Self::Key).chain(MOUSE_BUTTONS.map(Self::Mouse))
    }

    /// By the name that it shows, by what is printed on it or by winit's name, in any letter case and spacing.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.replace(' ', "");
        let is_it = |other: &str| other.eq_ignore_ascii_case(&name);
        let printed = SIGNS.iter().chain(&CAPS).find(|(_, cap)| is_it(cap)).map(|&(key, _)| Self::Key(key));
        printed.or_else(|| Self::all().find(|button| is_it(&button.to_string()) || is_it(&button.long_name())))
    }

    fn sign(self) -> Option<&'static str> {
        SIGNS.iter().find(|(key, _)| Self::Key(*key) == self).map(|(_, sign)| *sign)
    }

    fn long_name(self) -> String {
        match self {
            Self::Key(key) => format!("{key:?}"),
            Self::Mouse(button) => format!("Mouse{button:?}"),
        }
    }

    /// Empty for an ordinary key.
    pub(super) fn modifier(self) -> Modifiers {
        match self {
            Self::Key(ControlLeft | ControlRight) => Modifiers::CTRL,
            Self::Key(AltLeft | AltRight) => Modifiers::ALT,
            Self::Key(ShiftLeft | ShiftRight) => Modifiers::SHIFT,
            _ => Modifiers::empty(),
        }
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // The smallest signs are easily missed on a screen, so those are spelt out.
        if let Some(sign) = self.sign().filter(|sign| !"`',.;".contains(sign)) {
            return f.write_str(sign);
        }
        let name = self.long_name();
        f.write_str(["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name))
    }
}

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Modifiers: u8 {
        const CTRL = 1;
        const ALT = 2;
        const SHIFT = 4;
    }
}

const MODIFIERS: [(Modifiers, &str); 3] =
    [(Modifiers::CTRL, "Ctrl"), (Modifiers::ALT, "Alt"), (Modifiers::SHIFT, "Shift")];

/// A button, with what must be held as it goes down. It is written `Ctrl+1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Chord {
    pub modifiers: Modifiers,
    pub button: Button,
}

impl Chord {
    /// Unless it is bound, it copies the text that is selected in a panel.
    pub(super) const COPY: Self = Self { modifiers: Modifiers::CTRL, button: Button::Key(KeyC) };
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut held = MODIFIERS.iter().filter(|(modifier, _)| self.modifiers.contains(*modifier));
        held.try_for_each(|(_, name)| write!(f, "{name}+"))?;
        self.button.fmt(f)
    }
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mistake = || format!("{text:?} is not a key such as \"W\", \"Ctrl+1\" or \"Numpad4\"");
        let mut parts = text.rsplit('+').map(str::trim);
        let button = parts.next().and_then(Button::named).ok_or_else(mistake)?;
        let modifier = |part: &str| Some(MODIFIERS.iter().find(|(_, name)| name.eq_ignore_ascii_case(part))?.0);
        Ok(Self { modifiers: parts.map(modifier).collect::<Option<_>>().ok_or_else(mistake)?, button })
    }
}

impl From<Chord> for String {
    fn from(chord: Chord) -> Self {
        chord.to_string()
    }
}

impl TryFrom<String> for Chord {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
