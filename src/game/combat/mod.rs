//! Fighting with weapons, dying, and recalling.

mod attack;
mod blows;
mod death;
mod stance;
mod targeting;
mod typed;

use serde::{Deserialize, Serialize};

pub use attack::Height;
pub use blows::Blow;
pub use death::Recall;
pub use stance::Mode;
pub(super) use typed::{QUERIES, VERBS};

use super::{Game, News, Outcome, Terms};
use crate::codec::ObjectId;
use crate::protocol::{GameEvent, PlayerAction};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Between peace and the mode that suits what is wielded.
    Toggle,
    Enter(Mode),
    /// An attack key goes down, and the meter begins to fill.
    Press(Height),
    /// The blow is struck once the meter has reached the setting, or with all that it holds if it has passed it.
    Release,
    /// The setting for power or accuracy, from 0 to 1.
    SetPower(f32),
    /// By so many notches.
    StepPower(i8),
    Recall(Recall),
    /// It does not ask first, as `/die` does.
    Die,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    CombatMode {
        mode: Mode,
    },
    Hit {
        target: String,
        #[serde(flatten)]
        blow: Blow,
    },
    Missed {
        target: String,
    },
    Wounded {
        attacker: String,
        part: Option<String>,
        #[serde(flatten)]
        blow: Blow,
    },
    Evaded {
        attacker: String,
    },
    /// The server names the victim only in its sentence.
    Killed {
        text: String,
    },
    /// The attack, with all its repeats, is over.
    AttackEnded {
        target: ObjectId,
    },
    Died,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Wait {
    Stance,
    /// One swing or shot.
    Attack,
    Recall,
}

impl Wait {
    pub(super) fn terms(self) -> Terms {
        match self {
            Self::Stance => Terms { awaited: "change your stance", seconds: 10 },
            // ACE gives up a walk to the target after 15 s.
            Self::Attack => Terms { awaited: "finish the attack", seconds: 20 },
            // The longest gesture lasts about 18 s.
            Self::Recall => Terms { awaited: "finish the recall", seconds: 30 },
        }
    }
}

#[derive(Default)]
pub struct Combat {
    stance: stance::Stance,
    attack: attack::Attack,
    /// From the fatal blow until health returns at the lifestone.
    dead: bool,
}

impl Combat {
    pub fn mode(&self) -> Mode {
        self.stance.mode()
    }

    pub(super) fn is_dead(&self) -> bool {
        self.dead
    }

    pub fn height(&self) -> Height {
        self.attack.height
    }

    /// The setting for power or accuracy, from 0 to 1.
    pub fn power(&self) -> f32 {
        self.attack.power
    }

    /// How full the meter is, from 0 to 1.
    pub fn meter(&self) -> f32 {
        self.attack.meter()
    }

    /// What the server is attacking for the player.
    pub fn opponent(&self) -> Option<ObjectId> {
        self.attack.opponent()
    }
}

pub(super) fn obey(game: &mut Game, command: Command) -> Outcome {
    match command {
        Command::Toggle if game.combat.mode() != Mode::Peace => stance::enter(game, Mode::Peace)?,
        Command::Toggle => stance::enter(game, Mode::suited_to(game.belongings()))?,
        Command::Enter(mode) => stance::enter(game, mode)?,
        Command::Press(height) => attack::press(game, height)?,
        Command::Release => attack::release(game),
        Command::SetPower(power) => game.combat.attack.set_power(power),
        Command::StepPower(notches) => game.combat.attack.step_power(notches),
        Command::Recall(recall) => game.outbox.ask(recall.action(), Wait::Recall, None),
        Command::Die => game.outbox.act(PlayerAction::Suicide),
    }
    Ok(())
}

pub(super) fn hear(game: &mut Game, news: &News) {
    if let News::Event(GameEvent::Combat(event)) = news {
        blows::report(event, &mut game.outbox);
    }
    stance::hear(game, news);
    attack::hear(game, news);
    targeting::hear(game, news);
    death::hear(game, news);
}
