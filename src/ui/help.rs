//! The help window: the first things to know, with the keys as they are bound now, and the chat commands.

use egui::{Label, RichText, ScrollArea, Ui};

use super::theme::BRASS;
use super::{Desk, Window, widgets};
use crate::game::SUBJECTS;
use crate::input::Action::{self, *};

const KEYS: &[(&str, &[Action])] = &[
    ("Run, back up", &[Forward, Backward]),
    ("Turn", &[TurnLeft, TurnRight]),
    ("Sidestep", &[StepLeft, StepRight]),
    ("Keep running, stop", &[AutoRun, Stop]),
    ("Jump (hold, then let go)", &[Jump]),
    ("Use, examine, pick up", &[Use, Examine, PickUp]),
    ("Draw or put away your weapon", &[ToggleCombat]),
    ("Select the nearest monster", &[NearestMonster]),
    ("Attack low, middle, high", &[AttackLow, AttackMiddle, AttackHigh]),
    ("Cast the chosen spell", &[Cast]),
    ("Chat", &[OpenChat]),
    ("Inventory", &[Inventory]),
    ("Attributes, skills", &[Attributes, Skills]),
    ("Spells, map", &[Spellbook, Map]),
    ("Options, and all the other keys", &[Options]),
    ("Cancel, or close a window", &[Cancel]),
];

const MOUSE: &[(&str, &str)] = &[
    ("Select", "Click"),
    ("Use, open, talk to", "Double-click"),
    ("Examine", "Right-click"),
    ("Move, equip, give or drop an item", "Drag it"),
    ("Swing the camera", "Right-drag"),
    ("Steer", "Hold the middle button"),
    ("Run and steer", "Hold both buttons"),
    ("Zoom", "Wheel"),
    ("Move a window", "Drag its title"),
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Basics,
    Commands,
}

#[derive(Default)]
pub struct Help {
    page: Page,
    search: String,
}

impl Help {
    pub fn show(&mut self, desk: &mut Desk) {
        desk.window(Window::Help, |ui, desk| {
            widgets::tabs(ui, &mut self.page, [(Page::Basics, "First steps"), (Page::Commands, "Chat commands")]);
            ui.add_space(4.0);
            match self.page {
                Page::Basics => _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| basics(ui, desk)),
                Page::Commands => self.commands(ui),
            }
        });
    }

    fn commands(&mut self, ui: &mut Ui) {
        widgets::search(ui, &mut self.search);
        let wanted = self.search.trim().trim_start_matches('/').to_lowercase();
        let verbs = SUBJECTS.iter().flat_map(|(_, verbs)| verbs.iter());
        let verbs: Vec<_> =
            verbs.filter(|verb| verb.names.iter().chain([&verb.help]).any(|text| text.contains(&wanted))).collect();
        widgets::rows(ui, "commands", 22.0, verbs.len(), |ui, index| {
            let verb = verbs[index];
            ui.label(RichText::new(format!("/{} {}", verb.names[0], verb.usage)).color(BRASS));
            ui.add(Label::new(verb.help).truncate());
        });
    }
}

fn basics(ui: &mut Ui, desk: &Desk) {
    ui.spacing_mut().item_spacing.x = 28.0;
    ui.columns_const(|[keys, mouse]| {
        widgets::heading(keys, "Keys");
        for (what, actions) in KEYS {
            let bound: Vec<_> = actions.iter().map(|&action| desk.key_for(action).unwrap_or("none".into())).collect();
            widgets::fact(keys, *what, bound.join("  ·  "));
        }
        widgets::heading(mouse, "Mouse");
        MOUSE.iter().for_each(|&(what, how)| widgets::fact(mouse, what, how));
    });
}
