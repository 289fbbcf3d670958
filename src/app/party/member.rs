//! One account, through as many connections as it takes.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Report;
use super::files::Files;
use super::hands::Hands;
use crate::app::journal::Journal;
use crate::app::recovery::Backoff;
use crate::app::{Client, Plan, Records, Wake};
use crate::game::{Command, Cue, Event, Failure, Game, Request, Stage, Typed};

/// Called with the character's name each time that it enters the world.
type OnEntry = Box<dyn FnMut(&str) + Send>;

/// How a member joins a party.
pub struct Recruit {
    pub plan: Plan,
    pub records: Records,
    /// Lines to run each time that the character enters the world.
    pub logon: Vec<Typed>,
    pub reconnect: bool,
    pub on_entry: OnEntry,
}

pub struct Member {
    plan: Plan,
    state: State,
    pub(super) logon: Vec<Typed>,
    on_entry: OnEntry,
    /// `None` if a lost connection is the end.
    backoff: Option<Backoff>,
    progress: Progress,
    /// It was asked to leave the world, so it is not brought back.
    leaving: bool,
    /// A script's lines, each waiting for the server to finish with the one before.
    pub(super) lines: VecDeque<Typed>,
    pub(super) lines_held: bool,
    has_refused: bool,
    hands: Hands,
    /// Set when there is something to do before the next tick.
    stirred: Arc<AtomicBool>,
    wake: Wake,
    files: Files,
}

enum State {
    Waiting {
        until: Instant,
        records: Box<Records>,
    },
    Connected(Box<Client>),
    /// The next update reports it.
    Failed(Failure),
    Gone(Result<(), Failure>),
}

enum Progress {
    /// Until the character has entered the world, a failure is more likely a mistake than bad luck.
    Starting,
    Entered(Instant),
    /// Why the connection was lost, until the character is back.
    Lost(Failure),
}

