//! Every benchmark, in one binary. `cargo bench -- NAME` runs those whose names match.

mod chat;
mod content;
mod dat;
mod entity;
mod physics;
mod protocol;
mod render;
mod sandbox;

criterion::criterion_group!(
    all,
    chat::benches,
    content::benches,
    dat::benches,
    entity::benches,
    physics::benches,
    protocol::benches,
    render::benches,
    sandbox::benches
);
criterion::criterion_main!(all);
