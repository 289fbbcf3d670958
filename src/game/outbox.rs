//! What the game asks of its host, and what it awaits from the server in return.

use std::collections::VecDeque;

use super::{Cue, Event, Line, Load, News, Pending, Wait};
use crate::codec::ObjectId;
use crate::protocol::{ClientMessage, GameAction, OrderedAction};

#[derive(Debug)]
pub enum Output {
    Send(ClientMessage),
    /// Run it off the game's thread, and give the result to [`Game::loaded`](super::Game::loaded).
    Load(Load),
    Event(Event),
    Cue(Cue),
}

#[derive(Default)]
pub(super) struct Outbox {
    outputs: VecDeque<Output>,
    actions_sent: u32,
    /// Oldest first, and at most one of each kind.
    pending: Vec<Pending>,
}

impl Outbox {
    pub fn send(&mut self, message: impl Into<ClientMessage>) {
        self.outputs.push_back(Output::Send(message.into()));
    }

    pub fn act(&mut self, action: impl Into<GameAction>) {
        self.actions_sent = self.actions_sent.wrapping_add(1);
        self.send(OrderedAction { order: self.actions_sent, action: action.into().readable_by_ace() });
    }

    pub fn load(&mut self, load: Load) {
        self.outputs.push_back(Output::Load(load));
    }

    pub fn emit(&mut self, event: impl Into<Event>) {
        self.outputs.push_back(Output::Event(event.into()));
    }

    pub fn show(&mut self, line: impl Into<Option<Line>>) {
        if let Some(line) = line.into() {
            self.emit(Event::Chat(line));
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        self.outputs.push_back(Output::Cue(cue));
    }

    pub fn is_empty(&self) -> bool {
        self.outputs.is_empty()
    }

    pub fn pop(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// It holds until the next `pop`.
    pub fn mark(&self) -> usize {
        self.outputs.len()
    }

    pub fn actions_since(&self, mark: usize) -> impl Iterator<Item = &GameAction> {
        self.outputs.range(mark..).filter_map(|output| match output {
            Output::Send(ClientMessage::Action(OrderedAction { action, .. })) => Some(action),
            _ => None,
        })
    }
}

/// Waiting.
impl Outbox {
    /// Sends an action that has an answer.
    pub fn ask(&mut self, action: impl Into<GameAction>, wait: impl Into<Wait>, subject: Option<ObjectId>) {
        self.act(action);
        self.expect(wait, subject);
    }

    /// Starts a wait, or starts it afresh.
    pub fn expect(&mut self, wait: impl Into<Wait>, subject: Option<ObjectId>) {
        let wait = wait.into();
        self.answered(wait);
        self.pending.push(Pending::new(wait, subject));
    }

    /// Ends a wait. `None` if the answer was late, repeated or not asked for.
    pub fn answered(&mut self, wait: impl Into<Wait>) -> Option<Pending> {
        let wait = wait.into();
        Some(self.pending.remove(self.pending.iter().position(|pending| pending.wait == wait)?))
    }

    pub fn awaits(&self, wait: impl Into<Wait>) -> Option<&Pending> {
        let wait = wait.into();
        self.pending.iter().find(|pending| pending.wait == wait)
    }

    /// The one of these that was begun last, if any is awaited.
    pub fn latest_of(&self, waits: &[Wait]) -> Option<Wait> {
        self.pending.iter().map(|pending| pending.wait).rfind(|wait| waits.contains(wait))
    }

    pub fn pending(&self) -> &[Pending] {
        &self.pending
    }

    /// Ends the waits that the news spoils. Only silence needs explaining to the player.
    pub fn give_up(&mut self, news: &News) -> Vec<Wait> {
        let ended: Vec<_> = self.pending.extract_if(.., |it| !it.outlasts(news)).map(|it| it.wait).collect();
        for wait in ended.iter().filter(|_| matches!(news, News::Tick)) {
            self.show(Line::refusal(format_args!("The server did not {}.", wait.terms().awaited)));
        }
        ended
    }

    pub fn forget_waits(&mut self) {
        self.pending.clear();
    }
}
