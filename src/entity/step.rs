//! One tick of each entity that is awake, and the hooks that change its state.

use glam::Vec3;

use super::object::{Entity, SCALES};
use super::script::Cue;
use super::trail::Trail;
use super::{Entities, Event, TICK};
use crate::codec::PhysicsState;
use crate::dat::HookAction;
use crate::motion::{Extent, Step};
use crate::physics::Physics;
use crate::space::Position;

/// A value on its way to another.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fade {
    to: f32,
    seconds_left: f32,
}

/// The value after one more tick, or `None` if it is not changing.
fn fade_on(fade: &mut Option<Fade>, value: f32) -> Option<f32> {
    let Fade { to, seconds_left } = fade.take()?;
    if seconds_left > TICK {
        *fade = Some(Fade { to, seconds_left: seconds_left - TICK });
        return Some(value + (to - value) * TICK / seconds_left);
    }
    Some(to)
}

impl Entities {
    pub(super) fn step_awake(&mut self) {
        let player = self.player_position();
        let mut from = 0;
        while let Some(index) = self.roster.next_awake(from) {
            if !self.step(index, player.as_ref()) {
                self.roster.sleep(index);
            }
            from = index + 1;
        }
    }

    /// Returns whether it needs the next tick too. Messages and the survey wake it again.
    fn step(&mut self, index: usize, player: Option<&Position>) -> bool {
        let stepped = self.is_stepped(&self.roster[index], player);
        let target = self.target_of(&self.roster[index]);
        let (entity, hooks) = (&mut self.roster[index], &mut self.hooks);
        let mut on_hook = |action: &HookAction| hooks.push(*action);
        if let Some(seconds) = entity.idled(self.now - 1, 0.0) {
            entity.mover.animate(seconds, &mut on_hook);
        }
        entity.idle_since = None;
        if !stepped {
            // What it would have done unwatched must not play out late, when the player comes near.
            entity.mover.doze();
            entity.trail = None;
        } else if entity.holder.is_some() {
            entity.mover.animate(TICK, &mut on_hook);
        } else {
            entity.move_on(&mut self.physics, target.as_ref(), on_hook);
        }
        // Effects play even unwatched, since one may undo what another did, such as fading the object out.
        let Some(assets) = &entity.assets else { return false };
        entity.programme.tick(assets.scripts.as_deref(), hooks);
        for action in hooks.drain(..) {
            if !entity.obey_hook(&mut self.physics, &action) {
                self.events.push(Event::Hook { object: entity.id, action });
            }
        }
        entity.fade(&mut self.physics);
        let performing = !entity.programme.is_empty() || entity.fading.or(entity.growing).is_some();
        let active = stepped && !entity.is_inert(&self.physics);
        entity.idle_since = (stepped && !active && !performing).then_some(self.now);
        performing || active
    }

    /// Nothing moves while it loads, is in portal space, or is beyond 96 m of the player.
    pub(super) fn is_stepped(&self, entity: &Entity, player: Option<&Position>) -> bool {
        self.carrier(entity).is_some_and(|carrier| {
            let far = player.is_some_and(|player| self.physics[carrier.body].sleeps(player));
            !far && carrier.has_cell(&self.physics) && !carrier.is_hidden(&self.physics)
        })
    }

    /// `None` once its target has teleported, been replaced or left the world.
    fn target_of(&self, watcher: &Entity) -> Option<Extent> {
        let target = self.roster.get(watcher.mover.target()?)?;
        let carrier = self.carrier(target).filter(|_| target.arrived <= watcher.watching_since)?;
        carrier.own_position(&self.physics)?;
        Extent::of(&self.physics[carrier.body])
    }
}

impl Entity {
    fn move_on(&mut self, physics: &mut Physics, target: Option<&Extent>, on_hook: impl FnMut(&HookAction)) {
        let drawn = self.trail.map(|trail| trail.to).or(physics[self.body].position().copied());
        let step = self.mover.step(physics, self.body, TICK, target, on_hook);
        let moved = drawn.zip(physics[self.body].position()).filter(|(drawn, body)| drawn != *body);
        self.trail = moved.and_then(|(drawn, body)| match step {
            Step::Animated => Some(Trail::towards(drawn, body, self.mover.until_next_move())),
            Step::Steady => Some(Trail::towards(drawn, body, 0.0)),
            Step::Placed => None,
        });
        self.pose_parts(physics);
    }

    /// False for a hook that only shows or sounds.
    fn obey_hook(&mut self, physics: &mut Physics, action: &HookAction) -> bool {
        match *action {
            HookAction::Ethereal { on } => physics.set_ethereal(self.body, on.is_on()),
            HookAction::NoDraw { on } => {
                let mut state = physics[self.body].state();
                state.set(PhysicsState::NO_DRAW, on.is_on());
                physics.set_state(self.body, state);
            }
            HookAction::SetOmega { omega } if omega.is_finite() => physics.set_omega(self.body, omega),
            HookAction::Scale { end, seconds } if SCALES.contains(&end) => {
                self.growing = Some(Fade { to: end, seconds_left: seconds });
            }
            HookAction::Transparent { ramp } if ramp.start.is_finite() && ramp.end.is_finite() => {
                self.translucency = ramp.start.clamp(0.0, 1.0);
                self.fading = Some(Fade { to: ramp.end.clamp(0.0, 1.0), seconds_left: ramp.seconds });
            }
            // The original waits a random part of the pause.
            HookAction::CallScript { script, pause } => {
                self.programme.add(Cue::Call { script, delay: pause.max(0.0) / 2.0 })
            }
            HookAction::DefaultScript => self.default_effect.into_iter().for_each(|cue| self.programme.add(cue)),
            _ => return false,
        }
        true
    }

    fn fade(&mut self, physics: &mut Physics) {
        self.translucency = fade_on(&mut self.fading, self.translucency).unwrap_or(self.translucency);
        if let Some(scale) = fade_on(&mut self.growing, physics[self.body].scale()) {
            physics.set_scale(self.body, scale);
        }
    }

    /// Whether it neither moves nor has anywhere to go, and any animation of its own is only for the eye.
    fn is_inert(&self, physics: &Physics) -> bool {
        let Some(assets) = &self.assets else { return true };
        // Only spheres are swept, so a body with none stays where it is whatever its velocity.
        let coasting = physics[self.body].velocity() != Vec3::ZERO && !assets.model.collision.spheres.is_empty();
        let acting = assets.repertoire.is_some() && (!self.mover.is_idling() || physics[self.body].has_bsp());
        !acting && !coasting && self.trail.is_none() && self.mover.queued_positions() == 0
    }
}
