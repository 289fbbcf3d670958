//! Turns the server's movement messages into orders for a mover.

use glam::Quat;

use super::fault::{self, Fault};
use super::{Entities, sequence};
use crate::codec::{MotionCommand, ObjectId};
use crate::motion::{self, Approach, ApproachFlags, Goal, Intent, Manner, Motion};
use crate::protocol::{
    InterpretedMotion, MotionAction, MoveParameters, Movement, MovementKind, MovementUpdate, Origin, TurnParameters,
};
use crate::space::Position;

/// A movement whose numbers have been checked.
enum Order {
    Intend { intent: Intent, crouched: bool, stick_to: Option<ObjectId>, actions: Vec<(Motion, MotionAction)> },
    Approach { stance: Option<MotionCommand>, goal: Goal, manner: Manner, run_rate: Option<f32> },
    Nothing,
}

/// Zero means none.
fn command(index: Option<u16>) -> Result<Option<MotionCommand>, Fault> {
    index.filter(|&index| index != 0).map(|index| motion::expand(index).ok_or(Fault::Motion(index))).transpose()
}

fn motion(index: Option<u16>, speed: Option<f32>) -> Result<Option<Motion>, Fault> {
    let speed = fault::check_speed(speed.unwrap_or(1.0))?;
    Ok(command(index)?.map(|command| Motion { command, speed }))
}

fn intent(state: &InterpretedMotion, stance: Option<MotionCommand>) -> Result<Intent, Fault> {
    let rightwards = |Motion { command, speed }| match command {
        MotionCommand::SIDESTEP_LEFT | MotionCommand::TURN_LEFT => -speed,
        _ => speed,
    };
    let plain = Intent::default();
    Ok(Intent {
        stance: command(state.style)?.or(stance).unwrap_or(plain.stance),
        forward: motion(state.forward, state.forward_speed)?.unwrap_or(plain.forward),
        sidestep: motion(state.sidestep, state.sidestep_speed)?.map(rightwards),
        turn: motion(state.turn, state.turn_speed)?.map(rightwards),
    })
}

fn manner(given: &MoveParameters) -> Result<Manner, Fault> {
    let distances = [given.distance_to_object, given.min_distance, given.fail_distance, given.walk_run_threshold];
    if distances.iter().any(|distance| distance.is_nan()) || !given.heading.is_finite() {
        return Err(Fault::Parameters);
    }
    let [near, far, give_up, run_beyond] = distances;
    let (flags, pace) = (ApproachFlags::from_bits_retain(given.flags), fault::check_speed(given.speed)?);
    Ok(Manner { flags, near, far, give_up, run_beyond, pace, heading: given.heading })
}

fn turning(given: &TurnParameters, heading: f32) -> Result<Manner, Fault> {
    manner(&MoveParameters { flags: given.flags, speed: given.speed, heading, ..MoveParameters::default() })
}

fn point(origin: &Origin) -> Result<Goal, Fault> {
    fault::check_position(Position::new(origin.cell, origin.point, Quat::IDENTITY)).map(Goal::ReachPoint)
}

impl Entities {
    pub(super) fn update_movement(&mut self, index: usize, update: &MovementUpdate) -> Result<(), Fault> {
        let order = self.read_order(index, &update.movement)?;
        if !sequence::admit_movement(&mut self.roster[index].sequences, update.sequence, update.server_control) {
            return Ok(());
        }
        if self.is_player(index) {
            if update.autonomous {
                return Ok(());
            }
            self.yield_to_server(matches!(order, Order::Approach { .. }));
        }
        self.give_order(index, order);
        Ok(())
    }

    /// What an object is doing as it is created. It appears in the middle of that.
    pub(super) fn begin_movement(&mut self, index: usize, movement: &Movement) -> Result<(), Fault> {
        let order = self.read_order(index, movement)?;
        self.give_order(index, order);
        Ok(())
    }

    /// A target that is not in the world gives way to the place or heading that came with it.
    fn read_order(&self, index: usize, movement: &Movement) -> Result<Order, Fault> {
        let stance = command(Some(movement.style))?;
        let other = |id| self.roster.get(id).filter(|target| target.id != self.roster[index].id);
        let known = |id| other(id).is_some_and(|target| self.position_of(target).is_some());
        let (goal, manner, run_rate) = match &movement.kind {
            MovementKind::Interpreted { state, stick_to } => {
                let action = |sent: &MotionAction| Ok(motion(Some(sent.command), Some(sent.speed))?.zip(Some(*sent)));
                return Ok(Order::Intend {
                    intent: intent(state, stance)?,
                    crouched: movement.standing_long_jump,
                    stick_to: stick_to.filter(|&id| known(id)),
                    actions: state
                        .actions
                        .iter()
                        .filter_map(|sent| action(sent).transpose())
                        .collect::<Result<_, _>>()?,
                });
            }
            &MovementKind::MoveToObject { target, ref parameters, run_rate, .. } if known(target) => {
                (Goal::Reach(target), manner(parameters)?, Some(run_rate))
            }
            MovementKind::MoveToObject { origin, parameters, run_rate, .. }
            | MovementKind::MoveToPosition { origin, parameters, run_rate } => {
                (point(origin)?, manner(parameters)?, Some(*run_rate))
            }
            MovementKind::TurnToObject { target, heading, parameters } => {
                let goal = if known(*target) { Goal::Face(*target) } else { Goal::FaceHeading };
                (goal, turning(parameters, *heading)?, None)
            }
            MovementKind::TurnToHeading { parameters } => {
                (Goal::FaceHeading, turning(parameters, parameters.heading)?, None)
            }
            MovementKind::Other { .. } => return Ok(Order::Nothing),
        };
        Ok(Order::Approach { stance, goal, manner, run_rate: run_rate.map(fault::check_speed).transpose()? })
    }

    fn give_order(&mut self, index: usize, order: Order) {
        let is_player = self.is_player(index);
        let entity = &mut self.roster[index];
        let mover = &mut entity.mover;
        entity.watching_since = self.arrivals;
        let run_rate = match order {
            Order::Intend { intent, crouched, stick_to, actions } => {
                mover.set_crouched(crouched);
                mover.intend(intent);
                stick_to.into_iter().for_each(|target| mover.stick_to(target));
                for (action, sent) in actions {
                    // The player has played its own already.
                    if sequence::admit_action(&mut entity.action_stamp, sent.stamp) && !(is_player && sent.autonomous) {
                        mover.perform(action).ok();
                    }
                }
                (intent.forward.command == MotionCommand::RUN_FORWARD).then_some(intent.forward.speed)
            }
            Order::Approach { stance, goal, manner, run_rate } => {
                mover.set_crouched(false);
                mover.approach(stance.unwrap_or(mover.intent().stance), Approach::new(goal, manner));
                run_rate
            }
            Order::Nothing => None,
        };
        // Another's run rate is known only from what it is seen to do. The player's comes from its skill.
        if let Some(run_rate) = run_rate.filter(|&run_rate| run_rate > 0.0 && !is_player) {
            mover.set_run_rate(run_rate);
        }
    }
}
