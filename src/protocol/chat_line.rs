//! Text that a player typed, and that may therefore hold a password.

use binrw::binrw;

use super::ChatMessage;
use crate::codec::Text;

/// ACE's commands that take a password are `passwd`, `set-accountpassword` and `accountcreate`. Parts of the names are
/// enough, which also covers most typing slips and other servers' commands.
const SECRET_COMMANDS: [&str; 4] = ["pas", "pwd", "swd", "accountcreate"];

/// A line of chat. `Debug` and `Serialize` hide whatever follows a command that takes a password.
#[binrw]
#[derive(Clone, Default, PartialEq, Eq)]
pub struct ChatLine(pub(super) Text);

impl ChatLine {
    /// The line as it may be logged or stored.
    pub fn without_secrets(&self) -> &str {
        // One command can carry another, as `/all @passwd` does. A backslash is the commonest slip for a slash.
        let markers = ['@', '/', '\\'];
        if self.trim_start().starts_with(markers) && self.split(markers).any(takes_password) {
            // Not even the command is repeated: a missed space joins the password to it.
            "[a command with a password]"
        } else {
            self
        }
    }
}

/// The command is without its first character.
fn takes_password(command: &str) -> bool {
    let name = command.split_whitespace().map(str::to_lowercase).find(|word| word != "sudo").unwrap_or_default();
    SECRET_COMMANDS.iter().any(|part| name.contains(part))
}

impl ChatMessage {
    /// With a space missed, a password is part of the command's name, and ACE repeats a name that it does not know.
    /// This takes that out, and returns whether there was any.
    pub fn forget_password(&mut self) -> bool {
        let Self::SystemChat { text, .. } = self else { return false };
        let has_one = text.strip_prefix("Unknown command: ").is_some_and(takes_password);
        if has_one {
            *text = "Unknown command".into();
        }
        has_one
    }
}

impl std::ops::Deref for ChatLine {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<T: Into<Text>> From<T> for ChatLine {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl std::fmt::Debug for ChatLine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.without_secrets().fmt(f)
    }
}

impl serde::Serialize for ChatLine {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.without_secrets())
    }
}
