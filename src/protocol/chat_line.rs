//! Text that a player typed, and that may therefore hold a password.

use binrw::binrw;

use crate::codec::Text;

/// ACE's commands that take a password are `passwd`, `set-accountpassword` and `accountcreate`. Parts of the names are
/// enough, which also covers most typing slips and other servers' commands.
const SECRET_COMMANDS: [&str; 3] = ["pas", "pwd", "accountcreate"];

/// A line of chat. `Debug` and `Serialize` hide whatever follows a command that takes a password.
#[binrw]
#[derive(Clone, Default, PartialEq, Eq)]
pub struct ChatLine(Text);

impl ChatLine {
    /// The line as it may be logged or stored.
    pub fn without_secrets(&self) -> &str {
        let Some(command_line) = self.trim_start().strip_prefix(['@', '/']) else { return self };
        let mut words = command_line.split_whitespace().map(str::to_lowercase);
        let command = words.find(|word| word != "sudo").unwrap_or_default();
        // One command can carry another, as `/all @passwd` does.
        let mut commands = words
            .filter(|word| word.starts_with(['@', '/']) || word.contains(",@") || word.contains(",/"))
            .chain([command]);
        if commands.any(|command| SECRET_COMMANDS.iter().any(|part| command.contains(part))) {
            // Not even the command is repeated: a missed space joins the password to it.
            "[a command with a password]"
        } else {
            self
        }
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
