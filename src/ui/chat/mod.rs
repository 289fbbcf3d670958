//! The chat window with its tabs, and the four floating ones. Whatever is typed leaves as a [`Command::Type`].

mod entry;
mod log;
mod preferences;
mod settings;
mod stamps;

use egui::{Align, Context, CursorIcon, FontId, Id, Layout, RichText, Ui};

pub use log::{Log, Look};

use self::entry::Entry;
use self::log::Row;
use self::preferences::{FLOATING_WINDOWS, Preferences};
use self::settings::Chosen;
use self::stamps::Stamps;
use super::{Desk, Window, theme, widgets};
use crate::game::chat::{self, Pose};
use crate::game::{Command, Game};
use crate::input::{Action, Gesture};

const STORED_AS: &str = "chat";

#[derive(Default)]
struct TabLog {
    log: Log,
    /// It has lines that the tab in front did not show.
    has_news: bool,
}

#[derive(Default)]
pub struct Panels {
    /// Read at the first frame.
    preferences: Option<Preferences>,
    tabs: Vec<TabLog>,
    front: usize,
    floating: [Log; FLOATING_WINDOWS],
    chosen: Option<Chosen>,
    entry: Entry,
    stamps: Stamps,
}

/// Starts a tell in the chat box, from any panel.
pub(super) fn start_tell(context: &Context, name: &str) {
    context.data_mut(|data| data.insert_temp(tell_wanted(), name.to_owned()));
}

fn tell_wanted() -> Id {
    Id::unique("tell wanted")
}

impl Panels {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        let mut preferences = self.preferences.take().unwrap_or_else(|| recall(desk));
        if let Some(name) = desk.context().data_mut(|data| data.remove_temp::<String>(tell_wanted())) {
            self.entry.open_tell(&name);
        }
        self.stamps.set(game.server_time());
        self.catch_up(&preferences, game);
        desk.window(Window::Chat, |ui, desk| self.show_main(ui, desk, &preferences, game));
        for (index, (log, topics)) in self.floating.iter_mut().zip(&preferences.floating).enumerate() {
            desk.window(Window::FloatingChat(index as u8), |ui, desk| {
                log.catch_up(game.chat().scrollback(), topics, drop);
                show_log(ui, desk, log, &preferences, &self.stamps, game);
            });
        }
        desk.window(Window::ChatSettings, |ui, desk| {
            let before = preferences.clone();
            settings::show(ui, desk, &mut preferences, self.chosen.get_or_insert(Chosen::Tab(self.front)));
            if preferences != before {
                desk.remember(STORED_AS, &preferences);
            }
        });
        self.preferences = Some(preferences);
    }

    pub fn act(&mut self, gesture: Gesture, desk: &mut Desk, game: &Game) -> bool {
        let Gesture::Press(action) = gesture else { return false };
        match (action, game.chat().last_teller(), pose(action)) {
            (Action::OpenChat, ..) => self.entry.open(),
            (Action::OpenCommand, ..) => self.entry.open_with("/"),
            (Action::Reply, Some(name), _) => self.entry.open_tell(name),
            (Action::Reply, None, _) => self.entry.open_with("/r "),
            (.., Some(pose)) => desk.send(chat::Command::Pose(pose)),
            _ => return false,
        }
        true
    }

    fn catch_up(&mut self, preferences: &Preferences, game: &Game) {
        self.tabs.resize_with(preferences.tabs.len(), TabLog::default);
        self.front = self.front.min(self.tabs.len() - 1);
        let in_front = &preferences.tabs[self.front].topics;
        for (TabLog { log, has_news }, filter) in self.tabs.iter_mut().zip(&preferences.tabs) {
            log.catch_up(game.chat().scrollback(), &filter.topics, |topic| *has_news |= !in_front.contains(&topic));
        }
        self.tabs[self.front].has_news = false;
    }

    fn show_main(&mut self, ui: &mut Ui, desk: &mut Desk, preferences: &Preferences, game: &Game) {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| self.show_tabs(ui, desk, preferences, game));
        let log = &mut self.tabs[self.front].log;
        let entry_height = ui.spacing().interact_size.y + 2.0 * ui.spacing().item_spacing.y;
        ui.allocate_ui((ui.available_size() - egui::vec2(0.0, entry_height)).max(egui::Vec2::ZERO), |ui| {
            show_log(ui, desk, log, preferences, &self.stamps, game);
        });
        let typed = ui.horizontal(|ui| self.entry.show(ui, game, |topic| preferences.colour(topic, desk))).inner;
        if let Some(line) = typed {
            desk.send(Command::Type(line));
            log.follow();
            if preferences.keep_typing {
                self.entry.open();
            }
        }
    }

    fn show_tabs(&mut self, ui: &mut Ui, desk: &mut Desk, preferences: &Preferences, game: &Game) {
        ui.spacing_mut().item_spacing.x = 0.0;
        let font = FontId::proportional(13.5);
        for (index, (tab, filter)) in self.tabs.iter().zip(&preferences.tabs).enumerate() {
            let response = widgets::tab(ui, &filter.name, font.clone(), index == self.front);
            if response.clicked() {
                self.front = index;
            }
            if tab.has_news {
                ui.painter().circle_filled(response.rect.right_top() + egui::vec2(-3.0, 4.0), 3.0, theme::BRASS);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::tab(ui, "Filters", font, desk.is_open(Window::ChatSettings)).clicked() {
                desk.toggle(Window::ChatSettings);
                self.chosen = None;
            }
            if game.chat().is_away() {
                ui.label(RichText::new("Away").small().color(theme::BRASS));
            }
        });
    }
}

