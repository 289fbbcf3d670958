//! What the window shows: the watched game's world through the camera, and the interface over it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use glam::{UVec2, Vec2, Vec3};
use winit::event::WindowEvent;
use winit::window::{Fullscreen, Window};

use super::canvas::{Canvas, Setbacks};
use super::pointer::Grab;
use super::{Graphics, screenshot};
use crate::app::settings::Folder;
use crate::app::shell::{Order, Seat, Shell, Watched};
use crate::audio::{Audio, Hearing};
use crate::entity::EntityView;
use crate::game::{Command, Cue, Event, Game};
use crate::input::Stimulus;
use crate::probe::Probes;
use crate::render::{self, GpuError, Object, Renderer, Scene, Settings, Viewpoint};
use crate::space::{CellId, Frame, Position, heading_of, rotation_to_heading};
use crate::ui::{self, Desk};

/// The wait after finding nothing to draw on, as when the window is minimised. Otherwise the display paces the loop.
const RETRY: Duration = Duration::from_millis(100);

pub struct View {
    shell: Shell,
    window: Arc<Window>,
    folder: Folder,
    probes: Probes,
    /// The options that are in force.
    graphics: ui::Graphics,
    /// `None` after the GPU was lost, until it is opened again.
    canvas: Option<Canvas>,
    setbacks: Setbacks,
    grab: Option<Grab>,
    audio: Audio,
    /// Where the camera was in the last frame.
    viewpoint: Viewpoint,
    last_heard: Instant,
    last_frame: Instant,
    next_frame: Instant,
}

impl View {
    pub fn open(window: Arc<Window>, flags: Graphics, probes: Probes, folder: Folder) -> Result<Self, GpuError> {
        let shell = Shell::new(folder.clone(), |options| flags.overrule(&mut options.graphics));
        let canvas = Some(Canvas::open(&window, &shell.desk)?);
        let graphics = ui::Graphics { fullscreen: false, ..shell.desk.options.graphics };
        let (viewpoint, now) = (Viewpoint::new(CellId::default(), Vec3::ZERO, Vec3::Y), Instant::now());
        Ok(Self {
            shell,
            window,
            folder,
            probes,
            graphics,
            canvas,
            setbacks: Setbacks::default(),
            grab: None,
            audio: Audio::open(),
            viewpoint,
            last_heard: now,
            last_frame: now,
            next_frame: now,
        })
    }

    /// Turns to another game, or to none. Returns what lets go of the keys in `old`, the game watched until now.
    pub fn watch(&mut self, seat: Option<Seat>, old: Option<&Game>) -> Vec<Command> {
        let same_files = seat.as_ref().zip(self.shell.seat()).is_some_and(|(a, b)| Arc::ptr_eq(&a.library, &b.library));
        if let Some(canvas) = &mut self.canvas {
            canvas.renderer.take_if(|_| !same_files);
            canvas.renderer.iter_mut().for_each(Renderer::forget_world);
        }
        self.audio.watch(seat.as_ref().map(|seat| seat.library.clone()));
        self.shell.watch(seat, old)
    }

    /// For a seat that is gone, and no longer watched.
    pub fn forget(&mut self, seat: u64) {
        self.shell.forget(seat);
    }

    /// Takes in an event of any seat's game.
    pub fn hear(&mut self, seat: u64, event: &Event) {
        self.shell.hear(seat, event);
    }

