//! Scripts that the server plays on objects.

use std::sync::Arc;

use super::stage::*;
use crate::dat::{Hook, PhysicsScript, Ramp, ScriptChoice, ScriptStep, ScriptTable};
use crate::entity::script::Scripts;

const GLOW: u32 = 7;

fn sound(sound: u32) -> HookAction {
    HookAction::SoundTable { sound }
}

/// A faint glow sounds 1 and then 2. A strong one fades the object, and calls a script that sounds 3 and calls itself.
fn stage_with_scripts() -> Stage {
    let again = HookAction::CallScript { script: DataId(3), pause: 2.0 };
    let fade = HookAction::Transparent { ramp: Ramp { start: 0.0, end: 0.5, seconds: 0.5 } };
    let steps = [[(0.0, sound(1)), (0.49, sound(2))], [(0.0, fade), (0.0, again)], [(0.0, sound(3)), (0.0, again)]];
    let step = |(start, action)| ScriptStep { start, hook: Hook { direction: HookDirection::BOTH, action } };
    let scripts = steps.map(|steps| Some(Arc::new(PhysicsScript { steps: steps.into_iter().map(step).collect() })));
    let choices = [(0.5, 1), (1.0, 2)].map(|(intensity, id)| ScriptChoice { intensity, script: DataId(id) });
    let table = Arc::new(ScriptTable { effects: [(GLOW, choices.into_iter().collect())].into() });
    let mut stage = Stage::with_player();
    stage.scripts = Some(Arc::new(Scripts { table, by_id: (1..).map(DataId).zip(scripts).collect() }));
    stage
}

fn glowing() -> ObjectDescription {
    let mut description = creature(CREATURE, at(80.0, 20.0));
    (description.physics.motion_table, description.physics.default_script) = (Some(KIT), Some(GLOW));
    description
}

/// Each with the ticks since the first.
fn sounds(stage: &Stage) -> Vec<(u64, u32)> {
    let heard = stage.events.iter().filter_map(|(tick, event)| match event {
        Event::Hook { object: CREATURE, action: HookAction::SoundTable { sound } } => Some((*tick, *sound)),
        _ => None,
    });
    heard.clone().map(|(tick, sound)| (tick - heard.clone().next().unwrap().0, sound)).collect()
}

#[test]
fn effects_wait_for_the_model_and_then_play_one_after_another() {
    let mut stage = stage_with_scripts();
    stage.held_loads = Some(Vec::new());
    stage.create(glowing());
    for script in [GLOW, GLOW, 99] {
        stage.send(ObjectMessage::PlayEffect { object: CREATURE, script, intensity: 0.5 });
    }
    stage.run(1.0);
    stage.finish_loads();
    stage.run(2.0);
    assert_eq!(sounds(&stage), [(0, 1), (14, 2), (15, 1), (29, 2)]);
}

#[test]
fn intensity_picks_the_script_which_may_call_others_and_plays_even_on_a_hidden_object() {
    let mut stage = stage_with_scripts();
    stage.create(glowing());
    stage.set_state(CREATURE, SOLID | PhysicsState::HIDDEN);
    stage.send(ObjectMessage::PlayEffect { object: CREATURE, script: GLOW, intensity: 0.6 });
    stage.run(3.5);
    stage.set_state(CREATURE, SOLID);
    assert_eq!(stage.entities.get(CREATURE).unwrap().figure(0.0).unwrap().translucency, 0.5);
    assert!(matches!(sounds(&stage)[..], [(0, 3), (30..=31, 3), (60..=62, 3)]), "{:?}", sounds(&stage));
}

#[test]
fn an_animation_can_ask_for_the_objects_own_effect() {
    let mut stage = stage_with_scripts();
    stage.kit =
        kit::repertoire(&kit::table(), &[(kit::Shown::Wave, 1, HookDirection::BOTH, HookAction::DefaultScript)]);
    stage.create(glowing());
    stage.order(CREATURE, doing(kit::WAVE, 1.0));
    stage.run(2.0);
    assert_eq!(sounds(&stage), [(0, 1), (14, 2)]);
}
