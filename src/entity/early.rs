//! Updates that came before the object that they are about.

use rustc_hash::FxHashMap;

use super::TICKS_PER_SECOND;
use crate::codec::ObjectId;
use crate::protocol::ObjectMessage;

const KEPT_TICKS: u64 = 25 * TICKS_PER_SECOND;
const MOST_PER_OBJECT: usize = 64;
const MOST_OBJECTS: usize = 4096;

#[derive(Debug)]
struct Early {
    tick: u64,
    /// `None` if the message does not say.
    instance: Option<u16>,
    message: ObjectMessage,
}

#[derive(Debug, Default)]
pub(super) struct EarlyUpdates(FxHashMap<ObjectId, Vec<Early>>);

impl EarlyUpdates {
    pub fn keep(&mut self, object: ObjectId, instance: Option<u16>, message: ObjectMessage, tick: u64) {
        if self.0.len() < MOST_OBJECTS || self.0.contains_key(&object) {
            let kept = self.0.entry(object).or_default();
            if kept.len() == MOST_PER_OBJECT {
                kept.remove(0);
            }
            kept.push(Early { tick, instance, message });
        }
    }

    /// Those about one instance, in the order they came.
    pub fn take(&mut self, object: ObjectId, instance: u16) -> Vec<ObjectMessage> {
        let Some(kept) = self.0.get_mut(&object) else { return Vec::new() };
        kept.extract_if(.., |early| early.instance.is_none_or(|named| named == instance))
            .map(|early| early.message)
            .collect()
    }

    pub fn forget_stale(&mut self, now: u64) {
        if now.is_multiple_of(TICKS_PER_SECOND) {
            self.0.retain(|_, kept| {
                kept.retain(|early| now - early.tick < KEPT_TICKS);
                !kept.is_empty()
            });
        }
    }
}
