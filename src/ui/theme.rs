//! The interface's look: parchment text and brass lines on dark slate.

use std::sync::Arc;

use egui::style::{HandleShape, ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, Direction, FontData, FontDefinitions, FontFamily, FontId, Frame, Painter, Pos2, Rect, Shadow,
    Shape, Stroke, StrokeKind, Style, TextStyle, Vec2, Visuals, vec2,
};
use serde::{Deserialize, Serialize};

pub const TEXT: Color32 = Color32::from_rgb(236, 226, 202);
pub const FAINT: Color32 = Color32::from_rgb(168, 160, 144);
pub const BRASS: Color32 = Color32::from_rgb(220, 180, 102);
/// Lines and edges.
pub(super) const BRONZE: Color32 = Color32::from_rgb(112, 90, 54);
/// The ground of whatever is sunk into a panel: slots, bars and text boxes.
pub(super) const WELL: Color32 = Color32::from_rgb(9, 10, 15);
const SLATE: Color32 = Color32::from_rgb(21, 24, 34);
const SHADOW: Shadow = Shadow { offset: [0, 3], blur: 14, spread: 0, color: Color32::from_black_alpha(120) };
const CORNER: u8 = 4;

/// The default places of all panels fit on a screen of so many points.
pub const SMALLEST_SCREEN: Vec2 = vec2(1280.0, 800.0);

/// A colour that means something, and so has to be told from the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Hue {
    Red,
    Orange,
    Gold,
    Yellow,
    Green,
    BrightGreen,
    Cyan,
    Blue,
    Purple,
    Pink,
    White,
    Grey,
}

/// The kinds of colour vision that the hues are chosen for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Palette {
    #[default]
    Standard,
    /// Protanopia and deuteranopia.
    RedGreen,
    /// Tritanopia.
    BlueYellow,
}

impl Palette {
    pub fn colour(self, hue: Hue) -> Color32 {
        let by_palette: [u32; 3] = match hue {
            Hue::Red => [0xF05A50, 0xEC5750, 0xF15B50],
            Hue::Orange => [0xF5913C, 0xEA8839, 0xF28E3A],
            Hue::Gold => [0xE6AF2E, 0xE9AE00, 0xD7B12B],
            Hue::Yellow => [0xFAEB6E, 0xFFFF9B, 0xF7E76B],
            Hue::Green => [0x6EC36E, 0x79D283, 0x78C36D],
            Hue::BrightGreen => [0x64FF64, 0x71FF57, 0x50FF65],
            Hue::Cyan => [0x64E1E6, 0x039EB6, 0x5ACBD2],
            Hue::Blue => [0x5F9BFF, 0x2E85F7, 0x5D95F9],
            Hue::Purple => [0xB982F5, 0xD297FF, 0xB97FF3],
            Hue::Pink => [0xFFA0C8, 0xFFBDED, 0xFD98C5],
            Hue::White => [0xFFFFFF; 3],
            Hue::Grey => [0xAAAAAA; 3],
        };
        let [_, red, green, blue] = by_palette[self as usize].to_be_bytes();
        Color32::from_rgb(red, green, blue)
    }
}

/// The face for headings.
pub fn title(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("title".into()))
}

/// Pixels to a point for a window of so many pixels. It grows more slowly than the window, so a large one gains room too.
pub fn automatic_scale(pixels: Vec2, desktop_scale: f32) -> f32 {
    let fitting = (pixels / SMALLEST_SCREEN).min_elem();
    let wanted = (0.4 + 0.6 * fitting).max(desktop_scale).min(fitting);
    // In steps, so that dragging a window's edge does not redraw every glyph for every pixel.
    ((wanted * 20.0 + 0.01).floor() / 20.0).max(0.5)
}

pub(super) fn apply(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        measure(style);
        colour(&mut style.visuals);
    });
}

/// egui's own faces stay behind ours, for other scripts and for arrows and shapes.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let mut add = |name: &str, bytes: &'static [u8]| {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        name.to_owned()
    };
    let text = add("Cabin", include_bytes!("../../assets/fonts/Cabin-Medium.otf"));
    let heading = add("Vollkorn", include_bytes!("../../assets/fonts/Vollkorn-SemiBold.ttf"));
    let symbols = add("Fork Awesome", include_bytes!("../../assets/fonts/ForkAwesome.ttf"));
    let stock =
        [FontFamily::Proportional, FontFamily::Monospace].map(|family| fonts.families[&family].clone()).concat();
    fonts.families.insert(title(1.0).family, [vec![heading, text.clone()], stock.clone()].concat());
    fonts.families.insert(FontFamily::Proportional, [vec![text, symbols], stock].concat());
    fonts
}

