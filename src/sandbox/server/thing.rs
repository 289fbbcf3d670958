//! An object in the world. Each change raises the sequence that ACE would, and gives the message that tells of it.

use glam::{Quat, Vec3};

use super::carrying::MAIN_PACK;
use crate::codec::{Appearance, DataId, MotionCommand, ObjectId, PhysicsState};
use crate::content::Model;
use crate::protocol::{
    AppearanceUpdate, Attachment, InitialMovement, InterpretedMotion, ItemType, Movement, MovementKind, MovementUpdate,
    ObjectDescription, ObjectFlags, ObjectMessage, PhysicsDescription, PositionSequences, PositionUpdate,
    WeenieDescription,
};
use crate::sandbox::world::{Calling, Look, Role, Spawn};
use crate::space::Position;

/// The holding location of a right hand, and the placement frame of what it holds.
const RIGHT_HAND: u32 = 1;
/// Set in the id of what a creature wields, beside the creature's own.
const WIELDED: u32 = 0x4000_0000;
/// Of a thing that lies on the ground, in metres.
const ITEM_RADIUS: f32 = 0.2;
/// Where a missile starts, from its shooter's feet.
const MUZZLE: Vec3 = Vec3::new(0.0, 0.0, 1.4);
const ALWAYS_ON_RADAR: u8 = 4;
const BLUE_BLIP: u8 = 1;
const YELLOW_BLIP: u8 = 8;

/// Where an object can be used from. What is nearby is within its use radius.
pub enum Usable {
    Never = 0x1,
    Carried = 0x8,
    Nearby = 0x20,
    CarriedOrNearby = 0x38,
}

const FLYING: PhysicsState = PhysicsState::MISSILE.union(PhysicsState::ALIGN_PATH).union(PhysicsState::ETHEREAL);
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
    wields: Vec<ObjectDescription>,
    stance: MotionCommand,
}

impl Thing {
    pub fn player(id: ObjectId, name: &str, look: &Look, position: Position, instance: u16) -> Self {
        let mut player = Self::new(id, name, look, position);
        player.make_creature(PLAYER_HIDDEN);
        player.description.weenie.flags |= ObjectFlags::PLAYER | ObjectFlags::ATTACKABLE;
        player.make_container();
        player.description.physics.sequences.instance = instance;
        player
    }

    pub fn spawn(id: ObjectId, spawn: &Spawn) -> Self {
        let mut thing = Self::new(id, &spawn.name, &spawn.look, spawn.position);
        match &spawn.role {
            Role::Fixture => thing.description.physics.placement = Some(Model::RESTING),
            Role::Door => {
                thing.make_usable(ObjectFlags::DOOR, DOOR_SHUT, 2.0);
                thing.keep_holding(MotionCommand::OFF);
            }
            Role::Portal { .. } => {
                thing.make_usable(ObjectFlags::PORTAL, SOLID | PhysicsState::ETHEREAL | PhysicsState::LIGHTING_ON, 0.1);
                thing.show_as(ItemType::PORTAL, None);
            }
            Role::Lifestone => {
                thing.make_usable(ObjectFlags::LIFESTONE, SOLID | PhysicsState::IGNORE_COLLISIONS, 2.0);
                thing.show_as(ItemType::LIFESTONE, Some(BLUE_BLIP));
            }
            Role::Chest(_) => {
                thing.make_openable(ObjectFlags::empty(), SOLID);
                thing.keep_holding(MotionCommand::OFF);
            }
            Role::Creature { wields, calling, .. } => {
                thing.make_creature(SOLID);
                thing.wield(wields.iter().map(|look| weapon(id, look)).collect());
                match calling {
                    Some(Calling::Foe(_)) => thing.description.weenie.flags |= ObjectFlags::ATTACKABLE,
                    Some(Calling::Vendor(_)) => thing.make_usable(ObjectFlags::VENDOR, SOLID, 3.0),
                    None => {}
                }
                let is_harmless = !thing.is(ObjectFlags::ATTACKABLE);
                thing.show_as(ItemType::CREATURE, is_harmless.then_some(YELLOW_BLIP));
            }
        }
        thing
    }

    pub fn lying(description: ObjectDescription, position: Position) -> Self {
        Self { position, radius: ITEM_RADIUS, description, wields: Vec::new(), stance: MotionCommand::NON_COMBAT }
    }

    pub fn missile(id: ObjectId, model: DataId, shooter: &Self, velocity: Vec3) -> Self {
        let (mut description, mut position) = (ObjectDescription::default(), shooter.position);
        (description.object, description.weenie.flags) = (id, ObjectFlags::STUCK | ObjectFlags::UI_HIDDEN);
        description.physics =
            PhysicsDescription { state: FLYING, setup: Some(model), velocity: Some(velocity), ..Default::default() };
        position.frame.origin += MUZZLE;
        position.frame.rotation = Quat::from_rotation_arc(Vec3::Y, velocity.normalize());
        Self::lying(description, position)
    }

    pub fn into_corpse(mut self, id: ObjectId) -> Self {
        let weenie = &mut self.description.weenie;
        (weenie.name, weenie.radar_behaviour) = (format!("Corpse of {}", weenie.name).into(), None);
        self.description.object = id;
        self.make_openable(ObjectFlags::CORPSE, SOLID | PhysicsState::ETHEREAL);
        self.wield(Vec::new());
        self
    }

