//! Putting a probe to every cell that the spheres reach, and learning which of them the body is in.

use glam::Vec3A;

use super::mesh::Inside;
use super::round::Surface;
use super::{Probe, Spot, Stance, Sweep, Verdict};
use crate::codec::ObjectId;
use crate::geometry::{CellKind, CellRef, Collider, Disc, Fixture};
use crate::physics::Role;
use crate::space::{CELL_SIZE, CellId, Frame, LandblockId, Position};

impl<'a> Sweep<'a> {
    /// Asks until the answer is final or the tries run out. Outside every cell nothing is in the way.
    #[inline(always)]
    pub(super) fn resolve(&mut self, probe: Probe, tries: u8) -> Verdict {
        if self.at.cell.is_none() {
            return Verdict::Clear;
        }
        self.repeat(
            tries,
            #[inline(always)]
            |sweep| sweep.ask_cells(probe, tries),
        )
    }

    /// Lets the body's own cell correct it up to `tries` times, and then asks each of the others once.
    #[inline(always)]
    pub(super) fn ask_cells(&mut self, probe: Probe, tries: u8) -> Verdict {
        let Some(own) = self.at.cell else { return Verdict::Blocked };
        let verdict = match self.repeat(
            tries,
            #[inline(always)]
            |sweep| sweep.ask(own, probe),
        ) {
            Verdict::Blocked => return Verdict::Blocked,
            Verdict::Clear => self.ask_others(probe),
            corrected => corrected,
        };
        if verdict != Verdict::Clear {
            self.graze = None;
        }
        verdict
    }

    /// Brings `cells` up to date. Several probes are often put at one spot, and share the list.
    #[inline(always)]
    pub(super) fn list_cells(&mut self) {
        // One bit for each axis.
        let serves = |(id, origin): (CellId, Vec3A)| {
            let height_is_free = u32::from(!self.cells.depends_on_height()) << 2;
            id == self.at.id && origin.cmpeq(self.at.origin).bitmask() | height_is_free == 0b111
        };
        if !self.listed.is_some_and(serves) {
            self.gather_cells();
        }
    }

    #[inline(never)]
    fn gather_cells(&mut self) {
        let (Some(start), balls) = (self.at.cell, self.spheres().both()) else { return };
        self.cells.gather(&self.world.atlas, start, &balls);
        self.holder = self.cells.containing(self.at.id.landblock(), balls[0].center);
        self.listed = Some((self.at.id, self.at.origin));
        if let Some(trail) = &mut self.trail {
            trail.cells.extend(self.cells.iter());
        }
    }

    #[inline(always)]
    fn repeat(&mut self, tries: u8, mut ask: impl FnMut(&mut Self) -> Verdict) -> Verdict {
        let mut verdict = Verdict::Adjusted;
        for _ in 0..tries {
            verdict = ask(self);
            if matches!(verdict, Verdict::Clear | Verdict::Blocked) {
                break;
            }
        }
        verdict
    }

    /// If none of them objects, the body moves into the cell that holds its foot's centre.
    #[inline(always)]
    fn ask_others(&mut self, probe: Probe) -> Verdict {
        self.list_cells();
        let (own, holder) = (self.at.id, self.holder);
        // By index, because a step up within one of these cells gathers the list again.
        let mut index = 0;
        while let Some(cell) = self.cells.get(index) {
            index += 1;
            if cell.id() != own {
                let verdict = self.ask(cell, probe);
                if verdict != Verdict::Clear {
                    return verdict;
                }
            }
        }
        match holder {
            Some(cell) if cell.id() == self.at.id => Verdict::Clear,
            Some(cell) => {
                let origin = self.at.origin + cell.shift_from(self.at.id.landblock());
                self.at = Spot { id: cell.id(), cell: Some(cell), origin };
                Verdict::Clear
            }
            None => self.leave_cells(probe),
        }
    }

    /// The foot is in no cell that is held. No floor is there, but a move goes on, and its caller decides.
    #[cold]
    fn leave_cells(&mut self, probe: Probe) -> Verdict {
        self.at.cell = None;
        let here = Position { cell: self.at.id, frame: Frame::at(self.at.origin.into()) };
        match if here.cell.is_outdoor() { here.to_outdoors() } else { Some(here) } {
            Some(there) if probe != Probe::Floor => {
                (self.at.id, self.at.origin) = (there.cell, there.frame.origin.into());
                Verdict::Clear
            }
            _ => Verdict::Blocked,
        }
    }

    /// The first thing in a cell that objects gives its answer: its barrier, its own surfaces, or an object.
    #[inline(always)]
    fn ask(&mut self, cell: CellRef<'a>, probe: Probe) -> Verdict {
        // Each closure is a type, so the common probes get their own copies, without the branches of the others.
        match probe {
            Probe::Move => self.ask_as(cell, || Probe::Move),
            Probe::Floor => self.ask_as(cell, || Probe::Floor),
            Probe::Fit => self.ask_as(cell, || Probe::Fit),
            _ => self.ask_as(cell, move || probe),
        }
    }

