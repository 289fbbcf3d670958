//! The ids and bit sets that both the files and the server use.

use super::{flags, hex_id};

hex_id! {
    /// The server's id (guid) of an object. Zero means none.
    pub struct ObjectId(u32);
}

impl ObjectId {
    pub const NONE: Self = Self(0);

    pub const fn is_player(self) -> bool {
        self.0 >> 24 == 0x50
    }
}

hex_id! {
    /// The id of a DAT record. In the portal file its top byte gives the record's type. Zero means none.
    pub struct DataId(u32);
}

impl DataId {
    pub const NONE: Self = Self(0);

    pub const fn type_byte(self) -> u8 {
        (self.0 >> 24) as u8
    }

    pub fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

hex_id! {
    /// A stance, a cycle, a modifier or an action. The top byte says which, and the low half alone identifies it.
    pub struct MotionCommand(u32);
}

impl MotionCommand {
    pub const NONE: Self = Self(0);
    pub const READY: Self = Self(0x4100_0003);
    pub const WALK_FORWARD: Self = Self(0x4500_0005);
    pub const WALK_BACKWARDS: Self = Self(0x4500_0006);
    pub const RUN_FORWARD: Self = Self(0x4400_0007);
    pub const FALLEN: Self = Self(0x4000_0008);
    /// A door opens.
    pub const ON: Self = Self(0x4000_000B);
    pub const OFF: Self = Self(0x4000_000C);
    pub const TURN_RIGHT: Self = Self(0x6500_000D);
    pub const TURN_LEFT: Self = Self(0x6500_000E);
    pub const SIDESTEP_RIGHT: Self = Self(0x6500_000F);
    pub const SIDESTEP_LEFT: Self = Self(0x6500_0010);
    pub const DEAD: Self = Self(0x4000_0011);
    pub const FALLING: Self = Self(0x4000_0015);
    pub const HAND_COMBAT: Self = Self(0x8000_003C);
    pub const NON_COMBAT: Self = Self(0x8000_003D);

    /// The low half, which is all that the server sends of an interpreted command.
    pub const fn index(self) -> u16 {
        self.0 as u16
    }

    pub const fn is_stance(self) -> bool {
        self.0 & 0x8000_0000 != 0
    }

    /// A state that loops until another replaces it.
    pub const fn is_cycle(self) -> bool {
        self.0 & 0x4000_0000 != 0
    }

    /// Movement added on top of the cycle, such as turning while running.
    pub const fn is_modifier(self) -> bool {
        self.0 & 0x2000_0000 != 0
    }

    /// Plays once and returns to the cycle.
    pub const fn is_action(self) -> bool {
        self.0 & 0x1000_0000 != 0
    }
}

flags! {
    /// How an object collides, moves and shows.
    pub struct PhysicsState(u32) {
        STATIC = 0x1,
        /// Touched, but never in the way.
        ETHEREAL = 0x4,
        REPORT_COLLISIONS = 0x8,
        IGNORE_COLLISIONS = 0x10,
        NO_DRAW = 0x20,
        MISSILE = 0x40,
        PUSHABLE = 0x80,
        /// Faces the way it moves.
        ALIGN_PATH = 0x100,
        /// Stops at the first thing it hits, without sliding.
        PATH_CLIPPED = 0x200,
        GRAVITY = 0x400,
        LIGHTING_ON = 0x800,
        PARTICLE_EMITTER = 0x1000,
        /// In portal space.
        HIDDEN = 0x4000,
        SCRIPTED_COLLISION = 0x8000,
        HAS_PHYSICS_BSP = 0x1_0000,
        /// Stops dead on impact.
        INELASTIC = 0x2_0000,
        HAS_DEFAULT_ANIMATION = 0x4_0000,
        HAS_DEFAULT_SCRIPT = 0x8_0000,
        CLOAKED = 0x10_0000,
        REPORT_COLLISIONS_AS_ENVIRONMENT = 0x20_0000,
        /// Slides along a ledge too high to step down from.
        EDGE_SLIDE = 0x40_0000,
        SLEDDING = 0x80_0000,
        FROZEN = 0x100_0000,
    }
}
