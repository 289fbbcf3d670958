//! Keeps ACE from dropping a request because of how its text ends.

use super::{AllegianceAction, BookAction, ChatAction, ChatLine, FellowshipAction, GameAction, ItemAction};
use crate::codec::{Text, to_windows_1252};

impl GameAction {
    /// ACE reads our Windows-1252 as UTF-8, in which an accented letter starts a longer character. If the text ends
    /// before that does, ACE throws the whole request away. A space after it prevents that.
    pub fn readable_by_ace(mut self) -> Self {
        if let Some(Text(text)) = self.typed_text()
            && ends_within_a_character(&to_windows_1252(text))
        {
            text.push(' ');
        }
        self
    }

    fn typed_text(&mut self) -> Option<&mut Text> {
        match self {
            // It may hold a new password, which would then be read differently at the next login.
            Self::Chat(ChatAction::Talk { text }) if text.starts_with('@') => None,
            Self::Chat(
                ChatAction::Talk { text: ChatLine(text) }
                | ChatAction::TalkDirect { text: ChatLine(text), .. }
                | ChatAction::Tell { text: ChatLine(text), .. }
                | ChatAction::ChatChannel { text: ChatLine(text), .. }
                | ChatAction::Emote { text }
                | ChatAction::SetAfkMessage { text },
            )
            | Self::Item(ItemAction::SetInscription { text, .. })
            | Self::Book(BookAction::BookModifyPage { text, .. })
            | Self::Fellowship(FellowshipAction::FellowshipCreate { name: text, .. })
            | Self::Allegiance(
                AllegianceAction::SetMotd { text }
                | AllegianceAction::SetAllegianceName { name: text }
                | AllegianceAction::SetAllegianceOfficerTitle { title: text, .. }
                | AllegianceAction::AllegianceChatBoot { reason: text, .. },
            ) => Some(text),
            _ => None,
        }
    }
}

fn ends_within_a_character(bytes: &[u8]) -> bool {
    let last = bytes.utf8_chunks().last();
    last.is_some_and(|chunk| str::from_utf8(chunk.invalid()).is_err_and(|error| error.error_len().is_none()))
}
