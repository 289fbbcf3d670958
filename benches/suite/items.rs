//! A frame of the interface with the inventory open: with only what shows, and with every pack full.

use acdream::app::settings::Folder;
use acdream::app::{Seat, Shell, Watched};
use acdream::ui::Window;
use criterion::Criterion;

use crate::harness::Harness;
use crate::kit::{id, pack, thing};

pub fn benches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("inventory frame");
    for (in_main_pack, in_each_side_pack) in [(48, 0), (102, 255)] {
        let mut harness = Harness::empty_handed();
        harness.stock_pack((0..in_main_pack).map(|n| thing(&format!("Pebble#{n}"))));
        for sack in (0..7).map(|n| format!("Sack#{n}")) {
            harness.stock_pack([pack(&sack, 255)]);
            harness.stock(id(&sack), (0..in_each_side_pack).map(|n| thing(&format!("Cork#{sack}{n}"))));
        }
        let settings = tempfile::tempdir().unwrap();
        let mut shell = Shell::new(Folder::at(settings.path()), |_| ());
        shell.watch(Some(Seat { id: 0, server: "bench".into(), library: harness.library.clone() }), None);
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 800.0)));
        let frame = |shell: &mut Shell| {
            let watched = Watched { game: Some(&harness.game), pick: &|_| None };
            let input = egui::RawInput { screen_rect, ..Default::default() };
            shell.show(input, glam::vec2(1280.0, 800.0), watched, |_| ()).textures_delta.clear();
        };
        // The first frame loads the character's layout.
        frame(&mut shell);
        shell.desk.open(Window::Inventory);
        let name = format!("{} things", harness.game.belongings().carried().count());
        group.bench_function(name, |bencher| bencher.iter(|| frame(&mut shell)));
    }
}
