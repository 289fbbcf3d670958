//! Speaking on channels, and joining and leaving the rooms among them.

use strum::IntoEnumIterator;

use super::topic::Route;
use super::{Channel, Line};
use crate::game::sheet::{self, Switch};
use crate::game::{Game, Outcome};
use crate::protocol::{ChatAction, ChatEvent, ControlRequest, RoomKind, RoomLine, RoomMessage};

const OLTHOI_HERITAGES: [u32; 2] = [12, 13];

/// In UTF-16 units. ACE passes a longer line on with the wrong length, and then no client can read it.
const LONGEST_ROOM_LINE: usize = 255;

#[derive(Default)]
pub(super) struct Rooms {
    /// Those that the server has opened to the player.
    ids: Vec<(RoomKind, u32)>,
    requests_sent: u32,
}

impl Rooms {
    pub fn hear(&mut self, event: &ChatEvent) {
        if let ChatEvent::SetTurbineChatChannels {
            allegiance,
            general,
            trade,
            looking_for_group,
            roleplay,
            olthoi,
            society,
            ..
        } = *event
        {
            self.ids = vec![
                (RoomKind::ALLEGIANCE, allegiance),
                (RoomKind::GENERAL, general),
                (RoomKind::TRADE, trade),
                (RoomKind::LOOKING_FOR_GROUP, looking_for_group),
                (RoomKind::ROLEPLAY, roleplay),
                (RoomKind::OLTHOI, olthoi),
                (RoomKind::SOCIETY, society),
            ];
            self.ids.retain(|&(_, id)| id != 0);
        }
    }

    fn id(&self, kind: RoomKind) -> Option<u32> {
        self.ids.iter().find(|(known, _)| *known == kind).map(|&(_, id)| id)
    }

    fn request(&mut self, room: u32, line: RoomLine) -> ControlRequest {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        ControlRequest::TurbineChat(RoomMessage::say(self.requests_sent, room, line).into())
    }
}

/// The option by which the server knows whether to pass on a room's lines.
fn switch(channel: Channel) -> Option<Switch> {
    Some(match channel {
        Channel::Allegiance => Switch::HearAllegiance,
        Channel::General => Switch::HearGeneral,
        Channel::Trade => Switch::HearTrade,
        Channel::Lfg => Switch::HearLfg,
        Channel::Roleplay => Switch::HearRoleplay,
        Channel::Society => Switch::HearSociety,
        _ => return None,
    })
}

/// The id of a room that the player may speak in.
fn open_room(game: &Game, channel: Channel, kind: RoomKind) -> Outcome<u32> {
    if switch(channel).is_some_and(|switch| !game.sheet.is_on(switch)) {
        let name = channel.to_string().to_lowercase();
        return Err(format!("That was not sent: you have left the {channel} channel. /join {name} rejoins it.").into());
    }
    // ACE gives everybody the id of the Olthoi's room, and drops what others say there.
    let is_barred = channel == Channel::Olthoi && !OLTHOI_HERITAGES.contains(&game.sheet.heritage());
    let id = game.chat.rooms.id(kind).filter(|_| !is_barred);
    id.ok_or_else(|| format!("That was not sent: the {channel} channel is not open to you.").into())
}

pub(super) fn send(game: &mut Game, channel: Channel, text: &str) -> Outcome {
    match channel.route().ok_or("That channel can only be heard.")? {
        Route::Relay(channel) => game.outbox.act(ChatAction::ChatChannel { channel, text: text.into() }),
        Route::Room(_) if text.encode_utf16().nth(LONGEST_ROOM_LINE).is_some() => {
            return Err("That was not sent: a line in a room can hold 255 characters at most.".into());
        }
        Route::Room(kind) => {
            let room = open_room(game, channel, kind)?;
            let sender = game.player_id();
            game.outbox.send(game.chat.rooms.request(room, RoomLine { text: text.into(), sender, result: 0, kind }));
        }
    }
    Ok(())
}

/// The rooms that the player is in.
pub fn joined(game: &Game) -> impl Iterator<Item = Channel> {
    Channel::iter().filter(|&channel| match channel.route() {
        Some(Route::Room(kind)) => open_room(game, channel, kind).is_ok(),
        _ => false,
    })
}

pub(in crate::game) fn listen(game: &mut Game, name: &str, on: bool) -> Outcome {
    if name.is_empty() {
        let names: Vec<_> = joined(game).map(|channel| channel.to_string()).collect();
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        game.outbox.show(Line::notice(format_args!("Your rooms: {names}.")));
        return Ok(());
    }
    let switch = Channel::named(name).and_then(switch);
    let switch = switch.ok_or("The rooms are allegiance, general, trade, lfg, roleplay and society.")?;
    game.obey(sheet::Command::SetSwitch(switch, on).into())
}
