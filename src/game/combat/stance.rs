//! Peace and the three combat modes. The server picks the stance within a mode, and sends it as a movement.

use serde::{Deserialize, Serialize};

use super::{Event, Wait};
use crate::game::items::Belongings;
use crate::game::{Game, Line, News, Outbox, Outcome};
use crate::protocol::{CombatAction, CombatMode, IntProperty, ItemType, PropertyMessage, Slots};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Mode {
    #[default]
    Peace,
    Melee,
    Missile,
    Magic,
}

impl Mode {
    /// Bare hands are a melee weapon.
    pub fn suited_to(belongings: Belongings) -> Self {
        let held = belongings.wielded(Slots::HELD);
        match () {
            _ if belongings.wielded(Slots::MISSILE_WEAPON).is_some() => Self::Missile,
            _ if held.is_some_and(|held| held.weenie().item_type.contains(ItemType::CASTER)) => Self::Magic,
            _ => Self::Melee,
        }
    }

    pub fn uses_weapons(self) -> bool {
        matches!(self, Self::Melee | Self::Missile)
    }

    fn number(self) -> CombatMode {
        match self {
            Self::Peace => CombatMode::PEACE,
            Self::Melee => CombatMode::MELEE,
            Self::Missile => CombatMode::MISSILE,
            Self::Magic => CombatMode::MAGIC,
        }
    }

    fn numbered(number: CombatMode) -> Self {
        [Self::Melee, Self::Missile, Self::Magic].into_iter().find(|mode| mode.number() == number).unwrap_or_default()
    }
}

#[derive(Default)]
pub(super) struct Stance {
    mode: Mode,
    /// The last that was asked for.
    wanted: Mode,
}

impl Stance {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The server also changes it unasked, as when a weapon is swapped or the arrows run out.
    fn confirm(&mut self, mode: Mode, outbox: &mut Outbox) {
        if outbox.answered(Wait::Stance).is_some() && mode != self.wanted {
            outbox.show(Line::refusal(format_args!("You cannot enter {} mode now.", self.wanted)));
        }
        if std::mem::replace(&mut self.mode, mode) != mode {
            outbox.emit(Event::CombatMode { mode });
        }
    }
}

pub(super) fn enter(game: &mut Game, mode: Mode) -> Outcome {
    if game.outbox.awaits(Wait::Stance).is_some() {
        return Err("You are still changing your stance.".into());
    }
    // The server would not answer.
    if mode == game.combat.mode() {
        return Ok(());
    }
    check_hands(mode, game.belongings())?;
    game.combat.stance.wanted = mode;
    game.outbox.ask(CombatAction::ChangeCombatMode { mode: mode.number() }, Wait::Stance, None);
    Ok(())
}

fn check_hands(mode: Mode, belongings: Belongings) -> Outcome {
    match mode {
        _ if mode == Mode::suited_to(belongings) => Ok(()),
        Mode::Peace => Ok(()),
        Mode::Melee => Err("Put away what is in your hands first, or wield a melee weapon.".into()),
        Mode::Missile => Err("Wield a missile weapon first.".into()),
        Mode::Magic => Err("Wield a wand, an orb or a staff first.".into()),
    }
}

pub(super) fn hear(game: &mut Game, news: &News) {
    if let News::Property(&PropertyMessage::PrivateUpdateInt { key: IntProperty::COMBAT_MODE, value, .. }) = *news {
        game.combat.stance.confirm(Mode::numbered(CombatMode(value.cast_unsigned())), &mut game.outbox);
    }
}
