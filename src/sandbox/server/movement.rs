//! The players' movement, which is believed and passed on, and their teleports.

use std::time::{Duration, Instant};

use super::realm::{Player, Realm};
use super::thing::{PLAYER_HIDDEN, PLAYER_SHOWN, interpreted};
use crate::codec::{MotionCommand, ObjectId};
use crate::motion::{Abilities, Controls, Intent};
use crate::protocol::{
    ChatEvent, HoldKey, InterpretedMotion, MoveToState, Movement, MovementAction, ObjectMessage, Skill, WeenieError,
};
use crate::space::Position;

/// How far above the ground last stood on, in metres, a player may be unless it has just jumped.
const HIGHEST_HOVER: f32 = 10.0;
const JUST_JUMPED: Duration = Duration::from_secs(1);

/// What ACE remembers of a player in order to catch one that flies.
#[derive(Default)]
pub struct Footing {
    ground: Option<Position>,
    jumped: Option<Instant>,
}

impl Footing {
    /// Where to put back a player who claims to be in the air at `position`, if that cannot be.
    fn correction(&self, now: Instant, position: &Position) -> Option<Position> {
        let ground = self.ground.filter(|ground| ground.cell.landblock() == position.cell.landblock())?;
        let excused = self.jumped.is_some_and(|jumped| now - jumped <= JUST_JUMPED);
        (ground.offset_to(position).z > HIGHEST_HOVER && !excused).then_some(ground)
    }
}

impl Realm {
    pub fn handle_movement(&mut self, id: ObjectId, action: MovementAction) {
        match action {
            MovementAction::LoginComplete => self.change(id, |thing| thing.set_state(PLAYER_SHOWN)),
            MovementAction::TeleToLifestone if self.sheets[&id].is_dead() => {
                self.notify(id, ChatEvent::WeenieError { error: WeenieError::TOO_BUSY });
            }
            MovementAction::TeleToLifestone => self.recall(id),
            MovementAction::AutonomousPosition(_) | MovementAction::MoveToState(_) | MovementAction::Jump(_)
                if self.things[&id].is_hidden() || self.sheets[&id].is_dead() => {}
            MovementAction::AutonomousPosition(report) => self.accept_position(id, report.position, report.contact),
            MovementAction::MoveToState(state) => {
                // Touching a movement key ends a walk that the server began.
                self.end_errand(id);
                let movement = interpret(&state, self.run_rate(id));
                self.change(id, |thing| thing.perform(movement, true));
                self.accept_position(id, state.position, state.contact);
            }
            MovementAction::Jump(jump) if jump.velocity.is_finite() => {
                self.players.entry(id).and_modify(|player| player.footing.jumped = Some(self.now));
                self.change(id, |thing| thing.launch(thing.position.frame.rotation * jump.velocity));
            }
            MovementAction::Jump(_) => {}
            _ => self.decline(id),
        }
    }

    pub fn run_rate(&self, id: ObjectId) -> f32 {
        Abilities { run_skill: self.sheets[&id].skill(Skill::RUN), ..Abilities::default() }.run_rate()
    }

    fn accept_position(&mut self, id: ObjectId, position: Position, grounded: bool) {
        let before = self.things[&id].position;
        let skips_a_landblock = before.cell.landblock().steps_to(position.cell.landblock()) > 1;
        if !position.is_valid() || skips_a_landblock {
            return;
        }
        let Some(Player { footing, .. }) = self.players.get_mut(&id) else { return };
        if grounded {
            footing.ground = Some(position);
        } else if let Some(ground) = footing.correction(self.now, &position) {
            return self.change(id, |thing| thing.force_to(ground));
        }
        self.change(id, |thing| thing.move_to(position, grounded));
        self.enter_portal_passed(id, &before);
    }

    /// The player stays hidden until its client says that it has arrived.
    pub fn teleport(&mut self, id: ObjectId, destination: Position) {
        let Some(teleport) = self.things.get_mut(&id).map(|thing| thing.begin_teleport()) else { return };
        self.players.entry(id).and_modify(|player| player.footing = Footing::default());
        self.tell(id, ObjectMessage::PlayerTeleport { teleport });
        self.change(id, |thing| thing.move_to(destination, true));
        self.change(id, |thing| thing.set_state(PLAYER_HIDDEN));
        self.change(id, |thing| thing.move_to(destination, true));
        self.end_errand(id);
        self.close_container(id);
    }
}

/// What observers are told of a player's keys.
fn interpret(state: &MoveToState, run_rate: f32) -> Movement {
    let raw = &state.motion;
    let axis = |held, [plus, minus]: [MotionCommand; 2]| i8::from(held == Some(plus)) - i8::from(held == Some(minus));
    // While a standing jump is charged, the keys only aim it.
    let moves = i8::from(!state.standing_long_jump);
    let controls = Controls {
        forward: moves * axis(raw.forward, [MotionCommand::WALK_FORWARD, MotionCommand::WALK_BACKWARDS]),
        sidestep: moves * axis(raw.sidestep, [MotionCommand::SIDESTEP_RIGHT, MotionCommand::SIDESTEP_LEFT]),
        turn: axis(raw.turn, [MotionCommand::TURN_RIGHT, MotionCommand::TURN_LEFT]),
        run: raw.hold_key == Some(HoldKey::RUN),
        ..Controls::default()
    };
    let stance = raw.style.unwrap_or(MotionCommand::NONE);
    let intent = Intent::of(controls, stance, run_rate, 1.0);
    // A pose, such as sitting, comes in the place of walking.
    let forward = if controls.forward == 0 { raw.forward.filter(|_| moves == 1) } else { Some(intent.forward.command) };
    let motion = InterpretedMotion {
        style: raw.style.map(MotionCommand::index),
        forward: forward.map(MotionCommand::index),
        forward_speed: Some(intent.forward.speed).filter(|&speed| speed != 1.0),
        sidestep: intent.sidestep.map(|_| MotionCommand::SIDESTEP_RIGHT.index()),
        sidestep_speed: intent.sidestep,
        turn: intent.turn.map(|_| MotionCommand::TURN_RIGHT.index()),
        turn_speed: intent.turn,
        actions: raw.actions.clone(),
    };
    Movement { standing_long_jump: state.standing_long_jump, style: stance.index(), kind: interpreted(motion) }
}
