//! An object in the world. Each change raises the sequence that ACE would, and gives the message that tells of it.

use crate::codec::{MotionCommand, ObjectId, PhysicsState};
use crate::content::Model;
use crate::protocol::{
    Attachment, InitialMovement, InterpretedMotion, ItemType, Movement, MovementKind, MovementUpdate,
    ObjectDescription, ObjectFlags, ObjectMessage, PhysicsDescription, PositionSequences, PositionUpdate,
    WeenieDescription,
};
use crate::sandbox::world::{Look, Role, Spawn};
use crate::space::Position;
use glam::Vec3;

/// The holding location of a right hand, and the placement frame of what it holds.
const RIGHT_HAND: u32 = 1;
/// Set in the id of what a creature wields, beside the creature's own.
const WIELDED: u32 = 0x10_0000;
/// Where an object can be used from: nowhere, or within its radius.
const NOT_USABLE: u32 = 0x1;
const USABLE_NEARBY: u32 = 0x20;

const SOLID: PhysicsState = PhysicsState::GRAVITY.union(PhysicsState::REPORT_COLLISIONS);
pub const PLAYER_SHOWN: PhysicsState = SOLID.union(PhysicsState::EDGE_SLIDE);
pub const PLAYER_HIDDEN: PhysicsState = PLAYER_SHOWN
    .difference(PhysicsState::REPORT_COLLISIONS)
    .union(PhysicsState::HIDDEN)
    .union(PhysicsState::IGNORE_COLLISIONS);
pub const DOOR_SHUT: PhysicsState =
    PhysicsState::HAS_PHYSICS_BSP.union(PhysicsState::REPORT_COLLISIONS).union(PhysicsState::IGNORE_COLLISIONS);

pub struct Thing {
    pub position: Position,
    /// In metres.
    radius: f32,
    /// Up to date but for the position.
    description: ObjectDescription,
    wields: Option<ObjectDescription>,
}

impl Thing {
    pub fn player(id: ObjectId, name: &str, look: &Look, position: Position, instance: u16) -> Self {
        let mut player = Self::new(id, name, look, position);
        player.make_creature(PLAYER_HIDDEN);
        player.description.weenie.flags |= ObjectFlags::PLAYER | ObjectFlags::ATTACKABLE;
        player.description.physics.sequences.instance = instance;
        player
    }

    pub fn spawn(id: ObjectId, spawn: &Spawn) -> Self {
        let mut thing = Self::new(id, &spawn.name, &spawn.look, spawn.position);
        match &spawn.role {
            Role::Fixture => thing.description.physics.placement = Some(Model::RESTING),
            Role::Door => {
                thing.make_usable(ObjectFlags::DOOR, DOOR_SHUT, 2.0);
                thing.keep_movement(holding(MotionCommand::OFF), false);
            }
            Role::Portal { .. } => {
                thing.make_usable(ObjectFlags::PORTAL, SOLID | PhysicsState::ETHEREAL | PhysicsState::LIGHTING_ON, 0.1);
                thing.description.weenie.item_type = ItemType::PORTAL;
            }
            Role::Creature { wields, .. } => {
                thing.make_creature(SOLID);
                wields.iter().for_each(|look| thing.wield(look));
            }
        }
        thing
    }

    fn new(id: ObjectId, name: &str, look: &Look, position: Position) -> Self {
        Self { position, radius: look.radius * look.scale, description: describe(id, name, look), wields: None }
    }

    fn make_creature(&mut self, state: PhysicsState) {
        self.description.physics.state = state;
        self.description.weenie.item_type = ItemType::CREATURE;
        self.keep_movement(holding(MotionCommand::READY), false);
    }

    fn make_usable(&mut self, kind: ObjectFlags, state: PhysicsState, use_radius: f32) {
        self.description.physics.state = state;
        let weenie = &mut self.description.weenie;
        (weenie.flags, weenie.usable, weenie.use_radius) = (weenie.flags | kind, Some(USABLE_NEARBY), Some(use_radius));
    }

    fn wield(&mut self, look: &Look) {
        let mut item = describe(ObjectId(self.id().0 | WIELDED), "Weapon", look);
        item.physics.state |= PhysicsState::ETHEREAL;
        item.physics.parent = Some(Attachment { object: self.id(), location: RIGHT_HAND });
        item.physics.placement = Some(RIGHT_HAND);
        (item.weenie.item_type, item.weenie.wielder) = (ItemType::MELEE_WEAPON, Some(self.id()));
        self.description.physics.children = Some(vec![Attachment { object: item.object, location: RIGHT_HAND }].into());
        self.wields = Some(item);
    }

    pub fn id(&self) -> ObjectId {
        self.description.object
    }

    pub fn name(&self) -> &str {
        &self.description.weenie.name
    }

    pub fn is_hidden(&self) -> bool {
        self.description.physics.state.contains(PhysicsState::HIDDEN)
    }

    /// How near a player's edge must come to its own, with ACE's default.
    pub fn use_radius(&self) -> f32 {
        self.description.weenie.use_radius.unwrap_or(0.6)
    }

