//! The rules that no bytes from ACE show. `tests/suite/protocol` checks the layouts themselves.

use glam::{Quat, Vec3};

use super::*;
use crate::codec::{self, ObjectId, Text, WideText};
use crate::space::{CellId, Position};

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn assert_survives<M: Message + PartialEq + std::fmt::Debug>(message: M) -> Vec<u8> {
    let bytes = message.encode().unwrap();
    assert_eq!(M::decode_prefix(&bytes), Ok((message, bytes.len())));
    bytes
}

#[test]
fn an_unknown_message_is_a_value_that_keeps_its_bytes() {
    for (bytes, opcode) in [(words(&[0x1234, 7]), 0x1234), (words(&[0xF7B0, 1, 2, 0x4321, 7]), 0x4321)] {
        let message = ServerMessage::decode(&bytes).unwrap();
        assert_eq!(message.unknown(), Some(&Unknown { opcode: Opcode(opcode), body: words(&[7]) }));
        assert_eq!(message.encode().unwrap(), bytes);
    }
    assert_eq!(ClientMessage::decode(&words(&[0xF7B1, 1, 0xA1])).unwrap().unknown(), None);
}

#[test]
fn errors_name_the_inner_message() {
    let cut_short = ServerMessage::decode(&words(&[0xF7B0, 1, 2, 0x0013, 0])).unwrap_err();
    assert_eq!(cut_short.to_string(), "message PlayerDescription: the data ends early at byte 20");
    let too_long = ChatAction::Talk { text: "x".repeat(70_000).into() }.encode().unwrap_err();
    assert_eq!(too_long.to_string(), "message Talk: the text is too long at byte 4");
}

#[test]
fn a_command_with_a_password_is_sent_whole_and_never_shown() {
    let secrets = ["@passwd a hunter2", " /PASSWD a hunter2", "@ sudo set-accountpassword a hunter2", "@paswdhunter2"];
    for line in secrets.into_iter().chain(["@accountcreate a hunter2"]) {
        let talk = ChatAction::Talk { text: line.into() };
        assert!(!format!("{talk:?} {}", serde_json::to_string(&talk).unwrap()).contains("hunter2"), "{line}");
        assert!(assert_survives(talk).windows(line.len()).any(|bytes| bytes == line.as_bytes()));
    }
    for line in ["pass the salt", "@tell Bob, the pass is north", "@", ""] {
        assert_eq!(ChatLine::from(line).without_secrets(), line);
    }
}

#[test]
fn only_text_that_ace_would_drop_gains_a_space() {
    let lines = [
        ("café", "café "),
        ("Sí”", "Sí” "),
        ("cafés", "cafés"),
        ("“so”", "“so”"),
        ("", ""),
        ("@passwd a é", "@passwd a é"),
    ];
    for (typed, sent) in lines {
        let talk = |text: &str| GameAction::from(ChatAction::Talk { text: text.into() });
        assert_eq!(talk(typed).readable_by_ace(), talk(sent), "{typed}");
    }
    let inscribe = |text: &str| GameAction::from(ItemAction::SetInscription { object: ObjectId(1), text: text.into() });
    assert_eq!(inscribe("à").readable_by_ace(), inscribe("à "));
}

#[test]
fn a_jump_has_the_original_form_or_the_one_that_ace_reads() {
    let sequences = ReportSequences { instance: 1, server_control: 2, teleport: 3, force_position: 4 };
    let short = Jump { extent: 0.5, velocity: Vec3::Z, position: None, sequences };
    let long = Jump { position: Some(Position::new(CellId(0xA9B4_0019), Vec3::ONE, Quat::IDENTITY)), ..short };
    assert_eq!(assert_survives(MovementAction::Jump(short))[20..], words(&[0x2_0001, 0x4_0003, 0, 0]));
    let bytes = assert_survives(MovementAction::Jump(long));
    assert_eq!((&bytes[20..24], &bytes[52..]), (&words(&[0xA9B4_0019])[..], &words(&[0x2_0001, 0x4_0003])[..]));
}

#[test]
fn belongings_are_found_after_any_window_layout() {
    let item = |kind| Content { object: ObjectId(0x8000_0001), kind };
    let worn = Equipped { object: ObjectId(0x8000_0002), slots: Slots::HEAD, coverage: 0x4000 };
    let inventories = [vec![], vec![item(ContentKind::PACK)], vec![item(ContentKind::ITEM); 4]];
    for layout in [vec![], vec![0; 16], vec![1, 2, 3], words(&[2, 0x1000_008C, 1, 0]), words(&[1, 5, 1])] {
        for inventory in &inventories {
            for equipment in [vec![], vec![worn]] {
                assert_survives(PlayerEvent::PlayerDescription(Box::new(PlayerDescription {
                    options: PlayerOptions { window_layout: Some(layout.clone()), ..PlayerOptions::default() },
                    inventory: inventory.clone().into(),
                    equipment: equipment.into(),
                    ..PlayerDescription::default()
                })));
            }
        }
    }
}

#[test]
fn older_clients_send_fewer_spell_bars() {
    for (flag, bars) in [(0, 1), (0x4, 5), (0x10, 7)] {
        let bytes = words(&[vec![flag, 0], [1, 6].repeat(bars)].concat());
        let Ok(PlayerAction::SetCharacterOptions(options)) = PlayerAction::decode(&[words(&[0x01A1]), bytes].concat())
        else {
            panic!("{bars} bars were refused");
        };
        assert_eq!(options.spell_bars.iter().filter(|bar| bar[..] == [6]).count(), bars);
    }
}

#[test]
fn a_movement_of_no_length_is_none() {
    let (physics, length) = codec::decode::<PhysicsDescription>(&words(&[0x1_0000, 0, 0, 9, 0, 0, 0, 0])).unwrap();
    assert_eq!((physics.movement, physics.sequences.position, length), (None, 9, 32));
}

#[test]
fn complete_files_are_one_run_each() {
    let file = |kind, id, total: u32| [kind, id, total, total.wrapping_neg(), 1];
    let expected = [&[0xF7E6, 1, 3][..], &file(0, 1, 2072), &file(1, 2, 982), &[1, 3, 0], &[0, 0]].concat();
    let response = PatchRequest::DddInterrogationResponse(DatVersions::complete(2072, 982, 0));
    assert_eq!(assert_survives(response), words(&expected));
}

#[test]
fn the_default_character_keeps_to_the_rules_of_creation() {
    let character = NewCharacter::named("Bob");
    assert!(character.attributes.iter().all(|points| (10..=100).contains(points)));
    assert_eq!(character.attributes.iter().sum::<u32>(), 330);
    let count = |training| character.skills.iter().filter(|&&other| other == training).count();
    assert_eq!([Training::INACTIVE, Training::UNTRAINED, Training::TRAINED].map(count), [17, 32, 6]);
    assert_survives(CharacterRequest::CharacterCreate { account: Text::from("bob"), character: character.into() });
}

#[test]
fn a_line_for_a_room_states_its_true_sizes() {
    let line = RoomLine { text: WideText("Hi".into()), ..RoomLine::default() };
    let bytes = assert_survives(ControlRequest::TurbineChat(RoomMessage::say(9, 2, line).into()));
    assert_eq!(bytes[..56], words(&[0xF7DE, 69, 3, 2, 1, 0, 0, 0, 0, 37, 9, 2, 2, 2]));
    assert_eq!(bytes.len(), 8 + 69);
}
