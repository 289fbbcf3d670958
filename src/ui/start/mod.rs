//! The start screen: the saved servers, and the accounts on each.

mod browser;
mod forms;
mod list;

use egui::{RichText, Ui, vec2};

use self::forms::{Accounts, Editor, Import};
pub use self::list::{Account, Group, Server, Servers, same_name};
use super::{Desk, Hue, Window, theme, widgets};

/// In points.
const SIZE: egui::Vec2 = vec2(920.0, 500.0);
const LIST_WIDTH: f32 = 270.0;

/// It has no `Debug`, since it can hold passwords.
#[derive(PartialEq)]
pub enum Order {
    Play {
        server: String,
        logins: Vec<Login>,
        remember: bool,
    },
    Sandbox,
    /// A new one has no id.
    Save(Box<Server>),
    Remove(String),
    /// A path or a web address.
    Import(String),
    SaveGroup {
        server: String,
        group: Group,
    },
    Forget {
        server: String,
        account: String,
    },
}

#[derive(Default, PartialEq)]
pub struct Login {
    pub account: String,
    /// Empty for the remembered one.
    pub password: String,
}

/// What the host has to say.
#[derive(Default)]
pub struct News {
    /// Whether the selected server answers. `None` while it is being asked.
    pub is_up: Option<bool>,
    pub message: Option<Result<String, String>>,
}

#[derive(Default)]
pub struct Start {
    /// A server's id, with its form.
    selected: Option<(String, Accounts)>,
    page: Page,
}

#[derive(Default)]
enum Page {
    #[default]
    Details,
    Edit(Box<Editor>),
    Import(Import),
    ConfirmRemoval,
}

impl Start {
    pub fn selected(&self) -> Option<&str> {
        self.selected.as_ref().map(|(id, _)| &**id)
    }

    /// Shows a server's details, with any typed passwords gone.
    pub fn select(&mut self, server: Option<&Server>) {
        *self = Self { selected: server.map(|server| (server.id.clone(), Accounts::new(server))), page: Page::Details };
    }

    pub fn show(&mut self, desk: &mut Desk, servers: &Servers, news: &News) -> Option<Order> {
        let mut order = None;
        desk.screen(|ui, desk| {
            let middle = egui::Rect::from_center_size(
                ui.max_rect().center(),
                (SIZE + vec2(0.0, 130.0)).min(ui.max_rect().size()),
            );
            ui.scope_builder(egui::UiBuilder::new().max_rect(middle), |ui| {
                ui.vertical_centered(|ui| {
                    ui.label(RichText::new("acdream").font(theme::title(44.0)).color(theme::BRASS))
                });
                let height = ui.available_height() - 70.0;
                ui.horizontal_top(|ui| {
                    column(ui, vec2(LIST_WIDTH, height), |ui| order = self.show_list(ui, desk, servers));
                    let rest = vec2(ui.available_width(), height);
                    column(ui, rest, |ui| order = order.take().or(self.show_page(ui, desk, servers, news)));
                });
                match &news.message {
                    Some(Ok(message)) => _ = ui.add(egui::Label::new(message).wrap()),
                    Some(Err(why)) => _ = ui.add(egui::Label::new(RichText::new(why).color(desk.hue(Hue::Red))).wrap()),
                    None => {}
                }
            });
        });
        order
    }

    fn show_list(&mut self, ui: &mut Ui, desk: &mut Desk, servers: &Servers) -> Option<Order> {
        widgets::heading(ui, "Servers");
        ui.allocate_ui(ui.available_size() - vec2(0.0, 72.0), |ui| {
            widgets::rows(ui, "servers", 26.0, servers.all.len(), |ui, index| {
                let server = &servers.all[index];
                if widgets::row(ui, &server.name, self.selected() == Some(&server.id)).clicked() {
                    self.select(Some(server));
                }
                let colour = if server.is_ace() { theme::TEXT } else { theme::FAINT };
                ui.add(egui::Label::new(RichText::new(&server.name).color(colour)).truncate());
            });
        });
        ui.horizontal(|ui| {
            if ui.button("Add a server").clicked() {
                self.page = Page::Edit(Box::new(Editor::new(Server::default())));
            }
            if ui.button("Import a list").clicked() {
                self.page = Page::Import(Import::default());
            }
        });
        let row = ui.horizontal(|ui| {
            let wants_sandbox = ui.button("Play in the sandbox").clicked();
            if ui.button("Options").clicked() {
                desk.toggle(Window::Options);
            }
            wants_sandbox.then_some(Order::Sandbox)
        });
        row.inner
    }

    fn show_page(&mut self, ui: &mut Ui, desk: &Desk, servers: &Servers, news: &News) -> Option<Order> {
        if !matches!(self.page, Page::Details) && ui.button("Back").clicked() {
            self.page = Page::Details;
        }
        let selected = self.selected.as_mut().and_then(|(id, accounts)| Some((servers.with_id(id)?, accounts)));
        match (&mut self.page, selected) {
            (Page::Edit(editor), _) => editor.show(ui),
            (Page::Import(import), _) => import.show(ui),
            (_, None) => {
                widgets::heading(ui, "Welcome");
                widgets::note(ui, "Add an ACE server, or import the community's list. You bring your own game files.");
                None
            }
            (Page::ConfirmRemoval, Some((server, _))) => {
                ui.label(format!("Remove {} from this list, and forget its accounts' passwords?", server.name));
                widgets::primary(ui, "Remove it").clicked().then(|| Order::Remove(server.id.clone()))
            }
            (page @ Page::Details, Some((server, accounts))) => {
                let scrolled = egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    show_details(ui, desk, server, news.is_up, page);
                    if server.is_ace() { accounts.show(ui, server) } else { None }
                });
                scrolled.inner
            }
        }
    }
}

fn column(ui: &mut Ui, size: egui::Vec2, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| {
        widgets::card(ui, |ui| {
            ui.set_min_size(ui.available_size());
            contents(ui);
        });
    });
}

fn show_details(ui: &mut Ui, desk: &Desk, server: &Server, is_up: Option<bool>, page: &mut Page) {
    widgets::heading(ui, &server.name);
    ui.horizontal_wrapped(|ui| {
        ui.label(match is_up {
            _ if !server.is_ace() => {
                RichText::new(format!("It runs {}, and acdream plays only on ACE.", server.emulator))
            }
            None => RichText::new("Asking...").color(theme::FAINT),
            Some(true) => RichText::new("Up").color(desk.hue(Hue::Green)),
            Some(false) => RichText::new("Not answering").color(desk.hue(Hue::Red)),
        });
        ui.label(RichText::new(format!("{}   {}", server.address, server.kind)).color(theme::FAINT));
    });
    if !server.description.is_empty() {
        ui.add(egui::Label::new(&server.description).wrap());
    }
    // Anyone can add to the community's list, so only web pages are opened.
    for link in server.links.iter().filter(|link| link.starts_with("https://") || link.starts_with("http://")) {
        ui.hyperlink(link);
    }
    ui.horizontal(|ui| {
        if ui.button("Edit").clicked() {
            *page = Page::Edit(Box::new(Editor::new(server.clone())));
        }
        if ui.button("Remove").clicked() {
            *page = Page::ConfirmRemoval;
        }
        let folder = server.dat_dir.as_ref().map_or("the usual places".into(), |folder| folder.to_string_lossy());
        widgets::note(ui, format!("Game files: {folder}"));
    });
}
