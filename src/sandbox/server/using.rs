//! Using things, doors and portals among them, and the walk that takes a player to what it wants to use.

use std::time::{Duration, Instant};

use super::carrying::Transfer;
use super::realm::Realm;
use super::signs::Sound;
use super::thing::{DOOR_SHUT, Thing};
use crate::codec::{MotionCommand, ObjectId, PhysicsState};
use crate::motion::ApproachFlags;
use crate::protocol::{
    ChatKind, ItemAction, ItemEvent, MoveParameters, MovementKind, ObjectFlags, Origin, TurnParameters, WeenieError,
};
use crate::sandbox::world::Consumption;
use crate::space::Position;

/// How long a client has to walk there.
const ERRAND_PATIENCE: Duration = Duration::from_secs(15);
/// Allows for a client that stops at the very limit of the use radius, in metres.
const REACH_SLACK: f32 = 0.1;
const DOOR_SWING: Duration = Duration::from_secs(1);
const DOOR_STAYS_OPEN: Duration = Duration::from_secs(30);

/// Something that waits for the player to come within reach.
#[derive(Clone, Copy)]
pub struct Errand {
    target: ObjectId,
    pub purpose: Purpose,
    began: Instant,
}

#[derive(Clone, Copy)]
pub enum Purpose {
    Use,
    Fetch(Transfer),
    Attack,
}

#[derive(Clone, Copy)]
pub enum Door {
    Shut,
    Open {
        since: Instant,
    },
    /// It is in nobody's way until it has swung to.
    Closing {
        since: Instant,
    },
}

impl Realm {
    /// The requests about things that do not move them.
    pub fn handle_use(&mut self, id: ObjectId, action: ItemAction) {
        let done = |error| ItemEvent::UseDone { error };
        match action {
            ItemAction::IdentifyObject { object } => self.appraise(id, object),
            ItemAction::NoLongerViewingContents { container } if self.players[&id].opened == Some(container) => {
                self.close_container(id);
            }
            ItemAction::NoLongerViewingContents { .. } => {}
            ItemAction::QueryItemMana { object } => {
                self.notify(id, ItemEvent::QueryItemManaResponse { object, mana: 0.0, success: false });
            }
            ItemAction::Use { .. } if self.sheets[&id].is_dead() => self.notify(id, done(WeenieError::TOO_BUSY)),
            ItemAction::Use { object } if object != id && self.store.owner(object) == id => {
                self.consume(id, object);
                self.notify(id, done(WeenieError::NONE));
            }
            ItemAction::Use { object } => self.start_errand(id, object, Purpose::Use),
            ItemAction::UseWithTarget { .. } => {
                self.decline(id);
                self.notify(id, done(WeenieError::NONE));
            }
            _ => self.decline(id),
        }
    }

    fn consume(&mut self, id: ObjectId, object: ObjectId) {
        let Some(goods) = self.store.get(object).map(|item| item.goods.clone()) else { return };
        match goods.consumed {
            Some(Consumption::Boost(boost)) => {
                self.sound(id, Sound::Drink);
                self.boost(id, boost, &format!("The {}", goods.name), ChatKind::BROADCAST);
            }
            Some(Consumption::Teaches(spell)) if self.learn(id, spell) => {}
            _ => return,
        }
        self.use_up(id, object, 1);
        self.tell_load(id);
    }

    /// The client does the walking, and reports where it is.
    pub fn start_errand(&mut self, id: ObjectId, target: ObjectId, purpose: Purpose) {
        self.end_errand(id);
        self.player(id).errand = Some(Errand { target, purpose, began: self.now });
        match self.things.get(&target).filter(|_| self.players[&id].sight.knows(target)) {
            Some(thing) => {
                let order = approach(&self.things[&id], thing, self.portals.contains_key(&target), self.run_rate(id));
                self.change(id, |thing| thing.order(order));
            }
            None => self.end_errand(id),
        }
    }

    pub fn pursue_errand(&mut self, id: ObjectId) {
        let Some(Errand { target, purpose, began }) = self.players[&id].errand else { return };
        match self.things.get(&target) {
            Some(thing) if can_reach(&self.things[&id], thing) => {
                self.player(id).errand = None;
                self.arrive(id, target, purpose);
            }
            Some(_) if self.now - began < ERRAND_PATIENCE => {}
            _ => self.end_errand(id),
        }
    }

