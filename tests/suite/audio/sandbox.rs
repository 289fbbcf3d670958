//! The sandbox's own sounds.

use std::sync::Arc;

use acdream::audio::Chime;
use acdream::codec::{DataId, PhysicsState};
use acdream::content::Library;
use acdream::dat::Wave;
use acdream::entity::Controls;
use acdream::game::Command;
use acdream::protocol::*;
use acdream::sandbox::world::World;

use super::booth::*;

#[test]
fn the_wind_never_drops_and_steps_and_buttons_are_heard_over_it() {
    let World { dats, population } = World::build().unwrap();
    let waves = (0x0A00_0001..).map_while(|id| dats.read::<Wave>(DataId(id)).ok());
    let bytes: usize = waves.map(|wave| wave.data.len()).sum();
    assert!((1..160_000).contains(&bytes), "every sandbox client builds and holds these {bytes} bytes");

    let mut booth = Booth::new(&Arc::new(Library::new(dats).unwrap()));
    let here = population.start;
    booth.ear = here;
    booth.settings.effects = 0.0;
    let quietest = booth.listen(7.0).chunks(FRAMES_PER_TICK * 3).map(peak).fold(1.0, f32::min);
    assert!(quietest > 0.02, "{quietest}");

    (booth.settings.ambient, booth.settings.effects) = (0.0, 1.0);
    // The recording's player names the tables of other files.
    let (object, sequences) = (booth.harness.player(), ObjectSequences { instance: 2, ..Default::default() });
    let physics = PhysicsDescription {
        setup: Some(DataId(0x0200_0001)),
        position: Some(here),
        sequences,
        state: PhysicsState::GRAVITY,
        ..Default::default()
    };
    booth
        .harness
        .receive(ObjectMessage::ObjectCreate(ObjectDescription { object, physics, ..Default::default() }.into()));
    booth.listen(1.0);
    let still = peak(&booth.listen(0.5));
    booth.audio.chime(Chime::Press);
    assert!(peak(&booth.listen(0.2)) > still + 0.1);
    booth.harness.command(Command::Hold(Controls { forward: 1, ..Controls::default() }));
    assert!(peak(&booth.listen(1.0)) > still + 0.1);
}
