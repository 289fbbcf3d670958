//! Timing a frame of the whole interface.

use acdream::app::settings::Folder;
use acdream::app::{Seat, Shell, Watched};
use acdream::protocol::{Enchantment, LayeredSpell, MagicEvent, PlayerEvent};
use acdream::ui::Window;
use criterion::{Bencher, Criterion};

use crate::harness::Harness;

/// The pages whose rows are sorted by name: with just enough to fill them, and with very many.
pub fn benches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sheet frame");
    for count in [20, 1000_u16] {
        let mut harness = Harness::in_world();
        harness.event(PlayerEvent::CharacterTitle { version: 1, shown: 1, titles: (1..=u32::from(count)).collect() });
        group.bench_function(format!("{count} titles"), |bencher| time_frame(bencher, &harness, Window::Titles));
        for id in 5000..5000 + count {
            let (spell, duration) = (LayeredSpell { id, layer: 1 }, f64::from(id % 97) * 60.0);
            let enchantment = Enchantment { spell, category: id, duration, ..Default::default() };
            harness.event(MagicEvent::MagicUpdateEnchantment(enchantment));
        }
        group.bench_function(format!("{count} effects"), |bencher| time_frame(bencher, &harness, Window::Enchantments));
    }
}

/// At 1280x800, with that window open.
pub fn time_frame(bencher: &mut Bencher, harness: &Harness, window: Window) {
    let settings = tempfile::tempdir().unwrap();
    let mut shell = Shell::new(Folder::at(settings.path()), |_| ());
    shell.watch(Some(Seat { id: 0, server: "bench".into(), library: harness.library.clone() }), None);
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 800.0)));
    let frame = |shell: &mut Shell| {
        let watched = Watched { game: Some(&harness.game), pick: &|_| None };
        let input = egui::RawInput { screen_rect, ..Default::default() };
        shell.show(input, glam::vec2(1280.0, 800.0), watched, |_| ()).textures_delta.clear();
    };
    // The first frame loads the character's layout, and the next few lay the window out.
    frame(&mut shell);
    shell.desk.open(window);
    (0..3).for_each(|_| frame(&mut shell));
    bencher.iter(|| frame(&mut shell));
}
