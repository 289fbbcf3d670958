//! Runs loads on the thread pool, so that the frame never waits for one.

use std::sync::{Arc, mpsc};

use super::Library;

pub struct Loader<T> {
    library: Arc<Library>,
    sender: mpsc::Sender<T>,
    finished: mpsc::Receiver<T>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl<T: Send + 'static> Loader<T> {
    /// `wake` is called on a pool thread after each load.
    pub fn new(library: Arc<Library>, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        let (sender, finished) = mpsc::channel();
        Self { library, sender, finished, wake }
    }

    /// Loads start in the order that they were asked for.
    pub fn spawn(&self, load: impl FnOnce(&Library) -> T + Send + 'static) {
        let (library, sender, wake) = (self.library.clone(), self.sender.clone(), self.wake.clone());
        rayon::spawn_fifo(move || {
            if sender.send(load(&library)).is_ok() {
                wake();
            }
        });
    }

    pub fn finished(&self) -> impl Iterator<Item = T> {
        self.finished.try_iter()
    }
}
