//! Postures, and the emotes that are typed between asterisks.

use serde::{Deserialize, Serialize};

use crate::codec::MotionCommand;
use crate::dat::ChatPoseTable;
use crate::game::{Game, Line, Outcome};
use crate::motion;
use crate::protocol::ChatAction;

const MALE: u32 = 1;

/// The pose table names its motions, and leaves their numbers to the client. Each row numbers on from its first.
const MOTIONS: &[(u16, &str)] = &[
    (0x03, "Ready"),
    (0x12, "Crouch Sitting Sleeping"),
    (0x4C, "Cheer"),
    (0x79, "ShakeFist Beckon BeSeeingYou BlowKiss BowDeep ClapHands Cry Laugh MimeEat MimeDrink Nod Point ShakeHead"),
    (0x86, "Shrug Wave Akimbo HeartyLaugh Salute ScratchHead SmackHead TapFoot WaveHigh WaveLow YawnStretch Cringe"),
    (0x92, "Kneel Plead Shiver Shoo Slouch Spit Surrender Woah Winded YMCA"),
    (0xCA, "Pray Mock Teapot"),
    (0xD4, "Flatulence"),
    (0xDF, "Demonet"),
    (0xEA, "ShakeFistState PrayState BowDeepState ClapHandsState CrossArmsState ShiverState PointState WaveState"),
    (0xF2, "AkimboState SaluteState ScratchHeadState TapFootState LeanState KneelState PleadState ATOYOT"),
    (0xFA, "SlouchState SurrenderState WoahState WindedState"),
    (0x118, "SnowAngelState WarmHands CurtseyState AFKState MeditateState"),
    (0x135, "Helper"),
    (0x13D, "SitState SitCrossleggedState SitBackState PointLeftState PointRightState TalktotheHandState"),
    (0x143, "PointDownState DrudgeDanceState PossumState ReadState ThinkerState HaveASeatState AtEaseState"),
    (0x14A, "NudgeLeft NudgeRight PointLeft PointRight PointDown Knock ScanHorizon DrudgeDance HaveASeat"),
];

/// Those that have keys. They go without words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
pub enum Pose {
    Stand,
    Sit,
    Crouch,
    #[strum(serialize = "lie", serialize = "lie down")]
    LieDown,
    Cry,
    Laugh,
    Cheer,
    Wave,
    Point,
}

impl Pose {
    fn motion_name(self) -> &'static str {
        match self {
            Self::Stand => "Ready",
            Self::Sit => "Sitting",
            Self::Crouch => "Crouch",
            Self::LieDown => "Sleeping",
            Self::Cry => "Cry",
            Self::Laugh => "Laugh",
            Self::Cheer => "Cheer",
            Self::Wave => "Wave",
            // ACE refuses the motion that points only once.
            Self::Point => "PointState",
        }
    }
}

fn motion_named(name: &str) -> Option<MotionCommand> {
    let mut all = MOTIONS.iter().flat_map(|&(first, names)| names.split(' ').zip(first..));
    motion::expand(all.find(|(known, _)| known.eq_ignore_ascii_case(name))?.1)
}

fn perform(game: &mut Game, motion_name: &str) {
    if let Some(command) = motion_named(motion_name) {
        game.entities.perform(command);
    }
}

pub(super) fn strike(game: &mut Game, pose: Pose) -> Outcome {
    perform(game, pose.motion_name());
    Ok(())
}

/// The first `*word*` that the table knows: the line before it, the name of its motion, and the line after it.
fn find<'a>(line: &'a str, table: &'a ChatPoseTable) -> Option<[&'a str; 3]> {
    let stars = || line.match_indices('*').map(|(at, _)| at);
    stars().zip(stars().skip(1)).find_map(|(open, close)| {
        let (_, motion) = table.poses.iter().find(|(word, _)| word.eq_ignore_ascii_case(&line[open + 1..close]))?;
        Some([line[..open].trim_end(), motion, line[close + 1..].trim_start()])
    })
}

/// Acts out the first emote in a line of speech, and returns what is left to say.
pub(super) fn act_out(game: &mut Game, line: &str) -> String {
    let table = game.tables.poses.clone();
    // What is left must not turn into a command.
    let found = find(line, &table).filter(|[before, _, after]| !(before.is_empty() && after.starts_with('@')));
    let Some([before, motion, after]) = found.filter(|_| !line.starts_with('@')) else { return line.to_owned() };
    perform(game, motion);
    if let Some(words) = table.emotes.get(&motion.into()).filter(|words| !words.to_others.is_empty()) {
        let text = words.to_others.replace("%p", if game.sheet.gender() == MALE { "his" } else { "her" });
        game.outbox.act(ChatAction::SoulEmote { text: text.into() });
    }
    format!("{before} {after}").trim().to_owned()
}

pub(super) fn words(table: &ChatPoseTable) -> Vec<&str> {
    table.poses.keys().map(|word| &**word).collect()
}

pub(super) fn list(game: &mut Game, _: &str) -> Outcome {
    let words = words(&game.tables.poses);
    let example = words.first().ok_or("These game files have no emotes.")?;
    let line = format!("Put one of these between asterisks as you speak, as in *{example}*: {}.", words.join(", "));
    game.outbox.show(Line::notice(line));
    Ok(())
}
