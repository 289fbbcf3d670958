//! The real shell over a [`Harness`]. Widgets are found as a screen reader finds them, by their labels.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use acdream::app::settings::Folder;
use acdream::app::{Order, Seat, Shell, Watched};
use acdream::codec::ObjectId;
use acdream::game::Command;
use acdream::input::{Button, Chord, Stimulus};
use acdream::ui::Desk;
use egui::{Event, Modifiers, PointerButton, Pos2, Rect, Role, vec2};
use tempfile::TempDir;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::picture::Textures;
use crate::harness::Harness;

/// A place where no panel is, with this object there.
#[derive(Clone, Copy)]
pub struct World(pub Option<ObjectId>);

/// Somewhere to point: a widget's exact label, a point, or the [`World`].
pub trait Target {
    #[track_caller]
    fn find(self, rig: &mut Rig) -> Pos2;
}

impl Target for Pos2 {
    fn find(self, _: &mut Rig) -> Pos2 {
        self
    }
}

impl<T: AsRef<str> + ?Sized> Target for &T {
    fn find(self, rig: &mut Rig) -> Pos2 {
        rig.rect(self.as_ref()).center()
    }
}

impl Target for World {
    fn find(self, rig: &mut Rig) -> Pos2 {
        rig.settle();
        rig.in_world = self.0;
        let mut points = (1..32).flat_map(|x| (1..20).map(move |y| Pos2::new(x as f32, y as f32) * 40.0));
        let is_clear = |point: &Pos2| {
            (0..9).all(|n| !rig.shell.desk.covers(*point + vec2((n % 3 - 1) as f32, (n / 3 - 1) as f32) * 15.0))
        };
        points.find(is_clear).expect("some of the world shows")
    }
}

struct Widget {
    label: String,
    role: Role,
    rect: Rect,
}

pub struct Rig {
    pub harness: Harness,
    pub shell: Shell,
    /// The settings' folder.
    pub folder: Arc<TempDir>,
    /// Everything that the shell has asked for.
    pub orders: Vec<Order>,
    /// Draws a host's own panels.
    pub host: Box<dyn FnMut(&mut Desk)>,
    /// Without it, the shell is as on the start screen.
    pub has_game: bool,
    /// With it, the files are up to date after each frame.
    pub awaits_saves: bool,
    pub textures: Textures,
    /// What was last copied.
    pub clipboard: String,
    pixels: [u32; 2],
    pointer: Pos2,
    in_world: Option<ObjectId>,
    modifiers: Modifiers,
    for_egui: Vec<Event>,
    widgets: Vec<Widget>,
    shapes: Vec<egui::epaint::ClippedShape>,
    events_heard: usize,
    start: Instant,
    time: Duration,
}

impl Deref for Rig {
    type Target = Harness;

    fn deref(&self) -> &Harness {
        &self.harness
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Harness {
        &mut self.harness
    }
}

/// Frames, and what they show.
impl Rig {
    pub fn in_world() -> Self {
        let mut rig = Self::new(Harness::in_world());
        rig.sent.clear();
        rig
    }

    pub fn new(harness: Harness) -> Self {
        Self::in_folder(harness, Arc::new(TempDir::new().unwrap()))
    }

    /// As after a restart, if the folder was another rig's.
    pub fn in_folder(harness: Harness, folder: Arc<TempDir>) -> Self {
        let shell = Shell::new(Folder::at(folder.path()), |_| ());
        Self::with_shell(harness, folder, shell)
    }

    pub fn with_shell(harness: Harness, folder: Arc<TempDir>, mut shell: Shell) -> Self {
        shell.watch(Some(Seat { id: 0, server: "test".into(), library: harness.library.clone() }), None);
        shell.desk.context().enable_accesskit();
        let mut rig = Self {
            events_heard: harness.events.len(),
            harness,
            shell,
            folder,
            orders: Vec::new(),
            host: Box::new(|_| ()),
            has_game: true,
            awaits_saves: true,
            textures: Textures::default(),
            clipboard: String::new(),
            pixels: [1280, 800],
            pointer: Pos2::ZERO,
            in_world: None,
            modifiers: Modifiers::NONE,
            for_egui: Vec::new(),
            widgets: Vec::new(),
            shapes: Vec::new(),
            start: Instant::now(),
            time: Duration::ZERO,
        };
        rig.settle();
        rig
    }

    /// A command reaches the game, a new panel is measured, and then it shows.
    pub fn settle(&mut self) {
        (0..3).for_each(|_| self.frame());
    }