    /// What the player has asked for since the last call.
    pub fn orders(&mut self) -> Vec<Order> {
        self.shell.orders()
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

    /// One of the watched game's.
    pub fn cue(&mut self, cue: Cue) {
        self.audio.cue(&cue);
        let Cue::Hook { object, action } = cue else { return };
        if let Some(renderer) = self.canvas.as_mut().and_then(|canvas| canvas.renderer.as_mut()) {
            renderer.play(object, action);
        }
    }

    /// Plays what is to be heard. It belongs to every turn of the loop, since a hidden window may get no frames.
    pub fn listen(&mut self, game: Option<&Game>) {
        let seconds = std::mem::replace(&mut self.last_heard, Instant::now()).elapsed().as_secs_f32();
        self.shell.take_chimes().into_iter().for_each(|chime| self.audio.chime(chime));
        let Some(game) = game else { return };
        let Viewpoint { cell, eye, target, .. } = self.viewpoint;
        let ear = Position::new(cell, eye, rotation_to_heading(heading_of(target - eye)));
        let (settings, focused) = (self.shell.desk.options.sound, self.window.has_focus());
        self.audio.update(Hearing { entities: game.entities(), ear, settings, focused }, seconds);
        if let Some(notice) = ui::is_in_world(game).then(|| self.audio.take_notice()).flatten() {
            self.shell.desk.send(Command::Note(notice));
        }
    }

    pub fn handle(&mut self, event: &WindowEvent, game: Option<&Game>) {
        let is_eguis = match (Stimulus::of(event), &mut self.grab) {
            (Some(Stimulus::Moved(pixel)), Some(grab)) => {
                let nudge = grab.pointer_moved(&self.window, pixel);
                nudge.into_iter().for_each(|nudge| _ = self.stimulate(nudge, game));
                false
            }
            (Some(stimulus), _) => self.stimulate(stimulus, game),
            (None, _) => true,
        };
        if let Some(canvas) = self.canvas.as_mut().filter(|_| is_eguis) {
            canvas.overlay.offer(&self.window, event);
        }
    }

    /// The mouse's own movement, which goes on while the pointer is locked.
    pub fn mouse_moved(&mut self, (right, down): (f64, f64), game: Option<&Game>) {
        if let Some(nudge) = self.grab.as_ref().and_then(|grab| grab.mouse_moved(Vec2::new(right as f32, down as f32)))
        {
            self.stimulate(nudge, game);
        }
    }

    /// Draws a frame. `host` draws the host's own panels; with no game, they must cover the window.
    pub fn draw(&mut self, game: Option<&Game>, host: impl FnMut(&mut Desk)) -> Result<(), GpuError> {
        let seconds = self.last_frame.elapsed().as_secs_f32();
        let camera = self.shell.camera(seconds);
        if let Some((game, position)) = game.zip(game.and_then(drawn_position)) {
            self.viewpoint = camera.follow(game.entities().physics(), &position, seconds);
        }
        self.last_frame = Instant::now();
        self.next_frame = self.last_frame.max(self.next_frame + self.graphics.frame_interval());

        self.apply_options();
        self.revive_canvas()?;
        match self.canvas.as_mut().and_then(|canvas| canvas.screen.acquire()) {
            Some(frame) if let Some(mut canvas) = self.canvas.take() => {
                self.draw_world(&mut canvas, &frame.texture, game);
                let output = self.lay_out(&mut canvas, &frame.texture, game, host);
                self.draw_portrait(&mut canvas, seconds);
                canvas.overlay.draw(&self.window, canvas.screen.gpu(), &frame.texture, output);
                if !canvas.screen.gpu().is_lost() {
                    self.window.pre_present_notify();
                    canvas.screen.gpu().queue.present(frame);
                }
                self.canvas = Some(canvas);
            }
            _ => self.next_frame = self.last_frame + RETRY,
        }
        Ok(())
    }

    /// Lets go of a GPU that is lost, and opens it again after a pause. Play goes on meanwhile.
    fn revive_canvas(&mut self) -> Result<(), GpuError> {
        let state = match &self.canvas {
            Some(canvas) => canvas.check(),
            None if self.setbacks.allows_a_try(Instant::now()) => {
                self.shell.restart();
                Canvas::open(&self.window, &self.shell.desk).map(|canvas| self.canvas = Some(canvas))
            }
            None => Ok(()),
        };
        state.or_else(|cause| {
            self.canvas = None;
            self.setbacks.note(cause, Instant::now())
        })
    }

    fn stimulate(&mut self, stimulus: Stimulus, game: Option<&Game>) -> bool {
        let pick = |pixel| self.canvas.as_ref()?.renderer.as_ref()?.pick(pixel);
        let is_eguis = self.shell.handle(stimulus, Watched { game, pick: &pick }, Instant::now());
        match (self.shell.looking_from(), self.grab.take()) {
            (Some(origin), grab) => self.grab = grab.or_else(|| Some(Grab::begin(&self.window, origin))),
            (None, Some(grab)) => grab.end(&self.window),
            (None, None) => {}
        }
        if let Some(game) = game.filter(|_| self.shell.take_screenshot_request()) {
            let outcome = self.screenshot(game);
            let note =
                outcome.map_or_else(|why| format!("No screenshot: {why:#}"), |it| format!("Saved {}", it.display()));
            self.shell.desk.send(Command::Note(note));
        }
        is_eguis
    }

    fn apply_options(&mut self) {
        let (new, old) = (self.shell.desk.options.graphics, self.graphics);
        self.graphics = new;
        if new.fullscreen != old.fullscreen {
            self.window.set_fullscreen(new.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if let Some(canvas) = self.canvas.as_mut().filter(|_| new != old) {
            canvas.screen.set_vsync(new.frame_cap.is_none());
            let settings = new.settings(Settings::for_gpu(canvas.screen.gpu()));
            canvas.renderer.iter_mut().for_each(|renderer| renderer.set_settings(settings));
        }
    }

    fn draw_world(&mut self, canvas: &mut Canvas, target: &wgpu::Texture, game: Option<&Game>) {
        let Some((game, seat)) = game.zip(self.shell.seat()) else { return };
        let (gpu, format) = (canvas.screen.gpu(), canvas.screen.format());
        let renderer = canvas.renderer.get_or_insert_with(|| {
            Renderer::new(
                gpu,
                seat.library.clone(),
                format,
                self.graphics.settings(Settings::for_gpu(gpu)),
                self.probes,
            )
        });
        renderer.draw(target, &self.scene(game), objects(game, self.shell.camera(0.0).hides_player()));
    }

    fn lay_out(
        &mut self,
        canvas: &mut Canvas,
        target: &wgpu::Texture,
        game: Option<&Game>,
        mut host: impl FnMut(&mut Desk),
    ) -> egui::FullOutput {
        let pick = |pixel| canvas.renderer.as_ref()?.pick(pixel);
        let (input, pixels) = (canvas.overlay.take_input(&self.window), UVec2::new(target.width(), target.height()));
        self.shell.show(input, pixels.as_vec2(), Watched { game, pick: &pick }, |desk| {
            host(desk);
            ui::show_captions(desk, self.audio.captions());
        })
    }

    fn draw_portrait(&mut self, canvas: &mut Canvas, seconds: f32) {
        if let Some(((portrait, size), renderer)) = self.shell.desk.take_portrait().zip(canvas.renderer.as_mut()) {
            canvas.overlay.set_portrait(canvas.screen.gpu(), renderer.portrait(&portrait, size, seconds));
        }
    }

    /// Saves the world, without the interface. A launcher may have made the current folder one that cannot be written.
    fn screenshot(&mut self, game: &Game) -> anyhow::Result<PathBuf> {
        let (scene, hides_player) = (self.scene(game), self.shell.camera(0.0).hides_player());
        let renderer =
            self.canvas.as_mut().and_then(|canvas| canvas.renderer.as_mut()).context("the GPU is restarting")?;
        let size: [u32; 2] = self.window.inner_size().into();
        let capture = renderer.capture(size.into(), &scene, || objects(game, hides_player))?;
        screenshot::save(&capture.image, &std::env::current_dir().unwrap_or_default())
            .or_else(|_| screenshot::save(&capture.image, self.folder.within("screenshots").path()))
    }

    fn scene(&self, game: &Game) -> Scene {
        let entities = game.entities();
        Scene {
            veil: if entities.player().is_some() { render::veil(entities.portal_space()) } else { 1.0 },
            selected: game.selected().map(EntityView::id),
            always_day: self.graphics.always_day,
            ..Scene::new(self.viewpoint, game.server_time())
        }
    }
}

fn drawn_position(game: &Game) -> Option<Position> {
    let player = game.entities().player()?;
    player.figure(game.blend()).map(|figure| figure.position).or(player.position())
}

/// When the camera is inside the player, that and what it holds are made clear. Left out, their meshes would be unloaded.
fn objects<'a>(
    game: &'a Game,
    hides_player: bool,
) -> impl Iterator<Item = Object<'a, impl Fn(usize) -> Frame + use<'a>>> {
    let entities = game.entities();
    let hidden = entities.player().map(EntityView::id).filter(|_| hides_player);
    entities.figures(game.blend()).map(move |mut figure| {
        let holder = || entities.get(figure.id)?.holder().map(|(holder, _)| holder);
        if hidden.is_some() && (Some(figure.id) == hidden || holder() == hidden) {
            figure.translucency = 1.0;
        }
        render::object(figure)
    })
}
