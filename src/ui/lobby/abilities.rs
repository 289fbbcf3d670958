//! The form's pages for attributes and for skills.

use egui::{Align, Button, DragValue, Grid, Label, Layout, RichText, Slider, Ui, vec2};

use crate::game::login::{ATTRIBUTE_RANGE, Design, Draft};
use crate::game::sheet::{Skill, Stat, Training};
use crate::ui::sheet::{explain, skill_icon};
use crate::ui::{Desk, Hue, theme, widgets};

pub(super) fn attributes(ui: &mut Ui, desk: &Desk, draft: Draft, design: &mut Design) {
    budget(ui, desk, "Points left", draft.points_left());
    ui.spacing_mut().slider_width = 340.0;
    Grid::new("attributes").spacing(vec2(18.0, 16.0)).min_col_width(110.0).show(ui, |ui| {
        for (attribute, value) in Stat::ATTRIBUTES.into_iter().zip(&mut design.attributes) {
            let name = Stat::Attribute(attribute).name(draft.tables);
            let most = i64::from(*value) + draft.points_left().max(0);
            ui.label(&*name);
            ui.add(Slider::new(&mut *value, ATTRIBUTE_RANGE).show_value(false))
                .accessible_name(format!("{name} points"));
            ui.add(DragValue::new(&mut *value).range(ATTRIBUTE_RANGE).update_while_editing(false));
            *value = i64::from(*value).min(most).max((*ATTRIBUTE_RANGE.start()).into()) as u32;
            ui.end_row();
        }
        for vital in Stat::VITALS.map(Stat::Vital) {
            ui.weak(vital.name(draft.tables)).on_hover_ui(|ui| explain(ui, draft.tables, vital));
            ui.label(draft.value(vital).to_string());
            ui.end_row();
        }
    });
}

pub(super) fn skills(ui: &mut Ui, desk: &mut Desk, draft: Draft, design: &mut Design) {
    budget(ui, desk, "Credits left", draft.credits_left());
    let mut skills: Vec<_> = draft.skills().collect();
    skills.sort_by_cached_key(|&skill| Stat::Skill(skill).name(draft.tables));
    widgets::rows(ui, "skills", 28.0, skills.len(), |ui, index| {
        let (skill, stat) = (skills[index], Stat::Skill(skills[index]));
        skill_icon(ui, desk, draft.tables, skill);
        ui.label(stat.name(draft.tables)).on_hover_ui(|ui| explain(ui, draft.tables, stat));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(4.0);
            for training in [Training::SPECIALISED, Training::TRAINED, Training::UNTRAINED] {
                if offer(ui, draft, skill, training) {
                    design.skills.insert(skill, training);
                }
            }
            ui.add_sized([40.0, 22.0], Label::new(draft.value(stat).to_string()));
        });
    });
}

/// Returns whether it was clicked.
fn offer(ui: &mut Ui, draft: Draft, skill: Skill, training: Training) -> bool {
    let (current, cost) = (draft.training(skill), draft.cost(skill, training));
    let (word, is_offered) = match training {
        Training::SPECIALISED => ("Specialized", cost <= draft.heritage.skill_credits.into()),
        Training::TRAINED => ("Trained", true),
        _ => ("Untrained", draft.cost(skill, Training::TRAINED) != 0),
    };
    let text = if is_offered && cost > 0 { format!("{word} ({cost})") } else { word.into() };
    let is_affordable = training <= current || cost - draft.cost(skill, current) <= draft.credits_left();
    // Most skills stay untrained, and should not draw the eye.
    let is_plain = current == training && training == Training::UNTRAINED;
    let button = Button::new(text).selected(training == current && !is_plain).frame_when_inactive(!is_plain);
    let button = ui.add_enabled(is_offered && is_affordable, button.min_size(vec2(112.0, 22.0)));
    button.accessible_name(format!("{} {word}", Stat::Skill(skill).name(draft.tables))).clicked()
}

fn budget(ui: &mut Ui, desk: &Desk, name: &str, left: i64) {
    let colour = if left < 0 { desk.hue(Hue::Red) } else { theme::BRASS };
    ui.label(RichText::new(format!("{name}: {left}")).size(16.0).color(colour));
    ui.add_space(6.0);
}
