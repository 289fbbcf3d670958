//! A party in the window. One character is seen and heard, and the others only play.

use std::sync::Arc;

use crate::app::console::Console;
use crate::app::party::{Member, Muster, Party, Report, Standing};
use crate::app::settings::Folder;
use crate::app::window::view::View;
use crate::app::{Order, Seat, Wake};
use crate::game::{Command, Event, Game, Request};
use crate::render::GpuError;
use crate::ui::party::{self, Card, Strip};

pub struct Playing {
    pub party: Party,
    pub wants_servers: bool,
    strip: Strip,
    /// The member that the view has been turned to.
    watched: Option<usize>,
}

impl Playing {
    pub fn new(muster: Muster, folder: &Folder) -> Self {
        // The loop turns with every frame and every tick, so nothing needs to wake it.
        let wake: Wake = Arc::new(|| ());
        Self { party: Party::new(muster, folder, &wake), wants_servers: false, strip: Strip::default(), watched: None }
    }

    pub fn game(&self) -> Option<&Game> {
        self.party.members()[self.watched?].game()
    }

    pub fn close(&mut self) {
        self.wants_servers = false;
        self.party.log_out();
    }

    pub fn draw(&mut self, view: &mut View) -> Result<(), GpuError> {
        let (members, watched) = (self.party.members(), self.watched.unwrap_or_default());
        let cards = members.iter().map(|it| Card { name: it.name(), game: it.game(), status: status(it, false) });
        let cards: Vec<_> = cards.collect();
        let (game, mut chosen) = (self.watched.and(members[watched].game()), None);
        view.draw(game, |desk| {
            let member = &members[watched];
            let status = game.is_none().then(|| status(member, true).unwrap_or_default());
            if status.is_some_and(|status| party::show_absence(desk, member.name(), &status)) {
                desk.send(Command::LogOut);
            }
            if cards.len() > 1 {
                chosen = chosen.or(self.strip.show(desk, &cards, watched));
            }
        })?;
        chosen.into_iter().for_each(|member| self.party.switch_to(member));
        Ok(())
    }

    /// `Some` once everybody has gone.
    pub fn update(&mut self, view: &mut View, console: Option<&mut Console>) -> Option<anyhow::Result<()>> {
        self.obey(view);
        self.turn_view(view);
        let reports = self.party.update(|cue| view.cue(cue));
        for (member, report) in &reports {
            if let Report::Game(event) = report {
                self.hear(*member, event, view);
            }
        }
        if let Some(Err(error)) = console.map(|console| console.serve(&mut self.party, &reports)) {
            return Some(Err(error.into()));
        }
        let outcome = self.party.outcome()?;
        view.watch(None, None);
        view.set_title("Servers");
        (0..self.party.members().len()).for_each(|member| view.forget(member as u64));
        Some(outcome)
    }

    fn obey(&mut self, view: &mut View) {
        let member = self.watched.unwrap_or_default();
        for order in view.orders() {
            match order {
                Order::Game(command) => self.party.command(member, command),
                Order::NextCharacter => self.party.switch_to_next(),
                Order::BugReport => self.party.command(member, Command::Type("/bugreport".into())),
            }
        }
    }

    fn turn_view(&mut self, view: &mut View) {
        let current = self.party.current();
        if self.watched == Some(current) {
            return;
        }
        let member = &self.party.members()[current];
        let seat =
            Seat { id: current as u64, server: self.party.place().into(), library: member.plan().library.clone() };
        view.set_title(member.name());
        let releases = view.watch(Some(seat), self.game());
        if let Some(old) = self.watched.replace(current) {
            releases.into_iter().for_each(|release| self.party.command(old, release));
        }
    }

    fn hear(&mut self, member: usize, event: &Event, view: &mut View) {
        let is_watched = self.watched == Some(member);
        view.hear(member as u64, event);
        match event {
            Event::EnteredWorld { character, .. } if is_watched => view.set_title(character),
            Event::Chat(line) => self.strip.hear(member, line, is_watched),
            Event::LoggedOut if is_watched => self.party.switch_to_next(),
            Event::Asked { request: Request::Servers } => {
                self.party.log_out();
                self.wants_servers = true;
            }
            _ => {}
        }
    }
}

/// What a member is doing, if not playing.
fn status(member: &Member, in_full: bool) -> Option<String> {
    let (brief, why) = match member.standing() {
        Standing::Playing => return None,
        Standing::Starting => ("Logging in".to_owned(), None),
        Standing::Reconnecting { why, pause } if pause.is_zero() => ("Reconnecting".to_owned(), Some(why)),
        Standing::Reconnecting { why, pause } => (format!("Reconnecting in {} s", pause.as_secs() + 1), Some(why)),
        Standing::Gone(Ok(())) => ("Logged out".to_owned(), None),
        Standing::Gone(Err(why)) => ("Disconnected".to_owned(), Some(why)),
    };
    Some(why.filter(|_| in_full).map_or_else(|| brief.clone(), |why| format!("{brief}: {why}")))
}
