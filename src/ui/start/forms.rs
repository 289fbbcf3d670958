//! The start screen's forms: a server's details, an import, and the accounts to log in with.

use std::collections::BTreeMap;

use egui::{Key, Response, TextEdit, Ui};

use super::browser::Browser;
use super::{Group, Login, Order, Server, same_name};
use crate::ui::widgets;

/// In points.
const FIELD: f32 = 170.0;
const WIDE_FIELD: f32 = 380.0;

/// A path that can be typed or picked.
#[derive(Default)]
struct PathField {
    text: String,
    browser: Option<Browser>,
}

impl PathField {
    fn show(&mut self, ui: &mut Ui, label: &str, hint: &str, ending: Option<&'static str>) {
        field(ui, label, TextEdit::singleline(&mut self.text).hint_text(hint));
        if ui.button("Browse").clicked() {
            self.browser = self.browser.is_none().then(|| Browser::open(&self.text, ending));
        }
    }

    /// It takes all the room that is left, so it comes last.
    fn show_browser(&mut self, ui: &mut Ui) {
        if let Some(path) = self.browser.as_mut().and_then(|browser| browser.show(ui)) {
            *self = Self { text: path.to_string_lossy().into_owned(), browser: None };
        }
    }

    /// File managers put quotes around a path that they copy.
    fn plain(&self) -> &str {
        self.text.trim().trim_matches('"')
    }
}

fn field(ui: &mut Ui, label: &str, edit: TextEdit) -> Response {
    ui.label(label);
    name_box(ui.add_sized([WIDE_FIELD, ui.spacing().interact_size.y], edit), label)
}

