//! Pictures of items and spells, from the game files, and the slots that hold them.

use std::sync::Arc;

use egui::{
    Align2, Color32, ColorImage, Context, DragAndDrop, Id, LayerId, Order, Painter, Rect, Response, Role, Sense,
    Stroke, StrokeKind, TextureHandle, TextureId, TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use glam::UVec2;
use rustc_hash::FxHashMap;

use super::theme::{self, BRASS, BRONZE, TEXT, WELL};
use super::{Desk, widgets};
use crate::codec::DataId;
use crate::content::{Library, Loader};
use crate::dat::{Palette, Texture};
use crate::render::Portrait;

/// Icons are 32 pixels across, so this many take 4 MiB.
const KEPT: usize = 1024;

/// A larger picture is shrunk to this many pixels across.
const LARGEST: u32 = 64;

pub(super) const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Icon {
    pub picture: DataId,
    pub underlay: Option<DataId>,
    pub overlay: Option<DataId>,
}

impl From<DataId> for Icon {
    fn from(picture: DataId) -> Self {
        Self { picture, underlay: None, overlay: None }
    }
}

/// A square that holds an item or a spell, or is empty.
#[derive(Debug, Clone, Copy, Default)]
pub struct Slot<'a> {
    pub icon: Option<Icon>,
    /// What a screen reader calls it.
    pub name: &'a str,
    pub count: Option<u32>,
    pub key: Option<&'a str>,
    pub selected: bool,
    pub dim: bool,
    /// The share of a wait that is still to come, from 0 to 1.
    pub cooldown: f32,
}

impl Slot<'_> {
    /// In points.
    pub const SIZE: f32 = 36.0;
}

type Decoded = (DataId, Option<ColorImage>);

enum Picture {
    Loading,
    Ready(TextureHandle),
    Missing,
}

#[derive(Default)]
pub(super) struct Icons {
    /// `None` until there are game files.
    files: Option<(Arc<Library>, Loader<Decoded>)>,
    /// Each with the frame that last drew it.
    pictures: FxHashMap<DataId, (Picture, u64)>,
    frame: u64,
    portrait: Option<(Portrait, UVec2)>,
}

impl Icons {
    pub fn from_files(library: Arc<Library>) -> Self {
        Self { files: Some((library.clone(), Loader::new(library, Arc::new(|| ())))), ..Self::default() }
    }

    /// Takes in what has been decoded, and lets go of what has been out of sight the longest.
    pub fn begin_frame(&mut self, context: &Context) {
        self.frame += 1;
        for (id, image) in self.files.iter().flat_map(|(_, loader)| loader.finished()) {
            if let Some((picture, _)) = self.pictures.get_mut(&id) {
                let upload = |image| context.load_texture("icon", image, TextureOptions::LINEAR);
                *picture = image.map(upload).map_or(Picture::Missing, Picture::Ready);
            }
        }
        if self.pictures.len() > KEPT {
            let mut frames: Vec<_> = self.pictures.values().map(|&(_, frame)| frame).collect();
            let median = *frames.select_nth_unstable(self.pictures.len() / 2).1;
            self.pictures.retain(|_, (_, frame)| *frame >= median);
        }
    }

    pub fn is_loading(&self) -> bool {
        self.pictures.values().any(|(picture, _)| matches!(picture, Picture::Loading))
    }

    fn texture(&mut self, id: DataId) -> Option<TextureId> {
        let (_, loader) = self.files.as_ref()?;
        let (picture, frame) = self.pictures.entry(id).or_insert_with(|| {
            loader.spawn(move |library| (id, decode(library, id)));
            (Picture::Loading, 0)
        });
        *frame = self.frame;
        if let Picture::Ready(texture) = picture { Some(texture.id()) } else { None }
    }
}

fn decode(library: &Library, id: DataId) -> Option<ColorImage> {
    let texture: Texture = library.dats().read(id).ok()?;
    let palette = texture.palette.and_then(|id| library.record::<Palette>(id).ok());
    let mut image = texture.to_rgba(palette.as_ref().map_or(&[], |palette| &palette.colors)).ok()?;
    // Pure white marks an icon's outline, which the original fills in as it draws.
    image.pixels_mut().filter(|pixel| pixel.0 == [255; 4]).for_each(|pixel| pixel.0 = [0, 0, 0, 255]);
    if image.width().max(image.height()) > LARGEST {
        image = image::imageops::thumbnail(&image, LARGEST, LARGEST);
    }
    let size = [image.width() as usize, image.height() as usize];
    (!image.is_empty()).then(|| ColorImage::from_rgba_unmultiplied(size, &image))
}

