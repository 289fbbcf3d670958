//! The interface's look: parchment text and brass lines on dark glass.

use egui::{Align2, Color32, Context, FontId, Frame, Id, Stroke, TextStyle, Ui, Vec2};

use crate::game::LineKind;

pub const TEXT: Color32 = Color32::from_rgb(236, 226, 202);
pub const FAINT: Color32 = Color32::from_rgb(176, 166, 144);
pub const BRASS: Color32 = Color32::from_rgb(204, 164, 88);
const GLASS: Color32 = Color32::from_rgba_premultiplied(12, 11, 16, 205);

/// Between a panel and the window's edge, in points.
const MARGIN: f32 = 12.0;

pub fn apply(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles.insert(TextStyle::Body, FontId::proportional(15.0));
        style.text_styles.insert(TextStyle::Button, FontId::proportional(17.0));
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(22.0));
        style.text_styles.insert(TextStyle::Small, FontId::proportional(13.0));
        style.visuals.override_text_color = Some(TEXT);
        style.visuals.extreme_bg_color = Color32::from_black_alpha(120);
        style.visuals.selection.stroke = Stroke::new(1.0, BRASS);
        style.visuals.selection.bg_fill = BRASS.gamma_multiply(0.4);
        style.visuals.widgets.inactive.weak_bg_fill = BRASS.gamma_multiply(0.2);
        style.visuals.widgets.hovered.weak_bg_fill = BRASS.gamma_multiply(0.4);
    });
}

/// A panel held against an edge or a corner of the window, or in its middle.
pub fn panel<R>(context: &Context, name: &str, anchor: Align2, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(GLASS).stroke(Stroke::new(1.0, BRASS.gamma_multiply(0.5))).corner_radius(6);
    let inwards: Vec2 = -anchor.to_sign() * MARGIN;
    let area = egui::Area::new(Id::unique(name)).anchor(anchor, inwards).fade_in(false);
    area.show(context, |ui| frame.inner_margin(9).show(ui, contents).inner).inner
}

pub fn colour(kind: LineKind) -> Color32 {
    match kind {
        LineKind::Speech | LineKind::OwnSpeech => Color32::WHITE,
        LineKind::Tell => Color32::from_rgb(255, 226, 110),
        LineKind::Emote => Color32::from_rgb(205, 200, 215),
        LineKind::Channel => Color32::from_rgb(255, 176, 200),
        LineKind::System => Color32::from_rgb(160, 222, 160),
        LineKind::Notice => Color32::from_rgb(150, 205, 255),
    }
}
