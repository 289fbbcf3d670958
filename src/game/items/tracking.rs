//! Keeps the ledger as the server says that things move, and forgets what the server never deletes.

use super::belongings::is_pack;
use super::{Event, Place, shortcuts};
use crate::codec::ObjectId;
use crate::entity::{EntityView, TICKS_PER_SECOND};
use crate::game::{Game, News};
use crate::protocol::{
    Content, ContentKind, Equipped, GameEvent, ItemAction, ItemEvent, ItemMessage, PlayerDescription, PlayerEvent,
};

/// How far beyond its reach the player can be before an opened container closes, in metres. Reach is measured between
/// bodies, and this between their centres.
const LEEWAY: f32 = 5.0;

/// A thing that is nowhere at two searches this many ticks apart is forgotten.
const SEARCH_TICKS: u64 = 30 * TICKS_PER_SECOND;

/// What the player has at login, which is told before the player's own id is.
pub(super) struct Luggage {
    carried: Vec<Content>,
    worn: Vec<Equipped>,
}

/// Things that have left the world with no delete, as when somebody else picks them up.
#[derive(Default)]
pub(super) struct Strays {
    ticks: u64,
    /// In order.
    suspects: Vec<ObjectId>,
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        News::Event(GameEvent::Player(PlayerEvent::PlayerDescription(description))) => arrive(game, description),
        News::Event(GameEvent::Item(event)) => follow(game, event),
        News::Item(&ItemMessage::SetStackSize { object, size, value, .. }) => {
            game.entities.set_stack_size(object, size, value);
        }
        News::Item(&ItemMessage::InventoryRemoveObject { object }) => {
            shortcuts::hand_on(game, object);
            lose(game, object);
        }
        News::Created(object) => adopt(game, object),
        News::Removed(object) if game.entities.get(object).is_some() => bring_to_front(game, object),
        News::Removed(object) if game.items.opened == Some(object) => shut(game),
        News::Removed(object) => lose(game, object),
        News::Teleported | News::Died => close(game),
        News::Tick => {
            close_if_left(game);
            search_for_strays(game);
        }
        _ => {}
    }
}

fn arrive(game: &mut Game, description: &PlayerDescription) {
    game.items.luggage =
        Some(Luggage { carried: description.inventory.to_vec(), worn: description.equipment.to_vec() });
    unpack(game);
}

fn unpack(game: &mut Game) {
    let Some(player) = game.entities.player() else { return };
    let Some(Luggage { carried, worn }) = game.items.luggage.take() else { return };
    game.items.ledger.fill(player.id(), &carried);
    worn.iter().for_each(|worn| game.items.ledger.wear(worn.object, worn.slots));
}

fn follow(game: &mut Game, event: &ItemEvent) {
    match *event {
        ItemEvent::InventoryPutObjInContainer { object, container, place, kind } => {
            if !game.belongings().is_at_hand(container) {
                return lose(game, object);
            }
            game.items.ledger.put(Content { object, kind }, container, place as usize);
            game.outbox.emit(Event::ItemMoved { object, place: Place::In(container) });
        }
        ItemEvent::WieldObject { object, slots } => {
            game.items.ledger.wear(object, slots);
            game.outbox.emit(Event::ItemMoved { object, place: Place::Worn(slots) });
        }
        ItemEvent::InventoryPutObjectIn3D { object } => part_with(game, object),
        ItemEvent::ViewContents { container, ref contents } => view(game, container, contents),
        ItemEvent::CloseGroundContainer { container } if game.items.opened == Some(container) => shut(game),
        _ => {}
    }
}

/// The contents of a new pack can be listed before the pack is said to be the player's.
fn view(game: &mut Game, container: ObjectId, contents: &[Content]) {
    let standing = game.entities.get(container).is_some_and(|it| it.position().is_some());
    if standing && !game.belongings().is_at_hand(container) {
        shut(game);
        game.items.opened = Some(container);
        game.outbox.emit(Event::ContainerOpened { container });
    }
    game.items.ledger.fill(container, contents);
}

