//! The player's side of a window, without the window: keys, mouse, camera and panels in, commands out.

mod keeping;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use egui::DragAndDrop;
use egui::output::OutputEvent;
use glam::Vec2;

use self::keeping::Kept;
use super::settings::Folder;
use crate::audio::Chime;
use crate::codec::ObjectId;
use crate::content::Library;
use crate::game::combat::Mode;
use crate::game::{Command, Event, Game, Request};
use crate::input::{Action, Claims, Gesture, Input, Intent, Keyboard, Scope, Stimulus};
use crate::render::{Camera, CameraMode};
use crate::ui::{self, Desk, Interface, Layout, Options};

const DEGREES_PER_PIXEL: f32 = 0.25;

/// How fast a held key swings the camera, in degrees a second.
const ORBIT_SPEED: f32 = 120.0;

/// What the player wants of the host.
#[derive(Debug, Clone, PartialEq)]
pub enum Order {
    /// For the game that is being watched.
    Game(Command),
    NextCharacter,
    BugReport,
}

/// One of the host's games.
#[derive(Clone)]
pub struct Seat {
    pub id: u64,
    /// With a character's name, it says whose layout to use.
    pub server: String,
    pub library: Arc<Library>,
}

/// The watched game, if there is one, and a way to find the object under a pixel of it.
#[derive(Clone, Copy)]
pub struct Watched<'a> {
    pub game: Option<&'a Game>,
    pub pick: &'a dyn Fn(Vec2) -> Option<ObjectId>,
}

/// All that belongs to one character, and must not show on another.
#[derive(Default)]
struct Station {
    interface: Interface,
    camera: Camera,
    /// Who is in the world, and their layout's file.
    character: Option<(String, Kept<Layout>)>,
}

pub struct Shell {
    pub desk: Desk,
    input: Input,
    folder: Folder,
    options: Kept<Options>,
    /// When changes were last looked for, in seconds on egui's clock.
    kept_at: f64,
    seat: Option<Seat>,
    station: Station,
    /// Those of the seats that are not being watched.
    parked: BTreeMap<u64, (Station, Layout)>,
    orders: Vec<Order>,
    chimes: Vec<Chime>,
    /// A key has opened the chat box, which takes the keyboard only with the next frame.
    chat_is_opening: bool,
    wants_screenshot: bool,
}

impl Shell {
    /// `flags` changes the options for this run only.
    pub fn new(folder: Folder, flags: impl FnOnce(&mut Options)) -> Self {
        let options = Kept::open(&folder, "options", flags);
        Self {
            desk: Desk::new(options.last().clone()),
            input: Input::default(),
            folder,
            options,
            kept_at: 0.0,
            seat: None,
            station: Station::default(),
            parked: BTreeMap::new(),
            orders: Vec::new(),
            chimes: Vec::new(),
            chat_is_opening: false,
            wants_screenshot: false,
        }
    }

    /// Turns to another game, or to none. Returns what lets go of the keys in `old`, the game watched until now.
    pub fn watch(&mut self, seat: Option<Seat>, old: Option<&Game>) -> Vec<Command> {
        self.let_go(old);
        let releases = self.desk.take_commands();
        self.keep();
        let parked = seat.as_ref().and_then(|seat| self.parked.remove(&seat.id));
        let is_same = seat.as_ref().map(|seat| seat.id) == self.seat.as_ref().map(|seat| seat.id);
        if !is_same {
            let (station, layout) = parked.unwrap_or_default();
            let left =
                (std::mem::replace(&mut self.station, station), std::mem::replace(&mut self.desk.layout, layout));
            self.parked.extend(self.seat.as_ref().map(|seat| (seat.id, left)));
            self.desk.clear();
        }
        self.seat = seat;
        self.use_files();
        releases
    }

    /// For a seat that is gone, and no longer watched.
    pub fn forget(&mut self, seat: u64) {
        self.parked.remove(&seat);
    }

    /// Starts egui afresh, for a GPU that has none of its textures.
    pub fn restart(&mut self) {
        self.desk.restart();
        self.use_files();
    }

