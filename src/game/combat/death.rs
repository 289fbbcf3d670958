//! Dying, and the recalls, which are the other way to be sent somewhere.

use serde::{Deserialize, Serialize};

use super::{Event, Wait};
use crate::game::{Game, News};
use crate::protocol::{ChatEvent, CombatEvent, GameEvent, MovementAction, PropertyMessage, Vital};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recall {
    Lifestone,
    Marketplace,
    House,
    Mansion,
    /// The allegiance's.
    Hometown,
    KillerArena,
    LiteArena,
}

impl Recall {
    pub(super) fn action(self) -> MovementAction {
        match self {
            Self::Lifestone => MovementAction::TeleToLifestone,
            Self::Marketplace => MovementAction::TeleToMarketplace,
            Self::House => MovementAction::TeleToHouse,
            Self::Mansion => MovementAction::TeleToMansion,
            Self::Hometown => MovementAction::RecallAllegianceHometown,
            Self::KillerArena => MovementAction::TeleToPkArena,
            Self::LiteArena => MovementAction::TeleToPklArena,
        }
    }
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        // A suicide has no notification, and an admin's smiting comes before the loss of health.
        News::Event(GameEvent::Combat(CombatEvent::VictimNotification { .. })) => set_dead(game, true),
        News::Property(&PropertyMessage::PrivateUpdateCurrentVital { key: Vital::HEALTH, value, .. }) => {
            set_dead(game, value == 0);
        }
        // A recall that works ends in a teleport, which ends every wait.
        News::Event(GameEvent::Chat(ChatEvent::WeenieError { .. })) => _ = game.outbox.answered(Wait::Recall),
        _ => {}
    }
}

fn set_dead(game: &mut Game, dead: bool) {
    if !std::mem::replace(&mut game.combat.dead, dead) && dead {
        game.outbox.emit(Event::Died);
        game.announce(News::Died);
        game.pace.follow_entry();
    }
}
