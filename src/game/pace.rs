//! Tells a script when the server has finished with its last line, so that the next may follow.
//!
//! A command has no reply of its own. But the server works in order, so the reply to a ping marks the end of it.

use super::clock::TICKS_PER_SECOND;
use super::outbox::Outbox;
use crate::protocol::{ChatAction, GameAction, PlayerAction};

/// How many lines of speech may be sent without a ping, so that a long script floods neither end.
const MAX_LINES_AHEAD: u32 = 16;

/// ACE sends one queue's messages every 5 ms, and replies go before news of objects, such as a teleport. So after a
/// command's first ping it is left in peace for these ticks, and then a second ping follows all that it sent.
const PAUSE: u32 = 2;

/// The longest wait for a ping, in seconds.
const PATIENCE: u32 = 20;

/// In the order in which they follow each other.
#[derive(Clone, Copy)]
enum Awaited {
    /// Whatever the line left the game waiting for.
    Answers,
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
    /// Looks at what a line has just put into the outbox, from `mark` on.
    pub fn follow_line(&mut self, mark: usize, outbox: &mut Outbox) {
        if !outbox.pending().is_empty() {
            self.wait_for(Awaited::Answers);
        } else if !outbox.actions_since(mark).all(is_speech) {
            self.ping(Awaited::FirstPing, outbox);
        } else if outbox.actions_since(mark).next().is_some() {
            self.lines_ahead += 1;
            if self.lines_ahead == MAX_LINES_AHEAD {
                self.ping(Awaited::LastPing, outbox);
            }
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
            Some((Awaited::Answers, _)) if outbox.pending().is_empty() => self.ping(Awaited::FirstPing, outbox),
            Some((Awaited::Answers, _)) => {}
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

fn is_speech(action: &GameAction) -> bool {
    match action {
        GameAction::Chat(ChatAction::Talk { text }) => !text.starts_with('@'),
        GameAction::Chat(ChatAction::Tell { .. } | ChatAction::Emote { .. } | ChatAction::ChatChannel { .. }) => true,
        _ => false,
    }
}
