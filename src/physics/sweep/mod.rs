//! Moves a body's spheres through the world without changing anything in it.
//!
//! A sweep goes in strides no longer than the body's radius. For each it puts the spheres at the far end and asks
//! every cell that they reach what it makes of that. A surface may let them be, lift them, slide them along itself or
//! refuse them, and after each correction the cells are asked again, a bounded number of times. A stride that is never
//! clear is taken back.
//!
//! | Module | Its part |
//! |---|---|
//! | `path` | The strides of a move |
//! | `fit` | The search for room when a body is placed |
//! | `camera` | The line from a player to the eye |
//! | `cells` | Putting a [`Probe`] to each cell, and learning which cell the body is in |
//! | `terrain`, `mesh`, `round`, `others` | How the ground, BSP trees, spheres and cylinders, and other bodies answer |
//! | `footing` | Stepping up and down, landing, and ledges |
//! | `slide` | Turning a stride to run along a surface |
//! | `trail` | Running a sweep again to learn what it looked at |

mod camera;
mod cells;
mod figure;
mod fit;
mod footing;
mod mesh;
mod others;
mod path;
mod round;
mod slide;
mod terrain;
mod trail;

use glam::{Quat, Vec3, Vec3A};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(super) use self::figure::Figure;
use self::figure::Mover;
use self::footing::{Descent, Foothold, Graze};
use self::others::Neighbours;
pub(super) use self::path::WEDGED;
pub(super) use self::trail::{Request, Trail};
use super::body::CellIds;
use super::{BodyId, Contact, Physics, Support};
use crate::geometry::{Blocks, CellList, CellRef, Disc, shift};
use crate::space::{CellId, EPSILON, LandblockId, Position};

/// Where a sweep ended, and what it met on the way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Transition {
    pub position: Position,
    /// False if it ended outside every cell that is held.
    pub in_cell: bool,
    #[serde(rename = "contact")]
    pub support: Support,
    /// The normal of the last thing that got in its way.
    pub collision_normal: Option<Vec3>,
    /// The level part of that, which the next move starts by sliding along.
    pub sliding_normal: Option<Vec3>,
    #[serde(skip)]
    pub(super) cells: CellIds,
    #[serde(skip)]
    pub(super) touched: Touched,
    #[serde(skip)]
    pub(super) hit_environment: bool,
    /// It was stopped on the ground, and loses its velocity.
    #[serde(skip)]
    pub(super) halted: bool,
    #[serde(skip)]
    pub(super) stalls: u8,
}

type Touched = SmallVec<[BodyId; 4]>;

/// What the surfaces around the spheres are asked to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Probe {
    /// Deal with a body that has just moved here.
    Move,
    /// Lift a body that has been lowered into a floor back on top of it.
    Floor,
    /// Block if there is anything here to stand on.
    Footing,
    /// Block if the spheres overlap anything.
    Fit,
    /// Push the spheres out of walls. Objects take no part.
    Eject,
    /// Block if a camera here would touch anything.
    Sight,
}

/// A surface's answer to a [`Probe`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Clear,
    Blocked,
    /// The spheres were moved, or a landing was begun. Ask again.
    Adjusted,
    /// The spheres were moved along a wall, and so off whatever they stood on. Ask again.
    Slid,
}

impl Verdict {
    #[inline]
    fn blocked_if(blocked: bool) -> Self {
        if blocked { Self::Blocked } else { Self::Clear }
    }
}

/// How the body was supported when the present stride began.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stance {
    Airborne,
    Touching,
    Standing,
}

impl Stance {
    #[inline]
    fn of(support: &Support) -> Self {
        match support {
            Support::Airborne => Self::Airborne,
            Support::Touching(_) => Self::Touching,
            Support::Standing(_) => Self::Standing,
        }
    }
}

/// A place that the body's origin has been or is being tried at.
#[derive(Debug, Clone, Copy)]
struct Spot<'a> {
    id: CellId,
    /// `None` once it has left every cell that is held.
    cell: Option<CellRef<'a>>,
    /// In the frame of `id`'s landblock.
    origin: Vec3A,
}

/// A rotation, and the body's spheres about its origin when it is turned that way.
#[derive(Debug, Clone, Copy)]
struct Attitude {
    rotation: Quat,
    figure: Figure,
    /// The radius of a disc about the foot that covers the figure.
    spread: f32,
}

/// What the sweep has run into so far.
#[derive(Debug, Default)]
struct Impacts {
    normal: Option<Vec3A>,
    environment: bool,
    bodies: Touched,
    halted: bool,
}

