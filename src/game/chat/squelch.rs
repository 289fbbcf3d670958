//! Whom and what the player has chosen not to hear. The server keeps the list.

use serde::Serialize;

use crate::codec::ObjectId;
use crate::game::verb::first_word;
use crate::game::{Game, Line, Outcome};
use crate::protocol::{self, ChatKind, SocialAction, Table};

/// The types of message that the server can hold back.
const KINDS: [ChatKind; 14] = [
    ChatKind::SPEECH,
    ChatKind::TELL,
    ChatKind::COMBAT,
    ChatKind::MAGIC,
    ChatKind::EMOTE,
    ChatKind::APPRAISAL,
    ChatKind::SPELLCASTING,
    ChatKind::ALLEGIANCE,
    ChatKind::FELLOWSHIP,
    ChatKind::COMBAT_ENEMY,
    ChatKind::COMBAT_SELF,
    ChatKind::RECALL,
    ChatKind::CRAFT,
    ChatKind::SALVAGING,
];

/// A set of message types.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Kinds(u32);

impl Kinds {
    fn of(squelch: &protocol::Squelch) -> Self {
        Self(squelch.kinds.first().copied().unwrap_or(0))
    }

    fn holds(self, kind: ChatKind) -> bool {
        KINDS.contains(&kind) && self.0 & (1 << kind.0) != 0
    }

    fn names(self) -> Vec<String> {
        KINDS.into_iter().filter(|&kind| self.holds(kind)).map(|kind| format!("{kind:?}").to_lowercase()).collect()
    }
}

impl std::fmt::Display for Kinds {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.names() {
            names if names.is_empty() => f.write_str("nothing"),
            names if names.len() == KINDS.len() => f.write_str("everything"),
            names => f.write_str(&names.join(", ")),
        }
    }
}

impl Serialize for Kinds {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.names().serialize(serializer)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Squelched {
    pub id: ObjectId,
    pub name: String,
    pub whole_account: bool,
    pub types: Kinds,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Squelches {
    /// By name.
    pub players: Vec<Squelched>,
    /// What is heard from nobody.
    pub filtered: Kinds,
}

impl Squelches {
    pub(super) fn new(characters: &Table<ObjectId, protocol::Squelch>, everyone: &protocol::Squelch) -> Self {
        let player = |(id, squelch): &(ObjectId, protocol::Squelch)| Squelched {
            id: *id,
            name: squelch.name.to_string(),
            whole_account: squelch.whole_account,
            types: Kinds::of(squelch),
        };
        let mut players: Vec<_> = characters.iter().map(player).collect();
        players.sort_by(|a, b| a.name.cmp(&b.name));
        Self { players, filtered: Kinds::of(everyone) }
    }

    pub(super) fn mutes(&self, speaker: ObjectId, kind: ChatKind) -> bool {
        let mutes = |player: &Squelched| player.id == speaker && (player.whole_account || player.types.holds(kind));
        self.filtered.holds(kind) || self.players.iter().any(mutes)
    }
}

impl std::fmt::Display for Squelches {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        for Squelched { name, whole_account, types, .. } in &self.players {
            writeln!(f, "Squelched from {name}{}: {types}.", if *whole_account { "'s account" } else { "" })?;
        }
        write!(f, "Filtered from everybody: {}.", self.filtered)
    }
}

fn kind_named(name: &str) -> Outcome<ChatKind> {
    let kind = KINDS.into_iter().find(|kind| kind.name().is_some_and(|known| known.eq_ignore_ascii_case(name)));
    kind.ok_or_else(|| format!("\"{name}\" is not a type of message. /messagetypes lists them.").into())
}

fn list(game: &mut Game) -> Outcome {
    game.outbox.show(Line::notice(&game.chat.squelches));
    Ok(())
}

pub(super) fn list_kinds(game: &mut Game, _: &str) -> Outcome {
    game.outbox.show(Line::notice(format_args!("Types of message: {}.", Kinds(u32::MAX).names().join(", "))));
    Ok(())
}

/// Takes `[-account] [-TYPE]... NAME`, in which `-reply` can stand for the last teller's name.
pub(super) fn squelch(game: &mut Game, mut text: &str, squelched: bool) -> Outcome {
    if text.is_empty() {
        return list(game);
    }
    let (mut whole_account, mut kinds, mut teller) = (false, Vec::new(), None);
    while let Some((flag, rest)) = text.strip_prefix('-').map(first_word) {
        match &*flag {
            "account" => whole_account = true,
            "reply" => teller = game.chat.last_teller(),
            name => kinds.push(kind_named(name)?),
        }
        text = rest;
    }
    let name = Some(text).filter(|name| !name.is_empty()).or(teller).ok_or("Give the name of a player.")?;
    let name = crate::codec::Text::from(name);
    if whole_account {
        game.outbox.act(SocialAction::ModifyAccountSquelch { squelched, name });
        return Ok(());
    }
    for &kind in if kinds.is_empty() { &[ChatKind::ALL][..] } else { &kinds } {
        let (character, name) = (ObjectId::NONE, name.clone());
        game.outbox.act(SocialAction::ModifyCharacterSquelch { squelched, character, name, kind });
    }
    Ok(())
}

pub(super) fn filter(game: &mut Game, text: &str, squelched: bool) -> Outcome {
    let names = text.split_whitespace().map(|name| name.trim_start_matches('-'));
    let kinds = names.map(kind_named).collect::<Outcome<Vec<_>>>()?;
    if kinds.is_empty() {
        return list(game);
    }
    kinds.into_iter().for_each(|kind| game.outbox.act(SocialAction::ModifyGlobalSquelch { squelched, kind }));
    Ok(())
}
