//! A cache of shared values of any type, which drops the least recently used ones that nobody holds.

use std::any::{Any, TypeId};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::codec::DataId;

type Key = (TypeId, DataId);
type Value = Arc<dyn Any + Send + Sync>;

struct Entry {
    value: Value,
    bytes: usize,
    last_use: u64,
}

impl Entry {
    fn is_idle(&self) -> bool {
        Arc::strong_count(&self.value) == 1
    }
}

pub struct Cache {
    entries: FxHashMap<Key, Entry>,
    /// How many bytes of idle values survive a sweep.
    budget: usize,
    /// A sweep visits every entry, so one runs only after a quarter of the budget has been added.
    added_since_sweep: usize,
    uses: u64,
}

impl Cache {
    pub fn new(budget: usize) -> Self {
        Self { entries: FxHashMap::default(), budget, added_since_sweep: 0, uses: 0 }
    }

    pub fn get<T: Send + Sync + 'static>(&mut self, id: DataId) -> Option<Arc<T>> {
        let entry = self.entries.get_mut(&(TypeId::of::<T>(), id))?;
        self.uses += 1;
        entry.last_use = self.uses;
        entry.value.clone().downcast().ok()
    }

    /// Returns the value to use, which is the earlier one if another thread built it first.
    pub fn insert<T: Send + Sync + 'static>(&mut self, id: DataId, value: T, bytes: usize) -> Arc<T> {
        self.get(id).unwrap_or_else(|| {
            let value = Arc::new(value);
            self.uses += 1;
            self.entries.insert((TypeId::of::<T>(), id), Entry { value: value.clone(), bytes, last_use: self.uses });
            self.added_since_sweep += bytes;
            value
        })
    }

    /// Takes out what is over budget, for the caller to drop once it has let go of its lock.
    #[must_use]
    pub fn sweep(&mut self) -> Vec<Value> {
        if self.added_since_sweep < self.budget / 4 {
            return Vec::new();
        }
        self.added_since_sweep = 0;
        let idle = self.entries.iter().filter(|(_, entry)| entry.is_idle());
        let mut idle: Vec<_> = idle.map(|(key, entry)| (entry.last_use, entry.bytes, *key)).collect();
        idle.sort_unstable_by_key(|&(last_use, ..)| std::cmp::Reverse(last_use));
        let mut kept = 0;
        let over_budget = idle.iter().skip_while(|(_, bytes, _)| {
            kept += bytes;
            kept <= self.budget
        });
        over_budget.filter_map(|(.., key)| self.entries.remove(key)).map(|entry| entry.value).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_idle_values_go_first() {
        let mut cache = Cache::new(20);
        let _held = cache.insert(DataId(1), 'a', 10);
        for id in 2..=5 {
            cache.insert(DataId(id), 'b', 10);
        }
        cache.get::<char>(DataId(2));
        drop(cache.sweep());
        let left: Vec<_> = (1..=5).filter(|&id| cache.get::<char>(DataId(id)).is_some()).collect();
        assert_eq!(left, [1, 2, 5]);
    }

    #[test]
    fn each_id_has_one_value_of_each_type() {
        let mut cache = Cache::new(100);
        cache.insert(DataId(1), 'a', 1);
        assert_eq!(*cache.insert(DataId(1), 'b', 1), 'a');
        assert_eq!(*cache.insert(DataId(1), 7u8, 1), 7);
    }
}
