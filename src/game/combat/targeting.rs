//! Whom to attack, and choosing for the player when the auto-target option is on.

use crate::codec::ObjectId;
use crate::entity::EntityView;
use crate::game::selection::{self, Group, Kind, Step};
use crate::game::sheet::Switch;
use crate::game::{Game, News, Outcome};
use crate::protocol::{ObjectIdProperty, PropertyMessage};

/// Whether one player may attack another is for the server to say.
pub(super) fn is_foe(game: &Game, entity: EntityView) -> bool {
    matches!(Kind::of(entity.weenie()), Kind::Monster | Kind::Player)
        && entity.id() != game.player_id()
        && !game.selection.is_dying(entity)
}

pub(super) fn selected_foe(game: &Game) -> Option<ObjectId> {
    game.selected().filter(|&selected| is_foe(game, selected)).map(EntityView::id)
}

/// Makes sure that a foe is selected.
pub(super) fn acquire(game: &mut Game) -> Outcome {
    if selected_foe(game).is_none() {
        let nearest = is_automatic(game).then(|| nearest_monster(game)).flatten();
        selection::select(game, Some(nearest.ok_or("Select a creature to attack.")?));
    }
    Ok(())
}

fn is_automatic(game: &Game) -> bool {
    game.combat.mode().uses_weapons() && game.sheet.is_on(Switch::AutoTarget)
}

fn nearest_monster(game: &Game) -> Option<ObjectId> {
    selection::step_through(game, Group::Monster, Step::Nearest)
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        News::Tick if is_automatic(game) && game.selected().is_some_and(|it| game.selection.is_dying(it)) => {
            selection::select(game, nearest_monster(game));
        }
        News::Property(&PropertyMessage::PrivateUpdateObjectId {
            key: ObjectIdProperty::CURRENT_ATTACKER,
            value,
            ..
        }) if is_automatic(game) && game.selected().is_none() && game.entities.get(value).is_some() => {
            selection::select(game, Some(value));
        }
        _ => {}
    }
}
