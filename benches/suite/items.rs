//! A frame of the interface with the inventory open: with only what shows, and with every pack full.

use acdream::ui::Window;
use criterion::Criterion;

use crate::harness::Harness;
use crate::interface::time_frame;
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
        let name = format!("{} things", harness.game.belongings().carried().count());
        group.bench_function(name, |bencher| time_frame(bencher, &harness, Window::Inventory));
    }
}