    fn new(id: ObjectId, name: &str, look: &Look, position: Position) -> Self {
        Self { radius: look.radius * look.scale, ..Self::lying(describe(id, name, look), position) }
    }

    fn make_creature(&mut self, state: PhysicsState) {
        self.description.physics.state = state;
        self.show_as(ItemType::CREATURE, None);
        self.keep_holding(MotionCommand::READY);
    }

    /// Gives it a type, and a place on the radar.
    fn show_as(&mut self, item_type: ItemType, colour: Option<u8>) {
        let weenie = &mut self.description.weenie;
        (weenie.item_type, weenie.radar_behaviour, weenie.radar_colour) = (item_type, Some(ALWAYS_ON_RADAR), colour);
    }

    fn make_usable(&mut self, kind: ObjectFlags, state: PhysicsState, use_radius: f32) {
        self.description.physics.state = state;
        let weenie = &mut self.description.weenie;
        weenie.flags |= kind;
        (weenie.usable, weenie.use_radius) = (Some(Usable::Nearby as u32), Some(use_radius));
    }

    fn make_container(&mut self) {
        let weenie = &mut self.description.weenie;
        [weenie.item_capacity, weenie.container_capacity] = MAIN_PACK.map(Some);
    }

    fn make_openable(&mut self, kind: ObjectFlags, state: PhysicsState) {
        self.make_usable(kind | ObjectFlags::OPENABLE, state | PhysicsState::IGNORE_COLLISIONS, 2.0);
        self.make_container();
        self.description.weenie.item_type = ItemType::CONTAINER;
    }

    /// Each of the things must name it as its parent.
    fn wield(&mut self, held: Vec<ObjectDescription>) {
        let child = |item: &ObjectDescription| Some(Attachment { object: item.object, ..item.physics.parent? });
        self.description.physics.children = (!held.is_empty()).then(|| held.iter().filter_map(child).collect());
        self.wields = held;
    }

    pub fn dress(&mut self, appearance: Appearance, held: Vec<ObjectDescription>) -> ObjectMessage {
        self.wield(held);
        self.description.appearance = appearance.clone();
        let sequence = raise(&mut self.description.physics.sequences.appearance);
        let update = AppearanceUpdate { object: self.id(), appearance, instance: self.instance(), sequence };
        ObjectMessage::ObjDescEvent(update.into())
    }

    pub fn instance(&self) -> u16 {
        self.description.physics.sequences.instance
    }

    pub fn is(&self, kind: ObjectFlags) -> bool {
        self.description.weenie.flags.contains(kind)
    }

    pub fn is_creature(&self) -> bool {
        self.description.weenie.item_type == ItemType::CREATURE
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
        ObjectMessage::ObjectDelete { object: self.id(), instance: self.instance() }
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
        self.perform(Movement { standing_long_jump: false, style: self.stance.index(), kind }, false)
    }

    /// Does `command` until told otherwise.
    pub fn hold(&mut self, command: MotionCommand) -> ObjectMessage {
        self.order(interpreted(self.doing(command)))
    }

    /// Does `command` once, keeping close to whoever it strikes at.
    pub fn gesture(&mut self, command: MotionCommand, stick_to: Option<ObjectId>) -> ObjectMessage {
        let news = self.order(MovementKind::Interpreted { state: self.doing(command), stick_to });
        self.keep_holding(MotionCommand::READY);
        news
    }

    pub fn take_stance(&mut self, stance: MotionCommand) -> ObjectMessage {
        self.stance = stance;
        self.hold(MotionCommand::READY)
    }

    fn doing(&self, command: MotionCommand) -> InterpretedMotion {
        InterpretedMotion { style: Some(self.stance.index()), forward: Some(command.index()), ..Default::default() }
    }

    fn keep_holding(&mut self, command: MotionCommand) {
        self.keep_movement(interpreted(self.doing(command)), false);
    }

    pub fn perform(&mut self, movement: Movement, autonomous: bool) -> ObjectMessage {
        // Newcomers must not see an errand or a gesture that is over by now.
        let lasting = match &movement.kind {
            MovementKind::Interpreted { state, .. } => {
                interpreted(InterpretedMotion { actions: Vec::new(), ..state.clone() })
            }
            _ => interpreted(self.doing(MotionCommand::READY)),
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
        let movement = Movement { standing_long_jump: false, style: self.stance.index(), kind };
        self.description.physics.movement = Some(InitialMovement { movement, autonomous });
    }
}

/// What a creature of the population holds in its right hand.
fn weapon(wielder: ObjectId, look: &Look) -> ObjectDescription {
    let mut item = describe(ObjectId(wielder.0 | WIELDED), "Weapon", look);
    item.physics.state |= PhysicsState::ETHEREAL;
    item.physics.parent = Some(Attachment { object: wielder, location: RIGHT_HAND });
    item.physics.placement = Some(RIGHT_HAND);
    (item.weenie.item_type, item.weenie.wielder) = (ItemType::MELEE_WEAPON, Some(wielder));
    item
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
            usable: Some(Usable::Never as u32),
            ..WeenieDescription::default()
        },
    }
}
