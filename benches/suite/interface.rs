//! Timing a frame of the whole interface.

use acdream::app::settings::Folder;
use acdream::app::{Seat, Shell, Watched};
use acdream::ui::Window;
use criterion::Bencher;

use crate::harness::Harness;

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
