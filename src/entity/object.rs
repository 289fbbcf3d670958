//! One object. Its position, state, velocity and scale live in its body, and nowhere else.

use std::sync::Arc;

use super::script::{Cue, Programme};
use super::step::Fade;
use super::trail::Trail;
use super::{AssetKey, Assets, TICK};
use crate::codec::{Appearance, DataId, ObjectId, PhysicsState};
use crate::motion::{Mover, Pose};
use crate::physics::{BodyId, BodySpec, Physics, PlayerKind, Presence, Role};
use crate::protocol::{
    Attachment, ItemType, ObjectDescription, ObjectFlags, ObjectSequences, PhysicsDescription, WeenieDescription,
};
use crate::space::Position;

/// Scales beyond these are taken for mistakes.
pub(super) const SCALES: std::ops::RangeInclusive<f32> = 0.001..=100.0;

/// In seconds. The survey wakes a near idler sooner than this, so only a far one comes to a stop.
const LONGEST_IDLE: f32 = 1.0;

/// Where the server last said that an object was, even if the body was not moved there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Heard {
    pub position: Position,
    pub tick: u64,
}

pub(super) struct Entity {
    pub id: ObjectId,
    pub sequences: ObjectSequences,
    pub action_stamp: Option<u16>,
    pub weenie: Box<WeenieDescription>,

    pub key: AssetKey,
    /// `None` leaves it to the model.
    pub sound_table: Option<DataId>,
    /// Until these load, the body has no shape and is not stepped.
    pub assets: Option<Arc<Assets>>,
    pub appearance: Arc<Appearance>,
    /// Which of the model's placement frames poses it when it has no animation.
    pub placement: Option<u32>,
    pub translucency: f32,
    pub fading: Option<Fade>,
    pub growing: Option<Fade>,
    pub programme: Programme,
    /// What an animation plays when it asks for the object's own effect, as a trap's does.
    pub default_effect: Option<Cue>,

    pub body: BodyId,
    pub mover: Mover,
    /// A held object's body is out of the world, and it is wherever its holder is.
    pub holder: Option<Attachment>,
    /// `None` if it is drawn where its body is: it stands still, or has just been placed.
    pub trail: Option<Trail>,
    pub heard: Option<Heard>,
    /// The tick after which it fell asleep in an idle loop. The loop plays on by the clock.
    pub idle_since: Option<u64>,

    /// The count of arrivals when it was created or last teleported.
    pub arrived: u64,
    /// The count of arrivals when it took its target.
    pub watching_since: u64,
    /// The tick since which it has been out of view.
    pub unseen_since: Option<u64>,
    #[cfg(test)]
    pub leash_armings: u32,
}

fn asset_key(physics: &PhysicsDescription) -> AssetKey {
    let [motion_table, script_table] = [physics.motion_table, physics.script_table].map(|id| id.and_then(DataId::some));
    AssetKey { model: physics.setup.unwrap_or_default(), motion_table, script_table }
}

pub(super) fn role(weenie: &WeenieDescription) -> Role {
    let has = |flag| weenie.flags.contains(flag);
    match () {
        _ if !has(ObjectFlags::PLAYER) && weenie.item_type.contains(ItemType::CREATURE) => Role::Creature,
        _ if !has(ObjectFlags::PLAYER) => Role::Thing,
        _ if has(ObjectFlags::FREE_PK) => Role::Player(PlayerKind::Impenetrable),
        _ if has(ObjectFlags::PLAYER_KILLER) => Role::Player(PlayerKind::Killer),
        _ if has(ObjectFlags::PK_LITE) => Role::Player(PlayerKind::KillerLite),
        _ => Role::Player(PlayerKind::Peaceful),
    }
}