    #[inline(never)]
    fn ask_as(&mut self, cell: CellRef<'a>, probe: impl Fn() -> Probe) -> Verdict {
        let probe = probe();
        let mut verdict = match cell.cell().barrier {
            Some(house) if self.is_barred(cell, house) => Verdict::Blocked,
            _ => self.ask_structure(cell, probe),
        };
        if verdict == Verdict::Clear && probe != Probe::Eject {
            verdict = self.ask_fixtures(cell, probe);
            if verdict == Verdict::Clear && self.neighbours.may_exist() {
                verdict = self.ask_bodies(cell, probe);
            }
        }
        if verdict == Verdict::Slid {
            self.contact = None;
        }
        verdict
    }

    #[inline(always)]
    fn ask_structure(&mut self, cell: CellRef<'a>, probe: Probe) -> Verdict {
        let block = cell.id().landblock();
        let verdict = match &cell.cell().kind {
            CellKind::Room(room) => self.ask_mesh(&room.walls, block, Inside::Solid, probe),
            CellKind::Land(buildings) => {
                let ground = self.ask_terrain(cell, probe);
                if ground != Verdict::Clear || buildings.is_empty() {
                    return ground;
                }
                // A building's shell is solid right through, rooms and all, except to a body that is in one.
                let inside = if self.cells.has_room() { Inside::Hollow } else { Inside::Solid };
                let shells = buildings.iter().filter_map(|building| building.shell.as_ref());
                self.ask_near(shells, self.disc_in(block), block, inside, probe)
            }
        };
        self.note_environment(verdict)
    }

    #[inline(always)]
    fn ask_fixtures(&mut self, cell: CellRef<'a>, probe: Probe) -> Verdict {
        let (block, own) = (cell.id().landblock(), &cell.cell().fixtures);
        let foreign = self.world.atlas.overhanging(cell.id());
        if own.is_empty() && foreign.is_empty() {
            return Verdict::Clear;
        }
        let disc = self.disc_in(block);
        let objection =
            |fixture| Some(self.ask_fixture(fixture, block, Inside::Solid, probe)).filter(|&v| v != Verdict::Clear);
        let verdict = match own.find_near(&disc, objection) {
            Some(verdict) => verdict,
            None => self.ask_near(foreign.iter().map(|(_, fixture)| fixture), disc, block, Inside::Solid, probe),
        };
        if probe == Probe::Floor { verdict } else { self.note_environment(verdict) }
    }

    #[inline(always)]
    fn ask_near(
        &mut self,
        fixtures: impl IntoIterator<Item = &'a Fixture>,
        disc: Disc,
        block: LandblockId,
        inside: Inside,
        probe: Probe,
    ) -> Verdict {
        let near = fixtures.into_iter().filter(|fixture| fixture.disc.overlaps(&disc));
        first_objection(near, |fixture| self.ask_fixture(fixture, block, inside, probe))
    }

    #[inline(never)]
    fn ask_fixture(&mut self, fixture: &'a Fixture, block: LandblockId, inside: Inside, probe: Probe) -> Verdict {
        if let Some(trail) = &mut self.trail {
            trail.fixtures.push(fixture);
        }
        match &fixture.collider {
            Collider::Mesh(mesh) => self.ask_mesh(mesh, block, inside, probe),
            Collider::Round(round) => self.ask_round(round, block, Surface::Firm, probe),
        }
    }

    /// A house keeps out players who are not its guests, and every player until the house itself is known.
    #[cold]
    fn is_barred(&mut self, cell: CellRef, house: ObjectId) -> bool {
        let Role::Player(_) = self.mover.role else { return false };
        let Some(&house) = self.world.by_object.get(&house) else { return true };
        if self.world[house].guests.as_ref().is_none_or(|guests| guests.contains(&self.mover.object)) {
            return false;
        }
        if cell.room().is_none() {
            // The side of the square that the body came from acts as a wall.
            let center = (cell.id().local_coords().as_vec2() + 0.5) * CELL_SIZE;
            let from = (self.from.origin + cell.shift_from(self.from.id.landblock())).truncate() - center;
            self.hit(match from {
                _ if from.y.abs() > CELL_SIZE / 2.0 => Vec3A::Y * from.y.signum(),
                _ if from.x < -CELL_SIZE / 2.0 => Vec3A::NEG_X,
                _ => Vec3A::X,
            });
        }
        true
    }

    /// Only a body in the air counts as hitting the environment. One on the ground brushes it all the time.
    #[inline]
    pub(super) fn note_environment(&mut self, verdict: Verdict) -> Verdict {
        self.impacts.environment |= verdict != Verdict::Clear && self.stance == Stance::Airborne;
        verdict
    }
}

#[inline(always)]
pub(super) fn first_objection<T>(items: impl IntoIterator<Item = T>, mut ask: impl FnMut(T) -> Verdict) -> Verdict {
    for item in items {
        let verdict = ask(item);
        if verdict != Verdict::Clear {
            return verdict;
        }
    }
    Verdict::Clear
}
