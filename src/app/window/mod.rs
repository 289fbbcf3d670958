//! The game loop in a window.

mod canvas;
mod desktop;
mod graphics;
mod overlay;
mod pointer;
mod screenshot;
mod show;
mod view;

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

pub use self::graphics::Graphics;
pub use self::show::{Afterwards, Opening};
use self::{desktop::DesktopError, show::Show, view::View};
use super::console::{Console, Format};
use super::settings::Folder;
use super::{interrupt, terminal};
use crate::probe::Probes;

/// The longest that the game stands still while Windows keeps the event loop to itself.
const PULSE: Duration = Duration::from_millis(50);

/// What other threads have to tell the loop.
enum Signal {
    /// Ctrl+C, or its kin.
    Interrupt,
    Pulse,
}

/// The opening is taken only once there is a window to draw in, so the caller still has it if there is none.
/// With a `script` format, lines are read and events printed as they are without a window.
pub fn run(
    opening: &mut Option<Opening>,
    afterwards: Afterwards,
    graphics: Graphics,
    script: Option<Format>,
    folder: &Folder,
) -> anyhow::Result<()> {
    let event_loop = desktop::connect()?;
    let proxy = event_loop.create_proxy();
    // Once the window has gone, all that is left to interrupt is the wait for a script to read its output.
    let (sender, late_interrupts) = mpsc::channel();
    interrupt::listen(move || proxy.send_event(Signal::Interrupt).unwrap_or_else(|_| _ = sender.send(())))?;
    if cfg!(windows) {
        start_pulse(event_loop.create_proxy());
    }
    let console = script.map(|format| Console::open(format, terminal::wake_this_thread())).transpose()?;
    let mut host =
        Host { opening, afterwards, graphics, folder, console, open: None, last_turn: Instant::now(), outcome: Ok(()) };
    event_loop.run_app(&mut host).map_err(|_| DesktopError::Lost)?;
    if let Some(console) = &mut host.console {
        terminal::await_reader(&mut console.printer, || late_interrupts.try_recv().is_ok())?;
    }
    host.outcome
}

/// While a window is dragged, resized or shows its menu, Windows runs a loop of its own, and passes on only events.
fn start_pulse(proxy: EventLoopProxy<Signal>) {
    std::thread::spawn(move || {
        while proxy.send_event(Signal::Pulse).is_ok() {
            std::thread::sleep(PULSE);
        }
    });
}

/// What winit calls. It only lends its event loop, and with it the right to open a window, inside these calls.
struct Host<'a> {
    opening: &'a mut Option<Opening>,
    afterwards: Afterwards,
    graphics: Graphics,
    folder: &'a Folder,
    console: Option<Console>,
    open: Option<(Show, View)>,
    last_turn: Instant,
    outcome: anyhow::Result<()>,
}

impl Host<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let window = Arc::new(desktop::open_window(event_loop)?);
        let view = View::open(window, self.graphics, Probes::from_env(), self.folder.clone())?;
        self.open = self.opening.take().map(|opening| (Show::new(opening, self.afterwards, self.folder), view));
        Ok(())
    }

    /// Play goes on here rather than with drawing, since a hidden window may get no frames.
    fn turn(&mut self, event_loop: &ActiveEventLoop) {
        let Some((show, view)) = &mut self.open else { return };
        self.last_turn = Instant::now();
        if let Some(outcome) = show.update(view, self.console.as_mut()) {
            return self.end(event_loop, outcome);
        }
        view.listen(show.game());
        let wait = view.request_frame().map_or(show.until_due(), |until_frame| until_frame.min(show.until_due()));
        event_loop.set_control_flow(ControlFlow::wait_duration(wait));
    }

    fn end(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        (self.open, self.outcome) = (None, outcome);
        event_loop.exit();
    }
}

impl ApplicationHandler<Signal> for Host<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(Err(error)) = self.opening.is_some().then(|| self.open(event_loop)) {
            self.end(event_loop, Err(error));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::Interrupt => self.open.iter_mut().for_each(|(show, _)| show.close()),
            Signal::Pulse if self.last_turn.elapsed() > PULSE / 2 => self.turn(event_loop),
            Signal::Pulse => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((show, view)) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested => show.close(),
            WindowEvent::Destroyed => self.end(event_loop, Ok(())),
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

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.turn(event_loop);
    }

    /// After Command+Q the process ends without a return from the loop, so this is the last chance to hang up and save.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
