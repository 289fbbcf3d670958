//! The commands for speaking, and for choosing what to hear.

use super::privacy::{self, REPLY, RETELL, TELL};
use super::{Channel, Line, Topic, pose, rooms, squelch};
use crate::codec::ObjectId;
use crate::game::verb::{first_word, verb};
use crate::game::{Game, Outcome, Verb};
use crate::protocol::{ChatAction, ChatKind, SocialAction};

const fn channel(names: &'static [&'static str], help: &'static str, run: fn(&mut Game, &str) -> Outcome) -> Verb {
    Verb { names, usage: "TEXT", help, run }
}

pub(in crate::game) const VERBS: &[Verb] = &[
    verb(&["say", "s"], "TEXT", "speak to those nearby; *wave* in it acts an emote", say),
    verb(TELL, "NAME, TEXT", "speak to one player, or by its id to a creature", tell),
    verb(REPLY, "TEXT", "answer the last tell", reply),
    verb(RETELL, "TEXT", "speak again to the last player that you told", retell),
    verb(&["emote", "e", "me", "em"], "TEXT", "describe what you do", emote),
    verb(&["emotes"], "", "list the emotes that go between asterisks", pose::list),
    verb(&["pose"], "NAME", "stand, sit, crouch, lie, cry, laugh, cheer, wave or point", pose),
    verb(&["afk"], "[on|off|msg TEXT]", "tell those who write that you are away", afk),
    channel(&["f", "fellow", "g", "group"], "speak to your fellowship", |game, it| {
        speak_on(game, Channel::Fellowship, it)
    }),
    channel(&["a", "guild", "gu"], "speak to your allegiance", |game, it| speak_on(game, Channel::Allegiance, it)),
    channel(&["ab"], "broadcast to your allegiance", |game, it| speak_on(game, Channel::AllegianceBroadcast, it)),
    channel(&["m", "monarch"], "speak to your monarch", |game, it| speak_on(game, Channel::Monarch, it)),
    channel(&["p", "patron"], "speak to your patron", |game, it| speak_on(game, Channel::Patron, it)),
    channel(&["v", "vassals"], "speak to your vassals", |game, it| speak_on(game, Channel::Vassals, it)),
    channel(&["c", "covassals"], "speak to your patron and their vassals", |game, it| {
        speak_on(game, Channel::CoVassals, it)
    }),
    channel(&["general", "cg"], "speak in the general room", |game, it| speak_on(game, Channel::General, it)),
    channel(&["trade", "ct"], "speak in the trade room", |game, it| speak_on(game, Channel::Trade, it)),
    channel(&["lfg", "clfg"], "speak in the room for finding a group", |game, it| speak_on(game, Channel::Lfg, it)),
    channel(&["roleplay", "crp"], "speak in the roleplay room", |game, it| speak_on(game, Channel::Roleplay, it)),
    channel(&["society", "soc"], "speak to your society", |game, it| speak_on(game, Channel::Society, it)),
    channel(&["olthoi", "o"], "speak to the other Olthoi", |game, it| speak_on(game, Channel::Olthoi, it)),
    verb(&["staff"], "CHANNEL TEXT", "speak on abuse, admin, audit, advocate, sentinel or help", staff),
    verb(&["join"], "[ROOM]", "listen to a room", |game, it| rooms::listen(game, it, true)),
    verb(&["leave"], "ROOM", "stop listening", |game, it| rooms::listen(game, it, false)),
    verb(
        &["squelch"],
        "[-account] [-TYPE]... [NAME]",
        "stop hearing a player, or with -reply the last teller; alone, list the squelches",
        |game, text| squelch::squelch(game, text, true),
    ),
    verb(&["unsquelch"], "[-account] [-TYPE]... NAME", "hear a player again", |game, text| {
        squelch::squelch(game, text, false)
    }),
    verb(&["filter"], "[TYPE]...", "stop hearing a type of message from anybody", |game, text| {
        squelch::filter(game, text, true)
    }),
    verb(&["unfilter"], "TYPE...", "hear a type of message again", |game, text| squelch::filter(game, text, false)),
    verb(&["messagetypes"], "", "list the types for /squelch and /filter", squelch::list_kinds),
    verb(&["chat"], "on|off", "hear speech, or not", |game, text| filter(game, ChatKind::SPEECH, !on_or_off(text)?)),
    verb(&["notell"], "on|off", "refuse all tells, or take them again", |game, text| {
        filter(game, ChatKind::TELL, on_or_off(text)?)
    }),
    verb(&["clear"], "", "empty the chat windows", clear),
    verb(&["version"], "", "show the client's version", version),
];

/// A line that is not a command.
pub(in crate::game) fn speak(game: &mut Game, line: &str) -> Outcome {
    let line = public(game, line)?;
    // A smiley such as ":)" is speech.
    match line.strip_prefix(':').filter(|text| text.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2) {
        Some(text) => emote(game, text),
        None => say(game, line),
    }
}

