//! The quests that the character has taken contracts for.

use std::borrow::Cow;

use serde::Serialize;

use super::names::or_numbered;
use super::{Event, Figures, Sheet};
use crate::dat;
use crate::game::{Outbox, Outcome};
use crate::protocol::{Contract, PlayerAction, PlayerEvent};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    Available,
    Begun,
    /// Begun, with so many of its kills or items counted.
    Counted(u32),
    Done,
}

pub(super) struct Tracked {
    progress: Progress,
    /// On the sheet's clock: when its time runs out, or when it can be done again.
    deadline: f64,
}

impl Tracked {
    fn new(sent: &Contract, now: f64) -> Self {
        let (progress, seconds) = match sent.stage {
            ..2 => (Progress::Available, 0.0),
            2 => (Progress::Begun, sent.seconds_until_done),
            3 => (Progress::Done, sent.seconds_until_repeat),
            stage => (Progress::Counted(stage - 4), sent.seconds_until_done),
        };
        Self { progress, deadline: now + seconds }
    }
}

pub struct Quest<'a> {
    pub id: u32,
    pub name: Cow<'a, str>,
    pub progress: Progress,
    /// Until its time runs out, or if it is done until it can be done again.
    pub seconds: Option<f64>,
    /// `None` if the files lack it.
    pub terms: Option<&'a dat::Contract>,
}

impl Quest<'_> {
    pub fn status(&self) -> Cow<'static, str> {
        match self.progress {
            Progress::Available => "Available".into(),
            Progress::Begun => "In progress".into(),
            Progress::Done => "Done".into(),
            // The files word it as in "%d/20 rats".
            Progress::Counted(count) => match self.terms.filter(|it| it.progress_description.contains("%d")) {
                Some(terms) => terms.progress_description.replacen("%d", &count.to_string(), 1).into(),
                None => format!("{count} so far").into(),
            },
        }
    }
}

impl Sheet {
    pub(super) fn track(&mut self, event: &PlayerEvent, outbox: &mut Outbox) {
        let now = self.now();
        match event {
            PlayerEvent::ContractTrackerTable { contracts } => {
                self.contracts = contracts.iter().map(|(id, sent)| (*id, Tracked::new(sent, now))).collect();
            }
            PlayerEvent::ContractTracker { contract: sent, deleted, .. } => {
                self.contracts.remove(&sent.id);
                self.contracts.extend((!deleted).then(|| (sent.id, Tracked::new(sent, now))));
                let progress = self.contracts.get(&sent.id).map(|tracked| tracked.progress);
                outbox.emit(Event::Contract { contract: sent.id, progress });
            }
            _ => {}
        }
    }

    pub(super) fn abandon(&self, contract: u32, outbox: &mut Outbox) -> Outcome {
        self.contracts.get(&contract).ok_or("You do not hold that contract.")?;
        outbox.act(PlayerAction::AbandonContract { contract });
        Ok(())
    }
}

impl<'a> Figures<'a> {
    pub fn quests(self) -> impl Iterator<Item = Quest<'a>> {
        self.sheet.contracts.iter().map(move |(&id, tracked)| {
            let terms = self.tables.contracts.contracts.get(&id);
            let name = or_numbered(terms.map(|terms| &*terms.name), "Contract", id);
            let seconds = Some(tracked.deadline - self.sheet.now()).filter(|&left| left > 0.0);
            Quest { id, name, progress: tracked.progress, seconds, terms }
        })
    }
}
