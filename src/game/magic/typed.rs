//! The commands and queries for magic. A spell is given by its name or its number.

use serde_json::{Value, json};

use super::{Command, Filters, School, SpellId, casting, ingredients, level, listed, name, obey, stock, wand_spell};
use crate::codec::ObjectId;
use crate::game::selection::Kind;
use crate::game::sheet::choose;
use crate::game::verb::first_word;
use crate::game::{Game, Outcome, Query, Verb};

pub(in crate::game) const VERBS: &[Verb] = &[
    Verb {
        names: &["cast"],
        usage: "SPELL|wand[, TARGET]",
        help: "cast a spell, or the wand's own, at the target or the selection",
        run: cast,
    },
    Verb {
        names: &["spellbar"],
        usage: "1-8 [add|remove SPELL]",
        help: "open a spell bar, or change what is on it",
        run: spell_bar,
    },
    Verb {
        names: &["forget"],
        usage: "SPELL",
        help: "erase a spell from your book, after a question",
        run: |game, spell| obey(game, Command::Forget(find_spell(game, spell)?)),
    },
    Verb { names: &["want"], usage: "AMOUNT COMPONENT", help: "set how many /fillcomps buys up to", run: want },
];

pub(in crate::game) const QUERIES: &[Query] = &[
    Query {
        name: "spells",
        help: "[WORDS]: the known spells whose names hold them",
        run: |game, search| Ok(listed(game, Filters::ALL, search).into_iter().map(|it| outline(game, it)).collect()),
    },
    Query { name: "spell", help: "SPELL: its description, and its components for this character", run: spell },
    Query {
        name: "spellbars",
        help: "the spells on each bar, and the wand's own",
        run: |game, _| {
            let (bars, wand) = (&game.magic.bars, wand_spell(game).map(|(_, spell)| spell));
            let all: Vec<_> = bars.all().collect();
            Ok(json!({ "open": bars.tab() + 1, "chosen": bars.chosen(), "bars": all, "wand": wand }))
        },
    },
    Query {
        name: "components",
        help: "the components that are carried or wanted",
        run: |game, _| Ok(stock(game).iter().filter(|it| it.is_kept()).map(|it| json!(it)).collect()),
    },
];

fn find_spell(game: &Game, text: &str) -> Outcome<SpellId> {
    let known = game.magic.book.iter().map(|&spell| (spell, name(&game.tables, spell)));
    text.trim().parse().map(SpellId).or_else(|_| choose("spell", text, known))
}

/// A creature's corpse bears its name, and no spell can be cast on it.
fn find_target(game: &Game, text: &str) -> Outcome<ObjectId> {
    game.find_anywhere(text, |it| Kind::of(it.weenie()) != Kind::Corpse)
}

fn cast(game: &mut Game, text: &str) -> Outcome {
    let (spell, target) = match text.split_once(',') {
        // A spell's own name may hold a comma.
        Some((spell, target)) if find_spell(game, text).is_err() => (spell.trim(), Some(find_target(game, target)?)),
        _ => (text, None),
    };
    if spell.eq_ignore_ascii_case("wand") {
        return casting::cast_wand(game, target);
    }
    casting::cast(game, find_spell(game, spell)?, target)
}

fn spell_bar(game: &mut Game, text: &str) -> Outcome {
    const USAGE: &str = "Say /spellbar 1, /spellbar 1 add SPELL or /spellbar 1 remove SPELL.";
    let (number, rest) = first_word(text);
    let tab = number.parse::<usize>().map_err(|_| USAGE)?.wrapping_sub(1);
    let (word, spell) = first_word(rest);
    let command = match &*word {
        "" => Command::OpenTab(tab),
        "add" => Command::AddToBar { spell: find_spell(game, spell)?, tab, place: usize::MAX },
        "remove" => Command::RemoveFromBar { spell: find_spell(game, spell)?, tab },
        _ => return Err(USAGE.into()),
    };
    obey(game, command)
}

fn want(game: &mut Game, text: &str) -> Outcome {
    let (amount, component) = first_word(text);
    let amount = amount.parse().map_err(|_| "Give the amount first, as in /want 50 lead scarab.")?;
    let class = choose("component", component, stock(game).into_iter().map(|it| (it.class, it.name)))?;
    obey(game, Command::Want { class, amount })
}

fn outline(game: &Game, id: SpellId) -> Value {
    let spell = id.look_up(&game.tables);
    json!({
        "id": id,
        "name": name(&game.tables, id),
        "school": spell.and_then(School::of),
        "level": spell.and_then(level),
        "mana": spell.map(|spell| spell.mana),
    })
}

fn spell(game: &Game, text: &str) -> Outcome<Value> {
    let id = find_spell(game, text)?;
    let (spell, mut answer) = (id.look_up(&game.tables), outline(game, id));
    answer["known"] = json!(game.magic.knows(id));
    answer["description"] = json!(spell.map(|spell| &spell.description));
    answer["seconds"] = json!(spell.and_then(|spell| spell.enchantment).map(|duration| duration.seconds));
    answer["components"] = json!(ingredients(game, id));
    Ok(answer)
}