/// A command that the client does not know, without its first character.
pub(in crate::game) fn command_server(game: &mut Game, command: &str) -> Outcome {
    game.outbox.act(ChatAction::Talk { text: format!("@{command}").into() });
    Ok(())
}

pub(in crate::game) fn on_or_off(text: &str) -> Outcome<bool> {
    match &*text.to_lowercase() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err("Follow that with on or off.".into()),
    }
}

/// The text, if it is fit for many ears.
fn public<'a>(game: &Game, text: &'a str) -> Outcome<&'a str> {
    if privacy::is_stray_tell(text, game.character().unwrap_or_default(), |name| is_known(game, name)) {
        return Err("That was not sent: it looks like a tell. To show the command to others, put it in quotes.".into());
    }
    Ok(text)
}

fn is_known(game: &Game, name: &str) -> bool {
    let in_sight = game.entities.iter().filter(|it| it.id().is_player()).map(|it| it.name());
    let written_to = game.chat.last_teller().into_iter().chain(game.chat.last_told.as_deref());
    in_sight.chain(written_to).chain(game.society.names()).any(|known| super::is_same_name(known, name))
}

fn say(game: &mut Game, text: &str) -> Outcome {
    let text = pose::act_out(game, text);
    if !text.is_empty() {
        game.outbox.act(ChatAction::Talk { text: text.into() });
    }
    Ok(())
}

fn emote(game: &mut Game, text: &str) -> Outcome {
    if !public(game, text)?.is_empty() {
        game.outbox.act(ChatAction::Emote { text: text.into() });
    }
    Ok(())
}

fn pose(game: &mut Game, name: &str) -> Outcome {
    pose::strike(game, name.parse().map_err(|_| "There is no such pose. /help pose lists them.")?)
}

pub(in crate::game) fn speak_on(game: &mut Game, channel: Channel, text: &str) -> Outcome {
    if public(game, text)?.is_empty() { Ok(()) } else { rooms::send(game, channel, text) }
}

fn staff(game: &mut Game, text: &str) -> Outcome {
    let (name, text) = first_word(text);
    let channel = Channel::named(&name).filter(|channel| channel.topic() == Topic::Staff);
    speak_on(game, channel.ok_or("The staff's channels are abuse, admin, audit, advocate, sentinel and help.")?, text)
}

fn tell(game: &mut Game, rest: &str) -> Outcome {
    let parts = rest.split_once(',').map(|(name, text)| (name.trim(), text.trim()));
    let parts = parts.filter(|(name, text)| !name.is_empty() && !text.is_empty());
    let (name, text) = parts.ok_or("That was not sent: a tell needs a comma, as in /tell Name, text")?;
    whisper(game, name.to_owned(), text)
}

fn reply(game: &mut Game, text: &str) -> Outcome {
    let name = game.chat.last_teller.clone().ok_or("That was not sent: nobody has sent you a tell yet.")?;
    whisper(game, name, text)
}

fn retell(game: &mut Game, text: &str) -> Outcome {
    let name = game.chat.last_told.clone().ok_or("That was not sent: you have not sent a tell yet.")?;
    whisper(game, name, text)
}

fn whisper(game: &mut Game, to: String, text: &str) -> Outcome {
    match to.strip_prefix("0x").and_then(|id| id.parse::<ObjectId>().ok()) {
        _ if text.is_empty() => return Ok(()),
        Some(target) if game.entities.get(target).is_none() => return Err("That was not sent: they have gone.".into()),
        Some(target) => game.outbox.act(ChatAction::TalkDirect { text: text.into(), target }),
        None => game.outbox.act(ChatAction::Tell { text: text.into(), target_name: to.as_str().into() }),
    }
    game.chat.last_told = Some(to);
    Ok(())
}

fn afk(game: &mut Game, text: &str) -> Outcome {
    let (message, away) = match first_word(text) {
        (word, "") if word.is_empty() => (None, Some(!game.chat.is_away)),
        (word, "") if word == "on" || word == "off" => (None, Some(word == "on")),
        (word, message) if word == "msg" => (Some(message), None),
        _ => (Some(text), Some(true)),
    };
    if let Some(message) = message {
        game.outbox.act(ChatAction::SetAfkMessage { text: message.into() });
    }
    if let Some(away) = away {
        game.outbox.act(ChatAction::SetAfkMode { away });
    }
    Ok(())
}

fn filter(game: &mut Game, kind: ChatKind, squelched: bool) -> Outcome {
    game.outbox.act(SocialAction::ModifyGlobalSquelch { squelched, kind });
    Ok(())
}

fn clear(game: &mut Game, _: &str) -> Outcome {
    game.chat.scrollback.take();
    Ok(())
}

fn version(game: &mut Game, _: &str) -> Outcome {
    game.outbox.show(Line::notice(concat!("This is acdream ", env!("CARGO_PKG_VERSION"), ".")));
    Ok(())
}