struct Sweep<'a> {
    world: &'a Physics,
    mover: Mover,
    /// Where the last accepted stride ended.
    from: Spot<'a>,
    from_attitude: Attitude,
    /// Where the body is being tried.
    at: Spot<'a>,
    attitude: Attitude,
    cells: CellList<'a>,
    /// The cell and origin that `cells` was gathered for.
    listed: Option<(CellId, Vec3A)>,
    /// The one of `cells` that holds the foot's centre.
    holder: Option<CellRef<'a>>,
    neighbours: Neighbours,
    stance: Stance,
    /// What it rests on at `at`, and what it rested on at `from`.
    contact: Option<Contact>,
    last_contact: Option<Contact>,
    impacts: Impacts,
    descent: Descent,
    foothold: Option<Foothold<'a>>,
    /// The normal of what an airborne body has run into, while floors are being asked to catch it.
    landing: Option<Vec3A>,
    graze: Option<Graze>,
    /// Kept only for a capture.
    trail: Option<Box<Trail<'a>>>,
}

impl<'a> Sweep<'a> {
    /// Does some `work` with a sweep of a body from `at`. `None` if there is no such body or cell.
    /// The sweep is lent and not returned, because it is too large to move cheaply.
    #[inline(always)]
    fn of_body<T>(
        world: &'a Physics,
        id: BodyId,
        at: &Position,
        work: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let (body, cell) = (world.body(id)?, world.atlas.cell(at.cell)?);
        work(&mut Self::new(world, Mover::of(id, body), cell, at.frame.origin.into(), at.frame.rotation))
    }

    /// Starts in the air.
    #[inline(always)]
    fn new(world: &'a Physics, mover: Mover, cell: CellRef<'a>, origin: Vec3A, rotation: Quat) -> Self {
        let (spot, attitude) = (Spot { id: cell.id(), cell: Some(cell), origin }, mover.attitude(rotation));
        Self {
            world,
            mover,
            from: spot,
            from_attitude: attitude,
            at: spot,
            attitude,
            cells: CellList::default(),
            listed: None,
            holder: None,
            neighbours: Neighbours::of(world, &mover),
            stance: Stance::Airborne,
            contact: None,
            last_contact: None,
            impacts: Impacts::default(),
            descent: Descent::default(),
            foothold: None,
            landing: None,
            graze: None,
            trail: None,
        }
    }

    /// The spheres where they are being tried.
    #[inline]
    fn spheres(&self) -> Figure {
        self.attitude.figure.shifted(self.at.origin)
    }

    /// The spheres where they are being tried, in the frame of any landblock.
    #[inline]
    fn spheres_in(&self, block: LandblockId) -> Figure {
        self.attitude.figure.shifted(self.at.origin + shift(self.at.id.landblock(), block))
    }

    /// What [`Self::spheres_in`] covers.
    #[inline]
    fn disc_in(&self, block: LandblockId) -> Disc {
        Disc { center: self.spheres_in(block).foot().center.truncate(), radius: self.attitude.spread }
    }

    /// The spheres where the last stride ended, in the same frame as [`Self::spheres`].
    #[inline]
    fn previous_spheres(&self) -> Figure {
        let across = shift(self.from.id.landblock(), self.at.id.landblock());
        self.from_attitude.figure.shifted(self.from.origin + across)
    }

    /// How far the lower sphere has come in this stride.
    #[inline]
    fn stride(&self) -> Vec3A {
        self.spheres().foot().center - self.previous_spheres().foot().center
    }

    #[inline]
    fn accept(&mut self) {
        self.from = self.at;
        if self.attitude.rotation != self.from_attitude.rotation {
            self.from_attitude = self.attitude;
        }
    }

    #[inline]
    fn take_back(&mut self) {
        if self.attitude.rotation != self.from_attitude.rotation {
            (self.attitude, self.listed) = (self.from_attitude, None);
        }
        self.at = self.from;
    }

    #[inline]
    fn hit(&mut self, normal: Vec3A) {
        self.impacts.normal = Some(direction(normal).unwrap_or_default());
    }

    fn stop_at(&mut self, normal: Vec3A) -> Verdict {
        self.hit(normal);
        Verdict::Blocked
    }

    /// The result, as of the last accepted stride.
    #[inline(always)]
    fn finish(&mut self, sliding_normal: Option<Vec3A>, stalls: u8) -> Transition {
        self.take_back();
        self.list_cells();
        let mut cells = CellIds::new();
        self.cells.ids().for_each(|id| cells.push(id));
        Transition {
            position: Position::new(self.at.id, self.at.origin.into(), self.attitude.rotation),
            in_cell: self.at.cell.is_some(),
            support: Support::on(self.contact),
            collision_normal: self.impacts.normal.map(Vec3::from),
            sliding_normal: sliding_normal.map(Vec3::from),
            cells,
            touched: std::mem::take(&mut self.impacts.bodies),
            hit_environment: self.impacts.environment,
            halted: self.impacts.halted,
            stalls,
        }
    }
}

/// The unit vector along `vector`, unless that is too short to have a direction.
#[inline]
pub(super) fn direction(vector: Vec3A) -> Option<Vec3A> {
    let length = vector.length();
    (length >= EPSILON).then(|| vector * length.recip())
}
