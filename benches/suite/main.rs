//! Every benchmark, in one binary. `cargo bench -- NAME` runs those whose names match.

mod audio;
mod chat;
mod content;
mod dat;
mod entity;
mod interface;
mod items;
mod magic;
mod physics;
mod protocol;
mod render;
mod sandbox;

// The tests' way to put a character in the world, and give it things.
#[path = "../../tests/suite/harness.rs"]
pub mod harness;
#[path = "../../tests/suite/items/kit.rs"]
pub mod kit;
#[path = "../../tests/suite/support.rs"]
pub mod support;

criterion::criterion_group!(
    all,
    audio::benches,
    chat::benches,
    content::benches,
    dat::benches,
    entity::benches,
    interface::benches,
    items::benches,
    magic::benches,
    physics::benches,
    protocol::benches,
    render::benches,
    sandbox::benches
);
criterion::criterion_main!(all);
