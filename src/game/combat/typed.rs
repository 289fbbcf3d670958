//! The commands and queries for fighting, dying and recalling.

use serde_json::{Value, json};

use super::{Command, Height, Mode, Recall, obey, targeting};
use crate::game::radar::Coordinates;
use crate::game::selection;
use crate::game::sheet::{self, Switch};
use crate::game::verb::first_word;
use crate::game::{Game, Line, Outcome, Query, Verb, items};
use crate::protocol::{PlayerAction, PositionProperty, SocialAction};
use crate::space::Position;

/// A function pointer cannot hold the destination, so each recall needs its own.
macro_rules! recall {
    ($names:expr, $place:ident, $help:literal) => {
        Verb { names: &$names, usage: "", help: $help, run: |game, _| obey(game, Command::Recall(Recall::$place)) }
    };
}

pub(in crate::game) const VERBS: &[Verb] = &[
    Verb {
        names: &["combat"],
        usage: "[melee|missile|magic]",
        help: "enter the combat mode that suits what you wield",
        run: combat,
    },
    Verb {
        names: &["peace"],
        usage: "",
        help: "leave combat mode",
        run: |game, _| obey(game, Command::Enter(Mode::Peace)),
    },
    Verb { names: &["attack"], usage: "[low|middle|high] [NAME]", help: "attack it, or the selection", run: attack },
    Verb {
        names: &["power", "accuracy"],
        usage: "PERCENT",
        help: "set how far the meter fills for a blow",
        run: power,
    },
    Verb {
        names: &["die"],
        usage: "",
        help: "kill your character, after a question",
        run: |game, _| {
            items::ask_first(game, "Do you really want to die? You may lose items, and will gain vitae.", Command::Die);
            Ok(())
        },
    },
    Verb { names: &["corpse", "cor"], usage: "", help: "say where you last died outdoors", run: corpse },
    Verb { names: &["permit"], usage: "add|remove NAME", help: "let a player loot your corpse", run: permit },
    Verb {
        names: &["consent"],
        usage: "on|off|who|clear|remove NAME",
        help: "accept, list or give up permissions to loot others' corpses",
        run: consent,
    },
    Verb {
        names: &["pklite", "pkl"],
        usage: "",
        help: "fight other such players, at no cost, until you die or log out",
        run: |game, _| {
            game.outbox.act(PlayerAction::EnterPkLite);
            Ok(())
        },
    },
    recall!(["lifestone", "ls", "lif"], Lifestone, "recall to your lifestone"),
    recall!(["marketplace", "mp", "mar"], Marketplace, "recall to the marketplace"),
    recall!(["hr", "hor"], House, "recall to your house"),
    recall!(["hom", "hoa"], Mansion, "recall to your allegiance's mansion"),
    recall!(["alh", "ah"], Hometown, "recall to your allegiance's home town"),
    recall!(["pkarena", "pka"], KillerArena, "recall to the player killers' arena"),
    recall!(["pklarena", "pla"], LiteArena, "recall to the player killer lite arena"),
];

pub(in crate::game) const QUERIES: &[Query] =
    &[Query { name: "combat", help: "the mode, the attack's settings and the last death outdoors", run: describe }];

fn combat(game: &mut Game, mode: &str) -> Outcome {
    let mode = if mode.is_empty() { Ok(Mode::suited_to(game.belongings())) } else { mode.parse() };
    obey(game, Command::Enter(mode.map_err(|_| "The modes are peace, melee, missile and magic.")?))
}

fn attack(game: &mut Game, text: &str) -> Outcome {
    let (word, rest) = first_word(text);
    let (height, name) = word.parse::<Height>().map_or((game.combat.height(), text), |height| (height, rest));
    if !name.is_empty() {
        let target = game.find_among(name, |entity| targeting::is_foe(game, entity))?;
        selection::select(game, Some(target));
    }
    obey(game, Command::Press(height))?;
    obey(game, Command::Release)
}

fn power(game: &mut Game, percent: &str) -> Outcome {
    let percent = percent.trim_end_matches('%').parse::<f32>().ok().filter(|percent| (0.0..=100.0).contains(percent));
    obey(game, Command::SetPower(percent.ok_or("Give a number from 0 to 100, as in /power 50.")? / 100.0))
}

fn last_death(game: &Game) -> Option<Position> {
    game.sheet.position(PositionProperty::LAST_OUTDOOR_DEATH)
}

fn corpse(game: &mut Game, _: &str) -> Outcome {
    let place = last_death(game).as_ref().and_then(Coordinates::of).ok_or("You have left no corpse outdoors.")?;
    game.outbox.show(Line::notice(format_args!("The last time you died outdoors, your corpse was at {place}.")));
    Ok(())
}

fn permit(game: &mut Game, text: &str) -> Outcome {
    let (word, name) = first_word(text);
    game.outbox.act(match &*word {
        "add" if !name.is_empty() => SocialAction::AddPlayerPermission { name: name.into() },
        "remove" if !name.is_empty() => SocialAction::RemovePlayerPermission { name: name.into() },
        _ => return Err("Say /permit add NAME or /permit remove NAME.".into()),
    });
    Ok(())
}

fn consent(game: &mut Game, text: &str) -> Outcome {
    let (word, name) = first_word(text);
    let action = match &*word {
        "on" | "off" => return set_consent(game, word == "on"),
        "who" => SocialAction::DisplayPlayerConsentList,
        "clear" => SocialAction::ClearPlayerConsentList,
        "remove" if !name.is_empty() => SocialAction::RemoveFromPlayerConsentList { name: name.into() },
        _ => return Err("Say /consent on, off, who, clear, or remove NAME.".into()),
    };
    game.outbox.act(action);
    Ok(())
}

fn set_consent(game: &mut Game, on: bool) -> Outcome {
    game.obey(sheet::Command::SetSwitch(Switch::AcceptLootPermits, on).into())?;
    let accept = if on { "accept" } else { "refuse" };
    game.outbox.show(Line::notice(format_args!("You now {accept} permission to loot others' corpses.")));
    Ok(())
}

fn describe(game: &Game, _: &str) -> Outcome<Value> {
    let combat = &game.combat;
    Ok(json!({
        "mode": combat.mode(),
        "height": combat.height(),
        "power": combat.power(),
        "opponent": combat.opponent(),
        "dead": combat.dead,
        "last_death": last_death(game),
    }))
}
