//! `/allegiance`. The server checks who has the authority, and answers in words.

use super::family::{act, pick, stranger};
use super::{Command, allegiance};
use crate::game::chat::{self, Channel};
use crate::game::combat::{self, Recall};
use crate::game::verb::{first_word, verb};
use crate::game::{Game, Outcome, Verb};
use crate::protocol::AllegianceAction::*;
use crate::protocol::{LockAction, MansionAction, Office};

pub(super) const WORDS: &[Verb] = &[
    verb(&[""], "", "show your monarch, patron and vassals", |game, _| {
        super::tell_player(game, game.society.allegiance().ok_or(allegiance::NONE)?.to_string())
    }),
    verb(&["swear"], "[PLAYER]", "offer to be their vassal", |game, it| allegiance::swear(game, stranger(game, it)?)),
    verb(&["break"], "[PLAYER]", "break with your patron or a vassal", break_with),
    verb(&["info"], "NAME", "show where a member stands", |game, it| {
        act(game, AllegianceInfoRequest { name: it.into() })
    }),
    verb(&["hometown", "ho"], "", "recall to the hometown", |game, _| {
        game.obey(combat::Command::Recall(Recall::Hometown).into())
    }),
    verb(&["broadcast", "br"], "TEXT", "speak to every member", |game, text| {
        chat::speak_on(game, Channel::AllegianceBroadcast, text)
    }),
    verb(&["motd"], "", "show the message of the day", |game, _| act(game, QueryMotd)),
    verb(&["motd set"], "TEXT", "change it", |game, text| act(game, SetMotd { text: text.into() })),
    verb(&["motd clear"], "", "remove it", |game, _| act(game, ClearMotd)),
    verb(&["name"], "", "show the allegiance's name", |game, _| act(game, QueryAllegianceName)),
    verb(&["name set"], "NAME", "change it", |game, name| act(game, SetAllegianceName { name: name.into() })),
    verb(&["name clear"], "", "remove it", |game, _| act(game, ClearAllegianceName)),
    verb(&["officer", "officer list"], "", "list the officers", |game, _| act(game, ListAllegianceOfficers)),
    verb(&["officer add", "officer set"], "OFFICE NAME", "make a speaker, seneschal or castellan", |game, text| {
        let (office, name) = office_and_rest(text)?;
        act(game, SetAllegianceOfficer { name: name.into(), office })
    }),
    verb(&["officer remove"], "NAME", "relieve one", |game, it| act(game, RemoveAllegianceOfficer { name: it.into() })),
    verb(&["officer clear"], "", "relieve them all", |game, _| act(game, ClearAllegianceOfficers)),
    verb(&["title", "title list"], "", "list the offices' titles", |game, _| act(game, ListAllegianceOfficerTitles)),
    verb(&["title set"], "OFFICE TITLE", "rename an office", |game, text| {
        let (office, title) = office_and_rest(text)?;
        act(game, SetAllegianceOfficerTitle { office, title: title.into() })
    }),
    verb(&["title clear"], "", "restore the usual titles", |game, _| act(game, ClearAllegianceOfficerTitles)),
    verb(&["boot"], "NAME", "expel a member", |game, name| boot(game, name, false)),
    verb(&["boot -account"], "NAME", "expel all of their characters", |game, name| boot(game, name, true)),
    verb(&["ban", "ban list"], "", "list the bans", |game, _| act(game, ListAllegianceBans)),
    verb(&["ban add"], "NAME", "ban a player", |game, name| act(game, AddAllegianceBan { name: name.into() })),
    verb(&["ban remove"], "NAME", "lift a ban", |game, name| act(game, RemoveAllegianceBan { name: name.into() })),
    verb(&["chat"], "on|off", "listen to the allegiance's room, or stop", |game, text| {
        chat::listen(game, "allegiance", chat::on_or_off(text)?)
    }),
    verb(&["chat kick"], "NAME[, REASON]", "put a member out of the room", |game, text| {
        let (name, reason) = text.split_once(',').unwrap_or((text, "No reason given."));
        act(game, AllegianceChatBoot { name: name.trim().into(), reason: reason.trim().into() })
    }),
    verb(&["chat gag"], "NAME", "silence a member for five minutes", |game, name| gag(game, name, true)),
    verb(&["chat ungag"], "NAME", "let them speak again", |game, name| gag(game, name, false)),
    verb(&["lock", "lock check"], "", "show whether new members are let in", |game, _| lock(game, LockAction::CHECK)),
    verb(&["lock on"], "", "take only approved vassals", |game, _| lock(game, LockAction::LOCK)),
    verb(&["lock off"], "", "take anybody", |game, _| lock(game, LockAction::UNLOCK)),
    verb(&["lock toggle"], "", "change between the two", |game, _| lock(game, LockAction::TOGGLE)),
    verb(&["lock bypass"], "[NAME]", "approve a player, or list those approved", |game, name| match name {
        "" => lock(game, LockAction::LIST_APPROVED),
        _ => act(game, SetAllegianceApprovedVassal { name: name.into() }),
    }),
    verb(&["lock bypass clear"], "", "withdraw the approvals", |game, _| lock(game, LockAction::CLEAR_APPROVED)),
    verb(&["house"], "", "show who may use the mansion", |game, _| mansion(game, MansionAction::CHECK)),
    verb(&["house guest open"], "", "let members in", |game, _| mansion(game, MansionAction::OPEN_TO_GUESTS)),
    verb(&["house guest close"], "", "keep them out", |game, _| mansion(game, MansionAction::CLOSE_TO_GUESTS)),
    verb(&["house storage open"], "", "let them use its chests", |game, _| mansion(game, MansionAction::OPEN_STORAGE)),
    verb(&["house storage close"], "", "stop them", |game, _| mansion(game, MansionAction::CLOSE_STORAGE)),
];

fn break_with(game: &mut Game, text: &str) -> Outcome {
    let sworn = game.society.allegiance().ok_or(allegiance::NONE)?.sworn();
    let player = pick(game, text, sworn.map(|member| (member.id, &*member.name)), "your patron or a vassal")?;
    super::obey(game, Command::Break(player))
}

fn office_and_rest(text: &str) -> Outcome<(Office, &str)> {
    let (office, rest) = first_word(text);
    match (&*office, rest.is_empty()) {
        ("1" | "speaker", false) => Ok((Office::SPEAKER, rest)),
        ("2" | "seneschal", false) => Ok((Office::SENESCHAL, rest)),
        ("3" | "castellan", false) => Ok((Office::CASTELLAN, rest)),
        _ => Err("Give the office (speaker, seneschal or castellan, or 1 to 3), and then the name.".into()),
    }
}

fn boot(game: &mut Game, name: &str, whole_account: bool) -> Outcome {
    act(game, BreakAllegianceBoot { name: name.into(), whole_account })
}

fn gag(game: &mut Game, name: &str, gagged: bool) -> Outcome {
    act(game, AllegianceChatGag { name: name.into(), gagged })
}

fn lock(game: &mut Game, action: LockAction) -> Outcome {
    act(game, DoAllegianceLockAction { action })
}

fn mansion(game: &mut Game, action: MansionAction) -> Outcome {
    act(game, DoAllegianceHouseAction { action })
}
