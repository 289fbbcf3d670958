//! What the server is told of the player's movement, and how often.

use glam::Vec3;

use super::{Controls, Entities, Event, TICKS_PER_SECOND};
use crate::codec::MotionCommand;
use crate::motion::Intent;
use crate::protocol::{
    HoldKey, Jump, MotionAction, MoveToState, MovementAction, PositionReport, RawMotion, ReportSequences,
};
use crate::space::{EPSILON, Plane, Position};

/// Ticks between reports of plain movement.
const HEARTBEAT: u64 = TICKS_PER_SECOND;
/// Ticks between reports of turning by mouse.
const MOUSE_INTERVAL: u64 = TICKS_PER_SECOND / 2;

#[derive(Debug, Clone, Copy)]
struct Reported {
    position: Position,
    ground: Plane,
    tick: u64,
}

impl Reported {
    /// A new cell is news at once. Within the heartbeat so is new ground, and after it any change of pose.
    fn is_outdated_by(&self, next: &Self) -> bool {
        let (was, is) = (self.position.frame, next.position.frame);
        let same = if next.tick - self.tick < HEARTBEAT {
            self.ground.normal.abs_diff_eq(next.ground.normal, EPSILON)
                && (self.ground.d - next.ground.d).abs() <= EPSILON
        } else {
            was.origin.abs_diff_eq(is.origin, EPSILON) && was.rotation.abs_diff_eq(is.rotation, EPSILON)
        };
        !same || self.position.cell != next.position.cell
    }
}

#[derive(Debug, Default)]
pub(super) struct Reports {
    position: Option<Reported>,
    motion_tick: u64,
    turned_by_mouse: bool,
    action_stamp: u16,
}

impl Reports {
    pub fn note_mouse_turn(&mut self) {
        self.turned_by_mouse = true;
    }

    pub fn is_mouse_turn_due(&self, now: u64) -> bool {
        self.turned_by_mouse && now - self.motion_tick >= MOUSE_INTERVAL
    }
}

/// The keys themselves, never the speeds that they come to: the server works those out.
fn raw_motion(keys: Controls, intent: &Intent) -> RawMotion {
    use MotionCommand as C;
    let pick = |axis: i8, plus, minus| (axis != 0).then_some(if axis > 0 { plus } else { minus });
    let posture = Some(intent.forward.command).filter(|&c| ![C::READY, C::WALK_FORWARD, C::RUN_FORWARD].contains(&c));
    RawMotion {
        hold_key: keys.run.then_some(HoldKey::RUN),
        style: Some(intent.stance).filter(|&stance| stance != C::NON_COMBAT),
        forward: posture.or(pick(keys.forward, C::WALK_FORWARD, C::WALK_BACKWARDS)),
        sidestep: pick(keys.sidestep, C::SIDESTEP_RIGHT, C::SIDESTEP_LEFT),
        turn: pick(keys.turn, C::TURN_RIGHT, C::TURN_LEFT),
        ..RawMotion::default()
    }
}

impl Entities {
    /// Tells the server where the player is and which way it faces, without waiting for the next report.
    pub fn report_position_now(&mut self) {
        self.present_player().into_iter().for_each(|index| self.send_position(index));
    }

    /// Standing still sends nothing, and nor does being in the air.
    pub(super) fn report_position(&mut self) {
        let Some(index) = self.present_player() else { return };
        let next = self.observe(index).filter(|_| self.physics[self.roster[index].body].on_walkable());
        if next.is_some_and(|next| self.pilot.reports.position.is_none_or(|last| last.is_outdated_by(&next))) {
            self.send_position(index);
        }
    }

    pub(super) fn send_position(&mut self, index: usize) {
        self.pilot.reports.position = self.observe(index);
        self.send(index, MovementAction::AutonomousPosition);
    }

    /// `performed` is an emote or posture that the player has just begun.
    pub(super) fn send_motion(&mut self, index: usize, performed: Option<MotionCommand>) {
        let (mover, reports) = (&self.roster[index].mover, &mut self.pilot.reports);
        (reports.motion_tick, reports.turned_by_mouse) = (self.now, false);
        let (mut motion, standing_long_jump) = (raw_motion(self.pilot.keys, mover.intent()), mover.is_crouched());
        if let Some(action) = performed.filter(|command| command.is_action()) {
            reports.action_stamp = (reports.action_stamp + 1) & 0x7FFF;
            let (command, stamp) = (action.index(), reports.action_stamp);
            motion.actions.push(MotionAction { command, stamp, autonomous: true, speed: 1.0 });
        }
        self.send(index, |PositionReport { position, sequences, contact }| {
            MovementAction::MoveToState(Box::new(MoveToState {
                motion,
                position,
                sequences,
                contact,
                standing_long_jump,
            }))
        });
    }

    pub(super) fn send_jump(&mut self, index: usize, extent: f32, velocity: Vec3) {
        self.send(index, |PositionReport { position, sequences, .. }| {
            MovementAction::Jump(Jump { extent, velocity, position: Some(position), sequences })
        });
    }

    fn observe(&self, index: usize) -> Option<Reported> {
        let body = &self.physics[self.roster[index].body];
        let ground = body.contact().map(|contact| contact.plane).unwrap_or_default();
        Some(Reported { position: *body.position()?, ground, tick: self.now })
    }

    fn send(&mut self, index: usize, action: impl FnOnce(PositionReport) -> MovementAction) {
        let (body, last) = (&self.physics[self.roster[index].body], self.roster[index].sequences);
        let sequences = ReportSequences {
            instance: last.instance,
            server_control: last.server_control,
            teleport: last.teleport,
            force_position: last.force_position,
        };
        let report =
            body.position().map(|&position| PositionReport { position, sequences, contact: body.on_walkable() });
        self.events.extend(report.map(action).map(Event::Send));
    }
}
