//! Commands such as `/house guest add NAME`, in which further words choose what is done.

use crate::codec::ObjectId;
use crate::game::verb::first_word;
use crate::game::{Game, Outcome, Verb};
use crate::protocol::GameAction;

/// A name among the `words` may be several words, or none for the bare command.
pub(super) fn run(game: &mut Game, family: &str, words: &[Verb], text: &str) -> Outcome {
    if text.eq_ignore_ascii_case("help") {
        let usage = |word: &Verb| [family, word.names[0], word.usage].join(" ").trim_end().to_owned();
        let lines: Vec<_> = words.iter().map(|word| format!("/{}: {}", usage(word), word.help)).collect();
        return super::tell_player(game, lines.join("\n"));
    }
    let names = words.iter().flat_map(|word| word.names.iter().map(move |name| (word, name)));
    let matches = names.filter_map(|(word, name)| Some((word, after(name, text)?)));
    // Nothing may follow a word that takes nothing, so that a slip is never taken for a shorter command.
    let (word, rest) = matches
        .filter(|(word, rest)| rest.is_empty() || !word.usage.is_empty())
        .min_by_key(|(_, rest)| rest.len())
        .ok_or_else(|| format!("/{family} does not know those words. /{family} help lists them."))?;
    if rest.is_empty() && word.usage.starts_with(|first| first != '[') {
        return Err(format!("That goes /{family} {} {}", word.names[0], word.usage).into());
    }
    (word.run)(game, rest)
}

/// What follows the name, if the text starts with it.
fn after<'a>(name: &str, text: &'a str) -> Option<&'a str> {
    name.split_whitespace().try_fold(text, |text, wanted| {
        let (word, rest) = first_word(text);
        (word == wanted).then_some(rest)
    })
}

pub(super) fn act(game: &mut Game, action: impl Into<GameAction>) -> Outcome {
    game.outbox.act(action);
    Ok(())
}

/// One of these people, who need not be in sight: by name, by id, or with no text the selected one.
pub(super) fn pick<'a>(
    game: &Game,
    text: &str,
    mut people: impl Iterator<Item = (ObjectId, &'a str)>,
    among: &str,
) -> Outcome<ObjectId> {
    let id =
        if text.is_empty() { game.selection.object() } else { text.strip_prefix("0x").and_then(|it| it.parse().ok()) };
    let found = people.find(|&(other, name)| Some(other) == id || crate::game::chat::is_same_name(name, text));
    found.map(|(id, _)| id).ok_or_else(|| format!("Give the name of {among}, or select them.").into())
}

/// Another player in sight.
pub(super) fn stranger(game: &Game, text: &str) -> Outcome<ObjectId> {
    game.find_among(text, |other| other.id().is_player() && other.id() != game.player_id())
}
