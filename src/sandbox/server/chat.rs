//! Speech, tells and the commands that start with `@`.

use glam::{Quat, Vec3};

use super::realm::Realm;
use crate::codec::{ObjectId, Text};
use crate::protocol::{ChatAction, ChatEvent, ChatKind, ChatLine, ChatMessage, WeenieError};
use crate::space::Position;

/// In metres.
const EARSHOT: f32 = 96.0;
const TELELOC_USAGE: &str = "@teleloc CELL X Y Z [QW QX QY QZ] takes you there, as in @teleloc 0xA9B40019 84 7.1 94";

impl Realm {
    pub fn handle_chat(&mut self, sender: ObjectId, action: ChatAction) {
        let sender_name = Text::from(self.things[&sender].name());
        match action {
            ChatAction::Talk { text } if text.starts_with('@') => self.command(sender, &text[1..]),
            ChatAction::Talk { text } => {
                self.say(sender, ChatMessage::HearSpeech { text, sender_name, sender, kind: ChatKind::SPEECH });
            }
            ChatAction::Emote { text } => self.say(sender, ChatMessage::EmoteText { sender, sender_name, text }),
            ChatAction::SoulEmote { text } => self.say(sender, ChatMessage::SoulEmote { sender, sender_name, text }),
            ChatAction::Tell { text, target_name } => self.whisper(sender, sender_name, &target_name, text),
            _ => self.decline(sender),
        }
    }

    fn say(&mut self, speaker: ObjectId, speech: ChatMessage) {
        let mouth = self.things[&speaker].position;
        let listeners = self.players.keys().filter(|id| self.things[id].position.distance(&mouth) <= EARSHOT);
        self.mail.extend(listeners.map(|&id| (id, speech.clone().into())));
    }

    fn whisper(&mut self, sender: ObjectId, sender_name: Text, target_name: &str, text: ChatLine) {
        let Some(&target) = self.players.keys().find(|id| self.things[id].name().eq_ignore_ascii_case(target_name))
        else {
            return self.notify(sender, ChatEvent::WeenieError { error: WeenieError::CHARACTER_NOT_AVAILABLE });
        };
        if target != sender {
            let receipt = format!("You tell {}, \"{}\"", self.things[&target].name(), &*text);
            self.inform(sender, ChatKind::OUTGOING_TELL, receipt);
        }
        self.notify(target, ChatEvent::Tell { text, sender_name, sender, target, kind: ChatKind::TELL, flags: 0 });
    }

    fn command(&mut self, id: ObjectId, line: &str) {
        let (command, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let places = &self.population.places;
        let telepoi_usage = format!(
            "@telepoi PLACE takes you to one of: {}",
            Vec::from_iter(places.keys().map(String::as_str)).join(", ")
        );
        let destination = match command.to_lowercase().as_str() {
            "teleloc" => parse_position(arguments).ok_or_else(|| format!("Invalid arguments. {TELELOC_USAGE}")),
            "telepoi" => places.get(&arguments.trim().to_lowercase()).copied().ok_or(telepoi_usage),
            "acehelp" => Err(format!("{TELELOC_USAGE}\n{telepoi_usage}")),
            _ => Err(format!("Unknown command: {command}")),
        };
        match destination {
            Ok(destination) => self.teleport(id, destination),
            Err(help) => self.inform(id, ChatKind::HELP, help),
        }
    }
}

/// Reads `cell [x y z] qw qx qy qz`, in which the brackets and the rotation are optional.
fn parse_position(text: &str) -> Option<Position> {
    let mut words = text.split([' ', '[', ']']).filter(|word| !word.is_empty());
    let cell = words.next()?.parse().ok()?;
    let position = match words.map(|word| word.parse().ok()).collect::<Option<Vec<f32>>>()?[..] {
        [x, y, z] => Position::new(cell, Vec3::new(x, y, z), Quat::IDENTITY),
        [x, y, z, qw, qx, qy, qz] => {
            Position::new(cell, Vec3::new(x, y, z), Quat::from_vec4(glam::vec4(qx, qy, qz, qw).try_normalize()?))
        }
        _ => return None,
    };
    position.is_valid().then_some(position)
}