    /// Returns whether egui is to have the event too.
    pub fn handle(&mut self, stimulus: Stimulus, watched: Watched, now: Instant) -> bool {
        self.follow_character(watched.game);
        if stimulus == Stimulus::FocusLost {
            self.desk.abandon_drag();
        }
        let is_eguis = self.input.handle(stimulus, self.claims(watched.game), &self.desk.options.keys, now);
        self.obey_input(watched);
        is_eguis
    }

    /// Takes in an event of any seat's game.
    pub fn hear(&mut self, seat: u64, event: &Event) {
        let is_watched = self.seat.as_ref().is_some_and(|watched| watched.id == seat);
        match event {
            Event::EnteredWorld { .. } if !is_watched => self.forget(seat),
            _ if !is_watched => {}
            Event::ServerTookControl => {
                self.input.end_auto_run();
                self.obey_input(Watched { game: None, pick: &|_| None });
            }
            Event::Chat(line) if line.is_refusal() => {
                self.station.interface.status.alert(line.text.clone());
                self.chimes.push(Chime::Refusal);
            }
            Event::Asked { request } => self.grant(request),
            _ => {}
        }
    }

    /// Lays out one frame of the interface for a window of so many pixels. `host` draws the host's own panels.
    pub fn show(
        &mut self,
        input: egui::RawInput,
        pixels: Vec2,
        watched: Watched,
        mut host: impl FnMut(&mut Desk),
    ) -> egui::FullOutput {
        self.follow_character(watched.game);
        let (context, desktop_scale) = (self.desk.context().clone(), input.viewport().native_pixels_per_point);
        let was_carrying = DragAndDrop::has_any_payload(&context);
        let output = context.run_pass(input, |context| {
            let pick = |point: egui::Pos2| (watched.pick)(Vec2::new(point.x, point.y) * context.pixels_per_point());
            self.station.interface.show(&mut self.desk, watched.game, pick, &mut host);
            if self.input.is_looking() {
                context.set_cursor_icon(egui::CursorIcon::None);
            }
        });
        self.chat_is_opening = false;
        self.chimes.extend(match (was_carrying, DragAndDrop::has_any_payload(&context)) {
            (false, true) => Some(Chime::PickUp),
            (true, false) => Some(Chime::Drop),
            _ => output
                .platform_output
                .events
                .iter()
                .any(|it| matches!(it, OutputEvent::Clicked(_)))
                .then_some(Chime::Press),
        });
        self.fit_to(pixels, desktop_scale.unwrap_or(1.0));
        self.keep_in_background();
        output
    }

    pub fn orders(&mut self) -> Vec<Order> {
        self.desk.take_commands().into_iter().map(Order::Game).chain(self.orders.drain(..)).collect()
    }

    /// The watched character's camera, swung by the keys that have been held for so many seconds.
    pub fn camera(&mut self, seconds: f32) -> &mut Camera {
        let Vec2 { x: right, y: up } = self.input.orbit() * ORBIT_SPEED * seconds;
        self.station.camera.orbit(right, up);
        &mut self.station.camera
    }

    pub fn seat(&self) -> Option<&Seat> {
        self.seat.as_ref()
    }

    /// Where the pointer is to wait, unseen, while the mouse turns the view.
    pub fn looking_from(&self) -> Option<Vec2> {
        self.input.pointer().filter(|_| self.input.is_looking())
    }

    /// The interface's own sounds since the last call.
    pub fn take_chimes(&mut self) -> Vec<Chime> {
        std::mem::take(&mut self.chimes)
    }

