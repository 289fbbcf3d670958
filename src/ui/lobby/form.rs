//! The form for a new character, beside its picture.

use egui::{Align, Button, Layout, RichText, ScrollArea, TextEdit, Ui, Vec2, vec2};

use super::{abilities, centred_card, looks, report};
use crate::content::Look;
use crate::game::login::{Command, Design, Draft, Lobby, MAX_NAME};
use crate::game::{Game, Tables};
use crate::render::{Framing, Portrait};
use crate::ui::{Desk, theme, widgets};

const PAGE: Vec2 = vec2(600.0, 520.0);
const PICTURE: Vec2 = vec2(360.0, 548.0);

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Origin,
    Face,
    Clothes,
    Attributes,
    Skills,
}

const PAGES: [(Page, &str); 5] = [
    (Page::Origin, "Origin"),
    (Page::Face, "Face"),
    (Page::Clothes, "Clothes"),
    (Page::Attributes, "Attributes"),
    (Page::Skills, "Skills"),
];

pub(super) struct Form {
    design: Design,
    page: Page,
    /// How far the picture has been dragged round, in degrees.
    turn: f32,
}

impl Form {
    pub fn new(tables: &Tables) -> Option<Self> {
        Some(Self { design: Design::new(tables)?, page: Page::Origin, turn: 0.0 })
    }

    /// Returns whether the player stays on it.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game, lobby: &Lobby) -> bool {
        // The pages read what was chosen, and write what is chosen next.
        let chosen = self.design.clone();
        let Some(draft) = chosen.draft(game.tables()) else { return false };
        centred_card(ui, vec2(PAGE.x + PICTURE.x + 20.0, PICTURE.y + 96.0), |ui| {
            widgets::heading(ui, "New character");
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(vec2(PAGE.x, PICTURE.y), Layout::top_down(Align::Min), |ui| {
                    ui.set_min_width(PAGE.x);
                    widgets::tabs(ui, &mut self.page, PAGES);
                    ui.add_space(6.0);
                    self.page(ui, desk, draft);
                });
                ui.add_space(14.0);
                self.picture(ui, desk, draft);
            });
            ui.separator();
            let stays = ui.horizontal(|ui| self.footer(ui, desk, game, draft)).inner;
            match draft.check() {
                Err(problem) => widgets::note(ui, problem.to_string()),
                Ok(()) if report(ui, desk, game, lobby) => {}
                Ok(()) => widgets::note(ui, unspent(draft)),
            }
            stays
        })
    }

    fn page(&mut self, ui: &mut Ui, desk: &mut Desk, draft: Draft) {
        let design = &mut self.design;
        match self.page {
            Page::Origin => _ = ScrollArea::vertical().show(ui, |ui| origin(ui, draft, design)),
            Page::Face => looks::face(ui, draft, design),
            Page::Clothes => looks::clothes(ui, draft, design),
            Page::Attributes => abilities::attributes(ui, desk, draft, design),
            Page::Skills => abilities::skills(ui, desk, draft, design),
        }
    }

    fn picture(&mut self, ui: &mut Ui, desk: &mut Desk, draft: Draft) {
        let Look { model, appearance } = draft.look();
        let framing = if self.page == Page::Face { Framing::Face } else { Framing::Body };
        let motion_table = draft.gender.motion_table.some();
        let portrait = Portrait { model, motion_table, appearance, turn: self.turn, framing };
        let ground = egui::Frame::new().fill(theme::WELL).corner_radius(4);
        let response = ground.show(ui, |ui| desk.portrait(ui, PICTURE, portrait)).inner;
        self.turn += response.on_hover_text("Drag to turn").drag_delta().x;
    }

    fn footer(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game, draft: Draft) -> bool {
        let stays = !ui.button("Back").clicked();
        if ui.button("Randomise").on_hover_text("Choose everything but the name").clicked() {
            self.design.shuffle(draft.tables, fastrand::u64(..));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_ready = game.login_awaits().is_none() && draft.check().is_ok();
            if ui.add_enabled_ui(is_ready, |ui| widgets::primary(ui, "Create")).inner.clicked() {
                desk.send(Command::Create(self.design.clone().into()));
            }
            let field = TextEdit::singleline(&mut self.design.name).char_limit(MAX_NAME).desired_width(266.0);
            ui.add(field.font(theme::title(16.0))).accessible_name("Name");
            ui.label("Name");
        });
        stays
    }
}

/// Attribute points that are not spent now are lost.
fn unspent(draft: Draft) -> String {
    match draft.points_left() {
        0 => String::new(),
        points => format!("{points} attribute points are not spent, and cannot be spent later."),
    }
}

fn origin(ui: &mut Ui, draft: Draft, design: &mut Design) {
    if let Some(heritage) = one_of(ui, "Heritage", design.heritage, draft.heritages()) {
        design.set_heritage(draft.tables, heritage);
    }
    design.gender = one_of(ui, "Sex", design.gender, draft.sexes()).unwrap_or(design.gender);
    if let Some(template) = one_of(ui, "Profession", design.template, draft.templates()) {
        design.set_template(draft.tables, template);
    }
    widgets::note(ui, "A profession only sets attributes and skills to start from. You can change them all.");
    design.town = one_of(ui, "Starting town", design.town, draft.towns()).unwrap_or(design.town);
}

/// Returns the one that was clicked.
fn one_of<'a, T: PartialEq>(
    ui: &mut Ui,
    heading: &str,
    current: T,
    choices: impl IntoIterator<Item = (T, &'a str)>,
) -> Option<T> {
    ui.add_space(8.0);
    widgets::heading(ui, heading);
    let buttons = ui.horizontal_wrapped(|ui| {
        let clicked = choices.into_iter().filter(|(value, name)| {
            ui.add(Button::new(RichText::new(*name)).selected(*value == current).min_size(vec2(140.0, 30.0))).clicked()
        });
        clicked.last().map(|(value, _)| value)
    });
    buttons.inner
}
