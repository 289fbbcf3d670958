//! Whole frames of the heavy scenes: at 1440p on a GPU, and at 640x360 on a software rasteriser.
//! After each, a line gives the main thread's own share.

mod journey;
#[path = "../../tests/suite/render/kit.rs"]
mod kit;
#[path = "../../tests/suite/render/scenes.rs"]
mod scenes;

use std::cell::LazyCell;
use std::time::{Duration, Instant};

use acdream::probe::Probes;
use acdream::render::{Gpu, Renderer, Scene, Settings, Stats, Viewpoint, time_of_day};
use criterion::Criterion;
use journey::Journey;
use scenes::Scenes;

struct Stage {
    scenes: Scenes,
    gpu: Gpu,
    renderer: Renderer,
    target: wgpu::Texture,
    time: f64,
    frames: Vec<Stats>,
}

impl Stage {
    fn new() -> Option<Self> {
        let gpu = Gpu::headless().inspect_err(|error| eprintln!("render benchmarks skipped: {error}")).ok()?;
        let (scenes, format) = (Scenes::build(), wgpu::TextureFormat::Rgba8Unorm);
        let settings = Settings { view_distance: Settings::default().view_distance, ..Settings::for_gpu(&gpu) };
        let (width, height) = if gpu.is_software() { (640, 360) } else { (2560, 1440) };
        let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let renderer = Renderer::new(&gpu, scenes.library.clone(), format, settings, Probes::default());
        let time = time_of_day(&scenes.library.region().calendar, 0.5);
        Some(Self { scenes, gpu, renderer, target, time, frames: Vec::new() })
    }

    fn load(&mut self, viewpoint: Viewpoint) {
        self.renderer.load(&Scene::new(viewpoint, self.time), || self.scenes.objects(self.time));
    }

    /// Draws frames, and waits for the last.
    fn run(&mut self, count: u64, viewpoint: Viewpoint) -> Duration {
        let (start, software) = (Instant::now(), self.gpu.is_software());
        for frame in 1..=count {
            self.time += 0.001;
            let scene = Scene::new(viewpoint, self.time);
            self.frames.push(self.renderer.draw(&self.target, &scene, self.scenes.objects(self.time)));
            // A software rasteriser would take the main thread's core. A GPU is only kept from falling far behind.
            if software || frame % 64 == 0 || frame == count {
                self.gpu.finish().unwrap();
            }
        }
        start.elapsed()
    }

    fn report(&mut self, name: &str) {
        let most = |field: fn(&Stats) -> u32| self.frames.iter().map(field).max().unwrap_or(0);
        println!(
            "render/{name}: {} frames; own CPU {}; wgpu {}; {} draw calls; {} indirect draws; {} cells; {} textures\n",
            self.frames.len(),
            spread(self.frames.iter().map(|stats| stats.own_time)),
            spread(self.frames.iter().map(|stats| stats.driver_time)),
            most(|stats| stats.draw_calls),
            most(|stats| stats.indirect_draws),
            most(|stats| stats.cells_drawn),
            self.renderer.memory_use().textures,
        );
        self.frames.clear();
    }
}

/// The median and the 99th percentile.
fn spread(times: impl Iterator<Item = Duration>) -> String {
    let mut times: Vec<_> = times.collect();
    times.sort();
    format!("{:.3?} (p99 {:.3?})", times[times.len() / 2], times[times.len() * 99 / 100])
}

pub fn benches(criterion: &mut Criterion) {
    let mut stage = LazyCell::new(Stage::new);
    let mut group = criterion.benchmark_group("render");
    group.sample_size(30).sampling_mode(criterion::SamplingMode::Flat);
    for (name, viewpoint) in Scenes::views() {
        let mut ran = false;
        group.bench_function(name, |bencher| {
            let Some(stage) = &mut *stage else { return bencher.iter(|| ()) };
            if !std::mem::replace(&mut ran, true) {
                stage.load(viewpoint);
            }
            bencher.iter_custom(|count| stage.run(count, viewpoint));
        });
        if ran && let Some(stage) = &mut *stage {
            stage.report(name);
        }
    }

    let mut journey = None;
    group.bench_function("journey", |bencher| {
        let Some(stage) = &mut *stage else { return bencher.iter(|| ()) };
        let journey = journey.get_or_insert_with(|| Journey::new(&stage.scenes));
        bencher.iter_custom(|count| (0..count).map(|_| journey.frame(stage)).sum());
    });
    // The percentiles must cover several arrivals at each place.
    if let Some(journey) = &mut journey
        && let Some(stage) = &mut *stage
    {
        while !journey.has_gone_far() {
            journey.frame(stage);
        }
        journey.report();
    }
}
