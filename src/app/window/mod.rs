//! The game loop in a window.

mod graphics;
mod overlay;
mod pointer;
mod screenshot;
mod view;

use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

pub use self::graphics::Graphics;
use self::view::View;
use super::settings::Folder;
use super::{Client, Order, Plan, Seat, interrupt};
use crate::game::{Command, Event};

#[derive(Debug, thiserror::Error)]
#[error("there is no display to open a window on; start acdream from a desktop, or use `acdream play --headless`")]
struct NoDisplay;

/// The plan is taken only once there is a window to draw in, so the caller still has it if there is none.
pub fn run(plan: &mut Option<Plan>, graphics: Graphics) -> anyhow::Result<()> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| NoDisplay)?;
    let proxy = event_loop.create_proxy();
    interrupt::listen(move || _ = proxy.send_event(Command::LogOut))?;
    let mut host = Host { plan, graphics, session: None, outcome: Ok(()) };
    event_loop.run_app(&mut host).map_err(|_| NoDisplay)?;
    host.outcome
}

/// What winit calls. It only lends its event loop, and with it the right to open a window, inside these calls.
struct Host<'a> {
    plan: &'a mut Option<Plan>,
    graphics: Graphics,
    session: Option<Session>,
    outcome: anyhow::Result<()>,
}

struct Session {
    client: Client,
    view: View,
}

impl Host<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Some(plan) = self.plan.as_ref() else { return Ok(()) };
        let attributes =
            Window::default_attributes().with_title("acdream").with_inner_size(LogicalSize::new(1280, 800));
        let window = Arc::new(event_loop.create_window(attributes).map_err(|_| NoDisplay)?);
        let mut view = View::open(window, self.graphics, plan.options.probes, Folder::find())?;
        view.watch(Some(Seat { id: 0, server: plan.server.clone(), library: plan.library.clone() }), None);
        // The loop turns with every frame and every tick, so nothing needs to wake it.
        let client = self.plan.take().map(|plan| Client::connect(plan, Arc::new(|| ())));
        self.session = client.map(|client| Session { client, view });
        Ok(())
    }

    fn end(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        (self.session, self.outcome) = (None, outcome);
        event_loop.exit();
    }
}

impl ApplicationHandler<Command> for Host<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Err(error) = self.open(event_loop) {
            self.end(event_loop, Err(error));
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, command: Command) {
        if let Some(session) = &mut self.session {
            session.client.command(command);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(session) = &mut self.session else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => session.client.command(Command::LogOut),
            WindowEvent::RedrawRequested => {
                if let Err(error) = session.view.draw(Some(session.client.game()), |_| ()) {
                    self.end(event_loop, Err(error.into()));
                }
            }
            _ => session.view.handle(&event, Some(session.client.game())),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(session), DeviceEvent::MouseMotion { delta }) = (&mut self.session, event) {
            session.view.mouse_moved(delta, Some(session.client.game()));
        }
    }

    /// Play goes on here rather than with drawing, since a hidden window may get no frames.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(session) = &mut self.session else { return };
        for order in session.view.orders() {
            if let Order::Game(command) = order {
                session.client.command(command);
            }
        }
        for event in session.client.update(|cue| session.view.cue(cue)) {
            session.view.hear(0, &event);
            match event {
                Event::EnteredWorld { character, .. } => session.view.set_title(&character),
                Event::LoggedOut => return self.end(event_loop, Ok(())),
                Event::Disconnected { reason } => return self.end(event_loop, Err(reason.into())),
                _ => {}
            }
        }
        let until_tick = session.client.game().until_next_tick();
        let wait = session.view.request_frame().map_or(until_tick, |until_frame| until_frame.min(until_tick));
        event_loop.set_control_flow(ControlFlow::wait_duration(wait));
    }
}
