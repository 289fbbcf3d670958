//! Portal space: the player's time between a teleport, or entering the world, and telling the server it has arrived.

use super::sequence::is_newer;
use super::{Entities, Event, TICK};
use crate::physics::Presence;
use crate::protocol::MovementAction;

/// How long portal space goes on once the destination is ready, in seconds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PortalTiming {
    /// ACE sends the objects at the destination about a second late.
    pub linger: f32,
    /// The tunnel fades out for this long, and then the world fades in for as long again.
    pub fade: f32,
}

impl PortalTiming {
    pub const ORIGINAL: Self = Self { linger: 2.0, fade: 1.0 };
    pub const BRIEF: Self = Self { linger: 0.0, fade: 0.25 };
    /// For play with no window: the player arrives on the first tick that the destination is ready.
    pub const INSTANT: Self = Self { linger: 0.0, fade: 0.0 };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Awaited {
    /// The server has not said where to.
    Destination,
    /// The landblocks there, or the player's model, are loading.
    World,
}

/// A fade goes from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PortalSpace {
    Waiting(Awaited),
    Tunnel,
    FadingOut(f32),
    FadingIn(f32),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Passage {
    /// The teleport that was announced. `None` on entering the world.
    teleport: Option<u16>,
    /// Seconds since the destination was ready.
    ready_for: f32,
}

impl Entities {
    /// `None` in ordinary play.
    pub fn portal_space(&self) -> Option<PortalSpace> {
        let passage = self.pilot.passage?;
        let PortalTiming { linger, fade } = self.portal_timing;
        let fades = (passage.ready_for - linger) / fade.max(TICK);
        Some(match self.awaited(passage) {
            Some(awaited) => PortalSpace::Waiting(awaited),
            None if fades < 0.0 => PortalSpace::Tunnel,
            None if fades < 1.0 => PortalSpace::FadingOut(fades),
            None => PortalSpace::FadingIn((fades - 1.0).min(1.0)),
        })
    }

    pub(super) fn announce_teleport(&mut self, teleport: u16) {
        let stale = self.player_index().is_some_and(|index| is_newer(teleport, self.roster[index].sequences.teleport));
        if !stale && self.pilot.id.is_some() {
            self.enter_portal(Some(teleport));
        }
    }

    pub(super) fn enter_portal(&mut self, teleport: Option<u16>) {
        if self.pilot.passage.replace(Passage { teleport, ready_for: 0.0 }).is_none() {
            self.events.push(Event::EnteredPortalSpace);
        }
        self.release_controls();
    }

    /// A destination that the files lack is not waited for: the player must get out to be able to recall.
    fn awaited(&self, passage: Passage) -> Option<Awaited> {
        let player = self.player_index().map(|index| &self.roster[index]);
        let told = player.filter(|player| passage.teleport.is_none_or(|due| !is_newer(player.sequences.teleport, due)));
        let Some((player, position)) = told.zip(self.player_position()) else { return Some(Awaited::Destination) };
        let open_air = self.world.is_open_air(position.cell);
        let loading = self.catalogue.is_loading(player.key)
            || !position.cell.landblock().within(u8::from(open_air)).all(|id| self.world.knows(id));
        loading.then_some(Awaited::World)
    }

    pub(super) fn pass_through_portal(&mut self) {
        let Some(passage) = self.pilot.passage else { return };
        let ready_for = if self.awaited(passage).is_some() { 0.0 } else { passage.ready_for + TICK };
        if ready_for <= self.portal_timing.linger + 2.0 * self.portal_timing.fade {
            self.pilot.passage = Some(Passage { ready_for, ..passage });
            return;
        }
        self.pilot.passage = None;
        self.events.extend([Event::Send(MovementAction::LoginComplete), Event::Arrived]);
        let body = self.player_index().map(|index| &self.physics[self.roster[index].body]);
        if let Some(position) = body.filter(|body| body.presence() == Presence::Lost).and_then(|body| body.position()) {
            tracing::warn!("the DAT files have no place at {position}: recall, or use this server's own files");
        }
    }
}
