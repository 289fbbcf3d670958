//! How other bodies answer a probe, and which of them take any notice of the mover.

use smallvec::SmallVec;

use super::cells::first_objection;
use super::mesh::Inside;
use super::round::Surface;
use super::{Mover, Probe, Sweep, Verdict};
use crate::codec::PhysicsState;
use crate::geometry::{CellRef, Disc};
use crate::physics::body::Solid;
use crate::physics::{Body, BodyId, Physics, PlayerKind, Role};
use crate::space::LandblockId;

/// How far the mover may stray before the bodies near it are looked up again, in metres: the first time, which is
/// mostly the only one, and after that.
const LEEWAYS: [f32; 2] = [0.01, 0.25];

/// The bodies that the mover could be touching.
#[derive(Debug)]
pub(super) struct Neighbours {
    /// False if there is no other solid body anywhere.
    may_exist: bool,
    /// In order of their objects' ids, so that the outcome does not depend on how they came to be there.
    ids: SmallVec<[BodyId; 32]>,
    /// The disc that they were looked up in.
    around: Option<(LandblockId, Disc)>,
}

impl Neighbours {
    #[inline]
    pub fn of(world: &Physics, mover: &Mover) -> Self {
        Self { may_exist: world.crowd.has_others(mover.id), ids: SmallVec::new(), around: None }
    }

    #[inline]
    pub fn may_exist(&self) -> bool {
        self.may_exist
    }
}

impl<'a> Sweep<'a> {
    #[inline(never)]
    pub(super) fn ask_bodies(&mut self, cell: CellRef, probe: Probe) -> Verdict {
        self.look_around();
        let (world, mut index) = (self.world, 0);
        // By index, because a step up onto one of them may look around again.
        while let Some(&id) = self.neighbours.ids.get(index) {
            index += 1;
            if world[id].cells.contains(&cell.id()) {
                let verdict = self.ask_body(id, &world[id], probe);
                if verdict != Verdict::Clear {
                    return verdict;
                }
            }
        }
        Verdict::Clear
    }

    fn look_around(&mut self) {
        let (block, disc) = (self.at.id.landblock(), self.disc_in(self.at.id.landblock()));
        let covers = |(old_block, old): (LandblockId, Disc)| {
            old_block == block && (old.center - disc.center).abs().element_sum() + disc.radius <= old.radius
        };
        if self.neighbours.around.is_some_and(covers) {
            return;
        }
        let disc = Disc { radius: disc.radius + LEEWAYS[usize::from(self.neighbours.around.is_some())], ..disc };
        let (world, mover, ids) = (self.world, &self.mover, &mut self.neighbours.ids);
        ids.clear();
        world.crowd.visit_near(block, disc, |id| {
            if Some(id) != mover.id && mover.notices(&world[id]) {
                ids.push(id);
            }
        });
        if ids.len() > 1 {
            ids.sort_unstable_by_key(|&id| (world[id].object(), id));
        }
        self.neighbours.around = Some((block, disc));
        if let Some(trail) = &mut self.trail {
            trail.bodies.extend(&self.neighbours.ids);
        }
    }

    /// An ethereal body is touched, but is never in the way or underfoot.
    fn ask_body(&mut self, id: BodyId, other: &'a Body, probe: Probe) -> Verdict {
        let fixed = other.state().contains(PhysicsState::STATIC);
        let ethereal = other.state().contains(PhysicsState::ETHEREAL)
            || self.mover.state.contains(PhysicsState::ETHEREAL) && !fixed;
        match probe {
            Probe::Floor | Probe::Sight if ethereal => Verdict::Clear,
            Probe::Floor => self.ask_solid(other, probe),
            _ if ethereal => {
                if self.ask_solid(other, Probe::Fit) != Verdict::Clear {
                    self.note_touch(id);
                }
                Verdict::Clear
            }
            _ => {
                let verdict = self.ask_solid(other, probe);
                if verdict != Verdict::Clear && !fixed {
                    self.note_touch(id);
                    return verdict;
                }
                self.note_environment(verdict)
            }
        }
    }

    fn ask_solid(&mut self, other: &'a Body, probe: Probe) -> Verdict {
        let Some(position) = other.placed() else { return Verdict::Clear };
        let block = position.cell.landblock();
        match &other.solid {
            Solid::Meshes { placed, .. } => {
                first_objection(placed, |mesh| self.ask_mesh(mesh, block, Inside::Solid, probe))
            }
            Solid::Nothing => Verdict::Clear,
            Solid::Rounds { .. } => {
                let surface = if other.role() == Role::Thing { Surface::Firm } else { Surface::Creature };
                let rounds = other.spec.shape.rounds(position.frame, other.scale());
                first_objection(rounds, |round| self.ask_round(&round, block, surface, probe))
            }
        }
    }

    fn note_touch(&mut self, id: BodyId) {
        if !self.impacts.bodies.contains(&id) {
            self.impacts.bodies.push(id);
        }
    }
}

impl Mover {
    /// False if it passes through the other body without either of them knowing.
    fn notices(&self, other: &Body) -> bool {
        let state = other.state();
        if state.contains(PhysicsState::MISSILE)
            || state.contains(PhysicsState::ETHEREAL | PhysicsState::IGNORE_COLLISIONS)
        {
            return false;
        }
        let creature = other.role() != Role::Thing;
        match (self.role, other.role()) {
            _ if self.id.is_none() => !creature,
            _ if self.is_missile() => {
                let bystander = state.contains(PhysicsState::ETHEREAL) || creature && self.target.is_some();
                self.target == Some(other.object()) || !bystander
            }
            (Role::Player(own), Role::Player(theirs)) => {
                [own, theirs].contains(&PlayerKind::Impenetrable) || own == theirs && own != PlayerKind::Peaceful
            }
            _ => true,
        }
    }
}

impl Physics {
    /// Lets a body walk out of whatever it has been put inside: each such body is ethereal until nobody is in it.
    pub fn make_way_for(&mut self, id: BodyId) {
        for other in self.bodies_near(id).into_iter().filter(|&other| self.is_inside(id, other)).collect::<Vec<_>>() {
            let other = &mut self.bodies[other];
            other.solidifying |= !other.state().contains(PhysicsState::ETHEREAL);
            other.spec.state.insert(PhysicsState::ETHEREAL);
        }
    }

    /// Whether some other body that can move would be inside this one, were it solid.
    pub(in crate::physics) fn is_occupied(&self, id: BodyId) -> bool {
        self.bodies_near(id).into_iter().any(|other| self.is_inside(other, id))
    }

    fn is_inside<'a>(&'a self, id: BodyId, other: BodyId) -> bool {
        let overlaps = |sweep: &mut Sweep<'a>| {
            !sweep.mover.state.intersects(PhysicsState::STATIC | PhysicsState::ETHEREAL)
                && sweep.mover.notices(&self[other])
                && sweep.ask_solid(&self[other], Probe::Fit) != Verdict::Clear
        };
        self[id].placed().and_then(|at| Sweep::of_body(self, id, at, |sweep| Some(overlaps(sweep)))).unwrap_or(false)
    }

    /// The other bodies that a body's solid parts come near, seen from above.
    fn bodies_near(&self, id: BodyId) -> SmallVec<[BodyId; 32]> {
        let mut near = SmallVec::new();
        if let Some((position, radius)) = self.body(id).and_then(|body| body.placed().zip(body.reach())) {
            let disc = Disc { center: position.frame.origin.truncate(), radius };
            self.crowd.visit_near(position.cell.landblock(), disc, |other| near.extend((other != id).then_some(other)));
        }
        near
    }
}