impl Desk {
    /// The texture in which the host draws [`Desk::take_portrait`]: the first that it registers with egui.
    pub const PORTRAIT: TextureId = TextureId::User(0);

    /// A live picture of a character, `size` points large. One shows at a time.
    pub fn portrait(&mut self, ui: &mut Ui, size: Vec2, portrait: Portrait) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Portrait"));
        ui.painter().image(Self::PORTRAIT, rect, WHOLE_TEXTURE, Color32::WHITE);
        let pixels = (size * ui.pixels_per_point()).round();
        self.icons.portrait = Some((portrait, UVec2::new(pixels.x as u32, pixels.y as u32).max(UVec2::ONE)));
        response
    }

    /// What a panel wants drawn for this frame, and how many pixels large.
    pub fn take_portrait(&mut self) -> Option<(Portrait, UVec2)> {
        self.icons.portrait.take()
    }

    pub fn library(&self) -> Option<&Arc<Library>> {
        self.icons.files.as_ref().map(|(library, _)| library)
    }

    pub fn paint_icon(&mut self, painter: &Painter, rect: Rect, icon: Icon) {
        for id in [icon.underlay, Some(icon.picture), icon.overlay].into_iter().flatten() {
            match self.icons.texture(id) {
                Some(texture) => _ = painter.image(texture, rect, WHOLE_TEXTURE, Color32::WHITE),
                None if id == icon.picture => theme::paint_diamond(painter, rect.center(), rect.width() / 4.0, BRONZE),
                None => {}
            }
        }
    }

    /// `side` is in points.
    pub fn icon(&mut self, ui: &mut Ui, icon: impl Into<Icon>, side: f32) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        self.paint_icon(ui.painter(), rect, icon.into());
        response
    }

    pub fn slot(&mut self, ui: &mut Ui, slot: Slot) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(Slot::SIZE), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, slot.selected, slot.name));
        let (painter, inside) = (ui.painter(), rect.shrink(2.0));
        let is_carried = response.dragged() && DragAndDrop::has_any_payload(ui.ctx());
        painter.rect_filled(rect, 3, WELL);
        if let Some(icon) = slot.icon {
            self.paint_icon(painter, inside, icon);
            if is_carried {
                self.paint_at_pointer(icon);
            }
        }
        let shaded = if slot.dim || is_carried { 1.0 } else { slot.cooldown.min(1.0) };
        if shaded > 0.0 {
            let shade = inside.with_min_y(inside.bottom() - inside.height() * shaded);
            painter.rect_filled(shade, 0, Color32::from_black_alpha(150));
        }
        let edge = match (slot.selected, response.contains_pointer()) {
            (true, _) => Stroke::new(2.0, BRASS),
            (_, true) => Stroke::new(1.0, BRASS),
            _ => Stroke::new(1.0, BRONZE.gamma_multiply(0.7)),
        };
        painter.rect_stroke(rect, 3, edge, StrokeKind::Inside);
        if let Some(key) = slot.key {
            widgets::outlined(painter, rect.min + vec2(3.0, 1.0), Align2::LEFT_TOP, key, 10.0, BRASS);
        }
        if let Some(count) = slot.count {
            let text = if count < 10_000 { count.to_string() } else { format!("{}k", count / 1000) };
            widgets::outlined(painter, rect.max - vec2(3.0, 1.0), Align2::RIGHT_BOTTOM, &text, 11.5, TEXT);
        }
        response
    }

    /// Shows what is being dragged.
    pub(super) fn paint_at_pointer(&mut self, icon: Icon) {
        if let Some(pointer) = self.context().pointer_latest_pos() {
            let above_all = self.context().layer_painter(LayerId::new(Order::Tooltip, Id::unique("carried")));
            self.paint_icon(&above_all, Rect::from_center_size(pointer, Vec2::splat(Slot::SIZE - 4.0)), icon);
        }
    }
}
