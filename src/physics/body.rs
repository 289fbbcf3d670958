//! One body: what it is, where it is and how it is moving.

use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::collisions::Touching;
use super::placement::Arrival;
use crate::codec::{ObjectId, PhysicsState};
use crate::content::collision::Shape;
use crate::geometry::Mesh;
use crate::space::{CellId, Frame, Plane, Position};

/// Ground is walkable while the z of its normal is at least this: a slope of about 48.4 degrees.
pub(super) const WALKABLE_Z: f32 = 0.664_174_14;
/// Bodies further than this from the player are not stepped, in metres.
const WAKING_DISTANCE: f32 = 96.0;

pub(super) type CellIds = SmallVec<[CellId; 12]>;

/// Whether a rotation is only a heading.
#[inline]
pub(super) fn is_upright(rotation: Quat) -> bool {
    rotation.x == 0.0 && rotation.y == 0.0
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct BodySpec {
    pub object: ObjectId,
    pub shape: Arc<Shape>,
    pub scale: f32,
    pub state: PhysicsState,
    pub role: Role,
    /// The share of its speed that it loses in a second on the ground.
    pub friction: f32,
    /// The share of its speed into a surface that it bounces back with.
    pub elasticity: f32,
}

impl BodySpec {
    /// What the original assumes of an object that says nothing more.
    pub fn new(object: ObjectId, shape: Arc<Shape>) -> Self {
        use PhysicsState as State;
        let mut state = State::REPORT_COLLISIONS | State::GRAVITY | State::LIGHTING_ON | State::EDGE_SLIDE;
        state.set(State::HAS_PHYSICS_BSP, shape.has_bsp());
        Self { object, shape, scale: 1.0, state, role: Role::Thing, friction: 0.95, elasticity: 0.05 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Thing,
    Creature,
    Player(PlayerKind),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayerKind {
    Peaceful,
    Killer,
    KillerLite,
    /// Solid to every other player.
    Impenetrable,
}

/// The surface that a body rests on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// In the frame of `cell`'s landblock.
    #[serde(flatten)]
    pub plane: Plane,
    pub cell: CellId,
    /// The body may sink below the plane. True in water, and also on top of spheres and cylinders.
    pub water: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Option<StoredSupport>", into = "Option<StoredSupport>")]
pub enum Support {
    #[default]
    Airborne,
    /// On ground too steep to stand on, or just jumping off.
    Touching(Contact),
    Standing(Contact),
}

impl Support {
    #[inline]
    pub fn on(contact: Option<Contact>) -> Self {
        match contact {
            None => Self::Airborne,
            Some(contact) if contact.plane.normal.z >= WALKABLE_Z => Self::Standing(contact),
            Some(contact) => Self::Touching(contact),
        }
    }

    #[inline]
    pub fn contact(&self) -> Option<&Contact> {
        match self {
            Self::Airborne => None,
            Self::Touching(contact) | Self::Standing(contact) => Some(contact),
        }
    }

    #[inline]
    pub fn is_standing(&self) -> bool {
        matches!(self, Self::Standing(_))
    }
}

#[derive(Serialize, Deserialize)]
struct StoredSupport {
    #[serde(flatten)]
    contact: Contact,
    on_walkable: bool,
}

impl From<Option<StoredSupport>> for Support {
    fn from(stored: Option<StoredSupport>) -> Self {
        stored.map_or(
            Self::Airborne,
            |s| if s.on_walkable { Self::Standing(s.contact) } else { Self::Touching(s.contact) },
        )
    }
}

impl From<Support> for Option<StoredSupport> {
    fn from(support: Support) -> Self {
        support.contact().map(|&contact| StoredSupport { contact, on_walkable: support.is_standing() })
    }
}

/// What a body carries from one step to the next, besides its position.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Kinetics {
    #[serde(rename = "contact")]
    pub support: Support,
    /// The level normal of the wall that it last slid along.
    pub sliding_normal: Option<Vec3>,
    pub velocity: Vec3,
    /// How many steps running it has been falling without getting anywhere.
    pub stalls: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// Not placed yet, or taken out of the world.
    Outside,
    InCell,
    /// Its landblock has not arrived.
    Waiting,
    /// Its cell does not exist.
    Lost,
}

/// The one copy of a body's cell and frame.
#[derive(Debug, Clone, Copy)]
pub(super) enum Whereabouts {
    Outside(Option<Position>),
    InCell(Position),
    Waiting(Position, Arrival),
    Lost(Position),
}

#[derive(Debug, Clone)]
pub struct Body {
    pub(super) spec: BodySpec,
    pub(super) whereabouts: Whereabouts,
    pub(super) kinetics: Kinetics,
    /// Radians a second about the world's axes.
    pub(super) omega: Vec3,
    pub(super) achieved_velocity: Vec3,
    pub(super) cells: CellIds,
    pub(super) solid: Solid,
    pub(super) missile_target: Option<ObjectId>,
    /// If it is a house that is closed, the players whom it lets in.
    pub(super) guests: Option<Vec<ObjectId>>,
    /// It should stop being ethereal as soon as nobody is inside it.
    pub(super) solidifying: bool,
    pub(super) touching: Touching,
}

/// What other bodies run into.
#[derive(Debug, Clone)]
pub(super) enum Solid {
    /// The shape's spheres or cylinders. Seen from above they reach `upright` from its origin, and however it is
    /// tilted no more than `tilted`.
    Rounds {
        upright: f32,
        tilted: f32,
    },
    Nothing,
    /// The shape's meshes in the frames that its animation gives, and where that puts them.
    Meshes {
        frames: Vec<Frame>,
        placed: Vec<Mesh>,
    },
}

impl Solid {
    /// The server's state chooses between meshes and rounds when a shape has both.
    pub fn of(spec: &BodySpec) -> Self {
        let shape = &spec.shape;
        let no_rounds = shape.spheres.is_empty() && shape.cylinders.is_empty();
        if shape.has_bsp() && (no_rounds || spec.state.contains(PhysicsState::HAS_PHYSICS_BSP)) {
            Self::Meshes { frames: Vec::new(), placed: Vec::new() }
        } else if no_rounds {
            Self::Nothing
        } else {
            let reach = |length: fn(Vec3) -> f32| {
                let rounds = shape.rounds(Frame::IDENTITY, spec.scale);
                rounds.map(|round| length(round.anchor()) + round.disc().radius).fold(0.0, f32::max)
            };
            Self::Rounds { upright: reach(|anchor| anchor.truncate().length()), tilted: reach(Vec3::length) }
        }
    }
}

impl Body {
    pub fn new(spec: BodySpec) -> Self {
        Self {
            solid: Solid::of(&spec),
            spec,
            whereabouts: Whereabouts::Outside(None),
            kinetics: Kinetics::default(),
            omega: Vec3::ZERO,
            achieved_velocity: Vec3::ZERO,
            cells: CellIds::new(),
            missile_target: None,
            guests: None,
            solidifying: false,
            touching: Touching::default(),
        }
    }

    pub fn object(&self) -> ObjectId {
        self.spec.object
    }

    /// `None` only until it is first put somewhere.
    #[inline]
    pub fn position(&self) -> Option<&Position> {
        match &self.whereabouts {
            Whereabouts::Outside(position) => position.as_ref(),
            Whereabouts::InCell(position) | Whereabouts::Waiting(position, _) | Whereabouts::Lost(position) => {
                Some(position)
            }
        }
    }

    /// Its position, while it is in a cell.
    #[inline]
    pub(super) fn placed(&self) -> Option<&Position> {
        match &self.whereabouts {
            Whereabouts::InCell(position) => Some(position),
            _ => None,
        }
    }

    /// The cell that it is committed to.
    pub fn cell(&self) -> Option<CellId> {
        self.placed().map(|position| position.cell)
    }

    pub fn presence(&self) -> Presence {
        match self.whereabouts {
            Whereabouts::Outside(_) => Presence::Outside,
            Whereabouts::InCell(_) => Presence::InCell,
            Whereabouts::Waiting(..) => Presence::Waiting,
            Whereabouts::Lost(_) => Presence::Lost,
        }
    }

    /// Every cell that it reaches into. Bodies in those cells collide with it.
    pub fn cells(&self) -> &[CellId] {
        &self.cells
    }

    pub fn kinetics(&self) -> &Kinetics {
        &self.kinetics
    }

    pub fn contact(&self) -> Option<&Contact> {
        self.kinetics.support.contact()
    }

    #[inline]
    pub fn on_walkable(&self) -> bool {
        self.kinetics.support.is_standing()
    }

    /// From jumps, falls and bounces. Walking does not show here.
    pub fn velocity(&self) -> Vec3 {
        self.kinetics.velocity
    }

    /// How fast its last step really moved it.
    pub fn achieved_velocity(&self) -> Vec3 {
        self.achieved_velocity
    }

    #[inline]
    pub fn state(&self) -> PhysicsState {
        self.spec.state
    }

    pub fn role(&self) -> Role {
        self.spec.role
    }

    pub fn scale(&self) -> f32 {
        self.spec.scale
    }

    /// Whether it collides by its parts' meshes, so that their frames matter.
    pub fn has_bsp(&self) -> bool {
        matches!(self.solid, Solid::Meshes { .. })
    }

    pub fn radius(&self) -> f32 {
        self.spec.shape.radius * self.spec.scale
    }

    pub fn height(&self) -> f32 {
        self.spec.shape.height * self.spec.scale
    }

    /// What an animation's movement amounts to: feet push only against walkable ground, but a body turns anywhere.
    #[inline]
    pub fn root_motion(&self, raw: Frame) -> Frame {
        Frame { origin: if self.on_walkable() { raw.origin * self.spec.scale } else { Vec3::ZERO }, ..raw }
    }

    /// Whether it is too far from the player to be stepped.
    pub fn sleeps(&self, player: &Position) -> bool {
        self.position().is_none_or(|own| own.offset_to(player).length_squared() > WAKING_DISTANCE * WAKING_DISTANCE)
    }
}
