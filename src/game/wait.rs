//! Every state in which the client awaits the server. They share one table, so that none can last for ever.

use super::clock::TICKS_PER_SECOND;
use super::{News, combat, items, magic, sheet, society, trade};
use crate::codec::ObjectId;

by_system! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Wait {}
    Sheet(sheet::Wait),
    Items(items::Wait),
    Trade(trade::Wait),
    Combat(combat::Wait),
    Magic(magic::Wait),
    Society(society::Wait),
}

pub struct Terms {
    /// It completes "Waiting for the server to".
    pub awaited: &'static str,
    pub seconds: u32,
}

impl Wait {
    pub fn terms(self) -> Terms {
        match self {
            Self::Sheet(wait) => wait.terms(),
            Self::Items(wait) => wait.terms(),
            Self::Trade(wait) => wait.terms(),
            Self::Combat(wait) => wait.terms(),
            Self::Magic(wait) => wait.terms(),
            Self::Society(wait) => wait.terms(),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Pending {
    pub wait: Wait,
    /// If this object goes, so does the wait.
    pub subject: Option<ObjectId>,
    ticks: u32,
}

impl Pending {
    pub(super) fn new(wait: Wait, subject: Option<ObjectId>) -> Self {
        Self { wait, subject, ticks: 0 }
    }

    pub fn seconds_waited(&self) -> f32 {
        self.ticks as f32 / TICKS_PER_SECOND as f32
    }

    /// Whether the answer can still be expected after this news.
    pub(super) fn outlasts(&mut self, news: &News) -> bool {
        match *news {
            News::Tick => {
                self.ticks += 1;
                self.ticks < self.wait.terms().seconds * TICKS_PER_SECOND
            }
            News::Removed(object) => self.subject != Some(object),
            News::Teleported | News::Died | News::Cancelled => false,
            _ => true,
        }
    }
}
