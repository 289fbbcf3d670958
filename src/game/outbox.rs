//! What the game asks of its host.

use std::collections::VecDeque;

use super::{Event, Load};
use crate::codec::ObjectId;
use crate::dat::HookAction;
use crate::protocol::{ClientMessage, GameAction, OrderedAction};

#[derive(Debug)]
pub enum Output {
    Send(ClientMessage),
    /// Run it off the game's thread, and give the result to [`Game::loaded`](super::Game::loaded).
    Load(Load),
    Event(Event),
    /// Something for the eye or the ear, such as a burst of particles. A host with neither drops it.
    Cue(ObjectId, HookAction),
}

#[derive(Default)]
pub(super) struct Outbox {
    outputs: VecDeque<Output>,
    actions_sent: u32,
}

impl Outbox {
    pub fn send(&mut self, message: impl Into<ClientMessage>) {
        self.outputs.push_back(Output::Send(message.into()));
    }

    pub fn act(&mut self, action: impl Into<GameAction>) {
        self.actions_sent = self.actions_sent.wrapping_add(1);
        self.send(OrderedAction { order: self.actions_sent, action: action.into() });
    }

    pub fn load(&mut self, load: Load) {
        self.outputs.push_back(Output::Load(load));
    }

    pub fn emit(&mut self, event: Event) {
        self.outputs.push_back(Output::Event(event));
    }

    pub fn cue(&mut self, object: ObjectId, action: HookAction) {
        self.outputs.push_back(Output::Cue(object, action));
    }

    pub fn is_empty(&self) -> bool {
        self.outputs.is_empty()
    }

    pub fn pop(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }
}