    pub fn frame(&mut self) {
        self.exchange();
        self.time += Duration::from_millis(16);
        let pixels = glam::UVec2::from(self.pixels).as_vec2();
        let input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(pixels.x, pixels.y) / self.scale())),
            time: Some(self.time.as_secs_f64()),
            events: std::mem::take(&mut self.for_egui),
            ..Default::default()
        };
        let watched = Watched { game: self.has_game.then_some(&self.harness.game), pick: &|_| self.in_world };
        let mut output = self.shell.show(input, pixels, watched, &mut self.host);
        if self.awaits_saves {
            self.shell.await_saves();
        }
        self.textures.update(&mut output.textures_delta);
        self.shapes = output.shapes;
        for command in output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
        let nodes = output.platform_output.accesskit_update.into_iter().flat_map(|update| update.nodes);
        self.widgets = nodes.filter_map(|(_, node)| Widget::of(&node)).collect();
        self.widgets.sort_by_key(|it| (it.role == Role::Label, it.rect.top() as i32, it.rect.left() as i32));
        self.exchange();
    }

    /// Lets so many seconds pass for the interface alone.
    pub fn idle(&mut self, seconds: f32) {
        for _ in 0..(seconds * 5.0) as u32 {
            self.time += Duration::from_millis(184);
            self.frame();
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.pixels = [width, height];
        self.settle();
        self.settle();
    }

    pub fn labels(&mut self) -> Vec<String> {
        self.settle();
        self.widgets.iter().map(|widget| widget.label.clone()).collect()
    }

    pub fn shows(&mut self, text: &str) -> bool {
        self.labels().iter().any(|label| label.contains(text))
    }

    /// Of several with this label, a control goes before plain text, and then the topmost and leftmost.
    #[track_caller]
    pub fn rect(&mut self, label: &str) -> Rect {
        let labels = self.labels();
        let Some(index) = labels.iter().position(|it| it == label) else { panic!("no {label:?} among {labels:?}") };
        self.widgets[index].rect
    }

    /// Saves two sizes in the folder that `ACDREAM_UI_PICTURES` names, if it names one.
    pub fn picture(&mut self, name: &str) {
        let Some(folder) = std::env::var_os("ACDREAM_UI_PICTURES") else { return };
        std::fs::create_dir_all(&folder).unwrap();
        let before = self.pixels;
        for [width, height] in [[1280, 800], [2560, 1440]] {
            self.resize(width, height);
            self.image().save(Path::new(&folder).join(format!("{name}-{width}.png"))).unwrap();
        }
        self.resize(before[0], before[1]);
    }

    pub fn image(&mut self) -> image::RgbImage {
        self.await_icons();
        let meshes = self.shell.desk.context().tessellate(self.shapes.clone(), self.scale());
        self.textures.draw(&meshes, self.pixels, self.scale())
    }

    pub fn await_icons(&mut self) {
        self.settle();
        while self.shell.desk.is_loading() {
            std::thread::sleep(Duration::from_millis(5));
            self.frame();
        }
    }

    /// The commands that the shell has given since the last call.
    pub fn take_commands(&mut self) -> Vec<Command> {
        self.orders
            .drain(..)
            .filter_map(|it| if let Order::Game(command) = it { Some(command) } else { None })
            .collect()
    }

    fn scale(&self) -> f32 {
        self.shell.desk.context().zoom_factor()
    }

    fn exchange(&mut self) {
        for order in self.shell.orders() {
            if let Order::Game(command) = &order {
                self.harness.command(command.clone());
            }
            self.orders.push(order);
        }
        let seat = self.shell.seat().map_or(0, |seat| seat.id);
        self.harness.events.iter().skip(self.events_heard).for_each(|event| self.shell.hear(seat, event));
        self.events_heard = self.harness.events.len();
    }
}

/// The keyboard.
impl Rig {
    pub fn key(&mut self, key: KeyCode) {
        self.key_down(key);
        self.key_up(key);
    }

    pub fn chord(&mut self, modifier: KeyCode, key: KeyCode) {
        self.key_down(modifier);
        self.key(key);
        self.key_up(modifier);
    }

    pub fn key_down(&mut self, key: KeyCode) {
        self.set_button(Button::Key(key), true);
        self.frame();
    }

    pub fn key_up(&mut self, key: KeyCode) {
        self.set_button(Button::Key(key), false);
        self.frame();
    }

