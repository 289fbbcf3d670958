//! Keeps the options, and each character's layout, in step with their files.
//!
//! A save waits for a lock and for the disk, so it runs on a thread of its own.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use super::{Shell, Station};
use crate::app::settings::{Folder, Problem, Saved, Stored};
use crate::game::login::plain_name;
use crate::game::{Command, Game};
use crate::ui::{self, Layout, Options};

/// While text is being typed, saves are so many seconds apart.
const TYPING_PACE: f64 = 2.0;

impl Stored for Options {
    const VERSION: u32 = 1;
}

impl Stored for Layout {
    const VERSION: u32 = 1;
}

/// A file, and the value that was in use when it was last brought up to date.
pub(super) struct Kept<T> {
    saved: Arc<Mutex<Saved<T>>>,
    /// The save that is under way. There is one at a time, so they reach the file in order.
    saving: Option<JoinHandle<()>>,
    last: T,
    /// The problem that the player has been told of.
    told: Option<Problem>,
}

impl<T: Stored + PartialEq + Send + 'static> Kept<T> {
    /// Only later changes are saved, so what `adjust` does is not.
    pub fn open(folder: &Folder, name: &str, adjust: impl FnOnce(&mut T)) -> Self {
        let saved = folder.open::<T>(name);
        let mut last = saved.get().clone();
        adjust(&mut last);
        Self { saved: Arc::new(Mutex::new(saved)), saving: None, last, told: None }
    }

    pub fn last(&self) -> &T {
        &self.last
    }

    /// Starts to save what has changed, unless a save is under way. Returns a problem that the player has yet to hear of.
    fn keep(&mut self, now: &T) -> Option<Problem> {
        if self.saving.as_ref().is_some_and(|saving| !saving.is_finished()) {
            return None;
        }
        let problem = self.problem();
        if *now != self.last {
            let (saved, before, after) =
                (self.saved.clone(), std::mem::replace(&mut self.last, now.clone()), now.clone());
            self.saving = Some(std::thread::spawn(move || _ = lock(&saved).amend(&before, &after)));
        }
        if self.told == problem {
            return None;
        }
        self.told.clone_from(&problem);
        problem
    }

    /// A last try at what could not be saved before.
    fn retry(&self) {
        if self.problem().is_some() {
            _ = lock(&self.saved).amend(&self.last, &self.last);
        }
    }

    fn wait(&mut self) {
        _ = self.saving.take().map(JoinHandle::join);
    }

    fn problem(&self) -> Option<Problem> {
        lock(&self.saved).problem().cloned()
    }
}

fn lock<T>(saved: &Mutex<T>) -> MutexGuard<'_, T> {
    saved.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.keep();
        self.options.retry();
        self.station.character.iter().for_each(|(_, layout)| layout.retry());
    }
}

impl Shell {
    /// Blocks until the saves that have begun are on the disk.
    pub fn await_saves(&mut self) {
        self.options.wait();
        self.station.character.iter_mut().for_each(|(_, layout)| layout.wait());
    }

    /// Saves every change before it returns.
    pub(super) fn keep(&mut self) {
        self.await_saves();
        self.begin_saves();
        self.await_saves();
        // There is nothing left to save, but there may be a problem to tell.
        self.begin_saves();
    }

    /// For the end of a frame, which it never holds up. A drag is saved once, when it is over.
    pub(super) fn keep_in_background(&mut self) {
        let context = self.desk.context();
        let (now, is_dragging) = context.input(|input| (input.time, input.pointer.any_down()));
        let is_too_soon = context.text_edit_focused() && (now - self.kept_at).abs() < TYPING_PACE;
        if !is_dragging && !is_too_soon {
            self.kept_at = now;
            self.begin_saves();
        }
    }

    fn begin_saves(&mut self) {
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
        if let Some(problem) = self.options.problem().filter(|_| self.station.character.is_some()) {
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
