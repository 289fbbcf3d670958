//! How one character's player has arranged the screen.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::plan::{Hud, Site, Window};

/// Names that this release does not know are kept.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layout {
    /// Nothing can be moved or resized.
    pub locked: bool,
    open: BTreeSet<String>,
    windows: BTreeMap<String, Place>,
    huds: BTreeMap<String, Place>,
    /// What each panel has asked to have remembered.
    pub(super) panels: toml::Table,
    /// The panels that could not make sense of theirs.
    #[serde(skip)]
    pub(super) unreadable: BTreeSet<String>,
}

/// A [`Site`] in whole points.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Place {
    offset: [i16; 2],
    size: [i16; 2],
}

impl Place {
    fn of(site: Site) -> Self {
        let whole = |points: Vec2| [points.x, points.y].map(|it| it.round() as i16);
        Self { offset: whole(site.offset), size: whole(site.size) }
    }
}

fn points(whole: [i16; 2]) -> Vec2 {
    whole.map(f32::from).into()
}

impl Layout {
    /// Puts everything back where it was at first.
    pub fn reset(&mut self) {
        self.windows.clear();
        self.huds.clear();
    }

    /// Takes on another's arrangement, and keeps the panels' own preferences.
    pub fn arrange_as(&mut self, other: &Self) {
        let Self { panels, unreadable, .. } = std::mem::take(self);
        *self = Self { panels, unreadable, ..other.clone() };
    }

    pub(super) fn is_open(&self, window: Window) -> bool {
        window == Window::Chat || self.open.contains(&window.title())
    }

    pub(super) fn open(&mut self, window: Window, screen: Rect) {
        self.make_room(window, screen);
        self.open.insert(window.title());
    }

    pub(super) fn close(&mut self, window: Window) {
        self.open.remove(&window.title());
    }

    /// Closes what would lie under a window that is about to show. Where the player has put either, that is their affair.
    pub(super) fn make_room(&mut self, window: Window, screen: Rect) {
        let usual_rect = |it: Window| (!it.is_chat() && self.place(it).is_none()).then(|| it.site().on(screen));
        let collides = |other| usual_rect(window).zip(usual_rect(other)).is_some_and(|(a, b)| a.intersects(b));
        let in_the_way: Vec<_> = Window::optional().filter(|&it| it.head() == window.head() || collides(it)).collect();
        in_the_way.into_iter().for_each(|other| self.close(other));
    }

    fn place(&self, window: Window) -> Option<&Place> {
        self.windows.get(&window.head().title())
    }

    pub(super) fn window(&self, window: Window) -> Site {
        let moved = |place: &Place| Site {
            offset: points(place.offset),
            size: points(place.size).max(window.smallest()),
            ..window.site()
        };
        self.place(window).map_or(window.site(), moved)
    }

    pub(super) fn move_window(&mut self, window: Window, rect: Rect, screen: Rect) {
        self.windows.insert(window.head().title(), Place::of(window.site().moved_to(rect, screen)));
    }

    pub(super) fn hud(&self, hud: Hud) -> Site {
        let moved = |place: &Place| Site { offset: points(place.offset), ..hud.site() };
        self.huds.get(<&str>::from(hud)).map_or(hud.site(), moved)
    }

    pub(super) fn move_hud(&mut self, hud: Hud, rect: Rect, screen: Rect) {
        self.huds.insert(<&str>::from(hud).to_owned(), Place::of(hud.site().moved_to(rect, screen)));
    }
}
