//! Commands that are for the host, since the game has no window, no files and no other characters.

use serde::Serialize;

use super::{Event, Game, Outcome, Verb};

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Under this name, which may be empty.
    SaveLayout(String),
    LoadLayout(String),
    LockLayout,
    FrameRate,
    Daylight,
    /// Copy the chat to the file of this name, or with none stop.
    LogChat(Option<String>),
    BugReport,
    /// The program's other characters are to run after this one.
    FollowMe,
    /// Log out, and show the server list.
    Servers,
}

pub(super) const VERBS: &[Verb] = &[
    Verb {
        names: &["followme"],
        usage: "",
        help: "have your other characters run after this one",
        run: |game, _| ask(game, Request::FollowMe),
    },
    Verb {
        names: &["saveui"],
        usage: "[NAME]",
        help: "save where the windows are",
        run: |game, name| ask(game, Request::SaveLayout(name.into())),
    },
    Verb {
        names: &["loadui"],
        usage: "[NAME]",
        help: "put the windows where they were saved",
        run: |game, name| ask(game, Request::LoadLayout(name.into())),
    },
    Verb {
        names: &["lockui"],
        usage: "",
        help: "lock or unlock the windows",
        run: |game, _| ask(game, Request::LockLayout),
    },
    Verb {
        names: &["framerate"],
        usage: "",
        help: "show or hide the frame rate",
        run: |game, _| ask(game, Request::FrameRate),
    },
    Verb {
        names: &["day"],
        usage: "",
        help: "make it always day, or stop",
        run: |game, _| ask(game, Request::Daylight),
    },
    Verb {
        names: &["log"],
        usage: "[NAME]",
        help: "copy the chat to a file; with no name, stop",
        run: |game, name| ask(game, Request::LogChat((!name.is_empty()).then(|| name.into()))),
    },
];

pub(super) fn ask(game: &mut Game, request: Request) -> Outcome {
    game.outbox.emit(Event::Asked { request });
    Ok(())
}