    /// Presses each letter's key, so that with no text box open they do what they are bound to.
    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            let name = if letter == ' ' { "Space".to_owned() } else { letter.to_string() };
            let button = name.parse().map_or(Button::Key(KeyCode::IntlRo), |chord: Chord| chord.button);
            self.stimulate(Stimulus::Press(button), Event::Text(letter.into()));
            self.set_button(button, false);
        }
        self.frame();
    }

    /// Presses Ctrl+C, and returns what is on the clipboard then.
    pub fn copied(&mut self) -> String {
        self.edit(KeyCode::KeyC, Event::Copy);
        self.clipboard.clone()
    }

    pub fn paste(&mut self, text: &str) {
        self.edit(KeyCode::KeyV, Event::Paste(text.into()));
    }

    fn edit(&mut self, key: KeyCode, event: Event) {
        self.key_down(KeyCode::ControlLeft);
        self.stimulate(Stimulus::Press(Button::Key(key)), event);
        self.key_up(key);
        self.key_up(KeyCode::ControlLeft);
    }

    pub fn focus(&mut self, has_focus: bool) {
        if has_focus {
            self.for_egui.push(Event::WindowFocused(true));
        } else {
            self.modifiers = Modifiers::NONE;
            self.for_egui.push(Event::ModifiersChanged(self.modifiers));
            self.stimulate(Stimulus::FocusLost, Event::WindowFocused(false));
        }
        self.frame();
    }

    /// With no frame after it. Returns whether egui was given it.
    pub fn set_button(&mut self, button: Button, pressed: bool) -> bool {
        match button {
            Button::Key(KeyCode::ShiftLeft | KeyCode::ShiftRight) => self.modifiers.shift = pressed,
            Button::Key(KeyCode::AltLeft | KeyCode::AltRight) => self.modifiers.alt = pressed,
            Button::Key(KeyCode::ControlLeft | KeyCode::ControlRight) => {
                (self.modifiers.ctrl, self.modifiers.command) = (pressed, pressed);
            }
            _ => {}
        }
        let modifiers = self.modifiers;
        self.for_egui.push(Event::ModifiersChanged(modifiers));
        let click = |button| Event::PointerButton { pos: self.pointer, button, pressed, modifiers };
        let event = match (button, egui::Key::from_name(&button.to_string())) {
            (Button::Mouse(MouseButton::Left), _) => click(PointerButton::Primary),
            (Button::Mouse(MouseButton::Right), _) => click(PointerButton::Secondary),
            (Button::Mouse(_), _) => click(PointerButton::Middle),
            (_, Some(key)) => Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers },
            (_, None) => Event::ModifiersChanged(modifiers),
        };
        self.stimulate(if pressed { Stimulus::Press(button) } else { Stimulus::Release(button) }, event)
    }

    /// `event` is the same thing in egui's terms. Returns whether egui was given it.
    pub fn stimulate(&mut self, stimulus: Stimulus, event: Event) -> bool {
        let watched = Watched { game: self.has_game.then_some(&self.harness.game), pick: &|_| self.in_world };
        let is_eguis = self.shell.handle(stimulus, watched, self.start + self.time);
        self.for_egui.extend(is_eguis.then_some(event));
        self.exchange();
        is_eguis
    }
}

/// The pointer.
impl Rig {
    #[track_caller]
    pub fn hover(&mut self, target: impl Target) {
        self.pointer = target.find(self);
        let pixel = glam::vec2(self.pointer.x, self.pointer.y) * self.scale();
        self.stimulate(Stimulus::Moved(pixel), Event::PointerMoved(self.pointer));
        self.frame();
    }

    pub fn mouse(&mut self, button: MouseButton, pressed: bool) {
        self.set_button(Button::Mouse(button), pressed);
        self.frame();
    }

    /// Long enough after the last click not to be a double one.
    #[track_caller]
    pub fn press(&mut self, target: impl Target) {
        self.time += Duration::from_secs(1);
        self.hover(target);
        self.mouse(MouseButton::Left, true);
    }

    /// Moves there by way of a small step, which is what begins a drag.
    #[track_caller]
    pub fn release(&mut self, target: impl Target) {
        let goal = target.find(self);
        if goal != self.pointer {
            self.hover(self.pointer + (goal - self.pointer).normalized() * 8.0);
            self.hover(goal);
            self.frame();
        }
        self.mouse(MouseButton::Left, false);
    }

    #[track_caller]
    pub fn click(&mut self, target: impl Target) {
        self.press(target);
        self.mouse(MouseButton::Left, false);
        self.frame();
    }

    #[track_caller]
    pub fn double_click(&mut self, target: impl Target) {
        self.click(target);
        self.mouse(MouseButton::Left, true);
        self.mouse(MouseButton::Left, false);
    }

    #[track_caller]
    pub fn right_click(&mut self, target: impl Target) {
        self.hover(target);
        self.mouse(MouseButton::Right, true);
        self.mouse(MouseButton::Right, false);
    }

    #[track_caller]
    pub fn drag(&mut self, from: impl Target, to: impl Target) {
        self.press(from);
        self.release(to);
    }

    /// Positive points go down the list.
    #[track_caller]
    pub fn scroll(&mut self, target: impl Target, points: f32) {
        self.hover(target);
        let wheel = Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: vec2(0.0, -points),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Trackpad,
            modifiers: self.modifiers,
        };
        self.stimulate(Stimulus::Wheel(-points / 40.0), wheel);
        self.idle(1.0);
    }
}

impl Widget {
    fn of(node: &egui::accesskit::Node) -> Option<Self> {
        let words = [node.label(), node.value(), node.placeholder()].into_iter().flatten().find(|it| !it.is_empty());
        let bounds = node.bounds().filter(|_| node.role() != Role::TextRun)?;
        let corner = |x: f64, y: f64| Pos2::new(x as f32, y as f32);
        let rect = Rect::from_min_max(corner(bounds.x0, bounds.y0), corner(bounds.x1, bounds.y1));
        Some(Self { label: words?.to_owned(), role: node.role(), rect })
    }
}