fn measure(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Body, FontId::proportional(14.5)),
        (TextStyle::Button, FontId::proportional(14.5)),
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Heading, title(19.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 4.0), vec2(8.0, 2.0));
    (spacing.interact_size.y, spacing.slider_width, spacing.slider_rail_height) = (22.0, 180.0, 6.0);
    (spacing.icon_width, spacing.icon_width_inner, spacing.tooltip_width) = (16.0, 10.0, 320.0);
    spacing.scroll = ScrollStyle { bar_width: 7.0, handle_min_length: 24.0, ..ScrollStyle::solid() };
}

fn colour(visuals: &mut Visuals) {
    let widget = |fill, edge, ink| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, edge),
        corner_radius: 3.into(),
        fg_stroke: Stroke::new(1.5, ink),
        expansion: 0.0,
    };
    let widgets = &mut visuals.widgets;
    widgets.noninteractive = widget(SLATE, BRONZE.gamma_multiply(0.6), TEXT);
    widgets.inactive = widget(Color32::from_rgb(58, 49, 38), BRONZE, TEXT);
    widgets.hovered = widget(Color32::from_rgb(84, 68, 44), BRASS, Color32::WHITE);
    widgets.active = widget(BRONZE, BRASS, Color32::WHITE);
    widgets.open = widgets.hovered;
    visuals.selection.bg_fill = Color32::from_rgb(128, 98, 44);
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 238, 196));
    (visuals.weak_text_color, visuals.hyperlink_color) = (Some(FAINT), BRASS);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (WELL, Color32::from_white_alpha(5));
    (visuals.window_fill, visuals.panel_fill, visuals.window_stroke) = (SLATE, SLATE, Stroke::new(1.0, BRONZE));
    (visuals.popup_shadow, visuals.menu_corner_radius) = (SHADOW, CORNER.into());
    (visuals.slider_trailing_fill, visuals.handle_shape) = (true, HandleShape::Rect { aspect_ratio: 0.5 });
    visuals.text_cursor.stroke.color = BRASS;
}

/// The ground of a window.
pub fn frame() -> Frame {
    Frame::new().fill(SLATE.gamma_multiply(0.97)).stroke(Stroke::new(1.0, BRONZE)).corner_radius(CORNER).shadow(SHADOW)
}

/// The ground of what is always on screen, through which a little of the world shows.
pub(super) fn glass() -> Frame {
    frame().fill(SLATE.gamma_multiply(0.84)).shadow(Shadow::NONE).inner_margin(7)
}

/// The band across the top of a window.
pub(super) fn paint_title_bar(painter: &Painter, rect: Rect) {
    let shades = [Color32::from_rgb(56, 47, 38), Color32::from_rgb(30, 28, 32)];
    painter.add(Shape::gradient_rect(
        rect.shrink2(vec2(1.0, 0.0)).with_min_y(rect.top() + 1.0),
        Direction::TopDown,
        shades,
    ));
    painter.hline(rect.x_range().shrink(1.0), rect.bottom(), Stroke::new(1.0, BRONZE));
}

/// Brass caps on the corners of a window.
pub(super) fn paint_corners(painter: &Painter, rect: Rect) {
    const CAP: f32 = 11.0;
    for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
        let cap = painter.with_clip_rect(Rect::from_center_size(corner, Vec2::splat(2.0 * CAP)));
        cap.rect_stroke(rect, CORNER, Stroke::new(2.0, BRASS), StrokeKind::Inside);
    }
}

pub(super) fn paint_diamond(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius);
    painter.add(Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE));
}

/// What stands behind the screens that come before the world: a night sky over three ranges of hills.
pub(super) fn paint_backdrop(painter: &Painter, rect: Rect) {
    let (night, dusk) = (Color32::from_rgb(8, 10, 24), Color32::from_rgb(62, 50, 78));
    painter.add(Shape::gradient_rect(rect, Direction::TopDown, [night, dusk]));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..160 {
        let place = vec2(random.f32(), random.f32() * 0.7);
        let light = TEXT.gamma_multiply(random.f32() * (0.8 - place.y));
        painter.circle_filled(rect.lerp_inside(place), 0.6 + 0.7 * random.f32(), light);
    }
    for range in [0.0, 1.0, 2.0] {
        let (mut hills, shade) = (egui::Mesh::default(), dusk.lerp_to_gamma(WELL, 0.45 + 0.24 * range));
        for step in 0..=160 {
            let across = step as f32 / 160.0;
            let waves = [5.0, 13.0, 29.0].map(|pitch: f32| (across * pitch + 2.3 * range * pitch).sin() / pitch);
            let crest = 0.74 + 0.08 * range + 0.17 * waves.iter().sum::<f32>();
            hills.colored_vertex(rect.lerp_inside(vec2(across, crest)), shade);
            hills.colored_vertex(rect.lerp_inside(vec2(across, 1.0)), WELL);
        }
        (0..hills.vertices.len() as u32 - 2).for_each(|first| hills.add_triangle(first, first + 1, first + 2));
        painter.add(hills);
    }
}
