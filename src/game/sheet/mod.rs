//! The character sheet: what the server has said about the player, and what follows from it.

mod augmentations;
mod contracts;
mod enchantments;
mod figures;
mod lines;
mod names;
mod properties;
mod queries;
mod spending;
mod switches;
mod titles;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::contracts::{Progress, Quest};
pub use self::enchantments::{Countdown, Effect};
pub use self::figures::{Figure, Figures, Gauge, Recovery};
pub use self::names::{Stat, gender_name, heritage_name, title_name};
pub use self::spending::Price;
pub use self::switches::Switch;
pub(super) use self::{lines::VERBS, names::choose, queries::QUERIES};
pub use crate::protocol::{Attribute, Skill, Training, Vital};

use self::{enchantments::Enchantments, properties::Properties, switches::Switches, titles::Titles};
use super::clock::TICKS_PER_SECOND;
use super::{Game, Line, News, Outcome, Terms};
use crate::protocol::{
    AttributeLevel, Attributes, GameEvent, IntProperty, PlayerDescription, PlayerEvent, PropertyMessage, SkillLevel,
    VitalLevel,
};

#[derive(Default)]
pub struct Sheet {
    properties: Properties,
    attributes: BTreeMap<Attribute, AttributeLevel>,
    /// By the names of their maximums.
    vitals: BTreeMap<Vital, VitalLevel>,
    skills: BTreeMap<Skill, SkillLevel>,
    enchantments: Enchantments,
    switches: Switches,
    titles: Titles,
    contracts: BTreeMap<u32, contracts::Tracked>,
    ticks: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// By so many ranks, or as many as are left.
    Raise {
        stat: Stat,
        ranks: u32,
    },
    Train(Skill),
    ShowTitle(u32),
    AbandonContract(u32),
    SetSwitch(Switch, bool),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Vital {
        name: String,
        #[serde(flatten)]
        gauge: Gauge,
    },
    Level {
        level: u32,
    },
    /// The server has changed the ranks or the training of an attribute, a vital or a skill.
    StatChanged {
        name: String,
        #[serde(flatten)]
        figure: Figure,
    },
    /// With no `seconds`, it lasts as long as its item is worn.
    Enchanted {
        spell: u32,
        name: String,
        seconds: Option<f64>,
    },
    Disenchanted {
        spell: u32,
        name: String,
    },
    Title {
        title: u32,
        name: String,
        shown: bool,
    },
    /// With no `progress`, it is gone.
    Contract {
        contract: u32,
        progress: Option<Progress>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Wait {
    /// A price counts from what has been spent so far, so the next must wait for the answer.
    Spend,
}

impl Wait {
    pub(super) fn terms(self) -> Terms {
        Terms { awaited: "raise or train it", seconds: 5 }
    }
}

impl Sheet {
    pub fn training(&self, skill: Skill) -> Training {
        self.skills.get(&skill).map_or(Training::INACTIVE, |level| level.training)
    }

    /// In seconds of play.
    fn now(&self) -> f64 {
        self.ticks as f64 / f64::from(TICKS_PER_SECOND)
    }

    fn describe(&mut self, description: &PlayerDescription) {
        let Attributes { strength, endurance, coordination, quickness, focus, self_, health, stamina, mana } =
            description.attributes.unwrap_or_default();
        self.attributes = present(Stat::ATTRIBUTES, [strength, endurance, coordination, quickness, focus, self_]);
        self.vitals = present(Stat::VITALS, [health, stamina, mana]);
        self.skills = description.skills.iter().flat_map(|skills| skills.iter()).copied().collect();
        self.properties = Properties::of(&description.properties);
        self.enchantments = Enchantments::of(description.enchantments.as_ref(), self.now());
        self.switches = Switches::of(&description.options);
    }

    /// Returns the stat whose ranks it gives, if it is that kind of message.
    fn update(&mut self, message: &PropertyMessage) -> Option<Stat> {
        match *message {
            PropertyMessage::PrivateUpdateAttribute { key, value, .. } => {
                self.attributes.insert(key, value);
                return Some(Stat::Attribute(key));
            }
            PropertyMessage::PrivateUpdateVital { key, value, .. } => {
                self.vitals.insert(names::maximum_of(key), value);
                return Some(Stat::Vital(key));
            }
            PropertyMessage::PrivateUpdateSkill { key, value, .. } => {
                self.skills.insert(key, value);
                return Some(Stat::Skill(key));
            }
            PropertyMessage::PrivateUpdateCurrentVital { key, value, .. } => {
                self.vitals.entry(names::maximum_of(key)).or_default().current = value;
            }
            _ => self.properties.update(message),
        }
        None
    }
}

fn present<K: Ord, V, const N: usize>(keys: [K; N], values: [Option<V>; N]) -> BTreeMap<K, V> {
    keys.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?))).collect()
}

pub(super) fn obey(game: &mut Game, command: Command) -> Outcome {
    match command {
        Command::Raise { stat, ranks } => spending::spend(game.figures().raising(stat, ranks)?, &mut game.outbox),
        Command::Train(skill) => spending::spend(game.figures().training(skill)?, &mut game.outbox),
        Command::ShowTitle(title) => game.sheet.titles.show(title, &mut game.outbox),
        Command::AbandonContract(contract) => game.sheet.abandon(contract, &mut game.outbox),
        Command::SetSwitch(switch, on) => {
            game.sheet.switches.set(switch, on, &mut game.outbox);
            Ok(())
        }
    }
}

pub(super) fn hear(game: &mut Game, news: &News) {
    let Game { sheet, tables, outbox, .. } = game;
    match *news {
        News::Tick => return sheet.ticks += 1,
        News::Chat(message) => return spending::hear_refusal(message, outbox),
        News::Property(message) => {
            let player = game.entities.player().map(|player| player.id());
            hear_property(game, properties::made_private(message, player).as_ref().unwrap_or(message));
        }
        News::Event(GameEvent::Magic(event)) => sheet.enchantments.hear(event, sheet.now(), tables, outbox),
        News::Event(GameEvent::Player(PlayerEvent::PlayerDescription(description))) => sheet.describe(description),
        News::Event(GameEvent::Player(PlayerEvent::QueryAgeResponse { age, .. })) => {
            outbox.show(Line::notice(format_args!("You have played for {age}.")));
        }
        News::Event(GameEvent::Player(event)) => {
            sheet.titles.hear(event, tables, outbox);
            sheet.track(event, outbox);
        }
        _ => return,
    }
    game.entities.set_abilities(game.figures().abilities());
}

fn hear_property(game: &mut Game, message: &PropertyMessage) {
    let name = |game: &Game, stat: Stat| stat.name(&game.tables).into_owned();
    let event = match (game.sheet.update(message), message) {
        (Some(stat), _) => {
            game.outbox.answered(Wait::Spend);
            Event::StatChanged { name: name(game, stat), figure: game.figures().of(stat) }
        }
        (_, &PropertyMessage::PrivateUpdateCurrentVital { key, .. }) => {
            Event::Vital { name: name(game, Stat::Vital(key)), gauge: game.figures().vital(key) }
        }
        (_, PropertyMessage::PrivateUpdateInt { key: IntProperty::LEVEL, .. }) => {
            Event::Level { level: game.sheet.level() }
        }
        _ => return,
    };
    game.outbox.emit(event);
}
