//! What happens to a character, as every system hears of it.

use super::{Game, Wait, chat, combat, errand, items, magic, selection, sheet, society, trade};
use crate::codec::ObjectId;
use crate::protocol::{ChatMessage, GameEvent, ItemMessage, PropertyMessage, WeenieError};

pub(super) enum News<'a> {
    Event(&'a GameEvent),
    Property(&'a PropertyMessage),
    Item(&'a ItemMessage),
    Chat(&'a ChatMessage),
    /// One message ends a use, a cast and a deal, and does not say which.
    UseDone {
        ends: Option<Wait>,
        error: WeenieError,
    },
    /// A thirtieth of a second has passed.
    Tick,
    Created(ObjectId),
    /// It was deleted, or forgotten. A new instance of an object is `Removed` and then `Created`.
    Removed(ObjectId),
    /// The character has come into the world, and can act.
    Entered,
    /// The character has gone into portal space.
    Teleported,
    Died,
    /// The player wants whatever is under way to stop.
    Cancelled,
    /// A wait ended with no answer: from silence, or just before the news that spoilt it.
    GaveUp(Wait),
}

impl Game {
    /// Those that others read go first.
    pub(super) fn announce(&mut self, news: News) {
        for wait in self.outbox.give_up(&news) {
            self.announce(News::GaveUp(wait));
        }
        let systems = [
            sheet::hear,
            items::hear,
            selection::hear,
            combat::hear,
            magic::hear,
            trade::hear,
            society::hear,
            chat::hear,
            errand::hear,
        ];
        systems.into_iter().for_each(|hear| hear(self, &news));
    }
}
