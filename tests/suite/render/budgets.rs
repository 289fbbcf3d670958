//! Draw calls and memory.

use acdream::probe::Probes;
use acdream::render::{Gpu, Renderer, Scene, Settings, time_of_day};
use glam::UVec2;

use super::kit::Files;
use super::rig::{Rig, SETTINGS, view};
use super::scenes::Scenes;
use crate::allocations;

#[test]
#[ignore = "needs a GPU"]
fn gpu_heavy_scenes_take_few_draw_calls_and_no_allocations() {
    let (scenes, gpu) = (Scenes::build(), Gpu::headless().unwrap());
    let (format, settings) = (wgpu::TextureFormat::Rgba8Unorm, Settings { view_distance: 8, ..SETTINGS });
    let mut renderer = Renderer::new(&gpu, scenes.library.clone(), format, settings, Probes::default());
    let noon = time_of_day(&scenes.library.region().calendar, 0.5);
    for (name, viewpoint) in Scenes::views() {
        let shot =
            renderer.capture(UVec2::new(320, 180), &Scene::new(viewpoint, noon), || scenes.objects(noon)).unwrap();
        assert!(shot.stats.draw_calls <= 150 && shot.stats.indirect_draws > 100, "{name}: {:?}", shot.stats);
        assert!(shot.stats.cells_drawn < 200 && renderer.memory_use().textures >= 2000, "{name}: {:?}", shot.stats);
        let steady_frame = || renderer.load(&Scene::new(viewpoint, noon), || scenes.objects(noon));
        assert_eq!(allocations::made_by(steady_frame), 0, "{name}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_memory_comes_back_when_landblocks_go() {
    let mut rig = Rig::new(&Files::new(), SETTINGS);
    let town = view(0xA9B4_0032, [150.0, 27.0, 97.0], [156.0, 11.0, 95.0]);
    let dungeon = view(0x0163_0103, [36.5, -13.5, 2.5], [42.0, -7.0, 0.5]);
    let nowhere = view(0x4040_0001, [1.0; 3], [2.0; 3]);
    let mut visit = |view| (rig.look(view), rig.renderer.memory_use());
    let rounds = [(); 3].map(|()| [town, dungeon, nowhere].map(&mut visit));
    assert!(rounds[0] == rounds[1] && rounds[0] == rounds[2]);
    let [(_, full), _, (_, empty)] = rounds[0];
    assert!(empty.textures < full.textures && empty.buffer_bytes * 4 < full.buffer_bytes, "{empty:?} {full:?}");
}
