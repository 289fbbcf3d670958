//! What a position from the server does to a body. Each update takes exactly one route.

use glam::Vec3;

use super::Entities;
use super::fault::{self, Fault};
use super::object::Heard;
use super::sequence::{self, Arrival};
use crate::motion::SNAP;
use crate::physics::{PlaceError, Placement};
use crate::probe;
use crate::protocol::PositionUpdate;
use crate::space::Position;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Route {
    /// With its cause, as the probe names it.
    Teleport(&'static str),
    /// The body goes on falling by itself.
    Airborne,
    Land,
    Interpolate,
    FarSnap,
    /// A creature that is stuck to its target takes no corrections.
    Stuck,
    Projectile,
    PlayerForced,
    PlayerTeleport,
    /// The server repeats what the player reported.
    PlayerEcho,
}

impl Entities {
    pub(super) fn update_position(&mut self, index: usize, update: &PositionUpdate) -> Result<(), Fault> {
        let to = fault::check_position(update.position)?;
        let velocity = update.velocity.map(fault::check_velocity).transpose()?;
        let is_player = self.is_player(index);
        let Some(arrival) = sequence::admit_position(&mut self.roster[index].sequences, update.sequences, is_player)
        else {
            return Ok(());
        };
        self.let_go(index);
        let route = self.choose_route(index, arrival, update.grounded);
        self.want_assets(index);
        let entity = &mut self.roster[index];
        entity.heard = Some(Heard { position: to, tick: self.now });
        entity.placement = update.placement.or(entity.placement);
        if let Some(velocity) = velocity.filter(|_| !is_player) {
            self.install_velocity(index, velocity);
        }
        self.take_route(index, route, to);
        self.arm_leash(index, route, to);
        Ok(())
    }

    /// It reads the body as it is before the update touches it. The first rule that fits wins.
    fn choose_route(&self, index: usize, arrival: Arrival, grounded: bool) -> Route {
        let entity = &self.roster[index];
        let body = &self.physics[entity.body];
        match arrival {
            Arrival::Forced => Route::PlayerForced,
            Arrival::Teleport if self.is_player(index) => Route::PlayerTeleport,
            Arrival::Ordinary if self.is_player(index) => match entity.own_position(&self.physics) {
                Some(_) => Route::PlayerEcho,
                None => Route::PlayerTeleport,
            },
            _ if entity.is_missile(&self.physics) => Route::Projectile,
            Arrival::Teleport => Route::Teleport("teleport-ts"),
            _ if !entity.has_cell(&self.physics) => Route::Teleport("cellless"),
            _ if !grounded => Route::Airborne,
            _ if body.contact().is_none() => Route::Land,
            _ if entity.mover.is_stuck() => Route::Stuck,
            _ if self.player_position().is_some_and(|player| body.sleeps(&player)) => Route::FarSnap,
            _ => Route::Interpolate,
        }
    }

    fn take_route(&mut self, index: usize, route: Route, to: Position) {
        let entity = &mut self.roster[index];
        match route {
            Route::Airborne | Route::Stuck | Route::PlayerEcho => return,
            Route::Interpolate if !entity.mover.interpolate(&mut self.physics, entity.body, to) => return,
            Route::Interpolate => {}
            Route::Land | Route::Projectile => {
                entity.mover.stop_interpolating();
                self.physics.set_pose(entity.body, to);
            }
            Route::FarSnap => {
                entity.mover.stop_interpolating();
                self.place(index, to).ok();
            }
            Route::Teleport(cause) => self.teleport_remote(index, to, cause),
            Route::PlayerTeleport => self.teleport_player(index, to),
            Route::PlayerForced => self.force_player(index, to),
        }
        self.roster[index].placed(&self.physics);
    }

    /// The one place where a leash is armed. It comes after the move, whatever that came to.
    fn arm_leash(&mut self, index: usize, route: Route, reported: Position) {
        let entity = &mut self.roster[index];
        let Some(body) = entity.own_position(&self.physics) else { return };
        let anchor = match route {
            Route::Airborne | Route::Projectile | Route::PlayerForced => return,
            Route::PlayerEcho => reported,
            _ => body,
        };
        entity.mover.arm_leash(&anchor, &body);
        #[cfg(test)]
        (entity.leash_armings += 1);
    }

    /// Cuts every tie that a body has to where it was.
    fn teleport_hook(&mut self, index: usize) {
        let entity = &mut self.roster[index];
        entity.mover.halt();
        entity.mover.drop_target();
        entity.mover.stop_interpolating();
        entity.mover.unleash();
        // Watchers compare this count before their next step, and let go.
        self.arrivals += 1;
        entity.arrived = self.arrivals;
        self.physics.end_collisions(entity.body);
    }

    /// A body with no shape yet only stores the pose, and is placed when its model arrives.
    fn place(&mut self, index: usize, to: Position) -> Result<Placement, PlaceError> {
        let entity = &self.roster[index];
        if entity.assets.is_none() {
            self.physics.set_pose(entity.body, to);
            return Ok(Placement::Waiting);
        }
        self.physics.place(entity.body, to, SNAP)
    }

    fn teleport_remote(&mut self, index: usize, to: Position, cause: &str) {
        self.teleport_hook(index);
        let placement = match self.place(index, to) {
            Ok(Placement::Committed) => "committed",
            Ok(Placement::Waiting) => "deferred",
            Ok(Placement::Lost) => "lost",
            Err(_) => "rejected",
        };
        let entity = &mut self.roster[index];
        // A rejected body keeps its pose, but one that comes out of a pack has none to keep.
        if entity.own_position(&self.physics).is_none() {
            entity.enter(&mut self.physics, to);
        }
        let guid = entity.id;
        probe!(
            self.probes.remote_teleport,
            "[remote-teleport] guid={guid} cause={cause} hookRan=true placement={placement}"
        );
    }

    /// The player always arrives, even in a crowd: reporting the old position would undo the teleport.
    fn teleport_player(&mut self, index: usize, to: Position) {
        self.roster[index].enter(&mut self.physics, to);
        self.teleport_hook(index);
        self.physics.set_velocity(self.roster[index].body, Vec3::ZERO);
        self.note_player_cell("teleport");
        self.survey.hasten();
    }

    /// Heading and velocity stay the player's own, and the server hears back at once.
    fn force_player(&mut self, index: usize, mut to: Position) {
        if let Some(own) = self.roster[index].own_position(&self.physics) {
            to.frame.rotation = own.frame.rotation;
        }
        if self.place(index, to).is_err() {
            self.physics.set_pose(self.roster[index].body, to);
        }
        self.note_player_cell("forced");
        self.send_position(index);
    }
}
