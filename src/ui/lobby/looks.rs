//! The form's pages for a face and for clothes.

use egui::{Button, Grid, Label, Slider, Ui, vec2};
use strum::IntoEnumIterator;

use crate::game::login::{Design, Draft, Feature, Tint};

const FACE: [Feature; 6] =
    [Feature::Hair, Feature::HairColour, Feature::Eyes, Feature::EyeColour, Feature::Nose, Feature::Mouth];

pub(super) fn face(ui: &mut Ui, draft: Draft, design: &mut Design) {
    page(ui, design, |ui, design| {
        FACE.into_iter().for_each(|feature| row(ui, draft, design, feature));
        ui.label("Skin");
        ui.label("");
        shade(ui, design, Tint::Skin);
        ui.end_row();
    });
}

pub(super) fn clothes(ui: &mut Ui, draft: Draft, design: &mut Design) {
    let features = Feature::iter().filter(|feature| !FACE.contains(feature));
    page(ui, design, |ui, design| features.for_each(|feature| row(ui, draft, design, feature)));
}

fn page(ui: &mut Ui, design: &mut Design, rows: impl FnOnce(&mut Ui, &mut Design)) {
    ui.add_space(8.0);
    Grid::new("looks").spacing(vec2(18.0, 18.0)).min_col_width(110.0).show(ui, |ui| rows(ui, design));
    ui.add_space(18.0);
    if ui.button("Random looks").clicked() {
        design.shuffle_looks(fastrand::u64(..));
    }
}

fn row(ui: &mut Ui, draft: Draft, design: &mut Design, feature: Feature) {
    let (name, pick, count) = (<&str>::from(feature), draft.pick(feature), draft.count(feature));
    let words = match draft.garment(feature) {
        Some(garment) => garment.name.to_string(),
        None if count == 0 || feature == Feature::Headgear => "None".into(),
        None => format!("{} of {count}", pick + 1),
    };
    ui.label(name);
    ui.horizontal(|ui| {
        let mut step = |ui: &mut Ui, symbol: &str, way: &str, by: usize| {
            let button = ui.add_enabled(count > 1, Button::new(symbol).min_size(vec2(32.0, 22.0)));
            if button.accessible_name(format!("{way} {name}")).clicked() {
                design.picks[feature as usize] = (pick + by) % count;
            }
        };
        step(ui, "←", "Previous", count.saturating_sub(1));
        ui.add_sized([128.0, 22.0], Label::new(words).truncate());
        step(ui, "→", "Next", 1);
    });
    if let Some(tint) = feature.tint().filter(|_| count > 0) {
        shade(ui, design, tint);
    }
    ui.end_row();
}

fn shade(ui: &mut Ui, design: &mut Design, tint: Tint) {
    ui.horizontal(|ui| {
        ui.weak("Shade");
        let slider = Slider::new(&mut design.shades[tint as usize], 0.0..=1.0).show_value(false);
        ui.add(slider).accessible_name(format!("{tint:?} shade"));
    });
}
