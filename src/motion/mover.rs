//! All that moves one body, and the order in which it acts in a step.

use std::sync::Arc;

use glam::Vec3;

use super::approach::Steering;
use super::interpolation::{Correction, Interpolation};
use super::interpreter::Interpreter;
use super::sticky::Sticky;
use super::{Approach, Controls, Extent, Intent, Leash, Motion, Pose, Refusal, Repertoire};
use crate::codec::{MotionCommand, ObjectId, PhysicsState};
use crate::dat::HookAction;
use crate::physics::{Body, BodyId, Drive, Physics, PlaceFlags, Role};
use crate::space::{Frame, Position, rotation_to_heading};

/// The flags of every placement that the server causes: 0x1012.
pub const SNAP: PlaceFlags = PlaceFlags::TELEPORT.union(PlaceFlags::SLIDE).union(PlaceFlags::SEND_POSITION_EVENT);

impl Extent {
    /// `None` for a body that has never been placed.
    pub fn of(body: &Body) -> Option<Self> {
        Some(Self { position: *body.position()?, radius: body.radius(), height: body.height() })
    }
}

/// Whether the body needs ground under it to move.
fn walks(body: &Body) -> bool {
    body.role() != Role::Thing && body.state().contains(PhysicsState::GRAVITY)
}

/// How a step moved its body.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// By whole frames of animation, so by more in some steps than in others.
    Animated,
    /// By falling or by a correction.
    Steady,
    /// It was put somewhere.
    Placed,
}

/// It takes orders before its body or its repertoire exist, and acts on them once they do.
#[derive(Debug, Default)]
pub struct Mover {
    interpreter: Interpreter,
    approach: Option<Approach>,
    interpolation: Interpolation,
    sticky: Option<Sticky>,
    leash: Option<Leash>,
}

/// Orders.
impl Mover {
    pub fn set_repertoire(&mut self, repertoire: Arc<Repertoire>) {
        self.interpreter.set_repertoire(repertoire);
    }

    pub fn set_run_rate(&mut self, run_rate: f32) {
        self.interpreter.run_rate = run_rate;
    }

    /// Replaces whatever it was doing, an approach or a hold on a target included.
    pub fn intend(&mut self, intent: Intent) {
        (self.approach, self.sticky) = (None, None);
        self.interpreter.set_intent(intent);
    }

    /// What held keys ask for, in the present stance and at the present run rate.
    pub fn interpret(&self, controls: Controls) -> Intent {
        Intent::of(controls, self.intent().stance, self.interpreter.run_rate, 1.0)
    }

    pub fn approach(&mut self, stance: MotionCommand, approach: Approach) {
        self.intend(Intent::resting(stance));
        self.approach = Some(approach);
    }

    pub fn stick_to(&mut self, target: ObjectId) {
        self.sticky = Some(Sticky::new(target));
    }

    /// Ends any approach, which leaves the body at rest, and any hold on a target.
    pub fn drop_target(&mut self) {
        self.sticky = None;
        if self.approach.take().is_some() {
            self.interpreter.set_intent(Intent::resting(self.intent().stance));
        }
    }

    /// Stands still at once if it was walking, running or turning. Anything else that it was doing goes on.
    pub fn halt(&mut self) {
        let intent = *self.intent();
        let striding = matches!(intent.forward.command, MotionCommand::WALK_FORWARD | MotionCommand::RUN_FORWARD);
        if striding || intent.sidestep.or(intent.turn).is_some() {
            self.interpreter.set_intent(Intent::resting(intent.stance));
            self.interpreter.skip_transitions();
        }
    }

    /// Plays an action over whatever it is doing, or takes up a posture.
    pub fn perform(&mut self, motion: Motion) -> Result<(), Refusal> {
        if motion.command.is_action() {
            return self.interpreter.act(motion);
        }
        self.interpreter.set_intent(Intent { forward: motion, ..*self.intent() });
        Ok(())
    }

    /// Whether a player may start this emote or posture now.
    pub fn permits(&self, command: MotionCommand) -> Result<(), Refusal> {
        self.interpreter.permits(command)
    }

    /// For a body that is not being stepped: what would soon have been over is over now.
    pub fn doze(&mut self) {
        self.sticky = None;
        self.interpreter.skip_transitions();
    }

    /// Holds the body still while a jump charges from a standstill.
    pub fn set_crouched(&mut self, crouched: bool) {
        self.interpreter.set_crouched(crouched);
    }

    pub fn permits_jump(&self) -> Result<(), Refusal> {
        self.interpreter.permits_jump()?;
        if self.leash.is_some_and(|leash| leash.is_taut()) { Err(Refusal::Leashed) } else { Ok(()) }
    }

    /// Leaves the ground the way it intends to move. Returns the launch velocity in the body's axes.
    pub fn jump(&mut self, physics: &mut Physics, body: BodyId, upward_speed: f32) -> Vec3 {
        let velocity = self.interpreter.velocity().with_z(upward_speed);
        physics.jump(body, velocity);
        self.find_footing(&physics[body]);
        velocity
    }

    /// Takes a reported position to catch up with. Returns whether the body was placed there instead.
    pub fn interpolate(&mut self, physics: &mut Physics, body: BodyId, to: Position) -> bool {
        let Some(&from) = physics[body].position() else { return false };
        match self.interpolation.push(&from, to) {
            Some(Correction::Blip(to)) => return physics.place(body, to, SNAP).is_ok(),
            Some(Correction::Step(_)) if self.approach.is_none() => physics.set_rotation(body, to.frame.rotation),
            _ => {}
        }
        false
    }

    pub fn stop_interpolating(&mut self) {
        self.interpolation.clear();
    }

