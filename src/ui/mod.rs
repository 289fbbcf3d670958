//! The panels over the world. They read the game, and return the commands that the player gave through them.

mod chat;
mod status;
mod theme;

use self::chat::ChatBox;
use crate::game::{Command, Game, Stage};

#[derive(Default)]
pub struct Interface {
    chat: ChatBox,
}

impl Interface {
    /// An egui context in the game's look.
    pub fn context() -> egui::Context {
        let context = egui::Context::default();
        theme::apply(&context);
        context
    }

    pub fn show(&mut self, context: &egui::Context, game: &Game) -> Option<Command> {
        status::banner(context, game);
        match game.stage() {
            Stage::Choosing(characters) => status::choose_character(context, characters),
            Stage::Playing | Stage::LoggingOut => {
                status::location(context, game);
                status::selection(context, game);
                status::jump_bar(context, game);
                status::key_hints(context);
                self.chat.show(context, game.chat().lines())
            }
            Stage::Connecting | Stage::Entering | Stage::Over => None,
        }
    }

    pub fn open_chat(&mut self) {
        self.chat.open();
    }

    /// Whether keys are text at the moment.
    pub fn is_typing(&self) -> bool {
        self.chat.is_open()
    }
}