/// How a member is doing.
pub enum Standing<'a> {
    Starting,
    Playing,
    Reconnecting { why: &'a Failure, pause: Duration },
    Gone(&'a Result<(), Failure>),
}

impl Member {
    pub(super) fn new(recruit: Recruit, start: Instant, files: Files, wake_host: Wake) -> Self {
        let Recruit { plan, records, logon, reconnect, on_entry } = recruit;
        let stirred = Arc::new(AtomicBool::new(false));
        let flag = stirred.clone();
        let wake = Arc::new(move || {
            flag.store(true, Ordering::Release);
            wake_host();
        });
        Self {
            plan,
            state: State::Waiting { until: start, records: Box::new(records) },
            logon,
            on_entry,
            backoff: reconnect.then(Backoff::default),
            progress: Progress::Starting,
            leaving: false,
            lines: VecDeque::new(),
            lines_held: false,
            has_refused: false,
            hands: Hands::Off,
            stirred,
            wake,
            files,
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn account(&self) -> &str {
        &self.plan.credentials.account
    }

    /// The character's name if that is known, or else the account's.
    pub fn name(&self) -> &str {
        self.game().and_then(Game::character).or(self.plan.options.character.as_deref()).unwrap_or(self.account())
    }

    pub fn game(&self) -> Option<&Game> {
        if let State::Connected(client) = &self.state { Some(client.game()) } else { None }
    }

    pub fn standing(&self) -> Standing<'_> {
        match (&self.state, &self.progress) {
            (State::Gone(outcome), _) => Standing::Gone(outcome),
            (State::Waiting { until, .. }, Progress::Lost(why)) => {
                Standing::Reconnecting { why, pause: until.saturating_duration_since(Instant::now()) }
            }
            (_, Progress::Lost(why)) => Standing::Reconnecting { why, pause: Duration::ZERO },
            (_, Progress::Starting) => Standing::Starting,
            (_, Progress::Entered(_)) => Standing::Playing,
        }
    }

    pub fn is_gone(&self) -> bool {
        matches!(self.state, State::Gone(_))
    }

    /// Whether it has come as far as a script's first line, or has failed to.
    pub(super) fn has_begun(&self) -> bool {
        !matches!(self.standing(), Standing::Starting)
            || self.plan.options.lobby && self.game().is_some_and(|it| it.stage() != Stage::Connecting)
    }

    /// Whether a script that has no more lines is finished with it.
    pub(super) fn is_idle(&self) -> bool {
        let settled = matches!(self.progress, Progress::Lost(_)) || self.game().is_some_and(Game::is_caught_up);
        self.is_gone() || self.lines.is_empty() && settled
    }

    /// When it next needs an update.
    pub(super) fn due(&self, now: Instant) -> Option<Instant> {
        match &self.state {
            State::Gone(_) => None,
            State::Failed(_) => Some(now),
            _ if self.stirred.load(Ordering::Acquire) => Some(now),
            State::Waiting { until, .. } => Some(*until),
            State::Connected(client) => Some(client.due()),
        }
    }

    /// From the player, whose hands come before any script.
    pub(super) fn command_by_hand(&mut self, command: Command) {
        self.hands.note(&command, Instant::now());
        self.command(command);
    }

    pub(super) fn command(&mut self, command: Command) {
        match &command {
            Command::LogOut => self.leaving = true,
            Command::Type(line) if line.is_logout() => self.leaving = true,
            Command::Type(_) if self.game().is_none() => self.refuse_line(),
            _ => {}
        }
        self.stirred.store(true, Ordering::Release);
        self.guard(|client| client.command(command));
        self.leaving |= self.game().is_some_and(|game| game.stage() == Stage::LoggingOut);
    }

    pub(super) fn queue(&mut self, line: Typed) {
        if self.is_gone() {
            return self.refuse_line();
        }
        self.lines.push_back(line);
        self.stirred.store(true, Ordering::Release);
    }

    /// Once is enough, and one whose login failed has said so.
    fn refuse_line(&mut self) {
        if !std::mem::replace(&mut self.has_refused, true) && !matches!(self.progress, Progress::Starting) {
            tracing::warn!("lines for {} are not being run, since it is not connected", self.account());
        }
    }

    pub(super) fn update(&mut self, now: Instant, cue: impl FnMut(Cue), report: &mut impl FnMut(Report)) {
        self.stirred.store(false, Ordering::Release);
        if let Some(reason) = self.reason_to_give_up() {
            self.end(Err(reason.clone()));
            return report(Report::Game(Event::Disconnected { reason }));
        }
        self.connect_if_due(now);
        for event in self.guard(|client| client.update(cue)).unwrap_or_default() {
            report(self.follow(event, now));
        }
        self.take_line(now);
    }

    /// A fault in one character's game ends that one alone. Dropping its connection logs it out.
    pub(super) fn guard<T>(&mut self, work: impl FnOnce(&mut Client) -> T) -> Option<T> {
        let State::Connected(client) = &mut self.state else { return None };
        let outcome = catch_unwind(AssertUnwindSafe(|| work(client))).ok();
        if outcome.is_none() {
            self.state = State::Failed(Failure::Crashed(self.save_report()));
        }
        outcome
    }

    /// For one that has no game to say so itself.
    fn reason_to_give_up(&self) -> Option<Failure> {
        match (&self.state, &self.progress) {
            (State::Failed(why), _) => Some(why.clone()),
            (State::Waiting { .. }, Progress::Lost(why)) if self.leaving => Some(why.clone()),
            (State::Waiting { .. }, _) if self.leaving => Some(Failure::Interrupted),
            _ => None,
        }
    }

    fn connect_if_due(&mut self, now: Instant) {
        if let State::Waiting { until, records } = &mut self.state
            && *until <= now
        {
            let records = Records { bug_report: Journal::for_bug_report().ok(), ..std::mem::take(records) };
            let client = Box::new(Client::connect(self.plan.clone(), records, self.wake.clone()));
            self.state = State::Connected(client);
        }
    }

    fn take_line(&mut self, now: Instant) {
        let is_ready = !self.lines_held && !self.hands.are_on(now) && self.game().is_some_and(Game::is_caught_up);
        if let Some(line) = self.lines.pop_front_if(|_| is_ready) {
            self.command(Command::Type(line));
        }
    }

    /// Does what an event asks of the host, and says what to report of it.
    fn follow(&mut self, event: Event, now: Instant) -> Report {
        match &event {
            Event::EnteredWorld { character, .. } => {
                (self.progress, self.leaving) = (Progress::Entered(now), false);
                (self.on_entry)(character);
                (self.plan.options.character, self.plan.options.recalled) = (Some(character.clone()), true);
            }
            Event::Chat(line) => self.files.log(line),
            Event::Asked { request: Request::LogChat(name) } => {
                let note = self.files.start_log(name.as_deref());
                self.command(Command::Note(note));
            }
            Event::Asked { request: Request::BugReport } => {
                let note = self.save_report();
                self.command(Command::Note(note));
            }
            Event::LoggedOut => self.end(Ok(())),
            Event::Disconnected { reason } => match self.try_again(reason, now) {
                Some(pause) => return Report::Reconnecting { reason: reason.clone(), seconds: pause.as_secs_f32() },
                None => self.end(Err(reason.clone())),
            },
            _ => {}
        }
        Report::Game(event)
    }

    fn try_again(&mut self, why: &Failure, now: Instant) -> Option<Duration> {
        let State::Connected(client) = &mut self.state else { return None };
        let played = match self.progress {
            Progress::Starting => return None,
            Progress::Entered(then) => now - then,
            Progress::Lost(_) => Duration::ZERO,
        };
        let pause = self.backoff.as_mut().filter(|_| !self.leaving)?.after(why, client.closed(), played)?;
        self.state = State::Waiting { until: now + pause, records: Box::new(client.take_records()) };
        (self.progress, self.hands) = (Progress::Lost(why.clone()), Hands::Off);
        Some(pause)
    }

    fn end(&mut self, outcome: Result<(), Failure>) {
        self.state = State::Gone(outcome);
        self.lines = VecDeque::new();
    }

    fn save_report(&mut self) -> String {
        let State::Connected(client) = &mut self.state else { return String::new() };
        self.files.save_report(client.records.bug_report.as_mut())
    }
}
