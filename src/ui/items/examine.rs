//! The appraisal, and the inscription at its foot.

use egui::{Label, RichText, ScrollArea, TextEdit, Ui};

use super::cell;
use crate::codec::ObjectId;
use crate::game::Game;
use crate::game::items::{Change, Command, Entry, LONGEST_INSCRIPTION, ObjectFlags, Report, Shown};
use crate::ui::{Desk, Hue, Window, theme, widgets};

/// An entry of more characters than this gets lines of its own.
const ONE_LINE: usize = 38;

#[derive(Default)]
pub struct Examiner {
    /// An inscription that is being written.
    draft: Option<(ObjectId, String)>,
}

impl Examiner {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        let report = game.items().report();
        self.draft.take_if(|(object, _)| report.is_none_or(|report| report.object != *object));
        let Some((report, weenie)) = report.and_then(|it| Some((it, game.description(it.object)?))) else { return };
        let inscribable = weenie.flags.contains(ObjectFlags::INSCRIBABLE) && game.belongings().owns(report.object);
        let closed = desk.dialog(Window::Examine, &report.name, |ui, desk| {
            ScrollArea::vertical().id_salt(report.object).auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.horizontal_top(|ui| {
                    desk.icon(ui, cell::icon(weenie), 32.0);
                    ui.vertical(|ui| summary(ui, desk, report));
                });
                details(ui, desk, report);
                self.inscription(ui, desk, report, inscribable);
            });
        });
        if closed {
            desk.send(Command::Close(Shown::Appraisal));
        }
    }

    fn inscription(&mut self, ui: &mut Ui, desk: &mut Desk, report: &Report, inscribable: bool) {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add_space(6.0);
        if let Some((object, text)) = &mut self.draft {
            let editor = TextEdit::multiline(text).hint_text("Inscription").char_limit(LONGEST_INSCRIPTION);
            ui.add(editor.desired_rows(2).desired_width(f32::INFINITY));
            let buttons = ui.horizontal(|ui| (widgets::primary(ui, "Sign").clicked(), ui.button("Discard").clicked()));
            let (signed, discarded) = buttons.inner;
            if signed {
                desk.send(Command::Inscribe { object: *object, text: text.clone() });
            }
            self.draft.take_if(|_| signed || discarded);
            return;
        }
        if let Some(inscription) = &report.inscription {
            ui.add(Label::new(RichText::new(&inscription.text).italics()).wrap());
            widgets::note(ui, format!("Inscribed by {}", inscription.scribe));
        }
        if inscribable && ui.button("Inscribe").clicked() {
            self.draft = Some((report.object, report.inscription.as_ref().map_or(String::new(), |it| it.text.clone())));
        }
    }
}

/// The first section stands beside the icon, if it has no heading.
fn has_summary(report: &Report) -> bool {
    report.sections.first().is_some_and(|section| section.heading.is_empty())
}

fn summary(ui: &mut Ui, desk: &Desk, report: &Report) {
    if !report.success {
        ui.colored_label(desk.hue(Hue::Orange), "You fail to assess it fully.");
    }
    let entries = report.sections.iter().take(has_summary(report).into()).flat_map(|section| &section.entries);
    entries.for_each(|it| entry(ui, desk, it));
}

fn details(ui: &mut Ui, desk: &Desk, report: &Report) {
    for section in report.sections.iter().skip(has_summary(report).into()) {
        ui.add_space(6.0);
        if !section.heading.is_empty() {
            widgets::heading(ui, section.heading);
        }
        section.entries.iter().for_each(|it| entry(ui, desk, it));
    }
}

/// A change has a sign as well as a colour.
fn entry(ui: &mut Ui, desk: &Desk, Entry { label, text, changed }: &Entry) {
    let text = match changed {
        Some(Change::Improved) => RichText::new(format!("\u{25B2} {text}")).color(desk.hue(Hue::Green)),
        Some(Change::Worsened) => RichText::new(format!("\u{25BC} {text}")).color(desk.hue(Hue::Red)),
        None => RichText::new(text).color(theme::TEXT),
    };
    if !label.is_empty() && label.len() + text.text().len() <= ONE_LINE {
        return widgets::fact(ui, label, text);
    }
    if !label.is_empty() {
        widgets::note(ui, label);
    }
    ui.add(Label::new(text).wrap());
}
