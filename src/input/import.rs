//! Reads the original client's `.keymap` files.
//!
//! A name alone on a line heads a bracketed list. Under `MetaKeys`, `2 [ 0 DIK_LCONTROL ]` makes a key the second bit of
//! the masks. Under each group of `Bindings`, `UseQuickSlot_1 [ "" [ 0 DIK_1 ] 0x00000002 ]` binds a key with a mask.

use std::collections::BTreeSet;

use super::{Action, Button, Chord, Keymap, Modifiers, Preset, Scope};

/// Words of the original, each followed by ours for the same action or key.
const NAMES: &str = include_str!("../../assets/keymap-names.txt");

/// Their keys apply only in a text box, or only while another key is held.
const FOREIGN_GROUPS: [&str; 8] = [
    "SystemKeys",
    "MouseCommands",
    "ScrollableControls",
    "EditControls",
    "CopyAndPasteControls",
    "DialogBoxes",
    "TargetedUsage",
    "CameraAlternateControls",
];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ImportError {
    #[error("it has no Bindings section, so it is not a key map of the original client")]
    NoBindings,
    #[error("line {0} is not a binding such as: MovementForward [ \"\" [ 0 DIK_W ] ]")]
    Line(usize),
}

#[derive(Debug)]
pub struct Import {
    /// The retail preset, changed to agree with the file.
    pub keymap: Keymap,
    /// Bindings of actions or devices that this client lacks.
    pub skipped: usize,
    /// The modifier that each bit of a mask stands for.
    mask_bits: [Modifiers; 32],
    /// The actions whose preset keys have made way for the file's.
    seen: BTreeSet<Action>,
}

impl Import {
    pub fn read(text: &str) -> Result<Self, ImportError> {
        let mask_bits = std::array::from_fn(|bit| {
            [Modifiers::SHIFT, Modifiers::CTRL, Modifiers::ALT].get(bit).copied().unwrap_or_default()
        });
        let mut import = Self { keymap: Keymap::of(Preset::Retail), skipped: 0, mask_bits, seen: BTreeSet::new() };
        let (mut heading, mut in_bindings) = ("", false);
        for (line, number) in text.trim_start_matches('\u{FEFF}').lines().zip(1..) {
            let code = line.split('#').next().unwrap_or_default();
            let words: Vec<_> =
                code.split(|c: char| c.is_whitespace() || "[]".contains(c)).filter(|it| !it.is_empty()).collect();
            match words[..] {
                [] => {}
                [name] => {
                    heading = name;
                    in_bindings |= is(name, "Bindings");
                }
                [place, _, control] if is(heading, "MetaKeys") => import.define_modifier(place, control),
                _ if !in_bindings || FOREIGN_GROUPS.iter().any(|group| is(heading, group)) => {}
                [name, "\"\"", _, control, ref rest @ ..] => import.take(heading, name, control, rest),
                _ => return Err(ImportError::Line(number)),
            }
        }
        if in_bindings { Ok(import) } else { Err(ImportError::NoBindings) }
    }

    fn define_modifier(&mut self, place: &str, control: &str) {
        let bit = place.parse::<usize>().ok().and_then(|place| self.mask_bits.get_mut(place.checked_sub(1)?));
        if let Some(bit) = bit {
            *bit = button(control).map(Button::modifier).unwrap_or_default();
        }
    }

    fn take(&mut self, group: &str, name: &str, control: &str, rest: &[&str]) {
        let chord = button(control).zip(self.modifiers(rest)).map(|(button, modifiers)| Chord { modifiers, button });
        let Some(chord) = chord else { return self.skipped += 1 };
        match action(name) {
            Some(action) => {
                if self.seen.insert(action) {
                    self.keymap.set(action, Vec::new());
                }
                self.keymap.bind(action, chord);
            }
            // The player's fingers expect this key not to do what the preset says.
            None => {
                let before = self.keymap.clone();
                if self.keymap.free(chord, scope(group)).is_some_and(|holder| self.seen.contains(&holder)) {
                    self.keymap = before;
                }
                self.skipped += usize::from(!is(name, "DoNothing"));
            }
        }
    }

    /// `None` if the mask asks for something other than Ctrl, Alt and Shift.
    fn modifiers(&self, words: &[&str]) -> Option<Modifiers> {
        let number = |word: &&str| match word.to_ascii_lowercase().strip_prefix("0x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok(),
            None => word.parse().ok(),
        };
        let mask = words.iter().find_map(number).unwrap_or(0);
        let held = self.mask_bits.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
        held.map(|(_, &modifier)| (!modifier.is_empty()).then_some(modifier)).collect()
    }
}

fn is(word: &str, name: &str) -> bool {
    word.eq_ignore_ascii_case(name)
}

fn scope(group: &str) -> Scope {
    match group.to_ascii_lowercase().as_str() {
        "meleecombat" | "missilecombat" => Scope::Weapon,
        "magiccombat" => Scope::Magic,
        _ => Scope::World,
    }
}

fn translate(word: &str) -> Option<&'static str> {
    NAMES.lines().filter_map(|line| line.split_once(' ')).find(|(theirs, _)| is(theirs, word)).map(|(_, ours)| ours)
}

fn action(name: &str) -> Option<Action> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Action::try_from(format!("{}{}", translate(stem)?, &name[stem.len()..])).ok()
}

fn button(control: &str) -> Option<Button> {
    let plain = || control.split_once('_').filter(|(device, _)| is(device, "DIK")).map(|(_, key)| key);
    Button::named(translate(control).or_else(plain)?)
}
