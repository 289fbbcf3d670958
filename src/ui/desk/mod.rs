//! What every panel is given: frames to draw in, icons, questions, and somewhere to put the player's commands.

mod frames;
mod layout;
mod plan;

use std::any::Any;
use std::sync::Arc;

use egui::{Align2, Area, Color32, Context, DragAndDrop, Id, Label, LayerId, Order, Popup, Pos2, Ui, Vec2, vec2};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::layout::Layout;
pub use self::plan::{Hud, Site, Window};
use super::icons::Icons;
use super::{Hue, Options, theme, widgets};
use crate::codec::ObjectId;
use crate::content::Library;
use crate::game::Command;
use crate::input::Action;

/// Something let go this near to a panel, in points, has missed the panel and was not meant for the ground.
const NEAR_MISS: f32 = 10.0;

/// What one frame showed.
#[derive(Default)]
struct Shown {
    windows: Vec<Window>,
    question: bool,
}

/// What Escape has closed, for the next frame to tell its owner.
#[derive(Clone, Copy, PartialEq)]
enum Dismissed {
    Question,
    Window(Window),
}

pub struct Desk {
    pub options: Options,
    pub layout: Layout,
    pub(super) icons: Icons,
    /// The latest click chose the target of an item, so a second one must not make it a double click.
    pub(super) last_click_aimed: bool,
    context: Context,
    commands: Vec<Command>,
    shown: Shown,
    shown_before: Shown,
    dismissed: Option<Dismissed>,
    /// The tab that was clicked in a family's title bar.
    turning_to: Option<Window>,
    /// Where the frame that is being dragged was at first.
    drag_origin: Pos2,
    /// A question of the interface's own, and what a yes sends.
    to_confirm: Option<(String, Command)>,
    /// Set for the frame in which a drag ends over the world, with the object there.
    world_drop: Option<Option<ObjectId>>,
}

/// For panels.
impl Desk {
    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    pub fn hue(&self, hue: Hue) -> Color32 {
        self.options.interface.palette.colour(hue)
    }

    /// The name of an action's first key.
    pub(super) fn key_for(&self, action: Action) -> Option<String> {
        self.options.keys.keys(action).first().map(ToString::to_string)
    }

    pub fn is_open(&self, window: Window) -> bool {
        self.layout.is_open(window)
    }

    pub fn open(&mut self, window: Window) {
        self.layout.open(window, self.context.content_rect());
    }

    pub fn close(&mut self, window: Window) {
        self.layout.close(window);
    }

    pub fn toggle(&mut self, window: Window) {
        if self.is_open(window) { self.close(window) } else { self.open(window) }
    }

    pub fn screen<R>(&mut self, contents: impl FnOnce(&mut Ui, &mut Self) -> R) -> R {
        widgets::screen(&self.context.clone(), |ui| contents(ui, self))
    }

    /// Asks above all else for as long as it is called, one question at a time. Play goes on behind it, since another
    /// player can cause one in the middle of a fight.
    pub fn question(&mut self, text: &str) -> Option<bool> {
        // One that the player has raised keeps its place, so that a Yes meant for it never answers another.
        if self.to_confirm.is_some() || std::mem::replace(&mut self.shown.question, true) {
            return None;
        }
        let area = Area::new(Id::unique("question")).order(Order::Foreground).fade_in(false);
        let answer = area.anchor(Align2::CENTER_CENTER, vec2(0.0, -60.0)).show(&self.context, |ui| {
            widgets::card(ui, |ui| {
                ui.set_width(340.0);
                egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| ui.add(Label::new(text).wrap()));
                ui.add_space(8.0);
                ui.horizontal(|ui| {
                    ui.add_space(83.0);
                    let yes = widgets::primary(ui, "Yes").clicked();
                    let no = ui.add_sized([84.0, 26.0], egui::Button::new("No")).clicked();
                    (yes || no).then_some(yes)
                })
                .inner
            })
        });
        answer.inner.or((self.dismissed == Some(Dismissed::Question)).then_some(false))
    }

    /// Asks, and sends the command if the answer is yes.
    pub fn confirm(&mut self, text: impl Into<String>, command: impl Into<Command>) {
        self.to_confirm = Some((text.into(), command.into()));
    }

    /// What the player has just let go of over the world, and the object that is there.
    pub fn dropped_on_world<P: Any + Send + Sync>(&self) -> Option<(Arc<P>, Option<ObjectId>)> {
        DragAndDrop::payload(&self.context).zip(self.world_drop)
    }

    /// Saves a panel's preferences with the character's layout.
    pub fn remember(&mut self, name: &str, value: &impl Serialize) {
        match toml::Value::try_from(value) {
            Ok(_) if self.layout.unreadable.contains(name) => {}
            Ok(value) => _ = self.layout.panels.insert(name.to_owned(), value),
            Err(error) => tracing::warn!("the preferences of {name} cannot be saved: {error}"),
        }
    }

    /// Preferences with a mistake in them are reported, and then left as they are.
    pub fn recall<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let recalled = self.layout.panels.get(name)?.clone().try_into();
        if let Err(error) = &recalled {
            self.layout.unreadable.insert(name.to_owned());
            self.send(Command::Note(format!(
                "This character's settings file has a mistake under [panels.{name}]: {}. \
                 Until it is corrected, that part is not used and not changed.",
                error.message()
            )));
        }
        recalled.ok()
    }
}

