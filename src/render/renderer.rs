//! The steps of a frame, in order.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use image::RgbImage;

use super::assets::{Assets, Workshop};
use super::canvas::Canvas;
use super::daylight::{Daylight, Moment};
use super::draw_list::DrawList;
use super::figures::Figures;
use super::gpu::layout::{Globals, Lamp};
use super::gpu::memory::{Memory, MemoryUse};
use super::gpu::painter::{Backing, Painter, Picture};
use super::gpu::{Offscreen, attachment};
use super::landscape::Landscape;
use super::portrait::Studio;
use super::reporter::Reporter;
use super::sky::Sky;
use super::view::{Lens, Sight};
use super::{Gpu, GpuError, Memo, Object, Portrait, Scene, Settings, Stats, picking};
use crate::codec::ObjectId;
use crate::content::Library;
use crate::dat::HookAction;
use crate::probe::{Probes, thread_time};
use crate::space::{BLOCK_SIZE, Frame};

const VIEWER_LAMP: Lamp = Lamp { position: Vec3::ZERO, falloff: 10.0, color: Vec3::ONE, intensity: 2.25 };

/// One frame that was drawn with no window.
pub struct Capture {
    pub image: RgbImage,
    pub stats: Stats,
}

/// Draws scenes. It loads what they need in the background, and keeps it for as long as it stays near.
pub struct Renderer {
    gpu: Gpu,
    settings: Settings,
    landscape: Landscape,
    figures: Figures,
    sky: Sky,
    sight: Sight,
    list: DrawList,
    painter: Painter,
    backing: Backing,
    studio: Studio,
    portrait: (Memo<UVec2, wgpu::TextureView>, Backing),
    reporter: Reporter,
    /// Dropped last, since it waits for the jobs that free what is above.
    workshop: Workshop,
}

impl Renderer {
    /// `format` is that of every target to come.
    pub fn new(
        gpu: &Gpu,
        library: Arc<Library>,
        format: wgpu::TextureFormat,
        settings: Settings,
        probes: Probes,
    ) -> Self {
        let settings = settings.within_limits();
        Self {
            gpu: gpu.clone(),
            settings,
            landscape: Landscape::default(),
            figures: Figures::default(),
            sky: Sky::default(),
            sight: Sight::default(),
            list: DrawList::default(),
            painter: Painter::new(gpu, format, &settings),
            backing: Backing::default(),
            studio: Studio::default(),
            portrait: Default::default(),
            reporter: Reporter::new(probes),
            workshop: Workshop::new(Assets::new(library, Memory::new(gpu))),
        }
    }

    /// Nothing that has loaded is lost, and with the settings that it has already this costs nothing.
    pub fn set_settings(&mut self, settings: Settings) {
        let (new, old) = (settings.within_limits(), self.settings);
        if (new.samples, new.anisotropy) != (old.samples, old.anisotropy) {
            self.painter = Painter::new(&self.gpu, self.painter.format(), &new);
            (self.backing, self.portrait.1) = Default::default();
        }
        self.settings = new;
    }

