//! Whatever order a history arrives in, the client's world ends up as the server's.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::stage::*;
use crate::codec::Appearance;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Place {
    Ground(u8, u8),
    Pack,
    Hand,
}

#[derive(Debug, Clone, Copy)]
enum Change {
    Move(Place),
    Teleport(u8, u8),
    Light(bool),
    Dress(u8),
    /// The server describes it again, as it now is.
    Describe,
}

/// One instance of an object.
#[derive(Debug, Clone)]
struct Life {
    start: Place,
    /// Where its counters start, which is just short of wrapping.
    first_number: u16,
    /// Each with the times at which copies of its message arrive. The create arrives at 0 and any delete at 100.
    changes: Vec<(Change, Vec<i32>)>,
    deleted: bool,
}

/// The lives of each of a few ids.
type History = Vec<Vec<Life>>;

fn history() -> impl Strategy<Value = History> {
    let place = || {
        let ground = (0..10u8, 0..10u8).prop_map(|(x, y)| Place::Ground(x, y));
        prop_oneof![4 => ground, 1 => Just(Place::Pack), 1 => Just(Place::Hand)]
    };
    let change = prop_oneof![
        3 => place().prop_map(Change::Move),
        1 => (0..10u8, 0..10u8).prop_map(|(x, y)| Change::Teleport(x, y)),
        1 => any::<bool>().prop_map(Change::Light),
        1 => any::<u8>().prop_map(Change::Dress),
        1 => Just(Change::Describe),
    ];
    let changes = prop::collection::vec((change, prop::collection::vec(-150..250, 1..3)), 0..10);
    let life = (place(), 0xFFFC..=0xFFFFu16, changes, any::<bool>())
        .prop_map(|(start, first_number, changes, deleted)| Life { start, first_number, changes, deleted });
    prop::collection::vec(prop::collection::vec(life, 1..4), 1..4)
}

fn ground(x: u8, y: u8) -> Position {
    at(76.0 + f32::from(x), 19.0 + f32::from(y))
}

/// The server's own record of an object is a description of it.
fn put(truth: &mut ObjectDescription, place: Place) {
    truth.physics.position = if let Place::Ground(x, y) = place { Some(ground(x, y)) } else { None };
    truth.physics.parent = (place == Place::Hand).then_some(Attachment { object: PLAYER, location: 1 });
}

fn apply(truth: &mut ObjectDescription, change: Change) -> ObjectMessage {
    let raise = |number: &mut u16| {
        *number = number.wrapping_add(1);
        *number
    };
    let (object, counters) = (truth.object, &mut truth.physics.sequences);
    let instance = counters.instance;
    match change {
        Change::Teleport(x, y) => {
            raise(&mut counters.teleport);
            apply(truth, Change::Move(Place::Ground(x, y)))
        }
        Change::Move(place) => {
            let position = raise(&mut counters.position);
            let sequences = PositionSequences { instance, position, teleport: counters.teleport, force_position: 0 };
            put(truth, place);
            match place {
                Place::Pack => ObjectMessage::PickupEvent { object, instance, position },
                Place::Hand => {
                    let (parent, child, child_position) = (PLAYER, object, position);
                    ObjectMessage::ParentEvent {
                        parent,
                        child,
                        location: 1,
                        placement: 1,
                        parent_instance: 0,
                        child_position,
                    }
                }
                Place::Ground(x, y) => {
                    let update = PositionUpdate { object, sequences, grounded: true, ..Default::default() };
                    ObjectMessage::UpdatePosition(PositionUpdate { position: ground(x, y), ..update })
                }
            }
        }
        Change::Light(on) => {
            truth.physics.state.set(PhysicsState::LIGHTING_ON, on);
            ObjectMessage::SetState {
                object,
                state: truth.physics.state,
                instance,
                sequence: raise(&mut counters.state),
            }
        }
        Change::Dress(colour) => {
            truth.appearance.base_palette = crate::codec::PackedId(DataId(0x0400_0000 + u32::from(colour)));
            let (appearance, sequence) = (truth.appearance.clone(), raise(&mut counters.appearance));
            ObjectMessage::ObjDescEvent(Box::new(AppearanceUpdate { object, appearance, instance, sequence }))
        }
        Change::Describe => ObjectMessage::ObjectCreate(Box::new(truth.clone())),
    }
}

