//! Keeps the options, and each character's layout, in step with their files.

use super::{Shell, Station};
use crate::app::settings::{Folder, Problem, Saved, Stored};
use crate::game::login::plain_name;
use crate::game::{Command, Game};
use crate::ui::{self, Layout, Options};

impl Stored for Options {
    const VERSION: u32 = 1;
}

impl Stored for Layout {
    const VERSION: u32 = 1;
}

/// A file, and the value that was in use when it was last brought up to date.
pub(super) struct Kept<T> {
    saved: Saved<T>,
    last: T,
    /// The problem that the player has been told of.
    told: Option<Problem>,
}

impl<T: Stored + PartialEq> Kept<T> {
    /// Only later changes are saved, so what `adjust` does is not.
    pub fn open(folder: &Folder, name: &str, adjust: impl FnOnce(&mut T)) -> Self {
        let saved = folder.open::<T>(name);
        let mut last = saved.get().clone();
        adjust(&mut last);
        Self { saved, last, told: None }
    }

    pub fn last(&self) -> &T {
        &self.last
    }

    /// Saves what has changed. Returns a problem that the player has yet to hear of.
    fn keep(&mut self, now: &T) -> Option<Problem> {
        if *now != self.last {
            _ = self.saved.amend(&std::mem::replace(&mut self.last, now.clone()), now);
        }
        if self.told.as_ref() == self.saved.problem() {
            return None;
        }
        self.told = self.saved.problem().cloned();
        self.told.clone()
    }
}

impl Shell {
    pub(super) fn keep(&mut self) {
        let layout = self.station.character.as_mut().and_then(|(_, kept)| kept.keep(&self.desk.layout));
        for problem in [self.options.keep(&self.desk.options), layout].into_iter().flatten() {
            tracing::warn!("{problem}");
            self.station.interface.status.alert(problem.to_string());
        }
    }

    /// Gives a character who has entered the world fresh panels and their own layout, and clears away after one who has left.
    pub(super) fn follow_character(&mut self, game: Option<&Game>) {
        let character = game.filter(|game| ui::is_in_world(game)).and_then(Game::character);
        if character == self.station.character.as_ref().map(|(name, _)| name.as_str()) {
            return;
        }
        self.let_go(None);
        self.keep();
        self.desk.clear();
        let server = self.folder.within("characters").within(self.seat.as_ref().map_or("", |seat| &seat.server));
        // An admin's name has no `+` in the session that creates it.
        let character = character.map(|it| (it.to_owned(), Kept::<Layout>::open(&server, &plain_name(it), |_| ())));
        self.desk.layout = character.as_ref().map(|(_, kept)| kept.last.clone()).unwrap_or_default();
        self.station = Station { character, ..Station::default() };
        // The alert went with the old panels, and this time there is a chat window for it to stay in.
        if let Some(problem) = self.options.saved.problem().filter(|_| self.station.character.is_some()) {
            self.station.interface.status.alert(problem.to_string());
            self.desk.send(Command::Note(problem.to_string()));
        }
    }

    pub(super) fn save_layout_as(&mut self, name: &str) {
        let outcome = self.named_layout(name).update(|saved| saved.clone_from(&self.desk.layout));
        self.desk.send(Command::Note(
            outcome.map_or_else(|problem| problem.to_string(), |()| "The layout is saved.".into()),
        ));
    }

    pub(super) fn load_layout(&mut self, name: &str) {
        let saved = self.named_layout(name);
        let outcome = match saved.problem() {
            Some(problem) => problem.to_string(),
            None if !saved.exists() => "No layout has that name. /saveui saves one.".to_owned(),
            None => {
                self.desk.layout.arrange_as(saved.get());
                "The layout is loaded.".to_owned()
            }
        };
        self.desk.send(Command::Note(outcome));
    }

    fn named_layout(&self, name: &str) -> Saved<Layout> {
        self.folder.within("layouts").open(if name.is_empty() { "default" } else { name })
    }
}
