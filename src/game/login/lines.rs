//! The lobby's slash commands and queries. Their names keep clear of the server's own, such as `@create`.

use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::design::NOTHING_OFFERED;
use super::lobby::plain_name;
use super::{Command, Design, Feature, Stage, obey};
use crate::codec::ObjectId;
use crate::game::sheet::{Stat, Training, choose};
use crate::game::verb::first_word;
use crate::game::{Game, Line, Outcome, Query, Tables, Verb};

pub(in crate::game) const VERBS: &[Verb] = &[
    Verb { names: &["characters"], usage: "", help: "leave the world for the list of characters", run: characters },
    Verb {
        names: &["enter"],
        usage: "NAME",
        help: "play a character from the list",
        run: |game, name| obey(game, Command::Choose(named(game, name, false)?)),
    },
    Verb {
        names: &["newchar"],
        usage: "NAME[, CHOICE VALUE]...",
        help: "make a character and play it; /query creation lists the choices",
        run: |game, text| obey(game, Command::Create(design(&game.tables, text)?.into())),
    },
    Verb { names: &["deletechar"], usage: "NAME, confirm", help: "delete a character", run: delete },
    Verb {
        names: &["restorechar"],
        usage: "NAME",
        help: "bring back a character that was lately deleted",
        run: |game, name| obey(game, Command::Restore(named(game, name, true)?)),
    },
];

pub(in crate::game) const QUERIES: &[Query] = &[
    Query { name: "characters", help: "the account's characters", run: |game, _| Ok(json!(game.login.lobby())) },
    Query { name: "creation", help: "what /newchar would make of the same words, and its choices", run: creation },
];

fn characters(game: &mut Game, _: &str) -> Outcome {
    let Stage::Choosing(lobby) = game.login.stage() else { return obey(game, Command::Leave) };
    game.outbox.show(Line::notice(lobby));
    Ok(())
}

/// Only the whole name will do, since a guess could delete the wrong one. ACE frees the name of a deleted character
/// at once, so a list can hold it twice: `deleted` says which is meant then.
fn named(game: &Game, name: &str, deleted: bool) -> Outcome<ObjectId> {
    let namesakes = game.login.lobby().characters.iter().filter(|it| plain_name(&it.name) == plain_name(name));
    let found = namesakes.min_by_key(|it| it.deleted != deleted);
    Ok(found.ok_or_else(|| format!("This account has no character named \"{name}\"."))?.guid)
}

fn delete(game: &mut Game, text: &str) -> Outcome {
    let (name, word) = text.split_once(',').unwrap_or((text, ""));
    let character = named(game, name, false)?;
    if !word.trim().eq_ignore_ascii_case("confirm") {
        return Err(format!("To delete {name} and all that it owns, type /deletechar {name}, confirm").into());
    }
    obey(game, Command::Delete(character))
}

fn design(tables: &Tables, text: &str) -> Outcome<Design> {
    let mut parts = text.split(',').map(str::trim);
    let first = Design::new(tables).ok_or(NOTHING_OFFERED)?;
    let mut design = Design { name: parts.next().unwrap_or_default().into(), ..first };
    parts.try_for_each(|choice| amend(&mut design, tables, choice))?;
    Ok(design)
}

fn amend(design: &mut Design, tables: &Tables, choice: &str) -> Outcome {
    let (word, value) = first_word(choice);
    let draft = design.draft(tables).ok_or(NOTHING_OFFERED)?;
    let skill = || choose("skill", value, draft.skills().map(|skill| (skill, Stat::Skill(skill).name(tables))));
    match &*word {
        "untrain" => _ = design.skills.insert(skill()?, Training::UNTRAINED),
        "train" => _ = design.skills.insert(skill()?, Training::TRAINED),
        "specialize" | "specialise" => _ = design.skills.insert(skill()?, Training::SPECIALISED),
        "heritage" => design.set_heritage(tables, choose("heritage", value, draft.heritages())?),
        "sex" => design.gender = choose("sex", value, draft.sexes())?,
        "template" => design.set_template(tables, choose("template", value, draft.templates())?),
        "town" => design.town = choose("town", value, draft.towns())?,
        _ => {
            let numbered = choice.rsplit_once(' ').and_then(|(name, number)| Some((name, number.parse().ok()?)));
            let (name, number) = numbered
                .ok_or_else(|| format!("\"{choice}\" is not a choice, such as \"sex female\" or \"focus 60\"."))?;
            return set_number(design, tables, name, number);
        }
    }
    Ok(())
}

fn set_number(design: &mut Design, tables: &Tables, name: &str, number: u32) -> Outcome {
    enum Field {
        Attribute(usize),
        Feature(Feature),
        Random,
    }
    let attributes = Stat::ATTRIBUTES.into_iter().map(|it| Stat::Attribute(it).name(tables));
    let attributes = attributes.enumerate().map(|(place, name)| (Field::Attribute(place), name));
    let features = Feature::iter().map(|feature| (Field::Feature(feature), <&str>::from(feature).into()));
    match choose("choice", name, attributes.chain(features).chain([(Field::Random, "random".into())]))? {
        Field::Attribute(place) => design.attributes[place] = number,
        Field::Random => design.shuffle(tables, number.into()),
        Field::Feature(feature) => {
            let count = design.draft(tables).map_or(0, |draft| draft.count(feature));
            let pick = (number as usize).checked_sub(1).filter(|&pick| pick < count);
            design.picks[feature as usize] = pick.ok_or_else(|| format!("Choose {name} from 1 to {count}."))?;
        }
    }
    Ok(())
}

fn creation(game: &Game, text: &str) -> Outcome<Value> {
    fn names<'a, T>(choices: impl IntoIterator<Item = (T, &'a str)>) -> Value {
        choices.into_iter().map(|(_, name)| name).collect()
    }
    let tables = &game.tables;
    let design = design(tables, text)?;
    let draft = design.draft(tables).ok_or(NOTHING_OFFERED)?;
    let stats = Stat::attributes_and_vitals().chain(draft.skills().map(Stat::Skill));
    let costs = |skill| [Training::TRAINED, Training::SPECIALISED].map(|training| draft.cost(skill, training));
    Ok(json!({
        "heritage": names(draft.heritages()),
        "sex": names(draft.sexes()),
        "template": names(draft.templates()),
        "town": names(draft.towns()),
        "looks": Value::from_iter(Feature::iter().map(|feature| (<&str>::from(feature), draft.count(feature)))),
        "costs": Value::from_iter(draft.skills().map(|skill| (Stat::Skill(skill).name(tables), costs(skill)))),
        "values": Value::from_iter(stats.map(|stat| (stat.name(tables), draft.value(stat)))),
        "points_left": draft.points_left(),
        "credits_left": draft.credits_left(),
        "problem": draft.check().err().map(|problem| problem.to_string()),
    }))
}