    pub fn arm_leash(&mut self, anchor: &Position, body: &Position) {
        self.leash = Some(Leash::new(anchor, body));
    }

    pub fn unleash(&mut self) {
        self.leash = None;
    }
}

/// State.
impl Mover {
    pub fn intent(&self) -> &Intent {
        self.interpreter.intent()
    }

    /// The object that it approaches or sticks to, whose extent each step needs.
    pub fn target(&self) -> Option<ObjectId> {
        self.sticky.as_ref().map(|sticky| sticky.target).or_else(|| self.approach.as_ref()?.target())
    }

    pub fn is_approaching(&self) -> bool {
        self.approach.is_some()
    }

    pub fn is_stuck(&self) -> bool {
        self.sticky.is_some()
    }

    pub fn is_crouched(&self) -> bool {
        self.interpreter.is_crouched()
    }

    /// Whether a transition or an action is playing.
    pub fn is_busy(&self) -> bool {
        self.interpreter.pending().next().is_some()
    }

    /// Whether, until its next order, a step would change nothing but its pose.
    pub fn is_idling(&self) -> bool {
        self.approach.is_none() && self.sticky.is_none() && self.interpreter.is_idling()
    }

    pub fn queued_positions(&self) -> usize {
        self.interpolation.len()
    }

    pub fn leash(&self) -> Option<&Leash> {
        self.leash.as_ref()
    }

    /// The seconds until its animation next moves it. Zero while that moves nothing.
    pub fn until_next_move(&self) -> f32 {
        self.interpreter.until_next_move()
    }

    /// Its animation `ahead` seconds after the last step.
    pub fn pose(&self, ahead: f32) -> Option<Pose<'_>> {
        self.interpreter.pose(ahead)
    }
}

/// Stepping.
impl Mover {
    /// Moves a body that is in a cell. `target` is the extent of [`Self::target`], or `None` if that has gone.
    pub fn step(
        &mut self,
        physics: &mut Physics,
        body: BodyId,
        dt: f32,
        target: Option<&Extent>,
        mut on_hook: impl FnMut(&HookAction),
    ) -> Step {
        if target.is_none() && self.target().is_some() {
            self.drop_target();
        }
        self.find_footing(&physics[body]);
        let root_motion = physics[body].root_motion(self.animate(dt, &mut on_hook));
        let catching_up = match self.catch_up(&physics[body], dt) {
            Some(Correction::Blip(to)) if physics.place(body, to, SNAP).is_ok() => return Step::Placed,
            Some(Correction::Step(step)) if self.approach.is_some() => Some(Frame::at(step.origin)),
            Some(Correction::Step(step)) => Some(step),
            Some(Correction::Blip(_)) | None => None,
        };
        let correction = self.cling(&physics[body], target, dt).or(catching_up);
        let mut offset = correction.unwrap_or(root_motion);
        if let Some(leash) = &mut self.leash {
            offset.origin = leash.brake(offset.origin, physics[body].contact().is_some());
        }
        let launch = walks(&physics[body]).then(|| self.interpreter.velocity()).filter(|&speed| speed != Vec3::ZERO);
        physics.step(body, dt, Drive { offset, launch });
        self.find_footing(&physics[body]);
        self.steer(physics, body, target);
        if correction.is_none() && physics[body].on_walkable() { Step::Animated } else { Step::Steady }
    }

    /// Plays the animation alone, as for an item that someone holds, and returns its root motion.
    pub fn animate(&mut self, dt: f32, on_hook: &mut impl FnMut(&HookAction)) -> Frame {
        let acting = |interpreter: &Interpreter| interpreter.pending().any(MotionCommand::is_action);
        let swinging = self.sticky.is_some() && acting(&self.interpreter);
        let root_motion = self.interpreter.advance(dt, on_hook);
        if swinging && !acting(&self.interpreter) {
            self.sticky = None;
        }
        root_motion
    }

    /// Notices a landing or a fall. Each step does this, and so must whatever places the body.
    pub fn find_footing(&mut self, body: &Body) {
        self.interpreter.set_airborne(body.cell().is_some() && !body.on_walkable() && walks(body));
    }

    fn catch_up(&mut self, body: &Body, dt: f32) -> Option<Correction> {
        body.contact().filter(|_| self.interpolation.len() > 0)?;
        self.interpolation.step(body.position()?, self.interpreter.top_speed(), self.sticky.is_some(), dt)
    }

    fn cling(&mut self, body: &Body, target: Option<&Extent>, dt: f32) -> Option<Frame> {
        let step = self.sticky.as_mut()?.step(&Extent::of(body)?, target?, self.interpreter.top_speed(), dt);
        self.sticky.take_if(|_| step.is_none());
        step
    }

    fn steer(&mut self, physics: &mut Physics, body: BodyId, target: Option<&Extent>) {
        let Some(approach) = self.approach.as_mut().filter(|_| physics[body].contact().is_some()) else { return };
        let Some(extent) = Extent::of(&physics[body]) else { return };
        let steering = approach.steer(&extent, target, self.interpreter.pending().next().is_some());
        if let Steering::Snap(heading, _) | Steering::Arrived(Some(heading)) = steering {
            physics.set_rotation(body, rotation_to_heading(heading));
        }
        match steering {
            Steering::Hold(controls) | Steering::Snap(_, controls) => {
                let now = *self.interpreter.intent();
                let intent = Intent::of(controls, now.stance, self.interpreter.run_rate, approach.manner.pace);
                if intent != now {
                    self.interpreter.set_intent(intent);
                }
            }
            Steering::Arrived(_) => {
                let sticky = approach.sticks_to().map(Sticky::new);
                self.drop_target();
                self.sticky = sticky;
            }
            Steering::Failed => self.drop_target(),
        }
    }
}