    /// The distance between the centres of the two when their edges meet.
    pub fn touching(&self, other: &Self) -> f32 {
        self.radius + other.radius
    }

    pub fn gap(&self, other: &Self) -> f32 {
        self.position.distance(&other.position) - self.touching(other)
    }

    /// Itself, and then what it wields.
    pub fn creates(&self) -> impl Iterator<Item = ObjectMessage> + use<> {
        let mut itself = self.description.clone();
        itself.physics.position = Some(self.position);
        [itself].into_iter().chain(self.wields.clone()).map(|object| ObjectMessage::ObjectCreate(object.into()))
    }

    pub fn delete(&self) -> ObjectMessage {
        ObjectMessage::ObjectDelete { object: self.id(), instance: self.description.physics.sequences.instance }
    }

    pub fn move_to(&mut self, position: Position, grounded: bool) -> ObjectMessage {
        self.position = position;
        let sequences = &mut self.description.physics.sequences;
        let sequences = PositionSequences {
            position: raise(&mut sequences.position),
            instance: sequences.instance,
            teleport: sequences.teleport,
            force_position: sequences.force_position,
        };
        let object = self.id();
        ObjectMessage::UpdatePosition(PositionUpdate {
            object,
            position,
            velocity: None,
            placement: None,
            grounded,
            sequences,
        })
    }

    /// A position that even its own player must obey.
    pub fn force_to(&mut self, position: Position) -> ObjectMessage {
        raise(&mut self.description.physics.sequences.force_position);
        self.move_to(position, true)
    }

    /// Makes its next position a teleport, and gives the new sequence.
    pub fn begin_teleport(&mut self) -> u16 {
        raise(&mut self.description.physics.sequences.teleport)
    }

    pub fn set_state(&mut self, state: PhysicsState) -> ObjectMessage {
        let ObjectDescription { object, physics, .. } = &mut self.description;
        physics.state = state;
        let (instance, sequence) = (physics.sequences.instance, raise(&mut physics.sequences.state));
        ObjectMessage::SetState { object: *object, state, instance, sequence }
    }

    pub fn launch(&mut self, velocity: Vec3) -> ObjectMessage {
        let ObjectDescription { object, physics, .. } = &mut self.description;
        let (instance, sequence) = (physics.sequences.instance, raise(&mut physics.sequences.vector));
        ObjectMessage::VectorUpdate { object: *object, velocity, omega: Vec3::ZERO, instance, sequence }
    }

    /// A movement that the server decides.
    pub fn order(&mut self, kind: MovementKind) -> ObjectMessage {
        raise(&mut self.description.physics.sequences.server_control);
        self.perform(Movement { standing_long_jump: false, style: MotionCommand::NON_COMBAT.index(), kind }, false)
    }

    pub fn perform(&mut self, movement: Movement, autonomous: bool) -> ObjectMessage {
        // Newcomers must not see an errand or a gesture that is over by now.
        let lasting = match &movement.kind {
            MovementKind::Interpreted { state, .. } => {
                interpreted(InterpretedMotion { actions: Vec::new(), ..state.clone() })
            }
            _ => holding(MotionCommand::READY),
        };
        self.keep_movement(lasting, autonomous);
        let sequences = &mut self.description.physics.sequences;
        let (instance, server_control) = (sequences.instance, sequences.server_control);
        let (sequence, object) = (raise(&mut sequences.movement), self.id());
        ObjectMessage::MovementEvent(
            MovementUpdate { object, instance, sequence, server_control, autonomous, movement }.into(),
        )
    }

    fn keep_movement(&mut self, kind: MovementKind, autonomous: bool) {
        let movement = Movement { standing_long_jump: false, style: MotionCommand::NON_COMBAT.index(), kind };
        self.description.physics.movement = Some(InitialMovement { movement, autonomous });
    }
}

/// Out of combat, doing `command` until told otherwise.
pub fn holding(command: MotionCommand) -> MovementKind {
    let (style, forward) = (Some(MotionCommand::NON_COMBAT.index()), Some(command.index()));
    interpreted(InterpretedMotion { style, forward, ..InterpretedMotion::default() })
}

pub fn interpreted(state: InterpretedMotion) -> MovementKind {
    MovementKind::Interpreted { state, stick_to: None }
}

fn raise(sequence: &mut u16) -> u16 {
    *sequence = sequence.wrapping_add(1);
    *sequence
}

fn describe(object: ObjectId, name: &str, look: &Look) -> ObjectDescription {
    ObjectDescription {
        object,
        appearance: look.appearance.clone(),
        physics: PhysicsDescription {
            state: PhysicsState::GRAVITY | PhysicsState::IGNORE_COLLISIONS,
            setup: Some(look.setup),
            motion_table: look.motion_table,
            scale: Some(look.scale).filter(|&scale| scale != 1.0),
            ..PhysicsDescription::default()
        },
        weenie: WeenieDescription {
            name: name.into(),
            icon: look.icon,
            item_type: ItemType::MISCELLANEOUS,
            flags: ObjectFlags::STUCK,
            usable: Some(NOT_USABLE),
            ..WeenieDescription::default()
        },
    }
}
