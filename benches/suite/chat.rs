//! A frame of the chat window's text, with few lines kept and with as many as can be.

use std::path::Path;

use acdream::content::Library;
use acdream::dat::Dats;
use acdream::entity::PortalTiming;
use acdream::game::chat::Topic;
use acdream::game::{Command, Game, Options};
use acdream::ui::chat::{Log, Look};
use criterion::Criterion;

pub fn benches(criterion: &mut Criterion) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/ace/dats");
    let library = Library::new(Dats::open(&folder).unwrap()).unwrap();
    let mut group = criterion.benchmark_group("chat frame");
    for count in [100, 10_000] {
        let (portals, probes) = (PortalTiming::INSTANT, Default::default());
        let mut game = Game::new(
            &library,
            Options { character: None, recalled: false, lobby: false, interactive: true, portals, probes },
        );
        for number in 0..count {
            game.command(Command::Note(format!("Line {number:05}. {}", "Some words to wrap. ".repeat(number % 5))));
            while game.poll().is_some() {}
        }
        let (lines, topics) = (game.chat().scrollback(), [Topic::Notice].into());
        let (context, mut log) = (egui::Context::default(), Log::default());
        let look = Look { colour: &|_| egui::Color32::WHITE, stamp: &|_| None };
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(405.0, 185.0)));
        group.bench_function(format!("{count} lines"), |bencher| {
            bencher.iter(|| {
                let mut output = context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
                    log.catch_up(lines, &topics, drop);
                    log.show(ui, lines, &look, |_| ());
                });
                output.textures_delta.clear();
                output
            })
        });
    }
}
