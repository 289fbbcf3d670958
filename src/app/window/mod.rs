//! The game loop in a window.

mod graphics;
mod overlay;
mod pointer;
mod screenshot;
mod show;
mod view;

use std::sync::{Arc, mpsc};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

pub use self::graphics::Graphics;
pub use self::show::{Afterwards, Opening};
use self::{show::Show, view::View};
use super::console::{Console, Format};
use super::settings::Folder;
use super::{interrupt, terminal};
use crate::probe::Probes;

#[derive(Debug, thiserror::Error)]
#[error("there is no display to open a window on; start acdream from a desktop, or use `acdream play --headless`")]
struct NoDisplay;

/// The opening is taken only once there is a window to draw in, so the caller still has it if there is none.
/// With a `script` format, lines are read and events printed as they are without a window.
pub fn run(
    opening: &mut Option<Opening>,
    afterwards: Afterwards,
    graphics: Graphics,
    script: Option<Format>,
    folder: &Folder,
) -> anyhow::Result<()> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| NoDisplay)?;
    let proxy = event_loop.create_proxy();
    // Once the window has gone, all that is left to interrupt is the wait for a script to read its output.
    let (sender, late_interrupts) = mpsc::channel();
    interrupt::listen(move || proxy.send_event(()).unwrap_or_else(|_| _ = sender.send(())))?;
    let console = script.map(|format| Console::open(format, terminal::wake_this_thread())).transpose()?;
    let mut host = Host { opening, afterwards, graphics, folder, console, open: None, outcome: Ok(()) };
    event_loop.run_app(&mut host).map_err(|_| NoDisplay)?;
    if let Some(console) = &mut host.console {
        terminal::await_reader(&mut console.printer, || late_interrupts.try_recv().is_ok())?;
    }
    host.outcome
}

/// What winit calls. It only lends its event loop, and with it the right to open a window, inside these calls.
struct Host<'a> {
    opening: &'a mut Option<Opening>,
    afterwards: Afterwards,
    graphics: Graphics,
    folder: &'a Folder,
    console: Option<Console>,
    open: Option<(Show, View)>,
    outcome: anyhow::Result<()>,
}

impl Host<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let attributes =
            Window::default_attributes().with_title("acdream").with_inner_size(LogicalSize::new(1280, 800));
        let window = Arc::new(event_loop.create_window(attributes).map_err(|_| NoDisplay)?);
        let view = View::open(window, self.graphics, Probes::from_env(), self.folder.clone())?;
        self.open = self.opening.take().map(|opening| (Show::new(opening, self.afterwards, self.folder), view));
        Ok(())
    }

    fn end(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        (self.open, self.outcome) = (None, outcome);
        event_loop.exit();
    }
}

impl ApplicationHandler for Host<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(Err(error)) = self.opening.is_some().then(|| self.open(event_loop)) {
            self.end(event_loop, Err(error));
        }
    }

    /// Ctrl+C, or its kin.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if let Some((show, _)) = &mut self.open {
            show.close();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((show, view)) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => show.close(),
            WindowEvent::RedrawRequested => {
                if let Err(error) = show.draw(view) {
                    self.end(event_loop, Err(error.into()));
                }
            }
            _ => view.handle(&event, show.game()),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some((show, view)), DeviceEvent::MouseMotion { delta }) = (&mut self.open, event) {
            view.mouse_moved(delta, show.game());
        }
    }

    /// Play goes on here rather than with drawing, since a hidden window may get no frames.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some((show, view)) = &mut self.open else { return };
        if let Some(outcome) = show.update(view, self.console.as_mut()) {
            return self.end(event_loop, outcome);
        }
        view.listen(show.game());
        let wait = view.request_frame().map_or(show.until_due(), |until_frame| until_frame.min(show.until_due()));
        event_loop.set_control_flow(ControlFlow::wait_duration(wait));
    }
}
