//! The panels over the world. They read the game, and hand the [`Desk`] the commands that the player gives through them.

pub mod chat;
mod combat;
mod items;
mod lobby;
mod magic;
mod map;
mod sheet;
mod society;
mod trade;

mod desk;
mod help;
mod icons;
mod menu;
mod options;
pub mod party;
pub mod start;
mod status;
pub mod theme;
pub mod widgets;

pub use self::desk::{Desk, Hud, Layout, Site, Window};
pub use self::icons::{Icon, Slot};
pub use self::options::{Graphics, Options, Within};
pub use self::status::show_captions;
pub use self::theme::{Hue, Palette};
use crate::codec::ObjectId;
use crate::game::{Command, Game, Stage, selection};
use crate::input::{Action, Gesture};

/// The state of one character's panels.
#[derive(Default)]
pub struct Interface {
    lobby: lobby::Panels,
    chat: chat::Panels,
    items: items::Panels,
    trade: trade::Panels,
    combat: combat::Panels,
    magic: magic::Panels,
    sheet: sheet::Panels,
    society: society::Panels,
    map: map::Panels,
    pub options: options::Pages,
    pub status: status::Status,
    help: help::Help,
}

pub fn is_in_world(game: &Game) -> bool {
    matches!(game.stage(), Stage::Playing | Stage::LoggingOut)
}

impl Interface {
    /// `pick` finds the object at a point of the world, and `host` draws the host's own panels.
    pub fn show(
        &mut self,
        desk: &mut Desk,
        game: Option<&Game>,
        pick: impl Fn(egui::Pos2) -> Option<ObjectId>,
        host: impl FnOnce(&mut Desk),
    ) {
        desk.begin_frame(&pick);
        match game {
            Some(game) if is_in_world(game) => {
                self.show_play(desk, game);
                self.status.name_pointed_at(desk, game, pick);
            }
            Some(game) => self.lobby.show(desk, game),
            None => {}
        }
        host(desk);
        self.options.show(desk, game.filter(|game| is_in_world(game)));
        self.help.show(desk);
        self.status.show(desk, game);
        desk.end_frame();
    }

    fn show_play(&mut self, desk: &mut Desk, game: &Game) {
        menu::show(desk);
        self.chat.show(desk, game);
        self.map.show(desk, game);
        self.sheet.show(desk, game);
        self.combat.show(desk, game);
        self.magic.show(desk, game);
        self.society.show(desk, game);
        self.trade.show(desk, game);
        self.items.show(desk, game);
    }

    /// Returns whether anything took the gesture.
    pub fn act(&mut self, gesture: Gesture, desk: &mut Desk, game: Option<&Game>) -> bool {
        let game = game.filter(|game| is_in_world(game));
        if gesture == Gesture::Press(Action::Cancel) && desk.dismiss_prompt() {
            return true;
        }
        if game.is_some_and(|game| self.offer(gesture, desk, game)) {
            return true;
        }
        let Gesture::Press(action) = gesture else { return false };
        match (action, Window::toggled_by(action)) {
            (_, Some(window)) => desk.toggle(window),
            (Action::Cancel, _) => cancel(desk, game),
            (Action::LogOut, _) if game.is_some() => menu::ask_to_log_out(desk),
            _ => return false,
        }
        true
    }

    fn offer(&mut self, gesture: Gesture, desk: &mut Desk, game: &Game) -> bool {
        self.chat.act(gesture, desk, game)
            || self.items.act(gesture, desk, game)
            || self.combat.act(gesture, desk, game)
            || self.magic.act(gesture, desk, game)
    }
}

/// Each press ends one thing: a wait for the server, else the window in front, else the selection.
fn cancel(desk: &mut Desk, game: Option<&Game>) {
    if game.is_some_and(|game| !game.waits().is_empty()) {
        desk.send(Command::Cancel);
    } else if !desk.dismiss_window() && game.is_some() {
        desk.send(Command::Cancel);
        desk.send(selection::Command::Select(None));
    }
}
