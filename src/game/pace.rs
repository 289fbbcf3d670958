//! Tells a script when the server has finished with its last line, so that the next may follow.
//!
//! A command has no reply of its own. But the server works in order, so the reply to a ping marks the end of it.

use super::clock::TICKS_PER_SECOND;
use super::outbox::Outbox;
use crate::codec::ObjectId;
use crate::protocol::{ChatAction, ItemAction, PlayerAction};

/// How many lines of speech may be sent without a ping, so that a long script floods neither end.
const MAX_LINES_AHEAD: u32 = 16;

/// ACE sends one queue's messages every 5 ms, and replies go before news of objects, such as a teleport. So after a
/// command's first ping it is left in peace for these ticks, and then a second ping follows all that it sent.
const PAUSE: u32 = 2;

/// The longest wait, in seconds. ACE gives up a walk to an object after 15.
const PATIENCE: u32 = 20;

/// In the order in which they follow each other.
#[derive(Clone, Copy)]
enum Awaited {
    UseDone,
    FirstPing,
    Pause,
    LastPing,
}

#[derive(Default)]
pub(super) struct Pace {
    /// With the ticks that are left for it.
    awaited: Option<(Awaited, u32)>,
    lines_ahead: u32,
}

impl Pace {
    pub fn send_line(&mut self, action: ChatAction, outbox: &mut Outbox) {
        let is_command = matches!(&action, ChatAction::Talk { text } if text.starts_with('@'));
        outbox.act(action);
        self.lines_ahead += 1;
        if is_command || self.lines_ahead == MAX_LINES_AHEAD {
            self.ping(if is_command { Awaited::FirstPing } else { Awaited::LastPing }, outbox);
        }
    }

    pub fn send_use(&mut self, object: ObjectId, outbox: &mut Outbox) {
        outbox.act(ItemAction::Use { object });
        self.wait_for(Awaited::UseDone);
    }

    pub fn use_done(&mut self, outbox: &mut Outbox) {
        if let Some((Awaited::UseDone, _)) = self.awaited {
            self.ping(Awaited::FirstPing, outbox);
        }
    }

    pub fn ping_answered(&mut self) {
        match self.awaited {
            Some((Awaited::FirstPing, _)) => self.awaited = Some((Awaited::Pause, PAUSE)),
            Some((Awaited::LastPing, _)) => self.awaited = None,
            _ => {}
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn tick(&mut self, outbox: &mut Outbox) {
        match &mut self.awaited {
            Some((Awaited::Pause, 1)) => self.ping(Awaited::LastPing, outbox),
            Some((_, 1)) => self.awaited = None,
            Some((_, ticks)) => *ticks -= 1,
            None => {}
        }
    }

    fn ping(&mut self, which: Awaited, outbox: &mut Outbox) {
        outbox.act(PlayerAction::PingRequest);
        self.lines_ahead = 0;
        self.wait_for(which);
    }

    fn wait_for(&mut self, awaited: Awaited) {
        self.awaited = Some((awaited, PATIENCE * TICKS_PER_SECOND));
    }
}
