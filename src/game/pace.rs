//! Tells a script when the server has finished with its last line, so that the next may follow.
//!
//! A command has no reply of its own. But the server works in order, so the reply to a ping marks the end of it.

use super::clock::TICKS_PER_SECOND;
use super::items;
use super::outbox::Outbox;
use crate::codec::PhysicsState;
use crate::entity::EntityView;
use crate::protocol::{ChatAction, GameAction, PlayerAction};

/// How many lines of speech may be sent without a ping, so that a long script floods neither end.
const MAX_LINES_AHEAD: u32 = 16;

/// ACE sends one queue's messages every 5 ms, and replies go before news of objects, such as a teleport. So after a
/// command's first ping it is left in peace for these ticks, and then a second ping follows all that it sent.
const PAUSE: u32 = 2;

/// By how many ticks the server can finish a gesture later than the client, which plays it in whole ticks.
const SERVER_LAG: u32 = 3;

/// The longest that any step is waited for, in ticks.
const PATIENCE: u32 = 20 * TICKS_PER_SECOND;

/// ACE holds back the objects at the far end of a teleport for a second.
const HELD_BACK: u32 = TICKS_PER_SECOND;

/// In the order in which they follow each other.
#[derive(Clone, Copy)]
enum Awaited {
    /// Whatever the line left the game waiting for.
    Answers,
    FirstPing,
    Pause,
    /// After bending down for a thing, ACE calls the character busy for as long as it takes to stand up again.
    StandingUp,
    LastPing,
}

/// The ticks that are left of each step, between leaving portal space and knowing what is around.
#[derive(Clone, Copy)]
struct Arrival {
    /// The server calls the character busy until it has filled the landblock and shown it, and while it is dead.
    unshown: u32,
    held_back: u32,
}

#[derive(Default)]
pub(super) struct Pace {
    /// With the ticks that are left for it.
    awaited: Option<(Awaited, u32)>,
    arrival: Option<Arrival>,
    has_moved_things: bool,
    lines_ahead: u32,
}

impl Pace {
    /// Looks at what a line has just put into the outbox, from `mark` on.
    pub fn follow_line(&mut self, mark: usize, outbox: &mut Outbox) {
        self.has_moved_things |= outbox.awaits(items::Wait::Move).is_some();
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

    /// The character can move as soon as its ground has loaded, which can be before the server has listed its things.
    /// Coming back to life is an entry too.
    pub fn follow_entry(&mut self) {
        self.arrival = Some(Arrival { unshown: PATIENCE, held_back: 0 });
    }

    pub fn follow_teleport(&mut self) {
        self.arrival = Some(Arrival { unshown: PATIENCE, held_back: HELD_BACK });
    }

    pub fn ping_answered(&mut self) {
        match self.awaited {
            Some((Awaited::FirstPing, _)) => self.awaited = Some((Awaited::Pause, PAUSE)),
            Some((Awaited::LastPing, _)) => self.awaited = None,
            _ => {}
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.awaited.is_some() || self.arrival.is_some()
    }

    pub fn tick(&mut self, player: Option<EntityView>, is_dead: bool, outbox: &mut Outbox) {
        let is_hidden = || player.is_some_and(|player| player.state().contains(PhysicsState::HIDDEN));
        match &mut self.arrival {
            Some(Arrival { unshown: ticks @ 1.., .. }) if is_dead || is_hidden() => *ticks -= 1,
            Some(Arrival { held_back: ticks @ 1.., .. }) => *ticks -= 1,
            Some(_) => {
                self.arrival = None;
                self.wait_for(Awaited::Answers);
            }
            None => {}
        }
        let is_moving = || player.is_some_and(EntityView::is_in_transition);
        match &mut self.awaited {
            Some((Awaited::Answers, _)) if outbox.pending().is_empty() => self.ping(Awaited::FirstPing, outbox),
            Some((Awaited::Answers, _)) => {}
            Some((Awaited::Pause, 1)) if self.has_moved_things && is_moving() => self.wait_for(Awaited::StandingUp),
            Some((Awaited::StandingUp, ticks @ 2..)) if is_moving() => *ticks -= 1,
            Some((Awaited::StandingUp, _)) => {
                (self.awaited, self.has_moved_things) = (Some((Awaited::Pause, SERVER_LAG)), false);
            }
            Some((Awaited::Pause, 1)) => {
                self.has_moved_things = false;
                self.ping(Awaited::LastPing, outbox);
            }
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
        self.awaited = Some((awaited, PATIENCE));
    }
}

fn is_speech(action: &GameAction) -> bool {
    match action {
        GameAction::Chat(ChatAction::Talk { text }) => !text.starts_with('@'),
        GameAction::Chat(ChatAction::Tell { .. } | ChatAction::Emote { .. } | ChatAction::ChatChannel { .. }) => true,
        _ => false,
    }
}
