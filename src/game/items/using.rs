//! Using things.

use super::Wait;
use crate::codec::ObjectId;
use crate::entity::Entities;
use crate::game::{Game, Outbox, Outcome};
use crate::protocol::{ItemAction, ObjectFlags};

/// How far away an object can be picked by name or as the nearest, in metres. The server walks the player to it.
const REACH: f32 = 25.0;

/// The bit of an object's `usable` field that says it is not.
const UNUSABLE: u32 = 1;

pub fn send_use(object: ObjectId, outbox: &mut Outbox) {
    outbox.ask(ItemAction::Use { object }, Wait::Use, None);
}

pub fn use_nearest(game: &mut Game, name: &str) -> Outcome {
    let object = nearest_usable(&game.entities, &name.to_lowercase());
    send_use(object.ok_or("There is nothing like that nearby to use.")?, &mut game.outbox);
    Ok(())
}

/// Only fixed things such as doors and portals count, since using a loose item can consume it.
fn nearest_usable(entities: &Entities, name: &str) -> Option<ObjectId> {
    let here = entities.player()?.position()?;
    let usable = entities.iter().filter(|entity| {
        let weenie = entity.weenie();
        weenie.flags.contains(ObjectFlags::STUCK)
            && !entity.id().is_player()
            && weenie.usable.is_some_and(|usable| usable & UNUSABLE == 0)
            && entity.name().to_lowercase().contains(name)
    });
    let distances = usable.filter_map(|entity| Some((here.distance(&entity.position()?), entity.id())));
    distances.filter(|(distance, _)| *distance <= REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}
