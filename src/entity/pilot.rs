//! The local player's keys, and who steers: they or the server.

use super::portal::Passage;
use super::report::Reports;
use super::{Abilities, Controls, Entities, Event, TICK};
use crate::codec::{MotionCommand, ObjectId};
use crate::motion::{Intent, Motion, Refusal, charge_seconds};
use crate::probe;
use crate::space::{CellId, Position, rotation_to_heading};

/// The charge of the briefest tap.
const LEAST_CHARGE: f32 = 0.001;
/// A walk that the server ordered is given up after this many seconds below `STALL_SPEED`, in m/s.
const STALL_SECONDS: f32 = 10.0;
const STALL_SPEED: f32 = 0.25;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Helm {
    /// The keys steer, and the body and the server both know which are held.
    Keys,
    /// The keys steer, but the body and the server have yet to be told.
    #[default]
    KeysUntold,
    /// The server's last order stands, until a key is pressed or it is over.
    Server,
    /// The same, for a walk or turn, with the seconds that it has got nowhere.
    Led(f32),
}

#[derive(Debug, Default)]
pub(super) struct Pilot {
    pub id: Option<ObjectId>,
    pub passage: Option<Passage>,
    pub reports: Reports,
    /// The keys as of the last tick.
    pub keys: Controls,
    /// The keys as of now.
    held: Controls,
    /// A tap can begin and end between two ticks.
    jump_pressed: bool,
    charge: Option<f32>,
    helm: Helm,
    abilities: Abilities,
    /// The last cell that was announced.
    cell: Option<CellId>,
}

impl Pilot {
    /// If the keys steer, they are applied and reported again at the next chance.
    pub fn retell_keys(&mut self) {
        if self.helm == Helm::Keys {
            self.helm = Helm::KeysUntold;
        }
    }
}

impl Entities {
    /// What is held now. It takes effect on the next tick.
    pub fn set_controls(&mut self, controls: Controls) {
        self.pilot.jump_pressed |= controls.jump && !self.pilot.held.jump;
        self.pilot.held = controls;
    }

    pub fn controls(&self) -> Controls {
        self.pilot.held
    }

    pub fn set_abilities(&mut self, abilities: Abilities) {
        let pilot = &mut self.pilot;
        if abilities.run_rate() != pilot.abilities.run_rate() && pilot.keys.is_moving() {
            pilot.retell_keys();
        }
        pilot.abilities = abilities;
    }

    /// From 0 to 1, while the jump key is held.
    pub fn jump_charge(&self) -> Option<f32> {
        self.pilot.charge
    }

    /// Steers by mouse, in degrees clockwise. It shows at once, without waiting for a tick.
    pub fn turn_player(&mut self, degrees: f32) {
        let free = |&index: &usize| !self.roster[index].mover.is_approaching() && degrees.is_normal();
        let Some((index, position)) = self.steerable_player().filter(free).zip(self.player_position()) else { return };
        let (entity, turn) = (&mut self.roster[index], rotation_to_heading(degrees));
        self.physics.set_rotation(entity.body, (turn * position.frame.rotation).normalize());
        if let Some(trail) = &mut entity.trail {
            trail.turn(turn);
        }
        self.pilot.reports.note_mouse_turn();
    }

    /// Plays an emote, or takes a posture until the next key.
    pub fn perform(&mut self, command: MotionCommand) {
        let done = self.steerable_player().ok_or(Refusal::Unable).and_then(|index| {
            let mover = &mut self.roster[index].mover;
            mover.permits(command)?;
            mover.drop_target();
            mover.perform(Motion::new(command)).map(|()| index)
        });
        match done {
            Ok(index) => self.send_motion(index, Some(command)),
            Err(refusal) => self.events.push(Event::Refused(refusal)),
        }
    }

    pub(super) fn player_index(&self) -> Option<usize> {
        self.roster.find(self.pilot.id?)
    }

    pub(super) fn player_position(&self) -> Option<Position> {
        self.roster[self.player_index()?].own_position(&self.physics)
    }

    /// The player, if it is out of portal space and in a loaded cell.
    pub(super) fn present_player(&self) -> Option<usize> {
        let present = |&index: &usize| self.pilot.passage.is_none() && self.is_stepped(&self.roster[index], None);
        self.player_index().filter(present)
    }

    fn steerable_player(&self) -> Option<usize> {
        self.present_player().filter(|&index| self.roster[index].mover.intent().forward.command != MotionCommand::DEAD)
    }

    /// For portal space. The player stands up, even from death, and the keys count afresh on arrival.
    pub(super) fn release_controls(&mut self) {
        (self.pilot.helm, self.pilot.charge) = (Helm::KeysUntold, None);
        if let Some(index) = self.player_index() {
            let mover = &mut self.roster[index].mover;
            mover.set_crouched(false);
            mover.intend(Intent::resting(mover.intent().stance));
        }
    }

