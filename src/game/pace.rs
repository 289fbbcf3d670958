//! Tells a script when the server has finished with its last line, so that the next may follow.
//!
//! A command has no reply of its own. But the server works in order, so the reply to a ping marks the end of it.

use super::clock::TICKS_PER_SECOND;
use super::outbox::Outbox;
use crate::codec::ObjectId;
use crate::protocol::{ChatAction, ItemAction, PlayerAction};

/// How many lines of speech may be sent without a ping, so that a long script floods neither end.
const MAX_LINES_AHEAD: u32 = 16;

/// ACE sends a tick's replies ahead of what that tick did to objects, such as a teleport. A second ping follows both.
const PINGS_AFTER_COMMAND: u8 = 2;

/// The longest wait, in seconds. ACE gives up a walk to an object after 15.
const PATIENCE: u32 = 20;

#[derive(Clone, Copy)]
enum Awaited {
    UseDone,
    Pings(u8),
}

#[derive(Default)]
pub(super) struct Pace {
    /// With the ticks of patience that are left.
    awaited: Option<(Awaited, u32)>,
    lines_ahead: u32,
}

impl Pace {
    pub fn send_line(&mut self, action: ChatAction, outbox: &mut Outbox) {
        let is_command = matches!(&action, ChatAction::Talk { text } if text.starts_with('@'));
        outbox.act(action);
        self.lines_ahead += 1;
        if is_command || self.lines_ahead == MAX_LINES_AHEAD {
            self.ping(if is_command { PINGS_AFTER_COMMAND } else { 1 }, outbox);
        }
    }

    pub fn send_use(&mut self, object: ObjectId, outbox: &mut Outbox) {
        outbox.act(ItemAction::Use { object });
        self.wait_for(Awaited::UseDone);
    }

    pub fn use_done(&mut self, outbox: &mut Outbox) {
        if let Some((Awaited::UseDone, _)) = self.awaited {
            self.ping(PINGS_AFTER_COMMAND, outbox);
        }
    }

    pub fn ping_answered(&mut self, outbox: &mut Outbox) {
        match self.awaited {
            Some((Awaited::Pings(1), _)) => self.awaited = None,
            Some((Awaited::Pings(left), _)) => self.ping(left - 1, outbox),
            _ => {}
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn tick(&mut self) {
        self.awaited = self.awaited.and_then(|(awaited, ticks)| Some((awaited, ticks.checked_sub(1)?)));
    }

    fn ping(&mut self, times: u8, outbox: &mut Outbox) {
        outbox.act(PlayerAction::PingRequest);
        self.lines_ahead = 0;
        self.wait_for(Awaited::Pings(times));
    }

    fn wait_for(&mut self, awaited: Awaited) {
        self.awaited = Some((awaited, PATIENCE * TICKS_PER_SECOND));
    }
}