    fn arrive(&mut self, id: ObjectId, target: ObjectId, purpose: Purpose) {
        match purpose {
            Purpose::Use => {
                self.use_object(id, target);
                self.notify(id, ItemEvent::UseDone { error: WeenieError::NONE });
                self.show_wares(id, target);
            }
            Purpose::Fetch(transfer) => self.transfer(id, transfer),
            Purpose::Attack => self.strike(id),
        }
    }

    /// Gives it up. ACE reports no error even for a use that came to nothing.
    pub fn end_errand(&mut self, id: ObjectId) {
        match self.player(id).errand.take().map(|errand| errand.purpose) {
            Some(Purpose::Use) => self.notify(id, ItemEvent::UseDone { error: WeenieError::NONE }),
            Some(Purpose::Fetch(transfer)) => self.refuse_move(id, transfer.object, WeenieError::ACTION_CANCELLED),
            Some(Purpose::Attack) => self.end_attack(id),
            None => {}
        }
    }

    fn use_object(&mut self, id: ObjectId, target: ObjectId) {
        match (self.portals.get(&target), self.doors.get(&target)) {
            _ if self.containers.contains_key(&target) => self.use_container(id, target),
            _ if self.things[&target].is(ObjectFlags::LIFESTONE) => self.attune(id),
            (Some(&destination), _) => self.teleport(id, destination),
            (_, Some(Door::Shut)) => self.set_door(target, Door::Open { since: self.now }),
            (_, Some(&Door::Open { since })) if self.now - since >= DOOR_SWING => {
                self.set_door(target, Door::Closing { since: self.now });
            }
            _ => {}
        }
    }

    pub fn swing_doors(&mut self) {
        for (id, door) in self.doors.clone() {
            match door {
                Door::Open { since } if self.now - since >= DOOR_STAYS_OPEN => {
                    self.set_door(id, Door::Closing { since: self.now })
                }
                Door::Closing { since } if self.now - since >= DOOR_SWING => self.set_door(id, Door::Shut),
                _ => {}
            }
        }
    }

    fn set_door(&mut self, id: ObjectId, door: Door) {
        self.doors.insert(id, door);
        match door {
            Door::Open { .. } => {
                self.change(id, |thing| thing.hold(MotionCommand::ON));
                self.change(id, |thing| thing.set_state(DOOR_SHUT | PhysicsState::ETHEREAL));
            }
            Door::Closing { .. } => self.change(id, |thing| thing.hold(MotionCommand::OFF)),
            Door::Shut => self.change(id, |thing| thing.set_state(DOOR_SHUT)),
        }
    }

    /// Positions come a second apart, so the whole way from the one `before` counts.
    pub fn enter_portal_passed(&mut self, id: ObjectId, before: &Position) {
        let player = &self.things[&id];
        let way_back = player.position.offset_to(before);
        let passed = self.portals.iter().find(|(portal, _)| {
            let portal = &self.things[portal];
            let to_portal = player.position.offset_to(&portal.position);
            let along = (to_portal.dot(way_back) / way_back.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0);
            to_portal.distance(way_back * along) <= player.touching(portal)
        });
        if let Some((_, &destination)) = passed {
            self.teleport(id, destination);
        }
    }
}

fn can_reach(player: &Thing, target: &Thing) -> bool {
    player.gap(target) <= target.use_radius() + REACH_SLACK
}

fn approach(player: &Thing, target: &Thing, is_portal: bool, run_rate: f32) -> MovementKind {
    let mut parameters = MoveParameters::default();
    if player.position.distance(&target.position) >= parameters.walk_run_threshold / 2.0 {
        parameters.flags |= ApproachFlags::CHARGE.bits();
    }
    let origin = origin_of(&target.position);
    if can_reach(player, target) {
        MovementKind::TurnToObject { target: target.id(), heading: 0.0, parameters: TurnParameters::default() }
    } else if is_portal {
        MovementKind::MoveToPosition {
            origin,
            parameters: MoveParameters { distance_to_object: 0.0, ..parameters },
            run_rate,
        }
    } else {
        let parameters = MoveParameters { distance_to_object: target.use_radius(), ..parameters };
        MovementKind::MoveToObject { target: target.id(), origin, parameters, run_rate }
    }
}

pub fn origin_of(position: &Position) -> Origin {
    Origin { cell: position.cell, point: position.frame.origin }
}
