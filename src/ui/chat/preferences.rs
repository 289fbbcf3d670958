//! Which lines each tab and floating window shows, and in what colours.

use std::collections::{BTreeMap, BTreeSet};

use egui::Color32;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::game::chat::Topic::{self, *};
use crate::ui::{Desk, Hue, theme};

pub const FLOATING_WINDOWS: usize = 4;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tab {
    pub name: String,
    pub topics: BTreeSet<Topic>,
}

impl Tab {
    pub fn new(name: &str, topics: impl IntoIterator<Item = Topic>) -> Self {
        Self { name: name.to_owned(), topics: topics.into_iter().collect() }
    }
}

/// Saved for each character.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub timestamps: bool,
    /// Whether the keys stay with the chat box after a line is sent.
    pub keep_typing: bool,
    /// Those that the player has chosen, as red, green and blue.
    pub colours: BTreeMap<Topic, [u8; 3]>,
    pub tabs: Vec<Tab>,
    pub floating: [BTreeSet<Topic>; FLOATING_WINDOWS],
}

impl Default for Preferences {
    fn default() -> Self {
        let rooms = [General, Trade, Lfg, Roleplay, Society, Olthoi];
        let combat = [Combat, Attack, Defence, Magic];
        // Whichever tab a command is typed under, its answer shows there.
        let tab = |name, topics: &[Topic]| Tab::new(name, [topics, &[Refusal, Notice, Help]].concat());
        Self {
            timestamps: false,
            keep_typing: false,
            colours: BTreeMap::new(),
            tabs: vec![
                Tab::new("All", Topic::iter()),
                tab("Talk", &[Speech, Tell, Emote, Fellowship, Allegiance, Staff]),
                tab("Rooms", &rooms),
                tab("Combat", &combat),
            ],
            floating: [[Tell].into(), [Fellowship, Allegiance].into(), rooms.into(), combat.into()],
        }
    }
}

impl Preferences {
    pub fn colour(&self, topic: Topic, desk: &Desk) -> Color32 {
        if let Some(&[red, green, blue]) = self.colours.get(&topic) {
            return Color32::from_rgb(red, green, blue);
        }
        desk.hue(match topic {
            Speech => Hue::White,
            Tell | Staff => Hue::Yellow,
            Emote | Spellcasting => Hue::Grey,
            Fellowship => Hue::BrightGreen,
            Allegiance => Hue::Orange,
            General | Trade | Lfg | Roleplay | Society | Olthoi => Hue::Cyan,
            Combat | Defence | Refusal => Hue::Red,
            Attack => Hue::Pink,
            Magic | Recall => Hue::Blue,
            Advancement | Announcement => Hue::Gold,
            System => Hue::Purple,
            Broadcast | Appraisal | Craft | Salvaging | Help => Hue::Green,
            Notice => return theme::TEXT,
        })
    }
}
