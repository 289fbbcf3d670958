//! What the window shows: the world through the camera, and the interface over it.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use winit::event::WindowEvent;
use winit::window::Window;

use super::overlay::Overlay;
use crate::codec::ObjectId;
use crate::content::Library;
use crate::dat::HookAction;
use crate::entity::{EntityView, Figure};
use crate::game::{Command, Game};
use crate::input::Claimed;
use crate::probe::Probes;
use crate::render::{self, Camera, GpuError, Renderer, Scene, Screen, Settings, Viewpoint};
use crate::ui::Interface;

pub struct View {
    pub camera: Camera,
    pub interface: Interface,
    window: Arc<Window>,
    library: Arc<Library>,
    probes: Probes,
    /// `None` after the GPU was lost, until the next frame opens it again.
    canvas: Option<Canvas>,
    /// Whether the last frame found nothing to draw on, as when the window is minimised.
    skipped_frame: bool,
}

/// All that lives on the GPU.
struct Canvas {
    screen: Screen,
    renderer: Renderer,
    overlay: Overlay,
}

impl Canvas {
    fn open(window: &Arc<Window>, library: &Arc<Library>, probes: Probes) -> Result<Self, GpuError> {
        let screen = Screen::open(window.clone(), true)?;
        let (gpu, format) = (screen.gpu(), screen.format());
        let renderer = Renderer::new(gpu, library.clone(), format, Settings::for_gpu(gpu), probes);
        Ok(Self { renderer, overlay: Overlay::new(window, gpu, format), screen })
    }
}

impl View {
    pub fn open(window: Arc<Window>, library: Arc<Library>, probes: Probes) -> Result<Self, GpuError> {
        let canvas = Some(Canvas::open(&window, &library, probes)?);
        let (camera, interface) = Default::default();
        Ok(Self { camera, interface, window, library, probes, canvas, skipped_frame: false })
    }

    pub fn set_title(&self, character: &str) {
        self.window.set_title(&format!("{} - acdream", character.replace(char::is_control, " ")));
    }

    /// Showing a frame waits for the display, which paces the loop. A skipped one does not, so the next waits a tick.
    pub fn request_frame(&mut self) {
        if !std::mem::take(&mut self.skipped_frame) {
            self.window.request_redraw();
        }
    }

    pub fn claimed(&self) -> Claimed {
        let pointer = self.canvas.as_ref().is_some_and(|canvas| canvas.overlay.has_pointer());
        Claimed { keyboard: self.interface.is_typing(), pointer }
    }

    pub fn cue(&mut self, object: ObjectId, action: HookAction) {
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

    /// Draws a frame, `seconds` after the last. Returns the command that the player gave through the interface.
    pub fn draw<'game>(&mut self, game: &'game Game, seconds: f32) -> Result<Option<Command>, GpuError> {
        self.canvas.take_if(|canvas| canvas.screen.gpu().is_lost());
        let canvas = match &mut self.canvas {
            Some(canvas) => canvas,
            lost => lost.insert(Canvas::open(&self.window, &self.library, self.probes)?),
        };
        let Some(frame) = canvas.screen.acquire() else {
            self.skipped_frame = true;
            return Ok(None);
        };

        let entities = game.entities();
        let scene = scene(game, &mut self.camera, seconds);
        let hidden = entities.player().map(|player| player.id()).filter(|_| self.camera.hides_player());
        // Made clear rather than left out, so that its meshes stay loaded.
        let unless_hidden = |mut figure: Figure<'game>| {
            let holder = || entities.get(figure.id)?.holder().map(|(holder, _)| holder);
            if hidden.is_some() && (Some(figure.id) == hidden || holder() == hidden) {
                figure.translucency = 1.0;
            }
            render::object(figure)
        };
        canvas.renderer.draw(&frame.texture, &scene, entities.figures(game.blend()).map(unless_hidden));

        let gpu = canvas.screen.gpu();
        let command = canvas.overlay.draw(&self.window, gpu, &frame.texture, |ui| self.interface.show(ui, game));
        self.window.pre_present_notify();
        gpu.queue.present(frame);
        Ok(command)
    }
}

fn scene(game: &Game, camera: &mut Camera, seconds: f32) -> Scene {
    let entities = game.entities();
    let drawn_at = |player: EntityView| player.figure(game.blend()).map(|figure| figure.position);
    match entities.player().and_then(|player| drawn_at(player).or(player.position())) {
        Some(position) => Scene {
            veil: render::veil(entities.portal_space()),
            selected: game.selected().map(EntityView::id),
            ..Scene::new(camera.follow(entities.physics(), &position, seconds), game.server_time())
        },
        None => Scene {
            veil: 1.0,
            ..Scene::new(Viewpoint::new(Default::default(), Vec3::ZERO, Vec3::Y), game.server_time())
        },
    }
}