/// A description can be all that is said of where a thing is.
fn adopt(game: &mut Game, object: ObjectId) {
    unpack(game);
    let belongings = game.belongings();
    let Ok(weenie) = belongings.describe(object) else { return };
    let worn = weenie.wielded_slots.filter(|slots| weenie.wielder == Some(belongings.main_pack()) && !slots.is_empty());
    let kind = if is_pack(weenie) { ContentKind::PACK } else { ContentKind::ITEM };
    match (belongings.place(object), worn, weenie.container.filter(|&outer| belongings.is_at_hand(outer))) {
        (None, Some(slots), _) => game.items.ledger.wear(object, slots),
        (None, None, Some(container)) => game.items.ledger.put(Content { object, kind }, container, 0),
        _ => {}
    }
}

/// The original client put a thing first when it was described afresh, as after tinkering, and ACE does so to match.
fn bring_to_front(game: &mut Game, object: ObjectId) {
    let ledger = &mut game.items.ledger;
    if let Some(Place::In(container)) = ledger.place(object)
        && ledger.items_in(container).contains(&object)
    {
        ledger.put(Content { object, kind: ContentKind::ITEM }, container, 0);
    }
}

/// The thing itself may live on, on the ground.
fn part_with(game: &mut Game, object: ObjectId) {
    if game.belongings().owns(object) {
        game.outbox.emit(Event::ItemGone { object });
    }
    game.items.ledger.take_out(object);
    forget_contents(game, object);
}

fn lose(game: &mut Game, object: ObjectId) {
    part_with(game, object);
    game.entities.forget(object);
}

/// The server finishes a move out of a container that has closed, and does not describe the thing again.
fn forget_contents(game: &mut Game, container: ObjectId) {
    let moving = game.items.moves.under_way();
    let inside = game.items.ledger.empty(container);
    inside.into_iter().filter(|&object| Some(object) != moving).for_each(|object| game.entities.forget(object));
}

/// Stops looking into the opened container.
pub(super) fn close(game: &mut Game) {
    if let Some(container) = game.items.opened {
        game.outbox.act(ItemAction::NoLongerViewingContents { container });
        shut(game);
    }
}

fn shut(game: &mut Game) {
    if let Some(container) = game.items.opened.take() {
        let ledger = &game.items.ledger;
        game.items.moves.abandon(|object| ledger.is_within(object, container));
        forget_contents(game, container);
        game.outbox.emit(Event::ContainerClosed { container });
    }
}

/// ACE leaves this to the client, and nobody else can open the container meanwhile.
fn close_if_left(game: &mut Game) {
    if game.items.opened.is_some_and(|opened| !game.is_in_reach(opened)) {
        close(game);
    }
}

impl Game {
    /// Whether the player is still near enough to go on with a container or a vendor.
    pub(in crate::game) fn is_in_reach(&self, object: ObjectId) -> bool {
        let Some(object) = self.entities.get(object) else { return false };
        let reach = object.weenie().use_radius.unwrap_or(0.0).max(0.0) + LEEWAY;
        let ends = self.entities.player().and_then(EntityView::position).zip(object.position());
        ends.is_some_and(|(here, there)| here.distance(&there) <= reach)
    }

    /// It is nowhere. ACE leaves such a ghost of each stack that is picked up by joining another.
    pub(in crate::game) fn is_stray(&self, object: EntityView) -> bool {
        object.position().is_none() && !self.belongings().is_at_hand(object.id()) && !is_with_another(self, object)
    }
}

fn search_for_strays(game: &mut Game) {
    game.items.strays.ticks += 1;
    if !game.items.strays.ticks.is_multiple_of(SEARCH_TICKS) {
        return;
    }
    let lists = game.items.ledger.containers().filter(|&container| !game.belongings().is_at_hand(container));
    let mut strays: Vec<_> = game.entities.iter().filter(|&it| game.is_stray(it)).map(EntityView::id).collect();
    strays.extend(lists);
    strays.sort_unstable();
    for object in std::mem::take(&mut game.items.strays.suspects) {
        if strays.binary_search(&object).is_ok() {
            game.items.ledger.take_out(object);
            game.items.ledger.empty(object);
            game.entities.forget(object);
        }
    }
    game.items.strays.suspects = strays;
}

/// An archer's arrows are nowhere between shots, and so is what a trading partner offers.
fn is_with_another(game: &Game, object: EntityView) -> bool {
    let wielder = object.weenie().wielder.filter(|&wielder| wielder != game.player_id());
    wielder.is_some_and(|wielder| game.entities.get(wielder).is_some())
        || game.trade.barter().is_some_and(|barter| barter.theirs.objects.contains(&object.id()))
}
