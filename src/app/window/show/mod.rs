//! What is in the window: the start screen, a party or a replay, and the way from one to the next.

mod playing;

use std::time::{Duration, Instant};

use self::playing::Playing;
use super::view::View;
use crate::app::console::Console;
use crate::app::party::Muster;
use crate::app::settings::Folder;
use crate::app::start::StartScreen;
use crate::app::{Replay, Seat};
use crate::game::{Event, Game};
use crate::render::GpuError;

/// How often a screen with no live game looks for news, if no frame comes sooner.
const POLL: Duration = Duration::from_millis(30);

pub enum Opening {
    Start,
    /// The start screen, saying why play could not begin.
    Failed(anyhow::Error),
    Play(Muster),
    Replay(Box<Replay>),
}

/// What follows when the last character has gone.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    Exit,
    StartOnFailure,
    Start,
}

pub struct Show {
    act: Act,
    afterwards: Afterwards,
    folder: Folder,
}

enum Act {
    Start(Box<StartScreen>),
    Play(Box<Playing>),
    /// With when its first frame was shown.
    Replay(Box<Replay>, Option<Instant>),
    Closed,
}

impl Show {
    pub fn new(opening: Opening, afterwards: Afterwards, folder: &Folder) -> Self {
        let act = match opening {
            Opening::Start => Act::Start(Box::new(StartScreen::open(folder, None))),
            Opening::Failed(why) => Act::Start(Box::new(StartScreen::open(folder, Some(&why)))),
            Opening::Play(muster) => Act::Play(Box::new(Playing::new(muster, folder))),
            Opening::Replay(replay) => Act::Replay(replay, None),
        };
        Self { act, afterwards, folder: folder.clone() }
    }

    pub fn game(&self) -> Option<&Game> {
        match &self.act {
            Act::Play(playing) => playing.game(),
            Act::Replay(replay, _) => Some(replay.game()),
            Act::Start(_) | Act::Closed => None,
        }
    }

    /// Characters are logged out first.
    pub fn close(&mut self) {
        self.afterwards = Afterwards::Exit;
        match &mut self.act {
            Act::Play(playing) => playing.close(),
            act => *act = Act::Closed,
        }
    }

    pub fn until_due(&self) -> Duration {
        if let Act::Play(playing) = &self.act { playing.party.until_due() } else { POLL }
    }

    pub fn draw(&mut self, view: &mut View) -> Result<(), GpuError> {
        match &mut self.act {
            Act::Start(screen) => view.draw(None, |desk| screen.show(desk)),
            Act::Play(playing) => playing.draw(view),
            Act::Replay(replay, _) => view.draw(Some(replay.game()), |_| ()),
            Act::Closed => Ok(()),
        }
    }

    /// One turn of the loop. `Some` when the window is to close.
    pub fn update(&mut self, view: &mut View, console: Option<&mut Console>) -> Option<anyhow::Result<()>> {
        let (opening, afterwards) = match &mut self.act {
            Act::Start(screen) => {
                view.orders();
                (Opening::Play(screen.update()?), Afterwards::Start)
            }
            Act::Play(playing) => match (playing.update(view, console)?, self.afterwards) {
                (Ok(()), _) if playing.wants_servers => (Opening::Start, Afterwards::Start),
                (Ok(()), Afterwards::Start) => (Opening::Start, Afterwards::Start),
                (Err(why), Afterwards::Start | Afterwards::StartOnFailure) => (Opening::Failed(why), Afterwards::Start),
                (outcome, _) => return Some(outcome),
            },
            Act::Replay(replay, began) => {
                keep_up(replay, began, view);
                return None;
            }
            Act::Closed => return Some(Ok(())),
        };
        *self = Self::new(opening, afterwards, &self.folder);
        None
    }
}

/// Plays as much of a recording as has come due. The viewer can look around and open panels, but commands do nothing.
fn keep_up(replay: &mut Replay, began: &mut Option<Instant>, view: &mut View) {
    let began = *began.get_or_insert_with(|| {
        view.watch(Some(Seat { id: 0, server: "replay".into(), library: replay.library().clone() }), None);
        view.set_title("Replay");
        Instant::now()
    });
    view.orders();
    let now = began.elapsed();
    while replay.played() < now {
        match replay.update(|cue| view.cue(cue)) {
            Some(events) => {
                // A recorded request must not change the viewer's own settings.
                events.iter().filter(|event| !matches!(event, Event::Asked { .. })).for_each(|it| view.hear(0, it));
            }
            None => return view.set_title("Replay (over)"),
        }
    }
}
