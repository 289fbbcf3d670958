//! Nonsense from the server and the keyboard panics no system and no panel. `ACDREAM_TEST_SEEDS` makes the run longer.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use acdream::app::Replay;
use acdream::codec::ObjectId;
use acdream::content::Library;
use acdream::dat::Dats;
use acdream::game::{QUERIES, SUBJECTS, Stage};
use acdream::protocol::*;
use acdream::sandbox::world::World;
use fastrand::Rng;
use winit::keyboard::KeyCode::*;

use crate::harness::Harness;
use crate::recording::{RECORDED, frames};
use crate::support::data;
use crate::ui::Rig;

const GAME_EVENT: u32 = 0xF7B0;

/// The player, a door, and ids that random descriptions come to fill.
const IDS: [u32; 7] = [0x5000_0001, 0x7A9B_4000, 0x5000_0002, 0x8000_0001, 0x8000_0002, 0x8000_0003, 0x8000_0004];

const WORDS: [&str; 24] = [
    "",
    ",",
    ", ",
    " ",
    "0",
    "1",
    "9",
    "-1",
    "4294967295",
    "99999999999999999999",
    "NaN",
    "1e38",
    "me",
    "é",
    "名",
    "all",
    "on",
    "add",
    "Test",
    "Strength",
    "0x80000001",
    "0x80000002",
    "0x50000002",
    "42.1N 33.6E",
];

/// The start of each kind of message, but for those that end the game.
static OPENINGS: LazyLock<Vec<Vec<u32>>> = LazyLock::new(|| {
    let is_known = |opening: &Vec<u32>| ServerMessage::name_in(bytemuck::cast_slice(opening)).is_some();
    let is_login = |opcode| LoginMessage::name_of(Opcode(opcode), &[]).is_some();
    let messages = (0..0x1_0000).filter(|&opcode| opcode != GAME_EVENT && !is_login(opcode)).map(|opcode| vec![opcode]);
    messages.chain((0..0x400).map(|kind| vec![GAME_EVENT, IDS[0], 1, kind])).filter(is_known).collect()
});

fn seeds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("ACDREAM_TEST_SEEDS").map_or(default, |seeds| seeds.parse().unwrap())
}

fn word(random: &mut Rng) -> u32 {
    match random.u8(..20) {
        0..7 => 0,
        7..12 => random.u32(..8),
        12..15 => random.choice(IDS).unwrap(),
        15 => 1 << random.u32(..32),
        16 => random.choice([u32::MAX, i32::MAX as u32, 0x7FF8_0000, 0x7FF0_0000, 0x7FEF_FFFF, 0x3FF0_0000]).unwrap(),
        17 => u32::from_le_bytes([2, 0, b'a', 0xE9]),
        18 => random.u32(..) & random.u32(..),
        _ => random.u32(..400),
    }
}

/// Random words fit a long layout only now and then, so it tries until they do.
fn message(random: &mut Rng) -> Vec<u8> {
    let opening = random.choice(&*OPENINGS).unwrap();
    let mut attempts = (0..40).map(|_| {
        let words: Vec<_> = opening.iter().copied().chain((0..120).map(|_| word(random))).collect();
        bytemuck::cast_slice(&words).to_vec()
    });
    attempts.find(|bytes: &Vec<u8>| ServerMessage::decode(bytes).is_ok()).unwrap_or_default()
}

fn line(random: &mut Rng) -> String {
    let verbs =
        SUBJECTS.iter().flat_map(|(_, verbs)| *verbs).filter(|it| !["logout", "characters"].contains(&it.names[0]));
    let verb = random.choice(verbs.collect::<Vec<_>>()).unwrap();
    let hints: Vec<_> = verb.usage.split(|c: char| !c.is_lowercase()).filter(|hint| !hint.is_empty()).collect();
    let words = (0..random.u8(..5)).map(|_| random.choice(&hints).filter(|_| random.bool()).or(random.choice(&WORDS)));
    format!("/{} {}", verb.names[0], words.flatten().copied().collect::<Vec<_>>().join(" "))
}

fn step(rig: &mut Rig, random: &mut Rng) {
    match random.u8(..100) {
        0..60 => rig.game.receive(&message(random)),
        60..64 => {
            let mut weenie = WeenieDescription { name: "Test Thing".into(), ..Default::default() };
            (weenie.container, weenie.stack_size) = (random.choice(IDS).map(ObjectId), Some(random.u16(..)));
            (weenie.item_type, weenie.value) = (ItemType::from_bits_retain(word(random)), Some(word(random)));
            rig.create(ObjectId(random.choice(&IDS[2..]).copied().unwrap()), weenie, None);
        }
        64..90 => rig.type_line(&line(random)),
        90..96 => {
            let query = random.choice(QUERIES.iter().copied().flatten().collect::<Vec<_>>()).unwrap();
            rig.type_line(&format!("/query {} {}", query.name, random.choice(WORDS).unwrap()));
        }
        96..98 => rig.wait(random.f64()),
        98 => rig.key(random.choice([F3, F4, F5, F6, F7, F8, F9, F12, Backquote, KeyE]).unwrap()),
        _ => rig.frame(),
    }
    rig.wait(0.0);
}

#[test]
fn no_message_or_command_panics_the_game_or_a_panel() {
    let library = Arc::new(Library::new(World::build().unwrap().dats).unwrap());
    let (mut failed, mut kinds) = (Vec::new(), BTreeSet::new());
    for seed in seeds(6) {
        let (mut rig, mut random) = (Rig::new(Harness::in_world_on(&library)), Rng::with_seed(seed));
        for _ in 0..1000 {
            if rig.game.stage() != Stage::Playing || rig.game.entities().player().is_none() {
                rig = Rig::new(Harness::in_world_on(&library));
            }
            if catch_unwind(AssertUnwindSafe(|| step(&mut rig, &mut random))).is_err() {
                failed.push(seed);
                break;
            }
            kinds.extend(rig.take_sent());
        }
    }
    assert!(failed.is_empty(), "seeds {failed:?}");
    assert!(kinds.len() > 40, "the nonsense did not get far: {kinds:?}");
}

#[test]
fn no_recording_panics_a_replay() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut turns = 0;
    for seed in seeds(20) {
        let (mut bytes, mut random) = (RECORDED.1.clone(), Rng::with_seed(seed));
        // The checksums are put right, so that the damage gets as far as the game.
        for frame in frames(&bytes).into_iter().skip(1).filter(|frame| frame.len() > 40) {
            bytes[random.usize(frame.start + 5..frame.end - 5)] = random.choice([0, 1, b'9', 0x7F, 0xFF]).unwrap();
            let crc = crc32fast::hash(&bytes[frame.clone()]);
            bytes[frame.start - 4..frame.start].copy_from_slice(&crc.to_le_bytes());
        }
        std::fs::write(&file, bytes).unwrap();
        let mut replay = Replay::open(file.path(), Default::default(), |_| Ok(Dats::open(&data("ace/dats"))?)).unwrap();
        turns += std::iter::from_fn(|| replay.update(drop)).count();
    }
    assert!(turns > 100);
}
