//! The player's own notes. They stay on this computer, with the character's layout.

use egui::{ScrollArea, TextEdit, Ui};

use crate::game::Game;
use crate::game::radar::Coordinates;
use crate::ui::Desk;

const KEY: &str = "journal";

/// In characters. All of it is laid out whenever it changes.
const MAX_LENGTH: usize = 50_000;

#[derive(Default)]
pub(super) struct Journal {
    /// `None` until it is first opened.
    text: Option<String>,
}

impl Journal {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let text = self.text.get_or_insert_with(|| desk.recall(KEY).unwrap_or_default());
        let here = game.entities().player().and_then(|player| player.position());
        let noted = here.filter(|_| ui.button("Note where I am").clicked());
        if let Some(here) = noted {
            let place = Coordinates::of(&here).map_or_else(|| here.to_string(), |it| it.to_string());
            text.extend([if text.is_empty() || text.ends_with('\n') { "" } else { "\n" }, &place, " "]);
        }
        let size = ui.available_size();
        let page = TextEdit::multiline(text).char_limit(MAX_LENGTH).hint_text("Your notes").min_size(size);
        let page = ScrollArea::vertical().show(ui, |ui| ui.add(page.desired_width(f32::INFINITY))).inner;
        if page.changed() || noted.is_some() {
            desk.remember(KEY, text);
        }
    }
}
