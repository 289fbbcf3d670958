//! Putting a probe to every cell that the spheres reach, and learning which of them the body is in.

use glam::Vec3;

use super::mesh::Inside;
use super::round::Surface;
use super::{Probe, Spot, Stance, Sweep, Verdict};
use crate::geometry::{CellKind, CellRef, Collider, Fixture};
use crate::physics::Role;
use crate::space::{CELL_SIZE, Frame, LandblockId, Position};

impl<'a> Sweep<'a> {
    /// Asks until the answer is final or the tries run out. Outside every cell nothing is in the way.
    #[inline]
    pub(super) fn resolve(&mut self, probe: Probe, tries: u8) -> Verdict {
        if self.at.cell.is_none() {
            return Verdict::Clear;
        }
        self.repeat(tries, |sweep| sweep.ask_cells(probe, tries))
    }

    /// Lets the body's own cell correct it up to `tries` times, and then asks each of the others once.
    pub(super) fn ask_cells(&mut self, probe: Probe, tries: u8) -> Verdict {
        let Some(own) = self.at.cell else { return Verdict::Blocked };
        let verdict = match self.repeat(tries, |sweep| sweep.ask(own, probe)) {
            Verdict::Blocked => return Verdict::Blocked,
            verdict => verdict.or_else(|| self.ask_others(probe)),
        };
        if verdict != Verdict::Clear {
            self.graze = None;
        }
        verdict
    }

    /// Brings `cells` up to date. Several probes are often put at one spot, and share the list.
    #[inline]
    pub(super) fn list_cells(&mut self) {
        let key = Some((self.at.id, self.at.origin));
        if let Some(start) = self.at.cell.filter(|_| self.listed != key) {
            self.cells.gather(&self.world.atlas, start, self.spheres().as_slice());
            self.listed = key;
            if let Some(trail) = &mut self.trail {
                trail.cells.extend(self.cells.iter());
            }
        }
    }

    #[inline]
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
    #[inline]
    fn ask_others(&mut self, probe: Probe) -> Verdict {
        self.list_cells();
        let own = self.at.id;
        let holder = self.cells.containing(own.landblock(), self.spheres().foot().center);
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
            Some(cell) => {
                let origin = self.at.origin + cell.shift_from(self.at.id.landblock());
                self.at = Spot { id: cell.id(), cell: Some(cell), origin };
                Verdict::Clear
            }
            None => self.leave_cells(probe),
        }
    }

    /// The foot is in no cell that is held. No floor is there, but a move goes on, and its caller decides.
    fn leave_cells(&mut self, probe: Probe) -> Verdict {
        self.at.cell = None;
        let here = Position { cell: self.at.id, frame: Frame::at(self.at.origin) };
        match if here.cell.is_outdoor() { here.to_outdoors() } else { Some(here) } {
            Some(there) if probe != Probe::Floor => {
                (self.at.id, self.at.origin) = (there.cell, there.frame.origin);
                Verdict::Clear
            }
            _ => Verdict::Blocked,
        }
    }

    /// The first thing in a cell that objects gives its answer: its barrier, its own surfaces, or an object.
    fn ask(&mut self, cell: CellRef<'a>, probe: Probe) -> Verdict {
        let verdict = self.ask_barrier(cell).or_else(|| self.ask_structure(cell, probe)).or_else(|| match probe {
            Probe::Eject => Verdict::Clear,
            _ => self.ask_fixtures(cell, probe).or_else(|| self.ask_bodies(cell, probe)),
        });
        if verdict == Verdict::Slid {
            self.contact = None;
        }
        verdict
    }

    #[inline]
    fn ask_structure(&mut self, cell: CellRef<'a>, probe: Probe) -> Verdict {
        let block = cell.id().landblock();
        let verdict = match &cell.cell().kind {
            CellKind::Room(room) => self.ask_mesh(&room.walls, block, Inside::Solid, probe),
            CellKind::Land(buildings) => {
                let ground = self.ask_terrain(cell, probe);
                if ground != Verdict::Clear {
                    return ground;
                }
                // A building's shell is solid right through, rooms and all, except to a body that is in one.
                let inside = if self.cells.has_room() { Inside::Hollow } else { Inside::Solid };
                let shells = buildings.iter().filter_map(|building| building.shell.as_ref());
                first_objection(shells, |shell| self.ask_mesh(shell, block, inside, probe))
            }
        };
        self.note_environment(verdict)
    }

    #[inline]
    fn ask_fixtures(&mut self, cell: CellRef<'a>, probe: Probe) -> Verdict {
        let (world, block) = (self.world, cell.id().landblock());
        let disc = self.spheres().shifted(cell.shift_from(self.at.id.landblock())).disc();
        let mut ask = |fixture: &'a Fixture| {
            if fixture.disc.overlaps(&disc) { self.ask_fixture(fixture, block, probe) } else { Verdict::Clear }
        };
        let verdict = first_objection(&cell.cell().fixtures, &mut ask)
            .or_else(|| first_objection(world.atlas.overhanging(cell.id()), ask));
        if probe == Probe::Floor { verdict } else { self.note_environment(verdict) }
    }

    fn ask_fixture(&mut self, fixture: &'a Fixture, block: LandblockId, probe: Probe) -> Verdict {
        if let Some(trail) = &mut self.trail {
            trail.fixtures.push(fixture);
        }
        match &fixture.collider {
            Collider::Mesh(mesh) => self.ask_mesh(mesh, block, Inside::Solid, probe),
            Collider::Round(round) => self.ask_round(round, block, Surface::Firm, probe),
        }
    }

    /// A house keeps out players who are not its guests, and every player until the house itself is known.
    #[inline]
    fn ask_barrier(&mut self, cell: CellRef) -> Verdict {
        let (Some(house), Role::Player(_)) = (cell.cell().barrier, self.mover.role) else { return Verdict::Clear };
        let Some(&house) = self.world.by_object.get(&house) else { return Verdict::Blocked };
        if self.world[house].guests.as_ref().is_none_or(|guests| guests.contains(&self.mover.object)) {
            return Verdict::Clear;
        }
        if cell.room().is_none() {
            // The side of the square that the body came from acts as a wall.
            let center = (cell.id().local_coords().as_vec2() + 0.5) * CELL_SIZE;
            let from = (self.from.origin + cell.shift_from(self.from.id.landblock())).truncate() - center;
            self.hit(match from {
                _ if from.y.abs() > CELL_SIZE / 2.0 => Vec3::Y * from.y.signum(),
                _ if from.x < -CELL_SIZE / 2.0 => Vec3::NEG_X,
                _ => Vec3::X,
            });
        }
        Verdict::Blocked
    }

    /// Only a body in the air counts as hitting the environment. One on the ground brushes it all the time.
    #[inline]
    pub(super) fn note_environment(&mut self, verdict: Verdict) -> Verdict {
        self.impacts.environment |= verdict != Verdict::Clear && self.stance == Stance::Airborne;
        verdict
    }
}

#[inline]
pub(super) fn first_objection<T>(items: impl IntoIterator<Item = T>, ask: impl FnMut(T) -> Verdict) -> Verdict {
    items.into_iter().map(ask).find(|&verdict| verdict != Verdict::Clear).unwrap_or(Verdict::Clear)
}
