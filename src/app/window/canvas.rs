//! All that lives on the GPU, and its return after the GPU was lost.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::window::Window;

use super::overlay::Overlay;
use crate::render::{GpuError, Renderer, Screen};
use crate::ui::Desk;

/// Between a setback and the next try. Windows takes some seconds to reset a driver.
const PAUSE: Duration = Duration::from_secs(2);
/// With this many setbacks in a row, the fault is taken to be one that starting again does not cure.
const MOST_SETBACKS: u32 = 6;
/// A setback that comes later than this after the one before begins a new row.
const CALM: Duration = Duration::from_secs(60);

pub struct Canvas {
    pub screen: Screen,
    /// Made for the first frame of a game, since it needs that game's files.
    pub renderer: Option<Renderer>,
    pub overlay: Overlay,
}

impl Canvas {
    pub fn open(window: &Arc<Window>, desk: &Desk) -> Result<Self, GpuError> {
        let screen = Screen::open(window.clone(), desk.options.graphics.frame_cap.is_none())?;
        let overlay = Overlay::new(desk.context().clone(), window, screen.gpu(), screen.format());
        Ok(Self { screen, renderer: None, overlay })
    }

    /// Fails with the cause once the GPU has been lost.
    pub fn check(&self) -> Result<(), GpuError> {
        if self.screen.gpu().is_lost() { self.screen.gpu().finish() } else { Ok(()) }
    }
}

/// The GPU's recent losses, and failures to open it again.
#[derive(Default)]
pub struct Setbacks {
    in_a_row: u32,
    last: Option<Instant>,
}

impl Setbacks {
    /// Gives the cause back when it is time to give up.
    pub fn note(&mut self, cause: GpuError, now: Instant) -> Result<(), GpuError> {
        let follows = self.last.replace(now).is_some_and(|last| now - last < CALM);
        self.in_a_row = if follows { self.in_a_row + 1 } else { 1 };
        if self.in_a_row < MOST_SETBACKS { Ok(()) } else { Err(cause) }
    }

    pub fn allows_a_try(&self, now: Instant) -> bool {
        self.last.is_none_or(|last| now - last >= PAUSE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_that_keeps_failing_is_given_up_and_one_that_fails_now_and_then_is_not() {
        let survived = |apart: Duration| {
            let (mut setbacks, start) = (Setbacks::default(), Instant::now());
            let survives = |&n: &u32| {
                let now = start + apart * n;
                assert!(setbacks.allows_a_try(now));
                setbacks.note(GpuError::NoAdapter, now).is_ok() && !setbacks.allows_a_try(now + PAUSE / 2)
            };
            (0..100).take_while(survives).count()
        };
        assert_eq!([survived(PAUSE), survived(CALM)], [5, 100]);
    }
}
