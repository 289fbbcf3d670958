//! The titles that the character has earned, and the one that it goes by.

use std::collections::BTreeSet;

use super::{Event, Sheet, title_name};
use crate::game::{Outbox, Outcome, Tables};
use crate::protocol::{PlayerAction, PlayerEvent};

#[derive(Default)]
pub(super) struct Titles {
    earned: BTreeSet<u32>,
    shown: u32,
}

impl Titles {
    pub fn hear(&mut self, event: &PlayerEvent, tables: &Tables, outbox: &mut Outbox) {
        match *event {
            PlayerEvent::CharacterTitle { shown, ref titles, .. } => {
                *self = Self { earned: titles.iter().copied().collect(), shown };
            }
            PlayerEvent::UpdateTitle { title, shown } => {
                self.earned.insert(title);
                if shown {
                    self.shown = title;
                }
                outbox.emit(Event::Title { title, name: title_name(tables, title).into(), shown });
            }
            _ => {}
        }
    }

    /// ACE would grant any title that is asked for.
    pub fn show(&self, title: u32, outbox: &mut Outbox) -> Outcome {
        let &title = self.earned.get(&title).ok_or("You have not earned that title.")?;
        outbox.act(PlayerAction::TitleSet { title });
        Ok(())
    }
}

impl Sheet {
    pub fn titles(&self) -> impl ExactSizeIterator<Item = u32> {
        self.titles.earned.iter().copied()
    }

    pub fn title(&self) -> Option<u32> {
        Some(self.titles.shown).filter(|&title| title != 0)
    }
}
