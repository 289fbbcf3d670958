//! What the window shows: the world through the camera, and the interface over it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use glam::{Vec2, Vec3};
use winit::event::WindowEvent;
use winit::window::Window;

use super::overlay::Overlay;
use super::{Graphics, screenshot};
use crate::codec::ObjectId;
use crate::content::Library;
use crate::entity::EntityView;
use crate::game::{Command, Cue, Game};
use crate::input::Claimed;
use crate::probe::Probes;
use crate::render::{self, Camera, GpuError, Object, Renderer, Scene, Screen, Viewpoint};
use crate::space::{CellId, Frame, Position};
use crate::ui::Interface;

/// The wait after finding nothing to draw on, as when the window is minimised. Otherwise the display paces the loop.
const RETRY: Duration = Duration::from_millis(100);

pub struct View {
    pub camera: Camera,
    pub interface: Interface,
    window: Arc<Window>,
    library: Arc<Library>,
    graphics: Graphics,
    probes: Probes,
    /// `None` after the GPU was lost, until the next frame opens it again.
    canvas: Option<Canvas>,
    /// Where the camera was in the last frame.
    viewpoint: Viewpoint,
    last_frame: Instant,
    next_frame: Instant,
}

/// All that lives on the GPU.
struct Canvas {
    screen: Screen,
    renderer: Renderer,
    overlay: Overlay,
}

impl Canvas {
    fn open(
        window: &Arc<Window>,
        library: &Arc<Library>,
        graphics: Graphics,
        probes: Probes,
    ) -> Result<Self, GpuError> {
        let screen = Screen::open(window.clone(), graphics.follows_display())?;
        let (gpu, format) = (screen.gpu(), screen.format());
        let renderer = Renderer::new(gpu, library.clone(), format, graphics.settings(gpu), probes);
        Ok(Self { renderer, overlay: Overlay::new(window, gpu, format), screen })
    }
}

impl View {
    pub fn open(
        window: Arc<Window>,
        library: Arc<Library>,
        graphics: Graphics,
        probes: Probes,
    ) -> Result<Self, GpuError> {
        let canvas = Some(Canvas::open(&window, &library, graphics, probes)?);
        let (camera, interface) = Default::default();
        let (viewpoint, now) = (Viewpoint::new(CellId::default(), Vec3::ZERO, Vec3::Y), Instant::now());
        Ok(Self {
            camera,
            interface,
            window,
            library,
            graphics,
            probes,
            canvas,
            viewpoint,
            last_frame: now,
            next_frame: now,
        })
    }

    pub fn set_title(&self, character: &str) {
        self.window.set_title(&format!("{} - acdream", character.replace(char::is_control, " ")));
    }

    /// Asks for a frame if one is due, and otherwise says how long it is until then.
    pub fn request_frame(&self) -> Option<Duration> {
        let wait = self.next_frame.checked_duration_since(Instant::now());
        if wait.is_none() {
            self.window.request_redraw();
        }
        wait
    }

    /// In seconds.
    pub fn since_last_frame(&self) -> f32 {
        self.last_frame.elapsed().as_secs_f32()
    }

    pub fn claimed(&self) -> Claimed {
        let pointer = self.canvas.as_ref().is_some_and(|canvas| canvas.overlay.has_pointer());
        Claimed { keyboard: self.interface.is_typing(), pointer }
    }

    pub fn cue(&mut self, Cue::Hook { object, action }: Cue) {
        if let Some(canvas) = &mut self.canvas {
            canvas.renderer.play(object, action);
        }
    }

    pub fn pick(&self, pixel: Vec2) -> Option<ObjectId> {
        self.canvas.as_ref()?.renderer.pick(pixel)
    }

    /// Passes an event to the interface.
    pub fn offer(&mut self, event: &WindowEvent) {
        let is_games_key = matches!(event, WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed())
            && !self.interface.is_typing();
        if let Some(canvas) = self.canvas.as_mut().filter(|_| !is_games_key) {
            canvas.overlay.offer(&self.window, event);
        }
    }

    /// Saves the world, without the interface, in the current folder.
    pub fn screenshot(&mut self, game: &Game) -> anyhow::Result<PathBuf> {
        let renderer = &mut self.canvas.as_mut().context("the GPU is restarting")?.renderer;
        let size: [u32; 2] = self.window.inner_size().into();
        let capture = renderer.capture(size.into(), &scene(game, self.viewpoint), || objects(game, &self.camera))?;
        screenshot::save(&capture.image, &std::env::current_dir()?)
    }

    /// Draws a frame. Returns the command that the player gave through the interface.
    pub fn draw(&mut self, game: &Game) -> Result<Option<Command>, GpuError> {
        if let Some(position) = drawn_position(game) {
            self.viewpoint = self.camera.follow(game.entities().physics(), &position, self.since_last_frame());
        }
        self.last_frame = Instant::now();
        self.next_frame = self.last_frame.max(self.next_frame + self.graphics.frame_interval());

        self.canvas.take_if(|canvas| canvas.screen.gpu().is_lost());
        let canvas = match &mut self.canvas {
            Some(canvas) => canvas,
            lost => lost.insert(Canvas::open(&self.window, &self.library, self.graphics, self.probes)?),
        };
        let Some(frame) = canvas.screen.acquire() else {
            self.next_frame = self.last_frame + RETRY;
            return Ok(None);
        };
        canvas.renderer.draw(&frame.texture, &scene(game, self.viewpoint), objects(game, &self.camera));

        let gpu = canvas.screen.gpu();
        let command = canvas.overlay.draw(&self.window, gpu, &frame.texture, |ui| self.interface.show(ui, game));
        self.window.pre_present_notify();
        gpu.queue.present(frame);
        Ok(command)
    }
}

fn drawn_position(game: &Game) -> Option<Position> {
    let player = game.entities().player()?;
    player.figure(game.blend()).map(|figure| figure.position).or(player.position())
}

fn scene(game: &Game, viewpoint: Viewpoint) -> Scene {
    let entities = game.entities();
    Scene {
        veil: if entities.player().is_some() { render::veil(entities.portal_space()) } else { 1.0 },
        selected: game.selected().map(EntityView::id),
        ..Scene::new(viewpoint, game.server_time())
    }
}

/// When the camera is inside the player, that and what it holds are made clear. Left out, their meshes would be unloaded.
fn objects<'a>(
    game: &'a Game,
    camera: &Camera,
) -> impl Iterator<Item = Object<'a, impl Fn(usize) -> Frame + use<'a>>> + use<'a> {
    let entities = game.entities();
    let hidden = entities.player().map(EntityView::id).filter(|_| camera.hides_player());
    entities.figures(game.blend()).map(move |mut figure| {
        let holder = || entities.get(figure.id)?.holder().map(|(holder, _)| holder);
        if hidden.is_some() && (Some(figure.id) == hidden || holder() == hidden) {
            figure.translucency = 1.0;
        }
        render::object(figure)
    })
}