    /// Draws and submits one frame. It never waits for a load: what is not ready yet is left out.
    pub fn draw<'a, P: Fn(usize) -> Frame>(
        &mut self,
        target: &wgpu::Texture,
        scene: &Scene,
        objects: impl IntoIterator<Item = Object<'a, P>>,
    ) -> Stats {
        self.draw_with_query(target, scene, objects, None)
    }

    /// Loads all that a scene needs, then draws it with no window.
    pub fn capture<'a, P: Fn(usize) -> Frame, I: IntoIterator<Item = Object<'a, P>>>(
        &mut self,
        size: UVec2,
        scene: &Scene,
        objects: impl Fn() -> I,
    ) -> Result<Capture, GpuError> {
        let target = Offscreen::new(&self.gpu, self.painter.format(), size)?;
        self.load(scene, &objects);
        let mut stats = self.draw_with_query(&target.texture, scene, objects(), Some(&target.query));
        if self.sight.is_indoors() && stats.outside_drawn {
            stats.outside_drawn = target.query_passed()?;
        }
        Ok(Capture { image: self.gpu.image(&target.texture)?, stats })
    }

    /// Blocks until all that a scene needs is loaded, and all that it does not need is freed.
    pub fn load<'a, P: Fn(usize) -> Frame, I: IntoIterator<Item = Object<'a, P>>>(
        &mut self,
        scene: &Scene,
        objects: impl Fn() -> I,
    ) {
        // One load can call for another, as a landblock does for the insides of its buildings.
        loop {
            let (started, was_loading) = (self.workshop.started(), self.is_loading());
            self.compose(UVec2::ONE, scene, objects());
            self.figures.play_cues(scene.time, &self.workshop);
            self.workshop.wait();
            if !was_loading && self.workshop.started() == started {
                return;
            }
        }
    }

    /// Draws one model on a clear background, with alpha premultiplied. `seconds` have passed since the last time.
    /// It never waits for a load. The view that it returns is the same until the size changes.
    pub fn portrait(&mut self, portrait: &Portrait, size: UVec2, seconds: f32) -> wgpu::TextureView {
        let size = size.clamp(UVec2::ONE, UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d));
        let (target, backing) = &mut self.portrait;
        let view = target.get(size, |&size| {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_SRC;
            attachment(&self.gpu, self.painter.format(), size, 1, usage).create_view(&Default::default())
        });
        let globals = self.studio.compose(portrait, size, seconds, &self.workshop);
        let picture = Picture { globals: &globals, list: &self.studio.list, sight: &self.studio.sight, mark: None };
        self.painter.paint(view.texture(), backing, &self.workshop.assets().memory, &picture, None);
        view.clone()
    }

    /// Forgets every object and its effects, before showing another character's world, where the same ids may recur.
    pub fn forget_world(&mut self) {
        self.figures = Figures::default();
    }

    /// Starts what a hook does to an object's looks: particles, a fade or a scrolling texture. Other hooks are ignored.
    pub fn play(&mut self, object: ObjectId, action: HookAction) {
        self.figures.cue(object, action);
    }

    pub fn is_loading(&self) -> bool {
        self.workshop.unfinished() > 0
    }

    /// The object under a pixel of the last frame.
    pub fn pick(&self, pixel: Vec2) -> Option<ObjectId> {
        picking::pick(pixel, &self.sight, &self.figures, &self.landscape)
    }

    pub fn memory_use(&self) -> MemoryUse {
        self.workshop.assets().memory.usage()
    }

    fn draw_with_query<'a, P: Fn(usize) -> Frame>(
        &mut self,
        target: &wgpu::Texture,
        scene: &Scene,
        objects: impl IntoIterator<Item = Object<'a, P>>,
        query: Option<&wgpu::QuerySet>,
    ) -> Stats {
        let start = thread_time();
        let size = UVec2::new(target.width(), target.height());
        let mut globals = self.compose(size, scene, objects);
        let mark = scene.selected.and_then(|id| picking::outline(id, &self.sight, &self.figures));
        globals.mark = mark.map_or([0; 4], |mark| mark.edges()).map(f32::from).into();
        let composed = thread_time();

        let picture = Picture { globals: &globals, list: &self.list, sight: &self.sight, mark };
        let draw_calls = self.painter.paint(target, &mut self.backing, &self.workshop.assets().memory, &picture, query);
        let stats = Stats {
            draw_calls,
            indirect_draws: self.list.commands().len() as u32,
            cells_drawn: self.sight.cells().iter().filter(|seen| self.landscape.room(seen.cell).is_some()).count()
                as u32,
            outside_drawn: self.sight.outside().is_some(),
            own_time: composed - start,
            driver_time: thread_time() - composed,
        };
        self.figures.play_cues(scene.time, &self.workshop);
        self.reporter.frame(scene.viewpoint.cell, &self.sight, &stats);
        stats
    }

    /// Starts the loads that a scene needs, and lists what shows of it.
    fn compose<'a, P: Fn(usize) -> Frame>(
        &mut self,
        size: UVec2,
        scene: &Scene,
        objects: impl IntoIterator<Item = Object<'a, P>>,
    ) -> Globals {
        let Self { landscape, sight, workshop, settings, .. } = self;
        let view = &scene.viewpoint;
        let mut moment = Moment::new(workshop.assets().library.region(), scene.time);
        if scene.always_day {
            moment.fraction = 0.5;
        }
        let daylight = Daylight::new(&moment, f32::from(settings.view_distance) * BLOCK_SIZE);
        landscape.follow(view.cell, settings.view_distance, workshop);
        self.sky.prepare(&moment, workshop);

        let lens = Lens::new(view.cell.landblock(), view.eye, view.target - view.eye, settings.field_of_view, size);
        sight.look(lens, view.cell, settings.culling, landscape.interiors().map(|interior| &interior.rooms));

        self.list.clear();
        let horizon = if sight.outside().is_some() { daylight.fog_end } else { f32::INFINITY };
        let mut canvas = Canvas { list: &mut self.list, sight, landscape, time: scene.time, horizon };
        self.figures.draw(objects, scene, workshop, &mut canvas);
        canvas.landscape();
        if sight.outside().is_some() {
            self.sky.draw(&moment, scene.time, &mut self.list);
        }
        if scene.veil >= 1.0 {
            self.list.clear();
        }
        self.list.finish();
        self.globals(scene, &daylight)
    }

    fn globals(&mut self, scene: &Scene, daylight: &Daylight) -> Globals {
        let (view, fine_ground) = (&scene.viewpoint, self.settings.fine_ground);
        let sealed = self.landscape.room(view.cell).is_some_and(|room| room.sealed) && self.sight.outside().is_none();
        let daylit = if sealed { Vec3::ZERO } else { daylight.mesh_ambient() };
        let mut globals = Globals {
            sun: daylight.sun,
            sun_color: daylight.sun_color,
            fog_color: daylight.fog_color,
            veil: scene.veil.clamp(0.0, 1.0),
            seconds: scene.time.rem_euclid(3600.0) as f32,
            ground_ambient: daylight.ground_ambient(),
            outdoor_ambient: daylight.mesh_ambient(),
            indoor_ambient: daylit.max(Vec3::splat(self.settings.indoor_ambient)),
            anisotropy: self.settings.anisotropy.into(),
            grain: self.workshop.assets().grain().filter(|_| fine_ground).unwrap_or_default(),
            ripples: fine_ground.into(),
            ..Globals::seen_through(self.sight.lens())
        };
        if !sealed {
            (globals.fog_start, globals.fog_end) = (daylight.fog_start, daylight.fog_end);
        }
        let carried = self.figures.lamps_near(view.lamp).iter().copied();
        globals.carry(std::iter::once(Lamp { position: view.lamp, ..VIEWER_LAMP }).chain(carried));
        globals
    }
}