impl Entity {
    /// It has no place yet.
    pub fn new(description: &ObjectDescription, physics: &mut Physics, arrived: u64) -> Self {
        let ObjectDescription { object, appearance, physics: described, weenie } = description;
        let share = |value: Option<f32>| value.filter(|value| (0.0..=1.0).contains(value));
        let plain = BodySpec::new(*object, Arc::default());
        let body = physics.create(BodySpec {
            scale: described.scale.filter(|scale| SCALES.contains(scale)).unwrap_or(plain.scale),
            state: described.state,
            role: role(weenie),
            friction: share(described.friction).unwrap_or(plain.friction),
            elasticity: share(described.elasticity).unwrap_or(plain.elasticity),
            ..plain
        });
        Self {
            id: *object,
            sequences: described.sequences,
            action_stamp: None,
            weenie: Box::new(weenie.clone()),
            key: asset_key(described),
            sound_table: described.sound_table.and_then(DataId::some),
            assets: None,
            appearance: Arc::new(appearance.clone()),
            placement: described.placement,
            translucency: share(described.translucency).unwrap_or(0.0),
            fading: None,
            growing: None,
            programme: Programme::default(),
            default_effect: described
                .default_script
                .map(|number| Cue::Effect { number, intensity: described.default_script_intensity.unwrap_or(0.0) }),
            body,
            mover: Mover::default(),
            holder: None,
            trail: None,
            heard: None,
            idle_since: None,
            arrived,
            watching_since: arrived,
            unseen_since: None,
            #[cfg(test)]
            leash_armings: 0,
        }
    }

    /// Gives the body its shape, and places it properly where it has been waiting.
    pub fn embody(&mut self, physics: &mut Physics, assets: Arc<Assets>) {
        physics.set_shape(self.body, assets.model.collision.clone());
        if let Some(repertoire) = &assets.repertoire {
            self.mover.set_repertoire(repertoire.clone());
        }
        self.assets = Some(assets);
        self.pose_parts(physics);
        if let Some(stored) = self.own_position(physics) {
            self.enter(physics, self.heard.map_or(stored, |heard| heard.position));
        }
    }

    /// Puts it in the world, on the floor beneath. Where there is no room it stands in what is there.
    pub fn enter(&mut self, physics: &mut Physics, position: Position) {
        // A corpse lies exactly where the server has it, since that is where its reach is measured from.
        if self.assets.is_none() || self.is_missile(physics) || self.weenie.flags.contains(ObjectFlags::CORPSE) {
            physics.set_pose(self.body, position);
        } else if let Err(error) = physics.spawn(self.body, position) {
            tracing::debug!("no room for {} at {position}: {error:?}", self.id);
        }
        self.placed(physics);
    }

    /// Follows every placement, so that it is drawn at the new spot at once and never glides there.
    pub fn placed(&mut self, physics: &Physics) {
        self.trail = None;
        if self.assets.is_some() {
            self.mover.find_footing(&physics[self.body]);
        }
    }

    /// Into a pack or a hand.
    pub fn leave_world(&mut self, physics: &mut Physics) {
        self.mover.drop_target();
        self.mover.stop_interpolating();
        self.mover.unleash();
        physics.leave_world(self.body);
        (self.holder, self.heard) = (None, None);
        self.placed(physics);
    }

    /// `None` while it is held or in a pack.
    pub fn own_position(&self, physics: &Physics) -> Option<Position> {
        let body = &physics[self.body];
        body.position().filter(|_| body.presence() != Presence::Outside).copied()
    }

    /// Whether it has its shape and stands in a loaded cell.
    pub fn has_cell(&self, physics: &Physics) -> bool {
        self.assets.is_some() && physics[self.body].cell().is_some()
    }

    pub fn is_missile(&self, physics: &Physics) -> bool {
        physics[self.body].state().contains(PhysicsState::MISSILE)
    }

    pub fn is_hidden(&self, physics: &Physics) -> bool {
        physics[self.body].state().contains(PhysicsState::HIDDEN)
    }

    /// The seconds of its idle loop that it has slept through, `blend` of a tick after `tick`. `None` if it is in none.
    pub fn idled(&self, tick: u64, blend: f32) -> Option<f32> {
        let since = self.idle_since.filter(|_| self.mover.is_idling())?;
        Some((((tick - since) as f32 + blend) * TICK).min(LONGEST_IDLE))
    }

    /// Its animation `ahead` seconds after the last tick, or else its placement frame.
    pub fn pose(&self, ahead: f32) -> Pose<'_> {
        let still = || Some(Pose::still(self.assets.as_ref()?.model.placement(self.placement?)?));
        self.mover.pose(ahead).or_else(still).unwrap_or_default()
    }

    /// A body that collides by its parts' meshes, such as a door, follows its pose.
    pub fn pose_parts(&self, physics: &mut Physics) {
        if physics[self.body].has_bsp() && !self.pose(0.0).keyframe().is_empty() {
            physics.set_part_frames(self.body, self.pose(0.0).keyframe());
        }
    }
}
