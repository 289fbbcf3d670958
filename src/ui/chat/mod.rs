//! The chat box.

use std::collections::VecDeque;

use egui::{Key, Label, RichText, ScrollArea, TextEdit, Ui};

use super::{Desk, Window, theme};
use crate::game::{Command, Game, Typed};
use crate::input::{Action, Gesture};

/// Wrapped lines differ in height, so all that can be scrolled to is laid out each frame. This bounds that work.
const LINES_SHOWN: usize = 100;

const LINES_RECALLED: usize = 100;

#[derive(Default)]
pub struct Panels {
    draft: String,
    cursor: Cursor,
    /// What was sent, newest first, and which of those lines the draft was recalled from.
    sent: VecDeque<String>,
    recalled: Option<usize>,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Cursor {
    #[default]
    Away,
    /// Asked for by a key, and to be given on the next frame.
    Wanted,
    InBox,
}

impl Panels {
    pub fn act(&mut self, gesture: Gesture, _: &mut Desk, _: &Game) -> bool {
        let opens = gesture == Gesture::Press(Action::OpenChat);
        if opens {
            self.cursor = Cursor::Wanted;
        }
        opens
    }

    fn is_open(&self) -> bool {
        self.cursor != Cursor::Away
    }

    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        let lines = game.chat().lines();
        desk.window(Window::Chat, |ui, desk| {
            let history = ScrollArea::vertical().max_height(ui.available_height() - 28.0).auto_shrink(false);
            history.stick_to_bottom(true).show(ui, |ui| {
                for line in lines.range(lines.len().saturating_sub(LINES_SHOWN)..) {
                    ui.add(Label::new(&*line.text).wrap());
                }
            });
            self.show_draft(ui).into_iter().for_each(|command| desk.send(command));
        });
    }

    fn show_draft(&mut self, ui: &mut Ui) -> Option<Command> {
        let id = egui::Id::unique("chat draft");
        if self.cursor == Cursor::Wanted {
            // Before the box is shown, so that it takes the text typed since the key that opened it.
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        if self.is_open() {
            self.recall(ui);
        }
        let hint = RichText::new("Press Enter to chat. /help lists the commands.").color(theme::FAINT);
        let response =
            ui.add(TextEdit::singleline(&mut self.draft).id(id).hint_text(hint).desired_width(f32::INFINITY));
        let was_open = self.is_open();
        self.cursor = if response.has_focus() { Cursor::InBox } else { Cursor::Away };
        if !was_open || self.is_open() {
            return None;
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.draft.clear();
        }
        (ui.input(|input| input.key_pressed(Key::Enter)) && !self.draft.is_empty()).then(|| self.send())
    }

    fn send(&mut self) -> Command {
        let line = std::mem::take(&mut self.draft);
        let typed = Typed::from(line.as_str());
        if !typed.is_secret() {
            self.sent.push_front(line);
            self.sent.truncate(LINES_RECALLED);
        }
        self.recalled = None;
        Command::Type(typed)
    }

    fn recall(&mut self, ui: &Ui) {
        let wanted = match ui.input(|input| (input.key_pressed(Key::ArrowUp), input.key_pressed(Key::ArrowDown))) {
            (true, _) if !self.sent.is_empty() => Some(self.recalled.map_or(0, |n| n + 1).min(self.sent.len() - 1)),
            (_, true) if self.recalled.is_some() => self.recalled.and_then(|n| n.checked_sub(1)),
            _ => return,
        };
        self.recalled = wanted;
        self.draft = wanted.map(|n| self.sent[n].clone()).unwrap_or_default();
    }
}
