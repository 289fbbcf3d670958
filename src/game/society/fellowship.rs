//! A group of up to nine players who share experience.

use serde::{Deserialize, Serialize};

use super::family::{pick, stranger};
use super::{Event, Wait};
use crate::codec::ObjectId;
use crate::game::chat::Topic;
use crate::game::sheet::{self, Gauge, Switch};
use crate::game::verb::verb;
use crate::game::{Game, Line, Outbox, Outcome, Verb, chat};
use crate::protocol::{self, FellowshipAction, FellowshipEvent};

/// The percentage of each reward that every fellow gets when shares are even, by the number of fellows.
const EVEN_SHARES: [u32; 9] = [100, 75, 60, 55, 50, 45, 40, 35, 30];

const NONE: &str = "You are not in a fellowship.";

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fellow {
    pub id: ObjectId,
    pub name: String,
    pub level: u32,
    pub health: Gauge,
    pub stamina: Gauge,
    pub mana: Gauge,
}

impl Fellow {
    fn new(id: ObjectId, fellow: &protocol::Fellow) -> Self {
        Self {
            id,
            name: fellow.name.to_string(),
            level: fellow.level,
            health: Gauge { current: fellow.health, maximum: fellow.max_health },
            stamina: Gauge { current: fellow.stamina, maximum: fellow.max_stamina },
            mana: Gauge { current: fellow.mana, maximum: fellow.max_mana },
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fellowship {
    pub name: String,
    pub leader: ObjectId,
    pub shares_experience: bool,
    pub shares_evenly: bool,
    /// Whether any fellow may recruit.
    pub open: bool,
    /// By a quest, against new fellows.
    pub locked: bool,
    /// By name.
    pub fellows: Vec<Fellow>,
}

impl Fellowship {
    fn new(sent: &protocol::Fellowship) -> Self {
        let protocol::Fellowship { leader, shares_experience, shares_evenly, open, locked, .. } = *sent;
        let mut fellows: Vec<_> = sent.fellows.iter().map(|(id, fellow)| Fellow::new(*id, fellow)).collect();
        fellows.sort_by(|a, b| a.name.cmp(&b.name));
        Self { name: sent.name.to_string(), leader, shares_experience, shares_evenly, open, locked, fellows }
    }

    /// How experience is shared, as a sentence.
    pub fn sharing(&self) -> String {
        match EVEN_SHARES.get(self.fellows.len().wrapping_sub(1)) {
            _ if !self.shares_experience => "Experience is not shared.".into(),
            Some(100) => "Experience will be shared.".into(),
            _ if !self.shares_evenly => "Experience is shared in proportion to level.".into(),
            Some(share) => format!("Each fellow gets {share}% of the experience."),
            None => "Experience is shared evenly.".into(),
        }
    }
}

impl std::fmt::Display for Fellowship {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}. {}", self.name, self.sharing())?;
        self.fellows.iter().try_for_each(|Fellow { id, name, level, health, .. }| {
            let role = if *id == self.leader { ", leader" } else { "" };
            write!(f, "\n{name}{role}: level {level}, health {} of {}", health.current, health.maximum)
        })
    }
}

pub(super) fn hear(ours: &mut Option<Fellowship>, event: &FellowshipEvent, me: ObjectId, outbox: &mut Outbox) {
    let news = |text: String| Line::about(Topic::Fellowship, text);
    match (event, &mut *ours) {
        (FellowshipEvent::FellowshipFullUpdate { fellowship: Some(sent) }, _) => {
            outbox.answered(Wait::Fellowship);
            let new = Fellowship::new(sent);
            announce(ours.as_ref(), &new, outbox);
            *ours = Some(new);
        }
        (FellowshipEvent::FellowshipUpdateFellow { player, fellow, .. }, Some(fellowship)) => {
            let fellow = Fellow::new(*player, fellow);
            if let Some(known) = fellowship.fellows.iter_mut().find(|known| known.id == *player) {
                *known = fellow;
                return;
            }
            outbox.show(joins(&fellow));
            fellowship.fellows.insert(fellowship.fellows.partition_point(|it| it.name < fellow.name), fellow);
        }
        (
            FellowshipEvent::FellowshipQuit { player } | FellowshipEvent::FellowshipDismiss { player },
            Some(fellowship),
        ) if *player != me => {
            let gone = fellowship.fellows.extract_if(.., |fellow| fellow.id == *player);
            gone.for_each(|fellow| outbox.show(news(format!("{} has left the fellowship.", fellow.name))));
        }
        (FellowshipEvent::FellowshipFellowUpdateDone, _) | (_, None) => return,
        (_, Some(fellowship)) => {
            outbox.show(news(match event {
                FellowshipEvent::FellowshipDisband => format!("{} is disbanded.", fellowship.name),
                _ => format!("You are no longer in {}.", fellowship.name),
            }));
            *ours = None;
        }
    }
    outbox.emit(Event::Fellowship { fellowship: ours.clone() });
}

fn announce(old: Option<&Fellowship>, new: &Fellowship, outbox: &mut Outbox) {
    let Some(old) = old else {
        // The server sends vitals only while it takes the panel to be open, and scripts want them too.
        outbox.act(FellowshipAction::FellowshipUpdateRequest { panel_open: true });
        return outbox.show(Line::about(Topic::Fellowship, format_args!("You are in the fellowship {}.", new.name)));
    };
    let before: std::collections::BTreeSet<_> = old.fellows.iter().map(|fellow| fellow.id).collect();
    new.fellows.iter().filter(|fellow| !before.contains(&fellow.id)).for_each(|fellow| outbox.show(joins(fellow)));
}

fn joins(fellow: &Fellow) -> Line {
    Line::about(Topic::Fellowship, format_args!("{} has joined the fellowship.", fellow.name))
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FellowshipCommand {
    /// Under this name.
    Form(String),
    Recruit(ObjectId),
    Dismiss(ObjectId),
    HandOver(ObjectId),
    Open(bool),
    Leave,
    Disband,
}

impl From<FellowshipCommand> for crate::game::Command {
    fn from(command: FellowshipCommand) -> Self {
        super::Command::Fellowship(command).into()
    }
}

/// ACE ignores some commands from a fellow who is not the leader, so they are refused here.
pub(super) fn obey(game: &mut Game, command: FellowshipCommand) -> Outcome {
    let Some(fellowship) = &game.society.fellowship else {
        return if let FellowshipCommand::Form(name) = command { form(game, name.trim()) } else { Err(NONE.into()) };
    };
    let me = game.player_id();
    let action = match command {
        FellowshipCommand::Form(_) => return Err("Leave your fellowship before you form another.".into()),
        FellowshipCommand::Leave => FellowshipAction::FellowshipQuit { disband: false },
        _ if fellowship.leader != me && !(fellowship.open && matches!(command, FellowshipCommand::Recruit(_))) => {
            return Err("Only the fellowship's leader can do that.".into());
        }
        FellowshipCommand::Recruit(player) => {
            let name = game.entities.get(player).ok_or("They are no longer in sight.")?.name();
            game.outbox.show(Line::notice(format_args!("You invite {name} to the fellowship.")));
            FellowshipAction::FellowshipRecruit { player }
        }
        FellowshipCommand::Dismiss(player) => FellowshipAction::FellowshipDismiss { player },
        FellowshipCommand::HandOver(player) => FellowshipAction::FellowshipAssignNewLeader { player },
        FellowshipCommand::Open(open) => FellowshipAction::FellowshipChangeOpenness { open },
        FellowshipCommand::Disband => FellowshipAction::FellowshipQuit { disband: true },
    };
    game.outbox.act(action);
    Ok(())
}

fn form(game: &mut Game, name: &str) -> Outcome {
    if name.is_empty() {
        return Err("Give the fellowship a name.".into());
    }
    if game.outbox.awaits(Wait::Fellowship).is_none() {
        let shares_experience = game.sheet.is_on(Switch::ShareExperience);
        let action = FellowshipAction::FellowshipCreate { name: name.into(), shares_experience };
        game.outbox.ask(action, Wait::Fellowship, None);
    }
    Ok(())
}

pub(super) const WORDS: &[Verb] = {
    use FellowshipCommand::*;
    &[
        verb(&[""], "", "list your fellows", |game, _| {
            super::tell_player(game, game.society.fellowship.as_ref().ok_or(NONE)?.to_string())
        }),
        verb(&["form", "create"], "NAME", "start a fellowship", |game, name| obey(game, Form(name.into()))),
        verb(&["recruit", "invite"], "[PLAYER]", "invite a player in sight", |game, name| {
            obey(game, Recruit(stranger(game, name)?))
        }),
        verb(&["dismiss"], "[FELLOW]", "put a fellow out", |game, name| obey(game, Dismiss(fellow(game, name)?))),
        verb(&["leader"], "[FELLOW]", "hand over the lead", |game, name| obey(game, HandOver(fellow(game, name)?))),
        verb(&["open"], "", "let any fellow recruit", |game, _| obey(game, Open(true))),
        verb(&["close"], "", "let only the leader recruit", |game, _| obey(game, Open(false))),
        verb(&["leave", "quit"], "", "leave", |game, _| obey(game, Leave)),
        verb(&["disband"], "", "end the fellowship for everybody", |game, _| obey(game, Disband)),
        verb(&["requests"], "on|off", "take invitations, or ignore them", |game, text| {
            game.obey(sheet::Command::SetSwitch(Switch::IgnoreFellowship, !chat::on_or_off(text)?).into())
        }),
    ]
};

fn fellow(game: &Game, text: &str) -> Outcome<ObjectId> {
    let fellows = game.society.fellowship.as_ref().ok_or(NONE)?.fellows.iter();
    let others = fellows.filter(|fellow| fellow.id != game.player_id());
    pick(game, text, others.map(|fellow| (fellow.id, &*fellow.name)), "another fellow")
}
