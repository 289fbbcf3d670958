//! What the server sends, through the game and on to the picture.

use acdream::codec::{DataId, ObjectId, PhysicsState};
use acdream::dat::{self, Hook, HookAction, HookDirection, PhysicsScript, ScriptStep, Setup};
use acdream::entity::Controls;
use acdream::game::{Command, Cue};
use acdream::protocol::*;
use acdream::render::{self, Scene, Viewpoint};
use acdream::space::{Frame, Position};
use glam::{Quat, Vec2, Vec3};
use image::RgbImage;

use super::kit::{Files, card, rising};
use super::objects::{STAND, from_south};
use super::rig::*;
use crate::harness::Harness;

const CREATURE: ObjectId = ObjectId(0x8000_0101);
const SWORD: ObjectId = ObjectId(0x8000_0102);

fn create(harness: &mut Harness, object: ObjectId, physics: PhysicsDescription) {
    harness.receive(ObjectMessage::ObjectCreate(ObjectDescription { object, physics, ..Default::default() }.into()));
}

fn standing(model: DataId, position: Position) -> PhysicsDescription {
    PhysicsDescription { setup: Some(model), position: Some(position), ..Default::default() }
}

fn photograph(rig: &mut Rig, harness: &mut Harness, viewpoint: Viewpoint) -> RgbImage {
    for cue in harness.cues.drain(..) {
        if let Cue::Hook { object, action } = cue {
            rig.renderer.play(object, action);
        }
    }
    let objects = || harness.game.entities().figures(0.0).map(render::object);
    rig.renderer.capture(SIZE, &Scene::new(viewpoint, rig.time), objects).unwrap().image
}

