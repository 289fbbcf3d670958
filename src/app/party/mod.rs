//! All the characters that one program plays. They share the files and the network thread, and nothing else.

mod files;
mod member;

use std::time::{Duration, Instant};

use serde::Serialize;

pub use self::member::{Member, Recruit, Standing};
use super::Wake;
use super::settings::Folder;
use crate::game::{Address, Command, Cue, Event, Failure, Request, Typed};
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
    /// The one that is seen and heard, and that takes commands.
    current: usize,
}

impl Party {
    pub fn new(Muster { recruits, place, sandbox }: Muster, folder: &Folder, wake: &Wake) -> Self {
        let now = Instant::now();
        let member =
            |(recruit, n)| Member::new(recruit, now + STAGGER * n, files::Files::new(folder.clone()), wake.clone());
        Self { members: recruits.into_iter().zip(0..).map(member).collect(), place, _sandbox: sandbox, current: 0 }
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
        let count = self.members.len();
        let mut others = (1..count).map(|step| (self.current + step) % count);
        self.current = others.find(|&other| !self.members[other].is_gone()).unwrap_or(self.current);
    }

    /// From the player's own hands, so it waits for nothing.
    pub fn command(&mut self, member: usize, command: Command) {
        match command {
            Command::Type(line) => self.route(line, |member, line| member.command_by_hand(Command::Type(line))),
            command => self.members[member].command_by_hand(command),
        }
    }

    /// From a script. It waits until the server has finished with that character's line before.
    pub fn queue(&mut self, line: Typed) {
        self.route(line, Member::queue);
    }

    /// While they are held, no character takes its next line.
    pub fn hold_lines(&mut self, held: bool) {
        self.members.iter_mut().for_each(|member| member.lines_held = held);
    }

    pub fn has_room_for_lines(&self) -> bool {
        self.members.iter().all(|member| member.lines.len() < MAX_LINES_AHEAD)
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
            if let Report::Game(Event::Asked { request: Request::FollowMe }) = report {
                self.gather_behind(*member);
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

    fn route(&mut self, mut line: Typed, mut deliver: fn(&mut Member, Typed)) {
        let mut chosen = self.current..self.current + 1;
        while let Some(address) = line.address() {
            line = match address {
                Address::Switch(name) if name.is_empty() => return self.switch_to_next(),
                Address::Switch(name) => return self.current = self.named(&name).unwrap_or(self.current),
                Address::As(name, line) => {
                    chosen = self.named(&name).map_or(0..0, |member| member..member + 1);
                    line
                }
                Address::All(line) => {
                    chosen = 0..self.members.len();
                    line
                }
                Address::Now(line) => {
                    deliver = |member, line| member.command(Command::Type(line));
                    line
                }
            };
        }
        self.members[chosen].iter_mut().for_each(|member| deliver(member, line.clone()));
    }

    /// By its account, its character or its number from 1. The player is told if there is none.
    fn named(&mut self, name: &str) -> Option<usize> {
        let plain = |name: &str| name.trim_start_matches('+').to_lowercase();
        let by = |label: fn(&Member) -> &str| self.members.iter().position(|it| plain(label(it)) == plain(name));
        let numbered = name.parse::<usize>().ok().and_then(|n| n.checked_sub(1)).filter(|&n| n < self.members.len());
        let found = by(Member::account).or(by(Member::name)).or(numbered);
        if found.is_none() {
            let names: Vec<_> = self.members.iter().map(Member::name).collect();
            let note = format!("None of your characters here is \"{name}\". They are: {}.", names.join(", "));
            self.members[self.current].command(Command::Note(note));
        }
        found
    }

    fn gather_behind(&mut self, leader: usize) {
        let Some(player) = self.members[leader].game().and_then(|game| game.entities().player()) else { return };
        let line = Typed::from(format!("/follow {}", player.id()));
        for (_, member) in self.members.iter_mut().enumerate().filter(|(index, _)| *index != leader) {
            member.command(Command::Type(line.clone()));
        }
    }
}
