//! The sheet's slash commands. Their names keep clear of the server's own, such as `@raise` and `@contract`.

use strum::IntoEnumIterator;

use super::{Command, Stat, Switch, choose, title_name};
use crate::game::verb::first_word;
use crate::game::{Game, Line, Outcome, Verb};
use crate::protocol::PlayerAction;

pub(in crate::game) const VERBS: &[Verb] = &[
    Verb {
        names: &["spend"],
        usage: "NAME [RANKS]",
        help: "spend experience on an attribute, a vital or a skill",
        run: raise,
    },
    Verb { names: &["train"], usage: "SKILL", help: "spend skill credits to train a skill", run: train },
    Verb { names: &["title"], usage: "[TITLE]", help: "list your titles, or go by one", run: title },
    Verb { names: &["contracts"], usage: "[abandon NAME]", help: "list your contracts, or give one up", run: contract },
    Verb {
        names: &["option", "options"],
        usage: "[NAME [on|off]]",
        help: "list the options that the server keeps, or show or set one",
        run: option,
    },
    Verb {
        names: &["age"],
        usage: "",
        help: "say how long you have played this character",
        run: |game, _| ask(game, PlayerAction::QueryAge { name: "".into() }),
    },
    Verb {
        names: &["birth"],
        usage: "",
        help: "say when this character was made",
        run: |game, _| ask(game, PlayerAction::QueryBirth { name: "".into() }),
    },
];

fn raise(game: &mut Game, text: &str) -> Outcome {
    let counted = text.rsplit_once(' ').and_then(|(name, ranks)| Some((name, ranks.parse().ok()?)));
    let (name, ranks) = counted.unwrap_or((text, 1));
    if ranks == 0 {
        return Err("Give a number of ranks from 1 up.".into());
    }
    let stats = Stat::attributes_and_vitals().chain(game.figures().skills().map(Stat::Skill));
    let stat = choose("attribute, vital or skill", name, stats.map(|stat| (stat, stat.name(&game.tables))))?;
    super::obey(game, Command::Raise { stat, ranks })
}

fn train(game: &mut Game, name: &str) -> Outcome {
    let skills = game.figures().skills().map(|skill| (skill, Stat::Skill(skill).name(&game.tables)));
    let skill = choose("skill", name, skills)?;
    super::obey(game, Command::Train(skill))
}

fn title(game: &mut Game, name: &str) -> Outcome {
    let titles: Vec<_> = game.sheet.titles().map(|title| (title, title_name(&game.tables, title))).collect();
    if name.is_empty() {
        let lines = titles.into_iter().map(|(_, name)| name.into_owned()).collect();
        return list(game, lines, "You have no titles.");
    }
    let title = choose("title of yours", name, titles)?;
    super::obey(game, Command::ShowTitle(title))
}

fn contract(game: &mut Game, text: &str) -> Outcome {
    let quests = game.figures().quests();
    match first_word(text) {
        (word, _) if word.is_empty() => {
            let lines = quests.map(|quest| format!("{}: {}", quest.name, quest.status())).collect();
            list(game, lines, "You have no contracts.")
        }
        (word, name) if word == "abandon" => {
            let contract = choose("contract of yours", name, quests.map(|quest| (quest.id, quest.name)))?;
            super::obey(game, Command::AbandonContract(contract))
        }
        _ => Err("/contracts lists them, and /contracts abandon NAME gives one up.".into()),
    }
}

fn option(game: &mut Game, text: &str) -> Outcome {
    let (name, setting) = match text.rsplit_once(' ') {
        Some((name, word)) if word.eq_ignore_ascii_case("on") => (name, Some(true)),
        Some((name, word)) if word.eq_ignore_ascii_case("off") => (name, Some(false)),
        _ => (text, None),
    };
    let mut switches: Vec<_> = Switch::iter().collect();
    if !name.is_empty() {
        let switch = choose("option", name, Switch::iter().map(|switch| (switch, switch.name())))?;
        setting.into_iter().for_each(|on| game.sheet.switches.set(switch, on, &mut game.outbox));
        switches = vec![switch];
    }
    let state = |switch| if game.sheet.is_on(switch) { "on" } else { "off" };
    let lines: Vec<_> =
        switches.into_iter().map(|it| format!("{} is {}: {}", it.name(), state(it), it.label())).collect();
    game.outbox.show(Line::notice(lines.join("\n")));
    Ok(())
}

fn list(game: &mut Game, lines: Vec<String>, if_none: &str) -> Outcome {
    game.outbox.show(Line::notice(if lines.is_empty() { if_none.into() } else { lines.join("\n") }));
    Ok(())
}

fn ask(game: &mut Game, action: PlayerAction) -> Outcome {
    game.outbox.act(action);
    Ok(())
}