/// For the host.
impl Desk {
    pub fn new(options: Options) -> Self {
        let context = Context::default();
        theme::apply(&context);
        Self {
            options,
            layout: Layout::default(),
            icons: Icons::default(),
            last_click_aimed: false,
            context,
            commands: Vec::new(),
            shown: Shown::default(),
            shown_before: Shown::default(),
            dismissed: None,
            turning_to: None,
            drag_origin: Pos2::ZERO,
            to_confirm: None,
            world_drop: None,
        }
    }

    /// Starts egui afresh, for a GPU that has none of its textures.
    pub fn restart(&mut self) {
        *self = Self { layout: std::mem::take(&mut self.layout), ..Self::new(std::mem::take(&mut self.options)) };
    }

    pub fn use_files(&mut self, library: Arc<Library>) {
        self.icons = Icons::from_files(library);
    }

    pub fn is_loading(&self) -> bool {
        self.icons.is_loading()
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    /// Whether a panel, rather than the world, is at this point.
    pub fn covers(&self, point: Pos2) -> bool {
        self.context.layer_id_at(point).is_some_and(|layer| layer != LayerId::background())
    }

    /// Returns whether anything was being dragged.
    pub fn abandon_drag(&mut self) -> bool {
        let was_carrying = DragAndDrop::has_any_payload(&self.context);
        DragAndDrop::clear_payload(&self.context);
        self.context.stop_dragging();
        was_carrying
    }

    /// Forgets all that was half done, so that none of it carries over to another character.
    pub fn clear(&mut self) {
        self.abandon_drag();
        Popup::close_all(&self.context);
        self.context.memory_mut(|memory| {
            memory.stop_text_input();
            memory.data.clear();
        });
        (self.to_confirm, self.dismissed, self.shown) = Default::default();
    }

    /// `pick` finds the object at a point of the world.
    pub(super) fn begin_frame(&mut self, pick: impl Fn(Pos2) -> Option<ObjectId>) {
        self.icons.begin_frame(&self.context);
        std::mem::swap(&mut self.shown, &mut self.shown_before);
        self.shown.windows.clear();
        self.shown.question = false;
        let let_go = self.context.input(|input| input.pointer.hover_pos().filter(|_| input.pointer.primary_released()));
        let is_carrying = DragAndDrop::has_any_payload(&self.context);
        self.world_drop = let_go.filter(|&point| is_carrying && self.is_open_ground(point)).map(pick);
    }

    pub(super) fn end_frame(&mut self) {
        if let Some((text, command)) = self.to_confirm.take() {
            match self.question(&text) {
                Some(true) => self.send(command),
                Some(false) => {}
                None => self.to_confirm = Some((text, command)),
            }
        }
        if let Some(window) = self.turning_to.take() {
            self.open(window);
        }
        self.dismissed = None;
    }

    pub(super) fn has_windows(&self) -> bool {
        self.shown.windows.iter().any(|window| !window.is_chat())
    }

    fn is_open_ground(&self, point: Pos2) -> bool {
        let around = [Vec2::ZERO, Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| point + way * NEAR_MISS);
        around.into_iter().all(|near| self.context.content_rect().contains(near) && !self.covers(near))
    }

    /// Escape's first job: ends a drag, a menu or a question. Returns whether there was one.
    pub(super) fn dismiss_prompt(&mut self) -> bool {
        let had_menu = Popup::is_any_open(&self.context);
        Popup::close_all(&self.context);
        if self.abandon_drag() || had_menu {
            return true;
        }
        self.dismissed = self.shown.question.then_some(Dismissed::Question);
        self.shown.question
    }

    /// Closes the window in front. Returns whether there was one.
    pub(super) fn dismiss_window(&mut self) -> bool {
        let depth = |window: &Window| {
            self.context.memory(|memory| memory.layer_ids().position(|layer| layer == frames::layer(*window)))
        };
        let front = self.shown.windows.iter().copied().filter(|window| !window.is_chat()).max_by_key(depth);
        self.dismissed = front.map(Dismissed::Window);
        front.is_some()
    }
}