    pub fn take_screenshot_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_screenshot)
    }

    fn use_files(&mut self) {
        if let Some(seat) = &self.seat {
            self.desk.use_files(seat.library.clone());
        }
    }

    fn fit_to(&self, pixels: Vec2, desktop_scale: f32) {
        let automatic = ui::theme::automatic_scale(egui::vec2(pixels.x, pixels.y), desktop_scale);
        self.desk.context().set_zoom_factor(automatic * self.desk.options.interface.scale.fraction() / desktop_scale);
    }

    fn claims(&self, game: Option<&Game>) -> Claims {
        let (context, scope) = (self.desk.context(), scope(game));
        let keyboard = if self.station.interface.options.keys.is_choosing() {
            Keyboard::Choosing
        } else if self.chat_is_opening || context.text_edit_focused() {
            Keyboard::Typing
        } else {
            Keyboard::Bound(scope)
        };
        let point = self.input.pointer().map(|pixel| egui::pos2(pixel.x, pixel.y) / context.pixels_per_point());
        let panels_have_pointer =
            scope == Scope::Anywhere || context.dragged_id().is_some() || point.is_some_and(|it| self.desk.covers(it));
        Claims { keyboard, panels_have_pointer }
    }

    fn let_go(&mut self, game: Option<&Game>) {
        self.input.end_auto_run();
        self.input.release_all();
        self.obey_input(Watched { game, pick: &|_| None });
    }

    fn obey_input(&mut self, Watched { game, pick }: Watched) {
        for intent in self.input.take_intents() {
            match intent {
                Intent::Press(action) => self.press(action, game),
                Intent::Release(action) => self.offer(Some(Gesture::Release(action)), game),
                Intent::Click(pixel) => self.offer(Some(Gesture::Click(pick(pixel))), game),
                Intent::DoubleClick(pixel) => self.offer(pick(pixel).map(Gesture::DoubleClick), game),
                Intent::RightClick(pixel) => self.offer(pick(pixel).map(Gesture::RightClick), game),
                Intent::Move(controls) => {
                    self.station.interface.status.note_movement();
                    self.desk.send(Command::Hold(controls));
                }
                Intent::Look { pixels, steers } => self.look(pixels, steers),
                Intent::Zoom(steps) => self.station.camera.zoom(steps),
                Intent::Chose(chord) => self.station.interface.options.keys.chose(chord, &mut self.desk.options.keys),
            }
        }
    }

    fn offer(&mut self, gesture: Option<Gesture>, game: Option<&Game>) {
        let was_taken = gesture.is_some_and(|gesture| self.station.interface.act(gesture, &mut self.desk, game));
        self.chat_is_opening |= was_taken
            && matches!(gesture, Some(Gesture::Press(Action::OpenChat | Action::OpenCommand | Action::Reply)));
    }

    fn press(&mut self, action: Action, game: Option<&Game>) {
        let camera = &mut self.station.camera;
        match action {
            Action::ZoomIn => camera.zoom(1.0),
            Action::ZoomOut => camera.zoom(-1.0),
            Action::ResetCamera => camera.reset(),
            Action::FirstPerson => camera.toggle(CameraMode::FirstPerson),
            Action::LookDown => camera.toggle(CameraMode::LookDown),
            Action::Overhead => camera.toggle(CameraMode::Overhead),
            Action::Screenshot => self.wants_screenshot = true,
            Action::Fullscreen => self.desk.options.graphics.fullscreen ^= true,
            Action::NextCharacter => self.orders.push(Order::NextCharacter),
            Action::BugReport => self.orders.push(Order::BugReport),
            _ => self.offer(Some(Gesture::Press(action)), game),
        }
    }

    fn look(&mut self, pixels: Vec2, steers: bool) {
        let mouse = self.desk.options.mouse;
        let Vec2 { x: right, y: down } = pixels * DEGREES_PER_PIXEL * mouse.speed.fraction();
        self.station.camera.orbit(right, if mouse.invert { down } else { -down });
        if steers || mouse.right_drag_steers {
            self.desk.send(Command::Turn(self.station.camera.take_yaw()));
        }
    }

    fn grant(&mut self, request: &Request) {
        match request {
            Request::FrameRate => self.desk.options.interface.frame_rate ^= true,
            Request::Daylight => self.desk.options.graphics.always_day ^= true,
            Request::LockLayout => {
                self.desk.layout.locked ^= true;
                let state = if self.desk.layout.locked { "locked in place" } else { "free to move" };
                self.desk.send(Command::Note(format!("The windows are {state}.")));
            }
            Request::SaveLayout(name) => self.save_layout_as(name),
            Request::LoadLayout(name) => self.load_layout(name),
            _ => {}
        }
    }
}

fn scope(game: Option<&Game>) -> Scope {
    match game.filter(|game| ui::is_in_world(game)).map(|game| game.combat().mode()) {
        None => Scope::Anywhere,
        Some(Mode::Peace) => Scope::World,
        Some(Mode::Melee | Mode::Missile) => Scope::Weapon,
        Some(Mode::Magic) => Scope::Magic,
    }
}
