//! The window in which tabs, filters and colours are chosen.

use std::collections::BTreeSet;

use egui::{TextEdit, Ui};
use strum::IntoEnumIterator;

use super::preferences::{Preferences, Tab};
use crate::game::chat::Topic;
use crate::ui::{Desk, Window};

/// As many as fit across the chat window.
const MOST_TABS: usize = 6;
const LONGEST_NAME: usize = 12;
const COLUMNS: usize = 3;

/// The filter that is being changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Chosen {
    Tab(usize),
    Floating(usize),
}

pub fn show(ui: &mut Ui, desk: &mut Desk, preferences: &mut Preferences, chosen: &mut Chosen) {
    ui.horizontal(|ui| {
        ui.checkbox(&mut preferences.timestamps, "Timestamps");
        ui.checkbox(&mut preferences.keep_typing, "Keep typing after Enter");
        if ui.add_enabled(!preferences.colours.is_empty(), egui::Button::new("Usual colours")).clicked() {
            preferences.colours.clear();
        }
    });
    choose(ui, preferences, chosen);
    ui.separator();
    ui.horizontal(|ui| manage(ui, desk, preferences, chosen));
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let rows = Topic::iter().len().div_ceil(COLUMNS);
        ui.columns(COLUMNS, |columns| {
            for (index, topic) in Topic::iter().enumerate() {
                columns[index / rows].horizontal(|ui| show_topic(ui, desk, preferences, *chosen, topic));
            }
        });
    });
}

fn topics(preferences: &mut Preferences, chosen: Chosen) -> &mut BTreeSet<Topic> {
    match chosen {
        Chosen::Tab(index) => &mut preferences.tabs[index].topics,
        Chosen::Floating(index) => &mut preferences.floating[index],
    }
}

fn choose(ui: &mut Ui, preferences: &mut Preferences, chosen: &mut Chosen) {
    ui.horizontal_wrapped(|ui| {
        for (index, tab) in preferences.tabs.iter().enumerate() {
            ui.selectable_value(chosen, Chosen::Tab(index), format!("{} tab", tab.name));
        }
        if preferences.tabs.len() < MOST_TABS && ui.button("Add a tab").clicked() {
            *chosen = Chosen::Tab(preferences.tabs.len());
            preferences.tabs.push(Tab::new("New", Topic::iter()));
        }
    });
    ui.horizontal_wrapped(|ui| {
        for index in 0..preferences.floating.len() {
            ui.selectable_value(chosen, Chosen::Floating(index), format!("Chat {} window", index + 1));
        }
    });
}

fn manage(ui: &mut Ui, desk: &mut Desk, preferences: &mut Preferences, chosen: &mut Chosen) {
    match *chosen {
        Chosen::Tab(index) => {
            let label = ui.label("Name");
            let name = TextEdit::singleline(&mut preferences.tabs[index].name).char_limit(LONGEST_NAME);
            ui.add(name.desired_width(110.0)).labelled_by(label.id);
            if index > 0 && ui.button("Remove the tab").clicked() {
                preferences.tabs.remove(index);
                *chosen = Chosen::Tab(index - 1);
            }
        }
        Chosen::Floating(index) => {
            let window = Window::FloatingChat(index as u8);
            if ui.checkbox(&mut desk.is_open(window), "Show this window").clicked() {
                desk.toggle(window);
            }
        }
    }
    let topics = topics(preferences, *chosen);
    if ui.button("Every type").clicked() {
        topics.extend(Topic::iter());
    }
    if ui.button("None").clicked() {
        topics.clear();
    }
}

fn show_topic(ui: &mut Ui, desk: &Desk, preferences: &mut Preferences, chosen: Chosen, topic: Topic) {
    let colour = preferences.colour(topic, desk);
    let mut rgb = [colour.r(), colour.g(), colour.b()];
    ui.spacing_mut().interact_size.x = 20.0;
    if ui.color_edit_button_srgb(&mut rgb).on_hover_text(format!("Colour of {topic}")).changed() {
        preferences.colours.insert(topic, rgb);
    }
    let topics = topics(preferences, chosen);
    let label = egui::RichText::new(topic.to_string()).color(colour);
    if ui.checkbox(&mut topics.contains(&topic), label).clicked() && !topics.remove(&topic) {
        topics.insert(topic);
    }
}