    pub(super) fn yield_to_server(&mut self, led: bool) {
        self.pilot.helm = if led { Helm::Led(0.0) } else { Helm::Server };
        self.pilot.charge = None;
        self.events.extend(led.then_some(Event::ServerTookControl));
    }

    pub(super) fn obey_controls(&mut self) {
        let (keys, jump_pressed) = (self.pilot.held, std::mem::take(&mut self.pilot.jump_pressed));
        let before = std::mem::replace(&mut self.pilot.keys, keys);
        let Some(index) = self.steerable_player() else {
            // A key that is let go meanwhile must not stay down.
            return self.pilot.retell_keys();
        };
        self.roster.wake(index);
        self.roster[index].mover.set_run_rate(self.pilot.abilities.run_rate());
        self.watch_lead(index);
        let pressed = jump_pressed || keys.axes().iter().zip(before.axes()).any(|(&now, was)| now != 0 && now != was);
        let mover = &mut self.roster[index].mover;
        // Any report of the keys cancels a walk that the server ordered, so letting go of one reports nothing.
        let takes_over = match self.pilot.helm {
            Helm::KeysUntold => true,
            Helm::Keys => (keys.axes(), keys.run) != (before.axes(), before.run),
            Helm::Server => pressed || keys.is_moving() && !mover.is_busy(),
            Helm::Led(_) => pressed,
        };
        if takes_over {
            self.pilot.helm = Helm::Keys;
            mover.intend(mover.interpret(keys));
            self.send_motion(index, None);
        } else if self.pilot.helm == Helm::Keys && self.pilot.reports.is_mouse_turn_due(self.now) {
            self.send_motion(index, None);
        }
        self.work_jump_key(index, jump_pressed);
    }

    /// The server waits to hear that the player has got there, so the end of a walk is reported at once.
    fn watch_lead(&mut self, index: usize) {
        let Helm::Led(stalled) = self.pilot.helm else { return };
        let entity = &mut self.roster[index];
        let slow = self.physics[entity.body].achieved_velocity().length() < STALL_SPEED;
        self.pilot.helm = Helm::Led(if slow { stalled + TICK } else { 0.0 });
        if stalled > STALL_SECONDS {
            entity.mover.drop_target();
        }
        if !entity.mover.is_approaching() {
            self.pilot.helm = Helm::Server;
            self.send_position(index);
        }
    }

    fn work_jump_key(&mut self, index: usize, pressed: bool) {
        let mover = &mut self.roster[index].mover;
        if pressed && self.pilot.charge.is_none() {
            self.pilot.charge = Some(0.0);
            mover.set_crouched(!self.pilot.keys.is_moving() && mover.permits_jump().is_ok());
        }
        let Some(charge) = self.pilot.charge.take() else { return };
        if self.pilot.keys.jump {
            self.pilot.charge = Some((charge + TICK / charge_seconds(mover.intent().stance)).min(1.0));
        } else if let Err(refusal) = self.jump(index, charge.max(LEAST_CHARGE)) {
            self.events.push(Event::Refused(refusal));
        }
    }

    fn jump(&mut self, index: usize, extent: f32) -> Result<(), Refusal> {
        let (entity, abilities) = (&mut self.roster[index], self.pilot.abilities);
        // ACE hid from others the keys that aimed a standing jump, so it must hear of them again.
        if entity.mover.is_crouched() && self.pilot.keys.is_moving() {
            self.pilot.retell_keys();
        }
        entity.mover.set_crouched(false);
        entity.mover.permits_jump()?;
        if abilities.is_overloaded() {
            return Err(Refusal::Overloaded);
        }
        let velocity = entity.mover.jump(&mut self.physics, entity.body, abilities.jump_speed(extent));
        self.send_jump(index, extent, velocity);
        Ok(())
    }

    /// Notices a change of the player's cell. `reason` is for the probe.
    pub(super) fn note_player_cell(&mut self, reason: &str) {
        let player =
            self.player_index().map(|index| &self.roster[index]).filter(|player| player.has_cell(&self.physics));
        let Some((player, position)) = player.zip(self.player_position()) else { return };
        let (from, to) = (self.pilot.cell.replace(position.cell), position.cell);
        if from != Some(to) {
            let (guid, old, [x, y, z]) = (player.id, from.unwrap_or_default(), position.frame.origin.to_array());
            probe!(
                self.probes.cell,
                "[cell-transit] guid={guid} old={old} new={to} pos=({x:.3},{y:.3},{z:.3}) reason={reason}"
            );
            self.survey.hasten();
        }
    }
}
