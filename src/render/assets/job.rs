//! Runs loads on the thread pool, so that the frame only ever asks whether one is ready.

use std::cell::Cell;
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};

use super::Assets;
use crate::render::gpu::lock;

/// Starts jobs and counts the unfinished ones.
pub struct Workshop {
    assets: Arc<Assets>,
    backlog: Arc<Backlog>,
    started: Cell<u64>,
}

#[derive(Default)]
struct Backlog {
    count: Mutex<usize>,
    emptied: Condvar,
}

impl Backlog {
    fn run(self: &Arc<Self>, work: impl FnOnce() + Send + 'static) {
        *lock(&self.count) += 1;
        let backlog = self.clone();
        rayon::spawn(move || {
            work();
            *lock(&backlog.count) -= 1;
            backlog.emptied.notify_all();
        });
    }
}

impl Workshop {
    pub fn new(assets: Assets) -> Self {
        Self { assets: Arc::new(assets), backlog: Arc::default(), started: Cell::new(0) }
    }

    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    pub fn start<T: Send + Sync + 'static>(&self, build: impl FnOnce(&Assets) -> Option<T> + Send + 'static) -> Job<T> {
        self.started.update(|count| count + 1);
        let result = Arc::new(OnceLock::new());
        let (wanted, assets) = (Arc::downgrade(&result), self.assets.clone());
        self.backlog.run(move || {
            if let Some(result) = wanted.upgrade() {
                result.get_or_init(|| build(&assets));
            }
        });
        Job { result: Some(result), backlog: self.backlog.clone() }
    }

    /// How many jobs it has ever started.
    pub fn started(&self) -> u64 {
        self.started.get()
    }

    pub fn unfinished(&self) -> usize {
        *lock(&self.backlog.count)
    }

    pub fn wait(&self) {
        let Backlog { count, emptied } = &*self.backlog;
        drop(emptied.wait_while(lock(count), |count| *count > 0).unwrap_or_else(PoisonError::into_inner));
    }
}

/// A driver that is unloaded at exit while another thread is inside it can crash.
impl Drop for Workshop {
    fn drop(&mut self) {
        self.wait();
    }
}

/// A value that is being built. Dropping it cancels the job, or else frees the value, also on the pool.
pub struct Job<T: Send + Sync + 'static> {
    /// Taken only by `drop`.
    result: Option<Arc<OnceLock<Option<T>>>>,
    backlog: Arc<Backlog>,
}

impl<T: Send + Sync + 'static> Job<T> {
    /// `None` while it runs, and if there was nothing to build.
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.result.as_ref()?.get()?.as_ref()
    }

    pub fn is_finished(&self) -> bool {
        self.result.as_ref().is_some_and(|result| result.get().is_some())
    }
}

impl<T: Send + Sync + 'static> Drop for Job<T> {
    fn drop(&mut self) {
        if let Some(value) = self.result.take().and_then(Arc::into_inner).and_then(OnceLock::into_inner).flatten() {
            self.backlog.run(move || drop(value));
        }
    }
}