/// Names a text box, for screen readers.
fn name_box(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

pub struct Editor {
    server: Server,
    folder: PathField,
}

impl Editor {
    pub fn new(server: Server) -> Self {
        let text = server.dat_dir.as_ref().map(|folder| folder.to_string_lossy().into_owned()).unwrap_or_default();
        Self { server, folder: PathField { text, browser: None } }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Order> {
        widgets::heading(ui, if self.server.id.is_empty() { "Add a server" } else { "Edit the server" });
        egui::Grid::new("server").show(ui, |ui| {
            field(ui, "Name", TextEdit::singleline(&mut self.server.name));
            ui.end_row();
            field(ui, "Address", TextEdit::singleline(&mut self.server.address).hint_text("HOST:PORT"));
            ui.end_row();
            self.folder.show(ui, "Game files", "Look in the usual places", None);
        });
        widgets::note(ui, "The folder that holds client_portal.dat. Some servers have files of their own.");
        let saved = widgets::primary(ui, "Save").clicked();
        self.folder.show_browser(ui);
        let dat_dir = Some(self.folder.plain()).filter(|folder| !folder.is_empty()).map(Into::into);
        saved.then(|| Order::Save(Box::new(Server { dat_dir, ..self.server.clone() })))
    }
}

#[derive(Default)]
pub struct Import(PathField);

impl Import {
    pub fn show(&mut self, ui: &mut Ui) -> Option<Order> {
        widgets::heading(ui, "Import a server list");
        ui.horizontal(|ui| self.0.show(ui, "From", "A Servers.xml file, or its web address", Some(".xml")));
        widgets::note(ui, "Your accounts and folders are kept. Nothing is downloaded until you press Import.");
        let wanted = widgets::primary(ui, "Import").clicked();
        self.0.show_browser(ui);
        wanted.then(|| Order::Import(self.0.plain().to_owned()))
    }
}

/// What has been typed and ticked for one server.
pub struct Accounts {
    /// The ticked accounts, in the order of ticking.
    ticked: Vec<String>,
    passwords: BTreeMap<String, String>,
    new: Login,
    remember: bool,
    group: String,
}

impl Accounts {
    pub fn new(server: &Server) -> Self {
        let ticked = server.accounts.iter().take(1).map(|account| account.name.clone()).collect();
        Self { ticked, passwords: BTreeMap::new(), new: Login::default(), remember: true, group: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, server: &Server) -> Option<Order> {
        let (mut order, mut entered) = (None, false);
        let mut password = |ui: &mut Ui, text: &mut String, name: &str, hint: &str| {
            let edit = TextEdit::singleline(text).password(true).hint_text(hint).desired_width(FIELD);
            entered |= name_box(ui.add(edit), name).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        };
        widgets::heading(ui, "Accounts");
        egui::Grid::new("accounts").min_col_width(FIELD).show(ui, |ui| {
            for account in &server.accounts {
                self.show_tick(ui, &account.name);
                let (name, hint) = (&account.name, if account.remembered { "Remembered" } else { "Password" });
                password(ui, self.passwords.entry(name.clone()).or_default(), &format!("Password of {name}"), hint);
                ui.horizontal(|ui| {
                    if ui.button("Forget").clicked() {
                        order = Some(Order::Forget { server: server.id.clone(), account: name.clone() });
                    }
                    ui.label(account.character.as_deref().unwrap_or_default());
                });
                ui.end_row();
            }
            let edit = TextEdit::singleline(&mut self.new.account).hint_text("Account name").desired_width(FIELD);
            if name_box(ui.add(edit), "Account name").changed() && self.new.account.chars().count() == 1 {
                self.ticked.clear();
            }
            password(ui, &mut self.new.password, "Password", "Password");
        });
        ui.checkbox(&mut self.remember, "Remember passwords in the system keyring");
        let order = order.or(self.show_groups(ui, server));
        let logins = self.logins(server);
        let label = if logins.len() > 1 { format!("Play all {}", logins.len()) } else { "Play".to_owned() };
        let play = ui.add_enabled_ui(!logins.is_empty(), |ui| widgets::primary(ui, &label)).inner.clicked() || entered;
        let wanted = play && !logins.is_empty();
        order.or(wanted.then(|| Order::Play { server: server.id.clone(), logins, remember: self.remember }))
    }

    fn show_tick(&mut self, ui: &mut Ui, name: &str) {
        let mut ticked = self.ticked.iter().any(|other| same_name(other, name));
        if ui.checkbox(&mut ticked, name).changed() {
            self.ticked.retain(|other| !same_name(other, name));
            self.ticked.extend(ticked.then(|| name.to_owned()));
        }
    }

    fn show_groups(&mut self, ui: &mut Ui, server: &Server) -> Option<Order> {
        let row = ui.horizontal_wrapped(|ui| {
            for group in &server.groups {
                if ui.selectable_label(self.ticked == group.accounts, &group.name).clicked() {
                    self.ticked.clone_from(&group.accounts);
                }
            }
            if self.ticked.len() < 2 || server.groups.iter().any(|group| group.accounts == self.ticked) {
                return None;
            }
            let edit = TextEdit::singleline(&mut self.group).hint_text("Group name").desired_width(FIELD);
            name_box(ui.add(edit), "Group name");
            let saved = ui.add_enabled(!self.group.trim().is_empty(), egui::Button::new("Save as a group")).clicked();
            saved.then(|| Group { name: self.group.trim().to_owned(), accounts: self.ticked.clone() })
        });
        row.inner.map(|group| Order::SaveGroup { server: server.id.clone(), group })
    }

    fn logins(&self, server: &Server) -> Vec<Login> {
        let new = Login { account: self.new.account.trim().to_owned(), password: self.new.password.clone() };
        let saved = self.ticked.iter().filter_map(|name| server.account(name)).map(|account| Login {
            account: account.name.clone(),
            password: self.passwords.get(&account.name).cloned().unwrap_or_default(),
        });
        let saved: Vec<_> = saved.filter(|login| !same_name(&login.account, &new.account)).collect();
        saved.into_iter().chain((!new.account.is_empty()).then_some(new)).collect()
    }
}
