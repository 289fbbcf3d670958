//! A frame of the interface with the spell book open: with few spells in it, and with very many.

use acdream::protocol::{LayeredSpell, MagicEvent};
use acdream::ui::Window;
use criterion::Criterion;

use crate::harness::Harness;
use crate::interface::time_frame;

pub fn benches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("spell book frame");
    for count in [40, 2000] {
        let mut harness = Harness::in_world();
        for id in (5000..).take(count - harness.game.magic().known()) {
            harness.event(MagicEvent::MagicUpdateSpell { spell: LayeredSpell { id, layer: 0 } });
        }
        group.bench_function(format!("{count} spells"), |bencher| time_frame(bencher, &harness, Window::Spellbook));
    }
}
