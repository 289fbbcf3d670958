//! All the characters that one program plays. They share the files and the network thread, and nothing else.

mod files;
mod hands;
mod member;
mod routing;

use std::time::{Duration, Instant};

use serde::Serialize;

pub use self::member::{Member, Recruit, Standing};
use super::Wake;
use super::settings::Folder;
use crate::game::{Command, Cue, Event, Failure, Request, Typed};
use crate::sandbox;

/// Between one login and the next, so that a large party floods no server.
const STAGGER: Duration = Duration::from_millis(50);

/// The most lines that a script may have waiting for one character.
const MAX_LINES_AHEAD: usize = 1024;

/// What a host learns of a member. Serialised, these are the lines of `play --json`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Report {
    /// The connection was lost, and will be tried again after so long.
    Reconnecting { reason: Failure, seconds: f32 },
    #[serde(untagged)]
    Game(Event),
}

impl Report {
    pub fn sentence(&self) -> Option<String> {
        match self {
            Self::Reconnecting { reason, seconds } => Some(format!("Reconnecting in {seconds:.0} s: {reason}")),
            Self::Game(event) => event.sentence(),
        }
    }
}

/// A party that has yet to start. It has at least one recruit.
pub struct Muster {
    pub recruits: Vec<Recruit>,
    /// The server's name among the settings.
    pub place: String,
    /// It runs until it is dropped.
    pub sandbox: Option<sandbox::server::Server>,
}

pub struct Party {
    members: Vec<Member>,
    place: String,
    /// After the members, so that it is still there when they hang up.
    _sandbox: Option<sandbox::server::Server>,
    /// The one that is seen and heard.
    current: usize,
    /// The one that a script's lines are for, whoever is in view. `None` after a `/switch` that failed.
    scripted: Option<usize>,
}

impl Party {
    pub fn new(Muster { recruits, place, sandbox }: Muster, folder: &Folder, wake: &Wake) -> Self {
        let now = Instant::now();
        let member =
            |(recruit, n)| Member::new(recruit, now + STAGGER * n, files::Files::new(folder.clone()), wake.clone());
        Self {
            members: recruits.into_iter().zip(0..).map(member).collect(),
            place,
            _sandbox: sandbox,
            current: 0,
            scripted: Some(0),
        }
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn place(&self) -> &str {
        &self.place
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn switch_to(&mut self, member: usize) {
        self.current = member.min(self.members.len() - 1);
    }

    /// To the next that has not gone, if there is one.
    pub fn switch_to_next(&mut self) {
        self.current = self.next_after(self.current);
    }

    /// From the player's own hands, so it waits for nothing.
    pub fn command(&mut self, member: usize, command: Command) {
        match command {
            Command::Type(line) => {
                _ = self.route(line, Some(member), |it, line| it.command_by_hand(Command::Type(line)))
            }
            command => self.members[member].command_by_hand(command),
        }
    }

    /// From a script. It waits until the server has finished with that character's line before.
    pub fn queue(&mut self, line: Typed) {
        self.scripted = self.route(line, self.scripted, Member::queue);
    }

    /// While they are held, no character takes its next line.
    pub fn hold_lines(&mut self, held: bool) {
        self.members.iter_mut().for_each(|member| member.lines_held = held);
    }

    /// A line can name any character, so none is read until each has a name or has failed.
    pub fn has_room_for_lines(&self) -> bool {
        self.members.iter().all(|member| member.has_begun() && member.lines.len() < MAX_LINES_AHEAD)
    }

    /// Whether every line of a script has been run and answered.
    pub fn is_idle(&self) -> bool {
        self.members.iter().all(Member::is_idle)
    }

    /// Asked a second time, it does not wait for the server.
    pub fn log_out(&mut self) {
        self.members.iter_mut().for_each(|member| member.command(Command::LogOut));
    }

    /// The current member is always brought up to the moment, for drawing; the others when they have something to do.
    /// Only the current one gives cues.
    pub fn update(&mut self, mut cue: impl FnMut(Cue)) -> Vec<(usize, Report)> {
        let (now, mut reports) = (Instant::now(), Vec::new());
        for (index, member) in self.members.iter_mut().enumerate() {
            let is_current = index == self.current;
            if is_current || member.due(now).is_some_and(|due| due <= now) {
                let cue = |it| {
                    if is_current {
                        cue(it)
                    }
                };
                member.update(now, cue, &mut |report| reports.push((index, report)));
            }
        }
        for (member, report) in &reports {
            match report {
                Report::Game(Event::Asked { request: Request::FollowMe }) => self.gather_behind(*member),
                Report::Game(Event::EnteredWorld { .. }) => self.log_on(*member),
                _ => {}
            }
        }
        reports
    }

    /// How long the host may sleep, unless it is woken. One member's ticks serve for all, or a large party would never rest.
    pub fn until_due(&self) -> Duration {
        let now = Instant::now();
        let dues = || self.members.iter().filter_map(|member| member.due(now));
        let next = dues().find(|due| *due == now).or(dues().next()).unwrap_or(now);
        (next - now).min(Duration::from_secs_f32(crate::entity::TICK))
    }

    /// `Some` once everybody has gone, with the first failure.
    pub fn outcome(&self) -> Option<anyhow::Result<()>> {
        let mut outcome = Ok(());
        for member in self.members.iter().rev() {
            let Standing::Gone(end) = member.standing() else { return None };
            if let Err(failure) = end {
                let error = anyhow::Error::from(failure.clone());
                outcome = Err(if self.members.len() > 1 { error.context(member.account().to_owned()) } else { error });
            }
        }
        Some(outcome)
    }

    fn log_on(&mut self, member: usize) {
        let mut addressee = Some(member);
        for line in self.members[member].logon.clone() {
            addressee = self.route(line, addressee, Member::queue);
        }
    }

    fn gather_behind(&mut self, leader: usize) {
        let Some(player) = self.members[leader].game().and_then(|game| game.entities().player()) else { return };
        let line = Typed::from(format!("/follow {}", player.id()));
        for (_, member) in self.members.iter_mut().enumerate().filter(|(index, _)| *index != leader) {
            member.command(Command::Type(line.clone()));
        }
    }
}

#[cfg(test)]
mod tests;
