//! Carries out an intent as far as the body's footing allows.

use std::sync::Arc;

use glam::Vec3;

use super::animator::Animator;
use super::intent::RUN_SPEED;
use super::repertoire::Drift;
use super::{Intent, Motion, Pose, Repertoire, command};
use crate::codec::MotionCommand;
use crate::dat::HookAction;
use crate::space::Frame;

const READY: Motion = Motion::new(MotionCommand::READY);
/// How many clips of actions may wait before a player's next one is refused.
const MOST_ACTIONS: usize = 6;

/// Why a jump or an emote did not happen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("You can't do that while in the air.")]
    Airborne,
    #[error("You can't jump from this position.")]
    Posture,
    #[error("You are carrying too much to jump.")]
    Overloaded,
    #[error("You can't jump until the server has caught up.")]
    Leashed,
    #[error("You can't do that in combat.")]
    InCombat,
    #[error("You are too busy.")]
    Busy,
    #[error("You can't do that now.")]
    Unable,
}

#[derive(Debug)]
pub(super) struct Interpreter {
    /// `None` while the motion table loads, and for things that have none.
    animator: Option<Animator>,
    intent: Intent,
    pub run_rate: f32,
    /// A creature off walkable ground can only fall, turn or die. The rest of the intent waits for the landing.
    airborne: bool,
    /// A jump charged from a standstill holds the body there, and the keys only aim it.
    crouched: bool,
}

impl Default for Interpreter {
    fn default() -> Self {
        Self { animator: None, intent: Intent::default(), run_rate: 1.0, airborne: false, crouched: false }
    }
}

impl Interpreter {
    /// The body appears already doing what it intends: a corpse does not die again.
    pub fn set_repertoire(&mut self, repertoire: Arc<Repertoire>) {
        self.animator = Animator::new(repertoire);
        self.carry_out();
        self.skip_transitions();
    }

    pub fn intent(&self) -> &Intent {
        &self.intent
    }

    pub fn set_intent(&mut self, intent: Intent) {
        // ACE gives a swing as the forward command. It plays once, from rest.
        let once = intent.forward.command.is_action();
        self.intent = Intent { forward: if once { READY } else { intent.forward }, ..intent };
        self.carry_out();
        if once {
            self.act(intent.forward).ok();
        }
    }

    pub fn set_airborne(&mut self, airborne: bool) {
        if airborne != self.airborne {
            self.airborne = airborne;
            self.crouched = false;
            self.skip_transitions();
            self.carry_out();
        }
    }

    pub fn is_crouched(&self) -> bool {
        self.crouched
    }

    pub fn set_crouched(&mut self, crouched: bool) {
        if crouched != self.crouched {
            self.crouched = crouched;
            self.carry_out();
        }
    }

    fn carry_out(&mut self) {
        let Some(animator) = &mut self.animator else { return };
        let Intent { stance, forward, sidestep, turn } = self.intent;
        let hold = |animator: &mut Animator, command, speed: Option<f32>| match speed {
            Some(speed) => _ = animator.play(Motion { command, speed }),
            None => animator.stop(command),
        };
        let dying = forward.command == MotionCommand::DEAD;
        if self.airborne && !dying {
            animator.play(Motion::new(MotionCommand::FALLING));
        } else {
            animator.play(Motion::new(stance));
            // Death interrupts whatever is playing, except itself.
            if dying && animator.sequence.pending().any(|command| command != MotionCommand::DEAD) {
                animator.sequence.skip_to_loop();
            }
            if self.crouched || !animator.play(forward) {
                animator.play(READY);
            }
            hold(animator, MotionCommand::SIDESTEP_RIGHT, sidestep.filter(|_| !self.crouched));
        }
        hold(animator, MotionCommand::TURN_RIGHT, turn);
    }

    pub fn act(&mut self, action: Motion) -> Result<(), Refusal> {
        if self.airborne {
            return Err(Refusal::Airborne);
        }
        self.animator.as_mut().is_some_and(|animator| animator.play(action)).then_some(()).ok_or(Refusal::Unable)
    }

    /// The checks on what a player asks for. The server's own commands skip them.
    pub fn permits(&self, command: MotionCommand) -> Result<(), Refusal> {
        match command {
            _ if self.airborne => Err(Refusal::Airborne),
            _ if command::is_peaceful(command) && self.intent.stance != MotionCommand::NON_COMBAT => {
                Err(Refusal::InCombat)
            }
            _ if self.pending().filter(|command| command.is_action()).count() >= MOST_ACTIONS => Err(Refusal::Busy),
            _ => Ok(()),
        }
    }

    pub fn permits_jump(&self) -> Result<(), Refusal> {
        if self.airborne {
            Err(Refusal::Airborne)
        } else if self.pending().take(1).chain([self.intent.forward.command]).any(command::forbids_jumping) {
            Err(Refusal::Posture)
        } else {
            Ok(())
        }
    }

    /// The commands behind the clips that play before the cycle.
    pub fn pending(&self) -> impl Iterator<Item = MotionCommand> {
        self.animator.iter().flat_map(|animator| animator.sequence.pending())
    }

    pub fn is_idling(&self) -> bool {
        let idles = |animator: &Animator| animator.sequence.is_idling() && animator.drift() == Drift::default();
        !self.airborne && self.animator.as_ref().is_some_and(idles)
    }

    pub fn skip_transitions(&mut self) {
        if let Some(animator) = &mut self.animator {
            animator.sequence.skip_to_loop();
        }
    }

    pub fn advance(&mut self, seconds: f32, on_hook: &mut impl FnMut(&HookAction)) -> Frame {
        let Some(animator) = &mut self.animator else { return Frame::IDENTITY };
        animator.sequence.advance(seconds, animator.drift(), on_hook)
    }

    pub fn until_next_move(&self) -> f32 {
        self.animator.as_ref().map_or(0.0, |animator| animator.sequence.until_next_move(animator.drift()))
    }

    pub fn pose(&self, ahead: f32) -> Option<Pose<'_>> {
        self.animator.as_ref()?.sequence.pose(ahead)
    }

    pub fn velocity(&self) -> Vec3 {
        self.intent.velocity(self.run_rate)
    }

    /// In m/s: what it runs at now, or else what it could. `None` for a thing that has no motions.
    pub fn top_speed(&self) -> Option<f32> {
        let Motion { command, speed } = self.intent.forward;
        let rate = if command == MotionCommand::RUN_FORWARD { speed } else { self.run_rate };
        (self.animator.is_some() && rate > 0.0).then_some(RUN_SPEED * rate)
    }
}
