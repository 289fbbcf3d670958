//! The box that is typed into, and the choice of where its lines go.

use std::collections::VecDeque;

use egui::text::{CCursor, CCursorRange};
use egui::{Context, Id, Key, Modifiers, RichText, TextEdit, Ui};

use crate::game::chat::{self, Channel, Topic};
use crate::game::items::ItemType;
use crate::game::{Game, Typed};
use crate::ui::theme;

const LINES_RECALLED: usize = 100;

/// With the command for each.
const CHANNELS: [(Channel, &str); 12] = [
    (Channel::Fellowship, "f"),
    (Channel::Allegiance, "a"),
    (Channel::Monarch, "m"),
    (Channel::Patron, "p"),
    (Channel::Vassals, "v"),
    (Channel::CoVassals, "c"),
    (Channel::General, "general"),
    (Channel::Trade, "trade"),
    (Channel::Lfg, "lfg"),
    (Channel::Roleplay, "roleplay"),
    (Channel::Society, "society"),
    (Channel::Olthoi, "olthoi"),
];

/// It changes only when the player picks another: if it has gone, a line is refused and is not sent elsewhere.
#[derive(Clone, PartialEq)]
pub struct Destination {
    label: String,
    /// What goes before each line.
    command: String,
    topic: Topic,
}

impl Default for Destination {
    fn default() -> Self {
        Self { label: "Say".into(), command: String::new(), topic: Topic::Speech }
    }
}

impl Destination {
    fn tell(name: &str, address: impl std::fmt::Display) -> Self {
        Self { label: format!("Tell {name}"), command: format!("/tell {address}, "), topic: Topic::Tell }
    }

    fn on_offer(game: &Game) -> Vec<Self> {
        let player = game.entities().player().map(|player| player.id());
        let selected = game.selected().filter(|it| Some(it.id()) != player).and_then(|it| match it.name() {
            name if it.id().is_player() => Some(Self::tell(name, name)),
            name => it.weenie().item_type.contains(ItemType::CREATURE).then(|| Self::tell(name, it.id())),
        });
        let teller = game.chat().last_teller().map(|name| Self::tell(name, name));
        let channels = CHANNELS.into_iter().filter(|&(channel, _)| is_open(channel, game)).map(|(channel, verb)| {
            Self { label: channel.to_string(), command: format!("/{verb} "), topic: channel.topic() }
        });
        let mut all: Vec<_> = [Self::default()].into_iter().chain(selected).chain(teller).chain(channels).collect();
        all.dedup();
        all
    }
}

fn is_open(channel: Channel, game: &Game) -> bool {
    let allegiance = game.society().allegiance();
    match channel {
        Channel::Fellowship => game.society().fellowship().is_some(),
        Channel::Monarch | Channel::Patron | Channel::CoVassals => allegiance.is_some_and(|it| it.patron.is_some()),
        Channel::Vassals => allegiance.is_some_and(|allegiance| !allegiance.vassals.is_empty()),
        room => chat::joined(game).any(|joined| joined == room),
    }
}

#[derive(Default)]
pub struct Entry {
    draft: String,
    destination: Destination,
    /// The box is to take the keys, with its cursor at the end.
    wants_focus: bool,
    /// Newest first, each with the command of its destination, so that a recalled tell is still a tell.
    sent: VecDeque<String>,
    /// Which of those the draft was recalled from.
    recalled: Option<usize>,
}

fn id() -> Id {
    Id::unique("chat draft")
}

fn is_command(text: &str) -> bool {
    text.trim_start().starts_with(['/', '@'])
}

impl Entry {
    pub fn open(&mut self) {
        self.wants_focus = true;
    }

    /// Words that are already in the box stay behind it.
    pub fn open_with(&mut self, command: &str) {
        let words = if is_command(&self.draft) { "" } else { &self.draft };
        self.draft = [command, words].concat();
        self.open();
    }

    pub fn open_tell(&mut self, name: &str) {
        self.open_with(&format!("/tell {}, ", chat::address(name)));
    }

    pub fn show(&mut self, ui: &mut Ui, game: &Game, colour: impl Fn(Topic) -> egui::Color32) -> Option<Typed> {
        // A choice in the menu gives the box the keys a frame later, since the click would take them away again.
        let wants_focus = std::mem::take(&mut self.wants_focus);
        let label = |destination: &Destination| RichText::new(&destination.label).color(colour(destination.topic));
        ui.menu_button(label(&self.destination), |ui| {
            for destination in Destination::on_offer(game) {
                if ui.selectable_label(destination == self.destination, label(&destination)).clicked() {
                    (self.destination, self.wants_focus) = (destination, true);
                }
            }
        });
        if ui.memory(|memory| memory.has_focus(id())) {
            self.recall(ui);
        }
        if wants_focus {
            // Before the box is shown, so that it takes the text typed since the key that opened it.
            ui.memory_mut(|memory| memory.request_focus(id()));
            self.reset_editor(ui.ctx());
        }
        let hint = RichText::new("Enter to chat, /help for commands").color(theme::FAINT);
        let response =
            ui.add(TextEdit::singleline(&mut self.draft).id(id()).hint_text(hint).desired_width(f32::INFINITY));
        if response.changed() && self.name_the_teller(game) {
            self.reset_editor(ui.ctx());
        }
        // One slow frame can hold a whole line, from the key that opens the box to the one that leaves it.
        let left_by = |key| (wants_focus || response.lost_focus()) && ui.input(|input| input.key_pressed(key));
        let line = (left_by(Key::Enter) && !self.draft.trim().is_empty()).then(|| self.line());
        if left_by(Key::Enter) || left_by(Key::Escape) {
            response.surrender_focus();
            (self.draft, self.recalled) = Default::default();
            self.reset_editor(ui.ctx());
        }
        line
    }

    /// Puts the cursor at the end, and forgets what undoing could bring back, such as a password.
    fn reset_editor(&self, context: &Context) {
        let mut state = egui::text_edit::TextEditState::default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.draft.chars().count()))));
        state.store(context, id());
    }

    /// Fixes whom a reply is for as soon as it is begun, since another tell may come before it is finished.
    fn name_the_teller(&mut self, game: &Game) -> bool {
        let (verb, words) = self.draft.trim_start().split_once(' ').unwrap_or_default();
        let is_reply = verb.strip_prefix(['/', '@']).is_some_and(|verb| chat::REPLY.contains(&&*verb.to_lowercase()));
        let named = game.chat().last_teller().filter(|_| is_reply).map(|name| format!("/tell {name}, {words}"));
        named.map(|draft| self.draft = draft).is_some()
    }

    fn line(&mut self) -> Typed {
        let command = if is_command(&self.draft) { "" } else { &self.destination.command };
        let line = [command, self.draft.trim()].concat();
        let typed = Typed::from(line.as_str());
        if !typed.is_secret() && self.sent.front() != Some(&line) {
            self.sent.push_front(line);
            self.sent.truncate(LINES_RECALLED);
        }
        typed
    }

    fn recall(&mut self, ui: &Ui) {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        self.recalled = match (pressed(Key::ArrowUp), pressed(Key::ArrowDown)) {
            (true, _) if !self.sent.is_empty() => Some(self.recalled.map_or(0, |n| n + 1).min(self.sent.len() - 1)),
            (_, true) if self.recalled.is_some() => self.recalled.and_then(|n| n.checked_sub(1)),
            _ => return,
        };
        self.draft = self.recalled.map(|n| self.sent[n].clone()).unwrap_or_default();
        self.reset_editor(ui.ctx());
    }
}
