//! The options window. Every change applies at once.

mod keys;
mod model;

use egui::{Align, Button, Layout, Role, ScrollArea, Slider, Ui, WidgetInfo, vec2};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

pub use self::model::{Graphics, Options, Within};
use super::{Desk, Hue, Palette, Window, theme, widgets};
use crate::audio;
use crate::game::Game;
use crate::game::sheet::{self, Switch};

/// The column of names, in points.
const NAME_WIDTH: f32 = 150.0;

#[derive(Clone, Copy, Default, PartialEq, EnumIter, IntoStaticStr)]
enum Page {
    #[default]
    Graphics,
    Sound,
    Interface,
    Keys,
    Character,
}

#[derive(Default)]
pub struct Pages {
    page: Page,
    pub keys: keys::Page,
}

impl Pages {
    pub(super) fn show(&mut self, desk: &mut Desk, game: Option<&Game>) {
        let shown = desk.window(Window::Options, |ui, desk| {
            widgets::tabs(ui, &mut self.page, Page::iter().map(|page| (page, <&str>::from(page))));
            ui.add_space(4.0);
            match self.page {
                Page::Graphics => scrolled(ui, |ui| graphics(ui, &mut desk.options.graphics)),
                Page::Sound => scrolled(ui, |ui| sound(ui, &mut desk.options.sound)),
                Page::Interface => scrolled(ui, |ui| interface(ui, desk)),
                Page::Keys => self.keys.show(ui, &mut desk.options.keys),
                Page::Character => scrolled(ui, |ui| character(ui, desk, game)),
            }
        });
        if shown.is_none() || self.page != Page::Keys {
            self.keys.chose(None, &mut desk.options.keys);
        }
    }
}

fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().item_spacing.y = 8.0;
    ScrollArea::vertical().auto_shrink(false).show(ui, contents);
}

fn graphics(ui: &mut Ui, graphics: &mut Graphics) {
    widgets::heading(ui, "Picture");
    let distances =
        [2, 3, 4, 6, 8, 12, 16].map(|blocks| (Some(Within(blocks)), format!("{:.1} km", f32::from(blocks) * 0.192)));
    choice(ui, "View distance", &mut graphics.view_distance, automatic("Automatic").chain(distances));
    for (name, switch) in [("Smooth edges", &mut graphics.msaa), ("Fine ground and water", &mut graphics.fine_ground)] {
        choice(ui, name, switch, [(None, "Automatic"), (Some(true), "On"), (Some(false), "Off")]);
    }
    let angles = [45, 50, 60, 70, 80, 90].map(|degrees| (Some(Within(degrees)), format!("{degrees}°")));
    choice(ui, "Field of view", &mut graphics.field_of_view, automatic("Original").chain(angles));
    ui.checkbox(&mut graphics.always_day, "Always day");
    widgets::heading(ui, "Display");
    let caps = [30, 60, 120, 144, 240].map(|rate| (Some(rate), rate.to_string()));
    let caps = automatic("The display's").chain(caps).chain([(Some(0), "No limit".to_owned())]);
    choice(ui, "Frames a second", &mut graphics.frame_cap, caps);
    ui.checkbox(&mut graphics.fullscreen, "Fullscreen");
}

fn automatic<T>(label: &str) -> impl Iterator<Item = (Option<T>, String)> {
    std::iter::once((None, label.to_owned()))
}

fn sound(ui: &mut Ui, sound: &mut audio::Settings) {
    widgets::heading(ui, "Volume");
    let audio::Settings { volume, effects, ambient, interface, mute_unfocused, captions } = sound;
    for (name, share) in
        [("All sound", volume), ("Effects", effects), ("Surroundings", ambient), ("Interface sounds", interface)]
    {
        let mut percent = (*share * 100.0).round() as u8;
        if slider(ui, name, Slider::new(&mut percent, 0..=100).suffix("%")) {
            *share = f32::from(percent) / 100.0;
        }
    }
    ui.checkbox(mute_unfocused, "Be silent while another window is in front");
    ui.checkbox(captions, "Show captions for sounds");
}

fn interface(ui: &mut Ui, desk: &mut Desk) {
    let Options { interface, mouse, .. } = &mut desk.options;
    widgets::heading(ui, "Look");
    let sizes = [70, 80, 90, 100, 110, 125, 150].map(|percent| (Within(percent), format!("{percent}%")));
    choice(ui, "Size", &mut interface.scale, sizes);
    let palettes = [
        (Palette::Standard, "Standard"),
        (Palette::RedGreen, "Red-green safe"),
        (Palette::BlueYellow, "Blue-yellow safe"),
    ];
    choice(ui, "Colours", &mut interface.palette, palettes);
    named(ui, "", |ui| {
        for hue in Hue::iter() {
            let (_, rect) = ui.allocate_space(vec2(16.0, 16.0));
            theme::paint_diamond(ui.painter(), rect.center(), 8.0, interface.palette.colour(hue));
        }
    });
    ui.checkbox(&mut interface.hints, "Name the main keys on arrival");
    ui.checkbox(&mut interface.frame_rate, "Show the frame rate and the connection");
    widgets::heading(ui, "Mouse");
    slider(ui, "Looking speed", Slider::new(&mut mouse.speed.0, 10..=400).logarithmic(true).suffix("%"));
    ui.checkbox(&mut mouse.invert, "Invert up and down");
    ui.checkbox(&mut mouse.right_drag_steers, "Right-dragging turns the character too");
    widgets::heading(ui, "This character's windows");
    ui.horizontal(|ui| {
        ui.checkbox(&mut desk.layout.locked, "Lock in place");
        if ui.button("Put them all back").clicked() {
            desk.layout.reset();
        }
    });
}

/// The options that the server keeps, in two columns.
fn character(ui: &mut Ui, desk: &mut Desk, game: Option<&Game>) {
    let Some(game) = game else {
        return widgets::note(ui, "The server keeps these for each character. Enter the world to change them.");
    };
    ui.spacing_mut().item_spacing.y = 3.0;
    let switches: Vec<_> = Switch::iter().collect();
    for group in switches.chunk_by(|a, b| a.group() == b.group()) {
        widgets::heading(ui, group[0].group());
        ui.columns(2, |columns| {
            for (index, &switch) in group.iter().enumerate() {
                let mut is_on = game.sheet().is_on(switch);
                if columns[2 * index / group.len()].checkbox(&mut is_on, switch.label()).changed() {
                    desk.send(sheet::Command::SetSwitch(switch, is_on));
                }
            }
        });
    }
}

fn named<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(NAME_WIDTH, 22.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(NAME_WIDTH);
            ui.label(name);
        });
        contents(ui)
    });
    row.inner
}

/// Returns whether the player moved it.
fn slider(ui: &mut Ui, name: &str, slider: Slider) -> bool {
    let response = named(ui, name, |ui| ui.add(slider));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
    response.changed()
}

/// A row of buttons, of which one is down.
fn choice<T: PartialEq>(ui: &mut Ui, name: &str, current: &mut T, all: impl IntoIterator<Item = (T, impl AsRef<str>)>) {
    named(ui, name, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut is_listed = false;
        for (value, label) in all {
            let (label, is_current) = (label.as_ref(), value == *current);
            is_listed |= is_current;
            let response = ui.add(Button::new(label).selected(is_current));
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, format!("{name}: {label}")));
            if response.clicked() {
                *current = value;
            }
        }
        if !is_listed {
            ui.add(Button::new("Other").selected(true)).on_hover_text("Set by a flag, or in options.toml");
        }
    });
}