fn recall(desk: &mut Desk) -> Preferences {
    let saved: Preferences = desk.recall(STORED_AS).unwrap_or_default();
    if saved.tabs.is_empty() { Preferences { tabs: Preferences::default().tabs, ..saved } } else { saved }
}

fn pose(action: Action) -> Option<Pose> {
    Some(match action {
        Action::Stand => Pose::Stand,
        Action::Sit => Pose::Sit,
        Action::Crouch => Pose::Crouch,
        Action::LieDown => Pose::LieDown,
        Action::Cry => Pose::Cry,
        Action::Laugh => Pose::Laugh,
        Action::Cheer => Pose::Cheer,
        Action::Wave => Pose::Wave,
        Action::Point => Pose::Point,
        _ => return None,
    })
}

fn show_log(ui: &mut Ui, desk: &mut Desk, log: &mut Log, preferences: &Preferences, stamps: &Stamps, game: &Game) {
    let look = Look {
        colour: &|topic| preferences.colour(topic, desk),
        stamp: &|at| preferences.timestamps.then(|| stamps.of(at)).flatten(),
    };
    let mut wish = None;
    log.show(ui, game.chat().scrollback(), &look, |row| wish = offer(&row).or(wish.take()));
    match wish {
        Some(Wish::Type(line)) => desk.send(Command::Type(line.into())),
        Some(Wish::CopyAll) => ui.ctx().copy_text(log.text(game.chat().scrollback())),
        None => {}
    }
}

/// What a line's menu cannot do while the lines are being shown.
enum Wish {
    Type(String),
    CopyAll,
}

/// A click on a speaker's name starts a tell, and a right click opens a menu.
fn offer(Row { line, response, points_at_speaker }: &Row) -> Option<Wish> {
    let speaker = chat::address(&line.text[line.speaker()]);
    if *points_at_speaker {
        response.ctx.set_cursor_icon(CursorIcon::PointingHand);
        if response.clicked() {
            start_tell(&response.ctx, speaker);
        }
    }
    let mut wish = None;
    response.context_menu(|ui| {
        if ui.button("Copy the line").clicked() {
            ui.ctx().copy_text(line.text.to_string());
        }
        if ui.button("Copy all").clicked() {
            wish = Some(Wish::CopyAll);
        }
        for (label, command) in [("Befriend", "/friends add"), ("Squelch", "/squelch")] {
            if !speaker.is_empty() && ui.button(format!("{label} {speaker}")).clicked() {
                wish = Some(Wish::Type(format!("{command} {speaker}")));
            }
        }
    });
    wish
}