fn tile(files: &mut Files, number: u8) -> DataId {
    let surface = marker(files, number);
    files.model(&[card(0.3)], &[surface], None)
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_wielded_item_is_drawn_in_the_hand_that_holds_it_and_nowhere_once_packed() {
    let mut files = plain_world();
    let (arm, blade) = (tile(&mut files, 1), tile(&mut files, 2));
    let pose = dat::AnimationFrame { parts: vec![Frame::at(Vec3::X * 0.5)], ..Default::default() };
    let grips = [(1, 0, Vec3::Z * 0.5), (2, -1, Vec3::NEG_X)];
    let holding_locations = grips.map(|(key, part, at)| (key, dat::Attachment { part, frame: Frame::at(at) })).into();
    let placements = [(0, pose)].into();
    let wielder = files.add(0x02, &Setup { parts: vec![arm], holding_locations, placements, ..Default::default() });
    let mut rig = Rig::new(&files, SETTINGS);
    let mut harness = Harness::in_world_on(&rig.library);
    create(&mut harness, CREATURE, PhysicsDescription { scale: Some(2.0), ..standing(wielder, STAND) });
    let parent = Some(Attachment { object: CREATURE, location: 1 });
    create(&mut harness, SWORD, PhysicsDescription { setup: Some(blade), parent, ..Default::default() });

    // Where its middle is, in tenths of a metre right of and above the wielder's origin. A metre is 28 pixels.
    let mut sword = |harness: &mut Harness| {
        let image = photograph(&mut rig, harness, from_south());
        let middle = pixels(&image, Shows::Marker(2)).sum::<Vec2>() / count(&image, Shows::Marker(2)) as f32;
        let picked = middle.is_finite().then(|| rig.renderer.pick(middle))?;
        Some((((middle - SIZE.as_vec2() / 2.0) * Vec2::new(1.0, -1.0) / 2.77).round().to_array(), picked?))
    };
    assert_eq!(sword(&mut harness), Some(([10.0, 5.0], SWORD)));
    let (parent, child) = (CREATURE, SWORD);
    let (location, placement, parent_instance, child_position) = (2, 0, 0, 1);
    harness.receive(ObjectMessage::ParentEvent { parent, child, location, placement, parent_instance, child_position });
    assert_eq!(sword(&mut harness), Some(([-10.0, 0.0], SWORD)));
    harness.receive(ObjectMessage::PickupEvent { object: SWORD, instance: 0, position: 2 });
    assert_eq!(sword(&mut harness), None);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_an_object_whose_model_is_missing_shows_as_chequers_and_can_be_picked() {
    let mut rig = Rig::new(&plain_world(), SETTINGS);
    let mut harness = Harness::in_world_on(&rig.library);
    assert_eq!(magenta(&photograph(&mut rig, &mut harness, from_south())), 0);
    create(&mut harness, CREATURE, standing(DataId(0x0200_9999), STAND));
    assert!(magenta(&photograph(&mut rig, &mut harness, from_south())) > 20);
    assert_eq!(rig.renderer.pick(SIZE.as_vec2() / 2.0 - Vec2::Y * 5.0), Some(CREATURE));
}

#[test]
fn a_placeholder_follows_the_server_and_blocks_nobody() {
    let run_at = |model| {
        let mut harness = Harness::in_world();
        let start = harness.game.entities().player().unwrap().position().unwrap();
        let ahead = |metres| Position { frame: start.frame.then(&Frame::at(Vec3::Y * metres)), ..start };
        let state = PhysicsState::GRAVITY | PhysicsState::REPORT_COLLISIONS;
        create(&mut harness, CREATURE, PhysicsDescription { state, ..standing(DataId(model), ahead(4.0)) });
        let sequences = PositionSequences { position: 1, ..Default::default() };
        let position = Position::new(start.cell, ahead(2.0).frame.origin, Quat::IDENTITY);
        let update =
            PositionUpdate { object: CREATURE, position, velocity: None, placement: None, grounded: true, sequences };
        harness.receive(ObjectMessage::UpdatePosition(update));
        harness.wait(2.0);
        let drawn = harness.game.entities().get(CREATURE).unwrap().figure(0.0).unwrap().position;
        assert!(drawn.distance(&position) < 0.3, "{drawn}");
        harness.command(Command::Hold(Controls { forward: 1, ..Controls::default() }));
        harness.wait(1.0);
        harness.game.entities().player().unwrap().position().unwrap().distance(&start)
    };
    let [solid, missing] = [0x0200_0001, 0x0200_9999].map(run_at);
    assert!(missing > solid + 0.5, "{missing} {solid}");
}

/// A script that calls another after a second, which starts `action`.
fn script_within_script(files: &mut Files, action: HookAction) -> DataId {
    let mut script = |start, action| {
        let steps = vec![ScriptStep { start, hook: Hook { direction: HookDirection::BOTH, action } }].into();
        files.add(0x33, &PhysicsScript { steps })
    };
    let inner = script(0.0, action);
    script(1.0, HookAction::CallScript { script: inner, pause: 0.0 })
}

#[test]
fn a_script_named_by_its_id_plays_with_those_that_it_calls() {
    let (mut files, action) = (plain_world(), HookAction::SoundTable { sound: 77 });
    let script = script_within_script(&mut files, action);
    let mut harness = Harness::in_world_on(&files.library());
    create(&mut harness, CREATURE, standing(DataId(0x0200_0002), STAND));
    create(&mut harness, SWORD, PhysicsDescription::default());
    for (object, script) in
        [(CREATURE, DataId(0x3300_9999)), (SWORD, script), (ObjectId(5), script), (CREATURE, script)]
    {
        harness.receive(ObjectMessage::PlayScriptId { object, script });
    }
    harness.cues.clear();
    harness.wait(0.9);
    assert_eq!(harness.cues, []);
    harness.wait(3.0);
    assert_eq!(harness.cues, [Cue::Hook { object: CREATURE, action }]);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_script_named_by_its_id_shows_its_particles() {
    let mut files = plain_world();
    let (spark, nothing) = (tile(&mut files, 1), files.add(0x02, &Setup::default()));
    let start = files.spawn(&rising(spark, 0.5), 0);
    let script = script_within_script(&mut files, start);
    let mut rig = Rig::new(&files, SETTINGS);
    let mut harness = Harness::in_world_on(&rig.library);
    create(&mut harness, CREATURE, standing(nothing, STAND));
    harness.receive(ObjectMessage::PlayScriptId { object: CREATURE, script });
    let sparks = [(); 3].map(|()| {
        harness.wait(0.8);
        rig.time += 0.8;
        count(&photograph(&mut rig, &mut harness, from_south()), Shows::Marker(1)) > 0
    });
    assert_eq!(sparks, [false, false, true]);
}
