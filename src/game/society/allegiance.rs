//! Where the player stands among patrons and vassals.

use serde::Serialize;

use super::{Command, Event};
use crate::codec::ObjectId;
use crate::game::chat::Topic;
use crate::game::{Game, Line, Outbox, Outcome, items};
use crate::protocol::{self, AllegianceAction, AllegianceEvent, IntProperty, Office};

/// The player's own property, which anybody in an allegiance has.
const RANK: IntProperty = IntProperty(30);

pub(super) const NONE: &str = "You have no allegiance.";

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Member {
    pub id: ObjectId,
    pub name: String,
    pub level: Option<u32>,
    pub rank: u16,
    pub online: bool,
    /// What they have passed up to their patron in all.
    pub experience_given: u32,
    /// ACE sends no offices: `/allegiance officer list` asks for them in words.
    pub office: Option<String>,
}

/// As one member sees it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Allegiance {
    pub name: String,
    pub size: u32,
    /// Vassals, their vassals, and so on down.
    pub followers: u32,
    pub monarch: Member,
    /// It may be the monarch.
    pub patron: Option<Member>,
    pub member: Member,
    pub vassals: Vec<Member>,
    /// ACE sends none: `/motd` asks for it in words.
    pub message: Option<String>,
}

fn office_name(sent: &protocol::Allegiance, office: Office) -> String {
    let custom = sent.officer_titles.get((office.0 as usize).wrapping_sub(1)).filter(|title| !title.is_empty());
    custom.map_or_else(|| format!("{office:?}").to_lowercase(), ToString::to_string)
}

impl Allegiance {
    /// `None` if the viewer is in no allegiance, or alone in one.
    fn new(sent: &protocol::Allegiance, viewer: ObjectId) -> Option<Box<Self>> {
        let member = |member: &protocol::Member| Member {
            id: member.id,
            name: member.name.to_string(),
            level: member.level,
            rank: member.rank,
            online: member.online,
            experience_given: member.experience_given,
            office: sent.officers.get(member.id).map(|&office| office_name(sent, office)),
        };
        let monarch = sent.monarch.as_ref().filter(|_| !sent.members.is_empty())?;
        let find = |id| sent.members.iter().map(|(_, it)| it).chain([monarch]).find(|it| it.id == id).map(member);
        let patron = sent.members.iter().find(|(_, it)| it.id == viewer).and_then(|&(patron, _)| find(patron));
        let vassals = sent.members.iter().filter(|(patron, _)| *patron == viewer);
        let mut vassals: Vec<_> = vassals.map(|(_, vassal)| member(vassal)).collect();
        vassals.sort_by(|a, b| a.name.cmp(&b.name));
        Some(Box::new(Self {
            name: if sent.name.is_empty() { &monarch.name } else { &sent.name }.to_string(),
            size: sent.size,
            followers: sent.followers,
            monarch: member(monarch),
            patron,
            member: find(viewer)?,
            vassals,
            message: Some(sent.message_of_the_day.to_string()).filter(|message| !message.is_empty()),
        }))
    }

    /// Those with whom the member can break.
    pub(super) fn sworn(&self) -> impl Iterator<Item = &Member> {
        self.patron.iter().chain(&self.vassals)
    }

    pub(super) fn members(&self) -> impl Iterator<Item = &Member> {
        self.sworn().chain([&self.monarch])
    }

    /// Returns how to speak of them.
    fn set_online(&mut self, player: ObjectId, online: bool) -> String {
        let vassals = self.vassals.iter_mut().map(|vassal| ("vassal", vassal));
        let patron = self.patron.iter_mut().map(|patron| ("patron", patron));
        let mut title = "A member of your allegiance".to_owned();
        for (tie, member) in vassals.chain(patron).chain([("monarch", &mut self.monarch)]) {
            if member.id == player {
                member.online = online;
                title = format!("Your {tie} {}", member.name);
            }
        }
        title
    }
}

impl std::fmt::Display for Member {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} (rank {}, {})", self.name, self.rank, if self.online { "online" } else { "offline" })
    }
}

impl std::fmt::Display for Allegiance {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { name, size, followers, member, monarch, .. } = self;
        write!(
            f,
            "{member} is in the allegiance {name}. Members: {size}. Followers: {followers}.\nMonarch: {monarch}"
        )?;
        self.patron.iter().try_for_each(|patron| write!(f, "\nPatron: {patron}"))?;
        self.vassals.iter().try_for_each(|vassal| write!(f, "\nVassal: {vassal}"))
    }
}

pub(super) fn hear(ours: &mut Option<Box<Allegiance>>, event: &AllegianceEvent, me: ObjectId, outbox: &mut Outbox) {
    let before = ours.clone();
    match event {
        AllegianceEvent::AllegianceUpdate { allegiance, .. } => *ours = Allegiance::new(allegiance, me),
        AllegianceEvent::AllegianceUpdateDone { error } => outbox.show(Line::of_error(*error, "")),
        &AllegianceEvent::AllegianceLoginNotification { player, online } => {
            let title = ours.as_mut().map(|allegiance| allegiance.set_online(player, online));
            let what = if online { "come online" } else { "gone offline" };
            outbox.show(title.map(|title| Line::about(Topic::Allegiance, format_args!("{title} has {what}."))));
        }
        AllegianceEvent::AllegianceInfoResponse { player, allegiance } => {
            if let Some(allegiance) = Allegiance::new(allegiance, *player) {
                outbox.show(Line::about(Topic::Allegiance, &allegiance));
                outbox.emit(Event::AllegianceMember { allegiance });
            }
        }
    }
    if *ours != before {
        outbox.emit(Event::Allegiance { allegiance: ours.clone() });
    }
}

pub(super) fn ask_if_sworn(game: &mut Game) {
    let monarch = game.entities.player().and_then(|player| player.weenie().monarch);
    if monarch.is_some_and(|monarch| monarch != ObjectId::NONE) || game.sheet.count(RANK) > 0 {
        game.outbox.act(AllegianceAction::AllegianceUpdateRequest { panel_open: false });
    }
}

pub(super) fn swear(game: &mut Game, patron: ObjectId) -> Outcome {
    if let Some(patron) = game.society.allegiance().and_then(|allegiance| allegiance.patron.as_ref()) {
        return Err(format!("You are sworn to {} already.", patron.name).into());
    }
    let name = game.entities.get(patron).ok_or("They are no longer in sight.")?.name();
    game.outbox.show(Line::notice(format_args!("You offer your allegiance to {name}.")));
    game.outbox.act(AllegianceAction::SwearAllegiance { patron });
    Ok(())
}

pub(super) fn ask_to_break(game: &mut Game, player: ObjectId) -> Outcome {
    let sworn = game.society.allegiance().ok_or(NONE)?.sworn().find(|member| member.id == player);
    let question = format!("Break with {}?", sworn.ok_or("You can break only with your patron or a vassal.")?.name);
    items::ask_first(game, question, Command::BreakNow(player));
    Ok(())
}
