//! The sheet as JSON.

use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::{Effect, Figure, Quest, Stat, Switch, Training, gender_name, heritage_name, title_name};
use crate::game::{Game, Outcome, Query};

pub(in crate::game) const QUERIES: &[Query] = &[
    Query { name: "sheet", help: "level, experience, credits, burden, pyreals, vitae and augmentations", run: sheet },
    Query { name: "vitals", help: "health, stamina and mana, now and at most", run: vitals },
    Query { name: "attributes", help: "attributes and maximum vitals, and the price of a rank", run: attributes },
    Query { name: "skills", help: "skills, their training, and the price of a rank", run: skills },
    Query { name: "enchantments", help: "the spells on you, and items' cooldowns", run: enchantments },
    Query { name: "titles", help: "the titles that you have earned", run: titles },
    Query { name: "contracts", help: "the quests that you are tracking", run: contracts },
    Query {
        name: "options",
        help: "the options that the server keeps",
        run: |game, _| Ok(Switch::iter().map(|switch| (switch.name(), game.sheet.is_on(switch))).collect()),
    },
];

fn sheet(game: &Game, _: &str) -> Outcome<Value> {
    let (sheet, figures) = (&game.sheet, game.figures());
    Ok(json!({
        "name": game.character(),
        "title": sheet.title().map(|title| title_name(&game.tables, title)),
        "heritage": heritage_name(&game.tables, sheet.heritage()),
        "gender": gender_name(sheet.gender()),
        "level": sheet.level(),
        "experience": sheet.experience(),
        "unspent_experience": sheet.unspent_experience(),
        "to_next_level": figures.level_progress().map(|(earned, span)| span - earned),
        "skill_credits": sheet.skill_credits(),
        "luminance": sheet.luminance().map(|(current, maximum)| json!({ "current": current, "maximum": maximum })),
        "burden": sheet.burden(),
        "capacity": figures.capacity(),
        "pyreals": sheet.pyreals(),
        "deaths": sheet.deaths(),
        "vitae": figures.recovery(),
        "augmentations": sheet.augmentations().collect::<Value>(),
    }))
}

fn vitals(game: &Game, _: &str) -> Outcome<Value> {
    let entry = |vital| (Stat::Vital(vital).name(&game.tables), json!(game.figures().vital(vital)));
    Ok(Stat::VITALS.into_iter().map(entry).collect())
}

fn attributes(game: &Game, _: &str) -> Outcome<Value> {
    Ok(Stat::attributes_and_vitals().map(|stat| (stat.name(&game.tables), levels(game, stat))).collect())
}

fn skills(game: &Game, _: &str) -> Outcome<Value> {
    let entry = |skill| {
        let mut value = levels(game, Stat::Skill(skill));
        value["training"] = json!(match game.sheet.training(skill) {
            Training::SPECIALISED => "specialized",
            Training::TRAINED => "trained",
            _ => "untrained",
        });
        value["credits_to_train"] = json!(game.figures().training_cost(skill));
        (Stat::Skill(skill).name(&game.tables), value)
    };
    Ok(game.figures().skills().map(entry).collect())
}

fn levels(game: &Game, stat: Stat) -> Value {
    let Figure { base, buffed } = game.figures().of(stat);
    json!({ "base": base, "buffed": buffed, "price": game.figures().price(stat, 1).map(|price| price.experience) })
}

fn enchantments(game: &Game, _: &str) -> Outcome<Value> {
    let spell = |effect: Effect| {
        json!({
            "spell": effect.spell,
            "name": effect.name(&game.tables),
            "beneficial": effect.beneficial,
            "surpassed": effect.surpassed,
            "seconds": effect.time.map(|time| time.left),
        })
    };
    let cooldowns = game.sheet.cooldowns().map(|(number, time)| json!({ "cooldown": number, "seconds": time.left }));
    Ok(json!({ "spells": Value::from_iter(game.sheet.effects().map(spell)), "cooldowns": Value::from_iter(cooldowns) }))
}

fn titles(game: &Game, _: &str) -> Outcome<Value> {
    let shown = game.sheet.title();
    let entry = |id| json!({ "title": id, "name": title_name(&game.tables, id), "shown": shown == Some(id) });
    Ok(game.sheet.titles().map(entry).collect())
}

fn contracts(game: &Game, _: &str) -> Outcome<Value> {
    let entry = |quest: Quest| {
        json!({
            "contract": quest.id,
            "name": quest.name,
            "progress": quest.progress,
            "status": quest.status(),
            "seconds": quest.seconds,
            "description": quest.terms.map(|terms| &terms.description),
        })
    };
    Ok(game.figures().quests().map(entry).collect())
}
