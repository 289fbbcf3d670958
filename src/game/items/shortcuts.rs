//! The two rows of shortcuts, which the server keeps between logins.

use super::using;
use crate::codec::ObjectId;
use crate::game::{Game, News, Outcome};
use crate::protocol::{GameEvent, PlayerAction, PlayerEvent, Shortcut};

/// Nine to a row.
pub const SHORTCUTS: usize = 18;

pub(super) type Shortcuts = [Option<ObjectId>; SHORTCUTS];

impl Game {
    /// A shortcut to a thing that has gone is empty, but comes back with the thing, as from the player's corpse.
    pub fn shortcut(&self, index: usize) -> Option<ObjectId> {
        self.items.shortcuts.get(index)?.filter(|&object| self.belongings().owns(object))
    }
}

pub(super) fn hear(game: &mut Game, news: &News) {
    if let News::Event(GameEvent::Player(PlayerEvent::PlayerDescription(description))) = news {
        let kept = || description.options.shortcuts.iter().flatten();
        game.items.shortcuts = std::array::from_fn(|index| Some(kept().find(|it| it.index as usize == index)?.object));
    }
}

pub(super) fn press(game: &mut Game, index: usize) -> Outcome {
    game.shortcut(index).map_or(Ok(()), |object| using::use_object(game, object))
}

/// A thing has one shortcut at most. If it had another, what it displaces takes that one.
pub(super) fn set(game: &mut Game, index: usize, object: Option<ObjectId>) -> Outcome {
    if index >= SHORTCUTS {
        return Err("Shortcuts are numbered from 1 to 18.".into());
    }
    if let Some(object) = object {
        game.belongings().describe_owned(object)?;
        if let Some(former) = index_of(game, object) {
            store(game, former, game.shortcut(index));
        }
    }
    store(game, index, object);
    Ok(())
}

pub(super) fn add(game: &mut Game, object: ObjectId) -> Outcome {
    let free = index_of(game, object).or_else(|| (0..SHORTCUTS).find(|&index| game.shortcut(index).is_none()));
    set(game, free.ok_or("Every shortcut is taken. Drag one off the bar first.")?, Some(object))
}

/// When the last of a stack or the last use of a kit goes, its shortcut passes to the next of its class.
pub(super) fn hand_on(game: &mut Game, gone: ObjectId) {
    let (Some(index), Some(gone)) = (index_of(game, gone), game.entities.get(gone)) else { return };
    let used_up = gone.weenie().max_stack_size.or(gone.weenie().max_structure).is_some_and(|most| most > 1);
    let alike = game.belongings().carried().filter(|it| used_up && it.weenie().class == gone.weenie().class);
    let heir = alike.map(|it| it.id()).find(|&it| index_of(game, it).is_none());
    if heir.is_some() {
        store(game, index, heir);
    }
}

fn index_of(game: &Game, object: ObjectId) -> Option<usize> {
    game.items.shortcuts.iter().position(|&other| other == Some(object))
}

/// The server does not answer.
fn store(game: &mut Game, index: usize, object: Option<ObjectId>) {
    let (before, index) = (std::mem::replace(&mut game.items.shortcuts[index], object), index as u32);
    if before.is_some() && before != object {
        game.outbox.act(PlayerAction::RemoveShortcut { index });
    }
    if let Some(object) = object.filter(|_| before != object) {
        game.outbox.act(PlayerAction::AddShortcut(Shortcut { index, object, ..Shortcut::default() }));
    }
}
