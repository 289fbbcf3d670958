//! Which stance, cycle and modifiers a body is in, and the clips that take it from one to another.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::Motion;
use super::repertoire::{Drift, Repertoire};
use super::sequence::Sequence;
use crate::codec::MotionCommand;

/// A motion in force, with its drift at speed 1.
type Active = (Motion, Drift);

#[derive(Debug)]
pub(super) struct Animator {
    repertoire: Arc<Repertoire>,
    stance: MotionCommand,
    /// The cycle that the stance rests in.
    rest: Motion,
    cycle: Active,
    /// Newest first. A turn and a sidestep are all that the game uses.
    modifiers: ArrayVec<Active, 4>,
    pub sequence: Sequence,
}

impl Animator {
    /// At rest in the default stance. `None` if the table has no such cycle.
    pub fn new(repertoire: Arc<Repertoire>) -> Option<Self> {
        let stance = repertoire.default_stance;
        let rest = repertoire.rest(stance)?;
        let entry = repertoire.cycle(stance, rest.command)?;
        let mut sequence = Sequence::default();
        sequence.queue(rest.command, &[], entry, rest.speed);
        Some(Self { stance, rest, cycle: (rest, entry.drift), modifiers: ArrayVec::new(), sequence, repertoire })
    }

    /// Starts a motion or changes its speed. False if the table has no way to.
    pub fn play(&mut self, motion: Motion) -> bool {
        let command = motion.command;
        // Turning or sidestepping on the spot already is a kind of rest.
        if command == self.rest.command && self.cycle.0.command.is_modifier() {
            return true;
        }
        command.is_stance() && self.change_stance(command).is_some()
            || command.is_cycle() && self.change_cycle(motion).is_some()
            || command.is_action() && self.act(motion).is_some()
            || command.is_modifier() && self.modify(motion).is_some()
    }

    pub fn stop(&mut self, command: MotionCommand) {
        if command == self.cycle.0.command {
            self.change_cycle(self.rest);
        } else {
            self.modifiers.retain(|(modifier, _)| modifier.command != command);
        }
    }

    /// That of the cycle and the modifiers together.
    pub fn drift(&self) -> Drift {
        let add = |sum: Drift, &(motion, drift): &Active| sum.plus(drift, motion.speed);
        self.modifiers.iter().fold(add(Drift::default(), &self.cycle), add)
    }

    /// Comes to rest, then links to the new stance, by way of the default one if there is no direct link.
    fn change_stance(&mut self, stance: MotionCommand) -> Option<()> {
        if stance == self.stance {
            return Some(());
        }
        let table = &*self.repertoire;
        let rest = table.rest(stance)?;
        let entry = table.cycle(stance, rest.command)?;
        let link = |from_stance, to| table.link(from_stance, table.rest(from_stance)?, Motion::new(to));
        let moving = self.cycle.0.command != self.rest.command;
        let halt = table.link(self.stance, self.cycle.0, self.rest).filter(|_| moving);
        let (first, second) = match link(self.stance, stance) {
            None => (link(self.stance, table.default_stance), link(table.default_stance, stance)),
            direct => (direct, None),
        };
        self.sequence.queue(stance, &[(halt, 1.0), (first, 1.0), (second, 1.0)], entry, rest.speed);
        (self.stance, self.rest, self.cycle) = (stance, rest, (rest, entry.drift));
        self.replay_modifiers(None);
        Some(())
    }

    fn change_cycle(&mut self, to: Motion) -> Option<()> {
        let from = self.cycle.0;
        if to.command == from.command && to.is_reversed() == from.is_reversed() {
            self.sequence.set_loop_speed(to.speed);
            self.cycle.0 = to;
            return Some(());
        }
        self.enter_cycle(to)?;
        // A body that was turning on the spot goes on turning as it sets off.
        let carried = from.command.is_modifier() && ![from.command, self.rest.command].contains(&to.command);
        self.replay_modifiers(carried.then_some(from));
        Some(())
    }

    /// Links directly if it can and the direction stays; otherwise by way of rest.
    fn enter_cycle(&mut self, to: Motion) -> Option<()> {
        let (table, from) = (&*self.repertoire, self.cycle.0);
        let at_rest = [self.rest.command, to.command].contains(&from.command);
        let entry = table.cycle(self.stance, to.command).filter(|entry| at_rest || !entry.from_rest_only)?;
        let link = |from, to| table.link(self.stance, from, to);
        let direct = link(from, to).filter(|_| from.is_reversed() == to.is_reversed());
        let links = match (direct, link(from, self.rest), link(self.rest, to)) {
            (Some(_), ..) => [(direct, to.speed), (None, 0.0)],
            (None, halt, None) if from.is_reversed() => [(halt, -to.speed.abs()), (None, 0.0)],
            (None, halt, None) => [(halt, to.speed), (None, 0.0)],
            (None, halt, start) => [(halt, from.speed), (start, to.speed)],
        };
        self.sequence.queue(to.command, &links, entry, to.speed);
        self.cycle = (to, entry.drift);
        Some(())
    }

    /// Plays once and returns to the cycle, by way of rest if the cycle has no link to it.
    fn act(&mut self, action: Motion) -> Option<()> {
        let (table, cycle) = (&*self.repertoire, self.cycle.0);
        let entry = table.cycle(self.stance, cycle.command)?;
        let link = |from, to| table.link(self.stance, from, to);
        let (halt, once, resume) = match link(cycle, action) {
            Some(direct) => (None, direct, None),
            None => (Some(link(cycle, self.rest)?), link(self.rest, action)?, link(self.rest, cycle)),
        };
        let links = [(halt, 1.0), (Some(once), action.speed), (resume, 1.0)];
        self.sequence.queue(action.command, &links, entry, cycle.speed);
        Some(())
    }

    fn modify(&mut self, motion: Motion) -> Option<()> {
        let table = &*self.repertoire;
        table.cycle(self.stance, self.cycle.0.command).filter(|cycle| !cycle.exclusive)?;
        let drift = table.modifier(self.stance, motion.command)?.drift;
        self.modifiers.retain(|(modifier, _)| modifier.command != motion.command);
        self.modifiers.try_insert(0, (motion, drift)).ok()
    }

    /// Under a new cycle each modifier stays, is dropped, or (from rest) becomes the cycle itself.
    fn replay_modifiers(&mut self, carried: Option<Motion>) {
        for motion in carried.into_iter().chain(self.modifiers.take().into_iter().map(|(motion, _)| motion)) {
            if self.enter_cycle(motion).is_none() {
                self.modify(motion);
            }
        }
    }
}
