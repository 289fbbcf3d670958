//! Keeps tells private: out of public speech, and out of bug reports.

use crate::game::verb::{SUBJECTS, first_word};
use crate::protocol::{ChatEvent, ChatKind, ChatMessage, GameEvent, OrderedEvent, ServerMessage};

pub(super) const TELL: &[&str] = &["tell", "t", "w", "whisper", "send"];
pub const REPLY: &[&str] = &["reply", "r", "rp"];
pub(super) const RETELL: &[&str] = &["retell", "rt"];

const BLANK: &str = "[private]";

/// What a hand can hit in place of the slash, with the slash itself. On German and French keyboards the slash is the
/// shifted 7 and the shifted colon.
const NEAR_SLASH: [char; 11] = ['/', '@', '\\', '?', '.', ',', '\'', ';', '|', '7', ':'];

/// Shorthand that ends as a command would. No wider rule is safe, since `w/r` is also a movement key and a reply.
const SHORTHAND: &[&str] = &["l/r", "n/w", "s/w", "e/w", "b/w", "r/w", "pvp/rp", "pve/rp", "pk/rp"];

/// The longest name that a character can have, with room for an admin's plus sign.
const LONGEST_NAME: usize = 33;

fn is_answer(word: &str) -> bool {
    REPLY.contains(&word) || RETELL.contains(&word)
}

fn is_shorthand(word: &str) -> bool {
    SHORTHAND.contains(&word.trim_start_matches(['(', '[']))
}

/// The name in `NAME, TEXT`.
fn addressee(text: &str) -> Option<&str> {
    let comma = text.bytes().take(LONGEST_NAME + 2).position(|byte| byte == b',')?;
    Some(text[..comma].trim())
}

/// Whether a line meant for many ears holds a tell that went wrong: a key hit before the slash or in place of it, a
/// slash left out before a name that `is_known`, or a tell typed or pasted after other words. An invitation to write
/// to `own_name` is none, and nor is a command in quotes, or shorthand unless a name and a comma follow it at the start.
pub(super) fn is_stray_tell(line: &str, own_name: &str, is_known: impl Fn(&str) -> bool) -> bool {
    let is_other = |name: &str| !super::is_same_name(name, "me") && !super::is_same_name(name, own_name);
    let (word, mut rest) = first_word(line);
    if TELL.contains(&&*word) && addressee(rest).is_some_and(is_known) {
        return true;
    }
    if let Some((before, verb)) = word.rsplit_once(NEAR_SLASH).filter(|_| !rest.is_empty()) {
        // Unlike "don't" or "Mr.T", a slip has a real slash, or nothing before its mark.
        let is_slip = before.is_empty() || (word.contains('/') && !before.starts_with('"'));
        let is_tell = TELL.contains(&verb) && (!is_shorthand(&word) || addressee(rest).is_some());
        if is_slip && (is_tell || is_answer(verb) && !is_shorthand(&word)) {
            return true;
        }
    }
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        let unquoted = word.rsplit_once(['/', '@']).filter(|(before, _)| !before.starts_with('"'));
        let verb = unquoted.filter(|_| !is_shorthand(&word)).map_or("", |(_, verb)| verb);
        if (TELL.contains(&verb) && addressee(after).is_some_and(is_other)) || (is_answer(verb) && !after.is_empty()) {
            return true;
        }
        rest = after;
    }
    false
}

/// The line without the words of its tell, or `None` if it holds none. It has the same effect when typed again.
pub fn blank_typed(line: &str) -> Option<String> {
    let Some(command) = line.strip_prefix(['/', '@']).map(str::trim_start) else {
        return is_stray_tell(line, "", |_| false).then(|| format!("\\tell {BLANK}")).or_else(|| {
            let (word, rest) = first_word(line);
            Some(format!("{word} {}, {BLANK}", addressee(rest).filter(|_| TELL.contains(&&*word))?))
        });
    };
    let (word, rest) = first_word(command);
    match addressee(rest) {
        _ if is_answer(&word) => Some(format!("/{word} {BLANK}")),
        Some(name) if TELL.contains(&&*word) => Some(format!("/{word} {name}, {BLANK}")),
        _ if TELL.contains(&&*word) => Some(format!("/{word} {BLANK}")),
        _ if may_be_mistyped_tell(&word, rest) => Some(format!("/tel {BLANK}")),
        _ => is_stray_tell(rest, "", |_| false).then(|| format!("/{word} \\tell {BLANK}")),
    }
}

/// Any command for the server that has a comma, or starts as a tell or a reply does, but for a teleport to figures.
fn may_be_mistyped_tell(word: &str, rest: &str) -> bool {
    let is_ours = SUBJECTS.iter().flat_map(|(_, verbs)| *verbs).any(|verb| verb.names.contains(&word));
    let is_teleport = word.starts_with("tele") && rest.starts_with(char::is_numeric);
    !is_ours && !is_teleport && (word.starts_with(['t', 'r', 'w']) || word.contains(',') || rest.contains(','))
}

/// Takes the words out of a tell, or out of the echo of one that was sent. Returns whether it was either.
pub fn blank_tell(message: &mut ServerMessage) -> bool {
    match message {
        ServerMessage::Event(OrderedEvent { event: GameEvent::Chat(ChatEvent::Tell { text, .. }), .. }) => {
            *text = BLANK.into();
        }
        ServerMessage::Chat(ChatMessage::SystemChat { text, kind: ChatKind::OUTGOING_TELL }) => {
            let opening = text.split_once(", \"").map_or("You tell somebody", |(opening, _)| opening);
            *text = format!("{opening}, \"{BLANK}\"").into();
        }
        _ => return false,
    }
    true
}