/// The messages in order of arrival, and the objects that the server is left with.
fn play_on_server(history: &History) -> (Vec<ObjectMessage>, Vec<ObjectDescription>) {
    let (mut timed, mut survivors) = (Vec::new(), Vec::new());
    for (lives, object) in history.iter().zip((0x8000_0001..).map(ObjectId)) {
        for (life, nth) in lives.iter().zip(0..) {
            let (born, instance, n) = (101 * i32::from(nth), 0xFFFEu16.wrapping_add(nth), life.first_number);
            let mut truth = creature(object, at(1.0, 1.0));
            // Each must be able to stand exactly where the server says.
            truth.physics.state |= PhysicsState::ETHEREAL;
            truth.physics.sequences =
                ObjectSequences { instance, position: n, teleport: n, state: n, appearance: n, ..Default::default() };
            put(&mut truth, life.start);
            timed.push((born, apply(&mut truth, Change::Describe)));
            for (change, times) in &life.changes {
                let message = apply(&mut truth, *change);
                // A wield names no instance of the item, and a create after a delete is a new object.
                let bound = matches!(change, Change::Move(Place::Hand) | Change::Describe);
                let arrival = |time: &i32| born + if bound { time.rem_euclid(100) } else { *time };
                timed.extend(times.iter().map(|time| (arrival(time), message.clone())));
            }
            if life.deleted {
                timed.push((born + 100, ObjectMessage::ObjectDelete { object, instance }));
            } else if usize::from(nth) + 1 == lives.len() {
                survivors.push(truth);
            }
        }
    }
    timed.sort_by_key(|(time, _)| *time);
    (timed.into_iter().map(|(_, message)| message).collect(), survivors)
}

type Seen = (ObjectId, PhysicsState, Appearance, Option<ObjectId>, Option<Position>);

/// Logs in, receives the messages, and returns all but the player, by id.
fn play_on_client(stage: &mut Stage, messages: &[ObjectMessage]) -> Vec<Seen> {
    stage.log_in(creature(PLAYER, at(90.0, 20.0)));
    for (message, nth) in messages.iter().zip(0..) {
        stage.send(message.clone());
        stage.run((nth % 3) as f32 * TICK);
    }
    stage.run(10.0);
    let see = |view: EntityView| {
        let appearance = Appearance::clone(&stage.entities.roster.get(view.id()).unwrap().appearance);
        let holder = view.holder().map(|(holder, _)| holder);
        (view.id(), view.state(), appearance, holder, view.position().filter(|_| holder.is_none()))
    };
    let mut seen: Vec<_> = stage.entities.iter().filter(|view| view.id() != PLAYER).map(see).collect();
    seen.sort_by_key(|seen| seen.0);
    seen
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_client_ends_with_the_servers_world(history in history()) {
        let (messages, survivors) = play_on_server(&history);
        let mut stage = Stage::town();
        let seen = play_on_client(&mut stage, &messages);
        prop_assert_eq!((seen.len(), stage.entities.physics.len()), (survivors.len(), survivors.len() + 1));
        for ((id, state, appearance, holder, position), truth) in seen.into_iter().zip(survivors) {
            prop_assert_eq!((id, state, appearance), (truth.object, truth.physics.state, truth.appearance));
            prop_assert_eq!(holder, truth.physics.parent.map(|parent| parent.object));
            prop_assert_eq!(position.is_some(), truth.physics.position.is_some());
            if let Some((position, true_position)) = position.zip(truth.physics.position) {
                prop_assert!(position.distance(&true_position) < 0.2, "{position} is not {true_position}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_second_character_sees_what_it_would_from_a_fresh_start(first in history(), second in history()) {
        let (first, second) = (play_on_server(&first).0, play_on_server(&second).0);
        let fresh = play_on_client(&mut Stage::town(), &second);
        let mut stage = Stage::town();
        play_on_client(&mut stage, &first);
        stage.entities.clear();
        prop_assert_eq!(play_on_client(&mut stage, &second), fresh);
    }
}
